"""Looking for the equip slots in a layout."""

from typing import NamedTuple

from importer.layout.classes import ITEM_LIST_TYPE
from importer.layout.element import Element
from importer.layout.equip import EQUIP_SLOTS, EquipSlot
from importer.layout.resolver import Layout


class ProbedSlot(NamedTuple):
    slot: EquipSlot
    element: Element | None

    @property
    def ok(self) -> bool:
        return self.element is not None and self.element.type == ITEM_LIST_TYPE


def probe_slots(layout: Layout) -> list[ProbedSlot]:
    """Each slot as a controller would find it, beneath the layout's root; a prototype with its id does not count."""
    root = layout.root() if layout.elements else None
    return [ProbedSlot(slot, root and root.find(slot.id)) for slot in EQUIP_SLOTS]
