"""The spellbook, the spell bar and the lists of effects."""
