"""Fellowships, with ACE's checks and the order of its messages. Experience and loot are not shared."""

from client.net import messages as m
from client.sandbox.routing import in_world
from client.sandbox.social import confirmations
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.scripts import Refusal, Script
from client.sandbox.world.visit import SandboxFellowship

_MOST_FELLOWS = 9
_VITALS = 3  # A FellowUpdateType.
_IGNORING, _NOT_LEADER, _FULL = 0x417, 0x41D, 0x41E
_NOW_OPEN, _NOW_CLOSED, _NOW_LEADS, _LEADERSHIP_PASSED = 0x50B, 0x50C, 0x50D, 0x50E


def _fellow(who: WorldObject) -> m.Fellow:
    full = who.weenie.health
    fellow = m.Fellow(0, 0, who.level, full, full, full, full, full, full, name=who.name)
    if isinstance(who, SandboxPlayer):
        fellow.max_health, fellow.max_stamina, fellow.max_mana = map(who.maximum, m.Vital)
        fellow.health, fellow.stamina, fellow.mana = (record.current for record in who.sheet.vitals)
    return fellow


def _full_update(fellowship: SandboxFellowship) -> m.FellowshipUpdate:
    fellows = {who.guid: _fellow(who) for who in fellowship.members}
    return m.FellowshipUpdate(fellows, fellowship.name, fellowship.leader.guid, fellowship.shares, open=fellowship.open)


def _tell_all(fellowship: SandboxFellowship, *messages: m.Message) -> None:
    for member in fellowship.members:
        member.send(*messages)


def _led_by(player: SandboxPlayer, *, or_open: bool = False) -> SandboxFellowship:
    """ACE ignores a request from someone who has no fellowship."""
    fellowship = player.visit.fellowship
    if fellowship is None:
        raise Refusal
    if fellowship.leader is not player and not (or_open and fellowship.open):
        raise Refusal(m.WeenieError(_NOT_LEADER))
    return fellowship


def _remove(fellowship: SandboxFellowship, member: WorldObject) -> None:
    fellowship.members.remove(member)
    if isinstance(member, SandboxPlayer):
        member.visit.fellowship = None


@in_world(m.FellowshipCreate)
def _create(player: SandboxPlayer, request: m.FellowshipCreate) -> None:
    leave(player)
    player.visit.fellowship = SandboxFellowship(request.name, player, [player], request.share_experience)
    player.send(_full_update(player.visit.fellowship), m.FellowUpdateDone())


@in_world(m.FellowshipRecruit)
def _recruit(player: SandboxPlayer, request: m.FellowshipRecruit) -> Script:
    recruit = player.world.online_character(request.guid)
    if recruit is None:
        return
    if recruit.option(m.Option.IGNORE_FELLOWSHIP_REQUESTS):
        player.inform(f"{recruit.name} is not accepting fellowship requests.", m.ChatType.FELLOWSHIP)
        raise Refusal(m.WeenieError(_IGNORING))
    fellowship = _led_by(player, or_open=True)
    if len(fellowship.members) >= _MOST_FELLOWS:
        raise Refusal(m.WeenieError(_FULL))
    if _is_taken(recruit, fellowship):
        player.inform(f"{recruit.name} is already a member of a Fellowship.")
    elif recruit.busy:
        player.inform(f"{recruit.name} is busy.")
    elif recruit.option(m.Option.AUTO_ACCEPT_FELLOWSHIP):
        _admit(player, fellowship, recruit)
    else:
        kind = m.ConfirmationType.FELLOWSHIP
        yield from confirmations.ask(player, recruit, kind, lambda: _admit(player, fellowship, recruit))


def invite_from_companion(player: SandboxPlayer) -> Script:
    companion = player.world.companion
    fellowship = SandboxFellowship(f"{companion.name}'s Company", companion, [companion])
    kind = m.ConfirmationType.FELLOWSHIP
    return confirmations.ask(companion, player, kind, lambda: _admit(companion, fellowship, player))


def _is_taken(who: WorldObject, fellowship: SandboxFellowship) -> bool:
    """The companion can be in any number of fellowships, so that every player has her to practise with."""
    return who in fellowship.members or (isinstance(who, SandboxPlayer) and who.visit.fellowship is not None)


def _admit(inviter: WorldObject, fellowship: SandboxFellowship, recruit: WorldObject) -> None:
    if inviter not in fellowship.members or _is_taken(recruit, fellowship):
        return
    if len(fellowship.members) >= _MOST_FELLOWS:
        inviter.send(m.WeenieError(_FULL))
        return
    _tell_all(fellowship, m.FellowUpdate(recruit.guid, _fellow(recruit)))
    fellowship.members.append(recruit)
    if isinstance(recruit, SandboxPlayer):
        recruit.visit.fellowship = fellowship
    _tell_all(fellowship, _full_update(fellowship))


@in_world(m.FellowshipDismiss)
def _dismiss(player: SandboxPlayer, request: m.FellowshipDismiss) -> None:
    fellowship, member = _led_by(player), player.world.online_character(request.guid)
    if member is player:
        player.inform("You can't dismiss yourself from the fellowship")
    elif member and member in fellowship.members:
        notice = m.ServerMessage(f"{member.name} dismissed from fellowship", m.ChatType.FELLOWSHIP)
        _tell_all(fellowship, m.FellowDismissed(member.guid), notice)
        _remove(fellowship, member)
        _tell_all(fellowship, _full_update(fellowship))


@in_world(m.FellowshipSetOpen)
def _set_open(player: SandboxPlayer, request: m.FellowshipSetOpen) -> None:
    fellowship = _led_by(player)
    fellowship.open = request.open
    notice = m.WeenieErrorWithString(_NOW_OPEN if request.open else _NOW_CLOSED, fellowship.name)
    _tell_all(fellowship, notice, _full_update(fellowship))


@in_world(m.FellowshipSetLeader)
def _set_leader(player: SandboxPlayer, request: m.FellowshipSetLeader) -> None:
    fellowship, leader = player.visit.fellowship, player.world.online_character(request.guid)
    if fellowship is None or fellowship.leader is not player or leader is None or leader is player:
        return
    if leader not in fellowship.members:
        player.inform(f"{leader.name} is not a member of the fellowship!")
        return
    player.send(m.WeenieErrorWithString(_LEADERSHIP_PASSED, leader.name))
    _make_leader(fellowship, leader)


def _make_leader(fellowship: SandboxFellowship, leader: WorldObject) -> None:
    fellowship.leader = leader
    _tell_all(fellowship, m.WeenieErrorWithString(_NOW_LEADS, leader.name), _full_update(fellowship))


@in_world(m.FellowshipQuit)
def _quit(player: SandboxPlayer, request: m.FellowshipQuit) -> None:
    fellowship = player.visit.fellowship
    if not request.disband:
        leave(player)
    elif fellowship and fellowship.leader is player:
        _tell_all(fellowship, m.FellowshipDisbanded())
        for member in list(fellowship.members):
            _remove(fellowship, member)


def leave(player: SandboxPlayer) -> None:
    if (fellowship := player.visit.fellowship) is None:
        return
    _tell_all(fellowship, m.FellowQuit(player.guid))
    _remove(fellowship, player)
    if fellowship.leader is player:
        player.inform("You no longer have permission to loot anyone else's kills.")
        if fellowship.members:
            _make_leader(fellowship, player.world.rng.choice(fellowship.members))


@in_world(m.FellowshipUpdateRequest)
def _watch(player: SandboxPlayer, request: m.FellowshipUpdateRequest) -> None:
    player.visit.watches_fellows = request.on
    if request.on and player.visit.fellowship:
        player.send(_full_update(player.visit.fellowship))


def report_vitals(player: SandboxPlayer) -> Script:
    """For as long as the player is in the world, send changes in its vitals to fellows whose panel is open."""
    reported = None
    while True:
        yield 1.0
        if (fellowship := player.visit.fellowship) and (fellow := _fellow(player)) != reported:
            for member in fellowship.members:
                if reported and isinstance(member, SandboxPlayer) and member.visit.watches_fellows:
                    member.send(m.FellowUpdate(player.guid, fellow, _VITALS))
            reported = fellow
