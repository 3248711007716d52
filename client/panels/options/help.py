"""A page of how to play, with the keys as they are bound just now, and a pointer to it on a first run."""

import re

from client.game.events import LeftWorld, Notice
from client.panels.controller import Controller
from client.panels.dialogs import MessageBox

# A name in braces is an action.
_GREETING = (
    "New here? Walk with {move_forward} {turn_left} {move_backward} {turn_right}, and double-click people and objects. "
    "Press {help} at any time to see how to play."
)
_HELP = """\
Move: {move_forward} {turn_left} {move_backward} {turn_right}.  Sidestep: {sidestep_left} {sidestep_right}.  \
Jump: {jump}.
Look round: hold {orbit_camera}.  Zoom: wheel.

Click to select.  Examine: {examine_selected}.  Menu: {menu_at_pointer}.
Double-click to talk, open, take, wear or use.
Drag things to move, give or drop them.

Combat or peace: {toggle_combat}.  Next creature: {select_next}.
Attack: {attack_low}, {attack_middle} or {attack_high}.
With a wand in hand, cast with {shortcut_1} to {shortcut_9}.

Inventory: {toggle_inventory}.  Character: {toggle_skills}.  Spells: {toggle_magic}.
Map: {toggle_map}.  Social: {toggle_social}.  Options: {toggle_options}.
Chat: {open_chat}.  Chat commands: /help."""


class Help(Controller):
    name = "help"

    box: MessageBox | None = None

    def bind(self) -> None:
        path = self.ui.settings.path
        self._is_newcomer = path is not None and not path.exists() and not (self.ui.world and self.ui.world.is_replay)
        self.on(LeftWorld, self._put_away)

    def refresh(self) -> None:
        if self.box and self.box.has_old_art:
            self._put_away()
            self.perform("help")

    def update(self, now: float) -> None:
        if self._is_newcomer and self.ui.shows_world and self.ui.world and self.ui.world.ready:
            self._is_newcomer = False
            self.game.publish(Notice(self._with_keys(_GREETING), is_error=False))

    def perform(self, action: str) -> bool:
        """The page has a box of its own, so that it never waits its turn behind a pop-up."""
        if self.box and action in ("help", "cancel"):
            self._put_away()
        elif action == "help" and self.ui.shows_world:
            text = self._with_keys(_HELP)
            self.box = MessageBox.pop_up(self.ui, text, self._put_away)
            if self.box is None:
                self.game.chat.add(text)
        else:
            return False
        return True

    def _with_keys(self, text: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda name: self.ui.keys.of(name[1]) or "no key", text)

    def _put_away(self, _: object = None) -> None:
        if self.box:
            self.box.dispose()
        self.box = None
