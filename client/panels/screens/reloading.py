"""Rebuilding the screen after the dats have changed, with what the player had open, typed and scrolled."""

from collections import Counter
from collections.abc import Iterable, Iterator

from client.game.events import DatsChanged
from client.panels.common.list_rows import Rows
from client.panels.controller import Controller
from importer.dat import DatSet
from importer.errors import AcdreamError
from importer.layout import Layouts
from importer.records.registry import type_name
from importer.widgets import Widget
from importer.widgets.assets import Assets
from importer.widgets.panel import Panel
from importer.widgets.scrollable import Scrollable
from importer.widgets.text import Text

# Listing what the windows never read, and not what they do, keeps a new use of a record from going stale.
_WORLD_ONLY_TYPES = {
    "GfxObj", "Setup", "Animation", "MotionTable", "Surface", "SurfaceTexture", "Environment", "Scene", "DegradeInfo",
    "ParticleEmitter", "PhysicsScript", "PhysicsScriptTable", "Wave", "SoundTable", "LandBlock", "LandBlockInfo",
    "EnvCell",
}  # fmt: skip

WidgetKey = tuple[str, tuple[int, ...], int]


def affects_windows(event: DatsChanged, assets: Assets) -> bool:
    """An image counts only if some window has drawn with it."""
    return bool(event.types() - _WORLD_ONLY_TYPES - {"RenderSurface"} or event.ids() & assets.images_read)


def layout_faults(dats: DatSet, records: Iterable[tuple[str, int]]) -> dict[tuple[str, int], str]:
    """For each layout among these that decodes but cannot be built, why. The dats' own orphans are no fault."""
    layouts, faults = Layouts(dats), {}
    for kind, record_id in records:
        if type_name(kind, record_id) == "LayoutDesc" and dats.holder(record_id):
            try:
                problems = layouts.resolve(record_id).problems
                is_old = problems and dats.base.holder(record_id)
                old_problems = Layouts(dats.base).resolve(record_id).problems if is_old else ()
                if problem := next((each for each in problems if each not in old_problems), None):
                    faults[kind, record_id] = str(problem)
            except AcdreamError as error:
                faults[kind, record_id] = str(error)
    return faults


def _widgets(controllers: list[Controller]) -> Iterator[tuple[WidgetKey, Widget]]:
    """Those that hold the player's state, each by its controller, its path of ids and its place among its likes."""
    counts = Counter[tuple[str, tuple[int, ...]]]()
    for controller in controllers:
        for widget in controller.root.walk():
            if isinstance(widget, Panel | Scrollable):
                counts[path := (controller.name, tuple(each.id for each in widget.lineage()))] += 1
                yield (*path, counts[path]), widget


class ScreenState:
    """Make it before the old screen is disposed of. It reads the old widgets, which outlive their windows."""

    def __init__(self, controllers: list[Controller], focus: Widget | None) -> None:
        self._controllers = {controller.name: controller for controller in controllers}
        self._widgets = dict(_widgets(controllers))
        self._focus = focus
        self._selection = focus.selection if isinstance(focus, Text) else (0, 0)
        if isinstance(focus, Text):
            focus.on_blur = None  # The player has not finished with it.

    def restore_controllers(self, controllers: list[Controller]) -> None:
        for controller in controllers:
            if old := self._controllers.get(controller.name):
                controller.take_over(old)
                for name, rows in vars(old).items():
                    if isinstance(rows, Rows):
                        getattr(controller, name).chosen = rows.chosen
        for old_widget, widget in self._pairs(controllers):
            if isinstance(widget, Panel) and isinstance(old_widget, Panel) and old_widget.open_page:
                widget.show_page(old_widget.open_page)

    def restore_widgets(self, controllers: list[Controller]) -> None:
        """After the controllers have refreshed, so that lists have their rows."""
        for old, widget in self._pairs(controllers):
            if isinstance(widget, Text) and isinstance(old, Text) and widget.editable:
                widget.history = old.history
                if old is self._focus or not widget.text:
                    widget.text = old.text
                if old is self._focus:
                    widget.focus()
                    widget.select(*self._selection)
            elif isinstance(widget, Scrollable) and isinstance(old, Scrollable):
                for axis, offset in enumerate(old.scroll):
                    is_at_end = offset and offset >= old.scroll_range(axis)
                    if old.scroll_range(axis):
                        widget.scroll_to(widget.scroll_range(axis) if is_at_end else offset, axis)

    def _pairs(self, controllers: list[Controller]) -> list[tuple[Widget, Widget]]:
        return [(self._widgets[key], widget) for key, widget in _widgets(controllers) if key in self._widgets]
