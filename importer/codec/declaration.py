"""Turns a class's annotations into its reader and writer, so that each format is described once.

Fields lie on the wire in the order declared. `Annotated` extras say when a field is there (`When`, `If`) or how long
a list is (`Count`). Words that only give structure (flags, counts, padding) are `ClassVar`s and never reach the user.

construct could describe the same formats, but its interpreter took twenty times as long over real appearance updates,
which is a stall in a crowded town, and its compiler accepts truncated input. So, as `dataclasses` does for `__init__`,
a pair of plain functions is generated for a class when it is first used. Only our declarations go into their source.
"""

import inspect
import struct
import types
from collections.abc import Iterator
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from functools import cache
from itertools import groupby
from typing import Annotated, Any, Union, get_args, get_origin

from .encodings import PLAIN, Codec, list_of, number, read_items, table_of


@dataclass(frozen=True)
class When:
    """The field is there when `word` has `bit`. Writing sets the bit for a value that is not the field's default."""

    bit: int
    word: str = "_flags"
    clear: bool = False  # The bit says instead that the field is left out.


@dataclass(frozen=True)
class If:
    """The field is there when this expression over earlier fields holds."""

    condition: str


@dataclass(frozen=True)
class Count:
    """The list has no count of its own; its length is this expression over earlier fields."""

    length: str


@dataclass(frozen=True)
class Derived:
    """The field takes no bytes: it is this expression over earlier fields."""

    value: str


@dataclass(frozen=True)
class Word:
    """A number that is no field. It is written as `value`, an expression over the fields, plus any `When` bits."""

    value: str = "0"
    code: str = "I"
    when: When | None = None


@dataclass(frozen=True)
class Remaining:
    """A u32 that counts the bytes after it, plus `excess`. Reading ignores it."""

    excess: int = 0


class Align:
    """Zeros up to a multiple of four, counted from the opcode."""


@dataclass
class Step:
    """One field or hidden word of a class, in wire order."""

    name: str
    codec: Codec | None = None
    marker: Word | Remaining | Align | Derived | Count | None = None
    when: When | None = None
    conditions: list[str] = field(default_factory=list)
    default: Any = None  # A function that makes the value of an absent field.
    annotation: Any = None

    @property
    def test(self) -> str:
        tests = [f"({condition})" for condition in self.conditions]
        if self.when:
            tests.append(f"{'not ' * self.when.clear}{self.when.word} & {self.when.bit}")
        return " and ".join(tests)

    @property
    def code(self) -> str:
        return self.codec.code if self.codec and not isinstance(self.marker, Count) else ""


def split(annotation: Any) -> tuple[Any, list[Any]]:
    """The bare type under any `Annotated` and `| None`, and the extras found on the way."""
    extras: list[Any] = []
    while get_origin(annotation) in (Annotated, Union, types.UnionType):
        if get_origin(annotation) is Annotated:
            extras += reversed(annotation.__metadata__)
        annotation = get_args(annotation)[0]
    return annotation, extras


def codec_for(annotation: Any) -> Codec:
    bare, extras = split(annotation)
    for extra in extras:
        if isinstance(extra, Codec):
            return extra
    if get_origin(bare) is list:
        return list_of(codec_for(*get_args(bare)))
    if get_origin(bare) is dict:
        return table_of(*map(codec_for, get_args(bare)))
    return PLAIN.get(bare) or class_codec(bare)


@cache
def steps_of(cls: type) -> list[Step]:
    defaults: dict[str, Any] = dict.fromkeys(getattr(cls, "_fields", ()), MISSING)
    for entry in fields(cls) if is_dataclass(cls) else ():
        defaults[entry.name] = entry.default_factory if entry.default is MISSING else lambda value=entry.default: value
    steps = []
    for base in reversed(cls.__mro__):
        for name, annotation in inspect.get_annotations(base).items():
            if name in defaults:
                steps.append(_field_step(name, annotation, defaults[name]))
            elif isinstance(marker := getattr(cls, name, None), Word):
                steps.append(Step(name, number(marker.code), marker, marker.when, default=int))
            elif isinstance(marker, Remaining | Align):
                steps.append(Step(name, marker=marker))
    return steps


def _field_step(name: str, annotation: Any, default: Any) -> Step:
    bare, extras = split(annotation)
    step = Step(name, default=default, annotation=annotation)
    for extra in extras:
        if isinstance(extra, When):
            step.when = extra
        elif isinstance(extra, If):
            step.conditions.append(extra.condition)
        elif isinstance(extra, Count | Derived):
            step.marker = extra
    if not isinstance(step.marker, Derived):
        step.codec = codec_for(get_args(bare)[0] if step.marker else annotation)
    return step


@cache
def class_codec(cls: Any) -> Codec:
    """The codec of a dataclass or NamedTuple."""
    steps = steps_of(cls)
    # Generated names end in an underscore, which no field's does.
    scope: dict[str, Any] = {"cls_": cls, "items_": read_items, "patch_": struct.Struct("<I").pack_into}
    for step in steps:
        scope[f"{step.name}_default_"] = step.default
        if step.codec:
            scope[f"{step.name}_read_"], scope[f"{step.name}_write_"] = step.codec.read, step.codec.write
    source = "def read(data_, at_):\n    " + "\n    ".join(_reading(steps, scope))
    source += "\ndef write(out_, self_):\n    " + "\n    ".join(_writing(steps))
    exec(compile(source, f"<layout of {cls.__name__}>", "exec"), scope)
    return Codec(scope["read"], scope["write"])


def _reading(steps: list[Step], scope: dict[str, Any]) -> Iterator[str]:
    def unpack(run: list[Step]) -> str:
        form = struct.Struct("<" + "".join(step.code for step in run))
        scope[f"{run[0].name}_unpack_"] = form.unpack_from
        return f"{', '.join(step.name for step in run)}, = {run[0].name}_unpack_(data_, at_); at_ += {form.size}"

    for plain, run in groupby(steps, lambda step: bool(step.code) and not step.test):
        if plain:
            yield unpack(list(run))
            continue
        for step in run:
            name = step.name
            match step.marker:
                case Align():
                    line = "at_ = (at_ + 3) & ~3"
                case Remaining():
                    line = "at_ += 4"
                case Derived(value):
                    line = f"{name} = {value}"
                case Count(length):
                    line = f"{name}, at_ = items_({name}_read_, {length}, data_, at_)"
                case _:
                    line = unpack([step]) if step.code else f"{name}, at_ = {name}_read_(data_, at_)"
            if step.test:
                yield f"if {step.test}: {line}"
                yield f"else: {name} = " + ("None" if step.default() is None else f"{name}_default_()")
            else:
                yield line
    yield f"return cls_({', '.join(step.name for step in steps if step.annotation)}), at_"


def _writing(steps: list[Step]) -> Iterator[str]:
    yield from (f"{step.name} = self_.{step.name}" for step in steps if step.annotation)
    yield from (f"{step.name} = {step.marker.value}" for step in steps if isinstance(step.marker, Word))
    # Backwards, since a word of flags can itself be announced by an earlier one.
    for step in reversed(steps):
        if when := step.when:
            yield f"if {step.name} {'==' if when.clear else '!='} {step.name}_default_(): {when.word} |= {when.bit}"
    for step in steps:
        match step.marker:
            case Align():
                line = "out_ += bytes(-len(out_) & 3)"
            case Remaining():
                line = f"out_ += bytes(4); {step.name} = len(out_)"
            case Derived():
                continue
            case Count():
                line = f"[{step.name}_write_(out_, item_) for item_ in {step.name}]"
            case _:
                line = f"{step.name}_write_(out_, {step.name})"
        yield f"if {step.test}: {line}" if step.test else line
    for step in steps:
        if isinstance(step.marker, Remaining):
            yield f"patch_(out_, {step.name} - 4, len(out_) - {step.name} + {step.marker.excess})"
    yield "return"
