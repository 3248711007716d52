"""The extra chat window, which the game screen mounts four times."""

from importer.sample.ui.fonts import FONT_14
from importer.sample.ui.layouts.buttons import CLICK_ONLY, UNREAD_MARKER, close_button
from importer.sample.ui.layouts.frames import BORDER_PIECES, HAIRLINE, SLATE_TILE, edge_lines
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.layouts.text_styles import BASEFONT_14, FIELD_VALUE_16, WHITE, centred, side_margins
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_RIGHT,
    ALONG_TOP,
    BOTTOM_CENTRE,
    BOTTOM_RIGHT,
    BUTTON,
    CENTRE,
    DRAGBAR,
    FIELD,
    OWN_SURFACE,
    STRETCH,
    TOP_RIGHT,
    Caption,
    Keywords,
    LayoutSource,
    game_class,
    passing,
    style,
)

FLOATING_CHAT = LayoutSource(0x2100005B, "classic_floatychat")
_SIZE = 250, 108
_BORDER_IDS = 0x100004FC, 0x1000000F, 0x100004FE, 0x100004D2, 0x10000501, 0x100004D4, 0x10000503, 0x100004D3
_TEXT: Keywords = {"selectable": True, "should_erase_background": True, "object_mode": OWN_SURFACE, **side_margins(2)}

# fmt: off
# Unlike the other windows, it has no pieces for when the UI is locked, and its top border resizes it.
FLOATING_CHAT_WINDOW = FLOATING_CHAT.add(
    game_class(0x40)(0x100004F7, "RootFloatyChat_Field", (0, 80, *_SIZE),
        *(piece.handle(element_id, "", piece.rect(_SIZE), piece.sides.split(), drags=False)
          for element_id, piece in zip(_BORDER_IDS, BORDER_PIECES, strict=True)),
        BASEFONT_14(0x100004D9, "TitleBar", (5, 5, 240, 16), edges=ALONG_TOP, image=SLATE_TILE),
        FIELD(0x10000528, "TopSeperator", (5, 20, 240, 5), edges=ALONG_TOP, image=BORDER_PIECES[1].unlocked),
        DRAGBAR(0x10000529, "TitleDragArea", (5, 5, 240, 20), edges=ALONG_TOP),
        close_button(0x1000052A, "CloseChatWindowButton", (230, 6, 14, 14), TOP_RIGHT),
        FIELD(0x10000010, "ChatLogField", (5, 25, 224, 60),
            FIELD_VALUE_16(0x10000011, "ChatLog", (0, 0, 224, 60),
                UNREAD_MARKER(0x1000048C, "ChatLogNewNonVisibleTextIndicator", (0, 64, 16, 16), edges=BOTTOM_CENTRE),
                edges=STRETCH, vertical_scrollbar=0x10000012, **_TEXT),
            edges=STRETCH, image=SLATE_TILE),
        V_SCROLLBAR(0x10000012, "ChatLogScrollbar", (229, 25, 16, 60), edges=ALONG_RIGHT, hide_when_disabled=False,
                    should_erase_background=True),
        FIELD(0x10000509, "ChatPanelTextEntryField", (5, 85, 240, 18),
            FIELD_VALUE_16(0x10000016, "ChatPanelTextEntry", (0, 0, 202, 18),
                FIELD(0x1000052B, "ChatLog_FocusedHighlight", (0, 0, 202, 18), *edge_lines((202, 18), HAIRLINE),
                      edges=STRETCH, hide=True, states={"Normal_focussed": style(hide=False)}),
                edges=ALONG_BOTTOM, passes=True, states=passing("Normal_focussed"), font_colors=[WHITE],
                vertical_justification=CENTRE, editable=True, max_chars=255, one_line=True, **_TEXT),
            BUTTON(0x10000019, "SendButton", (202, 0, 38, 18), edges=BOTTOM_RIGHT, states=CLICK_ONLY,
                   entry=Caption(0x04C21AFE, "Send"), **centred(FONT_14)),
            edges=ALONG_BOTTOM, passes=True, image=SLATE_TILE),
        min_width=150, max_width=1024, min_height=76, max_height=928))
