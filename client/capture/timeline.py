"""A capture's messages, decoded, timed from its first frame, and with the names of the objects that they refer to."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from client.capture.pcap import Endpoint
from client.capture.reader import Capture, CapturedMessage
from client.net import messages as m
from client.net.tuples import new_tuple

if TYPE_CHECKING:
    from importer.dat import DatSet

# Events often come just before the objects that they refer to, so names are learnt this many messages ahead.
LOOKAHEAD = 250
_BATCH = 512  # Messages decoded in a row.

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
_NAMING_PLAYER = {m.EnterWorld, m.PlayerCreate}


class TimelineEntry(NamedTuple):
    captured: CapturedMessage
    seconds: float  # Since the file's first frame.
    header: m.Header
    message: m.Message
    unread: bool  # It was decoded, but has bytes after its last known field.


_Sighting = tuple[TimelineEntry, Sequence[tuple[int, str]], int]  # With the names and the player's guid that it gives.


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
        decoded = self._decoded()
        # Each step is quicker while its code stays in the processor's cache. A pipe is not waited for.
        size = _BATCH if self.capture.file.path.is_file() else 1
        sightings = chain.from_iterable(iter(lambda: list(islice(decoded, size)), []))
        ahead: deque[_Sighting | None] = deque()
        for sighting in chain(sightings, [None] * LOOKAHEAD):
            if sighting and (sighting[1] or sighting[2]):
                self._foresee(*sighting)
            ahead.append(sighting)
            if len(ahead) > LOOKAHEAD and (reached := ahead.popleft()):
                entry, names, player = reached
                # Servers use a guid again, and a client may change character, so the latest word replaces the first.
                if names:
                    self.names.update(names)
                if player:
                    self._players[entry.captured.carrier.client] = player
                yield entry

    def learn_names(self) -> None:
        """Read the whole file beforehand, so that each object has its name from its very first mention."""
        earlier = Timeline(self.capture.file.path)
        earlier.capture.file.on_progress = self.capture.file.on_progress
        for sighting in earlier._decoded():
            self._foresee(*sighting)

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

    def _foresee(self, entry: TimelineEntry, names: Sequence[tuple[int, str]], player: int) -> None:
        for guid, name in names:
            self.names.setdefault(guid, name)
        if player:
            self._players.setdefault(entry.captured.carrier.client, player)

    def _decoded(self) -> Iterator[_Sighting]:
        carrier, seconds, from_client = None, 0.0, False
        for captured in self.capture.messages():
            if captured.carrier is not carrier:
                carrier = captured.carrier
                seconds, from_client = self.capture.file.seconds_at(carrier.time), carrier.from_client
            header = m.read_header(captured.data)
            message: Any = m.decode_message(captured.data, from_client=from_client, exact=True, header=header)
            unread = False
            if type(message) is m.Undecoded:
                message = self._decode_leniently(captured, header)
                unread = type(message) is not m.Undecoded
            names = _names_in(message) if type(message) in _NAME_FINDERS else ()
            player = message.guid if type(message) in _NAMING_PLAYER else header.recipient
            yield new_tuple(TimelineEntry, (captured, seconds, header, message, unread)), names, player

    def _decode_leniently(self, captured: CapturedMessage, header: m.Header) -> m.Message:
        message = m.decode_message(captured.data, from_client=captured.carrier.from_client)
        if isinstance(message, m.Undecoded):
            self.undecoded[f"0x{header.opcode if header.subtype is None else header.subtype:04X}"] += 1
        else:
            self.partly_decoded[type(message).__name__] += 1
        return message


def is_private_update(message: m.Message) -> bool:
    return isinstance(message, _ABOUT_PLAYER) and not hasattr(message, "guid")


def _names_in(message: Any) -> list[tuple[int, str]]:
    return [(guid, name) for guid, name in _NAME_FINDERS[type(message)](message) if guid and name]


_NAME_FINDERS: dict[type, Any] = {
    **dict.fromkeys((m.CreateObject, m.UpdateObject), lambda created: [(created.guid, created.game.name)]),
    **dict.fromkeys(SPEECH, lambda speech: [(speech.sender, speech.sender_name)]),
    m.VendorInfo: lambda vendor: [(ware.guid, ware.game.name) for ware in vendor.wares],
    m.CharacterList: lambda listing: [(character.guid, character.name) for character in listing.characters],
    m.CharacterCreateResponse: lambda response: [(response.guid, response.name)],
    m.PublicUpdateString: lambda update: [(update.guid, update.value)] * (update.key == _NAME_PROPERTY),
}
