"""Optimistic moves: a request shows at once, and the server's answer confirms it or takes it back.

Two arrangements are kept. `confirmed` changes only on a server message, so it is the snapshot of each item's
container, slot and equip location. `shown` is that with the outstanding requests played over it. A refusal just drops
its request, which restores all three and the neighbours' slots too; once nothing is outstanding the two are the same,
whatever order the answers came in.
"""

from dataclasses import dataclass, field

from client.game.bus import Bus
from client.game.events import InventoryChanged, MoveFinished
from client.game.inventory.item_locations import ItemLocation, ItemLocations
from client.game.object_table import Objects
from client.net import messages as m

ANSWER_LIMIT = 20.0  # Seconds. The server allows 15 for walking to an item.


@dataclass(slots=True, eq=False)
class Request:
    guid: int
    message: m.Message
    place: ItemLocation | None  # Where to show the item meanwhile; None leaves it where it is.
    is_pack: bool = False
    after: list["Request"] = field(default_factory=list)  # Sent only when these have been confirmed.
    sent_at: float | None = None


class PendingMoves:
    def __init__(self, bus: Bus, objects: Objects) -> None:
        self.confirmed = ItemLocations(bus.report_limit)
        self.requests: list[Request] = []
        self._bus = bus
        self._objects = objects
        self._shown: ItemLocations | None = None

    @property
    def shown(self) -> ItemLocations:
        if not self.requests:
            return self.confirmed
        if self._shown is None:
            self._shown = self.confirmed.copy()
            for request in self.requests:
                if request.place is not None:
                    self._shown.put(request.guid, request.place, request.is_pack)
        return self._shown

    def outstanding(self, guid: int) -> int:
        return sum(request.guid == guid for request in self.requests)

    def changed(self) -> None:
        self._shown = None
        self._bus.publish(InventoryChanged())

    def add(self, request: Request) -> Request:
        self.requests.append(request)
        self._send_ready()
        self.changed()
        return request

    def answer(self, guid: int, accepted: bool) -> None:
        """Settle the oldest request that was sent for the item. There need not be one."""
        for request in self.requests:
            if request.guid == guid and request.sent_at is not None:
                self._finish(request, accepted)
                return
        self.changed()

    def abandon(self, guid: int) -> None:
        """Give up on an item that no longer exists. For a merge, that is the confirmation."""
        while request := next((request for request in self.requests if request.guid == guid), None):
            self._finish(request, accepted=isinstance(request.message, m.MergeStacks) and request.sent_at is not None)

    def expire(self) -> None:
        oldest = self.requests[0] if self.requests else None
        if oldest and oldest.sent_at is not None and self._bus.now - oldest.sent_at > ANSWER_LIMIT:
            self._bus.refuse(f"The server did not answer about the {self._objects.name_of(oldest.guid)}.")
            self._finish(oldest, accepted=False)

    def _finish(self, request: Request, accepted: bool) -> None:
        ended = [request]
        if not accepted:
            for later in self.requests:
                if any(earlier in ended for earlier in later.after):
                    ended.append(later)
        self.requests = [other for other in self.requests if other not in ended]
        self._send_ready()
        self.changed()
        for each in ended:
            self._bus.publish(MoveFinished(each.guid, accepted))

    def _send_ready(self) -> None:
        # One that must wait holds up those behind it, so that the server sees them in the order that was shown.
        for request in self.requests:
            if request.sent_at is None:
                if any(earlier in self.requests for earlier in request.after):
                    return
                request.sent_at = self._bus.now
                self._bus.send(request.message)
