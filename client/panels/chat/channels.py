"""The chat window's channels, in the order of retail's menu, and the colour of each kind of line."""

from collections.abc import Callable
from typing import NamedTuple

from client.game.game import Game
from client.net import messages as m

_DEFAULT_COLOR = 0xFF7FFF7F
# Retail's colours, but for its three reds, which are too dark to read on the window's black.
_TYPES_BY_COLOR = {
    0xFFFFFFFF: (2,),  # Speech
    0xFFD2D2C8: (12,),  # Emotes
    0xFFFFFF3F: (3, 10, 19, 31),  # Tells, and allegiance and fellowship channels
    0xFFD2D264: (4, 11),  # The same, sent by the player
    0xFFFF9696: (8, 9),  # Staff channels
    0xFFEE921E: (18, 33),  # The allegiance room
    0xFFB4DCF0: (14, 27, 28, 29, 30, 32),  # Other rooms
    0xFFFF7060: (6, 15, 21),  # Combat, help, and blows taken
    0xFFFFB0A0: (22,),  # Blows dealt
    0xFF3FBFFF: (7, 17),  # Magic
    0xFF3FDCDC: (13,),  # Advancement
    0xFFFF7FFF: (5,),  # System
    0xFFFF6B6B: (26,),  # Errors
}
_COLORS = {chat_type: color for color, chat_types in _TYPES_BY_COLOR.items() for chat_type in chat_types}


def color_of(chat_type: int) -> int:
    return _COLORS.get(chat_type, _DEFAULT_COLOR)


class ChatChannel(NamedTuple):
    key: str
    """What the names of its two strings in the dats end with."""
    label: str
    caption: str
    is_available: Callable[[Game], bool]
    say: Callable[[Game, str], bool]


def _channel(key: str, caption: str, channel: m.Channel) -> ChatChannel:
    return ChatChannel(
        key,
        f"Tell to {key}",
        caption,
        lambda game: game.chat.has_channel(channel),
        lambda game, text: game.chat.say_on_channel(channel, text),
    )


def _room(key: str, caption: str, room: m.RoomType, label: str = "Tell to {} Chat") -> ChatChannel:
    return ChatChannel(
        key,
        label.format(key),
        caption,
        lambda game: game.chat.has_room(room),
        lambda game, text: game.chat.say_in_room(room, text),
    )


def tell_channel(guid: int) -> ChatChannel:
    """Speaking to whoever was selected when the channel was chosen."""
    return ChatChannel(
        "Selected",
        "Tell to Selected",
        "Tell",
        lambda game: guid in game.objects,
        lambda game, text: game.chat.tell_object(guid, text),
    )


ALOUD = ChatChannel("All", "Chat to All", "Chat", lambda _: True, lambda game, text: game.chat.say(text))
CHANNELS = (
    ALOUD,
    _channel("Fellows", "Fell", m.Channel.FELLOWSHIP),
    _room("General", "Gen", m.RoomType.GENERAL),
    _room("LFG", "LFG", m.RoomType.LFG),
    _room("Society", "Soc", m.RoomType.SOCIETY),
    _channel("Monarch", "Mon", m.Channel.MONARCH),
    _channel("Patron", "Pat", m.Channel.PATRON),
    _channel("Vassals", "Vas", m.Channel.VASSALS),
    _room("Allegiance", "Alg", m.RoomType.ALLEGIANCE, "Tell to {}"),
    _room("Trade", "Trade", m.RoomType.TRADE),
    _room("Roleplay", "RP", m.RoomType.ROLEPLAY),
    _room("Olthoi", "Olt", m.RoomType.OLTHOI),
)
