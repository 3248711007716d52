"""Commands for speech, tells, channels and the friends list."""

from client.game.chat.poses import pose_names
from client.game.command_table import Command
from client.game.commands.requests import request
from client.game.game import Game
from client.net import messages as m

_MAX_AFK_MESSAGE = 192
_ROOM = "<allegiance|general|trade|lfg|roleplay|society>"
_STAFF_CHANNELS = {
    "abuse": 0x1, "admin": 0x2, "audit": 0x4, "av1": 0x8, "av2": 0x10, "av3": 0x20, "sentinel": 0x200, "help": 0x400,
}  # fmt: skip
_STAFF_CHANNEL = f"<{'|'.join(_STAFF_CHANNELS)}>"


def _tell(game: Game, text: str) -> bool:
    # A name can have spaces, so a comma ends it; without one it is the first word.
    name, _, words = text.partition("," if "," in text else " ")
    if not name.strip() or not words.strip():
        return game.refuse("Usage: /tell NAME, TEXT")
    return game.chat.tell(name.strip(), words.strip())


def _retell(game: Game, text: str) -> bool:
    name = game.chat.last_told
    return game.chat.tell(name, text) if name else game.refuse("You have not told anyone anything.")


def _channel_reply(syntax: str, channel: m.Channel, sender: str) -> Command:
    def run(game: Game, text: str) -> bool:
        name = game.chat.last_speakers.get(channel)
        return game.chat.tell(name, text) if name else game.refuse(f"No {sender} has spoken to you.")

    return Command(syntax, f"Tell the last {sender} who spoke to you on /{channel.name[0].lower()}.", run)


def _list_emotes(game: Game) -> None:
    game.show(f"Put one of these between asterisks in what you say: {', '.join(pose_names(game.dats)) or 'none'}.")


def _channel(names: str, audience: str, channel: int) -> Command:
    return Command(f"{names} TEXT", f"Speak to {audience}.", lambda game, text: game.chat.say_on_channel(channel, text))


def _room(names: str, label: str, room: m.RoomType) -> Command:
    return Command(f"{names} TEXT", f"Speak in the {label} room.", lambda game, text: game.chat.say_in_room(room, text))


def _list_friends(game: Game, *, online_only: bool = False) -> None:
    friends = [friend for friend in game.friends.all() if friend.online or not online_only]
    names = ", ".join(friend.name + " (online)" * friend.online for friend in friends)
    game.show(f"Friends{' online' * online_only}: {names or 'none'}.")


def _remove_friend(game: Game, name: str) -> bool:
    friend = game.friends.named(name)
    return game.friends.remove(friend.guid) if friend else game.refuse(f"{name} is not on your friends list.")


SPEECH = (
    Command(
        "say|s TEXT", "Speak to those nearby. *wave* in the text is acted out.", lambda game, text: game.chat.say(text)
    ),
    Command("tell|t|w|whisper|send NAME,TEXT", "Speak to one player.", _tell),
    Command("reply|r|rp TEXT", "Tell the last player who told you.", lambda game, text: game.chat.reply(text)),
    Command("retell|rt TEXT", "Tell the last player whom you told.", _retell),
    _channel_reply("pr TEXT", m.Channel.PATRON, "vassal"),
    _channel_reply("mr TEXT", m.Channel.MONARCH, "follower"),
    Command(
        "emote|e|em|me TEXT",
        "Describe an action. So does a line that starts with : or ;.",
        lambda game, text: game.chat.emote(text),
    ),
    Command("emotes", "List the gestures.", _list_emotes),
    request("afk", "Go away from the keyboard.", lambda: m.SetAfk(True)),
    request("afk <on|off>", "Go away from the keyboard, or come back.", lambda state: m.SetAfk(state == "on")),
    request("afk msg [TEXT]", "Set the automatic reply to tells, or reset it.", m.SetAfkMessage, _MAX_AFK_MESSAGE),
)

CHANNELS = (
    _channel("f|fellow|fellows|fellowship|g|group|party", "your fellowship", m.Channel.FELLOWSHIP),
    _channel("v|vassal|vassals", "your vassals", m.Channel.VASSALS),
    _channel("p|patron", "your patron", m.Channel.PATRON),
    _channel("m|monarch", "your monarch", m.Channel.MONARCH),
    _channel("c|covassal|covassals|co-vassals", "your patron and co-vassals", m.Channel.CO_VASSALS),
    _channel("ab", "the whole allegiance", m.Channel.ALLEGIANCE_BROADCAST),
    _room("a|gu|guild", "allegiance", m.RoomType.ALLEGIANCE),
    _room("cg|general", "general", m.RoomType.GENERAL),
    _room("ct|trade", "trade", m.RoomType.TRADE),
    _room("clfg|lfg", "LFG", m.RoomType.LFG),
    _room("crp|roleplay", "roleplay", m.RoomType.ROLEPLAY),
    _room("soc|society", "society", m.RoomType.SOCIETY),
    _room("o|olthoi", "Olthoi", m.RoomType.OLTHOI),
    Command(f"join {_ROOM}", "Hear a room.", lambda game, room: game.chat.listen(m.RoomType[room.upper()])),
    Command(
        f"leave {_ROOM}", "Stop hearing a room.", lambda game, room: game.chat.listen(m.RoomType[room.upper()], False)
    ),
)

FRIENDS = (
    Command("friends|friend", "List your friends.", _list_friends),
    Command(
        "friends|friend online", "List the friends who are online.", lambda game: _list_friends(game, online_only=True)
    ),
    request("friends|friend add NAME", "Add a friend.", m.AddFriend),
    Command("friends|friend remove NAME", "Remove a friend.", _remove_friend),
    Command("friends|friend remove -all", "Remove every friend.", lambda game: game.friends.clear()),
    request("friends|friend old", "Ask for the friends list of before 2006.", lambda: m.FriendsCommand(0, "")),
    request("friends_add NAME", "Add a friend.", m.AddFriend),
    Command("friends_remove NAME", "Remove a friend.", _remove_friend),
)

STAFF = (
    _channel("abuse", "the abuse channel", _STAFF_CHANNELS["abuse"]),
    _channel("admin|ad", "the admin channel", _STAFF_CHANNELS["admin"]),
    _channel("audit|au", "the audit channel", _STAFF_CHANNELS["audit"]),
    _channel("av1|av|advocate", "the first advocate channel", _STAFF_CHANNELS["av1"]),
    _channel("av2", "the second advocate channel", _STAFF_CHANNELS["av2"]),
    _channel("av3", "the third advocate channel", _STAFF_CHANNELS["av3"]),
    _channel("sentinel|sent", "the sentinel channel", _STAFF_CHANNELS["sentinel"]),
    request("index", "List the staff channels open to you.", m.IndexChannels),
    request(
        f"clist {_STAFF_CHANNEL}", "List who hears a staff channel.", lambda name: m.ListChannel(_STAFF_CHANNELS[name])
    ),
    request(f"on {_STAFF_CHANNEL}", "Hear a staff channel.", lambda name: m.JoinChannel(_STAFF_CHANNELS[name])),
    request(
        f"off {_STAFF_CHANNEL}", "Stop hearing a staff channel.", lambda name: m.LeaveChannel(_STAFF_CHANNELS[name])
    ),
)
