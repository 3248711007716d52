"""info, ls, show, find, refs, export and the diff of two sets, from the command line."""

import json
import subprocess
import sys
import wave
from dataclasses import replace

import pytest
from PIL import Image

from importer.records.cell import EnvCell
from importer.records.image import RenderSurface
from importer.records.layout import LayoutDesc
from importer.records.setup import Setup
from importer.records.sound import Wave
from importer.records.surface import PalSet
from importer.toolkit.lookup import Selection, holders
from importer.toolkit.references import used_by
from importer.toolkit.uses import used_ids
from tests.support.dats.copies import modified_copy


@pytest.fixture
def ask(acdream, conformance_dir):
    def run(*arguments, dats=conformance_dir):
        outcome = acdream(*arguments, "--dats", dats, "--json")
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out)

    return run


@pytest.fixture(scope="module")
def truth(conformance_dir):
    return json.loads((conformance_dir / "truth.json").read_text("utf-8"))["dats"]


def test_info_counts_types_and_recognises_the_end_of_retail(ask, acdream, truth):
    info = ask("info")
    assert info["end_of_retail"]
    for kind, expected in truth.items():
        assert {key: info["dats"][kind][key] for key in ("records", "types", "iteration")}.items() <= expected.items()
    assert "not the end-of-retail set" in acdream("info", "--sample").out


@pytest.mark.parametrize("command", [["info"], ["ls"], ["verify"], ["show", "1"], ["find", "x"], ["refs", "1"]])
def test_a_folder_without_dats_is_an_error(acdream, tmp_path, command):
    outcome = acdream(*command, "--dats", tmp_path)
    assert (outcome.status, outcome.out) == (2, "")
    assert "holds no dats" in outcome.err


def test_ls(ask, acdream, conformance_dir, truth):
    for kind, expected in truth.items():
        listed = acdream("ls", "--dat", kind, "--ids", "--dats", conformance_dir).out.splitlines()
        assert listed == sorted(f"0x{int(key, 16):08X}" for key in expected["raw_sha256"])
    assert len(ask("ls")) == sum(dat["records"] for dat in truth.values())
    assert {row["dat"] for row in ask("ls", "--type", "texture")} == {"portal", "highres"}
    assert ask("ls", "--type", "landblockinfo", "--range", "A9B40000-A9B4FFFF", "--ids") == ["0xA9B4FFFE"]
    assert ask("ls", "--type", "Wave") == []


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["ls", "--type", "Model"], "no record type called Model"),
        (["ls", "--range", "9-1"], "lowest first"),
        (["ls", "--dat", "attic"], "choose from portal"),
        (["show", "0x02FFFFFF"], "no record 0x02FFFFFF"),
        (["show", "nonesuch"], "no record called nonesuch"),
        (["refs", "nonesuch"], "no record called nonesuch"),
        (["export", "02000001", "--type", "Wave", "-o", "unused"], "is of type Setup"),
    ],
)
def test_mistakes_are_named(acdream, conformance_dir, arguments, complaint):
    outcome = acdream(*arguments, "--dats", conformance_dir)
    assert outcome.status == 2
    assert complaint in outcome.err


def test_a_closed_pipe_ends_quietly(conformance_dir):
    program = "import sys; from acdream_cli.main import run; sys.exit(run(sys.argv[1:]))"
    arguments = [sys.executable, "-c", program, "show", "2100006C", "--dats", conformance_dir]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"LayoutDesc 0x2100006C")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_show_gives_a_tree_json_or_hex(ask, acdream, conformance_dir):
    assert ask("show", "a9b40100")["fields"]["environment_id"] == "0x0D000002"
    assert "default_motion_table_id: 0x09000001" in acdream("show", "02000001", "--dats", conformance_dir).out
    assert "00000000  01 00 00 02" in acdream("show", "02000001", "--hex", "--dats", conformance_dir).out
    assert json.loads(acdream("show", "CLASSIC_PAPERDOLL", "--sample", "--json").out)["id"] == "0x21000024"


def test_every_type_can_be_shown(acdream, conformance, conformance_dir):
    for stored in {stored.type_name: stored for stored in Selection().records(conformance)}.values():
        outcome = acdream("show", f"{stored.id:08X}", "--dat", stored.file.kind, "--dats", conformance_dir)
        assert outcome.status == 0
        assert outcome.out.startswith(stored.type_name)


def test_an_id_in_two_dats_is_not_guessed_and_an_unknown_type_is_hex(ask, acdream, conformance_dir, tmp_path):
    portal = {0x01D90100: b"mesh", 0x16000001: b"\x1b[31m"}
    dats = modified_copy(conformance_dir, tmp_path / "set", portal=portal)
    outcome = acdream("show", "01D90100", "--dats", dats)
    assert outcome.status == 2
    assert "portal (GfxObj), cell (EnvCell). Choose with --dat" in outcome.err
    assert ask("show", "01D90100", "--dat", "cell", dats=dats)["type"] == "EnvCell"
    assert ask("show", "16000001", dats=dats)["hex"] == "1b5b33316d"
    assert acdream("show", "16000001", "--dats", dats).out.endswith(" .[31m\n")
    assert acdream("export", "16000001", "-o", tmp_path / "out", "--dats", dats).status == 0
    assert (tmp_path / "out" / "16000001.bin").read_bytes() == b"\x1b[31m"


def test_find(ask, acdream):
    (match,) = ask("find", "SLOT_NECK")
    assert (match["kind"], match["id"], match["layouts"]) == ("element", "0x100001DA", ["0x21000024"])
    assert ask("find", "no such words") == []
    for text, kind in ("paperdoll", "layout"), ("fistful of fire", "spell"), ("lockpick", "skill"):
        assert kind in {match["kind"] for match in json.loads(acdream("find", text, "--sample", "--json").out)}


def test_refs_of_a_sprite_include_layouts_that_inherit_it(ask):
    users = {(link["id"], link["where"]) for link in ask("refs", "060011F7")["used_by"]}
    assert ("0x2100003D", "element 0x10000339 Tavesi_339, state ItemSlot_Empty") in users
    assert any(layout == "0x21000024" and "inherited from 0x2100003D" in where for layout, where in users)


def test_refs_of_an_element_follow_whole_chains(ask):
    links = ask("refs", "tavesi_339")["as_element"]
    assert any(link["id"] == "0x2100003D" and link["where"].startswith("stores") for link in links)
    assert sum(link["id"] == "0x21000024" and " Slot_" in link["where"] for link in links) >= 21


def test_refs_of_cells(ask):
    links = ask("refs", "A9B40100")
    assert ("0x0D000002", "environment_id") in {(link["id"], link["where"]) for link in links["uses"]}
    assert "0xA9B4FFFE" in {link["id"] for link in links["used_by"]}


def test_the_shortcuts_of_used_by_miss_nothing(conformance):
    users = {}
    for stored in Selection().records(conformance):
        for used in used_ids(stored.decode(conformance)):
            users.setdefault(used, set()).add((stored.id, stored.file.kind))
    one_of_each = {(used >> 24, frozenset(user >> 24 for user, _ in by)): used for used, by in users.items()}
    targets = [stored for used in one_of_each.values() for stored in holders(conformance, used)]
    assert len(targets) > 20
    for target in targets:
        found = {link[:2] for link in used_by(conformance, target, pytest.fail) if "inherited" not in link.where}
        assert found == users[target.id]


def test_export_in_natural_forms(acdream, conformance_dir, tmp_path):
    dats = modified_copy(
        conformance_dir, tmp_path / "set", portal={0x0A000001: Wave.from_pcm(0x0A000001, bytes(8), 8000)}
    )
    ids = "06000164", "40000000", "0A000001", "02000001", "09000001"
    assert acdream("export", *ids, "-o", tmp_path / "out", "--dats", dats).status == 0
    files = {path.name: path for path in (tmp_path / "out").iterdir()}
    assert set(files) == {"06000164.png", "40000000.png", "0A000001.wav", "02000001.glb", "09000001.json"}
    with (
        Image.open(files["06000164.png"]) as ours,
        Image.open(conformance_dir / "expected/png/portal/06000164.png") as theirs,
    ):
        assert ours.tobytes() == theirs.convert("RGBA").tobytes()
    with wave.open(str(files["0A000001.wav"])) as sound:
        assert sound.getnframes() == 4
    assert files["02000001.glb"].read_bytes().startswith(b"glTF")
    assert json.loads(files["09000001.json"].read_bytes())["fields"]["default_style"] == "0x8000003D"


def test_bulk_export_keeps_dats_apart_and_skips_what_is_damaged(acdream, conformance, conformance_dir, tmp_path):
    assert acdream("export", "--raw", "-o", tmp_path / "all", "--dats", conformance_dir).status == 0
    for stored in Selection().records(conformance):
        assert (tmp_path / "all" / stored.file.kind / f"{stored.id:08X}.bin").read_bytes() == stored.read()
    dats = modified_copy(conformance_dir, tmp_path / "set", portal={0x06000164: b"cut"})
    outcome = acdream("export", "--type", "RenderSurface", "-o", tmp_path / "images", "--dats", dats)
    assert outcome.status == 2
    assert "record 0x06000164" in outcome.err
    assert len(list((tmp_path / "images").glob("*.png"))) == 36


def test_diff_of_sets_names_fields_and_draws_pictures(acdream, conformance, conformance_dir, tmp_path):
    setup, room = conformance.load(Setup, 0x02000001), conformance.load(EnvCell, 0xA9B40100)
    layout, image = conformance.load(LayoutDesc, 0x21000006), conformance.load(RenderSurface, 0x060011F7)
    top = layout.elements[0x1000080F]
    red = RenderSurface.from_image(image.id, Image.new("RGBA", (image.width, image.height), "red"))
    modded = modified_copy(
        conformance_dir,
        tmp_path / "modded",
        portal={setup.id: replace(setup, height=2.0), 0x0F000001: PalSet(0x0F000001), 0x08000001: None, red.id: red},
        cell={room.id: replace(room, surface_ids=[0x08000009, *room.surface_ids])},
        local={layout.id: layout._replace(elements=layout.elements | {top.id: top._replace(width=600)})},
    )
    outcome = acdream("diff", conformance_dir, modded, "--json", "-o", tmp_path / "pictures")
    report = json.loads(outcome.out)
    assert (outcome.status, report["added"], report["removed"], report["changed"]) == (1, 1, 1, 4)
    fields = {change["id"]: [tuple(field.values()) for field in change["fields"]] for change in report["changes"]}
    assert fields["0x02000001"] == [("height", 1.0, 2.0)]
    assert fields["0xA9B40100"] == [("surface_ids[0]", None, "0x08000009")]
    assert fields["0x21000006"] == [("elements.0x1000080F.width", 666, 600)]
    assert {"060011F7.diff.png", "21000006.diff.png"} <= {path.name for path in (tmp_path / "pictures").iterdir()}
    assert "    height: 1.0 -> 2.0\n" in acdream("diff", conformance_dir, modded).out


def test_a_rewritten_set_does_not_differ(acdream, conformance_dir, tmp_path):
    same = modified_copy(conformance_dir, tmp_path / "same", portal={}, cell={})
    outcome = acdream("diff", conformance_dir, same)
    assert (outcome.status, outcome.out) == (0, "The records are the same\n")
    (same / "client_cell_1.dat").unlink()
    outcome = acdream("diff", conformance_dir, same)
    assert (outcome.status, outcome.out.count("\n")) == (1, 2)
    assert outcome.out.startswith("Only one side has a cell dat")
