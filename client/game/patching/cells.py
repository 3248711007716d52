"""Fetching purged cell records. ACE sends none with a patch: the client asks for those near the player."""

from collections.abc import Callable

from client.game.bus import Bus
from client.game.events import Notice
from client.game.patching.download import record_data
from client.game.patching.store import ServerPatch
from client.net import messages as m
from importer.scene.coordinates import blocks_apart

RANGE = 4  # Landblocks each way: the default view distance.
_MAX_IN_FLIGHT = 16  # ACE sends about this many a second, so a request after a teleport waits behind few.
_ANSWER_LIMIT = 20.0
_APPLY_INTERVAL = 5.0  # Applying reloads the scene, so it is done in batches.
_INFO = 0xFFFE


class CellRequests:
    """Only purged records are asked for, because ACE with patching off boots a client that asks for any."""

    def __init__(self, bus: Bus, patch: ServerPatch, apply: Callable[[], None]) -> None:
        self._bus, self._patch, self._apply = bus, patch, apply
        self._wanted: dict[int, list[int]] = {}
        for record_id in sorted(patch.purged_cells()):
            # ACE answers a request for a landblock with its LandBlockInfo too.
            if record_id & 0xFFFF != _INFO or patch.holds("cell", record_id + 1) is not False:
                self._wanted.setdefault(record_id >> 16, []).append(record_id)
        self._block: int | None = None
        self._nearest: list[int] = []
        self._deadlines: dict[int, float] = {}
        self._unapplied: set[int] = set()
        self._apply_at = 0.0

    def is_loading(self, block: int) -> bool:
        return bool(self._wanted.get(block)) or block in self._unapplied or self._is_awaited(block)

    def _is_awaited(self, block: int) -> bool:
        return any(record_id >> 16 == block for record_id in self._deadlines)

    def update(self, block: int) -> None:
        """`block` is the player's landblock."""
        if block != self._block:
            near = (other for other in self._wanted if blocks_apart(other, block) <= RANGE)
            self._block, self._nearest = block, sorted(near, key=lambda other: -blocks_apart(other, block))
            if self.is_loading(block):
                self._bus.publish(Notice("Downloading the server's changes to this place.", is_error=False))
        now = self._bus.now
        for record_id in [record_id for record_id, deadline in self._deadlines.items() if now > deadline]:
            self.give_up(record_id)
        while self._nearest and len(self._deadlines) < _MAX_IN_FLIGHT:
            if wanted := self._wanted[self._nearest[-1]]:
                self._deadlines[record_id := wanted.pop()] = now + _ANSWER_LIMIT
                self._bus.send(m.DddRequestData(m.cell_file_type(record_id), record_id))
            else:
                self._nearest.pop()
        is_here = block in self._unapplied and not self._wanted.get(block) and not self._is_awaited(block)
        if self._unapplied and (is_here or not self._deadlines or now > self._apply_at):
            self._unapplied.clear()
            self._apply()

    def receive(self, message: m.DddData) -> None:
        if self._patch.holds("cell", message.id) is False:
            self._patch.fill_cell(message.id, record_data(message))
            if not self._unapplied:
                self._apply_at = self._bus.now + _APPLY_INTERVAL
            self._unapplied.add(message.id >> 16)
            self._deadlines = dict.fromkeys(self._deadlines.keys() - {message.id}, self._bus.now + _ANSWER_LIMIT)

    def give_up(self, record_id: int) -> None:
        """The rest of its landblock is given up too, until the next login, so that the player is not held long."""
        if record_id in self._deadlines:
            block = record_id >> 16
            self._wanted[block] = []
            self._deadlines = {other: at for other, at in self._deadlines.items() if other >> 16 != block}
            self._bus.refuse(f"The server did not send its changes to landblock {block:04X}, so part of it is missing.")
