"""LayoutDesc as it is stored, before any inheritance. `importer.layout` resolves it."""

import struct
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from importer.ids import format_id
from importer.records.binary import Reader, Writer
from importer.records.media import Media, read_media, write_media
from importer.records.properties import Kinds, Property, read_properties, write_properties

MAX_DEPTH = 64

# IncorporationFlags: which optional values an element specifies.
SPECIFIES_PASS_TO_CHILDREN = 0x01
GEOMETRY_FLAGS = {"x": 0x02, "y": 0x04, "width": 0x08, "height": 0x10, "z_level": 0x20}
_ALL_GEOMETRY = 0x3E

_STATE_HEAD = struct.Struct("<I?I")
_ELEMENT_HEAD = struct.Struct("<6I")
_EDGES = struct.Struct("<4I")
_GEOMETRY = struct.Struct("<5i")


class StateDesc(NamedTuple):
    id: int = 0
    properties: Mapping[int, Property] = {}
    media: Sequence[Media] = ()
    pass_to_children: bool = False
    flags: int = 0
    """IncorporationFlags. When an element is written, its own fields decide the geometry bits of its base state."""

    def write(self, writer: Writer) -> None:
        writer.pack(_STATE_HEAD, self.id, self.pass_to_children, self.flags)
        write_properties(writer, self.properties)
        writer.compressed_uint(len(self.media))
        for media in self.media:
            write_media(writer, media)


class ElementDesc(NamedTuple):
    id: int
    type: int = 0
    """0 means partial: the rest comes from `base_element` of `base_layout`."""
    base_element: int = 0
    base_layout: int = 0
    x: int | None = None
    """None where the record stores no value, which a derived element then inherits."""
    y: int | None = None
    width: int | None = None
    height: int | None = None
    z_level: int | None = None
    edges: tuple[int, ...] = (0, 0, 0, 0)
    """The anchoring modes of the left, top, right and bottom edges."""
    read_order: int = 0
    default_state: int = 0
    base_state: StateDesc = StateDesc()
    states: Mapping[int, StateDesc] = {}
    children: "Mapping[int, ElementDesc]" = {}

    def write(self, writer: Writer) -> None:
        stored = {bit: value for name, bit in GEOMETRY_FLAGS.items() if (value := getattr(self, name)) is not None}
        self.base_state._replace(flags=self.base_state.flags & ~_ALL_GEOMETRY | sum(stored)).write(writer)
        writer.u32s((self.read_order, self.id, self.type, self.base_element, self.base_layout, self.default_state))
        for value in stored.values():
            writer.i32(value)
        writer.pack(_EDGES, *self.edges)
        writer.table(self.states, Writer.item)
        writer.table(self.children, Writer.item)


class LayoutDesc(NamedTuple):
    id: int
    elements: Mapping[int, ElementDesc]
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
        layout_id, width, height = reader.u32s(3)
        return cls(layout_id, _read_elements(reader, reader.property_kinds(), 1), width, height)

    def write(self, writer: Writer) -> None:
        writer.u32s((self.id, self.width, self.height))
        writer.table(self.elements, Writer.item)


def _read_state(reader: Reader, kinds: Kinds) -> StateDesc:
    state_id, pass_to_children, flags = reader.unpack(_STATE_HEAD)
    properties = read_properties(reader, kinds)
    count = reader.compressed_uint()
    media = [read_media(reader) for _ in range(reader.fitting(count, 9))] if count else ()
    return StateDesc(state_id, properties, media, pass_to_children, flags)


def _read_elements(reader: Reader, kinds: Kinds, depth: int) -> dict[int, ElementDesc]:
    elements = {}
    for _ in range(reader.table_size()):
        if depth > MAX_DEPTH:
            reader.fail(f"elements are nested more than {MAX_DEPTH} deep")
        key = reader.u32()
        base_state = _read_state(reader, kinds)
        read_order, element_id, element_type, base_element, base_layout, default_state = reader.unpack(_ELEMENT_HEAD)
        if element_id != key:
            reader.fail(f"element {format_id(element_id)} is filed under {format_id(key)}")
        if base_state.flags & _ALL_GEOMETRY == _ALL_GEOMETRY:
            x, y, width, height, z_level = reader.unpack(_GEOMETRY)
        else:
            x, y, width, height, z_level = (
                reader.i32() if base_state.flags & bit else None for bit in GEOMETRY_FLAGS.values()
            )
        edges = reader.unpack(_EDGES)
        states = {}
        for _ in range(reader.table_size()):
            state_id = reader.u32()
            states[state_id] = _read_state(reader, kinds)
        children = _read_elements(reader, kinds, depth + 1)
        elements[key] = ElementDesc(
            *(key, element_type, base_element, base_layout, x, y, width, height, z_level),
            *(edges, read_order, default_state, base_state, states, children),
        )
    return elements
