"""Desktop: a stack of windows, and the routing of pointer, keys and time to their widgets. It needs no display."""

from collections.abc import Callable, MutableMapping

from importer.layout.anchoring import Size
from importer.records.media import CursorMedia, SoundMedia
from importer.widgets.dragging import Drag
from importer.widgets.events import Clipboard, Dragged, Key, Pointer
from importer.widgets.factory import WidgetFactory
from importer.widgets.handles import kept_inside
from importer.widgets.repeater import Repeater
from importer.widgets.tooltips import Tooltips
from importer.widgets.widget import Widget
from importer.widgets.window import Window, WindowLevel

_DRAG_THRESHOLD = 4
_KEY_REPEAT_SECONDS = 0.5, 1 / 30
_REPEATING_KEYS = frozenset(("backspace", "delete", "left", "right", "up", "down"))


def _is_drag(start: Pointer, pointer: Pointer) -> bool:
    return max(abs(pointer.x - start.x), abs(pointer.y - start.y)) >= _DRAG_THRESHOLD


class Desktop:
    """Each input method returns whether the windows took the event, in which case nothing else should."""

    on_action: Callable[[int], None] | None = None
    """Hears the input action of a button that has no handler of its own."""
    drag_source_outside: Callable[[Pointer], Dragged | None] | None = None
    """Asked at a left press that no window takes: what a drag from there would carry."""
    on_drop_outside: Callable[[object, Pointer], None] | None = None
    on_drop_refused: Callable[[object, str], None] | None = None
    """Hears the payload and the target's reason, which may be empty."""
    on_sound: Callable[[SoundMedia], None] | None = None
    on_places_changed: Callable[[], None] | None = None

    def __init__(
        self,
        factory: WidgetFactory,
        size: Size = (800, 600),
        places: MutableMapping[str, list[int]] | None = None,
        clipboard: Clipboard | None = None,
    ) -> None:
        """`places` is where windows are remembered, by name: x, y, width and height."""
        self.factory = factory
        self.size = size
        self.places = {} if places is None else places
        copied = [""]
        self.clipboard = clipboard or Clipboard(lambda: copied[-1], lambda text: copied.__setitem__(0, text))
        self.windows: list[Window] = []
        """Back to front, closed ones too."""
        self.now = 0.0
        self.keys_pressed = 0
        self.drag: Drag | None = None
        self.tooltips = Tooltips(self)
        self._focus: Widget | None = None
        self._hover: Widget | None = None
        self._capture: tuple[Widget, Pointer] | None = None
        self._press_outside: tuple[Dragged, Pointer] | None = None
        self._buttons_taken: set[str] = set()
        self._held_key: tuple[Key, Repeater] | None = None
        self._popup: tuple[Window, Callable[[], None]] | None = None
        self._animated: dict[Widget, float] = {}

    # Windows

    def add(
        self, root: Widget, name: str = "", design_size: Size | None = None, level: WindowLevel = WindowLevel.NORMAL
    ) -> Window:
        """With `design_size`, the root is anchored as if it lay in a screen of that size; without, it is centred."""
        window = self._stack(Window(self, root, name, level, design_size))
        window.fit_screen()
        if level == WindowLevel.MODAL:
            self._cancel_drag()
            self.close_popup()
            self.set_focus(None)
        return window

    def add_in_place(self, root: Widget, level: WindowLevel) -> Window:
        return self._stack(Window(self, root, "", level, None))

    def _stack(self, window: Window) -> Window:
        self.windows.append(window)
        self.raise_window(window)
        for widget in window.root.walk():
            if widget.program:
                self.animate(widget)
        return window

    def remove(self, window: Window) -> None:
        if window in self.windows:
            self.windows.remove(window)
            window.root.window = None

    def raise_window(self, window: Window) -> None:
        self.windows.sort(key=lambda other: (other.level, other is window))

    def resize(self, size: Size) -> None:
        if size != self.size:
            self.size = size
            self.close_popup()
            self.tooltips.dismiss()
            for window in self.windows:
                window.fit_screen()

    def painted(self) -> list[Window]:
        """The open windows, back to front, with their pictures up to date."""
        windows = [window for window in self.windows if window.is_open]
        for window in windows:
            window.refresh()
        return windows

    def open_popup(self, root: Widget, on_close: Callable[[], None]) -> None:
        """Shows a widget in front of the windows until the user presses elsewhere."""
        self.close_popup()
        root.visible = True
        root.place(*kept_inside(root.rect, self.size))
        self._popup = self.add_in_place(root, WindowLevel.POPUP), on_close

    def close_popup(self) -> bool:
        if self._popup is None:
            return False
        (window, on_close), self._popup = self._popup, None
        self.remove(window)
        on_close()
        return True

    @property
    def is_modal(self) -> bool:
        return any(window.level == WindowLevel.MODAL and window.is_open for window in self.windows)

    def window_at(self, x: int, y: int) -> Window | None:
        for window in reversed(self.windows):
            is_barrier = window.level == WindowLevel.MODAL and window.is_open
            if is_barrier or (window.level != WindowLevel.GHOST and window.covers(x, y)):
                return window
        return None

    def is_bare_at(self, x: int, y: int) -> bool:
        """Whether a point is on the screen and shows what lies behind all the windows."""
        return 0 <= x < self.size[0] and 0 <= y < self.size[1] and self.window_at(x, y) is None

    def widget_at(self, x: int, y: int, wanted: Callable[[Widget], object]) -> Widget | None:
        window = self.window_at(x, y)
        return window.root.widget_at(x - window.root.x, y - window.root.y, wanted) if window else None

    def _is_live(self, widget: Widget) -> bool:
        return widget.desktop is self and widget.showing

    # The pointer

    @property
    def cursor(self) -> CursorMedia | None:
        """The pointer's shape, where a widget asks for one."""
        widget = self._capture[0] if self._capture else self._hover
        return widget.cursor if widget else None

    def pointer_move(self, pointer: Pointer) -> bool:
        self._start_drag(pointer)
        if self.drag:
            self.drag.move(pointer)
            return True
        over = self.widget_at(pointer.x, pointer.y, lambda widget: widget.takes_pointer())
        if self._capture:
            captured = self._capture[0]
            self._set_hover(captured if over is captured else None, pointer)
            captured.dragged(pointer)
            return True
        self._set_hover(over, pointer)
        self.tooltips.point_at(
            self.widget_at(pointer.x, pointer.y, lambda widget: widget.tooltip_text()), pointer, self.now
        )
        return self.window_at(pointer.x, pointer.y) is not None

    def _set_hover(self, widget: Widget | None, pointer: Pointer | None) -> None:
        if self._hover and self._hover is not widget:
            self._hover.hovered(None)
        self._hover = widget
        if widget:
            widget.hovered(pointer)

    def _start_drag(self, pointer: Pointer) -> None:
        if self._press_outside and _is_drag(self._press_outside[1], pointer):
            self.drag, self._press_outside = Drag(self, self._press_outside[0], None), None
        elif self._capture and _is_drag(self._capture[1], pointer):
            source = self._capture[0]
            if source.drag_source and (dragged := source.drag_source()):
                self._release_capture(None)
                self._set_hover(None, None)
                self.drag = Drag(self, dragged, source)

    def pointer_down(self, pointer: Pointer) -> bool:
        taken = self._press(pointer)
        (self._buttons_taken.add if taken else self._buttons_taken.discard)(pointer.button)
        return taken

    def _press(self, pointer: Pointer) -> bool:
        self._press_outside = None
        if self.drag or self._capture:
            self._cancel_drag()
            if pointer.button != "left":
                return True
            self._release_capture(None)
        self.pointer_move(pointer)
        self.tooltips.dismiss()
        window, widget = self.window_at(pointer.x, pointer.y), self._hover
        if self._popup and window is not self._popup[0]:
            return self.close_popup()
        if self.focus and self.focus is not widget and not self._keeps_focus(window, widget):
            self.set_focus(None)
        if window is None:
            if pointer.button == "left" and self.drag_source_outside and (dragged := self.drag_source_outside(pointer)):
                self._press_outside = dragged, pointer
            return False
        self.raise_window(window)
        # A press that no widget takes, such as one on the title, drags the window.
        if widget := widget or window.dragbar:
            if pointer.button == "left":
                self._capture = widget, pointer
            lineage = list(widget.lineage())
            widget.pressed(pointer)
            for container in lineage:
                container.pressed_within(pointer)
            widget.tick(self.now)
        return True

    def _keeps_focus(self, window: Window | None, widget: Widget | None) -> bool:
        """The buttons, menus and scrollbars of a window leave its caret where it is."""
        if self._focus is None or window is None or widget is None or widget.drag_source:
            return False
        return window.level == WindowLevel.POPUP or window.root in self._focus.lineage()

    def pointer_up(self, pointer: Pointer) -> bool:
        """A release is taken if, and only if, its press was."""
        taken = pointer.button in self._buttons_taken
        self._buttons_taken.discard(pointer.button)
        self._press_outside = None
        if pointer.button == "left" and (self.drag or self._capture):
            self.pointer_move(pointer)
            drag, self.drag = self.drag, None
            if drag:
                drag.drop(pointer)
            self._release_capture(pointer)
            self._set_hover(self.widget_at(pointer.x, pointer.y, lambda widget: widget.takes_pointer()), pointer)
        return taken

    def _release_capture(self, pointer: Pointer | None) -> None:
        capture, self._capture = self._capture, None
        if capture:
            capture[0].released(pointer if self._is_live(capture[0]) else None)

    def _cancel_drag(self) -> bool:
        drag, self.drag, self._press_outside = self.drag, None, None
        if drag:
            drag.cancel()
        return drag is not None

    def wheel(self, pointer: Pointer, steps: int) -> bool:
        if widget := self.widget_at(pointer.x, pointer.y, lambda widget: widget.takes_wheel()):
            widget.wheeled(steps)
            self.pointer_move(pointer)
        return self.window_at(pointer.x, pointer.y) is not None

    def release_all(self) -> None:
        """Cancels every held button, key and drag, for when the release events will not arrive."""
        self._cancel_drag()
        self._release_capture(None)
        self._set_hover(None, None)
        self.tooltips.dismiss()
        self._buttons_taken.clear()
        self._held_key = None

    # The keyboard

    @property
    def focus(self) -> Widget | None:
        if self._focus and not self._is_live(self._focus):
            self.set_focus(None)
        return self._focus

    @property
    def is_typing(self) -> bool:
        return self.focus is not None and self.focus.takes_typing()

    def set_focus(self, widget: Widget | None) -> None:
        if widget is not self._focus:
            previous, self._focus, self._held_key = self._focus, widget, None
            if previous:
                previous.focus_changed(False)
            if widget:
                widget.focus_changed(True)

    def key_down(self, key: Key) -> bool:
        """While the user is typing, every key is taken. Keys that edit repeat until `key_up`."""
        self.keys_pressed += 1
        if key.name == "escape" and (self._cancel_drag() or self.close_popup()):
            return True
        focus, typing = self.focus, self.is_typing
        if focus is None:
            return False
        self._held_key = None
        if key.name in _REPEATING_KEYS:
            self._held_key = key, Repeater(*_KEY_REPEAT_SECONDS)
            self._held_key[1].is_due(self.now)
        return focus.key_pressed(key) or typing

    def key_up(self, name: str) -> None:
        if self._held_key and self._held_key[0].name == name:
            self._held_key = None

    def type_text(self, text: str) -> bool:
        if self.focus is None or not self.is_typing:
            return False
        self.focus.typed(text)
        return True

    # Time

    def animate(self, widget: Widget) -> None:
        """Resumes a widget's media list when its wait is over."""
        self._animated[widget] = self.now + widget.wait_seconds

    def tick(self, now: float) -> None:
        self.now = now
        if self._capture:
            self._capture[0].tick(now)
        if self.drag:
            self.drag.tick(now)
        if focus := self.focus:
            focus.tick(now)
            if self._held_key and self._held_key[1].is_due(now):
                focus.key_pressed(self._held_key[0])
        self.tooltips.tick(now)
        for widget in [widget for widget, due in self._animated.items() if due <= now]:
            del self._animated[widget]
            if widget.desktop is self:
                widget.resume_media()
