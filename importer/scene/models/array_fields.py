"""Dataclass fields stored in one float array per object, so that numpy can read many objects at once."""

from array import array
from collections.abc import Callable
from itertools import count
from struct import Struct
from typing import Any, Generic, Protocol, TypeVar, cast

T = TypeVar("T")
N = TypeVar("N", int, float)
V = TypeVar("V", bound=tuple[float, ...])

#: This column gets a new, unique value whenever a `ChangeFlaggedField` changes.
REVISION = 0
_revisions = count(1)


class Owner(Protocol):
    numbers: "array[float]"


class Number(Generic[N]):
    def __init__(self, column: int, default: N) -> None:
        self._column = column
        self._default: N = default
        self._kind: Callable[[float], N] = type(default)

    def __get__(self, owner: Owner | None, _: object = None) -> N:
        return self._default if owner is None else self._kind(owner.numbers[self._column])

    def __set__(self, owner: Owner, value: N) -> None:
        owner.numbers[self._column] = value


class Numbers(Generic[V]):
    def __init__(self, first_column: int, default: V) -> None:
        self._offset, self._default, self._layout = first_column * 8, default, Struct(f"{len(default)}d")

    def __get__(self, owner: Owner | None, _: object = None) -> V:
        return self._default if owner is None else cast(V, self._layout.unpack_from(owner.numbers, self._offset))

    def __set__(self, owner: Owner, value: V) -> None:
        self._layout.pack_into(owner.numbers, self._offset, *value)


class ChangeFlaggedField(Generic[T]):
    """A field of any kind that rarely changes. The array shows only that it has."""

    def __init__(self, default: T) -> None:
        self._default = default

    def __set_name__(self, _: type, name: str) -> None:
        self._name = f"_{name}"

    def __get__(self, owner: Any, _: object = None) -> T:
        value: T = getattr(owner, self._name, self._default)
        return value

    def __set__(self, owner: Owner, value: T) -> None:
        if value != getattr(owner, self._name, None):
            setattr(owner, self._name, value)
            owner.numbers[REVISION] = next(_revisions)
