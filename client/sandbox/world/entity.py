"""One object in the sandbox: where it is, what it holds, and the sequence numbers of its updates."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from client.net import messages as m
from client.sandbox.world.ids import PlacementId, Stance
from client.sandbox.world.weenies import Spawn, SpawnPoint, Weenie
from importer.ids import format_id
from importer.layout.equip import ANY_WEAPON, EquipMask
from importer.scene.vectors import from_heading


def position_of(place: SpawnPoint) -> m.Position:
    return m.Position(place.cell, (place.x, place.y, place.z), from_heading(place.heading))


def grip(weenie: Weenie, location: int) -> tuple[m.ParentLocation, PlacementId] | None:
    """How an item wielded at `location` is held, if it is held at all."""
    if location == EquipMask.SHIELD:
        if weenie.combat_use == m.CombatUse.SHIELD:
            return m.ParentLocation.SHIELD, PlacementId.SHIELD
        return m.ParentLocation.LEFT_WEAPON, PlacementId.RIGHT_HAND_AT_REST
    if location == EquipMask.MISSILE_WEAPON:
        return m.ParentLocation.LEFT_HAND, PlacementId.LEFT_HAND
    return (m.ParentLocation.RIGHT_HAND, PlacementId.RIGHT_HAND) if location & ANY_WEAPON else None


@dataclass(eq=False, repr=False)
class WorldObject:
    """It has a `position` in the world, or else a `holder`, who wields it if it has a `location`."""

    guid: int
    weenie: Weenie
    amount: int = 1
    position: m.Position | None = None
    holder: "WorldObject | None" = None
    location: int = 0
    contents: list["WorldObject"] = field(default_factory=list)
    worn: list["WorldObject"] = field(default_factory=list)
    placement: Spawn | None = None  # Where the catalog put it, with its words, key or destination.
    motion: m.Motion | None = None
    velocity: tuple[float, float, float] | None = None
    stance: int = Stance.PEACE
    is_open: bool = False
    locked: bool = False
    busy: bool = False
    uses: int = 0
    patron: "WorldObject | None" = None
    vassals: list["WorldObject"] = field(default_factory=list)
    sequences: m.Sequences = field(default_factory=m.Sequences)
    counters: Counter[Hashable] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self.state = self.weenie.physics_state
        self.health = self.weenie.health

    def __repr__(self) -> str:
        return f"<{self.name} {format_id(self.guid)}>"

    @property
    def name(self) -> str:
        return self.weenie.name

    @property
    def root(self) -> "WorldObject":
        """Its outermost holder, or itself if it is in the world."""
        return self.holder.root if self.holder else self

    @property
    def where(self) -> m.Position:
        return self.root.position or m.Position(0)

    @property
    def kind(self) -> m.ContainerKind:
        return m.ContainerKind.PACK if self.weenie.role == "pack" else m.ContainerKind.ITEM

    @property
    def burden(self) -> int:
        return self.weenie.burden * self.amount + sum(item.burden for item in (*self.contents, *self.worn))

    @property
    def value(self) -> int:
        return self.weenie.value * self.amount

    @property
    def health_fraction(self) -> float:
        return self.health / max(self.weenie.health, 1)

    @property
    def stamps(self) -> m.Stamps:
        counters = self.sequences
        return m.Stamps(counters.instance, counters.server_control, counters.teleport, counters.force_position)

    @property
    def level(self) -> int:
        return self.weenie.level

    @property
    def monarch(self) -> "WorldObject | None":
        """None outside an allegiance."""
        return self.patron.monarch if self.patron else self if self.vassals else None

    def send(self, *messages: m.Message) -> None:
        """Only a player has a client. This lets the scripted companion take a player's part."""

    def inform(self, text: str, chat_type: int = m.ChatType.BROADCAST) -> None:
        self.send(m.ServerMessage(text, chat_type))

    def option(self, option: m.Option) -> bool:
        return False

    def belongings(self) -> Iterator["WorldObject"]:
        """What it contains, each pack followed by its own contents, and then what it wears."""
        for item in (*self.contents, *self.worn):
            yield item
            yield from item.belongings()

    def wielding(self, mask: int) -> "WorldObject | None":
        return next((item for item in self.worn if item.location & mask), None)

    def next_reply(self) -> str:
        words = self.placement.words if self.placement else ()
        self.uses += 1
        return words[(self.uses - 1) % len(words)] if words else "Good day."

    def advance(self, sequence: str) -> int:
        """Increment one of the nine physics sequence numbers."""
        value: int = (getattr(self.sequences, sequence) + 1) & 0xFFFF
        setattr(self.sequences, sequence, value)
        return value

    def count(self, *key: Hashable) -> int:
        """Increment the one-byte sequence number of a property. Its first value is 0."""
        self.counters[key] += 1
        return (self.counters[key] - 1) & 0xFF

    def int_update(self, key: m.IntProperty, value: int) -> m.Message:
        return m.PublicUpdateInt(self.count("int", key), self.guid, key, value)

    def guid_update(self, key: m.GuidProperty, value: int) -> m.Message:
        return m.PublicUpdateGuid(self.count("guid", key), self.guid, key, value)

    def stack_update(self) -> m.Message:
        return m.SetStackSize(self.count("int", m.IntProperty.STACK_SIZE), self.guid, self.amount, self.value)

    def position_update(self) -> m.Message:
        return m.UpdatePosition.at(self.guid, self.where, self.stamps, self.advance("position"))

    def pickup_event(self) -> m.Message:
        return m.PickupEvent(self.guid, self.sequences.instance, self.advance("position"))

    def contents_event(self) -> m.Message:
        return m.ViewContents(self.guid, [m.ContentEntry(item.guid, item.kind) for item in self.contents])

    def fits(self, item: "WorldObject") -> bool:
        slots = self.weenie.pack_slots if item.kind else self.weenie.item_slots
        return len(self._same_slot_kind(item)) < slots

    def put(self, item: "WorldObject", index: int | None = None) -> int:
        """Insert `item` at an index (packs have their own slots), and return its index."""
        item.detach()
        alike = self._same_slot_kind(item)
        index = len(alike) if index is None else min(max(index, 0), len(alike))
        self.contents.insert(self.contents.index(alike[index]) if index < len(alike) else len(self.contents), item)
        item.holder = self
        return index

    def wear(self, item: "WorldObject", location: int) -> None:
        item.detach()
        item.holder, item.location = self, location
        self.worn.append(item)

    def detach(self) -> None:
        if self.holder:
            (self.holder.worn if self.location else self.holder.contents).remove(self)
        self.holder, self.location, self.position = None, 0, None

    def _same_slot_kind(self, item: "WorldObject") -> list["WorldObject"]:
        return [other for other in self.contents if other.kind == item.kind and other is not item]
