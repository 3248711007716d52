"""The options panel, and the rows that its lists are filled with."""

from typing import Any

from importer.sample.ui.art import marks
from importer.sample.ui.art.canvas import solid
from importer.sample.ui.layouts.buttons import BUTTON_24, BUTTON_36, OPTION_CHECK_BOX
from importer.sample.ui.layouts.menus import OPTION_MENU
from importer.sample.ui.layouts.scrollbars import groove, knob
from importer.sample.ui.layouts.tabbed import PAGE, scrolling_list, tabbed
from importer.sample.ui.layouts.text_styles import BASEFONT_16, CREAM, FLUSH_LEFT, HEADING
from importer.sample.ui.vocabulary import ALONG_BOTTOM, FIELD, STRETCH, LayoutSource, game_class

CHARACTER_SETTINGS = LayoutSource(0x21000028, "classic_charactersettings")
CONFIG = LayoutSource(0x21000029, "classic_config")
GAMEPLAY_OPTIONS = LayoutSource(0x2100002A, "classic_gameplayoptions")
OPTIONS = LayoutSource(0x2100002B, "classic_options")
_LABEL: dict[str, Any] = {"font_colors": [CREAM], **FLUSH_LEFT}

# fmt: off
# In retail's order, by which the client picks them.
_ROWS = tuple(map(OPTIONS.add, (
    HEADING(0x10000216, "OptionHeaderTemplate", (0, 0, 272, 24), left_margin=6, **FLUSH_LEFT),
    FIELD(0x10000217, "OptionSeperatorTemplate", (0, 0, 272, 9),
        FIELD(0x1000026D, "Spacer", (6, 6, 264, 1), image=solid((4, 1), "#6b5a3c"))),
    FIELD(0x10000218, "BoolOptionTemplate", (0, 0, 272, 19),
        OPTION_CHECK_BOX(0x10000219, "ToggleOption", (10, 2, 256, 14))),
    FIELD(0x1000021A, "FloatOptionTemplate", (0, 0, 272, 26),
        BASEFONT_16(0x1000021B, "SliderLabel", (10, 4, 128, 18), **_LABEL),
        game_class(0x37)(0x1000021C, "SliderOption", (140, 6, 130, 14),
            FIELD(1, "", (0, 0, 16, 14), image=knob((16, 14))),
            image=groove((16, 14)), scrollbar_horizontal=True, move_to_touched_position=True)),
    FIELD(0x10000222, "MenuOptionTemplate", (0, 0, 272, 26),
        BASEFONT_16(0x10000223, "MenuLabel", (10, 4, 128, 18), **_LABEL),
        OPTION_MENU(0x10000224, "MenuOption", (140, 4, 130, 18))),
)))

_GAMEPLAY_PAGE = GAMEPLAY_OPTIONS.add(
    game_class(0x29)(0x10000202, "RootGameplayOptions_Field", PAGE,
        BUTTON_36(0x10000205, "GameplayOptions_Help_Button", (40, 44, 220, 36), entry="Help"),
        BUTTON_36(0x10000204, "GameplayOptions_Keyboard_Button", (40, 96, 220, 36), entry="Configure Keys"),
        FIELD(0x1000026D, "Spacer", (40, 158, 220, 9), image=marks.flourish(220)),
        BUTTON_36(0x10000203, "GameplayOptions_LeaveWorld_Button", (40, 192, 220, 36), entry="Log Off"),
        BUTTON_36(0x10000617, "GameplayOptions_Quit_Button", (40, 244, 220, 36), entry="Exit Game"),
        edges=STRETCH))

_CHARACTER_PAGE = CHARACTER_SETTINGS.add(
    game_class(0x27)(0x100001F9, "RootCharacterSettings_Field", PAGE,
        *scrolling_list((0x100001FA, "CharacterOptionsListBox"), (0x100001FB, "CharacterOptionsListBoxScrollbar"),
                        (6, 4, 290, 329), *_ROWS[:3]),
        edges=STRETCH))

_CONFIG_PAGE = CONFIG.add(
    game_class(0x28)(0x100001FF, "RootConfig_Field", PAGE,
        *scrolling_list((0x10000200, "OptionsListBox"), (0x10000201, "OptionsListBoxScrollbar"), (6, 4, 290, 295),
                        *_ROWS),
        BUTTON_24(0x100001FE, "DefaultButton", (95, 305, 110, 24), entry="Defaults", edges=ALONG_BOTTOM),
        edges=STRETCH))

OPTIONS_PAGE = OPTIONS.add(
    tabbed((0x10000208, "RootOptions_Field"), (0x10000210, "CloseOptionsPanelButton"), 0x1000001A,
        ("Gameplay", (0x1000020D, "GameplayOptionsTab"), _GAMEPLAY_PAGE, (0x10000212, "GameplayOptionsPage")),
        ("Character", (0x1000020E, "CharacterSettingsTab"), _CHARACTER_PAGE, (0x10000211, "CharacterSettingsPage")),
        ("Config", (0x1000020F, "ConfigTab"), _CONFIG_PAGE, (0x10000213, "ConfigPage"))))
