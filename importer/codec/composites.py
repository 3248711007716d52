"""The codecs of lists, tables, tuples and classes, and which codec an annotation stands for."""

import struct
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from functools import cache, cached_property, partial
from typing import Any, get_args, get_origin

from importer.caching import Memo
from importer.errors import FormatError

from .containers import COUNT32, PACKABLE_TABLE, HashTable, Prefix, fitting
from .declaration import (
    Count,
    Step,
    Switch,
    Word,
    find,
    split,
    steps_of,
)
from .encodings import PLAIN, TEXT, Codec, Read, Write, decode_text, enumeration, number, take
from .errors import WRITE_ERRORS, FieldError, located
from .generator import ReadEntries, construction, generate_reader, generate_rows_reader, generate_writer
from .reader import Reader

_SHARED_ROWS = 4096  # Of each type.
_SPLITTERS = Memo(lambda shape: struct.Struct(f"{shape[0]}s" * shape[1]).unpack_from, 512)  # By size and count.


def codec_for(annotation: Any) -> Codec:
    bare, extras = split(annotation)
    codec: Codec | None = find(extras, Codec) or PLAIN.get(bare)
    if codec:
        return codec
    origin, members = get_origin(bare), get_args(bare)
    if bare is bytes:
        return BytesCodec(find(extras, Prefix) or COUNT32)
    if origin in (list, Sequence):
        return ListCodec(codec_for(members[0]), find(extras, Prefix) or COUNT32, list if origin is list else tuple)
    if origin in (dict, Mapping):
        return TableCodec(codec_for(members[0]), codec_for(members[1]), find(extras, Prefix) or PACKABLE_TABLE)
    if origin is tuple:
        return TupleCodec([*map(codec_for, members)])
    return enumeration(bare) if issubclass(bare, IntEnum) else class_codec(bare)


@cache
def class_codec(cls: Any) -> Codec:
    """The codec of a dataclass or NamedTuple: its own `read(reader)` and `write(out)`, if it has them."""
    if not callable(getattr(cls, "read", None)):
        return StructCodec(cls)
    return Codec(
        lambda data, at: (cls.read(reader := Reader(data, offset=at)), reader.offset),
        lambda out, value: value.write(out),
    )


def _step_codec(step: Step) -> Codec | None:
    """None for a step that takes no bytes, or that says for itself which codec to use."""
    if isinstance(word := step.marker, Word):
        return number(word.code) if len(word.code) == 1 else TupleCodec([*map(number, word.code)])
    if isinstance(step.marker, Switch):
        return SwitchCodec(step.marker)
    return codec_for(step.annotation) if step.annotation and isinstance(step.marker, Count | None) else None


class SwitchCodec(Codec):
    def __init__(self, switch: Switch) -> None:
        self.switch, self.case = switch, cache(self._case)

    def _case(self, selector: Any) -> Codec:
        if selector in self.switch.cases:
            return codec_for(self.switch.cases[selector])
        cause = f"the encoding of {self.switch.selector} {selector} is unknown"

        def read(data: bytes, at: int) -> tuple[Any, int]:
            raise FormatError(cause, at)

        def write(out: bytearray, value: Any) -> None:
            raise FieldError(cause)

        return Codec(read, write)


def read_items(read: Read, count: int, data: bytes, at: int) -> tuple[list[Any], int]:
    items = []
    for _ in range(fitting(count, 1, data, at)):
        item, at = read(data, at)
        items.append(item)
    return items, at


def _is_row_of_integers(row: Codec) -> bool:
    """Whether it is a NamedTuple that cannot change, and that depends on nothing but its own bytes."""
    if not (isinstance(row, StructCodec) and issubclass(row.cls, tuple)):
        return False
    return all(not step.marker and row.codecs[step.name].limits and not step.test for step in row.steps)


def _shared_rows_reader(read: Read) -> ReadEntries:
    """Rows with the same bytes are one object.

    A crowd repeats the same few changes of appearance thousands of times. Each would otherwise be decoded, and then
    visited by the garbage collector for as long as its owner is in view.
    """
    known: dict[bytes, Any] = {}
    sizes: list[int] = []  # Of known rows, least first. A wrong guess finds nothing, as no row is the start of another.

    def read_rows(count: int, data: bytes, at: int) -> tuple[list[Any], int]:
        if sizes and 0 < count < 256:
            size = sizes[0]
            try:
                return [*map(known.__getitem__, _SPLITTERS[size, count](data, at))], at + count * size
            except (KeyError, struct.error):
                pass
        rows, data = [], bytes(data)  # A bytearray's slices could not be keys.
        for _ in range(fitting(count, 1, data, at)):
            for size in sizes:
                if (row := known.get(raw := data[at : at + size])) is not None:
                    break
            else:
                row, end = read(data, at)
                if len(known) >= _SHARED_ROWS:
                    known.clear()
                known[raw := data[at:end]] = row
                if len(raw) not in sizes:
                    sizes[:] = sorted([*sizes, len(raw)])
            rows.append(row)
            at += len(raw)
        return rows, at

    return read_rows


class TupleCodec(Codec):
    def __init__(self, members: list[Codec]) -> None:
        self.members, self.code = members, joined_codes(members)

    def assemble(self, names: list[str], scope: dict[str, Any]) -> str:
        return f"({''.join(member.assemble(names, scope) + ', ' for member in self.members)})"

    def read(self, data: bytes, at: int) -> tuple[tuple[Any, ...], int]:
        values = []
        for member in self.members:
            value, at = member.read(data, at)
            values.append(value)
        return tuple(values), at

    def write(self, out: bytearray, values: Sequence[Any]) -> None:
        if len(values) != len(self.members):
            raise FieldError(f"needs {len(self.members)} values, not {len(values)}")
        for member, value in zip(self.members, values, strict=True):
            member.write(out, value)


class CountedCodec(Codec):
    """A prefix and then entries. A field with a `Count` uses the entries alone."""

    prefix: Prefix
    read_entries: ReadEntries
    write_entries: Write

    def read(self, data: bytes, at: int) -> tuple[Any, int]:
        count, at = self.prefix.count.read(data, at)
        return self.read_entries(count, data, at)

    def write(self, out: bytearray, entries: Any) -> None:
        self.prefix.count.write(out, len(entries))
        self.write_entries(out, entries)


class BytesCodec(CountedCodec):
    def __init__(self, prefix: Prefix) -> None:
        self.prefix = prefix
        self.read_entries = lambda count, data, at: (take(data, at, count), at + count)
        self.write_entries = bytearray.extend


class ListCodec(CountedCodec):
    """A `list`, or a `Sequence`, which is read as a tuple."""

    def __init__(self, item: Codec, prefix: Prefix = COUNT32, container: Callable[[Any], Any] = list) -> None:
        self.item, self.prefix, self.container = item, prefix, container
        self.of_numbers = type(item) is Codec and bool(item.code) and item.template == "{}"

    @cached_property
    def read_entries(self) -> ReadEntries:  # type: ignore[override]
        code, container = self.item.code, self.container
        size = struct.calcsize("<" + code)

        def read_numbers(count: int, data: bytes, at: int) -> tuple[Any, int]:
            try:
                return container(struct.unpack_from(f"<{count}{code}", data, at)), at + count * size
            except struct.error:
                fitting(count, size, data, at)
                raise

        def read_tuple(count: int, data: bytes, at: int) -> tuple[Any, int]:
            items, at = read_list(count, data, at)
            return tuple(items), at

        if self.of_numbers:
            return read_numbers
        read_list: ReadEntries
        if code:
            read_list = generate_rows_reader([self.item], "[%s]")
        elif _is_row_of_integers(self.item):
            read_list = _shared_rows_reader(self.item.read)
        else:
            read_list = partial(read_items, self.item.read)
        return read_list if container is list else read_tuple

    def write_entries(self, out: bytearray, items: Sequence[Any]) -> None:
        write = self.item.write
        for index, item in enumerate(items):
            try:
                write(out, item)
            except WRITE_ERRORS as error:
                raise located(error, index) from None


class TableCodec(CountedCodec):
    def __init__(self, key: Codec, value: Codec, prefix: Prefix = PACKABLE_TABLE) -> None:
        self.key, self.value, self.prefix = key, value, prefix

    def read(self, data: bytes, at: int) -> tuple[dict[Any, Any], int]:
        count, buckets, at = self.prefix.read(data, at)
        table, at = self.read_entries(count, data, at)
        if buckets is not None:
            table = HashTable(table)
            table.buckets = buckets
        return table, at

    @cached_property
    def read_entries(self) -> ReadEntries:  # type: ignore[override]
        if self.key.code and self.value.code:
            return generate_rows_reader([self.key, self.value], "{%s}")
        if self.key.code == "I" and self.value is TEXT:
            return _read_names
        read_key, read_value = self.key.read, self.value.read

        def read_entries(count: int, data: bytes, at: int) -> tuple[dict[Any, Any], int]:
            table = {}
            for _ in range(fitting(count, 1, data, at)):
                key, at = read_key(data, at)
                table[key], at = read_value(data, at)
            return table, at

        return read_entries

    def write(self, out: bytearray, table: Mapping[Any, Any]) -> None:
        self.write_entries(out, {key: table[key] for key in self.prefix.start(out, table)})

    def write_entries(self, out: bytearray, table: Mapping[Any, Any]) -> None:
        for key, value in table.items():
            try:
                self.key.write(out, key)
                self.value.write(out, value)
            except WRITE_ERRORS as error:
                raise located(error, self.key.label(key)) from None


def _read_names(count: int, data: bytes, at: int) -> tuple[dict[int, str], int]:
    """Every layout command reads some 2,000 names, so their record is turned to text just once."""
    text, names, unpack = decode_text(data), {}, struct.Struct("<IB").unpack_from
    for _ in range(fitting(count, 5, data, at)):
        key, length = unpack(data, at)
        if length < 0x80 and at + 5 + length <= len(data):
            at += 5 + length
            names[key] = text[at - length : at]
        else:
            names[key], at = TEXT.read(data, at + 4)
    return names, at


class OneOf(Codec):
    """Annotates a field that holds one of several classes, told apart by a u32 before it, stored `repeats` times."""

    def __init__(self, noun: str, classes: Mapping[int, type], repeats: int = 1) -> None:
        self.noun, self.classes, self.tag = noun, classes, struct.Struct(f"<{repeats}I")
        self._tags = {cls: (tag,) * repeats for tag, cls in classes.items()}
        self._classes = {tags: cls for cls, tags in self._tags.items()}

    def class_at(self, data: bytes, at: int) -> type:
        if (tags := self.tag.unpack_from(data, at)) not in self._classes:
            raise FormatError(f"unknown {self.noun} type {' and '.join(map(str, dict.fromkeys(tags)))}", at)
        return self._classes[tags]

    def read(self, data: bytes, at: int) -> tuple[Any, int]:
        return class_codec(self.class_at(data, at)).read(data, at + self.tag.size)

    def write(self, out: bytearray, value: Any) -> None:
        cls: type = type(value)
        if cls not in self._tags:
            raise FieldError(f"a {cls.__name__} is no type of {self.noun}")
        out += self.tag.pack(*self._tags[cls])
        class_codec(cls).write(out, value)


class StructCodec(Codec):
    """A class that is read and written by its annotations. Each function is generated when it is first used."""

    def __init__(self, cls: type) -> None:
        self.cls, self.steps = cls, steps_of(cls)
        self.codecs = {step.name: codec for step in self.steps if (codec := _step_codec(step))}
        self.code = joined_codes([self.codecs.get(s.name) if s.annotation and not s.test else None for s in self.steps])

    @cached_property
    def read(self) -> Read:  # type: ignore[override]
        return generate_reader(self.cls, self.codecs)

    @cached_property
    def write(self) -> Write:  # type: ignore[override]
        return generate_writer(self.cls, self.codecs)

    def assemble(self, names: list[str], scope: dict[str, Any]) -> str:
        return construction(
            self.cls, {name: codec.assemble(names, scope) for name, codec in self.codecs.items()}, scope
        )


def joined_codes(codecs: Sequence[Codec | None]) -> str:
    """The struct codes of neighbours, if all are of fixed size."""
    codes = [codec.code if codec else "" for codec in codecs]
    return "".join(codes) if all(codes) else ""
