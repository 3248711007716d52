"""The screens before the world: connecting, disconnected and character select."""

from importer.sample.ui.art import chrome, paints, scenes
from importer.sample.ui.art.canvas import over, solid
from importer.sample.ui.fonts import FONT_18
from importer.sample.ui.layouts.buttons import BUTTON_24, BUTTON_36
from importer.sample.ui.layouts.frames import GOLD_BOX
from importer.sample.ui.layouts.text_styles import BASEFONT_14, BASEFONT_18, BASEFONT_20, CREAM, centred
from importer.sample.ui.vocabulary import (
    BUTTON,
    FIELD,
    LIST_BOX,
    LOGIN_STRINGS,
    METER,
    STRETCH,
    TOP,
    Art,
    LayoutSource,
    Words,
    look,
    row_templates,
)

CONNECTING = LayoutSource(0x21000000, "patch")
DISCONNECTED = LayoutSource(0x21000002, "disconnected")
CHARACTER_SELECT = LayoutSource(0x21000004, "charactermanagement")

SCREEN = (0, 0, 800, 600)
LANDSCAPE = Art(0x06007576, scenes.landscape())
_TITLE = scenes.title(440, 130)
_EMPTY, _FULL = (
    over(solid((325, 46)), chrome.framed(chrome.tube((325, 22), paints.TEAL, full)), at=(0, 22))
    for full in (False, True)
)


def _words(key: int, text: str) -> Words:
    return Words(key, text, LOGIN_STRINGS)


# fmt: off
_PROGRESS = CONNECTING.add(
    METER(0x10000422, "Meter_Patch", (0, 0, 325, 46), FIELD(2, "", (0, 0, 325, 46), image=_FULL), image=_EMPTY))
CONNECTING.add(
    FIELD(0x1000041A, "PatchField", SCREEN,
        FIELD(0x1000041B, "TitleImage", (180, 70, 440, 130), image=_TITLE, z=10),
        BUTTON_36(0x1000041C, "CancelButton", (680, 20, 100, 36), z=5, entry=_words(0x0800AD3C, "Cancel")),
        BASEFONT_14(0x1000041D, "CopyrightText", (0, 467, 800, 40), z=5, vertical_justification=TOP, outline=True,
                    entry=_words(0x0A407D14, "Sample data, drawn for this project. No game files are in use.")),
        _PROGRESS(0x1000041E, "ConnectProgress", (40, 514, 325, 46)),
        _PROGRESS(0x1000041F, "PatchProgress", (420, 514, 325, 46)),
        BASEFONT_18(0x10000420, "ConnectText", (28, 560, 354, 20), outline=True, default="Normal",
            states={"Normal": look(entry=_words(0x045DA533, "Waiting to connect")),
                    "Inprogress": look(entry=_words(0x0032A2F7, "Connecting...")),
                    "Done": look(entry=_words(0x0B032A54, "Connected"))}),
        BASEFONT_18(0x10000421, "PatchText", (408, 560, 354, 20), z=5, outline=True,
                    entry=_words(0x0712A673, "Checking the data files")),
        image=LANDSCAPE, z=1000))

DISCONNECTED.add(
    FIELD(0x10000416, "DisconnectedField", SCREEN,
        GOLD_BOX(0x10000333, "DisconnectedBox", (180, 200, 440, 190),
            BASEFONT_18(0x10000417, "DisconnectedErrorText", (20, 16, 400, 116), font_colors=[CREAM]),
            BUTTON_36(0x10000418, "DisconnectedQuitButton", (150, 138, 140, 36), entry="Quit")),
        image=LANDSCAPE))

_ROW = CHARACTER_SELECT.add(
    BUTTON(0x100003A5, "CharacterSlotTemplate", (0, 0, 160, 16), edges=STRETCH, default="Normal", rollover=True,
        states={"Normal": solid((4, 4), "#00000001"), "Normal_rollover": solid((4, 4), "#ffffff18"),
                **dict.fromkeys(("Highlight", "Highlight_rollover"), solid((4, 4), "#7d211d"))},
        one_line=True, outline=True, **centred(FONT_18, CREAM)))
CHARACTER_SELECT.add(
    FIELD(0x1000039A, "CharacterManagementField", SCREEN,
        FIELD(0x1000041B, "TitleImage", (290, 36, 440, 130), image=_TITLE),
        BASEFONT_20(0x1000039B, "WorldName", (37, 108, 170, 50), left_margin=8, right_margin=8,
                    image=chrome.framed(chrome.stone((170, 50), 0.3))),
        GOLD_BOX(0x1000039C, "CharacterListBoxFrame", (37, 205, 170, 334),
            LIST_BOX(0x1000039D, "CharacterListBox", (5, 7, 160, 320), entry_templates=row_templates(_ROW),
                     click_select=True, listbox_horizontal=False, max_rows=20, selected_item_state_change=True)),
        BUTTON_36(0x100003A0, "CreateCharacterButton", (37, 164, 170, 36), entry="New Character"),
        BUTTON_36(0x1000039E, "RestoreCharacterButton", (37, 544, 170, 36), entry=_words(0x0B04AA92, "Restore")),
        BUTTON_36(0x1000039F, "DeleteCharacterButton", (37, 544, 170, 36), entry=_words(0x0BC3F8D2, "Delete")),
        BUTTON_36(0x100003A2, "EnterGameButton", (400, 500, 220, 36), entry="Enter the World"),
        BUTTON_24(0x100003A3, "CreditsButton", (610, 556, 80, 24), entry="Credits"),
        BUTTON_24(0x100003A4, "ExitButton", (700, 556, 80, 24), entry="Exit"),
        image=LANDSCAPE))
