"""What comes before the entries of a list or table: their count and, for a hash table, its buckets."""

import struct
from collections.abc import Iterable, Mapping
from typing import Any

from importer.errors import FormatError

from .encodings import PLAIN, Codec, number, read_compressed, write_compressed

_BUCKET_COUNTS = (11, 23, 47, 89, 191, 383, 761, 1531, 3067, 6143, 12281, 24571, 49139, 98299)
_TWO_U16 = struct.Struct("<HH")


class HashTable(dict[Any, Any]):
    """A table as it was stored. It is written in its own order and with its own `buckets`, while those are valid."""

    buckets: int | None = None


def fitting(count: int, item_size: int, data: bytes, at: int) -> int:
    """`count`, once it is known that so many items of at least `item_size` bytes can follow."""
    if count and not 0 < count * item_size <= len(data) - at:
        raise FormatError(f"a count of {count} is impossible with {max(len(data) - at, 0)} bytes left", at)
    return count


class Prefix:
    """Annotates a list or dict with the encoding of its count."""

    def __init__(self, count: Codec = PLAIN[int]) -> None:
        self.count = count

    def read(self, data: bytes, at: int) -> tuple[int, int | None, int]:
        """The count, the buckets and the next offset."""
        count, at = self.count.read(data, at)
        return count, None, at

    def write(self, out: bytearray, count: int, buckets: Any) -> None:
        self.count.write(out, count)

    def default_buckets(self, count: int) -> int | None:
        return None

    def accepts(self, count: int, buckets: int) -> bool:
        """Whether the game would load so many entries into these buckets."""
        return True

    def buckets_for(self, table: Mapping[Any, Any]) -> int | None:
        stored: int | None = getattr(table, "buckets", None)
        return stored if stored is not None and self.accepts(len(table), stored) else self.default_buckets(len(table))

    def start(self, out: bytearray, table: Mapping[Any, Any]) -> Iterable[Any]:
        """Writes a table's head, and gives its keys in the order to write them."""
        self.write(out, len(table), self.buckets_for(table))
        return table


class PackableHashTable(Prefix):
    """A u16 count and a u16 number of buckets."""

    def __init__(self, buckets: int = 32) -> None:
        self.buckets = buckets

    def read(self, data: bytes, at: int) -> tuple[int, int, int]:
        count, buckets = _TWO_U16.unpack_from(data, at)
        return count, buckets, at + 4

    def write(self, out: bytearray, count: int, buckets: int) -> None:
        out += _TWO_U16.pack(count, buckets)

    def default_buckets(self, count: int) -> int:
        return self.buckets

    def accepts(self, count: int, buckets: int) -> bool:
        return bool(buckets or not count)


class IntrusiveHashTable(Prefix):
    """A byte that indexes the game's list of bucket counts, and a compressed count."""

    def read(self, data: bytes, at: int) -> tuple[int, int, int]:
        count, end = read_compressed(data, at + 1)
        return count, data[at], end

    def write(self, out: bytearray, count: int, buckets: int) -> None:
        out.append(buckets)
        write_compressed(out, count)

    def default_buckets(self, count: int) -> int:
        return sum(buckets < count for buckets in _BUCKET_COUNTS[:-1])

    def start(self, out: bytearray, table: Mapping[Any, Any]) -> Iterable[Any]:
        """A new table is written in bucket order, as the game's own tools store it."""
        super().start(out, table)
        if isinstance(table, HashTable):
            return table
        buckets = _BUCKET_COUNTS[self.default_buckets(len(table))]
        return sorted(table, key=lambda key: key % buckets)


class HashList(Prefix):
    """A compressed number of buckets and a compressed count. The game refuses more than two entries a bucket."""

    def read(self, data: bytes, at: int) -> tuple[int, int, int]:
        buckets, at = read_compressed(data, at)
        count, at = read_compressed(data, at)
        return count, buckets, at

    def write(self, out: bytearray, count: int, buckets: int) -> None:
        write_compressed(out, buckets)
        write_compressed(out, count)

    def default_buckets(self, count: int) -> int:
        return max(count, 1)

    def accepts(self, count: int, buckets: int) -> bool:
        return count <= 2 * buckets


COUNT32 = Prefix()  # The default of a list.
COUNT16 = Prefix(number("H"))
COMPACT = Prefix(Codec(read_compressed, write_compressed))
PACKABLE_TABLE = PackableHashTable()  # The default of a dict.
# For a head that the game, or another reader, takes as one u32 count.
UNBUCKETED_TABLE = PackableHashTable(0)
HASH_TABLE = IntrusiveHashTable()
HASH_LIST = HashList()
