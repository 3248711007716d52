"""The main chat window. The floating layout and the older docked one have the same ids inside, so this binds either."""

from typing import Self

from client.game.chat.chat_windows import MAIN_WINDOW
from client.game.commands import run_command
from client.game.objects import GameObject
from client.panels.chat.channels import ALOUD, CHANNELS, ChatChannel, tell_channel
from client.panels.chat.chat_window import ChatWindow
from client.panels.controller import Needed
from client.panels.places import CHAT_WINDOW, Floating, Mounted
from importer.widgets.button import Button
from importer.widgets.handles import kept_inside
from importer.widgets.menu import Menu, MenuItem
from importer.widgets.text import Text

_CHOSEN_ROW_STATE = 0x10000001
_MAXIMISED, _MINIMISED = 0x10000047, 0x10000048
_FLOATING_TOGGLES = {f"toggle_chat_{number}": Needed(0x10000521 + number, Button) for number in range(1, 5)}
_SQUELCH, _TELL = "squelch", "tell"


class ChatPanel(ChatWindow):
    name = "chat"
    places = Mounted(CHAT_WINDOW), Floating(0x21000006, 0x1000000E)
    window_id = MAIN_WINDOW
    also_needs = tuple(_FLOATING_TOGGLES.values())
    kept = ("channel",)

    menu = Needed(0x10000014, Menu)
    caption = Needed(0x10000015, Text)
    maximise = Needed(0x1000046F, Button)

    def bind(self) -> None:
        super().bind()
        self.channel = ALOUD
        self._screen = self.ui.desktop.size
        self._growth: tuple[int, int] | None = None
        self.on_click(self.maximise, self._toggle_size)
        self.menu.columns, self.menu.highlight_state = 2, _CHOSEN_ROW_STATE
        self.menu.on_open, self.menu.on_choose = self._list_channels, self._choose
        self.toggles = {action: need.find(self) for action, need in _FLOATING_TOGGLES.items()}

    def take_over(self, old: Self) -> None:
        super().take_over(old)
        if self.channel is not ALOUD:
            self.caption.text = old.caption.text
        if old._growth:
            self._toggle_size()

    def perform(self, action: str) -> bool:
        teller = self.game.chat.last_teller
        beginnings = {"open_chat": "", "open_command": "/", "reply": f"/tell {teller}, " if teller else "/reply "}
        if action not in beginnings:
            return False
        # A line that was left half typed, by a click elsewhere, is kept.
        self.entry.text = self.entry.text or beginnings[action]
        self.entry.focus()
        return True

    def refresh(self) -> None:
        super().refresh()
        for action, button in self.toggles.items():
            button.visible = (panel := self.ui.panel(action.removeprefix("toggle_"))) is not None
            button.highlighted = bool(panel and panel.is_open)
            button.tooltip = self.ui.keys.labelled(f"Chat window {action[-1]}", action)

    def _toggle_size(self) -> None:
        """The window grows upwards, or downwards if it is near the top, and shrinks back the same way."""
        screen = self.ui.desktop.size
        x, y, width, height = self.root.rect
        if self._growth is None:
            taller = self.root.allowed_size(width, max(screen[1] // 2, height))[1] - height
            self._growth = up, taller = min(taller, y), taller
        else:
            (up, taller), self._growth = (-self._growth[0], -self._growth[1]), None
        self.root.place(*kept_inside((x, y - up, *self.root.allowed_size(width, height + taller)), screen))
        self.maximise.set_state(_MAXIMISED if self._growth else _MINIMISED)

    def update(self, now: float) -> None:
        super().update(now)
        if self._screen != self.ui.desktop.size:
            self.forget_maximised()

    def forget_maximised(self) -> None:
        """For when every window has been put back in its own place, as by a new screen size."""
        self._screen, self._growth = self.ui.desktop.size, None
        self.maximise.set_state(_MINIMISED)

    # The channel menu

    def speaks_on(self) -> ChatChannel:
        return self.channel

    def _listener(self) -> GameObject | None:
        obj = self.game.objects.get(self.game.selected)
        return obj if obj and obj.is_creature and obj.guid != self.game.player_guid else None

    def _list_channels(self) -> None:
        phrase, listener = self.ui.factory.assets.phrase, self._listener()
        squelch = phrase("ID_Chat_SquelchSelectedNoSelection", "Squelch (ignore) Selected")
        tell = phrase("ID_Chat_TellToSelectedNoSelection", "Tell to Selected")
        self.menu.entries = [
            MenuItem(
                f"Squelch (ignore) {listener.name}" if listener else squelch,
                _SQUELCH,
                bool(listener and listener.is_player),
            ),
            MenuItem(f"Tell to {listener.name}" if listener else tell, _TELL, listener is not None),
            *(
                MenuItem(
                    phrase(f"ID_Chat_TellTo{channel.key}", channel.label), channel, channel.is_available(self.game)
                )
                for channel in CHANNELS
            ),
        ]
        self.menu.chosen = MenuItem("", self.channel if self.channel in CHANNELS else _TELL)

    def _choose(self, item: MenuItem) -> None:
        listener = self._listener()
        if isinstance(item.payload, ChatChannel):
            self.channel = item.payload
        elif listener and item.payload == _TELL:
            self.channel = tell_channel(listener.guid)
        elif listener:
            run_command(self.game, f"/squelch {listener.name}")
        key = "" if self.channel is ALOUD else self.channel.key
        self.caption.text = self.ui.factory.assets.phrase(f"ID_Chat_ChatTargetMenu{key}", self.channel.caption)
