"""numpy's reading of block chains and EnvCells, held equal to `DatFile` and `EnvCell.read` on damaged bytes."""

import random
import struct
from contextlib import suppress

import pytest

from importer.dat import DatFile
from importer.dat.bulk import BlockChains, Grid
from importer.dat.writer import write_dat
from importer.errors import FormatError, RecordError
from importer.records.binary import decode, encode
from importer.records.cell import EnvCell, LandBlock, Static
from importer.toolkit.bulk_cells import LARGEST_CELL, read_env_cells, sound_land_blocks
from tests.support.dats.fuzzing import damaged


def decoded(records):
    for cell_id, data in records.items():
        try:
            if (cell := decode(EnvCell, data)).id == cell_id:
                yield cell_id, [[cell.environment_id], cell.surface_ids, [static.model_id for static in cell.statics]]
        except FormatError:
            continue


def read_in_bulk(file):
    cells = read_env_cells(BlockChains(file, next(Grid(file).entry_runs()), LARGEST_CELL).gather())
    found = {cell_id: [[], [], []] for cell_id in cells.ids.tolist()}
    for field, uses in enumerate(cells[1:]):
        for cell, used, position in zip(*uses, strict=True):
            ids = found[cells.ids[cell]][field]
            assert position == len(ids)
            ids.append(used)
    return found


@pytest.mark.parametrize("seed", range(3))
def test_bulk_reading_accepts_exactly_the_cells_that_decode(conformance, sample, tmp_path, seed):
    generator = random.Random(seed)
    originals = [dats.raw(cell_id, "cell") for dats in (conformance, sample) for cell_id in dats.ids(EnvCell)[:40]]
    statics = [Static(0x02000000 + number) for number in range(30)]
    originals.append(encode(EnvCell(0, 0x0D000001, visible_cells=range(301), statics=statics, restriction_object=7)))
    originals += [originals[-1]] * 20
    records = {}
    for cell_id in range(0x01010100, 0x01010900):
        data = struct.pack("<I", cell_id) + generator.choice(originals)[4:]
        records[cell_id] = generator.choice([data, data + b"\0", *(damaged(data, generator) for _ in range(6))])
    write_dat(tmp_path / "cell.dat", "cell", records)
    expected = dict(decoded(records))
    assert 500 < len(expected) < len(records) - 500
    assert read_in_bulk(DatFile(tmp_path / "cell.dat")) == expected


def test_bulk_reading_accepts_exactly_the_landblocks_that_decode(tmp_path):
    generator, records, expected = random.Random(1), {}, []
    for block_id in range(0xFFFF, 0x0200FFFF, 0x10000):
        stored_id = struct.pack("<I", block_id + generator.choice((0, 0, 1)))
        records[block_id] = stored_id + generator.randbytes(generator.choice((247, 248, 248, 249, 252)))
        with suppress(FormatError):
            expected += [block_id] * (decode(LandBlock, records[block_id]).id == block_id)
    write_dat(tmp_path / "cell.dat", "cell", records)
    file = DatFile(tmp_path / "cell.dat")
    assert sound_land_blocks(file, next(Grid(file).entry_runs())).tolist() == expected
    assert 100 < len(expected) < 200


def test_chains_that_loop_or_break_are_left_out(tmp_path):
    generator, path = random.Random(1), tmp_path / "cell.dat"
    write_dat(path, "cell", {number: generator.randbytes(generator.randrange(4, 1500)) for number in range(1, 400)})
    data, file = bytearray(path.read_bytes()), DatFile(path)
    for entry in list(file.entries())[::2]:
        blocks = list(file.blocks(entry.offset, entry.size))
        pointer = generator.choice([0, len(data), 0xFFFFFF00, *blocks])
        struct.pack_into("<I", data, generator.choice(blocks), pointer)
    (path := tmp_path / "damaged.dat").write_bytes(data)
    file, expected = DatFile(path), {}
    for entry in file.entries():
        try:
            expected[entry.id] = file.read_entry(entry)
        except RecordError:
            continue
    ids, starts, sizes, gathered = BlockChains(file, next(Grid(file).entry_runs()), LARGEST_CELL).gather()
    assert 200 < len(expected) < 350
    assert {i: gathered[at : at + size].tobytes() for i, at, size in zip(ids, starts, sizes, strict=True)} == expected
