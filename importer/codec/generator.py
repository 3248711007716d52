"""Generates the source of readers and writers from a class's steps.

construct's interpreter takes twenty times as long over real appearance updates, which is a stall in a crowded town,
and its compiler accepts truncated input. So, as `dataclasses` does for `__init__`, a plain function is generated for a
class when it is first read or written.
"""

import struct
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any

from importer.errors import FormatError

from .containers import fitting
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
    steps_of,
)
from .encodings import PLAIN, Codec, Read, Write
from .errors import WRITE_ERRORS, FieldError, located
from .source import bind, bind_late, define, indented

Codecs = Mapping[str, Any]  # By the name of their step.
ReadEntries = Callable[[int, bytes, int], tuple[Any, int]]  # From a count, the data and an offset.


def generate_reader(cls: type, codecs: Codecs) -> Read:
    scope = scope_of(cls)
    reader: Read = _define(f"reader of {cls.__name__}", "data_, at_", _reading(cls, codecs, scope), scope)
    return reader


def generate_writer(cls: type, codecs: Codecs) -> Write:
    scope = scope_of(cls)
    lines = ["field_ = ''", "try:", *indented(_writing(steps_of(cls), codecs, scope))]
    lines.append(f"except {bind(scope, WRITE_ERRORS)} as error_:")
    lines.append(f"    raise {bind(scope, located)}(error_, field_) from None")
    writer: Write = _define(f"writer of {cls.__name__}", "out_, self_", lines, scope)
    return writer


def generate_rows_reader(codecs: list[Codec], comprehension: str) -> ReadEntries:
    """Reads entries of fixed size with one `iter_unpack`."""
    scope: dict[str, Any] = {}
    names: list[str] = []
    form = struct.Struct("<" + "".join(codec.code for codec in codecs))
    entry = ": ".join(codec.assemble(names, scope) for codec in codecs)
    rows = f"{entry} for {', '.join(names)}, in {bind(scope, form.iter_unpack)}(data_[at_:end_])"
    lines = [
        f"if not count_: return {comprehension % ''}, at_",
        f"end_ = at_ + {form.size} * fitting_(count_, {form.size}, data_, at_)",
        f"return {comprehension % rows}, end_",
    ]
    reader: ReadEntries = _define("rows", "count_, data_, at_", lines, scope)
    return reader


def read_excess(data: bytes, at: int) -> tuple[int, int]:
    size, at = PLAIN[int].read(data, at)
    return size - (len(data) - at), at


def _define(title: str, head: str, lines: Iterator[str] | list[str], scope: dict[str, Any]) -> Any:
    scope |= {"new_": tuple.__new__, "fitting_": fitting, "FormatError_": FormatError, "FieldError_": FieldError}
    return define(title, head, lines, scope)


def construction(cls: Any, values: Mapping[str, str], scope: dict[str, Any]) -> str:
    names = [step.name for step in fields_of(cls)]
    if issubclass(cls, tuple):
        return f"new_({bind(scope, cls)}, ({''.join(values[name] + ', ' for name in names)}))"
    keywords = [name for name in names if cls.__dataclass_fields__[name].kw_only]
    arguments = [values[name] for name in names if name not in keywords] + [f"{n}={values[n]}" for n in keywords]
    return f"{bind(scope, cls)}({', '.join(arguments)})"


def _returning(cls: Any, scope: dict[str, Any]) -> Iterator[str]:
    """Filling a dataclass's slots here saves the call of `__init__`."""
    names = [step.name for step in fields_of(cls)]
    if issubclass(cls, tuple) or cls.__dataclass_params__.frozen or hasattr(cls, "__post_init__"):
        yield f"return {construction(cls, {name: name for name in names}, scope)}, at_"
    else:
        yield f"self_ = {bind(scope, object.__new__)}({bind(scope, cls)})"
        yield from (f"self_.{name} = {name}" for name in names)
        yield "return self_, at_"


def _method(step: Step, name: str, codecs: Codecs, scope: dict[str, Any]) -> str:
    """An expression for a method of the step's codec."""
    if isinstance(step.marker, Using):
        return f"({step.marker.codec}).{name}"
    if isinstance(step.marker, Switch):
        return f"{bind(scope, codecs[step.name].case)}({step.marker.selector}).{name}"
    if step.test:
        return bind_late(scope, lambda: getattr(codecs[step.name], name))
    return bind(scope, getattr(codecs[step.name], name))


def _unpacking(run: list[Step], codecs: Codecs, scope: dict[str, Any]) -> str:
    form = struct.Struct("<" + "".join(codecs[step.name].code for step in run))
    names: list[str] = []
    assignments = []
    for step in run:
        value = codecs[step.name].assemble(names, scope)
        if value == names[-1]:
            names[-1] = step.name
        else:
            assignments.append(f"; {step.name} = {value}")
    unpack = bind(scope, form.unpack_from)
    return f"{', '.join(names)}, = {unpack}(data_, at_){''.join(assignments)}; at_ += {form.size}"


def _reading(cls: type, codecs: Codecs, scope: dict[str, Any]) -> Iterator[str]:
    """Neighbours that are stored under the same condition share one test, and those of fixed size one `unpack`."""

    def absent(step: Step) -> str:
        literal = type(step.absent) in (type(None), int, float, bool, str, bytes) or repr(step.absent) == "[]"
        return f"{step.name} = {repr(step.absent) if literal else bind(scope, step.default) + '()'}"

    for test, group in groupby(steps_of(cls), lambda step: step.test):
        alike, lines = list(group), []
        for fixed, neighbours in groupby(alike, lambda step: bool(step.name in codecs and codecs[step.name].code)):
            run = list(neighbours)
            lines += [_unpacking(run, codecs, scope)] if fixed else [_step(step, codecs, scope) for step in run]
        if test:
            lines = [f"if {test}:", *indented(lines), f"else: {'; '.join(map(absent, alike))}"]
        yield from lines
    yield from _returning(cls, scope)


def _step(step: Step, codecs: Codecs, scope: dict[str, Any]) -> str:
    """The line that reads a step that is not of fixed size."""
    match marker := step.marker:
        case Align():
            return "at_ = (at_ + 3) & ~3"
        case Remaining():
            return f"{step.name}, at_ = {bind(scope, read_excess)}(data_, at_)"
        case Check():
            return f"if not ({marker.condition}): raise FormatError_(f{marker.cause!r}, at_)"
        case Derived():
            return f"{step.name} = {marker.value}"
        case Count():
            entries = f"{_method(step, 'read_entries', codecs, scope)}(count_, data_, at_)"
            if getattr(codecs[step.name], "container", None) is list:
                return f"{step.name}, at_ = {entries} if (count_ := {marker.length}) else ([], at_)"
            return f"count_ = {marker.length}; {step.name}, at_ = {entries}"
    return f"{step.name}, at_ = {_method(step, 'read', codecs, scope)}(data_, at_)"


def _writing(steps: list[Step], codecs: Codecs, scope: dict[str, Any]) -> Iterator[str]:
    def blame(step: Step) -> str:
        """A word that counts a list is named after it, so that a count too large is reported under the list's name."""
        return f"field_ = {step.name.lstrip('_')!r}"

    def is_given(step: Step) -> str:
        if step.absent is None:
            return f"{step.name} is not None"
        return f"len({step.name})" if step.absent in ([], ()) else f"{step.name} != {bind(scope, step.absent)}"

    yield from (f"{step.name} = self_.{step.name}" for step in steps if step.annotation)
    yield from (f"{blame(step)}; {step.name} = {step.marker.value}" for step in steps if isinstance(step.marker, Word))
    # Backwards, since a word of flags can itself be announced by an earlier one.
    for step in reversed(steps):
        if when := step.when:
            stored, omitted = f"{when.word} |= {when.bit}", f"{when.word} &= ~{when.bit}"
            yield blame(step)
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
                lines.append(f"{_method(step, 'write_entries', codecs, scope)}(out_, {name})")
            case _:
                lines.append(f"{_method(step, 'write', codecs, scope)}(out_, {name})")
        if not step.test:
            yield from lines
            continue
        yield f"if {step.test}:"
        yield from indented(lines)
        if only := find(step.extras, OnlyIf):
            yield f"elif {is_given(step)}: {blame(step)}; raise FieldError_({f'is stored only if {only.condition}'!r})"
    for step in steps:
        if isinstance(step.marker, Remaining):
            patch = bind(scope, struct.Struct("<I").pack_into)
            yield f"{patch}(out_, {step.name} - 4, len(out_) - {step.name} + {step.marker.excess})"
    yield "return"
