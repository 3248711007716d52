"""The windows and controllers of one screen. Only what has a controller is built, so the rest never shows."""

from collections.abc import Callable, Iterable

from client.panels.common.window_overlap import avoid_all_overlaps, avoid_overlap
from client.panels.controller import Controller
from client.panels.places import GAME_LAYOUT, GAME_ROOT, Floating, Mounted, Page, PanelPlacement, Screen
from importer.layout import Element
from importer.layout.anchoring import Size
from importer.records.layout import LayoutDesc
from importer.widgets import Widget
from importer.widgets.desktop import Desktop
from importer.widgets.factory import widget_class
from importer.widgets.ids import Prop
from importer.widgets.panel import Panel
from importer.widgets.window import Window, WindowLevel

_FIRST_GAME_CLASS = 0x10000000


class ScreenWindows:
    def __init__(
        self,
        desktop: Desktop,
        classes: Iterable[type[Controller]],
        make_controller: Callable[[type[Controller], Widget], Controller],
    ) -> None:
        self.controllers: list[Controller] = []
        self._desktop = desktop
        self._layouts = desktop.factory.layouts
        self._windows: dict[object, Window] = {}
        self._pages: list[Controller] = []
        self._opened: list[Controller] = []
        """The open panels that Escape closes, oldest first."""
        self._replaced: dict[Controller, Controller] = {}
        """For an open page such as a book or vitae, the page that it replaced and gives way to on closing."""
        available = ((cls, next((p for p in cls.places if p.element(self._layouts)), None)) for cls in classes)
        self._places = {cls: place for cls, place in available if place}
        for cls, place in self._places.items():
            window = self._window(place, cls.name)
            part = window.root.find(place.part) if isinstance(place, Mounted) and place.part else window.root
            if part is not None:
                self._add(make_controller(cls, part), place, window)

    def _add(self, controller: Controller, place: PanelPlacement, window: Window) -> None:
        self.controllers.append(controller)
        if isinstance(place, Page):
            self._pages.append(controller)
            controller.root.visible = window.root.visible = False
        elif controller.root is window.root:
            window.root.visible = controller.starts_open

    def _window(self, place: PanelPlacement, name: str) -> Window:
        key = place.window if isinstance(place, Mounted) else place
        if key not in self._windows:
            self._windows[key] = self._mount(place) if isinstance(place, Mounted) else self._float(place, name)
        return self._windows[key]

    def _mount(self, place: Mounted) -> Window:
        layouts = self._layouts
        screen, element = layouts.element(GAME_LAYOUT, GAME_ROOT), place.window_element(layouts)
        assert element is not None
        unused = self._pages_without_controller(element)
        root = self._desktop.factory.create(element, lambda child: child.id in unused)
        return self._desktop.add(root, f"{place.window:08X}", (screen.width, screen.height))

    def _float(self, place: Floating, name: str) -> Window:
        root = self._desktop.factory.build(place.layout, place.root)
        if isinstance(place, Screen):
            return self._desktop.add(root, level=WindowLevel.BACKDROP)
        layout = self._layouts.dats.load(LayoutDesc, place.layout)
        return self._desktop.add(root, name, (layout.width, layout.height))

    def _pages_without_controller(self, window: Element) -> set[int]:
        """Retail stores every page visible, and hides them in code."""
        used = {place.part for place in self._places.values() if isinstance(place, Page) and place.window == window.id}
        holders = (element for _, element in window.walk() if any(child.id in used for child in element.children))
        return {child.id for holder in holders for child in holder.children if _is_page(child)} - used

    def open(self, controller: Controller) -> None:
        if controller in self._pages:
            for other in self._pages:
                if other is not controller and other.window is controller.window and other.root.visible:
                    replaced = self._replaced.pop(other, other)
                    self.close(other)
                    if controller.root.get(Prop.RESTORES_LAST_PANEL) and replaced is not controller:
                        self._replaced[controller] = replaced
        if (window := controller.window) and not window.is_open:
            avoid_overlap(window, self._windows)
        controller.root.visible = True
        if window:
            window.open()
        starts_closed = controller in self._pages or not controller.starts_open
        if starts_closed and controller.closes_on_escape and controller not in self._opened:
            self._opened.append(controller)

    def close(self, controller: Controller) -> None:
        if not controller.root.visible:
            return
        controller.root.visible = False
        if controller in self._pages and (window := controller.window):
            window.close()
        if controller in self._opened:
            self._opened.remove(controller)
        controller.closed()
        if replaced := self._replaced.pop(controller, None):
            self.open(replaced)

    def resize(self, size: Size) -> None:
        if size != self._desktop.size:
            self._desktop.resize(size)
            avoid_all_overlaps(self._windows)

    def take_over(self, old: "ScreenWindows") -> None:
        """Opens and closes panels as they were on the screen that this one replaces."""
        by_name = {controller.name: controller for controller in self.controllers}
        for former in [*(each for each in old.controllers if each not in old._opened), *old._opened]:
            controller = by_name.get(former.name)
            if controller is None or not (controller in self._pages or controller.root.parent is None):
                continue
            if former.root.visible:
                self.open(controller)
            else:
                controller.root.visible = False
        for page, replaced in old._replaced.items():
            if page.name in by_name and replaced.name in by_name:
                self._replaced[by_name[page.name]] = by_name[replaced.name]

    @property
    def last_opened(self) -> Controller | None:
        """The panel that Escape closes next."""
        return self._opened[-1] if self._opened else None

    def dispose(self) -> None:
        for controller in self.controllers:
            controller.dispose()
        for window in self._windows.values():
            self._desktop.remove(window)


def _is_page(element: Element) -> bool:
    """Whether a child of a panel host is a page, and not part of its frame."""
    is_tabbed = widget_class(element.type) is Panel
    return element.type >= _FIRST_GAME_CLASS or is_tabbed or Prop.PANEL_ID in element.base_state.properties
