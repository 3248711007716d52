"""Updating a list box from lines of text, reusing its rows and keeping the selection and scroll position."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from enum import IntEnum
from typing import Generic, NamedTuple, TypeVar

from importer.widgets import Widget
from importer.widgets.canvas import Sprite
from importer.widgets.ids import Prop
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text

ICON, LABEL, VALUE = 0x10000129, 0x1000012A, 0x1000012B

K = TypeVar("K", bound=Hashable)


class Tone(IntEnum):
    """An index into a text's list of colours."""

    PLAIN = 0
    RAISED = 1
    LOWERED = 2


class Line(NamedTuple, Generic[K]):
    template: int
    texts: Mapping[int, str]
    """By the id of the row, or of an element in it."""
    key: K | None = None
    """What the line stands for. One with none, such as a heading, cannot be chosen."""
    icon: Sprite | None = None
    tone: Tone = Tone.PLAIN
    """The colour of its VALUE."""


def tone_of(base: int, current: int) -> Tone:
    return Tone.RAISED if current > base else Tone.LOWERED if current < base else Tone.PLAIN


class Rows(Generic[K]):
    chosen: K | None = None
    on_new_row: Callable[[K, Widget], None] | None = None
    """For binding the buttons and entries in a row."""

    def __init__(self, box: ListBox, on_choose: Callable[[], object] | None = None, icon_id: int = ICON) -> None:
        self.box = box
        self._on_choose = on_choose
        self._icon_id = icon_id
        self._keys: list[K | None] = []
        self._made: dict[tuple[int, object], Widget] = {}
        box.on_select = self._select

    def show(self, lines: Iterable[Line[K]]) -> None:
        kept, self._made, self._keys = self._made, {}, []
        for line in lines:
            identity = line.template, tuple(line.texts.values()) if line.key is None else line.key
            if identity not in self._made and (row := kept.get(identity) or self._make(line)):
                self._made[identity] = row
                self._keys.append(line.key)
                self._fill(row, line)
        if (rows := list(self._made.values())) != self.box.rows:
            self.box.set_rows(rows)
        self.choose(self.chosen)

    def row(self, key: K) -> Widget | None:
        return self.box.rows[self._keys.index(key)] if key in self._keys else None

    def choose(self, key: K | None) -> None:
        self.chosen = key if key in self._keys else None
        self.box.select(None if self.chosen is None else self._keys.index(key))

    def _select(self, index: int) -> None:
        self.choose(self._keys[index])
        if self._on_choose:
            self._on_choose()

    def _make(self, line: Line[K]) -> Widget | None:
        row = self.box.make_row(line.template)
        if row and line.key is not None and self.on_new_row:
            self.on_new_row(line.key, row)
        return row

    def _fill(self, row: Widget, line: Line[K]) -> None:
        for element_id, words in line.texts.items():
            text = row if row.id == element_id else row.find(element_id)
            if isinstance(text, Text) and not text.focussed:
                text.text = words
                if element_id == VALUE:
                    text.color = toned_color(text, line.tone)
        if line.icon and (place := row.find(self._icon_id)):
            place.set_image(_fitted(line.icon, place))


def toned_color(text: Text, tone: Tone) -> int | None:
    """The second and third of a text's colours are for headings, or for figures that spells have changed."""
    colors: list[int] = text.get(Prop.FONT_COLORS, [])
    return colors[tone] if 0 < tone < len(colors) else None


def _fitted(icon: Sprite, place: Widget) -> Sprite:
    side = min(place.width, place.height)
    if not 0 < side < icon.image.height:
        return icon
    return place.factory.assets.cached((icon, side), lambda: icon.image.resize((side, side)))
