"""The row of indicators, and the pages that they open: effects, character information, vitae and link status."""

from PIL.Image import Image

from importer.sample.ui.art import chrome, icons, paints
from importer.sample.ui.art.canvas import glyph, over, solid
from importer.sample.ui.art.shapes import box
from importer.sample.ui.layouts.buttons import close_button, picture_button, title_text
from importer.sample.ui.layouts.frames import SLATE_TILE, window_border
from importer.sample.ui.layouts.info_rows import PAGE, RULE, SHADE, info_row
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.tabbed import scrolling_list
from importer.sample.ui.layouts.text_styles import BASEFONT_16, CREAM, GOLDEN, PARAGRAPH
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    FIELD,
    STRETCH,
    ElementSource,
    LayoutSource,
    Maker,
    game_class,
)

CHARACTER_INFO = LayoutSource(0x2100001A, "classic_characterinfo")
EFFECTS = LayoutSource(0x2100001B, "classic_effects")
LINK_STATUS = LayoutSource(0x2100001D, "classic_linkstatus")
VITAE = LayoutSource(0x21000020, "classic_vitae")
INDICATORS = LayoutSource(0x21000071, "classic_floatyindicators")

_LAMP = (20, 20)
_UNLIT = paints.Paint("#17171a", "#2c2c30", "#48474a")
_CLOSE = close_button(0x100000FC, "ClosePanelButton", 276)


def _lamp(picture: Image) -> Image:
    return over(solid(_LAMP, "#0c0c0e"), picture)


def _signal(lit: int, paint: paints.Paint) -> Image:
    bars = [(box(3 + 9 * n, 20 - 8 * n, 11 + 9 * n, 29, 1), paint if n < lit else _UNLIT) for n in range(3)]
    return _lamp(glyph(bars, 20))


def _indicator(class_number: int, element_id: int, name: str, place: int, **states: Image) -> ElementSource:
    rect = 5 + 20 * place, 5, *_LAMP
    return game_class(class_number)(element_id, f"{name}Indicator", rect, states=states, default=next(iter(states)))


def _on_or_off(drawing: str, paint: paints.Paint) -> dict[str, Image]:
    return {"Ghosted": _lamp(icons.picture(drawing, 20, _UNLIT)), "Normal": _lamp(icons.picture(drawing, 20, paint))}


def _text_page(layout: LayoutSource, maker: Maker, root_id: int, text_id: int, name: str, title: str) -> Maker:
    return layout.add(maker(root_id, f"Root{name}_Field", PAGE,
        title_text(0x100000FE, "TitleText", 276, entry=title), _CLOSE,
        BASEFONT_16(text_id, f"{name}Text", (12, 35, 276, 317), edges=STRETCH, font_colors=[CREAM], **PARAGRAPH),
        image=SLATE_TILE))  # fmt: skip


def _effects_page(root_id: int, name: str, title: str) -> Maker:
    return EFFECTS.add(game_class(0x1B)(root_id, f"Root{name}Effects_Field", PAGE,
        title_text(0x10000120, "Effects_TitleText", 276, entry=title), _CLOSE,
        *scrolling_list((0x10000123, "Effects_SpellList"), (0x10000124, "Effects_SpellList_Scrollbar"),
                        (0, 26, 300, 245), _EFFECT),
        FIELD(0x10000125, "InfoBackground", (0, 271, 300, 91),
            FIELD(0x100002B5, "top_edge", (0, 0, 300, 3), image=RULE),
            BASEFONT_16(0x10000126, "Effects_InfoText", (8, 8, 274, 80), font_colors=[CREAM, GOLDEN],
                        vertical_scrollbar=0x10000127, **PARAGRAPH),
            V_SCROLLBAR(0x10000127, "Effects_InfoText_Scrollbar", (284, 3, 16, 88)),
            image=SHADE, edges=ALONG_BOTTOM),
        image=SLATE_TILE))  # fmt: skip


_EFFECT = EFFECTS.add(info_row(0x10000128, "Effects_ListInfo_Template", 32))
HELPFUL_PAGE = _effects_page(0x1000011F, "Positive", "Helpful Spells")
HARMFUL_PAGE = _effects_page(0x10000121, "Negative", "Harmful Spells")
INFO_PAGE = _text_page(CHARACTER_INFO, game_class(0x1A), 0x1000011B, 0x1000011D, "CharacterInfo", "Character")
LINK_PAGE = _text_page(LINK_STATUS, game_class(0x1D), 0x10000167, 0x10000169, "LinkStatus", "Link Status")
VITAE_PAGE = _text_page(VITAE, game_class(0x20), 0x100001C1, 0x100001C3, "Vitae", "Vitae")

# fmt: off
INDICATORS_WINDOW = INDICATORS.add(
    game_class(0x52)(0x10000610, "RootFloatyIndicators_Field", (0, 0, 150, 30),
        *window_border(0x10000643, "Indicators", (150, 30)),
        _indicator(3, 0x100000F8, "LinkStatus", 0, Connection_good=_signal(3, paints.GREEN),
                   Connection_uncertain=_signal(2, paints.YELLOW), Connection_bad=_signal(1, paints.RED),
                   Connection_disconnected=_signal(0, _UNLIT)),
        _indicator(2, 0x100000F5, "PositiveEffects", 1, **_on_or_off("star", paints.BLUE)),
        _indicator(2, 0x100000F6, "NegativeEffects", 2, **_on_or_off("drop", paints.RED)),
        _indicator(6, 0x100000F4, "Vitae", 3, **_on_or_off("skull", paints.BONE)),
        _indicator(1, 0x100000F7, "Burden", 4, Unencumbered=_lamp(icons.picture("pack", 20, paints.GREEN)),
                   Encumbered=_lamp(icons.picture("pack", 20, paints.YELLOW)),
                   Heavily_encumbered=_lamp(icons.picture("pack", 20, paints.RED))),
        _indicator(4, 0x100000F3, "MiniGame", 5, **_on_or_off("people", paints.IVORY)),
        picture_button(0x100000FA, "LogoffButton", (125, 5), _LAMP, chrome.cross(16)),
        image=SLATE_TILE))
