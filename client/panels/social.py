"""The social panel, and the list of people that each of its pages has."""

from collections.abc import Callable, Iterable, Iterator

from client.game.game import Game
from client.game.objects import GameObject
from client.panels.controller import Needed
from client.panels.places import PANEL_HOST, Page
from client.panels.tabbed import TabbedPanel
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text

FELLOWSHIP_PAGE = 0x10000292
_SQUELCH_TAB = 0x1000053B


class SocialPanel(TabbedPanel):
    name = "social"
    places = (Page(PANEL_HOST, 0x1000018F),)
    first_page = FELLOWSHIP_PAGE
    unused = (_SQUELCH_TAB,)

    close_button = Needed(0x10000290, Button)


class Roster:
    """One row for each person. The choice stays with the person when the rows are reordered."""

    def __init__(self, widget: ListBox, on_choose: Callable[[int], object]) -> None:
        self.widget = widget
        self.guids: list[int] = []
        self.chosen: int | None = None
        self._on_choose = on_choose
        widget.on_select = self._choose

    def show(self, guids: Iterable[int]) -> Iterator[tuple[int, Widget]]:
        """Gives each guid with its row, to be filled in."""
        self.guids = list(guids)
        rows = self.widget.set_row_count(len(self.guids))
        if self.chosen not in self.guids[: len(rows)]:
            self.chosen = None
        self.widget.select(None if self.chosen is None else self.guids.index(self.chosen))
        return zip(self.guids, rows, strict=False)

    def _choose(self, index: int) -> None:
        self.chosen = self.guids[index]
        self._on_choose(self.chosen)


def write(row: Widget, element_id: int, text: str) -> None:
    if label := row.find_as(element_id, Text):
        label.text = text


def selected_player(game: Game) -> GameObject | None:
    """The selection, if it is another player."""
    thing = game.objects.get(game.selected)
    return thing if thing and thing.is_player and thing is not game.player else None
