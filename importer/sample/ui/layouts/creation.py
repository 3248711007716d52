"""Character creation: six pages between a row of tabs and a row of buttons."""

import math
from collections.abc import Iterable, Iterator, Sequence

from PIL.Image import Image

from importer.sample.tables.creation import character_creation
from importer.sample.ui.art import chrome, icons, marks, paints
from importer.sample.ui.art.canvas import draw, grid, halo, over, ramp, solid
from importer.sample.ui.art.shapes import hoop
from importer.sample.ui.fonts import FONT_18, FONT_20
from importer.sample.ui.icon_ids import emblem_named
from importer.sample.ui.layouts import creation_parts as parts
from importer.sample.ui.layouts.buttons import BUTTON_24, BUTTON_36
from importer.sample.ui.layouts.frames import GOLD_BOX
from importer.sample.ui.layouts.info_rows import FADED, RULE
from importer.sample.ui.layouts.login import LANDSCAPE, SCREEN
from importer.sample.ui.layouts.scrollbars import SLIDER
from importer.sample.ui.layouts.tabbed import scrolling_list
from importer.sample.ui.layouts.text_styles import BASEFONT_16, BASEFONT_20, CREAM, FLUSH_LEFT, PARAGRAPH, centred
from importer.sample.ui.vocabulary import (
    BUTTON,
    FIELD,
    VIEWPORT,
    ElementSource,
    LayoutSource,
    game_class,
    look,
)

CREATION = LayoutSource(0x21000038, "chargen_master")
PROGRESS = LayoutSource(0x21000039, "chargen_progress")
MAIN_MENU = LayoutSource(0x2100003A, "chargen_mainmenu")
HERITAGE, PROFESSION, SKILLS, APPEARANCE, TOWN, SUMMARY = map(LayoutSource, range(0x21000046, 0x2100004C))

_TABLE = character_creation()
_PAGE = (0, 0, 800, 490)
_VEIL = solid((4, 4), "#0a0810d0")
# In the order of the table's heritages, professions and towns.
_HERITAGE_BUTTONS = {
    0x100003BF: "AluvianRadio", 0x100003C1: "RadioGhu", 0x100003C2: "RadioSho", 0x100003C3: "RadioViamont",
    0x10000590: "RadioShadow", 0x100005A9: "RadioGearKnight", 0x100005E8: "RadioAunTumerok", 0x100005F1: "RadioLugian",
    0x100005C4: "RadioEmpyrean", 0x10000591: "RadioPenumbraen", 0x100005BF: "RadioUndead", 0x100005C7: "RadioOlthoi",
    0x100005C8: "RadioOlthoiAcid",
}  # fmt: skip
_PROFESSION_BUTTONS = {
    0x100003D9: "CustomButton", 0x100003DA: "BowButton", 0x100003DF: "SwashButton", 0x100003DB: "LifeButton",
    0x100003DC: "WarButton", 0x100003DD: "WayButton", 0x100003DE: "SoldierButton",
}  # fmt: skip
_OTHER_TOWNS = {0x1000040F: "Shoushi", 0x1000040E: "Yaraq", 0x1000040B: "Sanamar"}
_ATTRIBUTES = "Strength", "Endurance", "Coordination", "Quickness", "Focus", "Self"


def _radios(buttons: dict[int, str], choices: Sequence[tuple[str, int]]) -> Iterator[ElementSource]:
    """A column of buttons, each with a choice's name and icon. Those that the table has no use for are hidden."""
    for place, (element_id, name) in enumerate(buttons.items()):
        if place < len(choices) and (emblem := emblem_named(choices[place][1])):
            picture = chrome.framed(icons.emblem(*emblem).resize((42, 42)), chrome.THIN_RAIL)
            icon = FIELD(0x100003C0, "HeritageButtonImage", (6, 5, 42, 42), image=picture)
            rect = 24, 20 + 58 * place, 220, 52
            yield parts.RADIO(element_id, name, rect, icon, entry=choices[place][0], default="Unselected")
        else:
            yield parts.RADIO(element_id, name, hide=True)


def _spinners(first_id: int, names: Iterable[str]) -> Iterator[ElementSource]:
    for place, name in enumerate(names):
        yield parts.SPINNER(first_id + place, f"{name}Spin", (0, 42 * place, 200, 36), entry=name)


def _colour_wheel() -> Iterator[ElementSource]:
    ring = draw([(hoop(21, 21, 19, 3), paints.GOLD)], (42, 42))
    for place in range(9):
        angle = math.tau * place / 9
        x, y = round(100 + 66 * math.sin(angle)), round(90 - 66 * math.cos(angle))
        yield FIELD(0x10000318 + place, f"ColorArrow{place + 1}", (x - 21, y - 21, 42, 42), image=ring, hide=True)
        yield BUTTON(0x1000030F + place, f"ColorSpot{place + 1}", (x - 17, y - 17, 34, 34))
    disk = ramp(grid((64, 64))[0], "#ffffff", "#707070").convert("RGBA")
    disk.putalpha(chrome.lamp(paints.GOLD, 64).getchannel("A"))
    yield FIELD(0x1000030E, "Disk", (68, 58, 64, 64), image=disk)
    yield SLIDER(0x10000321, "GradientScroll", (20, 186, 160, 14))


def _niche(size: tuple[int, int]) -> Image:
    """What the figure stands in front of. It is the same all along its width."""
    return ramp(grid((4, size[1]))[1], "#14121f", "#2b2440", "#4a3444", "#1a1410")


def _view_button(element_id: int, name: str, x: int, face: Image) -> ElementSource:
    states = {"Normal": chrome.faced((34, 28), face), "Highlight": chrome.faced((34, 28), face, chrome.CRIMSON)}
    return BUTTON(element_id, name, (x, 0, 34, 28), states=states)


def _sign(text: str) -> Image:
    return marks.lettering(text, (24, 24), 22, "#E8C36E")


# fmt: off
_HERITAGES = HERITAGE.add(
    game_class(0x39)(0x100003BD, "HeritageField", _PAGE,
        FIELD(0x100003BE, "HeritageBackImage", _PAGE),
        *_radios(_HERITAGE_BUTTONS, [(each.name, each.icon_id) for each in _TABLE.heritages.values()]),
        parts.TEXT_BOX(0x100003C4, "RaceDesc", (24, 380, 752, 90))))

_PROFESSIONS = PROFESSION.add(
    game_class(0x3A)(0x100003D7, "ProfessionField", _PAGE,
        FIELD(0x100003D8, "ProfessionBackImage", _PAGE),
        *_radios(_PROFESSION_BUTTONS, [(each.name, each.icon_id) for each in _TABLE.heritages[1].templates]),
        GOLD_BOX(0x100003E1, "AttribBack", (260, 20, 516, 226),
            *(parts.ATTRIBUTE_ROW(0x100003E6 + place, f"{name}Slider", (16, 11 + 34 * place, 340, 34))
              for place, name in enumerate(_ATTRIBUTES)),
            parts.BIG_METER(0x100003E2, "AttribCred", (370, 16, 132, 56), entry="Credits left"),
            *(parts.SMALL_METER(0x100003E3 + place, f"Attrib{name}", (370, 96 + 40 * place, 132, 34), entry=name)
              for place, name in enumerate(("Health", "Stamina", "Mana")))),
        parts.TEXT_BOX(0x100003E0, "ProfText", (24, 350, 452, 120)),
        parts.TEXT_BOX(0x100003ED, "HowToText", (492, 350, 284, 120), font_colors=[FADED],
                       entry="Drag a slider, or type a number. When the credits run out, points come from the "
                             "other attributes. Light the lamp beside one to keep it as it is.")))

_SKILLS = SKILLS.add(
    game_class(0x3B)(0x100003F5, "SkillsField", _PAGE,
        GOLD_BOX(0x100003F6, "SkillsListBoxBox", (24, 20, 440, 450),
            *scrolling_list((0x100003F7, "SkillsListBox"), (0x100003F8, "SkillsScrollbar"), (5, 5, 430, 440),
                            parts.SKILL_HEADING, parts.SKILL_ROW)),
        GOLD_BOX(0x100003FA, "SkillBox", (480, 20, 296, 254),
            parts.SMALL_METER(0x100003F9, "RemainingSkillCredits", (82, 204, 132, 34), entry="Credits"),
            BASEFONT_20(0x100003FB, "SkillInfoBoxTitle", (16, 12, 264, 28), **FLUSH_LEFT),
            BASEFONT_16(0x100003FC, "SkillInfoBoxText", (16, 46, 264, 150), font_colors=[CREAM], **PARAGRAPH)),
        parts.TEXT_BOX(0x100003FD, "SkillDescBox", (480, 290, 296, 180), font_colors=[FADED],
                       entry="The arrows train, specialize or give up a skill, for the credits shown beside them. "
                             "Credits that are left over are kept for later.")))

_LOOKS = APPEARANCE.add(
    game_class(0x3C)(0x100003A6, "AppearanceField", _PAGE,
        GOLD_BOX(0x100003AD, "AppChoices", (24, 20, 440, 340),
            BUTTON_36(0x100003A7, "FemaleButton", (16, 16, 200, 36), entry="Female"),
            BUTTON_36(0x100003A8, "MaleButton", (224, 16, 200, 36), entry="Male"),
            FIELD(0x100003AC, "ChoiceBackground", (16, 62, 408, 9), image=marks.flourish(408)),
            BUTTON_24(0x100003A9, "FaceButton", (16, 82, 98, 24), entry="Face"),
            BUTTON_24(0x100003AA, "ClothesButton", (118, 82, 98, 24), entry="Clothes"),
            FIELD(0x100003AE, "FaceChoices", (16, 118, 200, 210),
                *_spinners(0x100003AF, ("Hair", "Eyes", "Nose", "Mouth", "Skin"))),
            FIELD(0x100003B4, "ClothesChoices", (16, 118, 200, 210),
                *_spinners(0x100003B5, ("Headgear", "Shirt", "Trousers", "Footwear")), hide=True),
            FIELD(0x100003B9, "ColorWheel", (224, 104, 200, 210), *_colour_wheel())),
        parts.TEXT_BOX(0x100003AB, "AppearanceTextBox", (24, 376, 440, 94), font_colors=[FADED],
                       entry="The arrows change a style. Click a part to choose its color from the wheel, and its "
                             "shade with the slider."),
        parts.FRAME(0x100003BA, "ViewportBox", (480, 20, 296, 450),
            VIEWPORT(0x100003BB, "_3DViewport", (5, 5, 286, 440)),
            FIELD(0x100003BC, "_3DControl", (12, 410, 272, 28),
                _view_button(0x10000323, "RotateClockwise", 0, chrome.arrow("left", 20)),
                _view_button(0x10000324, "RotateCounterClockwise", 38, chrome.arrow("right", 20)),
                _view_button(0x10000325, "ZoomIn", 200, _sign("+")),
                _view_button(0x10000326, "ZoomOut", 238, _sign("\N{EN DASH}"))),
            image=_niche((296, 450)))))

_MARKER = over(solid((40, 40)), icons.picture("compass", 30))
_TOWNS = TOWN.add(
    game_class(0x3D)(0x10000407, "TownField", _PAGE,
        FIELD(0x1000040A, "MapBox", (24, 20, 752, 260),
            BUTTON(0x1000040D, "Holtburg", (454, 146, 220, 40),
                FIELD(0x1000040C, "TownWidget", (0, 0, 40, 40),
                      states={"Normal": chrome.greyed(_MARKER), "Highlight": halo(_MARKER, "#ffd966", 3)}),
                states={"Normal": look(passes=True), "Highlight": look(passes=True, font_colors=["#FFE9A8"])},
                entry=_TABLE.start_areas[0].name, outline=True,
                **centred(FONT_20, FADED, left_margin=44, **FLUSH_LEFT)),
            *(BUTTON(element_id, name, (0, 0, 40, 40), hide=True) for element_id, name in _OTHER_TOWNS.items())),
        parts.TEXT_BOX(0x10000409, "TownText", (24, 380, 752, 90))))

_SUMMARY = SUMMARY.add(
    game_class(0x3E)(0x100003FE, "SummaryField", _PAGE,
        GOLD_BOX(0x100003FF, "SummaryListBoxBox", (24, 20, 250, 450),
            *scrolling_list((0x10000400, "SummaryListBox"), (0x10000401, "SummaryScrollbar"), (5, 9, 240, 434),
                            *parts.SUMMARY_ROWS)),
        parts.FRAME(0x10000405, "SummaryPortraitBox", (290, 20, 220, 450),
            VIEWPORT(0x10000406, "Summary3DViewport", (5, 5, 210, 440)), image=_niche((220, 450))),
        parts.TEXT_BOX(0x10000404, "HowToBox", (526, 20, 250, 130)),
        parts.TEXT_BOX(0x10000402, "NameTextBox", (526, 162, 250, 46), editable=True, one_line=True, max_chars=32,
                       image=solid((4, 4), "#050506"))))

_STEPS = {
    "Heritage": _HERITAGES, "Profession": _PROFESSIONS, "Skills": _SKILLS, "Appearance": _LOOKS, "Town": _TOWNS,
    "Summary": _SUMMARY,
}
_TABS = PROGRESS.add(
    FIELD(0x100003EE, "CGProgressField", (0, 0, 800, 54),
        *(BUTTON_36(0x100003EF + place, f"CG{name}Button", (24 + 126 * place, 8, 122, 36), entry=name, fonts=[FONT_18])
          for place, name in enumerate(_STEPS)),
        FIELD(0x1000020B, "bottom_edge", (0, 51, 800, 3), image=RULE), image=_VEIL))
_MENU = MAIN_MENU.add(
    FIELD(0x100003C5, "CGMainMenuField", (0, 0, 800, 56),
        FIELD(0x100002B5, "top_edge", (0, 0, 800, 3), image=RULE),
        BUTTON_24(0x100003CA, "CGExitButton", (24, 17, 100, 24), entry="Cancel"),
        BUTTON_24(0x100003CB, "CGRandomButton", (132, 17, 100, 24), entry="Random"),
        BUTTON_36(0x100003C6, "CGLeftButton", (528, 11, 120, 36), entry="Back"),
        BUTTON_36(0x100003C7, "CGRightButton", (656, 11, 120, 36), entry="Next"),
        BUTTON_36(0x100003C8, "CGFinishButton", (656, 11, 120, 36), entry="Create", hide=True),
        image=_VEIL))

CREATION.add(
    FIELD(0x100003CC, "RootCharGenMaster", SCREEN,
        FIELD(0x100003CD, "CGBackground", SCREEN, image=LANDSCAPE),
        _TABS(0x100003CE, "CGProgressBar", (0, 0, 800, 54)),
        _MENU(0x100003CF, "CGMainMenu", (0, 544, 800, 56)),
        FIELD(0x100003D0, "CGPage", (0, 54, 800, 490),
            *(page(0x100003D1 + place, f"CG{name}Page", _PAGE, hide=place > 0)
              for place, (name, page) in enumerate(_STEPS.items())))))
