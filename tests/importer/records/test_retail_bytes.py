"""What other readers report of the retail dats, where it differs from what ACE's loader would suggest."""

import io
import struct

import pytest
from PIL import Image

from importer.dat import open_dats
from importer.records.binary import decode, encode
from importer.records.cell import LandBlock
from importer.records.image import PixelFormat, RenderSurface
from importer.records.input_maps import ActionMap
from importer.records.materials import MaterialModifier
from importer.records.particles import PhysicsScript
from importer.records.spells import SpellTable
from tests.support.dats.copies import modified_copy


def test_a_tweaked_sound_stores_its_probability_before_its_priority():
    data = struct.pack("<2Id3I3f", 0x33000001, 1, 0.0, 21, 0, 0x0A000002, 0.25, 3.0, 0.5)
    hook = decode(PhysicsScript, data).steps[0].hook
    assert (hook.probability, hook.priority, hook.volume) == (0.25, 3.0, 0.5)


def test_a_material_modifier_keeps_the_bytes_that_no_one_has_explained():
    data = bytes.fromhex("00000017 00000000 c0ffee")
    assert decode(MaterialModifier, data).rest == b"\xc0\xff\xee"
    assert encode(decode(MaterialModifier, data)) == data


def test_an_action_map_counts_its_buckets_and_its_actions_hold_a_list():
    action = "00000000 00 07000000 01000000 63000000 09000000 0a000000 0b000000"
    record = decode(ActionMap, bytes.fromhex(f"00000026 80bf01 03000000 0b01 04000000 {action} 05000023 0100"))
    assert (record.input_maps[3][4].unused, record.input_maps[3][4].description) == ([0x63], 11)
    record.input_maps |= {key: {} for key in range(10, 400)}
    assert encode(record)[4:8].hex() == "81878187"


def test_spell_sets_are_written_with_whole_counts():
    data = encode(SpellTable(sets={5: {2: [77]}}))
    assert struct.unpack_from("<6I", data, 8) == (1, 5, 1, 2, 1, 77)


def image(width, height, pixel_format, data):
    head = struct.pack("<6I", 0x06000001, 6, width, height, pixel_format, len(data))
    return decode(RenderSurface, head + data).to_image()


def test_a_compressed_image_is_sized_by_the_pixel_not_the_block():
    assert image(2, 2, PixelFormat.DXT1, b"\0\xf8").tobytes() == bytes((255, 0, 0, 255)) * 4


@pytest.mark.parametrize(
    ("number", "stored", "pixel"),
    [
        (24, "1f7c", (255, 0, 255, 255)),
        (25, "e003", (0, 255, 0, 0)),
        (25, "00fc", (255, 0, 0, 255)),
        (30, "2301", (17, 34, 51, 255)),
        (32, "01020304", (1, 2, 3, 4)),
        (33, "01020304", (1, 2, 3, 255)),
    ],
)
def test_formats_that_the_game_accepts_and_only_mods_use(number, stored, pixel):
    assert image(1, 1, number, bytes.fromhex(stored)).getpixel((0, 0)) == pixel


def test_a_progressive_jpeg_with_no_size_in_its_header():
    Image.new("RGB", (16, 8), (200, 40, 40)).save(file := io.BytesIO(), "JPEG", progressive=True)
    picture = image(0, 0, PixelFormat.JPEG, file.getvalue())
    assert (picture.size, picture.getpixel((3, 3))) == ((16, 8), pytest.approx((200, 40, 40, 255), abs=4))


def test_an_empty_cell_record_counts_as_absent(conformance_dir, tmp_path):
    with open_dats(modified_copy(conformance_dir, tmp_path / "set", cell={0x0101FFFF: b""})) as dats:
        assert dats.get(LandBlock, 0x0101FFFF) is None
