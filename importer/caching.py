"""Remembering results, and dropping what an object has derived from the dats after they have changed."""

from collections.abc import Callable
from functools import cached_property
from typing import Any


class Memo(dict[Any, Any]):
    """`memo[key]` is `function(key)`, remembered. A hit takes half the time of `lru_cache`'s. It empties when full."""

    __slots__ = ("_function", "_limit")

    def __init__(self, function: Callable[[Any], Any], limit: int = 4096) -> None:
        self._function, self._limit = function, limit

    def __missing__(self, key: Any) -> Any:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._function(key)
        return value


def clear_caches(owner: object) -> None:
    """Clears each `cached_property` of `owner`, and each `lru_cache` that it holds as an attribute."""
    for name, value in list(vars(owner).items()):
        if isinstance(getattr(type(owner), name, None), cached_property):
            del vars(owner)[name]
        elif hasattr(value, "cache_clear"):
            value.cache_clear()
