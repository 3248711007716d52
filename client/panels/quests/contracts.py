"""The contracts page: the tracked quests, the details of the chosen one, and abandoning it."""

from client.game.events import ContractsChanged
from client.panels.common.list_rows import Line, Rows
from client.panels.controller import Needed
from client.panels.places import PANEL_HOST, Mounted
from client.panels.quests.quests import CONTRACTS_PAGE, SortedTab
from importer.records.geometry import Position
from importer.scene.coordinates import format_map_coordinates, is_indoors
from importer.widgets.button import Button
from importer.widgets.listbox import ListBox
from importer.widgets.text import Text

_NAME, _STATUS = 0x100005D1, 0x100005D2


def _place(position: Position) -> str:
    if not position.cell_id:
        return ""
    return "Indoors" if is_indoors(position.cell_id) else format_map_coordinates(position.cell_id, position.frame[0])


class ContractsPage(SortedTab):
    name = "contracts"
    places = (Mounted(PANEL_HOST, CONTRACTS_PAGE),)
    watches = (ContractsChanged,)
    headings = also_needs = Needed(0x100005CE, Button), Needed(0x100005D6, Button)

    list_box = Needed(0x100005CF, ListBox)
    status = Needed(0x100005DF, Text)
    contact = Needed(0x100005E0, Text)
    contact_place = Needed(0x100005E1, Text)
    area = Needed(0x100005E2, Text)
    notes = Needed(0x100005DE, Text)
    timer = Needed(0x100005E3, Text)
    abandon = Needed(0x100005DC, Button)

    def bind(self) -> None:
        super().bind()
        self.rows = Rows[int](self.list_box, self.mark_stale)
        self.on_click(self.abandon, self._ask_to_abandon)

    def refresh(self) -> None:
        texts = {each.id: (each.name, each.status(self.game.now)) for each in self.game.contracts.all()}
        order = list(self.in_order({key: (name.casefold(), status) for key, (name, status) in texts.items()}))
        self.rows.show(Line(0, {_NAME: texts[key][0], _STATUS: texts[key][1]}, key) for key in order)
        if self.rows.chosen is None and order:
            self.rows.choose(order[0])
        self._show_details()

    def _show_details(self) -> None:
        contract, now = self.game.contracts.get(self.rows.chosen), self.game.now
        self.abandon.enabled = contract is not None
        self.status.text, self.timer.text = (contract.status(now), contract.time_left(now)) if contract else ("", "")
        contact = place = area = ""
        notes = "Your dats do not describe this contract." if contract else "You have no contracts."
        if contract and (record := contract.record):
            contact, position = record.start_npc, record.start_npc_position
            if contract.is_under_way and record.end_npc:
                contact, position = record.end_npc, record.end_npc_position
            place, area, notes = _place(position), _place(record.quest_area), record.description
        self.contact.text, self.contact_place.text, self.area.text = contact, place, area
        self.notes.text = self.notes.tooltip = notes  # The box has three lines and no scrollbar.

    def _ask_to_abandon(self) -> None:
        if contract := self.game.contracts.get(self.rows.chosen):
            self.confirm(f"Abandon {contract.name}?", lambda: self.game.contracts.abandon(contract.id))
