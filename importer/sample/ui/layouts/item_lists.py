"""The base of every item list."""

from typing import Any

from importer.sample.ui.vocabulary import Layout, Maker, Part, Rect, game_class

ITEM_LISTS = Layout(0x2100003D)
GROWS = -1

# fmt: off
ITEM_LIST = ITEM_LISTS.add(
    game_class(0x31)(0x10000339, "ItemList_Generic", (0, 0, 32, 32),
        container=True, allow_dragging=True, is_container=False, is_shortcut=False, is_vendor=False,
        at_least_one_empty_slot=False, single_selection=False, unnamed_5c=False, unnamed_5d=False))
# fmt: on


def slot(element_id: int, name: str, rect: Rect, cell: Maker, **more: Any) -> Part:
    """A list of exactly one cell."""
    return ITEM_LIST(element_id, name, rect, item_slot_id=cell, fixed_list_size=1, max_columns=1, max_rows=1, **more)
