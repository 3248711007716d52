"""Folders as people keep them, and the slips that they make on the command line."""

import json
import shutil

import pytest

from importer.files import replacing
from tests.support.dats.copies import modified_copy
from tests.support.dats.layouts import dats_with, element


def test_a_folder_with_odd_names_other_files_and_no_high_res_dat(acdream, conformance_dir, tmp_path):
    folder = tmp_path / "Asheron's Call é [old]"
    folder.mkdir()
    names = {"portal": "CLIENT_PORTAL.DAT", "cell_1": "Client_Cell_1.dat", "local_English": "language.bak"}
    for kind, name in names.items():
        shutil.copyfile(conformance_dir / f"client_{kind}.dat", folder / name)
        (folder / name).chmod(0o444)
    (folder / "acclient.exe").write_bytes(b"MZ" + bytes(999))
    report = json.loads(acdream("verify", "--json", "--dats", folder).out)
    assert (report["ok"], {dat["name"] for dat in report["dats"]}) == (True, {*names.values()})
    assert any("as is normal without the optional client_highres.dat" in note for note in report["notes"])
    assert not any("(by SurfaceTexture" in note for note in report["notes"])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("inspect 21000024 -o .", ".: it is a folder, where a file's name is needed"),
        ("export 40000000 -o taken", "taken: it is a file, where a folder is needed"),
        ("show Inv_HeadSlot", "That is a layout element: `acdream refs Inv_HeadSlot`"),
        ("ls --dat cell --type Setup", "Setup records are in the portal dat, not the cell dat"),
        ("render 21000024 --scale nan", "--scale"),
        ("render 21000024 --heading 90", "--heading is only for models, "),
        ("dump-layout --explain", "Those options need a layout"),
    ],
)
def test_slips_are_explained(acdream, tmp_path, monkeypatch, line, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken").touch()
    outcome = acdream(*line.split(), "--sample")
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_a_failed_write_names_the_users_file_and_leaves_it_alone(tmp_path):
    def fill_the_disk():
        with replacing(path) as file:
            file.write(b"half")
            raise OSError(28, "No space left on device")

    (path := tmp_path / "golden.json").write_text("old")
    with pytest.raises(OSError, match=r"golden\.json'"):
        fill_the_disk()
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


def test_find_takes_an_id(acdream):
    assert [match["text"] for match in json.loads(acdream("find", "100005ab", "--sample", "--json").out)] == [
        "Inv_HeadSlot"
    ]


def test_explain_says_when_a_slot_moved_because_its_window_was_resized(acdream, tmp_path):
    window = element(1, 3, element(3, rect=(60, 0, 32, 32), edges=(2, 1, 1, 2)), rect=(0, 0, 100, 50))
    wider = element(2, 0, base=(0x21000001, 1), rect=(None, None, 130, None))
    dats_with(tmp_path, {0x21000001: [window], 0x21000002: [wider]}).close()
    line = "dump-layout", "21000002", "-e", "3", "--explain", "--dats", tmp_path
    assert "x = 90  <- 0x21000002/0x00000002, which is resized" in acdream(*line).out
    assert json.loads(acdream(*line, "--json").out)["elements"][0]["reanchored"] == ["x"]


def test_one_unreadable_layout_does_not_stop_the_other_goldens(acdream, conformance, conformance_dir, tmp_path):
    _, *others = conformance.file("local").ids(0x21000000, 0x21FFFFFF)
    folder = modified_copy(conformance_dir, tmp_path / "set", local={0x21000000: b"junk"})
    outcome = acdream("render-golden", "21000000", hex(others[0]), "--dats", folder, "--dir", tmp_path, "--json")
    assert [result["status"] for result in json.loads(outcome.out)["results"]] == ["error", "written"]
    assert outcome.status == 2
    assert "record 0x21000000, offset" in outcome.err
