"""`export --gltf` and `export --csv`."""

import csv
import json
import struct

import numpy as np
import pytest

from importer.records.animation import Animation
from importer.records.skills import Skill, SkillTable
from importer.records.spells import SpellTable
from importer.records.strings import StringEntry, StringTable
from importer.scene import vectors
from tests.support.dats.copies import modified_copy


def read_glb(path):
    data = path.read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    document = json.loads(data[20 : 20 + length])

    def floats(index):
        accessor = document["accessors"][index]
        view = document["bufferViews"][accessor["bufferView"]]
        values = np.frombuffer(data, "<f4", view["byteLength"] // 4, 28 + length + view["byteOffset"])
        return values.reshape(accessor["count"], -1)

    return document, floats


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def ace_reads(conformance_dir, name):
    return json.loads((conformance_dir / f"expected/{name}.json").read_text("utf-8"))


def test_a_dungeon_has_every_cell_where_ace_reads_it_and_few_meshes(acdream, conformance_dir, tmp_path):
    assert acdream("export", "01D9FFFF", "--gltf", "--dats", conformance_dir, "-o", tmp_path).status == 0
    document, _ = read_glb(tmp_path / "01D9FFFF.scene.glb")
    cells = {node["name"][7:]: node["translation"] for node in document["nodes"] if node["name"].startswith("cell")}
    names = [path.stem for path in (conformance_dir / "expected/cell").glob("01D90*.json")]
    assert cells == {n: [*ace_reads(conformance_dir, f"cell/{n}")["Position"]["Origin"].values()] for n in names}
    assert len(document["meshes"]) < len(cells)
    acdream("export", "019EFFFF", "--gltf", "--sample", "-o", tmp_path)
    assert not any(node["name"].startswith("terrain") for node in read_glb(tmp_path / "019EFFFF.scene.glb")[0]["nodes"])


def test_a_landblock_has_its_heights_with_y_up_and_north_away(acdream, conformance, conformance_dir, tmp_path):
    acdream("export", "A9B4FFFF", "--gltf", "--dats", conformance_dir, "-o", tmp_path)
    document, floats = read_glb(tmp_path / "A9B4FFFF.scene.glb")
    table = ace_reads(conformance_dir, "portal/13000000")["LandDefs"]["LandHeightTable"]
    heights = [table[step] for step in ace_reads(conformance_dir, "cell/A9B4FFFF")["Height"]]
    assert floats(document["meshes"][0]["primitives"][0]["attributes"]["POSITION"])[:, 2] == pytest.approx(heights)
    x, y, z, w = document["nodes"][-1]["rotation"]
    assert vectors.rotate((w, x, y, z), (1, 2, 3)) == pytest.approx((1, 3, -2))
    assert {node["name"].split()[0] for node in document["nodes"]} >= {"terrain", "building", "static", "cell"}


def test_animations_have_the_frames_that_the_dats_have(acdream, sample, tmp_path):
    motions = json.loads(acdream("render", "02000001", "--sample", "--motions", "--json").out)["motions"]
    assert acdream("export", "02000001", "--gltf", "--clothing", "10000001:Red", "--sample", "-o", tmp_path).status == 0
    document, floats = read_glb(tmp_path / "02000001.animated.glb")
    assert [each["name"] for each in document["animations"]] == [motion["name"] for motion in motions]
    for animation, motion in zip(document["animations"], motions, strict=True):
        times = floats(animation["samplers"][0]["input"])[:, 0]
        assert (np.diff(times) > 0).all()
        assert times[-1] == pytest.approx(motion["seconds"], abs=1e-4)
    index = [motion["name"] for motion in motions].index("WalkForward")
    walk, frames = document["animations"][index], sample.load(Animation, int(motions[index]["animations"][0], 16))
    for channel in walk["channels"]:
        stored = frames.part_frames[:, int(document["nodes"][channel["target"]["node"]]["name"].split()[1])]
        keys = floats(walk["samplers"][channel["sampler"]]["output"])[:-1]
        if channel["target"]["path"] == "translation":
            assert keys == pytest.approx(stored[:, :3])
        else:
            assert np.abs((keys * stored[:, [4, 5, 6, 3]]).sum(axis=1)) == pytest.approx(1, abs=1e-4)


def test_csv_with_no_ids_writes_every_table(acdream, sample, tmp_path):
    assert acdream("export", "--csv", "--sample", "-o", tmp_path).status == 0
    assert {path.suffix for path in tmp_path.iterdir()} == {".csv"}
    assert {path.name[:2] for path in tmp_path.iterdir()} == {"0E", "22", "23", "25", "27"}
    spells = sample.load(SpellTable, SpellTable.ID).spells
    rows = {int(row["id"]): (row["name"], int(row["base_mana"])) for row in read_csv(tmp_path / "0E00000E.csv")}
    assert rows == {key: (spell.name, spell.base_mana) for key, spell in spells.items()}


def test_text_stays_text(acdream, conformance_dir, tmp_path):
    risky = ["=1+1", "+Admin", "-5", "@SUM(A1)", " =1", "\t=1", "007", "1/2", "1e5", "TRUE", "50%", "'tis", "Mar 3"]
    plain = ['say "hi", then; go', "two\nlines", "Ré 漢", "1 pyreal", "a=b", ""]
    strings = StringTable(0x23000001, {n: StringEntry([text]) for n, text in enumerate(risky + plain)})
    skills = SkillTable(skills={1: Skill(name="=A1", trained_cost=-4)})
    dats = modified_copy(conformance_dir, tmp_path / "dats", local={strings.id: strings}, portal={skills.id: skills})
    assert acdream("export", "23000001", "0E000004", "--csv", "--dats", dats, "-o", tmp_path).status == 0
    rows = sorted(read_csv(tmp_path / "23000001.csv"), key=lambda row: row["id"])
    assert [row["parts"] for row in rows] == [f"'{text}" for text in risky] + plain
    [row] = read_csv(tmp_path / "0E000004.csv")
    assert (row["name"], row["trained_cost"], row["formula.divisor"]) == ("'=A1", "-4", "1")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("02000001 --csv", "It is no table"),
        ("0E00000E --gltf", "neither a Setup nor a place"),
        ("--type Wave --csv", "None of those records"),
        ("--gltf", "needs ids"),
        ("02000001 --gltf --raw", "not both"),
        ("02000001 --clothing 10000001", "only for Setups, with --gltf"),
        ("A9B4FFFF --gltf --motion-table 09000001", "only for Setups"),
    ],
)
def test_a_form_that_does_not_fit_is_refused(acdream, tmp_path, line, complaint):
    outcome = acdream("export", *line.split(), "--sample", "-o", tmp_path)
    assert (outcome.status, list(tmp_path.iterdir())) == (2, [])
    assert complaint in outcome.err
