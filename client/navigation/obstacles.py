"""What the server has put in the way, as it stood when planning began."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from client.physics.outdoors import cell_keys, cell_span
from client.physics.shapes import Box, Shape
from client.physics.solids import Solid, shapes_within

_WIDEST = 200.0  # Metres. A solid wider than this is a damaged record, and would fill the grid.


class ObstacleGrid:
    """Solids by land cell. Called with a box, it gives the shapes within, as the physics asks for them."""

    def __init__(self, solids: Iterable[Solid] = ()) -> None:
        self._cells: defaultdict[tuple[int, int], list[Solid]] = defaultdict(list)
        self.add(solids)

    def add(self, solids: Iterable[Solid]) -> None:
        for solid in solids:
            west, south, _, east, north, _ = solid.box
            if max(east - west, north - south) < _WIDEST:
                for key in cell_keys(cell_span(solid.box)):
                    self._cells[key].append(solid)

    def __call__(self, box: Box) -> list[Shape]:
        near = {id(solid): solid for key in cell_keys(cell_span(box)) for solid in self._cells.get(key, ())}
        return shapes_within(near.values(), box) if near else []


@dataclass(slots=True)
class Hindrances:
    objects: ObstacleGrid = field(default_factory=ObstacleGrid)
    #: These are among the objects too. Knowing them apart lets what they close off be refused at once.
    locked_doors: ObstacleGrid = field(default_factory=ObstacleGrid)
    #: Whether a house's barrier keeps the walker out of a cell.
    is_barred: Callable[[int], bool] = lambda cell: False
