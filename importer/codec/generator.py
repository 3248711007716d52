"""Generates the source of readers and writers from a class's steps.

construct's interpreter takes twenty times as long over real appearance updates, which is a stall in a crowded town,
and its compiler accepts truncated input. So, as `dataclasses` does for `__init__`, a plain function is generated for a
class when it is first read or written. Only declarations go into its source. Generated names end in an underscore.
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

Codecs = Mapping[str, Any]  # By the name of their step.
ReadEntries = Callable[[int, bytes, int], tuple[Any, int]]  # From a count, the data and an offset.


def generate_reader(cls: type, codecs: Codecs) -> Read:
    scope = scope_of(cls)
    reader: Read = _define(f"reader of {cls.__name__}", "data_, at_", _reading(cls, codecs, scope), scope)
    return reader


def generate_writer(cls: type, codecs: Codecs) -> Write:
    scope = scope_of(cls)
    lines = ["field_ = ''", "try:", *(f"    {line}" for line in _writing(steps_of(cls), codecs, scope))]
    lines.append(f"except {_bind(scope, WRITE_ERRORS)} as error_:")
    lines.append(f"    raise {_bind(scope, located)}(error_, field_) from None")
    writer: Write = _define(f"writer of {cls.__name__}", "out_, self_", lines, scope)
    return writer


def generate_rows_reader(codecs: list[Codec], comprehension: str) -> ReadEntries:
    """Reads entries of fixed size with one `iter_unpack`."""
    scope: dict[str, Any] = {}
    names: list[str] = []
    form = struct.Struct("<" + "".join(codec.code for codec in codecs))
    entry = ": ".join(codec.assemble(names, scope) for codec in codecs)
    rows = f"{entry} for {', '.join(names)}, in {_bind(scope, form.iter_unpack)}(data_[at_:end_])"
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
    exec(compile("\n    ".join((f"def function_({head}):", *lines)), f"<{title}>", "exec"), scope)
    return scope["function_"]


def _bind(scope: dict[str, Any], value: Any) -> str:
    scope[name := f"bound{len(scope)}_"] = value
    return name


def construction(cls: Any, values: Mapping[str, str], scope: dict[str, Any]) -> str:
    names = [step.name for step in fields_of(cls)]
    if issubclass(cls, tuple):
        return f"new_({_bind(scope, cls)}, ({''.join(values[name] + ', ' for name in names)}))"
    keywords = [name for name in names if cls.__dataclass_fields__[name].kw_only]
    arguments = [values[name] for name in names if name not in keywords] + [f"{n}={values[n]}" for n in keywords]
    return f"{_bind(scope, cls)}({', '.join(arguments)})"


def _method(step: Step, name: str, codecs: Codecs, scope: dict[str, Any]) -> str:
    """An expression for a method of the step's codec."""
    if isinstance(step.marker, Using):
        return f"({step.marker.codec}).{name}"
    if isinstance(step.marker, Switch):
        return f"{_bind(scope, codecs[step.name].case)}({step.marker.selector}).{name}"
    return _bind(scope, getattr(codecs[step.name], name))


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
    return (
        f"{', '.join(names)}, = {_bind(scope, form.unpack_from)}(data_, at_); at_ += {form.size}{''.join(assignments)}"
    )


def _reading(cls: type, codecs: Codecs, scope: dict[str, Any]) -> Iterator[str]:
    steps, of_fixed_size = steps_of(cls), {name for name, codec in codecs.items() if codec.code}
    for fixed, run in groupby(steps, lambda step: step.name in of_fixed_size and not step.test):
        if fixed:
            yield _unpacking(list(run), codecs, scope)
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
                    line = f"{name}, at_ = {_method(step, 'read_entries', codecs, scope)}({marker.length}, data_, at_)"
                case _ if name in of_fixed_size:
                    line = _unpacking([step], codecs, scope)
                case _:
                    line = f"{name}, at_ = {_method(step, 'read', codecs, scope)}(data_, at_)"
            if step.test:
                literal = type(step.absent) in (type(None), int, bool, str, bytes)
                yield f"if {step.test}: {line}"
                yield f"else: {name} = {repr(step.absent) if literal else _bind(scope, step.default) + '()'}"
            else:
                yield line
    yield f"return {construction(cls, {step.name: step.name for step in steps}, scope)}, at_"


def _writing(steps: list[Step], codecs: Codecs, scope: dict[str, Any]) -> Iterator[str]:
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
        yield from (f"    {line}" for line in lines)
        if only := find(step.extras, OnlyIf):
            yield f"elif {is_given(step)}: {blame(step)}; raise FieldError_({f'is stored only if {only.condition}'!r})"
    for step in steps:
        if isinstance(step.marker, Remaining):
            patch = _bind(scope, struct.Struct("<I").pack_into)
            yield f"{patch}(out_, {step.name} - 4, len(out_) - {step.name} + {step.marker.excess})"
    yield "return"
