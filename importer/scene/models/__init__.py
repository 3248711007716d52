"""Models: their parts, meshes, materials and appearance."""
