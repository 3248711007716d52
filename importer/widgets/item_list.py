"""ItemList: a grid of cells. Only those in view exist, so a list of thousands costs no more than a short one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar, overload

from importer.widgets.events import Dragged, DropAnswer, Pointer
from importer.widgets.ids import Prop
from importer.widgets.items import CELL_LAYOUT, CELL_TYPE, CellContent, ItemCell
from importer.widgets.listbox import Grid
from importer.widgets.repeater import Repeater
from importer.widgets.scrollable import Scrollable, X, Y
from importer.widgets.widget import DropTarget

T = TypeVar("T")

_MOST_IN_VIEW = 2000
_DRAG_SCROLL_PROPERTIES = {
    X: (Prop.DRAG_SCROLLS_X, Prop.DRAG_SCROLL_MARGIN_X),
    Y: (Prop.DRAG_SCROLLS_Y, Prop.DRAG_SCROLL_MARGIN_Y),
}


class OnDemand(Sequence[T]):
    """A sequence whose members are worked out when they are asked for."""

    def __init__(self, length: int, make: Callable[[int], T]) -> None:
        self._indices, self._make = range(length), make

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: Any) -> Any:
        chosen = self._indices[index]
        return list(map(self._make, chosen)) if isinstance(chosen, range) else self._make(chosen)


class ItemList(Scrollable):
    """It stores no cells, but makes them from a template in the cell layout."""

    retail_class = "UIElement_ItemList"

    on_cell_press: Callable[[int, Pointer], None] | None = None
    judge_drop: Callable[[int, object], DropAnswer] | None = None
    """What dropping a payload on the cell with this index would do."""
    on_drop: Callable[[int, object], None] | None = None
    numbered_cells = 0
    """How many of the first cells show their shortcut digit while empty, if the cell template has such digits."""

    _drag_scroll: tuple[tuple[int, int], Repeater] | None = None
    _contents: Sequence[CellContent | None] = ()
    _size: int | None = None
    _started = False

    def start(self) -> None:
        super().start()
        template = self.factory.layouts.top_level(CELL_LAYOUT, self.get(Prop.CELL_TEMPLATE, 0))
        self._cell_size = (max(template.width, 1), max(template.height, 1)) if template else (1, 1)
        self._has_template = template is not None
        self._made: dict[int, ItemCell] = {}
        self._spare: list[ItemCell] = []
        self._started = True
        self._arrange()

    def show(self, contents: Sequence[CellContent | None], size: int | None = None) -> None:
        """Fills the first cells and empties the rest. `size` replaces the layout's number of cells.

        Only the contents in view are looked at, now and on scrolling, so they may be an `OnDemand`.
        """
        self._contents, self._size = contents, size
        self._arrange()

    @property
    def cells(self) -> Sequence[ItemCell]:
        """A cell that is out of view stands for its index only until the list next changes or scrolls."""
        return OnDemand(self._grid.size if self._started and self._made else 0, self._cell)

    def reveal(self, index: int) -> None:
        for axis, start in enumerate(self._corner(index)):
            self.scroll_into_view(start, start + self._cell_size[axis], axis)

    def step_size(self, axis: int) -> int:
        return self._cell_size[axis] if self._started else 1

    def resized(self) -> None:
        self._arrange()

    def scrolled(self) -> None:
        self._arrange()

    def drag_hovered(self, dragged: Dragged, pointer: Pointer | None, now: float) -> None:
        """A drag that rests near an end of the list scrolls it that way."""
        scrolls = self.get(Prop.SPELLS_DRAG_SCROLL if dragged.is_spell else Prop.ITEMS_DRAG_SCROLL)
        if (edge := self._edge_at(pointer) if pointer and scrolls else None) is None:
            self._drag_scroll = None
            return
        if self._drag_scroll is None or self._drag_scroll[0] != edge:
            delay = self.get(Prop.DRAG_SCROLL_SECONDS, 0.4)
            self._drag_scroll = edge, Repeater(delay, delay)
        if self._drag_scroll[1].is_due(now):
            axis, direction = edge
            distance = self.get(Prop.DRAG_SCROLL_DISTANCE, self._cell_size[axis])
            self.scroll_to(self.scroll[axis] + direction * distance, axis)

    def _edge_at(self, pointer: Pointer) -> tuple[int, int] | None:
        """The axis and the direction, for a point within a drag-scroll margin."""
        for axis, (enabled, margin_property) in _DRAG_SCROLL_PROPERTIES.items():
            along, margin = self.local(pointer)[axis], self.get(margin_property, self._cell_size[axis])
            if self.get(enabled) and not margin <= along < self.rect[2 + axis] - margin:
                return axis, -1 if along < margin else 1
        return None

    def _cell_count(self) -> int:
        size: int = self.get(Prop.CELL_COUNT, -1) if self._size is None else self._size
        if size < 0:
            across, down = (max(self.rect[2 + axis] // self._cell_size[axis], 1) for axis in (X, Y))
            columns = self.get(Prop.MAX_COLUMNS, 1)
            filling = across if columns < 0 else max(columns, 1) * down
            size = max(len(self._contents) + bool(self.get(Prop.KEEPS_AN_EMPTY_CELL)), filling)
        return max(size, len(self._contents)) * self._has_template

    def _corner(self, index: int) -> tuple[int, int]:
        column, line = self._grid.place_of(index)
        return column * self._cell_size[X], line * self._cell_size[Y]

    def _in_view(self) -> list[int]:
        grid, spans = self._grid, []
        for axis, most in (X, grid.columns), (Y, grid.lines):
            start, size = self.scroll[axis], self._cell_size[axis]
            spans.append(range(start // size, min(-(-(start + self.rect[2 + axis]) // size), most)))
        columns = spans[X][:_MOST_IN_VIEW]
        lines = spans[Y][: _MOST_IN_VIEW // max(len(columns), 1)]
        return [index for line in lines for column in columns if (index := grid.index_at(column, line)) < grid.size]

    def _arrange(self) -> None:
        if not self._started:
            return
        self._grid = grid = Grid.of(self, self._cell_count())
        self._set_content_size(grid.columns * self._cell_size[X], grid.lines * self._cell_size[Y])
        in_view = self._in_view()
        for index in self._made.keys() - in_view:
            self._spare.append(cell := self._made.pop(index))
            self.remove(cell)
        for index in in_view:
            if index not in self._made and not self._make(index):
                break
            self._fill(index)
        self._update_bars()

    def _cell(self, index: int) -> ItemCell:
        if index not in self._made:
            self._make(index)
            self._fill(index)
        return self._made[index]

    def _make(self, index: int) -> bool:
        template = CELL_LAYOUT, self.get(Prop.CELL_TEMPLATE, 0)
        cell = self._spare.pop() if self._spare else self.factory.template(*template, as_type=CELL_TYPE)
        if not isinstance(cell, ItemCell):
            return False
        cell.anchored, cell.on_press = False, partial(self._cell_pressed, index)
        cell.drop_target = DropTarget(partial(self._judge, index), partial(self._drop, index), cell.drop_feedback)
        if not self.get(Prop.ALLOWS_DRAGGING, True):
            cell.drag_source = None
        self._made[index] = cell
        self.add(cell)
        return True

    def _fill(self, index: int) -> None:
        cell, (x, y) = self._made[index], self._corner(index)
        cell.move(x - self.scroll[X], y - self.scroll[Y])
        content = self._contents[index] if index < len(self._contents) else None
        cell.show(content, index if index < self.numbered_cells else None)

    def _cell_pressed(self, index: int, pointer: Pointer) -> None:
        if self.on_cell_press:
            self.on_cell_press(index, pointer)

    def _judge(self, index: int, payload: object) -> DropAnswer:
        return self.judge_drop(index, payload) if self.judge_drop else None

    def _drop(self, index: int, payload: object) -> None:
        if self.on_drop:
            self.on_drop(index, payload)
