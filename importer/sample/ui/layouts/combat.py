"""The melee and missile controls, and the power bars that show a jump's or a blow's charge."""

from PIL.Image import Image

from importer.sample.ui.art import chrome, paints
from importer.sample.ui.art.canvas import solid
from importer.sample.ui.art.chrome import AMBER
from importer.sample.ui.art.paints import Paint
from importer.sample.ui.layouts.buttons import SINKING_BUTTON, plates
from importer.sample.ui.layouts.cells import METER_STYLE
from importer.sample.ui.layouts.check_boxes import OPTION_CHECK_BOX
from importer.sample.ui.layouts.frames import BLACK_TILE, SLATE_TILE, window_border
from importer.sample.ui.layouts.scrollbars import HORIZONTAL_SLIDER
from importer.sample.ui.layouts.text_styles import BASEFONT_14, FLUSH_LEFT, FLUSH_RIGHT
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_LEFT,
    ALONG_RIGHT,
    ALONG_TOP,
    BUTTON,
    FIELD,
    GROUP_BOX,
    METER,
    SCROLLBAR,
    STRETCH,
    TOP_LEFT,
    TOP_RIGHT,
    Box,
    Edges,
    ElementSource,
    Keywords,
    LayoutSource,
    game_class,
    passing,
    style,
)

COMBAT = LayoutSource(0x21000007, "classic_combat")
DOCKED_POWER_BAR = LayoutSource(0x2100000A, "classic_powerbar")
POWER_BAR = LayoutSource(0x21000072, "classic_floatypowerbar")
_MODE_STATES = passing("JumpMode", "MeleeMode", "MissileMode", "DDDMode")
_RECKLESSNESS_BAND = solid((4, 4), "#4a1410")
_UNSMOOTHED_SLIDER: Keywords = HORIZONTAL_SLIDER | {"scrollbar_smooth_movement": False}
_PROPORTIONAL_WIDTH: Edges = (4, 1, 4, 1)


def _gauge(height: int, full: bool, paint: Paint = paints.ORANGE) -> Image:
    return chrome.thirds(chrome.gauge((24, height), paint, full), 4)[1]


# fmt: off
def _power_meter(rect: Box, band: Box, text_width: int) -> ElementSource:
    fills = {mode: _gauge(15, True, paints.GREEN if mode == "JumpMode" else paints.ORANGE) for mode in _MODE_STATES}
    captions = {"JumpMode": "Height", "MeleeMode": "Power", "MissileMode": "Accuracy"}
    return METER(0x10000034, "Powerbar", rect,
        FIELD(0x100005EE, "adv_recklessness_fill", band, edges=_PROPORTIONAL_WIDTH, image=_RECKLESSNESS_BAND),
        FIELD(2, "", (0, 0, *rect[2:]), edges=STRETCH, states=fills),
        BASEFONT_14(0x10000035, "Powerbar_Text", (0, 0, text_width, 15), edges=STRETCH,
            states={mode: style(entry=caption, **FLUSH_RIGHT) for mode, caption in captions.items()}
                   | {"DDDMode": style(left_margin=5, **FLUSH_LEFT)}),
        image=BLACK_TILE, edges=STRETCH, states=_MODE_STATES, **METER_STYLE)


_HEIGHT_BUTTON = COMBAT.add(
    SINKING_BUTTON(0x1000005A, "CombatBtnTemplate", (0, 0, 72, 19), edges=TOP_RIGHT, boolean_button=True,
        states={**plates((72, 19)), "Highlight": chrome.plate((72, 19), AMBER),
                "Highlight_pressed": chrome.plate((72, 19), AMBER, "pressed")}))

COMBAT_PAGE = COMBAT.add(
    game_class(0x0C)(0x1000004B, "RootCombat_Field", (0, 464, 800, 80),
        FIELD(0x1000004C, "background_left", (0, 0, 10, 80), edges=ALONG_LEFT, image=SLATE_TILE),
        FIELD(0x1000004D, "background_mid", (10, 0, 690, 80), edges=STRETCH, image=SLATE_TILE),
        FIELD(0x1000004E, "background_right", (700, 0, 100, 80), edges=ALONG_RIGHT, image=SLATE_TILE),
        SCROLLBAR(0x1000004F, "PowerSlider", (8, 9, 707, 14),
            # The slider's only cover is stored with no size.
            FIELD(4, "", (0, 0, 0, 0), image=_gauge(14, True, Paint("#1a0d04", "#4d2a10", "#8a5a2c"))),
            METER(0x10000050, "PowerMeter", (0, 0, 707, 14),
                FIELD(0x100005EF, "basic_recklessness_fill", (70, 0, 567, 14), edges=_PROPORTIONAL_WIDTH,
                      image=_RECKLESSNESS_BAND),
                FIELD(2, "", (0, 0, 707, 14), image=_gauge(14, True), edges=STRETCH),
                edges=STRETCH, **METER_STYLE),
            BUTTON(1, "", (0, 0, 12, 14), image=chrome.plate((12, 14), AMBER, "hover")),
            image=_gauge(14, False, paints.IRON), edges=ALONG_TOP,
            **_UNSMOOTHED_SLIDER),
        BASEFONT_14(0x10000051, "Speed", (12, 9, 100, 15), edges=TOP_LEFT, entry="Speed", **FLUSH_LEFT),
        BASEFONT_14(0x10000052, "Power", (611, 9, 100, 15), edges=TOP_RIGHT,
                    states={"MeleeCombat": style(entry="Power", **FLUSH_RIGHT),
                            "MissileCombat": style(entry="Accuracy", **FLUSH_RIGHT)}),
        OPTION_CHECK_BOX(0x10000053, "AutoRepeatAttack", (5, 29, 100, 14), edges=TOP_LEFT),
        OPTION_CHECK_BOX(0x10000054, "AutoTarget", (110, 29, 80, 14), edges=TOP_LEFT),
        OPTION_CHECK_BOX(0x10000055, "ViewCombatTarget", (195, 29, 100, 14), edges=TOP_LEFT, entry="Watch target"),
        GROUP_BOX(0x10000056, "AttackButtonGroup", (722, 4, 72, 57),
            *(_HEIGHT_BUTTON(0x10000057 + index, f"{height}Attack", (0, 19 * index, 72, 19), edges=TOP_RIGHT,
                             entry=height) for index, height in enumerate(("High", "Medium", "Low"))),
            edges=TOP_RIGHT, default_button=0x10000058, allow_button_click_on_selected_button=True),
        edges=ALONG_BOTTOM, states=passing("MeleeCombat", "MissileCombat")))

DOCKED_POWER_BAR_ROOT = DOCKED_POWER_BAR.add(
    game_class(0x0F)(0x10000033, "RootPowerbar_Field", (0, 0, 760, 15),
        _power_meter((0, 0, 760, 15), (76, 0, 608, 15), 755), z=1000, hide=True, states=_MODE_STATES))

POWER_BAR_WINDOW = POWER_BAR.add(
    game_class(0x53)(0x10000612, "RootFloatyPowerBar_Field", (0, 0, 610, 25),
        *window_border(0x10000683, "Powerbar", (610, 25), "left right"),
        _power_meter((5, 5, 600, 15), (60, 0, 480, 15), 600),
        edges=STRETCH, passes=True, states=_MODE_STATES, hide=True,
        min_width=50, max_width=810, min_height=25, max_height=25))
