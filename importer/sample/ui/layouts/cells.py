"""The cells that item lists are filled with."""

from typing import Any

from PIL.Image import Image

from importer.sample.ui.art import chrome, icons, marks, paints
from importer.sample.ui.art.canvas import over, solid
from importer.sample.ui.art.paints import Paint
from importer.sample.ui.layouts.frames import SELECTED_ROW, row_background
from importer.sample.ui.layouts.text_styles import BASEFONT_18, FLUSH_LEFT, FLUSH_RIGHT
from importer.sample.ui.layouts.tooltips import NAME_TOOLTIP, SHORTENED
from importer.sample.ui.vocabulary import (
    BLEND,
    BOTTOM,
    FIELD,
    METER,
    Art,
    Base,
    Box,
    ElementSource,
    Keywords,
    LayoutSource,
    game_class,
    style,
)

CELLS = LayoutSource(0x21000037, "ItemSlot")
METER_STYLE: Keywords = {"child_direction": 1, "move_fill": False, "meter_smooth_movement": True}
UPRIGHT_METER_STYLE: Keywords = METER_STYLE | {"child_direction": 4}
EMPTY_CELL = Art(0x06004D20, icons.empty_slot())
SELECTION_FRAME = marks.outline(icons.SIZE, "#ffd966")
_WHOLE = (0, 0, 32, 32)
_CELL = game_class(0x32)
_ACCEPT = Art(0x060011F9, marks.accept(), BLEND)
_REJECT = Art(0x060011F8, marks.reject(), BLEND)
_INSERT = Art(0x060011F7, marks.insert_arrow(), BLEND)
_SHOWN_IF_FILLED = {"ItemSlot_Empty": style(hide=True), "ItemSlot_Filled": style(hide=False)}


def _drop_feedback(element_id: int, name: str, **images: Art) -> Base:
    shown = {"Accept": _ACCEPT, "Reject": _REJECT, **images}
    states = {f"ItemSlot_DragOver_{verdict}": style(image, hide=False) for verdict, image in shown.items()}
    states["ItemSlot_DragOver_Normal"] = style(hide=True)
    return CELLS.add(FIELD(element_id, f"ItemSlot_Generic{name}DragOver", _WHOLE, hide=True, states=states))


def _gauge(element_id: int, name: str, paint: Paint) -> ElementSource:
    fill = FIELD(2, "", (0, 0, 5, 30), image=chrome.bevel(solid((5, 30), paint.light), paint.body, paint.dark))
    return METER(element_id, name, (26, 1, 5, 30), fill, image=solid((5, 30), "#000000"), **UPRIGHT_METER_STYLE)


def _overlay(element_id: int, name: str, image: Art | Image, **more: Any) -> ElementSource:
    return FIELD(element_id, f"ItemSlot_Icon_{name}", _WHOLE, image=image, hide=True, **more)


def _digits(colour: str) -> list[Image]:
    """One for each of 18 slots. The second nine have no key, and so no digit."""
    blank = solid(icons.SIZE)
    return [over(blank, marks.lettering(str(n), (10, 12), 10, colour), at=(1, 1)) for n in range(1, 10)] + [blank] * 9


def _shortcut_digit(**more: Any) -> ElementSource:
    lit, ghosted = _digits("#ffe9a8"), _digits("#8c867a")
    return _overlay(
        0x1000034A, "ShortcutNum", lit[-1], shortcut_overlay_array=lit, shortcut_overlay_array_ghosted=ghosted, **more
    )


def _icon(empty: Art | Image) -> ElementSource:
    return FIELD(0x1000033B, "ItemSlot_Icon", _WHOLE, states={"ItemSlot_Empty": empty, "ItemSlot_Filled": None})


def _feedback(base: Base, **more: Any) -> ElementSource:
    return base(0x1000045A, "ItemSlot_Icon_DragAccept", _WHOLE, **more)


def _empty_shortcut(number: int) -> Image:
    return over(icons.empty_slot(), marks.lettering(str(number) * (number <= 9), icons.SIZE, 16, "#4a453c"))


# fmt: off
DROP_FEEDBACK = _drop_feedback(0x1000045D, "")
CONTAINER_DROP_FEEDBACK = _drop_feedback(0x1000045E, "Container", DropIn=_INSERT)
_SHORTCUT_DROP_FEEDBACK = _drop_feedback(0x1000045F, "Shortcut")
_OVERLAYS = CELLS.add(
    FIELD(0x10000346, "ItemSlot_GenericOverlays", _WHOLE,
        _gauge(0x10000347, "ItemSlot_Icon_CapacityBar", paints.YELLOW),
        _gauge(0x10000348, "ItemSlot_Icon_StructureBar", paints.GREEN),
        _overlay(0x10000349, "Ghosted", solid(icons.SIZE, "#000000a0")),
        FIELD(0x10000342, "ItemSlot_Icon_Selected", _WHOLE,
            BASEFONT_18(0x100004F5, "ItemSlot_Icon_Quantity", _WHOLE, outline=True, one_line=True, hide=True,
                        right_margin=3, vertical_justification=BOTTOM, **FLUSH_RIGHT),
            image=SELECTION_FRAME),
        _shortcut_digit(),
        _overlay(0x10000437, "SellState", Art(0x060012D9, marks.badge(icons.picture("coins", 16)), BLEND)),
        _overlay(0x10000438, "TradeState", Art(0x06001DAE, marks.badge(icons.picture("hand", 16)), BLEND)),
        *(_overlay(0x1000054E + tenths, f"Cooldown_{tenths}0", marks.cooldown(tenths / 10)) for tenths in range(1, 11)),
        states=_SHOWN_IF_FILLED))
_OVERLAY_GROUP = _OVERLAYS(0x1000033C, "ItemSlot_IconOverlays", _WHOLE)


def _cell(base: Base, element_id: int, name: str, *children: ElementSource, rect: Box = _WHOLE, **more: Any) -> Base:
    return CELLS.add(base(element_id, f"ItemSlot_{name}", rect, *children, **NAME_TOOLTIP, **more))


GENERIC_CELL = _cell(_CELL, 0x1000033A, "Generic", _icon(EMPTY_CELL), _OVERLAY_GROUP, _feedback(DROP_FEEDBACK))
GENERIC_SHORTCUT_CELL = _cell(_CELL, 0x1000033D, "ShortcutGeneric",
                              _icon(EMPTY_CELL), _OVERLAY_GROUP, _feedback(_SHORTCUT_DROP_FEEDBACK))
_CONTAINER = _cell(FIELD, 0x1000033E, "ContainerGeneric",
                   _icon(Art(0x06000F6E, icons.empty_slot("pack"))), _OVERLAY_GROUP, _feedback(CONTAINER_DROP_FEEDBACK))
PACK_CELL = _cell(_CELL, 0x1000033F, "Backpack",
    _CONTAINER(0x10000340, "ItemSlot_BackpackActiveRegion", (2, 2, 32, 32)),
    FIELD(0x10000450, "ItemSlot_Icon_OpenContainer", (0, 0, 36, 36), image=marks.outline((36, 36), "#8fd0ff"),
          hide=True),
    rect=(0, 0, 36, 36))
SPELL_CELL = _cell(_CELL, 0x10000341, "Spell",
    _icon(EMPTY_CELL), _overlay(0x10000342, "Selected", SELECTION_FRAME),
    _shortcut_digit(shortcut_overlay_array_empty=[_empty_shortcut(number) for number in range(1, 19)]),
    _feedback(DROP_FEEDBACK), image=EMPTY_CELL)
SPELLBOOK_CELL = _cell(_CELL, 0x10000343, "SpellbookEntry",
    FIELD(0x10000342, "ItemSlot_Icon_Selected", (0, 0, 280, 32), image=SELECTED_ROW, hide=True),
    FIELD(0x1000033B, "ItemSlot_Icon", _WHOLE, states=_SHOWN_IF_FILLED),
    BASEFONT_18(0x10000344, "ItemSlot_Text", (42, 0, 230, 32), states=_SHOWN_IF_FILLED, **FLUSH_LEFT, **SHORTENED),
    rect=(0, 0, 280, 32), image=row_background(32))

_WITHOUT_ICON = _cell(_CELL, 0x10000445, "CustomBackground", _OVERLAY_GROUP, _feedback(DROP_FEEDBACK, z=1))
_SHORTCUT_WITHOUT_ICON = _cell(_CELL, 0x1000045C, "CustomShortcutBackground",
                               _OVERLAY_GROUP, _feedback(_SHORTCUT_DROP_FEEDBACK, z=1))


def cell_with(element_id: int, name: str, empty: Art | Image, base: Base = _WITHOUT_ICON) -> Base:
    """Adds a cell with its own empty image. As in retail, its icon has no ItemSlot_Filled state."""
    icon = FIELD(0x1000033B, "ItemSlot_Icon", _WHOLE, z=10, states={"ItemSlot_Empty": empty})
    return CELLS.add(base(element_id, f"ItemSlot_{name}", _WHOLE, icon))


SHORTCUT_CELLS = [
    cell_with((0x1000043A if number <= 9 else 0x100006B7) + number, f"Shortcut_{number:02}", _empty_shortcut(number),
              _SHORTCUT_WITHOUT_ICON)
    for number in range(1, 19)
]
