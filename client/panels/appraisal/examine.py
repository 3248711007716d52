"""The examination window: an item's description and inscription, a creature's figure and statistics, or a spell."""

from client.game.events import Appraised, ObjectChanged, SelectionChanged
from client.net import messages as m
from client.panels.appraisal.creature_description import armor_facts, identity, stat_facts
from client.panels.appraisal.examine_spell import SpellSide
from client.panels.common.list_rows import LABEL, VALUE, Line, Rows
from client.panels.controller import Controller, Needed, PanelHost
from client.panels.places import EXAMINE_WINDOW, Mounted
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.ids import Prop
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text
from importer.widgets.widget import Viewport

_CHARACTER_LINES = tuple(Needed(element_id, Text) for element_id in (0x10000150, 0x10000151, 0x10000152))


class Examine(Controller):
    name = "examine"
    places = (Mounted(EXAMINE_WINDOW),)
    kept = ("guid", "_asked")
    also_needs = _CHARACTER_LINES
    watches = (Appraised, ObjectChanged)
    starts_open = False

    title = Needed(0x1000012D, Text)
    close_button = Needed(0x100005F3, Button)
    item_side = Needed(0x1000012E, Widget)
    description = Needed(0x1000013C, Text)
    inscription = Needed(0x1000013E, Text)
    signature = Needed(0x1000013F, Text)
    creature_side = Needed(0x10000140, Widget)
    level = Needed(0x1000014C, Text)
    creature_heading = Needed(0x1000014D, Widget)
    species = Needed(0x1000014E, Text)
    character_heading = Needed(0x1000014F, Widget)
    figure = Needed(0x10000148, Viewport)
    stats = Needed(0x10000149, ListBox)
    extras = Needed(0x10000335, ListBox)

    def bind(self) -> None:
        self.guid = self._asked = 0
        self._inscribed = ""
        self._spell_side = self.ui.controller(SpellSide)
        self._stats, self._extras = Rows[str](self.stats), Rows[str](self.extras)
        self.stats.on_select = self.extras.on_select = None
        self.on_click(self.close_button, self.close)
        self.inscription.on_submit = lambda _: self.inscription.blur()
        self.inscription.on_blur = self._inscribe
        if world := self.ui.world:
            self.scenes[self.figure] = lambda: world.figure_of(self.guid)
        self.on(Appraised, self._on_answer)
        self.on(SelectionChanged, lambda _: self.is_open and self.perform("examine_selected"))

    def perform(self, action: str) -> bool:
        if action != "examine_selected" or self.game.selected is None:
            return False
        self.game.appraisals.examine(self.game.selected)
        self._turn_to(self.game.selected)
        return True

    def _on_answer(self, event: Appraised) -> None:
        if event.guid == self.game.appraisals.examined and event.guid != self._asked:
            self._turn_to(event.guid)

    def show_spell(self, spell_id: int) -> None:
        if self._spell_side and self.game.magic.spell(spell_id):
            self._turn_to(0)
            self._spell_side.show(spell_id)

    def _turn_to(self, guid: int) -> None:
        self.inscription.blur()
        if self._spell_side:
            self._spell_side.show(None)
        self.guid, self._asked = guid, guid or self._asked
        self.description.scroll_to(0)
        if self.is_open:
            self.mark_stale()
        else:
            self.open()

    def closed(self) -> None:
        self.inscription.blur()

    def refresh(self) -> None:
        if self._spell_side and (spell := self._spell_side.spell):
            self.title.text, self.item_side.visible, self.creature_side.visible = spell.name, False, False
            return
        obj, answer = self.ui.interaction.get_object(self.guid), self.game.appraisals.get(self.guid)
        if obj is None:
            self.close()
            return
        self.title.text = obj.label if self.guid in self.game.objects else obj.name
        # The server describes some creatures, such as a talking statue, as items.
        is_creature = answer.creature is not None if answer else obj.is_creature
        self.item_side.visible, self.creature_side.visible = not is_creature, is_creature
        if is_creature:
            self._show_creature(answer or m.Appraisal(self.guid), obj.is_player)
        else:
            self.description.text = "\n".join(self.game.appraisals.describe(self.guid)) if answer else "Examining..."
            self._show_inscription(answer, obj.has_flag(m.ObjectFlag.INSCRIBABLE))

    def _show_inscription(self, answer: m.Appraisal | None, inscribable: bool) -> None:
        strings = answer.strings if answer else {}
        scribe = strings.get(m.StringProperty.SCRIBE, "")
        ours = self.game.inventory.owns(self.guid) and scribe in ("", self.game.character.name)
        self.inscription.set(Prop.EDITABLE, bool(answer) and inscribable and ours)
        self.inscription.tooltip = "Click to inscribe" if self.inscription.editable else ""
        if not self.inscription.focussed:
            self.inscription.text = self._inscribed = strings.get(m.StringProperty.INSCRIPTION, "")
        self.signature.text = f"-- {scribe}" if scribe else ""

    def _inscribe(self) -> None:
        if self.inscription.text != self._inscribed:
            self._inscribed = self.inscription.text
            self.game.appraisals.inscribe(self.guid, self._inscribed)
            self.game.appraisals.examine(self.guid)  # The server does not answer an inscription.

    def _show_creature(self, answer: m.Appraisal, is_player: bool) -> None:
        self.figure.visible = bool(self.ui.world and self.ui.world.figure_of(self.guid))
        self.level.text = str(answer.ints.get(m.IntProperty.LEVEL, "???"))
        self.creature_heading.visible, self.character_heading.visible = not is_player, is_player
        lines = identity(self.ui.dats, answer, is_player)
        self.species.text = lines[0]
        for need, line in zip(_CHARACTER_LINES, lines, strict=True):
            need.find(self).text = line
        for rows, facts in (self._stats, stat_facts(answer.creature)), (self._extras, armor_facts(answer)):
            rows.show(Line(0, {LABEL: fact.label, VALUE: fact.value}, fact.label, tone=fact.tone) for fact in facts)


def examine_spell(ui: PanelHost, spell_id: int) -> None:
    if window := ui.controller(Examine):
        window.show_spell(spell_id)
