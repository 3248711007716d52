"""The panel page that shows the map."""

from importer.sample.ui.art import chart, chrome, paints
from importer.sample.ui.art.canvas import over
from importer.sample.ui.layouts.book import PAPER
from importer.sample.ui.layouts.buttons import close_button
from importer.sample.ui.layouts.frames import GREEN_OUTLINE
from importer.sample.ui.layouts.house import HOUSE_PAGE
from importer.sample.ui.layouts.tabbed import TALL_PAGE, TabSource, tab_page, tabbed
from importer.sample.ui.layouts.text_styles import MAP_COORDINATES_TEXT, MAP_DATE_TEXT, MIDDLE
from importer.sample.ui.layouts.tooltips import MAP_TIP, tooltip
from importer.sample.ui.vocabulary import (
    ALONG_LEFT,
    BUTTON,
    FIELD,
    STRETCH,
    TOP_LEFT,
    LayoutSource,
    game_class,
    passing,
    style,
    toggled_by,
)
from importer.sample.world.terrain import BLOCKS_AROUND, TOWN

MAP = LayoutSource(0x21000026, "classic_map")
WORLD = LayoutSource(0x21000027, "classic_world")
_TOGGLE = 0x10000016

# The chart is cropped and padded to the size of retail's picture, which moves it by this much.
_SIZE, _SHIFT = (257, 267), (-3, 1)
_PICTURE = chrome.framed(
    over(chrome.parchment(_SIZE), chart.chart().crop((3, 3, 260, 261)), at=(0, 4)), chrome.THIN_RAIL
)
# A map says where in its picture the edges of the world lie. Retail's shows the whole world. Ours shows a small part,
# so they lie far outside it. The world is 2048 cells across, and the land begins 4.5 cells inside its west and south.
_SCALE = chart.PIXELS_PER_CELL
_LEFT = _SHIFT[0] - round(_SCALE * (8 * ((TOWN >> 8) - BLOCKS_AROUND) + 4.5))
_TOP = _SHIFT[1] - round(_SCALE * (2047 - 8 * ((TOWN & 0xFF) + BLOCKS_AROUND + 1) - 4.5))
_SPAN = 2048 * _SCALE - 1

# fmt: off
_NOTE = MAP.add(
    BUTTON(0x100001F0, "Map_MapNote", (0, 0, 10, 10),
        GREEN_OUTLINE(0x100001F1, "border", (0, 0, 10, 10), edges=STRETCH,
                      states={"Normal": style(hide=True), "Normal_rollover": style(hide=False)}),
        states=passing("Normal", "Normal_rollover"), rollover=True, hover_delay=0.0, **tooltip(box=MAP_TIP)))

_MAP_PAGE = MAP.add(
    game_class(0x26)(0x100001E8, "RootMap_Field", TALL_PAGE,
        PAPER(0x100001E9, "Background", TALL_PAGE,
            FIELD(0x100001EA, "MapArea", (0, 135, 300, 330),
                MAP_DATE_TEXT(0x100001EB, "Map_DateTimeLabel", (21, 4, 227, 30), edges=TOP_LEFT, selectable=True,
                              **MIDDLE),
                BUTTON(0x100001EC, "Map", (21, 36, *_SIZE),
                    FIELD(0x100001ED, "Map_PlayerPosition_Icon", (0, 0, 17, 16), edges=TOP_LEFT, image=chart.marker(),
                          hide=True),
                    _NOTE(0x100001EE, "Map_HousePosition_Icon", (0, 0, 8, 8), edges=TOP_LEFT, hide=True,
                          image=chrome.lamp(paints.GREEN, 8), tooltip_entry="Your house"),
                    edges=TOP_LEFT, image=_PICTURE, tooltip_id=_NOTE, tooltip_layout=_NOTE,
                    map_x0=_LEFT, map_x1=_LEFT + _SPAN, map_y0=_TOP, map_y1=_TOP + _SPAN),
                MAP_COORDINATES_TEXT(0x100001EF, "Map_CoordinateLabel", (21, 303, 257, 20), edges=TOP_LEFT,
                                     selectable=True),
                edges=(1, 3, 1, 3)),
            edges=ALONG_LEFT),
        edges=ALONG_LEFT, **toggled_by(0x10000017)))

_TABS = (
    TabSource("Map", (0x100001F3, "MapTab"), (0, 138), tab_page(_MAP_PAGE, 0x100001F6, "MapPage")),
    TabSource("House", (0x100001F4, "HouseTab"), (138, 138), tab_page(HOUSE_PAGE, 0x100001F7, "HousePage")),
)
WORLD_PAGE = WORLD.add(
    tabbed((0x100001F2, "RootWorld_Field"), _TOGGLE, _TABS,
           close_button(0x100001F5, "CloseWorldPanelButton", click_action=_TOGGLE), edges=STRETCH))
