"""Where an item is worn, and what must come off first. These mirror the server's checks, since it never swaps."""

from collections.abc import Mapping

from client.game.objects import GameObject
from client.net import messages as m
from importer.layout.equip import ANY_WEAPON, EquipMask

_GARMENT = (EquipMask.NECK_WEAR - 1) | EquipMask.CLOAK  # Clothing and armour are all the bits below the neck.
_SIGILS = EquipMask.SIGIL_ONE | EquipMask.SIGIL_TWO | EquipMask.SIGIL_THREE


def wield_location(item: GameObject, slot: int | None, taken: int, sigils: int) -> int:
    """The location to ask for when the item is dropped on a slot's mask, or on none. 0 if it does not go there.

    `taken` has the locations in use, and `sigils` a bit for each sigil slot that is unlocked.
    """
    valid = item.valid_locations
    if slot is None and item.has_flag(m.ObjectFlag.WIELD_LEFT):
        slot = EquipMask.SHIELD
    if slot == EquipMask.SHIELD and valid == EquipMask.MELEE_WEAPON:
        return int(EquipMask.SHIELD)
    locked = int(_SIGILS) & ~(sigils * int(EquipMask.SIGIL_ONE))
    fitting = (valid if slot is None else valid & int(slot)) & ~locked
    if fitting & _GARMENT:
        return valid
    choices = fitting & ~taken or fitting
    return choices & -choices


def in_the_way(item: GameObject, location: int, worn: Mapping[GameObject, int]) -> list[GameObject]:
    return [other for other, at in worn.items() if other is not item and _clash(item, location, other, at)]


def _clash(item: GameObject, location: int, other: GameObject, other_location: int) -> bool:
    if location & _GARMENT and item.desc.coverage and other.desc.coverage:
        # Boots and trousers share a location bit, so for garments it is what they cover that counts.
        return bool(item.desc.coverage & other.desc.coverage)
    if location & ANY_WEAPON:
        return bool(other_location & ANY_WEAPON) or _rules_out(item, location, other, other_location)
    if other_location & ANY_WEAPON:
        return _rules_out(other, other_location, item, location)
    return bool(location & other_location)


def _rules_out(weapon: GameObject, weapon_location: int, other: GameObject, other_location: int) -> bool:
    is_missile = bool(weapon_location & EquipMask.MISSILE_WEAPON)
    if other_location & EquipMask.MISSILE_AMMO:
        return bool(is_missile and weapon.desc.ammo_type and weapon.desc.ammo_type != other.desc.ammo_type)
    if other_location & EquipMask.SHIELD:
        if is_missile:  # A thrown weapon allows a shield, but not a second weapon.
            return bool(weapon.desc.ammo_type) or not other.valid_locations & EquipMask.SHIELD
        two_handed = weapon_location & EquipMask.TWO_HANDED or weapon.desc.combat_use == m.CombatUse.TWO_HANDED
        return bool(two_handed) or weapon.is_type(m.ItemType.CASTER)
    return False
