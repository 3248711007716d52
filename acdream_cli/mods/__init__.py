"""The commands that build mods."""
