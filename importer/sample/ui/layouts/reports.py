"""The two three-step forms that reach a server's staff: the abuse report and urgent assistance."""

from typing import Any

from importer.sample.ui.layouts.buttons import RED_BUTTON, TITLE_BAR, close_button
from importer.sample.ui.layouts.frames import BLACK_TILE, SLATE_TILE
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.text_styles import BASEFONT_18, EDITABLE, FLUSH_LEFT, PARAGRAPH
from importer.sample.ui.vocabulary import (
    ALONG_RIGHT,
    ALONG_TOP,
    BOTTOM_LEFT,
    FIELD,
    STRETCH,
    TOP_LEFT,
    Box,
    ElementSource,
    Keywords,
    LayoutSource,
    game_class,
    passing,
    style,
    toggled_by,
)

ABUSE = LayoutSource(0x21000018, "classic_abuse")
URGENT_ASSISTANCE = LayoutSource(0x2100001F, "classic_urgentassistance")
_WHOLE, _LEFT, _RIGHT, _WIDE = (0, 0, 300, 337), (35, 288, 120, 32), (164, 288, 120, 32), (32, 288, 236, 32)
_ENTRY: Keywords = {"image": BLACK_TILE, "left_margin": 5, **EDITABLE}

# fmt: off


def _button(element_id: int, name: str, rect: Box, caption: str, **more: Any) -> ElementSource:
    return RED_BUTTON(element_id, name, rect, edges=BOTTOM_LEFT, entry=caption, **more)


def _form(class_number: int, root_id: int, name: str, title: str, action: int,
          pages: dict[int, list[ElementSource]]) -> ElementSource:
    """Each page has a state of the same name, which hides the other two."""
    states = [f"{name}_Page{number}" for number in ("One", "Two", "Three")]
    return game_class(class_number)(root_id, f"Root{name}_Field", (0, 0, 300, 362),
        FIELD(0x100000FD, "TitleBackground", (0, 0, 276, 25),
            BASEFONT_18(0x100000FE, "TitleText", (0, 0, 276, 25), entry=title), edges=ALONG_TOP, image=TITLE_BAR),
        *(FIELD(page_id, own, (0, 25, 300, 337), *parts, edges=STRETCH, default=states[0], image=SLATE_TILE,
                states={state: style(hide=state != own) for state in states})
          for own, (page_id, parts) in zip(states, pages.items(), strict=True)),
        close_button(0x100000FC, "ClosePanelButton", z=10, click_action=action),
        edges=ALONG_RIGHT, default=states[0], states=passing(*states), restore_last_open_panel_when_closed=True,
        **toggled_by(action))


_CANCEL_ABUSE = _button(0x10000101, "Abuse_CancelButton", _RIGHT, "Cancel")
ABUSE_PAGE = ABUSE.add(_form(0x18, 0x100000FB, "Abuse", "Report Abuse", 0x10000003, {
    0x100000FF: [
        BASEFONT_18(0x10000100, "Abuse_PageOne_Text", _WHOLE, **FLUSH_LEFT,
                    entry="This tells the server's staff of a player who breaks its rules. To stop hearing someone, "
                          "squelch them instead."),
        _CANCEL_ABUSE,
        _button(0x10000102, "Abuse_PageOne_OKButton", _LEFT, "Continue")],
    0x10000103: [
        BASEFONT_18(0x10000104, "Abuse_PageTwo_TextOne", (0, 20, 300, 40), edges=TOP_LEFT,
                    entry="Whom are you reporting?", **FLUSH_LEFT),
        BASEFONT_18(0x10000105, "Abuse_PageTwo_NameBox", (16, 60, 268, 20), edges=ALONG_TOP, max_chars=32, **_ENTRY,
                    **FLUSH_LEFT),
        BASEFONT_18(0x10000106, "Abuse_PageTwo_TextTwo", (0, 100, 300, 80), edges=TOP_LEFT,
                    entry="What did they do, and when?", **FLUSH_LEFT),
        BASEFONT_18(0x10000107, "Abuse_PageTwo_EntryBox", (16, 180, 268, 90), edges=STRETCH, max_chars=255,
                    vertical_scrollbar=0x10000108, **_ENTRY, **PARAGRAPH),
        V_SCROLLBAR(0x10000108, "Abuse_PageTwo_EntryBox_Scrollbar", (284, 182, 16, 90), edges=ALONG_RIGHT),
        _CANCEL_ABUSE,
        _button(0x10000109, "Abuse_PageTwo_ContinueButton", _LEFT, "Send", default="Ghosted")],
    0x1000010A: [
        BASEFONT_18(0x1000010B, "Abuse_PageThree_Text", _WHOLE),
        _button(0x1000010C, "Abuse_PageThree_DoneButton", _WIDE, "Done")]}))

_CANCEL_REQUEST = _button(0x100001B6, "UrgentAssistance_CancelButton", _RIGHT, "Cancel")
URGENT_ASSISTANCE_PAGE = URGENT_ASSISTANCE.add(
    _form(0x1F, 0x100001B3, "UrgentAssistance", "Urgent Assistance", 0x1000000B, {
        0x100001B4: [
            BASEFONT_18(0x100001B5, "UrgentAssistance_PageOne_Text", _WHOLE, **FLUSH_LEFT,
                        entry="This calls the server's staff, for when you are stuck and cannot play on."),
            _CANCEL_REQUEST,
            _button(0x100001B7, "UrgentAssistance_PageOne_OKButton", _LEFT, "Continue")],
        0x100001B8: [
            BASEFONT_18(0x100001B9, "UrgentAssistance_PageTwo_TextOne", (0, 10, 300, 40), edges=TOP_LEFT,
                        entry="What has gone wrong?", **FLUSH_LEFT),
            BASEFONT_18(0x100001BA, "UrgentAssistance_PageTwo_EntryBox", (16, 50, 268, 54), edges=STRETCH,
                        max_chars=255, vertical_scrollbar=0x100001BB, **_ENTRY, **PARAGRAPH),
            V_SCROLLBAR(0x100001BB, "UrgentAssistance_PageTwo_EntryBox_Scrollbar", (286, 52, 16, 54),
                        edges=ALONG_RIGHT),
            BASEFONT_18(0x100001BC, "UrgentAssistance_PageTwo_TextTwo", (0, 104, 300, 194), edges=BOTTOM_LEFT,
                        entry="Say where you are. Never give your password.", **FLUSH_LEFT),
            _CANCEL_REQUEST,
            _button(0x100001BD, "UrgentAssistance_PageTwo_ContinueButton", _LEFT, "Send", default="Ghosted")],
        0x100001BE: [
            BASEFONT_18(0x100001BF, "UrgentAssistance_PageThree_Text", _WHOLE, entry="Your request has been sent."),
            _button(0x100001C0, "UrgentAssistance_PageThree_DoneButton", _WIDE, "Done")]}))
