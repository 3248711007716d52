"""The world records and game tables, against ACE.DatLoader's readings and against damage."""

import json
import random
import struct
import wave
from io import BytesIO
from pathlib import Path

import pytest

from importer.codec import Reader
from importer.errors import FormatError
from importer.records import bsp, hooks
from importer.records.binary import decode, encode
from importer.records.chargen import CharGen
from importer.records.geometry import Plane, Sphere
from importer.records.gfxobj import GfxObj
from importer.records.particles import PhysicsScript
from importer.records.properties import DBProperties, PropertyKind
from importer.records.registry import RECORD_TYPES, TYPES_BY_NAME
from importer.records.skills import Formula, SkillTable
from importer.records.sound import Wave
from importer.records.spells import SpellComponentTable, SpellTable
from importer.records.surface import PalSet
from importer.records.tables import MenuEntry, ObjectHierarchy
from importer.steps import finish
from importer.toolkit.lookup import Selection
from importer.toolkit.plain import to_plain
from importer.toolkit.uses import used_ids
from tests.support.dats.ace_json import as_ace
from tests.support.dats.fuzzing import damaged

WORLD_TYPES = {
    *("GfxObj", "Setup", "Animation", "MotionTable", "Surface", "SurfaceTexture", "Environment", "Scene", "Region"),
    *("LandBlock", "LandBlockInfo", "EnvCell", "Iteration"),
}
# Bytes with a different value in every field, for the types that the conformance set lacks. ACE.DatLoader read each
# to its last byte with the values in the same fields, except input maps and materials, for which it has no reader.
PINNED = json.loads((Path(__file__).parents[3] / "fixtures" / "pinned_records.json").read_text("utf-8"))


@pytest.mark.parametrize("type_name", sorted(WORLD_TYPES))
def test_conformance_records_equal_their_expected_json(conformance, conformance_dir, type_name):
    records = list(Selection(type=TYPES_BY_NAME[type_name]).records(conformance))
    assert records
    for stored in records:
        path = conformance_dir / "expected" / stored.file.kind / f"{stored.id:08X}.json"
        expected = json.loads(path.read_text("utf-8"))
        del expected["$type"]
        record = stored.decode(conformance)
        assert as_ace(record) == expected, path.name
        assert encode(record) == stored.read()


@pytest.mark.parametrize("type_name", PINNED)
def test_pinned_bytes(type_name):
    data = bytes.fromhex(PINNED[type_name]["hex"])
    record = decode(TYPES_BY_NAME[type_name].record_class(), data)
    assert to_plain(record, storage=False) == PINNED[type_name]["fields"]
    assert encode(record) == data


def test_every_type_with_a_decoder_is_in_the_conformance_set_or_pinned(conformance):
    covered = {stored.type_name for stored in Selection().records(conformance)} | set(PINNED)
    assert {record_type.name for record_type in RECORD_TYPES if record_type.module} - covered == {"DBProperties"}


def test_db_properties(conformance):
    key = min(key for key, kind in conformance.property_kinds.items() if kind == PropertyKind.INTEGER)
    data = bytes.fromhex("00000078 00 01") + struct.pack("<2Ii", key, key, -7)
    record = decode(DBProperties, data, lambda: conformance.property_kinds)
    assert (record.properties[key].value, encode(record)) == (-7, data)


def test_a_spell_formula_is_unscrambled_with_its_text():
    spell, gate, _ = decode(SpellTable, bytes.fromhex(PINNED["SpellTable"]["hex"])).spells.values()
    assert spell.name == "Café au lait, grande"
    assert spell.components == [1, 63, 7, 25, 37, 49]
    assert (gate.portal_lifetime, gate.components) == (60.5, [])


def test_hooks_that_the_conformance_set_lacks():
    no_op = "0000000000000000 00000000 ffffffff"
    replace_with_long_id = "000000000000f03f 05000000 01000000 10 0180 4523 000000"
    script = decode(PhysicsScript, bytes.fromhex(f"01000033 02000000 {no_op} {replace_with_long_id}"))
    assert [step.hook for step in script.steps] == [
        hooks.NoOpHook(direction=-1),
        hooks.ReplaceObjectHook(16, 0x01012345, direction=1),
    ]
    with pytest.raises(FormatError, match=r"unknown hook type 27, in steps\[0\].hook \(at offset 16\)"):
        decode(PhysicsScript, bytes.fromhex("01000033 01000000 0000000000000000 1b000000 00000000"))


def deep_model(depth):
    node = bsp.leaf(0, (1,), Sphere())
    for level in range(depth - 1):
        children = (node, bsp.leaf(sphere=Sphere())) if level % 2 else (None, node)
        node = bsp.branch(Plane((0.0, 0.0, 1.0), float(level)), *children, Sphere())
    return GfxObj(0x01000001, physics_bsp=node, flags=1)


@pytest.mark.parametrize("depth", [193, bsp.MAX_DEPTH])
def test_deep_trees_are_read_and_shown(depth):
    data = encode(deep_model(depth))
    model = decode(GfxObj, data)
    assert encode(model) == data
    assert sum(node.plane is not None for node in model.physics_bsp.walk()) == depth - 1
    assert json.dumps(to_plain(model), indent=1).count('"plane": {') == depth - 1


def test_nesting_past_the_limits_is_refused():
    with pytest.raises(FormatError, match="deeper than the limit of 256"):
        decode(GfxObj, encode(deep_model(bsp.MAX_DEPTH + 1)))
    menu = MenuEntry("leaf")
    for _ in range(40):
        menu = MenuEntry("branch", 0, [menu])
    with pytest.raises(FormatError, match="deeper than the limit of 32"):
        decode(ObjectHierarchy, encode(ObjectHierarchy(0x0E00000D, menu)))


def test_a_portal_node_outside_a_drawing_tree_has_no_trailer():
    data = b"TROP" + struct.pack("<4f", 0, 0, 1, 2) + b"FAEL\1\0\0\0" + b"FAEL\2\0\0\0"
    node = finish(bsp.read_tree(reader := Reader(data), bsp.Tree.CELL))
    assert (node.positive.leaf_index, node.negative.leaf_index, reader.remaining) == (1, 2, 0)
    bsp.write_tree(out := bytearray(), node, bsp.Tree.CELL)
    assert out == data


@pytest.mark.parametrize(
    ("record_class", "text", "cause"),
    [
        (PalSet, "0100000f ffffffff", "a count of 4294967295 is impossible with 0 bytes left"),
        (PalSet, "0100000f 00000000 00", "1 bytes are left over after the PalSet"),
        (GfxObj, "01000001 00000000 00 02000000 00000000", "unknown vertex type 2"),
        (GfxObj, "01000001 00000000 00 01000000 ffffff7f", "a count of 2147483647 is impossible"),
        (
            GfxObj,
            "01000001 01000000 00 01000000 00000000 00 45504f4e",
            r"unknown BSP node tag 0x4E4F5045, in physics_bsp .at offset 18",
        ),
        (CharGen, "0200000e 0200000e ffffffff", "a count of 1073741823 is impossible"),
        (
            SkillTable,
            "0400000e 01002000 06000000 00000000 00000000 0100",
            "after 22 bytes, in skills.6.icon_id",
        ),
    ],
)
def test_bad_bytes_are_refused_with_their_cause(record_class, text, cause):
    with pytest.raises(FormatError, match=cause):
        decode(record_class, bytes.fromhex(text))


def test_a_wave_becomes_a_file_that_python_plays_and_mp3_is_left_alone():
    suffix, data = Wave.from_pcm(0x0A000001, b"\1\2\3\4", 11_025).to_file()
    with wave.open(BytesIO(data)) as sound:
        assert (suffix, sound.getframerate(), sound.readframes(9)) == (".wav", 11_025, b"\1\2\3\4")
    assert Wave(0x0A000002, b"\x55\0" + bytes(28), b"\xff\xfbframes").to_file() == (".mp3", b"\xff\xfbframes")


def test_formulas_round_halves_up():
    attribute = {2: 45, 5: 60}.get
    formulas = Formula(0, 1, 0, 2, 2), Formula(0, 1, 1, 4, 2, 5), Formula()
    assert [formula.apply(attribute) for formula in formulas] == [23, 26, 0]


def test_shades_pick_palettes():
    assert [PalSet(0, [1, 2, 3]).pick(shade) for shade in (0, 0.34, 1, 1.1)] == [1, 2, 3, 0]


def test_every_decoder_reads_or_refuses_damaged_bytes(conformance):
    examples = [(TYPES_BY_NAME[name], bytes.fromhex(pinned["hex"])) for name, pinned in PINNED.items()]
    for record_type in RECORD_TYPES:
        by_size = sorted(Selection(type=record_type).records(conformance), key=lambda stored: stored.entry.size)
        examples += [(record_type, stored.read()) for stored in by_size[len(by_size) // 2 :][:2]]
    generator, refused = random.Random(3), 0
    for record_type, data in examples:
        for _ in range(72):
            try:
                record = decode(
                    record_type.record_class(), damaged(data, generator), lambda: conformance.property_kinds
                )
            except FormatError:
                refused += 1
            else:
                json.dumps([to_plain(record), used_ids(record)], allow_nan=False)
    assert refused > 12 * len(examples)


def test_the_samples_professions_are_affordable_and_its_spells_have_components(sample):
    skills = sample.load(SkillTable, SkillTable.ID).skills
    for heritage in sample.load(CharGen, CharGen.ID).heritages.values():
        costs = {number: (skill.trained_cost, skill.specialized_cost) for number, skill in skills.items()}
        costs |= {c.skill: (c.trained_cost, c.trained_cost + c.specialized_cost) for c in heritage.skill_costs}
        for template in heritage.templates[1:]:
            spent = sum(costs[n][0] for n in template.trained_skills) + sum(
                costs[n][1] for n in template.specialized_skills
            )
            body = template.strength + template.endurance + template.coordination + template.quickness
            assert (spent, body + template.focus + template.willpower) == (52, 330), template.name
    components = sample.load(SpellComponentTable, SpellComponentTable.ID).components
    for spell in sample.load(SpellTable, SpellTable.ID).spells.values():
        assert len(spell.components) == 5
        assert set(spell.components) <= set(components)
