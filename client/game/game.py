"""The client's game state. It is fed the server's messages and the time, and takes the player's commands.

Each subject is a `Subsystem`. A command returns False, and publishes a `Notice` saying why, when it can
tell that the server would refuse; True means only that the request is on its way.
"""

import logging
from collections.abc import Callable

from client.game.appraisal.appraisals import Appraisals
from client.game.appraisal.books import Books
from client.game.barber import Barber
from client.game.bus import Bus
from client.game.character.advancement import Advancement
from client.game.character.character import Character
from client.game.character.options import Options
from client.game.character.shortcuts import Shortcuts
from client.game.character.titles import CharacterTitles
from client.game.chat.chat import Chat
from client.game.chat.chat_log import ChatLog
from client.game.chat.chat_windows import ChatWindows
from client.game.chat.command_replies import CommandReplies
from client.game.chat.reports import Reports
from client.game.chat.squelches import Squelches
from client.game.chess import Chess
from client.game.combat import Combat
from client.game.command_table import AddedCommands
from client.game.commerce.trade import Trade
from client.game.commerce.vendor import Vendor
from client.game.dialogs import Dialogs
from client.game.environs import Environs
from client.game.events import LeftWorld, ObjectRemoved, SalvageToolUsed
from client.game.housing import Housing
from client.game.inventory.inventory import Inventory
from client.game.inventory.salvage import UST, Salvaging
from client.game.login import Login
from client.game.magic.enchantments import Enchantments
from client.game.magic.magic import Magic
from client.game.object_table import Objects
from client.game.objects import GameObject
from client.game.patching.patcher import Patcher
from client.game.quests.contracts import Contracts
from client.game.quests.journal import Journal
from client.game.social.allegiance import Allegiance
from client.game.social.fellowship import Fellowship
from client.game.social.friends import Friends
from client.game.subsystem import Subsystem
from client.net import messages as m
from importer.dat import DatSet

log = logging.getLogger(__name__)


class Game(Bus):
    """The bus with every subsystem attached. Subsystems see only `Bus` and the siblings passed to them here."""

    def __init__(self, dats: DatSet, send: Callable[[bytes, int], object]) -> None:
        super().__init__(dats, send)
        self.silence = 0.0  # Seconds since the server was last heard from.
        self.unanswered_pings = 0
        self.commands = AddedCommands()
        self.locate_player: Callable[[], m.Position | None] = lambda: (
            self.player.physics.position if self.player else None
        )
        """The last position that the server sent. `World` replaces it with its own, which is newer."""
        self._reported: set[str] = set()

        # Handlers run in the order of construction.
        self.objects = objects = Objects(self)
        self.enchantments = Enchantments(self)
        self.character = character = Character(self, objects, self.enchantments)
        self.options = Options(self)
        self.inventory: Inventory = Inventory(self, objects, character, lambda: self.trade.theirs)
        self.fellowship = Fellowship(self)
        self.allegiance = Allegiance(self)
        self.friends = Friends(self)
        self.squelches = Squelches(self)
        self.chat = Chat(self, character, self.options, self.fellowship, self.allegiance)
        self.chat_log = ChatLog(self)
        self._command_replies = CommandReplies(self)
        self.advancement = Advancement(self, character)
        self.dialogs = Dialogs(self)
        self.books = Books(self)
        self.login = Login(self, self.leave_world)
        self.patcher = Patcher(self, self.login, lambda: self.locate_player())
        self.combat = Combat(self, objects, self.inventory)
        self.magic = Magic(self, character, self.inventory, self.combat, self.login)
        self.appraisals = Appraisals(self, objects, character, self.magic)
        self.vendor = Vendor(self, objects, character, self.inventory)
        self.trade = Trade(self, self.inventory)
        self.shortcuts = Shortcuts(self, objects, self.activate)
        self.chat_windows = ChatWindows(self, self.options, self.shortcuts, self.magic)
        self.salvaging = Salvaging(self, objects, character, self.inventory, self.appraisals.get)
        self.housing = Housing(self, objects, self.inventory)
        self.chess = Chess(self)
        self.barber = Barber(self, character)
        self.titles = CharacterTitles(self)
        self.contracts = Contracts(self)
        self.journal = Journal(self, character, self.login)
        self.reports = Reports(self, self.chat)
        self.environs = Environs(self)
        self._subsystems = [value for value in vars(self).values() if isinstance(value, Subsystem)]
        self.on(ObjectRemoved, self._deselect)
        self.on(m.PingResponse, self._on_ping_response)

    @property
    def player(self) -> GameObject | None:
        return self.objects.get(self.player_guid)

    def receive(self, data: bytes) -> None:
        """Take a whole message from the server, as bytes."""
        if not self.player_guid:
            # PlayerDescription arrives before PlayerCreate, so the guid is taken from its header.
            self.player_guid = m.read_header(data).recipient
        self.handle(m.decode_message(data))

    def handle(self, message: m.Message) -> None:
        """Take a decoded message. Subscribers never see one that is undecoded or out of date."""
        if isinstance(message, m.Undecoded):
            first_time = message.malformed and message.reason not in self._reported and len(self._reported) < 100
            log.log(logging.WARNING if first_time else logging.DEBUG, "Skipped a message: %s", message.reason)
            if first_time:
                self._reported.add(message.reason)
        elif isinstance(message, m.PositionAndMovement):
            for update in message.updates:
                self.handle(update)
        elif self.objects.admits(message):
            self.publish(message)

    def tick(self, now: float) -> None:
        """Move the clock on, in seconds, and give up on answers that are overdue."""
        self.now = now
        for subsystem in self._subsystems:
            subsystem.tick()

    def send(self, message: m.Message) -> bool:
        self.unanswered_pings += isinstance(message, m.PingRequest)
        return super().send(message)

    def leave_world(self) -> None:
        """Forget the character and all that it could see."""
        self.player_guid = self._actions_sent = self.unanswered_pings = 0
        self.selected = None
        for subsystem in self._subsystems:
            subsystem.reset()
        self.publish(LeftWorld())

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
        weenie = self.objects.get(guid)
        if weenie is None:
            return False
        if weenie.is_player:
            return weenie is not self.player and self.trade.open(guid)
        if weenie.is_type(m.ItemType.GAMEBOARD):
            return self.chess.join(guid)
        if not self.inventory.owns(guid):
            return self.pick_up(guid) if weenie.is_portable else self.use(guid)
        if weenie.desc.wcid == UST:
            self.publish(SalvageToolUsed())
            return True
        if weenie.needs_target:
            if self.selected in (None, guid):
                return self.refuse(f"Select what to use the {weenie.name} on.")
            return self.use_with(guid, self.selected or 0)
        if weenie.valid_locations:
            return self.inventory.unwield(guid) if self.inventory.location_of(guid) else self.inventory.wield(guid)
        return self.use(guid)

    def forget(self, guid: int) -> None:
        """Drop an object that has been out of view too long. The server creates it again on its return."""
        self.objects.remove(guid)

    def _on_ping_response(self, _: m.PingResponse) -> None:
        self.unanswered_pings = max(0, self.unanswered_pings - 1)

    def _deselect(self, event: ObjectRemoved) -> None:
        if event.thing.guid == self.selected:
            self.select(None)
