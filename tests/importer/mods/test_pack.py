"""`pack`, and `diff --as-mod`."""

import errno
import json
import random
import shutil

import pytest

from importer.dat import DatFile, open_dats
from importer.dat.editor import DatEditor
from importer.dat.header import Entry
from importer.dat.images import load_image
from importer.dat.writer import write_dat
from importer.records.binary import encode
from importer.records.image import RenderSurface
from importer.records.palette import Palette
from importer.records.surface import SurfaceTexture
from tests.support.dats.copies import modified_copy
from tests.support.dats.mods import audit, edit_json, write_mod

NEW = 0x0400F000


@pytest.fixture
def mod(tmp_path):
    return write_mod(tmp_path / "mod", {"0400F000.bin": encode(Palette(NEW, [7] * 600))})


@pytest.fixture
def pack(acdream, conformance_dir, tmp_path):
    return lambda *more, dats=conformance_dir: acdream("pack", "--dats", dats, "-o", tmp_path / "out", *more)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(("start", "added", "removed"), [(0, 4500, 0), (4500, 0, 4500), (4500, 1500, 1500)])
def test_the_editor_keeps_the_tree_sound(tmp_path, start, added, removed):
    chance = random.Random(start + added)
    ids = chance.sample(range(1, 1 << 31), start + added)
    expected = {record_id: chance.randbytes(chance.choice((0, 9, 252, 253))) for record_id in ids[:start]}
    write_dat(tmp_path / "a.dat", "cell", expected)
    steps = [(i, None) for i in ids[:removed]] + [(i, chance.randbytes(300)) for i in ids[max(removed, start - 50) :]]
    chance.shuffle(steps)
    source = DatFile(tmp_path / "a.dat")
    with shutil.copyfile(source.path, tmp_path / "b.dat").open("r+b") as copy:
        editor = DatEditor(source, copy)
        for record_id, data in steps:
            editor.remove(record_id) if data is None else editor.put(Entry(0, 2, record_id, 0, 0, 0, 1), data)
        editor.finish(source.header)
    expected |= dict(steps) | {0xFFFF0001: source.read(0xFFFF0001)}
    assert audit(tmp_path / "b.dat") == {key: data for key, data in expected.items() if data is not None}


def test_all_else_is_as_it_was(pack, mod, conformance, tmp_path):
    assert pack(mod).status == 0
    for kind in "cell", "local", "highres":
        path = conformance.file(kind).path
        assert (tmp_path / "out" / path.name).read_bytes() == path.read_bytes()
    old, new = conformance.file("portal"), DatFile(tmp_path / "out/client_portal.dat")
    assert audit(new.path) == audit(old.path) | {NEW: (mod / "0400F000.bin").read_bytes()}
    assert [entry for entry in new.entries() if entry.id != NEW] == list(old.entries())
    assert new.header._replace(file_size=0, root_offset=0) == old.header._replace(file_size=0, root_offset=0)


def test_bump_stamps_just_what_changed(pack, mod, conformance, tmp_path):
    same = conformance.ids(Palette)[0]
    assert pack(write_mod(mod, {f"portal/{same:08X}.bin": conformance.raw(same)}), "--bump").status == 0
    with open_dats(tmp_path / "out") as packed:
        total = conformance.iteration("portal") + 1
        assert packed.updates("portal") == (total, [(1, total)])
        assert [entry.id for entry in packed.file("portal").entries() if entry.iteration == total] == [NEW]
        assert packed.iteration("cell") == conformance.iteration("cell")


def test_every_fault_is_named_and_nothing_is_written(acdream, sample, tmp_path):
    texture = sample.load(SurfaceTexture, sample.ids(SurfaceTexture)[0])
    files = {
        "0400F000.bin": b"short",
        "0500F000.json": {"fields": {"id": "0x0500F000", "image_ids": ["0x0600DEAD"]}},
        "0600F000.png": b"no picture",
        "mod.json": {"remove": [f"{texture.image_ids[-1]:08X}"]},
    }
    mod = write_mod(tmp_path / "mod", files)
    acdream("export", "--sample", "21000024", "-o", mod)
    orphan = {"base_layout": "0x2100003D", "base_element": "0x1000DEAD"}
    edit_json(mod / "21000024.json", lambda fields: fields["elements"].update({"0x1000F000": orphan}))
    outcome = acdream("pack", mod, "--sample", "-o", tmp_path / "out")
    for expected in (
        "0400F000.bin: it does not decode as a Palette",
        "0600F000.png: it cannot be read as a picture",
        "0500F000.json: image_ids[0]: there is no RenderSurface 0x0600DEAD",
        f"is still used by SurfaceTexture 0x{texture.id:08X} (image_ids[",
        "21000024.json: element 0x1000F000 of layout 0x21000024 is left out",
    ):
        assert expected in outcome.err
    assert outcome.status == 2 and [path.name for path in tmp_path.iterdir()] == ["mod"]
    (mod / "0600F000.png").unlink()
    assert acdream("pack", mod, "--sample", "-o", tmp_path / "out").status == 1


def test_only_its_own_output_is_replaced(pack, mod, conformance_dir, tmp_path):
    assert (pack(mod).status, pack(mod).status) == (0, 0)
    out = tmp_path / "out"
    with (out / "client_cell_1.dat").open("ab") as file:
        file.write(b"edited")
    before = contents(out)
    assert "has changed since it was packed" in pack(mod).err
    assert "holds the original dats" in pack(mod, "--force", dats=out).err
    assert contents(out) == before
    assert pack(mod, "--force").status == 0
    assert (out / "client_cell_1.dat").read_bytes() == (conformance_dir / "client_cell_1.dat").read_bytes()


@pytest.mark.parametrize("again", [False, True])
def test_a_full_disk_leaves_no_half_set(pack, mod, tmp_path, monkeypatch, again):
    def no_space(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    if again:
        pack(mod)
    before = {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}
    monkeypatch.setattr(DatEditor, "finish", no_space)
    outcome = pack(mod, "--bump")
    assert outcome.status == 2 and "out: No space left" in outcome.err
    assert {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")} == before


def test_a_diff_packs_back_into_the_other_set(acdream, pack, conformance, tmp_path):
    portal = {NEW: b"does not decode", conformance.ids(Palette)[-1]: None, 0x16000001: b"no decoder"}
    for image_id in conformance.file("portal").ids(0x06000000, 0x06FFFFFF):
        old = conformance.load(RenderSurface, image_id)
        picture, palette = load_image(conformance, image_id).rotate(180), conformance.get(Palette, old.palette_id)
        portal[image_id] = RenderSurface.from_image(image_id, picture, old.format, palette=palette)
    changes = {"portal": portal, "cell": {0xA9B4FFFE: None, 0x01020100: b""}, "local": {0x21000023: None}}
    other = modified_copy(conformance.path, tmp_path / "other", **changes)
    with open_dats(conformance.path) as source:  # Another iteration, header and storage, with new dates throughout.
        records = {i: bytes(data) for i, data in source.file("highres").records()}
    write_dat(other / "client_highres.dat", "highres", records, iteration=600, compress=True)
    assert acdream("diff", conformance.path, other, "--as-mod", tmp_path / "mod").status == 1
    assert {path.suffix for path in (tmp_path / "mod/portal").iterdir()} >= {".png", ".bin"}
    assert json.loads((tmp_path / "mod/mod.json").read_bytes())["version"] == 1
    assert acdream("diff", other, conformance.path, "--mod", tmp_path / "mod").status == 0
    assert pack(tmp_path / "mod").status == 0
    assert acdream("diff", other, tmp_path / "out").out == "The records are the same\n"
    assert all(map(audit, (tmp_path / "out").glob("*.dat")))
    assert "is not empty" in acdream("diff", conformance.path, other, "--as-mod", tmp_path / "mod").err


def test_a_diff_can_add_or_drop_a_whole_dat(acdream, pack, conformance_dir, tmp_path):
    without = shutil.copytree(conformance_dir, tmp_path / "without", ignore=shutil.ignore_patterns("*highres*", "exp*"))
    for name, before, after in ("add", without, conformance_dir), ("drop", conformance_dir, without):
        acdream("diff", before, after, "--as-mod", tmp_path / name)
        assert pack(tmp_path / name, dats=before).status == 0
        assert acdream("diff", after, tmp_path / "out").status == 0
