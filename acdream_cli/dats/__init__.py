"""The commands that read a dat set."""
