"""Speech, emotes, tells, channels, Turbine chat rooms and the sandbox's few @commands."""

from client.net import messages as m
from client.sandbox import environs
from client.sandbox.chat import squelches
from client.sandbox.chat.squelches import is_squelched
from client.sandbox.movement import find_place, teleport
from client.sandbox.routing import in_world
from client.sandbox.social import allegiance, fellowship
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.scripts import Refusal, Script
from importer.errors import AcdreamError

ROOMS: dict[int, tuple[m.RoomType, str]] = {
    m.Option.HEAR_GENERAL: (m.RoomType.GENERAL, "General"),
    m.Option.HEAR_TRADE: (m.RoomType.TRADE, "Trade"),
    m.Option.HEAR_LFG: (m.RoomType.LFG, "LFG"),
    m.Option.HEAR_ROLEPLAY: (m.RoomType.ROLEPLAY, "Roleplay"),
}
_REPLY_SECONDS = 1.0
_LINE, _RECEIPT = 1, 5
_CANNOT_USE_CHANNEL, _MESSAGE_BLOCKED = 0x423, 0x51F
_HELP = (
    "There is a pedlar, a chest, a lifestone and a portal near where you arrive, and a drudge to the east.",
    "{name} will talk, trade, join a fellowship and take an oath. Tell her 'invite' or 'swear' to be asked.",
    "Warden Isaude, north of the lifestone, has contracts, and pays in a title and luminance.",
    "@tele PLACE goes to a cell (0xA9B40019) or to map coordinates (42.1N,33.6E). @heal restores you.",
    "@setglobalenviron RedFog changes the weather, and @portalstorm 0 to 3 raises a storm.",
)


def join_rooms(player: SandboxPlayer) -> None:
    player.send(m.WeenieError(m.ErrorCode.ROOMS_ENABLED))
    for option in ROOMS:
        if player.option(m.Option(option)):
            announce_room(player, option, joined=True)


def announce_room(player: SandboxPlayer, option: int, *, joined: bool) -> None:
    notice = m.ErrorCode.JOINED_ROOM if joined else m.ErrorCode.LEFT_ROOM
    player.send(m.WeenieErrorWithString(notice, ROOMS[option][1]), allegiance.room_list(player))


@in_world(m.Talk)
def _talk(player: SandboxPlayer, talk: m.Talk) -> None:
    if not talk.text.startswith("@"):
        squelches.broadcast(player, m.ChatType.SPEECH, m.HearSpeech(talk.text, player.name, player.guid))
        return
    command, _, rest = talk.text[1:].partition(" ")
    match command.lower():
        case "acehelp":
            for line in _HELP:
                player.inform(line.format(name=player.world.companion.name))
        case "tele" | "teleloc":
            try:
                teleport(player, find_place(player.world.rules.landscape, rest))
            except AcdreamError as error:
                player.inform(str(error))
        case "setglobalenviron":
            environs.set_environ(player, rest)
        case "portalstorm":
            environs.portal_storm(player, rest)
        case "heal":
            for vital in m.Vital:
                player.change_vital(vital, player.maximum(vital))
        case _:
            player.inform(f"Unknown command: {command}", m.ChatType.HELP)


@in_world(m.Emote, m.SoulEmote)
def _emote(player: SandboxPlayer, emote: m.Emote | m.SoulEmote) -> None:
    heard = m.HearEmote if isinstance(emote, m.Emote) else m.HearSoulEmote
    squelches.broadcast(player, m.ChatType.EMOTE, heard(player.guid, player.name, emote.text))


@in_world(m.Tell, m.TellById)
def _tell(player: SandboxPlayer, tell: m.Tell | m.TellById) -> Script:
    world = player.world
    listener = world.named(tell.target_name) if isinstance(tell, m.Tell) else world.entities.get(tell.target)
    if listener is None or not listener.position or listener.weenie.item_type != m.ItemType.CREATURE:
        raise Refusal(m.WeenieError(m.ErrorCode.NOT_ONLINE))
    if listener is not player:
        player.inform(f'You tell {listener.name}, "{tell.text}"', m.ChatType.OUTGOING_TELL)
    if is_squelched(listener, player, m.ChatType.TELL):
        player.send(m.WeenieErrorWithString(_MESSAGE_BLOCKED, f"{listener.name} has you squelched."))
    elif isinstance(listener, SandboxPlayer):
        listener.hear_tell(player, tell.text)
    elif listener is world.companion:
        yield _REPLY_SECONDS
        prompt = tell.text.strip().lower()
        if prompt == "invite" and not player.visit.fellowship:
            yield from fellowship.invite_from_companion(player)
        elif prompt == "swear" and not listener.patron and player.monarch is not listener:
            yield from allegiance.offer_oath(player, listener, player)
        elif not is_squelched(player, listener, m.ChatType.TELL):
            player.hear_tell(listener, listener.next_reply())


@in_world(m.ChannelSend)
def _channel(player: SandboxPlayer, line: m.ChannelSend) -> Script:
    if line.channel == m.Channel.HELP:
        raise Refusal(m.ServerMessage("The sandbox has no staff. @tele gets you out of a tight spot."))
    chat_type = m.ChatType.FELLOWSHIP if line.channel == m.Channel.FELLOWSHIP else m.ChatType.ALLEGIANCE
    audience, companion = _audience(player, line.channel), player.world.companion
    for listener in audience:
        # The patron hears what is said among its vassals as said to it.
        channel = (
            m.Channel.PATRON if line.channel == m.Channel.CO_VASSALS and listener is player.patron else line.channel
        )
        if listener is not player and not is_squelched(listener, player, chat_type):
            listener.send(m.ChannelBroadcast(channel, player.name, line.text))
    player.send(m.ChannelBroadcast(line.channel, "", line.text))
    if line.channel == m.Channel.FELLOWSHIP and companion in audience:
        yield _REPLY_SECONDS
        reply = m.ChannelBroadcast(line.channel, companion.name, companion.next_reply())
        for listener in audience:
            if not is_squelched(listener, companion, chat_type):
                listener.send(reply)


def _audience(player: SandboxPlayer, channel: int) -> list[WorldObject]:
    if channel == m.Channel.FELLOWSHIP:
        if player.visit.fellowship is None:
            raise Refusal(m.WeenieError(m.ErrorCode.NO_FELLOWSHIP))
        return list(player.visit.fellowship.members)
    patron, monarch = player.patron, player.monarch
    audiences: dict[int, list[WorldObject]] = {
        m.Channel.VASSALS: player.vassals,
        m.Channel.PATRON: [patron] if patron else [],
        m.Channel.MONARCH: [monarch] if patron and monarch else [],
        m.Channel.CO_VASSALS: [patron, *patron.vassals] if patron else [],
    }
    if not audiences.get(channel):
        raise Refusal(
            m.WeenieError(allegiance.NO_ALLEGIANCE if channel in audiences and not monarch else _CANNOT_USE_CHANNEL)
        )
    return audiences[channel]


@in_world(m.RoomSend)
def _room(player: SandboxPlayer, line: m.RoomSend) -> None:
    said = m.RoomMessage(_LINE, line.room, player.name, line.text, player.guid, line.room_type)
    option = next((option for option, (room, _) in ROOMS.items() if room == line.room), None)
    if option is not None:
        for listener in player.world.online:
            if listener.option(m.Option(option)) and not is_squelched(listener, player, squelches.ALL_TYPES):
                listener.send(said)
    elif line.room and line.room == allegiance.room_list(player).allegiance:
        for member in allegiance.members(player):
            if not is_squelched(member, player, m.ChatType.ALLEGIANCE):
                member.send(said)
    player.send(m.RoomMessage(_RECEIPT, line.context))


@in_world(m.PingRequest)
def _ping(player: SandboxPlayer, _: m.PingRequest) -> None:
    player.send(m.PingResponse())
