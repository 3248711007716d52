"""Making the parts of a `reference_index`, in a fraction of the time that decoding a dat takes."""

import marshal
import mmap
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import pairwise
from tempfile import TemporaryFile
from typing import NamedTuple

import numpy as np

from importer.dat import DatFile, DatSet
from importer.dat.bulk import Array, BlockChains, Entries, Grid, IrregularDat, batches, map_threaded, runs
from importer.errors import AcdreamError
from importer.layout import Layouts
from importer.records.binary import decode
from importer.records.cell import LandBlockInfo
from importer.records.layout import LayoutDesc
from importer.records.registry import CELL_NUMBERS, RECORD_TYPES, RecordType
from importer.toolkit.bulk_cells import LARGEST_CELL, read_env_cells
from importer.toolkit.index_format import (
    ENVIRONMENT,
    FIRST_BUILDING,
    FIRST_STATIC,
    FIRST_SURFACE,
    LAYOUT_PARTS,
    PLACES,
    UNKNOWN,
    UNREAD,
)
from importer.toolkit.layout_links import all_elements, direct_uses, element_uses, inherited_uses
from importer.toolkit.uses import WITH_SHORT_IDS, can_use, used_ids
from importer.toolkit.workers import default_jobs

# No search of their bytes would recognise short ids, and the rows of a LandBlockInfo name its fields.
_DECODED = set(WITH_SHORT_IDS) - {"EnvCell"} | {"LandBlockInfo"}
_LARGEST_RECORD = 8 << 20
_BATCH_BYTES = 6 << 20
_PART_NUMBERS = {name: number for number, name in enumerate([*map(str, range(256)), UNREAD])}
_GFXOBJ_SURFACES_AT = 9


class _Rows(NamedTuple):
    read: Array
    """The ids of the records that were looked into."""
    used: Array
    users: Array
    places: Array | int = UNKNOWN


class _Parts(Mapping[str, bytes]):
    """Each batch has a piece of every part, so the pieces wait in a temporary file, and are joined on demand."""

    def __init__(self, pieces: mmap.mmap, bounds: Array) -> None:
        self._pieces, self._bounds = pieces, bounds

    def __getitem__(self, name: str) -> bytes:
        number = _PART_NUMBERS[name]
        return b"".join([self._pieces[start:stop] for start, stop in self._bounds[:, number : number + 2].tolist()])

    def __iter__(self) -> Iterator[str]:
        return iter(_PART_NUMBERS)

    def __len__(self) -> int:
        return len(_PART_NUMBERS)


def build_index(file: DatFile) -> Mapping[str, bytes] | None:
    """None if the dat's tree is damaged, or there is no room for a temporary file."""
    with suppress(IrregularDat, OSError), TemporaryFile() as spool:
        bounds = []
        for data, sizes in _indexed_batches(file):
            bounds.append(np.cumsum(np.append(spool.tell(), sizes)))
            spool.write(data)
        spool.write(b"\0")  # An empty file cannot be mapped.
        spool.flush()
        pieces = mmap.mmap(spool.fileno(), 0, access=mmap.ACCESS_READ)
        return _Parts(pieces, np.reshape(bounds, (-1, len(_PART_NUMBERS) + 1)))
    return None


def _indexed_batches(file: DatFile) -> Iterator[tuple[bytes, Array]]:
    """What must be decoded comes last, as it would keep the GIL from the threads."""
    index, to_decode = partial(_index_batch, file), list[tuple[RecordType, Entries]]()

    def in_bulk() -> Iterator[tuple[RecordType, Entries]]:
        for entries in Grid(file).entry_runs():
            work = [(user, batch) for user in RECORD_TYPES for batch in _batches(file, entries, user)]
            to_decode.extend(batch for batch in work if batch[0].name in _DECODED)
            yield from (batch for batch in work if batch[0].name not in _DECODED)

    yield from map_threaded(index, in_bulk(), default_jobs())
    yield from map(index, to_decode)


def build_layout_index(dats: DatSet) -> dict[str, bytes]:
    """Whole answers, since inheritance makes even one of them need most layouts. Empty if any cannot be read."""
    layouts, problems = Layouts(dats), list[AcdreamError]()
    tables = [defaultdict[int, tuple[list[tuple[int, str]], ...]](lambda: ([], [], [])) for _ in range(LAYOUT_PARTS)]
    try:
        elements = list(all_elements(layouts, layouts.ids(), problems.append))
        records = ((i, dats.load(LayoutDesc, i)) for i in layouts.ids())
        direct = [(used, i, where) for i, record in records for used, where in direct_uses(layouts, record, None)]
        columns = direct, inherited_uses(layouts, elements, None), element_uses(layouts, elements, None)
        for column, uses in enumerate(columns):
            for used, layout_id, where in uses:
                tables[used % LAYOUT_PARTS][used][column].append((layout_id, where))
    except AcdreamError as error:
        problems.append(error)
    return {str(number): b"" if problems else marshal.dumps(dict(table)) for number, table in enumerate(tables)}


def _batches(file: DatFile, entries: Entries, user: RecordType) -> Iterator[Entries]:
    kind = file.kind
    if (user.dat == "cell") != (kind == "cell") or not any(can_use(user, used.name) for used in RECORD_TYPES):
        return
    chosen = (entries.ids >= user.first) & (entries.ids <= user.last)
    if kind == "cell":
        (lowest, highest), numbers = CELL_NUMBERS[user.name], entries.ids & 0xFFFF
        chosen &= (lowest <= numbers) & (numbers <= highest)
    if len((entries := entries[chosen]).ids):
        # Of an image, only the block pointers and the last word are read.
        sizes = entries.sizes // (16 if user.name == "RenderSurface" else 1)
        yield from (entries[batch] for batch in batches(sizes.astype(np.int64) + file.header.block_size, _BATCH_BYTES))


def _index_batch(file: DatFile, batch: tuple[RecordType, Entries]) -> tuple[bytes, Array]:
    """The batch's piece of each part in turn, and their sizes."""
    user, entries = batch
    if user.name in _DECODED:
        rows = _decoded(file, user, entries)
    elif user.name == "EnvCell":
        rows = _env_cells(BlockChains(file, entries, LARGEST_CELL))
    elif user.name in ("GfxObj", "RenderSurface"):  # Most of the dat's bytes, with ids only at their ends.
        chains = BlockChains(file, entries[entries.sizes >= _GFXOBJ_SURFACES_AT + 3], _LARGEST_RECORD)
        rows = _models(chains) if user.name == "GfxObj" else _last_words(chains)
    else:
        rows = _scanned(user, BlockChains(file, entries, _LARGEST_RECORD))
    table = np.empty((len(rows.used), 2), "<u4")
    table[:, 0], table[:, 1] = rows.used & 0xFFFFFF00 | rows.places, rows.users
    low_bytes = rows.used.astype(np.uint8)
    data = table.view("<u8")[:, 0][np.argsort(low_bytes, kind="stable")].tobytes()
    unread = entries.ids[:0] if len(rows.read) == len(entries.ids) else np.setdiff1d(entries.ids, rows.read)
    return data + unread.astype("<u4").tobytes(), np.append(8 * np.bincount(low_bytes, minlength=256), 4 * len(unread))


def _decoded(file: DatFile, user: RecordType, entries: Entries) -> _Rows:
    record_class = user.record_class()
    assert record_class
    read, used, users, places = list[int](), list[int](), list[int](), list[int]()
    ids, starts, sizes, data = BlockChains(file, entries, _LARGEST_RECORD).gather()
    for record_id, start, size in zip(ids.tolist(), starts.tolist(), sizes.tolist(), strict=True):
        try:
            record = decode(record_class, data[start : start + size].tobytes())
        except AcdreamError:
            continue
        read.append(record_id)
        if isinstance(record, LandBlockInfo):
            found = [static.model_id for static in record.statics] + [each.model_id for each in record.buildings]
            places += _numbered(len(record.statics), FIRST_STATIC, FIRST_BUILDING)
            places += _numbered(len(record.buildings), FIRST_BUILDING, PLACES)
        else:
            found = [*set(used_ids(record))]
            places += [UNKNOWN] * len(found)
        used += found
        users += [record_id] * len(found)
    return _Rows(*(np.array(column, "<u4") for column in (read, used, users, places)))


def _numbered(count: int, first: int, stop: int) -> list[int]:
    return [*range(first, min(first + count, stop)), *[UNKNOWN] * (first + count - stop)]


def _env_cells(chains: BlockChains) -> _Rows:
    ids, *fields = read_env_cells(chains.gather())
    bounds = pairwise((ENVIRONMENT, FIRST_SURFACE, FIRST_STATIC, FIRST_BUILDING))
    places = [
        np.where(uses.position < stop - first, uses.position + first, UNKNOWN).astype("<u4")
        for uses, (first, stop) in zip(fields, bounds, strict=True)
    ]
    used, users = [uses.used for uses in fields], [ids[uses.cell] for uses in fields]
    return _Rows(ids, *map(np.concatenate, (used, users, places)))


def _last_words(chains: BlockChains) -> _Rows:
    """An indexed image's palette follows its pixels."""
    return _Rows(chains.ids, chains.words(np.arange(len(chains.ids)), chains.sizes - 4), chains.ids)


def _models(chains: BlockChains) -> _Rows:
    """A GfxObj's surfaces come first, after a count that is one byte if below 128, and its DegradeInfo last."""
    everything = np.arange(len(chains.ids))
    counts = (chains.words(everything, np.full_like(everything, _GFXOBJ_SURFACES_AT - 1)) & 0xFF).astype(np.intp)
    usual = (counts < 0x80) & (_GFXOBJ_SURFACES_AT + 4 * counts <= chains.sizes)
    model, position = runs(counts * usual)
    surfaces, last = chains.words(model, _GFXOBJ_SURFACES_AT + 4 * position), _last_words(chains)
    return _Rows(chains.ids[usual], np.append(surfaces, last.used), np.append(chains.ids[model], last.users))


def _scanned(user: RecordType, chains: BlockChains) -> _Rows:
    """Every four bytes, at any offset, that could be the id of a type that `user` can use."""
    top_bytes = np.zeros(256, bool)
    for used in RECORD_TYPES:
        if used.dat != "cell" and can_use(user, used.name):
            top_bytes[used.first >> 24 : (used.last >> 24) + 1] = True
    records = chains.gather()
    # Indexing `top_bytes` with the data would first make eight bytes of each.
    offsets = np.flatnonzero(np.frombuffer(records.data[3:].tobytes().translate(top_bytes.tobytes()), bool))
    ends = records.starts + records.sizes
    owner = np.searchsorted(ends, offsets + 4)  # The first record that ends late enough.
    inside = offsets >= np.append(records.starts, len(records.data))[owner]
    values, users = records.values("<u4", offsets[inside]), records.ids[owner[inside]]
    pairs = np.sort(values.astype("<u8") << 32 | users.astype("<u8"))
    pairs = np.append(pairs[:1], pairs[1:][pairs[1:] != pairs[:-1]])
    return _Rows(records.ids, (pairs >> 32).astype("<u4"), pairs.astype("<u4"))
