"""Yes-or-no questions that one character puts to another, as in ACE's ConfirmationManager."""

from collections.abc import Callable

from client.net import messages as m
from client.sandbox.routing import in_world
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.scripts import Refusal, Script
from client.sandbox.world.visit import Confirmation

TIMEOUT_SECONDS = 30.0
_THINKING_SECONDS = 0.5
_OFFERS = {m.ConfirmationType.FELLOWSHIP: "fellowship", m.ConfirmationType.SWEAR_ALLEGIANCE: "allegiance"}


def ask(asker: WorldObject, asked: WorldObject, kind: m.ConfirmationType, on_yes: Callable[[], None]) -> Script:
    """A player has at most one open question of each kind."""
    if not isinstance(asked, SandboxPlayer):
        yield _THINKING_SECONDS
        on_yes()
        return
    if kind in asked.visit.confirmations:
        raise Refusal(m.ServerMessage(f"{asked.name} is busy."))
    confirmation = asked.visit.confirmations[kind] = Confirmation(asked.count("question") + 1, asker, on_yes)
    asked.send(m.ConfirmationRequest(kind, confirmation.context, asker.name))
    asked.world.run(_expire(asked, kind, confirmation), asked.visit)


def _expire(player: SandboxPlayer, kind: m.ConfirmationType, confirmation: Confirmation) -> Script:
    yield TIMEOUT_SECONDS
    if player.visit.confirmations.get(kind) is confirmation:
        del player.visit.confirmations[kind]
        player.send(m.ConfirmationDone(kind, confirmation.context))
        confirmation.asker.inform(f"{player.name} did not respond to your offer of {_OFFERS[kind]}.")


@in_world(m.ConfirmationResponse)
def _answer(player: SandboxPlayer, answer: m.ConfirmationResponse) -> None:
    confirmation = player.visit.confirmations.get(answer.kind)
    if confirmation is None or confirmation.context != answer.context:
        if answer.kind == m.ConfirmationType.FELLOWSHIP:
            player.inform("That offer of fellowship has expired.")
        return
    del player.visit.confirmations[answer.kind]
    if answer.accepted:
        confirmation.on_yes()
    elif isinstance(confirmation.asker, SandboxPlayer):
        offer = _OFFERS[m.ConfirmationType(answer.kind)]
        confirmation.asker.inform(f"{player.name} has declined your offer of {offer}.")
    else:
        player.hear_tell(confirmation.asker, "Another time, then.")
