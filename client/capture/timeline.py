"""A capture's messages, decoded, timed from its first frame, and with the names of the objects that they refer to."""

from collections import Counter, deque
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from client.capture.pcap import Endpoint
from client.capture.reader import Capture, CapturedMessage
from client.net import messages as m

if TYPE_CHECKING:
    from importer.dat import DatSet

# Events often come just before the objects that they refer to, so names are learnt this many messages ahead.
LOOKAHEAD = 250

_ABOUT_PLAYER = (
    m.PropertyUpdate,
    m.PropertyRemoval,
    m.PlayerTeleport,
    m.UpdateAttribute,
    m.UpdateAttributeLevel,
    m.UpdateVital,
    m.UpdateVitalLevel,
    m.UpdateSkill,
    m.UpdateSkillRanks,
    m.UpdateSkillTraining,
)
SPEECH = m.HearSpeech, m.HearRangedSpeech, m.HearTell, m.HearEmote, m.HearSoulEmote, m.RoomMessage
_NAME_PROPERTY = 1


class TimelineEntry(NamedTuple):
    captured: CapturedMessage
    seconds: float  # Since the file's first frame.
    header: m.Header
    message: m.Message
    unread: bool  # It was decoded, but has bytes after its last known field.


class Timeline:
    """Iterate over it once. `names` and `player_of` are as of the entry last given. `dats` supply spells' names."""

    def __init__(self, path: Path | str, dats: "DatSet | None" = None) -> None:
        self.capture = Capture(path)
        self.file = str(path)
        self.names: dict[int, str] = {}
        self.namer = m.Namer(self.names.get, dats)
        self.undecoded: Counter[str] = Counter()  # By kind.
        self.partly_decoded: Counter[str] = Counter()
        self._players: dict[Endpoint, int] = {}

    def __iter__(self) -> Iterator[TimelineEntry]:
        ahead: deque[tuple[TimelineEntry, list[tuple[int, str]], int]] = deque()
        carrier, seconds = None, 0.0
        for captured in self.capture.messages():
            if captured.carrier is not carrier:
                carrier, seconds = captured.carrier, self.capture.file.seconds_at(captured.carrier.time)
            entry = self._decode(captured, seconds)
            names, player = _names_in(entry.message), _player_in(entry)
            for guid, name in names:
                self.names.setdefault(guid, name)
            if player:
                self._players.setdefault(captured.carrier.client, player)
            ahead.append((entry, names, player))
            if len(ahead) > LOOKAHEAD:
                yield self._reach(*ahead.popleft())
        while ahead:
            yield self._reach(*ahead.popleft())

    def learn_names(self) -> None:
        """Read the whole file beforehand, so that each object has its name from its very first mention."""
        earlier = Timeline(self.capture.file.path)
        earlier.capture.file.on_progress = self.capture.file.on_progress
        for entry in earlier:
            for guid, name in _names_in(entry.message):
                self.names.setdefault(guid, name)
            if player := earlier.player_of(entry):
                self._players.setdefault(entry.captured.carrier.client, player)

    def player_of(self, entry: TimelineEntry) -> int | None:
        return self._players.get(entry.captured.carrier.client)

    def guids(self, entry: TimelineEntry) -> set[int]:
        """The objects that a message is about. The player's own actions, events and updates do not spell the guid."""
        guids = m.guids_in(entry.message)
        if entry.header.subtype is not None or is_private_update(entry.message):
            return guids | ({player} if (player := self.player_of(entry)) else set())
        return guids

    def losses(self) -> list[str]:
        """What `Capture.losses` gives, and the messages that were not understood."""
        kinds = (
            ("Messages not decoded", self.undecoded),
            ("Messages with bytes after their last known field", self.partly_decoded),
        )
        return self.capture.losses() + [
            f"{what}: {counts.total()} ({', '.join(sorted(counts)[:8])}{', ...' * (len(counts) > 8)})."
            for what, counts in kinds
            if counts
        ]

    def _decode(self, captured: CapturedMessage, seconds: float) -> TimelineEntry:
        data, from_client = captured.data, captured.carrier.from_client
        header = m.read_header(data)
        message = m.decode_message(data, from_client=from_client, exact=True)
        unread = False
        if isinstance(message, m.Undecoded):
            message = m.decode_message(data, from_client=from_client)
            if isinstance(message, m.Undecoded):
                self.undecoded[f"0x{header.opcode if header.subtype is None else header.subtype:04X}"] += 1
            else:
                unread = True
                self.partly_decoded[type(message).__name__] += 1
        return TimelineEntry(captured, seconds, header, message, unread)

    def _reach(self, entry: TimelineEntry, names: list[tuple[int, str]], player: int) -> TimelineEntry:
        """Servers use a guid again, and a client may change character, so the latest word replaces the first."""
        if names:
            self.names.update(names)
        if player:
            self._players[entry.captured.carrier.client] = player
        return entry


def is_private_update(message: m.Message) -> bool:
    return isinstance(message, _ABOUT_PLAYER) and not hasattr(message, "guid")


def _player_in(entry: TimelineEntry) -> int:
    return entry.message.guid if isinstance(entry.message, (m.EnterWorld, m.PlayerCreate)) else entry.header.recipient


def _names_in(message: Any) -> list[tuple[int, str]]:
    finder = _NAME_FINDERS.get(type(message))
    return [(guid, name) for guid, name in finder(message) if guid and name] if finder else []


_NAME_FINDERS: dict[type, Any] = {
    **dict.fromkeys((m.CreateObject, m.UpdateObject), lambda created: [(created.guid, created.game.name)]),
    **dict.fromkeys(SPEECH, lambda speech: [(speech.sender, speech.sender_name)]),
    m.VendorInfo: lambda vendor: [(ware.guid, ware.game.name) for ware in vendor.wares],
    m.CharacterList: lambda listing: [(character.guid, character.name) for character in listing.characters],
    m.CharacterCreateResponse: lambda response: [(response.guid, response.name)],
    m.PublicUpdateString: lambda update: [(update.guid, update.value)] * (update.key == _NAME_PROPERTY),
}
