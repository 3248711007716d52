"""Where the connect screen's widgets go. It fits retail's smallest screen, 800 by 600."""

from client.panels.common.form import GOLD, GREY, RED, StockForm
from importer.widgets import WidgetFactory
from importer.widgets.scrollable import Y
from importer.widgets.secret_entry import SecretEntry
from importer.widgets.text import Text

_LEFT, _MIDDLE, _ENTRIES, _RIGHT = 24, 290, 370, 716


class ConnectForm(StockForm):
    def __init__(self, factory: WidgetFactory) -> None:
        super().__init__(factory, (740, 540))
        self.label((_LEFT, 22, 240, 20), "Servers", GOLD)
        self.servers = self.list_box((_LEFT, 44, 246, 282))
        self.new = self.button(_LEFT, 332, 80, "New")
        self.save = self.button(_LEFT + 83, 332, 80, "Save")
        self.remove = self.button(_LEFT + 166, 332, 80, "Remove")
        self.label((_LEFT, 376, 240, 20), "Import from", GOLD)
        self.load_list = self.button(_LEFT, 396, 108, "Servers.xml")
        self.thwarg = self.button(_LEFT + 110, 396, 136, "ThwargLauncher")

        width = _RIGHT - _ENTRIES
        for y, caption in (44, "Name"), (74, "Address"), (180, "Account"), (210, "Password"), (274, "Saved"):
            self.label((_MIDDLE, y + 4, 78, 20), caption, GOLD)
        self.name = self.entry(_ENTRIES, 44, width, Text)
        self.address = self.entry(_ENTRIES, 74, width, Text)
        self.address.tooltip = "HOST or HOST:PORT"
        self.description = self.label((_ENTRIES, 106, width, 64), color=GREY)
        self.account = self.entry(_ENTRIES, 180, width, Text)
        self.password = self.entry(_ENTRIES, 210, width, SecretEntry)
        self.remember = self.checkbox(_ENTRIES, 244, width, "Keep the password in the system keyring")
        self.password_hint = self.label((_ENTRIES + 10, 214, width - 20, 20), "In the keyring", GREY)
        self.accounts = self.list_box((_ENTRIES, 274, width - 90, 90))
        self.forget = self.button(_RIGHT - 84, 274, 84, "Forget")
        self.status = self.label((_MIDDLE, 374, _RIGHT - _MIDDLE, 108))

        self.quit = self.button(_LEFT, 488, 100, "Quit")
        self.sandbox = self.button(_RIGHT - 290, 488, 140, "Sandbox")
        self.sandbox.tooltip = "Play alone, on a small server inside acdream"
        self.connect = self.button(_RIGHT - 140, 488, 140, "Connect")

    def show_status(self, text: str, is_problem: bool) -> None:
        self.status.color = RED if is_problem else None
        _show(self.status, text)

    def show_description(self, text: str) -> None:
        _show(self.description, text)


def _show(label: Text, text: str) -> None:
    """What does not fit can be read in the tooltip."""
    label.text = text
    label.tooltip = text if label.scroll_range(Y) else None
