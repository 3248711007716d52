"""The inventory, the paperdoll and open containers."""
