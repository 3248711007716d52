"""The client's side of DDD: report the dats' iterations, take the server's patch, and lay it over the dats."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from client.game.bus import Bus
from client.game.events import DatsChanged, PatchProgress
from client.game.login import Login, Phase
from client.game.patching.cells import CellRequests
from client.game.patching.download import Download
from client.game.patching.store import PatchError, ServerPatch
from client.game.subsystem import Subsystem, handles
from client.net import messages as m
from importer.records.iteration import Iteration
from importer.records.registry import ITERATION_ID

STALL_LIMIT = 120.0  # Seconds. ACE shares 1,000 records a minute among all its clients.
_ALLOWS_HIGHRES = 0x4  # In the interrogation's product id.


def reported_iterations(base: Iteration, patched: set[int]) -> m.Iterations:
    runs: list[tuple[int, int]] = []
    for first, length in sorted([*base.runs, *((iteration, 1) for iteration in patched)]):
        if runs and first <= sum(runs[-1]):
            runs[-1] = runs[-1][0], max(runs[-1][1], first + length - runs[-1][0])
        elif length:
            runs.append((first, length))
    words = [word for first, length in runs for word in ([-length, first] if length > 1 else [first])]
    return m.Iterations(sum(length for _, length in runs), words)


class Patcher(Subsystem):
    """Without a `patch` to store records in, as in a replay, it only reports the dats' own iterations."""

    def __init__(self, bus: Bus, login: Login, locate_player: Callable[[], m.Position | None]) -> None:
        super().__init__(bus)
        self.patch: ServerPatch | None = None
        self.download: Download | None = None
        self._login, self._locate_player = login, locate_player
        self._cells: CellRequests | None = None
        self._reported: list[str] = []
        self._is_unanswered = False
        self._suspects_rollback = False
        login.retries_after_boot = self._retry_unpatched

    @property
    def is_loading_here(self) -> bool:
        """Whether records of the player's own landblock are still to come."""
        position = self._locate_player() if self._cells else None
        return bool(self._cells and position and self._cells.is_loading(position.cell >> 16))

    def tick(self) -> None:
        if self._cells and self._login.phase is Phase.IN_WORLD and (position := self._locate_player()):
            self._cells.update(position.cell >> 16)

    @contextmanager
    def _failing_the_login(self) -> Iterator[None]:
        try:
            yield
        except PatchError as error:
            self.download = self._cells = None
            self._login.fail(f"The dat patch failed. {error}.")

    def _apply(self) -> None:
        """The patch is the lowest layer, so that the user's mods win over it."""
        assert self.patch
        dats = self.bus.dats
        if self.patch in dats.layers:
            changed, problems = dats.reload()
            for problem in problems:
                self.bus.refuse(str(problem))
        else:
            others = [layer for layer in dats.layers if isinstance(layer, ServerPatch)]
            changed = self.patch.reload().changed.union(*(other.keys() for other in others))
            if changed:
                dats.set_layers([self.patch, *(layer for layer in dats.layers if layer not in others)])
        if changed:
            self.bus.publish(DatsChanged(changed))

    @handles(m.DddInterrogation)
    def _on_interrogation(self, message: m.DddInterrogation) -> None:
        self.download = self._cells = None
        with self._failing_the_login():
            if self.patch:
                self.patch.load()
                self._login.hold("the answer to the dat check")
            patched = self.patch.iterations if self.patch and not self._suspects_rollback else {}
            base = self.bus.dats.base
            kinds = [kind for kind in m.DAT_TAGS if kind != "highres" or message.product & _ALLOWS_HIGHRES]
            self._reported, self._is_unanswered = [kind for kind in kinds if base.optional_file(kind)], True
            versions = [
                m.DatVersion(*m.DAT_TAGS[kind], reported_iterations(base.updates(kind), patched.get(kind, set())))
                for kind in self._reported
            ]
            self.bus.send(m.DddResponse(1, versions))

    def _retry_unpatched(self) -> bool:
        """A server that has gone back to older dats boots a client that reports newer ones, in its own words.

        So any boot in answer to a patched report gets one more login, which reports the dats alone. The patch is
        discarded only if the server accepts that.
        """
        is_patched = bool(self.patch and self.patch.iterations)
        self._suspects_rollback = self._is_unanswered and is_patched and not self._suspects_rollback
        self._is_unanswered = False
        return self._suspects_rollback

    def _on_report_accepted(self) -> None:
        if self.patch and self._suspects_rollback:
            self.patch.clear()
        self._is_unanswered = self._suspects_rollback = False

    @handles(m.DddBegin)
    def _on_begin(self, message: m.DddBegin) -> None:
        if self.patch is None or not self._is_unanswered:
            self._login.fail("The dat check failed: the server began a patch that it had not asked about.")
            return
        with self._failing_the_login():
            self._on_report_accepted()
            self.download = Download(self.patch, message, self._reported)
            self._on_progress(self.download)

    @handles(m.DddData)
    def _on_data(self, message: m.DddData) -> None:
        if message.id == ITERATION_ID:
            return
        with self._failing_the_login():
            if download := self.download:
                download.receive(message)
                self._on_progress(download)
            elif self._cells and (message.dat_type, message.dat_id) == m.DAT_TAGS["cell"]:
                self._cells.receive(message)

    def _on_progress(self, download: Download) -> None:
        self.bus.publish(PatchProgress(download.received, download.size, download.is_complete))
        self._login.hold("the server's patch", STALL_LIMIT)
        if download.is_complete:
            self.download = None
            self.bus.send(m.DddEnd())

    @handles(m.DddError)
    def _on_error(self, message: m.DddError) -> None:
        if self._cells:
            self._cells.give_up(message.id)

    @handles(m.DddEnd)
    def _on_end(self, _: m.DddEnd) -> None:
        with self._failing_the_login():
            if self.download:
                raise PatchError("The server ended it before sending every record")
            if self._is_unanswered:
                self.bus.send(m.DddEnd())
            self._on_report_accepted()
            if self.patch:
                self.patch.load()
                self._apply()
                has_purges = any(True for _ in self.patch.purged_cells())
                self._cells = CellRequests(self.bus, self.patch, self._apply) if has_purges else None
            self._login.release()
