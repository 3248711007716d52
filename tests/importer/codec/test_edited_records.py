"""Records as a modder changes them, in JSON or in Python."""

import copy
import pickle
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from importer.codec import FieldError
from importer.records import bsp
from importer.records.animation import Animation
from importer.records.binary import decode, encode
from importer.records.cell import EnvCell, LandBlock
from importer.records.geometry import Frame, Plane
from importer.records.gfxobj import GfxObj
from importer.records.hooks import NoOpHook
from importer.records.image import PixelFormat, RenderSurface
from importer.records.language import LanguageString
from importer.records.layout import ElementDesc, LayoutDesc, StateDesc
from importer.records.mesh import NO_FRONT_UVS, Polygon
from importer.records.objdesc import ObjDesc, PartChange
from importer.records.palette import Palette
from importer.records.particles import PhysicsScript
from importer.records.properties import Property, PropertyKind
from importer.records.region import HAS_SKY, Region
from importer.records.setup import HAS_SCALES, Placement, Setup
from importer.records.skills import ExperienceTable
from importer.records.spells import Spell, SpellTable
from importer.records.surface import Surface
from importer.toolkit.plain import from_plain, to_plain


def hook(**fields):
    return {"id": 1, "steps": [{"time": 0, "hook": fields}]}


def element(**fields):
    return {"id": 1, "elements": {"0x10": {"id": 16} | fields}}


def with_property(kind, value):
    return element(base_state={"properties": {"2": {"id": 2, "kind": kind, "value": value}}})


@pytest.mark.parametrize(
    ("cls", "plain", "message"),
    [
        (Setup, [], "expected an object, not a list"),
        (Setup, {}, "id: missing"),
        (Setup, {"id": 1, "hieght": 2}, "hieght: unknown key; did you mean height?"),
        (Setup, {"id": 1, "height": "2"}, "height: expected a number, not '2'"),
        (Setup, {"id": 1, "height": 1e39}, "height: 1e+39 is out of range for a 32-bit float"),
        (Setup, {"id": 1, "part_ids": [1, True]}, "part_ids[1]: expected a whole number, or hex text"),
        (Setup, {"id": 1, "part_ids": ["01000001"]}, "part_ids[0]: expected a whole number, or hex text"),
        (Setup, {"id": -1}, "id: -1 is out of range: it must be from 0 to 4294967295"),
        (
            Setup,
            {"id": 1, "lights": {"0": {"frame": {"origin": [1, 2]}}}},
            "lights.0.frame.origin: needs a length of 3",
        ),
        (Setup, {"id": 1, "lights": {"1": {}, "0x1": {}}}, "lights.0x1: the key 1 is given twice"),
        (PhysicsScript, hook(), "steps[0].hook.$type: missing"),
        (PhysicsScript, hook(**{"$type": "SoundHok"}), "steps[0].hook.$type: unknown type 'SoundHok'; did you mean So"),
        (PhysicsScript, hook(**{"$type": "SoundHook"}), "steps[0].hook.wave_id: missing"),
        (LanguageString, {"id": 1, "text": "a\u4e16"}, "text: '\u4e16' is not in Windows-1252"),
        (LayoutDesc, element(x=2**31), "elements.0x10.x: 2147483648 is out of range"),
        (LayoutDesc, element(id=17), "elements.0x00000010.id: 0x00000011 differs from the key"),
        (LayoutDesc, with_property("BOOL", 1), "elements.0x10.base_state.properties.2.value: expected true or false"),
        (LayoutDesc, with_property("COLOUR", 1), "elements.0x10.base_state.properties.2.kind: unknown PropertyKind"),
        (GfxObj, {"id": 1, "polygons": {"3": {"vertex_ids": [70000]}}}, "polygons.3.vertex_ids[0]: 70000 is out of"),
        (Animation, {"id": 1, "part_frames": [[], [[0] * 7]]}, "part_frames: every frame must have the same number"),
        (SpellTable, {"spells": {"1": {"name": "", "scrambled_formula": []}}}, "spells.1.components: missing"),
    ],
)
def test_a_mistake_in_json_is_named_with_its_path(cls, plain, message):
    with pytest.raises(FieldError) as caught:
        from_plain(cls, plain)
    assert str(caught.value).startswith(message)


def test_json_that_the_readers_would_refuse_is_refused():
    with pytest.raises(FieldError, match="would not read back: property 0x00000002 is not in"):
        from_plain(LayoutDesc, with_property("BOOL", True), dict)
    tree = {}
    for _ in range(2000):
        tree = {"positive": tree}
    with pytest.raises(FieldError, match="nested too deeply"):
        from_plain(GfxObj, {"id": 1, "drawing_bsp": tree})


POSES = np.zeros((2, 1, 7), np.float32)
STATE = StateDesc(properties={1: Property(2, PropertyKind.BOOL, True)})


@pytest.mark.parametrize(
    ("record", "path"),
    [
        (Surface(texture_id=0x05000001), "texture_id"),
        (SpellTable(spells={7: Spell("Bolt", kind=2, duration=60.0)}), "spells.7.duration"),
        (SpellTable(spells={7: Spell("Bolt", components=[1] * 9)}), "spells.7.components"),
        (Setup(1, [1, 2], default_scales=[(1.0, 1.0, 1.0)]), "default_scales"),
        (Setup(1, [1, 2], placements={0: Placement([Frame()])}), "placements.0.frames"),
        (Animation(1, POSES, hooks={2: [NoOpHook()]}), "hooks.2"),
        (Animation(1, POSES, POSES[0]), "pos_frames"),
        (ExperienceTable(levels=[0, 1000]), "skill_credits"),
        (LandBlock(1, heights=bytes(80)), "heights"),
        (EnvCell(1, 0x0D000001, surface_ids=[0x08010000]), "surface_ids"),
        (ObjDesc(part_changes=[PartChange(0, 0x02000001)]), "part_changes[0].gfxobj_id"),
        (GfxObj(1, polygons={4: Polygon((0, 1, 2), front_uvs=(0, 0))}), "polygons.4"),
        (
            LayoutDesc(1, {5: ElementDesc(5, base_state=STATE)}),
            "elements.0x00000005.base_state.properties.0x00000001.id",
        ),
        (RenderSurface(1, 2, 2, PixelFormat.A8, b"abc"), ""),
    ],
    ids=lambda value: value if isinstance(value, str) else type(value).__name__,
)
def test_fields_that_contradict_each_other_are_refused(record, path):
    with pytest.raises(FieldError) as caught:
        encode(record)
    assert caught.value.path == path


def again(record):
    return decode(type(record), encode(record))


def test_flags_and_tags_follow_the_fields_that_they_announce():
    assert again(Setup(1, [1], flags=HAS_SCALES)).flags == 0
    assert not again(Region(sky=None)).parts & HAS_SKY
    assert again(Region(parts=0)).sky == Region().sky
    assert again(Animation(1, POSES, flags=1)).pos_frames is None
    polygon = Polygon((0, 1, 2), front_uvs=(0, 0, 1), stippling=NO_FRONT_UVS)
    tree = bsp.BspNode("BPIN", Plane((0.0, 0.0, 1.0), 0.0), negative=bsp.leaf(9))
    model = again(GfxObj(1, polygons={0: polygon}, drawing_bsp=tree))
    assert model.polygons[0].front_uvs == (0, 0, 1)
    assert (model.drawing_bsp.tag, model.drawing_bsp.positive, model.drawing_bsp.negative.leaf_index) == (
        "BpIN",
        None,
        9,
    )


def test_a_renamed_spell_keeps_its_formula(sample):
    spell = again(next(iter(sample.load(SpellTable, SpellTable.ID).spells.values())))
    formula = again(spell).components
    by_json = from_plain(Spell, to_plain(spell) | {"name": "Zap", "description": "Café"})
    by_copy = replace(again(spell), name="Zap", description="Café")
    spell.name, spell.description = "Zap", "Café"
    assert encode(spell) == encode(by_json) == encode(by_copy)
    assert again(spell).components == formula != []
    assert copy.deepcopy(again(spell)) == pickle.loads(pickle.dumps(again(spell))) == spell


def test_a_formula_with_stray_high_bits_is_kept_until_the_spell_is_changed():
    spell = Spell("Café", components=[1, 7])
    first = spell.scrambled_formula[0]
    data = encode(spell).replace(first.to_bytes(4, "little"), (first + 0x500).to_bytes(4, "little"))
    plain = to_plain(decode(Spell, data))
    assert (plain["components"], encode(from_plain(Spell, plain))) == ([1, 7], data)
    assert encode(from_plain(Spell, plain | {"name": "Dafé"})) == encode(Spell("Dafé", components=[1, 7]))


RED, GREEN, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 0, 0)
PALETTE = Palette(0x04000009, [0xFFFF0000] * 10 + [0xFF00FF00] + [0xFF0000FF] * 289 + [0xFFFFFFFF])


def picture(*pixels):
    return Image.fromarray(np.array([pixels], np.uint8))


@pytest.mark.parametrize(("pixel_format", "white"), [(PixelFormat.INDEX16, (255,) * 4), (PixelFormat.P8, GREEN)])
@pytest.mark.parametrize("mode", ["RGBA", "RGB", "P"])
def test_a_picture_takes_the_nearest_colours_of_the_palette(pixel_format, white, mode):
    source = picture(RED, (9, 240, 9, 255), (230, 255, 230, 255)).convert(mode, palette=Image.Palette.ADAPTIVE)
    surface = again(RenderSurface.from_image(1, source, pixel_format, palette=PALETTE))
    assert surface.palette_id == PALETTE.id
    assert surface.to_image(PALETTE).tobytes() == picture(RED, GREEN, white).tobytes()


def test_a_clip_map_keeps_its_holes_and_untouched_pixels_keep_their_indices():
    original = RenderSurface(1, 4, 1, PixelFormat.P8, bytes([9, 3, 9, 9]))
    edited = picture(RED, CLEAR, CLEAR, GREEN)
    options = {"palette": PALETTE, "clip_map": True}
    assert list(RenderSurface.from_image(1, edited, PixelFormat.P8, **options).data) == [8, 0, 0, 10]
    assert list(RenderSurface.from_image(1, edited, PixelFormat.P8, original=original, **options).data) == [9, 3, 0, 10]


def test_colours_are_not_mistaken_for_indices():
    with pytest.raises(FieldError, match="needs a palette"):
        RenderSurface.from_image(1, picture(RED), PixelFormat.INDEX16)
    with pytest.raises(FieldError, match="from 0 to 255"):
        RenderSurface.from_image(1, Image.fromarray(np.array([[256]], np.uint16)), PixelFormat.P8)
