"""The four extra chat windows. Each has a filter and a title, and speaks on the main window's channel."""

from client.game.chat.chat_windows import FLOATING_WINDOWS
from client.game.events import OptionsChanged
from client.panels.chat.channels import ALOUD, ChatChannel
from client.panels.chat.chat import ChatPanel
from client.panels.chat.chat_window import ChatWindow
from client.panels.controller import Needed
from client.panels.places import Mounted
from importer.widgets.button import Button
from importer.widgets.text import Text


class FloatingChat(ChatWindow):
    starts_open = False
    closes_on_escape = False

    title = Needed(0x100004D9, Text)
    close_button = Needed(0x1000052A, Button)

    def bind(self) -> None:
        super().bind()
        self.on_click(self.close_button, self.close)
        self.on(OptionsChanged, self._follow_options)
        self._follow_options()

    def _follow_options(self, _: object = None) -> None:
        self.keep_open(self.game.chat_windows.is_open(self.window_id))

    def open(self) -> None:
        super().open()
        self.game.chat_windows.set_open(self.window_id, True)

    def closed(self) -> None:
        super().closed()
        self.game.chat_windows.set_open(self.window_id, False)

    def refresh(self) -> None:
        super().refresh()
        self.title.text = self.game.chat_windows.title_of(self.window_id)

    def speaks_on(self) -> ChatChannel:
        main = self.ui.controller(ChatPanel)
        return main.channel if main else ALOUD

    def run_command(self, line: str) -> None:
        """/title names the window that it is typed in, so it works only for this line."""
        remove = self.game.commands.add(
            "title [TEXT]", "Name this window.", lambda game, text: game.chat_windows.set_title(self.window_id, text)
        )
        try:
            super().run_command(line)
        finally:
            remove()


class FloatingChat1(FloatingChat):
    name, places, window_id = "chat_1", (Mounted(0x10000505),), FLOATING_WINDOWS[0]


class FloatingChat2(FloatingChat):
    name, places, window_id = "chat_2", (Mounted(0x1000050E),), FLOATING_WINDOWS[1]


class FloatingChat3(FloatingChat):
    name, places, window_id = "chat_3", (Mounted(0x1000050F),), FLOATING_WINDOWS[2]


class FloatingChat4(FloatingChat):
    name, places, window_id = "chat_4", (Mounted(0x10000510),), FLOATING_WINDOWS[3]


FLOATING_CHATS = FloatingChat1, FloatingChat2, FloatingChat3, FloatingChat4
