"""The dat check and patches, after ACE's DDDHandler and DDDManager."""

import zlib
from collections.abc import Iterable

from client.net import messages as m
from client.sandbox.routing import in_lobby, in_world
from client.sandbox.world.player import SandboxPlayer, SandboxSession, SandboxWorld
from client.sandbox.world.scripts import Script
from importer.dat import DatSet
from importer.dat.file import LAST_ID
from importer.records.registry import ITERATION_ID, type_name

_BEGIN_PAUSE = 5.0
_RECORD_INTERVAL = 60 / 1000
_OPTIONAL_DATS = ("cell", "highres")  # A client may report none of their iterations.
# ACE's DatFileType for the commonest records. The client does not use it.
_FILE_TYPES = {
    "GfxObj": 6, "Setup": 7, "Animation": 8, "Palette": 10, "SurfaceTexture": 11, "RenderSurface": 12, "Surface": 13,
    "MotionTable": 14, "Wave": 15, "Environment": 16, "LayoutDesc": 35, "StringTable": 37, "Font": 46,
}  # fmt: skip


def _mod_iterations(world: SandboxWorld, kind: str) -> list[set[int]]:
    """Each mod that changes this dat is one more iteration. A record belongs only to the last that changes it."""
    dats = world.rules.dats
    changes = (set(layer.ids(kind, 0, LAST_ID)) - {ITERATION_ID} for layer in dats.layers)
    mods = [ids for ids in changes if ids] if world.patches_dats else []
    return [ids.difference(*mods[index + 1 :]) for index, ids in enumerate(mods)]


def _total(world: SandboxWorld, kind: str) -> int:
    return world.rules.dats.base.iteration(kind) + len(_mod_iterations(world, kind))


def missing_iterations(words: Iterable[int], total: int) -> list[int]:
    """As ACE reads a client's list. Any word whose magnitude is the server's total means that none is missing."""
    missing, length = set(range(1, total + 1)), 0
    for word in words:
        if abs(word) == total:
            return []
        if word < 0:
            length = -word
        else:
            missing.difference_update(range(word, min(word + (length or 1), total + 1)))
            length = 0
    return sorted(missing)


def _files_by_iteration(world: SandboxWorld, kind: str, iterations: list[int]) -> dict[int, list[int]]:
    dats, mods = world.rules.dats, _mod_iterations(world, kind)
    base_total, modded = dats.base.iteration(kind), set[int]().union(*mods)
    files = {each: sorted(mods[each - base_total - 1]) if each > base_total else [] for each in iterations}
    if iterations and iterations[0] <= base_total:
        for entry in dats.base.file(kind).entries():
            if entry.iteration in files and entry.iteration <= base_total and entry.id not in modded:
                files[entry.iteration].append(entry.id)
    return files


def _data_message(dats: DatSet, kind: str, record_id: int, iteration: int) -> m.DddData:
    data = dats.raw(record_id, kind)
    file_type = m.cell_file_type(record_id) if kind == "cell" else _FILE_TYPES.get(type_name(kind, record_id), 0)
    head = *m.DAT_TAGS[kind], file_type, record_id, iteration
    if len(compressed := zlib.compress(data, 9)) + 4 < len(data):
        return m.DddData(*head, True, uncompressed_size=len(data), data=compressed)
    return m.DddData(*head, False, data=data)


@in_lobby(m.DddResponse)
def _compare_dats(session: SandboxSession, response: m.DddResponse) -> Script:
    world, dats = session.world, session.world.rules.dats
    sent = {m.DATS_BY_TAG.get((dat.dat_type, dat.dat_id)): dat.iterations for dat in response.dats}
    reports = {
        kind: sent[kind]
        for kind in m.DAT_TAGS
        if kind in sent and dats.optional_file(kind) and (sent[kind].total or kind not in _OPTIONAL_DATS)
    }
    surpluses = [report.total - _total(world, kind) for kind, report in reports.items()]
    if any(surplus > 0 for surplus in surpluses):
        session.reject(m.AccountBoot(" because Your DAT files are newer than expected"))
    elif not any(surpluses):
        session.send(m.DddEnd())
    elif not world.patches_dats:
        session.reject(m.AccountBoot(" because Your DAT files are incomplete"))
    else:
        yield from _send_patch(session, reports)


def _send_patch(session: SandboxSession, reports: dict[str, m.Iterations]) -> Script:
    world, dats = session.world, session.world.rules.dats
    revisions, records = [], []
    for kind, report in reports.items():
        missing = missing_iterations(report.runs, _total(world, kind))
        for iteration, ids in _files_by_iteration(world, kind, missing).items():
            # ACE purges changed cell records and never sends them unasked. Elsewhere it has no way to remove a
            # record, where the sandbox uses the purge list.
            downloads = [] if kind == "cell" else [each for each in ids if each in dats.file(kind)]
            revisions.append(m.DddRevision(*m.DAT_TAGS[kind], iteration, downloads, sorted({*ids} - {*downloads})))
            records += [_data_message(dats, kind, each, iteration) for each in downloads]
    session.is_patching = True
    session.send(m.DddBegin(sum(len(each.data) + 4 * each.compressed for each in records), revisions))
    yield _BEGIN_PAUSE
    for record in records:
        if not session.peer.connected:
            return
        session.send(record)
        yield _RECORD_INTERVAL


@in_lobby(m.DddEnd)
def _end_patch(session: SandboxSession, _: m.DddEnd) -> None:
    if session.is_patching:
        session.is_patching = False
        session.send(m.DddEnd())


@in_world(m.DddRequestData)
def _send_cell(player: SandboxPlayer, request: m.DddRequestData) -> None:
    world, dats = player.world, player.world.rules.dats
    if not world.patches_dats or request.record_type != m.cell_file_type(request.id):
        return
    for record_id in [request.id - 1, request.id] if request.id & 0xFFFF == 0xFFFF else [request.id]:
        if record_id in dats.file("cell"):
            player.send(_data_message(dats, "cell", record_id, _total(world, "cell")))
