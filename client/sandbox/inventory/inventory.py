"""Picking up, moving, unwielding, dropping and giving."""

from client.net import messages as m
from client.sandbox.inventory import possessions
from client.sandbox.movement import approach
from client.sandbox.routing import in_world, item_refusal
from client.sandbox.world.describe import create_object
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.ids import SoundId
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.scripts import Refusal, Script

_TOO_BUSY_FOR_GIFTS, _NOT_TAKING_GIFTS = 0x1E, 0x3EF


def container_for(player: SandboxPlayer, item: WorldObject, guid: int) -> WorldObject:
    container = player.find(guid)
    if container is None or not container.weenie.item_slots:
        raise item_refusal(item.guid, text="Target container not found!")
    if container.weenie.role == "corpse":
        raise item_refusal(item.guid, text=f"You cannot put {item.name} in that.")
    if item.kind and container is not player:
        raise item_refusal(item.guid)
    if container.root not in (player, player.visit.open_container):
        raise item_refusal(item.guid, m.ErrorCode.CONTAINER_CLOSED)
    if player not in (item.root, container.root) and item.root is not container.root:
        raise Refusal(m.ItemRefused(item.guid), m.TransientText(f"You must first pick up the {item.name}"))
    return container


def move_target(player: SandboxPlayer, source: WorldObject, target: WorldObject) -> WorldObject | None:
    """The object that the player must walk to for this move, or None if the player holds both."""
    if source.root is target.root:
        return None
    return target.root if source.root is player else source.root


@in_world(m.PutItemInContainer)
def _put(player: SandboxPlayer, request: m.PutItemInContainer) -> Script:
    possessions.check_free(player, request.guid)
    item = possessions.movable(player, request.guid)
    container = container_for(player, item, request.container)
    toward, taking = move_target(player, item, container), item.root is not player
    if toward:
        yield from possessions.stoop(player, item, toward)
    if not container.fits(item):
        if toward:
            player.world.stand(player)
        raise item_refusal(item.guid, text=f"Unable to put {item.name} into container")
    possessions.release(player, item)
    index = container.put(item, request.placement)
    player.send(item.guid_update(m.GuidProperty.CONTAINER, container.guid))
    player.send(m.ItemContained(item.guid, container.guid, index, item.kind))
    if toward:
        possessions.report_load(player)
        if taking and item.kind:
            player.send(item.contents_event(), *map(create_object, item.contents))
        possessions.straighten(player, SoundId.PICK_UP if taking else SoundId.DROP)


@in_world(m.DropItem)
def _drop(player: SandboxPlayer, request: m.DropItem) -> Script:
    world = player.world
    possessions.check_free(player, request.guid)
    item = possessions.owned(player, request.guid)
    yield from possessions.stoop(player, item)
    if not item.location:
        player.send(item.guid_update(m.GuidProperty.CONTAINER, 0))
    possessions.release(player, item)
    possessions.report_load(player)
    player.visit.last_seen[item] = world.now  # The client has the object already, so ACE does not create it again.
    world.place(item, possessions.drop_position(player))
    world.set_state(item, item.state)
    player.send(item.guid_update(m.GuidProperty.CONTAINER, 0), m.ItemDropped(item.guid), item.position_update())
    possessions.straighten(player, SoundId.DROP)


@in_world(m.GiveItem)
def _give(player: SandboxPlayer, request: m.GiveItem) -> Script:
    """Townspeople accept food, and nothing else."""
    possessions.check_free(player, request.guid)
    receiver = player.find(request.receiver)
    if receiver is None or receiver is player or not receiver.position:
        raise item_refusal(request.guid, text="Target not found!")
    possessions.owned(player, request.guid)
    if not (yield from approach(player, receiver)):
        raise item_refusal(request.guid, m.ErrorCode.CANCELLED)
    item = possessions.owned(player, request.guid)
    if not 0 < request.amount <= item.amount:
        raise item_refusal(item.guid, text="Give amount not valid!")
    if isinstance(receiver, SandboxPlayer):
        _give_to_player(player, item, request.amount, receiver)
        return
    if receiver.weenie.role not in ("person", "vendor", "player"):
        raise Refusal(m.ItemRefused(item.guid), m.WeenieErrorWithString(_NOT_TAKING_GIFTS, receiver.name))
    if item.weenie.role != "food":
        raise Refusal(m.WeenieErrorWithString(m.ErrorCode.NOT_WANTED, receiver.name), m.ItemRefused(item.guid))
    whole = request.amount == item.amount
    possessions.consume(player, item, request.amount)
    if whole:
        player.send(m.ItemContained(item.guid, receiver.guid))
    player.inform(f"You give {receiver.name} {f'{request.amount} ' * (request.amount > 1)}{item.name}.")
    player.world.sound(receiver, SoundId.RECEIVE_ITEM)
    player.hear_tell(receiver, "How kind! I had forgotten to eat.")


def _give_to_player(player: SandboxPlayer, item: WorldObject, amount: int, receiver: SandboxPlayer) -> None:
    label, whole = f"{f'{amount} ' * (amount > 1)}{item.name}", amount == item.amount
    if receiver.busy or not receiver.option(m.Option.ACCEPT_GIFTS):
        error = _TOO_BUSY_FOR_GIFTS if receiver.option(m.Option.ACCEPT_GIFTS) else _NOT_TAKING_GIFTS
        receiver.inform(f"{player.name} tries to give you {label}.")
        raise Refusal(m.WeenieErrorWithString(error, receiver.name), m.ItemRefused(item.guid))
    burden = item.burden if whole else item.weenie.burden * amount
    if receiver.visit.leaving or not (
        possessions.can_carry(receiver, burden) and possessions.has_room(receiver, [item])
    ):
        raise item_refusal(item.guid)
    if whole:
        possessions.release(player, item)
        possessions.report_load(player)
        player.send(m.ItemContained(item.guid, receiver.guid), m.DeleteObject(item.guid, item.sequences.instance))
    else:
        possessions.consume(player, item, amount)
    possessions.grant(receiver, item if whole else player.world.make(item.weenie, amount))
    player.inform(f"You give {receiver.name} {label}.")
    receiver.inform(f"{player.name} gives you {label}.")
    player.world.sound(receiver, SoundId.RECEIVE_ITEM)
