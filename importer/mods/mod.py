"""A mod's folder as a layer over the dats. A file is converted when its record is first read."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path
from threading import RLock
from typing import Any

from importer.dat import DatSet
from importer.dat.header import read_header
from importer.dat.locate import holds_dats
from importer.dat.set import Reload
from importer.errors import AcdreamError
from importer.ids import format_id
from importer.mods.conversions import Conversions
from importer.mods.dependencies import ChangedRecords, conversion_order, is_glyph_sheet
from importer.mods.errors import ModError
from importer.mods.folder import MODEL_SUFFIXES, Listing, ModFile, list_folder
from importer.mods.keys import RecordKey, Records
from importer.mods.manifest import MANIFEST_NAME, Manifest, find_manifest, read_manifest
from importer.mods.new_ids import IMAGE, NewIds, may_be_new, range_may_be_new
from importer.mods.placement import dats_for_id, holders, looks_misplaced, place
from importer.records.binary import decode
from importer.records.registry import is_placeholder, type_of

_UNUSED_SHOWN = 5


class Mod:
    """Give it to `open_dats` or `DatSet.set_layers`."""

    def __init__(self, folder: str | PathLike[str], *, watched: bool = True) -> None:
        """A mod that is not `watched` opens a little sooner, but its first `reload` converts every file."""
        self.folder = Path(folder).expanduser()
        if not self.folder.is_dir():
            raise ModError(self.folder, "a mod is a folder" if self.folder.exists() else "there is no such mod folder")
        self.manifest = self._read_manifest()
        self._listing = list_folder(self.folder, self.manifest.ignore, stamped=watched)
        if faults := self._listing.misnamed:
            for other in faults[1:]:
                faults[0].add_note(f"Error: {other}")
            raise faults[0]
        if not self._listing.files and self.manifest == Manifest() and holds_dats(self.folder):
            raise ModError(self.folder, "it holds dats, and is not a mod. `acdream diff --as-mod` makes one from dats")
        self._noted_as_unused = set(self._listing.unused)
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
        for kind, name in self.manifest.dats.items():
            if name and read_header(self.folder / name).kind != kind:
                raise ModError(self.manifest_path, f"dats: {name} is not a {kind} dat")
            dats.below.replace_file(kind, self.folder / name if name else None)
        self._placed: dict[int, dict[str, ModFile]] = {}
        self._converted = Conversions()
        self._attached_with = self.manifest.dats, self.manifest.headers
        self._folder_problems: list[ModError] = []
        self._broken: dict[int, tuple[list[ModFile], ModError]] = {}
        """The files that `reload` last refused for each id, and why."""
        self._removed = self._place_removals(self.manifest, self._listing)
        self._new_ids = NewIds(self._is_taken)
        self._converting_model = False
        self._find_composites()
        # Placing costs a descent of each dat, so it waits unless there may be a fault. One file speaks for its like.
        listed = self._listing.files.values()
        samples = {(files[0].id >> 24, files[0].dat, files[0].suffix): files[0] for files in listed}.values()
        for file in (*filter(looks_misplaced, samples), *(files[0] for files in listed if len(files) > 1)):
            self._files_of(file.id)

    def _find_composites(self) -> None:
        """The files that supply records besides their own: models, and fonts' glyph sheets."""
        found = (f for f in self.files() if f.suffix in MODEL_SUFFIXES or is_glyph_sheet(f))
        self._composites = sorted(found, key=lambda file: file.id)
        self._font_sheets: dict[RecordKey, list[ModFile]] | None = None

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
                if (kind, record_id) in self._keys_if_sound(model):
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
        files = [*fonts, own] if own else fonts
        versions = {self._read(file, key): file for file in files if key in self._keys_of(file)}
        versions.pop(old, None)
        if len(edited := [*versions.values()]) > 1:
            raise ModError(edited[0].path, f"{edited[1].path} also changes image {format_id(key[1])}. Keep one of them")
        return edited[0] if edited else own

    def _keys_if_sound(self, model: ModFile) -> set[RecordKey]:
        """A broken model is reported when its own record is read. One that is being converted has added nothing yet."""
        with self._lock, suppress(ModError):
            return set() if self._converting_model else self._keys_of(model)
        return set()

    def _is_taken(self, record_id: int) -> bool:
        return record_id in self._listing.files or self.dats.below.holder(record_id) is not None

    def ids(self, kind: str, first: int, last: int) -> set[int]:
        keys = [*self._removed, *self.manifest.entries, *(self._sheets() if self._composites else ())]
        if kind == "portal" and range_may_be_new(first, last):
            keys += [key for model in self._models() for key in self._keys_if_sound(model)]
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
        return self._read(file, (kind, record_id))

    def _read(self, file: ModFile, key: RecordKey) -> bytes:
        with self._lock:
            self._keys_of(file)
            return self._converted.read(file, key)

    def _keys_of(self, file: ModFile) -> set[RecordKey]:
        """The records that a file supplies, converting it if need be."""
        with self._lock:
            if file not in self._converted:
                kind = next(kind for kind, each in self._files_of(file.id).items() if each == file)
                self._converted.keep(file, self._convert(file, kind))
            return self._converted.keys_of(file)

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
                        for key in self._keys_of(file):
                            self.holds(*key)
            except ModError as error:
                yield error

    @property
    def problems(self) -> list[ModError]:
        """What `reload` has refused or left unused, and has not been put right since."""
        with self._lock:
            return [*self._folder_problems, *(error for _, error in self._broken.values())]

    def reload(self, changed_below: set[RecordKey]) -> Reload:
        """Costs one listing of the folder when nothing has changed."""
        result, changes = Reload(set(), []), ChangedRecords(changed_below)
        with self._lock:
            listed, reported = None, set(map(str, self._folder_problems))
            try:
                listed = self._relist(result)
            except OSError as error:  # Editors save by renaming, so a file can vanish while it is being listed.
                if not self.folder.is_dir():
                    self._folder_problems = [ModError(self.folder, f"it cannot be read: {error.strerror}")]
            except ModError as error:
                self._folder_problems = [error]
            self._take_in_all(*listed or (self._listing.files, set()), changes, result)
            result.problems.extend(error for error in self._folder_problems if str(error) not in reported)
        return result

    def _relist(self, result: Reload) -> tuple[dict[int, list[ModFile]], set[int]]:
        """Takes in the manifest. Gives the files that are now there, and the ids whose options have changed."""
        old, manifest = self.manifest, self._read_manifest()
        listing = list_folder(self.folder, manifest.ignore)
        removed = self._place_removals(manifest, listing)
        unused = (path for path in listing.unused if path not in self._noted_as_unused)
        problems = listing.misnamed + [ModError(path, "it is not named by an id, so it is not used") for path in unused]
        if (manifest.dats, manifest.headers) != self._attached_with:
            problems.append(ModError(self.manifest_path, 'changes to "dats" and "headers" need a restart'))
        result.changed.update(removed ^ self._removed)
        options = {
            *(old.formats.items() ^ manifest.formats.items()),
            *(old.palettes.items() ^ manifest.palettes.items()),
        }
        self.manifest, self._removed, self._folder_problems = manifest, removed, problems
        self._listing = listing._replace(files=self._listing.files)
        return listing.files, {record_id for (_, record_id), _ in options}

    def _take_in_all(
        self, listed: dict[int, list[ModFile]], reformatted: set[int], changes: ChangedRecords, result: Reload
    ) -> None:
        """The files that were saved, and those that were converted with the help of a record that has changed."""
        files = self._listing.files
        if listed == files and not (self._broken or reformatted or changes or result.changed):
            return
        self.dats.forget(result.changed)
        changes.add(result.changed)
        for record_id in sorted(files.keys() | listed.keys() | self._broken.keys(), key=conversion_order):
            new = listed.get(record_id, [])
            last_tried = self._broken[record_id][0] if record_id in self._broken else files.get(record_id, [])
            if record_id in reformatted or new != last_tried or (changes and self._is_affected(new, changes)):
                changed = self._take_in(record_id, new, result.problems)
                self.dats.forget(changed)  # Before a later file is converted with them.
                changes.add(changed)
                result.changed.update(changed)

    def _is_affected(self, files: list[ModFile], changes: ChangedRecords) -> bool:
        """A file that was never read will be converted afresh anyway, but a glyph sheet may now hide another image."""
        for file in files:
            is_refused = file.id in self._broken
            keys = set() if is_refused else self._converted.keys_of(file)
            read = partial(self._converted.read, file)
            if (keys or is_refused or is_glyph_sheet(file)) and changes.may_affect(file, keys, read):
                return True
        return False

    def _take_in(self, record_id: int, new: list[ModFile], problems: list[AcdreamError]) -> set[RecordKey]:
        """Gives the records that have changed."""
        old, refused = self._listing.files.get(record_id, []), self._broken.pop(record_id, None)
        try:
            placed = self._place(new)
            converted = {file: self._convert(file, kind) for kind, file in placed.items()}
            for kind, file in placed.items():
                self._require_decodable(file, kind, converted[file][kind, record_id])
        except ModError as error:
            if not refused or (refused[0], str(refused[1])) != (new, str(error)):
                problems.append(error)
            self._broken[record_id] = new, error
            if all(file in self._converted for file in old):
                return set()
            new, placed, converted = [], {}, {}  # The good one was never read, so the dat below shows through.
        changed = {(kind, record_id) for kind in self._placed.pop(record_id, ())}
        for file in self._listing.files.pop(record_id, ()):
            changed.update(self._converted.keys_of(file))
            self._converted.forget(file)
        for file, records in converted.items():
            changed.update(records)
            self._converted.keep(file, records)
        if new:
            self._listing.files[record_id], self._placed[record_id] = new, placed
        self._find_composites()
        return changed

    def _require_decodable(self, file: ModFile, kind: str, data: bytes) -> None:
        """Any other file is checked by being converted."""
        record_type = type_of(kind, file.id) if file.suffix == "bin" and not is_placeholder(kind, len(data)) else None
        if record_type and (record_class := record_type.record_class()):
            try:
                decode(record_class, data, lambda: self.dats.property_kinds)
            except AcdreamError as error:
                raise ModError(file.path, f"it does not decode as a {record_type.name}: {error}") from None
