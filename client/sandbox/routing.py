"""The tables of message handlers, and how a handler waits or refuses.

A handler may be a generator, a *script*, which yields the seconds that it wants to wait.
"""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

from client.net import messages as m
from client.sandbox.world.catalog import Role
from client.sandbox.world.player import SandboxPlayer, SandboxSession

T = TypeVar("T")

Steps = Generator[float, None, T]
Script = Steps[None]

LOBBY_HANDLERS: dict[type[m.Message], Callable[[SandboxSession, Any], Script | None]] = {}
WORLD_HANDLERS: dict[type[m.Message], Callable[[SandboxPlayer, Any], Script | None]] = {}
USE_HANDLERS: dict[str, Callable[[SandboxPlayer, Any], None]] = {}
_Handler = TypeVar("_Handler", bound=Callable[[Any, Any], Script | None])


class Refusal(Exception):
    """Ends a handler or script, sending the player these messages."""

    def __init__(self, *messages: m.Message) -> None:
        self.messages = messages


def item_refusal(guid: int, error: int = 0, *, text: str = "", notice: int = 0) -> Refusal:
    """ACE gives its reason in one of three ways, or in none, and always ends with the same event."""
    first = [m.TransientText(text)] if text else [m.WeenieError(notice)] if notice else []
    return Refusal(*first, m.ItemRefused(guid, error))


def in_lobby(*types: type[m.Message]) -> Callable[[_Handler], _Handler]:
    """Answers these while no character is in the world. At other times they are dropped in silence."""
    return _register(LOBBY_HANDLERS, types)


def in_world(*types: type[m.Message]) -> Callable[[_Handler], _Handler]:
    return _register(WORLD_HANDLERS, types)


def on_use(role: Role) -> Callable[[_Handler], _Handler]:
    """Answers Use for objects of a role, once the player has walked up. It is given the player and the object."""
    return _register(USE_HANDLERS, (role,))


def _register(table: dict[T, Any], types: tuple[T, ...]) -> Callable[[_Handler], _Handler]:
    def register(handler: _Handler) -> _Handler:
        table.update(dict.fromkeys(types, handler))
        return handler

    return register
