"""Speech, emotes, tells, channels, Turbine chat rooms and the sandbox's few @commands."""

from client.net import messages as m
from client.sandbox import social
from client.sandbox.routing import Refusal, Script, in_world
from client.sandbox.world.movement import find_place, teleport
from client.sandbox.world.player import SandboxPlayer
from importer.errors import AcdreamError

ROOMS: dict[int, tuple[m.RoomType, str]] = {
    m.Option.HEAR_GENERAL: (m.RoomType.GENERAL, "General"),
    m.Option.HEAR_TRADE: (m.RoomType.TRADE, "Trade"),
    m.Option.HEAR_LFG: (m.RoomType.LFG, "LFG"),
    m.Option.HEAR_ROLEPLAY: (m.RoomType.ROLEPLAY, "Roleplay"),
}
_REPLY_SECONDS = 1.0
_LINE, _RECEIPT = 1, 5
_CANNOT_USE_CHANNEL = 0x423
_HELP = (
    "There is a pedlar, a chest, a lifestone and a portal near where you arrive, and a drudge to the east.",
    "{name} will talk, trade, join a fellowship and take an oath. Tell her 'invite' or 'swear' to be asked.",
    "@tele PLACE goes to a cell (0xA9B40019) or to map coordinates (42.1N,33.6E). @heal restores you.",
)


def join_rooms(player: SandboxPlayer) -> None:
    player.send(m.WeenieError(m.ErrorCode.ROOMS_ENABLED))
    for option in ROOMS:
        if player.option(m.Option(option)):
            announce_room(player, option, joined=True)


def announce_room(player: SandboxPlayer, option: int, *, joined: bool) -> None:
    notice = m.ErrorCode.JOINED_ROOM if joined else m.ErrorCode.LEFT_ROOM
    player.send(m.WeenieErrorWithString(notice, ROOMS[option][1]), social.room_list(player))


@in_world(m.Talk)
def _talk(player: SandboxPlayer, talk: m.Talk) -> None:
    if not talk.text.startswith("@"):
        player.realm.broadcast(player, m.HearSpeech(talk.text, player.name, player.guid))
        return
    command, _, rest = talk.text[1:].partition(" ")
    match command.lower():
        case "acehelp":
            for line in _HELP:
                player.inform(line.format(name=player.realm.companion.name))
        case "tele" | "teleloc":
            try:
                teleport(player, find_place(player.realm.rules.landscape, rest))
            except AcdreamError as error:
                player.inform(str(error))
        case "heal":
            for vital in m.Vital:
                player.change_vital(vital, player.maximum(vital))
        case _:
            player.inform(f"Unknown command: {command}", m.ChatType.HELP)


@in_world(m.Emote, m.SoulEmote)
def _emote(player: SandboxPlayer, emote: m.Emote | m.SoulEmote) -> None:
    heard = m.HearEmote if isinstance(emote, m.Emote) else m.HearSoulEmote
    player.realm.broadcast(player, heard(player.guid, player.name, emote.text))


@in_world(m.Tell, m.TellById)
def _tell(player: SandboxPlayer, tell: m.Tell | m.TellById) -> Script:
    realm = player.realm
    listener = realm.named(tell.target_name) if isinstance(tell, m.Tell) else realm.entities.get(tell.target)
    if listener is None or not listener.position or listener.weenie.item_type != m.ItemType.CREATURE:
        raise Refusal(m.WeenieError(m.ErrorCode.NOT_ONLINE))
    if listener is not player:
        player.inform(f'You tell {listener.name}, "{tell.text}"', m.ChatType.OUTGOING_TELL)
    if isinstance(listener, SandboxPlayer):
        listener.hear_tell(player, tell.text)
    elif listener is realm.companion:
        yield _REPLY_SECONDS
        if not social.ask_if_prompted(player, tell.text):
            player.hear_tell(listener, listener.next_reply())


@in_world(m.ChannelSend)
def _channel(player: SandboxPlayer, line: m.ChannelSend) -> Script:
    is_sworn = bool(player.patron or player.vassal)
    members: dict[int, tuple[object, int]] = {
        m.Channel.FELLOWSHIP: (player.visit.fellowship, m.ErrorCode.NO_FELLOWSHIP),
        m.Channel.PATRON: (player.patron, _CANNOT_USE_CHANNEL if is_sworn else social.NO_ALLEGIANCE),
        m.Channel.MONARCH: (player.patron, _CANNOT_USE_CHANNEL if is_sworn else social.NO_ALLEGIANCE),
        m.Channel.VASSALS: (player.vassal, _CANNOT_USE_CHANNEL if is_sworn else social.NO_ALLEGIANCE),
    }
    audience, error = members.get(line.channel, (None, _CANNOT_USE_CHANNEL))
    if not audience:
        raise Refusal(m.WeenieError(error))
    player.send(m.ChannelBroadcast(line.channel, "", line.text))
    yield _REPLY_SECONDS
    companion, fellowship = player.realm.companion, player.visit.fellowship
    if line.channel == m.Channel.FELLOWSHIP and fellowship and companion.guid in fellowship.fellows:
        player.send(m.ChannelBroadcast(line.channel, companion.name, companion.next_reply()))


@in_world(m.RoomSend)
def _room(player: SandboxPlayer, line: m.RoomSend) -> None:
    said = m.RoomMessage(_LINE, line.room, player.name, line.text, player.guid, line.room_type)
    option = next((option for option, (room, _) in ROOMS.items() if room == line.room), None)
    if option is not None:
        for listener in player.realm.online:
            if listener.option(m.Option(option)):
                listener.send(said)
    elif line.room and line.room == social.room_list(player).allegiance:
        player.send(said)
    player.send(m.RoomMessage(_RECEIPT, line.context))


@in_world(m.PingRequest)
def _ping(player: SandboxPlayer, _: m.PingRequest) -> None:
    player.send(m.PingResponse())
