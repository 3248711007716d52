"""The engine's context menu: a frame with a list, and a row. Its elements have no names."""

from importer.sample.ui.layouts.frames import DIALOG_BOX, STONE_TILE
from importer.sample.ui.layouts.text_styles import FIELD_VALUE_14, WHITE, colors_by_state
from importer.sample.ui.vocabulary import FIELD, LIST_BOX, STRETCH, LayoutSource, passing

CONTEXT_MENU = LayoutSource(0x2100003B, "ContextMenu")
_COLORS = colors_by_state(Csm_highlight=WHITE, Csm_normal="#B2B2B2", Csm_ghosted="#666666")

# fmt: off
CONTEXT_MENU.add(
    FIELD(0xF, "", (0, 0, 28, 16),
        FIELD(0x14, "", (4, 0, 16, 16), edges=(1, 0, 2, 0)),
        FIELD_VALUE_14(0x10, "", (22, 2, 2, 12), edges=STRETCH, states=_COLORS, max_width=400, max_height=400),
        passes=True, states=passing(*_COLORS)))
CONTEXT_MENU.add(
    DIALOG_BOX(0x9, "", (0, 0, 30, 30),
        LIST_BOX(0xD, "", (2, 2, 26, 26), edges=STRETCH, max_columns=1, container=True),
        FIELD(0x1000032C, "NormalBackground", (0, 0, 30, 30), edges=STRETCH, z=15, passes=True),
        image=STONE_TILE, z=100, open_delay=0.5))
