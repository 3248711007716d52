"""The options panel, and the rows that its lists are filled with."""

from collections.abc import Sequence
from typing import Any

from importer.sample.ui.layouts.buttons import RED_BUTTON, close_button
from importer.sample.ui.layouts.check_boxes import CHECK_BOX, OPTION_CHECK_BOX
from importer.sample.ui.layouts.frames import SLATE_TILE, divider
from importer.sample.ui.layouts.menus import OPTION_MENU
from importer.sample.ui.layouts.scrollbars import OPTION_SLIDER, V_SCROLLBAR
from importer.sample.ui.layouts.tabbed import TabSource, tab_page, tabbed
from importer.sample.ui.layouts.text_styles import FLUSH_LEFT, OPTION_HEADER_TEXT, OPTION_LABEL_TEXT, OPTION_RANGE_TEXT
from importer.sample.ui.layouts.tooltips import tooltip
from importer.sample.ui.vocabulary import (
    ALONG_LEFT,
    ALONG_RIGHT,
    ALONG_TOP,
    BOTTOM_LEFT,
    FIELD,
    FREE,
    LIST_BOX,
    STRETCH,
    TOP_LEFT,
    Base,
    ElementSource,
    LayoutSource,
    Named,
    game_class,
    row_templates,
    toggled_by,
)

CHARACTER_SETTINGS = LayoutSource(0x21000028, "classic_charactersettings")
CONFIG = LayoutSource(0x21000029, "classic_config")
GAMEPLAY_OPTIONS = LayoutSource(0x2100002A, "classic_gameplayoptions")
OPTIONS = LayoutSource(0x2100002B, "classic_options")
CHAT_OPTIONS = LayoutSource(0x2100005C, "classic_chatoptions")
TOGGLE_KEYBOARD, HELP_ACTION = 0x1000001F, 123
_TOGGLE = 0x1000001A
_MOUNT = (2, 25, 298, 575)


# fmt: off
def _label(element_id: int, name: str) -> ElementSource:
    return OPTION_LABEL_TEXT(element_id, name, (6, 2, 130, 14), edges=TOP_LEFT)


def _check_box(width: int) -> ElementSource:
    return OPTION_CHECK_BOX(0x10000219, "ToggleOption", (6, 2, width, 14), edges=TOP_LEFT)


_SLIDER = OPTION_SLIDER(0x1000021C, "SliderOption", (146, 4, 120, 12), edges=TOP_LEFT, **tooltip())
_RANGE = (OPTION_RANGE_TEXT(0x1000021E, "MinLabel", (146, 18, 60, 14), edges=TOP_LEFT, **FLUSH_LEFT),
          OPTION_RANGE_TEXT(0x1000021F, "MaxLabel", (206, 18, 60, 14), edges=TOP_LEFT))
_ROW, _TALL_ROW = (0, 0, 272, 20), (0, 0, 272, 36)
# In retail's order, by which the client picks them.
_ROWS = tuple(map(OPTIONS.add, (
    OPTION_HEADER_TEXT(0x10000216, "OptionHeaderTemplate", (0, 0, 292, 22), edges=TOP_LEFT),
    FIELD(0x10000217, "OptionSeperatorTemplate", (0, 0, 292, 8), edges=TOP_LEFT, image=divider(8)),
    FIELD(0x10000218, "BoolOptionTemplate", _ROW, _check_box(260)),
    FIELD(0x1000021A, "FloatOptionTemplate", _ROW, _label(0x1000021B, "SliderLabel"), _SLIDER),
    FIELD(0x10000222, "MenuOptionTemplate", _ROW, _label(0x10000223, "MenuLabel"),
          OPTION_MENU(0x10000224, "MenuOption", (146, 0, 120, 18), edges=TOP_LEFT, **tooltip())),
    game_class(0x36)(0x10000220, "BoolAndFloatOptionTemplate", _ROW, _check_box(130), _SLIDER),
    FIELD(0x1000021D, "FloatOptionWithLabelsTemplate", _TALL_ROW, _label(0x1000021B, "SliderLabel"), _SLIDER, *_RANGE),
    game_class(0x36)(0x10000221, "BoolAndFloatOptionWithLabelsTemplate", _TALL_ROW, _check_box(130), _SLIDER, *_RANGE),
)))
_FLAG_ROW = OPTIONS.add(
    FIELD(0x10000521, "BitfieldChildTemplate", _ROW,
          CHECK_BOX(0x10000219, "ToggleOption", (6, 2, 260, 14), edges=TOP_LEFT, **tooltip())))
_BITFIELD_ROW = OPTIONS.add(
    game_class(0x44)(0x10000520, "Bitfield64Template", (0, 0, 272, 100), entry_templates=row_templates(_FLAG_ROW),
                     fully_checked_image=0x06004D17, partly_checked_image=0x06004D19))


def _list_page(class_number: int, root: Named, list_name: str, action: int, rows: Sequence[Base],
               parts: tuple[int, Named] | None = None) -> ElementSource:
    """`parts` is the list's id, and the scrollbar. By default they have the two ids after the root's."""
    list_id, scrollbar = parts or (root[0] + 1, (root[0] + 2, f"{list_name}Scrollbar"))
    buttons = {"Apply": "Apply", "Reset": "Reset", "Default": "Defaults"}
    return game_class(class_number)(*root, (0, 0, 292, 600),
        LIST_BOX(list_id, list_name, (0, 0, 276, 560), edges=STRETCH, vertical_scrollbar=scrollbar[0],
                 entry_templates=row_templates(*rows)),
        V_SCROLLBAR(*scrollbar, (276, 0, 16, 560), edges=ALONG_RIGHT),
        *(RED_BUTTON(0x100001FC + index, f"{name}Button", (16 + 90 * index, 564, 80, 32), edges=BOTTOM_LEFT,
                     entry=caption)
          for index, (name, caption) in enumerate(buttons.items())),
        edges=STRETCH, **toggled_by(action))


def _command(element_id: int, name: str, y: int, caption: str, **more: Any) -> ElementSource:
    return RED_BUTTON(element_id, f"GameplayOptions_{name}_Button", (26, y, 240, 32), edges=ALONG_TOP, entry=caption,
                      **more)


_GAMEPLAY_PAGE = GAMEPLAY_OPTIONS.add(
    game_class(0x29)(0x10000202, "RootGameplayOptions_Field", (0, 0, 300, 337),
        _command(0x10000203, "LeaveWorld", 20, "Log Off"),
        _command(0x10000617, "Quit", 60, "Exit Game"),
        _command(0x10000204, "Keyboard", 110, "Configure Keys", click_action=TOGGLE_KEYBOARD),
        _command(0x100005CC, "MouseTurning", 150, "Turn with the Mouse"),
        _command(0x10000205, "Help", 190, "Help", click_action=HELP_ACTION),
        _command(0x10000206, "UrgentAssistance", 240, "Ask for Assistance"),
        _command(0x10000207, "ReportAbuse", 280, "Report a Player"),
        edges=STRETCH, **toggled_by(0x1000001B)))
_CHARACTER_PAGE = CHARACTER_SETTINGS.add(
    _list_page(0x27, (0x100001F9, "RootCharacterSettings_Field"), "CharacterOptionsListBox", 0x1000001C, _ROWS[:3]))
_CONFIG_PAGE = CONFIG.add(_list_page(0x28, (0x100001FF, "RootConfig_Field"), "OptionsListBox", 0x1000001D, _ROWS))
_CHAT_PAGE = CHAT_OPTIONS.add(
    _list_page(0x42, (0x1000050A, "RootChatOptions_Field"), "ChatOptionsListBox", 0x10000113, (*_ROWS, _BITFIELD_ROW),
               (0x1000050D, (0x10000201, "OptionsListBoxScrollbar"))))

_TABS = (
    TabSource("Gameplay", (0x1000020D, "GameplayOptionsTab"), (0, 106),
              tab_page(_GAMEPLAY_PAGE, 0x10000212, "GameplayOptionsPage", _MOUNT, image=SLATE_TILE)),
    TabSource("Character", (0x1000020E, "CharacterSettingsTab"), (106, 64),
              tab_page(_CHARACTER_PAGE, 0x10000211, "CharacterSettingsPage", _MOUNT, image=SLATE_TILE)),
    TabSource("Chat", (0x1000050B, "ChatTab"), (172, 50),
              tab_page(_CHAT_PAGE, 0x1000050C, "ChatPage", _MOUNT, image=SLATE_TILE)),
    TabSource("Config", (0x1000020F, "ConfigTab"), (222, 56),
              tab_page(_CONFIG_PAGE, 0x10000213, "ConfigPage", _MOUNT, image=SLATE_TILE)),
)
OPTIONS_PAGE = OPTIONS.add(
    tabbed((0x10000208, "RootOptions_Field"), _TOGGLE, _TABS,
           close_button(0x10000210, "CloseOptionsPanelButton", click_action=_TOGGLE),
           FIELD(0x10000209, "left_edge", (0, 25, 2, 575), edges=ALONG_LEFT, image=SLATE_TILE),
           edges=FREE, tab_edges=TOP_LEFT))
