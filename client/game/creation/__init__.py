"""Character creation."""

from client.game.creation.draft import Draft

__all__ = ["Draft"]
