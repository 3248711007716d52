"""LayoutDesc as it is stored, before any inheritance. `importer.layout` resolves it."""

import struct
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, NamedTuple, Self

from importer.codec import (
    COMPACT,
    HASH_TABLE,
    I32,
    PLAIN,
    READ_ERRORS,
    Count,
    DataId,
    Hex,
    ListCodec,
    Reader,
    writing,
)
from importer.ids import format_id
from importer.records.media import MEDIA, Media
from importer.records.properties import Kinds, Properties, read_properties, write_filed, write_properties

MAX_DEPTH = 64

# IncorporationFlags: which optional values an element specifies.
SPECIFIES_PASS_TO_CHILDREN = 0x01
GEOMETRY_FLAGS = {"x": 0x02, "y": 0x04, "width": 0x08, "height": 0x10, "z_level": 0x20}
_ALL_GEOMETRY = 0x3E

_STATE_HEAD = struct.Struct("<I?I")
_ELEMENT_HEAD = struct.Struct("<6I")
_I32 = struct.Struct("<i")
_EDGES = struct.Struct("<4I")
_GEOMETRY = struct.Struct("<5i")
_LAYOUT_HEAD = struct.Struct("<3I")
_new = tuple.__new__
_MEDIA_LIST = ListCodec(MEDIA, COMPACT)


class StateDesc(NamedTuple):
    id: Hex = 0
    properties: Properties = {}
    media: Sequence[Annotated[Media, MEDIA]] = ()
    pass_to_children: bool = False
    flags: Hex = 0
    """IncorporationFlags. When an element is written, its own fields decide the geometry bits of its base state."""


class ElementDesc(NamedTuple):
    id: Hex
    type: Hex = 0
    """0 means partial: the rest comes from `base_element` of `base_layout`."""
    base_element: Hex = 0
    base_layout: DataId = 0
    x: I32 | None = None
    """None where the record stores no value, which a derived element then inherits."""
    y: I32 | None = None
    width: I32 | None = None
    height: I32 | None = None
    z_level: I32 | None = None
    edges: Annotated[tuple[int, ...], Count("4")] = (0, 0, 0, 0)
    """The anchoring modes of the left, top, right and bottom edges."""
    read_order: int = 0
    default_state: Hex = 0
    base_state: StateDesc = StateDesc()
    states: Annotated[Mapping[Hex, StateDesc], HASH_TABLE] = {}
    children: "Annotated[Mapping[Hex, ElementDesc], HASH_TABLE]" = {}


class LayoutDesc(NamedTuple):
    id: Hex
    elements: Annotated[Mapping[Hex, ElementDesc], HASH_TABLE]
    width: int = 800
    height: int = 600

    def walk(self) -> Iterator[ElementDesc]:
        """The elements at every depth, parents first."""
        pending = list(self.elements.values())[::-1]
        while pending:
            yield (element := pending.pop())
            pending += reversed(list(element.children.values()))

    @classmethod
    def read(cls, reader: Reader) -> Self:
        layout_id, width, height = reader.unpack(_LAYOUT_HEAD)
        return cls(layout_id, _read_elements(reader.field("elements"), reader.property_kinds(), 1), width, height)

    def write(self, out: bytearray) -> None:
        out += _LAYOUT_HEAD.pack(self.id, self.width, self.height)
        with writing("elements"):
            write_filed(out, self.elements, _write_element)


def _read_state(reader: Reader, kinds: Kinds) -> StateDesc:
    state_id, pass_to_children, flags = reader.unpack(_STATE_HEAD)
    properties = read_properties(reader, kinds)
    media = [reader.read(MEDIA) for _ in range(reader.fitting(count, 9))] if (count := reader.compressed()) else ()
    return _new(StateDesc, (state_id, properties, media, pass_to_children, flags))


def _read_elements(reader: Reader, kinds: Kinds, depth: int) -> dict[int, ElementDesc]:
    count, elements = reader.hash_table()
    for _ in range(count):
        if depth > MAX_DEPTH:
            reader.fail(f"elements are nested more than {MAX_DEPTH} deep")
        key, field = reader.u32(), "base_state"
        try:
            base_state, field = _read_state(reader, kinds), ""
            read_order, element_id, element_type, base, base_layout, default_state = reader.unpack(_ELEMENT_HEAD)
            if element_id != key:
                reader.fail(f"element {format_id(element_id)} is filed under {format_id(key)}")
            if base_state.flags & _ALL_GEOMETRY == _ALL_GEOMETRY:
                x, y, width, height, z_level = reader.unpack(_GEOMETRY)
            else:
                x, y, width, height, z_level = (
                    reader.unpack(_I32)[0] if base_state.flags & bit else None for bit in GEOMETRY_FLAGS.values()
                )
            edges, field = reader.unpack(_EDGES), "states"
            state_count, states = reader.hash_table()
            for _ in range(state_count):
                state_id = reader.u32()
                states[state_id] = _read_state(reader, kinds)
            field = "children"
            children = _read_elements(reader, kinds, depth + 1)
        except READ_ERRORS:
            reader.path[1:1] = format_id(key), field
            raise
        head = key, element_type, base, base_layout, x, y, width, height, z_level, edges
        elements[key] = _new(ElementDesc, (*head, read_order, default_state, base_state, states, children))
    return elements


def _write_state(out: bytearray, state: StateDesc) -> None:
    out += _STATE_HEAD.pack(state.id, state.pass_to_children, state.flags)
    with writing("properties"):
        write_properties(out, state.properties)
    with writing("media"):
        _MEDIA_LIST.write(out, state.media)


def _write_element(out: bytearray, element: ElementDesc) -> None:
    stored = {bit: value for name, bit in GEOMETRY_FLAGS.items() if (value := getattr(element, name)) is not None}
    with writing("base_state"):
        _write_state(out, element.base_state._replace(flags=element.base_state.flags & ~_ALL_GEOMETRY | sum(stored)))
    out += _ELEMENT_HEAD.pack(element.read_order, *element[:4], element.default_state)
    out += b"".join(map(_I32.pack, stored.values())) + _EDGES.pack(*element.edges)
    for key in HASH_TABLE.start(out, element.states):
        with writing(f"states.{format_id(key)}"):
            PLAIN[int].write(out, key)
            _write_state(out, element.states[key])
    with writing("children"):
        write_filed(out, element.children, _write_element)
