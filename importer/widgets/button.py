"""Button: text whose state follows the pointer."""

from collections.abc import Callable

from importer.widgets.events import Pointer
from importer.widgets.ids import Prop, State
from importer.widgets.repeater import Repeater
from importer.widgets.text import Text

_PLAIN_STATES = State.NORMAL, State.NORMAL_ROLLOVER, State.NORMAL_PRESSED
_HIGHLIGHT_STATES = State.HIGHLIGHT, State.HIGHLIGHT_ROLLOVER, State.HIGHLIGHT_PRESSED


class Button(Text):
    retail_class = "UIElement_Button"

    on_click: Callable[[], object] | None = None
    """Without one, a click gives the button's input action to the desktop."""
    _hovered = False
    _held = False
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
        self._enter(state_id)

    def _enter(self, *choices: int) -> None:
        for state_id in choices:
            if self.has_state(state_id):
                super().set_state(state_id)
                return

    def _update_state(self) -> None:
        if not self.enabled:
            self._enter(State.GHOSTED)
            return
        resting = State.HIGHLIGHT if self.highlighted else State.NORMAL
        step = (
            2 if self._held and self._hovered else int(self._held or (self._hovered and bool(self.get(Prop.ROLLOVER))))
        )
        self._enter(resting + step, resting)

    def click(self) -> None:
        if not self.enabled:
            return
        if self.get(Prop.TOGGLES):
            self.highlighted = not self.highlighted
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
