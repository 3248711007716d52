"""The tables of message handlers, and the decorators that fill them. A handler may be a script."""

from collections.abc import Callable
from typing import Any, TypeVar

from client.net import messages as m
from client.sandbox.world.player import SandboxPlayer, SandboxSession
from client.sandbox.world.scripts import Refusal, Script
from client.sandbox.world.weenies import Role

T = TypeVar("T")

LOBBY_HANDLERS: dict[type[m.Message], Callable[[SandboxSession, Any], Script | None]] = {}
WORLD_HANDLERS: dict[type[m.Message], Callable[[SandboxPlayer, Any], Script | None]] = {}
USE_HANDLERS: dict[str, Callable[[SandboxPlayer, Any], None]] = {}
_Handler = TypeVar("_Handler", bound=Callable[[Any, Any], Script | None])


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
