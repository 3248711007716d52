"""Edited pictures and sounds."""

import io
import struct
import wave

import numpy as np
import pytest
from PIL import Image

from importer.dat import open_dats
from importer.dat.images import load_image
from importer.mods import ModError
from importer.records.font import Font
from importer.records.image import PixelFormat, RenderSurface
from importer.records.palette import Palette
from importer.records.sound import MP3, Wave
from importer.records.surface import SurfaceTexture
from tests.support.dats.copies import modified_copy
from tests.support.dats.mods import changes_of, modded, write_mod

DYED, PALETTE, SOUND = 0x0600F000, 0x0400F000, 0x0A00F000
RED, GREEN, BLUE = 0xFFFF0000, 0xFF00FF00, 0xFF0000FF
PLAIN_FORMATS = [each for each in PixelFormat if each.name not in ("P8", "INDEX16")]
IDS = {each: 0x0600E000 + number for number, each in enumerate(PLAIN_FORMATS)}


@pytest.fixture(scope="module")
def dats(conformance_dir, tmp_path_factory):
    noise = Image.frombytes("RGB", (16, 16), np.random.default_rng(1).bytes(768))
    records = {i: RenderSurface.from_image(i, noise, each) for each, i in IDS.items()}
    # Red is in two dye ranges, and the image uses both.
    records[PALETTE] = Palette(PALETTE, [0xFF000000] * 8 + [RED, GREEN] + [0xFF000000] * 990 + [RED, BLUE])
    records[DYED] = RenderSurface(DYED, 4, 1, PixelFormat.INDEX16, struct.pack("<4H", 8, 1000, 1000, 9), PALETTE)
    with open_dats(modified_copy(conformance_dir, tmp_path_factory.mktemp("media") / "dats", portal=records)) as opened:
        yield opened


def painted(dats, folder, image_id, color, box=(0, 0, 4, 4), manifest=None):
    picture = load_image(dats, image_id)
    picture.paste(color, box)
    mod = write_mod(folder, {f"{image_id:08X}.png": picture, "mod.json": manifest or {}})
    return modded(dats, mod).load(RenderSurface, image_id)


@pytest.mark.parametrize("pixel_format", PLAIN_FORMATS, ids=lambda each: each.name)
def test_a_picture_keeps_its_format(dats, tmp_path, pixel_format):
    surface = painted(dats, tmp_path, IDS[pixel_format], "white")
    assert surface.format == pixel_format and min(surface.to_image().getpixel((1, 1))) > 200
    if pixel_format != PixelFormat.JPEG:  # Even DXT loses nothing where nothing was painted.
        rest = 4, 0, 16, 16
        assert surface.to_image().crop(rest) == load_image(dats, surface.id).crop(rest)


@pytest.mark.parametrize(
    ("old", "color", "new"),
    [
        ("DXT1", (0, 0, 0, 0), "DXT1"),
        ("DXT1", (255, 0, 0, 128), "DXT5"),
        ("JPEG", (255, 0, 0, 128), "A8R8G8B8"),
        ("R5G6B5", (0, 0, 0, 0), "A8R8G8B8"),
        ("A8", (255, 0, 0, 255), "A8R8G8B8"),
    ],
)
def test_the_format_gives_way_to_a_picture_that_it_cannot_hold(dats, tmp_path, old, color, new):
    surface = painted(dats, tmp_path, IDS[PixelFormat[old]], color, (0, 0, 4, 2))
    assert surface.format.name == new and abs(surface.to_image().getpixel((1, 1))[3] - color[3]) < 32


def test_indices_survive_so_that_dyes_work(dats, tmp_path):
    assert painted(dats, tmp_path, DYED, "blue", (3, 0, 4, 1)).data == struct.pack("<4H", 8, 1000, 1000, 1001)
    assert painted(dats, tmp_path, DYED, "red", (3, 0, 4, 1)).data == struct.pack("<4H", 8, 1000, 1000, 1000)


def test_a_colour_outside_the_palette_is_refused_by_name(dats, tmp_path):
    with pytest.raises(ModError, match=r"0600F000.png: palette 0x0400F000 lacks these colours: #FE0000 \(at 2,0\)"):
        painted(dats, tmp_path, DYED, "#FE0000", (2, 0, 4, 1))
    surface = painted(dats, tmp_path, DYED, "#FE0000", (2, 0, 4, 1), {"formats": {"0600F000": "r8g8b8"}})
    assert (surface.format.name, surface.to_image().getpixel((2, 0))) == ("R8G8B8", (254, 0, 0, 255))


def test_recolouring_a_palette_leaves_its_exported_pictures_alone(dats, tmp_path):
    files = {"0600F000.png": load_image(dats, DYED), "0400F000.json": {"fields": {"id": PALETTE, "colors": [1] * 1002}}}
    assert changes_of(dats, write_mod(tmp_path, files)) == {("portal", PALETTE): "changed"}


def test_a_font_is_edited_through_its_sheet(sample, tmp_path):
    sheet_id = sample.load(Font, 0x40000000).foreground
    sheet, one, other = (load_image(sample, sheet_id) for _ in range(3))
    one.paste("white", (0, 0, 3, 3))
    other.paste("gray", (0, 0, 3, 3))
    mod = write_mod(tmp_path, {"40000000.png": one, f"{sheet_id:08X}.png": sheet})
    assert changes_of(sample, mod) == {("portal", sheet_id): "changed"}
    assert load_image(modded(sample, mod), sheet_id) == one
    with pytest.raises(ModError, match="also changes image"):
        load_image(modded(sample, write_mod(mod, {f"{sheet_id:08X}.png": other})), sheet_id)


def wav(width, frames):
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, width, 22050, 0, "NONE", ""))
        writer.writeframes(frames)
    return file.getvalue()


def test_sounds(dats, tmp_path):
    def load(name, data):
        return modded(dats, write_mod(tmp_path / name[-3:], {name: data})).load(Wave, SOUND)

    assert load("0A00F000.wav", wav(2, b"abcd") + b"LIST\0\0\0\0") == Wave.from_pcm(SOUND, b"abcd", 22050)
    assert load("0A00F000.wav", wav(3, b"-ab-cd")) == Wave.from_pcm(SOUND, b"abcd", 22050)
    frame = bytes.fromhex("fffb90c0").ljust(417, b"\1")  # 128 kbit/s, 44.1 kHz, mono
    sound = load("0A00F000.mp3", b"ID3\3\0\0\0\0\0\2hi" + frame)
    assert sound.data == frame and struct.unpack("<2H2I4HI3H", sound.header)[:4] == (MP3, 1, 44100, 16000)
    for name, data, cause in ("wav", wav(2, b"abcd")[:-1], "cut off"), ("mp3", b"OggS", "not an MP3"):
        with pytest.raises(ModError, match=cause):
            load(f"0A00F000.{name}", data)


def test_an_image_in_both_dats_is_exported_and_edited_apart(acdream, dats, tmp_path):
    twin = RenderSurface.from_image(DYED, Image.new("RGB", (8, 8), "red"))
    texture = SurfaceTexture(0x0500F000, [DYED])
    both = modified_copy(dats.path, tmp_path / "both", portal={texture.id: texture}, highres={DYED: twin})
    mod = tmp_path / "mod"
    assert acdream("export", "0500F000", "--textures", "--dats", both, "-o", mod).status == 0
    assert sorted(path.relative_to(mod).as_posix() for path in mod.rglob("*.png")) == [
        "0600F000.png",
        "highres/0600F000.png",
    ]
    assert changes_of(open_dats(both), mod) == {}
    write_mod(mod, {"highres/0600F000.png": Image.new("RGB", (8, 8), "teal")})
    assert changes_of(open_dats(both), mod) == {("highres", DYED): "changed"}
