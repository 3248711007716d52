"""Builders for the sample's textures, meshes, rooms and animations."""
