"""The spell bar that shows in magic mode: eight tabs of spells, and the wielded caster's own spell beside them."""

from functools import partial

from client.game.events import CombatChanged, InventoryChanged, Notice, SpellsChanged
from client.game.magic.magic import BAR_COUNT
from client.net import messages as m
from client.panels.appraisal.examine import examine_spell
from client.panels.common.spell_display import DraggedSpell, SpellIcon, spell_cell
from client.panels.controller import Controller, Needed
from client.panels.places import COMBAT_HOST, Page
from importer.layout.equip import EquipMask
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.events import Pointer, Verdict
from importer.widgets.item_list import ItemList
from importer.widgets.panel import Panel
from importer.widgets.text import Text

_BANKS = (*range(0x100000AA, 0x100000B1), 0x100005C3)
_LISTS = tuple(Needed(0x100000B6, ItemList, bank) for bank in _BANKS)
_BUILT_IN_LAYERS, _BUILT_IN_MARK = (0x10000452, 0x10000453), 0x10000454
_BUILT_IN = 0  # In place of a spell's id.
_NUMBER_KEYS = {f"shortcut_{place + 1}": place for place in range(9)}
_SPELL_STEPS = {"attack_low": -1, "attack_high": 1}
_TAB_STEPS = {"power_down": -1, "power_up": 1}


class SpellBar(Controller):
    """A click chooses a spell. A double-click, the Cast button or the spell's number key casts it."""

    name = "spell_bar"
    places = (Page(COMBAT_HOST, 0x10000061),)
    kept = ("bar", "_chosen")
    also_needs = _LISTS
    watches = (SpellsChanged, InventoryChanged)
    closes_on_escape = False

    tabs = Needed(0x100000A2, Panel)
    built_in = Needed(0x100000B1, Widget)
    cast_button = Needed(0x100000B2, Button)
    spell_name = Needed(0x1000048B, Text)

    def bind(self) -> None:
        self.bar = 0
        self._chosen: list[int | None] = [None] * BAR_COUNT
        self.lists = [need.find(self) for need in _LISTS]
        for bar, cells in enumerate(self.lists):
            cells.on_cell_press, cells.judge_drop = partial(self._press_cell, bar), partial(self._judge, bar)
            cells.on_drop, cells.numbered_cells = partial(self._drop, bar), len(_NUMBER_KEYS)
        self.hide(*_BUILT_IN_LAYERS)
        self.built_in.on_press = partial(self._press, _BUILT_IN)
        self.tabs.on_page = lambda bank: self._turn_to(_BANKS.index(bank) if bank in _BANKS else 0)
        self.on_click(self.cast_button, self._cast)
        self.on(CombatChanged, self._follow_mode)
        self._follow_mode()

    def _follow_mode(self, _: object = None) -> None:
        self.keep_open(self.game.combat.mode is m.CombatMode.MAGIC)

    @property
    def _own_spell(self) -> int:
        caster = self.game.inventory.worn_at(EquipMask.HELD)
        return (caster.desc.spell or 0) if caster else 0

    @property
    def _choices(self) -> list[int]:
        return [_BUILT_IN] * bool(self._own_spell) + self.game.magic.bars[self.bar]

    @property
    def chosen(self) -> int | None:
        chosen, choices = self._chosen[self.bar], self._choices
        return chosen if chosen in choices else next(iter(self.game.magic.bars[self.bar] or choices), None)

    def refresh(self) -> None:
        magic, chosen, own_spell = self.game.magic, self.chosen, self._own_spell
        cells = [spell_cell(self.game, spell, self.bar, spell == chosen) for spell in magic.bars[self.bar]]
        cells[:9] = [cell._replace(shortcut=place) for place, cell in enumerate(cells[:9])]
        self.lists[self.bar].show(cells)
        if own_spell:
            self.built_in.set_image(SpellIcon.of(magic.spell(own_spell)).whole(self.ui.factory.assets))
        else:
            self.built_in.reset_image()
        self.built_in.tooltip = magic.name_of(own_spell) if own_spell else ""
        self.find(_BUILT_IN_MARK, Widget).visible = chosen == _BUILT_IN
        self.spell_name.text = "Drag spells here" if chosen is None else magic.name_of(chosen or own_spell)
        self.cast_button.enabled = chosen is not None
        self.cast_button.tooltip = self.ui.keys.labelled("Cast the chosen spell", "attack_middle")

    def perform(self, action: str) -> bool:
        if not self.is_open:
            return False
        choices, spells = self._choices, self.game.magic.bars[self.bar]
        if action in _NUMBER_KEYS:
            if _NUMBER_KEYS[action] < len(spells):
                self._choose(spells[_NUMBER_KEYS[action]])
                self._cast()
        elif action in _SPELL_STEPS:
            if self.chosen is not None:
                self._choose(choices[(choices.index(self.chosen) + _SPELL_STEPS[action]) % len(choices)])
        elif action in _TAB_STEPS:
            self._turn_to((self.bar + _TAB_STEPS[action]) % BAR_COUNT)
        elif action == "attack_middle":
            self._cast()
        else:
            return False
        return True

    def take(self, spell_id: int) -> None:
        """Adds a spell to the open tab."""
        magic = self.game.magic
        if spell_id not in magic.bars[self.bar]:
            magic.add_to_bar(spell_id, self.bar)
        if not self.is_open:
            self.game.publish(Notice(f"{magic.name_of(spell_id)} is on spell bar {self.bar + 1}.", is_error=False))
        self._choose(spell_id)

    def dropped_outside(self, payload: object) -> None:
        if isinstance(payload, DraggedSpell) and payload.bar is not None:
            self.game.magic.remove_from_bar(payload.spell, payload.bar)

    def _turn_to(self, bar: int) -> None:
        self.bar = bar
        self.tabs.show_page(_BANKS[bar])
        self.mark_stale()

    def _choose(self, spell_id: int) -> None:
        self._chosen[self.bar] = spell_id
        spells, cells = self.game.magic.bars[self.bar], self.lists[self.bar]
        if spell_id in spells[: len(cells.cells)]:
            cells.reveal(spells.index(spell_id))
        self.mark_stale()

    def _cast(self) -> None:
        if self.chosen == _BUILT_IN:
            self.game.magic.cast_built_in()
        elif self.chosen:
            self.game.magic.cast(self.chosen)

    def _press_cell(self, bar: int, index: int, pointer: Pointer) -> None:
        if index < len(spells := self.game.magic.bars[bar]):
            self._press(spells[index], pointer)

    def _press(self, spell_id: int, pointer: Pointer) -> None:
        if spell_id not in self._choices:
            return
        self._choose(spell_id)
        if pointer.button == "right":
            examine_spell(self.ui, spell_id or self._own_spell)
        elif pointer.clicks == 2:
            self._cast()

    def _judge(self, bar: int, index: int, payload: object) -> Verdict | None:
        if not isinstance(payload, DraggedSpell):
            return None
        return Verdict.INSERT if index < len(self.game.magic.bars[bar]) else Verdict.ACCEPT

    def _drop(self, bar: int, index: int, payload: object) -> None:
        """The spell goes in front of the one that it is dropped on."""
        if isinstance(payload, DraggedSpell):
            moves_right = payload.spell in self.game.magic.bars[bar][:index]
            if payload.bar not in (None, bar):
                self.dropped_outside(payload)
            self.game.magic.add_to_bar(payload.spell, bar, index - moves_right)
            self._choose(payload.spell)
