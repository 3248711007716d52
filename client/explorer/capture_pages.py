"""A capture as a filterable timeline, and the objects in it."""

import math
import threading
from collections.abc import Iterator
from itertools import islice
from typing import Any

from cachetools import LRUCache
from flask import Blueprint, abort, current_app, render_template, request

from client.capture.filters import Filter, parse_time
from client.capture.objects import describe_objects
from client.capture.report import Row, code_of
from client.capture.timeline import Timeline
from client.explorer import urls
from client.explorer.fields import FieldTree
from client.explorer.site import Site, count_argument, section, site
from client.net import messages as m
from client.world.entity import appearance_of
from importer.codec.json_data import from_json
from importer.dat.change_time import stamp
from importer.errors import AcdreamError
from importer.ids import format_id, parse_id
from importer.records.registry import type_outside_cells
from importer.scene.models.actor import PLAIN, ActorAppearance

pages = Blueprint("capture", __name__)

_ROWS_AT_ONCE, _SUMMARY_WIDTH = 200, 170
_FILTER_NAMES = "type", "exclude", "object", "grep", "direction", "since", "until"


class _Reading:
    """One pass over the file under one filter. It goes only as far as pages have asked, so size is no delay."""

    def __init__(self, timeline: Timeline, rows: Iterator[Row]) -> None:
        self.timeline = timeline
        self.problems: list[str] = []
        self._unread, self._rows = rows, list[Row]()
        self._lock = threading.Lock()

    def rows(self, start: int = 0, stop: int | None = None) -> list[Row]:
        with self._lock:
            try:
                self._rows.extend(islice(self._unread, stop and max(stop - len(self._rows), 0)))
            except (AcdreamError, OSError) as error:
                self.problems.append(str(error))
            return self._rows[start:stop]


class _Readings:
    def __init__(self, state: Site) -> None:
        self._site = state
        self._by_filter = LRUCache[tuple[str, ...], _Reading](3)
        self._lock = threading.Lock()
        timeline = self._timeline()
        self.objects = _Reading(timeline, describe_objects(timeline, Filter()))

    def _timeline(self) -> Timeline:
        assert self._site.capture_path
        return Timeline(self._site.capture_path, self._site.dats)

    def messages(self) -> _Reading:
        """Those that the request's arguments choose."""
        key = tuple(request.args.get(name, "").strip() for name in _FILTER_NAMES)
        with self._lock:
            if key not in self._by_filter:
                timeline = self._timeline()
                self._by_filter[key] = _Reading(timeline, _filter(*key).messages(timeline))
            return self._by_filter[key]


def _filter(only: str, exclude: str, about: str, text: str, direction: str, since: str, until: str) -> Filter:
    if direction not in ("", "c2s", "s2c"):
        abort(400, f"A direction is c2s or s2c, not {direction!r}")
    kinds = [names.replace(",", " ").split() for names in (only, exclude)]
    times = parse_time(since) if since else -math.inf, parse_time(until) if until else math.inf
    wanted = Filter(direction or None, kinds[0], kinds[1], text or None, [about] if about else (), *times)
    wanted.check_names()
    return wanted


def _readings() -> _Readings:
    """They start again when the file has changed, as a recording in progress does, or the dats that name things."""
    state = site()
    assert state.capture_path
    basis = stamp(state.capture_path), state.version
    if (kept := current_app.extensions.get("readings")) is None or kept[0] != basis:
        kept = current_app.extensions["readings"] = basis, _Readings(state)
    readings: _Readings = kept[1]
    return readings


def _field_tree(timeline: Timeline) -> FieldTree:
    def link(name: str, value: Any) -> str | None:
        if not isinstance(value, str) or "flags" in name or not (number := int(value, 16)):
            return None
        if "cell" in name:
            return f"/landblock/{number >> 16:04X}"
        if number in timeline.names:
            return f"/capture/object/{value}"
        # Guids start at 0x50000000, and ids of motion commands share 0x10 with ClothingTables.
        is_record = number >> 24 < 0x40 and type_outside_cells(number) and "command" not in name
        return urls.record("", number) if is_record else None

    return FieldTree(link)


def _with_names(row: Row) -> Row:
    return {"problem": row["problem"]} if row["fields"] is None else row["fields"] | row["named"]


@pages.get("/capture")
def timeline() -> tuple[str, int]:
    start = count_argument("start")
    try:
        reading = _readings().messages()
    except AcdreamError as error:  # On the same page as the form, which can then be corrected.
        return render_template("timeline.html", rows=[], problems=[error], start=0), 400
    rows, tree = reading.rows(start, start + _ROWS_AT_ONCE + 1), _field_tree(reading.timeline)
    is_last = len(rows) <= _ROWS_AT_ONCE
    filters = {name: request.args.get(name) for name in _FILTER_NAMES}
    shown = [
        row
        | {
            "code": code_of(row),
            "summary": tree.line(_summarised(row), _SUMMARY_WIDTH),
            "url": urls.with_query(f"/capture/message/{index}", **filters),
        }
        for index, row in enumerate(rows[:_ROWS_AT_ONCE], start)
    ]
    page = render_template(
        "timeline.html",
        rows=shown,
        start=start,
        earlier=max(start - _ROWS_AT_ONCE, 0) if start else None,
        following=None if is_last else start + _ROWS_AT_ONCE,
        problems=reading.problems,
        losses=reading.timeline.losses() if is_last else [],
    )
    return page, 200


def _summarised(row: Row) -> Row:
    """A new object's description is too long for a line, but its model is what one looks for."""
    fields = _with_names(row)
    setup = fields["physics"].get("setup") if isinstance(fields.get("physics"), dict) else None
    return {"guid": fields.get("guid"), "setup": setup} if setup else fields


@pages.get("/capture/message/<int:index>")
def message(index: int) -> str:
    reading = _readings().messages()
    [row] = reading.rows(min(index, 1 << 40), min(index, 1 << 40) + 1) or abort(404, "There is no such message")
    circumstances = {key: row[key] for key in ("opcode_name", "packet", "length", "hex") if key in row}
    return section(row["type"], _field_tree(reading.timeline).html(_with_names(row) | {"(message)": circumstances}))


def _key_of(row: Row) -> str:
    return f"{row['guid']}@{row['wcid']}"


@pages.get("/capture/objects")
def objects() -> str:
    reading, start, text = _readings().objects, count_argument("start"), request.args.get("name", "").strip().casefold()
    rows = [row for row in reading.rows() if text in f"{row['guid']} {row['name'] or ''} {row['wcid']}".casefold()]
    stop = start + _ROWS_AT_ONCE
    return render_template(
        "objects.html",
        total=len(rows),
        rows=[(row, _key_of(row), _picture_of(row)) for row in rows[start:stop]],
        following=stop if stop < len(rows) else None,
        problems=reading.problems,
    )


def _in_dats(text: str | None) -> int | None:
    """A record's id, if the dats have it."""
    try:
        return record_id if (record_id := parse_id(text or "")) and site().dats.holder(record_id) else None
    except AcdreamError:
        return None


def _picture_of(row: Row) -> str | None:
    record_id = _in_dats(row.get("game", {}).get("icon")) or _in_dats(row.get("physics", {}).get("setup"))
    return urls.thumbnail("", record_id) if record_id else None


def _objects_called(key: str) -> tuple[Row, list[Row]]:
    """By `GUID@WCID` or by guid: that object, and the others that a server gave the same guid."""
    text, _, wcid = key.partition("@")
    guid = format_id(parse_id(text) or 0)
    rows = [row for row in _readings().objects.rows() if row["guid"] == guid]
    chosen = next((row for row in rows if wcid in ("", str(row["wcid"]))), None)
    if chosen is None:
        abort(404, f"The capture does not describe an object {key}")
    return chosen, [row for row in rows if row is not chosen]


def appearance_of_object(key: str) -> ActorAppearance:
    model = _objects_called(key)[0].get("model")
    return appearance_of(from_json(m.ModelDesc, model)) if model else PLAIN


@pages.get("/capture/object/<key>")
def one_object(key: str) -> str:
    row, others = _objects_called(key)
    physics = row.get("physics", {})
    facts = {name: value for name, value in (row | row["named"]).items() if name not in ("named", "file")}
    return render_template(
        "object.html",
        row=row,
        key=_key_of(row),
        others=[(other, _key_of(other)) for other in others],
        setup=physics.get("setup"),
        setup_id=_in_dats(physics.get("setup")),
        motion_table=physics.get("motion_table") if _in_dats(physics.get("motion_table")) else "",
        fields=_field_tree(_readings().objects.timeline).html(facts),
    )
