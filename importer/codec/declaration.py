"""The markers that a declaration uses, and the steps, in stored order, that a class's annotations amount to.

Fields are stored in the order declared. `Annotated` extras say when a field is there or how long it is. Words that
only give structure (flags, counts, padding) are class attributes and never reach the user. An *expression* is Python
over the fields and words, and may use the names of the class's module. In a `Word`, `self_` is the whole value.

The markers are plain classes because every command imports them, and dataclasses are slow to define.
"""

import re
import sys
import types
from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, ForwardRef, TypeVar, Union, get_args, get_origin

_C = TypeVar("_C", bound=type)
_ORIGINALS: dict[type, type] = {}


class When:
    """The field is there when `word` has `bit`; with `clear`, when it has not. Writing sets the bit to suit."""

    def __init__(self, bit: int, word: str = "_flags", clear: bool = False) -> None:
        self.bit, self.word, self.clear = bit, word, clear


class If:
    """The field is there when this expression over earlier fields holds."""

    def __init__(self, condition: str) -> None:
        self.condition = condition


class OnlyIf(If):
    """As `If`, but a value that would be left out is refused and not dropped."""


class Count:
    """The list, dict or bytes has no count of its own; its length is this expression over earlier fields."""

    def __init__(self, length: str) -> None:
        self.length = length


class Derived:
    """The field takes no bytes: it is this expression over earlier fields."""

    def __init__(self, value: str) -> None:
        self.value = value


class Using:
    """The field's Codec is this expression over earlier fields."""

    def __init__(self, codec: str) -> None:
        self.codec = codec


class Switch:
    """The field's type is the annotation that `cases` has for the value of an earlier field."""

    def __init__(self, selector: str, cases: Mapping[Any, Any]) -> None:
        self.selector, self.cases = selector, cases


class After:
    """The field is stored straight after the one named, or first for "", whatever its place in the class."""

    def __init__(self, name: str) -> None:
        self.name = name


class Storage:
    """The field only serves to write back the same bytes. JSON has it unless it is the default or not `needed`."""

    def __init__(self, needed: Callable[[Any], bool] = lambda value: True) -> None:
        self.needed = needed


class JsonAs:
    """In JSON the field is of another type, to which `dump` converts it and from which `load` converts it back."""

    def __init__(self, annotation: Any, dump: Callable[[Any], Any], load: Callable[[Any], Any]) -> None:
        self.annotation, self.dump, self.load = annotation, dump, load


class Hidden:
    """A step that is no field. `after` places it as `After` does a field."""

    after: str | None = None


class Word(Hidden):
    """A number, or a tuple of them, that is written as `value`, an expression, plus any `When` bits."""

    def __init__(self, value: str = "0", code: str = "I", when: When | None = None, after: str | None = None) -> None:
        self.value, self.code, self.when, self.after = value, code, when, after


class Remaining(Hidden):
    """A u32 that counts the bytes after it, plus `excess`, a number or a field. Reading gives the excess found."""

    def __init__(self, excess: int | str = 0) -> None:
        self.excess = excess


class Align(Hidden):
    """Zeros up to a multiple of four, counted from the start of the record or message."""


class Check(Hidden):
    """Reading and writing both fail unless `condition` holds. `cause` is the body of an f-string."""

    def __init__(self, condition: str, cause: str, after: str | None = None) -> None:
        self.condition, self.cause, self.after = condition, cause, after


def with_hidden(**steps: Hidden) -> Callable[[_C], _C]:
    """Decorates a NamedTuple, which allows no ClassVar, with hidden steps. Those without `after` come last."""

    def decorate(cls: _C) -> _C:
        for name, step in steps.items():
            setattr(cls, name, step)
        return cls

    return decorate


def stored_as(original: type) -> Callable[[_C], _C]:
    """Decorates a class that only gives other names to the fields of `original`, which says how they are stored."""

    def decorate(cls: _C) -> _C:
        _ORIGINALS[cls] = original
        return cls

    return decorate


class Step:
    """One field or hidden word of a class. Only a field has an `annotation`."""

    def __init__(self, name: str, annotation: Any = None, default: Any = None, marker: Hidden | None = None) -> None:
        self.name, self.annotation = name, annotation
        self.default: Callable[[], Any] | None = default
        self.bare, self.extras = split(annotation)
        self.marker: Any = marker or find(self.extras, (Count, Derived, Using, Switch))
        self.when: When | None = getattr(marker, "when", None) or find(self.extras, When)
        self.conditions = [extra.condition for extra in self.extras if isinstance(extra, If)]

    @property
    def absent(self) -> Any:
        """The value of a field that is not stored."""
        if not self.annotation:
            return 0
        return None if self.default is None or None in self.extras else self.default()

    @property
    def test(self) -> str:
        tests = [f"({condition})" for condition in self.conditions]
        if self.when:
            tests.append(f"{'not ' * self.when.clear}{self.when.word} & {self.when.bit}")
        return " and ".join(tests)


def split(annotation: Any) -> tuple[Any, list[Any]]:
    """The bare type under any `Annotated` and `| None`, and the extras on the way, outermost first. None is one."""
    extras: list[Any] = []
    while True:
        origin = get_origin(annotation)
        if origin is Annotated:
            extras += reversed(annotation.__metadata__)
        elif origin in (Union, types.UnionType) and get_args(annotation)[1:] == (types.NoneType,):
            extras.append(None)
        else:
            return annotation, extras
        annotation = get_args(annotation)[0]


def find(extras: list[Any], kind: Any) -> Any:
    for extra in extras:
        if isinstance(extra, kind):
            return extra
    return None


def scope_of(cls: type) -> dict[str, Any]:
    """The names that a class's expressions may use, in a dict that the caller may add to."""
    scope: dict[str, Any] = {}
    for base in reversed(cls.__mro__[:-1]):
        scope |= vars(sys.modules[base.__module__])
    return scope


def _constant(value: Any) -> Callable[[], Any]:
    return lambda: value


def _defaults(cls: Any) -> dict[str, Any]:
    """For each field, in the constructor's order, a function that gives its default, or None."""
    if issubclass(cls, tuple):
        return dict.fromkeys(cls._fields) | {name: _constant(value) for name, value in cls._field_defaults.items()}
    import dataclasses  # Layouts need none, and their commands start sooner without it.

    missing = dataclasses.MISSING
    factories = {
        field.name: field.default_factory if field.default is missing else _constant(field.default)
        for field in dataclasses.fields(cls)
    }
    return {name: None if factory is missing else factory for name, factory in factories.items()}


@cache
def fields_of(cls: Any) -> list[Step]:
    """The fields of a dataclass or NamedTuple, in the order declared."""
    steps = {step.name: step for step in steps_of(cls)}
    return [steps[name] for name in _defaults(cls)]


@cache
def steps_of(cls: Any) -> list[Step]:
    defaults = _defaults(cls)
    annotations: dict[str, Any] = {}
    for base in reversed(cls.__mro__):
        annotations |= getattr(base, "__annotations__", {})
    if original := _ORIGINALS.get(cls):
        return _renamed_steps(original, defaults, annotations)
    steps = []
    for name in annotations | vars(cls):
        if name in defaults:
            annotation = annotations[name]
            if isinstance(annotation, str | ForwardRef):
                annotation = eval(getattr(annotation, "__forward_arg__", annotation), scope_of(cls))  # type: ignore[arg-type]
            steps.append(Step(name, annotation, defaults[name]))
        elif isinstance(marker := getattr(cls, name, None), Hidden):
            steps.append(Step(name, marker=marker))
    for step in steps[:]:
        moved = find(step.extras, After)
        if (after := moved.name if moved else getattr(step.marker, "after", None)) is not None:
            steps.remove(step)
            steps.insert([earlier.name for earlier in steps].index(after) + 1 if after else 0, step)
    return steps


def _renamed_steps(original: type, defaults: dict[str, Any], annotations: dict[str, Any]) -> list[Step]:
    names = dict(zip(_defaults(original), defaults, strict=True))
    steps = []
    for step in steps_of(original):
        if name := names.get(step.name):
            steps.append(Step(name, Annotated[(annotations[name], *reversed(step.extras))], defaults[name]))
        elif isinstance(word := step.marker, Word):
            value = re.sub(r"\w+", lambda match: names.get(match[0], match[0]), word.value)
            steps.append(Step(step.name, marker=Word(value, word.code, word.when)))
        else:
            steps.append(step)
    return steps
