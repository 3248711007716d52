"""The screen on which keys are rebound."""

from importer.sample.ui.art import chrome
from importer.sample.ui.art.canvas import solid
from importer.sample.ui.fonts import FONT_16
from importer.sample.ui.layouts.buttons import BUTTON_18, BUTTON_24, TAB_23
from importer.sample.ui.layouts.frames import GOLD_BOX, STONE_TILE
from importer.sample.ui.layouts.tabbed import scrolling_list
from importer.sample.ui.layouts.text_styles import BASEFONT_16, CREAM, FLUSH_LEFT, HEADING, centred
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.vocabulary import CENTRED, FIELD, PANEL, STRETCH, LayoutSource, game_class, tab_pages

KEYBOARD = LayoutSource(0x21000009, "classic_keyboard")
_TABS = {"Movement": "Movement", "Camera": "Camera", "Combat": "Combat", "UI": "Interface"}
_FIRST_TAB = 0x1000049C

# fmt: off
_HEADER = KEYBOARD.add(
    HEADING(0x1000002E, "KeyboardMappingListGroupHeaderTemplate", (0, 0, 570, 24), left_margin=5, **FLUSH_LEFT))
_ROW = KEYBOARD.add(
    game_class(0x34)(0x1000002F, "KeyboardMappingListEntryTemplate", (0, 0, 570, 24),
        *(BUTTON_18(0x10000030 + n, f"ActionKeyMapBind{n + 1}Button", (230 + 113 * n, 3, 109, 18), **SHORTENED)
          for n in range(3)),
        FIELD(0x1000026D, "Spacer", (10, 23, 555, 1), image=solid((4, 1), "#ffffff12")),
        **centred(FONT_16, CREAM, left_margin=10, **FLUSH_LEFT)))
_PAGE = KEYBOARD.add(
    FIELD(0x100004A7, "KeyboardMappingPageTemplate", (0, 0, 590, 365),
        HEADING(0x10000021, "KeyboardMappingNameColumnLabel", (10, 6, 220, 18), entry="Action", **FLUSH_LEFT),
        *(HEADING(0x10000021 + n, f"KeyboardMapping{n}ColumnLabel", (117 + 113 * n, 6, 109, 18), entry=f"Key {n}")
          for n in (1, 2, 3)),
        *scrolling_list((0x10000025, "KeyboardMappingListBox"), (0x10000026, "KeyboardMappingScrollbar"),
                        (0, 26, 588, 336), _HEADER, _ROW),
        image=STONE_TILE))

KEYBOARD.add(
    FIELD(0x1000001F, "RootKeyboard_Field", (0, 0, 800, 600),
        GOLD_BOX(0x10000451, "KeyboardFrame", (100, 70, 600, 460),
            game_class(0x0E)(0x10000020, "KeyboardUI", (5, 5, 590, 450),
                FIELD(0x1000008D, "TabBackground", (0, 0, 590, 25), image=chrome.title_bar((32, 25))),
                PANEL(0x1000049B, "KeyboardMappingPages", (0, 0, 590, 390),
                    *(TAB_23(_FIRST_TAB + 2 * n, f"{name}Tab", (110 * n, 0, 110, 23), entry=caption)
                      for n, (name, caption) in enumerate(_TABS.items())),
                    *(_PAGE(_FIRST_TAB + 2 * n + 1, f"{name}Page", (0, 25, 590, 365)) for n, name in enumerate(_TABS)),
                    pages=tab_pages(*((_FIRST_TAB + 2 * n, _FIRST_TAB + 2 * n + 1) for n in range(len(_TABS))))),
                BASEFONT_16(0x10000028, "KeyboardCurrentKeymapLabel", (10, 394, 570, 20), font_colors=[CREAM],
                            **SHORTENED),
                BUTTON_24(0x1000002A, "KeyboardDefaultsButton", (10, 418, 100, 24), entry="Defaults"),
                BUTTON_24(0x1000002B, "KeyboardRevertButton", (116, 418, 100, 24), entry="Revert"),
                BUTTON_24(0x1000002C, "KeyboardOKButton", (374, 418, 100, 24), entry="OK"),
                BUTTON_24(0x1000002D, "KeyboardCancelButton", (480, 418, 100, 24), entry="Cancel")),
            edges=CENTRED),
        edges=STRETCH, hide=True, blocks_clicks=True, object_mode=0))
