"""Accounts, the dat check, the character list, and entering and leaving the world."""

from collections.abc import Collection

from client.net import messages as m
from client.net.login_request import CLIENT_VERSION, MAX_ACCOUNT_LENGTH, PASSWORD_AUTH
from client.sandbox import chat, creation, social
from client.sandbox.character import vitals
from client.sandbox.routing import Refusal, Script, in_lobby, in_world
from client.sandbox.world import movement, using
from client.sandbox.world.describe import create_object
from client.sandbox.world.ids import Gesture, Stance
from client.sandbox.world.player import Account, SandboxPlayer, Visit, Visitor

SERVER_NAME = "Sandbox"
_PASSWORD_CHECK_SECONDS = 0.1  # Long enough that a prompt client's first confirmation comes too soon, as on ACE.
_DATS = {(0, 1): "portal", (1, 2): "cell", (1, 3): "local"}  # By type and id.

# CharacterError codes.
_IN_USE, _CANNOT_DELETE, _INVALID_ACCOUNT, _NO_ACCOUNT, _NOT_YOURS = 0x01, 0x06, 0x09, 0x0A, 0x0F


def check_account(visitor: Visitor, everyone: Collection[Visitor]) -> Script:
    realm, request = visitor.realm, visitor.peer.request
    if request.version != CLIENT_VERSION:
        visitor.peer.offer_due = False
        visitor.turn_away(m.AccountBoot(" because your client is not the correct version for this server"))
        return
    yield _PASSWORD_CHECK_SECONDS
    name = request.account.lower()
    if len(name) > MAX_ACCOUNT_LENGTH or request.auth_type != PASSWORD_AUTH:
        visitor.turn_away(m.CharacterError(_INVALID_ACCOUNT))
        return
    if name not in realm.accounts and request.password:
        realm.accounts[name] = Account(name, request.password, [creation.ready_made(realm)])
    account = realm.accounts.get(name)
    if account is None:
        visitor.turn_away(m.CharacterError(_NO_ACCOUNT))
    elif account.password != request.password:
        visitor.turn_away(m.AccountBoot(" because the password entered for this account was not correct"))
    elif rivals := [other for other in everyone if other.account is account]:
        for refused in (*rivals, visitor):
            refused.turn_away(m.CharacterError(_IN_USE))
    else:
        visitor.account = account
        visitor.peer.accepted = True


def greet(visitor: Visitor) -> None:
    visitor.send(_character_list(visitor), _server_name(visitor), m.DddInterrogation())


def _character_list(visitor: Visitor) -> m.Message:
    assert visitor.account
    entries = [m.CharacterEntry(who.guid, who.name, int(who.deleted)) for who in visitor.account.characters]
    return m.CharacterList(entries, creation.CHARACTER_SLOTS, visitor.account.name)


def _server_name(visitor: Visitor) -> m.Message:
    return m.ServerName(len(visitor.realm.online) + 1, 128, SERVER_NAME)


@in_lobby(m.DddResponse)
def _compare_dats(visitor: Visitor, response: m.DddResponse) -> None:
    dats = visitor.realm.rules.dats
    for dat in response.dats:
        kind = _DATS.get((dat.dat_type, dat.dat_id))
        if kind and dats.optional_file(kind) and dat.iterations.total != dats.iteration(kind):
            age = "newer than the server's" if dat.iterations.total > dats.iteration(kind) else "incomplete"
            visitor.turn_away(m.AccountBoot(f" because your DAT files are {age}"))
            return
    visitor.send(m.DddEnd())


@in_lobby(m.CharacterDelete)
def _delete(visitor: Visitor, request: m.CharacterDelete) -> None:
    assert visitor.account
    if request.slot >= len(visitor.account.characters):
        return
    character = visitor.account.characters[request.slot]
    if request.account != visitor.account.name or character.deleted:
        raise Refusal(m.CharacterError(_CANNOT_DELETE))
    character.deleted = True
    visitor.send(m.CharacterDeleted(), _character_list(visitor))


@in_lobby(m.CharacterRestore)
def _restore(visitor: Visitor, request: m.CharacterRestore) -> None:
    if character := _own_character(visitor, request.guid):
        if not character.deleted:
            raise Refusal(m.CharacterError(_NOT_YOURS))
        character.deleted = False
        visitor.send(m.CharacterCreateResponse(m.CreateResult.OK, character.guid, character.name))


def _own_character(visitor: Visitor, guid: int) -> SandboxPlayer | None:
    assert visitor.account
    return next((character for character in visitor.account.characters if character.guid == guid), None)


@in_lobby(m.EnterWorldRequest)
def _ready(visitor: Visitor, _: m.EnterWorldRequest) -> None:
    visitor.send(m.EnterWorldReady())


@in_lobby(m.EnterWorld)
def _enter(visitor: Visitor, request: m.EnterWorld) -> None:
    realm, player = visitor.realm, _own_character(visitor, request.guid)
    assert visitor.account
    if player is None or player.deleted or request.account != visitor.account.name:
        raise Refusal(m.CharacterError(_NOT_YOURS))
    visitor.player, visitor.events_sent = player, 0
    player.visit = Visit(visitor, {player: realm.now})
    player.sequences = m.Sequences(instance=player.advance("instance"))
    player.position, player.state, player.stance, player.busy = player.home, movement.HIDDEN, Stance.PEACE, False
    player.motion = realm.pose(player)
    for entity in (player, *player.belongings()):
        entity.counters.clear()
    realm.online.append(player)

    player.send(_description(player), m.Titles(0, []), social.friend_list(player))
    player.send(m.PlayerCreate(player.guid), create_object(player))
    for item in player.belongings():
        player.send(create_object(item), *([item.contents_event()] if item.kind else []))
    chat.join_rooms(player)
    if player.welcome:
        player.send(m.Popup(player.welcome))
        player.welcome = ""
    player.inform("Welcome to the sandbox, a small stand-in for a server. Say @acehelp to see what there is to try.")
    realm.place(player, player.home)
    realm.run(_live(player), player.visit)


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
    sheet.equipped = [m.WornEntry(item.guid, item.location, item.thing.coverage) for item in player.worn]
    return sheet


@in_world(m.LogOff)
def _log_off(player: SandboxPlayer, _: m.LogOff) -> Script:
    visitor = player.visit.visitor
    assert visitor
    player.visit.leaving = True
    player.stance = Stance.PEACE
    player.realm.gesture(player, Gesture.LOG_OUT)
    yield player.realm.log_off_seconds
    leave_world(visitor)
    visitor.send(m.LogOff(), _character_list(visitor), _server_name(visitor))


def leave_world(visitor: Visitor) -> None:
    player, visitor.player = visitor.player, None
    if player is None:
        return
    player.visit.visitor = None
    using.close_container(player)
    player.home = player.where
    if not player.vital(m.Vital.HEALTH).current:
        player.home = player.sanctuary
        vitals.revive(player)
    player.realm.online.remove(player)
    player.realm.withdraw(player)
