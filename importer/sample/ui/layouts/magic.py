"""The spellbook, the components page, and the spell bar that shows in magic mode."""

from importer.sample.ui.art import chrome, icons, marks
from importer.sample.ui.layouts.buttons import BUTTON_18, BUTTON_36, CHECK_BOX, TAB_23
from importer.sample.ui.layouts.cells import CELLS, SPELL_CELL
from importer.sample.ui.layouts.frames import SLATE_TILE
from importer.sample.ui.layouts.info_rows import RULE, SELECTION, SHADE, band, hairline
from importer.sample.ui.layouts.item_lists import GROWS, ITEM_LIST, item_row
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.tabbed import scrolling_list, tabbed
from importer.sample.ui.layouts.text_styles import BASEFONT_14, BASEFONT_16, CREAM, FLUSH_LEFT, GOLDEN, HEADING
from importer.sample.ui.layouts.tooltips import SHORTENED, tooltip
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_RIGHT,
    ALONG_TOP,
    FIELD,
    PANEL,
    RIGHT,
    STRETCH,
    LayoutSource,
    game_class,
    tab_pages,
)

SPELL_BAR = LayoutSource(0x21000010, "classic_spellcasting")
SPELLBOOK = LayoutSource(0x21000032, "classic_spellbook")
COMPONENTS = LayoutSource(0x21000033, "classic_spellcomponent")
MAGIC = LayoutSource(0x21000034, "classic_spellmanagement")

_TOGGLE = 0x10000010
_SIZE = (0, 0, 300, 337)
_NUMERALS = "I", "II", "III", "IV", "V", "VI", "VII", "VIII"
_NUMBERS = "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight"
_SCHOOLS = {
    0x10000298: ("Creature", 8), 0x10000299: ("Item", 84), 0x1000029A: ("Life", 139), 0x1000029B: ("War", 190),
    0x100005C0: ("Void", 244),
}  # fmt: skip
_LEVELS = dict(zip((*range(0x1000029C, 0x100002A3), 0x1000054E), (8, 36, 68, 104, 140, 172, 208, 248), strict=True))
_TABS_AND_BANKS = (*((0x100000A3 + place, 0x100000AA + place) for place in range(7)), (0x100005C2, 0x100005C3))

# fmt: off
_ENTRY = CELLS.add(
    game_class(0x32)(0x10000343, "ItemSlot_SpellbookEntry", (0, 0, 284, 35),
        FIELD(0x10000342, "ItemSlot_Icon_Selected", (0, 0, 284, 34), image=SELECTION["Highlight"]),
        hairline(284, 34),
        FIELD(0x1000033B, "ItemSlot_Icon", (4, 1, 32, 32)),
        BASEFONT_16(0x10000344, "ItemSlot_Text", (44, 0, 236, 34), font_colors=[CREAM], **FLUSH_LEFT, **SHORTENED)))

_BOOK = SPELLBOOK.add(
    game_class(0x2E)(0x10000294, "RootSpellbook_Field", _SIZE,
        ITEM_LIST(0x10000295, "SpellBook_SpellList", (0, 0, 284, 245), edges=STRETCH, item_slot_id=_ENTRY,
                  fixed_list_size=GROWS, max_columns=1, vertical_scrollbar=0x10000296),
        V_SCROLLBAR(0x10000296, "SpellBook_SpellList_Scrollbar", (284, 0, 16, 245), edges=ALONG_RIGHT),
        FIELD(0x10000297, "FilterBox", (0, 245, 300, 92),
            FIELD(0x100002B5, "top_edge", (0, 0, 300, 3), image=RULE, edges=ALONG_TOP),
            HEADING(0x100002A3, "Schools_Text", (8, 8, 100, 18), entry="Schools", **FLUSH_LEFT),
            *(CHECK_BOX(element_id, f"School_{name}", (x, 29, 72 if x == 8 else 50, 14), entry=name)
              for element_id, (name, x) in _SCHOOLS.items()),
            HEADING(0x100002A4, "Levels_Text", (8, 49, 100, 18), entry="Levels", **FLUSH_LEFT),
            *(CHECK_BOX(element_id, f"Level_{number}", (x, 70, 22 + 6 * len(numeral), 14), entry=numeral, one_line=True)
              for (element_id, x), number, numeral in zip(_LEVELS.items(), _NUMBERS, _NUMERALS, strict=True)),
            BUTTON_18(0x100002A5, "DeleteSpell_Button", (212, 7, 82, 18), entry="Forget spell"),
            image=SHADE, edges=ALONG_BOTTOM),
        image=SLATE_TILE))

_CATEGORY = COMPONENTS.add(
    HEADING(0x10000466, "ComponentCategoryEntryTemplate", (0, 0, 284, 20), font_colors=[CREAM],
            **band(20, chrome.AMBER)))
_COMPONENT = COMPONENTS.add(
    FIELD(0x10000467, "ComponentEntryTemplate", (0, 0, 284, 35),
        hairline(284, 34),
        FIELD(0x10000468, "ComponentEntryIcon", (4, 1, 32, 32)),
        BASEFONT_16(0x10000469, "ComponentName", (44, 0, 140, 34), font_colors=[CREAM], **FLUSH_LEFT, **SHORTENED),
        BASEFONT_16(0x1000046A, "ComponentLevel", (180, 0, 48, 34), horizontal_justification=RIGHT),
        BASEFONT_14(0x1000046B, "ComponentLevelEntry", (236, 8, 44, 19), image=chrome.well((44, 19)), editable=True,
                    one_line=True, max_chars=4, font_colors=[GOLDEN], select_all_on_gainfocus_mousedown=True,
                    **tooltip("How many you like to carry")),
        states=SELECTION, default="Normal"))
_POUCH = COMPONENTS.add(
    game_class(0x2F)(0x100002A7, "RootSpellComponent_Field", _SIZE,
        *scrolling_list((0x10000464, "SpellComponents_ComponentList"),
                        (0x10000465, "SpellComponents_ComponentList_Scrollbar"), _SIZE, _CATEGORY, _COMPONENT),
        image=SLATE_TILE))

MAGIC_PAGE = MAGIC.add(tabbed(
    (0x100002A8, "RootSpellManagement_Field"), (0x100002AB, "CloseSpellPanelButton"), _TOGGLE,
    ("Spellbook", (0x100002A9, "SpellbookTab"), _BOOK, (0x100002AC, "SpellbookPage")),
    ("Components", (0x100002AA, "SpellComponentTab"), _POUCH, (0x100002AD, "SpellComponentPage"))))

_BANK = SPELL_BAR.add(
    FIELD(0x100000B4, "SpellcastingBank_Template", (0, 0, 448, 48),
        *item_row(0x100000B6, "SpellList", 0x100000B5, "SpellScroll", (0, 0), 448, item_slot_id=SPELL_CELL)))
SPELL_BAR_PAGE = SPELL_BAR.add(
    game_class(0x15)(0x1000009F, "RootSpellcasting_Field", (0, 0, 600, 80),
        FIELD(0x100000A0, "SpellcastSlot_Background", (0, 23, 600, 57), image=SHADE, edges=STRETCH),
        FIELD(0x100000A1, "SpellcastSlot_TabBackground", (0, 22, 600, 3), image=RULE, edges=ALONG_TOP),
        PANEL(0x100000A2, "SpellcastPanel", (0, 0, 600, 80),
            *(TAB_23(tab, f"Spellcast_Tab{place + 1}", (46 * place, 0, 46, 23), entry=_NUMERALS[place])
              for place, (tab, _) in enumerate(_TABS_AND_BANKS)),
            *(_BANK(bank, f"Spellcasting_Bank{place + 1}", (48, 31, 448, 48))
              for place, (_, bank) in enumerate(_TABS_AND_BANKS)),
            pages=tab_pages(*_TABS_AND_BANKS), edges=STRETCH),
        HEADING(0x1000048B, "Spellcast_SpellName", (374, 0, 220, 22), horizontal_justification=RIGHT, **SHORTENED),
        FIELD(0x100000B1, "BuiltInSpell", (8, 31, 32, 32),
            FIELD(0x10000454, "BuiltInSpell_Selected", (0, 0, 32, 32), image=marks.outline(icons.SIZE, GOLDEN),
                  hide=True),
            image=icons.empty_slot("wand")),
        BUTTON_36(0x100000B2, "CastSpellButton", (506, 29, 86, 36), entry="Cast"),
        image=SLATE_TILE))
