"""What differs between two snapshots, element by element and field by field."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from importer.golden.snapshot import Snapshot
from importer.ids import format_id
from importer.layout.describe import Json

_SIMPLE_FIELDS = ("type", "widget", "z_level", "read_order", "edges", "default_state")


class ElementChange(NamedTuple):
    kind: str
    """`added`, `removed`, `moved` or `changed`."""
    path: str
    name: str | None = None
    field: str | None = None
    before: Any = None
    after: Any = None

    def detail(self) -> str:
        if self.field is None:
            return ""
        before, after = ("none" if value is None else json.dumps(value).replace('"', "") for value in self[4:])
        return f"{self.field}: {before} -> {after}"


def compare_snapshots(before: Snapshot, after: Snapshot) -> list[ElementChange]:
    """Elements are matched by path, and compared in the fields that both sides record."""
    changes = []
    if before.size and after.size and before.size != after.size:
        changes.append(
            ElementChange("changed", format_id(after.layout or 0), None, "design size", before.size, after.size)
        )
    old, new = _comparable(before, after), _comparable(after, before)
    labels = {group: before.names.get(group, {}) | after.names.get(group, {}) for group in ("states", "properties")}
    pairs = {path: path for path in old if path in new}
    for old_path, new_path in _reparented(old.keys() - pairs.keys(), new.keys() - pairs.keys()):
        pairs[old_path] = new_path
        if pairs.get(_parent(old_path)) != _parent(new_path):
            name = new[new_path].get("name")
            changes.append(ElementChange("moved", new_path, name, "parent", _parent(old_path), _parent(new_path)))
    changes += [ElementChange("removed", path, old[path].get("name")) for path in old.keys() - pairs.keys()]
    changes += [ElementChange("added", path, new[path].get("name")) for path in new.keys() - set(pairs.values())]
    for old_path, path in pairs.items():
        name = new[path].get("name") or old[old_path].get("name")
        for field, was, now in _differing_fields(old[old_path], new[path], labels):
            kind = "moved" if field == "rect" and was[:2] != now[:2] else "changed"
            changes.append(ElementChange(kind, path, name, field, was, now))
    return sorted(changes, key=lambda change: change.path)


def _comparable(snapshot: Snapshot, other: Snapshot) -> dict[str, Json]:
    """OpenAC's files hold one element's subtree and each state's first image, so against one, so must we."""
    if snapshot.from_openac or not other.from_openac:
        return snapshot.elements
    root = next(iter(other.elements))
    top = min((path for path in snapshot.elements if path.endswith(root)), key=len, default=None)
    return {
        path.removeprefix((top or root).removesuffix(root)): element | {"sprites": _first_images(element)}
        for path, element in snapshot.elements.items()
        if top is None or path.startswith(top)
    }


def _first_images(element: Json) -> dict[str, list[str]]:
    sprites = element.get("sprites", {}).items()
    return {state: images[:1] for state, images in sprites if images and images[0] != format_id(0)}


def _parent(path: str) -> str:
    return path.rpartition("/")[0]


def _reparented(removed: set[str], added: set[str]) -> Iterator[tuple[str, str]]:
    """Pairs an element that left one place with the one that appeared elsewhere, parents first.

    Ids repeat, so this takes an id that left once and appeared once, or else a child of a pair already made.
    """

    def last_id(path: str) -> str:
        return path.rpartition("/")[2]

    left, appeared = Counter(map(last_id, removed)), Counter(map(last_id, added))
    unique = {last_id(path): path for path in added if left[last_id(path)] == appeared[last_id(path)] == 1}
    paired: dict[str, str] = {}
    for path in sorted(removed):
        beneath_pair = f"{paired.get(_parent(path))}/{last_id(path)}"
        if partner := beneath_pair if beneath_pair in added else unique.get(last_id(path)):
            paired[path] = partner
            yield path, partner


def _differing_fields(old: Json, new: Json, labels: dict[str, dict[str, str]]) -> Iterator[tuple[str, Any, Any]]:
    for field in "rect", *_SIMPLE_FIELDS:
        if field in old and field in new and old[field] != new[field]:
            yield field, old[field], new[field]
    if "sprites" in old and "sprites" in new:
        for state, was, now in _differing_keys(old["sprites"], new["sprites"]):
            yield f"sprites[{labels['states'].get(state, state)}]", was, now
    if "properties" in old and "properties" in new:
        for state, old_values, new_values in _differing_keys(old["properties"], new["properties"]):
            for key, was, now in _differing_keys(old_values or {}, new_values or {}):
                yield (
                    f"properties[{labels['states'].get(state, state)}].{labels['properties'].get(key) or key}",
                    was,
                    now,
                )


def _differing_keys(old: Json, new: Json) -> Iterator[tuple[str, Any, Any]]:
    if old != new:
        yield from ((key, old.get(key), new.get(key)) for key in sorted(old | new) if old.get(key) != new.get(key))
