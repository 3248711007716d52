"""Wielding, with ACE's checks in ACE's order. It never swaps: what is in the way must come off first."""

from client.net import messages as m
from client.sandbox.character.combat_modes import change_mode, mode_for_weapon
from client.sandbox.inventory import possessions
from client.sandbox.routing import in_world, item_refusal
from client.sandbox.world.describe import create_object
from client.sandbox.world.entity import WorldObject, grip
from client.sandbox.world.ids import SoundId
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.scripts import Script
from importer.layout.equip import ANY_WEAPON, EquipMask

_NEEDS_BOTH_HANDS = EquipMask.MISSILE_WEAPON | EquipMask.HELD | EquipMask.TWO_HANDED


@in_world(m.GetAndWieldItem)
def _wield(player: SandboxPlayer, request: m.GetAndWieldItem) -> Script:
    item = possessions.movable(player, request.guid)
    fetched = item.root is not player
    if fetched:
        if player.visit.combat_mode != m.CombatMode.PEACE:
            raise item_refusal(item.guid, text="Cannot pick that up and wield it while not at peace!")
        yield from possessions.stoop(player, item, item.root)
        player.world.stand(player)
    equip(player, item, check_location(player, item, request.location))
    if fetched:
        possessions.report_load(player)


def check_location(player: SandboxPlayer, item: WorldObject, location: int) -> int:
    """Where the item will go: for clothing and armour that is all its valid locations, whatever was asked."""
    weenie = item.weenie
    if not weenie.valid_locations:
        raise item_refusal(item.guid, notice=m.ErrorCode.NOT_WIELDABLE)
    if player.level < weenie.required_level:
        raise item_refusal(item.guid, m.ErrorCode.LEVEL_TOO_LOW)
    if not grip(weenie, item.location) and _hands_clash(player, location):
        raise item_refusal(item.guid)
    is_off_hand_weapon = (weenie.valid_locations, location) == (EquipMask.MELEE_WEAPON, EquipMask.SHIELD)
    if not (weenie.valid_locations & location or is_off_hand_weapon):
        raise item_refusal(item.guid)
    for other in player.worn:
        if _in_the_way(other, item, location):
            raise item_refusal(item.guid, text=f"You must remove your {other.name} to wield {item.name}")
    return weenie.valid_locations if weenie.coverage else location


def _hands_clash(player: SandboxPlayer, location: int) -> bool:
    if location == EquipMask.SHIELD:
        return bool(player.wielding(EquipMask.SHIELD | _NEEDS_BOTH_HANDS))
    if location == EquipMask.MELEE_WEAPON:
        return bool(player.wielding(_NEEDS_BOTH_HANDS))
    return bool(location & _NEEDS_BOTH_HANDS and player.wielding(ANY_WEAPON | EquipMask.SHIELD))


def _in_the_way(worn: WorldObject, item: WorldObject, location: int) -> bool:
    return bool(worn.weenie.coverage & item.weenie.coverage if item.weenie.coverage else worn.location & location)


def equip(player: SandboxPlayer, item: WorldObject, location: int) -> None:
    world, was_worn = player.world, bool(item.location)
    if not was_worn:
        possessions.release(player, item)
    player.wear(item, location)
    held = grip(item.weenie, location)
    if held:
        for other in world.watchers(player):
            if other is not player:
                other.send(create_object(item))
        counters = player.sequences.instance, item.advance("position")
        world.broadcast(player, m.ParentEvent(player.guid, item.guid, *held, *counters))
    if was_worn:
        player.send(item.int_update(m.IntProperty.WIELDED_LOCATION, location))
    else:
        possessions.show_outfit(player)
        player.send(*possessions.wield_zeros(item))
    player.send(m.ItemWielded(item.guid, location), m.Sound(player.guid, SoundId.WIELD))
    if held and player.visit.combat_mode != m.CombatMode.PEACE:
        change_mode(player, mode_for_weapon(player))
