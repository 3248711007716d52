"""No command loses a file, ignores an option, or passes off a picture that lacks art."""

import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from importer.ids import format_id, parse_id
from importer.records.image import RenderSurface
from importer.records.iteration import Iteration
from importer.records.registry import ITERATION_ID
from importer.sample import SAMPLE_FOLDER
from importer.toolkit.lookup import parse_range
from tests.support.dats.copies import modified_copy

GOLDENS = Path(__file__).parents[2] / "fixtures" / "golden"
PCAP = bytes.fromhex("d4c3b2a102000400") + bytes(16)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(acdream):
    return lambda line, *more: acdream(*line.split(), *more)


@pytest.fixture(scope="module")
def imageless(sample, tmp_path_factory):
    gone = dict.fromkeys(sample.ids(RenderSurface))
    return modified_copy(SAMPLE_FOLDER, tmp_path_factory.mktemp("imageless") / "dats", portal=gone)


@pytest.mark.parametrize(
    "line",
    [
        "render 21000024 --force -o 40000000.png",
        "inspect 21000024 --force -o 40000000.png",
        "export 40000000 --force -o .",
        "play --headless --seconds 0 --force --record 40000000.png",
        "play --headless --screenshot 40000000.png",
    ],
)
def test_no_command_writes_to_a_dat(run, conformance_dir, line):
    dat = Path(shutil.copyfile(conformance_dir / "client_portal.dat", "client_portal.dat"))
    Path("40000000.png").hardlink_to(dat)
    outcome = run(line, "--sample")
    assert (outcome.status, "is a dat" in outcome.err) == (2, True)
    assert Path("40000000.png").read_bytes() == (conformance_dir / "client_portal.dat").read_bytes()


def test_no_command_writes_to_its_input(run):
    Path("bot.py").write_text("pass")
    for name, colour in ("a.png", "red"), ("b.png", "blue"):
        Image.new("RGB", (2, 2), colour).save(name)
    for line in "play --sample --headless --script bot.py --record bot.py --force", "diff a.png b.png -o b.png":
        outcome = run(line)
        assert (outcome.status, "is an input" in outcome.err) == (2, True)
    assert (Path("bot.py").read_text(), Image.open("b.png").size) == ("pass", (2, 2))


def test_a_mods_file_is_an_input_even_if_it_was_not_read(run):
    Path("mod").mkdir()
    Image.new("RGB", (2, 2)).save(path := Path("mod/0600ABCD.png"))
    outcome = run("map A9B4 --size 8x8 --sample --mod mod --force -o", path)
    assert (outcome.status, "is an input" in outcome.err, Image.open(path).size) == (2, True, (2, 2))


def test_export_keeps_an_edit_until_forced_and_still_writes_the_rest(run):
    line = "export 40000000 -o out --sample"
    assert (run(line).status, run(line).status) == (0, 0)
    exported = (path := Path("out/40000000.png")).read_bytes()
    path.write_bytes(b"my edit")
    outcome = run(line, "21000024")
    assert (outcome.status, path.read_bytes(), Path("out/21000024.json").exists()) == (2, b"my edit", True)
    assert f"{path} already exists" in outcome.err
    assert (run(line, "--force").status, path.read_bytes()) == (0, exported)


@pytest.mark.parametrize(
    ("text", "names"), [("", []), ("\ufeff0x40000000\r\n\r\n553648164 \r\n", ["21000024.json", "40000000.png"])]
)
def test_export_reads_ids_from_stdin_and_none_means_none(run, monkeypatch, text, names):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert run("export - -o out --sample").status == 0
    assert sorted(path.name for path in Path().glob("out/*")) == names


def test_render_replaces_its_own_picture_but_not_an_edited_one(run):
    line = "render 21000024 --sample"
    assert (run(line).status, run(line, "--scale", "2").status) == (0, 0)
    Image.new("RGB", (2, 2)).save("21000024.png")
    assert (run(line).status, run(line, "-o", "21000024.png").status) == (2, 2)
    assert Image.open("21000024.png").size == (2, 2)
    assert run(line, "--force").status == 0


def test_a_recording_is_replaced_only_by_force_and_a_good_run(run):
    (old := Path("keep.pcap")).write_bytes(PCAP)
    line = "play --sample --headless --seconds 0 --record keep.pcap"
    refused = run(line), run("inspect 21000024 --sample -o keep.pcap"), run(line, "--force", "--character", "Nobody")
    assert ([outcome.status for outcome in refused], old.read_bytes()) == ([2, 2, 2], PCAP)
    assert "keep.new.pcap" in refused[-1].err
    assert run(line, "--force").status == 0
    assert "LogOff" in run("dump-capture keep.pcap --json").out


def test_a_recording_that_fills_the_disk_fails_and_is_whole_so_far(run):
    resource = pytest.importorskip("resource")
    line = [
        sys.executable,
        "-B",
        "-m",
        "acdream_cli",
        *["play", "--sample", "--headless", "--seconds", "0", "--record", "a.pcap"],
    ]
    done = subprocess.run(
        line, capture_output=True, text=True, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (900, 900))
    )
    assert (done.returncode, "a.pcap stopped early" in done.stderr) == (2, True)
    data, offset = Path("a.pcap").read_bytes(), 24
    while offset < len(data):
        offset += 16 + int.from_bytes(data[offset + 8 : offset + 12], sys.byteorder)
    assert offset == len(data) > 24


def test_gltf_lists_the_images_that_it_lacks(run, imageless):
    assert "Missing art" not in run("export 02000001 -o good --sample").err
    assert "have no RenderSurface 0x06" in run("export 02000001 -o bad --dats", imageless).err


@pytest.mark.parametrize("flags", [(), ("--check",), ("--update",)])
def test_a_golden_with_missing_art_fails_and_is_not_written(run, imageless, flags):
    outcome = run("render-golden 21000024 --json --dats", imageless, *flags)
    (result,) = json.loads(outcome.out)["results"]
    assert (outcome.status, result["status"], list(Path().rglob("*.png"))) == (1, "no-art", [])
    assert result["missing"] == json.loads(run("render 21000024 --json --dats", imageless).out)["missing"] != []


def test_a_failed_check_says_that_the_iteration_differs(run, sample, tmp_path):
    was = sample.iteration("local")
    patched = modified_copy(SAMPLE_FOLDER, tmp_path / "dats", local={ITERATION_ID: Iteration.complete(was + 5)})
    assert run("render-golden 21000024 --set user --sample").status == 0
    assert run("render-golden 21000024 --check --dats", patched).status == 0
    Image.new("RGB", (2, 2)).save("fixtures/golden/user/paperdoll_21000024.png")
    outcome = run("render-golden 21000024 --check --dats", patched)
    assert (outcome.status, f"local dat's iteration differs: {was} -> {was + 5}" in outcome.out) == (1, True)


def test_a_golden_without_iterations_still_checks_and_is_left_as_it_is(run):
    run("render-golden 21000024 --sample")
    document = json.loads((path := Path("fixtures/golden/sample/paperdoll_21000024.json")).read_text())
    del document["iterations"]
    path.write_text(text := json.dumps(document))
    assert (run("render-golden 21000024 --sample --check").status, path.read_text()) == (0, text)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("diff a.json a.json --layout nosuch", "--layout is only for"),
        ("diff a.json --sample --layout nosuch", "no layout nosuch"),
        ("diff a.json 21000024 --sample --layout 21000023", "named twice"),
        ("diff a.json a.json --sample", "stand in for B"),
        ("diff a.json a.json -o out", "snapshots have none"),
        ("diff a.pcap a.pcap", "a.pcap is a packet capture"),
        ("diff text.json a.json", 'its version is "1", where a whole number'),
        ("render 21000024 --sample --time 10:00", "only for views from --at"),
        ("render 02000001 --sample --height 3", "only for views from --at"),
        ("dump-layout 40000000 --sample", "0x40000000 is a record of type Font"),
        ("show 33554433 --sample", "if you meant decimal, give 0x02000001"),
        ("render-golden --sample --update --diffs d", "takes no --diffs"),
        ("find a --sample --kind spel", "There is no kind called spel"),
        ("play --sample --headless --size 9x9", "add --screenshot"),
        ("play --sample --headless --force", "only for --record"),
        ("play --sample --headless -rodat maybe", "on or off"),
        ("play --sample --headless -p 9000", "no server"),
        ("play --sever x", "Try 'acdream play --help' for help.\n\nError: No such option: --sever. Did you mean"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(run, line, message):
    snapshot = Path(shutil.copyfile(GOLDENS / "sample" / "paperdoll_21000024.json", "a.json")).read_text()
    Path("text.json").write_text(json.dumps(json.loads(snapshot) | {"version": "1"}))
    Path("a.pcap").write_bytes(PCAP)
    outcome = run(line)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_verify_words_its_causes_the_same_from_any_folder(run):
    Path("client_portal.dat").touch()
    for name in "a.dat", "b.dat":
        shutil.copyfile(SAMPLE_FOLDER / "client_cell_1.dat", name)
    causes = {problem["cause"] for problem in json.loads(run("verify --dats . --json").out)["problems"]}
    two = "the folder has more than one cell dat: a.dat and b.dat. Give the path of the one you mean"
    assert causes == {"it is empty", two}


def test_a_range_may_be_how_ids_start(run, sample):
    expected = [*map(format_id, sample.file("cell").ids(0xA9B40000, 0xA9B4FFFF))]
    assert run("ls --sample --dat cell --ids --range A9B4").out.split() == expected != []
    assert parse_range("06") == parse_range("0x0600-06FF") == parse_range("6000000-6FFFFFF") == (0x06000000, 0x06FFFFFF)
    assert "No records match" in run("ls --sample --ids --range 77").err


def test_ids_are_decimal_only_where_they_cannot_be_hex():
    texts = "100670741", "2847146009", "33554433", "4294967296", "0x100670741"
    assert [*map(parse_id, texts)] == [0x06001D15, 0xA9B40019, 0x33554433, None, None]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("play --sample --headless --screenshot", "06001234.png"),
        ("diff a.png b.png -o", "06001234.png"),
        ("render 21000024 --sample -o", "0x06001234.png"),
        ("inspect 21000024 --sample -o", "21000024.json"),
    ],
)
def test_no_command_replaces_an_edited_export(run, line, name):
    for side, colour in ("a.png", "red"), ("b.png", "blue"):
        Image.new("RGB", (2, 2), colour).save(side)
    Path(name).write_bytes(b"my edit")
    outcome = run(line, name)
    assert (outcome.status, name in outcome.err, Path(name).read_bytes()) == (2, True, b"my edit")


def test_schema_keeps_an_edit_until_forced(run):
    line = "schema --sample -o ."
    (path := Path("mod.schema.json")).write_text("my edit")
    assert (run(line).status, path.read_text()) == (2, "my edit")
    assert (run(line, "--force").status, "properties" in json.loads(path.read_text("utf-8"))) == (0, True)


def test_diff_writes_no_mod_if_its_options_are_refused(run, conformance_dir):
    assert run("diff --as-mod mod -o one.png", conformance_dir, conformance_dir).status == 2
    assert not Path("mod").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ls --sample --type Setup --type=Font", "--type takes one value"),
        ("dump-layout 21000024 --sample -e Inv_HeadSlot --element 100001D4", "--element takes one value"),
        ("dump-capture a.pcap --grep a --grep b", "--grep takes one value"),
        ("plugins --on tracker --off tracker", "both name tracker"),
    ],
)
def test_the_first_of_two_selections_is_not_dropped(run, line, cause):
    outcome = run(line)
    assert (outcome.status, cause in outcome.err) == (2, True)


@pytest.mark.parametrize(
    "line", ["info --sample --mod . --mod", "info --dats", "export 060011F9 --sample -o", "pack --sample -o out ."]
)
def test_an_empty_path_is_not_the_current_folder(run, line):
    outcome = run(line, "")
    assert (outcome.status, "an empty path" in outcome.err, list(Path().glob("06*"))) == (2, True, [])


def test_h_alone_is_help_even_where_it_can_name_a_server(run):
    outcome = run("play -h")
    assert (outcome.status, "--server" in outcome.out) == (0, True)
