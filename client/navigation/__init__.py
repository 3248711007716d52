"""Pathfinding over the collision data that the player walks on. Points are in world metres.

`regions` gives a coarse estimate of the way over rooms and terrain. `search` follows that estimate with the real
walking code, in `strides`, so a path holds only moves that a body has been seen to make.
"""

from client.navigation.goal import Goal, NoPath, goal_on_floor
from client.navigation.obstacles import Hindrances
from client.navigation.search import find_path

__all__ = ["Goal", "Hindrances", "NoPath", "find_path", "goal_on_floor"]
