"""A panel page that is a row of tabs over pages of its own, and the scrolling list that such pages hold."""

from typing import Any

from importer.sample.ui.art import chrome
from importer.sample.ui.layouts.buttons import TAB_23, close_button
from importer.sample.ui.layouts.frames import STONE_TILE
from importer.sample.ui.layouts.scrollbars import V_SCROLLBAR
from importer.sample.ui.vocabulary import (
    ALONG_RIGHT,
    ALONG_TOP,
    FIELD,
    LIST_BOX,
    PANEL,
    STRETCH,
    ElementSource,
    Maker,
    row_templates,
    tab_pages,
)

PAGE = (0, 0, 300, 337)
Named = tuple[int, str]

# fmt: off


def tabbed(root: Named, close: Named, action: int, *tabs: tuple[str, Named, Maker, Named]) -> ElementSource:
    """Each tab is its caption, its own id and name, its page's base, and its page's id and name."""
    width = 276 // len(tabs)
    return PANEL(*root, (0, 0, 300, 362),
        FIELD(0x1000008D, "TabBackground", (0, 0, 300, 25), image=chrome.title_bar((32, 25)), edges=ALONG_TOP),
        *(TAB_23(*tab, (width * n, 0, width, 23), entry=caption) for n, (caption, tab, _, _) in enumerate(tabs)),
        close_button(*close, 276, click_action=action),
        *(base(*page, (0, 25, *PAGE[2:]), edges=STRETCH) for _, _, base, page in tabs),
        image=STONE_TILE, edges=STRETCH, pages=tab_pages(*((tab[0], page[0]) for _, tab, _, page in tabs)),
        visibility_toggle_input_action=action, visibility_toggle_toggle_type=1)


def scrolling_list(
    box: Named, bar: Named, rect: tuple[int, int, int, int], *rows: Maker, **more: Any
) -> list[ElementSource]:
    """`rect` includes the scrollbar, which is 16 wide."""
    x, y, width, height = rect
    return [
        LIST_BOX(*box, (x, y, width - 16, height), edges=STRETCH, vertical_scrollbar=bar[0],
                 entry_templates=row_templates(*rows), **more),
        V_SCROLLBAR(*bar, (x + width - 16, y, 16, height), edges=ALONG_RIGHT),
    ]
