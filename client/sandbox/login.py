"""Accounts, the character list, and entering and leaving the world."""

from collections.abc import Collection

from client.net import messages as m
from client.net.login_request import CLIENT_VERSION, MAX_ACCOUNT_LENGTH, PASSWORD_AUTH
from client.sandbox import (
    containers,
    creation,
    movement,
    patching,  # noqa: F401
)
from client.sandbox.character import vitals
from client.sandbox.chat import (
    chat,
    squelches,
)
from client.sandbox.quests import contracts
from client.sandbox.routing import in_lobby, in_world
from client.sandbox.social import fellowship, friends
from client.sandbox.world.describe import create_object
from client.sandbox.world.ids import Gesture, Stance
from client.sandbox.world.player import SandboxPlayer, SandboxSession
from client.sandbox.world.scripts import Refusal, Script
from client.sandbox.world.state import Account
from client.sandbox.world.trade_closing import close_trade
from client.sandbox.world.visit import Visit

SERVER_NAME = "Sandbox"
_PASSWORD_CHECK_SECONDS = 0.1  # Long enough that a prompt client's first confirmation comes too soon, as on ACE.

# CharacterError codes.
_IN_USE, _CANNOT_DELETE, _INVALID_ACCOUNT, _NO_ACCOUNT, _NOT_YOURS = 0x01, 0x06, 0x09, 0x0A, 0x0F


def check_account(session: SandboxSession, everyone: Collection[SandboxSession]) -> Script:
    world, request = session.world, session.peer.request
    if request.version != CLIENT_VERSION:
        session.peer.offer_due = False
        session.reject(m.AccountBoot(" because your client is not the correct version for this server"))
        return
    yield _PASSWORD_CHECK_SECONDS
    name = request.account.lower()
    if len(name) > MAX_ACCOUNT_LENGTH or request.auth_type != PASSWORD_AUTH:
        session.reject(m.CharacterError(_INVALID_ACCOUNT))
        return
    if name not in world.accounts and request.password:
        world.accounts[name] = Account(name, request.password, [creation.default_character(world)])
    account = world.accounts.get(name)
    if account is None:
        session.reject(m.CharacterError(_NO_ACCOUNT))
    elif account.password != request.password:
        session.reject(m.AccountBoot(" because the password entered for this account was not correct"))
    elif rivals := [other for other in everyone if other.account is account]:
        for refused in (*rivals, session):
            refused.reject(m.CharacterError(_IN_USE))
    else:
        session.account = account
        session.peer.accepted = True


def greet(session: SandboxSession) -> None:
    session.send(_character_list(session), _server_name(session), m.DddInterrogation())


def _character_list(session: SandboxSession) -> m.Message:
    assert session.account
    entries = [m.CharacterEntry(who.guid, who.name, int(who.deleted)) for who in session.account.characters]
    return m.CharacterList(entries, creation.CHARACTER_SLOTS, session.account.name)


def _server_name(session: SandboxSession) -> m.Message:
    return m.ServerName(len(session.world.online) + 1, 128, SERVER_NAME)


@in_lobby(m.CharacterDelete)
def _delete(session: SandboxSession, request: m.CharacterDelete) -> None:
    assert session.account
    if request.slot >= len(session.account.characters):
        return
    character = session.account.characters[request.slot]
    if request.account != session.account.name or character.deleted:
        raise Refusal(m.CharacterError(_CANNOT_DELETE))
    character.deleted = True
    session.send(m.CharacterDeleted(), _character_list(session))


@in_lobby(m.CharacterRestore)
def _restore(session: SandboxSession, request: m.CharacterRestore) -> None:
    if character := _own_character(session, request.guid):
        if not character.deleted:
            raise Refusal(m.CharacterError(_NOT_YOURS))
        character.deleted = False
        session.send(m.CharacterCreateResponse(m.CreateResult.OK, character.guid, character.name))


def _own_character(session: SandboxSession, guid: int) -> SandboxPlayer | None:
    assert session.account
    return next((character for character in session.account.characters if character.guid == guid), None)


@in_lobby(m.EnterWorldRequest)
def _ready(session: SandboxSession, _: m.EnterWorldRequest) -> None:
    session.send(m.EnterWorldReady())


@in_lobby(m.EnterWorld)
def _enter(session: SandboxSession, request: m.EnterWorld) -> None:
    world, player = session.world, _own_character(session, request.guid)
    assert session.account
    if player is None or player.deleted or request.account != session.account.name:
        raise Refusal(m.CharacterError(_NOT_YOURS))
    session.player, session.events_sent = player, 0
    player.session, player.visit = session, Visit(session.send, {player: world.now})
    player.sequences = m.Sequences(instance=player.advance("instance"))
    player.position, player.state, player.stance, player.busy = player.home, movement.HIDDEN, Stance.PEACE, False
    player.motion = world.pose(player)
    for entity in (player, *player.belongings()):
        entity.counters.clear()
    world.online.append(player)

    player.send(_description(player), player.titles, friends.friend_list(player))
    player.send(m.PlayerCreate(player.guid), create_object(player))
    for item in player.belongings():
        player.send(create_object(item), *([item.contents_event()] if item.kind else []))
    contracts.send_table(player)
    chat.join_rooms(player)
    squelches.send_list(player, even_if_empty=False)
    if player.welcome:
        player.send(m.Popup(player.welcome))
        player.welcome = ""
    player.inform("Welcome to the sandbox, a small stand-in for a server. Say @acehelp to see what there is to try.")
    world.place(player, player.home)
    world.run(_live(player), player.visit)
    world.run(fellowship.report_vitals(player), player.visit)


def _live(player: SandboxPlayer) -> Script:
    yield from vitals.heartbeat(player)
    yield from _log_off(player, m.LogOff())


def _description(player: SandboxPlayer) -> m.PlayerDescription:
    sheet = player.sheet
    sheet.ints |= {
        m.IntProperty.BURDEN: player.burden,
        m.IntProperty.COINS: player.coins,
        m.IntProperty.COMBAT_MODE: m.CombatMode.PEACE,
    }
    sheet.inventory = [m.ContentEntry(item.guid, item.kind) for item in player.contents]
    sheet.equipped = [m.WornEntry(item.guid, item.location, item.weenie.coverage) for item in player.worn]
    return sheet


@in_world(m.LogOff)
def _log_off(player: SandboxPlayer, _: m.LogOff) -> Script:
    session = player.session
    assert session
    _begin_leaving(player)
    player.stance = Stance.PEACE
    player.world.gesture(player, Gesture.LOG_OUT)
    yield player.world.log_off_seconds
    leave_world(session)
    session.send(m.LogOff(), _character_list(session), _server_name(session))


def _begin_leaving(player: SandboxPlayer) -> None:
    player.visit.leaving = True
    fellowship.leave(player)
    close_trade(player)


def leave_world(session: SandboxSession) -> None:
    player, session.player = session.player, None
    if player is None:
        return
    player.session = player.visit.send = None
    _begin_leaving(player)
    containers.close_container(player)
    player.home = player.where
    if not player.vital(m.Vital.HEALTH).current:
        player.home = player.sanctuary
        vitals.revive(player)
    player.world.online.remove(player)
    player.world.withdraw(player)
