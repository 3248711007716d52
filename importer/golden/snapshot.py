"""A layout's resolved elements, flat and keyed by path, and the versioned JSON that stores them."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from importer.errors import AcdreamError
from importer.golden.openac import from_openac, layout_id_in_name
from importer.ids import format_id, parse_id
from importer.layout import Layout, Layouts, describe
from importer.layout.describe import Json
from importer.records.layout import MAX_DEPTH
from importer.signatures import is_capture

FORMAT = "acdream-layout-snapshot"
VERSION = 1
MAX_FILE_SIZE = 128 << 20


class SnapshotError(AcdreamError):
    """A file is not a snapshot that this version can read."""


class Snapshot(NamedTuple):
    layout: int | None
    size: list[int] | None
    elements: dict[str, Json]
    """By path: the ids from the top-level element down, joined by slashes."""
    names: dict[str, dict[str, str]]
    """Names for the ids under `states` and `properties`. They label differences and are not compared."""
    from_openac: bool = False
    iterations: dict[str, int] | None = None
    """Of the dats that it was taken from, if recorded. They explain differences and are not compared."""

    def to_json(self) -> str:
        """One element a line, so that version control shows which one changed."""
        width, height = self.size or (None, None)
        layout = None if self.layout is None else format_id(self.layout)
        head: Json = {"format": FORMAT, "version": VERSION, "layout": layout, "width": width, "height": height}
        head |= {"iterations": self.iterations} if self.iterations else {}
        rows = ",\n".join(json.dumps({"path": path} | self.elements[path]) for path in sorted(self.elements))
        names = json.dumps(self.names, sort_keys=True)
        return f'{json.dumps(head)[:-1]},\n"names": {names},\n"elements": [\n{rows}\n]}}\n'

    def iterations_unlike(self, other: "Snapshot") -> dict[str, tuple[int, int]]:
        """By kind of dat, this one's iteration and the other's, where both are recorded and they differ."""
        mine, theirs = self.iterations or {}, other.iterations or {}
        return {kind: (mine[kind], theirs[kind]) for kind in mine if theirs.get(kind, mine[kind]) != mine[kind]}


def take_snapshot(layouts: Layouts, layout: Layout) -> Snapshot:
    from importer.widgets.factory import widget_class

    elements = {}
    names: dict[str, dict[str, str]] = {"states": {}, "properties": {}}
    for path, element in layout.walk():
        properties = {}
        for state_id, state in element.all_states():
            names["states"][format_id(state_id)] = layouts.names.state_label(state_id)
            names["properties"] |= {format_id(key): layouts.names.property(key) or "" for key in state.properties}
            if values := {format_id(key): describe.plain_value(item) for key, item in sorted(state.properties.items())}:
                properties[format_id(state_id)] = values
        built = {"widget": widget_class(element.type).retail_class, "properties": properties}
        elements["/".join(map(format_id, path))] = describe.summary(layouts, element) | built
    return Snapshot(layout.id, [layout.width, layout.height], elements, names, iterations=_iterations(layouts))


def _iterations(layouts: Layouts) -> dict[str, int]:
    iterations = {}
    for kind in "portal", "local":
        with suppress(AcdreamError):  # A layout can be drawn from a dat that has no iteration record.
            iterations[kind] = layouts.dats.iteration(kind)
    return iterations


def read_snapshot(path: Path) -> Snapshot:
    """Reads a snapshot, the output of `dump-layout --json`, or one of OpenAC's layout fixtures."""
    with path.open("rb") as file:
        if is_capture(file.read(4)):
            advice = "To compare captures, run `acdream dump-capture` on each and compare the text"
            raise SnapshotError(f"{path} is a packet capture, not a snapshot, a PNG or a dat. {advice}")
    if path.stat().st_size > MAX_FILE_SIZE:
        raise SnapshotError(f"{path} is larger than {MAX_FILE_SIZE >> 20} MB, too large to be a snapshot")
    try:
        document = json.loads(path.read_bytes(), parse_constant=_refuse_constant)
    except (ValueError, RecursionError) as error:
        raise SnapshotError(
            f"{path} is not a PNG or a dat, and as a snapshot it is not readable JSON: {error}"
        ) from None
    try:
        if "Children" in document:
            root, state_names = from_openac(document)
            return Snapshot(
                layout_id_in_name(path.name), None, dict(_flatten([root], "")), {"states": state_names}, True
            )
        if "elements" not in document:
            raise ValueError("it has no elements")
        if type(version := document.get("version", VERSION)) is not int or version < 1:
            raise ValueError(f"its version is {json.dumps(version)}, where a whole number such as {VERSION} belongs")
        if version > VERSION:
            raise SnapshotError(f"{path} has snapshot version {version}, and this acdream reads up to {VERSION}")
        layout_id = None if document["layout"] is None else parse_id(document["layout"])
        names = {group: dict(labels) for group, labels in document.get("names", {}).items()}
        _check_numbers(size := [document["width"], document["height"]], "its size")
        iterations = dict(document.get("iterations", {}))
        _check_numbers(iterations.values(), "its iterations")
        return Snapshot(layout_id, size, dict(_flatten(document["elements"], "")), names, iterations=iterations)
    except KeyError as error:
        raise SnapshotError(f"{path} is not a layout snapshot: the key {error} is missing") from None
    except (TypeError, ValueError, AttributeError, OverflowError, RecursionError) as error:
        raise SnapshotError(f"{path} is not a layout snapshot: {error}") from None


def _refuse_constant(text: str) -> NoReturn:
    raise ValueError(f"{text} is not a JSON number")


def _flatten(elements: list[Any], parent: str) -> Iterator[tuple[str, Json]]:
    for element in elements:
        path = element.pop("path", parent + element["id"])
        if path.count("/") >= MAX_DEPTH:
            raise ValueError(f"its elements are nested more than {MAX_DEPTH} deep")
        _check_shape(element)
        children = element.pop("children", [])
        yield path, element
        yield from _flatten(children, path + "/")


def _check_shape(element: Json) -> None:
    lists = [element["rect"], element.get("edges", []), *element.get("sprites", {}).values()]
    maps = element.get("properties", {}).values()
    if not all(isinstance(item, list) for item in lists) or not all(isinstance(item, dict) for item in maps):
        raise ValueError(f"element {element['id']} has a malformed rect, edges, sprites or properties")
    if not isinstance(element.get("name"), str | None):
        raise ValueError(f"element {element['id']} has a name that is not text")
    numbers = *lists[0], *lists[1], element.get("z_level", 0), element.get("read_order", 0)
    _check_numbers(numbers, f"element {element['id']}")


def _check_numbers(values: Iterable[object], owner: str) -> None:
    for value in values:
        if not isinstance(value, int | float):
            raise ValueError(f"{owner} has {json.dumps(value)} where a number belongs")
