"""Messages from the character list to entering and leaving the world."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple

from importer.codec import F64, I32, After, Ascii, Hex, If, Trailing, Word

from .envelope import Message, Queue, action, client_message, server_message, two_way_message
from .fields import Guid, Named, if_present


class CharacterEntry(NamedTuple):
    guid: Guid
    name: str
    delete_seconds: int = 0  # Not zero while the character is being deleted.


@server_message(0xF658)
class CharacterList(Message):
    _status: ClassVar = Word()
    characters: list[CharacterEntry]
    slots: int
    account: str
    turbine_chat: bool = True
    expansion: bool = True
    deleted: Annotated[list[CharacterEntry], After("characters")] = field(default_factory=list)


@server_message(0xF7E1)
class ServerName(Message):
    players: int
    max_players: I32
    server_name: str


@server_message(0xF659)
class CharacterError(Message):
    error: Annotated[Hex, Named("CharacterError")]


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
    heritage: Annotated[int, Named("HeritageGroup")]
    gender: Annotated[int, Named("Gender")]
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
    skills: list[Annotated[int, Named("SkillAdvancementClass")]]  # By skill id, from 0.
    name: Ascii
    start_area: int
    admin: bool = False
    sentinel: bool = False
    checksum: Annotated[int | None, if_present(int)] = None  # The retail client's; ACE does not read it.


@server_message(0xF643)
class CharacterCreateResponse(Message):
    """Also the answer to a restore."""

    result: Annotated[int, Named("CharacterGenerationVerificationResponse")]
    guid: Annotated[Guid, If("result == 1")] = 0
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
    guid: Guid
    # The retail client sends these too; ACE does not read them.
    name: Annotated[str | None, if_present(Ascii)] = None
    account: Annotated[str | None, if_present(Ascii)] = None


@client_message(0xF7C8)
class EnterWorldRequest(Message):
    pass


@server_message(0xF7DF)
class EnterWorldReady(Message):
    pass


@client_message(0xF657)
class EnterWorld(Message):
    guid: Guid
    account: Ascii


@server_message(0xF746, Queue.WORLD)
class PlayerCreate(Message):
    guid: Guid


@action(0x00A1)
class LoginComplete(Message):
    pass


@two_way_message(0xF653, Queue.LOGIN)
class LogOff(Message):
    guid: Annotated[Guid | None, if_present(Guid)] = None  # Only the retail client names the character.


@server_message(0xF651)
class SubscriptionExpiring(Message):
    seconds: int
