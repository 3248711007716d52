"""Which cells a server counts as in view of the player. It keeps the client up to date only on what stands in those."""

from importer.scene.coordinates import blocks_apart, is_indoors
from importer.scene.terrain.landscape import Landscape


class VisibleCells:
    """ACE's rule: a room's visible cells; and, from where the outdoors shows, all such places in the 3 x 3 blocks."""

    def __init__(self, landscape: Landscape, cell: int) -> None:
        room = landscape.room(cell) if is_indoors(cell) else None
        self._landscape, self._block = landscape, cell >> 16
        self._rooms = {cell, *room.visible_cells} if room else {cell}
        self._underground: dict[int, bool] = {}
        self._looks_out = not self._is_underground(cell)

    def includes(self, cell: int) -> bool:
        near = self._looks_out and blocks_apart(cell >> 16, self._block) <= 1
        return cell in self._rooms or (near and not self._is_underground(cell))

    def is_cut_off_from(self, cell: int) -> bool:
        """Dungeons reach far outside their blocks, so what was left in one may seem to stand in the next."""
        return cell >> 16 != self._block and (not self._looks_out or self._is_underground(cell))

    def _is_underground(self, cell: int) -> bool:
        """A room that the dats lack counts as above ground, so that its objects are kept."""
        if cell not in self._underground:
            self._underground[cell] = not self._landscape.sees_outside(cell) and self._landscape.room(cell) is not None
        return self._underground[cell]
