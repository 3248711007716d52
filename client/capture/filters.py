"""Choosing among a capture's messages, packets and objects."""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import lru_cache

from client.capture.reader import Capture, CapturedPacket
from client.capture.report import (
    FLAG_NAMES,
    Row,
    describe_messages,
    describe_packet,
    flag_names,
    opcode_name,
    outline_messages,
)
from client.capture.timeline import Timeline, TimelineEntry
from client.net import messages as m
from client.net.errors import CaptureError
from importer.ids import parse_id

_OPCODE_TABLES = "GameMessageOpcode", "GameActionType", "GameEventType", "PacketOpcode"
_TIME = re.compile(r"(\d{1,9}:){0,2}(\d{1,12}(\.\d*)?|\.\d+)", re.ASCII)


def parse_time(text: str) -> float:
    """`90.5`, `1:30.5` or `0:01:30.5`, in seconds."""
    if not _TIME.fullmatch(text.strip()):
        raise CaptureError(f"A time counts from the file's first packet, like 90, 1:30 or 1:02:03.5, not {text!r}.")
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(text.split(":"))))


@dataclass
class Filter:
    """All conditions must hold. One filter may serve several files."""

    direction: str | None = None  # "c2s" or "s2c".
    only: Sequence[str] = ()  # Kinds: names, which may have wildcards, or numbers.
    without: Sequence[str] = ()
    text: str | None = None  # Sought in the fields and their names.
    objects: Sequence[str] = ()  # Guids, or parts of names.
    since: float = -math.inf
    until: float = math.inf
    _kinds: dict[object, bool] = field(default_factory=dict, init=False, repr=False)
    _matched: set[str] = field(default_factory=set, init=False, repr=False)

    def __post_init__(self) -> None:
        if self.since > self.until:
            raise CaptureError(f"The time range ends at {self.until:g} s, before it starts at {self.since:g} s.")
        if "" in (self.text, *(pattern.strip() for pattern in self.objects)):
            raise CaptureError("The text or object to look for is empty.")

    def messages(self, timeline: Timeline) -> Iterator[Row]:
        return self.with_text(describe_messages(self._about_objects(timeline), timeline))

    def outlines(self, timeline: Timeline) -> Iterator[Row]:
        """The same messages, quickly: only their direction, kind and length are sure to be filled in."""
        return outline_messages(self._about_objects(timeline)) if self.text is None else self.messages(timeline)

    def _about_objects(self, timeline: Timeline) -> Iterator[TimelineEntry]:
        entries = self.entries(timeline)
        if not self.objects:
            return entries
        self._learn_names(timeline)
        return (e for e in entries if any(self.wants(g, timeline.names.get(g)) for g in timeline.guids(e)))

    def packets(self, capture: Capture) -> Iterator[Row]:
        chosen = (
            packet
            for packet in capture.packets()
            if self._wants_flags(packet.packet.flags) and self._in_range(packet, capture.file.seconds_at(packet.time))
        )
        return self.with_text(describe_packet(packet, capture) for packet in chosen)

    def entries(self, timeline: Timeline) -> Iterator[TimelineEntry]:
        """The entries of the wanted kinds, direction and time."""
        if not (self.only or self.without or self.direction) and (self.since, self.until) == (-math.inf, math.inf):
            return iter(timeline)
        return (e for e in timeline if self._wants_message(e) and self._in_range(e.captured.carrier, e.seconds))

    def _learn_names(self, timeline: Timeline) -> None:
        if timeline.capture.file.path.is_file():
            timeline.learn_names()
        elif timeline.capture.file.path.exists() and any(parse_id(pattern) is None for pattern in self.objects):
            raise CaptureError(f"{timeline.file} can be read only once, so give the object's guid and not its name.")

    def wants(self, guid: int, name: str | None) -> bool:
        patterns = _object_patterns(tuple(self.objects), guid, name)
        self._matched.update(patterns)
        return bool(patterns) or not self.objects

    def with_text(self, rows: Iterator[Row], keys: Sequence[str] = ("fields", "named")) -> Iterator[Row]:
        """Those with the text under one of `keys`; with no keys, anywhere but in the file's name."""
        if self.text is None:
            return rows
        # Also as JSON escapes it, so that a quote or a backslash is found too.
        encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
        plain, escaped = self.text.lower(), encode(self.text.lower())[1:-1]

        def has_text(row: Row) -> bool:
            content = encode([row.get(key) or {} for key in keys or row.keys() - {"file"}]).lower()
            return plain in content or escaped in content

        return filter(has_text, rows)

    def unmatched_objects(self) -> list[str]:
        return [pattern for pattern in self.objects if pattern not in self._matched]

    def check_numbers(self) -> None:
        """Call it after the last file: a number that no table has is a kind only if some message had it."""
        for pattern in (*self.only, *self.without):
            if (number := parse_id(pattern)) is not None and pattern not in self._matched:
                known = {code for _, *codes in m.MESSAGES for code in codes}
                if number not in known.union(*map(m.name_table, _OPCODE_TABLES)):
                    raise CaptureError(f"No opcode, action or event has the number 0x{number:04X}.")

    def check_names(self, *, packets: bool = False) -> None:
        """A misspelt name would otherwise look like a capture that lacks it."""
        if not self.only and not self.without:
            return
        names = _class_names().union(*(m.name_table(table).values() for table in _OPCODE_TABLES))
        by_lower = {name.lower(): name for name in (FLAG_NAMES.values() if packets else names)}
        for pattern in (*self.only, *self.without):
            parts = pattern.split("+") if packets else [pattern]
            if all(_matches(part, by_lower) for part in parts):
                self._matched.add(pattern)
            elif parse_id(pattern) is None:
                close = [by_lower[name] for name in get_close_matches(pattern.lower(), by_lower, 3)]
                hint = f"Did you mean {' or '.join(close)}?" if close else "--summary lists the types in a capture."
                raise CaptureError(f"No {'packet flag' if packets else 'message'} is called {pattern!r}. {hint}")
            elif packets:
                if (parse_id(pattern) or 0) & ~sum(FLAG_NAMES):
                    raise CaptureError(f"No packet can have the flags {pattern}.")
                self._matched.add(pattern)

    def _in_range(self, packet: CapturedPacket, seconds: float) -> bool:
        direction = "c2s" if packet.from_client else "s2c"
        return self.direction in (None, direction) and self.since <= seconds <= self.until

    def _wants_message(self, entry: TimelineEntry) -> bool:
        if not self.only and not self.without:
            return True
        kind = cls, opcode, subtype = type(entry.message), entry.header.opcode, entry.header.subtype
        if kind not in self._kinds:
            aclogview = m.name_of("PacketOpcode", opcode if subtype is None else subtype)
            aliases = [name for name in (opcode_name(opcode, subtype), opcode_name(opcode, None), aclogview) if name]
            # Our own names come first: ACE's event `Tell` is our `HearTell`, and our `Tell` is the action.
            self._kinds[kind] = self._wants_kind(
                {opcode, subtype}, lambda pattern: [cls.__name__] if _matches(pattern, _class_names()) else aliases
            )
        return self._kinds[kind]

    def _wants_flags(self, flags: int) -> bool:
        """One flag's name picks every packet that has it, but leaves out only those that have nothing else."""
        if flags not in self._kinds:
            names = flag_names(flags)
            whole = ["+".join(names)]
            self._kinds[flags] = self._wants_kind({flags}, lambda pattern: whole + names * (pattern in self.only))
        return self._kinds[flags]

    def _wants_kind(self, numbers: set[int | None], names_for: Callable[[str], list[str]]) -> bool:
        matched = {
            pattern
            for pattern in (*self.only, *self.without)
            if parse_id(pattern) in numbers - {None} or _matches(pattern, names_for(pattern))
        }
        self._matched |= matched
        return (not self.only or not matched.isdisjoint(self.only)) and matched.isdisjoint(self.without)


def _class_names() -> set[str]:
    return {cls.__name__ for cls in (*m.MESSAGES.values(), m.Undecoded)}


def _matches(pattern: str, names: Iterable[str]) -> bool:
    return any(fnmatchcase(name.lower(), pattern.lower()) for name in names)


@lru_cache(4096)
def _object_patterns(patterns: tuple[str, ...], guid: int, name: str | None) -> list[str]:
    """Those that match. A name such as "Bed" is also hexadecimal, so each is tried both ways."""
    return [
        pattern
        for pattern in patterns
        if parse_id(pattern) == guid or (name and fnmatchcase(name.lower(), f"*{pattern.lower().replace('[', '[[]')}*"))
    ]
