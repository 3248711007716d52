"""Fellowships and friends."""

from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from importer.codec import I32, Ascii

from .envelope import Message, Queue, action, client_message, event
from .fields import Guid, Named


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
class Friend:
    guid: Guid
    online: bool = False
    appears_offline: bool = False
    name: str = ""
    friends: list[Guid] = field(default_factory=list)
    friend_of: list[Guid] = field(default_factory=list)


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
    guid: Guid


@action(0x00A5)
class FellowshipRecruit(Message):
    guid: Guid


@action(0x00A6)
class FellowshipUpdateRequest(Message):
    """Fellows' vitals are sent only while this is on."""

    on: bool = True


@action(0x0290)
class FellowshipSetLeader(Message):
    guid: Guid


@action(0x0291)
class FellowshipSetOpen(Message):
    open: bool


@event(0x02BE)
class FellowshipUpdate(Message):
    fellows: dict[Guid, Fellow]
    name: str
    leader: Guid
    share_experience: bool = True
    even_share: bool = True
    open: bool = False
    locked: bool = False
    departed: dict[Guid, I32] = field(default_factory=dict)
    locks: dict[str, FellowshipLock] = field(default_factory=dict)


@event(0x02C0)
class FellowUpdate(Message):
    guid: Guid
    fellow: Fellow
    update_type: Annotated[int, Named("FellowUpdateType")] = 1


@event(0x01C9)
class FellowUpdateDone(Message):
    pass


@event(0x00A3)
class FellowQuit(Message):
    guid: Guid


@event(0x00A4)
class FellowDismissed(Message):
    guid: Guid


@event(0x02BF)
class FellowshipDisbanded(Message):
    pass


@action(0x0018)
class AddFriend(Message):
    name: Ascii


@action(0x0017)
class RemoveFriend(Message):
    guid: Guid


@event(0x0021)
class FriendsUpdate(Message):
    friends: list[Friend]
    update_type: int = 0  # 0 the whole list, 1 added, 2 removed, 4 logged in or out.


@action(0x0025)
class RemoveAllFriends(Message):
    pass


@client_message(0xF7CD, Queue.CONTROL)
class FriendsCommand(Message):
    """The old @friends command, which ACE answers with a notice."""

    command: int
    name: Ascii


@event(0x01CA)
class FellowStatsDone(Message):
    pass
