"""The panel page that shows the map."""

from importer.sample.ui.art import chart, marks
from importer.sample.ui.layouts.tabbed import PAGE, tabbed
from importer.sample.ui.layouts.text_styles import BASEFONT_18, GOLDEN
from importer.sample.ui.vocabulary import BUTTON, CENTRED, FIELD, STRETCH, LayoutSource, game_class
from importer.sample.world.land import BLOCKS_AROUND, TOWN

MAP = LayoutSource(0x21000026, "classic_map")
WORLD = LayoutSource(0x21000027, "classic_world")

# A map says where in its picture the edges of the world lie. Ours shows a small part, so they lie far outside it.
# The world is 2048 cells across, and the land begins 4.5 cells inside its west and south edges.
_SCALE = chart.PIXELS_PER_CELL
_LEFT = -round(_SCALE * (8 * ((TOWN >> 8) - BLOCKS_AROUND) + 4.5))
_TOP = -round(_SCALE * (2047 - 8 * ((TOWN & 0xFF) + BLOCKS_AROUND + 1) - 4.5))
_SPAN = 2048 * _SCALE - 1

# fmt: off
_MAP_PAGE = MAP.add(
    game_class(0x26)(0x100001E8, "RootMap_Field", PAGE,
        FIELD(0x100001EA, "MapArea", (0, 3, 300, 330),
            BUTTON(0x100001EC, "Map", (18, 12, chart.SIDE, chart.SIDE),
                FIELD(0x100001ED, "Map_PlayerPosition_Icon", (0, 0, 17, 16), image=chart.marker(), hide=True),
                image=chart.chart(), map_x0=_LEFT, map_x1=_LEFT + _SPAN, map_y0=_TOP, map_y1=_TOP + _SPAN),
            BASEFONT_18(0x100001EF, "Map_CoordinateLabel", (18, 284, chart.SIDE, 24), font_colors=[GOLDEN]),
            FIELD(0x1000026D, "Spacer", (60, 310, 180, 9), image=marks.flourish(180)),
            edges=CENTRED),
        edges=STRETCH))

WORLD_PAGE = WORLD.add(
    tabbed((0x100001F2, "RootWorld_Field"), (0x100001F5, "CloseWorldPanelButton"), 0x10000016,
        ("Map", (0x100001F3, "MapTab"), _MAP_PAGE, (0x100001F6, "MapPage"))))
