"""Button: text whose state follows the pointer."""

from collections.abc import Callable

from importer.widgets.events import Pointer
from importer.widgets.ids import Prop, State
from importer.widgets.repeater import Repeater
from importer.widgets.text import Text
from importer.widgets.widget import Widget

_PLAIN_STATES = State.NORMAL, State.NORMAL_ROLLOVER, State.NORMAL_PRESSED
_HIGHLIGHT_STATES = State.HIGHLIGHT, State.HIGHLIGHT_ROLLOVER, State.HIGHLIGHT_PRESSED


class Button(Text):
    retail_class = "UIElement_Button"

    on_click: Callable[[], object] | None = None
    """Without one, a click gives the button's input action to the desktop."""
    _hovered = False
    _held = False
    _game_state: int | None = None
    """A state such as Selected or LockedUI, which the button rests in where it would otherwise rest in Normal."""
    _repeater: Repeater | None = None

    def start(self) -> None:
        super().start()
        # Many buttons have no default state, and all their art in Normal. One that defaults to Normal has been
        # unghosted by entering it: retail stores two dozen as ghosted, and creates them live.
        if self.state == State.BASE:
            self._update_state()

    @property
    def enabled(self) -> bool:
        return not self.get(Prop.GHOSTED)

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        if enabled != self.enabled:
            self.set(Prop.GHOSTED, not enabled)
            self._update_state()

    @property
    def highlighted(self) -> bool:
        """Also whether a toggle is on."""
        return bool(self.get(Prop.HIGHLIGHTED))

    @highlighted.setter
    def highlighted(self, highlighted: bool) -> None:
        if highlighted != self.highlighted:
            self.set(Prop.HIGHLIGHTED, highlighted)
            self._update_state()

    @property
    def is_held(self) -> bool:
        return self._held

    @property
    def natural_width(self) -> int:
        """The width that the label needs, within the element's limits."""
        return self.allowed_size(*self.natural_size())[0]

    def set_state(self, state_id: int) -> None:
        """Unlike other widgets, a button stays as it is when it lacks the state."""
        if state_id == State.GHOSTED:
            self.set(Prop.GHOSTED, True)
        elif state_id in _PLAIN_STATES + _HIGHLIGHT_STATES:
            self.set(Prop.GHOSTED, False)
            self.set(Prop.HIGHLIGHTED, state_id in _HIGHLIGHT_STATES)
            self._game_state = None
        elif self.has_state(state_id):
            self._game_state = state_id
        self._enter(state_id)

    def _enter(self, *choices: int | None) -> bool:
        """Enters the first of these states that the element has, if any."""
        for state_id in choices:
            if state_id is not None and self.has_state(state_id):
                super().set_state(state_id)
                return True
        return False

    def _update_state(self) -> None:
        if not self.enabled and self._enter(State.GHOSTED):
            return
        hovered, held = self._hovered and self.enabled, self._held and self.enabled
        step = 2 if held and hovered else int(held or (hovered and bool(self.get(Prop.ROLLOVER))))
        if self.highlighted and self._enter(_HIGHLIGHT_STATES[step], State.HIGHLIGHT):
            return
        if not self._enter(_PLAIN_STATES[step] if step else None, self._game_state, State.NORMAL) and self.state:
            # Many buttons have a pressed state and no other, and so rest in the base state.
            super().set_state(State.NORMAL)

    def click(self) -> None:
        if not self.enabled:
            return
        if self.get(Prop.TOGGLES):
            self.highlighted = not self.highlighted
        if self.parent:
            self.parent.child_clicked(self)
        if self.on_click:
            self.on_click()
        elif (action := self.get(Prop.CLICK_ACTION)) and (desktop := self.desktop) and desktop.on_action:
            desktop.on_action(action)

    def takes_pointer(self) -> bool:
        return True

    def hovered(self, pointer: Pointer | None) -> None:
        if self._hovered != (pointer is not None):
            self._hovered = pointer is not None
            self._update_state()

    def pressed(self, pointer: Pointer) -> None:
        if not self.enabled:
            return
        super().pressed(pointer)
        if pointer.button == "left":
            self._held = True
            self._update_state()
            if self.get(Prop.REPEATS):
                self._repeater = Repeater(self.get(Prop.FIRST_REPEAT_SECONDS, 0.5), self.get(Prop.REPEAT_SECONDS, 0.1))
                self.click()

    def released(self, pointer: Pointer | None) -> None:
        clicked = self._held and self._hovered and pointer is not None and self._repeater is None
        self._held, self._repeater = False, None
        self._update_state()
        if clicked:
            self.click()

    def tick(self, now: float) -> None:
        if self._repeater and self._repeater.is_due(now) and self._hovered:
            self.click()


class Checkbox(Button):
    retail_class = "UIOption_Checkbox"


class GroupBox(Widget):
    """Radio buttons: one of its children is highlighted at a time."""

    retail_class = "UIElement_GroupBox"

    def start(self) -> None:
        super().start()
        if default := self.find_as(self.get(Prop.DEFAULT_BUTTON, 0), Button):
            self.child_clicked(default)

    def child_clicked(self, button: Widget) -> None:
        for child in self.children:
            if isinstance(child, Button):
                child.highlighted = child is button
