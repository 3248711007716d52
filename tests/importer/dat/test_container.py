import hashlib
import json
import struct
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from importer.dat import DatFile
from importer.dat.header import DAT_KINDS, ENTRY, NODE_HEAD
from importer.dat.writer import write_dat
from importer.errors import AcdreamError, DatError, MissingRecordError, RecordError

ITERATION = 0xFFFF0001


@pytest.mark.parametrize("kind", DAT_KINDS)
def test_entries_and_bytes_equal_what_ace_reads(conformance, conformance_dir, kind):
    expected = json.loads((conformance_dir / f"expected/{kind}.index.json").read_text())
    file = conformance.file(kind)
    assert (file.header.root_offset, file.header.block_size) == (
        expected["Header"]["BTree"],
        expected["Header"]["BlockSize"],
    )
    found = [
        (
            entry.id,
            entry.offset,
            entry.size,
            entry.date,
            entry.iteration,
            hashlib.sha256(file.read(entry.id)).hexdigest(),
        )
        for entry in file.entries()
    ]
    keys = "ObjectId", "FileOffset", "FileSize", "Date", "Iteration", "sha256"
    assert found == sorted(tuple(entry[key] for key in keys) for entry in expected["Entries"])
    assert conformance.iteration(kind) == DAT_KINDS[kind].iteration


@given(st.integers(0, 2**32 - 1), st.integers(0, 2**32 - 1))
def test_a_range_of_ids_is_a_slice_of_them_all(conformance, first, last):
    for file in conformance.file("portal"), conformance.file("cell"):
        assert list(file.ids(first, last)) == [i for i in file.ids() if first <= i <= last]


@pytest.mark.parametrize("count", [0, 60, 61, 62, 122, 123, 124, 3842, 3843, 3844, 3845])
def test_every_record_is_found_at_the_sizes_where_the_tree_splits(tmp_path, count):
    records = {i * 1_000_003 % 2**31: i.to_bytes(4, "little") for i in range(count)}
    write_dat(tmp_path / "a.dat", "cell", records)
    file = DatFile(tmp_path / "a.dat")
    assert list(file.ids()) == [*sorted(records), ITERATION]
    assert all(file.read(key) == data for key, data in records.items())
    with pytest.raises(MissingRecordError, match="no record 0x00000005"):
        file.read(5)


@settings(max_examples=15)
@given(st.lists(st.sampled_from([0, 1, 251, 252, 253, 504, 505, 3000]), max_size=6), st.booleans())
def test_records_of_any_length_come_back(tmp_path_factory, sizes, compress):
    records = {i: bytes(range(251)) * (size // 251) + b"x" * (size % 251) for i, size in enumerate(sizes)}
    path = tmp_path_factory.mktemp("dat") / "a.dat"
    write_dat(path, "cell", records, compress=compress)
    assert {i: DatFile(path).read(i) for i in records} == records


def test_a_dat_too_large_for_its_pointers_is_refused_and_the_old_one_kept(tmp_path, monkeypatch):
    write_dat(tmp_path / "a.dat", "cell", {1: b"old"})
    monkeypatch.setattr("importer.dat.writer._LARGEST_FILE", 5000)
    with pytest.raises(DatError, match="more than 4 GiB"):
        write_dat(tmp_path / "a.dat", "cell", {1: bytes(9000)})
    assert DatFile(tmp_path / "a.dat").read(1) == b"old"


class TestDamage:
    """Record 1 spans four blocks from 0x400, and is the first entry of the only node."""

    @pytest.fixture
    def path(self, tmp_path):
        write_dat(tmp_path / "a.dat", "cell", {1: bytes(1000), 2: b"whole"})
        return tmp_path / "a.dat"

    def patched(self, path, offset, *words):
        data = bytearray(path.read_bytes())
        struct.pack_into(f"<{len(words)}I", data, offset, *words)
        path.with_name("b.dat").write_bytes(data)
        return DatFile(path.with_name("b.dat"))

    def entry_offset(self, path):
        # The node's first block holds exactly its branches and count.
        return DatFile(path).header.root_offset + 256 + 4 + NODE_HEAD.size - 252

    @pytest.mark.parametrize(
        ("pointer", "cause"), [(0x400, "chain loops"), (0, "chain ends early"), (2**31, "past the end of the file")]
    )
    def test_a_bad_chain_costs_one_record(self, path, pointer, cause):
        file = self.patched(path, 0x500, pointer)
        with pytest.raises(RecordError, match=rf"b\.dat: record 0x00000001, offset {pointer}: .*{cause}"):
            file.read(1)
        assert file.read(2) == b"whole"

    def test_an_absurd_size_allocates_nothing(self, path):
        with pytest.raises(RecordError, match="absurd size of 4,000,000,000"):
            self.patched(path, self.entry_offset(path) + 12, 4_000_000_000).read(1)

    def test_a_tree_that_loops(self, path):
        root = DatFile(path).header.root_offset
        file = self.patched(path, root + 4, root, root, root, root)
        with pytest.raises(DatError, match="the tree loops"):
            file.entry(77)
        damage = []
        assert list(file.ids(on_damage=damage.append)) == [1, 2, ITERATION]
        assert len(damage) == 4

    def test_a_cut_off_download_is_named(self, path):
        path.write_bytes(path.read_bytes()[:0x600])
        with pytest.raises(DatError, match=r"cut off .* 1,536 of"):
            DatFile(path).read(1)

    @pytest.mark.parametrize(("claimed", "cause"), [(10, "does not inflate to the 10 bytes"), (2**31, "absurd")])
    def test_a_zlib_bomb_is_not_inflated(self, tmp_path, claimed, cause):
        path = tmp_path / "a.dat"
        write_dat(path, "cell", {1: claimed.to_bytes(4, "little") + zlib.compress(bytes(5_000_000))})
        with pytest.raises(RecordError, match=cause):
            self.patched(path, self.entry_offset(path), 1).read(1)

    @given(st.data())
    def test_noise_in_the_directory_gives_only_our_errors(self, conformance, tmp_path_factory, data):
        source = conformance.file("cell")
        bytes_ = bytearray(source.path.read_bytes())
        spots = st.integers(0x140, 0x190) | st.integers(
            source.header.root_offset, source.header.root_offset + ENTRY.size * 10
        )
        for spot in data.draw(st.lists(spots | st.integers(0, len(bytes_) - 1), min_size=1, max_size=30)):
            bytes_[spot] = data.draw(st.integers(0, 255))
        path = tmp_path_factory.mktemp("noise") / "a.dat"
        path.write_bytes(bytes_)
        try:
            file = DatFile(path)
            assert all(len(file.read_entry(entry)) == entry.size or entry.flags & 1 for entry in file.entries())
        except AcdreamError as error:
            assert "a.dat" in str(error)
