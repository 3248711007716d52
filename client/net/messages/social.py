"""Fellowships, allegiances and friends."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple

from importer.codec import I32, U8, U16, Ascii, Count, Hex, If, Word

from .envelope import Message, action, event
from .movement import Position


@dataclass(slots=True)
class Fellow:
    experience_cached: int = 0
    luminance_cached: int = 0
    level: int = 1
    max_health: int = 0
    max_stamina: int = 0
    max_mana: int = 0
    health: int = 0
    stamina: int = 0
    mana: int = 0
    share_loot: int = 0
    name: str = ""


@dataclass(slots=True)
class AllegianceMember:
    guid: Hex
    experience_cached: int = 0
    experience_tithed: int = 0
    flags: Hex = 0xD  # 1 is online.
    gender: U8 = 1
    heritage: U8 = 1
    rank: U16 = 1
    level: Annotated[int, If("flags & 8")] = 0
    loyalty: U16 = 0
    leadership: U16 = 0
    time_online: int = 0
    age: int = 0
    name: str = ""

    @property
    def online(self) -> bool:
        return bool(self.flags & 1)


class Vassalage(NamedTuple):
    patron: Hex
    member: AllegianceMember


@dataclass(slots=True)
class AllegianceProfile:
    """The part of the tree around one player: the monarch, then the patron, the player and the vassals."""

    total_members: int = 0
    total_vassals: int = 0
    _records: ClassVar = Word("len(members) + (monarch is not None)", "H")
    _version: ClassVar = Word("11", "H")
    officers: dict[Hex, int] = field(default_factory=dict)
    officer_titles: list[str] = field(default_factory=list)
    monarch_broadcast_time: int = 0
    monarch_broadcasts: int = 0
    speaker_broadcast_time: int = 0
    speaker_broadcasts: int = 0
    motd: str = ""
    motd_author: str = ""
    room: int = 0
    hometown: Position = field(default=Position(0))
    name: str = ""
    name_set_time: int = 0
    locked: bool = False
    approved_vassal: Hex = 0
    monarch: Annotated[AllegianceMember | None, If("_records")] = None
    members: Annotated[list[Vassalage], Count("max(_records - 1, 0)")] = field(default_factory=list)


@dataclass(slots=True)
class Friend:
    guid: Hex
    online: bool = False
    appears_offline: bool = False
    name: str = ""
    friends: list[Hex] = field(default_factory=list)
    friend_of: list[Hex] = field(default_factory=list)


class FellowshipLock(NamedTuple):
    first: int
    second: int
    third: int
    timestamp: int
    sequence: int


@action(0x00A2)
class FellowshipCreate(Message):
    name: Ascii
    share_experience: bool = True


@action(0x00A3)
class FellowshipQuit(Message):
    disband: bool = False


@action(0x00A4)
class FellowshipDismiss(Message):
    guid: Hex


@action(0x00A5)
class FellowshipRecruit(Message):
    guid: Hex


@action(0x00A6)
class FellowshipUpdateRequest(Message):
    """Fellows' vitals are sent only while this is on."""

    on: bool = True


@action(0x0290)
class FellowshipSetLeader(Message):
    guid: Hex


@action(0x0291)
class FellowshipSetOpen(Message):
    open: bool


@event(0x02BE)
class FellowshipUpdate(Message):
    fellows: dict[Hex, Fellow]
    name: str
    leader: Hex
    share_experience: bool = True
    even_share: bool = True
    open: bool = False
    locked: bool = False
    departed: dict[Hex, I32] = field(default_factory=dict)
    locks: dict[str, FellowshipLock] = field(default_factory=dict)


@event(0x02C0)
class FellowUpdate(Message):
    guid: Hex
    fellow: Fellow
    update_type: int = 1


@event(0x01C9)
class FellowUpdateDone(Message):
    pass


@event(0x00A3)
class FellowQuit(Message):
    guid: Hex


@event(0x00A4)
class FellowDismissed(Message):
    guid: Hex


@event(0x02BF)
class FellowshipDisbanded(Message):
    pass


@action(0x001D)
class SwearAllegiance(Message):
    guid: Hex


@action(0x001E)
class BreakAllegiance(Message):
    guid: Hex


@action(0x001F)
class AllegianceUpdateRequest(Message):
    on: bool = True


@event(0x0020)
class AllegianceUpdate(Message):
    rank: int
    profile: AllegianceProfile


@event(0x01C8)
class AllegianceUpdateDone(Message):
    error: Hex = 0


@event(0x027A)
class AllegianceLogin(Message):
    guid: Hex
    online: bool


@action(0x0018)
class AddFriend(Message):
    name: Ascii


@action(0x0017)
class RemoveFriend(Message):
    guid: Hex


@event(0x0021)
class FriendsUpdate(Message):
    friends: list[Friend]
    update_type: int = 0  # 0 the whole list, 1 added, 2 removed, 4 logged in or out.
