import json
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from client.capture.timeline import Timeline
from client.replay.captured_objects import captured_objects
from importer.pictures import contact_sheet
from importer.pictures.dressed_model import model_frames
from importer.pictures.types import PICTURED
from importer.records.clothing import ClothingPalette, ClothingSubPalette, ClothingTable, PaletteRange
from importer.records.image import PixelFormat, RenderSurface
from importer.records.palette import Palette
from importer.records.setup import Setup
from importer.records.surface import PalSet
from importer.scene.assembly import MeshAssembler
from tests.support.dats.copies import modified_copy
from tests.support.world.toy_world import ToyWorld

TOWN = Path(__file__).parents[2] / "fixtures/ace/town.pcap"
HUMAN, SHIRT, DOOR = "0x02000001", "0x10000001", "0x020019FF"


@pytest.fixture
def draw(acdream, tmp_path):
    def run(*arguments, name="out.png", dats=None):
        where = ["--dats", dats] if dats else ["--sample"]
        outcome = acdream("render", *arguments, *where, "--json", "-o", tmp_path / name)
        assert outcome.status == 0, outcome.err
        run.report = json.loads(outcome.out)
        with Image.open(tmp_path / name) as file:
            return [np.asarray((file.seek(n), file.convert("RGBA"))[1]).astype(int) for n in range(file.n_frames)]

    return run


def test_an_image_comes_out_as_ace_decodes_it(draw, conformance_dir):
    for path in sorted((conformance_dir / "expected/png").glob("*/*.png"))[::6]:
        [ours] = draw(path.stem, "--dat", path.parent.name, dats=conformance_dir)
        with Image.open(path) as file:
            theirs = np.asarray(file.convert("RGBA"))
        assert ours.shape == theirs.shape
        assert np.abs(ours - theirs).mean() < 4


@pytest.mark.parametrize("type_name", sorted(PICTURED - {"RenderTexture"}))
def test_every_type_has_a_picture(acdream, draw, type_name):
    ids = acdream("ls", "--sample", "--type", type_name, "--ids").out.split()
    draw(ids[1], ids[-2], "--type", type_name, "--size", "40x40")
    assert (draw.report["records"], draw.report["failed"], draw.report["missing"]) == ([ids[1], ids[-2]], [], [])
    [sheet] = draw(ids[1], ids[1], "--size", "40x40")
    assert len(np.unique(sheet[6:46, 6:78].reshape(-1, 4), axis=0)) > 1


def test_a_palette_shows_its_colours_in_order(draw, conformance, conformance_dir):
    [picture] = draw("0x0400007E", dats=conformance_dir)
    shown = [a << 24 | r << 16 | g << 8 | b for r, g, b, a in picture[4::8, 4::8].reshape(-1, 4).tolist()]
    assert shown == conformance.load(Palette, 0x0400007E).colors


def test_an_icon_lies_between_its_underlay_and_overlay(draw, conformance_dir, tmp_path):
    layers = {}
    for number, (colour, side) in enumerate([("red", 32), ("lime", 16), ("blue", 8)], 0x06F00001):
        paint = Image.new("RGBA", (32, 32))
        paint.paste(colour, (0, 0, side, side))
        layers[number] = RenderSurface.from_image(number, paint)
    dats = modified_copy(conformance_dir, tmp_path / "dats", portal=layers)
    [icon] = draw("06F00002", "--underlay", "06F00001", "--overlay", "06F00003", dats=dats)
    assert [icon[n, n].tolist() for n in (20, 12, 4)] == [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]]
    draw("06F00002", "--overlay", "06F00009", dats=dats)
    assert draw.report["missing"] == ["0x06F00009"]


def test_clothing_takes_its_template(draw):
    def chest(*options):
        return draw(HUMAN, "--size", "64x64", "--heading", "0", *options)[0][20:26, 30:34, :3].mean(axis=(0, 1))

    assert [np.argmax(chest("--clothing", f"{SHIRT}:{dye}")) for dye in ("red", "Green", "2")] == [0, 1, 2]
    assert np.argmax(chest("--clothing", SHIRT, "--template", "Green", "--shade", "1")) == 1


def test_a_shade_picks_from_the_templates_palettes(draw, tmp_path):
    toy = ToyWorld()
    base, *dyes = (toy.add(0x04, partial(Palette, colors=[c] * 16)) for c in (0xFFFFFFFF, 0xFFFF0000, 0xFF0000FF))
    card = toy.setup(toy.card(toy.surface(toy.texture(Image.new("L", (2, 2), 9), PixelFormat.P8, base))))
    tint = ClothingSubPalette([PaletteRange(8, 8)], toy.add(0x0F, partial(PalSet, palette_ids=dyes)))
    table = toy.add(0x10, partial(ClothingTable, palettes={7: ClothingPalette(0, [tint])}))
    toy.open(tmp_path).close()
    shown = [
        draw(hex(card), "--clothing", f"{table:X}{dye}", "--size", "8x8", dats=tmp_path)[0][4, 4, :3].tolist()
        for dye in ("", ":7:0.49", ":7:0.51", "::1")
    ]
    assert shown == [[255, 255, 255], [255, 0, 0], [0, 0, 255], [0, 0, 255]]


@pytest.mark.parametrize("name", ["wave.gif", "wave.WEBP"])
def test_a_clip_lasts_as_long_as_its_motion(acdream, draw, tmp_path, name):
    motions = json.loads(acdream("render", HUMAN, "--sample", "--motions", "--json").out)["motions"]
    seconds = next(motion["seconds"] for motion in motions if motion["name"] == "Wave")
    frames = draw(HUMAN, "--motion", "wave", "--size", "48x48", "--fps", "15", "--transparent", name=name)
    with Image.open(tmp_path / name) as file:
        length = sum((file.seek(n), file.load(), file.info["duration"])[2] for n in range(file.n_frames))
    assert length / 1000 == pytest.approx(seconds, abs=1 / 15)
    first, middle = (frame[..., 3] > 0 for frame in (frames[0], frames[len(frames) // 2]))
    assert (middle & ~first).any()
    assert (first & ~middle).any(), "a frame must not show through the next"


def test_a_state_is_shown_reached_and_seconds_go_back_to_its_start(draw):
    door = DOOR, "--motion-table", "0x09000202", "--size", "48x48"
    [shut], [opened], [opening] = (
        draw(*door),
        draw(*door, "--motion", "On"),
        draw(*door, "--motion", "On", "--seconds", 0),
    )
    assert np.abs(opening - shut).mean() < 0.5 < np.abs(opened - shut).mean()


def test_a_cell_turns_about_its_own_middle(draw):
    frames = draw(
        "0x019E0114", "--turntable", "--seconds", 1, "--fps", 3, "--size", "32x32", "--transparent", name="a.webp"
    )
    assert [(frame[..., 3] > 0).mean() > 0.2 for frame in frames] == [True] * 3


def test_a_static_far_outside_a_cell_does_not_shrink_its_picture(draw, conformance_dir):
    [picture] = draw("0x01D90139", "--size", "32x32", "--transparent", dats=conformance_dir)
    assert (picture[..., 3] > 0).mean() > 0.2


def test_a_captured_object_is_found_by_name_or_guid_and_holds_its_weapons(draw, sample):
    [named] = draw("bob", "--capture", TOWN, "--size", "48x48")
    assert (draw("0x50000001", "--capture", TOWN, "--size", "48x48")[0] == named).all()
    objects = captured_objects(Timeline(TOWN))
    ann, bob = objects[0x50000002], objects[0x50000001]
    assert [item.game.name for _, item in ann.held.values()] == ["Hazel Wand"]
    assert len(model_frames(MeshAssembler(sample), ann.dressed_model(sample), [0])[0]) == 2
    assert not bob.held, "he put away his bow, and then his wand"
    assert draw("Yew Bow", "--capture", TOWN, "--icon")[0].shape == (32, 32, 4)


def test_a_sheet_goes_on_past_damage_and_onto_more_pages(acdream, conformance, conformance_dir, tmp_path, monkeypatch):
    monkeypatch.setattr(contact_sheet, "_LONGEST_SIDE", 170)
    dats = modified_copy(conformance_dir, tmp_path / "dats", portal={0x02000002: b"short"})
    outcome = acdream(
        "render", "--type", "setup", "--size", "32x32", "--dats", dats, "--json", "-o", tmp_path / "s.png"
    )
    report = json.loads(outcome.out)
    assert (outcome.status, report["failed"], len(report["records"])) == (
        2,
        ["0x02000002"],
        len(conformance.ids(Setup)),
    )
    assert report["files"] == [str(tmp_path / "s.png"), str(tmp_path / "s-2.png")]
    assert "0x02000002" in outcome.err


def test_records_and_maps_are_drawn_without_opengl(tmp_path):
    script = (
        "import sys; from acdream_cli.main import run; sys.modules['pyglet'] = None;"
        f"sys.exit(run(['render', '{DOOR}', '--sample', '--size', '8x8', '-o', sys.argv[1]])"
        "or run(['map', '019E', '--sample', '--size', '8x8', '-o', sys.argv[1]]))"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "a.png"], cwd=TOWN.parents[2]).returncode == 0


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("09000001", "--motion-table 0x09000001"),
        ("--type Wave", "have no picture"),
        ("0400007E --size 9x9", "--scale changes"),
        ("0400007E --motion Wave", "--motion is only for models"),
        ("0400007E --transparent", "--transparent is only for"),
        (f"{HUMAN} --columns 2", "only for contact sheets"),
        (f"{HUMAN} --overlay 06000001", "only for images"),
        (f"{HUMAN} --fps 10", "only for clips"),
        (f"{HUMAN} --icon", "--capture"),
        (f"{HUMAN} --motions", "--output has no use"),
        (f"{HUMAN} --motion Wav", "Wave"),
        (f"{HUMAN} --motion run", "RunForward"),
        (f"{HUMAN} --motion-table 09777777", "no MotionTable 0x09777777"),
        (f"{HUMAN} --seconds 1e9", "from 0 to 60 seconds"),
        (f"{HUMAN} --shade 0.5", "name a ClothingTable"),
        (f"{HUMAN} --clothing {SHIRT}:999", "2 (Blue)"),
        (f"{HUMAN} --clothing {SHIRT}:2:7", "from 0 to 1"),
        (f"{HUMAN} --clothing shirt", "ID[:TEMPLATE[:SHADE]]"),
        (f"{DOOR} --clothing {SHIRT}", "does not fit"),
        (f"{DOOR} --motion On", "names no motion table"),
        (f"{DOOR} {HUMAN} --transparent", "not for a contact sheet"),
        ("019E0114 --seconds 1", "stand still"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(acdream, tmp_path, line, complaint):
    outcome = acdream("render", *line.split(), "--sample", "-o", tmp_path / "out.png")
    assert (outcome.status, list(tmp_path.iterdir())) == (2, [])
    assert complaint in outcome.err
