"""A player's character, which outlasts a log-off, and the connected client that plays it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from client.net import messages as m
from client.net.listener import Peer
from client.sandbox.world.catalog import PYREAL
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.state import Account, WorldState
from client.sandbox.world.visit import Observer, TradeSession, Visit
from client.sandbox.world.weenies import Weenie

_ADVENTURER = 1  # The title that every character starts with.


@dataclass(eq=False, slots=True)
class SandboxSession:
    """A connected client."""

    world: "SandboxWorld"
    peer: Peer
    account: "Account[SandboxPlayer] | None" = None
    player: "SandboxPlayer | None" = None
    events_sent: int = 0
    is_patching: bool = False
    outbox: list[tuple[int, bytes]] = field(default_factory=list)

    def send(self, *messages: m.Message) -> None:
        for message in messages:
            self.events_sent += message.opcode == m.EVENT
            data = m.encode_message(
                message, sequence=self.events_sent, recipient=self.player.guid if self.player else 0
            )
            self.outbox.append((m.Queue.INTERFACE if isinstance(message, m.LogOff) else message.queue, data))

    def reject(self, message: m.Message) -> None:
        self.send(message)
        self.peer.dismiss(self.world.now)

    def flush(self) -> None:
        """Like ACE, send a tick's messages queue by queue, so that an event can name an object before it is created."""
        for queue, data in sorted(self.outbox, key=lambda entry: entry[0]):
            self.peer.channel.send(data, queue)
        self.outbox.clear()


@dataclass(slots=True)
class SquelchDB:
    """The masks have a bit for each ChatType that is withheld."""

    characters: dict[WorldObject, int] = field(default_factory=dict)
    accounts: list[WorldObject] = field(default_factory=list)  # One character of each.
    everyone: int = 0


@dataclass(slots=True)
class SandboxContract:
    stage: int = m.ContractStage.AVAILABLE
    ends: float = 0.0  # When its timer runs out or, once it is done, when it may be repeated.
    is_tracked: bool = True


class SandboxPlayer(Observer):
    """Stats, spells and options are stored in `sheet`, the PlayerDescription that is sent at login."""

    def __init__(self, world: "SandboxWorld", guid: int, weenie: Weenie, sheet: m.PlayerDescription) -> None:
        super().__init__(guid, weenie)
        self.world = world
        self.sheet = sheet
        self.visit = Visit()
        self.session: SandboxSession | None = None  # While it is in the world.
        self.home = self.sanctuary = world.start  # Where it will next appear, and where death sends it.
        self.welcome = ""
        self.deleted = False
        self.created_at = world.now
        self.squelches = SquelchDB()
        self.titles = m.Titles(_ADVENTURER, [_ADVENTURER])
        self.contracts: dict[int, SandboxContract] = {}
        self.friends: list[WorldObject] = []

    def hear_tell(self, speaker: WorldObject, text: str) -> None:
        self.send(m.HearTell(text, speaker.name, speaker.guid, self.guid))

    @contextmanager
    def occupied(self) -> Iterator[None]:
        self.busy = True
        try:
            yield
        finally:
            self.busy = False

    def find(self, guid: int) -> WorldObject | None:
        """Whatever the player can name: a possession, an object in the world, or one in the container that is open."""
        entity = self.world.entities.get(guid)
        if entity and (entity.root in (self, self.visit.open_container) or entity in self.visit.last_seen):
            return entity
        return None

    def own(self, guid: int) -> WorldObject | None:
        return next((item for item in self.belongings() if item.guid == guid), None)

    def stacks(self, weenie: Weenie) -> list[WorldObject]:
        return [item for item in self.belongings() if item.weenie == weenie]

    @property
    def trade(self) -> TradeSession | None:
        return self.visit.trade if self.visit.trade and self.visit.trade.is_open else None

    @property
    def coins(self) -> int:
        return sum(stack.amount for stack in self.stacks(PYREAL))

    @property
    def level(self) -> int:
        return self.sheet.ints[m.IntProperty.LEVEL]

    @property
    def health_fraction(self) -> float:
        return self.vital(m.Vital.HEALTH).current / self.maximum(m.Vital.HEALTH)

    def option(self, option: m.Option) -> bool:
        return bool((self.sheet.options2 << 32 | self.sheet.options1) & m.OPTION_BITS[option])

    def set_int(self, key: m.IntProperty, value: int) -> None:
        self.sheet.ints[key] = value
        self.send(m.PrivateUpdateInt(self.count("int", key), key, value))

    def add_experience(self, key: m.Int64Property, amount: int) -> None:
        self.sheet.int64s[key] += amount
        self.send(m.PrivateUpdateInt64(self.count("int64", key), key, self.sheet.int64s[key]))

    def attribute(self, attribute: int) -> int:
        record = self.sheet.attributes[attribute - 1]
        buffs = (buff.stat_value for buff in self.sheet.enchantments.additive if buff.stat_key == attribute)
        return record.base + record.ranks + round(max(buffs, default=0))

    def skill(self, skill: int) -> int:
        record, rule = self.sheet.skills.get(skill), self.world.rules.skills.skills.get(skill)
        return record.ranks + record.bonus + rule.formula.apply(self.attribute) if record and rule else 0

    def vital(self, vital: m.Vital) -> m.VitalRecord:
        return self.sheet.vitals[vital // 2]

    def maximum(self, vital: m.Vital) -> int:
        table, record = self.world.rules.vitals, self.vital(vital)
        formula = (table.health, table.stamina, table.mana)[vital // 2]
        return max(1, record.base + record.ranks + formula.apply(self.attribute))

    def change_vital(self, vital: m.Vital, change: int) -> int:
        """Change it within its bounds, and return the change that was made."""
        record = self.vital(vital)
        change = min(max(record.current + change, 0), self.maximum(vital)) - record.current
        if change:
            record.current += change
            self.send(m.UpdateVitalLevel(self.count("level", vital), vital + 1, record.current))
        return change


SandboxWorld = WorldState[SandboxPlayer]
