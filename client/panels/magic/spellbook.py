"""The magic panel: the spellbook with its filters, and the components that are carried."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from client.game.events import InventoryChanged, ObjectChanged, SpellsChanged
from client.game.magic.magic import spell_level
from client.panels.appraisal.examine import examine_spell
from client.panels.common.list_rows import Line, Rows
from client.panels.common.spell_display import spell_cell
from client.panels.common.tabbed import Tab, TabbedPanel
from client.panels.controller import Needed
from client.panels.magic.spell_bar import SpellBar
from client.panels.places import PANEL_HOST, Mounted, Page
from importer.records.spells import Spell
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.events import Pointer
from importer.widgets.icons import Icon
from importer.widgets.item_list import ItemList, OnDemand
from importer.widgets.items import CellContent
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text, is_digit

_SPELL_PAGE, _COMPONENT_PAGE = 0x100002AC, 0x100002AD
_SCHOOL_BITS = {4: 0x1, 3: 0x2, 2: 0x4, 1: 0x8, 5: 0x2000}
_FIRST_LEVEL_BIT = 0x10
_FILTER_BOXES = {1 << place: Needed(0x10000298 + place, Button) for place in range(11)}
_FILTER_BOXES |= {0x800: Needed(0x1000054E, Button), 0x2000: Needed(0x100005C0, Button)}

_CATEGORY, _ICON, _NAME, _CARRIED, _DESIRED = 0x10000466, 0x10000468, 0x10000469, 0x1000046A, 0x1000046B
_CATEGORIES = "Scarabs", "Herbs", "Powdered Gems", "Alchemical Substances", "Talismans", "Tapers", "Peas"
_MOST_DESIRED = 5000


class MagicPanel(TabbedPanel):
    name = "magic"
    places = (Page(PANEL_HOST, 0x10000190),)
    first_page = _SPELL_PAGE

    close_button = Needed(0x100002AB, Button)


def _passes(spell: Spell, filters: int) -> bool:
    wanted = _SCHOOL_BITS.get(spell.school, 0) | _FIRST_LEVEL_BIT << max(spell_level(spell) - 1, 0)
    return filters & wanted == wanted


class Spellbook(Tab):
    """A spell is dragged to the spell bar, or sent there by a double-click. The right button describes it."""

    name = "spellbook"
    places = (Mounted(PANEL_HOST, _SPELL_PAGE),)
    kept = ("chosen",)
    also_needs = tuple(_FILTER_BOXES.values())
    watches = (SpellsChanged,)

    spell_list = Needed(0x10000295, ItemList)
    forget = Needed(0x100002A5, Button)

    def bind(self) -> None:
        self.spells: list[int] = []
        self.chosen: int | None = None
        self.filter_boxes = {bit: need.find(self) for bit, need in _FILTER_BOXES.items()}
        for bit, box in self.filter_boxes.items():
            self.on_click(box, partial(self._flip_filter, bit))
        self.spell_list.on_cell_press = self._press
        self.on_click(self.forget, self._ask_to_forget)

    def refresh(self) -> None:
        magic = self.game.magic
        for bit, box in self.filter_boxes.items():
            box.highlighted = bool(magic.filters & bit)
        self.spells = [spell_id for spell_id, spell in magic.spellbook() if _passes(spell, magic.filters)]
        self._show_spells()

    def _show_spells(self) -> None:
        self.spell_list.show(OnDemand(len(self.spells), self._cell), len(self.spells))
        self.forget.enabled = self.chosen in self.spells

    def _cell(self, index: int) -> CellContent:
        return spell_cell(self.game, self.spells[index], None, self.spells[index] == self.chosen)

    def _flip_filter(self, bit: int) -> None:
        self.game.magic.set_filters(self.game.magic.filters ^ bit)
        self.spell_list.scroll_to(0)

    def _press(self, index: int, pointer: Pointer) -> None:
        if index >= len(self.spells):
            return
        self.chosen = spell_id = self.spells[index]
        self._show_spells()
        if pointer.button == "right":
            examine_spell(self.ui, spell_id)
        elif pointer.clicks == 2 and (bar := self.ui.controller(SpellBar)):
            bar.take(spell_id)

    def _ask_to_forget(self) -> None:
        magic = self.game.magic
        if spell_id := self.chosen:
            question = f"Do you really want to forget {magic.name_of(spell_id)}? You would have to learn it again."
            self.confirm(question, partial(magic.forget, spell_id))


class Components(Tab):
    """Each row has the number carried, and an entry for the number that the player likes to carry."""

    name = "components"
    places = (Mounted(PANEL_HOST, _COMPONENT_PAGE),)
    watches = (InventoryChanged, ObjectChanged, SpellsChanged)

    list_box = Needed(0x10000464, ListBox)

    def bind(self) -> None:
        self.rows: Rows[int] = Rows(self.list_box, self._select_stack, _ICON)
        self.rows.on_new_row = self._bind_entry

    def refresh(self) -> None:
        self.rows.show(self._lines())

    def _lines(self) -> Iterator[Line[int]]:
        known, desired = self.game.magic.component_classes, self.game.magic.desired
        carried: Counter[int] = Counter()
        for item in self.game.inventory.carried():
            carried[item.desc.wcid] += item.stack_size
        listed = (wcid for wcid in known if carried[wcid] or desired.get(wcid))
        in_order = sorted(listed, key=lambda wcid: (known[wcid].category, known[wcid].name))
        for category, classes in groupby(in_order, lambda wcid: known[wcid].category):
            yield Line(0, {_CATEGORY: _CATEGORIES[category] if category < len(_CATEGORIES) else "Other Components"})
            for wcid in classes:
                texts = {_NAME: known[wcid].name, _CARRIED: f"{carried[wcid]:,}", _DESIRED: str(desired.get(wcid, 0))}
                yield Line(1, texts, wcid, Icon(known[wcid].icon_id).bare(self.ui.factory.assets))

    def _select_stack(self) -> None:
        stacks = (item.guid for item in self.game.inventory.carried() if item.desc.wcid == self.rows.chosen)
        self.game.select(next(stacks, None))

    def _bind_entry(self, wcid: int, row: Widget) -> None:
        if entry := row.find_as(_DESIRED, Text):
            entry.allows = is_digit
            entry.on_submit = lambda _: entry.blur()
            entry.on_blur = lambda: self._set_desired(wcid, min(int(entry.text[:9] or 0), _MOST_DESIRED))

    def _set_desired(self, wcid: int, amount: int) -> None:
        if amount != self.game.magic.desired.get(wcid, 0):
            self.game.magic.set_desired(wcid, amount)
        self.mark_stale()
