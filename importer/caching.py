"""Dropping what an object has derived from the dats, after they have changed."""

from functools import cached_property


def clear_caches(owner: object) -> None:
    """Clears each `cached_property` of `owner`, and each `lru_cache` that it holds as an attribute."""
    for name, value in list(vars(owner).items()):
        if isinstance(getattr(type(owner), name, None), cached_property):
            del vars(owner)[name]
        elif hasattr(value, "cache_clear"):
            value.cache_clear()
