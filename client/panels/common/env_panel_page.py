"""What the chest, vendor and trade pages share: each is about one thing nearby, and closes on walking away."""

from typing import NamedTuple

from client.game.objects import GameObject
from client.panels.common.object_interaction import real_item
from client.panels.controller import Controller
from client.panels.item_views import ItemView, fits_in
from importer.widgets.events import Pointer
from importer.widgets.items import CellContent

ENVIRONMENT_HOST = 0x100005FD

# Past the use radius. That is measured between edges, where the world measures between middles.
_LEEWAY = 3.0
_SPLIT_SECONDS = 10.0


class _Split(NamedTuple):
    """A stack that the server has been asked to make. It does not say which request a new object answers."""

    wcid: int
    amount: int
    carried_before: set[int]
    deadline: float


class EnvPanelPage(Controller):
    _counterpart: int | None = None
    _reach = 0.0
    _splits: tuple[_Split, ...] = ()

    def offer(self, guid: int) -> None:
        """Puts the whole of a carried item up for the deal."""
        raise NotImplementedError

    def deal_with(self, guid: int | None) -> bool:
        """Opens the page for an object, or closes it for None. Returns whether the object is a new one."""
        is_new, self._counterpart = guid != self._counterpart, guid
        if is_new:
            self._splits = ()
        if guid is None:
            self.close()
        elif is_new or not self.is_open:
            thing = self.game.objects.get(guid)
            self._reach = self._distance() + max((thing and thing.desc.use_radius) or 0.0, 0.0) + _LEEWAY
            self.open()
        return is_new

    def _distance(self) -> float:
        world = self.ui.world
        return (world.distance_to(self._counterpart) or 0.0) if world and self._counterpart else 0.0

    def update(self, now: float) -> None:
        if self._distance() > self._reach:
            self.close()
        elif self._splits:
            self._offer_new_stacks()

    def offer_dropped(self, payload: object) -> None:
        """The server sells and trades only whole stacks, so a part is first split off in the pack."""
        inventory, thing = self.game.inventory, self.game.objects.get(real_item(payload))
        if thing is None:
            return
        amount = self.ui.handling.amount_of(thing.guid)
        if amount == thing.stack_size:
            self.offer(thing.guid)
            return
        packs = (self.game.player_guid, *(pack.guid for pack in inventory.packs()))
        roomy = next((pack for pack in packs if fits_in(self.ui, thing.guid, pack)), None)
        if roomy is None:
            self.game.refuse(f"There is no room in your packs to split the {thing.label}.")
        elif inventory.split(thing.guid, amount, roomy):
            carried = {item.guid for item in (*inventory.carried(), *inventory.equipment())}
            self._splits += (_Split(thing.desc.wcid, amount, carried, self.game.now + _SPLIT_SECONDS),)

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
    """Items laid out for a deal show how many they are. They can be selected and examined, but not used."""

    def content_of(self, thing: GameObject) -> CellContent:
        return super().content_of(thing)._replace(quantity=thing.stack_size if thing.stack_size > 1 else None)

    def press(self, index: int, pointer: Pointer) -> None:
        super().press(index, pointer._replace(clicks=1))
