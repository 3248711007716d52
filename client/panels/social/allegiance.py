"""The allegiance page: monarch, patron and vassals, and swearing and breaking oaths."""

from collections.abc import Callable

from client.game.events import AllegianceChanged, SelectionChanged
from client.game.objects import GameObject
from client.net import messages as m
from client.panels.common.list_rows import Line, Rows
from client.panels.common.option_boxes import bind_option_boxes
from client.panels.common.selection import selected_player
from client.panels.common.tabbed import Tab
from client.panels.controller import Needed
from client.panels.places import PANEL_HOST, Mounted
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text

_MONARCH, _PATRON, _TITHE = 0x10000255, 0x1000025A, 0x10000492
_VASSAL_NAME, _VASSAL_TITHE, _VASSAL_OFFLINE = 0x10000268, 0x10000269, 0x100004AA


class AllegiancePage(Tab):
    name = "allegiance"
    places = (Mounted(PANEL_HOST, 0x10000291),)
    watches = (AllegianceChanged, SelectionChanged)

    title = Needed(0x10000251, Text)
    followers = Needed(0x10000252, Text)
    rank = Needed(0x10000253, Text)
    monarch_field = Needed(_MONARCH, Widget)
    monarch_label = Needed(0x10000256, Text)
    monarch_name = Needed(0x10000257, Text)
    monarch_followers = Needed(0x10000258, Text)
    monarch_tithe_frame = Needed(0x10000490, Widget, within=_MONARCH)
    monarch_tithe = Needed(_TITHE, Text, within=_MONARCH)
    patron_field = Needed(_PATRON, Widget)
    patron_name = Needed(0x1000025C, Text)
    patron_tithe = Needed(_TITHE, Text, within=_PATRON)
    vassals = Needed(0x10000260, ListBox)
    ignore_requests = Needed(0x10000262, Button)
    swear = Needed(0x10000263, Button)
    break_oath = Needed(0x10000264, Button)
    dismiss = Needed(0x10000265, Button)

    def bind(self) -> None:
        allegiance = self.game.allegiance
        self.roster = Rows[int](self.vassals, self.mark_stale)
        bind_option_boxes(self, {m.Option.IGNORE_ALLEGIANCE_REQUESTS: self.ignore_requests})
        self.on_click(self.swear, lambda: self._ask("Swear allegiance to", self._new_patron(), allegiance.swear))
        self.on_click(
            self.break_oath, lambda: self._ask("Break your oath to", allegiance.patron, allegiance.break_with)
        )
        self.on_click(self.dismiss, lambda: self._ask("Dismiss your vassal", self._vassal(), allegiance.break_with))
        self.swear.tooltip = "Take the selected player as your patron"

    def shown(self, showing: bool) -> None:
        if showing:
            self.game.allegiance.refresh()

    def refresh(self) -> None:
        allegiance = self.game.allegiance
        self.title.text = (
            (allegiance.profile.name or allegiance.monarch.name) if allegiance.monarch else "No allegiance"
        )
        self.rank.text = f"Rank: {allegiance.rank}"
        self.followers.text = f"Followers: {allegiance.profile.total_vassals:,}"
        self._show_superiors()
        self.roster.show(
            Line(0, {_VASSAL_NAME: vassal.name, _VASSAL_TITHE: f"{vassal.experience_tithed:,}"}, vassal.guid)
            for vassal in allegiance.vassals
        )
        for vassal in allegiance.vassals:
            if (row := self.roster.row(vassal.guid)) and (marker := row.find(_VASSAL_OFFLINE)):
                marker.visible = not vassal.online
        self.swear.enabled = self._new_patron() is not None
        self.break_oath.enabled = allegiance.patron is not None
        self.dismiss.enabled = self.roster.chosen is not None

    def _show_superiors(self) -> None:
        allegiance = self.game.allegiance
        monarch, patron = allegiance.monarch, allegiance.patron
        self.monarch_field.visible = True
        if monarch is None or patron is None:
            self.patron_field.visible = self.monarch_tithe_frame.visible = False
            self.monarch_label.text, self.monarch_name.text = "Patron", "None"
            self.monarch_followers.text = "Select a player, then swear."
            return
        are_one = monarch.guid == patron.guid
        self.patron_field.visible, self.monarch_tithe_frame.visible = not are_one, are_one
        self.monarch_label.text = "Patron and monarch" if are_one else "Monarch"
        self.monarch_followers.text = f"Followers: {max(allegiance.profile.total_members - 1, 0):,}"
        for label, member in (self.monarch_name, monarch), (self.patron_name, patron):
            label.text = member.name if member.online else f"{member.name} (offline)"
        own = (link.member for link in allegiance.profile.members if link.member.guid == self.game.player_guid)
        self.monarch_tithe.text = self.patron_tithe.text = f"{next(own).experience_tithed:,}"

    def _new_patron(self) -> GameObject | None:
        return None if self.game.allegiance.patron else selected_player(self.game)

    def _vassal(self) -> m.AllegianceMember | None:
        return next((vassal for vassal in self.game.allegiance.vassals if vassal.guid == self.roster.chosen), None)

    def _ask(self, question: str, who: GameObject | m.AllegianceMember | None, act: Callable[[int], bool]) -> None:
        if who:
            self.confirm(f"{question} {who.name}?", lambda: act(who.guid))
