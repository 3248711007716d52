import json

import pytest
from PIL import Image

from importer.pictures.relief import NO_LAND
from importer.records.binary import encode
from importer.records.cell import LandBlock


def test_the_world_has_a_pixel_for_each_vertex_and_takes_in_mods(acdream, conformance_dir, tmp_path):
    (tmp_path / "mod/cell").mkdir(parents=True)
    (tmp_path / "mod/cell/10F0FFFF.bin").write_bytes(encode(LandBlock(0x10F0FFFF)))
    options = "--dats", conformance_dir, "--mod", tmp_path / "mod", "--bare", "--json", "-o", tmp_path / "a.png"
    report = json.loads(acdream("map", *options).out)
    assert [report[key] for key in ("kind", "size", "metres_per_pixel")] == ["world", [2041, 2041], 24]
    with Image.open(tmp_path / "a.png") as picture:
        blocks = 0xA9B4, 0x10F0, 0xB4A9, 0xA94A
        land = [picture.getpixel((8 * (b >> 8) + 4, 2036 - 8 * (b & 0xFF))) != NO_LAND for b in blocks]
    assert land == [True, True, False, False]


@pytest.mark.parametrize(
    ("line", "kind", "file"),
    [
        ("a9b4 --radius 3", "region", "map-A9B4.png"),
        ("42.1N,33.6E --radius 3", "region", "map-A9B4.png"),
        ("0x019E0114", "plan", "map-019E.png"),
        ("019E --radius 0", "region", "map-019E.png"),
        ("0xA9B3 --plan", "plan", "map-A9B3.png"),
    ],
)
def test_a_landblock_gives_a_region_or_a_plan(acdream, tmp_path, monkeypatch, line, kind, file):
    monkeypatch.chdir(tmp_path)
    report = json.loads(acdream("map", *line.split(), "--sample", "--size", "200x150", "--json").out)
    assert [report[key] for key in ("kind", "file", "size", "missing")] == [kind, file, [200, 150], []]
    with Image.open(file) as picture:
        assert picture.getcolors(20) is None


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("Holtburg", "not a landblock"),
        ("FFFF", "off the map"),
        ("1234", "no landblock 0x1234"),
        ("--radius 2", "need a landblock"),
        ("019E --plan --radius 1", "of one landblock"),
        ("019E --below -50", "its lowest is at -6 m"),
        ("A8B4 --plan", "no indoor cells"),
        ("--size 9000x9", "pixels each way"),
    ],
)
def test_bad_requests_are_explained(acdream, tmp_path, line, complaint):
    outcome = acdream("map", *line.split(), "--sample", "-o", tmp_path / "a.png")
    assert (outcome.status, list(tmp_path.iterdir())) == (2, [])
    assert complaint in outcome.err
