"""The cells that item lists are filled with."""

from PIL.Image import Image

from importer.sample.ui.art import chrome, icons, marks, paints
from importer.sample.ui.art.canvas import over, solid
from importer.sample.ui.layouts.text_styles import BASEFONT_14
from importer.sample.ui.vocabulary import (
    BLEND,
    BOTTOM,
    CENTRED,
    FIELD,
    METER,
    OVERRIDE,
    RIGHT,
    Art,
    ElementSource,
    LayoutSource,
    Maker,
    StateSource,
    game_class,
    look,
)

CELLS = LayoutSource(0x21000037, "ItemSlot")
_WHOLE = (0, 0, 32, 32)
_FROM_BOTTOM = 4

EMPTY_CELL = Art(0x06004D20, icons.empty_slot())
ACCEPT = Art(0x060011F9, marks.accept(), BLEND)
REJECT = Art(0x060011F8, marks.reject(), BLEND)
INSERT = Art(0x060011F7, marks.insert_arrow(), BLEND)


def drop_feedback(inserts: bool = True) -> dict[str, StateSource]:
    shown = {"Accept": ACCEPT, "Reject": REJECT} | ({"DropIn": INSERT} if inserts else {})
    states = {f"ItemSlot_DragOver_{name}": look(sprite, hide=False) for name, sprite in shown.items()}
    return states | {"ItemSlot_DragOver_Normal": look(hide=True)}


def _gauge(element_id: int, name: str, x: int, paint: paints.Paint) -> ElementSource:
    fill = FIELD(2, "", (0, 0, 3, 28), image=chrome.bevel(solid((3, 28), paint.light), paint.body, paint.dark))
    return METER(element_id, name, (x, 2, 3, 28), fill, image=solid((3, 28), "#000000"), child_direction=_FROM_BOTTOM)


def _overlay(element_id: int, name: str, image: Art | Image) -> ElementSource:
    return FIELD(element_id, f"ItemSlot_Icon_{name}", _WHOLE, image=image, hide=True)


def _digits(colour: str) -> list[Image]:
    return [over(solid(icons.SIZE), marks.lettering(str(n), (10, 12), 10, colour), at=(1, 1)) for n in range(1, 10)]


# fmt: off
GENERIC_CELL = CELLS.add(
    game_class(0x32)(0x1000033A, "ItemSlot_Generic", _WHOLE,
        FIELD(0x1000033B, "ItemSlot_Icon", _WHOLE, edges=CENTRED,
              states={"ItemSlot_Empty": EMPTY_CELL, "ItemSlot_Filled": None}),
        FIELD(0x1000033C, "ItemSlot_IconOverlays", _WHOLE,
            _gauge(0x10000347, "ItemSlot_Icon_CapacityBar", 27, paints.YELLOW),
            _gauge(0x10000348, "ItemSlot_Icon_StructureBar", 2, paints.GREEN),
            *(_overlay(0x1000054E + tenths, f"Cooldown_{tenths}0", marks.cooldown(tenths / 10))
              for tenths in range(1, 11)),
            _overlay(0x10000437, "SellState", Art(0x060012D9, marks.badge(icons.picture("coins", 16)), BLEND)),
            _overlay(0x10000438, "TradeState", Art(0x06001DAE, marks.badge(icons.picture("hand", 16)), BLEND)),
            _overlay(0x10000450, "OpenContainer", marks.outline(icons.SIZE, "#8fd0ff")),
            _overlay(0x10000349, "Ghosted", solid(icons.SIZE, "#000000a0")),
            FIELD(0x10000342, "ItemSlot_Icon_Selected", _WHOLE,
                BASEFONT_14(0x100004F5, "ItemSlot_Icon_Quantity", (0, 17, 30, 14), outline=True, one_line=True,
                            horizontal_justification=RIGHT, vertical_justification=BOTTOM),
                image=marks.outline(icons.SIZE, "#ffd966")),
            edges=CENTRED, default="ItemSlot_Empty",
            states={"ItemSlot_Empty": look(hide=True), "ItemSlot_Filled": look(hide=False)}),
        FIELD(0x1000034A, "ItemSlot_Icon_ShortcutNum", _WHOLE, edges=CENTRED, hide=True,
              shortcut_overlay_array=_digits("#ffe9a8"), shortcut_overlay_array_ghosted=_digits("#8c867a"),
              shortcut_overlay_array_empty=_digits("#6b6455")),
        FIELD(0x1000045A, "ItemSlot_Icon_DragAccept", _WHOLE, edges=CENTRED, hide=True, states=drop_feedback())))
# fmt: on


def cell_with(element_id: int, name: str, empty: Art | Image, side: int = 32, rim: Image | None = None) -> Maker:
    """Adds a cell that differs from the generic one in what it shows when empty."""
    icon = OVERRIDE(0x1000033B, "ItemSlot_Icon", edges=CENTRED, states={"ItemSlot_Empty": empty})
    return CELLS.add(GENERIC_CELL(element_id, f"ItemSlot_{name}", (0, 0, side, side), icon, image=rim))


PACK_CELL = cell_with(0x1000033F, "Backpack", Art(0x06000F6E, icons.empty_slot("pack")), 36, chrome.plate((36, 36)))
SPELL_CELL = cell_with(0x10000341, "Spell", icons.empty_slot())
SHORTCUT_CELLS = [
    cell_with(
        0x1000043A + number if number <= 9 else 0x100006B7 + number,
        f"Shortcut_{number:02}",
        over(icons.empty_slot(), marks.lettering(str(number) * (number <= 9), icons.SIZE, 16, "#4a453c")),
    )
    for number in range(1, 19)
]
