"""Carrying, moving, wielding and salvaging items."""
