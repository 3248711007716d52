"""Window: a widget tree on the desktop, with a picture that is repainted only where it has changed."""

from collections.abc import Callable, MutableMapping
from enum import IntEnum
from typing import Protocol

from PIL import Image

from importer.layout.anchoring import Rect, Size, anchor
from importer.widgets.canvas import Box, intersection, union
from importer.widgets.handles import Dragbar, Resizebar, kept_inside
from importer.widgets.hosts import DesktopHost, FactoryHost
from importer.widgets.painter import blank_image, repaint
from importer.widgets.widget import Widget


class WindowLevel(IntEnum):
    """A window is always in front of those of a lower level."""

    BACKDROP = 0
    NORMAL = 1
    DIALOG = 2
    MODAL = 3
    """Nothing behind it takes input."""
    POPUP = 4
    GHOST = 5
    """Tooltips and what is being dragged: the pointer passes through."""


class WindowManager(DesktopHost[Widget], Protocol):
    """What a window uses of the desktop, for itself and for its widgets."""

    places: MutableMapping[str, list[int]]
    on_places_changed: Callable[[], None] | None

    def raise_window(self, window: "Window") -> None: ...


class OverlayHost(Protocol):
    """What a tooltip or a drag uses of the desktop to show its own window."""

    size: Size

    @property
    def factory(self) -> FactoryHost[Widget]: ...
    def add_in_place(self, root: Widget, level: WindowLevel) -> "Window": ...
    def remove(self, window: "Window") -> None: ...


class Window:
    def __init__(
        self, desktop: WindowManager, root: Widget, name: str, level: WindowLevel, design_size: Size | None
    ) -> None:
        self.desktop = desktop
        self.root = root
        self.name = name
        """What its place is remembered under; empty not to remember it."""
        self.level = level
        self.opacity = 1.0
        """For whoever draws the picture on the screen."""
        self.version = 0
        """Counts the repaints."""
        self.changed: Box = (0, 0, 0, 0)
        """The part of the picture in which this version differs from the one before."""
        self._design_size = design_size
        self._image = blank_image(root)
        self._damage: Box | None = (0, 0, root.width, root.height)
        root.window = self

    @property
    def rect(self) -> Rect:
        return self.root.rect

    @property
    def is_open(self) -> bool:
        return self.root.visible

    def open(self) -> None:
        self.root.visible = True
        self.desktop.raise_window(self)

    def close(self) -> None:
        self.root.visible = False

    @property
    def image(self) -> Image.Image:
        """Straight RGBA, top row first. It is painted over in place: copy it to keep it."""
        self.refresh()
        return self._image

    def damage(self, box: Box) -> None:
        self._damage = union(self._damage, box) if self._damage else box

    def refresh(self) -> None:
        if self._damage is None:
            return
        whole = 0, 0, self.root.width, self.root.height
        if self._image.size != whole[2:]:
            self._image, self._damage = blank_image(self.root), whole
        area, self._damage = intersection(self._damage, whole), None
        if area:
            repaint(self.root, self._image, area)
            self.version, self.changed = self.version + 1, area

    def covers(self, x: int, y: int) -> bool:
        """Whether a point on the screen belongs to the window. One that it leaves transparent does not."""
        x, y = x - self.root.x, y - self.root.y
        if not (self.is_open and 0 <= x < self.root.width and 0 <= y < self.root.height):
            return False
        control = self.root.widget_at(x, y, lambda widget: widget.takes_pointer() or widget.drop_target)
        return control is not None or self.image.crop((x, y, x + 1, y + 1)).getbbox() is not None

    # Its place

    @property
    def dragbar(self) -> Dragbar | None:
        """None for a window that is fixed or locked."""
        return next((child for child in self.root.children if isinstance(child, Dragbar) and child.visible), None)

    def remember_place(self) -> None:
        if self.name:
            (x, y, width, height), screen = self.rect, self.desktop.size
            corner = _from_nearer_side(x, width, screen[0]), _from_nearer_side(y, height, screen[1])
            self.desktop.places[self.name] = [*corner, width, height]
            if self.desktop.on_places_changed:
                self.desktop.on_places_changed()

    def fit_screen(self) -> None:
        """Goes to where the user last put the window, else where its layout does, else to the middle."""
        root, screen = self.root, self.desktop.size
        if rect := self._remembered_rect():
            rect = kept_inside(rect, screen)
        elif self._design_size:
            x, y, width, height = anchor(root.element.rect, root.element.edges, self._design_size, screen)
            rect = kept_inside((x, y, *root.allowed_size(width, height)), screen)
        else:
            rect = (screen[0] - root.width) // 2, (screen[1] - root.height) // 2, root.width, root.height
        root.place(*rect)

    def _remembered_rect(self) -> Rect | None:
        if self.name not in self.desktop.places:
            return None
        x, y, width, height = self.desktop.places[self.name]
        screen_width, screen_height = self.desktop.size
        size = self.root.width, self.root.height
        if any(isinstance(child, Resizebar) for child in self.root.children):
            size = self.root.allowed_size(min(width, screen_width), min(height, screen_height))
        return x + screen_width * (x < 0), y + screen_height * (y < 0), *size


def _from_nearer_side(start: int, size: int, room: int) -> int:
    """Negative if counted from the far side, so that a window keeps to its side when the screen changes size."""
    return start if start <= room - start - size else start - room
