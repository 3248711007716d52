"""After any saves, a set that has been reloaded reads as one that is newly opened."""

import random
import struct
from dataclasses import replace

import pytest
from PIL import Image

from importer.errors import AcdreamError
from importer.layout.names import STATE_NAMES_ID
from importer.records.binary import encode
from importer.records.font import Font
from importer.records.image import PixelFormat, RenderSurface
from importer.records.layout import ElementDesc, LayoutDesc, StateDesc
from importer.records.mappers import EnumMapper
from importer.records.palette import Palette
from importer.toolkit.export import convert
from importer.toolkit.lookup import locate
from tests.support.dats.mods import modded, write_mod

IMAGE, PALETTE, LAYOUT = 0x0600F000, 0x0400F000, 0x21000777
COLOURS = {"red": 0xFFFF0000, "blue": 0xFF0000FF, "white": 0xFFFFFFFF}


def palette(*names):
    return {f"{PALETTE:08X}.bin": encode(Palette(PALETTE, [0xFF000000] * 8 + [COLOURS[name] for name in names]))}


def image(pixel_format):
    data = {PixelFormat.P8: b"\10", PixelFormat.INDEX16: struct.pack("<H", 8)}[pixel_format]
    return {f"{IMAGE:08X}.bin": encode(RenderSurface(IMAGE, 1, 1, pixel_format, data, PALETTE))}


def picture(name):
    return {f"{IMAGE:08X}.png": Image.new("RGBA", (2, 2), name)}


def reading(dats):
    try:
        return dats.load(RenderSurface, IMAGE), dats.load(Palette, PALETTE)
    except AcdreamError:
        return None


@pytest.mark.parametrize("seed", range(3))
def test_a_picture_follows_its_palette_and_the_image_below_it(conformance, tmp_path, seed):
    generator = random.Random(seed)
    lower = write_mod(tmp_path / "lower", palette("red", "blue") | image(PixelFormat.P8))
    upper = write_mod(tmp_path / "upper", picture("red"))
    dats, compared = modded(conformance, lower, upper), 0
    reading(dats)
    for step in range(25):
        # Its length changes too, as saves within one tick of the clock are told apart only by that.
        colours = generator.sample([*COLOURS], 2)
        colours += colours[:1] * step
        saves = [
            (generator.choice((lower, upper)), palette(*colours)),
            (lower, image(generator.choice((PixelFormat.P8, PixelFormat.INDEX16)))),
            (upper, picture(generator.choice([*COLOURS]))),
        ]
        for folder, files in generator.sample(saves, generator.randint(1, 2)):
            write_mod(folder, files)
        dats.reload()
        with modded(conformance, lower, upper) as fresh:
            expected = reading(fresh)
        assert bool(dats.layers[1].problems) == (expected is None)
        if expected:
            assert reading(dats) == expected
            compared += 1
    assert compared > 8


def test_a_layout_follows_the_names_that_it_is_written_with(sample, tmp_path):
    def names(number):
        return {f"{STATE_NAMES_ID:08X}.bin": encode(EnumMapper(STATE_NAMES_ID, {number: "Glowing"}))}

    element = ElementDesc(0x10000777, type=3, states={5: StateDesc(5)})
    stored = write_mod(
        tmp_path / "a", names(5) | {f"{LAYOUT:08X}.bin": encode(LayoutDesc(LAYOUT, {element.id: element}))}
    )
    with modded(sample, stored) as dats:
        _, text = convert(dats, locate(dats, f"{LAYOUT:08X}"))
    assert b"Glowing" in text
    with modded(sample, mod := write_mod(tmp_path / "b", names(5) | {f"{LAYOUT:08X}.json": text})) as dats:
        assert [*dats.load(LayoutDesc, LAYOUT).elements[element.id].states] == [5]
        write_mod(mod, names(6))
        assert ("local", LAYOUT) in dats.reload().changed
        assert [*dats.load(LayoutDesc, LAYOUT).elements[element.id].states] == [6]


@pytest.mark.parametrize("changed", ["font", "image"])
def test_a_glyph_sheet_follows_what_is_below_it(sample, tmp_path, changed):
    font, other = (sample.load(Font, font_id) for font_id in sample.ids(Font)[:3:2])
    sheet = sample.load(RenderSurface, font.foreground)
    change, image_id = {
        "font": (font._replace(foreground=other.foreground), other.foreground),
        "image": (replace(sheet, data=bytes(len(sheet.data))), sheet.id),
    }[changed]
    folders = write_mod(tmp_path / "lower", {}), write_mod(tmp_path / "upper", {f"{font.id:08X}.png": sheet.to_image()})
    with modded(sample, *folders) as dats:
        dats.load(RenderSurface, image_id)
        write_mod(folders[0], {f"{change.id:08X}.bin": encode(change)})
        dats.reload()
        with modded(sample, *folders) as fresh:
            assert dats.load(RenderSurface, image_id) == fresh.load(RenderSurface, image_id)


def test_what_needs_a_restart_says_so(conformance, tmp_path):
    with modded(conformance, tmp_path) as dats:
        write_mod(tmp_path, {"mod.json": {"headers": {"portal": {"game_version": 7}}}})
        assert "need a restart" in str(*dats.reload().problems)
        assert dats.reload().problems == []
