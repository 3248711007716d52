"""Breaking loot down into bags of its material, with an Ust."""

from collections.abc import Iterable

from client.game.objects import GameObject
from client.game.subsystem import Subsystem, handles
from client.net import messages as m

UST = 20646  # The one weenie class that the server takes as a salvaging tool.


class Salvaging(Subsystem):
    @property
    def tool(self) -> GameObject | None:
        return next((item for item in self.game.inventory.carried() if item.desc.wcid == UST), None)

    def objection(self, guid: int) -> str | None:
        """Why an item cannot be salvaged. The server passes over most such items without a word."""
        item, answer = self.game.objects.get(guid), self.game.appraisals.get(guid)
        if self.tool is None:
            return "You need an Ust to salvage."
        if item is None or item not in self.game.inventory.carried():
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
            return self.game.refuse(objection)
        return bool(items) and tool is not None and self.game.send(m.Salvage(tool.guid, items))

    @handles(m.SalvageResult)
    def _on_result(self, message: m.SalvageResult) -> None:
        skill = self.game.character.skill_name(message.skill)
        for gain in message.gains:
            material = self.game.objects.materials.get(gain.material, "salvage")
            text = f"Your {skill} yields {gain.units} {material} of workmanship {gain.workmanship:.3g}."
            self.game.chat.add(text, m.ChatType.SALVAGING)
