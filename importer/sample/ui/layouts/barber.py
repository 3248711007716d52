"""The barber's window, made of character creation's controls."""

from importer.sample.ui.art import chrome
from importer.sample.ui.layouts.buttons import RED_BUTTON
from importer.sample.ui.layouts.check_boxes import CHECK_BOX
from importer.sample.ui.layouts.creation_appearance import COLOR_WHEEL, spinners, view_button
from importer.sample.ui.layouts.creation_parts import CREATION_BOX
from importer.sample.ui.vocabulary import ALONG_BOTTOM, FIELD, OWN_SURFACE, VIEWPORT, LayoutSource, game_class

BARBER = LayoutSource(0x21000068, "classic_barber")

# fmt: off
# As in retail, the first two options lie under the buttons.
BARBER_WINDOW = BARBER.add(
    game_class(0x4A)(0x10000599, "RootBarber_Field", (0, 0, 500, 440),
        CREATION_BOX(0x1000059A, "BarberViewportBox", (232, 0, 208, 208)),
        VIEWPORT(0x1000059B, "Barber3DViewport", (236, 4, 200, 200), object_mode=OWN_SURFACE),
        CREATION_BOX(0x100005A8, "BarberBoundingBox", (0, 0, 220, 440),
            COLOR_WHEEL(0x1000059C, "BarberColorWheel", (2, 228, 220, 220)),
            FIELD(0x1000059D, "BarberFaceChoices", (8, 4, 175, 230),
                *spinners(0x1000059E, ("Hair", "Eyes", "Nose", "Mouth", "Skin"), "Barber", 44, 42), hide=False),
            passes=True, should_erase_background=True),
        view_button(0x100005A4, "BarberRotateClockwise", (232, 216, 60, 54), chrome.arrow("left", 24),
                    "Turn the figure."),
        view_button(0x100005A5, "BarberRotateCounterClockwise", (382, 216, 60, 54), chrome.arrow("right", 24),
                    "Turn the figure the other way."),
        *(CHECK_BOX(0x100005C9 + index, f"BarberOption{index + 1}", (232, 274 + 20 * index, 140, 14),
                    edges=ALONG_BOTTOM)
          for index in range(3)),
        RED_BUTTON(0x100005A6, "BarberApplyButton", (352, 274, 88, 33), default="Normal", entry="Apply"),
        RED_BUTTON(0x100005A7, "BarberCancelButton", (232, 274, 88, 33), default="Normal", entry="Cancel"),
        z=1, passes=True, hide=True))
