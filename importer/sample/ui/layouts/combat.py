"""The melee and missile controls, and the power bar that shows a jump's charge."""

from importer.sample.ui.art import chrome, paints
from importer.sample.ui.art.chrome import AMBER
from importer.sample.ui.layouts.buttons import BUTTON_24, OPTION_CHECK_BOX
from importer.sample.ui.layouts.frames import STONE_TILE, window_border
from importer.sample.ui.layouts.text_styles import BASEFONT_14, FLUSH_LEFT
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_RIGHT,
    ALONG_TOP,
    BUTTON,
    FIELD,
    GROUP_BOX,
    METER,
    PASS,
    RIGHT,
    SCROLLBAR,
    STRETCH,
    TOP_LEFT,
    TOP_RIGHT,
    LayoutSource,
    game_class,
    look,
)

COMBAT = LayoutSource(0x21000007, "classic_combat")
POWER_BAR = LayoutSource(0x21000072, "classic_floatypowerbar")
_EMPTY, _FULL = (chrome.thirds(chrome.tube((24, 16), paints.ORANGE, full), 4)[1] for full in (False, True))
_TRACK = (0, 0, 490, 16)

# fmt: off
COMBAT_PAGE = COMBAT.add(
    game_class(0x0C)(0x1000004B, "RootCombat_Field", (0, 0, 600, 80),
        SCROLLBAR(0x1000004F, "PowerSlider", (10, 14, 490, 16),
            METER(0x10000050, "PowerMeter", _TRACK, FIELD(2, "", _TRACK, image=_FULL, edges=STRETCH), edges=STRETCH),
            BUTTON(1, "", (0, 0, 12, 16), image=chrome.plate((12, 16), AMBER, "hover")),
            image=_EMPTY, edges=ALONG_TOP, scrollbar_horizontal=True, scrollbar_position=0.5,
            move_to_touched_position=True, proportional=False),
        BASEFONT_14(0x10000051, "Speed", (12, 31, 100, 15), edges=TOP_LEFT, entry="Speed", **FLUSH_LEFT),
        BASEFONT_14(0x10000052, "Power", (398, 31, 100, 15), edges=TOP_RIGHT, horizontal_justification=RIGHT,
                    entry="Power",
                    states={"MeleeCombat": look(entry="Power"), "MissileCombat": look(entry="Accuracy")}),
        OPTION_CHECK_BOX(0x10000053, "AutoRepeatAttack", (10, 57, 120, 14), edges=TOP_LEFT),
        OPTION_CHECK_BOX(0x10000054, "AutoTarget", (140, 57, 120, 14), edges=TOP_LEFT),
        OPTION_CHECK_BOX(0x10000055, "ViewCombatTarget", (270, 57, 120, 14), edges=TOP_LEFT),
        GROUP_BOX(0x10000056, "AttackButtonGroup", (512, 3, 84, 74),
            *(BUTTON_24(0x10000057 + place, f"{height}Attack", (0, 25 * place, 84, 24), entry=height)
              for place, height in enumerate(("High", "Medium", "Low"))),
            edges=ALONG_RIGHT, default_button=0x10000058),
        image=STONE_TILE, edges=ALONG_BOTTOM, states={"MeleeCombat": PASS, "MissileCombat": PASS}))

POWER_BAR_WINDOW = POWER_BAR.add(
    game_class(0x53)(0x10000612, "RootFloatyPowerBar_Field", (0, 0, 300, 26),
        *window_border(0x10000683, "Powerbar", (300, 26)),
        METER(0x10000034, "Powerbar", (5, 5, 290, 16),
            FIELD(2, "", (0, 0, 290, 16), image=_FULL, edges=STRETCH),
            BASEFONT_14(0x10000035, "Powerbar_Text", (0, 0, 290, 16), edges=STRETCH, outline=True,
                        states={"JumpMode": look(entry="Jump")}),
            image=_EMPTY, edges=STRETCH, states={"JumpMode": PASS}),
        edges=STRETCH, states={"JumpMode": PASS}))
