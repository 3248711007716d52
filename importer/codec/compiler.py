"""Makes the Codec of any annotation.

construct's interpreter takes twenty times as long over real appearance updates, which is a stall in a crowded town,
and its compiler accepts truncated input. So, as `dataclasses` does for `__init__`, a plain function is generated for a
class when it is first read or written. Only declarations go into its source. Generated names end in an underscore.
"""

import struct
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache, cached_property, partial
from itertools import groupby
from typing import Any, get_args, get_origin

from importer.errors import FormatError

from .containers import COUNT32, PACKABLE_TABLE, HashTable, Prefix, fitting
from .declaration import (
    Align,
    Check,
    Count,
    Derived,
    OnlyIf,
    Remaining,
    Step,
    Switch,
    Using,
    Word,
    fields_of,
    find,
    scope_of,
    split,
    steps_of,
)
from .encodings import PLAIN, TEXT, Codec, Read, Write, decode_text, enumeration, number, take
from .errors import WRITE_ERRORS, FieldError, located
from .reader import Reader

ReadEntries = Callable[[int, bytes, int], tuple[Any, int]]  # From a count, the data and an offset.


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


@cache
def step_codec(step: Step) -> Codec | None:
    """None for a step that takes no bytes, or whose codec depends on other fields."""
    if isinstance(word := step.marker, Word):
        return number(word.code) if len(word.code) == 1 else TupleCodec([*map(number, word.code)])
    return codec_for(step.annotation) if step.annotation and isinstance(step.marker, Count | None) else None


@cache
def case_codec(switch: Switch, selector: Any) -> Codec:
    if selector in switch.cases:
        return codec_for(switch.cases[selector])
    cause = f"the encoding of {switch.selector} {selector} is unknown"

    def read(data: bytes, at: int) -> tuple[Any, int]:
        raise FormatError(cause, at)

    def write(out: bytearray, value: Any) -> None:
        raise FieldError(cause)

    return Codec(read, write)


def _define(title: str, head: str, lines: Iterator[str] | list[str], scope: dict[str, Any]) -> Any:
    scope |= {"new_": tuple.__new__, "fitting_": fitting, "FormatError_": FormatError, "FieldError_": FieldError}
    exec(compile("\n    ".join((f"def function_({head}):", *lines)), f"<{title}>", "exec"), scope)
    return scope["function_"]


def _bind(scope: dict[str, Any], value: Any) -> str:
    scope[name := f"bound{len(scope)}_"] = value
    return name


def _assemble(codec: Codec, names: list[str], scope: dict[str, Any]) -> str:
    """An expression for a value of fixed size. It adds the names of the numbers that it is made from to `names`."""
    if isinstance(codec, TupleCodec):
        return f"({''.join(_assemble(member, names, scope) + ', ' for member in codec.members)})"
    if isinstance(codec, StructCodec):
        parts = {step.name: _assemble(step_codec(step), names, scope) for step in codec.steps}  # type: ignore[arg-type]
        return _construct(codec.cls, parts, scope)
    names.append(f"n{len(names)}_")
    return codec.template.format(names[-1])


def _construct(cls: Any, values: Mapping[str, str], scope: dict[str, Any]) -> str:
    names = [step.name for step in fields_of(cls)]
    if issubclass(cls, tuple):
        return f"new_({_bind(scope, cls)}, ({''.join(values[name] + ', ' for name in names)}))"
    keywords = [name for name in names if cls.__dataclass_fields__[name].kw_only]
    arguments = [values[name] for name in names if name not in keywords] + [f"{n}={values[n]}" for n in keywords]
    return f"{_bind(scope, cls)}({', '.join(arguments)})"


def _rows_reader(codecs: list[Codec], comprehension: str) -> ReadEntries:
    """Reads entries of fixed size with one `iter_unpack`."""
    scope: dict[str, Any] = {}
    names: list[str] = []
    form = struct.Struct("<" + "".join(codec.code for codec in codecs))
    entry = ": ".join(_assemble(codec, names, scope) for codec in codecs)
    rows = f"{entry} for {', '.join(names)}, in {_bind(scope, form.iter_unpack)}(data_[at_:end_])"
    lines = [
        f"if not count_: return {comprehension % ''}, at_",
        f"end_ = at_ + {form.size} * fitting_(count_, {form.size}, data_, at_)",
        f"return {comprehension % rows}, end_",
    ]
    reader: ReadEntries = _define("rows", "count_, data_, at_", lines, scope)
    return reader


def read_items(read: Read, count: int, data: bytes, at: int) -> tuple[list[Any], int]:
    items = []
    for _ in range(fitting(count, 1, data, at)):
        item, at = read(data, at)
        items.append(item)
    return items, at


def read_excess(data: bytes, at: int) -> tuple[int, int]:
    size, at = PLAIN[int].read(data, at)
    return size - (len(data) - at), at


class TupleCodec(Codec):
    def __init__(self, members: list[Codec]) -> None:
        self.members = members
        self.code = "".join(member.code for member in members) if all(member.code for member in members) else ""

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
            return container(
                struct.unpack_from(f"<{fitting(count, size, data, at)}{code}", data, at)
            ), at + count * size

        def read_tuple(count: int, data: bytes, at: int) -> tuple[Any, int]:
            items, at = read_list(count, data, at)
            return tuple(items), at

        if self.of_numbers:
            return read_numbers
        read_list = _rows_reader([self.item], "[%s]") if code else partial(read_items, self.item.read)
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
            return _rows_reader([self.key, self.value], "{%s}")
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
        if length < 0x80:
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
    def __init__(self, cls: type) -> None:
        self.cls, self.steps = cls, steps_of(cls)
        codes = [_code(step) if step.annotation and not step.test else "" for step in self.steps]
        self.code = "".join(codes) if all(codes) else ""

    @cached_property
    def read(self) -> Read:  # type: ignore[override]
        scope = scope_of(self.cls)
        reader: Read = _define(f"reader of {self.cls.__name__}", "data_, at_", _reading(self, scope), scope)
        return reader

    @cached_property
    def write(self) -> Write:  # type: ignore[override]
        scope = scope_of(self.cls)
        lines = ["field_ = ''", "try:", *(f"    {line}" for line in _writing(self.steps, scope))]
        lines.append(f"except {_bind(scope, WRITE_ERRORS)} as error_:")
        lines.append(f"    raise {_bind(scope, located)}(error_, field_) from None")
        writer: Write = _define(f"writer of {self.cls.__name__}", "out_, self_", lines, scope)
        return writer


def _code(step: Step) -> str:
    codec = step_codec(step)
    return codec.code if codec else ""


def _method(step: Step, name: str, scope: dict[str, Any]) -> str:
    """An expression for a method of the step's codec."""
    if isinstance(step.marker, Using):
        return f"({step.marker.codec}).{name}"
    if isinstance(step.marker, Switch):
        return f"{_bind(scope, partial(case_codec, step.marker))}({step.marker.selector}).{name}"
    return _bind(scope, getattr(step_codec(step), name))


def _unpacking(run: list[Step], scope: dict[str, Any]) -> str:
    form = struct.Struct("<" + "".join(map(_code, run)))
    names: list[str] = []
    assignments = []
    for step in run:
        value = _assemble(step_codec(step), names, scope)  # type: ignore[arg-type]
        if value == names[-1]:
            names[-1] = step.name
        else:
            assignments.append(f"; {step.name} = {value}")
    return (
        f"{', '.join(names)}, = {_bind(scope, form.unpack_from)}(data_, at_); at_ += {form.size}{''.join(assignments)}"
    )


def _reading(codec: StructCodec, scope: dict[str, Any]) -> Iterator[str]:
    for fixed, run in groupby(codec.steps, lambda step: bool(_code(step)) and not step.test):
        if fixed:
            yield _unpacking(list(run), scope)
            continue
        for step in run:
            name, marker = step.name, step.marker
            match marker:
                case Align():
                    line = "at_ = (at_ + 3) & ~3"
                case Remaining():
                    line = f"{name}, at_ = {_bind(scope, read_excess)}(data_, at_)"
                case Check():
                    line = f"if not ({marker.condition}): raise FormatError_(f{marker.cause!r}, at_)"
                case Derived():
                    line = f"{name} = {marker.value}"
                case Count():
                    line = f"{name}, at_ = {_method(step, 'read_entries', scope)}({marker.length}, data_, at_)"
                case _ if _code(step):
                    line = _unpacking([step], scope)
                case _:
                    line = f"{name}, at_ = {_method(step, 'read', scope)}(data_, at_)"
            if step.test:
                literal = type(step.absent) in (type(None), int, bool, str, bytes)
                yield f"if {step.test}: {line}"
                yield f"else: {name} = {repr(step.absent) if literal else _bind(scope, step.default) + '()'}"
            else:
                yield line
    yield f"return {_construct(codec.cls, {step.name: step.name for step in codec.steps}, scope)}, at_"


def _writing(steps: list[Step], scope: dict[str, Any]) -> Iterator[str]:
    def blame(step: Step) -> str:
        """A word that counts a list is named after it, so that a count too large is reported under the list's name."""
        return f"field_ = {step.name.lstrip('_')!r}"

    def is_given(step: Step) -> str:
        if step.absent is None:
            return f"{step.name} is not None"
        return f"len({step.name})" if step.absent in ([], ()) else f"{step.name} != {_bind(scope, step.absent)}"

    yield from (f"{step.name} = self_.{step.name}" for step in steps if step.annotation)
    yield from (f"{blame(step)}; {step.name} = {step.marker.value}" for step in steps if isinstance(step.marker, Word))
    # Backwards, since a word of flags can itself be announced by an earlier one.
    for step in reversed(steps):
        if when := step.when:
            stored, omitted = f"{when.word} |= {when.bit}", f"{when.word} &= ~{when.bit}"
            yield f"{blame(step)}"
            yield f"if {is_given(step)}: {omitted if when.clear else stored}"
            # Otherwise a bit that was stored is kept, so long as there is a value to write for it.
            if when.clear:
                yield f"else: {stored}"
            elif step.absent is None:
                yield f"else: {omitted}"
            elif isinstance(step.marker, Count):
                yield f"elif {step.marker.length}: {omitted}"
    for step in steps:
        name, marker = step.name, step.marker
        lines = [blame(step)]
        match marker:
            case Align():
                lines = ["out_ += bytes(-len(out_) & 3)"]
            case Remaining():
                lines = [f"out_ += bytes(4); {name} = len(out_)"]
            case Check():
                lines = ["field_ = ''", f"if not ({marker.condition}): raise FieldError_(f{marker.cause!r})"]
            case Derived():
                continue
            case Count():
                cause = f"needs a length of {{{marker.length}}}, not {{len({name})}}"
                lines.append(f"if len({name}) != ({marker.length}): raise FieldError_(f{cause!r})")
                lines.append(f"{_method(step, 'write_entries', scope)}(out_, {name})")
            case _:
                lines.append(f"{_method(step, 'write', scope)}(out_, {name})")
        if not step.test:
            yield from lines
            continue
        yield f"if {step.test}:"
        yield from (f"    {line}" for line in lines)
        if only := find(step.extras, OnlyIf):
            yield f"elif {is_given(step)}: {blame(step)}; raise FieldError_({f'is stored only if {only.condition}'!r})"
    for step in steps:
        if isinstance(step.marker, Remaining):
            patch = _bind(scope, struct.Struct("<I").pack_into)
            yield f"{patch}(out_, {step.name} - 4, len(out_) - {step.name} + {step.marker.excess})"
    yield "return"
