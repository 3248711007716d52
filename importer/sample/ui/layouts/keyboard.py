"""The screen on which keys are rebound."""

from typing import Any

from importer.sample.ui.fonts import SANS_18
from importer.sample.ui.layouts.buttons import RED_BUTTON
from importer.sample.ui.layouts.frames import GOLD_BOX, STONE_TILE
from importer.sample.ui.layouts.options import TOGGLE_KEYBOARD
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.tabbed import PANEL_TAB
from importer.sample.ui.layouts.text_styles import FANCYFONT_30, FLUSH_LEFT, MIDDLE, SANSFONT_18
from importer.sample.ui.layouts.tooltips import ELLIPSIS, NAME_TOOLTIP
from importer.sample.ui.vocabulary import (
    CENTRED,
    FIELD,
    LIST_BOX,
    OWN_SURFACE,
    PANEL,
    SCREEN,
    STRETCH,
    ElementSource,
    LayoutSource,
    game_class,
    row_templates,
    tab_pages,
    toggled_by,
)

KEYBOARD = LayoutSource(0x21000009, "classic_keyboard")
_KEY_BUTTON_IDS = [0x10000030, 0x10000031, 0x10000032]

# fmt: off
# Each tab's name, caption and id, and its page's id.
_TABS = (
    ("Movement", "Movement", 0x1000049C, 0x1000049D), ("Camera", "Camera", 0x1000049E, 0x1000049F),
    ("Combat", "Combat", 0x100004A0, 0x100004A1), ("UI", "Interface", 0x100004A2, 0x100004A3),
    ("CharacterSettings", "Options", 0x1000020E, 0x10000211), ("Emotes", "Emotes", 0x100004A4, 0x100004A5),
)


def _button(element_id: int, name: str, x: int, y: int, caption: str, **more: Any) -> ElementSource:
    return RED_BUTTON(element_id, f"Keyboard{name}Button", (x, y, 100, 32), entry=caption, **more)


_HEADER = KEYBOARD.add(
    FANCYFONT_30(0x1000002E, "KeyboardMappingListGroupHeaderTemplate", (0, 0, 570, 40), left_margin=5, **FLUSH_LEFT))
_ROW = KEYBOARD.add(
    game_class(0x34)(0x1000002F, "KeyboardMappingListEntryTemplate", (0, 0, 570, 40),
        *(RED_BUTTON(element_id, f"ActionKeyMapBind{index + 1}Button", (270 + 100 * index, 0, 100, 32),
                     edges=(1, 3, 2, 3), truncate_text_to_fit=ELLIPSIS, **NAME_TOOLTIP)
          for index, element_id in enumerate(_KEY_BUTTON_IDS)),
        edges=STRETCH, bind_buttons=_KEY_BUTTON_IDS, fonts=[SANS_18], left_margin=10, **MIDDLE | FLUSH_LEFT,
        **NAME_TOOLTIP))
_TAB = KEYBOARD.add(PANEL_TAB(0x100004A6, "KeyboardMappingTabTemplate", (0, 0, 138, 25), edges=STRETCH))
_PAGE = KEYBOARD.add(
    FIELD(0x100004A7, "KeyboardMappingPageTemplate", (0, 0, 586, 363),
        SANSFONT_18(0x10000021, "KeyboardMappingNameColumnLabel", (0, 0, 170, 18), entry="Action"),
        *(SANSFONT_18(0x10000021 + n, f"KeyboardMapping{n}ColumnLabel", (170 + 100 * n, 0, 100, 18), entry=f"Key {n}")
          for n in (1, 2, 3)),
        LIST_BOX(0x10000025, "KeyboardMappingListBox", (0, 18, 570, 345), vertical_scrollbar=0x10000026,
                 entry_templates=row_templates(_HEADER, _ROW)),
        V_SCROLLBAR(0x10000026, "KeyboardMappingScrollbar", (570, 18, 16, 345)),
        edges=STRETCH))

KEYBOARD_SCREEN = KEYBOARD.add(
    FIELD(0x1000001F, "RootKeyboard_Field", SCREEN,
        GOLD_BOX(0x10000451, "KeyboardFrame", (100, 62, 600, 476),
            game_class(0x0E)(0x10000020, "KeyboardUI", (5, 7, 590, 462),
                PANEL(0x1000049B, "KeyboardMappingPages", (0, 0, 586, 388),
                    *(_TAB(tab, f"{name}Tab", (97 * index, 0, 97, 25), entry=caption)
                      for index, (name, caption, tab, _) in enumerate(_TABS)),
                    *(_PAGE(page, f"{name}Page", (0, 25, 586, 363)) for name, _, _, page in _TABS),
                    pages=tab_pages(*(each[2:] for each in _TABS), omit_closed=True)),
                _button(0x10000027, "LoadKeymap", 50, 390, "Load"),
                SANSFONT_18(0x10000028, "KeyboardCurrentKeymapLabel", (150, 390, 290, 32)),
                _button(0x10000029, "SaveKeymapAs", 440, 390, "Save As"),
                _button(0x1000002A, "Defaults", 0, 430, "Defaults"),
                _button(0x1000002B, "Revert", 100, 430, "Revert"),
                _button(0x1000002C, "OK", 390, 430, "OK", click_action=TOGGLE_KEYBOARD),
                _button(0x1000002D, "Cancel", 490, 430, "Cancel", click_action=TOGGLE_KEYBOARD),
                edges=STRETCH, action_mapping_list_box=0x10000025, load_keymap_button=0x10000027,
                current_keymap_label=0x10000028, save_keymap_as_button=0x10000029, reset_to_defaults_button=0x1000002A,
                revert_to_saved_button=0x1000002B, ok_button=0x1000002C, cancel_button=0x1000002D),
            edges=CENTRED, image=STONE_TILE, object_mode=OWN_SURFACE),
        edges=STRETCH, hide=True, blocks_clicks=True, focus_on_show=True, object_mode=0, **toggled_by(TOGGLE_KEYBOARD)))
