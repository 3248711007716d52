"""ListBox: rows made at run time from templates, in a grid that scrolls."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import NamedTuple

from importer.layout import Element
from importer.widgets.button import Button
from importer.widgets.events import Pointer
from importer.widgets.hosts import FactoryHost
from importer.widgets.ids import Prop, State
from importer.widgets.scrollable import Scrollable, X, Y
from importer.widgets.widget import Widget


class Grid(NamedTuple):
    """How a list's rows fall into columns and lines."""

    size: int
    columns: int
    lines: int
    fills_across: bool

    @classmethod
    def of(cls, box: Widget, count: int) -> "Grid":
        """A negative limit means none. Where the two limits cannot both be kept, that on columns is."""
        max_columns, max_rows = box.get(Prop.MAX_COLUMNS), box.get(Prop.MAX_ROWS, -1)
        fills_across = bool(box.get(Prop.FILLS_ACROSS))
        if max_rows > 0 and (max_columns is None or (max_columns < 0 and not fills_across)):
            return cls(count, max(-(-count // max_rows), 1), min(count, max_rows), False)
        max_columns = 1 if max_columns is None else max_columns
        columns = max(count if max_columns < 0 else min(max_columns, count), 1)
        return cls(count, columns, -(-count // columns), fills_across)

    def place_of(self, index: int) -> tuple[int, int]:
        """The column and the line."""
        return divmod(index, self.columns)[::-1] if self.fills_across else divmod(index, self.lines)

    def index_at(self, column: int, line: int) -> int:
        return line * self.columns + column if self.fills_across else column * self.lines + line


class ListBox(Scrollable):
    retail_class = "UIElement_ListBox"

    on_select: Callable[[int], None] | None = None
    on_activate: Callable[[int], None] | None = None
    """Hears the index of a row that is double-clicked."""
    selected: int | None = None
    _grid_shape = 0, 0

    def __init__(self, element: Element, factory: FactoryHost[Widget]) -> None:
        super().__init__(element, factory)
        self.rows: list[Widget] = []

    def make_row(self, template: int = 0) -> Widget | None:
        """A new row from one of the list's templates, for `set_rows`; None if the dats lack it."""
        templates = self.get(Prop.ROW_TEMPLATES, ())
        if template >= len(templates):
            return None
        layout_id = templates[template].get(Prop.TEMPLATE_LAYOUT) or self.element.layers[0].layout
        row = self.factory.template(layout_id, templates[template].get(Prop.TEMPLATE_ELEMENT, 0))
        if row and row.state == State.BASE:  # Most row templates have no default state, and their colours in Normal.
            row.set_state(self.get(Prop.ROW_NORMAL_STATE, State.NORMAL))
        return row

    def set_rows(self, rows: Iterable[Widget]) -> None:
        self.select(None)
        rows = list(rows)
        for row in self.rows:
            row.parent = None
        self.children = [child for child in self.children if child.parent] + rows
        for row in rows:
            row.parent, row.anchored = self, False
        self.rows = rows
        self.invalidate()
        self.arrange()

    def set_row_count(self, count: int, template: int = 0) -> list[Widget]:
        """Makes or drops rows at the end until there are `count`, and returns them all."""
        if count != len(self.rows):
            made = (self.make_row(template) for _ in range(count - len(self.rows)))
            self.set_rows([*self.rows[:count], *filter(None, made)])
        return self.rows

    def arrange(self) -> None:
        """Lays the rows out. Call it after changing the size of one."""
        grid = Grid.of(self, len(self.rows))
        self._grid_shape = grid.columns, grid.lines
        cells = list(map(grid.place_of, range(grid.size)))
        widths, heights = [0] * grid.columns, [0] * grid.lines
        for row, (column, line) in zip(self.rows, cells, strict=True):
            widths[column], heights[line] = max(widths[column], row.width), max(heights[line], row.height)
        lefts, tops = list(accumulate(widths, initial=0)), list(accumulate(heights, initial=0))
        self._set_content_size(lefts[-1], tops[-1])
        for row, (column, line) in zip(self.rows, cells, strict=True):
            row.x, row.y = lefts[column] - self.scroll[X], tops[line] - self.scroll[Y]
        self.invalidate()
        self._update_bars()

    @property
    def content_size(self) -> tuple[int, int]:
        return self._content_size

    def resized(self) -> None:
        self.arrange()

    def scrolled(self) -> None:
        self.arrange()

    def step_size(self, axis: int) -> int:
        return max(self.rows[0].rect[2 + axis], 1) if self.rows else 1

    def reveal(self, index: int) -> None:
        for axis in X, Y:
            start = self.rows[index].rect[axis] + self.scroll[axis]
            self.scroll_into_view(start, start + self.rows[index].rect[2 + axis], axis)

    def select(self, index: int | None) -> None:
        if index != self.selected:
            if self.selected is not None:
                self._mark(self.rows[self.selected], False)
            self.selected = index
            if index is not None:
                self._mark(self.rows[index], True)

    def _mark(self, row: Widget, selected: bool) -> None:
        if self.get(Prop.SELECTION_SETS_STATE) and self.get(Prop.ROW_SELECTED_STATE):
            row.set_state(self.get(Prop.ROW_SELECTED_STATE if selected else Prop.ROW_NORMAL_STATE, State.NORMAL))
        elif isinstance(row, Button):
            row.highlighted = selected
        else:
            row.set_state(State.HIGHLIGHT if selected else State.NORMAL)
        if not selected and row.state == State.BASE:
            row.reset_image()

    def index_at(self, pointer: Pointer) -> int | None:
        x, y = self.local(pointer)
        if not (0 <= x < self.width and 0 <= y < self.height):
            return None
        hits = (i for i, row in enumerate(self.rows) if 0 <= x - row.x < row.width and 0 <= y - row.y < row.height)
        return next(hits, None)

    def wheel_axis(self) -> int | None:
        """Some lists, such as that of characters, have no scrollbar and can still overflow."""
        return next((axis for axis in (Y, X) if self.scroll_range(axis) and self._wheel_scrolls(axis)), None)

    def _wheel_scrolls(self, axis: int) -> bool:
        return axis in self._bars or (not self._bars and self._grid_shape[axis] > 1)

    def takes_pointer(self) -> bool:
        return bool(self.on_select or self.on_activate) or super().takes_pointer()

    def pressed_within(self, pointer: Pointer) -> None:
        index = self.index_at(pointer)
        if index is None or pointer.button != "left" or not (self.on_select or self.on_activate):
            return
        self.select(index)
        if self.on_select:
            self.on_select(index)
        if pointer.clicks == 2 and self.on_activate:
            self.on_activate(index)
