"""A page of how to play, with the keys as they are bound just now, and a pointer to it on a first run."""

import re

from client.game.events import Notice
from client.panels.controller import Controller

# A name in braces is an action.
_HELP = """\
Move: {move_forward} {turn_left} {move_backward} {turn_right}.  Sidestep: {sidestep_left} {sidestep_right}.  \
Jump: {jump}.
Look round: hold {orbit_camera}.  Zoom: wheel.

Click to select. Double-click to talk, open, pick up, wear or use.  Examine: {examine_selected}.
Drag things to move, give or drop them.

Combat or peace: {toggle_combat}   Next creature: {select_next}
Attack: {attack_low}, {attack_middle} or {attack_high}.
With a wand in hand, cast with {shortcut_1} to {shortcut_9}.

Inventory: {toggle_inventory}.  Character: {toggle_skills}.  Spells: {toggle_magic}.
Map: {toggle_map}.  Social: {toggle_social}.  Options: {toggle_options}.
Chat: {open_chat}.  Chat commands: /help."""


class Help(Controller):
    name = "help"

    def bind(self) -> None:
        path = self.ui.settings.path
        self._is_newcomer = path is not None and not path.exists()

    def update(self, now: float) -> None:
        if self._is_newcomer and self.ui.shows_world and self.ui.world and self.ui.world.ready:
            self._is_newcomer = False
            self.game.publish(Notice(f"New here? Press {self.ui.keys.of('help')} to see how to play.", is_error=False))

    def perform(self, action: str) -> bool:
        if action != "help" or not self.ui.shows_world:
            return False
        text = re.sub(r"\{(\w+)\}", lambda name: self.ui.keys.of(name[1]) or "no key", _HELP)
        dialogs = self.game.dialogs
        if dialogs.current and dialogs.current.text == text:
            dialogs.answer()
        elif all(dialog.text != text for dialog in dialogs.waiting):
            dialogs.tell(text)
        return True
