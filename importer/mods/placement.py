"""Which dat a mod's file belongs to."""

from pathlib import Path

from importer.dat import DatSet
from importer.dat.header import DAT_KINDS
from importer.ids import format_id
from importer.mods.errors import ModError
from importer.mods.folder import MODEL_SUFFIXES, ModFile
from importer.mods.json_files import read_file, read_json
from importer.records.registry import ITERATION_ID, UNKNOWN_TYPE, type_name, type_outside_cells

_TYPES_BY_SUFFIX = {"png": ("RenderSurface", "Font"), "wav": ("Wave",), "mp3": ("Wave",)}
_TYPES_BY_SUFFIX |= dict.fromkeys(MODEL_SUFFIXES, ("GfxObj", "Setup"))


def holders(dats: DatSet, record_id: int) -> list[str]:
    return [kind for kind in DAT_KINDS if (file := dats.optional_file(kind)) and record_id in file]


def dats_for_id(record_id: int) -> list[str]:
    """The dats that could hold an id, the likeliest first."""
    record_type = type_outside_cells(record_id)
    if record_id == ITERATION_ID:
        return list(DAT_KINDS)
    if record_type is None:
        return ["cell", "portal", "local", "highres"]
    return [record_type.dat, *["highres"] * (record_type.name == "RenderSurface"), "cell"]


def looks_misplaced(file: ModFile) -> bool:
    """Whether its name alone suggests that `place` will refuse it."""
    name = type_name(file.dat or "portal", file.id)
    is_unknown = file.suffix == "json" and name == UNKNOWN_TYPE
    return (
        is_unknown
        or file.dat not in (None, *dats_for_id(file.id))
        or name not in _TYPES_BY_SUFFIX.get(file.suffix, [name])
    )


def place(below: DatSet, file: ModFile, folder: Path) -> str:
    """The dat that a folder above it names, else the one that has the id, else the one for the id's type."""
    kind = file.dat or _place_loose(below, file, folder.resolve().name.lower())
    name = type_name(kind, file.id)
    if kind not in dats_for_id(file.id) and kind not in holders(below, file.id):
        raise ModError(file.path, f"a {name} belongs in the {dats_for_id(file.id)[0]} dat, not the {kind} dat")
    if name not in _TYPES_BY_SUFFIX.get(file.suffix, [name]):
        wanted = " or ".join(_TYPES_BY_SUFFIX[file.suffix])
        raise ModError(file.path, f"a .{file.suffix} makes a {wanted}, but {format_id(file.id)} is of type {name}")
    if file.suffix == "json" and name == UNKNOWN_TYPE and read_json(file.path).get("fields") is not None:
        raise ModError(file.path, f"{format_id(file.id)} is the id of no known type of record")
    if kind != "highres" and below.optional_file(kind) is None:  # That one is optional, so a mod works without it.
        raise ModError(file.path, f"it belongs in the {kind} dat, and {below.folder} has none")
    return kind


def _place_loose(below: DatSet, file: ModFile, folder_name: str) -> str:
    found = holders(below, file.id)
    if file.suffix in _TYPES_BY_SUFFIX:
        if folder_name == "highres" and folder_name in found:
            return folder_name
        return next((kind for kind in found if kind != "cell"), "portal")
    if file.suffix == "json" and (kind := _dat_in_json(file)):
        return kind
    if len(found) == 1:
        return found[0]
    if folder_name in found:
        return folder_name
    if not found:
        is_cell = type_outside_cells(file.id) is None and _may_be_cell(below, file.id)
        return "cell" if is_cell else next(kind for kind in dats_for_id(file.id) if kind != "cell")
    if "cell" not in found:
        return found[0]
    if unedited := [kind for kind in found if below.raw(file.id, kind) == read_file(file.path)]:
        return unedited[0]
    folders = " or ".join(f"{kind}/" for kind in found)
    raise ModError(file.path, f"{format_id(file.id)} is in more than one dat. Move the file into {folders}")


def _may_be_cell(below: DatSet, record_id: int) -> bool:
    cells = below.optional_file("cell")
    return cells is not None and (record_id & 0xFFFF >= 0xFFFE or record_id | 0xFFFF in cells)


def _dat_in_json(file: ModFile) -> str | None:
    try:
        kind = read_json(file.path).get("dat")
    except ModError:  # Reported when the record is read.
        return None
    return kind if isinstance(kind, str) and kind in DAT_KINDS else None
