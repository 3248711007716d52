"""Text: a label that can also be selected, copied and, if a property says so, edited."""

import re
from collections.abc import Callable

from importer.widgets.canvas import Box, Canvas
from importer.widgets.events import Key, Pointer
from importer.widgets.ids import Prop, State
from importer.widgets.label import Label
from importer.widgets.scrollable import X

_SELECTION_COLOR = 0xA04A6CC8
_BLINK_SECONDS = 0.53
_MAX_CHARACTERS = 0xFFFF
_WORD_BEFORE = re.compile(r"(?<!\S)\S*\s*\Z")
_WORD_AFTER = re.compile(r"\S*\s*")
_WORD = re.compile(r"\w+")


def is_digit(character: str) -> bool:
    """For `Text.allows`. Unlike `str.isdigit`, it passes nothing that `int` would refuse."""
    return character in "0123456789"


class History:
    """Lines that were submitted, for the up and down keys to bring back."""

    def __init__(self, limit: int = 100) -> None:
        self._limit = limit
        self._lines: list[str] = []
        self._back = 0
        self._draft = ""

    def add(self, line: str) -> None:
        if line and line not in self._lines[-1:]:
            self._lines = [*self._lines, line][-self._limit :]
        self._back = 0

    def step(self, back: int, current: str) -> str:
        """Stepping forward past the newest line gives back what was being typed."""
        if not self._back:
            self._draft = current
        self._back = max(min(self._back + back, len(self._lines)), 0)
        return self._lines[-self._back] if self._back else self._draft


class Text(Label):
    retail_class = "UIElement_Text"

    on_submit: Callable[[str], None] | None = None
    on_edit: Callable[[str], None] | None = None
    on_blur: Callable[[], None] | None = None
    on_tag: Callable[[str], None] | None = None
    """Hears the tag of a span that is clicked."""
    clears_on_escape = False
    allows: Callable[[str], bool] | None = None
    """Says which characters may be typed or pasted."""
    history: History | None = None

    caret = 0
    _selection_anchor = 0
    focussed = False
    _caret_lit = False
    _blink_start: float | None = None
    _selecting = False

    @property
    def editable(self) -> bool:
        return bool(self.get(Prop.EDITABLE))

    def takes_focus(self) -> bool:
        return self.editable or bool(self.get(Prop.SELECTABLE))

    def takes_typing(self) -> bool:
        return self.editable

    def takes_pointer(self) -> bool:
        return self.takes_focus() or bool(self.on_tag) or super().takes_pointer()

    def focus(self) -> None:
        if desktop := self.desktop:
            desktop.set_focus(self)

    def blur(self) -> None:
        if self.focussed and (desktop := self.desktop):
            desktop.set_focus(None)

    def focus_changed(self, focussed: bool) -> None:
        self.focussed = focussed
        if self.editable and self.has_state(State.FOCUSSED):
            self.set_state(State.FOCUSSED if focussed else self.element.default_state)
            for part in self.walk():
                if not focussed and part.state == State.BASE:
                    part.reset_image()
        if focussed and self.get(Prop.SELECT_ALL_ON_FOCUS):
            self.select(0, len(self.text))
        else:
            self.select(self.caret, self.caret)
        if not focussed and self.on_blur:
            self.on_blur()

    # Selecting

    @property
    def selection(self) -> tuple[int, int]:
        return min(self._selection_anchor, self.caret), max(self._selection_anchor, self.caret)

    @property
    def selected_text(self) -> str:
        return self.text[slice(*self.selection)]

    def select(self, anchor: int, caret: int) -> None:
        self._selection_anchor, self.caret = anchor, caret
        self._caret_lit, self._blink_start = True, None
        self.invalidate()
        if self.editable:
            self._reveal_caret()

    def _reveal_caret(self) -> None:
        x, y = self.point_of(self.caret)
        x, y = x + self.scroll[0], y + self.scroll[1]
        left, right = self._margins(X)
        self.scroll_into_view(x - left, x + right, X)
        if not self.get(Prop.ONE_LINE):
            self.scroll_into_view(y, y + self.typeface.line_height)

    def replaced(self) -> None:
        end = len(self.text) if self.editable else 0
        self.select(end, end)

    def trimmed(self, characters: int) -> None:
        self._selection_anchor = max(self._selection_anchor - characters, 0)
        self.caret = max(self.caret - characters, 0)

    def pressed(self, pointer: Pointer) -> None:
        super().pressed(pointer)
        if pointer.button == "left" and self.on_tag and (tag := self.tag_at(*self.local(pointer))):
            self.on_tag(tag)
            return
        if pointer.button != "left" or not self.takes_focus():
            return
        if not self.focussed:
            self.focus()
            if self.get(Prop.SELECT_ALL_ON_FOCUS):
                return
        index = self.index_at(*self.local(pointer))
        self._selecting = pointer.clicks == 1
        if self._selecting:
            self.select(self._selection_anchor if pointer.shift else index, index)
        else:
            text = self.text
            words = _WORD.finditer(text, text.rfind("\n", 0, index) + 1)
            word = next((word for word in words if word.end() >= index), None)
            self.select(*(word.span() if word and word.start() <= index else (index, index)))

    def dragged(self, pointer: Pointer) -> None:
        if self._selecting:
            x, y = self.local(pointer)
            if not 0 <= y < self.height and self.takes_wheel():
                self.wheeled(1 if y < 0 else -1)
            self.select(self._selection_anchor, self.index_at(x, y))

    def released(self, pointer: Pointer | None) -> None:
        self._selecting = False

    # Editing

    def typed(self, text: str) -> None:
        if printable := "".join(filter(str.isprintable, text)):
            self._replace(*self.selection, printable)

    def _replace(self, start: int, end: int, new: str) -> None:
        old = self.text
        allowed = "".join(filter(self.allows, new))
        room = (self.get(Prop.MAX_CHARACTERS) or _MAX_CHARACTERS) - (len(old) - (end - start))
        allowed = allowed[: max(room, 0)]
        if not allowed and (new or start == end):
            return
        self.show(old[:start] + allowed + old[end:])
        self.select(start + len(allowed), start + len(allowed))
        if self.on_edit:
            self.on_edit(self.text)

    def submit(self) -> None:
        text = self.text
        if self.history:
            self.history.add(text)
        if self.on_submit:
            self.on_submit(text)
        if self.get(Prop.BLUR_ON_SUBMIT):
            self.blur()

    def key_pressed(self, key: Key) -> bool:
        if key.ctrl and key.name in ("a", "c", "x", "v"):
            return self._use_shortcut(key.name)
        if not self.editable:
            return False
        if key.name == "escape":
            if self.clears_on_escape:
                self.text = ""
            if self.history:
                self.history.add("")  # Back to the newest line.
            self.blur()
        elif key.name == "enter":
            if self.on_submit or self.get(Prop.ONE_LINE) or self.get(Prop.BLUR_ON_SUBMIT):
                self.submit()
            else:
                self._replace(*self.selection, "\n")
        elif key.name in ("backspace", "delete"):
            start, end = self.selection
            if start == end:
                start, end = sorted((start, self._step(-1 if key.name == "backspace" else 1, key.ctrl)))
            self._replace(start, end, "")
        elif key.name in ("up", "down") and self.history:
            self.show(self.history.step(1 if key.name == "up" else -1, self.text))
        elif (index := self._destination(key)) is not None:
            self.select(self._selection_anchor if key.shift else index, index)
        else:
            return False
        return True

    def _use_shortcut(self, letter: str) -> bool:
        desktop = self.desktop
        if letter == "a" or desktop is None:
            self.select(0, len(self.text))
        elif letter != "v":
            if self.selected_text:
                desktop.clipboard.write(self.selected_text)
            if letter == "x" and self.editable:
                self._replace(*self.selection, "")
        elif self.editable:
            lines = desktop.clipboard.read().replace("\t", " ").splitlines()
            line_break = " " if self.get(Prop.ONE_LINE) or self.on_submit else "\n"
            if pasted := line_break.join("".join(filter(str.isprintable, line)) for line in lines):
                self._replace(*self.selection, pasted)
        return True

    def _step(self, direction: int, by_word: bool) -> int:
        text = self.text
        if not by_word:
            return max(min(self.caret + direction, len(text)), 0)
        if direction < 0:
            before = _WORD_BEFORE.search(text, 0, self.caret)
            return before.start() if before else 0
        after = _WORD_AFTER.match(text, self.caret)
        return after.end() if after else len(text)

    def _destination(self, key: Key) -> int | None:
        start, end = self.selection
        if key.name in ("left", "right"):
            if start != end and not key.shift:
                return start if key.name == "left" else end
            return self._step(-1 if key.name == "left" else 1, key.ctrl)
        x, y = self.point_of(self.caret)
        if key.name in ("up", "down"):
            return self.index_at(x, y + self.typeface.line_height * (-1 if key.name == "up" else 1))
        if key.name in ("home", "end"):
            far = (1 << 30) * (-1 if key.name == "home" else 1)
            return self.index_at(far, far if key.ctrl else y)
        return None

    # Drawing

    def tick(self, now: float) -> None:
        if self.focussed and self.editable:
            self._blink_start = now if self._blink_start is None else self._blink_start
            lit = int((now - self._blink_start) / _BLINK_SECONDS) % 2 == 0
            if lit != self._caret_lit:
                self._caret_lit = lit
                self.invalidate()

    def draw_under_text(self, canvas: Canvas, x: int, y: int, clip: Box) -> None:
        if not self.focussed:
            return
        start, end = self.selection
        face = self.typeface
        if start < end:
            for left, top, row in self.placed_rows(clip[1] - y, clip[3] - y):
                near, far = (x + left + face.width(row.text[: max(index - row.start, 0)]) for index in (start, end))
                canvas.fill(_SELECTION_COLOR, (near, y + top, far, y + top + face.line_height), clip)
        elif self.editable and self._caret_lit:
            left, top = self.point_of(self.caret)
            left = x + min(left, self.width - 1)
            canvas.fill(self.color, (left, y + top, left + 1, y + top + face.line_height), clip)
