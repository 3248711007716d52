"""What the main and the floating chat windows share: a filtered transcript, and a line to type in."""

import re
from typing import ClassVar

from client.game.chat.chat import PLAYER_GUIDS, TRANSCRIPT_LINES
from client.game.commands import is_command, run_command
from client.game.events import ChatCleared, ChatLine, OptionsChanged
from client.panels.chat.channels import ChatChannel, color_of
from client.panels.controller import Controller, Needed
from importer.widgets.button import Button
from importer.widgets.ids import Prop
from importer.widgets.text import History, Text
from importer.widgets.text_flow import Span
from importer.widgets.values import plain_values


class ChatWindow(Controller):
    window_id: ClassVar[int]
    """Its UI_Chat_WindowID, by which the server keeps its options."""
    watches = (OptionsChanged,)

    transcript = Needed(0x10000011, Text)
    unread_marker = Needed(0x1000048C, Button)
    entry = Needed(0x10000016, Text)
    send = Needed(0x10000019, Button)

    def bind(self) -> None:
        self._font: int | None = None
        self._filter: int | None = None
        """What the transcript was filled by. None while it is not kept up, as when the window is closed."""
        self.transcript.max_lines = TRANSCRIPT_LINES
        self.transcript.on_tag = self.start_tell
        self.transcript.on_scroll = self._clear_marker_at_end
        self.on_click(self.unread_marker, self.transcript.scroll_to_end)
        self._mark_unread(False)
        self.on(ChatLine, self._add_line)
        self.on(ChatCleared, lambda _: self.transcript.show(""))

        self.entry.history = History()
        self.entry.on_submit = self._submit
        self.entry.clears_on_escape = True
        self.on_click(self.send, self.entry.submit)

    def speaks_on(self) -> ChatChannel:
        raise NotImplementedError

    def run_command(self, line: str) -> None:
        run_command(self.game, line)

    def refresh(self) -> None:
        if self._filter != (wanted := self.game.chat_windows.filter_of(self.window_id)):
            self._filter = wanted
            self.transcript.show("")
            for line in self.game.chat.lines:
                self._add_line(line)

    def closed(self) -> None:
        self._filter = None

    def update(self, now: float) -> None:
        if self._font != self.ui.settings.chat_font:
            self._font = font_id = self.ui.settings.chat_font
            stored = plain_values(self.transcript.element.base_state.properties).get(Prop.FONTS, [])
            self.transcript.set(Prop.FONTS, [font_id] if font_id and self.ui.dats.holder(font_id) else stored)
        if window := self.window:
            window.opacity = self.game.chat_windows.opacity(self.entry.focussed or self.transcript.focussed)

    # The transcript

    def _add_line(self, line: ChatLine) -> None:
        if self._filter is not None and self.game.chat_windows.shows(self.window_id, line.chat_type):
            self.transcript.append(self._spans(line))
            self._mark_unread(not self.transcript.at_end)

    def _spans(self, line: ChatLine) -> list[Span]:
        """Another player's name is a tag. A channel's lines have no sender guid, and only players speak there."""
        color, name = color_of(line.chat_type), line.sender_name
        is_other_player = not line.sender or (line.sender in PLAYER_GUIDS and line.sender != self.game.player_guid)
        speaker = rf"(\[.*?\] |Your (?:patron|vassal|follower) |){re.escape(name)}"
        match = re.match(speaker, line.text) if name and is_other_player else None
        if match is None:
            return [Span(line.text, color)]
        return [Span(match[1], color), Span(name, color, tag=name), Span(line.text[match.end() :], color)]

    def start_tell(self, name: str) -> None:
        """Words that were half typed become the tell."""
        draft = re.sub(r"^/tell [^,]*, ?", "", self.entry.text)
        self.entry.text = f"/tell {name}, {'' if is_command(draft) else draft}"
        self.entry.focus()

    def _clear_marker_at_end(self) -> None:
        if self.transcript.at_end:
            self._mark_unread(False)

    def _mark_unread(self, unread: bool) -> None:
        self.unread_marker.enabled = self.unread_marker.visible = unread

    # Speaking

    def _submit(self, text: str) -> None:
        line, channel = text.strip(), self.speaks_on()
        self.entry.text = ""
        self.entry.blur()
        if is_command(line):
            self.run_command(line)
        elif line and channel.is_available(self.game):
            channel.say(self.game, line)
        elif line:
            # Saying it aloud instead could give away what was meant for a few.
            self.game.refuse("That channel is no longer available.")
