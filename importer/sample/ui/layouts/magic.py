"""The magic panel, with its spellbook and components pages."""

from importer.sample.ui.art import chrome
from importer.sample.ui.art.canvas import over
from importer.sample.ui.art.chrome import AMBER
from importer.sample.ui.layouts.buttons import close_button, plates
from importer.sample.ui.layouts.cells import SPELLBOOK_CELL
from importer.sample.ui.layouts.check_boxes import CHECK_BOX
from importer.sample.ui.layouts.frames import RAIL, SELECTED_ROW, SLATE_TILE, heading_background, row_background
from importer.sample.ui.layouts.item_lists import GROWS, ITEM_LIST
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.tabbed import TALL_PAGE, TabSource, tab_page, tabbed
from importer.sample.ui.layouts.text_styles import (
    BASEFONT_16,
    BASEFONT_18,
    BASEFONT_20,
    EDITABLE,
    FLUSH_LEFT,
    FLUSH_RIGHT,
)
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_RIGHT,
    BUTTON,
    FIELD,
    LIST_BOX,
    STRETCH,
    ElementSource,
    LayoutSource,
    game_class,
    selectable_rows,
    toggled_by,
)

SPELLBOOK = LayoutSource(0x21000032, "classic_spellbook")
COMPONENTS = LayoutSource(0x21000033, "classic_spellcomponent")
MAGIC = LayoutSource(0x21000034, "classic_spellmanagement")

NUMERALS = "I", "II", "III", "IV", "V", "VI", "VII", "VIII"
_TOGGLE = 0x10000010
_NUMBERS = "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight"
_LEVEL_IDS = *range(0x1000029C, 0x100002A3), 0x1000054E


# fmt: off
def _filter(element_id: int, name: str, x: int, y: int, caption: str) -> ElementSource:
    """Each is 90 wide, and so overlaps the next."""
    return CHECK_BOX(element_id, name, (x, y, 90, 14), edges=ALONG_BOTTOM, entry=caption)


_SCHOOLS = ((0x10000298, "Creature", 17), (0x10000299, "Item", 87), (0x1000029A, "Life", 137), (0x1000029B, "War", 187),
            (0x100005C0, "Void", 237))
_FILTERS = FIELD(0x10000297, "FilterBox", (0, 224, 300, 113),
    *(_filter(element_id, f"School_{name}", x, 22, name) for element_id, name, x in _SCHOOLS),
    *(_filter(element_id, f"Level_{_NUMBERS[n]}", 17 + 65 * (n % 3), 55 + 17 * (n // 3), NUMERALS[n])
      for n, element_id in enumerate(_LEVEL_IDS)),
    BASEFONT_16(0x100002A3, "Schools_Text", (12, 6, 90, 19), edges=ALONG_BOTTOM, entry="Schools", **FLUSH_LEFT),
    BASEFONT_16(0x100002A4, "Levels_Text", (12, 39, 90, 19), edges=ALONG_BOTTOM, entry="Levels", **FLUSH_LEFT),
    BUTTON(0x100002A5, "DeleteSpell_Button", (187, 61, 100, 32),
        BASEFONT_18(0x100002A6, "DeleteSpell_Label", (0, 0, 100, 32), edges=STRETCH, entry="Forget spell"),
        edges=ALONG_BOTTOM, states=plates((100, 32))),
    edges=ALONG_BOTTOM, z=100, image=over(chrome.stone((96, 113), 0.2), RAIL.resize((96, 5)), at=(0, 0)))

_BOOK = SPELLBOOK.add(
    game_class(0x2E)(0x10000294, "RootSpellbook_Field", (0, 0, 300, 337),
        V_SCROLLBAR(0x10000296, "SpellBook_SpellList_Scrollbar", (280, 0, 16, 224), edges=ALONG_RIGHT, z=9,
                    hide_when_disabled=False),
        ITEM_LIST(0x10000295, "SpellBook_SpellList", (0, 0, 280, 224), edges=STRETCH, z=10, item_slot_id=SPELLBOOK_CELL,
                  listbox_horizontal=False, max_columns=1, max_rows=GROWS, vertical_scrollbar=0x10000296),
        _FILTERS,
        image=SLATE_TILE, **toggled_by(0x10000011)))

_CATEGORY = COMPONENTS.add(
    BASEFONT_20(0x10000466, "ComponentCategoryEntryTemplate", (0, 0, 284, 32), left_margin=10,
                image=heading_background(32, AMBER)))
_COMPONENT = COMPONENTS.add(
    FIELD(0x10000467, "ComponentEntryTemplate", (0, 0, 284, 32),
        FIELD(0x10000468, "ComponentEntryIcon", (0, 0, 32, 32)),
        BASEFONT_18(0x10000469, "ComponentName", (42, 0, 180, 32), **FLUSH_LEFT),
        BASEFONT_16(0x1000046A, "ComponentLevel", (224, 0, 60, 15), right_margin=8, **FLUSH_RIGHT),
        BASEFONT_16(0x1000046B, "ComponentLevelEntry", (224, 15, 60, 15), image=chrome.recess((60, 15)), right_margin=8,
                    one_line=True, max_chars=5, select_all_on_gainfocus_mousedown=True, **FLUSH_RIGHT, **EDITABLE),
        image=row_background(32), states={"Highlight": SELECTED_ROW}))
_COMPONENT_PAGE = COMPONENTS.add(
    game_class(0x2F)(0x100002A7, "RootSpellComponent_Field", TALL_PAGE,
        LIST_BOX(0x10000464, "SpellComponents_ComponentList", (0, 0, 284, 600), edges=STRETCH, listbox_horizontal=False,
                 max_columns=1, max_rows=GROWS, vertical_scrollbar=0x10000465,
                 **selectable_rows(_CATEGORY, _COMPONENT)),
        V_SCROLLBAR(0x10000465, "SpellComponents_ComponentList_Scrollbar", (284, 0, 16, 600), edges=ALONG_RIGHT,
                    hide_when_disabled=False),
        image=SLATE_TILE, **toggled_by(0x10000012)))

_TABS = (
    TabSource("Spellbook", (0x100002A9, "SpellbookTab"), (0, 138), tab_page(_BOOK, 0x100002AC, "SpellbookPage")),
    TabSource("Components", (0x100002AA, "SpellComponentTab"), (138, 138),
              tab_page(_COMPONENT_PAGE, 0x100002AD, "SpellComponentPage")),
)
MAGIC_PAGE = MAGIC.add(
    tabbed((0x100002A8, "RootSpellManagement_Field"), _TOGGLE, _TABS,
           close_button(0x100002AB, "CloseSpellPanelButton", z=10, click_action=_TOGGLE), edges=ALONG_RIGHT))
