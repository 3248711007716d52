"""The row of indicators, and the pages of text that they open: burden, vitae and the state of the link."""

import math
from bisect import bisect
from functools import partial

from client.game.events import ChessChanged, EnchantmentsChanged, StatsChanged
from client.net import messages as m
from client.panels.controller import Controller, Needed
from client.panels.magic.effects import listed_effects
from client.panels.options.options import LOG_OFF_QUESTION
from client.panels.places import PANEL_HOST, Mounted, Page
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.events import Pointer
from importer.widgets.ids import State
from importer.widgets.text import Text

# By the panel that each one opens.
_LAMPS = {
    "vitae": Needed(0x100000F4, Widget),
    "helpful_spells": Needed(0x100000F5, Widget),
    "harmful_spells": Needed(0x100000F6, Widget),
    "character_info": Needed(0x100000F7, Widget),
    "link_status": Needed(0x100000F8, Widget),
    "chess": Needed(0x100000F3, Widget),
}
# The first of a run of states, and the loads or the seconds of silence at which each later one begins.
_UNENCUMBERED, _LOADS = 0x0E, (1.0, 2.0)
_LINK_GOOD, _SILENCES = 0x11, (5.0, 20.0)
_PING_SECONDS = 5.0


class Indicators(Controller):
    name = "indicators"
    places = (Mounted(0x10000611),)
    also_needs = tuple(_LAMPS.values())
    watches = (EnchantmentsChanged, StatsChanged, ChessChanged)

    log_off = Needed(0x100000FA, Button)

    def bind(self) -> None:
        self.lamps = {name: need.find(self) for name, need in _LAMPS.items()}
        for name, lamp in self.lamps.items():
            lamp.on_press, lamp.tooltip = partial(self._press, name), name.replace("_", " ").capitalize()
        self.log_off.tooltip = "Log off"
        self.on_click(self.log_off, partial(self.confirm, LOG_OFF_QUESTION, self.game.login.log_off))

    def refresh(self) -> None:
        lit = {
            "chess": self.game.chess.board is not None,
            "vitae": self.game.enchantments.vitae < 1,
            "helpful_spells": listed_effects(self.game, helpful=True),
            "harmful_spells": listed_effects(self.game, helpful=False),
        }
        for name, is_lit in lit.items():
            self.lamps[name].set_state(State.NORMAL if is_lit else State.GHOSTED)
        self.lamps["character_info"].set_state(_UNENCUMBERED + bisect(_LOADS, self.game.character.load))

    def update(self, now: float) -> None:
        self.lamps["link_status"].set_state(_LINK_GOOD + bisect(_SILENCES, self.game.silence))

    def _press(self, panel: str, pointer: Pointer) -> None:
        if pointer.button == "left":
            self.ui.perform(f"toggle_{panel}")


class TextPage(Controller):
    close_button = Needed(0x100000FC, Button)

    def bind(self) -> None:
        self.on_click(self.close_button, self.close)


class CharacterInfo(TextPage):
    name = "character_info"
    places = (Page(PANEL_HOST, 0x10000183),)
    watches = (StatsChanged,)

    text = Needed(0x1000011D, Text)

    def refresh(self) -> None:
        character = self.game.character
        effect = "It does not slow you." if character.load < 1 else "It hampers your running, jumping and defenses."
        deaths = character.number(m.IntProperty.DEATHS)
        self.text.text = (
            f"You carry {character.burden:,} burden units, {int(100 * character.load)}% of what you can bear "
            "with ease. "
            f"{effect}\n\nYou have " + {0: "never died.", 1: "died once."}.get(deaths, f"died {deaths:,} times.")
        )


class Vitae(TextPage):
    name = "vitae"
    places = (Page(PANEL_HOST, 0x1000018A),)
    watches = (EnchantmentsChanged,)

    text = Needed(0x100001C3, Text)

    def bind(self) -> None:
        super().bind()
        self._vitae = self.game.enchantments.vitae
        self.on(EnchantmentsChanged, self._open_if_worse)

    def _open_if_worse(self, _: EnchantmentsChanged) -> None:
        before, self._vitae = self._vitae, self.game.enchantments.vitae
        if self._vitae < before:
            self.open()

    def refresh(self) -> None:
        vitae = self.game.enchantments.vitae
        self.text.text = (
            f"Death has cost you {1 - vitae:.0%} of your health, stamina, mana and skills.\n\n"
            "They come back as you earn experience."
            if vitae < 1
            else "Your vitae is whole. Each death takes a little of your health, stamina, mana and skills."
        )


class LinkStatus(TextPage):
    """It times a round trip every few seconds, while it is open."""

    name = "link_status"
    places = (Page(PANEL_HOST, 0x10000187),)

    text = Needed(0x10000169, Text)

    def bind(self) -> None:
        super().bind()
        self._asked = -math.inf
        self._round_trip: float | None = None
        self.on(m.PingResponse, self._on_answer)

    def _on_answer(self, _: m.PingResponse) -> None:
        self._round_trip = self.game.now - self._asked if self.is_open else None

    def update(self, now: float) -> None:
        game = self.game
        if self.ui.world and self.ui.world.is_replay:
            self.text.text = "This is a recording. No server is connected."
            return
        if game.now >= self._asked + _PING_SECONDS:
            self._asked = game.now
            game.send(m.PingRequest())
        state = "is answering" if game.silence < _SILENCES[0] else f"has been silent for {game.silence:.0f} seconds"
        trip = "being timed" if self._round_trip is None else f"{1000 * self._round_trip:,.0f} ms"
        self.text.text = f"{game.login.server_name or 'The server'} {state}.\n\nRound trip: {trip}"
