"""The player's stats, options and shortcuts."""
