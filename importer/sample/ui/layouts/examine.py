"""The examination window, with a side each for items, creatures and spells. As in retail, all are stored visible."""

from typing import Any

from importer.sample.ui.art import chrome
from importer.sample.ui.art.canvas import over, solid
from importer.sample.ui.art.chrome import CRIMSON
from importer.sample.ui.layouts.buttons import close_button
from importer.sample.ui.layouts.cells import EMPTY_CELL
from importer.sample.ui.layouts.frames import (
    RAIL,
    SLATE_BLEND,
    divider,
    heading_background,
    window_border,
)
from importer.sample.ui.layouts.item_lists import ONE_ROW
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.text_styles import (
    BASEFONT_16,
    BASEFONT_18,
    BASEFONT_24,
    BLACK,
    EDITABLE,
    FIELD_VALUE_18,
    FLUSH_LEFT,
    FLUSH_RIGHT,
    MIDDLE,
    STAT_COLORS,
    YELLOW,
    side_margins,
)
from importer.sample.ui.layouts.tooltips import NAME_TOOLTIP, SHORTENED
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_RIGHT,
    ALONG_TOP,
    BOTTOM_LEFT,
    FIELD,
    LIST_BOX,
    OWN_SURFACE,
    STRETCH,
    TOP_LEFT,
    TOP_RIGHT,
    VIEWPORT,
    Base,
    Box,
    Edges,
    ElementSource,
    Keywords,
    LayoutSource,
    game_class,
    row_templates,
    style,
)

DOCKED_EXAMINATION = LayoutSource(0x2100001C, "classic_examination")
EXAMINATION = LayoutSource(0x2100006B, "classic_floatyexamination")
_BODY = (5, 30, 300, 365)
_OWN_LAYER: Keywords = {"outline": True, "should_erase_background": True, "object_mode": OWN_SURFACE}
_BACKDROP: Keywords = {"image": SLATE_BLEND, "should_erase_background": True}
# The creature's figure shows through the rows.
_ROW_SHADE = over(solid((96, 20), "#00000030"), solid((96, 1), "#ffffff14"), at=(0, 19))


# fmt: off
def _divider(element_id: int, name: str, y: int, height: int, edges: Edges = ALONG_TOP) -> ElementSource:
    return FIELD(element_id, name, (0, y, 300, height), edges=edges, z=100, image=RAIL)


def _line(element_id: int, name: str, rect: Box, base: Base = BASEFONT_18, edges: Edges = ALONG_TOP, z: int = 10,
          **more: Any) -> ElementSource:
    return base(element_id, name, rect, edges=edges, z=z, **more)


# The floating window takes two of its row templates from the docked one, of which the sample has no more than that.
_FORMULA_ICON = DOCKED_EXAMINATION.add(
    FIELD(0x1000032E, "FormulaIcon_Template", (0, 0, 32, 32),
        FIELD(0x10000330, "FormulaIcon_Ghosted", (0, 0, 32, 32), image=solid((4, 4), "#000000a0"), hide=False)))
_EXTRA_ROW = DOCKED_EXAMINATION.add(
    FIELD(0x10000337, "BasicCreatureExtraInfo_Template", (0, 0, 292, 20),
        BASEFONT_18(0x1000012A, "InfoRegion_Label", (0, 0, 125, 20), left_margin=9, font_colors=STAT_COLORS,
                    outline=True, **FLUSH_LEFT),
        BASEFONT_18(0x1000012B, "InfoRegion_Value", (128, 0, 162, 20), right_margin=9, font_colors=STAT_COLORS,
                    outline=True, **FLUSH_RIGHT, **SHORTENED)))
_ATTRIBUTE_ROW = EXAMINATION.add(
    FIELD(0x10000166, "BasicCreatureAttributeInfo_Template", (0, 0, 292, 20),
        BASEFONT_18(0x1000012A, "InfoRegion_Label", (0, 0, 128, 20), edges=STRETCH, left_margin=9, **FLUSH_LEFT,
                    **_OWN_LAYER),
        BASEFONT_18(0x1000012B, "InfoRegion_Value", (27, 0, 256, 20), edges=STRETCH, font_colors=[*STAT_COLORS, YELLOW],
                    **FLUSH_RIGHT, **_OWN_LAYER),
        edges=ALONG_TOP, image=_ROW_SHADE))

_CREATURE = FIELD(0x10000140, "BasicCreatureExamineUI", _BODY,
    LIST_BOX(0x10000149, "BasicCreatureExam_Attributes", (0, 68, 300, 265), edges=STRETCH,
             entry_templates=row_templates(_ATTRIBUTE_ROW)),
    _line(0x1000053A, "AllegianceNameText", (0, 258, 292, 20), z=0, **_OWN_LAYER, **NAME_TOOLTIP),
    LIST_BOX(0x10000335, "BasicCreatureExam_ExtraInfo", (0, 278, 292, 87), edges=STRETCH, should_erase_background=True,
             object_mode=OWN_SURFACE, entry_templates=row_templates(_EXTRA_ROW)),
    FIELD(0x1000014D, "CreatureExam_Attributes", (0, 0, 226, 60),
        BASEFONT_18(0x1000014E, "CreatureName", (6, 2, 222, 54), edges=TOP_LEFT), edges=ALONG_TOP),
    FIELD(0x1000014F, "CharacterExam_Attributes", (4, 0, 226, 60),
        *(_line(0x10000150 + index, f"{name}Text", (6, 2 + 18 * index, 222, 18), z=0)
          for index, name in enumerate(("Heritage", "Profession", "PlayerKiller"))),
        edges=ALONG_TOP),
    _line(0x1000014A, "LevelInfo_Character", (237, 2, 56, 14), BASEFONT_16, edges=TOP_RIGHT, entry="Character"),
    _line(0x1000014B, "LevelInfo_Level", (237, 16, 56, 14), BASEFONT_16, edges=TOP_RIGHT, entry="Level"),
    _line(0x1000014C, "LevelInfo_Value", (237, 30, 56, 28), BASEFONT_24, edges=TOP_RIGHT),
    VIEWPORT(0x10000148, "Exam_PaperDoll", (0, 68, 300, 265), edges=STRETCH, z=99, object_mode=OWN_SURFACE),
    FIELD(0x10000141, "BasicCreatureExamBackground", (0, 0, 300, 365), edges=STRETCH, z=100, **_BACKDROP),
    FIELD(0x10000145, "BasicCreatureExamBackground_Divider_Vertical", (230, 0, 7, 60), edges=TOP_RIGHT, z=100,
          image=divider(7, upright=True)),
    _divider(0x10000146, "BasicCreatureExamBackground_Divider", 60, 5),
    _divider(0x10000461, "BasicCreatureExamBackground_LowerDivider", 250, 5),
    edges=STRETCH)

_SPELL = FIELD(0x10000153, "SpellExamineUI", _BODY,
    V_SCROLLBAR(0x10000164, "SpellDisplayTextScrollbar", (284, 99, 16, 171), edges=ALONG_RIGHT, z=9),
    _line(0x1000015E, "MagicSchoolText", (6, 2, 232, 38)),
    _line(0x1000015F, "SpellIcon", (244, 6, 32, 32), FIELD, edges=TOP_RIGHT, image=EMPTY_CELL),
    _line(0x10000160, "SpellManaText", (11, 52, 278, 19), **FLUSH_LEFT),
    _line(0x10000161, "SpellDurationText", (11, 52, 278, 19), **FLUSH_RIGHT),
    _line(0x10000162, "SpellRangeText", (11, 71, 278, 19), **FLUSH_LEFT),
    _line(0x10000163, "SpellDisplayText", (11, 100, 264, 168), FIELD_VALUE_18, edges=STRETCH,
          vertical_scrollbar=0x10000164),
    _line(0x10000165, "SpellFormulaText", (11, 276, 278, 19), edges=BOTTOM_LEFT, entry="Formula"),
    LIST_BOX(0x1000032D, "SpellFormulaIconList", (134, 298, 32, 32), edges=(0, 2, 0, 1), z=10, click_select=True,
             max_rows=1, entry_templates=row_templates(_FORMULA_ICON), **ONE_ROW),
    FIELD(0x10000154, "SpellExamBackground", (0, 0, 300, 365), edges=STRETCH, z=100, **_BACKDROP),
    _divider(0x10000158, "SpellExamBackground_Divider", 42, 4),
    _divider(0x1000015A, "SpellExamBackground_Divider_Middle", 92, 4),
    _divider(0x1000015C, "SpellExamBackground_Divider_Lower", 268, 4, ALONG_BOTTOM),
    edges=STRETCH)

_ITEM = FIELD(0x1000012E, "ItemExamineUI", _BODY,
    V_SCROLLBAR(0x1000046E, "ItemInscriptionScrollbar", (284, 291, 16, 57), edges=ALONG_BOTTOM),
    V_SCROLLBAR(0x1000013D, "ItemDisplayTextScrollbar", (284, 0, 16, 286), edges=ALONG_RIGHT, z=9,
                should_erase_background=True),
    _line(0x1000013C, "ItemDisplayText", (4, 0, 280, 286), FIELD_VALUE_18, edges=STRETCH, font_colors=STAT_COLORS,
          vertical_scrollbar=0x1000013D),
    FIELD(0x100005F8, "ItemDisplayTextScrollbar_Reveal", (284, 0, 16, 286), edges=ALONG_RIGHT, z=10, **_BACKDROP),
    _line(0x1000013E, "ItemInscriptionText", (4, 291, 276, 57), FIELD_VALUE_18, edges=ALONG_BOTTOM, font_colors=[BLACK],
          vertical_scrollbar=0x1000046E, max_chars=300, one_line=False, states={"Uninscribed": style(**MIDDLE)},
          **EDITABLE),
    _line(0x1000013F, "ItemInscriptionSignatureText", (4, 348, 292, 17), FIELD_VALUE_18, edges=ALONG_BOTTOM,
          font_colors=[BLACK], **MIDDLE | FLUSH_RIGHT, **SHORTENED),
    _divider(0x10000135, "ItemExamBackground_Divider_Lower", 286, 5, ALONG_BOTTOM),
    FIELD(0x10000137, "ItemExamBackground_Paper", (0, 291, 300, 74), edges=ALONG_BOTTOM, z=100,
          image=chrome.parchment((128, 74))),
    edges=STRETCH, z=1000, **_BACKDROP)

EXAMINE_WINDOW = EXAMINATION.add(
    game_class(0x4C)(0x100005F2, "RootFloatyExamination_Field", (20, 20, 310, 400),
        *window_border(0x10000673, "Examination", (310, 400), "left top right bottom", TopBorder="top"),
        BASEFONT_18(0x1000012D, "DisplayedNameText", (5, 5, 300, 20), edges=ALONG_TOP,
                    image=heading_background(20, CRIMSON), **side_margins(5), **SHORTENED),
        FIELD(0x10000528, "TopSeperator", (5, 25, 300, 5), edges=ALONG_TOP, image=RAIL),
        FIELD(0x10000529, "TitleDragArea", (5, 5, 300, 20), edges=ALONG_TOP),
        close_button(0x100005F3, "CloseExaminationWindowButton", (284, 8, 14, 14), edges=TOP_RIGHT),
        _CREATURE, _SPELL, _ITEM,
        min_width=310, max_width=2000, min_height=400, max_height=2000))
