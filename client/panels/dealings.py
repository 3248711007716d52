"""What the chest, vendor and trade pages share: each is about one thing nearby, and closes on walking away."""

from client.panels.controller import Controller
from client.panels.item_views import ItemView
from importer.widgets.events import Pointer

ENVIRONMENT_HOST = 0x100005FD

# Past the use radius. That is measured between edges, where the world measures between middles.
_LEEWAY = 3.0


class Dealing(Controller):
    _counterpart: int | None = None
    _reach = 0.0

    def deal_with(self, guid: int | None) -> bool:
        """Opens the page for an object, or closes it for None. Returns whether the object is a new one."""
        is_new, self._counterpart = guid != self._counterpart, guid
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

    def is_whole_stack(self, guid: int) -> bool:
        """The server sells and trades only whole stacks, so a player who has chosen part of one is told."""
        thing = self.game.objects.get(guid)
        if thing and self.ui.handling.amount_of(guid) < thing.stack_size:
            return self.game.refuse(f"Split the {thing.label} in your pack first, then offer the new stack.")
        return thing is not None


class DisplayView(ItemView):
    """Items laid out for a deal can be selected and examined, but not used."""

    def press(self, index: int, pointer: Pointer) -> None:
        super().press(index, pointer._replace(clicks=1))
