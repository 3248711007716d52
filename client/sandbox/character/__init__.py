"""A player's stats and options."""
