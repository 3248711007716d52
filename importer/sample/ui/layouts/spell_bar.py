"""The spell bar that shows in magic mode."""

from importer.sample.ui.art import chrome
from importer.sample.ui.art.chrome import CRIMSON
from importer.sample.ui.layouts.buttons import RED_BUTTON
from importer.sample.ui.layouts.cells import SELECTION_FRAME, SPELL_CELL
from importer.sample.ui.layouts.container import ARROWS_ONLY_SCROLLBAR
from importer.sample.ui.layouts.frames import SLATE_TILE
from importer.sample.ui.layouts.item_lists import ITEM_LIST, ONE_ROW, TAKES_DROPS
from importer.sample.ui.layouts.magic import NUMERALS
from importer.sample.ui.layouts.text_styles import BASEFONT_18, FLUSH_LEFT, TAB_FONT
from importer.sample.ui.layouts.tooltips import ELLIPSIS, NAME_TOOLTIP
from importer.sample.ui.vocabulary import (
    ALONG_TOP,
    BOTTOM_LEFT,
    FIELD,
    PANEL,
    STRETCH,
    TOP_LEFT,
    TOP_RIGHT,
    LayoutSource,
    game_class,
    tab_pages,
)

SPELL_BAR = LayoutSource(0x21000010, "classic_spellcasting")
_TABS_AND_BANKS = (*((0x100000A3 + index, 0x100000AA + index) for index in range(7)), (0x100005C2, 0x100005C3))
_BANK_RECT = (40, 22, 685, 36)
_ICON = (0, 0, 32, 32)

# fmt: off
_TAB = SPELL_BAR.add(
    TAB_FONT(0x1000048F, "GenericSpellcastTab", (0, 0, 0, 0), container=True,
             states={"Closed": chrome.plate((47, 20), chrome.CHARCOAL),
                     "Open": chrome.plate((47, 20), CRIMSON, "hover")}))
_BANK = SPELL_BAR.add(
    FIELD(0x100000B4, "SpellcastingBank_Template", _BANK_RECT,
        ARROWS_ONLY_SCROLLBAR(0x100000B5, "SpellScroll", (0, 0, 685, 36), edges=STRETCH),
        ITEM_LIST(0x100000B6, "SpellList", (23, 2, 639, 32), edges=STRETCH, item_slot_id=SPELL_CELL, is_shortcut=True,
                  horizontal_scrollbar=0x100000B5, drag_scroll_spell_scrolling=True, drag_scroll_horizontal=True,
                  drag_scroll_jump_distance=32, drag_scroll_margin_width=32, drag_scroll_delay=0.2, **ONE_ROW,
                  **TAKES_DROPS),
        edges=STRETCH))

SPELL_BAR_PAGE = SPELL_BAR.add(
    game_class(0x15)(0x1000009F, "RootSpellcasting_Field", (0, 440, 800, 80),
        FIELD(0x100000A0, "SpellcastSlot_Background", (0, 20, 800, 60),
            # It has an ellipsis, but is not limited to one line.
            BASEFONT_18(0x1000048B, "Spellcast_SpellName", (40, 40, 450, 18), edges=TOP_LEFT,
                        truncate_text_to_fit=ELLIPSIS, auto_tooltip_truncated_text=True, **NAME_TOOLTIP, **FLUSH_LEFT),
            edges=ALONG_TOP, image=SLATE_TILE, container=True),
        FIELD(0x100000A1, "SpellcastSlot_TabBackground", (0, 0, 800, 20), edges=ALONG_TOP, image=SLATE_TILE),
        PANEL(0x100000A2, "SpellcastPanel", (0, 0, 800, 60),
            *(_TAB(tab, f"Spellcast_Tab{index + 1}", (47 * index, 0, 47, 20), edges=BOTTOM_LEFT, outline=True,
                   entry=NUMERALS[index]) for index, (tab, _) in enumerate(_TABS_AND_BANKS)),
            *(_BANK(bank, f"Spellcasting_Bank{index + 1}", _BANK_RECT, edges=STRETCH)
              for index, (_, bank) in enumerate(_TABS_AND_BANKS)),
            edges=ALONG_TOP, pages=tab_pages(*_TABS_AND_BANKS)),
        FIELD(0x100000B1, "BuiltInSpell", (4, 24, 32, 32),
            FIELD(0x10000452, "BuiltInSpell_Underlay", _ICON),
            FIELD(0x10000453, "BuiltInSpell_Overlay", _ICON),
            FIELD(0x10000454, "BuiltInSpell_Selected", _ICON, image=SELECTION_FRAME, hide=True),
            edges=TOP_LEFT, **NAME_TOOLTIP),
        RED_BUTTON(0x100000B2, "CastSpellButton", (725, 24, 75, 32), edges=TOP_RIGHT, outline=True, entry="Cast",
                   **NAME_TOOLTIP),
        edges=ALONG_TOP, z=1000))
