"""The cell of an item list. It shows a `CellContent`, and does not depend on the game model."""

from typing import NamedTuple

from importer.widgets.events import Dragged
from importer.widgets.icons import Icon
from importer.widgets.ids import Prop, State
from importer.widgets.meter import Meter
from importer.widgets.text import Text
from importer.widgets.widget import Widget

CELL_LAYOUT = 0x21000037
CELL_TYPE = 0x10000032

_ICON, _OVERLAYS, _NAME, _DROP_FEEDBACK = 0x1000033B, 0x1000033C, 0x10000344, 0x1000045A
_SELECTED, _QUANTITY, _WAITING, _SHORTCUT = 0x10000342, 0x100004F5, 0x10000349, 0x1000034A
_CAPACITY, _STRUCTURE = 0x10000347, 0x10000348
_OPEN, _FOR_SALE, _IN_TRADE = 0x10000450, 0x10000437, 0x10000438
_COOLDOWN_TENTHS = range(0x1000054F, 0x10000559)


class CellContent(NamedTuple):
    icon: Icon
    name: str = ""
    """The tooltip, and the label of a cell that has one."""
    payload: object = None
    """What dragging the cell carries; None if it cannot be dragged."""
    selected: bool = False
    waiting: bool = False
    open: bool = False
    for_sale: bool = False
    in_trade: bool = False
    quantity: int | None = None
    capacity: float | None = None
    structure: float | None = None
    shortcut: int | None = None
    """The index of the digit to show."""
    cooldown_tenths: int = 0
    shortcut_ghosted: bool = False
    """The digit's key does something else at present."""


_NOTHING = CellContent(Icon(0))


class ItemCell(Widget):
    retail_class = "UIElement_UIItem"

    content: CellContent | None = None
    _empty_digit: int | None = None

    def start(self) -> None:
        super().start()
        self._parts = {part.id: part for part in reversed(list(self.walk()))}
        self.drag_source = self._start_drag
        self._update()

    @property
    def drop_feedback(self) -> Widget | None:
        return self._parts.get(_DROP_FEEDBACK)

    def show(self, content: CellContent | None, empty_digit: int | None = None) -> None:
        """`empty_digit` is the index of the shortcut digit to show if there is no content."""
        if (content, empty_digit) != (self.content, self._empty_digit):
            self.content, self._empty_digit = content, empty_digit
            self._update()

    def _start_drag(self) -> Dragged | None:
        if self.content is None or self.content.payload is None:
            return None
        return Dragged(self.content.payload, self.content.icon.bare(self.factory.assets), self.content.icon.is_spell)

    def _update(self) -> None:
        content, parts = self.content or _NOTHING, self._parts
        state = State.SLOT_FILLED if self.content else State.SLOT_EMPTY
        self.tooltip = content.name
        if icon := parts.get(_ICON):
            icon.set_state(state)
            if self.content:
                icon.set_image(content.icon.whole(self.factory.assets))
            else:
                icon.reset_image()
        if overlays := parts.get(_OVERLAYS):
            overlays.set_state(state)
        shown = {
            _SELECTED: content.selected or content.quantity is not None,
            _WAITING: content.waiting,
            _OPEN: content.open,
            _FOR_SALE: content.for_sale,
            _IN_TRADE: content.in_trade,
            _QUANTITY: content.quantity is not None,
            _CAPACITY: content.capacity is not None,
            _STRUCTURE: content.structure is not None,
        } | {part_id: content.cooldown_tenths == tenths for tenths, part_id in enumerate(_COOLDOWN_TENTHS, 1)}
        for part_id, visible in shown.items():
            if (part := parts.get(part_id)) and part.visible != visible:
                part.visible = visible
        # Retail keeps the quantity inside the selection frame, so the frame may have to show without its picture.
        if (frame := parts.get(_SELECTED)) and frame.visible:
            if content.selected:
                frame.reset_image()
            else:
                frame.set_image(0)
        self._update_values(content)

    def _update_values(self, content: CellContent) -> None:
        parts = self._parts
        for part_id, level in (_CAPACITY, content.capacity), (_STRUCTURE, content.structure):
            if level is not None and isinstance(meter := parts.get(part_id), Meter):
                meter.level = level
        if content.quantity is not None and isinstance(quantity := parts.get(_QUANTITY), Text):
            # Four digits do not fit, and a figure with its start cut off would mislead.
            quantity.text = str(content.quantity) if content.quantity < 1000 else f"{content.quantity // 1000}k"
        if isinstance(name := parts.get(_NAME), Text):
            name.text = content.name
        if digit := parts.get(_SHORTCUT):
            self._update_digit(digit, content)

    def _update_digit(self, digit: Widget, content: CellContent) -> None:
        if self.content is None:
            index, images = self._empty_digit, digit.get(Prop.EMPTY_SHORTCUT_DIGITS, ())
        else:
            ghosted = content.shortcut_ghosted and digit.get(Prop.GHOSTED_SHORTCUT_DIGITS)
            index, images = content.shortcut, ghosted or digit.get(Prop.SHORTCUT_DIGITS, ())
        digit.visible = index is not None and index < len(images)
        if digit.visible:
            digit.set_image(images[index])
