"""The spellbook, the eight spell bars, components and casting."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from client.game.bus import Bus
from client.game.character.character import Character
from client.game.combat import Combat
from client.game.events import SpellsChanged
from client.game.inventory.inventory import Inventory
from client.game.login import Login
from client.game.magic.spell_formulas import focus_formula, personal_formula
from client.game.names import enum_words
from client.game.subsystem import Subsystem, handles
from client.net import messages as m
from client.net.messages.fields import SPELLS
from importer.layout.equip import EquipMask
from importer.records.mappers import DualDidMapper
from importer.records.spells import Spell, SpellComponent, SpellComponentTable, SpellTable

BAR_COUNT = 8

_COMPONENT_CLASSES = 0x27000002
_SELF_TARGETED = 0x8
_SHOW_ALL = 0x3FFF
_LEVEL_POWERS = (1, 50, 100, 150, 200, 250, 300, 400)
# For each school, the class of its focus and the augmentation that does as well.
_FOCI = {
    1: (15271, m.IntProperty.INFUSED_WAR_MAGIC),
    2: (15270, m.IntProperty.INFUSED_LIFE_MAGIC),
    3: (15269, m.IntProperty.INFUSED_ITEM_MAGIC),
    4: (15268, m.IntProperty.INFUSED_CREATURE_MAGIC),
    5: (43173, m.IntProperty.INFUSED_VOID_MAGIC),
}


class ComponentNeed(NamedTuple):
    component: SpellComponent
    needed: int
    carried: int


def spell_level(spell: Spell) -> int:
    return sum(spell.power >= power for power in _LEVEL_POWERS)


class Magic(Subsystem):
    """Spells go by id. The effects that are acting on the player are in `game.enchantments`."""

    def __init__(self, bus: Bus, character: Character, inventory: Inventory, combat: Combat, login: Login) -> None:
        self._character = character
        self._inventory = inventory
        self._combat = combat
        self._login = login
        super().__init__(bus)

    def reset(self) -> None:
        self.known: set[int] = set()
        self.bars: list[list[int]] = [[] for _ in range(BAR_COUNT)]
        self.filters = _SHOW_ALL
        self.desired: dict[int, int] = {}  # How many of each component to carry, by weenie class.

    @cached_property
    def _spells(self) -> dict[int, Spell]:
        return (self.bus.dats.get(SpellTable, SpellTable.ID) or SpellTable()).spells

    @cached_property
    def _components(self) -> dict[int, SpellComponent]:
        return (self.bus.dats.get(SpellComponentTable, SpellComponentTable.ID) or SpellComponentTable()).components

    @cached_property
    def _class_of(self) -> dict[int, int]:
        mapper = self.bus.dats.get(DualDidMapper, _COMPONENT_CLASSES)
        return dict(mapper.files) if mapper else {}

    @cached_property
    def component_classes(self) -> dict[int, SpellComponent]:
        """By weenie class."""
        return {wcid: self._components[key] for key, wcid in self._class_of.items() if key in self._components}

    def spell(self, spell_id: int) -> Spell | None:
        return self._spells.get(spell_id)

    def name_of(self, spell_id: int) -> str:
        return spell.name if (spell := self.spell(spell_id)) else enum_words(SPELLS, spell_id) or f"Spell {spell_id}"

    def spellbook(self) -> list[tuple[int, Spell]]:
        """The known spells in the order that the dats ask for. One that they lack has only a name."""
        entries = [(spell_id, self.spell(spell_id) or Spell(self.name_of(spell_id))) for spell_id in self.known]
        return sorted(entries, key=lambda entry: (entry[1].display_order, entry[0]))

    def components(self, spell_id: int) -> list[ComponentNeed]:
        """What one casting needs, on a server that requires components."""
        spell, inventory, classes = self.spell(spell_id), self._inventory, self._class_of
        if spell is None:
            return []
        focus = _FOCI.get(spell.school)
        has_focus = focus and (inventory.count(focus[0]) or self._character.number(focus[1]))
        formula = focus_formula(spell) if has_focus else personal_formula(spell, self._login.account)
        return [
            ComponentNeed(self._components[key], needed, inventory.count(classes[key]) if key in classes else 0)
            for key, needed in Counter(formula).items()
            if key in self._components
        ]

    def cast(self, spell_id: int, target: int | None = None) -> bool:
        """Cast on the target or the selection, unless the spell picks its own. Enters magic mode if need be."""
        if spell_id not in self.known:
            return self.bus.refuse(m.describe_error(m.ErrorCode.UNKNOWN_SPELL))
        if self._combat.weapon_mode is not m.CombatMode.MAGIC:
            return self.bus.refuse("You must wield a wand, orb or staff to cast.")
        spell = self.spell(spell_id)
        if spell and not spell.target_type and not spell.flags & _SELF_TARGETED:
            return self._combat.send_in_mode(m.CombatMode.MAGIC, m.CastUntargeted(spell_id))
        return self._aim(spell_id, target, lambda guid: m.CastTargeted(guid, spell_id))

    def cast_built_in(self, target: int | None = None) -> bool:
        """Cast the wielded caster's own spell."""
        caster = self._inventory.worn_at(EquipMask.HELD)
        if caster is None or not caster.desc.spell:
            return self.bus.refuse("You wield nothing that has a spell of its own.")
        return self._aim(caster.desc.spell, target, lambda guid: m.UseWithTarget(caster.guid, guid))

    def _aim(self, spell_id: int, target: int | None, request: Callable[[int], m.Message]) -> bool:
        spell = self.spell(spell_id)
        target = self.bus.player_guid if spell and spell.flags & _SELF_TARGETED else target or self.bus.selected
        if not target:
            return self.bus.refuse(f"Select a target for {self.name_of(spell_id)}.")
        return self._combat.send_in_mode(m.CombatMode.MAGIC, request(target))

    def set_filters(self, filters: int) -> bool:
        """Which schools and levels the spellbook shows. The server only remembers them."""
        self.filters = filters
        self.bus.publish(SpellsChanged())
        return self.bus.send(m.SetSpellbookFilter(filters))

    def set_desired(self, wcid: int, amount: int) -> bool:
        """How many of a component the player likes to carry. The server only remembers it."""
        self.desired[wcid] = amount
        self.bus.publish(SpellsChanged())
        return self.bus.send(m.SetDesiredComponents(wcid, amount))

    def add_to_bar(self, spell_id: int, bar: int = 0, index: int | None = None) -> bool:
        """Put a spell on a bar, at the end unless told. If it is there already, it moves."""
        if spell_id not in self.known or not 0 <= bar < BAR_COUNT:
            return False
        self.remove_from_bar(spell_id, bar)
        spells = self.bars[bar]
        index = len(spells) if index is None else max(0, min(index, len(spells)))
        spells.insert(index, spell_id)
        self.bus.publish(SpellsChanged())
        return self.bus.send(m.AddSpellToBar(spell_id, index, bar))

    def remove_from_bar(self, spell_id: int, bar: int = 0) -> bool:
        if not 0 <= bar < BAR_COUNT or spell_id not in self.bars[bar]:
            return False
        self.bars[bar].remove(spell_id)
        self.bus.publish(SpellsChanged())
        return self.bus.send(m.RemoveSpellFromBar(spell_id, bar))

    def forget(self, spell_id: int) -> bool:
        """Erase a spell from the spellbook for good."""
        return spell_id in self.known and self.bus.send(m.ForgetSpell(spell_id))

    @handles(m.PlayerDescription)
    def _on_description(self, message: m.PlayerDescription) -> None:
        self.known, self.bars = set(message.spells), [list(bar) for bar in message.spell_bars]
        self.filters, self.desired = message.spellbook_filter, dict(message.desired_components)
        self.bus.publish(SpellsChanged())

    @handles(m.SpellLearned)
    def _on_learned(self, message: m.SpellLearned) -> None:
        self.known.add(message.spell)
        self.bus.publish(SpellsChanged())

    @handles(m.SpellForgotten)
    def _on_forgotten(self, message: m.SpellForgotten) -> None:
        self.known.discard(message.spell)
        for bar in range(BAR_COUNT):
            self.remove_from_bar(message.spell, bar)
        self.bus.publish(SpellsChanged())
