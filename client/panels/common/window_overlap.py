"""Keeping the game screen's pop-up windows off one another, until the player places them.

Retail's layout starts the combat, environment and power bar windows all at y = 400. There they cover each other, the
chat, and the part of the inventory that one sells from.
"""

from collections.abc import Iterable, Mapping

from client.panels.places import (
    CHAT_WINDOW,
    COMBAT_HOST,
    ENVIRONMENT_HOST,
    EXAMINE_WINDOW,
    PANEL_HOST,
    POWER_BAR_WINDOW,
    TOOLBAR_WINDOW,
)
from importer.layout.anchoring import Rect
from importer.widgets.window import Window

_VITALS_BOTTOM = 60
_BOTTOM_ROW = CHAT_WINDOW, TOOLBAR_WINDOW
# By window, the others that it moves above.
_AVOIDS = {
    COMBAT_HOST: (*_BOTTOM_ROW, ENVIRONMENT_HOST),
    ENVIRONMENT_HOST: (*_BOTTOM_ROW, COMBAT_HOST),
    POWER_BAR_WINDOW: (*_BOTTOM_ROW, COMBAT_HOST, ENVIRONMENT_HOST),
    EXAMINE_WINDOW: (*_BOTTOM_ROW, ENVIRONMENT_HOST),
}


def avoid_overlap(window: Window, windows: Mapping[object, Window]) -> None:
    """Moves a window that is opening beside the panel, open or not, and above the open windows that it would cover."""
    if window.root.id not in _AVOIDS or window.name in window.desktop.places:
        return
    window.fit_screen()
    x, y, width, height = window.rect
    if (panel := windows.get(PANEL_HOST)) and _overlap(window.rect, panel.rect):
        narrowed = window.root.allowed_size(min(width, panel.rect[0]), height)[0]
        if narrowed <= panel.rect[0]:
            x, width = panel.rect[0] - narrowed, narrowed
    others = (other.rect for key in _AVOIDS[window.root.id] if (other := windows.get(key)) and other.is_open)
    window.root.place(x, _top_above(others, (x, y, width, height)), width, height)
    examine, combat = windows.get(EXAMINE_WINDOW), windows.get(COMBAT_HOST)
    if examine and combat and all(each is window or each.is_open for each in (examine, combat)):
        _lift_above(examine, combat)


def _lift_above(examine: Window, combat: Window) -> None:
    """Not on a screen so small that it would then cover the vitals, which matter more in a fight."""
    top = _top_above([combat.rect], examine.rect)
    if top >= _VITALS_BOTTOM and examine.name not in examine.desktop.places:
        examine.root.move(examine.rect[0], top)


def avoid_all_overlaps(windows: Mapping[object, Window]) -> None:
    """For after a change of screen size, which puts every window back where its layout has it."""
    unplaced = set(_AVOIDS)
    for key in _AVOIDS:
        unplaced.remove(key)
        if (window := windows.get(key)) and window.is_open:
            avoid_overlap(window, {other: each for other, each in windows.items() if other not in unplaced})


def _top_above(obstacles: Iterable[Rect], rect: Rect) -> int:
    x, y, width, height = rect
    for obstacle in sorted(obstacles, key=lambda each: -each[1]):
        if _overlap((x, y, width, height), obstacle):
            y = obstacle[1] - height
    return max(y, 0)


def _overlap(a: Rect, b: Rect) -> bool:
    return all(a[axis] < b[axis] + b[2 + axis] and b[axis] < a[axis] + a[2 + axis] for axis in (0, 1))
