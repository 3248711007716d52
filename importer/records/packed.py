"""Fixed-size structures, read with one precompiled `struct` derived from their annotations, and counted collections."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from operator import itemgetter
from struct import Struct
from typing import Any, Self, TypeVar, get_args, get_origin

from importer.records.binary import Reader, Writable, Writer
from importer.records.fields import field_hints

T = TypeVar("T")

# Readers ignore the bucket count of the older hash tables, but the game needs one above zero.
_OLD_TABLE_BUCKETS = 32


class Packed:
    """Base of dataclasses whose fields are all fixed in size: aliases from `fields`, or classes made of them."""

    __slots__ = ()

    @classmethod
    def read(cls, reader: Reader) -> Self:
        layout, build = _compile(cls)
        value: Self = build(reader.unpack(layout))
        return value

    def write(self, writer: Writer) -> None:
        writer.pack(_compile(type(self))[0], *_flatten(self))


def _make_codec(cls: type) -> tuple[Struct, Callable[[tuple[Any, ...]], Any]]:
    codes, build = _plan(cls, 0)
    return Struct("<" + codes), build


_compile: Callable[[type], tuple[Struct, Callable[[tuple[Any, ...]], Any]]] = cache(_make_codec)


def _plan(hint: Any, start: int) -> tuple[str, Callable[[tuple[Any, ...]], Any]]:
    """One struct code for each number in `hint`, and a function that makes the value from the numbers at `start`."""
    if get_origin(hint):
        codes = get_args(hint)[1]
        return codes, itemgetter(start if len(codes) == 1 else slice(start, start + len(codes)))
    codes, getters = "", []
    for name, field_hint in field_hints(hint).items():
        field_codes, getter = _plan(field_hint, start + len(codes))
        codes += field_codes
        getters.append((name, getter))
    return codes, lambda values: hint(**{name: getter(values) for name, getter in getters})


def _flatten(value: Any) -> Iterator[Any]:
    for name, hint in field_hints(type(value)).items():
        item = getattr(value, name)
        if not get_origin(hint):
            yield from _flatten(item)
        elif len(get_args(hint)[1]) > 1:
            yield from item
        else:
            yield item


# By count, for the counts that fit a byte. The inner loops index this rather than call a function.
U16_RUNS = [Struct(f"<{count}H") for count in range(256)]


def u16_run(count: int) -> Struct:
    return U16_RUNS[count] if count < 256 else Struct(f"<{count}H")


def read_u16s(reader: Reader, count: int) -> tuple[int, ...]:
    return reader.unpack(u16_run(reader.fitting(count, 2)))


def write_u16s(writer: Writer, values: Sequence[int]) -> None:
    writer.pack(u16_run(len(values)), *values)


def read_ids(reader: Reader) -> list[int]:
    return reader.u32s(reader.u32())


def write_ids(writer: Writer, ids: Sequence[int]) -> None:
    writer.u32s([len(ids), *ids])


def read_rows(reader: Reader, row: Struct, count: int) -> Iterator[tuple[Any, ...]]:
    return row.iter_unpack(reader.take(reader.fitting(count, row.size) * row.size))


def read_list(reader: Reader, read_item: Callable[[Reader], T]) -> list[T]:
    """A u32 count, then the items."""
    return [read_item(reader) for _ in range(reader.fitting(reader.u32()))]


def write_list(writer: Writer, items: Sequence[T], write_item: Callable[[Writer, Any], None] = Writer.item) -> None:
    writer.u32(len(items))
    for item in items:
        write_item(writer, item)


def read_map(reader: Reader, read_value: Callable[[Reader], T], *, old_table: bool = False) -> dict[int, T]:
    """A u32 count, or the head of an older hash table, then u32 keys with their values."""
    count = read_old_table_size(reader) if old_table else reader.fitting(reader.u32(), 4)
    return {reader.u32(): read_value(reader) for _ in range(count)}


def write_map(
    writer: Writer,
    items: Mapping[int, Writable | Any],
    write_value: Callable[[Writer, Any], None] = Writer.item,
    *,
    old_table: bool = False,
) -> None:
    (write_old_table_size if old_table else Writer.u32)(writer, len(items))
    for key, value in items.items():
        writer.u32(key)
        write_value(writer, value)


def read_old_table_size(reader: Reader) -> int:
    count = reader.u16()
    reader.u16()
    return reader.fitting(count, 4)


def write_old_table_size(writer: Writer, count: int) -> None:
    write_u16s(writer, (count, _OLD_TABLE_BUCKETS))
