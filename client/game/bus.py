"""What every subsystem shares: events, outgoing messages, the clock, the dats and the player's guid."""

import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

from client.game.events import ChatLine, Notice, SelectionChanged
from client.net import messages as m
from importer.dat import DatSet

log = logging.getLogger(__name__)

_T = TypeVar("_T")


class Bus:
    """`send(data, queue)` takes each message for the server, as `ServerLink.send` does."""

    def __init__(self, dats: DatSet, send: Callable[[bytes, int], object]) -> None:
        self.dats = dats
        self.now = 0.0
        self.player_guid = 0
        self.selected: int | None = None
        self.shield: Callable[[str], AbstractContextManager[object]] = nullcontext
        """Wraps each callback. The window replaces it with one that logs an exception and carries on."""
        self._send = send
        self._actions_sent = 0
        self._limits_reached: set[str] = set()
        self._listeners: defaultdict[type, list[Callable[[Any], object]]] = defaultdict(list)

    def on(self, kind: type[_T], callback: Callable[[_T], object]) -> Callable[[], None]:
        """Call back for each event or server message of this class, once applied. Returns a function that stops it."""
        self._listeners[kind] = [*self._listeners[kind], callback]  # A new list, as `publish` may be iterating.

        def stop() -> None:
            self._listeners[kind] = [other for other in self._listeners[kind] if other is not callback]

        return stop

    def publish(self, event: object) -> None:
        for kind in type(event).__mro__:
            for callback in self._listeners.get(kind, ()):
                try:
                    callback(event)
                except Exception:  # The shield is entered only now, since it costs more than most callbacks.
                    with self.shield(kind.__name__):
                        raise

    def send(self, message: m.Message) -> bool:
        self._actions_sent += message.opcode == m.ACTION
        self._send(m.encode_message(message, sequence=self._actions_sent), message.queue)
        return True

    def refuse(self, reason: str) -> bool:
        self.publish(Notice(reason))
        return False

    def report_limit(self, limit: int, what: str) -> None:
        """Tell the player and the log that data is being dropped: once for each `what`."""
        if what not in self._limits_reached:
            self._limits_reached.add(what)
            text = f"The server has sent more than {limit:,} {what}, which is the limit. Some are being dropped."
            log.warning(text)
            self.publish(Notice(text))

    def show(self, text: str, chat_type: int = m.ChatType.BROADCAST, sender_name: str = "", sender: int = 0) -> None:
        """Add a line to this player's chat transcript."""
        self.publish(ChatLine(text.rstrip("\n"), chat_type, sender_name, sender))

    def select(self, guid: int | None) -> None:
        if (guid or None) != self.selected:
            self.selected = guid or None
            self.publish(SelectionChanged())
