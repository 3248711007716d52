"""Use: doors, chests and corpses, portals, lifestones, people, food, keys and books."""

from client.net import messages as m
from client.sandbox import appraisal
from client.sandbox.commerce import vendor
from client.sandbox.containers import broadcast_open_state, open_or_close
from client.sandbox.inventory import possessions
from client.sandbox.movement import approach, enter_portal
from client.sandbox.routing import USE_HANDLERS, in_world
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.ids import Gesture, SoundId
from client.sandbox.world.player import SandboxPlayer, SandboxWorld
from client.sandbox.world.rules import offset
from client.sandbox.world.scripts import Refusal, Script
from importer.scene import vectors

DOOR_OPEN_SECONDS = 30.0
_DOORWAY = 0.7, 0.5, 2.0  # How far from a door's middle, across, through and up, a body keeps it from shutting.
_ALREADY_UNLOCKED, _NO_LOCK, _WRONG_KEY = 0x4AF, 0x4B0, 0x4B2


@in_world(m.Use)
def _use(player: SandboxPlayer, request: m.Use) -> Script:
    """UseDone is 0 even when the use had no effect."""
    player.visit.approaches += 1
    target = player.find(request.guid)
    if target and target.position and target is not player.visit.open_container:
        if player.busy:
            raise Refusal(m.UseDone(m.ErrorCode.BUSY))
        if not (yield from approach(player, target)):
            target = None
    if target:
        yield from _activate(player, target)
    player.send(m.UseDone())


def _activate(player: SandboxPlayer, target: WorldObject) -> Script:
    match target.weenie.role:
        case "door" | "chest" if target.locked:
            player.send(m.TransientText(f"The {target.name} is locked!"))
            player.world.sound(target, SoundId.LOCKED)
        case "door" if not target.busy:
            player.world.run(_swing(player.world, target))
        case "chest" | "corpse":
            open_or_close(player, target)
        case "portal":
            enter_portal(player, target)
        case "lifestone":
            player.world.sound(player, SoundId.LIFESTONE)
            yield player.world.gesture(player, Gesture.SANCTUARY)
            player.sanctuary = player.where
            player.inform("The stone will remember you, and call you back here when you die.", m.ChatType.MAGIC)
        case "person":
            player.hear_tell(target, target.next_reply())
        case "vendor":
            player.world.run(vendor.open_shop(player, target), player.visit)
        case "book":
            player.send(appraisal.book_data(target))
        case "food" if target.root is player:
            yield from _eat(player, target)
        case role if role in USE_HANDLERS:
            USE_HANDLERS[role](player, target)


def _swing(world: SandboxWorld, door: WorldObject) -> Script:
    """A door is passable from the moment it starts to open until it has quite shut."""
    door.uses += 1
    this_use = door.uses
    door.is_open, door.busy = not door.is_open, True
    seconds = broadcast_open_state(world, door)
    if door.is_open:
        world.set_state(door, door.state | m.PhysicsState.ETHEREAL)
    yield seconds
    door.busy = False
    if door.is_open:
        yield DOOR_OPEN_SECONDS
        if door.uses == this_use:
            yield from _swing(world, door)
        return
    while door.uses == this_use and any(_in_doorway(door, player) for player in world.online):
        yield 1.0
    if door.uses == this_use:
        world.set_state(door, door.state & ~int(m.PhysicsState.ETHEREAL))


def _in_doorway(door: WorldObject, player: SandboxPlayer) -> bool:
    local = vectors.to_local(vectors.ORIGIN, door.where.rotation, offset(door, player))
    return all(abs(distance) < limit for distance, limit in zip(local, _DOORWAY, strict=True))


def _eat(player: SandboxPlayer, food: WorldObject) -> Script:
    if player.busy:
        raise Refusal(m.UseDone(m.ErrorCode.BUSY))
    with player.occupied():
        yield player.world.gesture(player, Gesture.EAT)
    if food.root is player and food.weenie.restores:
        vital, amount = food.weenie.restores
        restored = player.change_vital(m.Vital[vital.upper()], amount)
        player.inform(f"The {food.name} restores {restored} points of your {vital.title()}.")
        possessions.consume(player, food, 1)
    possessions.straighten(player, SoundId.EAT)


@in_world(m.UseWithTarget)
def _use_with(player: SandboxPlayer, request: m.UseWithTarget) -> Script:
    key, target = player.own(request.guid), player.find(request.target)
    if key is None or target is None or (target.position and not (yield from approach(player, target))):
        raise Refusal(m.UseDone())
    if key.weenie.role != "key":
        raise Refusal(m.TransientText(f"The {key.name} cannot be used on the {target.name}."), m.UseDone())
    if not (target.placement and target.placement.key):
        raise Refusal(m.UseDone(_NO_LOCK))
    if not target.locked or target.placement.key != key.weenie:
        raise Refusal(m.UseDone(_WRONG_KEY if target.locked else _ALREADY_UNLOCKED))
    target.locked = False
    unlocked = m.PublicUpdateBool(target.count("locked"), target.guid, m.BoolProperty.LOCKED, False)
    player.world.broadcast(target, unlocked, m.Sound(target.guid, SoundId.UNLOCK))
    player.inform(f"The {target.name} has been unlocked.")
    player.send(m.UseDone())
