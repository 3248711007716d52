"""dump-layout, resolve-type, probe-slots and render, and what all commands promise."""

import json
import os
import subprocess
import sys

import pytest
from PIL import Image

from acdream_cli.main import COMMANDS
from importer.dat.writer import write_dat
from importer.layout import Layouts
from importer.records.layout import LayoutDesc, StateDesc
from importer.records.media import ImageMedia
from tests.support.dats.layouts import dats_with, element, modded

PROGRAM = [sys.executable, "-m", "acdream_cli"]


@pytest.mark.parametrize("name", [name for group in COMMANDS.values() for name in group])
def test_each_commands_help_has_an_example(acdream, name):
    assert f"acdream {name}" in acdream(name, "--help").out.partition("Example")[2]


@pytest.mark.parametrize("spelling", ["0x21000024", "21000024", "0X21000024", "CLASSIC_Paperdoll", "paperdoll"])
def test_dump_layout_json(acdream, spelling):
    result = acdream("dump-layout", spelling, "--sample", "--json")
    dump = json.loads(result.out)
    assert (result.status, result.err, dump["layout"], dump["width"], dump["height"]) == (0, "", "0x21000024", 800, 600)
    (root,) = (top for top in dump["elements"] if top["id"] == "0x100001D4")
    (head,) = (child for child in root["children"] if child["id"] == "0x100005AB")
    assert [head[key] for key in ("raw_type", "type", "class", "rect")] == [
        *("0x00000000", "0x10000031", "UIElement_ItemList"),
        [84, 28, 32, 32],
    ]


def test_dump_layout_options(acdream):
    def dump(*options):
        return acdream("dump-layout", "21000024", "--sample", *options).out

    assert "0x100005AB" in dump()
    assert "0x100005AB" not in dump("--depth", 0)
    assert "from 0x21000024/0x100001E4" in dump("-e", "100005AB", "--unmerged")
    assert "type = 0x10000031  <- 0x2100003D/" in dump("-e", "100005AB", "--explain")
    assert 'UICore_Text_entry = "Slots"' in dump("-e", "100005BE", "--properties")
    assert "state Highlight" in dump("--states")


def test_with_no_id_the_layouts_are_listed_and_the_choice_of_dats_is_told(acdream, conformance_dir, monkeypatch):
    result = acdream("dump-layout")
    assert "0x21000024  classic_paperdoll" in result.out
    assert result.err.count("\n") == 1
    assert "sample" in result.err
    monkeypatch.setenv("ACDREAM_DAT_DIR", str(conformance_dir))
    assert len(json.loads(acdream("dump-layout", "--json").out)) == 11


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["paperdol", "--sample"], "Did you mean classic_paperdoll"),
        (["21009999", "--sample"], "no layout 0x21009999"),
        (["21000024", "--dats", "nowhere"], "nowhere does not exist"),
        (["21000024", "--dats", "docs"], "has no local dat"),
        (["21000024", "--sample", "-e", "nothing"], "no element nothing"),
        (["--frobnicate"], "No such option"),
    ],
)
def test_bad_input_exits_with_2(acdream, arguments, message):
    result = acdream("dump-layout", *arguments)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_a_damaged_layout_gives_file_id_offset_and_cause(acdream, tmp_path):
    with dats_with(tmp_path, {0x21000001: [element(1)]}) as dats:
        cut = dats.raw(0x21000001)[:40]
    write_dat(tmp_path / "client_local_English.dat", "local", {0x21000001: cut})
    result = acdream("dump-layout", "21000001", "--dats", tmp_path)
    assert result.status == 2
    assert "client_local_English.dat: record 0x21000001, offset 30: the LayoutDesc ends early" in result.err


@pytest.mark.parametrize("terminal", [False, True])
def test_names_cannot_control_the_terminal(acdream, tmp_path, monkeypatch, terminal):
    dats_with(tmp_path, {0x21000001: [element(1)]}, {1: "[bold]x[/nope]\x1b[2J\n"})
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    assert r"[bold]x[/nope]\x1b[2J\n" in acdream("dump-layout", "21000001", "--dats", tmp_path).out


def test_a_console_that_is_not_utf8(tmp_path):
    dats_with(tmp_path, {0x21000001: [element(1, 3, element(2))]}, {2: "Caf\u00e9"})
    command = [*PROGRAM, "dump-layout", "21000001", "--dats", tmp_path]
    result = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}, check=True)
    assert rb"`- 0x00000002 Caf\xe9" in result.stdout


def test_a_closed_pipe_ends_quietly():
    command = [*PROGRAM, "dump-layout", "21000005", "--sample", "--explain"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_dump_layout_into_a_pipe_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], "dump-layout", "21000024", "--sample"]
    imported = {
        line.split()[-1] for line in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    }
    assert "importer.layout" in imported
    assert not imported & {"rich", "PIL", "numpy", "construct", "pyglet"}


@pytest.mark.parametrize(
    ("element_id", "type_", "base"),
    [
        ("0x10000012", 11, ("0x2100003E", "0x10000367")),
        ("0x10000011", 12, ("0x2100003F", "0x10000372")),
        ("0x10000016", 12, ("0x2100003F", "0x10000372")),
        ("0x10000019", 1, ("0x21000040", "0x1000047F")),
        ("0x1000046F", 1, ("0x21000040", "0x1000047F")),
    ],
)
def test_resolve_type_follows_the_old_chats_chains(acdream, element_id, type_, base):
    (match,) = json.loads(acdream("resolve-type", "21000006", element_id, "--sample", "--json").out)
    assert match["type"] == f"0x{type_:08X}"
    assert match["chain"][0] == {"layout": "0x21000006", "id": element_id, "raw_type": "0x00000000"}
    assert base in [(link["layout"], link["id"]) for link in match["chain"]]


def test_resolve_type_gives_every_match_of_a_repeated_id(acdream):
    assert len(json.loads(acdream("resolve-type", "2100006C", "100000E8", "--sample", "--json").out)) == 6


@pytest.mark.parametrize("layout", [(), ("21000023",)], ids=["paperdoll", "through the mount"])
def test_probe_slots(acdream, conformance_dir, layout):
    for dats in ["--sample"], ["--dats", conformance_dir]:
        result = acdream("probe-slots", *layout, *dats, "--json")
        report = json.loads(result.out)
        assert (result.status, report["ok"], len(report["slots"])) == (0, True, 24)
        assert [slot["mask"] for slot in report["slots"] if slot["id"] == "0x100001DF"] == ["0x03500000"]


@pytest.mark.parametrize(("fields", "result"), [({"type": 3}, "wrong class"), ({"base_element": 9}, "missing")])
def test_probe_slots_fails_on_one_bad_slot(acdream, sample, tmp_path, fields, result):
    probe = acdream("probe-slots", "--dats", modded(sample, tmp_path, 0x21000024, 0x100005AB, **fields))
    assert probe.status == 1
    assert [line.split("  ")[-1].strip() for line in probe.out.splitlines() if "0x100005AB" in line] == [result]
    assert "23 of 24" in probe.out


def test_every_conformance_layout_renders_at_its_roots_size(acdream, conformance, tmp_path):
    for layout_id in conformance.ids(LayoutDesc):
        assert acdream("render", f"{layout_id:X}", "--dats", conformance.folder, "-o", tmp_path / "a.png").status == 0
        assert Image.open(tmp_path / "a.png").size == Layouts(conformance).element(layout_id).rect[2:]


def test_render_options(acdream, tmp_path):
    def render(*options, layout="2100006F"):
        assert acdream("render", layout, "--sample", "-o", tmp_path / "a.png", *options).status == 0
        return Image.open(tmp_path / "a.png").copy()

    assert render("--size", "600x200", "--scale", 2).size == (1200, 400)
    assert render("-e", "SendButton") != render("-e", "SendButton", "--state", "normal_pressed")
    assert render() == render() != render("--boxes")
    assert render(layout="21000024") != render("--show-hidden", layout="21000024")


def test_missing_art_is_visible_and_listed(acdream, tmp_path):
    dats_with(
        tmp_path,
        {0x21000001: [element(1, 99, rect=(0, 0, 8, 8), base_state=StateDesc(media=[ImageMedia(0x06000123)]))]},
    )
    result = acdream("render", "21000001", "--dats", tmp_path, "-o", tmp_path / "a.png")
    assert "0x06000123" in result.err
    assert Image.open(tmp_path / "a.png").getpixel((0, 0)) == (255, 0, 255, 255)
