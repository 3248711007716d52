"""Where items are: in which container and slot, or worn where. Slots close up and shift as they do on the server."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from client.game.limits import MAX_ENTRIES, MAX_OBJECTS


class ItemLocation(NamedTuple):
    """In a container, or worn at an equip location. With neither, the item is not ours to keep track of."""

    container: int = 0
    slot: int = 0
    location: int = 0


NOWHERE = ItemLocation()


class SlotRow(NamedTuple):
    """A container has two rows of slots: one for items, one for packs."""

    container: int
    packs: bool


@dataclass(slots=True)
class ItemLocations:
    report_limit: Callable[[int, str], None]
    rows: dict[SlotRow, list[int]] = field(default_factory=dict)
    row_of: dict[int, SlotRow] = field(default_factory=dict)
    worn: dict[int, int] = field(default_factory=dict)

    def copy(self) -> "ItemLocations":
        rows = {row: list(guids) for row, guids in self.rows.items()}
        return ItemLocations(self.report_limit, rows, dict(self.row_of), dict(self.worn))

    def place_of(self, guid: int) -> ItemLocation:
        if row := self.row_of.get(guid):
            return ItemLocation(row.container, self.rows[row].index(guid))
        return ItemLocation(location=self.worn[guid]) if guid in self.worn else NOWHERE

    def contents(self, container: int) -> list[int]:
        rows: dict[Any, list[int]] = self.rows  # A plain tuple finds the same row, and is much quicker to make.
        return [*rows.get((container, False), ()), *rows.get((container, True), ())]

    def put(self, guid: int, place: ItemLocation, is_pack: bool = False) -> None:
        self.worn.pop(guid, None)
        if row := self.row_of.pop(guid, None):
            self.rows[row].remove(guid)
            if not self.rows[row]:
                del self.rows[row]
        if len(self.row_of) + len(self.worn) >= MAX_OBJECTS:
            self.report_limit(MAX_OBJECTS, "items in containers")
        elif place.container:
            row = SlotRow(place.container, is_pack)
            if len(guids := self.rows.setdefault(row, [])) < MAX_ENTRIES:
                self.row_of[guid] = row
                guids.insert(max(place.slot, 0), guid)
            else:
                self.report_limit(MAX_ENTRIES, "items in one container")
        elif place.location:
            self.worn[guid] = place.location

    def outermost(self, guid: int) -> int:
        """The container that holds the item at any depth, or the item itself if none does."""
        for _ in range(3):  # An item, in a pack, in a chest. The bound also ends a loop that a server describes.
            if row := self.row_of.get(guid):
                guid = row.container
        return guid
