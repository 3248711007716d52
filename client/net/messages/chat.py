"""Speech, tells, channels, Turbine chat rooms, notices and questions."""

from typing import Annotated, ClassVar, NamedTuple

from importer.codec import Ascii, Derived, Hex, If, Remaining, Storage, Wide, Word, wide_before

from .envelope import Message, Queue, action, client_message, event, server_message
from .fields import ChannelId, ChatTypeId, ErrorId, Guid, Named


@client_message(0xF7DE)
class RoomSend(Message):
    _size: ClassVar = Remaining()
    _kind: ClassVar = Word("3")
    _method: ClassVar = Word("2")
    _target_type: ClassVar = Word("1")
    _target: ClassVar = Word()
    _transport_type: ClassVar = Word()
    _transport: ClassVar = Word()
    _cookie: ClassVar = Word()
    _payload_size: ClassVar = Remaining()
    context: int
    _response: ClassVar = Word("2")
    _request: ClassVar = Word("2")
    room: int
    text: Wide
    _extra_size: ClassVar = Word("12")
    sender: Guid
    _result: ClassVar = Word()
    room_type: Annotated[int, Named("ChatType")]


_SPOKEN = If("kind == 1")


@server_message(0xF7DE, Queue.LOGIN)
class RoomMessage(Message):
    """A line in a room (kind 1), or the receipt for one sent (kind 5, with its context in `room`)."""

    _size: ClassVar = Remaining(excess="size_excess")
    kind: int
    _method: ClassVar = Word("1")
    _target_type: ClassVar = Word("1")
    _target: ClassVar = Word("server")
    _transport_type: ClassVar = Word("1")
    _transport: ClassVar = Word("server")
    _cookie: ClassVar = Word()
    _payload_size: ClassVar = Remaining(excess="size_excess")
    room: int
    sender_name: Annotated[Wide, _SPOKEN] = ""
    text: Annotated[str, wide_before(16), _SPOKEN] = ""
    _extra_size: ClassVar = Word("12 if kind == 1 else 2")
    sender: Guid = 2  # A receipt has 2 here.
    _result: ClassVar = Word()
    room_type: Annotated[int, Named("ChatType"), _SPOKEN] = 0
    server: Annotated[Hex, Derived("_target"), Storage()] = 0x000B00B5
    size_excess: Annotated[int, Derived("_size"), Storage()] = 8  # ACE's two sizes are 8 too large; retail's are exact.


@event(0x0295)
class SetRooms(Message):
    allegiance: int = 0
    general: int = 2
    trade: int = 3
    lfg: int = 4
    roleplay: int = 5
    olthoi: int = 10
    society: int = 0
    celestial_hand: int = 7
    eldrytch_web: int = 8
    radiant_blood: int = 9


@action(0x0015)
class Talk(Message):
    """A leading @ makes it a server command."""

    text: Ascii


@action(0x005D)
class Tell(Message):
    text: Ascii
    target_name: Ascii


@action(0x0032)
class TellById(Message):
    text: Ascii
    target: Guid


@action(0x01DF)
class Emote(Message):
    text: Ascii


@action(0x01E1)
class SoulEmote(Message):
    text: Ascii


@action(0x0147)
class ChannelSend(Message):
    channel: ChannelId
    text: Ascii


@action(0x000F)
class SetAfk(Message):
    away: bool


@action(0x0010)
class SetAfkMessage(Message):
    text: Ascii


@action(0x0058)
class SquelchCharacter(Message):
    on: bool
    guid: Guid
    name: Ascii
    chat_type: ChatTypeId = 1


@action(0x0059)
class SquelchAccount(Message):
    on: bool
    name: Ascii


class Squelch(NamedTuple):
    masks: list[Annotated[Hex, Named("SquelchMask")]]  # The first has a bit for each ChatType that is withheld.
    name: str = ""
    account: bool = False


@event(0x01F4)
class SquelchList(Message):
    _no_accounts: ClassVar = Word()  # An empty table: a squelched account is listed under one of its characters.
    characters: dict[Guid, Squelch]
    everyone: Squelch


@server_message(0x02BB)
class HearSpeech(Message):
    text: str
    sender_name: str
    sender: Guid
    chat_type: ChatTypeId = 2


@server_message(0x02BC)
class HearRangedSpeech(Message):
    text: str
    sender_name: str
    sender: Guid
    range: float
    chat_type: ChatTypeId = 2


@event(0x02BD)
class HearTell(Message):
    text: str
    sender_name: str
    sender: Guid
    target: Guid
    chat_type: ChatTypeId = 3
    secret: int = 0


@server_message(0x01E0)
class HearEmote(Message):
    sender: Guid
    sender_name: str
    text: str


@server_message(0x01E2)
class HearSoulEmote(Message):
    sender: Guid
    sender_name: str
    text: str


@event(0x0147)
class ChannelBroadcast(Message):
    """The name is empty on one's own line."""

    channel: ChannelId
    sender_name: str
    text: str


@server_message(0xF7E0)
class ServerMessage(Message):
    text: str
    chat_type: ChatTypeId = 0


@event(0x02EB)
class TransientText(Message):
    text: str


@event(0x0004)
class Popup(Message):
    text: str


@event(0x028A)
class WeenieError(Message):
    """Carries notices as well as errors."""

    error: ErrorId


@event(0x028B)
class WeenieErrorWithString(Message):
    error: ErrorId
    text: str


@event(0x0274)
class ConfirmationRequest(Message):
    kind: Annotated[int, Named("ConfirmationType")]
    context: int
    text: str


@action(0x0275)
class ConfirmationResponse(Message):
    kind: Annotated[int, Named("ConfirmationType")]
    context: int
    accepted: bool


@event(0x0276)
class ConfirmationDone(Message):
    """The server withdraws its question."""

    kind: Annotated[int, Named("ConfirmationType")]
    context: int


@action(0x01E9)
class PingRequest(Message):
    pass


@event(0x01EA)
class PingResponse(Message):
    pass


@action(0x005B)
class SquelchChatType(Message):
    on: bool
    chat_type: ChatTypeId


@action(0x0145)
class JoinChannel(Message):
    channel: ChannelId


@action(0x0146)
class LeaveChannel(Message):
    channel: ChannelId


@action(0x0148)
class ListChannel(Message):
    """Asks who is listening to a channel."""

    channel: ChannelId


@event(0x0148)
class ChannelList(Message):
    names: list[str]


@action(0x0149)
class IndexChannels(Message):
    pass


@event(0x0149)
class ChannelIndex(Message):
    channels: list[str]
