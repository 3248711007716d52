"""The row of indicators, and the pages of text that they open: character information, vitae and link status."""

from typing import Any

from PIL.Image import Image

from importer.sample.ui.art import chrome, icons, paints
from importer.sample.ui.art.canvas import glyph, over, solid
from importer.sample.ui.art.paints import Paint
from importer.sample.ui.art.shapes import box
from importer.sample.ui.layouts.buttons import TITLE_BAR, close_button, icon_plates
from importer.sample.ui.layouts.effects import HARMFUL, HELPFUL, TOGGLE_HARMFUL, TOGGLE_HELPFUL
from importer.sample.ui.layouts.frames import SHADE, SLATE_TILE, window_border
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.text_styles import BASEFONT_18
from importer.sample.ui.vocabulary import (
    ALONG_RIGHT,
    ALONG_TOP,
    BUTTON,
    FIELD,
    STRETCH,
    Art,
    ElementSource,
    Keywords,
    LayoutSource,
    States,
    game_class,
    passing,
    style,
    toggled_by,
)

DOCKED_INDICATORS = LayoutSource(0x21000015, "classic_indicators")
CHARACTER_INFO = LayoutSource(0x2100001A, "classic_characterinfo")
LINK_STATUS = LayoutSource(0x2100001D, "classic_linkstatus")
VITAE = LayoutSource(0x21000020, "classic_vitae")
INDICATORS = LayoutSource(0x21000071, "classic_floatyindicators")

_TOGGLE_INFO, _TOGGLE_LINK, _TOGGLE_MINI_GAME, _TOGGLE_VITAE = 0x10000005, 0x10000009, 0x1000000A, 0x1000000C
_SIZE = (20, 20)
_TITLE = (0, 0, 276, 25)
_UNLIT = Paint("#17171a", "#2c2c30", "#48474a")


def _tile(picture: Image) -> Image:
    return over(solid(_SIZE, "#0c0c0e"), picture)


def _signal(lit: int, paint: Paint) -> Image:
    bars = [(box(3 + 9 * n, 20 - 8 * n, 11 + 9 * n, 29, 1), paint if n < lit else _UNLIT) for n in range(3)]
    return _tile(glyph(bars, 20))


def _on_or_off(drawing: str, paint: Paint) -> Keywords:
    lit = style(_tile(icons.picture(drawing, 20, paint)), passes=True)
    states = {"Normal": lit, "Normal_pressed": lit, "Ghosted": _tile(icons.picture(drawing, 20, _UNLIT))}
    return {"states": states, "default": "Ghosted"}


def _levels(**images: Image) -> States:
    return {**passing("Normal", "Normal_pressed"), **images}


# fmt: off
def _indicator(class_number: int, element_id: int, name: str, index: int, action: int, **more: Any) -> ElementSource:
    return game_class(class_number)(element_id, f"{name}Indicator", (5 + 20 * index, 5, *_SIZE),
        FIELD(0x100000F2, "PressedOverlay", (0, 0, *_SIZE), states={"Normal_pressed": SHADE}),
        click_action=action, **more)


def _text_page(class_number: int, root_id: int, name: str, action: int, title: ElementSource, *body: ElementSource,
               **more: Any) -> ElementSource:
    """The background has the id after the root's."""
    return game_class(class_number)(root_id, f"Root{name}_Field", (0, 0, 300, 362),
        close_button(0x100000FC, "ClosePanelButton", click_action=action),
        title,
        FIELD(root_id + 1, f"{name}Background", (0, 25, 300, 337), *body, edges=STRETCH, image=SLATE_TILE),
        edges=ALONG_RIGHT, restore_last_open_panel_when_closed=True, **toggled_by(action), **more)


def _title(caption: str) -> ElementSource:
    return FIELD(0x100000FD, "TitleBackground", _TITLE, BASEFONT_18(0x100000FE, "TitleText", _TITLE, entry=caption),
                 edges=ALONG_TOP, image=TITLE_BAR)


INFO_PAGE = CHARACTER_INFO.add(
    _text_page(0x1A, 0x1000011B, "CharacterInfo", _TOGGLE_INFO,
        BASEFONT_18(0x100000FE, "TitleText", _TITLE, edges=ALONG_TOP, image=TITLE_BAR, entry="Character"),
        BASEFONT_18(0x1000011D, "CharacterInfoText", (8, 0, 262, 337), edges=STRETCH, vertical_scrollbar=0x1000011E),
        V_SCROLLBAR(0x1000011E, "CharacterInfoText_Scrollbar", (280, 0, 16, 337), edges=ALONG_RIGHT),
        z=1000))
LINK_PAGE = LINK_STATUS.add(
    _text_page(0x1D, 0x10000167, "LinkStatus", _TOGGLE_LINK, _title("Link Status"),
        BASEFONT_18(0x10000169, "LinkStatusText", (8, 0, 284, 337))))
VITAE_PAGE = VITAE.add(
    _text_page(0x20, 0x100001C1, "Vitae", _TOGGLE_VITAE, _title("Vitae"),
        BASEFONT_18(0x100001C3, "VitaeText", (8, 0, 284, 337))))

INDICATORS_WINDOW = INDICATORS.add(
    game_class(0x52)(0x10000610, "RootFloatyIndicators_Field", (0, 0, 150, 30),
        *window_border(0x10000643, "Indicators", (150, 30), "left right", fixed_size=True),
        _indicator(3, 0x100000F8, "LinkStatus", 0, _TOGGLE_LINK,
            states=_levels(Connection_good=_signal(3, paints.GREEN), Connection_uncertain=_signal(2, paints.YELLOW),
                           Connection_bad=_signal(1, paints.RED), Connection_disconnected=_signal(0, _UNLIT))),
        _indicator(2, 0x100000F5, "PositiveEffects", 1, TOGGLE_HELPFUL, effects_ui_type=HELPFUL,
                   **_on_or_off("star", paints.BLUE)),
        _indicator(2, 0x100000F6, "NegativeEffects", 2, TOGGLE_HARMFUL, effects_ui_type=HARMFUL,
                   **_on_or_off("drop", paints.RED)),
        _indicator(6, 0x100000F4, "Vitae", 3, _TOGGLE_VITAE, **_on_or_off("skull", paints.BONE)),
        _indicator(1, 0x100000F7, "Burden", 4, _TOGGLE_INFO, default="Unencumbered",
            states=_levels(Unencumbered=_tile(icons.picture("pack", 20, paints.GREEN)),
                           Encumbered=_tile(icons.picture("pack", 20, paints.YELLOW)),
                           Heavily_encumbered=_tile(icons.picture("pack", 20, paints.RED)))),
        _indicator(4, 0x100000F3, "MiniGame", 5, _TOGGLE_MINI_GAME, **_on_or_off("people", paints.IVORY)),
        BUTTON(0x100000FA, "LogoffButton", (125, 5, *_SIZE), states=icon_plates(_SIZE, chrome.cross(16))),
        edges=ALONG_TOP, passes=True, min_width=150, max_width=150, min_height=30, max_height=30))

# Of the docked row, only the lamp that the floating row lacks.
_STORM_LIT, _STORM_UNLIT = (
    Art(image_id, over(chrome.recess((20, 28)), icons.picture("bolt", 20, paint)))
    for image_id, paint in ((0x060016D1, paints.PURPLE), (0x060016D0, _UNLIT)))
DOCKED_INDICATORS.add(
    game_class(0xA)(0x100000F0, "RootIndicators_Field", (0, 0, 200, 28),
        game_class(5)(0x100000F1, "PortalStormIndicator", (0, 0, 20, 28), default="Ghosted",
            states={"Normal": style(_STORM_LIT, passes=True), "Normal_pressed": style(_STORM_LIT, passes=True),
                    "Ghosted": _STORM_UNLIT}),
        edges=ALONG_RIGHT))
