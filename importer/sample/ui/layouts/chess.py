"""The chess window. Its board is a list box of 64 rows."""

from importer.sample.ui.art import chessmen, chrome
from importer.sample.ui.layouts.buttons import SINKING_BUTTON, TITLE_BAR, close_button, plates
from importer.sample.ui.layouts.frames import SLATE_TILE, cropped
from importer.sample.ui.layouts.text_styles import BASEFONT_18
from importer.sample.ui.vocabulary import (
    ALONG_RIGHT,
    ALONG_TOP,
    BLEND,
    FIELD,
    LIST_BOX,
    STRETCH,
    TOP_LEFT,
    Art,
    LayoutSource,
    game_class,
    row_templates,
    toggled_by,
)

CHESS = LayoutSource(0x2100001E, "classic_minigame")
_TOGGLE = 0x1000000A
_FRAME = chrome.framed(chrome.parchment((280, 280)), chrome.THIN_RAIL)
_EDGES = {"Top": (0, 0, 280, 12), "Bottom": (0, 268, 280, 12), "Left": (0, 12, 12, 256), "Right": (268, 12, 12, 256)}
_BUTTONS = {"Resign": 5, "Pass": 103, "Stalemate": 201}

# fmt: off
_SQUARE = CHESS.add(
    FIELD(0x10000178, "MiniGame_Piece", (0, 0, 32, 32),
        FIELD(0x10000179, "MiniGame_Piece_Selected", (0, 0, 32, 32), hide=True,
              image=Art(0x06004D09, chessmen.selection(), BLEND))))
_BUTTON = CHESS.add(
    SINKING_BUTTON(0x1000017A, "MiniGame_ButtonTemplate", (0, 0, 94, 22), edges=ALONG_TOP,
                   states=plates((94, 22), "Normal Normal_pressed Ghosted")))

CHESS_PAGE = CHESS.add(
    game_class(0x1E)(0x1000016A, "RootMiniGame_Field", (0, 0, 300, 362),
        close_button(0x1000016B, "MiniGame_ClosePanelButton", click_action=_TOGGLE),
        FIELD(0x1000016C, "MiniGame_TitleBackground", (0, 0, 276, 25),
            BASEFONT_18(0x1000016D, "MiniGame_TitleText", (0, 0, 276, 25), entry="Chess"),
            edges=ALONG_TOP, image=TITLE_BAR),
        FIELD(0x1000016E, "MiniGame_Background", (0, 25, 300, 337),
            FIELD(0x1000016F, "MiniGame_BoardBase", (10, 10, 280, 280),
                *(FIELD(element_id, f"MiniGame_Board_{side}Edge", rect, edges=STRETCH, image=cropped(_FRAME, rect))
                  for element_id, (side, rect) in enumerate(_EDGES.items(), 0x10000170)),
                LIST_BOX(0x10000174, "MiniGame_PieceListBox", (12, 12, 256, 256), edges=STRETCH,
                         image=Art(0x06001FD5, chessmen.squares()), entry_templates=row_templates(_SQUARE),
                         piece_icon_array=[Art(image_id, picture, BLEND)
                                           for image_id, picture in enumerate(chessmen.pieces(), 0x06004CFD)],
                         listbox_horizontal=True, max_columns=8),
                edges=TOP_LEFT),
            *(_BUTTON(element_id, f"MiniGame_{name}", (x, 300, 94, 22), edges=ALONG_TOP, entry=name)
              for element_id, (name, x) in enumerate(_BUTTONS.items(), 0x10000175)),
            edges=STRETCH, image=SLATE_TILE),
        edges=ALONG_RIGHT, z=1000, restore_last_open_panel_when_closed=True, **toggled_by(_TOGGLE)))
