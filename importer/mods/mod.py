"""A mod's folder as a layer over the dats. A file is converted when its record is first read."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path
from threading import RLock
from typing import Any

from cachetools import LRUCache

from importer.dat import DatSet
from importer.dat.locate import holds_dats
from importer.dat.overlay import Reload
from importer.errors import AcdreamError
from importer.ids import format_id
from importer.mods.errors import ModError
from importer.mods.folder import MODEL_SUFFIXES, Listing, ModFile, list_folder
from importer.mods.keys import RecordKey, Records
from importer.mods.manifest import MANIFEST_NAME, Manifest, find_manifest, read_manifest
from importer.mods.new_ids import IMAGE, NewIds, may_be_new, range_may_be_new
from importer.mods.placement import dats_for_id, holders, place

_FONT = 0x40
_CACHE_BYTES = 32 << 20
_UNUSED_SHOWN = 5


def _size(records: Records) -> int:
    return min(sum(map(len, records.values())) + 256, _CACHE_BYTES)


class Mod:
    """Give it to `open_dats` or `DatSet.set_layers`."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder).expanduser()
        if not self.folder.is_dir():
            raise ModError(self.folder, "a mod is a folder" if self.folder.exists() else "there is no such mod folder")
        self.manifest = self._read_manifest()
        self._listing = list_folder(self.folder, self.manifest.ignore)
        if faults := self._listing.misnamed:
            for other in faults[1:]:
                faults[0].add_note(f"Error: {other}")
            raise faults[0]
        if not self._listing.files and self.manifest == Manifest() and holds_dats(self.folder):
            raise ModError(self.folder, "it holds dats, and is not a mod. `acdream diff --as-mod` makes one from dats")
        self._lock = RLock()

    @property
    def manifest_path(self) -> Path:
        return self.folder / MANIFEST_NAME

    def __reduce__(self) -> tuple[type["Mod"], tuple[Path]]:
        return type(self), (self.folder,)

    def _read_manifest(self) -> Manifest:
        path = find_manifest(self.folder)
        return read_manifest(path) if path else Manifest()

    def attach(self, dats: DatSet) -> None:
        self.dats = dats
        self._placed: dict[int, dict[str, ModFile]] = {}
        self._converted = LRUCache[ModFile, Records](_CACHE_BYTES, _size)
        self._last_good: dict[ModFile, Records] = {}
        self._reported: set[object] = set()
        self._removed = self._place_removals(self.manifest, self._listing)
        self._new_ids = NewIds(self._is_taken)
        self._converting_model = False
        self._find_composites()
        for record_id, files in self._listing.files.items():
            # Placing costs a descent of each dat, so it waits unless there may be a fault.
            if len(files) > 1 or (files[0].dat and files[0].dat not in self._possible_dats(record_id)):
                self._files_of(record_id)

    def _find_composites(self) -> None:
        """The files that supply records besides their own: models, and fonts' glyph sheets."""
        found = (f for f in self.files() if f.suffix in MODEL_SUFFIXES or (f.id >> 24 == _FONT and f.suffix == "png"))
        self._composites = sorted(found, key=lambda file: file.id)
        self._font_sheets: dict[RecordKey, list[ModFile]] | None = None

    def _possible_dats(self, record_id: int) -> list[str]:
        return [kind for kind in dats_for_id(record_id) if self.dats.below.optional_file(kind)]

    def notes(self) -> Iterator[str]:
        """What in the folder or the manifest has no effect."""
        if unused := [path.relative_to(self.folder).as_posix() for path in self._listing.unused]:
            more = f" and {len(unused) - _UNUSED_SHOWN:,} more" * (len(unused) > _UNUSED_SHOWN)
            advice = f'To silence this, list them under "ignore" in {MANIFEST_NAME}'
            yield f"{self.folder}: not named by an id, so not used: {', '.join(unused[:_UNUSED_SHOWN])}{more}. {advice}"
        if any(file.dat == "highres" for file in self.files()) and not self.dats.optional_file("highres"):
            yield f"{self.folder}: the files in highres/ are not used, as {self.dats.folder} has no highres dat"
        for dat, record_id in self.manifest.remove:
            if not set(holders(self.dats.below, record_id)).intersection([dat] if dat else dats_for_id(record_id)):
                yield f"{self.manifest_path}: remove: there is no {format_id(record_id)} to remove"
        for _, record_id in self.manifest.formats.keys() | self.manifest.palettes.keys():
            if not any(file.suffix == "png" for file in self._listing.files.get(record_id, ())):
                yield f"{self.manifest_path}: there is no {record_id:08X}.png to give a format or palette"

    def files(self) -> list[ModFile]:
        return [file for files in self._listing.files.values() for file in files]

    def _place_removals(self, manifest: Manifest, listing: Listing) -> set[RecordKey]:
        removed = set()
        for dat, record_id in manifest.remove:
            kinds = [dat] if dat else holders(self.dats.below, record_id)
            label = f"remove: {format_id(record_id)}"
            if len(kinds) > 1:
                choices = " or ".join(f'"{kind}/{format_id(record_id)}"' for kind in kinds)
                raise ModError(self.manifest_path, f"{label} is in more than one dat. Write {choices}")
            for file in listing.files.get(record_id, ()):
                if place(self.dats.below, file, self.folder) in kinds:
                    raise ModError(self.manifest_path, f"{label} also has a file, {file.path}")
            removed |= {(kind, record_id) for kind in kinds}
        return removed

    def _files_of(self, record_id: int) -> dict[str, ModFile]:
        if record_id not in self._placed:
            self._placed[record_id] = self._place(self._listing.files[record_id])
        return self._placed[record_id]

    def _place(self, files: list[ModFile]) -> dict[str, ModFile]:
        placed: dict[str, ModFile] = {}
        for file in files:
            if (other := placed.setdefault(place(self.dats.below, file, self.folder), file)) is not file:
                raise ModError(file.path, f"{other.path} is also {format_id(file.id)}. Keep one of them")
        return placed

    def file(self, kind: str, record_id: int) -> ModFile | None:
        """The file that supplies a record."""
        return self._files_of(record_id).get(kind) if record_id in self._listing.files else None

    def _supplier(self, kind: str, record_id: int) -> ModFile | None:
        """The record's own file, or the font or model that supplies it."""
        file = self.file(kind, record_id)
        if kind == "cell" or not self._composites:
            return file
        if record_id >> 24 == IMAGE and (fonts := self._sheets().get((kind, record_id))):
            return self._sheet_supplier((kind, record_id), file, fonts)
        if file is None and kind == "portal" and may_be_new(record_id) and not self._is_taken(record_id):
            owner = self._new_ids.owners.get(record_id)
            for model in filter(None, [self.file(kind, owner[0])] if owner else self._models()):
                if (kind, record_id) in self._records_if_sound(model):
                    return model
        return file

    def _models(self) -> list[ModFile]:
        return [file for file in self._composites if file.suffix in MODEL_SUFFIXES]

    def _sheets(self) -> dict[RecordKey, list[ModFile]]:
        if self._font_sheets is None:
            from importer.mods.convert import font_sheet

            sheets: dict[RecordKey, list[ModFile]] = {}
            for file in self._composites:
                if file.suffix == "png" and (sheet := font_sheet(self.dats.below, file.id)):
                    sheets.setdefault(sheet, []).append(file)
            self._font_sheets = sheets
        return self._font_sheets

    def _sheet_supplier(self, key: RecordKey, own: ModFile | None, fonts: list[ModFile]) -> ModFile | None:
        """A whole export has each sheet twice, under the font's id and its own. The edited one counts."""
        old = self.dats.below.raw(key[1], key[0])
        versions = {self._records_of(file, "portal").get(key, old): file for file in fonts}
        versions |= {self._records_of(own, key[0])[key]: own} if own else {}
        versions.pop(old, None)
        if len(edited := [*versions.values()]) > 1:
            raise ModError(edited[0].path, f"{edited[1].path} also changes image {format_id(key[1])}. Keep one of them")
        return edited[0] if edited else own

    def _records_if_sound(self, model: ModFile) -> Records:
        """A broken model is reported when its own record is read. One that is being converted has added nothing yet."""
        with self._lock, suppress(ModError):
            return {} if self._converting_model else self._records_of(model, "portal")
        return {}

    def _is_taken(self, record_id: int) -> bool:
        return record_id in self._listing.files or self.dats.below.holder(record_id) is not None

    def ids(self, kind: str, first: int, last: int) -> set[int]:
        keys = [*self._removed, *self.manifest.entries, *(self._sheets() if self._composites else ())]
        if kind == "portal" and range_may_be_new(first, last):
            keys += [key for model in self._models() for key in self._records_if_sound(model)]
        listed = {i for dat, i in keys if dat == kind and first <= i <= last}
        return listed | {i for i in self._listing.files if first <= i <= last and kind in self._files_of(i)}

    def holds(self, kind: str, record_id: int) -> bool | None:
        if (kind, record_id) in self._removed:
            return False
        return True if self._supplier(kind, record_id) else None

    def source(self, kind: str, record_id: int) -> Path:
        return file.path if (file := self._supplier(kind, record_id)) else self.folder

    def entry_fields(self, kind: str, record_id: int) -> Mapping[str, int]:
        return self.manifest.entries.get((kind, record_id), {})

    def header_fields(self, kind: str) -> Mapping[str, Any]:
        return self.manifest.headers.get(kind, {})

    def read(self, kind: str, record_id: int) -> bytes:
        file = self._supplier(kind, record_id)
        assert file
        return self._records_of(file, kind if file.id == record_id else "portal")[kind, record_id]

    def _records_of(self, file: ModFile, kind: str) -> Records:
        with self._lock:
            if (records := self._known_records(file)) is None:
                records = self._converted[file] = self._convert(file, kind)
            return records

    def _known_records(self, file: ModFile) -> Records | None:
        return self._last_good.get(file) or self._converted.get(file)

    def _convert(self, file: ModFile, kind: str) -> Records:
        from importer.mods.convert import Conversion

        outer, self._converting_model = self._converting_model, self._converting_model or file.suffix in MODEL_SUFFIXES
        try:
            return Conversion(self.dats, self.manifest, file, kind, partial(self._new_ids.get, file.id)).records()
        finally:
            self._converting_model = outer

    def convert_all(self) -> Iterator[ModError]:
        """The fault of each file that cannot be converted."""
        for record_id in sorted(self._listing.files):
            try:
                for kind, file in self._files_of(record_id).items():
                    if self.dats.optional_file(kind):
                        for key in self._records_of(file, kind):
                            self.holds(*key)
            except ModError as error:
                yield error

    def reload(self) -> Reload:
        """Costs one listing of the folder when nothing has changed."""
        result = Reload(set(), [])
        faults: dict[object, AcdreamError] = {}
        with self._lock:
            try:
                manifest = self._read_manifest()
                listing = list_folder(self.folder, manifest.ignore)
                removed = self._place_removals(manifest, listing)
            except OSError as error:  # Editors save by renaming, so a file can vanish while it is being listed.
                if not self.folder.is_dir():
                    faults[self.folder] = ModError(self.folder, f"it cannot be read: {error.strerror}")
            except AcdreamError as error:
                faults[str(error)] = error
            else:
                faults |= {str(error): error for error in listing.misnamed}
                faults |= {
                    path: ModError(path, "it is not named by an id, so it is not used")
                    for path in listing.unused
                    if path not in self._listing.unused
                }
                result.changed.update(removed ^ self._removed)
                old, self.manifest, self._removed = self.manifest, manifest, removed
                options = (old.formats.items() ^ manifest.formats.items()) | (
                    old.palettes.items() ^ manifest.palettes.items()
                )
                self._take_in(listing, {key[1] for key, _ in options}, result.changed, faults)
            result.problems.extend(error for key, error in faults.items() if key not in self._reported)
            self._reported = set(faults)
        return result

    def _take_in(
        self, listing: Listing, reformatted: set[int], changed: set[RecordKey], faults: dict[object, AcdreamError]
    ) -> None:
        current = self._listing.files
        self._listing = listing._replace(files=current)
        for record_id in sorted(current.keys() | listing.files.keys()):  # Palettes come before their images.
            old, new = current.get(record_id, []), listing.files.get(record_id, [])
            if old == new and record_id not in reformatted:
                continue
            if (key := (*new,)) in self._reported and record_id not in reformatted:
                faults[key] = AcdreamError()
                continue
            before = {file: records for file in old if (records := self._known_records(file))}
            try:
                placed = self._place(new)
                after = {file: self._convert(file, kind) for kind, file in placed.items()}
            except AcdreamError as error:
                faults[key] = error
                self._last_good |= before
                if len(before) == len(old):
                    continue
                new, placed, after = [], {}, {}  # The good one was never read, so the dat below shows through.
            changed.update(*before.values(), *after.values())
            changed.update((kind, record_id) for kind in self._placed.pop(record_id, ()))
            for file in old:
                self._last_good.pop(file, None)
            self._last_good |= after
            current.pop(record_id, None)
            if new:
                current[record_id], self._placed[record_id] = new, placed
        self._find_composites()
