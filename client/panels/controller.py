"""The base of every panel's controller. A controller finds widgets by id and binds them; it never builds one."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, Self, TypeVar, overload

from client.game.game import Game
from client.panels.key_names import KeyNames
from client.panels.object_interaction import ObjectInteraction
from client.panels.places import PanelPlacement
from client.settings import Settings
from importer.dat import DatSet
from importer.layout import Layouts
from importer.layout.element import as_stored
from importer.records.layout import ElementDesc
from importer.widgets import Widget, WidgetFactory
from importer.widgets.button import Button
from importer.widgets.desktop import Desktop
from importer.widgets.events import Pointer
from importer.widgets.widget import Viewport
from importer.widgets.window import Window

if TYPE_CHECKING:
    from client.world.world import World
    from importer.scene.models.actor import Actor

T = TypeVar("T")
W = TypeVar("W", bound=Widget)
C = TypeVar("C", bound="Controller")


class PanelHost(Protocol):
    """What a controller may use of the `Interface`, as `self.ui`. Input, frames and drawing are not its business."""

    dats: DatSet
    game: Game
    world: "World | None"
    settings: Settings
    layouts: Layouts
    factory: WidgetFactory
    desktop: Desktop
    interaction: ObjectInteraction
    keys: KeyNames
    screen: str
    actions_down: set[str]
    capture_chord: Callable[[str], None] | None
    on_reconnect: Callable[[], object] | None

    @property
    def shows_world(self) -> bool: ...
    @property
    def controllers(self) -> "list[Controller]": ...
    def panel(self, name: str) -> "Controller | None": ...
    def controller(self, controller_class: type[C]) -> C | None: ...
    def open_panel(self, controller: "Controller") -> None: ...
    def close_panel(self, controller: "Controller") -> None: ...
    def has_screen(self, name: str) -> bool: ...
    def show_screen(self, name: str) -> None: ...
    def mark_stale(self) -> None: ...
    def mark_stale_in(self, seconds: float) -> None: ...
    def perform(self, action: str) -> bool: ...
    def quit(self) -> None: ...


class Needed(Generic[W]):
    """A widget that a controller binds: `title = Needed(0x100001D3, Text)`. `verify` checks the dats for it."""

    def __init__(self, element_id: int, widget_class: type[W], within: int | None = None) -> None:
        """`within` is an ancestor to search from, for an id that repeats."""
        self.element_id = element_id
        self.widget_class = widget_class
        self.within = within

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, controller: None, owner: type) -> Self: ...
    @overload
    def __get__(self, controller: "Controller", owner: type) -> W: ...
    def __get__(self, controller: "Controller | None", owner: type) -> Self | W:
        if controller is None:
            return self
        widget = vars(controller)[self._name] = self.find(controller)
        return widget

    def find(self, controller: "Controller") -> W:
        return controller.find(self.element_id, self.widget_class, self.within)


class Controller:
    """A game-screen controller lives from entering the world to leaving it; a `Screen` controller, while it shows."""

    name: ClassVar[str]
    """Also names its window's remembered place, and the action `toggle_<name>`."""
    places: ClassVar[tuple[PanelPlacement, ...]] = ()
    """The first of these that the dats have is used; with none there, the panel is unavailable. A controller that
    lists no place has no widgets of its own, and lives as long as the interface."""
    also_needs: ClassVar[Sequence[Needed[Any]]] = ()
    """Widgets that it looks up from a table, besides those that are class attributes."""
    watches: ClassVar[tuple[type, ...]] = ()
    """The game's events after which `refresh` is due."""
    starts_open: ClassVar[bool] = True
    """For a window; a page always starts closed."""
    closes_on_escape: ClassVar[bool] = True
    """For a panel that starts closed."""
    helpers: "ClassVar[Sequence[type[Controller]]]" = ()
    """Controllers that this one makes when it needs them, listed so that their needs are checked too."""
    kept: ClassVar[tuple[str, ...]] = ()
    """Attributes that hold the player's choices. They carry over when changed dats have the screen rebuilt."""

    def __init__(self, ui: PanelHost, root: Widget) -> None:
        self.ui = ui
        self.game = ui.game
        self.root = root
        self.stale = True
        self.scenes: dict[Viewport, Callable[[], list[Actor]]] = {}
        """What to draw in each of its 3D viewports."""
        self._subscriptions: list[Callable[[], None]] = []
        for event in self.watches:
            self.on(event, self.mark_stale)

    # For subclasses to fill in

    def bind(self) -> None:
        """Called once, when all the screen's controllers exist."""

    def refresh(self) -> None:
        """Shows the game's state. Called at most once a frame, and only while the panel shows."""

    def update(self, now: float) -> None:
        """Called every frame while the panel shows."""

    def perform(self, action: str) -> bool:
        """Carries out a named input action, whether or not the panel shows. Returns whether it did."""
        return False

    def take_over(self, old: Self) -> None:
        """Called after `bind` when the screen has been rebuilt, with the controller that this one replaces."""
        for name in self.kept:
            setattr(self, name, getattr(old, name))

    def closed(self) -> None:
        """Called when the panel has been closed, by whatever means."""

    def dropped_outside(self, payload: object) -> None:
        """Called when anything is dropped on the world."""

    def name_at(self, pointer: Pointer) -> str:
        """The tooltip for something that the panel draws itself, such as a radar blip."""
        return ""

    # For subclasses to use

    def find(self, element_id: int, widget_class: type[W], within: int | None = None) -> W:
        """Where the dats lack the element, a blank one that is in no window, so that binding it does nothing."""
        scope = self.root if within is None else self.root.find(within)
        found = scope.find_as(element_id, widget_class) if scope else None
        return found or widget_class(as_stored(0, ElementDesc(element_id)), self.ui.factory)

    def on(self, event: type[T], callback: Callable[[T], object]) -> None:
        """Like `game.on`, for as long as the controller lives."""
        self._subscriptions.append(self.game.on(event, callback))

    def on_click(self, button: Button, callback: Callable[[], object]) -> None:
        button.enabled = True
        button.on_click = callback

    def confirm(self, question: str, act: Callable[[], object]) -> None:
        self.game.dialogs.ask(question, lambda yes: yes and act())

    def hide(self, *element_ids: int) -> None:
        """Hides elements that retail stores visible and acdream does not use."""
        for element_id in element_ids:
            self.find(element_id, Widget).visible = False

    def mark_stale(self, _event: object = None) -> None:
        self.stale = True

    @property
    def window(self) -> Window | None:
        *_, top = self.root.lineage()
        return top.window if isinstance(top.window, Window) else None

    @property
    def is_open(self) -> bool:
        return self.root.showing

    def open(self) -> None:
        self.ui.open_panel(self)

    def close(self) -> None:
        self.ui.close_panel(self)

    def keep_open(self, wanted: bool) -> None:
        if wanted != self.is_open:
            self.toggle()

    def toggle(self) -> None:
        (self.close if self.is_open else self.open)()

    def dispose(self) -> None:
        while self._subscriptions:
            self._subscriptions.pop()()

    @classmethod
    def needed_elements(cls) -> list[Needed[Any]]:
        declared = [value for base in cls.__mro__ for value in vars(base).values() if isinstance(value, Needed)]
        return [*declared, *cls.also_needs]
