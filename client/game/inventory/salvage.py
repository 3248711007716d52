"""Breaking loot down into bags of its material, with an Ust."""

from collections.abc import Callable, Iterable

from client.game.bus import Bus
from client.game.character.character import Character
from client.game.inventory.inventory import Inventory
from client.game.object_table import Objects
from client.game.objects import GameObject
from client.game.subsystem import Subsystem, handles
from client.net import messages as m

UST = 20646  # The one weenie class that the server takes as a salvaging tool.


class Salvaging(Subsystem):
    def __init__(
        self,
        bus: Bus,
        objects: Objects,
        character: Character,
        inventory: Inventory,
        appraisal_of: Callable[[int], m.Appraisal | None],
    ) -> None:
        self._objects = objects
        self._character = character
        self._inventory = inventory
        self._appraisal_of = appraisal_of
        super().__init__(bus)

    @property
    def tool(self) -> GameObject | None:
        return next((item for item in self._inventory.carried() if item.desc.wcid == UST), None)

    def objection(self, guid: int) -> str | None:
        """Why an item cannot be salvaged. The server silently skips most such items."""
        item, answer = self._objects.get(guid), self._appraisal_of(guid)
        if self.tool is None:
            return "You need an Ust to salvage."
        if item is None or item not in self._inventory.carried():
            return "You can only salvage what is in your packs."
        if not item.desc.material or not item.desc.workmanship:
            return f"The {item.name} has nothing to salvage."
        if item.has_flag(m.ObjectFlag.RETAINED) or (answer and answer.bools.get(m.BoolProperty.RETAINED)):
            return f"The {item.name} is retained."
        return None

    def salvage(self, guids: Iterable[int]) -> bool:
        """Destroy items for their material: all of them, or none. Bags of one material are combined."""
        items, tool = list(dict.fromkeys(guids)), self.tool
        if objection := next(filter(None, map(self.objection, items)), None):
            return self.bus.refuse(objection)
        return bool(items) and tool is not None and self.bus.send(m.Salvage(tool.guid, items))

    @handles(m.SalvageResult)
    def _on_result(self, message: m.SalvageResult) -> None:
        skill = self._character.skill_name(message.skill)
        for gain in message.gains:
            material = self._objects.materials.get(gain.material, "salvage")
            text = f"Your {skill} yields {gain.units} {material} of workmanship {gain.workmanship:.3g}."
            self.bus.show(text, m.ChatType.SALVAGING)
