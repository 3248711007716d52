"""The box at the top of the screen in which passing notices show."""

from importer.sample.ui.layouts.text_styles import BASEFONT_18
from importer.sample.ui.vocabulary import LIST_BOX, STRETCH, LayoutSource, game_class

SPEW_BOX = LayoutSource(0x21000011, "classic_spewbox")

# fmt: off
# As in retail, the list does not name its template.
SPEW_BOX.add(
    game_class(0x16)(0x10000048, "RootSpewBox_Field", (0, 0, 450, 72),
        LIST_BOX(0x10000049, "SpewBoxListBox", (0, 0, 450, 72), edges=STRETCH),
        edges=(3, 1, 3, 2)))
SPEW_BOX.add(
    BASEFONT_18(0x1000004A, "SpewBoxMessage_Template", (0, 0, 450, 18), outline=True, left_margin=5, right_margin=5,
                font_colors=["#FF6A55"]))
