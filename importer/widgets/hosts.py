"""What a widget may use of the factory, window and desktop that hold it. The type variable is `Widget`."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from importer.layout import Layouts
from importer.layout.anchoring import Size
from importer.records.media import SoundMedia
from importer.widgets.assets import Assets
from importer.widgets.canvas import Box
from importer.widgets.events import Clipboard

W_co = TypeVar("W_co", covariant=True)
W_contra = TypeVar("W_contra", contravariant=True)


class FactoryHost(Protocol[W_co]):
    layouts: Layouts
    assets: Assets

    def template(self, layout_id: int, element_id: int, as_type: int | None = None) -> W_co | None: ...


class DesktopHost(Protocol[W_contra]):
    size: Size
    clipboard: Clipboard
    on_action: Callable[[int], None] | None
    on_sound: Callable[[SoundMedia], None] | None

    def animate(self, widget: W_contra) -> None: ...
    def set_focus(self, widget: W_contra | None) -> None: ...
    def open_popup(self, root: W_contra, on_close: Callable[[], None]) -> None: ...
    def close_popup(self) -> bool: ...


class WindowHost(Protocol[W_contra]):
    @property
    def desktop(self) -> DesktopHost[W_contra]: ...
    def damage(self, box: Box) -> None: ...
    def remember_place(self) -> None: ...
