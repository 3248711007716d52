"""Character creation: six pages between a row of tabs and a row of buttons."""

from typing import Any

from PIL.Image import Image

from importer.sample.ui.art import chrome, scenes
from importer.sample.ui.art.canvas import over, solid
from importer.sample.ui.layouts.buttons import FINISH_BUTTON, LEFT_ARROW, LINK_BUTTON, RIGHT_ARROW, STEP_BUTTON
from importer.sample.ui.layouts.creation_appearance import APPEARANCE_PAGE
from importer.sample.ui.layouts.creation_pages import (
    HERITAGE_PAGE,
    PROFESSION_PAGE,
    SKILLS_PAGE,
    SUMMARY_PAGE,
    TOWN_PAGE,
)
from importer.sample.ui.layouts.creation_parts import explained
from importer.sample.ui.layouts.options import HELP_ACTION
from importer.sample.ui.vocabulary import (
    CENTRED,
    FIELD,
    SCREEN,
    STRETCH,
    TOP_LEFT,
    Base,
    Box,
    ElementSource,
    LayoutSource,
    style,
)

CREATION = LayoutSource(0x21000038, "chargen_master")
PROGRESS = LayoutSource(0x21000039, "chargen_progress")
MAIN_MENU = LayoutSource(0x2100003A, "chargen_mainmenu")


def _backdrop() -> Image:
    """The landscape, darkened so that text can be read on it, with a band behind each row of buttons."""
    picture = over(scenes.landscape(), solid(scenes.SCREEN, "#0a0810a8"))
    picture = over(picture, solid((800, 54), "#0a0810c0"), at=(0, 0))
    picture = over(picture, chrome.rail(chrome.THIN_RAIL).resize((800, 3)), at=(0, 54))
    return over(picture, solid((800, 50), "#0a081080"), at=(0, 550))


# fmt: off
# Each page's root, and its tab's x and width.
_STEPS = {
    "Heritage": (HERITAGE_PAGE, 18, 88), "Profession": (PROFESSION_PAGE, 136, 109), "Skills": (SKILLS_PAGE, 272, 57),
    "Appearance": (APPEARANCE_PAGE, 359, 118), "Town": (TOWN_PAGE, 504, 66), "Summary": (SUMMARY_PAGE, 596, 98),
}


def _button(base: Base, element_id: int, name: str, rect: Box, tip: str, **more: Any) -> ElementSource:
    return base(element_id, f"CG{name}Button", rect, edges=TOP_LEFT, default="Normal", passes=True, **explained(tip),
                **more)


_TABS = PROGRESS.add(
    FIELD(0x100003EE, "CGProgressField", (60, 6, 730, 45),
        *(_button(STEP_BUTTON, element_id, name, (x, 8, width, 35), f"Go to the {name.lower()} page.", entry=name)
          for element_id, (name, (_, x, width)) in enumerate(_STEPS.items(), 0x100003EF))))
_MENU = MAIN_MENU.add(
    FIELD(0x100003C5, "CGMainMenuField", (0, 550, 800, 60),
        _button(LEFT_ARROW, 0x100003C6, "Left", (25, 13, 47, 44), "Back"),
        _button(RIGHT_ARROW, 0x100003C7, "Right", (68, 13, 47, 44), "Next"),
        _button(FINISH_BUTTON, 0x100003C8, "Finish", (670, 9, 97, 44), "Create this character."),
        _button(LINK_BUTTON, 0x100003C9, "Help", (247, 21, 46, 24), "How to play", entry="Help",
                click_action=HELP_ACTION),
        _button(LINK_BUTTON, 0x100003CA, "Exit", (379, 21, 39, 24), "Leave without making a character.", entry="Exit"),
        _button(LINK_BUTTON, 0x100003CB, "Random", (486, 21, 75, 24), "Choose at random on this page.",
                entry="Random")))

CREATION.add(
    FIELD(0x100003CC, "RootCharGenMaster", SCREEN,
        FIELD(0x100003CD, "CGBackground", SCREEN, edges=STRETCH, image=_backdrop()),
        _TABS(0x100003CE, "CGProgressBar", (60, 6, 730, 45)),
        _MENU(0x100003CF, "CGMainMenu", (0, 540, 800, 60)),
        # The pages cover the whole screen, in front of the buttons.
        FIELD(0x100003D0, "CGPage", SCREEN,
            *(page(element_id, f"CG{name}Page", SCREEN, states={step: style(hide=step != name) for step in _STEPS})
              for element_id, (name, (page, _, _)) in enumerate(_STEPS.items(), 0x100003D1)),
            default="Heritage", passes=True),
        edges=CENTRED, activatable=True))
