"""Ids for the meshes, surfaces and images that a glTF file adds."""

import zlib
from collections.abc import Callable

from importer.codec import FieldError

# The retail client takes only 16 bits for a GfxObj or a Surface. Retail's own ids all lie in the lower half.
_FIRST, _COUNT = 0x8000, 0x8000
TOP_BYTES = GFXOBJ, TEXTURE, IMAGE, SURFACE, DEGRADE = 0x01, 0x05, 0x06, 0x08, 0x11


def may_be_new(record_id: int) -> bool:
    return record_id >> 24 in TOP_BYTES and _FIRST <= record_id & 0xFFFFFF < _FIRST + _COUNT


def range_may_be_new(first: int, last: int) -> bool:
    return any(first < (top << 24) + _FIRST + _COUNT and last >= (top << 24) + _FIRST for top in TOP_BYTES)


class NewIds:
    """An id comes from a hash of its model and label, so it stays the same as other files come and go."""

    def __init__(self, is_taken: Callable[[int], bool]) -> None:
        self._is_taken = is_taken
        self.owners: dict[int, tuple[int, str]] = {}
        """The model and the label of each id given out."""

    def get(self, model_id: int, top_byte: int, label: str) -> int:
        start = zlib.crc32(f"{model_id:08X} {label}".encode(errors="replace"))
        for step in range(_COUNT):
            candidate = (top_byte << 24) + _FIRST + (start + step) % _COUNT
            if not self._is_taken(candidate) and self.owners.setdefault(candidate, (model_id, label)) == (
                model_id,
                label,
            ):
                return candidate
        raise FieldError(f"no id is left that starts 0x{top_byte:02X}")
