"""Which other records a file's conversion reads, so that it is converted again when one of them changes."""

from collections.abc import Callable, Iterable

from importer.mods.folder import MODEL_SUFFIXES, ModFile
from importer.mods.keys import RecordKey
from importer.records.registry import type_name

# JSON may give names in place of numbers.
_NAMING_TYPES = {"MasterProperty", "EnumMapper", "DidMapper"}
_MODEL_TYPES = {"GfxObj", "Setup", "DegradeInfo", "Surface", "SurfaceTexture", "RenderSurface", "Palette"}
_FONT = 0x40


def is_glyph_sheet(file: ModFile) -> bool:
    """A picture under a font's id supplies whichever image that font uses in the dats below."""
    return file.id >> 24 == _FONT and file.suffix == "png"


def conversion_order(record_id: int) -> tuple[bool, int]:
    """What others are converted with comes first."""
    return type_name("portal", record_id) not in (*_NAMING_TYPES, "Palette", "Surface"), record_id


class ChangedRecords:
    """Those that have changed below a mod, and those of its own that it has taken in so far."""

    def __init__(self, below: set[RecordKey]) -> None:
        self._ids_below = {record_id for _, record_id in below}
        self._types_below = {type_name(*key) for key in below}
        self._palettes: set[bytes] = set()
        self._types: set[str] = set()
        self.add(below)

    def __bool__(self) -> bool:
        return bool(self._types)

    def add(self, keys: Iterable[RecordKey]) -> None:
        for kind, record_id in keys:
            self._types.add(name := type_name(kind, record_id))
            if name == "Palette":
                self._palettes.add(record_id.to_bytes(4, "little"))

    def may_affect(self, file: ModFile, keys: set[RecordKey], read: Callable[[RecordKey], bytes]) -> bool:
        """`keys` are the records that the file gave; there are none if it was refused."""
        if file.suffix != "bin" and not self._ids_below.isdisjoint([file.id, *(key[1] for key in keys)]):
            return True
        if file.suffix in MODEL_SUFFIXES:
            return "Surface" in self._types or not self._types_below.isdisjoint(_MODEL_TYPES)
        if is_glyph_sheet(file):
            return "RenderSurface" in self._types_below
        if file.suffix == "png":  # An indexed image ends with its palette's id.
            return bool(self._palettes) and (not keys or any(read(key)[-4:] in self._palettes for key in keys))
        return (file.suffix == "json" or not keys) and not self._types.isdisjoint(_NAMING_TYPES)
