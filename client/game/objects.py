"""The one table of objects, by guid: creatures, doors, and items wherever they are."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from client.game.events import ObjectAdded, ObjectChanged, ObjectRemoved
from client.game.limits import MAX_OBJECTS, keep
from client.game.names import material_names, with_material
from client.game.subsystem import Subsystem, handles
from client.net import messages as m
from importer.ids import format_id

_LARGEST_STACK = 0x7FFFFFFF  # The most that a request can name.
# The properties that are also fields of an object's description.
_DESCRIBED: dict[tuple[str, int], str] = {
    ("strings", m.StringProperty.NAME): "name",
    ("data_ids", m.DataIdProperty.ICON): "icon",
    ("data_ids", m.DataIdProperty.ICON_OVERLAY): "icon_overlay",
    ("data_ids", m.DataIdProperty.ICON_UNDERLAY): "icon_underlay",
    ("guids", m.GuidProperty.MONARCH): "monarch",
} | {
    ("ints", m.IntProperty[name.upper()]): name
    for name in (
        "item_type", "coverage", "burden", "item_capacity", "container_capacity", "valid_locations", "max_stack_size",
        "material", "stack_size", "usable", "ui_effects", "value", "max_structure", "structure", "radar_color",
        "radar_behavior",
    )
}  # fmt: skip

# For each update, the counter that orders it and the field that carries it.
_COUNTERS: dict[type, tuple[str, str]] = {
    m.UpdatePosition: ("position", "position_seq"),
    m.PickupEvent: ("position", "position_seq"),
    m.ParentEvent: ("position", "position_seq"),
    m.UpdateMotion: ("movement", "movement_seq"),
    m.SetState: ("state", "state_seq"),
    m.VectorUpdate: ("vector", "vector_seq"),
    m.ObjDescEvent: ("appearance", "appearance_seq"),
    m.DeleteObject: ("instance", "instance_seq"),
}


@dataclass(slots=True)
class Properties:
    """Keyed by IntProperty, StringProperty and so on."""

    ints: dict[int, int] = field(default_factory=dict)
    int64s: dict[int, int] = field(default_factory=dict)
    bools: dict[int, bool] = field(default_factory=dict)
    floats: dict[int, float] = field(default_factory=dict)
    strings: dict[int, str] = field(default_factory=dict)
    data_ids: dict[int, int] = field(default_factory=dict)
    guids: dict[int, int] = field(default_factory=dict)
    positions: dict[int, m.Position] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class GameObject:
    """The server's description, kept up to date. Ask `game.inventory` where an item is, not `desc`."""

    guid: int
    model: m.ModelDesc
    physics: m.PhysicsDesc
    desc: m.GameDesc
    properties: Properties = field(default_factory=Properties)
    materials: Mapping[int, str] = field(default_factory=dict)  # The names of all materials, not only its own.

    def __repr__(self) -> str:
        return f"<{self.name} {format_id(self.guid)}>"

    @property
    def name(self) -> str:
        """As shown, with the material that the server leaves out: "Iron Long Sword"."""
        return self._of_material(self.desc.name)

    def is_named(self, name: str) -> bool:
        """In any letter case, with or without the material."""
        return name.casefold() in (self.name.casefold(), self.desc.name.casefold())

    def _of_material(self, name: str) -> str:
        return with_material(name, self.materials.get(self.desc.material or 0, ""))

    @property
    def label(self) -> str:
        """The name, with the number in a stack: "25 Arrows"."""
        if self.stack_size == 1:
            return self.name
        plural = self._of_material(self.desc.plural_name) if self.desc.plural_name else self.name + "s"
        return f"{self.stack_size:,} {plural}"

    @property
    def stack_size(self) -> int:
        return min(max(self.desc.stack_size or 1, 1), _LARGEST_STACK)

    @property
    def valid_locations(self) -> int:
        return self.desc.valid_locations or 0

    def has_flag(self, flags: m.ObjectFlag) -> bool:
        return bool(self.desc.object_flags & flags.value)

    def is_type(self, types: m.ItemType) -> bool:
        return bool(self.desc.item_type & types.value)

    @property
    def is_creature(self) -> bool:
        return self.is_type(m.ItemType.CREATURE)

    @property
    def is_player(self) -> bool:
        return self.has_flag(m.ObjectFlag.PLAYER)

    @property
    def is_monster(self) -> bool:
        return self.is_creature and not self.is_player and self.has_flag(m.ObjectFlag.ATTACKABLE)

    @property
    def is_portable(self) -> bool:
        return not self.is_creature and not self.has_flag(m.ObjectFlag.STUCK)

    @property
    def takes_pack_slot(self) -> bool:
        return self.is_type(m.ItemType.CONTAINER) or self.has_flag(m.ObjectFlag.REQUIRES_PACK_SLOT)

    @property
    def needs_target(self) -> bool:
        """Whether it is used on something else. A wand's target is for its spell, so a wand is not."""
        return (self.desc.usable or 0) >> 16 != 0 and not self.valid_locations


class Objects(Subsystem):
    def reset(self) -> None:
        self._table: dict[int, GameObject] = {}
        self.player_properties = Properties()  # They arrive before the player's object does.

    @cached_property
    def materials(self) -> dict[int, str]:
        return material_names(self.game.dats)

    def __getitem__(self, guid: int) -> GameObject:
        return self._table[guid]

    def __contains__(self, guid: object) -> bool:
        return guid in self._table

    def __iter__(self) -> Iterator[GameObject]:
        return iter(list(self._table.values()))

    def __len__(self) -> int:
        return len(self._table)

    def get(self, guid: int | None) -> GameObject | None:
        return self._table.get(guid or 0)

    def name_of(self, guid: int) -> str:
        return self._table[guid].name if guid in self._table else f"object {format_id(guid)}"

    def named(self, name: str) -> list[GameObject]:
        return [thing for thing in self._table.values() if thing.is_named(name)]

    def remove(self, guid: int) -> None:
        if guid != self.game.player_guid and (thing := self._table.pop(guid, None)):
            self.game.publish(ObjectRemoved(thing))

    def admits(self, message: m.Message) -> bool:
        """Not what is out of date, nor a new object when the table is full."""
        if isinstance(message, m.CreateObject) and message.guid not in self._table:
            return len(self._table) < MAX_OBJECTS
        return not self._is_stale(message)

    def _is_stale(self, message: Any) -> bool:
        """Whether an update is older than what is known, or is about an earlier life of its object.

        The one-byte counters of properties are not compared: they all travel in order on one queue.
        """
        if isinstance(message, m.CreateObject):
            thing = self._table.get(message.guid)
            return bool(thing and m.is_newer(thing.physics.sequences.instance, message.physics.sequences.instance))
        names = _COUNTERS.get(type(message))
        if names is None or (thing := self._table.get(message.guid)) is None:
            return False
        known = thing.physics.sequences
        instance = getattr(message, "instance_seq", known.instance)
        if instance != known.instance:
            return m.is_newer(known.instance, instance)
        return m.is_newer(getattr(known, names[0]), getattr(message, names[1]))

    @handles(m.PlayerCreate)
    def _on_player(self, message: m.PlayerCreate) -> None:
        self.game.player_guid = message.guid

    @handles(m.CreateObject)
    def _on_create(self, message: m.CreateObject) -> None:
        if thing := self._table.get(message.guid):
            thing.model, thing.physics, thing.desc = message.model, message.physics, message.game
            self.game.publish(ObjectChanged(thing))
            return
        thing = GameObject(message.guid, message.model, message.physics, message.game, materials=self.materials)
        self._table[thing.guid] = thing
        if thing.guid == self.game.player_guid:
            thing.properties = self.player_properties
        self.game.publish(ObjectAdded(thing))

    @handles(m.DeleteObject, m.ItemRemoved)
    def _on_delete(self, message: m.DeleteObject | m.ItemRemoved) -> None:
        self.remove(message.guid)

    @handles(m.UpdatePosition, m.PickupEvent, m.ParentEvent, m.UpdateMotion, m.SetState, m.VectorUpdate, m.ObjDescEvent)
    def _on_update(self, message: Any) -> None:
        thing = self._table.get(message.guid)
        if thing is None:
            return
        physics = thing.physics
        counter, carrier = _COUNTERS[type(message)]
        setattr(physics.sequences, counter, getattr(message, carrier))
        match message:
            case m.UpdatePosition():
                physics.position, physics.velocity, physics.parent = message.position, message.velocity, None
                physics.placement = message.placement
                physics.sequences.teleport = message.teleport_seq
                physics.sequences.force_position = message.force_position_seq
            case m.UpdateMotion():
                physics.motion, physics.sequences.server_control = message.motion, message.server_control_seq
            case m.VectorUpdate():
                physics.velocity, physics.spin = message.velocity, message.spin
            case m.SetState():
                physics.state = message.state
            case m.PickupEvent():
                physics.position = physics.parent = None
            case m.ParentEvent():
                physics.parent, physics.placement = m.Attachment(message.holder, message.location), message.placement
            case m.ObjDescEvent():
                thing.model = message.model
                self.game.publish(ObjectChanged(thing))

    @handles(m.PlayerDescription)
    def _on_description(self, message: m.PlayerDescription) -> None:
        for table in Properties.__slots__:
            setattr(self.player_properties, table, dict(getattr(message, table)))

    @handles(m.PropertyUpdate)
    def _on_property(self, message: m.PropertyUpdate) -> None:
        guid = getattr(message, "guid", self.game.player_guid)
        thing = self._table.get(guid)
        if guid == self.game.player_guid:
            keep(getattr(self.player_properties, message.table), message.key, message.value)
        if thing:
            keep(getattr(thing.properties, message.table), message.key, message.value)
            if name := _DESCRIBED.get((message.table, message.key)):
                setattr(thing.desc, name, message.value)
                self.game.publish(ObjectChanged(thing))

    @handles(m.SetStackSize)
    def _on_stack_size(self, message: m.SetStackSize) -> None:
        if thing := self._table.get(message.guid):
            desc = thing.desc
            desc.burden = desc.burden and desc.burden * message.stack_size // thing.stack_size
            desc.stack_size, desc.value = message.stack_size, message.value
            self.game.publish(ObjectChanged(thing))
