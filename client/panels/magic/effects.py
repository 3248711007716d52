"""The lists of helpful and of harmful spells that are acting on the player."""

from typing import ClassVar

from client.game import Game
from client.game.events import EnchantmentsChanged
from client.game.magic.enchantments import Effect
from client.net import messages as m
from client.panels.common.list_rows import LABEL, VALUE, Line, Rows, Tone, toned_color
from client.panels.common.spell_display import SpellIcon, countdown
from client.panels.controller import Controller, Needed
from client.panels.places import PANEL_HOST, Page
from importer.widgets.button import Button
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text
from importer.widgets.text_flow import Span

_BENEFICIAL = 0x4


def listed_effects(game: Game, helpful: bool) -> list[Effect]:
    """The dat says which a spell is, since not every server does. Vitae has an indicator of its own."""

    def helps(effect: Effect) -> bool:
        spell = game.magic.spell(effect.spell)
        return bool(spell.flags & _BENEFICIAL) if spell else effect.is_beneficial

    effects = (each for each in game.enchantments.active() if not each.record.stat_type & m.EnchantmentType.VITAE.value)
    return sorted((each for each in effects if helps(each) == helpful), key=lambda each: game.magic.name_of(each.spell))


class EffectsList(Controller):
    helpful: ClassVar[bool]
    watches = (EnchantmentsChanged,)

    close_button = Needed(0x100000FC, Button)
    list_box = Needed(0x10000123, ListBox)
    description = Needed(0x10000126, Text)

    def bind(self) -> None:
        self.rows: Rows[int] = Rows(self.list_box, self.mark_stale)
        self._second = 0
        self.on_click(self.close_button, self.close)

    def update(self, now: float) -> None:
        if int(self.game.now) != self._second:
            self.refresh()

    def refresh(self) -> None:
        self._second = int(self.game.now)
        effects = listed_effects(self.game, self.helpful)
        self.rows.show(map(self._line, effects))
        if spell := self.game.magic.spell(self.rows.chosen or 0):
            heading = Span(f"{spell.name}\n", toned_color(self.description, Tone.RAISED))
            self.description.show([heading, Span(spell.description)])
        else:
            self.description.text = "Choose a spell to read about it." if effects else "There are none on you."

    def _line(self, effect: Effect) -> Line[int]:
        magic = self.game.magic
        texts = {LABEL: magic.name_of(effect.spell), VALUE: countdown(effect.remaining(self.game.now))}
        return Line(0, texts, effect.spell, SpellIcon.of(magic.spell(effect.spell)).whole(self.ui.factory.assets))


class HelpfulEffects(EffectsList):
    name = "helpful_spells"
    places = (Page(PANEL_HOST, 0x10000184),)
    helpful = True


class HarmfulEffects(EffectsList):
    name = "harmful_spells"
    places = (Page(PANEL_HOST, 0x10000185),)
    helpful = False
