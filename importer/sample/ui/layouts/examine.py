"""The examination window, with a side each for items, creatures and spells. As in retail, all are stored visible."""

from typing import Any

from importer.sample.ui.art import chrome, marks
from importer.sample.ui.art.canvas import over, solid
from importer.sample.ui.layouts.buttons import close_button, title_text
from importer.sample.ui.layouts.frames import SLATE_TILE, window_border
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.text_styles import (
    BASEFONT_14,
    BASEFONT_16,
    CREAM,
    DIM,
    FANCYFONT_30,
    FLUSH_LEFT,
    HEADING,
    PARAGRAPH,
    SEPIA,
)
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_RIGHT,
    ALONG_TOP,
    FIELD,
    LIST_BOX,
    RIGHT,
    STRETCH,
    LayoutSource,
    game_class,
    row_templates,
)

EXAMINATION = LayoutSource(0x2100006B, "classic_floatyexamination")
_BODY = (5, 30, 300, 365)
_RULE = chrome.rail(chrome.THIN_RAIL)
# Plain, raised by a spell, lowered by a spell.
_VALUE_COLOURS: dict[str, Any] = {"font_colors": [CREAM, "#7FE07A", "#FF7A6B"]}

# fmt: off
_ROW = EXAMINATION.add(
    FIELD(0x10000166, "BasicCreatureAttributeInfo_Template", (0, 0, 268, 20),
        FIELD(0x1000020B, "bottom_edge", (0, 19, 268, 1), image=solid((4, 4), "#2c2a27")),
        BASEFONT_16(0x1000012A, "InfoRegion_Label", (2, 0, 150, 19), font_colors=["#C9BFA6"], **FLUSH_LEFT),
        BASEFONT_16(0x1000012B, "InfoRegion_Value", (110, 0, 156, 19), horizontal_justification=RIGHT,
                    **_VALUE_COLOURS)))

_ITEM = FIELD(0x1000012E, "ItemExamineUI", _BODY,
    BASEFONT_16(0x1000013C, "ItemDisplayText", (10, 8, 272, 270), edges=STRETCH, vertical_scrollbar=0x1000013D,
                selectable=True, **PARAGRAPH, **_VALUE_COLOURS),
    V_SCROLLBAR(0x1000013D, "ItemDisplayTextScrollbar", (284, 0, 16, 284), edges=ALONG_RIGHT),
    FIELD(0x10000135, "ItemExamBackground_Divider_Lower", (0, 284, 300, 3), image=_RULE, edges=ALONG_BOTTOM),
    FIELD(0x10000137, "ItemExamBackground_Paper", (0, 287, 300, 78), edges=ALONG_BOTTOM,
          image=over(chrome.parchment((300, 78)), chrome.scorch((300, 78)))),
    BASEFONT_16(0x1000013E, "ItemInscriptionText", (12, 293, 276, 50), edges=ALONG_BOTTOM, font_colors=[SEPIA],
                editable=True, selectable=True, max_chars=300, **PARAGRAPH),
    BASEFONT_16(0x1000013F, "ItemInscriptionSignatureText", (12, 343, 276, 16), edges=ALONG_BOTTOM,
                font_colors=[SEPIA], horizontal_justification=RIGHT),
    edges=STRETCH)

_CREATURE = FIELD(0x10000140, "BasicCreatureExamineUI", _BODY,
    FIELD(0x1000014D, "CreatureExam_Attributes", (16, 6, 200, 66),
        HEADING(0x1000014E, "CreatureName", (0, 0, 200, 66), **FLUSH_LEFT)),
    FIELD(0x1000014F, "CharacterExam_Attributes", (16, 6, 200, 66),
        HEADING(0x10000150, "HeritageText", (0, 4, 200, 18), **FLUSH_LEFT),
        BASEFONT_16(0x10000151, "ProfessionText", (0, 24, 200, 18), font_colors=[CREAM], **FLUSH_LEFT),
        BASEFONT_16(0x10000152, "PlayerKillerText", (0, 44, 200, 18), font_colors=[DIM], **FLUSH_LEFT)),
    BASEFONT_14(0x1000014B, "LevelInfo_Level", (220, 12, 64, 14), font_colors=[CREAM], entry="Level"),
    FANCYFONT_30(0x1000014C, "LevelInfo_Value", (220, 28, 64, 34)),
    FIELD(0x10000146, "BasicCreatureExamBackground_Divider", (10, 72, 280, 9), image=marks.flourish(280)),
    LIST_BOX(0x10000149, "BasicCreatureExam_Attributes", (16, 84, 268, 180), max_columns=1,
             entry_templates=row_templates(_ROW)),
    LIST_BOX(0x10000335, "BasicCreatureExam_ExtraInfo", (16, 276, 268, 80), edges=STRETCH, max_columns=1,
             entry_templates=row_templates(_ROW), vertical_scrollbar=0x10000460),
    V_SCROLLBAR(0x10000460, "BasicCreatureExtraInfo_Scrollbar", (284, 276, 16, 80), edges=ALONG_RIGHT),
    edges=STRETCH)

_FORMULA_ICON = EXAMINATION.add(
    FIELD(0x1000032E, "FormulaIcon_Template", (0, 0, 32, 32),
        FIELD(0x10000330, "FormulaIcon_Ghosted", (0, 0, 32, 32), image=solid((32, 32), "#000000a0"))))

_SPELL = FIELD(0x10000153, "SpellExamineUI", _BODY,
    HEADING(0x1000015E, "MagicSchoolText", (11, 2, 227, 38), **FLUSH_LEFT),
    FIELD(0x1000015F, "SpellIcon", (257, 6, 32, 32)),
    FIELD(0x10000158, "SpellExamBackground_Divider", (0, 43, 300, 3), image=_RULE),
    BASEFONT_16(0x10000160, "SpellManaText", (11, 52, 278, 19), font_colors=[CREAM], **FLUSH_LEFT),
    BASEFONT_16(0x10000161, "SpellDurationText", (11, 52, 278, 19), font_colors=[CREAM],
                horizontal_justification=RIGHT),
    BASEFONT_16(0x10000162, "SpellRangeText", (11, 71, 278, 19), font_colors=[CREAM], **FLUSH_LEFT),
    FIELD(0x1000015A, "SpellExamBackground_Divider_Middle", (0, 93, 300, 3), image=_RULE),
    BASEFONT_16(0x10000163, "SpellDisplayText", (11, 102, 264, 166), edges=STRETCH, font_colors=[CREAM],
                vertical_scrollbar=0x10000164, **PARAGRAPH),
    V_SCROLLBAR(0x10000164, "SpellDisplayTextScrollbar", (284, 99, 16, 171), edges=ALONG_RIGHT),
    HEADING(0x10000165, "SpellFormulaText", (11, 276, 278, 19), edges=ALONG_BOTTOM, entry="Formula"),
    LIST_BOX(0x1000032D, "SpellFormulaIconList", (134, 298, 32, 32), edges=(0, 2, 0, 1), max_columns=-1,
             listbox_horizontal=True, entry_templates=row_templates(_FORMULA_ICON)),
    edges=STRETCH)

EXAMINE_WINDOW = EXAMINATION.add(
    game_class(0x4C)(0x100005F2, "RootFloatyExamination_Field", (0, 0, 310, 400),
        *window_border(0x10000673, "Examination", (310, 400), resizes="top bottom"),
        title_text(0x1000012D, "DisplayedNameText", 276, (5, 5), entry="Examination"),
        close_button(0x100005F3, "CloseExaminationWindowButton", 281, 5),
        _ITEM, _CREATURE, _SPELL,
        image=SLATE_TILE, edges=ALONG_TOP, min_width=310, max_width=310, min_height=320, max_height=1000))
