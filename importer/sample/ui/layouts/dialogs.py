"""The dialog boxes. Each root covers the screen and holds a popup; their parts have the engine's small ids."""

from importer.sample.ui.layouts.buttons import RED_BUTTON
from importer.sample.ui.layouts.frames import DIALOG_BOX, TEXT_INPUT_BOX
from importer.sample.ui.layouts.text_styles import FIELD_VALUE_16, FIELD_VALUE_18, WARM_OUTLINED, side_margins
from importer.sample.ui.vocabulary import (
    BOTTOM_CENTRE,
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    CENTRE,
    FIELD,
    OWN_SURFACE,
    SCREEN,
    STRETCH,
    TOP,
    Base,
    Edges,
    ElementSource,
    LayoutSource,
)

DIALOGS = LayoutSource(0x2100003C, "Dialog")


# fmt: off
def _dialog(root_id: int, class_number: int, height: int, *controls: ElementSource) -> None:
    """One with controls has room for a single line of text, and grows to at most 400. None has a scrollbar."""
    text_height, placing = (18, TOP) if controls else (54, CENTRE)
    DIALOGS.add(
        Base(class_number)(root_id, "", SCREEN,
            DIALOG_BOX(0x3D, "", (0, 0, 400, height),
                FIELD_VALUE_18(0x3E, "", (15, 15, 370, text_height), edges=STRETCH, horizontal_justification=CENTRE,
                               vertical_justification=placing, **WARM_OUTLINED),
                *controls, max_height=400, object_mode=OWN_SURFACE, blocks_clicks=True),
            edges=STRETCH, object_mode=0, activatable=True, activate_on_show=True, notify_on_resize=True))


def _button(element_id: int, x: int, caption: str, edges: Edges = BOTTOM_LEFT) -> ElementSource:
    return RED_BUTTON(element_id, "", (x, 0, 80, 32), edges=edges, default="Normal", entry=caption)


def _button_row(element_id: int, name: str, y: int, *buttons: ElementSource) -> ElementSource:
    return FIELD(element_id, f"Dialog{name}ButtonField", (0, y, 400, 32), *buttons, edges=BOTTOM_CENTRE)


_dialog(0x15, 0x13, 95,
    _button_row(0x1000032F, "Confirmation", 48, _button(0x17, 80, "Yes"), _button(0x19, 240, "No", BOTTOM_RIGHT)))
_dialog(0x24, 0x17, 95, _button_row(0x10000338, "Message", 48, _button(0x26, 160, "OK")))
_dialog(0x31, 0x19, 84)
_dialog(0x2C, 0x15, 125,
    TEXT_INPUT_BOX(0x1000047E, "DialogConfirmationTextInputFrame", (0, 43, 160, 24),
        FIELD_VALUE_16(0x2C, "", (4, 4, 152, 16), edges=STRETCH, horizontal_justification=CENTRE, editable=True,
                       selectable=True, one_line=True, focus_on_show=True, input_map_id=9, **side_margins(2)),
        edges=BOTTOM_CENTRE),
    _button_row(0x10000332, "ConfirmationTextInput", 78,
                _button(0x2E, 80, "Done"), _button(0x2F, 240, "Cancel", BOTTOM_RIGHT)))
