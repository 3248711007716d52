"""The appearance page of character creation, and the controls that only it uses."""

from collections.abc import Iterator, Sequence
from typing import Any

from PIL.Image import Image, Resampling

from importer.sample.ui.art import chrome, marks, paints
from importer.sample.ui.art.canvas import draw, grid, over, ramp, solid
from importer.sample.ui.art.chrome import CRIMSON, SLATE
from importer.sample.ui.art.paints import Paint
from importer.sample.ui.art.shapes import oval
from importer.sample.ui.fonts import SANS_22
from importer.sample.ui.layouts.buttons import CLICK_ONLY, LEFT_ARROW, RIGHT_ARROW
from importer.sample.ui.layouts.creation_parts import (
    CREATION_BOX,
    CREATION_PARTS,
    CREATION_TEXT,
    LARGE_RADIO,
    SCROLLING_TEXT_BOX,
    explained,
    label_style,
)
from importer.sample.ui.layouts.frames import SHADE
from importer.sample.ui.layouts.scrollbars import SLIDING, knob
from importer.sample.ui.vocabulary import (
    BUTTON,
    FIELD,
    OWN_SURFACE,
    SCREEN,
    SCROLLBAR,
    TOP_LEFT,
    VIEWPORT,
    Base,
    Box,
    ElementSource,
    LayoutSource,
    game_class,
    style,
)

APPEARANCE = LayoutSource(0x21000049)
FIGURE_BACKDROP = ramp(grid((4, 450))[1], "#14121f", "#2b2440", "#4a3444", "#1a1410")
_DISC = (52, 54, 110, 112)

# fmt: off
_SPOTS = (89, 6), (141, 18), (170, 68), (163, 123), (119, 165), (57, 165), (14, 123), (8, 68), (37, 18)
_SPOT_MARKERS = ((91, 39, 33, 29), (123, 49, 31, 30), (145, 81, 34, 34), (142, 120, 31, 32), (108, 148, 36, 32),
                 (70, 149, 35, 32), (40, 118, 29, 36), (36, 78, 30, 35), (56, 50, 32, 31))


def _gender_button(element_id: int, name: str, letter: str) -> Base:
    face = marks.lettering(letter, (40, 40), 28, "#E8C36E")
    states = {"Unselected": chrome.icon_button((59, 59), face), "Selected": chrome.icon_button((59, 59), face, CRIMSON)}
    return CREATION_PARTS.add(BUTTON(element_id, name, (0, 0, 59, 59), edges=TOP_LEFT, default="Unselected",
                                     boolean_button=True, rollover=True, states={**states, **CLICK_ONLY}))


def _spot_marker(index: int, rect: Box) -> ElementSource:
    """An arrowhead that points outwards, at the chosen colour."""
    head = chrome.arrow("up", 29).rotate(-40 * index, Resampling.BICUBIC)
    return FIELD(0x10000318 + index, f"ColorArrow{index + 1}", rect, image=over(solid(rect[2:]), head))


def _disc(side: int, paint: Paint) -> Image:
    return draw([(oval(55, 56, side / 2), paint)], _DISC[2:])


def view_button(element_id: int, name: str, rect: Box, face: Image, tip: str) -> ElementSource:
    plain, lit = (over(solid(rect[2:]), chrome.icon_button((44, 32), face, paint)) for paint in (SLATE, CRIMSON))
    return BUTTON(element_id, name, rect, default="Normal", boolean_button=True, rollover=True, **explained(tip),
                  states={"Normal": plain, "Normal_rollover": plain, "Highlight": lit, "Highlight_rollover": lit,
                          **CLICK_ONLY})


def _sign(text: str) -> Image:
    return marks.lettering(text, (24, 24), 22, "#E8C36E")


_FEMALE, _MALE = _gender_button(0x10000307, "CGFemaleButton", "F"), _gender_button(0x10000308, "CGMaleButton", "M")
_SPINNER = CREATION_PARTS.add(
    BUTTON(0x10000309, "CGAppearancePicker", (0, 0, 175, 44),
        LEFT_ARROW(0x1000030A, "LeftArrow", (80, 0, 47, 44), edges=TOP_LEFT),
        RIGHT_ARROW(0x1000030B, "RightArrow", (127, 0, 47, 44), edges=TOP_LEFT),
        states={"Normal": style(outline=False, font_colors=["#DAA755"]), "Highlight_pressed": None,
                "Highlight": style(outline=True, font_colors=["#FFDD83"]), **CLICK_ONLY},
        boolean_button=True, **label_style(SANS_22, None)))
COLOR_WHEEL = CREATION_PARTS.add(
    FIELD(0x1000030C, "CGColorPicker", (0, 0, 220, 220),
        FIELD(0x1000030D, "Circle", _DISC, edges=TOP_LEFT, image=_disc(100, paints.BRONZE)),
        FIELD(0x1000030E, "Disk", _DISC, edges=TOP_LEFT, image=_disc(92, Paint("#707070", "#d8d8d8", "#ffffff", 14))),
        *(BUTTON(0x1000030F + index, f"ColorSpot{index + 1}", (*at, 37, 44), states=CLICK_ONLY,
                 image=over(solid((37, 44)), chrome.lamp(None, 34)), **explained("Choose this color."))
          for index, at in enumerate(_SPOTS)),
        *(_spot_marker(index, rect) for index, rect in enumerate(_SPOT_MARKERS)),
        SCROLLBAR(0x10000321, "GradientScroll", (90, 65, 33, 85),
            BUTTON(1, "", (0, 0, 33, 21), default="Normal", image=knob((33, 21))),
            hide_when_disabled=True, **SLIDING, **explained("Drag for a lighter or a darker shade.")),
        edges=TOP_LEFT))
_VIEW_CONTROLS = CREATION_PARTS.add(
    FIELD(0x10000322, "CG3DController", (0, 0, 182, 97),
        view_button(0x10000323, "RotateClockwise", (0, 0, 60, 54), chrome.arrow("left", 24), "Turn the figure."),
        view_button(0x10000324, "RotateCounterClockwise", (122, 0, 60, 54), chrome.arrow("right", 24),
                     "Turn the figure the other way."),
        view_button(0x10000325, "ZoomIn", (53, 18, 81, 38), _sign("+"), "Look at the face."),
        view_button(0x10000326, "ZoomOut", (53, 55, 81, 43), _sign("\N{EN DASH}"), "Look at the whole figure."),
        edges=TOP_LEFT))


def spinners(first_id: int, names: Sequence[str], prefix: str = "", pitch: int = 45, height: int = 44,
             **more: Any) -> Iterator[ElementSource]:
    for index, name in enumerate(names):
        yield _SPINNER(first_id + index, f"{prefix}{name}Spin", (0, pitch * index, 200, height), entry=name,
                       default=None if name == "Skin" else "Normal", **explained(f"Choose the {name.lower()}."), **more)


APPEARANCE_PAGE = APPEARANCE.add(
    game_class(0x3C)(0x100003A6, "AppearanceField", SCREEN,
        _FEMALE(0x100003A7, "FemaleButton", (75, 80, 59, 59), default="Unselected", passes=True, **explained("Female")),
        _MALE(0x100003A8, "MaleButton", (150, 80, 59, 59), default="Unselected", passes=True, **explained("Male")),
        LARGE_RADIO(0x100003A9, "FaceButton", (30, 140, 150, 54), default="Unselected", entry="Face",
                    **explained("Choose hair, features and skin.")),
        LARGE_RADIO(0x100003AA, "ClothesButton", (30, 190, 180, 54), default="Unselected", entry="Clothes",
                    **explained("Choose what to wear.")),
        SCROLLING_TEXT_BOX(0x100003AB, "AppearanceTextBox", (10, 256, 270, 292), outline=True, **CREATION_TEXT,
                           entry="The arrows change a style.\n\nClick a part to choose its color from the wheel, and "
                                 "drag the marker in the middle of the wheel for its shade."),
        FIELD(0x100003AC, "ChoiceBackground", (305, 75, 193, 228), image=SHADE),
        FIELD(0x100003AD, "AppChoices", (320, 75, 200, 230),
            FIELD(0x100003AE, "FaceChoices", (0, 0, 175, 230),
                *spinners(0x100003AF, ("Hair", "Eyes", "Nose", "Mouth", "Skin")), hide=False),
            FIELD(0x100003B4, "ClothesChoices", (0, 0, 175, 230),
                *spinners(0x100003B5, ("Headgear", "Shirt", "Trousers", "Footwear"), passes=True), hide=True)),
        COLOR_WHEEL(0x100003B9, "ColorWheel", (294, 317, 220, 220)),
        CREATION_BOX(0x100003BA, "ViewportBox", (529, 77, 255, 385), image=FIGURE_BACKDROP),
        VIEWPORT(0x100003BB, "3DViewport", (534, 84, 245, 371), object_mode=OWN_SURFACE),
        _VIEW_CONTROLS(0x100003BC, "3DControl", (560, 467, 182, 97)),
        passes=True))
