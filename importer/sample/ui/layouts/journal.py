"""The journal's page, and the list of its pages."""

from typing import Any

from importer.sample.ui.art.canvas import solid
from importer.sample.ui.layouts.book import PAPER, PAPER_CENTRE, corner_faces
from importer.sample.ui.layouts.contracts import QUEST_PAGE, green_button, table_row
from importer.sample.ui.layouts.frames import BLACK_TILE, SLATE_TILE, STONE_TILE
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.text_styles import (
    BASEFONT_18,
    BLACK,
    EDITABLE,
    FLUSH_LEFT,
    FLUSH_RIGHT,
    MIDDLE,
    PARAGRAPH,
    WHITE,
    side_margins,
)
from importer.sample.ui.vocabulary import (
    ALONG_LEFT,
    ALONG_TOP,
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    BUTTON,
    LIST_BOX,
    STRETCH,
    Box,
    ElementSource,
    Keywords,
    LayoutSource,
    game_class,
    selectable_rows,
    toggled_by,
)

JOURNAL = LayoutSource(0x21000066, "classic_journal")
PAGE_LIST = LayoutSource(0x21000067, "classic_pagelist")
_TINT = solid((4, 4), "#5a3a1028")
_LOW: Keywords = {"edges": BOTTOM_LEFT}

# fmt: off


def _label(element_id: int, name: str, rect: Box, caption: str, **more: Any) -> ElementSource:
    return BASEFONT_18(element_id, name, rect, entry=caption, font_colors=[BLACK], right_margin=5, **FLUSH_LEFT | more)


def _entry(element_id: int, name: str, rect: Box, max_chars: int, **more: Any) -> ElementSource:
    usual: Keywords = {"image": _TINT, "font_colors": [BLACK], "one_line": True, **side_margins(3), **FLUSH_LEFT}
    return BASEFONT_18(element_id, name, rect, max_chars=max_chars, **EDITABLE, **usual | more)


def _timer_unit(entry_id: int, name: str, x: int) -> list[ElementSource]:
    return [_entry(entry_id, f"{name}EntryBox", (x, 442, 20, 18), 2, **_LOW),
            _label(entry_id + 1, f"{name}Label", (x + 22, 442, 10, 18), name[0].lower(), **_LOW)]


JOURNAL_PAGE = JOURNAL.add(
    game_class(0x48)(0x1000055B, "RootJournal_Field", QUEST_PAGE,
        PAPER(0x10000110, "BookPage_Background", QUEST_PAGE, image=PAPER_CENTRE, edges=STRETCH),
        BUTTON(0x10000565, "JournalPreviousButton", (0, 0, 54, 33), edges=ALONG_TOP,
               states=corner_faces((0, 0, 54, 33), "left")),
        BUTTON(0x10000566, "JournalNextButton", (235, 468, 65, 32), edges=BOTTOM_RIGHT,
               states=corner_faces((235, 129, 65, 32), "right")),
        green_button(0x10000567, "NewPageButton", (50, 14, 60, 18), "New"),
        _label(0x10000568, "PageLabelLabel", (126, 14, 44, 18), "Label"),
        _entry(0x10000569, "PageLabelEntryBox", (164, 14, 120, 18), 16),
        _label(0x1000056A, "PageTitleLabel", (16, 40, 40, 18), "Title"),
        _entry(0x1000056B, "PageTitleEntryBox", (50, 40, 234, 18), 32),
        _label(0x1000056C, "NotesLabel", (16, 66, 50, 18), "Notes"),
        _entry(0x1000056D, "NotesEntryBox", (16, 84, 256, 330), 2048, edges=ALONG_LEFT, one_line=False,
               vertical_scrollbar=0x1000056E, **PARAGRAPH),
        V_SCROLLBAR(0x1000056E, "NotesScrollbar", (272, 84, 16, 330), edges=ALONG_LEFT, hide_when_disabled=False),
        green_button(0x1000056F, "FirstPageButton", (20, 464, 60, 32), "First", **_LOW),
        _label(0x10000570, "PageNumberLabel", (100, 464, 100, 32), "1", **_LOW, **MIDDLE),
        green_button(0x10000571, "LastPageButton", (200, 464, 60, 32), "Last", **_LOW),
        _label(0x10000572, "LocationLabel", (16, 420, 64, 18), "Place", **_LOW, **FLUSH_RIGHT),
        _entry(0x10000573, "LocationText", (84, 420, 150, 18), 16, entry="None", left_margin=0, right_margin=5, **_LOW),
        green_button(0x10000574, "AddLocationButton", (240, 420, 52, 18), "Here", **_LOW, **FLUSH_LEFT),
        _label(0x10000575, "TimerLabel", (16, 442, 64, 18), "Timer", **_LOW, **FLUSH_RIGHT),
        *_timer_unit(0x10000576, "Days", 84),
        *_timer_unit(0x10000578, "Hours", 120),
        *_timer_unit(0x1000057A, "Minutes", 156),
        _label(0x1000057C, "TimerText", (84, 442, 120, 18), "None", **_LOW),
        green_button(0x1000057D, "StartTimerButton", (240, 442, 40, 18), "Start", **_LOW, **FLUSH_LEFT),
        image=STONE_TILE, **toggled_by(0x10000128)))

_PAGE = PAGE_LIST.add(
    table_row(0x10000589, "PageEntryTemplate", (0x1000058A, "PageNumber", 0, 20), (0x1000058B, "PageTitle", 20, 90),
              (0x1000058C, "PageTimer", 110, 90), (0x1000058D, "PageLabel", 200, 80)))

PAGE_LIST_PAGE = PAGE_LIST.add(
    game_class(0x49)(0x1000055C, "RootPageList_Field", QUEST_PAGE,
        green_button(0x1000057F, "PageSortButton", (8, 8, 20, 18), "#", **FLUSH_LEFT),
        green_button(0x10000580, "TitleSortButton", (28, 8, 90, 18), "Title", **FLUSH_LEFT),
        green_button(0x10000581, "TimerSortButton", (118, 8, 90, 18), "Timer", **FLUSH_LEFT),
        green_button(0x10000582, "LabelSortButton", (208, 8, 80, 18), "Label", **FLUSH_LEFT),
        LIST_BOX(0x10000583, "PageListBox", (8, 30, 270, 430), edges=ALONG_LEFT, image=BLACK_TILE,
                 vertical_scrollbar=0x10000584, **selectable_rows(_PAGE)),
        V_SCROLLBAR(0x10000584, "PageListBoxScrollbar", (278, 30, 16, 430), edges=ALONG_LEFT, hide_when_disabled=False),
        green_button(0x10000585, "DeletePageButton", (8, 468, 60, 18), "Delete", **_LOW, **FLUSH_LEFT),
        green_button(0x10000586, "SearchPageButton", (76, 468, 50, 18), "Find", **_LOW, **FLUSH_RIGHT),
        _entry(0x10000587, "SearchEntryBox", (130, 468, 118, 18), 32, image=BLACK_TILE, font_colors=[WHITE], **_LOW),
        green_button(0x10000588, "ResetSearchButton", (250, 468, 42, 18), "All", **_LOW, **FLUSH_RIGHT),
        image=SLATE_TILE, edges=STRETCH, **toggled_by(0x10000129)))
