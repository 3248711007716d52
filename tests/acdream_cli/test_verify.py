"""verify, on whole sets and on each kind of damage."""

import json
import struct
import zlib

import pytest

from importer.dat import open_dats
from importer.dat.header import ENTRY
from importer.records.region import Region
from importer.toolkit import verify as verification
from tests.support.dats.copies import modified_copy

FONT, SETUP = 0x40000000, 0x02000001


@pytest.fixture
def verify(acdream):
    def run(folder, *options):
        outcome = acdream("verify", "--dats", folder, "--json", *options)
        report = json.loads(outcome.out)
        assert outcome.status == (0 if report["ok"] else 1)
        assert str(folder) not in outcome.out
        return report

    return run


@pytest.fixture
def copy(conformance_dir, tmp_path):
    return lambda **changes: modified_copy(conformance_dir, tmp_path / "set", **changes)


def patch_portal(folder, change):
    """`change` gets the file's bytes, its header, and the entry of a record that spans several blocks."""
    path = folder / "client_portal.dat"
    with open_dats(folder) as dats:
        header, entry = dats.file("portal").header, max(dats.file("portal").entries(FONT), key=lambda e: e.size)
    data = bytearray(path.read_bytes())
    change(data, header, entry)
    path.write_bytes(data)


def edit_entry(data, entry, **fields):
    at = data.index(ENTRY.pack(*entry))
    data[at : at + ENTRY.size] = ENTRY.pack(*entry._replace(**fields))


def loop_chain(data, header, entry):
    struct.pack_into("<I", data, entry.offset, entry.offset)


def loop_tree(data, header, entry):
    struct.pack_into("<I", data, header.root_offset + 8, header.root_offset)


def absurd_size(data, header, entry):
    edit_entry(data, entry, size=0xFFFFFFF0)


def zlib_bomb(data, header, entry):
    bomb = struct.pack("<I", 16) + zlib.compress(bytes(900_000), 9)
    data[entry.offset + 4 : entry.offset + 4 + len(bomb)] = bomb
    edit_entry(data, entry, flags=1, size=len(bomb))


def test_the_conformance_set_is_whole_and_its_oddities_are_notes(verify, acdream, conformance_dir):
    report = verify(conformance_dir)
    assert (report["ok"], report["records"], report["problems"]) == (True, 213, [])
    assert any(note.startswith("Wave ids that are used but absent") for note in report["notes"])
    totals = {total["name"]: (total["found"], total["retail"]) for total in report["totals"]}
    rows = json.loads((conformance_dir / "truth.json").read_text("utf-8"))["layouts"].values()
    depths = [element[5] for layout in rows for element in layout["elements"]]
    assert totals["stored elements"] == (len(depths), 2162)
    assert totals["base chains of length 2"] == (depths.count(2), 183)
    assert totals["portal iteration"] == (2072, 2072)
    assert acdream("verify", "--dats", conformance_dir).out.endswith("OK: all 213 records are readable\n")


def test_the_sample_is_whole(acdream):
    assert json.loads(acdream("verify", "--sample", "--json").out)["problems"] == []


def test_elements_that_panels_need_are_reported_without_crowding_out_other_notes(verify, acdream, conformance_dir):
    assert sum("panel is unavailable" in note for note in verify(conformance_dir)["notes"]) > 10
    text = acdream("verify", "--dats", conformance_dir).out
    assert (text.count("panel is unavailable"), "Wave ids that are used but absent" in text) == (4, True)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (loop_chain, "its block chain loops"),
        (loop_tree, "the tree loops"),
        (absurd_size, "absurd size"),
        (zlib_bomb, "does not inflate to the 16 bytes"),
    ],
)
def test_container_damage_is_named_and_spares_other_records(verify, acdream, copy, damage, cause):
    folder = copy(portal={FONT + 9: struct.pack("<4I", FONT + 9, 0, 0, 300) + bytes(300 * 11 + 20)})
    patch_portal(folder, damage)
    assert cause in verify(folder)["problems"][0]["cause"]
    assert acdream("show", hex(SETUP), "--dats", folder).status == 0
    assert hex(SETUP)[2:] in acdream("ls", "--ids", "--dats", folder).out


def test_a_cut_file(verify, acdream, copy):
    path = copy() / "client_cell_1.dat"
    path.write_bytes(path.read_bytes()[:30_000])
    assert "cut off" in verify(path.parent)["problems"][0]["cause"]
    assert "cut off" in acdream("info", "--dats", path.parent).err
    assert acdream("show", hex(SETUP), "--dats", path.parent).status == 0


@pytest.mark.parametrize("name", ["client_cell_1.dat", "client_portal.dat", "Client_Local_German.dat"])
@pytest.mark.parametrize(("content", "cause"), [(b"", "it is empty"), (bytes(4096), "it has no dat header")])
def test_an_empty_or_headerless_dat_fails(verify, copy, name, content, cause):
    folder = copy()
    (folder / name).write_bytes(content)
    report = verify(folder)
    assert [(problem["file"], problem["cause"]) for problem in report["problems"] if not problem["id"]] == [
        (name, cause)
    ]
    assert report["records"] > 100


def test_bad_records_are_located_exactly(verify, acdream, copy, monkeypatch):
    huge_image = struct.pack("<6I", 0x06000164, 0, 60_000, 60_000, 21, 0)
    bad_jpeg = struct.pack("<6I", 0x06000165, 0, 0, 0, 500, 4) + b"JFIF"
    absurd_count = struct.pack("<3I", SETUP, 0, 0x7FFFFFFF)
    portal = {0x06000164: huge_image, 0x06000165: bad_jpeg, SETUP: absurd_count, 0x16000001: b"?"}
    folder = copy(portal=portal, cell={0x01D90100: b""})
    report = verify(folder)
    assert [problem["id"] for problem in report["problems"]] == ["0x02000001", "0x06000164", "0x06000165"]
    assert {"RenderMaterial records that have no decoder: 1", "EnvCell records that are empty: 1"} <= {*report["notes"]}
    line = "client_portal.dat Setup 0x02000001 (12 bytes), offset 12: a count of 2147483647 is impossible"
    assert line in acdream("verify", "--dats", folder).out
    monkeypatch.setattr(verification, "_SMALL_SET_BYTES", 0)
    assert verify(folder, "--jobs", 2) == report


def test_a_fault_in_a_decoder_is_reported_without_its_message(verify, conformance_dir, monkeypatch):
    def fail(reader):
        raise ValueError("some game text")

    monkeypatch.setattr(Region, "read", fail, raising=False)
    (problem,) = verify(conformance_dir)["problems"]
    assert problem["cause"].startswith("acdream's decoder failed with ValueError at test_verify.py:")
    assert "game text" not in problem["cause"]
