"""A capture's messages, chosen and ordered for replay."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from math import inf, isfinite
from pathlib import Path
from typing import NamedTuple

from client.capture.pcap import Endpoint
from client.capture.reader import Capture, CapturedMessage
from client.net import messages as m
from client.net.packet import Flag

_LEAVES_WORLD = {m.CharacterList.opcode, m.CharacterError.opcode, m.AccountBoot.opcode, m.LogOff.opcode}
_SHOWS_PLAYER = {m.PlayerCreate.opcode, m.EVENT}
# Retail's events come up to 12 places late. A longer step back is a counter that has started again.
_MOST_LATE = 256


class RecordedMessage(NamedTuple):
    time: float  # Seconds from the first message, never decreasing.
    from_client: bool
    data: bytes


class Recording:
    """`messages` are one player's. They stop short of the last log-off, so that a replay ends in the world."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        capture = Capture(self.path)
        captured = list(capture.messages())
        clients, others = _choose_clients(captured)
        captured = [each for each in captured if each.carrier.client in clients]
        self._first_time = captured[0].carrier.time if captured else 0.0
        self.messages = _until_last_log_off(list(_in_event_order(list(_timed(captured)))))
        self.duration = self.messages[-1].time if self.messages else 0.0
        #: Whether the file itself is at fault.
        self.damaged = capture.damaged
        #: A sentence for each kind of data that is not replayed.
        self.losses = capture.losses()
        if others:
            self.losses.append(f"Clients left out because they played at the same time as the busiest one: {others}.")

    @cached_property
    def server_time(self) -> float:
        """The server's clock at the first message, which gives the time of day. It is 0 if it was not recorded."""
        for each in Capture(self.path).packets():
            options = each.packet.options
            stamp = options.get(Flag.TIME_SYNC) or options.get(Flag.CONNECT_REQUEST)
            if stamp and not each.from_client and isfinite(stamp[0]):
                return float(stamp[0] - (each.time - self._first_time))
        return 0.0


def _choose_clients(captured: list[CapturedMessage]) -> tuple[set[Endpoint], int]:
    """The busiest client and those that do not overlap it, as a reconnection has a new port; and how many are left."""
    frames = defaultdict[Endpoint, list[int]](list)
    for each in captured:
        frames[each.carrier.client].append(each.carrier.frame)
    chosen: dict[Endpoint, list[int]] = {}
    for client, span in sorted(frames.items(), key=lambda entry: -len(entry[1])):
        if all(span[-1] < other[0] or other[-1] < span[0] for other in chosen.values()):
            chosen[client] = span
    return set(chosen), len(frames) - len(chosen)


def _timed(captured: Iterable[CapturedMessage]) -> Iterator[RecordedMessage]:
    """A step back of the recorder's clock, as where two files were joined, takes no time."""
    elapsed, previous = 0.0, inf
    for each in captured:
        elapsed, previous = elapsed + max(0.0, each.carrier.time - previous), each.carrier.time
        yield RecordedMessage(elapsed, each.carrier.from_client, each.data)


def _in_event_order(messages: list[RecordedMessage]) -> Iterator[RecordedMessage]:
    """Hold each event back until those with a lower sequence have come. One that never comes holds up nothing."""
    logins: list[dict[int, int]] = [{}]  # For each login, the index of each event by its sequence.
    highest = recipient = 0
    for index, message in enumerate(messages):
        header = m.read_header(message.data)
        if header.opcode in _LEAVES_WORLD or header.opcode == m.EnterWorldReady.opcode:
            logins.append({})
        elif header.opcode == m.EVENT and not message.from_client:
            if header.recipient != recipient or header.sequence in logins[-1] or header.sequence < highest - _MOST_LATE:
                logins.append({})
            highest, recipient = max(header.sequence, highest if logins[-1] else 0), header.recipient
            logins[-1][header.sequence] = index
    places = [(index, 0) for index in range(len(messages))]
    for events in logins:
        latest = 0
        for sequence, index in sorted(events.items()):
            latest = max(latest, index)
            places[index] = latest, sequence
    for (place, _), message in sorted(zip(places, messages, strict=True)):
        yield message._replace(time=messages[place].time)


def _until_last_log_off(messages: list[RecordedMessage]) -> list[RecordedMessage]:
    end = len(messages)
    for index in reversed(range(end)):
        if not messages[index].from_client:
            opcode = m.read_header(messages[index].data).opcode
            if opcode in _SHOWS_PLAYER:
                return messages[:end]
            if opcode in _LEAVES_WORLD:
                end = index
    return messages
