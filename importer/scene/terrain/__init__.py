"""Landblocks: terrain, its textures and what stands on it."""
