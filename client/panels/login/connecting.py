"""The screens for a connection that is being made, and for one that has failed."""

from client.game.events import LoginChanged
from client.game.login import Phase
from client.panels.controller import Controller, Needed
from client.panels.places import Screen
from importer.widgets.button import Button
from importer.widgets.meter import Meter
from importer.widgets.text import Text

_IN_PROGRESS, _DONE = 0x1000003B, 0x1000003C


class Connecting(Controller):
    name = "connecting"
    places = (Screen(0x21000000, 0x1000041A),)
    watches = (LoginChanged,)

    connection_meter = Needed(0x1000041E, Meter)
    connection_text = Needed(0x10000420, Text)
    progress_meter = Needed(0x1000041F, Meter)
    progress_text = Needed(0x10000421, Text)
    cancel = Needed(0x1000041C, Button)

    def bind(self) -> None:
        self.on_click(self.cancel, self.ui.quit)

    def refresh(self) -> None:
        login = self.game.login
        connected = login.waiting_for is not None
        self.connection_text.set_state(_DONE if connected else _IN_PROGRESS)
        self.connection_meter.level = float(connected)
        self.progress_meter.level = float(login.phase is Phase.ENTERING)
        self.progress_text.text = f"Waiting for {login.waiting_for}" if connected else ""
        if download := self.game.patcher.download:
            self.progress_meter.level = download.progress
            self.progress_text.text = f"Patching: {download.received / 1000:,.1f} of {download.size / 1000:,.1f} kB"


class DisconnectedScreen(Controller):
    name = "disconnected"
    places = (Screen(0x21000002, 0x10000416),)
    watches = (LoginChanged,)

    reason = Needed(0x10000417, Text)
    button = Needed(0x10000418, Button)

    def bind(self) -> None:
        self.on_click(self.button, self.ui.on_reconnect or self.ui.quit)
        if self.ui.on_reconnect:
            self.button.text = "Reconnect"
            x, y, width, height = self.button.rect
            wider = max(self.button.natural_width - width, 0)
            self.button.place(x - wider // 2, y, width + wider, height)

    def refresh(self) -> None:
        self.reason.text = self.game.login.problem or ""
        # Retail's box is sized for its own short messages.
        self.reason.tooltip = self.reason.text if self.reason.scroll_range(1) else None
