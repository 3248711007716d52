"""The base of every item list."""

from typing import Any

from importer.sample.ui.layouts.cells import GENERIC_CELL
from importer.sample.ui.layouts.scrollbars import H_SCROLLBAR
from importer.sample.ui.vocabulary import ALONG_TOP, ElementSource, LayoutSource, Maker, Rect, game_class

ITEM_LISTS = LayoutSource(0x2100003D)
GROWS = -1

# fmt: off
ITEM_LIST = ITEM_LISTS.add(
    game_class(0x31)(0x10000339, "ItemList_Generic", (0, 0, 32, 32),
        container=True, allow_dragging=True, is_container=False, is_shortcut=False, is_vendor=False,
        at_least_one_empty_slot=False, single_selection=False, unnamed_5c=False, unnamed_5d=False))
# fmt: on


def slot(element_id: int, name: str, rect: Rect, cell: Maker, **more: Any) -> ElementSource:
    """A list of exactly one cell."""
    return ITEM_LIST(element_id, name, rect, item_slot_id=cell, fixed_list_size=1, max_columns=1, max_rows=1, **more)


def item_row(
    list_id: int, name: str, bar_id: int, bar_name: str, at: tuple[int, int], width: int, **more: Any
) -> list[ElementSource]:
    """One row of cells that grows sideways, over its scrollbar: 48 high in all."""
    x, y = at
    growing: dict[str, Any] = {"item_slot_id": GENERIC_CELL, "fixed_list_size": GROWS, "max_columns": GROWS}
    return [
        ITEM_LIST(list_id, name, (x, y, width, 32), edges=ALONG_TOP, listbox_horizontal=True,
                  horizontal_scrollbar=bar_id, at_least_one_empty_slot=True, **growing | more),
        H_SCROLLBAR(bar_id, bar_name, (x, y + 32, width, 16), edges=ALONG_TOP, hide_when_disabled=True),
    ]  # fmt: skip
