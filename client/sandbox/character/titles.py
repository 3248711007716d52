"""Granting titles, and choosing the one that is displayed."""

from client.net import messages as m
from client.sandbox.routing import in_world
from client.sandbox.world.player import SandboxPlayer


def grant(player: SandboxPlayer, title: int, *, display: bool = False) -> None:
    is_new, changes = title not in player.titles.titles, display and title != player.titles.title
    if is_new or changes:
        player.send(m.TitleGranted(title, display))
    if changes:
        player.titles.title = title
    if is_new:
        player.titles.titles.append(title)
        player.send(m.TransientText("You have been granted a new title."))


@in_world(m.SetTitle)
def _set_title(player: SandboxPlayer, request: m.SetTitle) -> None:
    """Like ACE, it does not check that the title was earned."""
    if m.name_of("CharacterTitle", request.title):
        grant(player, request.title, display=True)
