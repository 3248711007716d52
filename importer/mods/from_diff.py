"""The mod that leads from one set of dats to another."""

import shutil
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from importer.dat import DatSet
from importer.dat.header import DAT_KINDS, IDENTITY_FIELDS
from importer.errors import AcdreamError
from importer.files import OutputError, write_atomically
from importer.ids import format_id
from importer.mods.check import check_mods
from importer.mods.convert import stored_bytes
from importer.mods.keys import RecordKey
from importer.mods.manifest import ENTRY_FIELD_BITS, MANIFEST_NAME, MANIFEST_VERSION
from importer.mods.mod import Mod
from importer.mods.staging import is_leftover, staged_folder
from importer.records.binary import decode
from importer.records.image import PixelFormat, RenderSurface
from importer.toolkit.compare import paired_records, unmatched_dats
from importer.toolkit.export import Form, convert, json_bytes
from importer.toolkit.lookup import Stored

# The forms to try, the easiest to edit first. A model's glTF and a font's PNG hold only a part of their records.
_FORMS = Form.NATURAL, Form.JSON, Form.RAW
_PARTIAL = "GfxObj", "Setup", "Font"


def write_diff_as_mod(before: DatSet, after: DatSet, folder: Path) -> int:
    """Returns the number of records written. A dat that only `after` has is copied whole."""
    if folder.is_dir() and any(not is_leftover(path) and not path.name.startswith(".git") for path in folder.iterdir()):
        raise OutputError(f"{folder} is not empty, and what is in it would become part of the mod. Choose a new folder")
    manifest: dict[str, Any] = {"version": MANIFEST_VERSION, "name": folder.resolve().name, "remove": []}
    manifest |= {section: {} for section in ("formats", "palettes", "entries", "headers", "dats")}
    changed, kept = dict[RecordKey, Stored](), list[Stored]()
    for kind in DAT_KINDS:
        if not ((old_file := before.optional_file(kind)) and (new_file := after.optional_file(kind))):
            continue
        if fields := _different(old_file.header, new_file.header, IDENTITY_FIELDS):
            manifest["headers"][kind] = {k: v.hex() if isinstance(v, bytes) else v for k, v in fields.items()}
        for old, new in paired_records(old_file, new_file):
            if new and (old is None or stored_bytes(before, kind, new.id) != new.read()):
                changed[kind, new.id] = new
            elif old and new and _different(old.entry, new.entry, ENTRY_FIELD_BITS):
                kept.append(new)
            elif old and not new:
                manifest["remove"].append(_label((kind, old.id)))
    with staged_folder(folder) as staging:
        for kind, file in unmatched_dats(before, after).items():
            is_new = after.optional_file(kind) is file
            manifest["dats"][kind] = shutil.copyfile(file.path, staging / file.path.name).name if is_new else None
        _write_records(before, after, changed, staging, manifest)
        with _laid_over(before, staging, manifest) as result:
            for stored in *changed.values(), *kept:
                entry = result.file(stored.file.kind).entry(stored.id)
                if fields := _different(entry, stored.entry, ENTRY_FIELD_BITS):
                    manifest["entries"][_label((stored.file.kind, stored.id))] = fields
            # What is wrong in `after` has to be packed as it is.
            manifest["unchecked"] = sorted({_label(fault.key) for fault in check_mods(result)[1] if fault.key})
        _write_manifest(staging, manifest)
    return len(changed)


def _write_records(
    before: DatSet, after: DatSet, changed: dict[RecordKey, Stored], folder: Path, manifest: dict[str, Any]
) -> None:
    """Each record takes the first form that gives its bytes back exactly."""
    paths: dict[RecordKey, Path] = {}
    wrong = list(changed)
    for form in *_FORMS, Form.RAW:
        for key in wrong:
            stored = changed[key]
            suffix, data = ".bin", stored.read()
            with suppress(AcdreamError):
                is_partial = form is Form.NATURAL and stored.type_name in _PARTIAL
                suffix, data = convert(after, stored, Form.JSON if is_partial else form)
            if key in paths:
                paths[key].unlink()
            paths[key] = folder / key[0] / f"{key[1]:08X}{suffix}"
            write_atomically(paths[key], data)
            for section in "formats", "palettes":
                manifest[section].pop(_label(key), None)
            if suffix == ".png" and isinstance(image := stored.decode(after), RenderSurface):
                _describe_image(image, stored_bytes(before, *key), _label(key), manifest)
        with _laid_over(before, folder, manifest) as result:
            if not (wrong := [key for key, stored in changed.items() if stored_bytes(result, *key) != stored.read()]):
                return
    raise AcdreamError(f"{_label(wrong[0])} cannot be part of a mod, as its id does not belong in that dat")


def _describe_image(image: RenderSurface, replaced: bytes | None, label: str, manifest: dict[str, Any]) -> None:
    """Names the format and the palette, unless the PNG would get them anyway."""
    implied = PixelFormat.A8R8G8B8, 0
    with suppress(AcdreamError):
        old = decode(RenderSurface, replaced or b"")
        implied = old.format, old.palette_id
    if (image.format, image.palette_id) != implied:
        manifest["formats"][label] = image.format.name
        if image.is_indexed:
            manifest["palettes"][label] = format_id(image.palette_id)


def _laid_over(before: DatSet, folder: Path, manifest: dict[str, Any]) -> closing[DatSet]:
    _write_manifest(folder, manifest)
    return closing(DatSet(before.path, [*(Mod(m.folder) for m in before.layers if isinstance(m, Mod)), Mod(folder)]))


def _write_manifest(folder: Path, manifest: dict[str, Any]) -> None:
    (folder / MANIFEST_NAME).unlink(missing_ok=True)  # An earlier draft has been read, and so counts as an input.
    write_atomically(folder / MANIFEST_NAME, json_bytes({key: value for key, value in manifest.items() if value}))


def _different(old: object, new: object, names: Any) -> dict[str, Any]:
    return {name: getattr(new, name) for name in names if getattr(old, name) != getattr(new, name)}


def _label(key: RecordKey) -> str:
    return f"{key[0]}/{format_id(key[1])}"
