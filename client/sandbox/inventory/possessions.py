"""Changes to what a player carries, each with the messages that ACE sends for it."""

from client.net import messages as m
from client.sandbox.character.combat_modes import change_mode, mode_for_weapon
from client.sandbox.movement import approach
from client.sandbox.routing import item_refusal
from client.sandbox.world.describe import create_object, model_desc
from client.sandbox.world.entity import WorldObject, grip
from client.sandbox.world.ids import Gesture, SoundId
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.scripts import Script
from client.sandbox.world.weenies import Weenie
from importer.layout.equip import EquipMask
from importer.scene import vectors
from importer.scene.coordinates import is_indoors, outdoor_position

_MOST_BURDEN_PER_STRENGTH = 450


def report_load(player: SandboxPlayer) -> None:
    player.set_int(m.IntProperty.BURDEN, player.burden)
    if player.coins != player.sheet.ints[m.IntProperty.COINS]:
        player.set_int(m.IntProperty.COINS, player.coins)


def can_carry(player: SandboxPlayer, burden: int) -> bool:
    return player.burden + burden <= _MOST_BURDEN_PER_STRENGTH * player.attribute(m.Attribute.STRENGTH)


def free_slots(player: SandboxPlayer) -> int:
    packs = [player, *(item for item in player.contents if item.kind)]
    return sum(pack.weenie.item_slots - sum(not item.kind for item in pack.contents) for pack in packs)


def has_room(player: SandboxPlayer, items: list[WorldObject]) -> bool:
    packs = sum(bool(item.kind) for item in items)
    free_pack_slots = player.weenie.pack_slots - sum(bool(item.kind) for item in player.contents)
    return packs <= free_pack_slots and len(items) - packs <= free_slots(player)


def check_free(player: SandboxPlayer, guid: int) -> None:
    if player.busy:
        raise item_refusal(guid, notice=m.ErrorCode.BUSY)


def movable(player: SandboxPlayer, guid: int) -> WorldObject:
    item = player.find(guid)
    if item is None:
        raise item_refusal(guid, text="Source item not found!")
    if item.weenie.object_flags & m.ObjectFlag.STUCK:
        raise item_refusal(guid, notice=m.ErrorCode.STUCK)
    if item.root is not player and not can_carry(player, item.burden):
        raise item_refusal(guid, text="You are too encumbered to carry that!")
    if player.trade and any(offered in (item, *item.contents) for offered in player.trade.items):
        raise item_refusal(guid, m.ErrorCode.BEING_TRADED)
    return item


def owned(player: SandboxPlayer, guid: int) -> WorldObject:
    if player.own(guid) is None:
        raise item_refusal(guid, text="Item not found!")
    return movable(player, guid)


def stoop(player: SandboxPlayer, item: WorldObject, toward: WorldObject | None = None) -> Script:
    """Walk to `toward`, if given, and bend down. It is refused unless the item is then still where it was."""
    before = item.holder, item.position, item.amount
    if toward and not (yield from approach(player, toward, turn=False)):
        raise item_refusal(item.guid, m.ErrorCode.CANCELLED)
    with player.occupied():
        yield player.world.gesture(player, Gesture.PICK_UP)
    if (item.holder, item.position, item.amount) != before:
        player.world.stand(player)
        raise item_refusal(item.guid, m.ErrorCode.CANCELLED)


def straighten(player: SandboxPlayer, sound: SoundId) -> None:
    player.world.sound(player, sound)
    player.world.stand(player)


def drop_position(player: SandboxPlayer) -> m.Position:
    cell, origin, rotation = player.where
    if not is_indoors(cell):  # Indoors, a step ahead may be in another cell or a wall.
        cell, origin = outdoor_position(cell, vectors.to_parent(origin, rotation, (0.0, 1.0, 0.0)))
    return m.Position(cell, origin, rotation)


def wield_zeros(item: WorldObject) -> tuple[m.Message, m.Message]:
    """ACE sends these before a wield as well as before an unwield."""
    return item.guid_update(m.GuidProperty.WIELDER, 0), item.int_update(m.IntProperty.WIELDED_LOCATION, 0)


def show_outfit(player: SandboxPlayer) -> None:
    update = m.ObjDescEvent(player.guid, model_desc(player), player.sequences.instance, player.advance("appearance"))
    player.world.broadcast(player, update)


def release(player: SandboxPlayer, item: WorldObject) -> None:
    """Take an item from wherever it is, with the messages for leaving the ground or the body."""
    world, location = player.world, item.location
    if item.position:
        world.withdraw(item, player)
    item.detach()
    if not location:
        return
    show_outfit(player)
    player.send(*wield_zeros(item), item.pickup_event(), m.Sound(player.guid, SoundId.UNWIELD))
    held = grip(item.weenie, location)
    for other in world.watchers(player) if held else ():
        if other is not player:
            other.send(m.DeleteObject(item.guid, item.sequences.instance))
    if location == EquipMask.MISSILE_AMMO and player.visit.combat_mode == m.CombatMode.MISSILE:
        change_mode(player, m.CombatMode.PEACE)
    elif held and player.visit.combat_mode != m.CombatMode.PEACE:
        change_mode(player, mode_for_weapon(player))


def grant(player: SandboxPlayer, item: WorldObject) -> None:
    """Put a new item in the first pack with room. Callers have checked that there is one."""
    pack = next((pack for pack in (player, *player.contents) if pack.fits(item)), player)
    index = pack.put(item, 0)
    player.send(create_object(item), *([item.contents_event()] if item.kind else []))
    player.send(*map(create_object, item.contents))
    player.send(m.ItemContained(item.guid, pack.guid, index, item.kind))
    report_load(player)


def stack_sizes(weenie: Weenie, amount: int) -> list[int]:
    whole, rest = divmod(amount, weenie.max_stack or 1)
    return [weenie.max_stack or 1] * whole + [rest] * (rest > 0)


def consume(player: SandboxPlayer, item: WorldObject, amount: int) -> None:
    if amount < item.amount:
        item.amount -= amount
        player.send(item.stack_update())
    else:
        release(player, item)
        player.send(m.ItemRemoved(item.guid))
        player.world.destroy(item)
    report_load(player)
