"""Where in the dats a controller's widgets are, and so when they show."""

from dataclasses import dataclass

from importer.ids import format_id
from importer.layout import Element, Layouts

GAME_LAYOUT, GAME_ROOT = 0x21000005, 0x10000495
PANEL_HOST = 0x100005FF
COMBAT_HOST = 0x100006B5
ENVIRONMENT_HOST = 0x100005FD
CHAT_WINDOW = 0x10000601
POWER_BAR_WINDOW = 0x10000613
TOOLBAR_WINDOW = 0x10000603
EXAMINE_WINDOW = 0x100005F7


@dataclass(frozen=True)
class Mounted:
    """A window of the game screen, by its id in that tree, or one element of such a window."""

    window: int
    part: int | None = None

    def window_element(self, layouts: Layouts) -> Element | None:
        screen = layouts.top_level(GAME_LAYOUT, GAME_ROOT)
        return next((child for child in screen.children if child.id == self.window), None) if screen else None

    def element(self, layouts: Layouts) -> Element | None:
        window = self.window_element(layouts)
        return window.find(self.part) if window and self.part else window

    def __str__(self) -> str:
        return f"element {format_id(self.part or self.window)} of layout {format_id(GAME_LAYOUT)}"


@dataclass(frozen=True)
class Page(Mounted):
    """One of the pages of a window, of which one shows at a time. The window is open while one does."""


@dataclass(frozen=True)
class Floating:
    """A window for the game screen that is not in its tree: a top-level element of any layout."""

    layout: int
    root: int

    def element(self, layouts: Layouts) -> Element | None:
        return layouts.top_level(self.layout, self.root)

    def __str__(self) -> str:
        return f"element {format_id(self.root)} of layout {format_id(self.layout)}"


@dataclass(frozen=True)
class Screen(Floating):
    """A whole screen, shown in place of the game's."""


PanelPlacement = Mounted | Floating
