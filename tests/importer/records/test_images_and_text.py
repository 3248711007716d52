"""Images, palettes, fonts and strings, against what ACE's loader makes of the conformance dats."""

import hashlib
import json
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from importer.dat.images import load_image
from importer.dat.strings import resolve_string
from importer.errors import FormatError
from importer.records.binary import decode, encode
from importer.records.font import Font
from importer.records.image import PixelFormat, RenderSurface
from importer.records.palette import Palette
from importer.records.properties import StringInfo
from importer.records.strings import StringEntry, StringTable, string_key


def expected(folder, dat, record_id):
    return json.loads((folder / "expected" / dat / f"{record_id:08X}.json").read_text(encoding="utf-8"))


def test_every_conformance_image_has_the_expected_pixels(conformance, conformance_dir):
    truth = json.loads((conformance_dir / "truth.json").read_text())["surfaces"]
    assert sum(map(len, truth.values())) == len(conformance.ids(RenderSurface))
    for dat, surfaces in truth.items():
        for name, facts in surfaces.items():
            image = load_image(conformance, int(name, 16))
            assert image.size == (facts["width"], facts["height"])
            if facts["format"] == "JPEG":
                with Image.open(conformance_dir / "expected" / "png" / dat / f"{name[2:]}.png") as theirs:
                    assert np.abs(np.asarray(image, int) - np.asarray(theirs.convert("RGBA"), int)).mean() < 2
            else:
                wanted = facts["sha256_alt" if facts["format"] == "R5G6B5" else "sha256"]
                assert hashlib.sha256(image.tobytes()).hexdigest() == wanted, name


def test_conformance_palettes_fonts_and_strings_equal_their_expected_values(conformance, conformance_dir):
    for palette_id in conformance.ids(Palette):
        assert conformance.load(Palette, palette_id).colors == expected(conformance_dir, "portal", palette_id)["Colors"]
    for font_id in conformance.ids(Font):
        font, theirs = conformance.load(Font, font_id), expected(conformance_dir, "portal", font_id)
        # ACE reads the three signed offsets as unsigned bytes.
        assert [[*glyph[:5], *(offset & 0xFF for offset in glyph[5:])] for glyph in font.glyphs] == [
            list(glyph.values()) for glyph in theirs.pop("CharDescs")
        ]
        assert ["Font", *font[:3], len(font.glyphs), *font[4:]] == list(theirs.values())
    for table_id in conformance.ids(StringTable):
        theirs = expected(conformance_dir, "local", table_id)["StringTableData"]
        assert conformance.load(StringTable, table_id).entries == {
            entry["Id"]: StringEntry(entry["Strings"], entry["Comments"]) for entry in theirs
        }


@pytest.mark.parametrize("record_class", [RenderSurface, Palette, Font, StringTable])
def test_conformance_records_survive_being_written(conformance, record_class):
    records = [conformance.load(record_class, record_id) for record_id in conformance.ids(record_class)]
    assert records
    assert [decode(record_class, encode(record)) for record in records] == records


@pytest.mark.parametrize("pixel_format", [f for f in PixelFormat if f.name not in ("P8", "INDEX16")], ids=repr)
def test_a_picture_survives_each_format(pixel_format):
    color = (90, 90, 90, 255) if pixel_format.name in ("A8", "LSCAPE_ALPHA") else (200, 100, 34, 255)
    surface = RenderSurface.from_image(0x06000001, Image.new("RGBA", (6, 5), color), pixel_format)
    image = decode(RenderSurface, encode(surface)).to_image()
    assert image.size == (6, 5)
    assert np.abs(np.asarray(image, int) - color).max() <= 8


def test_clip_maps_and_palette_overrides():
    palette = Palette(0x04000001, [0xFF000000 + index for index in range(300)])
    indices = Image.fromarray(np.array([[7, 8, 299, 300]], np.uint16))
    surface = RenderSurface.from_image(0x06000001, indices, PixelFormat.INDEX16, palette.id)
    dyed = Palette(0x04000002, [0xFFFF0000] * 9 + palette.colors[9:]).bgra()
    assert np.asarray(surface.to_image(palette))[0, 0].tolist() == [0, 0, 7, 255]
    assert np.asarray(surface.to_image(dyed, clip_map=True))[0].tolist() == [
        [0, 0, 0, 0],
        [255, 0, 0, 255],
        [0, 1, 43, 255],
        [0, 0, 0, 0],
    ]


@pytest.mark.parametrize(
    ("size", "pixel_format", "data", "cause"),
    [
        ((100_000, 1), PixelFormat.A8, b"", "outside the limit"),
        ((8, 8), PixelFormat.DXT1, bytes(31), "needs 32 bytes, but has 31"),
        ((1, 1), 77, b"x", "PixelFormat 77 is unknown, in format"),
        ((0, 0), PixelFormat.JPEG, b"\xff\xd8\xff cut", "JPEG cannot be decoded"),
    ],
)
def test_a_bad_image_is_refused_with_its_cause(size, pixel_format, data, cause):
    with pytest.raises(FormatError, match=cause):
        decode(RenderSurface, struct.pack("<6I", 1, 6, *size, pixel_format, len(data)) + data).to_image()


def test_string_keys_match_retail():
    names = "CUR", "PLAYER", "ID_Ellipsis", "ID_Vitals_VitalBarLabel"
    assert [string_key(name) for name in names] == [0x48A2, 0x05506DA2, 0x037DDBC3, 0x059385AC]


def test_escapes_marks_and_variables():
    entry = StringEntry([r"\qHi\q[m]  \[", r"\]\nbye \z"], [string_key("WHO")])
    assert entry.text({"WHO": r"[a\n]"}) == '"Hi" [[a\\n]]\nbye \\z'
    assert StringEntry.from_template("{CUR}/{MAX}").text({"CUR": 3}) == "3/"
    assert StringEntry.from_template("of {CUR}").text() == "of {0x000048A2}"


@given(st.text('ab[]!}#\\|^$"\n\tnq'))
def test_any_plain_text_survives_escaping(text):
    assert StringEntry.from_template(text).text() == text


def test_string_references(conformance):
    assert resolve_string(conformance, StringInfo(688326, 0x23000001)) == "Mame Vali"
    assert resolve_string(conformance, StringInfo(literal="as is")) == "as is"
    assert resolve_string(conformance, StringInfo(1, 0x23000001)) is None
    assert resolve_string(conformance, StringInfo()) is None
