"""Messages from the dat check and the character list to entering and leaving the world."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple

from importer.codec import F64, I32, Ascii, Codec, Hex, If, Rest, Trailing, Word, number

from .envelope import Message, Queue, action, client_message, server_message, two_way_message

_I32 = number("i")


class Iterations(NamedTuple):
    """Which revisions a dat holds. A negative entry of `runs` stretches the next one over that many."""

    total: int
    runs: list[int]


def _read_iterations(data: bytes, at: int) -> tuple[Iterations, int]:
    total, at = _I32.read(data, at)
    runs, seen = [], 0
    while seen != total:
        run, at = _I32.read(data, at)
        runs.append(run)
        seen += -run - 1 if run < 0 else 1
    return Iterations(total, runs), at


def _write_iterations(out: bytearray, value: Iterations) -> None:
    for word in (value.total, *value.runs):
        _I32.write(out, word)


class DatVersion(NamedTuple):
    dat_type: Hex
    dat_id: int
    iterations: Annotated[Iterations, Codec(_read_iterations, _write_iterations)]


@server_message(0xF7E5, Queue.DATABASE)
class DddInterrogation(Message):
    region: int = 1
    name_language: int = 1
    product: int = 1
    languages: list[int] = field(default_factory=lambda: [0, 1])


@client_message(0xF7E6, Queue.DATABASE)
class DddResponse(Message):
    language: int
    dats: list[DatVersion]
    _unkeyed: ClassVar = Word()
    _flags: ClassVar = Word()


@server_message(0xF7E7, Queue.DATABASE)
class DddBegin(Message):
    """The server wants to patch the dats, which acdream never writes to."""

    size: int
    revisions: Rest = b""


@two_way_message(0xF7EA, Queue.DATABASE)
class DddEnd(Message):
    pass


class CharacterEntry(NamedTuple):
    guid: Hex
    name: str
    delete_seconds: int = 0  # Not zero while the character is being deleted.


@server_message(0xF658)
class CharacterList(Message):
    _status: ClassVar = Word()
    characters: list[CharacterEntry]
    _deleted: ClassVar = Word()
    slots: int
    account: str
    turbine_chat: bool = True
    expansion: bool = True


@server_message(0xF7E1)
class ServerName(Message):
    players: int
    max_players: I32
    server_name: str


@server_message(0xF659)
class CharacterError(Message):
    error: Hex


@server_message(0xF7DC)
class AccountBoot(Message):
    reason: Trailing = ""  # The tail of a sentence: " because ...".


@server_message(0xF7C1)
class AccountBanned(Message):
    seconds: int
    reason: Trailing = ""


@dataclass(slots=True)
class Appearance:
    """Indices into the lists of the character creation table, and shades from 0 to 1."""

    eyes: int = 0
    nose: int = 0
    mouth: int = 0
    hair_color: int = 0
    eye_color: int = 0
    hair_style: int = 0
    headgear_style: int = 0xFFFFFFFF  # Bareheaded.
    headgear_color: int = 0
    shirt_style: int = 0
    shirt_color: int = 0
    pants_style: int = 0
    pants_color: int = 0
    footwear_style: int = 0
    footwear_color: int = 0
    skin_hue: F64 = 0.5
    hair_hue: F64 = 0.5
    headgear_hue: F64 = 0.5
    shirt_hue: F64 = 0.5
    pants_hue: F64 = 0.5
    footwear_hue: F64 = 0.5


@client_message(0xF656)
class CharacterCreate(Message):
    account: Ascii
    _version: ClassVar = Word("1")
    heritage: int
    gender: int
    appearance: Appearance
    template: I32
    strength: int
    endurance: int
    coordination: int
    quickness: int
    focus: int
    willpower: int  # Self.
    slot: int
    class_id: int
    skills: list[int]  # A Training for each skill id from 0.
    name: Ascii
    start_area: int
    admin: bool = False
    sentinel: bool = False


@server_message(0xF643)
class CharacterCreateResponse(Message):
    """Also the answer to a restore."""

    result: int
    guid: Annotated[Hex, If("result == 1")] = 0
    name: Annotated[str, If("result == 1")] = ""
    delete_seconds: Annotated[int, If("result == 1")] = 0


@client_message(0xF655)
class CharacterDelete(Message):
    account: Ascii
    slot: int


@server_message(0xF655)
class CharacterDeleted(Message):
    pass


@client_message(0xF7D9)
class CharacterRestore(Message):
    guid: Hex


@client_message(0xF7C8)
class EnterWorldRequest(Message):
    pass


@server_message(0xF7DF)
class EnterWorldReady(Message):
    pass


@client_message(0xF657)
class EnterWorld(Message):
    guid: Hex
    account: Ascii


@server_message(0xF746, Queue.WORLD)
class PlayerCreate(Message):
    guid: Hex


@action(0x00A1)
class LoginComplete(Message):
    pass


@two_way_message(0xF653, Queue.LOGIN)
class LogOff(Message):
    pass
