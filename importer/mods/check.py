"""What mods change, and whether each changed record decodes and has all that it refers to.

Retail has references that dangle, so only those that a mod brings about count as faults.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from importer.dat import DatSet
from importer.dat.header import DAT_KINDS
from importer.errors import AcdreamError, RecordError
from importer.ids import format_id
from importer.mods.errors import ModError
from importer.mods.keys import RecordKey
from importer.mods.mod import Mod
from importer.records.binary import Record
from importer.records.gfxobj import GfxObj
from importer.records.image import PixelFormat, RenderSurface
from importer.records.registry import ITERATION_ID, type_name, type_outside_cells
from importer.toolkit.lookup import Stored
from importer.toolkit.uses import linked_cells, used_ids


class ModChange(NamedTuple):
    before: Stored | None
    after: Stored | None
    only_entry: bool = False

    @property
    def stored(self) -> Stored:
        return next(filter(None, (self.after, self.before)))

    @property
    def key(self) -> RecordKey:
        return self.stored.file.kind, self.stored.id

    @property
    def kind(self) -> str:
        """As `RecordChange.kind`."""
        if self.before is None or self.after is None:
            return "added" if self.before is None else "removed"
        return "entry" if self.only_entry else "changed"


class Fault(NamedTuple):
    key: RecordKey | None
    """The record to blame; None for a file that cannot be converted."""
    error: ModError


def check_mods(dats: DatSet) -> tuple[list[ModChange], list[Fault]]:
    """Goes through every file of every mod, and does not stop at a fault."""
    mods = [layer for layer in dats.layers if isinstance(layer, Mod)]
    broken = {str(error): error for mod in mods for error in mod.convert_all()}
    found, changes = [Fault(None, error) for error in broken.values()], list[ModChange]()
    try:
        changes += _changes(dats, skip_broken=bool(broken))
        for change in changes:
            found += _check_record(dats, change) if change.kind in ("added", "changed") else ()
        found += _check_removals(dats, mods, [change.stored for change in changes if change.after is None])
        found += _check_layouts(dats, [change for change in changes if change.stored.type_name == "LayoutDesc"])
    except ModError:  # With a file that belongs to no dat, not even the ids can be listed.
        if not broken:
            raise
    unchecked = {key for mod in mods for key in mod.manifest.unchecked}
    return changes, [f for f in found if not (f.key and {f.key, (None, f.key[1])} & unchecked)]


def _changes(dats: DatSet, skip_broken: bool) -> Iterator[ModChange]:
    for file in filter(None, map(dats.optional_file, DAT_KINDS)):
        for record_id in sorted(file.overlaid_ids()):
            try:
                old, new = file.base.entry(record_id), file.entry(record_id)
            except ModError:
                if skip_broken:
                    continue
                raise
            before, after = old and Stored(file.base, old), new and Stored(file, new)
            if not (old and new and before and after):
                if old or new:
                    yield ModChange(before, after)
            elif old != new:
                same = False
                with suppress(RecordError):
                    same = old.offset == new.offset or before.read() == after.read()
                if not same or new._replace(offset=old.offset, size=old.size) != old:
                    yield ModChange(before, after, same)


def _check_record(dats: DatSet, change: ModChange) -> Iterator[Fault]:
    stored, previous = change.stored, None
    path = stored.file.source(stored.id)
    try:
        record = stored.decode(dats)
        if isinstance(record, RenderSurface) and record.format == PixelFormat.JPEG:
            record.to_image()
    except AcdreamError as error:
        cause = f"{error.cause} (at offset {error.offset})" if isinstance(error, RecordError) else str(error)
        yield Fault(change.key, ModError(path, f"it does not decode as a {stored.type_name}: {cause}"))
        return
    if record is None or not (faults := list(_record_faults(dats, stored.id, record))):
        return
    with suppress(AcdreamError):
        previous = change.before and change.before.decode(dats.base)
    known = set(_record_faults(dats.base, stored.id, previous)) if previous else set()
    for cause, absent in faults:
        if (cause, absent) not in known:
            yield from (Fault(change.key, ModError(path, text)) for text in _describe(dats, record, cause, absent))


def _describe(dats: DatSet, record: Record, cause: str, absent: int) -> list[str]:
    from importer.toolkit.references import places_of

    return [f"{where}: {cause}" for _, where in places_of(dats, record, {absent})] if absent else [cause]


def _record_faults(dats: DatSet, record_id: int, record: Record) -> Iterator[tuple[str, int]]:
    """Each cause, with the id that is absent if the cause does not name its field."""
    if (stated := getattr(record, "id", record_id)) != record_id:
        yield f"id: it is {format_id(stated)}, but the file's name says {format_id(record_id)}", 0
    for used in sorted(set(used_ids(record))):
        if dats.optional_file(t.dat if (t := type_outside_cells(used)) else "portal") and not dats.holder(used):
            yield f"there is no {type_name('portal', used)} {format_id(used)}", used
    for cell in linked_cells(record):
        if cell not in dats.file("cell"):
            field = "has_info" if cell & 0xFFFF == 0xFFFE else "portals"
            yield f"{field}: there is no {type_name('cell', cell)} {format_id(cell)}", 0
    if isinstance(record, GfxObj):
        for field, polygons in ("polygons", record.polygons), ("physics_polygons", record.physics_polygons):
            for key, polygon in polygons.items():
                if absent := set(polygon.vertex_ids).difference(record.vertices):
                    yield f"{field}.{key}.vertex_ids: there is no vertex {min(absent)}", 0
                if field == "polygons" and polygon.front_surface >= len(record.surface_ids):
                    yield f"{field}.{key}.front_surface: surface_ids has no item {polygon.front_surface}", 0
    if type(record).__name__ == "LayoutDesc":
        yield from _string_faults(dats, record)


def _string_faults(dats: DatSet, layout: Record) -> Iterator[tuple[str, int]]:
    from importer.dat.strings import resolve_string
    from importer.records.layout import LayoutDesc
    from importer.records.properties import StringInfo

    assert isinstance(layout, LayoutDesc)
    for element in layout.walk():
        for state in element.base_state, *element.states.values():
            for _, _, value in state.properties.values():
                if isinstance(value, StringInfo) and value.table_id and value.string_id:
                    with suppress(RecordError):
                        if dats.holder(value.table_id) and resolve_string(dats, value) is None:
                            string = f"{format_id(value.string_id)} in StringTable {format_id(value.table_id)}"
                            yield f"element {format_id(element.id)}: there is no string {string}", 0


def _remover(mods: list[Mod], key: RecordKey) -> Path:
    return next(mod for mod in reversed(mods) if mod.holds(*key) is False).manifest_path


def _check_removals(dats: DatSet, mods: list[Mod], removed: list[Stored]) -> Iterator[Fault]:
    if not removed:
        return
    from importer.toolkit.references import users_of

    for target, link in users_of(dats, removed, lambda _: None):
        key = target.file.kind, target.id
        cause = f"remove: {format_id(target.id)} is still used by {link.type} {format_id(link.id)} ({link.where})"
        yield Fault(key, ModError(_remover(mods, key), cause))
    for key in [(stored.file.kind, stored.id) for stored in removed if stored.id == ITERATION_ID]:
        yield Fault(key, ModError(_remover(mods, key), f"remove: every dat needs its {format_id(ITERATION_ID)}"))


def _check_layouts(dats: DatSet, changes: list[ModChange]) -> Iterator[Fault]:
    """Bases that are gone. Other layouts can break only if a changed one has lost an element."""
    if not (changes := [change for change in changes if change.after and not change.only_entry]):
        return
    from importer.layout import Layouts
    from importer.layout.resolver import LayoutError
    from importer.records.layout import LayoutDesc

    def element_ids(side: DatSet, layout_id: int) -> set[int]:
        with suppress(AcdreamError):
            return {element.id for element in side.load(LayoutDesc, layout_id).walk()}
        return set()

    def problems(layouts: Layouts, layout_id: int) -> set[str]:
        try:
            return set(map(str, layouts.resolve(layout_id).problems))
        except AcdreamError as error:
            return {str(error)} if isinstance(error, LayoutError) else set()

    now, before = Layouts(dats), Layouts(dats.base)
    blamed = {change.stored.id: change for change in changes}
    shrunk = [c for c in changes if element_ids(dats.base, c.stored.id) - element_ids(dats, c.stored.id)]
    for layout_id in now.ids() if shrunk else blamed:
        if found := problems(now, layout_id):
            for problem in sorted(found - problems(before, layout_id)):
                named = (change for change in shrunk if format_id(change.stored.id) in problem)
                change = blamed.get(layout_id) or next(named, shrunk[0])
                yield Fault(change.key, ModError(change.stored.file.source(change.stored.id), problem))
