"""One patch in progress. It checks all that the server sends against what the server announced."""

import zlib
from collections import deque
from typing import NamedTuple

from client.game.patching.store import MAX_RECORDS, MAX_STORED_BYTES, PatchError, RecordKey, ServerPatch
from client.net import messages as m
from importer.ids import format_id
from importer.records.registry import ITERATION_ID

MAX_RECORD_BYTES = 64 << 20
MAX_ITERATION = 50_000


def record_data(message: m.DddData) -> bytes:
    if not message.compressed:
        return message.data
    name, size = f"The server's record {format_id(message.id)}", message.uncompressed_size
    if size > MAX_RECORD_BYTES:
        raise PatchError(f"{name} is {size:,} bytes, over the limit of {MAX_RECORD_BYTES >> 20} MB")
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(message.data, size + 1)
    except zlib.error as error:
        raise PatchError(f"{name} cannot be decompressed: {error}") from None
    if len(data) != size or not inflater.eof:
        raise PatchError(f"{name} does not decompress to its stated {size:,} bytes")
    return data


class _Revision(NamedTuple):
    iteration: int
    downloads: set[int]
    purges: set[int]
    awaited: set[int]


class Download:
    """Each dat's iterations are committed in order as they complete, so a later login resumes after the last."""

    def __init__(self, patch: ServerPatch, begin: m.DddBegin, reported: list[str]) -> None:
        self.size, self.received = begin.size, 0
        self._patch = patch
        self._revisions: dict[str, deque[_Revision]] = {kind: deque() for kind in reported}
        self._awaited: dict[RecordKey, _Revision] = {}
        if begin.size > MAX_STORED_BYTES:
            raise PatchError(f"The patch is {begin.size >> 20:,} MB, over the limit of {MAX_STORED_BYTES >> 20:,} MB")
        if patch.record_count + sum(len(each.downloads) + len(each.purges) for each in begin.revisions) > MAX_RECORDS:
            raise PatchError(f"The patch is over the limit of {MAX_RECORDS:,} records")
        for each in sorted(begin.revisions, key=lambda revision: revision.iteration):
            self._expect(each)
        for kind in reported:
            self._commit_complete(kind)

    def _expect(self, announced: m.DddRevision) -> None:
        kind = m.DATS_BY_TAG.get((announced.dat_type, announced.dat_id), "")
        if kind not in self._revisions:
            raise PatchError(f"The patch is for an unknown dat, type {announced.dat_type} and id {announced.dat_id}")
        earlier = self._revisions[kind][-1].iteration if self._revisions[kind] else 0
        if not earlier < announced.iteration <= MAX_ITERATION:
            raise PatchError(f"The patch's iteration {announced.iteration} is repeated or out of range")
        # The iteration list is worked out from what has been committed, never taken from the server.
        downloads, purges = ({*ids} - {ITERATION_ID} for ids in (announced.downloads, announced.purges))
        revision = _Revision(announced.iteration, downloads, purges, set(downloads))
        self._revisions[kind].append(revision)
        for record_id in downloads:
            if superseded := self._awaited.get((kind, record_id)):
                superseded.downloads.discard(record_id)
                superseded.awaited.discard(record_id)
            self._awaited[kind, record_id] = revision

    @property
    def is_complete(self) -> bool:
        return not self._awaited

    @property
    def progress(self) -> float:
        return min(self.received / self.size, 1.0) if self.size else 0.0

    def receive(self, message: m.DddData) -> None:
        kind = m.DATS_BY_TAG.get((message.dat_type, message.dat_id), "")
        revision = self._awaited.get((kind, message.id))
        if revision is None:
            raise PatchError(f"The server sent record {format_id(message.id)}, which its patch does not list")
        self._patch.stage(kind, message.id, revision.iteration, record_data(message))
        del self._awaited[kind, message.id]
        revision.awaited.remove(message.id)
        self.received += len(message.data) + 4 * message.compressed
        self._commit_complete(kind)

    def _commit_complete(self, kind: str) -> None:
        revisions = self._revisions[kind]
        while revisions and not revisions[0].awaited:
            iteration, downloads, purges, _ = revisions.popleft()
            self._patch.commit(kind, iteration, downloads, purges)
