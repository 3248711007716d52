"""Turning what a person types (an id, a name, a type, a range) into records, in whichever dat holds them."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from importer.dat import DatFile, DatSet
from importer.dat.file import LAST_ID, OnDamage
from importer.dat.header import DAT_KINDS, ENTRY, Entry, ids_in
from importer.errors import AcdreamError, DatError, MissingRecordError
from importer.ids import format_id, parse_id
from importer.records.binary import Record
from importer.records.registry import RECORD_TYPES, RecordType, cell_ids_of, is_placeholder, type_name, type_of

OnProblem = Callable[[AcdreamError], None]

# What ACE and its viewer call the same types, and the everyday words.
_OTHER_NAMES = {
    "texture": "RenderSurface",
    "image": "RenderSurface",
    "layout": "LayoutDesc",
    "sound": "Wave",
    "setupmodel": "Setup",
    "regiondesc": "Region",
    "celllandblock": "LandBlock",
    "paletteset": "PalSet",
    "gfxobjdegradeinfo": "DegradeInfo",
    "xptable": "ExperienceTable",
}


class AmbiguousIdError(AcdreamError):
    """More than one dat has a record with this id."""


class Stored(NamedTuple):
    """A record in one dat, not yet read."""

    file: DatFile
    entry: Entry

    @property
    def id(self) -> int:
        return self.entry.id

    @property
    def type(self) -> RecordType | None:
        return type_of(self.file.kind, self.entry.id)

    @property
    def type_name(self) -> str:
        return type_name(self.file.kind, self.entry.id)

    def read(self) -> bytes:
        return self.file.read_entry(self.entry)

    def decode(self, dats: DatSet, data: bytes | None = None) -> Record | None:
        """None if the type has no decoder, or the record is one of the empty ones that cell dats may have."""
        record_class = record_type.record_class() if (record_type := self.type) else None
        if record_class is None or is_placeholder(self.file.kind, self.entry.size):
            return None
        return dats.decode(record_class, self.file, self.id, self.read() if data is None else data)

    def summary(self) -> dict[str, str]:
        return {"id": format_id(self.id), "dat": self.file.kind, "type": self.type_name}


def no_dats_error(dats: DatSet) -> DatError:
    return DatError(f"{dats.folder} holds no dats, such as {DAT_KINDS['portal'].file_name}")


def type_named(name: str) -> RecordType:
    wanted = _OTHER_NAMES.get(name.lower(), name).lower()
    for record_type in RECORD_TYPES:
        if record_type.name.lower() == wanted:
            return record_type
    names = ", ".join(sorted(record_type.name for record_type in RECORD_TYPES))
    raise AcdreamError(f"There is no record type called {name}. The types are {names}")


def parse_range(text: str) -> tuple[int, int]:
    """`06001000-06001FFF`, including both ends; an end that is left out is open.

    Ends of two or of four digits are how ids start: `06` is every image, and `A9B4` is all of that landblock.
    """
    first_text, dash, last_text = map(str.strip, text.replace("..", "-").partition("-"))
    last_text = last_text if dash else first_text
    first = parse_id(first_text) if first_text or not dash else 0
    last = parse_id(last_text) if last_text else LAST_ID
    widths = {len(end.lower().removeprefix("0x")) for end in (first_text, last_text) if end}
    if first is not None and last is not None and widths in ({2}, {4}):
        shift = 32 - 4 * widths.pop()
        first, last = first << shift, (last << shift | (1 << shift) - 1) & LAST_ID
    if first is None or last is None or first > last:
        raise AcdreamError(f"A range is two hex ids, lowest first, like 06001000-06001FFF, not {text!r}")
    return first, last


def record_names(dats: DatSet) -> dict[int, str]:
    """The names that the portal dat's id maps give to records. Layouts go by their own map."""
    from importer.layout.names import Names
    from importer.records.mappers import DidMapper

    names: dict[int, str] = {}
    for mapper_id in dats.ids(DidMapper):
        names |= dats.load(DidMapper, mapper_id).names_by_file()
    names.pop(0, None)
    return names | Names(dats).layouts


def locate(dats: DatSet, text: str, dat: str | None = None) -> Stored:
    """The record that `text` means. Cell ids overlap the others, so one that two dats hold is refused."""
    record_id = parse_id(text)
    damage: list[DatError] = []
    found = [] if record_id is None else holders(dats, record_id, dat, damage.append)
    if not found and not damage and not text.lower().startswith("0x") and dats.optional_file("portal"):
        wanted = text.strip().casefold()
        for named_id, name in record_names(dats).items():
            if name.casefold() in (wanted, f"classic_{wanted}") and dat != "cell":
                found += [stored for stored in holders(dats, named_id, dat) if stored.file.kind != "cell"]
    if len(found) == 1:
        return found[0]
    if len({stored.id for stored in found}) > 1:
        ids = " and ".join(format_id(stored.id) for stored in found)
        raise AmbiguousIdError(f"{text} names more than one record: {ids}. Give the id of the one you mean")
    if found:
        places = ", ".join(f"{stored.file.kind} ({stored.type_name})" for stored in found)
        raise AmbiguousIdError(f"{format_id(found[0].id)} is in more than one dat: {places}. Choose with --dat")
    if damage:
        raise damage[0]
    if not any(map(dats.optional_file, DAT_KINDS)):
        raise no_dats_error(dats)
    what = f"called {text}" if record_id is None else format_id(record_id)
    hint = _decimal_hint(dats, text, dat) or _element_hint(dats, text)
    where = f"The {dat} dat in {dats.folder} has" if dat else f"The dats in {dats.folder} have"
    raise MissingRecordError(f"{where} no record {what}{hint}")


def _decimal_hint(dats: DatSet, text: str, dat: str | None) -> str:
    """Eight digits are hex, but a model's id in a server's database is eight decimal digits."""
    if len(text := text.strip()) == 8 and text.isdecimal() and holders(dats, int(text), dat, lambda _: None):
        return f". Eight digits are read as hex; if you meant decimal, give {format_id(int(text))}"
    return ""


def _element_hint(dats: DatSet, text: str) -> str:
    """Element ids look like record ids, and people meet them first."""
    from importer.layout.names import Names

    with suppress(AcdreamError):
        names = Names(dats)
        if any(map(names.element, names.element_ids(text))):
            return f". That is a layout element: `acdream refs {text}` says which layouts have it"
    return ""


def holders(dats: DatSet, record_id: int, dat: str | None = None, on_damage: OnDamage | None = None) -> list[Stored]:
    """Each dat's record with this id. With `on_damage`, one bad dat does not hide the others."""
    found = []
    for kind in [dat] if dat else DAT_KINDS:
        try:
            file = dats.file(kind) if dat else dats.optional_file(kind)
            if file and (entry := file.entry(record_id)):
                found.append(Stored(file, entry))
        except DatError as error:
            if on_damage is None:
                raise
            on_damage(error)
    return found


def _dats_holding(record_type: RecordType | None) -> list[str]:
    if record_type is None or record_type.name == "Iteration":
        return list(DAT_KINDS)
    return ["portal", "highres"] if record_type.name == "RenderSurface" else [record_type.dat]


def select(dat: str | None, type_name: str | None, id_range: str | None) -> "Selection":
    """The records that a person means by a dat, a type's name and a range, any of which may be left out."""
    record_type = None if type_name is None else type_named(type_name)
    if dat and record_type and dat not in (kinds := _dats_holding(record_type)):
        raise AcdreamError(f"{record_type.name} records are in the {' or '.join(kinds)} dat, not the {dat} dat")
    return Selection(dat, record_type, *(() if id_range is None else parse_range(id_range)))


def _merge_runs(left: Iterator["array[int]"], right: Iterator["array[int]"]) -> Iterator["array[int]"]:
    """The union of two ascending series of runs of ids."""
    left, right = filter(None, left), filter(None, right)
    a, b = next(left, None), next(right, None)
    while a and b:
        in_a, in_b = bisect_right(a, b[-1]), bisect_right(b, a[-1])
        yield array("I", sorted({*a[:in_a], *b[:in_b]})) if in_a and in_b else a[:in_a] + b[:in_b]
        a, b = a[in_a:] or next(left, None), b[in_b:] or next(right, None)
    yield from filter(None, (a, b))
    yield from chain(left, right)


class Selection(NamedTuple):
    """Records by dat, type and range. A part that is left out selects everything."""

    dat: str | None = None
    type: RecordType | None = None
    first: int = 0
    last: int = LAST_ID

    def files(self, dats: DatSet, on_damage: OnDamage | None = None) -> list[DatFile]:
        kinds = [self.dat] if self.dat else _dats_holding(self.type)
        if len(kinds) == 1:
            return [dats.file(kinds[0])]
        files: list[DatFile] = []
        damaged = False
        for kind in kinds:
            try:
                files += filter(None, [dats.optional_file(kind)])
            except DatError as error:
                if on_damage is None:
                    raise
                on_damage(error)
                damaged = True
        if not files and not damaged:
            raise no_dats_error(dats)
        return files

    def ids(self, file: DatFile, on_damage: OnDamage | None = None) -> "array[int]":
        return self.among(file.kind, file.ids(*self._bounds(), on_damage))

    def id_runs(self, file: DatFile, on_damage: OnDamage | None = None) -> Iterator["array[int]"]:
        """`ids`, some thousands at a time."""
        return (self.among(file.kind, ids) for ids in file.id_runs(*self._bounds(), on_damage))

    def merged_id_runs(self, dats: DatSet, on_damage: OnDamage | None = None) -> Iterator["array[int]"]:
        """The ids of every dat, ascending and without repeats."""
        merged: Iterator[array[int]] = iter(())
        for file in self.files(dats, on_damage):
            merged = _merge_runs(merged, self.id_runs(file, on_damage))
        return merged

    def among(self, kind: str, ids: "array[int]") -> "array[int]":
        """Those of a dat's ascending ids that are selected."""
        first, last = self._bounds()
        ids = ids[bisect_left(ids, first) : bisect_right(ids, last)]
        if self.type is None or self.type.name == "Iteration":
            return ids
        if (kind == "cell") != (self.type.dat == "cell"):
            return ids[:0]
        return array("I", cell_ids_of(self.type, ids)) if kind == "cell" else ids

    def entry_runs(self, file: DatFile, on_damage: OnDamage | None = None) -> Iterator[list[tuple[int, ...]]]:
        """The selected entries, as plain tuples of their fields, up to some thousands at a time."""
        for table in file.entry_runs(*self._bounds(), on_damage):
            if chosen := set(self.among(file.kind, ids_in(table))):
                yield [entry for entry in ENTRY.iter_unpack(table) if entry[2] in chosen]

    def records(self, dats: DatSet, on_damage: OnDamage | None = None) -> Iterator[Stored]:
        for file in self.files(dats, on_damage):
            for entries in self.entry_runs(file, on_damage):
                yield from (Stored(file, Entry._make(entry)) for entry in entries)

    def _bounds(self) -> tuple[int, int]:
        if self.type is None:
            return self.first, self.last
        return max(self.first, self.type.first), min(self.last, self.type.last)
