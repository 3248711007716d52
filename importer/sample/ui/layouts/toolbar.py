"""The toolbar, and the floating window that holds it."""

from typing import Any

from PIL.Image import Image

from importer.sample.ui.art import chrome, icons, paints
from importer.sample.ui.art.canvas import Size, grid, halo, over, ramp, solid
from importer.sample.ui.art.chrome import AMBER, ButtonState
from importer.sample.ui.art.paints import Paint
from importer.sample.ui.fonts import FONT_18
from importer.sample.ui.layouts.buttons import IMAGE_BUTTON, faces
from importer.sample.ui.layouts.cells import CONTAINER_DROP_FEEDBACK, GENERIC_SHORTCUT_CELL, METER_STYLE, SHORTCUT_CELLS
from importer.sample.ui.layouts.frames import SLATE_TILE, window_border
from importer.sample.ui.layouts.inventory import TOGGLE_INVENTORY
from importer.sample.ui.layouts.item_lists import ITEM_LIST, ONE_CELL
from importer.sample.ui.layouts.scrollbars import groove, knob
from importer.sample.ui.layouts.text_styles import BASEFONT_14, BASEFONT_16, FLUSH_LEFT, centred
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.layouts.vitals import DETAIL_STATES
from importer.sample.ui.vocabulary import (
    ALONG_TOP,
    BLEND,
    BOTTOM,
    FIELD,
    METER,
    PASS,
    RIGHT,
    SCROLLBAR,
    TOP,
    TOP_RIGHT,
    Art,
    ElementSource,
    LayoutSource,
    StateSource,
    game_class,
    style,
)

TOOLBAR = LayoutSource(0x21000016, "classic_toolbar")
FLOATY_TOOLBAR = LayoutSource(0x21000070, "classic_floatytoolbar")
_SELECTED = (0, 0, 140, 31)
_STACKED = style(**FLUSH_LEFT, **SHORTENED)


def _medallion(size: Size, symbol: str, paint: Paint, state: ButtonState = "normal") -> Image:
    """A large button: an icon on a radial gradient."""
    x, y = grid((size[0] - 4, size[1] - 4))
    glow = (0.5 if state == "pressed" else 0.72) - 1.5 * ((x - 0.5) ** 2 + (y - 0.45) ** 2)
    pool = ramp(glow, "#0a0a0c", paint.dark, paint.body)
    picture = halo(icons.picture(symbol, 44 if state == "pressed" else 48), "#000000", 1.5)
    return over(chrome.plate(size, state=state), pool, picture)


def _mode_button(index: int, name: str, symbol: str, paint: Paint, **more: Any) -> ElementSource:
    first = 0x06004CEC + 2 * index
    states = faces(lambda state: _medallion((55, 58), symbol, paint, state), Normal=first, Normal_pressed=first + 1)
    return IMAGE_BUTTON(0x10000192 + index, f"{name}ModeButton", (0, 0, 55, 58), states=states, **more)


# fmt: off
def _panel_button(element_id: int, name: str, x: int, width: int, symbol: str, images: tuple[int, int],
                  action: int, panel_id: int) -> ElementSource:
    # Each button's last four columns lie under the next.
    shown = (width if name == "Options" else 30, 27)
    buttons = (chrome.icon_button(shown, icons.picture(symbol, 21, icon_paint), plate_paint)
               for icon_paint, plate_paint in ((paints.GOLD, chrome.SLATE), (paints.IVORY, AMBER)))
    normal, lit = (over(solid((width, 27), "#000000"), button, at=(0, 0)) for button in buttons)
    return IMAGE_BUTTON(element_id, f"PanelButton_{name}Button", (x, 0, width, 27), z=1,
                        states={"Normal": Art(images[0], normal), "Highlight": Art(images[1], lit)},
                        boolean_button=True, click_action=action, panel_id=panel_id)


def _target_meter(element_id: int, name: str, paint: Paint, back: int, fill: int, fill_width: int) -> ElementSource:
    empty, full = (over(chrome.recess((140, 31)), chrome.gauge((136, 9), paint, filled), at=(2, 20))
                   for filled in (False, True))
    return METER(element_id, name, _SELECTED, FIELD(2, "", (0, 0, fill_width, 31), image=Art(fill, full)),
                 image=Art(back, empty), z=2, hide=True, **METER_STYLE)


_SLOT = TOOLBAR.add(
    ITEM_LIST(0x100001B2, "ShortcutSlot_Template", (0, 0, 32, 32), item_slot_id=GENERIC_SHORTCUT_CELL, is_shortcut=True,
              **ONE_CELL))


def _shortcut_row(row: int, first_id: int, prefix: str, right_width: int) -> list[ElementSource]:
    y, cells = 58 + 32 * row, SHORTCUT_CELLS[9 * row : 9 * row + 9]
    return [
        FIELD(first_id, f"{prefix}_LeftSideSpacer", (0, y, 6, 32), image=SLATE_TILE, z=0),
        *(_SLOT(first_id + n, f"{prefix}_Shortcut{n}Button", (32 * n - 26, y, 32, 32), z=0, item_slot_id=cell)
          for n, cell in enumerate(cells, 1)),
        FIELD(first_id + 10, f"{prefix}_RightSideSpacer", (294, y, right_width, 32), image=SLATE_TILE, z=0),
    ]


_SELECTION = FIELD(0x1000019E, "SelectedObjectField", (78, 27, 140, 31),
    BASEFONT_14(0x1000019F, "SelectedObjectText", _SELECTED, z=0, vertical_justification=TOP, one_line=False,
                states={"StackedItemSelected": _STACKED, "StackedItem": _STACKED}),
    FIELD(0x100001A0, "SelectionBlinkField", _SELECTED, z=1,
          states={"ObjectSelected": StateSource(Art(0x06001937, chrome.plate((140, 31), AMBER, "pressed")),
                                                seconds=0.2),
                  "StackedItemSelected": Art(0x06004CF4, chrome.recess((140, 31)))}),
    _target_meter(0x100001A1, "ToolbarHealthMeter", paints.RED, 0x0600193E, 0x0600193F, 140),
    _target_meter(0x100001A2, "ToolbarManaMeter", paints.BLUE, 0x060022D5, 0x060022D6, 146),
    BASEFONT_16(0x100001A3, "StackSizeEntryBox", (0, 13, 50, 14), image=Art(0x06004CF5, chrome.recess((50, 14))),
                horizontal_justification=RIGHT, right_margin=2, editable=True, selectable=True, input_map_id=9,
                lose_focus_on_acceptinput=True, select_all_on_gainfocus_mousedown=True),
    SCROLLBAR(0x100001A4, "StackSizeSlider", (50, 13, 90, 14),
        FIELD(4, "", (0, 0, 90, 14), image=Art(0x06004CF6, groove((90, 14)), BLEND)),
        FIELD(1, "", (0, 0, 16, 14), image=Art(0x06005DC3, knob((16, 14)), BLEND)),
        scrollbar_horizontal=True, move_to_touched_position=True),
    image=Art(0x06001126, chrome.recess((140, 31))), z=0, passes=True,
    states={"ObjectSelected": PASS, "StackedItemSelected": PASS, "StackedItem": PASS})

_BAR = TOOLBAR.add(
    game_class(0x07)(0x10000191, "RootToolbar_Field", (0, 0, 300, 122),
        _mode_button(0, "Peace", "leaf", paints.TEAL),
        _mode_button(1, "Melee", "greatsword", paints.RED, hide=True),
        _mode_button(2, "Missile", "bow", paints.ORANGE, hide=True,
                     **centred(FONT_18, vertical_justification=BOTTOM, bottom_margin=4)),
        _mode_button(3, "Magic", "wand", paints.PURPLE, hide=True),
        FIELD(0x10000196, "PanelButton_LeftSideSpacer", (55, 0, 7, 27), z=2,
              image=Art(0x0600112B, chrome.stone((7, 27)))),
        _panel_button(0x10000197, "Social", 55, 35, "people", (0x0600111F, 0x06001121), 0x1000000D, 12),
        _panel_button(0x10000198, "Magic", 85, 34, "star", (0x06001119, 0x0600111B), 0x10000010, 13),
        _panel_button(0x10000199, "SkillManagement", 115, 34, "helm", (0x06001122, 0x06001124), 0x10000013, 11),
        _panel_button(0x1000055A, "QuestManagement", 145, 34, "scroll", (0x060069AE, 0x060069AF), 0x10000127, 25),
        _panel_button(0x1000019A, "World", 175, 34, "compass", (0x06001116, 0x06001118), 0x10000016, 16),
        _panel_button(0x1000019B, "Options", 204, 34, "gear", (0x0600111C, 0x0600111E), 0x1000001A, 10),
        FIELD(0x1000019C, "PanelButton_RightSideSpacer", (236, 0, 10, 27), z=2,
              image=Art(0x0600112C, chrome.stone((10, 27)))),
        IMAGE_BUTTON(0x1000019D, "PanelButton_UseSelectedButton", (55, 27, 23, 31), z=0,
            states=faces(lambda state: chrome.icon_button((23, 31), icons.picture("hand", 19, paints.GOLD),
                                                          state=state),
                         Normal=0x06001129, Normal_pressed=0x0600112A, Ghosted=0x0600120E)),
        _SELECTION,
        IMAGE_BUTTON(0x100001A5, "PanelButton_ExamineSelectedButton", (218, 27, 22, 31), z=0,
            states=faces(lambda state: chrome.icon_button((21, 31), icons.picture("eye", 17, paints.GOLD), state=state),
                         Normal=0x06001127, Normal_pressed=0x06001128)),
        *_shortcut_row(0, 0x100001A6, "ShortcutBar", 6),
        *_shortcut_row(1, 0x100006B6, "ShortcutBar2", 8),
        IMAGE_BUTTON(0x100001B1, "InventoryButton", (238, 0, 63, 58),
            CONTAINER_DROP_FEEDBACK(0x1000046C, "BigBackpack_Icon_DragAccept", (31, 0, 32, 32)),
            z=0, boolean_button=True, container=True, click_action=TOGGLE_INVENTORY, panel_id=7,
            states={"Normal": Art(0x06004CF7, _medallion((62, 58), "pack", paints.STONE), BLEND),
                    "Highlight": Art(0x06004CF8, _medallion((62, 58), "pack", paints.GOLD), BLEND)}),
        edges=TOP_RIGHT))

# The second row of shortcuts shows when the window is dragged to its full height.
TOOLBAR_WINDOW = FLOATY_TOOLBAR.add(
    game_class(0x51)(0x10000602, "RootFloatyToolbar_Field", (0, 0, 310, 100),
        _BAR(0x1000001B, "ToolbarField", (5, 5, 300, 122), edges=ALONG_TOP),
        *window_border(0x10000623, "Toolbar", (310, 100), "bottom"),
        edges=ALONG_TOP, states=DETAIL_STATES, min_width=310, max_width=310, min_height=100, max_height=132))
