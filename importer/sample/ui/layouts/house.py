"""The house page: paragraphs about the player's house."""

from importer.sample.ui.layouts.frames import SLATE_TILE
from importer.sample.ui.layouts.tabbed import TALL_PAGE
from importer.sample.ui.layouts.text_styles import BASEFONT_16, GREEN, WHITE, YELLOW
from importer.sample.ui.vocabulary import ALONG_TOP, LIST_BOX, LayoutSource, game_class, row_templates, toggled_by

HOUSE = LayoutSource(0x21000025, "classic_house")

# fmt: off
_PARAGRAPH = HOUSE.add(
    BASEFONT_16(0x100001E7, "HouseTextEntryTemplate", (0, 0, 280, 28), edges=ALONG_TOP, bottom_margin=8,
                font_colors=[WHITE, GREEN, YELLOW], min_width=280, max_width=280, one_line=False))
HOUSE_PAGE = HOUSE.add(
    game_class(0x25)(0x100001E5, "RootHouse_Field", TALL_PAGE,
        LIST_BOX(0x100001E6, "HouseTextListBox", (5, 5, 290, 590), edges=ALONG_TOP,
                 entry_templates=row_templates(_PARAGRAPH)),
        image=SLATE_TILE, **toggled_by(0x10000018)))
