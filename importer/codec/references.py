"""The ids of other records that a declared value holds: those in its `DataId` and packed id fields."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, get_args, get_origin

from .composites import OneOf
from .declaration import JsonAs, Step, Switch, fields_of, find, split
from .encodings import Codec

Collect = Callable[[Any, list[int]], None]


def collect_references(value: Any, found: list[int]) -> None:
    """Adds the ids in a dataclass or NamedTuple to `found`, with any repeats and zeros."""
    cls: type = type(value)
    for name, collect, switch in _referring_fields(cls):
        if not (item := getattr(value, name)):
            continue
        if switch:
            collect = _collector(switch.cases[getattr(value, switch.selector)])
        if collect is _collect_id:
            found.append(item)
        elif collect:
            collect(item, found)


def referring_names(cls: type) -> set[str]:
    """The fields that can hold ids, at any depth."""
    return {name for name, _, _ in _referring_fields(cls)}


def _collect_id(value: int, found: list[int]) -> None:
    found.append(value)


@cache
def _referring_fields(cls: type) -> list[tuple[str, Collect | None, Switch | None]]:
    return [
        (step.name, _collector(step.annotation), find(step.extras, Switch))
        for step in fields_of(cls)
        if _step_refers(step, (cls,)) or (_holds(step.annotation, cls) and _may_refer(cls, ()))
    ]


def _holds(annotation: Any, cls: type) -> bool:
    return annotation is cls or any(_holds(member, cls) for member in get_args(annotation))


def _step_refers(step: Step, visiting: tuple[type, ...]) -> bool:
    return isinstance(step.marker, Switch) or _may_refer(step.annotation, visiting)


def _may_refer(annotation: Any, visiting: tuple[type, ...]) -> bool:
    bare, extras = split(annotation)
    codec = find(extras, Codec)
    if isinstance(codec, OneOf):
        return any(_may_refer(cls, visiting) for cls in codec.classes.values())
    if get_origin(bare):
        return not find(extras, JsonAs) and any(_may_refer(member, visiting) for member in get_args(bare))
    if hasattr(bare, "_fields") or hasattr(bare, "__dataclass_fields__"):
        return bare not in visiting and any(_step_refers(step, (*visiting, bare)) for step in fields_of(bare))
    return bool(codec and codec.reference)


@cache
def _collector(annotation: Any) -> Collect | None:
    if not _may_refer(annotation, ()):
        return None
    bare, _ = split(annotation)
    origin, members = get_origin(bare), get_args(bare)
    if origin in (list, Sequence):
        return _each(_collector(members[0]))
    if origin not in (dict, Mapping):
        return _collect_id if bare is int else collect_references
    keys, values = _each(_collector(members[0])), _each(_collector(members[1]))

    def collect(table: Mapping[Any, Any], found: list[int]) -> None:
        keys(table, found)
        values(table.values(), found)

    return collect


def _each(collect: Collect | None) -> Collect:
    def collect_each(items: Any, found: list[int]) -> None:
        if collect is _collect_id:
            found += items
        elif collect:
            for item in items:
                collect(item, found)

    return collect_each
