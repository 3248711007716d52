"""The vocabulary that the town is written in: pictures, meshes, rooms, rigs and their trees."""
