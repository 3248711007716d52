"""Binary space partition trees, for drawing, for collision, and for telling whether a point is in a room.

A node's tag says which children follow it. Its sphere and polygons come after those children, so the reader keeps a
stack of unfinished nodes; it does not recurse, because retail trees are 193 levels deep.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from struct import Struct
from typing import NamedTuple

from importer.codec import (
    I16,
    I32,
    U16,
    WRITE_ERRORS,
    FieldError,
    ListCodec,
    Reader,
    class_codec,
    located,
)
from importer.errors import FormatError
from importer.ids import format_id
from importer.records.geometry import U16_RUNS, U16S, Plane, Sphere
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
_BRANCH_TAGS = {(True, True): "BPIN", (True, False): "BPnn", (False, True): "BpIN", (False, False): "BPOL"}
_STORED_TAGS = {tag.encode()[::-1]: (tag, *children) for tag, children in _CHILDREN.items()}
_TAG, _FOUR_FLOATS, _SPHERE_AND_COUNT = Struct("<I"), Struct("<4f"), Struct("<4fI")
_LEAF_INDEX, _SOLID_LEAF = Struct("<i"), Struct("<2i4fI")


class Tree(Enum):
    DRAWING = auto()
    PHYSICS = auto()
    CELL = auto()


class PortalPolygon(NamedTuple):
    polygon_id: I16
    portal_index: I16


_PORTALS = ListCodec(class_codec(PortalPolygon), container=tuple)


@dataclass(slots=True)
class BspNode:
    """Cell trees store no spheres. Polygons hang on the branches of a drawing tree and the leaves of a physics tree."""

    tag: str = "LEAF"
    plane: Plane | None = None
    positive: "BspNode | None" = None
    negative: "BspNode | None" = None
    sphere: Sphere | None = None
    polygon_ids: Sequence[U16] = ()
    portals: Sequence[PortalPolygon] = ()
    leaf_index: I32 = 0
    solid: I32 = 0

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
    return BspNode(_BRANCH_TAGS[bool(positive), bool(negative)], plane, positive, negative, sphere, polygon_ids)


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
                polygon_ids, at = U16S.read_entries(count, data, at + 32) if count else ((), at + 32)
                node = BspNode(tag, None, None, None, new(Sphere, ((x, y, z), radius)), polygon_ids, (), index, solid)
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
    node.polygon_ids, at = U16S.read_entries(polygon_count, reader.data, reader.offset)
    node.portals, reader.offset = _PORTALS.read_entries(portal_count, reader.data, at)


def _tag_for(node: BspNode) -> str:
    """The node's own tag, unless its plane, children or portals call for another."""
    children = bool(node.positive), bool(node.negative)
    if node.plane is None:
        if any(children):
            raise FieldError("a node with children needs a plane")
        return "LEAF"
    if node.portals:
        if not all(children):
            raise FieldError("a node with portals needs both children")
        return "PORT"
    known = node.tag in _CHILDREN or re.fullmatch("B[A-Za-z]{3}", node.tag)
    suits = known and node.tag != "LEAF" and _CHILDREN.get(node.tag, (False, False)) == children
    return node.tag if suits else _BRANCH_TAGS[children]


def write_tree(out: bytearray, node: BspNode, tree: Tree) -> None:
    tag = _tag_for(node)
    out += tag.encode()[::-1]
    (x, y, z), radius = node.sphere or Sphere()
    if node.plane is None:
        if tree is Tree.PHYSICS:
            out += _SOLID_LEAF.pack(node.leaf_index, node.solid, x, y, z, radius, len(node.polygon_ids))
            U16S.write_entries(out, node.polygon_ids)
        else:
            out += _LEAF_INDEX.pack(node.leaf_index)
        return
    out += _FOUR_FLOATS.pack(*node.plane.normal, node.plane.d)
    for name, child in ("positive", node.positive), ("negative", node.negative):
        try:
            if child:
                write_tree(out, child, tree)
        except WRITE_ERRORS as error:
            raise located(error, name) from None
    if tree is Tree.DRAWING:
        out += _SPHERE_AND_COUNT.pack(x, y, z, radius, len(node.polygon_ids))
        if tag == "PORT":
            out += _TAG.pack(len(node.portals))
        U16S.write_entries(out, node.polygon_ids)
        _PORTALS.write_entries(out, node.portals)
    elif tree is Tree.PHYSICS and tag != "PORT":
        out += _FOUR_FLOATS.pack(x, y, z, radius)
