"""The screens before the world: connecting, disconnected and character select."""

from importer.sample.ui.art import chrome, scenes
from importer.sample.ui.art.canvas import over, solid
from importer.sample.ui.layouts.buttons import ENTER_BUTTON, HUGE_BUTTON, LARGE_BUTTON, OVAL_BUTTON, RED_BUTTON
from importer.sample.ui.layouts.frames import CHARACTER_SLOT, GOLD_BOX, SLATE_TILE
from importer.sample.ui.layouts.text_styles import BASEFONT_14, BASEFONT_18, BLACK, SANSFONT_20, WARM_OUTLINED
from importer.sample.ui.vocabulary import (
    CENTRED,
    FIELD,
    LIST_BOX,
    LOGIN_STRINGS,
    METER,
    SCREEN,
    TOP,
    TOP_LEFT,
    Art,
    Caption,
    LayoutSource,
    selectable_rows,
    style,
)

CONNECTING = LayoutSource(0x21000000, "patch")
DISCONNECTED = LayoutSource(0x21000002, "disconnected")
CHARACTER_SELECT = LayoutSource(0x21000004, "charactermanagement")

_TITLE = scenes.title(440, 130)
# The copyright line erases what is behind it, so the picture is black from there down.
_SPLASH = over(
    solid((800, 482), BLACK), over(scenes.landscape(), _TITLE, at=(180, 70)).crop((0, 30, 800, 467)), at=(0, 0)
)
_LIST_BACKING = solid((170, 334), "#0a0810d8")
_SELECT_BACKDROP = over(over(scenes.landscape(), _TITLE, at=(290, 36)), _LIST_BACKING, at=(37, 205))
_NAME_PLATE = over(solid((193, 110)), chrome.framed(chrome.stone((185, 60), 0.3)))


def _caption(key: int, text: str) -> Caption:
    return Caption(key, text, LOGIN_STRINGS)


# fmt: off
# As in retail, the meters have no image.
_PROGRESS = CONNECTING.add(METER(0x10000422, "Meter_Patch", (0, 0, 325, 46), FIELD(2, "", (0, 0, 325, 46))))
CONNECTING.add(
    FIELD(0x1000041A, "PatchField", SCREEN,
        _PROGRESS(0x1000041E, "ConnectProgress", (40, 514, 325, 46)),
        _PROGRESS(0x1000041F, "PatchProgress", (420, 514, 325, 46)),
        BASEFONT_18(0x10000420, "ConnectText", (28, 560, 354, 20), should_erase_background=True,
            states={"Normal": style(entry=_caption(0x045DA533, "Waiting to connect")),
                    "Inprogress": style(entry=_caption(0x0032A2F7, "Connecting...")),
                    "Done": style(entry=_caption(0x0B032A54, "Connected"))}),
        OVAL_BUTTON(0x1000041C, "CancelButton", (696, 30, 100, 45), z=5, entry=_caption(0x0800AD3C, "Cancel")),
        BASEFONT_14(0x1000041D, "CopyrightText", (0, 467, 800, 40), z=5, vertical_justification=TOP,
                    should_erase_background=True,
                    entry=_caption(0x0A407D14, "Sample data, drawn for this project. No game files are in use.")),
        BASEFONT_18(0x10000421, "PatchText", (408, 560, 354, 20), z=5, should_erase_background=True,
                    entry=_caption(0x0712A673, "Checking the data files")),
        FIELD(0x1000041B, "TitleImage", (0, 30, 800, 482), image=_SPLASH, z=10),
        z=1000))

DISCONNECTED.add(
    FIELD(0x10000416, "DisconnectedField", SCREEN,
        GOLD_BOX(0x10000333, "DisconnectedBox", (430, 115, 290, 205),
            BASEFONT_18(0x10000417, "DisconnectedErrorText", (15, 15, 260, 126), **WARM_OUTLINED),
            RED_BUTTON(0x10000418, "DisconnectedQuitButton", (95, 158, 100, 32), entry="Quit"),
            image=SLATE_TILE),
        edges=CENTRED, image=scenes.landscape()))

_ROW = CHARACTER_SELECT.add(CHARACTER_SLOT(0x100003A5, "CharacterSlotTemplate", (0, 0, 160, 16)))
CHARACTER_SELECT.add(
    FIELD(0x1000039A, "CharacterManagementField", SCREEN,
        SANSFONT_20(0x1000039B, "WorldName", (21, 44, 193, 110), font_colors=["#D8AF5B"], image=_NAME_PLATE),
        GOLD_BOX(0x1000039C, "CharacterListBoxFrame", (37, 205, 170, 334),
            LIST_BOX(0x1000039D, "CharacterListBox", (5, 7, 160, 320), edges=TOP_LEFT, listbox_horizontal=False,
                     max_rows=20, **selectable_rows(_ROW))),
        LARGE_BUTTON(0x1000039E, "RestoreCharacterButton", (36, 522, 170, 99), edges=TOP_LEFT,
                     entry=_caption(0x0B04AA92, "Restore")),
        LARGE_BUTTON(0x1000039F, "DeleteCharacterButton", (36, 522, 170, 99), edges=TOP_LEFT,
                     entry=_caption(0x0BC3F8D2, "Delete")),
        HUGE_BUTTON(0x100003A0, "CreateCharacterButton", (216, 185, 254, 113), edges=TOP_LEFT, entry="New Character"),
        ENTER_BUTTON(0x100003A2, "EnterGameButton", (239, 289, 211, 211), edges=TOP_LEFT, entry="Enter"),
        LARGE_BUTTON(0x100003A3, "CreditsButton", (465, 522, 170, 99), edges=TOP_LEFT, entry="Credits"),
        LARGE_BUTTON(0x100003A4, "ExitButton", (615, 522, 170, 99), edges=TOP_LEFT, entry="Exit"),
        image=Art(0x06007576, _SELECT_BACKDROP)))
