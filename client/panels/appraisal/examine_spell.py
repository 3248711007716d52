"""The side of the examination window that describes a spell."""

from typing import Self

from client.game.events import InventoryChanged
from client.panels.common.spell_display import SpellIcon, countdown
from client.panels.controller import Controller, Needed
from client.panels.places import EXAMINE_WINDOW, Mounted
from importer.records.spells import Spell
from importer.widgets import Widget
from importer.widgets.icons import Icon
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text

_SCHOOLS = {1: "War Magic", 2: "Life Magic", 3: "Item Enchantment", 4: "Creature Enchantment", 5: "Void Magic"}
_NOT_CARRIED = 0x10000330


class SpellSide(Controller):
    name = "examine_spell"
    places = (Mounted(EXAMINE_WINDOW, 0x10000153),)
    watches = (InventoryChanged,)

    school = Needed(0x1000015E, Text)
    icon = Needed(0x1000015F, Widget)
    mana = Needed(0x10000160, Text)
    duration = Needed(0x10000161, Text)
    reach = Needed(0x10000162, Text)
    description = Needed(0x10000163, Text)
    formula = Needed(0x1000032D, ListBox)

    def bind(self) -> None:
        self.show(None)

    def take_over(self, old: Self) -> None:
        self.show(old._spell_id if old.root.visible else None)

    def show(self, spell_id: int | None) -> None:
        self._spell_id = spell_id or 0
        self.root.visible = spell_id is not None
        self.description.scroll_to(0)
        self.mark_stale()

    @property
    def spell(self) -> Spell | None:
        return self.game.magic.spell(self._spell_id) if self.root.visible else None

    def refresh(self) -> None:
        if (spell := self.spell) is None:
            return
        self.school.text, self.description.text = _SCHOOLS.get(spell.school, "Magic"), spell.description
        self.icon.set_image(SpellIcon.of(spell).whole(self.ui.factory.assets))
        self.mana.text = f"Mana: {spell.base_mana}"
        self.duration.text = f"Lasts {countdown(spell.duration)}" if spell.duration > 0 else ""
        self.reach.text = f"Range: {spell.base_range:.0f} m, and more with skill" if spell.base_range > 0 else ""
        self._show_formula()

    def _show_formula(self) -> None:
        """The list is stored one icon wide, in the middle of the window."""
        needs = self.game.magic.components(self._spell_id)
        each = [(need, place) for need in needs for place in range(need.needed)]
        for row, (need, place) in zip(self.formula.set_row_count(len(each)), each, strict=False):
            row.set_image(Icon(need.component.icon_id).bare(self.ui.factory.assets))
            row.tooltip = f"{need.component.name} (you have {need.carried:,})"
            if veil := row.find(_NOT_CARRIED):
                veil.visible = place >= need.carried
        width = self.formula.content_size[0]
        self.formula.place((self.root.width - width) // 2, self.formula.y, width, self.formula.height)
