"""The heritage, profession, skills, town and summary pages of character creation."""

from PIL.Image import Image

from importer.sample.icon_ids import emblem_named
from importer.sample.tables.creation import character_creation
from importer.sample.ui.art import chart, chrome, icons, paints
from importer.sample.ui.art.canvas import draw, halo, over, solid
from importer.sample.ui.art.shapes import area, stroke
from importer.sample.ui.fonts import FANCY_30, FANCY_48, SANS_14, SANS_16, SANS_20, SANS_22
from importer.sample.ui.layouts.buttons import CLICK_ONLY, SANS_BUTTON_20
from importer.sample.ui.layouts.creation_appearance import FIGURE_BACKDROP
from importer.sample.ui.layouts.creation_parts import (
    ATTRIBUTE_ROW,
    BIG_METER,
    CREATION_BOX,
    CREATION_SCROLLBAR,
    CREATION_TEXT,
    ENTRY_BOX,
    LARGE_RADIO,
    RADIO,
    SCROLLING_TEXT_BOX,
    SKILL_HEADING,
    SKILL_ROW,
    SMALL_METER,
    SUMMARY_ROWS,
    TEXT_BOX,
    explained,
    label_style,
    radio_lamp,
)
from importer.sample.ui.layouts.frames import SHADE
from importer.sample.ui.layouts.text_styles import FLUSH_LEFT, GREEN, RED, WHITE, centred, colors_by_state, side_margins
from importer.sample.ui.vocabulary import (
    ALONG_LEFT,
    BUTTON,
    CENTRE,
    FIELD,
    LIST_BOX,
    OVERRIDE,
    OWN_SURFACE,
    SCREEN,
    STRETCH,
    TEXT,
    TOP_LEFT,
    VIEWPORT,
    ElementSource,
    Keywords,
    LayoutSource,
    game_class,
    passing,
    selectable_rows,
    style,
)

HERITAGE, PROFESSION, SKILLS = map(LayoutSource, range(0x21000046, 0x21000049))
TOWN, SUMMARY = LayoutSource(0x2100004A), LayoutSource(0x2100004B)
_TABLE = character_creation()
_HERITAGES = list(_TABLE.heritages.values())
# The first button has room for only a short caption.
_PROFESSIONS = ["Custom", *(template.name for template in _HERITAGES[0].templates[1:])]
_ATTRIBUTES = "Strength", "Endurance", "Coordination", "Quickness", "Focus", "Self"

# fmt: off
# From top to bottom: each button's id and name, and the state that shows its picture.
_HERITAGE_BUTTONS = (
    (0x100003BF, "AluvianRadio", "Aluvian"), (0x100003C1, "RadioGhu", "Gharundim"), (0x100003C2, "RadioSho", "Sho"),
    (0x100003C3, "RadioViamont", "Viamont"), (0x10000590, "RadioShadow", "Shadow"),
    (0x10000591, "RadioPenumbraen", "Penumbraen"), (0x100005A9, "RadioGearKnight", "Gearknight"),
    (0x100005BF, "RadioUndead", "Undead"), (0x100005C4, "RadioEmpyrean", "Empyrean"),
    (0x100005E8, "RadioAunTumerok", "Auntumerok"), (0x100005F1, "RadioLugian", "Lugian"),
    (0x100005C7, "RadioOlthoi", "Olthoi"), (0x100005C8, "RadioOlthoiAcid", "Olthoiacid"),
)
# From top to bottom: each button's name, the state that shows its picture, and its index among the templates.
_PROFESSION_BUTTONS = (
    ("Custom", "Custom", 0), ("Bow", "Bow_hunter", 1), ("Life", "Life_caster", 3), ("War", "War_mage", 4),
    ("Way", "Wayfarer", 5), ("Soldier", "Soldier", 6), ("Swash", "Swashbuckler", 2),
)
# Each button's id and rect, where its marker is, and its label's rect.
_TOWNS = {
    "Sanamar": (0x1000040B, (41, 58, 93, 52), (30, 0), (0, 22, 91, 28)),
    "Holtburg": (0x1000040D, (262, 89, 106, 80), (36, 36), (0, 4, 100, 37)),
    "Yaraq": (0x1000040E, (200, 243, 90, 67), (37, 28), (5, 6, 75, 32)),
    "Shoushi": (0x1000040F, (378, 306, 85, 68), (12, 4), (0, 30, 78, 28)),
}
_UNUSED = "Unused"
_TOWN_CAPTIONS = dict.fromkeys(_TOWNS, _UNUSED) | {"Holtburg": _TABLE.start_areas[0].name}


def _banner(index: int) -> Image:
    """A heritage's emblem on a hanging cloth. Heritages that the sample lacks get a plain tile."""
    emblem = emblem_named(_HERITAGES[index].icon_id) if index < len(_HERITAGES) else None
    if emblem is None:
        return SHADE
    cloth = area("42,12 222,12 222,360 132,430 42,360")
    layers = [(cloth, paints.TINTS[emblem[1]]._replace(relief=5)), (stroke("24,12 240,12", 9), paints.BRONZE)]
    return over(draw(layers, (265, 450)), halo(icons.picture(emblem[0], 140, paints.IVORY), "#000000", 3), at=(62, 120))


def _heritage_radio(index: int, element_id: int, name: str) -> ElementSource:
    return RADIO(element_id, name, (21, 70 + 35 * index, 305, 32),
        FIELD(0x100003C0, "HeritageButtonImage", (0, 0, 32, 32), edges=TOP_LEFT, states=radio_lamp(32, 24)),
        default="Unselected", z=0 if index else 999,
        entry=_HERITAGES[index].name if index < len(_HERITAGES) else _UNUSED, **explained("Choose this heritage."))


def _profession_radio(index: int, name: str, template: int) -> ElementSource:
    return LARGE_RADIO(0x100003D9 + index, f"{name}Button", (17, 100 + 35 * index, 220 if index else 155, 54),
        default="Unselected", entry=_PROFESSIONS[template] if template < len(_PROFESSIONS) else _UNUSED,
        **explained("Start from this profession's attributes and skills."))


def _town_button(name: str) -> ElementSource:
    element_id, rect, marker_at, label = _TOWNS[name]
    marker = over(solid((38, 38)), icons.picture("compass", 28))
    return BUTTON(element_id, name, rect,
        FIELD(0x1000040C, "TownWidget", (*marker_at, 38, 38),
              states={"Normal": chrome.greyed(marker), "Highlight": halo(marker, "#ffd966", 3)}),
        # The label has the same id as the page's description.
        TEXT(0x10000409, "TownText", label, entry=_TOWN_CAPTIONS[name].split()[-1], outline=True,
             states=colors_by_state(Normal="#DAA755", Highlight=WHITE), **centred(FANCY_30, None, bottom_margin=0)),
        default="Normal", passes=True, boolean_button=True, states={**passing("Normal", "Highlight"), **CLICK_ONLY})


def _privilege_button(element_id: int, name: str, x: int) -> ElementSource:
    return SANS_BUTTON_20(element_id, f"{name}Button", (x, 127, 97, 23), default="Create_normal", passes=True,
        states={"Create_normal": style(passes=True, entry="Player", font_colors=[WHITE]),
                f"Create_{name.lower()}": style(passes=True, entry=name, font_colors=[RED])},
        hide=True, top_margin=1, bottom_margin=1)


HERITAGE_PAGE = HERITAGE.add(
    game_class(0x39)(0x100003BD, "HeritageField", SCREEN,
        FIELD(0x100003BE, "HeritageBackImage", (258, 70, 265, 450), default="Aluvian", passes=True,
              states={state: _banner(index) for index, (_, _, state) in enumerate(_HERITAGE_BUTTONS)}),
        *(_heritage_radio(index, element_id, name) for index, (element_id, name, _) in enumerate(_HERITAGE_BUTTONS)),
        SCROLLING_TEXT_BOX(0x100003C4, "RaceDesc", (530, 70, 265, 450), outline=True, fonts=[SANS_14],
                           font_colors=[WHITE, GREEN]),
        passes=True))

PROFESSION_PAGE = PROFESSION.add(
    game_class(0x3A)(0x100003D7, "ProfessionField", SCREEN,
        FIELD(0x100003D8, "ProfessionBackImage", (321, 59, 427, 527), default="Bow_hunter", passes=True,
              states={state: solid((4, 4)) if template else None for _, state, template in _PROFESSION_BUTTONS}),
        *(_profession_radio(index, name, template) for index, (name, _, template) in enumerate(_PROFESSION_BUTTONS)),
        TEXT_BOX(0x100003E0, "ProfText", (20, 370, 255, 170), **CREATION_TEXT),
        FIELD(0x100003E1, "AttribBack", (317, 195, 465, 283), edges=TOP_LEFT, image=SHADE),
        BIG_METER(0x100003E2, "AttribCred", (621, 123, 150, 50), entry="Credits",
                  **explained("Attribute credits that are left to spend.")),
        *(SMALL_METER(0x100003E3 + index, f"Attrib{name}", (621, 492 + 30 * index, 150, 28), entry=name,
                      **explained(f"{name} follows from your attributes."))
          for index, name in enumerate(("Health", "Stamina", "Mana"))),
        *(ATTRIBUTE_ROW(0x100003E6 + index, f"{name}Slider", (291, 210 + 45 * index, 480, 39),
                        OVERRIDE(0x100002ED, "AttribText", **explained(f"Drag the slider to set {name}.")),
                        default="Unlocked") for index, name in enumerate(_ATTRIBUTES)),
        CREATION_BOX(0x100003EC, "HowToBackground", (28, 70, 754, 42), one_line=False,
                     entry="Drag a slider, or type a number. When the credits run out, points come from the other "
                           "attributes. Light the lamp beside one to keep it as it is.",
                     **label_style(SANS_14, WHITE, top_margin=5, bottom_margin=5, **side_margins(8))),
        passes=True))

_SKILL_INFO: Keywords = {"edges": STRETCH, "outline": True, "font_colors": [WHITE], "top_margin": 5, "bottom_margin": 5,
                         **side_margins(4), **FLUSH_LEFT}
SKILLS_PAGE = SKILLS.add(
    game_class(0x3B)(0x100003F5, "SkillsField", SCREEN,
        CREATION_BOX(0x100003F6, "SkillsListBoxBox", (10, 96, 431, 323)),
        LIST_BOX(0x100003F7, "SkillsListBox", (15, 103, 421, 309), edges=ALONG_LEFT, vertical_scrollbar=0x100003F8,
                 **selectable_rows(SKILL_HEADING, SKILL_ROW)),
        CREATION_SCROLLBAR(0x100003F8, "SkillsScrollbar", (447, 109, 37, 307), edges=ALONG_LEFT,
                           hide_when_disabled=False),
        SMALL_METER(0x100003F9, "RemainingSkillCredits", (108, 69, 231, 28), entry="Skill credits left",
                    **explained("Credits that are left over are kept for later.")),
        CREATION_BOX(0x100003FA, "SkillBox", (10, 430, 431, 110), outline=True, **CREATION_TEXT),
        TEXT(0x100003FB, "SkillInfoBoxTitle", (15, 435, 421, 100), fonts=[SANS_20], one_line=True, **_SKILL_INFO),
        TEXT(0x100003FC, "SkillInfoBoxText", (15, 460, 421, 100), fonts=[SANS_16], one_line=False, **_SKILL_INFO),
        TEXT_BOX(0x100003FD, "SkillDescBox", (486, 96, 305, 444), outline=True, **CREATION_TEXT,
                 entry="The arrows train, specialize or give up a skill, for the credits shown beside them.\n\n"
                       "Credits that are left over are kept for later."),
        passes=True))

TOWN_PAGE = TOWN.add(
    game_class(0x3D)(0x10000407, "TownField", SCREEN,
        TEXT(0x10000408, "TownName", (13, 75, 180, 60), outline=True,
             states={state: style(entry=caption) for state, caption in _TOWN_CAPTIONS.items()},
             **label_style(FANCY_48, "#DAA755", left_margin=7)),
        TEXT_BOX(0x10000409, "TownText", (9, 140, 250, 406), **CREATION_TEXT),
        CREATION_BOX(0x1000040A, "MapBox", (288, 65, 481, 481),
            FIELD(0x100001EC, "Map", (5, 5, 471, 471), image=chart.chart().resize((471, 471), box=(3, 70, 191, 258))),
            *map(_town_button, _TOWNS),
            passes=True),
        default="Holtburg", passes=True, states=passing(*_TOWNS)))

SUMMARY_PAGE = SUMMARY.add(
    game_class(0x3E)(0x100003FE, "SummaryField", SCREEN,
        CREATION_BOX(0x100003FF, "SummaryListBoxBox", (12, 83, 250, 450)),
        LIST_BOX(0x10000400, "SummaryListBox", (17, 90, 240, 435), edges=ALONG_LEFT, vertical_scrollbar=0x10000401,
                 **selectable_rows(*SUMMARY_ROWS)),
        CREATION_SCROLLBAR(0x10000401, "SummaryScrollbar", (263, 83, 37, 450), edges=ALONG_LEFT,
                           hide_when_disabled=False),
        ENTRY_BOX(0x10000402, "NameTextBox", (315, 83, 247, 42), fonts=[SANS_22], font_colors=[WHITE], left_margin=8,
                  top_margin=8, bottom_margin=5, vertical_justification=CENTRE, **explained("Your character's name")),
        _privilege_button(0x10000403, "Admin", 342),
        _privilege_button(0x10000494, "Envoy", 439),
        SCROLLING_TEXT_BOX(0x10000404, "HowToBox", (315, 153, 247, 380), **CREATION_TEXT),
        CREATION_BOX(0x10000405, "SummaryPortraitBox", (577, 83, 214, 450), image=FIGURE_BACKDROP),
        VIEWPORT(0x10000406, "Summary3DViewport", (582, 88, 204, 440), object_mode=OWN_SURFACE)))
