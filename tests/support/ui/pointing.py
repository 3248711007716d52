"""Driving a Desktop through its input methods alone."""

from importer.widgets.events import Key, Pointer


def centre(target):
    """The middle of a widget; a point is left as it is."""
    if isinstance(target, tuple):
        return target
    assert target.showing and target.desktop, f"{target} is not on the screen"
    x, y, width, height = target.screen_rect
    return x + width // 2, y + height // 2


class InputDriver:
    """A target is a widget or a point. A frame passes after each event."""

    def __init__(self, desktop):
        self.desktop = desktop

    def frame(self, seconds=0.0):
        self.desktop.tick(self.desktop.now + seconds)

    def wait(self, seconds, step=0.05):
        for _ in range(round(seconds / step)):
            self.frame(step)

    def _then_frame(self, taken):
        self.frame()
        return taken

    def hover(self, target):
        return self._then_frame(self.desktop.pointer_move(Pointer(*centre(target))))

    def press(self, target, button="left", clicks=1, **modifiers):
        return self._then_frame(self.desktop.pointer_down(Pointer(*centre(target), button, clicks, **modifiers)))

    def release(self, target, button="left"):
        return self._then_frame(self.desktop.pointer_up(Pointer(*centre(target), button)))

    def click(self, target, button="left", clicks=1, **modifiers):
        point = centre(target)
        taken = self.press(point, button, clicks, **modifiers)
        self.release(point, button)
        return taken

    def double_click(self, target):
        point = centre(target)
        self.click(point)
        self.click(point, clicks=2)

    def carry(self, source, target):
        """Presses on one target and moves to another, without letting go."""
        x, y = centre(source)
        self.press((x, y))
        self.hover((x + 5, y))
        self.hover(target)

    def drag(self, source, target):
        point = centre(target)
        self.carry(source, point)
        self.release(point)

    def wheel(self, target, steps):
        return self._then_frame(self.desktop.wheel(Pointer(*centre(target)), steps))

    def key(self, name, **modifiers):
        taken = self.desktop.key_down(Key(name, **modifiers))
        self.desktop.key_up(name)
        return self._then_frame(taken)

    def type(self, text):
        return self._then_frame(self.desktop.type_text(text))
