"""Fellowship, allegiance and friends, with the scripted second player, who agrees to everything."""

from client.net import messages as m
from client.sandbox.routing import Refusal, Script, in_world
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.movement import approach
from client.sandbox.world.player import SandboxPlayer

NO_ALLEGIANCE = 0x414
_ALREADY_SWORN, _NOT_LEADER = 0x40B, 0x41D
_FRIEND_ADDED, _FRIEND_REMOVED = 1, 2
_ALLEGIANCE_ROOM = 0x80000F00
_PROMPTS = {"invite": m.ConfirmationType.FELLOWSHIP, "swear": m.ConfirmationType.SWEAR_ALLEGIANCE}


def ask_if_prompted(player: SandboxPlayer, text: str) -> bool:
    """Send a confirmation request from the companion, if the tell is `invite` or `swear` and it applies."""
    kind = _PROMPTS.get(text.strip().lower())
    settled = player.visit.fellowship if kind == m.ConfirmationType.FELLOWSHIP else player.patron or player.vassal
    if kind is None or settled:
        return False
    player.visit.question = m.ConfirmationRequest(kind, player.count("question") + 1, player.realm.companion.name)
    player.send(player.visit.question)
    return True


@in_world(m.ConfirmationResponse)
def _answer(player: SandboxPlayer, answer: m.ConfirmationResponse) -> None:
    question, companion = player.visit.question, player.realm.companion
    if question is None or (question.kind, question.context) != (answer.kind, answer.context):
        return
    player.visit.question = None
    if not answer.accepted:
        player.hear_tell(companion, "Another time, then.")
    elif answer.kind == m.ConfirmationType.FELLOWSHIP:
        _create_fellowship(player, f"{companion.name}'s Company", companion, player)
    else:
        player.vassal = companion
        player.inform(f"{companion.name} has sworn Allegiance to you.")
        _show_allegiance(player)


# Fellowship


def _fellow(who: WorldObject) -> m.Fellow:
    full = who.weenie.health
    fellow = m.Fellow(0, 0, who.weenie.level, full, full, full, full, full, full, name=who.name)
    if isinstance(who, SandboxPlayer):
        fellow.level = who.level
        fellow.max_health, fellow.max_stamina, fellow.max_mana = map(who.maximum, m.Vital)
        fellow.health, fellow.stamina, fellow.mana = (record.current for record in who.sheet.vitals)
    return fellow


def _create_fellowship(player: SandboxPlayer, name: str, *members: WorldObject, share: bool = True) -> None:
    player.visit.fellowship = m.FellowshipUpdate(
        {who.guid: _fellow(who) for who in members}, name, members[0].guid, share
    )
    player.send(player.visit.fellowship, m.FellowUpdateDone())


def _led_fellowship(player: SandboxPlayer) -> m.FellowshipUpdate:
    if player.visit.fellowship is None:
        raise Refusal(m.WeenieError(m.ErrorCode.NO_FELLOWSHIP))
    if player.visit.fellowship.leader != player.guid:
        raise Refusal(m.WeenieError(_NOT_LEADER))
    return player.visit.fellowship


@in_world(m.FellowshipCreate)
def _create(player: SandboxPlayer, request: m.FellowshipCreate) -> None:
    _create_fellowship(player, request.name, player, share=request.share_experience)


@in_world(m.FellowshipRecruit)
def _recruit(player: SandboxPlayer, request: m.FellowshipRecruit) -> Script:
    fellowship, companion = _led_fellowship(player), player.realm.companion
    yield 0.5
    if request.guid == companion.guid and player.visit.fellowship is fellowship:
        fellowship.fellows[companion.guid] = _fellow(companion)
        player.send(m.FellowUpdate(companion.guid, fellowship.fellows[companion.guid]), fellowship)


@in_world(m.FellowshipDismiss)
def _dismiss(player: SandboxPlayer, request: m.FellowshipDismiss) -> None:
    fellows = _led_fellowship(player).fellows
    if request.guid in fellows.keys() - {player.guid}:
        del fellows[request.guid]
        player.send(m.FellowDismissed(request.guid))


@in_world(m.FellowshipSetLeader, m.FellowshipSetOpen)
def _set_leader_or_openness(player: SandboxPlayer, request: m.FellowshipSetLeader | m.FellowshipSetOpen) -> None:
    fellowship = _led_fellowship(player)
    if isinstance(request, m.FellowshipSetOpen):
        fellowship.open = request.open
    elif request.guid in fellowship.fellows:
        fellowship.leader = request.guid
    player.send(fellowship)


@in_world(m.FellowshipQuit)
def _quit(player: SandboxPlayer, request: m.FellowshipQuit) -> None:
    fellowship, player.visit.fellowship = player.visit.fellowship, None
    if fellowship:
        disbands = request.disband and fellowship.leader == player.guid
        player.send(m.FellowshipDisbanded() if disbands else m.FellowQuit(player.guid))


@in_world(m.FellowshipUpdateRequest)
def _show_fellowship(player: SandboxPlayer, request: m.FellowshipUpdateRequest) -> None:
    if request.on and player.visit.fellowship:
        player.visit.fellowship.fellows[player.guid] = _fellow(player)
        player.send(player.visit.fellowship)


# Allegiance


def room_list(player: SandboxPlayer) -> m.SetRooms:
    return m.SetRooms(_ALLEGIANCE_ROOM if player.patron or player.vassal else 0)


def _member(who: WorldObject) -> m.AllegianceMember:
    return m.AllegianceMember(who.guid, level=_fellow(who).level, name=who.name)


def _profile(player: SandboxPlayer) -> m.AllegianceProfile:
    profile = m.AllegianceProfile()
    if player.patron or player.vassal:
        monarch, vassal = player.patron or player, player.vassal or player
        profile = m.AllegianceProfile(
            2,
            int(monarch is player),
            room=_ALLEGIANCE_ROOM,
            name=monarch.name,
            monarch=_member(monarch),
            members=[m.Vassalage(monarch.guid, _member(vassal))],
        )
    return profile


@in_world(m.AllegianceInfoRequest)
def _member_info(player: SandboxPlayer, request: m.AllegianceInfoRequest) -> None:
    other, member = player.patron or player.vassal, player.realm.named(request.name)
    if other is None:
        raise Refusal(m.WeenieError(NO_ALLEGIANCE))
    if member is None or member not in (player, other):
        raise Refusal(m.ServerMessage(f"{request.name} is not in your allegiance."))
    player.send(m.AllegianceInfoResponse(member.guid, _profile(player)))


@in_world(m.AllegianceUpdateRequest)
def _show_allegiance(player: SandboxPlayer, request: m.AllegianceUpdateRequest | None = None) -> None:
    profile = _profile(player)
    player.send(m.AllegianceUpdate(int(profile.monarch is not None), profile), m.AllegianceUpdateDone())
    if request is None:
        player.send(player.guid_update(m.GuidProperty.MONARCH, profile.monarch.guid if profile.monarch else 0))
        player.send(room_list(player))


@in_world(m.SwearAllegiance)
def _swear(player: SandboxPlayer, request: m.SwearAllegiance) -> Script:
    companion = player.realm.companion
    if player.patron or player.vassal:
        raise Refusal(m.WeenieError(_ALREADY_SWORN))
    if request.guid == companion.guid and (yield from approach(player, companion, radius=2.0)):
        player.patron = companion
        player.inform(f"{companion.name} has accepted your oath of Allegiance!")
        _show_allegiance(player)


@in_world(m.BreakAllegiance)
def _break(player: SandboxPlayer, request: m.BreakAllegiance) -> None:
    other = player.patron or player.vassal
    if other and other.guid == request.guid:
        player.patron = player.vassal = None
        player.inform(f"You have broken your Allegiance to {other.name}!")
        _show_allegiance(player)


# Friends


def _friend(who: WorldObject) -> m.Friend:
    return m.Friend(who.guid, online=who.position is not None, name=who.name)


def friend_list(player: SandboxPlayer) -> m.Message:
    return m.FriendsUpdate(list(map(_friend, player.friends)))


@in_world(m.AddFriend)
def _add_friend(player: SandboxPlayer, request: m.AddFriend) -> None:
    friend = player.realm.named(request.name)
    if friend is None or friend is player:
        player.inform("That character does not exist")
    elif friend in player.friends:
        player.inform("That character is already in your friends list")
    else:
        player.friends.append(friend)
        player.send(m.FriendsUpdate([_friend(friend)], _FRIEND_ADDED))
        player.inform(f"{friend.name} has been added to your friends list.")


@in_world(m.RemoveAllFriends)
def _remove_all_friends(player: SandboxPlayer, _: m.RemoveAllFriends) -> None:
    player.friends.clear()  # ACE sends no reply.


@in_world(m.RemoveFriend)
def _remove_friend(player: SandboxPlayer, request: m.RemoveFriend) -> None:
    friend = next((friend for friend in player.friends if friend.guid == request.guid), None)
    if friend is None:
        player.inform("That character is not in your friends list!")
        return
    player.friends.remove(friend)
    player.send(m.FriendsUpdate([_friend(friend)], _FRIEND_REMOVED))
    player.inform(f"{friend.name} has been removed from your friends list.")
