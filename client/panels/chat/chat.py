"""The chat window. The floating layout and the older docked one have the same ids inside, so this binds either."""

import re
from typing import Self

from client.game.chat.chat import PLAYER_GUIDS, TRANSCRIPT_LINES
from client.game.commands import is_command, run_command
from client.game.events import ChatCleared, ChatLine
from client.game.objects import GameObject
from client.panels.chat.channels import ALOUD, CHANNELS, ChatChannel, color_of, tell_channel
from client.panels.controller import Controller, Needed, PanelHost
from client.panels.placement import CHAT_WINDOW, Floating, Mounted
from importer.widgets.button import Button
from importer.widgets.handles import kept_inside
from importer.widgets.ids import Prop
from importer.widgets.menu import Menu, MenuItem
from importer.widgets.text import History, Text
from importer.widgets.text_flow import Span
from importer.widgets.values import plain_values

_CHOSEN_ROW_STATE = 0x10000001
_MAXIMISED, _MINIMISED = 0x10000047, 0x10000048
_SIDE_WINDOW_TOGGLES = range(0x10000522, 0x10000526)
_SQUELCH, _TELL = "squelch", "tell"


def use_chat_font(ui: PanelHost, transcript: Text) -> None:
    """The font in the settings, if these dats have it, else the layout's own."""
    font_id = ui.settings.chat_font
    stored = plain_values(transcript.element.base_state.properties).get(Prop.FONTS, [])
    transcript.set(Prop.FONTS, [font_id] if font_id and ui.dats.holder(font_id) else stored)


class ChatPanel(Controller):
    name = "chat"
    places = Mounted(CHAT_WINDOW), Floating(0x21000006, 0x1000000E)
    kept = ("channel",)

    transcript = Needed(0x10000011, Text)
    unread_marker = Needed(0x1000048C, Button)
    menu = Needed(0x10000014, Menu)
    caption = Needed(0x10000015, Text)
    entry = Needed(0x10000016, Text)
    send = Needed(0x10000019, Button)
    maximise = Needed(0x1000046F, Button)

    def bind(self) -> None:
        self.channel = ALOUD
        self._font: int | None = None
        self._screen = self.ui.desktop.size
        self._growth: tuple[int, int] | None = None
        self.transcript.max_lines = TRANSCRIPT_LINES
        self.transcript.on_tag = self.start_tell
        self.transcript.on_scroll = self._clear_marker_at_end
        self.on_click(self.unread_marker, self.transcript.scroll_to_end)
        self._mark_unread(False)
        for line in self.game.chat.lines:
            self._add_line(line)
        self.on(ChatLine, self._add_line)
        self.on(ChatCleared, lambda _: self.transcript.show(""))

        self.entry.history = History()
        self.entry.on_submit = self._submit
        self.entry.clears_on_escape = True
        self.on_click(self.send, self.entry.submit)
        self.on_click(self.maximise, self._toggle_size)
        self.menu.columns, self.menu.highlight_state = 2, _CHOSEN_ROW_STATE
        self.menu.on_open, self.menu.on_choose = self._list_channels, self._choose
        self.hide(*_SIDE_WINDOW_TOGGLES)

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

    # The transcript

    def _add_line(self, line: ChatLine) -> None:
        self.transcript.append(self._spans(line))
        self._mark_unread(not self.transcript.at_end)

    def _spans(self, line: ChatLine) -> list[Span]:
        """Another player's name is a tag. A channel's lines have no sender guid, and only players speak there."""
        color, name = color_of(line.chat_type), line.sender_name
        is_other_player = not line.sender or (line.sender in PLAYER_GUIDS and line.sender != self.game.player_guid)
        match = re.match(rf"(\[.*?\] .*?|.*?){re.escape(name)}", line.text) if name and is_other_player else None
        if match is None:
            return [Span(line.text, color)]
        return [Span(match[1], color), Span(name, color, tag=name), Span(line.text[match.end() :], color)]

    def start_tell(self, name: str) -> None:
        self.entry.text = f"/tell {name}, "
        self.entry.focus()

    def _clear_marker_at_end(self) -> None:
        if self.transcript.at_end:
            self._mark_unread(False)

    def _mark_unread(self, unread: bool) -> None:
        self.unread_marker.enabled = self.unread_marker.visible = unread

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
        if self._font != self.ui.settings.chat_font:
            self._font = self.ui.settings.chat_font
            use_chat_font(self.ui, self.transcript)
        if self._screen != self.ui.desktop.size:  # A new screen size puts every window back in its own place.
            self._screen, self._growth = self.ui.desktop.size, None
            self.maximise.set_state(_MINIMISED)

    # Speaking

    def _submit(self, text: str) -> None:
        line = text.strip()
        self.entry.text = ""
        self.entry.blur()
        if is_command(line):
            run_command(self.game, line)
        elif line and self.channel.is_available(self.game):
            self.channel.say(self.game, line)
        elif line:
            # Saying it aloud instead could give away what was meant for a few.
            self.game.refuse("That channel is no longer available.")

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
