"""The dialog boxes. Each root covers the screen and holds a popup; their parts have the engine's small ids."""

from importer.sample.ui.art import chrome
from importer.sample.ui.layouts.buttons import BUTTON_24
from importer.sample.ui.layouts.frames import GOLD_BOX, STONE_TILE
from importer.sample.ui.layouts.text_styles import BASEFONT_18, CREAM, FIELD_VALUE
from importer.sample.ui.vocabulary import ALONG_BOTTOM, FIELD, OWN_SURFACE, STRETCH, ElementSource, LayoutSource, Maker

DIALOGS = LayoutSource(0x2100003C, "Dialog")

# fmt: off


def _dialog(root_id: int, class_number: int, height: int, text_height: int, *controls: ElementSource) -> None:
    DIALOGS.add(
        Maker(class_number)(root_id, "", (0, 0, 800, 600),
            GOLD_BOX(0x3D, "", (0, 0, 400, height),
                BASEFONT_18(0x3E, "", (15, 12, 370, text_height), edges=STRETCH, font_colors=[CREAM], outline=True),
                *controls, image=STONE_TILE, max_height=400, object_mode=OWN_SURFACE, blocks_clicks=True),
            edges=STRETCH, object_mode=0))


def _buttons(element_id: int, name: str, y: int, *buttons: tuple[int, str]) -> ElementSource:
    left = 195 - 55 * len(buttons)
    return FIELD(element_id, name, (5, y, 390, 24),
        *(BUTTON_24(button_id, "", (left + 110 * place + 5, 0, 100, 24), entry=caption)
          for place, (button_id, caption) in enumerate(buttons)),
        edges=ALONG_BOTTOM)


# As in retail, these two have room for one line, and grow to fit.
_dialog(0x15, 0x13, 81, 18, _buttons(0x1000032F, "DialogConfirmationButtonField", 44, (0x17, "Yes"), (0x19, "No")))
_dialog(0x24, 0x17, 81, 18, _buttons(0x10000338, "DialogMessageButtonField", 44, (0x26, "OK")))
_dialog(0x31, 0x19, 84, 60)
_dialog(0x2C, 0x15, 125, 40,
    FIELD(0x10000331, "DialogConfirmationTextInputTextFrame", (80, 58, 240, 22),
        FIELD_VALUE(0x2C, "", (4, 2, 232, 18), editable=True, selectable=True, one_line=True, max_chars=64),
        image=chrome.well((240, 22)), edges=ALONG_BOTTOM),
    _buttons(0x10000332, "DialogConfirmationTextInputButtonField", 88, (0x2E, "Done"), (0x2F, "Cancel")))
