"""What the pages that act on another player read from the selection."""

from client.game.game import Game
from client.game.objects import GameObject


def selected_player(game: Game) -> GameObject | None:
    """The selection, if it is another player."""
    obj = game.objects.get(game.selected)
    return obj if obj and obj.is_player and obj is not game.player else None
