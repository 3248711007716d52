from importer.layout.equip import EQUIP_SLOTS, EquipMask


def test_all_31_masks():
    assert {mask.name: mask.value for mask in EquipMask} == {
        "HEAD_WEAR": 0x1,
        "CHEST_WEAR": 0x2,
        "ABDOMEN_WEAR": 0x4,
        "UPPER_ARM_WEAR": 0x8,
        "LOWER_ARM_WEAR": 0x10,
        "HAND_WEAR": 0x20,
        "UPPER_LEG_WEAR": 0x40,
        "LOWER_LEG_WEAR": 0x80,
        "FOOT_WEAR": 0x100,
        "CHEST_ARMOR": 0x200,
        "ABDOMEN_ARMOR": 0x400,
        "UPPER_ARM_ARMOR": 0x800,
        "LOWER_ARM_ARMOR": 0x1000,
        "UPPER_LEG_ARMOR": 0x2000,
        "LOWER_LEG_ARMOR": 0x4000,
        "NECK_WEAR": 0x8000,
        "WRIST_WEAR_LEFT": 0x10000,
        "WRIST_WEAR_RIGHT": 0x20000,
        "FINGER_WEAR_LEFT": 0x40000,
        "FINGER_WEAR_RIGHT": 0x80000,
        "MELEE_WEAPON": 0x100000,
        "SHIELD": 0x200000,
        "MISSILE_WEAPON": 0x400000,
        "MISSILE_AMMO": 0x800000,
        "HELD": 0x1000000,
        "TWO_HANDED": 0x2000000,
        "TRINKET_ONE": 0x4000000,
        "CLOAK": 0x8000000,
        "SIGIL_ONE": 0x10000000,
        "SIGIL_TWO": 0x20000000,
        "SIGIL_THREE": 0x40000000,
    }


def test_slots_agree_with_retails_element_names(shared):
    rows = (shared / "retail-layouts/element_names.tsv").read_text().splitlines()[1:]
    names = {int(key, 16): name.lower() for key, name in (row.split("\t") for row in rows)}
    retail_words = {"ammunition": "ammo", "trousers": "pants", "hands": "hand", "feet": "foot"}
    retail_words |= {"blue sigil": "sigil one", "yellow sigil": "sigil two", "red sigil": "sigil three"}
    assert len({slot.id for slot in EQUIP_SLOTS}) == 24
    for slot in EQUIP_SLOTS:
        assert all(word in names[slot.id] for word in retail_words.get(slot.name, slot.name).split()), names[slot.id]
