"""Building widget trees from layouts, through a registry of one widget class per element Type."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from importer.ids import format_id
from importer.layout import Element, Layouts
from importer.layout.classes import ITEM_LIST_TYPE
from importer.layout.resolver import LayoutError
from importer.widgets.assets import Assets
from importer.widgets.button import Button, Checkbox, GroupBox
from importer.widgets.handles import Dragbar, Resizebar
from importer.widgets.item_list import ItemList
from importer.widgets.items import CELL_TYPE, ItemCell
from importer.widgets.listbox import ListBox
from importer.widgets.menu import Menu
from importer.widgets.meter import Meter
from importer.widgets.options import KeyRow, OptionBitfield, OptionMenu, OptionSlider
from importer.widgets.panel import Panel, SlumlordPanel
from importer.widgets.scrollbar import Scrollbar
from importer.widgets.text import Text
from importer.widgets.widget import Field, Viewport, Widget

WIDGET_CLASSES: dict[int, type[Widget]] = {
    1: Button,
    2: Dragbar,
    3: Field,
    5: ListBox,
    6: Menu,
    7: Meter,
    8: Panel,
    9: Resizebar,
    11: Scrollbar,
    12: Text,
    13: Viewport,
    17: GroupBox,
    ITEM_LIST_TYPE: ItemList,
    CELL_TYPE: ItemCell,
    0x10000013: SlumlordPanel,
    0x10000034: KeyRow,
    0x10000035: Checkbox,
    0x10000037: OptionSlider,
    0x10000038: OptionMenu,
    0x10000044: OptionBitfield,
}

MAX_WIDGETS = 100_000
"""In one tree, counting the cells that its lists make."""
# A window's list makes cells, and a cell could hold a list of the same cells.
_MAX_NESTED_BUILDS = 3


def widget_class(element_type: int) -> type[Widget]:
    return WIDGET_CLASSES.get(element_type, Widget)


class WidgetFactory:
    def __init__(self, layouts: Layouts) -> None:
        self.layouts = layouts
        self.assets = Assets(layouts)
        self._nested_builds = 0
        self._built = 0

    def build(self, layout_id: int, element_id: int | None = None) -> Widget:
        """One element, by default the layout's root, and its descendants. Nothing else in the layout is built."""
        return self.create(self.layouts.element(layout_id, element_id))

    def template(self, layout_id: int, element_id: int, as_type: int | None = None) -> Widget | None:
        """A fresh copy of a prototype, such as a row or a popup; None if the dats lack it."""
        element = self.layouts.top_level(layout_id, element_id)
        if element is None or self._nested_builds >= _MAX_NESTED_BUILDS:
            return None
        return self.create(element._replace(type=as_type) if as_type else element)

    def create(self, element: Element, leave_out: Callable[[Element], bool] | None = None) -> Widget:
        """The widgets of a resolved element, less any descendants that `leave_out` picks."""
        with self._building():
            root = self._create(element, leave_out)
            for widget in list(root.walk()):
                widget.connect()
        return root

    @contextmanager
    def _building(self) -> Iterator[None]:
        if not self._nested_builds:
            self._built = 0
        self._nested_builds += 1
        try:
            yield
        finally:
            self._nested_builds -= 1

    def _create(self, element: Element, leave_out: Callable[[Element], bool] | None) -> Widget:
        self._built += 1
        if self._built > MAX_WIDGETS:
            raise LayoutError(f"Element {format_id(element.id)} is in a tree of more than {MAX_WIDGETS:,} widgets")
        widget = widget_class(element.type)(element, self)
        for child in element.children:
            if not (leave_out and leave_out(child)):
                widget.add(self._create(child, leave_out))
        widget.start()
        return widget
