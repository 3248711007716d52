"""The transcript, and speaking: aloud, to one person, on a channel or in a room."""

import unicodedata
from collections import deque
from typing import Any

from client.game.bus import Bus
from client.game.character.character import Character
from client.game.character.options import Options
from client.game.chat.poses import take_poses
from client.game.events import ChannelsChanged, ChatCleared, ChatLine, Notice, Posed
from client.game.social.allegiance import Allegiance
from client.game.social.fellowship import Fellowship
from client.game.subsystem import Subsystem, handles
from client.net import messages as m

TRANSCRIPT_LINES = 5000
MAX_TEXT = 1000  # Characters in one line sent.
MAX_ROOM_TEXT = 255  # ACE garbles a longer line for everyone in the room.

PLAYER_GUIDS = range(0x50000001, 0x60000000)
_PUNCTUATION = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-"})

# How a line of each channel reads when it is ours and when it is another's, and its type.
_CHANNELS: dict[int, tuple[str, str, m.ChatType]] = {
    m.Channel.FELLOWSHIP: ("[Fellowship] You say", "[Fellowship] {} says", m.ChatType.FELLOWSHIP),
    m.Channel.VASSALS: ("You say to your vassals", "Your patron {} says to you", m.ChatType.SOCIAL),
    m.Channel.PATRON: ("You say to your patron", "Your vassal {} says to you", m.ChatType.SOCIAL),
    m.Channel.MONARCH: ("You say to your monarch", "Your follower {} says to you", m.ChatType.SOCIAL),
    m.Channel.CO_VASSALS: ("[Co-Vassals] You say", "[Co-Vassals] {} says", m.ChatType.SOCIAL),
    m.Channel.ALLEGIANCE_BROADCAST: ("[Allegiance] You say", "[Allegiance] {} says", m.ChatType.SOCIAL),
}
_ROOMS: dict[int, tuple[str, m.ChatType, m.Option | None]] = {
    m.RoomType.ALLEGIANCE: ("Allegiance", m.ChatType.ALLEGIANCE, m.Option.HEAR_ALLEGIANCE),
    m.RoomType.GENERAL: ("General", m.ChatType.GENERAL, m.Option.HEAR_GENERAL),
    m.RoomType.TRADE: ("Trade", m.ChatType.TRADE, m.Option.HEAR_TRADE),
    m.RoomType.LFG: ("LFG", m.ChatType.LFG, m.Option.HEAR_LFG),
    m.RoomType.ROLEPLAY: ("Roleplay", m.ChatType.ROLEPLAY, m.Option.HEAR_ROLEPLAY),
    m.RoomType.SOCIETY: ("Society", m.ChatType.SOCIETY, m.Option.HEAR_SOCIETY),
    m.RoomType.OLTHOI: ("Olthoi", m.ChatType.ALLEGIANCE, None),
}
_FEMALE = 2
_OLTHOI_HERITAGES = (12, 13)


def to_ascii(text: str) -> str:
    """Only ASCII can be sent, so accents and curly quotes are made plain rather than turned into question marks."""
    decomposed = unicodedata.normalize("NFKD", text.translate(_PUNCTUATION))
    return "".join(character for character in decomposed if not unicodedata.combining(character))


class Chat(Subsystem):
    """`lines` holds the latest `ChatLine`s that were published."""

    def __init__(
        self, bus: Bus, character: Character, options: Options, fellowship: Fellowship, allegiance: Allegiance
    ) -> None:
        self._character = character
        self._options = options
        self._fellowship = fellowship
        self._allegiance = allegiance
        super().__init__(bus)

    def reset(self) -> None:
        self.lines: deque[ChatLine] = deque(maxlen=TRANSCRIPT_LINES)
        self.last_teller: str | None = None
        self.last_told: str | None = None
        self.last_speakers: dict[int, str] = {}  # By channel, for /pr and /mr.
        self._rooms: dict[int, int] = {}
        self._rooms_sent = self._last_code = 0

    def add(self, text: str, chat_type: int = m.ChatType.BROADCAST) -> None:
        """Show a line to this player alone."""
        self.bus.show(text, chat_type)

    def clear(self) -> None:
        self.lines.clear()
        self.bus.publish(ChatCleared())

    def say(self, text: str) -> bool:
        """Speak aloud, acting out any pose such as *wave*. Text that starts with @ is a command to the server."""
        if not self.fits(text):
            return False
        if not text.startswith("@"):
            is_female = self._character.number(m.IntProperty.GENDER) == _FEMALE
            poses, text = take_poses(self.bus.dats, text, "her" if is_female else "his")
            for command, words in poses:
                if words:
                    self.bus.send(m.SoulEmote(to_ascii(words)))
                if command:
                    self.bus.publish(Posed(command))
        return not text or self.bus.send(m.Talk(to_ascii(text)))

    def emote(self, text: str) -> bool:
        return self.fits(text) and self.bus.send(m.Emote(to_ascii(text)))

    def tell(self, name: str, text: str) -> bool:
        self.last_told = name
        return self.fits(name) and self.fits(text) and self.bus.send(m.Tell(to_ascii(text), name))

    def tell_object(self, guid: int, text: str) -> bool:
        """Tell a player or a creature that is in sight."""
        return self.fits(text) and self.bus.send(m.TellById(to_ascii(text), guid))

    def reply(self, text: str) -> bool:
        return (
            self.tell(self.last_teller, text) if self.last_teller else self.bus.refuse("No one has told you anything.")
        )

    def has_channel(self, channel: int) -> bool:
        allegiance = self._allegiance
        match channel:
            case m.Channel.FELLOWSHIP:
                return self._fellowship.current is not None
            case m.Channel.VASSALS:
                return bool(allegiance.vassals)
            case m.Channel.PATRON | m.Channel.MONARCH | m.Channel.CO_VASSALS:
                return allegiance.patron is not None
        return channel == m.Channel.ALLEGIANCE_BROADCAST and allegiance.monarch is not None

    def say_on_channel(self, channel: int, text: str) -> bool:
        return self.fits(text) and self.bus.send(m.ChannelSend(channel, to_ascii(text)))

    def has_room(self, room_type: int) -> bool:
        """Whether the server offers the room and the player is listening to it."""
        if not self._rooms.get(room_type):
            return False
        if room_type == m.RoomType.ALLEGIANCE and not self._allegiance.monarch:
            return False  # The server does not take the room back from one who leaves.
        option = _ROOMS[room_type][2]
        if option is None:
            return self._character.number(m.IntProperty.HERITAGE) in _OLTHOI_HERITAGES
        return self._options.get(option)

    def listen(self, room_type: int, on: bool = True) -> bool:
        """Join or leave a room."""
        option = _ROOMS[room_type][2]
        return option is not None and self._options.set(option, on)

    def say_in_room(self, room_type: int, text: str) -> bool:
        if not self.has_room(room_type):
            return self.bus.refuse(f"You are not in the {_ROOMS[room_type][0]} channel.")
        self._rooms_sent += 1
        message = m.RoomSend(self._rooms_sent, self._rooms[room_type], text, self.bus.player_guid, room_type)
        return self.fits(text, MAX_ROOM_TEXT) and self.bus.send(message)

    def fits(self, text: str, limit: int = MAX_TEXT) -> bool:
        """Whether text can be sent: it is not blank, nor too long."""
        if len(text) > limit:
            return self.bus.refuse(f"That is too long to send: the limit is {limit:,} characters.")
        return bool(text.strip())

    @handles(ChatLine)
    def _on_line(self, line: ChatLine) -> None:
        self.lines.append(line)

    @handles(m.HearSpeech, m.HearRangedSpeech)
    def _on_speech(self, message: m.HearSpeech | m.HearRangedSpeech) -> None:
        speaker = "You say" if message.sender == self.bus.player_guid else f"{message.sender_name} says"
        self.bus.show(f'{speaker}, "{message.text}"', message.chat_type, message.sender_name, message.sender)

    @handles(m.HearTell)
    def _on_tell(self, message: m.HearTell) -> None:
        speaker = "You think" if message.sender == self.bus.player_guid else f"{message.sender_name} tells you"
        if message.sender in PLAYER_GUIDS:
            self.last_teller = message.sender_name
        self.bus.show(f'{speaker}, "{message.text}"', message.chat_type, message.sender_name, message.sender)

    @handles(m.HearEmote, m.HearSoulEmote)
    def _on_emote(self, message: m.HearEmote | m.HearSoulEmote) -> None:
        gap = "" if message.text.startswith("'") else " "
        self.bus.show(message.sender_name + gap + message.text, m.ChatType.EMOTE, message.sender_name, message.sender)

    @handles(m.ChannelBroadcast)
    def _on_channel(self, message: m.ChannelBroadcast) -> None:
        if message.channel == m.Channel.FELLOWSHIP_BROADCAST:
            self.bus.show(message.text, m.ChatType.FELLOWSHIP)
            return
        own, other, chat_type = _CHANNELS.get(
            message.channel, ("[Staff] You say", "[Staff] {} says", m.ChatType.CHANNEL)
        )
        if not message.sender_name and chat_type is not m.ChatType.FELLOWSHIP:
            chat_type = m.ChatType(chat_type + 1)  # The next type is the same channel, for sent lines.
        if message.sender_name and message.channel in _CHANNELS:
            self.last_speakers[message.channel] = message.sender_name
        speaker = other.format(message.sender_name) if message.sender_name else own
        self.bus.show(f'{speaker}, "{message.text}"', chat_type, message.sender_name)

    @handles(m.SetRooms)
    def _on_rooms(self, message: m.SetRooms) -> None:
        self._rooms = {room_type: getattr(message, room_type.name.lower()) for room_type in m.RoomType}
        self.bus.publish(ChannelsChanged())

    @handles(m.RoomMessage)
    def _on_room(self, message: m.RoomMessage) -> None:
        if message.kind == 1:
            name, chat_type, _ = _ROOMS.get(message.room_type, _ROOMS[m.RoomType.SOCIETY])  # Each society has a type.
            speaker = "You say" if message.sender == self.bus.player_guid else f"{message.sender_name} says"
            self.bus.show(f'[{name}] {speaker}, "{message.text}"', chat_type, message.sender_name, message.sender)

    @handles(m.ServerMessage)
    def _on_system(self, message: m.ServerMessage) -> None:
        self.bus.show(message.text, message.chat_type)

    @handles(m.TransientText)
    def _on_transient(self, message: m.TransientText) -> None:
        self.bus.publish(Notice(message.text))

    @handles(m.WeenieError, m.WeenieErrorWithString, m.UseDone, m.TradeFailure, m.ItemRefused)
    def _on_code(self, message: Any) -> None:
        # A fizzle comes on its own, and again when the cast is over.
        repeated = isinstance(message, m.UseDone) and message.error == self._last_code == m.ErrorCode.FIZZLED
        self._last_code = 0 if isinstance(message, m.UseDone) else message.error
        if message.error not in m.SILENT and not repeated:
            text = m.describe_error(message.error, getattr(message, "text", ""))
            # Retail says that an item could not be moved whatever the code.
            shown = m.is_shown(message.error) or isinstance(message, m.ItemRefused | m.TradeFailure)
            self.bus.publish(Notice(text, is_error=message.error not in m.NOTICES, shown=shown))

    @handles(Notice)
    def _on_notice(self, notice: Notice) -> None:
        if notice.shown:
            self.bus.show(notice.text, m.ChatType.ERROR if notice.is_error else m.ChatType.BROADCAST)
