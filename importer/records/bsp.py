"""Binary space partition trees, for drawing, for collision, and for telling whether a point is in a room.

A node's tag says which children follow it. Its sphere and polygons come after those children, so the reader keeps a
stack of unfinished nodes; it does not recurse, because retail trees are 193 levels deep.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from struct import Struct
from typing import NamedTuple

from importer.errors import FormatError
from importer.ids import format_id
from importer.records.binary import Reader, Writer
from importer.records.geometry import Plane, Sphere
from importer.records.packed import U16_RUNS, read_rows, read_u16s, write_u16s
from importer.steps import Steps

MAX_DEPTH = 256
_NODES_PER_STEP = 256

# Whether each tag is followed by a positive child and by a negative one.
_CHILDREN = {
    "LEAF": (False, False),
    "PORT": (True, True),
    "BPIN": (True, True),
    "BPnN": (True, True),
    "BPnn": (True, False),
    "BPIn": (True, False),
    "BpIN": (False, True),
    "BpnN": (False, True),
    "BpIn": (False, False),
    "BPOL": (False, False),
    "BPFL": (False, False),
}
_STORED_TAGS = {tag.encode()[::-1]: (tag, *children) for tag, children in _CHILDREN.items()}
_TAG, _FOUR_FLOATS, _SPHERE_AND_COUNT = Struct("<I"), Struct("<4f"), Struct("<4fI")
_LEAF_INDEX, _SOLID_LEAF, _PORTAL = Struct("<i"), Struct("<2i4fI"), Struct("<2h")


class Tree(Enum):
    DRAWING = auto()
    PHYSICS = auto()
    CELL = auto()


class PortalPolygon(NamedTuple):
    polygon_id: int
    portal_index: int


@dataclass(slots=True)
class BspNode:
    """Cell trees store no spheres. Polygons hang on the branches of a drawing tree and the leaves of a physics tree."""

    tag: str = "LEAF"
    plane: Plane | None = None
    positive: "BspNode | None" = None
    negative: "BspNode | None" = None
    sphere: Sphere | None = None
    polygon_ids: Sequence[int] = ()
    portals: Sequence[PortalPolygon] = ()
    leaf_index: int = 0
    solid: int = 0

    def walk(self) -> Iterator["BspNode"]:
        """This node and all below it, in stored order."""
        pending: list[BspNode | None] = [self]
        while pending:
            if node := pending.pop():
                yield node
                pending += node.negative, node.positive


def leaf(index: int = 0, polygon_ids: Sequence[int] = (), sphere: Sphere | None = None, solid: int = 0) -> BspNode:
    return BspNode(sphere=sphere, polygon_ids=polygon_ids, leaf_index=index, solid=solid)


def branch(
    plane: Plane,
    positive: BspNode | None = None,
    negative: BspNode | None = None,
    sphere: Sphere | None = None,
    polygon_ids: Sequence[int] = (),
) -> BspNode:
    """A node with the tag that suits its children."""
    tag = ("BPIN" if negative else "BPnn") if positive else ("BpIN" if negative else "BPOL")
    return BspNode(tag, plane, positive, negative, sphere, polygon_ids)


def read_tree(reader: Reader, tree: Tree) -> Steps[BspNode]:
    data, at, new = reader.data, reader.offset, tuple.__new__
    physics, drawing = tree is Tree.PHYSICS, tree is Tree.DRAWING
    unfinished: list[tuple[BspNode, bool, bool]] = []
    nodes = 0
    try:
        while True:
            if not (nodes := nodes + 1) % _NODES_PER_STEP:
                yield
            tag, has_positive, has_negative = _STORED_TAGS.get(data[at : at + 4]) or _other_tag(data, at)
            if tag != "LEAF":
                x, y, z, d = _FOUR_FLOATS.unpack_from(data, at + 4)
                at += 20
                node = BspNode(tag, new(Plane, ((x, y, z), d)))
                if has_positive or has_negative:
                    unfinished.append((node, has_positive, has_negative))
                    if len(unfinished) == MAX_DEPTH:
                        reader.offset = at
                        reader.fail(f"a BSP tree is deeper than the limit of {MAX_DEPTH} levels")
                    continue
            elif physics:
                index, solid, x, y, z, radius, count = _SOLID_LEAF.unpack_from(data, at + 4)
                reader.offset = at + 32
                polygon_ids = read_u16s(reader, count) if count else ()
                node = BspNode(tag, None, None, None, new(Sphere, ((x, y, z), radius)), polygon_ids, (), index, solid)
                at = reader.offset
            else:
                node = BspNode(tag, None, None, None, None, (), (), _LEAF_INDEX.unpack_from(data, at + 4)[0])
                at += 8
            # Finish this node, then each ancestor that has no child still to come.
            while True:
                if node.plane is None:
                    pass
                elif drawing:
                    x, y, z, radius, count = _SPHERE_AND_COUNT.unpack_from(data, at)
                    node.sphere = new(Sphere, ((x, y, z), radius))
                    at += 20
                    if node.tag == "PORT" or count >= len(U16_RUNS):
                        reader.offset = at
                        _read_lists(reader, node, count)
                        at = reader.offset
                    else:
                        node.polygon_ids = U16_RUNS[count].unpack_from(data, at)
                        at += 2 * count
                elif physics and node.tag != "PORT":
                    x, y, z, radius = _FOUR_FLOATS.unpack_from(data, at)
                    node.sphere = new(Sphere, ((x, y, z), radius))
                    at += 16
                if not unfinished:
                    return node
                parent, has_positive, has_negative = unfinished[-1]
                if has_positive and parent.positive is None:
                    parent.positive = node
                    if has_negative:
                        break
                else:
                    parent.negative = node
                node = unfinished.pop()[0]
    finally:
        reader.offset = at


def _other_tag(data: bytes, at: int) -> tuple[str, bool, bool]:
    """Both peers take any other tag as a node without children. Noise is refused all the same."""
    number = _TAG.unpack_from(data, at)[0]
    tag = number.to_bytes(4, "big")
    if not (tag.isalpha() and tag.startswith(b"B")):
        raise FormatError(f"unknown BSP node tag {format_id(number)}", at)
    return tag.decode(), False, False


def _read_lists(reader: Reader, node: BspNode, polygon_count: int) -> None:
    portal_count = reader.u32() if node.tag == "PORT" else 0
    node.polygon_ids = read_u16s(reader, polygon_count)
    node.portals = tuple(map(PortalPolygon._make, read_rows(reader, _PORTAL, portal_count)))


def write_tree(writer: Writer, node: BspNode, tree: Tree) -> None:
    writer.put(node.tag.encode()[::-1])
    sphere = node.sphere or Sphere()
    if node.plane is None:
        if tree is Tree.PHYSICS:
            writer.pack(_SOLID_LEAF, node.leaf_index, node.solid, *sphere.origin, sphere.radius, len(node.polygon_ids))
            write_u16s(writer, node.polygon_ids)
        else:
            writer.i32(node.leaf_index)
        return
    node.plane.write(writer)
    for child in filter(None, (node.positive, node.negative)):
        write_tree(writer, child, tree)
    if tree is Tree.DRAWING:
        writer.pack(_SPHERE_AND_COUNT, *sphere.origin, sphere.radius, len(node.polygon_ids))
        if node.tag == "PORT":
            writer.u32(len(node.portals))
        write_u16s(writer, node.polygon_ids)
        for portal in node.portals:
            writer.pack(_PORTAL, *portal)
    elif tree is Tree.PHYSICS and node.tag != "PORT":
        sphere.write(writer)
