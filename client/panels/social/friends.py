"""The friends page: who is online, adding and removing, and starting a tell."""

from client.game.events import FriendsChanged
from client.net import messages as m
from client.panels.chat.chat import ChatPanel
from client.panels.common.list_rows import Line, Rows
from client.panels.common.option_boxes import bind_option_boxes
from client.panels.common.selection import selected_player
from client.panels.common.tabbed import Tab
from client.panels.controller import Needed
from client.panels.places import PANEL_HOST, Mounted
from importer.widgets.button import Button
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text

_NAME = 0x1000051A
_ONLINE, _OFFLINE = 0x10000054, 0x10000055


class FriendsPage(Tab):
    name = "friends"
    places = (Mounted(PANEL_HOST, 0x10000513),)
    watches = (FriendsChanged,)

    add = Needed(0x10000514, Button)
    remove = Needed(0x10000515, Button)
    tell = Needed(0x10000516, Button)
    friends = Needed(0x10000517, ListBox)
    entry = Needed(0x1000051B, Text)
    appear_offline = Needed(0x1000052C, Button)

    def bind(self) -> None:
        self.roster = Rows[int](self.friends, self.mark_stale)
        bind_option_boxes(self, {m.Option.APPEAR_OFFLINE: self.appear_offline})
        self.entry.allows = str.isascii
        self.entry.on_submit = lambda _: self._add()
        self.friends.on_activate = lambda _: self._begin_tell()
        self.on_click(self.add, self._add)
        self.on_click(self.remove, lambda: self.roster.chosen and self.game.friends.remove(self.roster.chosen))
        self.on_click(self.tell, self._begin_tell)
        self.add.tooltip = "Add the name that is typed, or else the selected player"

    def refresh(self) -> None:
        friends = self.game.friends.all()
        self.roster.show(Line(0, {_NAME: friend.name}, friend.guid) for friend in friends)
        for friend in friends:
            if (row := self.roster.row(friend.guid)) and (label := row.find(_NAME)):
                label.set_state(_ONLINE if friend.online else _OFFLINE)
        self.remove.enabled = self.tell.enabled = self.roster.chosen is not None

    def _add(self) -> None:
        selected = selected_player(self.game)
        if self.game.friends.add(self.entry.text.strip() or (selected.name if selected else "")):
            self.entry.text = ""
            self.entry.blur()
        else:
            self.entry.focus()

    def _begin_tell(self) -> None:
        friend = next((friend for friend in self.game.friends.all() if friend.guid == self.roster.chosen), None)
        if friend and (chat := self.ui.controller(ChatPanel)):
            chat.entry.text = f"/tell {friend.name}, "
            chat.entry.focus()
