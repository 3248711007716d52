"""The figure and its 24 equipment slots."""

from PIL import Image

from importer.sample.ui.art import icons, paints
from importer.sample.ui.layouts.buttons import IMAGE_BUTTON
from importer.sample.ui.layouts.cells import DROP_FEEDBACK, cell_with
from importer.sample.ui.layouts.check_boxes import CHECK_BOX
from importer.sample.ui.layouts.item_lists import ITEM_LIST, ONE_CELL
from importer.sample.ui.layouts.tooltips import NAME_TIP, tooltip
from importer.sample.ui.vocabulary import (
    BOTTOM_LEFT,
    OWN_SURFACE,
    VIEWPORT,
    Art,
    Caption,
    ElementSource,
    LayoutSource,
    game_class,
)

PAPERDOLL = LayoutSource(0x21000024, "classic_paperdoll")
_SIGIL_TINTS = {"sigil_blue": paints.BLUE, "sigil_yellow": paints.YELLOW, "sigil_red": paints.RED}

# fmt: off
_SLOTS = (
    # name           slot        x    y    cell        empty art   silhouette
    ("Neck",         0x100001DA, 8,   8,   0x10000446, 0x06000F68, "necklace"),
    ("TrinketOne",   0x1000058E, 8,   44,  0x1000058F, 0x06006A6C, "trinket"),
    ("Cloak",        0x100005E9, 192, 44,  0x100005EA, 0x0600708F, "cloak"),
    ("SigilOne",     0x10000595, 126, 8,   0x10000592, 0x06006BEF, "sigil_blue"),
    ("SigilTwo",     0x10000596, 158, 8,   0x10000593, 0x06006BF0, "sigil_yellow"),
    ("SigilThree",   0x10000597, 190, 8,   0x10000594, 0x06006BF1, "sigil_red"),
    ("LeftWrist",    0x100001DB, 156, 80,  0x10000447, 0x06000F5D, "bracelet"),
    ("LeftRing",     0x100001DC, 156, 116, 0x10000448, 0x06000F5A, "ring"),
    ("RightWrist",   0x100001DD, 8,   80,  0x10000449, 0x06000F6A, "bracelet"),
    ("RightRing",    0x100001DE, 8,   116, 0x1000044A, 0x06000F6B, "ring"),
    ("WeaponReady",  0x100001DF, 156, 172, 0x1000044B, 0x06000F66, "greatsword"),
    ("AmmoReady",    0x100001E0, 190, 172, 0x1000044C, 0x06000F5E, "arrows"),
    ("ShieldReady",  0x100001E1, 8,   172, 0x1000044D, 0x06000F6C, "shield"),
    ("ClothesShirt", 0x100001E2, 192, 80,  0x1000044E, 0x060032C5, "shirt"),
    ("ClothesPants", 0x100001E3, 192, 116, 0x1000044F, 0x060032C4, "trousers"),
    ("Head",         0x100005AB, 84,  28,  0x100005B4, 0x06006D7F, "helm"),
    ("Chest",        0x100005AC, 84,  64,  0x100005B5, 0x06006D7B, "breastplate"),
    ("Abdomen",      0x100005AD, 84,  100, 0x100005B6, 0x06006D79, "girth"),
    ("UpperArm",     0x100005AE, 48,  64,  0x100005B7, 0x06006D87, "pauldrons"),
    ("LowerArm",     0x100005AF, 48,  100, 0x100005B8, 0x06006D81, "bracers"),
    ("Hand",         0x100005B0, 48,  136, 0x100005B9, 0x06006D7D, "gauntlets"),
    ("UpperLeg",     0x100005B1, 120, 100, 0x100005BA, 0x06006D89, "tassets"),
    ("LowerLeg",     0x100005B2, 120, 136, 0x100005BB, 0x06006D83, "greaves"),
    ("Foot",         0x100005B3, 120, 172, 0x100005BD, 0x06006D85, "boots"),
)
# The colour that stands for each part of the body, and where it is. Later boxes cover earlier ones.
_BODY = (
    ("#00FFFF", (12, 44, 88, 80)),    # upper arms
    ("#FF00FF", (12, 80, 88, 108)),   # lower arms
    ("#008000", (12, 108, 88, 128)),  # hands
    ("#0000FF", (34, 8, 66, 42)),     # head
    ("#00FF00", (30, 42, 70, 84)),    # chest
    ("#FF0000", (30, 84, 70, 112)),   # abdomen
    ("#FFFF00", (28, 112, 72, 152)),  # upper legs
    ("#000080", (28, 152, 72, 190)),  # lower legs
    ("#800000", (26, 190, 74, 210)),  # feet
)
_SLOT = PAPERDOLL.add(ITEM_LIST(0x100001E4, "EquipSlot_Template", (0, 0, 32, 32), **ONE_CELL))


def click_mask() -> Image.Image:
    mask = Image.new("RGB", (100, 214))
    for colour, region in _BODY:
        mask.paste(colour, region)
    return mask


def _slot(name: str, slot_id: int, x: int, y: int, cell_id: int, art_id: int, silhouette: str) -> ElementSource:
    empty = Art(art_id, icons.empty_slot(silhouette, _SIGIL_TINTS.get(silhouette)))
    return _SLOT(slot_id, f"Inv_{name}Slot", (x, y, 32, 32), item_slot_id=cell_with(cell_id, f"Equip_{name}", empty))


FIGURE = PAPERDOLL.add(
    game_class(0x24)(0x100001D4, "RootPaperDoll_Field", (0, 0, 224, 214),
        VIEWPORT(0x100001D5, "PaperDoll", (0, 0, 224, 214), object_mode=OWN_SURFACE),
        IMAGE_BUTTON(0x100001D6, "PaperDollDragMask", (51, 0, 100, 214),
            DROP_FEEDBACK(0x1000046D, "Paperdoll_Icon_DragAccept", (33, 68, 32, 32),
                          should_erase_background=True, object_mode=OWN_SURFACE),
            container=True,
            **tooltip(Caption(0x08AE6585, "Drop clothing or armour here to wear it."), NAME_TIP)),
        CHECK_BOX(0x100005BE, "Paperdoll_Slots_Checkbox", (42, 190, 120, 14), edges=BOTTOM_LEFT,
                  entry=Caption(0x0D7E9ABC, "Slots"),
                  **tooltip(Caption(0x07C83810, "Show the armour slots in place of your figure."))),
        *(_slot(*row) for row in _SLOTS)))
