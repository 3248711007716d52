"""The slumlord, buying the cottage, paying its maintenance, recalling to it and abandoning it."""

import time
from collections import Counter
from dataclasses import replace

from client.net import messages as m
from client.sandbox.housing.access import boot_strangers, own_house, send_restrictions
from client.sandbox.inventory import possessions
from client.sandbox.movement import recall
from client.sandbox.routing import in_world, on_use
from client.sandbox.world import amenities
from client.sandbox.world.entity import WorldObject, position_of
from client.sandbox.world.ids import Gesture
from client.sandbox.world.player import SandboxPlayer, SandboxWorld
from client.sandbox.world.scripts import Refusal, Script
from client.sandbox.world.weenies import Stack
from importer.scene.animation.motion_table import OFF, ON

_COTTAGE, _ACTIVE, _NO_LIMIT = 1, 0x1, -1
_NOT_YOUR_HOUSE = 0x564
_SETTLING_SECONDS = 3.0  # ACE tells of a purchase this long after making it.


def _payments(stacks: tuple[Stack, ...], paid: Counter[int]) -> list[m.HousePayment]:
    return [
        m.HousePayment(
            amount, paid[weenie.weenie_class], weenie.weenie_class, weenie.name, weenie.plural or f"{weenie.name}s"
        )
        for weenie, amount in stacks
    ]


@on_use("slumlord")
def _show_profile(player: SandboxPlayer, _: object = None) -> None:
    house = player.world.dwelling
    owner, owner_name = (house.owner.guid, house.owner.name) if house.owner else (0, "")
    player.send(
        m.HouseProfile(
            amenities.SLUMLORD.guid, 1, owner, _ACTIVE, _NO_LIMIT, _NO_LIMIT, _NO_LIMIT, _NO_LIMIT, False, _COTTAGE,
            owner_name, _payments(amenities.PRICE, Counter()), _payments(amenities.RENT, house.paid),
        )
    )  # fmt: skip


@in_world(m.HouseQuery)
def _query(player: SandboxPlayer, _: object = None) -> None:
    house = player.world.dwelling
    if not house.is_home_of(player):
        player.send(m.HouseStatus())
        return
    price, rent = _payments(amenities.PRICE, Counter()), _payments(amenities.RENT, house.paid)
    player.send(m.HouseData(house.bought_at, house.bought_at, _COTTAGE, False, price, rent, house.where))


def _portions(player: SandboxPlayer, guids: list[int], due: list[m.HousePayment]) -> dict[WorldObject, int]:
    """How much to take of each item offered: no more than is owed, and from the smallest stacks first."""
    offered = [item for item in map(player.own, dict.fromkeys(guids)) if item and not item.location]
    portions = {}
    for payment in due:
        owed = payment.required - payment.paid
        for item in sorted(offered, key=lambda item: item.amount):
            if owed > 0 and item.weenie.weenie_class == payment.wcid:
                portions[item] = min(owed, item.amount)
                owed -= portions[item]
    return portions


def _show_owner(world: SandboxWorld) -> None:
    slumlord, owner = world.entities[amenities.SLUMLORD.guid], world.dwelling.owner
    slumlord.weenie = replace(slumlord.weenie, name=f"{owner.name}'s Cottage" if owner else "Cottage")
    slumlord.motion = world.pose(slumlord, ON if owner else OFF)
    world.move(slumlord, slumlord.motion)
    renamed = m.PublicUpdateString(
        slumlord.count("name"), key=m.StringProperty.NAME, guid=slumlord.guid, value=slumlord.name
    )
    world.broadcast(slumlord, renamed)


@in_world(m.BuyHouse)
def _buy(player: SandboxPlayer, request: m.BuyHouse) -> None:
    """Like ACE, it says nothing if the house is taken or the payment falls short."""
    house, session = player.world.dwelling, player.session
    if house.is_home_of(player):
        raise Refusal(m.ServerMessage("You have a house already."))
    portions = _portions(player, request.items, _payments(amenities.PRICE, Counter()))
    is_enough = sum(portions.values()) == sum(stack.amount for stack in amenities.PRICE)
    if house.owner or request.slumlord != amenities.SLUMLORD.guid or not is_enough:
        return
    for item, amount in portions.items():
        possessions.consume(player, item, amount)
    house.owner, house.bought_at = player, int(time.time())
    characters = session.account.characters if session and session.account else []
    house.roommates = [other for other in characters if other is not player]
    player.inform("The cottage is yours.")
    _show_owner(player.world)
    if possessions.free_slots(player):
        possessions.grant(player, player.world.make(amenities.DEED))
    player.world.run(_settle(player))


def _settle(player: SandboxPlayer) -> Script:
    yield _SETTLING_SECONDS
    send_restrictions(player.world)
    boot_strangers(player.world)
    _show_profile(player)
    _query(player)


@in_world(m.RentHouse)
def _pay(player: SandboxPlayer, request: m.RentHouse) -> None:
    house = player.world.dwelling

    def is_paid() -> bool:
        return all(house.paid[weenie.weenie_class] >= amount for weenie, amount in amenities.RENT)

    if is_paid():
        raise Refusal(m.ServerMessage("This period's maintenance is paid, and the next cannot be paid in advance."))
    portions = _portions(player, request.items, _payments(amenities.RENT, house.paid))
    if not house.owner or request.slumlord != amenities.SLUMLORD.guid or not portions:
        return
    for item, amount in portions.items():
        house.paid[item.weenie.weenie_class] += amount
        possessions.consume(player, item, amount)
    _show_profile(player)
    player.inform("The maintenance is paid." if is_paid() else "Part of the maintenance is paid.")
    _query(player)


@in_world(m.AbandonHouse)
def _abandon(player: SandboxPlayer, _: m.AbandonHouse) -> None:
    """As on ACE, what is stored or hooked stays behind."""
    house = own_house(player)
    if house.owner is not player:
        raise Refusal(m.WeenieError(_NOT_YOUR_HOUSE))
    house.vacate()
    _show_owner(player.world)
    player.inform("You give up your house.")
    send_restrictions(player.world)
    for deed in player.stacks(amenities.DEED):
        possessions.consume(player, deed, 1)
    _query(player)


@in_world(m.RecallToHouse)
def _recall(player: SandboxPlayer, _: m.RecallToHouse) -> Script:
    own_house(player)
    yield from recall(player, "home", Gesture.HOUSE_RECALL, position_of(amenities.BOOT_SPOT))


@in_world(m.ListAvailableHouses)
def _houses_for_sale(player: SandboxPlayer, request: m.ListAvailableHouses) -> None:
    house = player.world.dwelling
    cells = [house.where.cell] if request.house_type == _COTTAGE and not house.owner else []
    player.send(m.AvailableHouses(request.house_type, cells, len(cells)))
