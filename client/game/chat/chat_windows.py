"""Each chat window's filter, title and visibility, and their opacity. The server keeps them with the character."""

from client.game.bus import Bus
from client.game.character.options import Options
from client.game.character.shortcuts import SLOT_COUNT, Shortcuts
from client.game.events import OptionsChanged
from client.game.magic.magic import Magic
from client.game.subsystem import Subsystem, handles
from client.net import messages as m
from client.net.messages.gameplay_options import GameplayOptions, OptionProperty, WindowTitle
from importer.errors import FormatError

MAIN_WINDOW = 8
FLOATING_WINDOWS = 2, 3, 4, 5
# Retail's groups, each with a bit for every ChatType in it.
FILTERS = {
    "Gameplay": 0x83912021,
    "Combat": 0x00600040,
    "Magic": 0x00020080,
    "Area speech": 0x00001004,
    "Tells": 0x00000018,
    "Allegiance": 0x00040C00,
    "Fellowship": 0x00080000,
    "General": 0x08000000,
    "Trade": 0x10000000,
    "LFG": 0x20000000,
    "Roleplay": 0x40000000,
    "Society": 0x100000000,
    "Errors": 0x04000000,
}
_GROUPED = sum(FILTERS.values())
_DEFAULT_FILTERS = {MAIN_WINDOW: 0x1FFFFFFFF, 2: 0x101C, 3: 0x40C00, 4: 0x80000, 5: 0x78000000}
_OPACITIES = OptionProperty.DEFAULT_OPACITY, OptionProperty.ACTIVE_OPACITY
LEAST_OPACITY = 0.1


class ChatWindows(Subsystem):
    """The retail client's window places are in the same record, and are sent back as they came."""

    def __init__(self, bus: Bus, options: Options, shortcuts: Shortcuts, magic: Magic) -> None:
        self._options = options
        self._shortcuts = shortcuts
        self._magic = magic
        super().__init__(bus)

    def reset(self) -> None:
        self._stored = GameplayOptions()
        self._description = m.PlayerDescription()
        self._fault: str | None = None

    def filter_of(self, window_id: int) -> int:
        mask: int = self._stored.of_window(window_id, OptionProperty.TEXT_TYPE, _DEFAULT_FILTERS[window_id])
        return mask

    def shows(self, window_id: int, chat_type: int) -> bool:
        """A type that is in no group, such as the staff's channels, always shows in the main window."""
        if _GROUPED >> chat_type & 1:
            return bool(self.filter_of(window_id) >> chat_type & 1)
        return window_id == MAIN_WINDOW

    def set_filter(self, window_id: int, types: int, shown: bool) -> None:
        mask = self.filter_of(window_id) & ~types | types * shown
        self._save(self._stored.with_window_option(window_id, OptionProperty.TEXT_TYPE, mask))

    def title_of(self, window_id: int) -> str:
        title: WindowTitle = self._stored.of_window(window_id, OptionProperty.TITLE, WindowTitle())
        return title.literal or f"Chat {FLOATING_WINDOWS.index(window_id) + 1}"

    def set_title(self, window_id: int, text: str) -> None:
        """No text gives the window its first title back."""
        title = WindowTitle(literal=text) if text else None
        self._save(self._stored.with_window_option(window_id, OptionProperty.TITLE, title))

    def is_open(self, window_id: int) -> bool:
        return bool(self._stored.of_window(window_id, OptionProperty.VISIBILITY, False))

    def set_open(self, window_id: int, is_open: bool) -> None:
        if is_open != self.is_open(window_id):
            self._save(self._stored.with_window_option(window_id, OptionProperty.VISIBILITY, is_open))

    def opacity(self, active: bool) -> float:
        """A window is active while it has the focus."""
        opacity: float = self._stored.get(_OPACITIES[active], 1.0)
        return max(LEAST_OPACITY, min(1.0, opacity))

    def set_opacity(self, active: bool, opacity: float) -> None:
        self._save(self._stored.with_option(_OPACITIES[active], opacity))

    def restore_defaults(self) -> None:
        """Of the filters and the opacity."""
        stored = self._stored
        for window_id in _DEFAULT_FILTERS:
            stored = stored.with_window_option(window_id, OptionProperty.TEXT_TYPE, None)
        for key in _OPACITIES:
            stored = stored.with_option(key, 1.0)
        self._save(stored)

    def _save(self, stored: GameplayOptions) -> None:
        if stored == self._stored:
            return
        self._stored = stored
        self.bus.publish(OptionsChanged())
        if self._fault is None:
            self.bus.send(self._all_options())
        elif self._fault:
            self.bus.refuse(
                f"Changes to chat windows last until you log off: the saved ones are unreadable ({self._fault})."
            )
            self._fault = ""

    def _all_options(self) -> m.SaveOptions:
        """ACE takes only the option bits and the layout from this, but the message stands for all of them."""
        options2, options1 = divmod(self._options.bits, 1 << 32)
        shortcuts = [m.Shortcut(slot, item.guid) for slot in range(SLOT_COUNT) if (item := self._shortcuts.get(slot))]
        return m.SaveOptions(
            options1=options1,
            shortcuts=shortcuts,
            spell_bars=[list(bar) for bar in self._magic.bars],
            desired_components=dict(self._magic.desired),
            spellbook_filter=self._magic.filters,
            options2=options2,
            timestamp_format=self._description.timestamp_format,
            qualities=self._description.qualities,
            window_layout=self._stored.encode(),
        )

    @handles(m.PlayerDescription)
    def _on_description(self, message: m.PlayerDescription) -> None:
        self.reset()
        self._description = message
        try:
            self._stored = GameplayOptions.decode(message.window_layout)
        except FormatError as error:
            self._fault = str(error)  # What cannot be read is never replaced.
        self.bus.publish(OptionsChanged())
