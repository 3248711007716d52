"""The one table of objects, by guid: creatures, doors, and items wherever they are."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from client.game.events import ObjectAdded, ObjectChanged, ObjectRemoved
from client.game.limits import MAX_OBJECTS
from client.game.names import material_names
from client.game.objects import GameObject, Properties
from client.game.subsystem import Subsystem, handles
from client.net import messages as m
from importer.ids import format_id

# The properties that are also fields of an object's description.
_DESCRIBED: dict[tuple[str, int], str] = {
    ("strings", m.StringProperty.NAME): "name",
    ("data_ids", m.DataIdProperty.ICON): "icon",
    ("data_ids", m.DataIdProperty.ICON_OVERLAY): "icon_overlay",
    ("data_ids", m.DataIdProperty.ICON_UNDERLAY): "icon_underlay",
    ("guids", m.GuidProperty.MONARCH): "monarch",
    ("guids", m.GuidProperty.HOUSE_OWNER): "house_owner",
} | {
    ("ints", m.IntProperty[name.upper()]): name
    for name in (
        "item_type", "coverage", "burden", "item_capacity", "container_capacity", "valid_locations", "max_stack_size",
        "material", "stack_size", "usable", "ui_effects", "value", "max_structure", "structure", "radar_color",
        "radar_behavior",
    )
}  # fmt: skip
_ALWAYS_DESCRIBED = "name", "icon", "item_type"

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


class Objects(Subsystem):
    def reset(self) -> None:
        self._table: dict[int, GameObject] = {}
        self.player_properties = Properties()  # They arrive before the player's object does.

    @cached_property
    def materials(self) -> dict[int, str]:
        return material_names(self.bus.dats)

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
        return [weenie for weenie in self._table.values() if weenie.is_named(name)]

    def remove(self, guid: int) -> None:
        if guid != self.bus.player_guid and (weenie := self._table.pop(guid, None)):
            self.bus.publish(ObjectRemoved(weenie))

    def admits(self, message: m.Message) -> bool:
        """False for a stale update, and for a new object when the table is full."""
        if not isinstance(message, m.CreateObject):
            return not self._is_stale(message)
        if weenie := self._table.get(message.guid):
            return not m.is_newer(weenie.physics.sequences.instance, message.physics.sequences.instance)
        if len(self._table) >= MAX_OBJECTS:
            self.bus.report_limit(MAX_OBJECTS, "objects")
        return len(self._table) < MAX_OBJECTS

    def _is_stale(self, message: Any) -> bool:
        """Whether an update is older than what is known, or is about an earlier life of its object.

        The one-byte counters of properties are not compared: they all travel in order on one queue.
        """
        names = _COUNTERS.get(type(message))
        if names is None or (weenie := self._table.get(message.guid)) is None:
            return False
        known = weenie.physics.sequences
        instance = getattr(message, "instance_seq", known.instance)
        if instance != known.instance:
            return m.is_newer(known.instance, instance)
        latest, given = getattr(known, names[0]), getattr(message, names[1])
        return latest != given and m.is_newer(latest, given)

    @handles(m.PlayerCreate)
    def _on_player(self, message: m.PlayerCreate) -> None:
        self.bus.player_guid = message.guid

    @handles(m.CreateObject)
    def _on_create(self, message: m.CreateObject) -> None:
        if weenie := self._table.get(message.guid):
            weenie.model, weenie.physics, weenie.desc = message.model, message.physics, message.game
            self.bus.publish(ObjectChanged(weenie))
            return
        properties = self.player_properties if message.guid == self.bus.player_guid else None
        weenie = GameObject(message.guid, message.model, message.physics, message.game, properties, self.materials)
        self._table[weenie.guid] = weenie
        self.bus.publish(ObjectAdded(weenie))

    @handles(m.DeleteObject, m.ItemRemoved)
    def _on_delete(self, message: m.DeleteObject | m.ItemRemoved) -> None:
        self.remove(message.guid)

    @handles(m.UpdatePosition, m.PickupEvent, m.ParentEvent, m.UpdateMotion, m.SetState, m.VectorUpdate, m.ObjDescEvent)
    def _on_update(self, message: Any) -> None:
        weenie = self._table.get(message.guid)
        if weenie is None:
            return
        physics = weenie.physics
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
                weenie.model = message.model
                self.bus.publish(ObjectChanged(weenie))

    @handles(m.PlayerDescription)
    def _on_description(self, message: m.PlayerDescription) -> None:
        for table in Properties.__slots__:
            setattr(self.player_properties, table, dict(getattr(message, table)))

    @handles(m.PropertyUpdate)
    def _on_property(self, message: m.PropertyUpdate) -> None:
        guid = getattr(message, "guid", self.bus.player_guid)
        weenie = self._table.get(guid)
        if guid == self.bus.player_guid:
            self._set_entry(getattr(self.player_properties, message.table), message.key, message.value)
        if weenie:
            self._set_entry(getattr(weenie.properties, message.table), message.key, message.value)
            if name := _DESCRIBED.get((message.table, message.key)):
                setattr(weenie.desc, name, message.value)
                self.bus.publish(ObjectChanged(weenie))

    @handles(m.PropertyRemoval)
    def _on_property_removed(self, message: m.PropertyRemoval) -> None:
        guid = getattr(message, "guid", self.bus.player_guid)
        if guid == self.bus.player_guid:
            getattr(self.player_properties, message.table).pop(message.key, None)
        if weenie := self._table.get(guid):
            getattr(weenie.properties, message.table).pop(message.key, None)
            name = _DESCRIBED.get((message.table, message.key))
            if name and name not in _ALWAYS_DESCRIBED:
                setattr(weenie.desc, name, None)
                self.bus.publish(ObjectChanged(weenie))

    @handles(m.SetStackSize)
    def _on_stack_size(self, message: m.SetStackSize) -> None:
        if weenie := self._table.get(message.guid):
            desc = weenie.desc
            desc.burden = desc.burden and desc.burden * message.stack_size // weenie.stack_size
            desc.stack_size, desc.value = message.stack_size, message.value
            self.bus.publish(ObjectChanged(weenie))
