"""The base of every item list."""

from typing import Any

from importer.sample.ui.layouts.cells import GENERIC_CELL
from importer.sample.ui.layouts.scrollbars import H_SCROLLBAR
from importer.sample.ui.vocabulary import (
    ALONG_BOTTOM,
    ALONG_TOP,
    TOP_LEFT,
    Edges,
    ElementSource,
    Keywords,
    LayoutSource,
    Named,
    game_class,
)

ITEM_LISTS = LayoutSource(0x2100003D)
GROWS = -1
ONE_CELL: Keywords = {"fixed_list_size": 1, "max_columns": 1, "max_rows": 1, "container": True}
ONE_ROW: Keywords = {"listbox_horizontal": True, "max_columns": GROWS}
TAKES_DROPS: Keywords = {"container": True, "at_least_one_empty_slot": True}

# fmt: off
ITEM_LIST = ITEM_LISTS.add(
    game_class(0x31)(0x10000339, "ItemList_Generic", (0, 0, 32, 32), edges=TOP_LEFT, item_slot_id=GENERIC_CELL,
        fixed_list_size=GROWS, allow_dragging=True, is_container=False, is_shortcut=False, is_vendor=False,
        at_least_one_empty_slot=False, single_selection=False, drag_scroll_item_scrolling=False,
        drag_scroll_spell_scrolling=False))


def item_row(items: Named, bar: Named, at: tuple[int, int], width: int, gap: int, edges: Edges = ALONG_TOP,
             **more: Any) -> list[ElementSource]:
    """One row of cells that grows sideways, and its scrollbar `gap` pixels beneath it."""
    x, y = at
    list_id, list_name = items
    return [ITEM_LIST(list_id, list_name, (x, y, width, 32), horizontal_scrollbar=bar[0], edges=edges, **ONE_ROW,
                      **more),
            H_SCROLLBAR(*bar, (x, y + 32 + gap, width, 16), edges=ALONG_BOTTOM)]
