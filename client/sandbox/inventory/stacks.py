"""Splitting and merging stacks. A split's new stack has a guid that the client has not heard of."""

from client.net import messages as m
from client.sandbox.inventory import possessions
from client.sandbox.inventory.inventory import container_for, move_target
from client.sandbox.inventory.wielding import check_location, equip
from client.sandbox.routing import in_world, item_refusal
from client.sandbox.world.describe import create_object
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.ids import SoundId
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.scripts import Script


def _splittable(player: SandboxPlayer, guid: int, amount: int) -> WorldObject:
    stack = possessions.movable(player, guid)
    if not 0 < amount < stack.amount:
        raise item_refusal(guid, text="Split amount not valid!")
    return stack


def _split(player: SandboxPlayer, stack: WorldObject, amount: int) -> WorldObject:
    stack.amount -= amount
    return player.world.make(stack.weenie, amount)


@in_world(m.SplitToContainer)
def _split_to_container(player: SandboxPlayer, request: m.SplitToContainer) -> Script:
    stack = _splittable(player, request.guid, request.amount)
    container = container_for(player, stack, request.container)
    if toward := move_target(player, stack, container):
        yield from possessions.stoop(player, stack, toward)
        possessions.straighten(player, SoundId.PICK_UP)
    if not container.fits(WorldObject(0, stack.weenie)):
        raise item_refusal(stack.guid, text="TryAddToInventory failed!")
    new = _split(player, stack, request.amount)
    index = container.put(new, request.placement)
    player.send(create_object(new), m.ItemContained(new.guid, container.guid, index), stack.stack_update())
    if toward:
        possessions.report_load(player)


@in_world(m.SplitToGround)
def _split_to_ground(player: SandboxPlayer, request: m.SplitToGround) -> Script:
    possessions.owned(player, request.guid)
    stack = _splittable(player, request.guid, request.amount)
    yield from possessions.stoop(player, stack)
    player.world.place(_split(player, stack, request.amount), possessions.drop_position(player))
    player.send(stack.stack_update())
    possessions.report_load(player)
    possessions.straighten(player, SoundId.DROP)


@in_world(m.SplitToWield)
def _split_to_wield(player: SandboxPlayer, request: m.SplitToWield) -> None:
    possessions.owned(player, request.guid)
    stack = _splittable(player, request.guid, request.amount)
    location = check_location(player, stack, request.location)
    new = _split(player, stack, request.amount)
    player.send(stack.stack_update())
    equip(player, new, location)
    player.send(create_object(new))


@in_world(m.MergeStacks)
def _merge(player: SandboxPlayer, request: m.MergeStacks) -> Script:
    source, target = possessions.movable(player, request.guid), player.find(request.target)
    if target is None or target is source:
        raise item_refusal(source.guid, text="Target stack not found!")
    if source.weenie != target.weenie or not source.weenie.max_stack:
        raise item_refusal(source.guid, m.ErrorCode.UNLIKE_STACKS, text="Stacks not compatible!")
    if not 0 < request.amount <= source.amount:
        raise item_refusal(source.guid, text="Merge amount not valid!")
    if toward := move_target(player, source, target):
        yield from possessions.stoop(player, source, toward)
        possessions.straighten(player, SoundId.PICK_UP)
    if target.amount + request.amount > target.weenie.max_stack or not player.find(target.guid):
        raise item_refusal(source.guid)
    source.amount -= request.amount
    target.amount += request.amount
    if source.amount:
        player.send(source.stack_update())
    else:
        player.send(m.ItemRemoved(source.guid))
        if source.location:
            possessions.release(player, source)
        player.world.destroy(source)
    player.send(target.stack_update())
    if toward:
        possessions.report_load(player)
