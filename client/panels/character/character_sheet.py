"""The character sheet: attributes, vitals and skills, and raising them with experience and skill credits."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from client.game.character.character import StatValue
from client.game.events import StatsChanged, TitlesChanged, VitalsChanged
from client.net import messages as m
from client.panels.appraisal.creature_description import identity
from client.panels.character.stat_labels import ATTRIBUTES, describe_skill, skill_sections
from client.panels.common.list_rows import LABEL, VALUE, Line, Rows, tone_of
from client.panels.common.tabbed import Tab, TabbedPanel
from client.panels.controller import Needed
from client.panels.places import PANEL_HOST, Mounted, Page
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.listbox import ListBox
from importer.widgets.meter import Meter
from importer.widgets.text import Text

_ATTRIBUTE_PAGE, _SKILL_PAGE = 0x1000022B, 0x1000022C
_ATTRIBUTE_ICONS, _VITAL_ICONS = 0x10000002, 0x10000003
_PLAIN_FOOTER, _RAISING_FOOTER, _METERED_FOOTER = _FOOTERS = 0x10000240, 0x10000241, 0x10000247
# The title, then the label and the value of each line.
_FOOTER_TEXTS = 0x1000024E, 0x10000242, 0x10000243, 0x10000244, 0x10000245
_RAISE_BUTTONS = {1: 0x10000246, 10: 0x100005EB}
_PATIENCE_SECONDS = 3.0


class Stat(NamedTuple):
    """Vitals and attributes share their ids."""

    kind: str
    id: int


class Offer(NamedTuple):
    """What raising a stat would take."""

    title: str
    cost: Callable[[int], int | None]
    buy: Callable[[int], object]
    progress: float | None = None
    """How far use has brought a skill towards its next rank."""
    is_training: bool = False


class CharacterSheet(TabbedPanel):
    name = "skills"
    places = (Page(PANEL_HOST, 0x1000018E),)
    first_page = _ATTRIBUTE_PAGE

    close_button = Needed(0x1000022A, Button)


class StatTab(Tab):
    """A heading, a list, and a footer that offers to raise what is chosen in the list."""

    also_needs = (
        *(Needed(element_id, Text, footer) for footer in _FOOTERS for element_id in _FOOTER_TEXTS),
        *(Needed(element_id, Button, footer) for footer in _FOOTERS[1:] for element_id in _RAISE_BUTTONS.values()),
    )

    character_name = Needed(0x10000231, Text)
    lineage = Needed(0x10000232, Text)
    killer_status = Needed(0x10000233, Text)
    total_experience = Needed(0x10000235, Text)
    luminance_label = Needed(0x100005C5, Text)
    luminance = Needed(0x100005C6, Text)
    level_meter = Needed(0x10000236, Meter)
    to_next_level = Needed(0x10000238, Text)
    level = Needed(0x1000023B, Text)
    list_box = Needed(0x1000023D, ListBox)

    def lines(self) -> Iterator[Line[Stat]]:
        raise NotImplementedError

    def offer(self, stat: Stat) -> Offer:
        raise NotImplementedError

    def bind(self) -> None:
        self.rows: Rows[Stat] = Rows(self.list_box, self.mark_stale)
        self.footer_id = _PLAIN_FOOTER
        self.on(TitlesChanged, self.mark_stale)
        self._unanswered: tuple[Stat, int | None, float] | None = None
        """What was bought last, at what price for one rank, and when."""
        for footer in _FOOTERS:
            for ranks, element_id in _RAISE_BUTTONS.items():
                self.on_click(self.find(element_id, Button, footer), partial(self._raise, ranks))

    def raise_button(self, ranks: int) -> Button:
        return self.find(_RAISE_BUTTONS[ranks], Button, self.footer_id)

    @property
    def footer_texts(self) -> list[Text]:
        return [self.find(element_id, Text, self.footer_id) for element_id in _FOOTER_TEXTS]

    def refresh(self) -> None:
        self._show_heading()
        self.rows.show(self.lines() if self.game.character.is_described else ())
        if self._unanswered and self.offer(self._unanswered[0]).cost(1) != self._unanswered[1]:
            self._unanswered = None
        self._show_footer(self.offer(self.rows.chosen) if self.rows.chosen else None)

    def update(self, now: float) -> None:
        if self._unanswered and self.game.now > self._unanswered[2] + _PATIENCE_SECONDS:
            self._unanswered = None  # A refusal comes only as a line of chat.
            self.mark_stale()

    def _show_heading(self) -> None:
        character, advancement = self.game.character, self.game.advancement
        ints = character.properties.ints | {m.IntProperty.CHARACTER_TITLE: self.game.titles.displayed}
        own = m.Appraisal(self.game.player_guid, ints=ints, strings=character.properties.strings)
        kind, profession, self.killer_status.text = identity(self.ui.dats, own, is_player=True)
        self.character_name.text, self.lineage.text = character.name, f"{kind} {profession}".strip()
        self.level.text = str(character.level or "?")
        self.total_experience.text = f"{advancement.total_experience:,}"
        available, maximum = advancement.luminance
        self.luminance_label.text = "Luminance" if maximum else ""
        self.luminance.tooltip = f"{available:,} of at most {maximum:,}" if maximum else ""
        self.luminance.text = f"{available:,} / {maximum:,}" if maximum else ""
        if self.luminance.natural_size()[0] > self.luminance.width:
            self.luminance.text = f"{available:,}"
        next_level = advancement.next_level()
        self.to_next_level.text = f"{next_level[0]:,}" if next_level else "Highest level"
        self.level_meter.level = next_level[1] if next_level else 1.0

    def _show_footer(self, offer: Offer | None) -> None:
        experience, credits = self.game.advancement.unspent_experience, self.game.advancement.skill_credits
        unspent, in_hand = ("Unspent experience", f"{experience:,}"), ("Skill credits", str(credits))
        if offer is None:
            self.footer_id, words = _PLAIN_FOOTER, ("Choose one to raise", *in_hand, *unspent)
        elif offer.is_training:
            self.footer_id, words = _RAISING_FOOTER, (offer.title, "Credits to train", str(offer.cost(1)), *in_hand)
        else:
            cost = offer.cost(1)
            self.footer_id = _RAISING_FOOTER if offer.progress is None else _METERED_FOOTER
            words = offer.title, "Experience to raise", "At its limit" if cost is None else f"{cost:,}", *unspent
            self.find(_METERED_FOOTER, Meter, _METERED_FOOTER).level = offer.progress or 0.0
        for footer in _FOOTERS:
            self.find(footer, Widget).visible = footer == self.footer_id
        for text, line in zip(self.footer_texts, words, strict=True):
            text.text = line
        for ranks in _RAISE_BUTTONS:
            button, price = self.raise_button(ranks), offer.cost(ranks) if offer else None
            button.visible = offer is not None and (ranks == 1 or not offer.is_training)
            funds, unit = (credits, "skill credits") if offer and offer.is_training else (experience, "experience")
            button.enabled = price is not None and price <= funds and self._unanswered is None
            button.tooltip = "" if price is None else f"{price:,} {unit}"

    def _raise(self, ranks: int) -> None:
        """Until the server answers, a second click would pay the old price again."""
        if (stat := self.rows.chosen) and self._unanswered is None:
            offer = self.offer(stat)
            if offer.buy(ranks):
                self._unanswered = stat, offer.cost(1), self.game.now
                self.mark_stale()


def _title(name: str, figure: StatValue) -> str:
    change = figure.current - figure.base
    return f"{name}: {figure.current}" + f" ({change:+})" * bool(change)


class AttributesTab(StatTab):
    name = "attributes"
    places = (Mounted(PANEL_HOST, _ATTRIBUTE_PAGE),)
    watches = (StatsChanged, VitalsChanged)

    def lines(self) -> Iterator[Line[Stat]]:
        character, icon = self.game.character, self.ui.factory.assets.mapped_sprite
        for key in ATTRIBUTES:
            figure = character.attribute(key)
            texts, tone = {LABEL: key.name.title(), VALUE: str(figure.current)}, tone_of(figure.base, figure.current)
            yield Line(0, texts, Stat("attribute", key), icon(_ATTRIBUTE_ICONS, key), tone)
        for vital in m.Vital:
            level = character.vital(vital)
            texts = {LABEL: vital.name.title(), VALUE: f"{level.current}/{level.maximum}"}
            tone = tone_of(level.base_maximum, level.maximum)
            yield Line(0, texts, Stat("vital", vital), icon(_VITAL_ICONS, vital + 1), tone)

    def offer(self, stat: Stat) -> Offer:
        character, advancement, key = self.game.character, self.game.advancement, stat.id
        if stat.kind == "attribute":
            title = _title(m.Attribute(key).name.title(), character.attribute(key))
            return Offer(title, partial(advancement.attribute_cost, key), partial(advancement.raise_attribute, key))
        level = character.vital(key)
        title = _title(m.Vital(key).name.title(), StatValue(level.base_maximum, level.maximum))
        return Offer(title, partial(advancement.vital_cost, key), partial(advancement.raise_vital, key))


class SkillsTab(StatTab):
    name = "skill_list"
    places = (Mounted(PANEL_HOST, _SKILL_PAGE),)
    watches = (StatsChanged,)

    def bind(self) -> None:
        super().bind()
        self.rows.on_new_row = self._explain

    def _explain(self, stat: Stat, row: Widget) -> None:
        row.tooltip = describe_skill(self.game.character.skill_table.skills[stat.id])

    def lines(self) -> Iterator[Line[Stat]]:
        character, assets = self.game.character, self.ui.factory.assets
        table = character.skill_table.skills
        for template, section in enumerate(skill_sections(table, table, character.training), 1):
            if section:
                yield Line(template, {})
            for key in section:
                skill, figure = table[key], character.skill(key)
                texts, tone = {LABEL: skill.name, VALUE: str(figure.current)}, tone_of(figure.base, figure.current)
                yield Line(0, texts, Stat("skill", key), assets.sprite(skill.icon_id), tone)

    def offer(self, stat: Stat) -> Offer:
        advancement, key = self.game.advancement, stat.id
        title = _title(self.game.character.skill_name(key), self.game.character.skill(key))
        if (credits := advancement.training_cost(key)) is not None:
            return Offer(title, lambda _: credits, lambda _: self._ask_to_train(key, credits), is_training=True)
        cost, buy = partial(advancement.skill_cost, key), partial(advancement.raise_skill, key)
        return Offer(title, cost, buy, advancement.skill_progress(key))

    def _ask_to_train(self, key: int, credits: int) -> None:
        question = f"Spend {credits} skill credits to train {self.game.character.skill_name(key)}?"
        self.confirm(question, partial(self.game.advancement.train, key))
