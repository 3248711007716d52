"""Squelches and filters: keeping them, and deciding who hears what, by ACE's rules."""

from client.net import messages as m
from client.sandbox.routing import in_world
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.scripts import Refusal

ALL_TYPES = 1
_EVERY_TYPE_MASK = 0xFFFFFFFF


def _mask(chat_type: int) -> int:
    return _EVERY_TYPE_MASK if chat_type == ALL_TYPES else 1 << chat_type % 32


def _changed(mask: int, on: bool, chat_type: int) -> int:
    return mask | _mask(chat_type) if on else mask & ~_mask(chat_type)


def _same_account(who: WorldObject) -> list[WorldObject]:
    accounts = who.world.accounts.values() if isinstance(who, SandboxPlayer) else ()
    return next(([*account.characters] for account in accounts if who in account.characters), [who])


def is_squelched(listener: WorldObject, speaker: WorldObject, chat_type: int) -> bool:
    """The global rooms ask for `ALL_TYPES`, so only a squelch of everything silences them."""
    if not isinstance(listener, SandboxPlayer):
        return False
    squelches, wanted = listener.squelches, _mask(chat_type)
    if any(who in squelches.accounts for who in _same_account(speaker)):
        return True
    return any(mask & wanted == wanted for mask in (squelches.characters.get(speaker, 0), squelches.everyone))


def broadcast(speaker: SandboxPlayer, chat_type: int, message: m.Message) -> None:
    for listener in speaker.world.watchers(speaker):
        if not is_squelched(listener, speaker, chat_type):
            listener.send(message)


def send_list(player: SandboxPlayer, *, even_if_empty: bool = True) -> None:
    """An account is listed under the character by which it was squelched."""
    squelches = player.squelches
    masks = dict.fromkeys(squelches.accounts, _EVERY_TYPE_MASK) | squelches.characters
    entries = {who.guid: m.Squelch([mask] * 4, who.name, who in squelches.accounts) for who, mask in masks.items()}
    if even_if_empty or entries or squelches.everyone:
        player.send(m.SquelchList(entries, m.Squelch([squelches.everyone] if squelches.everyone else [])))


def _target(player: SandboxPlayer, name: str, guid: int = 0) -> WorldObject:
    world = player.world
    other = next((who for who in world.characters() if who.guid == guid), None) if guid else world.named(name)
    if other is None:
        raise Refusal(m.ServerMessage(f"{name} not found."))
    return other


def _report(player: SandboxPlayer, subject: str, on: bool, changed: bool) -> None:
    if changed:
        player.inform(f"{subject} has been {'squelched' if on else 'unsquelched'}.")
    else:
        player.inform(f"{subject} is {'already' if on else 'not'} squelched.")
    send_list(player)


@in_world(m.SquelchCharacter)
def _squelch_character(player: SandboxPlayer, request: m.SquelchCharacter) -> None:
    other, masks = _target(player, request.name, request.guid), player.squelches.characters
    if other is player:
        raise Refusal(m.ServerMessage("You can't squelch yourself!"))
    before = masks.pop(other, 0)
    if after := _changed(before, request.on, request.chat_type):
        masks[other] = after
    _report(player, other.name, request.on, after != before)


@in_world(m.SquelchAccount)
def _squelch_account(player: SandboxPlayer, request: m.SquelchAccount) -> None:
    other, accounts = _target(player, request.name), player.squelches.accounts
    if player in _same_account(other):
        raise Refusal(m.ServerMessage("You can't squelch yourself!"))
    listed = next((who for who in _same_account(other) if who in accounts), None)
    if request.on and listed is None:
        accounts.append(other)
    elif listed and not request.on:
        accounts.remove(listed)
    _report(player, f"{other.name}'s account", request.on, request.on == (listed is None))


@in_world(m.SquelchChatType)
def _filter(player: SandboxPlayer, request: m.SquelchChatType) -> None:
    before = player.squelches.everyone
    player.squelches.everyone = _changed(before, request.on, request.chat_type)
    _report(player, "That message type", request.on, player.squelches.everyone != before)
