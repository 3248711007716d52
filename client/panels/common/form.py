"""StockForm: a window that retail has no layout for, put together from the dats' stock elements.

Where the dats lack one of those, a plain coloured box takes its place, so a form works on any dats.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PIL import Image, ImageOps

from importer.layout import Element
from importer.layout.anchoring import Rect, Size
from importer.layout.element import as_stored
from importer.records.layout import ElementDesc
from importer.widgets import Widget, WidgetFactory
from importer.widgets.button import Button
from importer.widgets.canvas import Box, Canvas, Sprite
from importer.widgets.events import Key
from importer.widgets.ids import Prop
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text

W = TypeVar("W", bound=Widget)
T = TypeVar("T", bound=Text)

GOLD, GREY, RED = 0xFFFFDC78, 0xFFB4B4B4, 0xFFFF8C78
BUTTON_HEIGHT, ENTRY_HEIGHT, ROW_HEIGHT = 32, 24, 20

# Each is a layout, one of its roots, and an element within that.
_FRAME = 0x21000009, 0x1000001F, 0x10000451
_BUTTON = 0x21000009, 0x1000001F, 0x1000002C
_CHECKBOX = 0x2100002B, 0x10000218, 0x10000219
_SCROLLBAR = 0x21000009, 0x100004A7, 0x10000026
_FRAME_CONTENTS = 0x10000020

_BORDER, _FRAME_FILL, _WELL_FILL, _BUTTON_FILL = "#8C7446", "#1E1A16", "#0C0A08", "#5A1E14"
_SELECTED_FILL = 0xFF4A3A1E
_LEFT, _MIDDLE = 2, 1


def _plain_box(size: Size, fill: str) -> Sprite:
    return Sprite(ImageOps.expand(Image.new("RGBA", (size[0] - 2, size[1] - 2), fill), 1, _BORDER))


class _ListRow(Button):
    def draw_under_text(self, canvas: Canvas, x: int, y: int, clip: Box) -> None:
        if self.highlighted:
            canvas.fill(_SELECTED_FILL, (x, y, x + self.width, y + self.height), clip)


class _PlainCheckbox(Button):
    def draw_under_text(self, canvas: Canvas, x: int, y: int, clip: Box) -> None:
        top = y + self.height // 2 - 6
        canvas.fill(GREY, (x, top, x + 12, top + 12), clip)
        canvas.fill(GOLD if self.highlighted else 0xFF000000, (x + 1, top + 1, x + 11, top + 11), clip)


class StockForm:
    """Each method adds a widget at a place within `root`, which the caller puts on a desktop."""

    def __init__(self, factory: WidgetFactory, size: Size) -> None:
        self._factory = factory
        self._entries: list[Text] = []
        self._next_id = 0x7F000000
        self._copies: list[tuple[Widget, tuple[int, int, int]]] = []
        self._assets = factory.assets
        if frame := self._stock(*_FRAME):
            self.root = factory.create(frame, lambda child: child.id == _FRAME_CONTENTS)
            self.root.place(0, 0, *size)
            self._copies.append((self.root, _FRAME))
        else:
            self.root = self._blank(Widget, (0, 0, *size))
            self.root.set_image(_plain_box(size, _FRAME_FILL))
        self.root.set(Prop.BLOCKS_CLICKS, True)

    def follow_dats(self) -> None:
        """Takes the new art if the dats have changed. The widgets stay the same objects, since callers hold them."""
        if self._assets is self._factory.assets:
            return
        self._assets = self._factory.assets
        for widget, place in self._copies:
            if element := self._stock(*place):
                widget.take_element(element)
        for widget in list(self.root.walk()):
            widget.restyled()
        self.root.invalidate()

    def label(self, rect: Rect, text: str = "", color: int | None = None) -> Text:
        label = self._add(self._blank(Text, rect), rect)
        label.text, label.color = text, color
        return label

    def button(self, x: int, y: int, width: int, caption: str, on_click: Callable[[], object] | None = None) -> Button:
        rect = x, y, width, BUTTON_HEIGHT
        if (button := self._copy(_BUTTON, Button)) is None:
            button = self._one_line(Button, rect, _MIDDLE)
            button.set_image(_plain_box(rect[2:], _BUTTON_FILL))
        button.set(Prop.CAPTION, None)
        button.text, button.on_click, button.enabled = caption, on_click, True
        return self._add(button, rect)

    def checkbox(self, x: int, y: int, width: int, caption: str) -> Button:
        """It is ticked while `highlighted`."""
        if (box := self._copy(_CHECKBOX, Button)) is None:
            box = self._one_line(_PlainCheckbox, (x, y, width, ROW_HEIGHT))
            box.set(Prop.MARGIN_LEFT, 18)
        box.set(Prop.TOGGLES, True)
        box.text = caption
        return self._add(box, (x, y, width, box.height))

    def entry(self, x: int, y: int, width: int, entry_class: type[T]) -> T:
        rect = x, y, width, ENTRY_HEIGHT
        entry = self._one_line(entry_class, rect)
        entry.set_image(_plain_box(rect[2:], _WELL_FILL))
        entry.set(Prop.EDITABLE, True)
        self._entries.append(entry)
        return self._add(entry, rect)

    def list_box(self, rect: Rect) -> ListBox:
        """Fill it with `show_rows`."""
        x, y, width, height = rect
        self._add(self._blank(Widget, rect), rect).set_image(_plain_box(rect[2:], _WELL_FILL))
        bar = self._copy(_SCROLLBAR, Widget)
        inner = x + 1, y + 1, width - 2 - (bar.width if bar else 0), height - 2
        box = self._add(self._blank(ListBox, inner), inner)
        if bar:
            bar.id = self._new_id()  # A list finds its bar by id, and a form may have several.
            self._add(bar, (x + 1 + box.width, y + 1, bar.width, box.height))
            box.set(Prop.VERTICAL_SCROLLBAR, bar.id)
        box.connect()
        return box

    def show_rows(self, box: ListBox, texts: Sequence[str], selected: int | None = None) -> None:
        if [row.text for row in box.rows if isinstance(row, Text)] != list(texts):
            rows = [self._one_line(_ListRow, (0, 0, box.width, ROW_HEIGHT)) for _ in texts]
            for row, text in zip(rows, texts, strict=True):
                row.text = text
            box.set_rows(rows)
        box.select(selected)
        if selected is not None:
            box.reveal(selected)

    def move_focus(self, key: Key) -> bool:
        """Tab goes to the next entry, and with Shift to the one before. Returns whether the key was Tab."""
        entries = [entry for entry in self._entries if entry.showing]
        if key.name == "tab" and entries:
            index = next((i for i, entry in enumerate(entries) if entry.focussed), 0 if key.shift else -1)
            entry = entries[(index + (-1 if key.shift else 1)) % len(entries)]
            entry.focus()
            entry.select(0, len(entry.text))
        return key.name == "tab"

    def _one_line(self, text_class: type[W], rect: Rect, justify: int = _LEFT) -> W:
        text = self._blank(text_class, rect)
        style = {Prop.ONE_LINE: True, Prop.JUSTIFY_X: justify, Prop.JUSTIFY_Y: _MIDDLE}
        for key, value in (style | {Prop.MARGIN_LEFT: 5, Prop.MARGIN_RIGHT: 5}).items():
            text.set(key, value)
        return text

    def _stock(self, layout_id: int, root_id: int, element_id: int) -> Element | None:
        root = self._factory.layouts.top_level(layout_id, root_id)
        return root.find(element_id) if root else None

    def _copy(self, place: tuple[int, int, int], widget_class: type[W]) -> W | None:
        element = self._stock(*place)
        widget = self._factory.create(element) if element else None
        if not isinstance(widget, widget_class):
            return None
        self._copies.append((widget, place))
        return widget

    def _blank(self, widget_class: type[W], rect: Rect) -> W:
        widget = widget_class(as_stored(0, ElementDesc(self._new_id(), 0, 0, 0, *rect)), self._factory)
        widget.start()
        return widget

    def _new_id(self) -> int:
        self._next_id += 1
        return self._next_id

    def _add(self, widget: W, rect: Rect) -> W:
        widget.anchored = False
        self.root.add(widget)
        widget.place(*rect)
        return widget
