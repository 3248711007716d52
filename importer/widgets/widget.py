"""Widget: a live element, with a place, a state, an image and children. Every other widget class derives from it."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, NamedTuple, TypeVar

from importer.ids import format_id
from importer.layout import Element
from importer.layout.anchoring import EdgeMode, Rect, Size, anchor
from importer.records.layout import StateDesc
from importer.records.media import CursorMedia, ImageMedia, SoundMedia, StateMedia
from importer.widgets.canvas import Box, Canvas, DrawMode, Sprite
from importer.widgets.events import Dragged, DropAnswer, Key, Pointer
from importer.widgets.hosts import DesktopHost, FactoryHost, WindowHost
from importer.widgets.ids import Prop, State
from importer.widgets.media import Program, run_media
from importer.widgets.values import plain_values

W = TypeVar("W", bound="Widget")

_MAX_CHAINED_STATES = 8
_UNLIMITED = 1 << 30


class DropTarget(NamedTuple):
    judge: Callable[[object], DropAnswer]
    drop: Callable[[object], None]
    """Called only for a payload that `judge` does not reject."""
    feedback: "Widget | None" = None
    """The element that shows the verdict."""


class Widget:
    """Also used for every Type that has no class of its own: it draws its media and its children."""

    retail_class: ClassVar[str] = "UIElement"

    parent: "Widget | None" = None
    window: "WindowHost[Widget] | None" = None
    """Set on the root of a tree that is on a desktop."""
    state: int = State.BASE
    image: int | Sprite = 0
    draw_mode: int = DrawMode.COPY
    cursor: CursorMedia | None = None
    hit_mask = 0
    crop: Box | None = None
    """The only part to draw, in the widget's own coordinates."""
    anchored = True
    """False for a widget that its parent's code positions, such as a list's row."""
    program: Program | None = None
    """The media list, while it is waiting."""
    wait_seconds = 0.0
    _chained_states = 0

    tooltip: str | None = None
    on_press: Callable[[Pointer], None] | None = None
    drag_source: Callable[[], Dragged | None] | None = None
    drop_target: DropTarget | None = None

    def __init__(self, element: Element, factory: "FactoryHost[Widget]") -> None:
        self.element = element
        self.factory = factory
        self.id = element.id
        self.x, self.y, self.width, self.height = element.rect
        self.children: list[Widget] = []
        """Back to front."""
        self._overrides: dict[int, Any] = {}
        self._values = plain_values(element.base_state.properties)
        self._visible = not self._values.get(Prop.HIDE)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {format_id(self.id)} at {self.rect}>"

    # Construction

    def start(self) -> None:
        """Called once the children exist."""
        self._play(self.element.base_state)
        if self.element.default_state:
            self.set_state(self.element.default_state)
            self._adopt_values(self._values | plain_values(self.element.base_state.properties) | self._overrides)

    def connect(self) -> None:
        """Called once the whole tree exists, for a widget that refers to elements outside itself."""

    def take_element(self, element: Element) -> None:
        """Takes the art, properties and anchoring of a new version of its element. No child is added or removed."""
        self.element = element
        if self.state not in element.states:
            self.state = State.BASE
        state = element.states.get(self.state, element.base_state)
        self._adopt_values(
            plain_values(element.base_state.properties) | plain_values(state.properties) | self._overrides
        )
        if not isinstance(self.image, Sprite):
            self.reset_image()
        newer = {child.id: child for child in element.children}
        for child in self.children:
            if child.element.id in newer:
                child.take_element(newer[child.element.id])
                self._anchor(child)

    # The tree

    def add(self, child: "Widget") -> None:
        child.parent = self
        self.children.append(child)
        self._anchor(child)
        child.invalidate()

    def remove(self, child: "Widget") -> None:
        child.invalidate()
        self.children.remove(child)
        child.parent = None

    def walk(self) -> "Iterator[Widget]":
        """This widget and all beneath it, parents first."""
        pending: list[Widget] = [self]
        while pending:
            widget = pending.pop()
            yield widget
            pending += reversed(widget.children)

    def lineage(self) -> "Iterator[Widget]":
        """This widget, then each ancestor."""
        widget: Widget | None = self
        while widget is not None:
            yield widget
            widget = widget.parent

    def find(self, element_id: int) -> "Widget | None":
        """A descendant. Ids repeat within a tree, so the order matters: children first, then each one's subtree."""
        for child in self.children:
            if child.id == element_id:
                return child
        for child in self.children:
            if child.children and (found := child.find(element_id)):
                return found
        return None

    def find_as(self, element_id: int, widget_class: type[W]) -> W | None:
        found = self.find(element_id)
        return found if isinstance(found, widget_class) else None

    @property
    def desktop(self) -> "DesktopHost[Widget] | None":
        *_, root = self.lineage()
        return root.window.desktop if root.window else None

    # Properties and states

    def get(self, property_id: int, default: Any = None) -> Any:
        """The value set by code, else the current state's, else the base state's."""
        return self._values.get(property_id, default)

    def set(self, property_id: int, value: Any) -> None:
        self._overrides[property_id] = value
        if self._values.get(property_id) != value:
            self._adopt_values(self._values | {property_id: value})

    @property
    def visible(self) -> bool:
        """The widget's own setting; see `showing`."""
        return self._visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        self.set(Prop.HIDE, not visible)

    @property
    def showing(self) -> bool:
        return self._visible and (self.parent is None or self.parent.showing)

    def has_state(self, state_id: int) -> bool:
        return state_id in self.element.states

    def set_state(self, state_id: int) -> None:
        """A state that the element lacks means its base state."""
        if not self.has_state(state_id):
            if state_id == State.NORMAL and self._shows_state_image():
                # A highlight has art for rollover and selection only, and must go when its row returns to Normal.
                self._reset_to_base_image()
            state_id = State.BASE
        if state_id == self.state:
            return
        self.state = state_id
        state = self.element.states.get(state_id, self.element.base_state)
        if state.pass_to_children:
            for child in self.children:
                child.set_state(state_id)
        self._adopt_values(
            plain_values(self.element.base_state.properties) | plain_values(state.properties) | self._overrides
        )
        self._play(state)

    def _shows_state_image(self) -> bool:
        steps = (step for state in self.element.states.values() for step in state.media)
        return bool(self.image) and any(isinstance(step, ImageMedia) and step.image == self.image for step in steps)

    def _adopt_values(self, values: dict[int, Any]) -> None:
        if values != self._values:
            self.invalidate()
            self._values = values
            self._visible = not values.get(Prop.HIDE)
            self.invalidate()
            self.restyled()

    def restyled(self) -> None:
        """Called when a property has changed."""

    # Images

    def set_image(self, image: int | Sprite, draw_mode: int = DrawMode.BLEND) -> None:
        """An image id (0 for none), or a picture made at run time."""
        if (image, draw_mode) != (self.image, self.draw_mode):
            self.image, self.draw_mode = image, draw_mode
            self.invalidate()

    def reset_image(self) -> None:
        """Back to the image that the layout gives this state. Entering a state with no media keeps the old one."""
        self._reset_to_base_image()
        if self.state:
            self._play(self.element.states[self.state])

    def _reset_to_base_image(self) -> None:
        self.set_image(0)
        self._play(self.element.base_state)

    def _play(self, state: StateDesc) -> None:
        if state.media:
            self.program = run_media(self, state.media)
            self.resume_media()

    def resume_media(self) -> None:
        """Runs the media list up to its next wait."""
        step = next(self.program, None) if self.program else None
        if step is None or isinstance(step, StateMedia):
            self.program = None
        else:
            self.wait_seconds = step
            if desktop := self.desktop:
                desktop.animate(self)
        if isinstance(step, StateMedia) and self._chained_states < _MAX_CHAINED_STATES:
            self._chained_states += 1
            self.set_state(step.state)
            self._chained_states -= 1

    def play_sound(self, sound: SoundMedia) -> None:
        if (desktop := self.desktop) and desktop.on_sound:
            desktop.on_sound(sound)

    def draw(self, canvas: Canvas, x: int, y: int, clip: Box) -> None:
        """Draws the widget, without its children, with its corner at (x, y)."""
        if not self.image:
            return
        sprite = self.image if isinstance(self.image, Sprite) else self.factory.assets.sprite(self.image)
        offsets = self.get(Prop.TILE_OFFSET, self._values)
        x, y = x - offsets.get(Prop.TILE_OFFSET_X, 0), y - offsets.get(Prop.TILE_OFFSET_Y, 0)
        canvas.tile(sprite, x, y, clip, self.draw_mode, self.get(Prop.OPACITY, 1.0))

    def invalidate(self) -> None:
        """Tells the window, if there is one, that this widget's area must be painted again."""
        widget, x, y = self, 0, 0
        while widget.parent is not None:
            if not widget._visible:
                return
            widget, x, y = widget.parent, x + widget.x, y + widget.y
        if widget.window is not None:
            widget.window.damage((x, y, x + self.width, y + self.height))

    # Geometry

    @property
    def rect(self) -> Rect:
        """Relative to the parent; for a root, to the screen."""
        return self.x, self.y, self.width, self.height

    @property
    def screen_rect(self) -> Rect:
        lineage = list(self.lineage())
        return sum(widget.x for widget in lineage), sum(widget.y for widget in lineage), self.width, self.height

    def local(self, pointer: Pointer) -> tuple[int, int]:
        x, y, _, _ = self.screen_rect
        return pointer.x - x, pointer.y - y

    def place(self, x: int, y: int, width: int, height: int) -> None:
        if (x, y, width, height) == self.rect:
            return
        resized = (width, height) != (self.width, self.height)
        if self.parent is None and not resized:
            self.x, self.y = x, y
            return
        self.invalidate()
        self.x, self.y, self.width, self.height = x, y, width, height
        self.invalidate()
        if resized:
            for child in self.children:
                self._anchor(child)
            self.resized()

    def move(self, x: int, y: int) -> None:
        self.place(x, y, self.width, self.height)

    def resize(self, width: int, height: int) -> None:
        self.place(self.x, self.y, width, height)

    def resized(self) -> None:
        """Called when the size has changed and the children have followed."""

    def allowed_size(self, width: int, height: int) -> Size:
        """The nearest size within the element's own limits."""
        return (
            max(min(width, self.get(Prop.MAX_WIDTH) or _UNLIMITED), self.get(Prop.MIN_WIDTH, 0), 1),
            max(min(height, self.get(Prop.MAX_HEIGHT) or _UNLIMITED), self.get(Prop.MIN_HEIGHT, 0), 1),
        )

    def _anchor(self, child: "Widget") -> None:
        edges = child.element.edges
        if not child.anchored or not any(edges):
            return
        x, y, width, height = anchor(child.element.rect, edges, self.element.rect[2:], (self.width, self.height))
        if edges[0] == edges[2] == EdgeMode.FREE:
            x, width = child.x, child.width
        if edges[1] == edges[3] == EdgeMode.FREE:
            y, height = child.y, child.height
        child.place(x, y, width, height)

    # Input. The desktop calls these; a subclass overrides those it has a use for.

    def widget_at(self, x: int, y: int, wanted: "Callable[[Widget], object]") -> "Widget | None":
        """The frontmost wanted widget at a point in this one's coordinates. Others let the point through."""
        if not (self._visible and 0 <= x < self.width and 0 <= y < self.height and self._is_solid_at(x, y)):
            return None
        for child in reversed(self.children):
            if found := child.widget_at(x - child.x, y - child.y, wanted):
                return found
        return self if wanted(self) else None

    def _is_solid_at(self, x: int, y: int) -> bool:
        """A hit mask is solid where it is not black. Its alpha counts for nothing, and it does not repeat."""
        if not self.hit_mask:
            return True
        return any(self.factory.assets.sprite(self.hit_mask).image.crop((x, y, x + 1, y + 1)).tobytes()[:3])

    def takes_pointer(self) -> bool:
        return bool(self.on_press or self.drag_source or self.get(Prop.BLOCKS_CLICKS))

    def takes_focus(self) -> bool:
        return False

    def takes_typing(self) -> bool:
        return False

    def takes_wheel(self) -> bool:
        return False

    def tooltip_text(self) -> str:
        if self.tooltip is None and self.get(Prop.TOOLTIPS_ON):
            return self.factory.assets.string(self.get(Prop.TOOLTIP))
        return self.tooltip or ""

    def hovered(self, pointer: Pointer | None) -> None:
        """The pointer has moved over the widget, or, with None, has left it."""

    def pressed(self, pointer: Pointer) -> None:
        if self.on_press:
            self.on_press(pointer)

    def pressed_within(self, pointer: Pointer) -> None:
        """The widget, or one of its descendants, has been pressed."""

    def child_clicked(self, button: "Widget") -> None:
        """A button among its children has been clicked. The button's own handler has not run yet."""

    def dragged(self, pointer: Pointer) -> None:
        """The pointer has moved, anywhere, since the left button was pressed on the widget."""

    def released(self, pointer: Pointer | None) -> None:
        """The left button is up again. With None, the press is called off."""

    def drag_hovered(self, dragged: Dragged, pointer: Pointer | None, now: float) -> None:
        """Called each frame for a drop target under a drag, and for its ancestors; with None once the drag leaves."""

    def wheeled(self, steps: int) -> None:
        """Positive steps are away from the user."""

    def focus_changed(self, focussed: bool) -> None:
        pass

    def key_pressed(self, key: Key) -> bool:
        """Whether the key did anything."""
        return False

    def typed(self, text: str) -> None:
        pass

    def tick(self, now: float) -> None:
        """Time passes, for the widget that is pressed and the one that has the focus."""


class Field(Widget):
    """A plain container with an image. Despite its name it is never editable."""

    retail_class = "UIElement_Field"


class Viewport(Widget):
    """A hole for a 3D view, which whoever draws in 3D fills in place or through `set_image`."""

    retail_class = "UIElement_Viewport"

    turn = 0.0
    """The degrees that its figure is turned by."""
    zoom = 1.0
    """Above 1 closes in on the face."""
