"""Rewriting a dat keeps what it says of itself, and comparing two finds every difference."""

import random
import shutil
import struct

import pytest

from importer.dat import DatFile, bulk, bulk_compare, open_dats
from importer.dat.bulk_compare import unlike_ids
from importer.dat.header import ENTRY, HEADER
from importer.dat.writer import write_dat
from importer.files import OutputError
from importer.records.registry import ITERATION_ID
from importer.signatures import HEADER_OFFSET
from importer.toolkit.compare import compare_dats, compare_headers

NAME = "client_portal.dat"
GUID = bytes(range(1, 17))


def described(file):
    return {entry.id: (entry.flags, entry.version, entry.date, entry.iteration) for entry in file.entries()}


@pytest.fixture
def original(tmp_path):
    """Stamped as retail's are, by patching bytes, so that the writer has no part in it."""
    path = tmp_path / "original" / NAME
    write_dat(path, "portal", {n: bytes([n]) * 700 * n for n in range(1, 9)}, iteration=40)
    data, file = bytearray(path.read_bytes()), DatFile(path)
    for entry in file.entries():
        stamped = entry._replace(flags=4, version=3, date=1_100_000_000 + entry.id % 99, iteration=entry.id % 7 + 2)
        data = data.replace(ENTRY.pack(*entry), ENTRY.pack(*stamped))
    header = file.header._replace(major_version=GUID, master_map_id=0x25000000, game_version=5)
    file.close()
    HEADER.pack_into(data, HEADER_OFFSET, *header)
    path.write_bytes(data)
    with open_dats(path) as dats:
        yield dats


def test_the_documented_rewrite_gives_the_same_file(original, tmp_path):
    records = dict(original.file("portal").records())
    original.close()
    write_dat(str(tmp_path / NAME), "portal", records)
    assert (tmp_path / NAME).read_bytes() == original.path.read_bytes()


def test_a_rewrite_of_another_writers_dats_keeps_entries_and_headers(conformance, tmp_path):
    for kind in "portal", "cell", "local":
        file = conformance.file(kind)
        write_dat(tmp_path / file.path.name, kind, dict(file.records()))
        assert described(copy := DatFile(tmp_path / file.path.name)) == described(file)
        assert copy.header[-5:] == file.header[-5:]


@pytest.mark.parametrize(("iteration", "replaced", "added"), [(None, 3, 40), (41, 41, 41), (2, 2, 2)])
def test_new_and_replaced_records_get_the_right_entries(original, tmp_path, iteration, replaced, added):
    file = original.file("portal")
    write_dat(tmp_path / NAME, "portal", dict(file.records()) | {1: b"edit", 20: b"new"}, iteration=iteration)
    with open_dats(tmp_path) as dats:
        entries, expected = described(dats.file("portal")), described(file)
        assert (dats.iteration("portal"), dats.file("portal").header.major_version) == (added, GUID)
    expected |= {1: (4, 3, 1_100_000_001, replaced), 20: (0, 2, 0, added)}
    assert entries | {ITERATION_ID: None} == expected | {ITERATION_ID: None}


@pytest.mark.parametrize("still_open", [True, False])
def test_the_source_is_never_replaced(original, still_open):
    records, before = dict(original.file("portal").records()), original.path.read_bytes()
    if not still_open:
        original.close()
    with pytest.raises(OutputError, match="being read"):
        write_dat(original.path, "portal", {1: b"other"} if still_open else records)
    assert original.path.read_bytes() == before


def test_diff_reports_what_a_careless_rewrite_drops(original, tmp_path, acdream):
    write_dat(tmp_path / NAME, "portal", {i: bytes(data) for i, data in original.file("portal").records()})
    with open_dats(tmp_path) as plain:
        assert [field.path for field in compare_headers(original, plain)["portal"]] == [
            "master_map_id",
            "game_version",
            "major_version",
        ]
        changes = list(compare_dats(original, plain))
    assert [change.kind for change in changes] == ["entry"] * 9
    assert changes[0].entry == (("flags", 4, 0), ("version", 3, 2), ("date", 1_100_000_001, 0), ("iteration", 3, 40))
    outcome = acdream("diff", original.path, tmp_path)
    assert outcome.status == 1
    assert "entry iteration: 3 -> 40" in outcome.out
    assert "master_map_id: 0x25000000 -> 0x00000000" in outcome.out


@pytest.mark.parametrize("seed", range(12))
def test_the_bulk_comparison_misses_no_flipped_bit(tmp_path, seed, monkeypatch):
    if seed % 3:  # As with a dat of retail's size, which is compared a part at a time.
        monkeypatch.setattr(bulk, "_LEAVES_PER_RUN", 3)
        monkeypatch.setattr(bulk_compare, "_BATCH_BLOCKS", 100)
        monkeypatch.setattr(bulk_compare, "_CHUNK_BYTES", 8192)
    rng = random.Random(seed)
    sizes = 0, 1, 3, 251, 252, 253, 504, 505, 900
    old = {i: rng.randbytes(rng.choice(sizes)) for i in rng.sample(range(9000), rng.choice((40, 300, 4500)))}
    new = dict(rng.sample(list(old.items()), len(old) - 2) if seed % 2 else old) | {9001: b"new"}
    for i in rng.sample([i for i in new if new[i]], 10):
        data = bytearray(new[i])
        data[rng.choice((0, len(data) - 1, rng.randrange(len(data))))] ^= 1 << rng.randrange(8)
        new[i] = bytes(data)
    for name, records in ("a.dat", old), ("b.dat", new):
        write_dat(tmp_path / name, "cell", records)
    found = unlike_ids(DatFile(tmp_path / "a.dat"), DatFile(tmp_path / "b.dat"))
    differing = {i for i in old | new if old.get(i) != new.get(i)}
    assert found == sorted(differing)


@pytest.mark.parametrize("pointer", [0x400, 0, 0x7FFFFF00, 0x501])
def test_a_broken_chain_is_reported_though_the_blocks_contents_are_equal(tmp_path, pointer):
    write_dat(tmp_path / "a" / "a.dat", "cell", {i: bytes(600) for i in range(8)})
    path = shutil.copytree(tmp_path / "a", tmp_path / "b") / "a.dat"
    data = bytearray(path.read_bytes())
    struct.pack_into("<I", data, 0x400, pointer)
    path.write_bytes(data)
    with open_dats(tmp_path / "a") as before, open_dats(tmp_path / "b") as after:
        assert [(change.stored.id, bool(change.problem)) for change in compare_dats(before, after)] == [(0, True)]
