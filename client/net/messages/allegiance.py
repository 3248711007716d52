"""Allegiances: the tree, its officers and its settings."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple

from importer.codec import (
    U8,
    U16,
    Ascii,
    Count,
    Hex,
    If,
    Word,
)

from .envelope import Message, action, event
from .fields import (
    ErrorId,
    Guid,
    Named,
)
from .movement import Position

_OfficerLevel = Annotated[int, Named("AllegianceOfficerLevel")]


@dataclass(slots=True)
class AllegianceMember:
    guid: Guid
    experience_cached: int = 0
    experience_tithed: int = 0
    flags: Annotated[Hex, Named("AllegianceIndex")] = 0xD
    gender: Annotated[U8, Named("Gender")] = 1
    heritage: Annotated[U8, Named("HeritageGroup")] = 1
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
    patron: Guid
    member: AllegianceMember


@dataclass(slots=True)
class AllegianceProfile:
    """The part of the tree around one player: the monarch, then the patron, the player and the vassals."""

    total_members: int = 0
    total_vassals: int = 0
    _records: ClassVar = Word("len(members) + (monarch is not None)", "H")
    _version: ClassVar = Word("11", "H")
    officers: dict[Guid, _OfficerLevel] = field(default_factory=dict)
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
    approved_vassal: Guid = 0
    monarch: Annotated[AllegianceMember | None, If("_records")] = None
    members: Annotated[list[Vassalage], Count("max(_records - 1, 0)")] = field(default_factory=list)


@action(0x001D)
class SwearAllegiance(Message):
    guid: Guid


@action(0x001E)
class BreakAllegiance(Message):
    guid: Guid


@action(0x001F)
class AllegianceUpdateRequest(Message):
    on: bool = True


@event(0x0020)
class AllegianceUpdate(Message):
    rank: int
    profile: AllegianceProfile


@event(0x01C8)
class AllegianceUpdateDone(Message):
    error: ErrorId = 0


@event(0x027A)
class AllegianceLogin(Message):
    guid: Guid
    online: bool


@event(0x0003)
class AllegianceUpdateAborted(Message):
    error: ErrorId


@action(0x027B)
class AllegianceInfoRequest(Message):
    name: Ascii


@event(0x027C)
class AllegianceInfoResponse(Message):
    guid: Guid
    profile: AllegianceProfile


@action(0x0030)
class QueryAllegianceName(Message):
    pass


@action(0x0031)
class ClearAllegianceName(Message):
    pass


@action(0x0033)
class SetAllegianceName(Message):
    name: Ascii


@action(0x0254)
class SetMotd(Message):
    text: Ascii


@action(0x0255)
class QueryMotd(Message):
    pass


@action(0x0256)
class ClearMotd(Message):
    pass


@action(0x003B)
class SetAllegianceOfficer(Message):
    name: Ascii
    level: _OfficerLevel


@action(0x02A5)
class RemoveAllegianceOfficer(Message):
    name: Ascii


@action(0x02A6)
class ListAllegianceOfficers(Message):
    pass


@action(0x02A7)
class ClearAllegianceOfficers(Message):
    pass


@action(0x003C)
class SetAllegianceOfficerTitle(Message):
    level: _OfficerLevel
    title: Ascii


@action(0x003D)
class ListAllegianceOfficerTitles(Message):
    pass


@action(0x003E)
class ClearAllegianceOfficerTitles(Message):
    pass


@action(0x003F)
class DoAllegianceLockAction(Message):
    action: Annotated[int, Named("AllegianceLockAction")]


@action(0x0040)
class SetAllegianceApprovedVassal(Message):
    name: Ascii


@action(0x0041)
class AllegianceChatGag(Message):
    name: Ascii
    on: bool


@action(0x02A0)
class AllegianceChatBoot(Message):
    name: Ascii
    reason: Ascii = ""


@action(0x0042)
class DoAllegianceHouseAction(Message):
    action: Annotated[int, Named("AllegianceHouseAction")]


@action(0x0277)
class BreakAllegianceBoot(Message):
    name: Ascii
    whole_account: bool = False


@action(0x02A1)
class AddAllegianceBan(Message):
    name: Ascii


@action(0x02A2)
class RemoveAllegianceBan(Message):
    name: Ascii


@action(0x02A3)
class ListAllegianceBans(Message):
    pass
