"""Messages for and from the server's staff."""

from enum import IntEnum
from typing import Annotated, NamedTuple

from importer.codec import Ascii, Hex

from .envelope import Message, Queue, action, client_message, event, server_message
from .fields import Named
from .movement import Position


class EnvironChangeType(IntEnum):
    """The fogs. Sounds start at 0x65."""

    CLEAR = 0
    RED_FOG = 1
    BLUE_FOG = 2
    WHITE_FOG = 3
    GREEN_FOG = 4
    BLACK_FOG = 5
    BLACK_FOG_2 = 6


class AdminEntry(NamedTuple):
    name: str
    id: Hex


@server_message(0xEA60)
class AdminEnvirons(Message):
    """Colours the fog, or plays a sound for everyone."""

    change: Annotated[int, Named("EnvironChangeType")]


@client_message(0xF7CC, Queue.CONTROL)
class GetServerVersion(Message):
    pass


@server_message(0xF7CA)
class AdminAccountData(Message):
    context: int
    accounts: list[AdminEntry]


@server_message(0xF7CB)
class AdminPlayerData(Message):
    context: int
    players: list[AdminEntry]


@action(0x00D6)
class AdvocateTeleport(Message):
    """A click on the map by a member of staff."""

    name: Ascii
    position: Position


@action(0x0140)
class AbuseLogRequest(Message):
    name: Ascii
    status: int
    complaint: Ascii


@event(0x02AE)
class AdminQueryPluginList(Message):
    context: int


@action(0x02AF)
class QueryPluginListResponse(Message):
    context: int
    plugins: Ascii


@event(0x02B1)
class AdminQueryPlugin(Message):
    context: int
    plugin: str


@action(0x02B2)
class QueryPluginResponse(Message):
    context: int
    success: bool
    plugin: Ascii
    author: Ascii
    email: Ascii
    web_page: Ascii


@event(0x02B3)
class AdminQueryPluginResponse(Message):
    """No source names the five strings; these names are inferred from `QueryPluginResponse`."""

    player_name: str
    plugin: str
    author: str
    email: str
    web_page: str
