"""The state of the game and the player's commands, with no window and no socket. Start at `Game`."""

from client.game.game import Game

__all__ = ["Game"]
