"""Records that are read rarely, described once by their annotations and handled by construct.

This is the only doorway to construct for records: its errors leave here as FormatError.

    list[T], dict[K, V]       a u32 count, then the items
    Annotated[list[T], ...]   counted another way: Count(256), COMPACT, TABLE, LIST_TABLE or OLD_TABLE
    Annotated[T | None, When(this.flags & 1)]
    any other class           through its own `read` and `write` if it has them, else field by field
"""

from collections.abc import Callable
from functools import cache
from io import BytesIO
from struct import Struct
from typing import IO, Annotated, Any, NamedTuple, Self, get_args, get_origin

import construct as c

from importer.errors import FormatError
from importer.records.binary import Reader, Writer
from importer.records.fields import field_hints
from importer.records.packed import read_old_table_size, write_old_table_size


class Through(c.Construct):  # type: ignore[type-arg]
    """A field that `Reader` and `Writer` already know, so that no primitive is described twice."""

    def __init__(self, read: Callable[[Reader], Any], write: Callable[[Writer, Any], None]) -> None:
        super().__init__()
        self.read, self.write = read, write

    def _parse(self, stream: IO[bytes], context: Any, path: str) -> Any:
        reader = context._params.reader
        reader.offset = stream.tell()
        value = self.read(reader)
        stream.seek(reader.offset)
        return value

    def _build(self, value: Any, stream: IO[bytes], context: Any, path: str) -> Any:
        writer = Writer()
        misalignment = stream.tell() % 4
        writer.put(bytes(misalignment))
        self.write(writer, value)
        stream.write(writer.data[misalignment:])
        return value


def then_padding(read: Callable[[Reader], Any], write: Callable[[Writer, Any], None]) -> Through:
    """A field that is followed by padding, up to a multiple of four bytes from the record's start."""

    def read_padded(reader: Reader) -> Any:
        value = read(reader)
        reader.align()
        return value

    def write_padded(writer: Writer, value: Any) -> None:
        write(writer, value)
        writer.align()

    return Through(read_padded, write_padded)


class Count(NamedTuple):
    """How many items a list or dict has: a fixed number, or a prefix."""

    size: int | Through


class When(NamedTuple):
    """Marks a field that is stored only if an expression over earlier fields holds."""

    condition: Any


def _write_table_size(writer: Writer, count: int) -> None:
    writer.u8(1)
    writer.compressed_uint(count)


def _read_list_table_size(reader: Reader) -> int:
    reader.compressed_uint()
    return reader.fitting(reader.compressed_uint())


def _write_list_table_size(writer: Writer, count: int) -> None:
    writer.compressed_uint(max(count, 1))
    writer.compressed_uint(count)


_U32_COUNT = Count(Through(lambda reader: reader.fitting(reader.u32()), Writer.u32))
COMPACT = Count(Through(lambda reader: reader.fitting(reader.compressed_uint()), Writer.compressed_uint))
TABLE = Count(Through(Reader.table_size, _write_table_size))
# Starts with a number of buckets, not an index. The game refuses one with more than two items a bucket.
LIST_TABLE = Count(Through(_read_list_table_size, _write_list_table_size))
OLD_TABLE = Count(Through(read_old_table_size, write_old_table_size))

Text = Annotated[str, Through(Reader.string, Writer.string)]
WideText = Annotated[str, Through(Reader.wide_string, Writer.wide_string)]
PaddedText = Annotated[str, Through(Reader.padded_string, Writer.padded_string)]


class Declared:
    """Base of the record dataclasses that are read and written by their annotations."""

    __slots__ = ()

    @classmethod
    def read(cls, reader: Reader) -> Self:
        stream = BytesIO(reader.data)
        stream.seek(reader.offset)
        try:
            record: Self = _fields(cls).parse_stream(stream, reader=reader)
        except c.ConstructError as error:
            where = (error.path or "").removeprefix("(parsing) -> ").replace(" -> items", "").replace(" -> ", ".")
            raise FormatError(f"the {cls.__name__} ends early, in {where}", stream.tell()) from None
        reader.offset = stream.tell()
        return record

    def write(self, writer: Writer) -> None:
        writer.put(_fields(type(self)).build(self))


def _adapt(stored: Any, load: Callable[[Any], Any], store: Callable[[Any], Any]) -> Any:
    return c.ExprAdapter(stored, lambda value, _: load(value), lambda value, _: store(value))


def _declare_fields(cls: type) -> Any:
    hints = field_hints(cls)
    return _adapt(
        c.Struct(*(name / _declare(hint) for name, hint in hints.items())),
        lambda parsed: cls(**{name: parsed[name] for name in hints}),
        lambda value: {name: getattr(value, name) for name in hints},
    )


_fields: Callable[[type], Any] = cache(_declare_fields)


def _declare(hint: Any, count: Count = _U32_COUNT) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        match arguments[1]:
            case Count() as given:
                return _declare(arguments[0], given)
            case When(condition):
                return c.If(condition, _declare(get_args(arguments[0])[0]))
            case str(code) if len(code) == 1:
                return c.FormatField("<", code)
            case str(codes):
                layout = Struct("<" + codes)
                return Through(lambda reader: reader.unpack(layout), lambda writer, v: writer.pack(layout, *v))
            case declaration:
                return declaration
    if origin is list:
        return _adapt(_repeat(count, _declare(arguments[0])), list, list)
    if origin is dict:
        pair = c.Sequence(*map(_declare, arguments))
        return _adapt(_repeat(count, pair), dict, lambda items: list(items.items()))
    return Through(hint.read, Writer.item) if hasattr(hint, "read") else _fields(hint)


def _repeat(count: Count, item: Any) -> Any:
    return c.Array(count.size, item) if isinstance(count.size, int) else c.PrefixedArray(count.size, item)
