"""The tab base, and the panel page that is a row of tabs over pages of its own."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from importer.sample.ui.art import chrome
from importer.sample.ui.art.chrome import CRIMSON
from importer.sample.ui.layouts.frames import cropped
from importer.sample.ui.layouts.text_styles import TAB_FONT
from importer.sample.ui.vocabulary import (
    ALONG_TOP,
    FIELD,
    PANEL,
    STRETCH,
    TOP_LEFT,
    TOP_RIGHT,
    Base,
    Box,
    Edges,
    ElementSource,
    LayoutSource,
    Named,
    passing,
    tab_pages,
    toggled_by,
)

TABS = LayoutSource(0x2100004D)
TALL_PAGE = (0, 0, 300, 600)
"""Retail lays most pages out at this size. The panel host shrinks them to 362 by their edge modes."""
_PLATES = {"Closed": chrome.plate((100, 25), chrome.CHARCOAL), "Open": chrome.plate((100, 25), CRIMSON, "hover")}


class TabSource(NamedTuple):
    caption: str
    tab: Named
    span: tuple[int, int]
    """The tab's x and width."""
    page: ElementSource


def _third(element_id: int, name: str, x: int, width: int, edges: Edges) -> ElementSource:
    rect = x, 0, width, 25
    return FIELD(
        element_id, name, rect, edges=edges, states={state: cropped(plate, rect) for state, plate in _PLATES.items()}
    )


# fmt: off
PANEL_TAB = TABS.add(
    TAB_FONT(0x1000043A, "PanelTabTemplate", (0, 0, 100, 25),
        _third(0x10000439, "LeftEnd", 0, 17, TOP_LEFT),
        _third(0x100000E9, "middle", 17, 66, ALONG_TOP),
        _third(0x10000215, "RightEnd", 83, 17, TOP_RIGHT),
        edges=STRETCH, default="Closed", states=passing("Closed", "Open"), draw_after_children=True))


def tab_page(base: Base, element_id: int, name: str, rect: Box = (0, 25, 300, 575), **more: Any) -> ElementSource:
    return base(element_id, name, rect, edges=STRETCH, **more)


def tabbed(root: Named, action: int, tabs: Sequence[TabSource], *others: ElementSource, edges: Edges,
           tab_edges: Edges = ALONG_TOP, omit_closed: bool = False) -> ElementSource:
    return PANEL(*root, TALL_PAGE,
        *(PANEL_TAB(*tab, (x, 0, width, 25), edges=tab_edges, entry=caption) for caption, tab, (x, width), _ in tabs),
        *others,
        *(each.page for each in tabs),
        edges=edges, pages=tab_pages(*((each.tab[0], each.page.id) for each in tabs), omit_closed=omit_closed),
        **toggled_by(action))
