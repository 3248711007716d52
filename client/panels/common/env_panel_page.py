"""What the chest, vendor and trade pages share: each belongs to a nearby object, and closes out of its range."""

from typing import ClassVar, NamedTuple

from client.game.objects import GameObject
from client.panels.controller import Controller
from client.panels.item_views import ItemView
from client.panels.object_interaction import real_item
from importer.widgets.events import Pointer
from importer.widgets.items import CellContent

# Added to the use radius, which is measured between edges; the world's distances are between centres.
_RANGE_MARGIN = 3.0
_SPLIT_SECONDS = 10.0


class _Split(NamedTuple):
    """A stack that the server has been asked to make. It does not say which request a new object answers."""

    wcid: int
    amount: int
    carried_before: set[int]
    deadline: float


class EnvPanelPage(Controller):
    kept: ClassVar[tuple[str, ...]] = "_target_guid", "_reach", "_splits"

    _target_guid: int | None = None
    _reach = 0.0
    _splits: tuple[_Split, ...] = ()

    def offer(self, guid: int) -> None:
        """Offers a whole carried item for sale or trade."""
        raise NotImplementedError

    def open_for(self, guid: int | None) -> bool:
        """Opens the page for an object, or closes it for None. Returns whether the object is a new one."""
        is_new, self._target_guid = guid != self._target_guid, guid
        if is_new:
            self._splits = ()
        if guid is None:
            self.close()
        elif is_new or not self.is_open:
            obj = self.game.objects.get(guid)
            self._reach = self._distance() + max((obj and obj.desc.use_radius) or 0.0, 0.0) + _RANGE_MARGIN
            self.open()
        return is_new

    def _distance(self) -> float:
        world = self.ui.world
        return (world.distance_to(self._target_guid) or 0.0) if world and self._target_guid else 0.0

    def update(self, now: float) -> None:
        if self._distance() > self._reach:
            self.close()
        elif self._splits:
            self._offer_new_stacks()

    def offer_dropped(self, payload: object) -> None:
        """The server sells and trades only whole stacks, so a part is first split off in the pack."""
        inventory, obj = self.game.inventory, self.game.objects.get(real_item(payload))
        if obj is None:
            return
        amount = self.ui.interaction.amount_of(obj.guid)
        if amount == obj.stack_size:
            self.offer(obj.guid)
            return
        packs = (self.game.player_guid, *(pack.guid for pack in inventory.packs()))
        roomy = next((pack for pack in packs if self.ui.interaction.fits_in(obj.guid, pack)), None)
        if roomy is None:
            self.game.refuse(f"There is no room in your packs to split the {obj.label}.")
        elif inventory.split(obj.guid, amount, roomy):
            carried = {item.guid for item in (*inventory.carried(), *inventory.equipment())}
            self._splits += (_Split(obj.desc.wcid, amount, carried, self.game.now + _SPLIT_SECONDS),)

    def _offer_new_stacks(self) -> None:
        waiting, self._splits = [split for split in self._splits if split.deadline > self.game.now], ()
        for item in self.game.inventory.carried():
            alike = (split for split in waiting if split[:2] == (item.desc.wcid, item.stack_size))
            if answered := next((split for split in alike if item.guid not in split.carried_before), None):
                waiting.remove(answered)
                for split in waiting:
                    split.carried_before.add(item.guid)
                self.offer(item.guid)
        self._splits = tuple(waiting)


class DisplayView(ItemView):
    """Items for sale or trade show their stack size. They can be selected and examined, but not used."""

    def content_of(self, obj: GameObject) -> CellContent:
        return super().content_of(obj)._replace(quantity=obj.stack_size if obj.stack_size > 1 else None)

    def press(self, index: int, pointer: Pointer) -> None:
        super().press(index, pointer._replace(clicks=1))
