"""Where items are worn, and the paperdoll's slot for each place."""

from enum import IntFlag
from typing import NamedTuple


class EquipMask(IntFlag):
    """The retail client's INVENTORY_LOC. It has no bits for hand or foot armour."""

    HEAD_WEAR = 0x1
    CHEST_WEAR = 0x2
    ABDOMEN_WEAR = 0x4
    UPPER_ARM_WEAR = 0x8
    LOWER_ARM_WEAR = 0x10
    HAND_WEAR = 0x20
    UPPER_LEG_WEAR = 0x40
    LOWER_LEG_WEAR = 0x80
    FOOT_WEAR = 0x100
    CHEST_ARMOR = 0x200
    ABDOMEN_ARMOR = 0x400
    UPPER_ARM_ARMOR = 0x800
    LOWER_ARM_ARMOR = 0x1000
    UPPER_LEG_ARMOR = 0x2000
    LOWER_LEG_ARMOR = 0x4000
    NECK_WEAR = 0x8000
    WRIST_WEAR_LEFT = 0x10000
    WRIST_WEAR_RIGHT = 0x20000
    FINGER_WEAR_LEFT = 0x40000
    FINGER_WEAR_RIGHT = 0x80000
    MELEE_WEAPON = 0x100000
    SHIELD = 0x200000
    MISSILE_WEAPON = 0x400000
    MISSILE_AMMO = 0x800000
    HELD = 0x1000000
    TWO_HANDED = 0x2000000
    TRINKET_ONE = 0x4000000
    CLOAK = 0x8000000
    SIGIL_ONE = 0x10000000
    SIGIL_TWO = 0x20000000
    SIGIL_THREE = 0x40000000


ANY_WEAPON = EquipMask.MELEE_WEAPON | EquipMask.MISSILE_WEAPON | EquipMask.HELD | EquipMask.TWO_HANDED


class EquipSlot(NamedTuple):
    id: int
    """Its element in the paperdoll."""
    name: str
    mask: EquipMask


ARMOUR_SLOTS = (
    EquipSlot(0x100005AB, "head", EquipMask.HEAD_WEAR),
    EquipSlot(0x100005AC, "chest", EquipMask.CHEST_ARMOR),
    EquipSlot(0x100005AD, "abdomen", EquipMask.ABDOMEN_ARMOR),
    EquipSlot(0x100005AE, "upper arm", EquipMask.UPPER_ARM_ARMOR),
    EquipSlot(0x100005AF, "lower arm", EquipMask.LOWER_ARM_ARMOR),
    EquipSlot(0x100005B0, "hands", EquipMask.HAND_WEAR),
    EquipSlot(0x100005B1, "upper leg", EquipMask.UPPER_LEG_ARMOR),
    EquipSlot(0x100005B2, "lower leg", EquipMask.LOWER_LEG_ARMOR),
    EquipSlot(0x100005B3, "feet", EquipMask.FOOT_WEAR),
)
"""These alternate with the 3D figure."""

SIGIL_SLOTS = (
    EquipSlot(0x10000595, "blue sigil", EquipMask.SIGIL_ONE),
    EquipSlot(0x10000596, "yellow sigil", EquipMask.SIGIL_TWO),
    EquipSlot(0x10000597, "red sigil", EquipMask.SIGIL_THREE),
)

EQUIP_SLOTS = (
    *ARMOUR_SLOTS,
    EquipSlot(0x100001E2, "shirt", EquipMask.CHEST_WEAR),
    EquipSlot(0x100001E3, "trousers", EquipMask.UPPER_LEG_WEAR),
    EquipSlot(0x100001DA, "neck", EquipMask.NECK_WEAR),
    EquipSlot(0x100001DB, "left wrist", EquipMask.WRIST_WEAR_LEFT),
    EquipSlot(0x100001DD, "right wrist", EquipMask.WRIST_WEAR_RIGHT),
    EquipSlot(0x100001DC, "left ring", EquipMask.FINGER_WEAR_LEFT),
    EquipSlot(0x100001DE, "right ring", EquipMask.FINGER_WEAR_RIGHT),
    EquipSlot(0x100001DF, "weapon", ANY_WEAPON),
    EquipSlot(0x100001E0, "ammunition", EquipMask.MISSILE_AMMO),
    EquipSlot(0x100001E1, "shield", EquipMask.SHIELD),
    EquipSlot(0x1000058E, "trinket", EquipMask.TRINKET_ONE),
    EquipSlot(0x100005E9, "cloak", EquipMask.CLOAK),
    *SIGIL_SLOTS,
)
