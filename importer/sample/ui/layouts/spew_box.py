"""The box at the top of the screen in which passing notices show."""

from importer.sample.ui.layouts.text_styles import BASEFONT_18, RED, side_margins
from importer.sample.ui.vocabulary import LIST_BOX, STRETCH, TOP_CENTRE, LayoutSource, game_class, style

SPEW_BOX = LayoutSource(0x21000011, "classic_spewbox")

# fmt: off
# As in retail, the list does not name its template.
SPEW_BOX_ROOT = SPEW_BOX.add(
    game_class(0x16)(0x10000048, "RootSpewBox_Field", (0, 0, 450, 72),
        LIST_BOX(0x10000049, "SpewBoxListBox", (0, 0, 450, 72), edges=STRETCH, default="Ghosted",
                 states={"Ghosted": None}, max_messages_to_display=4),
        edges=TOP_CENTRE, passes=True, hide=False))
SPEW_BOX.add(
    BASEFONT_18(0x1000004A, "SpewBoxMessage_Template", (0, 0, 450, 18), default="Changed",
                states={"Changed": style(outline=True, font_colors=[RED], **side_margins(5))}))
