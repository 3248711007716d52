"""The allegiance tree, with ACE's checks. As on ACE, only the one who swears or breaks is sent the new tree."""

from collections.abc import Iterator

from client.net import messages as m
from client.sandbox.movement import approach
from client.sandbox.routing import in_world
from client.sandbox.social import confirmations
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.scripts import Refusal, Script

NO_ALLEGIANCE = 0x414
_ALREADY_SWORN, _IGNORED = 0x40B, 0x48E
_MOST_VASSALS, _HIGHEST_RANK = 11, 10
_SWEARING_DISTANCE = 2.0
_FIRST_ROOM = 0x80F00000
_ONLINE = 1


def followers(who: WorldObject) -> Iterator[WorldObject]:
    for vassal in who.vassals:
        yield vassal
        yield from followers(vassal)


def members(who: WorldObject) -> list[WorldObject]:
    """The whole allegiance, or nobody."""
    return [who.monarch, *followers(who.monarch)] if who.monarch else []


def room_list(player: WorldObject) -> m.SetRooms:
    return m.SetRooms(_FIRST_ROOM + (player.monarch.guid & 0xFFFF) if player.monarch else 0)


def _rank(who: WorldObject) -> int:
    second, first = sorted([0, 0, *map(_rank, who.vassals)])[-2:]
    return min(_HIGHEST_RANK, max(first, second + 1))


def _member(who: WorldObject) -> m.AllegianceMember:
    member = m.AllegianceMember(who.guid, rank=_rank(who), level=who.level, name=who.name)
    if who.position is None:
        member.flags &= ~_ONLINE
    return member


def _profile(who: WorldObject) -> m.AllegianceProfile:
    """ACE shows the patron as sworn to the monarch, however many lie between them."""
    monarch, patron = who.monarch, who.patron
    if monarch is None:
        return m.AllegianceProfile()
    links = [(monarch, patron)] if patron and patron is not monarch else []
    links += [(patron, who)] if patron else []
    links += [(who, vassal) for vassal in who.vassals]
    return m.AllegianceProfile(
        len(members(who)),
        len(list(followers(who))),
        room=room_list(who).allegiance,
        name=monarch.name,
        monarch=_member(monarch),
        members=[m.Vassalage(above.guid, _member(below)) for above, below in links],
    )


@in_world(m.AllegianceInfoRequest)
def _member_info(player: SandboxPlayer, request: m.AllegianceInfoRequest) -> None:
    member = player.world.named(request.name)
    if player.monarch is None:
        raise Refusal(m.WeenieError(NO_ALLEGIANCE))
    if member is None or member.monarch is not player.monarch:
        raise Refusal(m.ServerMessage(f"{request.name} is not in your allegiance."))
    player.send(m.AllegianceInfoResponse(member.guid, _profile(member)))


@in_world(m.AllegianceUpdateRequest)
def _show(who: WorldObject, _: m.AllegianceUpdateRequest | None = None) -> None:
    who.send(m.AllegianceUpdate(_rank(who) if who.monarch else 0, _profile(who)), m.AllegianceUpdateDone())


def _check_oath(vassal: WorldObject, patron: WorldObject) -> None:
    if patron.option(m.Option.IGNORE_ALLEGIANCE_REQUESTS):
        raise Refusal(m.ServerMessage("Your offer of allegiance was ignored."), m.WeenieError(_IGNORED))
    if vassal.patron:
        raise Refusal(m.ServerMessage("You've already sworn allegiance."), m.WeenieError(_ALREADY_SWORN))
    if patron is vassal:
        raise Refusal(m.ServerMessage("You cannot swear allegiance to yourself."))
    if len(patron.vassals) >= _MOST_VASSALS:
        raise Refusal(m.ServerMessage(f"{patron.name} already has the maximum # of vassals"))
    if patron.monarch is vassal:
        raise Refusal(m.ServerMessage(f"You cannot swear allegiance to {patron.name}."))


@in_world(m.SwearAllegiance)
def _swear(player: SandboxPlayer, request: m.SwearAllegiance) -> Script:
    if (patron := player.world.online_character(request.guid)) is None:
        return
    _check_oath(player, patron)
    if (yield from approach(player, patron, radius=_SWEARING_DISTANCE)):
        yield from offer_oath(player, player, patron)


def offer_oath(player: SandboxPlayer, vassal: WorldObject, patron: WorldObject) -> Script:
    """`player` is one of the two."""

    def accept() -> None:
        try:
            _check_oath(vassal, patron)
        except Refusal as refusal:
            vassal.send(*refusal.messages)
            return
        if vassal.position and patron.position:
            _set_patron(player, vassal, patron)
            patron.inform(f"{vassal.name} has sworn Allegiance to you.")
            vassal.inform(f"{patron.name} has accepted your oath of Allegiance!")
            _show(vassal)
            vassal.send(room_list(vassal))

    return confirmations.ask(vassal, patron, m.ConfirmationType.SWEAR_ALLEGIANCE, accept)


@in_world(m.BreakAllegiance)
def _break(player: SandboxPlayer, request: m.BreakAllegiance) -> None:
    other = next((who for who in (player.patron, *player.vassals) if who and who.guid == request.guid), None)
    if other is None:
        return
    vassal = player if other is player.patron else other
    _set_patron(player, vassal, None)
    other.inform(f"{player.name} has broken their Allegiance to you!")
    player.inform(f"You have broken your Allegiance to {other.name}!")
    for who in vassal, *followers(vassal):
        who.send(room_list(who))
    _show(player)


def _set_patron(player: SandboxPlayer, vassal: WorldObject, patron: WorldObject | None) -> None:
    former = vassal.patron
    if former:
        former.vassals.remove(vassal)
    if patron:
        patron.vassals.append(vassal)
    vassal.patron = patron
    for who in vassal, *followers(vassal):
        player.world.broadcast(who, who.guid_update(m.GuidProperty.MONARCH, who.monarch.guid if who.monarch else 0))
