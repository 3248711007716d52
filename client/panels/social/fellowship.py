"""The fellowship page: founding one, and then its members, their vitals, and what may be done about them."""

from collections.abc import Callable, Iterator

from client.game.events import FellowshipChanged, SelectionChanged
from client.net import messages as m
from client.panels.common.list_rows import Line, Rows
from client.panels.common.option_boxes import bind_option_boxes
from client.panels.common.selection import selected_player
from client.panels.common.tabbed import Tab
from client.panels.controller import Needed
from client.panels.places import PANEL_HOST, Mounted
from client.panels.social.social import FELLOWSHIP_PAGE
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.ids import State
from importer.widgets.listbox import ListBox
from importer.widgets.meter import Meter
from importer.widgets.text import Text

_OPTIONS = {
    m.Option.IGNORE_FELLOWSHIP_REQUESTS: Needed(0x10000270, Button),
    m.Option.AUTO_ACCEPT_FELLOWSHIP: Needed(0x10000271, Button),
    m.Option.SHARE_FELLOWSHIP_EXPERIENCE: Needed(0x10000272, Button),
    m.Option.SHARE_FELLOWSHIP_LOOT: Needed(0x10000273, Button),
}
_BAND, _NAME, _LEVEL = 0x10000282, 0x10000283, 0x10000284
# Health, stamina and mana. Each meter's label has the next id.
_METERS = 0x10000285, 0x10000287, 0x10000289


class FellowshipPage(Tab):
    name = "fellowship"
    places = (Mounted(PANEL_HOST, FELLOWSHIP_PAGE),)
    also_needs = tuple(_OPTIONS.values())
    watches = (FellowshipChanged, SelectionChanged)

    founding_frame = Needed(0x1000026B, Widget)
    entry = Needed(0x1000026F, Text)
    create = Needed(0x10000274, Button)
    members_frame = Needed(0x10000275, Widget)
    title = Needed(0x10000276, Text)
    members = Needed(0x10000279, ListBox)
    make_leader = Needed(0x1000027B, Button)
    leave = Needed(0x1000027C, Button)
    openness = Needed(0x1000027D, Button)
    recruit = Needed(0x1000027E, Button)
    dismiss = Needed(0x1000027F, Button)
    disband = Needed(0x10000280, Button)

    def bind(self) -> None:
        fellowship = self.game.fellowship
        self.roster = Rows[int](self.members, self._select_in_world)
        self.option_boxes = {option: need.find(self) for option, need in _OPTIONS.items()}
        bind_option_boxes(self, self.option_boxes)
        self.entry.allows = str.isascii
        self.entry.on_submit = lambda _: self._create()
        self.on_click(self.create, self._create)
        self.on_click(self.recruit, lambda: self.game.selected and fellowship.recruit(self.game.selected))
        self._act_on_chosen(self.dismiss, fellowship.dismiss)
        self._act_on_chosen(self.make_leader, fellowship.set_leader)
        self.on_click(self.openness, lambda: fellowship.current and fellowship.set_open(not fellowship.current.open))
        self.on_click(self.leave, fellowship.quit)
        self.on_click(self.disband, lambda: fellowship.quit(disband=True))
        self.recruit.tooltip = "Invite the selected player"
        self.openness.tooltip = "In an open fellowship anyone may recruit"
        self.on(SelectionChanged, self._follow_selection)

    def shown(self, showing: bool) -> None:
        self.game.fellowship.watch(showing)

    def refresh(self) -> None:
        current, leading = self.game.fellowship.current, self.game.fellowship.is_leader
        self.founding_frame.visible, self.members_frame.visible = current is None, current is not None
        if current is None:
            self.roster.show(())
            return
        self.title.text = current.name
        self._show_fellows(current)
        stranger = selected_player(self.game)
        may_recruit = leading or current.open
        self.recruit.enabled = may_recruit and stranger is not None and stranger.guid not in current.fellows
        another_is_chosen = self.roster.chosen not in (None, self.game.player_guid)
        self.dismiss.enabled = self.make_leader.enabled = leading and another_is_chosen
        self.openness.enabled = self.disband.enabled = leading
        self.openness.text = "Close" if current.open else "Open"

    def _show_fellows(self, current: m.FellowshipUpdate) -> None:
        if self.roster.chosen is None:
            self._follow_selection()
        fellows = current.fellows.items()
        self.roster.show(Line(0, _texts(fellow, guid == current.leader), guid) for guid, fellow in fellows)
        for guid, fellow in fellows:
            if row := self.roster.row(guid):
                _show_gauges(row, fellow, guid == self.roster.chosen)

    def _create(self) -> None:
        if self.game.fellowship.create(self.entry.text, self.game.options.get(m.Option.SHARE_FELLOWSHIP_EXPERIENCE)):
            self.entry.blur()

    def _act_on_chosen(self, button: Button, act: Callable[[int], bool]) -> None:
        self.on_click(button, lambda: self.roster.chosen and act(self.roster.chosen))

    def _select_in_world(self) -> None:
        """So that a fellow who is near can be healed from the list."""
        guid = self.roster.chosen
        if guid and guid in self.game.objects and not self.ui.interaction.take_as_target(guid):
            self.game.select(guid)
        self.mark_stale()

    def _follow_selection(self, _: object = None) -> None:
        if self.game.selected in self.game.fellowship.fellows:
            self.roster.chosen = self.game.selected


def _vitals(fellow: m.Fellow) -> Iterator[tuple[int, int, int]]:
    """Each meter's id, with the current and the greatest value."""
    currents = fellow.health, fellow.stamina, fellow.mana
    maxima = fellow.max_health, fellow.max_stamina, fellow.max_mana
    return zip(_METERS, currents, maxima, strict=True)


def _texts(fellow: m.Fellow, is_leader: bool) -> dict[int, str]:
    labels = {meter_id + 1: f"{current}/{maximum}" for meter_id, current, maximum in _vitals(fellow)}
    return labels | {_NAME: f"{fellow.name} (leader)" if is_leader else fellow.name, _LEVEL: str(fellow.level)}


def _show_gauges(row: Widget, fellow: m.Fellow, is_chosen: bool) -> None:
    for meter_id, current, maximum in _vitals(fellow):
        if meter := row.find_as(meter_id, Meter):
            meter.level = current / max(maximum, 1)
    # The highlight is on the band behind the name, not on the row.
    if (band := row.find(_BAND)) and is_chosen != (band.state == State.HIGHLIGHT):
        band.set_state(State.HIGHLIGHT if is_chosen else State.BASE)
        band.reset_image()
