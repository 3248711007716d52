"""What a line typed into chat means when it starts with a slash or an at sign."""

from collections.abc import Callable
from typing import NamedTuple

from client.game.game import Game
from client.net import messages as m

_HELP = """Speak: /say, /emote, /tell NAME, TEXT, /reply, /retell. Put a gesture such as *wave* in what you say.
To your company: /f fellowship, /a allegiance, /p patron, /v vassals, /c co-vassals, /m monarch, /ab broadcast.
To the world: /cg general, /ct trade, /clfg groups, /crp roleplay, /soc society, /o Olthoi; /join and /leave CHANNEL.
People: /friend, /squelch [-account] and /unsquelch NAME; /squelch alone lists them; /afk and /afk off.
Loot: /salvage breaks the selected item down, if you carry an Ust.
Go: /lifestone, /marketplace, /house, /mansion, /hometown, /die, /logout.
Any other command goes to the server, and @acehelp tells of those."""


class Command(NamedTuple):
    names: str  # Separated by spaces.
    run: Callable[[Game, str], bool]


def _tell(game: Game, text: str) -> bool:
    # A name can have spaces, so a comma ends it; without one it is the first word.
    name, _, words = text.partition("," if "," in text else " ")
    if not words.strip():
        return game.refuse("Write it as /tell NAME, TEXT.")
    return game.chat.tell(name.strip(), words.strip())


def _retell(game: Game, text: str) -> bool:
    name = game.chat.last_told
    return game.chat.tell(name, text) if name else game.refuse("You have not told anyone anything.")


def _channel(names: str, channel: m.Channel) -> Command:
    return Command(names, lambda game, text: game.chat.say_on_channel(channel, text))


def _room(names: str, room_type: m.RoomType) -> Command:
    return Command(names, lambda game, text: game.chat.say_in_room(room_type, text))


def _request(names: str, message: m.Message) -> Command:
    return Command(names, lambda game, _: game.send(message))


def _listen(game: Game, name: str, on: bool) -> bool:
    room_type = m.RoomType.__members__.get(name.upper())
    if room_type is None:
        return game.refuse("The channels are allegiance, general, trade, lfg, roleplay and society.")
    return game.chat.listen(room_type, on)


def _die(game: Game, _: str) -> bool:
    game.dialogs.ask("Do you really want to kill your character?", lambda yes: yes and game.send(m.Suicide()))
    return True


def _squelch(game: Game, text: str) -> bool:
    first, _, rest = text.partition(" ")
    if first.lower() == "-account":
        return game.squelches.add(rest, account=True)
    if text:
        return game.squelches.add(text)
    names = [entry.name + " (account)" * entry.account for entry in game.squelches.all()]
    game.chat.add(f"Squelched: {', '.join(names) or 'no one'}.")
    return True


def _salvage(game: Game, name: str) -> bool:
    """Names are shared by much loot, so only the selection is ever destroyed."""
    guid = game.selected
    if name or guid is None:
        return game.refuse("Select an item, then type /salvage alone.")
    if objection := game.salvaging.objection(guid):
        return game.refuse(objection)
    question = f"Destroy the {game.objects.name_of(guid)} for its material?"
    game.dialogs.ask(question, lambda yes: yes and game.salvaging.salvage([guid]))
    return True


def _help(game: Game, topic: str) -> bool:
    if topic:
        return game.chat.say(f"@acehelp {topic}")
    game.chat.add(_HELP)
    return True


COMMANDS = (
    Command("say s", lambda game, text: game.chat.say(text)),
    Command("tell t w whisper send", _tell),
    Command("reply r rp", lambda game, text: game.chat.reply(text)),
    Command("retell rt", _retell),
    Command("emote e em me", lambda game, text: game.chat.emote(text)),
    _channel("f fellow fellows fellowship g group party", m.Channel.FELLOWSHIP),
    _channel("v vassal vassals", m.Channel.VASSALS),
    _channel("p patron", m.Channel.PATRON),
    _channel("m monarch", m.Channel.MONARCH),
    _channel("c covassals co-vassals", m.Channel.CO_VASSALS),
    _channel("ab", m.Channel.ALLEGIANCE_BROADCAST),
    _room("a allegiance gu guild", m.RoomType.ALLEGIANCE),
    _room("cg general", m.RoomType.GENERAL),
    _room("ct trade", m.RoomType.TRADE),
    _room("clfg lfg", m.RoomType.LFG),
    _room("crp roleplay", m.RoomType.ROLEPLAY),
    _room("soc society", m.RoomType.SOCIETY),
    _room("o olthoi", m.RoomType.OLTHOI),
    Command("join", lambda game, name: _listen(game, name, on=True)),
    Command("leave", lambda game, name: _listen(game, name, on=False)),
    Command("friend", lambda game, name: game.friends.add(name)),
    Command("squelch", _squelch),
    Command("unsquelch", lambda game, name: game.squelches.remove(name)),
    Command("salvage", _salvage),
    Command("afk", lambda game, text: game.send(m.SetAfk(text != "off"))),
    _request("lifestone ls lif", m.RecallToLifestone()),
    _request("marketplace mp mar", m.RecallToMarketplace()),
    _request("house hr", m.RecallToHouse()),
    _request("mansion hom", m.RecallToMansion()),
    _request("hometown ah", m.RecallToHometown()),
    Command("die", _die),
    Command("logout logoff", lambda game, _: game.login.log_off()),
    Command("help ?", _help),
)
_BY_NAME = {name: command for command in COMMANDS for name in command.names.split()}


def is_command(line: str) -> bool:
    return line.startswith(("/", "@"))


def run_command(game: Game, line: str) -> bool:
    """Carry out a line for which `is_command` holds. One that the client does not know goes to the server."""
    name, _, rest = line[1:].partition(" ")
    if command := _BY_NAME.get(name.lower()):
        return command.run(game, rest.strip())
    return game.chat.say("@" + line[1:])
