"""Figures that other readers report for the end-of-retail dats, and the same figures for a set in hand."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from importer.dat import DatSet
from importer.dat.header import DAT_KINDS
from importer.dat.set import MASTER_PROPERTY_ID
from importer.errors import AcdreamError
from importer.layout import Layout
from importer.layout.names import ELEMENT_NAMES_ID
from importer.layout.resolver import MAX_CHAIN
from importer.records.font import Font
from importer.records.layout import ElementDesc, LayoutDesc
from importer.records.mappers import EnumMapper
from importer.records.media import ImageMedia
from importer.records.properties import MasterProperty
from importer.records.strings import StringTable

# Two counts of cell records are in circulation: DatReaderWriter's, then ACE's.
_RECORDS = {"portal": (79_694,), "cell": (805_348, 805_003), "local": (118,), "highres": (2_295,)}
IMAGES_ONLY_IN_HIGHRES = 2_284
ORPHAN = 0x21000040, 0x100002C2
"""The layout and id of the one element whose base is missing."""
_LAYOUT_FIGURES = {
    "layouts": 101,
    "stored elements": 2_162,
    "top-level elements": 372,
    "elements of Type 0": 1_088,
    "named states": 1_142,
    "state properties": 4_161,
    "image media": 1_310,
    **{f"base chains of length {length}": count for length, count in enumerate((768, 183, 119, 17), 1)},
    "orphaned elements": 1,
    "expanded elements": 9_525,
}


class Total(NamedTuple):
    name: str
    found: int
    retail: int


def dat_totals(dats: DatSet, kind: str, records: int) -> Iterator[Total]:
    yield Total(f"{kind} records", records, records if records in _RECORDS[kind] else _RECORDS[kind][0])
    with suppress(AcdreamError):
        yield Total(f"{kind} iteration", dats.iteration(kind), DAT_KINDS[kind].iteration)


def table_totals(dats: DatSet) -> Iterator[Total]:
    """Tables that are absent or unreadable are left out."""
    with suppress(AcdreamError):
        yield Total("properties", len(dats.load(MasterProperty, MASTER_PROPERTY_ID).descriptors), 383)
    with suppress(AcdreamError):
        yield Total("element names", len(dats.load(EnumMapper, ELEMENT_NAMES_ID).names), 1_765)
    with suppress(AcdreamError):
        yield Total("strings in 0x23000001", len(dats.load(StringTable, 0x23000001).entries), 502)
    with suppress(AcdreamError):
        yield Total("glyphs in 0x40000000", len(dats.load(Font, 0x40000000).glyphs), 1_050)


def count_layout(dats: DatSet, layout: Layout) -> Counter[str]:
    stored = dats.load(LayoutDesc, layout.id)
    counts = Counter({"layouts": 1, "top-level elements": len(stored.elements)})
    counts["expanded elements"] = sum(1 for _ in layout.walk())
    for element in stored.walk():
        counts["stored elements"] += 1
        counts["named states"] += len(element.states)
        for state in element.base_state, *element.states.values():
            counts["state properties"] += len(state.properties)
            counts["image media"] += sum(isinstance(media, ImageMedia) for media in state.media)
        if element.type == 0:
            counts["elements of Type 0"] += 1
        # One with no base at all overrides a child that its parent inherits.
        if element.type == 0 and element.base_layout:
            length = _chain_length(dats, element)
            counts[f"base chains of length {length}" if length else "orphaned elements"] += 1
    return counts


def _chain_length(dats: DatSet, element: ElementDesc) -> int | None:
    for length in range(1, MAX_CHAIN + 1):
        layout = dats.get(LayoutDesc, element.base_layout)
        if layout is None or element.base_element not in layout.elements:
            break
        element = layout.elements[element.base_element]
        if element.type:
            return length
    return None


def layout_totals(counts: Counter[str]) -> list[Total]:
    return [Total(name, counts[name], retail) for name, retail in _LAYOUT_FIGURES.items()]
