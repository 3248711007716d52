"""The floating main chat, and the older docked chat, whose record also holds the channel menu's popup."""

from typing import Any

from importer.sample.ui.art import chrome
from importer.sample.ui.art.canvas import over, solid
from importer.sample.ui.art.chrome import AMBER, CRIMSON
from importer.sample.ui.fonts import FONT_14
from importer.sample.ui.layouts.buttons import IMAGE_BUTTON, TEXT_BUTTON_11, UNREAD_MARKER, faces
from importer.sample.ui.layouts.frames import SLATE_TILE, STONE_TILE, window_border
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.text_styles import (
    BASEFONT_14,
    BASEFONT_18,
    FIELD_VALUE_16,
    FLUSH_LEFT,
    GREY,
    WHITE,
    centred,
    side_margins,
)
from importer.sample.ui.layouts.tooltips import SHORTENED
from importer.sample.ui.layouts.vitals import DETAIL_STATES
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_LEFT,
    ALONG_RIGHT,
    ALONG_TOP,
    BLEND,
    BOTTOM_CENTRE,
    BOTTOM_LEFT,
    CENTRE,
    FIELD,
    LIST_BOX,
    MENU,
    OWN_SURFACE,
    RESIZEBAR,
    STRETCH,
    TOP_LEFT,
    TOP_RIGHT,
    Art,
    Caption,
    ElementSource,
    LayoutSource,
    Rect,
    game_class,
    style,
)

DOCKED_CHAT = LayoutSource(0x21000006, "classic_chat")
MAIN_CHAT = LayoutSource(0x2100006F, "classic_floatymainchat")

_ROW = Art(0x0600124E, chrome.bevel(solid((191, 17), "#1b1b1e"), "#2c2c30", "#0c0c0e"))
_CHOSEN_ROW = Art(0x0600124D, over(chrome.plate((191, 17), CRIMSON), chrome.arrow("right"), at=(2, 0)))
_END_CAP = {"Normal_focussed": Art(0x06004D67, solid((1, 17), "#bf9c5d"))}
_TOGGLE_CAPTIONS = (0x0749404C, 0x0719404C, 0x0729404C, 0x07F9404C)

# fmt: off
_POPUP = DOCKED_CHAT.add(
    FIELD(0x1000001C, "ChatTargetMenuPopup", (0, 0, 382, 104),
        LIST_BOX(0x1000001D, "ChatTargetListBox", (0, 2, 382, 102), edges=STRETCH,
                 click_select=True, listbox_horizontal=True, max_columns=2),
        image=Art(0x0600124C, over(solid((16, 256), "#1b1b1e"), chrome.rail(("#d8b878", "#573c1b")), at=(0, 0))),
        edges=BOTTOM_LEFT))
_POPUP_ROW = DOCKED_CHAT.add(
    BASEFONT_18(0x1000001E, "ChatTargetEntryTemplate", (0, 0, 191, 17), left_margin=20, right_margin=5,
        states={"Normal": _ROW, "Ghosted": style(_ROW, font_colors=[GREY]), "Talkfocus_highlight": _CHOSEN_ROW},
        **FLUSH_LEFT, **SHORTENED))
_TOGGLE = DOCKED_CHAT.add(
    TEXT_BUTTON_11(0x10000526, "Button_FloatingChatTemplate", (2, 0, 16, 16), edges=TOP_LEFT, boolean_button=True,
        states={"Normal": Art(0x06006218, chrome.plate((16, 16))),
                "Highlight": Art(0x06006219, chrome.plate((16, 16), AMBER))}))


def _log(rect: tuple[int, int, int, int], background: Art, bar_top: int, **text: Any) -> ElementSource:
    width, height = rect[2:]
    return FIELD(0x10000010, "ChatLogField", rect,
        FIELD_VALUE_16(0x10000011, "ChatLog", (16, 0, width - 32, height),
            UNREAD_MARKER(0x1000048C, "ChatLogNewNonVisibleTextIndicator", (0, height - 16, 16, 16),
                          edges=BOTTOM_CENTRE),
            edges=STRETCH, left_margin=2, right_margin=2,
            selectable=True, vertical_scrollbar=0x10000012, **text),
        V_SCROLLBAR(0x10000012, "ChatLogScrollbar", (width - 16, bar_top, 16, height - bar_top), edges=ALONG_RIGHT,
                    hide_when_disabled=False),
        image=background, edges=STRETCH)


def _maximise(x: int, y: int) -> ElementSource:
    return IMAGE_BUTTON(0x1000046F, "MaximizeButton", (x, y, 16, 16), edges=TOP_RIGHT, default="Minimized",
        states={"Maximized": Art(0x06005E64, chrome.icon_button((16, 16), chrome.arrow("down"), CRIMSON)),
                "Minimized": Art(0x06005E65, chrome.icon_button((16, 16), chrome.arrow("up"), CRIMSON))})


def _toggles(x: int, top: int, step: int) -> list[ElementSource]:
    return [
        _TOGGLE(0x10000522 + n, f"FloatingChat{n + 1}", (x, top + step * n, 16, 16), edges=TOP_LEFT,
                click_action=0x10000114 + n, entry=Caption(key, str(n + 1)))
        for n, key in enumerate(_TOGGLE_CAPTIONS)
    ]


def _entry_row(x: int, y: int, width: int, input_width: int) -> ElementSource:
    button: Rect = (0, 0, 46, 17)
    recessed = chrome.thirds(chrome.recess((36, 17)), 2)[1]
    focussed = over(recessed, solid((32, 1), "#bf9c5d"), at=(0, 0))
    return FIELD(0x10000013, "ChatEntryField", (x, y, width, 17),
        MENU(0x10000014, "ChatTarget", button,
            BASEFONT_14(0x10000015, "ChatTargetButtonText", button, edges=STRETCH, entry=Caption(0x00EB6DB5, "Chat")),
            edges=ALONG_LEFT, default="Normal", open_up=True, open_center=False, listbox=0x1000001D,
            popup=_POPUP, popup_layout=_POPUP, text_item=_POPUP_ROW, text_item_layout=_POPUP_ROW,
            states=faces(lambda state: chrome.plate((46, 17), state=state), BLEND,
                         Normal=0x06004D65, Normal_pressed=0x06004D66)),
        FIELD_VALUE_16(0x10000016, "ChatPanelTextEntry", (46, 0, input_width, 17),
            FIELD(0x10000017, "ChatLog_LeftEndCap", (0, 0, 1, 17), edges=ALONG_LEFT, states=_END_CAP),
            # Retail keeps this at the docked chat's width in both windows.
            FIELD(0x10000018, "ChatLog_RightEndCap", (397, 0, 1, 17), edges=ALONG_RIGHT, states=_END_CAP),
            edges=STRETCH, passes=True, states={"Normal_focussed": style(Art(0x060011AB, focussed), passes=True)},
            editable=True, selectable=True, one_line=True, max_chars=255, font_colors=[WHITE],
            vertical_justification=CENTRE, **side_margins(2)),
        IMAGE_BUTTON(0x10000019, "SendButton", (width - 46, 0, 46, 17), edges=ALONG_RIGHT,
            entry=Caption(0x0364D4BE, "Send"), **centred(FONT_14),
            states=faces(lambda state: chrome.plate((46, 17), CRIMSON, state),
                         Normal=0x06001915, Normal_pressed=0x06001916, Ghosted=0x06001934)),
        image=Art(0x0600113A, recessed), edges=ALONG_BOTTOM, image_tile_offset_x=-46)


DOCKED_CHAT.add(
    game_class(0x41)(0x1000000E, "RootChat_Field", (0, 0, 800, 100),
        RESIZEBAR(0x1000000F, "TopBorder", (0, 0, 800, 9), edges=ALONG_TOP, border_top=True,
                  image=Art(0x06001125, chrome.rail((*chrome.BRONZE_RAIL[:4], *chrome.BRONZE_RAIL)))),
        _log((0, 9, 490, 74), Art(0x06001115, SLATE_TILE.picture), bar_top=6),
        _maximise(474, 0),
        *_toggles(0, 10, 18),
        _entry_row(0, 83, 490, 398),
        image=Art(0x0600114D, STONE_TILE), edges=ALONG_BOTTOM, z=900,
        min_height=100, max_height=360, notify_on_resize=True, hide=True, clamp_game_view_edge_to_object=2,
        image_tile_offset_x=-500, image_tile_offset_y=472))

CHAT_WINDOW = MAIN_CHAT.add(
    game_class(0x50)(0x10000600, "RootFloatyMainChat_Field", (0, 0, 410, 100),
        *window_border(0x10000693, "MainChat", (410, 100), "left top right bottom"),
        _log((5, 5, 400, 73), SLATE_TILE, bar_top=0, should_erase_background=True, object_mode=OWN_SURFACE),
        _maximise(368, 5),
        *_toggles(5, 5, 17),
        _entry_row(5, 78, 400, 306),
        edges=STRETCH, z=600, passes=True, states=DETAIL_STATES,
        min_width=300, max_width=2000, min_height=100, max_height=2000, notify_on_resize=True))
