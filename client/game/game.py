"""The game as the client knows it: fed the server's messages and the time, it keeps state and takes commands.

Each topic is a part with its own module. A command returns False, and publishes a `Notice` saying why, when it can
tell that the server would refuse; True means only that the request is on its way.
"""

import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

from client.game.appraisal.appraisals import Appraisals
from client.game.appraisal.books import Books
from client.game.character.advancement import Advancement
from client.game.character.character import Character
from client.game.character.options import Options
from client.game.character.shortcuts import Shortcuts
from client.game.chat.chat import Chat
from client.game.chat.squelches import Squelches
from client.game.combat import Combat
from client.game.commerce.trade import Trade
from client.game.commerce.vendor import Vendor
from client.game.dialogs import Dialogs
from client.game.events import LeftWorld, Notice, ObjectRemoved, SelectionChanged
from client.game.inventory.inventory import Inventory
from client.game.inventory.salvage import Salvaging
from client.game.login import Login
from client.game.magic.enchantments import Enchantments
from client.game.magic.magic import Magic
from client.game.objects import GameObject, Objects
from client.game.social.allegiance import Allegiance
from client.game.social.fellowship import Fellowship
from client.game.social.friends import Friends
from client.game.subsystem import Subsystem
from client.net import messages as m
from importer.dat import DatSet

log = logging.getLogger(__name__)

_T = TypeVar("_T")


class Game:
    """`send(data, queue)` takes each message for the server, as `Link.send` does."""

    def __init__(self, dats: DatSet, send: Callable[[bytes, int], object]) -> None:
        self.dats = dats
        self.now = 0.0
        self.silence = 0.0  # Seconds since the server was last heard from.
        self.player_guid = 0
        self.selected: int | None = None
        self.shield: Callable[[str], AbstractContextManager[object]] = nullcontext
        """Put round each part whose failure need not stop the rest. It stops nothing unless it is replaced."""
        self._send = send
        self._actions_sent = 0
        self._listeners: defaultdict[type, list[Callable[[Any], object]]] = defaultdict(list)
        self._reported: set[str] = set()

        self.objects = Objects(self)
        self.enchantments = Enchantments(self)
        self.character = Character(self)
        self.options = Options(self)
        self.inventory = Inventory(self)
        self.chat = Chat(self)
        self.advancement = Advancement(self)
        self.appraisals = Appraisals(self)
        self.dialogs = Dialogs(self)
        self.books = Books(self)
        self.combat = Combat(self)
        self.magic = Magic(self)
        self.vendor = Vendor(self)
        self.trade = Trade(self)
        self.shortcuts = Shortcuts(self)
        self.fellowship = Fellowship(self)
        self.allegiance = Allegiance(self)
        self.friends = Friends(self)
        self.squelches = Squelches(self)
        self.salvaging = Salvaging(self)
        self.login = Login(self)
        self._parts = [part for part in vars(self).values() if isinstance(part, Subsystem)]
        self.on(ObjectRemoved, self._deselect)

    @property
    def player(self) -> GameObject | None:
        return self.objects.get(self.player_guid)

    def on(self, kind: type[_T], callback: Callable[[_T], object]) -> Callable[[], None]:
        """Call back for each event or server message of this class, once applied. Returns a function that stops it."""
        self._listeners[kind] = [*self._listeners[kind], callback]  # A new list, as one may be being walked.

        def stop() -> None:
            self._listeners[kind] = [other for other in self._listeners[kind] if other is not callback]

        return stop

    def publish(self, event: object) -> None:
        for kind in type(event).__mro__:
            for callback in self._listeners.get(kind, ()):
                with self.shield(kind.__name__):
                    callback(event)

    def receive(self, data: bytes) -> None:
        """Take a whole message from the server, as bytes."""
        if not self.player_guid:
            # The character's description comes before anything else says whose it is.
            self.player_guid = m.read_header(data).recipient
        self.handle(m.decode_message(data))

    def handle(self, message: m.Message) -> None:
        """Take a decoded message. Subscribers never see one that is undecoded or out of date."""
        if isinstance(message, m.Undecoded):
            first_time = message.malformed and message.reason not in self._reported and len(self._reported) < 100
            log.log(logging.WARNING if first_time else logging.DEBUG, "Skipped a message: %s", message.reason)
            if first_time:
                self._reported.add(message.reason)
        elif self.objects.admits(message):
            self.publish(message)

    def tick(self, now: float) -> None:
        """Move the clock on, in seconds, and give up on answers that are overdue."""
        self.now = now
        for part in self._parts:
            part.tick()

    def send(self, message: m.Message) -> bool:
        self._actions_sent += message.opcode == m.ACTION
        self._send(m.encode_message(message, sequence=self._actions_sent), message.queue)
        return True

    def refuse(self, reason: str) -> bool:
        self.publish(Notice(reason))
        return False

    def leave_world(self) -> None:
        """Forget the character and all that it could see."""
        self.player_guid = self._actions_sent = 0
        self.selected = None
        for part in self._parts:
            part.reset()
        self.publish(LeftWorld())

    def select(self, guid: int | None) -> None:
        if (guid or None) != self.selected:
            self.selected = guid or None
            self.publish(SelectionChanged())

    def use(self, guid: int) -> bool:
        """Open a door, talk to someone, eat, read, step into a portal. The server brings the player within reach."""
        return self.send(m.Use(guid))

    def use_with(self, guid: int, target: int) -> bool:
        """Use a key on a lock, a kit on a friend, a tool on a material."""
        return self.send(m.UseWithTarget(guid, target))

    def pick_up(self, guid: int) -> bool:
        return self.inventory.pick_up(guid)

    def activate(self, guid: int) -> bool:
        """What a double-click means: pick up what lies loose, wield or unwield gear, trade with a player, use the rest.

        An item that `needs_target` is used on the selection.
        """
        thing = self.objects.get(guid)
        if thing is None:
            return False
        if thing.is_player:
            return thing is not self.player and self.trade.open(guid)
        if not self.inventory.owns(guid):
            return self.pick_up(guid) if thing.is_portable else self.use(guid)
        if thing.needs_target:
            if self.selected in (None, guid):
                return self.refuse(f"Select what to use the {thing.name} on.")
            return self.use_with(guid, self.selected or 0)
        if thing.valid_locations:
            return self.inventory.unwield(guid) if self.inventory.location_of(guid) else self.inventory.wield(guid)
        return self.use(guid)

    def forget(self, guid: int) -> None:
        """Drop an object that has been out of view too long. The server creates it again on its return."""
        self.objects.remove(guid)

    def _deselect(self, event: ObjectRemoved) -> None:
        if event.thing.guid == self.selected:
            self.select(None)
