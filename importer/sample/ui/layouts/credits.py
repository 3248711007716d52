"""The credits. As in retail, the pictures and the text are separate roots, and the text is in a table of its own."""

from importer.records.strings import string_key
from importer.sample.ui.art import scenes
from importer.sample.ui.layouts.frames import cropped
from importer.sample.ui.layouts.text_styles import BASEFONT_16
from importer.sample.ui.vocabulary import FIELD, STRETCH, Art, Caption, LayoutSource

CREDITS = LayoutSource(0x21000003, "credits")
_TABLE = 0x23000008
_PARAGRAPHS = (
    "acdream\n\n",
    "This town, its art and its words were made for the sample.\n\n",
    "The typefaces are Cinzel, by Natanael Gama, and PT Serif, by ParaType.\n\n",
    "The game's formats and protocol were worked out by the people of ACEmulator, Chorizite and their peers.\n\n",
    "Asheron's Call was made by Turbine.",
)
CREDITS_TEXT = [Caption(string_key(f"ID_Credits{number}"), text, _TABLE) for number, text in enumerate(_PARAGRAPHS, 1)]
_LANDSCAPE = scenes.landscape()
_CORNERS = (400, 130), (0, 200), (200, 300), (0, 0), (400, 300), (200, 100), (0, 300)
_PICTURES = [Art(0x06005F14 + index, cropped(_LANDSCAPE, (*at, 400, 300))) for index, at in enumerate(_CORNERS)]

# fmt: off
CREDITS.add(FIELD(0x10000415, "PictureTemplate", (0, 0, 400, 300), edges=STRETCH))
CREDITS.add(
    FIELD(0x10000410, "TextField", (400, 0, 400, 600),
        BASEFONT_16(0x10000411, "TextArea", (0, 0, 0, 0), edges=STRETCH, should_erase_background=True),
        edges=STRETCH, z=299, text_area=0x10000411, string_table=_TABLE, credits_duration=20.0))
CREDITS.add(FIELD(0x10000413, "PictureField", (0, 0, 400, 600), edges=STRETCH, z=300, picture_array=_PICTURES))
