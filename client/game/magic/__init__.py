"""Spells and enchantments."""
