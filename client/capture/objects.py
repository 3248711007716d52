"""All that a capture tells of each object in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from client.capture.filters import Filter
from client.capture.report import Row
from client.capture.timeline import SPEECH, Timeline, TimelineEntry, is_private_update
from client.net import messages as m
from importer.codec.json_data import to_json
from importer.ids import format_id

_SUBJECT_FIELDS = "guid", "vendor", "container", "sender"
_KEY_FIELDS = "skill", "attribute", "vital", "index"  # Each value of these has its own latest message.
_PLAYER_MOVES = m.MoveToState, m.AutonomousPosition


@dataclass(slots=True)
class _Record:
    guid: int
    first_seen: float
    last_seen: float = 0.0
    name: str | None = None
    messages: int = 0
    deleted: float | None = None
    positions: list[tuple[float, m.Position]] = field(default_factory=list)
    facts: Row = field(default_factory=dict)
    named: Row = field(default_factory=dict)  # The same facts, with names for their numbers.


class ObjectCatalog:
    """`add` each entry of a timeline, then take `rows`."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._records: list[_Record] = []
        self._current: dict[int, _Record] = {}

    def add(self, entry: TimelineEntry) -> None:
        message = entry.message
        if isinstance(message, m.PositionAndMovement):
            message = message.place
        guid = self._subject(entry, message)
        fields = m.message_fields(message) if guid else None
        if not guid or fields is None:
            return
        named = m.named_fields(message, self._timeline.namer, fields) or {}
        record = self._record(guid, entry, message.game.wcid if isinstance(message, m.CreateObject) else None)
        if isinstance(message, (m.CreateObject, m.DeleteObject)):
            record.deleted = record.last_seen if isinstance(message, m.DeleteObject) else None
        position = message.physics.position if isinstance(message, m.CreateObject) else getattr(message, "position", 0)
        if isinstance(position, m.Position) and (not record.positions or record.positions[-1][1] != position):
            record.positions.append((record.last_seen, position))
        _merge(record.facts, message, fields)
        _merge(record.named, message, named)
        if isinstance(message, m.VendorInfo):
            for index, ware in enumerate(message.wares):
                sold = self._record(ware.guid, entry, ware.game.wcid)
                for facts, vendor in (sold.facts, fields), (sold.named, named):
                    facts |= {"game": vendor["wares"][index]["game"], "sold_by": vendor["vendor"]}

    def rows(self) -> Iterator[Row]:
        """In the order of first sight."""
        for record in self._records:
            track = [{"seconds": seconds, **_position(position)} for seconds, position in record.positions]
            yield {
                "guid": format_id(record.guid),
                "name": record.name or self._timeline.names.get(record.guid),
                "wcid": record.facts.get("game", {}).get("wcid"),
                "file": self._timeline.file,
                "first_seen": record.first_seen,
                "last_seen": record.last_seen,
                "deleted": record.deleted,
                "messages": record.messages,
                "position": _position(record.positions[-1][1]) if track else None,
                "positions": track,
                **record.facts,
                "named": {key: value for key, value in record.named.items() if value != record.facts[key]},
            }

    def _subject(self, entry: TimelineEntry, message: m.Message) -> int | None:
        if isinstance(message, (*_PLAYER_MOVES, m.PlayerDescription)) or is_private_update(message):
            return self._timeline.player_of(entry)
        if entry.captured.carrier.from_client:
            return None
        return next((getattr(message, name) for name in _SUBJECT_FIELDS if hasattr(message, name)), None)

    def _record(self, guid: int, entry: TimelineEntry, wcid: int | None) -> _Record:
        """A server may give an old guid to an object of another class, which then has a record of its own."""
        record = self._current.get(guid)
        if record is None or (wcid is not None and record.facts.get("game", {}).get("wcid", wcid) != wcid):
            record = self._current[guid] = _Record(guid, entry.seconds)
            self._records.append(record)
        record.name = self._timeline.names.get(guid)
        record.last_seen = entry.seconds
        record.messages += 1
        return record


def describe_objects(timeline: Timeline, wanted: Filter) -> Iterator[Row]:
    """The filter's kinds, direction and time choose the messages to learn from; its objects and text, the rows."""
    catalog = ObjectCatalog(timeline)
    for entry in wanted.entries(timeline):
        catalog.add(entry)
    rows = (row for row in catalog.rows() if wanted.wants(int(row["guid"], 16), row["name"]))
    return wanted.with_text(rows, ())


def _position(position: m.Position) -> Row:
    row: Row = to_json(position)
    return row


def _merge(facts: Row, message: Any, fields: Row) -> None:
    details = {name: value for name, value in fields.items() if name != "guid"}
    if isinstance(message, m.CreateObject):
        facts |= details
    elif isinstance(message, m.PropertyUpdate):
        facts.setdefault("properties", {}).setdefault(message.table, {})[str(fields["key"])] = fields["value"]
    elif isinstance(message, m.PropertyRemoval):
        facts.setdefault("properties", {}).get(message.table, {}).pop(str(fields["key"]), None)
    elif isinstance(message, (m.Appraisal, m.PlayerDescription)):
        for table in m.PROPERTY_NAMES:
            if values := fields.get(table):
                facts.setdefault("properties", {}).setdefault(table, {}).update(values)
        if isinstance(message, m.PlayerDescription):
            facts["player"] = {name: value for name, value in fields.items() if name not in m.PROPERTY_NAMES}
        elif message.success or not facts.get("appraisal", {}).get("success"):  # A failed one tells less.
            facts["appraisal"] = details
    elif isinstance(message, m.VendorInfo):
        facts["wares"] = details.pop("wares")
        facts["vendor"] = details
    elif isinstance(message, SPEECH):
        facts.setdefault("said", []).append(message.text)
    elif not isinstance(message, (*_PLAYER_MOVES, m.UpdatePosition, m.DeleteObject)):
        kind = " ".join([type(message).__name__, *(str(fields[key]) for key in _KEY_FIELDS if key in fields)])
        facts.setdefault("latest", {})[kind] = details
