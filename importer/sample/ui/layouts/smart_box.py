"""The world view, and the overlays that retail keeps inside it."""

from collections.abc import Iterator

from importer.sample.ui.fonts import DEBUG_14
from importer.sample.ui.layouts.barber import BARBER_WINDOW
from importer.sample.ui.layouts.combat import DOCKED_POWER_BAR_ROOT
from importer.sample.ui.layouts.frames import BORDER_PIECES
from importer.sample.ui.layouts.spew_box import SPEW_BOX_ROOT
from importer.sample.ui.layouts.text_styles import PARAGRAPH, centred
from importer.sample.ui.layouts.tooltips import NAME_TOOLTIP
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    CENTRED,
    FIELD,
    OWN_SURFACE,
    SCREEN,
    STRETCH,
    TEXT,
    TOP_CENTRE,
    TOP_LEFT,
    TOP_RIGHT,
    VIEWPORT,
    ElementSource,
    LayoutSource,
    game_class,
)

SMART_BOX = LayoutSource(0x2100000F, "classic_smartbox")
_CORNERS = {"NW": (0, 0, TOP_LEFT), "NE": (88, 0, TOP_RIGHT), "SW": (0, 88, BOTTOM_LEFT), "SE": (88, 88, BOTTOM_RIGHT)}


def _resize_handles() -> Iterator[ElementSource]:
    """They lie one pixel outside the view, and the right-hand one a pixel lower than the left."""
    for index, piece in enumerate(BORDER_PIECES):
        x, y, width, height = piece.rect((802, 602))
        rect = x - 1, y - (piece.sides != "right"), width, height
        yield piece.handle(0x100006CA + index, "SmartBox", rect, piece.sides.split(), drags=False)


# fmt: off
WORLD_VIEW = SMART_BOX.add(
    game_class(0x14)(0x10000037, "RootSmartBox_Field", SCREEN,
        *_resize_handles(),
        VIEWPORT(0x10000436, "PortalSpace", SCREEN, edges=STRETCH, hide=True, object_mode=OWN_SURFACE),
        FIELD(0x10000038, "VividTargetIndicator_Selected", (350, 250, 100, 100),
            *(FIELD(element_id, f"VividTargetIndicator_Selected_{name}", (x, y, 12, 12), edges=edges,
                    object_mode=OWN_SURFACE) for element_id, (name, (x, y, edges)) in enumerate(_CORNERS.items(),
                                                                                                0x10000039)),
            edges=CENTRED),
        FIELD(0x10000045, "VividTargetIndicator_Offscreen", (0, 0, 24, 24), edges=TOP_LEFT, object_mode=OWN_SURFACE),
        SPEW_BOX_ROOT(0x10000046, "SpewBoxField", (0, 20, 450, 72), edges=TOP_CENTRE, object_mode=OWN_SURFACE),
        TEXT(0x10000047, "FPSDisplay", (0, 0, 128, 36), edges=TOP_LEFT, hide=True, outline=True,
             should_erase_background=True, object_mode=OWN_SURFACE,
             **centred(DEBUG_14, left_margin=2, top_margin=2, **PARAGRAPH)),
        BARBER_WINDOW(0x10000598, "BarberField", (20, 20, 500, 440), object_mode=OWN_SURFACE),
        DOCKED_POWER_BAR_ROOT(0x10000044, "PowerbarField", (20, 575, 760, 15), edges=ALONG_BOTTOM,
                              object_mode=OWN_SURFACE),
        edges=STRETCH, z=9999, object_mode=OWN_SURFACE, container=True, notify_on_resize=True,
        min_width=490, max_width=3000, min_height=300, max_height=2000, **NAME_TOOLTIP))
