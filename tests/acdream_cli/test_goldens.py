"""render-golden and diff."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from importer.records.layout import StateDesc
from importer.records.media import ImageMedia
from importer.records.properties import Property
from tests.support.dats.layouts import HIDE, dats_with, element, modded

FIXTURES = Path(__file__).parents[2] / "fixtures"
HEAD_SLOT = "0x100001D4/0x100005AB"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def golden(acdream, tmp_path):
    return lambda *options: acdream("render-golden", "21000024", "--dir", tmp_path / "golden", *options)


@pytest.fixture
def moved_slot(sample, tmp_path):
    return modded(sample, tmp_path / "mod", 0x21000024, 0x100005AB, x=90)


def test_the_sample_matches_its_goldens(acdream, tmp_path):
    result = acdream("render-golden", "--sample", "--check", "--dir", FIXTURES / "golden", "--diffs", tmp_path)
    assert result.status == 0, result.out


def test_check_fails_on_a_missing_golden_and_writes_none(golden, tmp_path):
    assert golden("--sample", "--check").status == 1
    assert not (tmp_path / "golden").exists()
    assert [golden("--sample").out.split()[0] for _ in range(2)] == ["written", "ok"]
    assert sorted(contents(tmp_path / "golden/sample")) == ["paperdoll_21000024.json", "paperdoll_21000024.png"]


def test_a_mod_fails_against_the_users_set_until_it_is_accepted(golden, sample, moved_slot, tmp_path):
    assert golden("--dats", shutil.copytree(sample.folder, tmp_path / "mine")).status == 0
    stored = contents(tmp_path / "golden/user")
    for mode in [], ["--check"]:
        result = golden("--dats", moved_slot, *mode)
        assert result.status == 1
        assert f"moved   {HEAD_SLOT} Inv_HeadSlot  rect: [84, 28, 32, 32] -> [90, 28, 32, 32]" in result.out
        assert contents(tmp_path / "golden/user") == stored
    assert Image.open(tmp_path / "golden/user.diffs/paperdoll_21000024.png").width > 3 * 224
    assert [golden("--dats", moved_slot, mode).status for mode in ("--update", "--check")] == [0, 0]
    assert not contents(tmp_path / "golden/user.diffs")


def test_a_damaged_golden_is_replaced_only_by_update(golden, tmp_path):
    golden("--sample")
    path = tmp_path / "golden/sample/paperdoll_21000024.json"
    path.write_text("{")
    assert (golden("--sample").status, path.read_text()) == (2, "{")
    assert [golden("--sample", mode).status for mode in ("--update", "--check")] == [0, 0]


def test_an_interrupted_update_loses_nothing(golden, moved_slot, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    golden("--sample")
    stored = contents(tmp_path / "golden/sample")
    monkeypatch.setattr(Path, "replace", interrupt)
    assert golden("--dats", moved_slot, "--set", "sample", "--update").status != 0
    assert contents(tmp_path / "golden/sample") == stored


def test_a_layout_that_left_the_dats_fails_the_check(acdream, tmp_path):
    box = [element(1, rect=(0, 0, 4, 4))]
    dats_with(tmp_path / "a", {0x21000001: box, 0x21000002: box, 0x21000003: []})
    dats_with(tmp_path / "b", {0x21000001: box, 0x21000003: []})
    assert acdream("render-golden", "--dats", tmp_path / "a", "--dir", tmp_path).status == 0
    result = acdream("render-golden", "--dats", tmp_path / "b", "--dir", tmp_path, "--check")
    assert result.status == 1
    assert "removed  disconnected_21000002" in result.out


def test_diff_of_files_folders_and_dats(acdream, golden, moved_slot, tmp_path):
    golden("--sample")
    golden("--dats", moved_slot)
    before, after = tmp_path / "golden/sample", tmp_path / "golden/user"
    snapshot, picture = "paperdoll_21000024.json", "paperdoll_21000024.png"
    for arguments in [
        (before / snapshot, after / snapshot),
        (before / snapshot, moved_slot),
        (before / snapshot, "--dats", moved_slot),
        (before / snapshot, "paperdoll", "--dats", moved_slot),
        (before, after),
    ]:
        result = acdream("diff", *arguments, "--json")
        (change,) = json.loads(result.out)["results"][0]["changes"]
        assert (result.status, change["kind"], change["path"], change["after"]) == (
            1,
            "moved",
            HEAD_SLOT,
            [90, 28, 32, 32],
        )
    result = acdream("diff", before / picture, after / picture, "-o", tmp_path / "d.png")
    assert (result.status, "within 84,28 38x32" in result.out, (tmp_path / "d.png").exists()) == (1, True, True)
    assert [acdream("diff", before, *other).status for other in ([before], ["--sample"])] == [0, 0]


def test_a_change_of_colour_alone_is_a_difference(acdream, tmp_path):
    for name, color in ("a", (1, 2, 3, 255)), ("b", (1, 2, 4, 255)):
        Image.new("RGBA", (2, 2), color).save(tmp_path / f"{name}.png")
    assert "4 pixels differ" in acdream("diff", tmp_path / "a.png", tmp_path / "b.png").out


@pytest.fixture
def changes(acdream, tmp_path):
    """What `diff` says of a file against a layout of these elements."""

    def compare(path, *elements):
        dats_with(tmp_path / "after", {0x21000001: elements})
        report = json.loads(acdream("diff", path, tmp_path / "after", "--json").out)
        return [(c["kind"], c["path"].replace("0x0000000", ""), c["field"]) for c in report["results"][0]["changes"]]

    return compare


def test_each_kind_of_change_is_named(acdream, changes, tmp_path):
    dats_with(tmp_path, {0x21000001: [element(1, 3, element(2, 3, element(3, 3, element(6))), element(4), element(7))]})
    acdream("render-golden", "--dats", tmp_path, "--dir", tmp_path)
    look = StateDesc(0, {HIDE: Property(HIDE, 1, True)}, [ImageMedia(0x06000001)])
    after = element(1, 3, element(2, 12, base_state=look), element(4, 3, element(3, 3, element(6))), element(5))
    assert changes(tmp_path / "user/intro_21000001.json", after) == [
        *(("changed", "1/2", field) for field in ("type", "widget", "sprites[base]", "properties[base].hide")),
        ("moved", "1/4/3", "parent"),
        ("added", "1/5", None),
        ("removed", "1/7", None),
    ]


def test_openac_fixtures_are_compared_in_what_they_hold(changes, tmp_path):
    hidden = {"Kind": 1, "MasterPropertyId": HIDE, "BoolValue": True, "UnsignedValue": 0}
    base = {"Name": "", "Image": {"File": 0x06000001, "DrawMode": 1}, "Properties": {"Values": {"59": hidden}}}
    child = {"Id": 3, "Type": 12, "X": 1.0, "Y": 2, "Width": 3, "Height": 4, "ZLevel": 2**32 - 1, "Children": []}
    root = child | {"Id": 2, "Type": 3, "ZLevel": 0, "VJustify": 2, "States": {"4294967295": base}, "Children": [child]}
    path = tmp_path / "window_21000001_00000002.json"
    path.write_text(json.dumps(root))

    def layout(child_x):
        look = StateDesc(0, {HIDE: Property(HIDE, 1, True)}, [ImageMedia(0x06000001), ImageMedia(0x06000002)])
        window = element(2, 3, element(3, 12, rect=(child_x, 2, 3, 4), z_level=-1), rect=(1, 2, 3, 4), base_state=look)
        return element(1, 3, window), element(9)

    assert changes(path, *layout(1)) == []
    assert changes(path, *layout(5)) == [("moved", "2/3", "rect")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_redirected_dump_is_a_snapshot(acdream, moved_slot, tmp_path, encoding):
    path = tmp_path / "Dump.JSON"
    path.write_text(acdream("dump-layout", "21000024", "--sample", "--json").out, encoding, newline="\r\n")
    assert [acdream("diff", path, *dats).status for dats in (["--sample"], [moved_slot])] == [0, 1]


def test_a_version_1_snapshot_opens_whole(acdream, conformance_dir):
    assert acdream("diff", FIXTURES / "formats/snapshot-v1.json", conformance_dir).status == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not readable JSON"),
        ("[" * 100_000, "not readable JSON"),
        ("3", "not a layout snapshot"),
        ('{"version": 2, "elements": []}', "snapshot version 2"),
        ('{"layout": null, "width": 1, "height": 1, "elements": [{"id": "a"}]}', "'rect' is missing"),
        ('{"layout": null, "width": 1, "height": 1, "elements": [{"id": "a", "rect": 4}]}', "malformed"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_snapshot_is_refused(acdream, tmp_path, text, cause):
    (tmp_path / "a.json").write_text(text)
    result = acdream("diff", tmp_path / "a.json", tmp_path / "a.json")
    assert (result.status, cause in result.err) == (2, True)
