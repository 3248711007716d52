"""The guest list, the open house, and booting."""

from client.net import messages as m
from client.sandbox.movement import teleport
from client.sandbox.routing import in_world
from client.sandbox.world import amenities
from client.sandbox.world.dwelling import ACCESS_VERSION, Dwelling
from client.sandbox.world.entity import WorldObject, position_of
from client.sandbox.world.player import SandboxPlayer, SandboxWorld
from client.sandbox.world.scripts import Refusal

_NEEDS_HOUSE, _NO_ALLEGIANCE = 0x47F, 0x414


def own_house(player: SandboxPlayer) -> Dwelling:
    if not player.world.dwelling.is_home_of(player):
        raise Refusal(m.WeenieError(_NEEDS_HOUSE))
    return player.world.dwelling


def send_restrictions(world: SandboxWorld) -> None:
    house = world.dwelling
    owner = house.guid_update(m.GuidProperty.HOUSE_OWNER, house.owner.guid if house.owner else 0)
    world.broadcast(house, owner, m.HouseUpdateRestrictions(house.count("access"), house.guid, house.restrictions))


def _visitors(world: SandboxWorld) -> list[SandboxPlayer]:
    house = world.dwelling
    inside = (who for who in world.online if world.rules.landscape.house_at(who.where.cell) == house.guid)
    return [who for who in inside if not house.is_home_of(who)]


def _boot(visitor: SandboxPlayer) -> None:
    teleport(visitor, position_of(amenities.BOOT_SPOT))
    visitor.inform("You have been sent out of the house.")


def boot_strangers(world: SandboxWorld) -> None:
    for visitor in _visitors(world):
        if not world.dwelling.admits(visitor):
            _boot(visitor)


def _changed(player: SandboxPlayer, text: str) -> None:
    send_restrictions(player.world)
    player.inform(text)
    boot_strangers(player.world)


def _other(player: SandboxPlayer, name: str) -> WorldObject:
    house, other = own_house(player), player.world.named(name)
    if other is None:
        raise Refusal(m.ServerMessage(f"{name} not found."))
    if house.is_home_of(other):
        raise Refusal(m.ServerMessage(f"{other.name} lives there."))
    return other


@in_world(m.AddPermanentGuest)
def _add_guest(player: SandboxPlayer, request: m.AddPermanentGuest) -> None:
    guest = _other(player, request.name)
    own_house(player).guests.setdefault(guest, False)
    _changed(player, f"{guest.name} is now your guest.")


@in_world(m.RemovePermanentGuest)
def _remove_guest(player: SandboxPlayer, request: m.RemovePermanentGuest) -> None:
    guest = _other(player, request.name)
    was_guest = own_house(player).guests.pop(guest, None) is not None
    _changed(player, f"{guest.name} is {'no longer' if was_guest else 'not'} your guest.")


@in_world(m.RemoveAllPermanentGuests)
def _remove_guests(player: SandboxPlayer, _: m.Message) -> None:
    own_house(player).guests.clear()
    _changed(player, "Your guest list is empty.")


@in_world(m.ChangeStoragePermission)
def _storage(player: SandboxPlayer, request: m.ChangeStoragePermission) -> None:
    """Granting it makes a guest of someone who was not one."""
    guest, guests = _other(player, request.name), own_house(player).guests
    if request.allowed or guest in guests:
        guests[guest] = request.allowed
    _changed(player, f"{guest.name} may {'now' if request.allowed else 'not'} open your storage.")


@in_world(m.AddAllStoragePermission, m.RemoveAllStoragePermission)
def _all_storage(player: SandboxPlayer, request: m.Message) -> None:
    house, allowed = own_house(player), isinstance(request, m.AddAllStoragePermission)
    house.guests = dict.fromkeys(house.guests, allowed)
    _changed(player, f"{'Every' if allowed else 'No'} guest may open your storage.")


@in_world(m.ModifyAllegianceGuestPermission, m.ModifyAllegianceStoragePermission)
def _allegiance(
    player: SandboxPlayer, request: m.ModifyAllegianceGuestPermission | m.ModifyAllegianceStoragePermission
) -> None:
    house, is_storage = own_house(player), isinstance(request, m.ModifyAllegianceStoragePermission)
    if request.allowed and not player.monarch:
        raise Refusal(m.WeenieError(_NO_ALLEGIANCE))
    if request.allowed or not is_storage:
        house.allegiance = player.monarch.guid if player.monarch and request.allowed else 0
    if is_storage or not request.allowed:
        house.allegiance_storage = request.allowed
    access = "open your storage" if is_storage else "enter your house"
    _changed(player, f"Your allegiance may {'now' if request.allowed else 'not'} {access}.")


@in_world(m.SetOpenHouseStatus)
def _open_house(player: SandboxPlayer, request: m.SetOpenHouseStatus) -> None:
    own_house(player).open_to_all = request.open
    _changed(player, f"Your house is open to {'everyone' if request.open else 'guests only'}.")


@in_world(m.RequestFullGuestList)
def _list_guests(player: SandboxPlayer, _: m.Message) -> None:
    house = own_house(player)
    flags = house.open_to_all | bool(house.allegiance) << 1 | house.allegiance_storage << 2
    guests = {guest.guid: m.HouseGuest(storage, guest.name) for guest, storage in house.guests.items()}
    player.send(m.HouseAccess(ACCESS_VERSION, flags, house.allegiance, guests, [who.guid for who in house.roommates]))


@in_world(m.BootSpecificHouseGuest, m.BootEveryone)
def _boot_visitors(player: SandboxPlayer, request: m.BootSpecificHouseGuest | m.BootEveryone) -> None:
    own_house(player)
    named = _other(player, request.name) if isinstance(request, m.BootSpecificHouseGuest) else None
    booted = [visitor for visitor in _visitors(player.world) if named in (None, visitor)]
    for visitor in booted:
        _boot(visitor)
        player.inform(f"You send {visitor.name} out.")
    if not booted:
        player.inform(f"{named.name} is not on your property." if named else "No one else is on your property.")
