"""Names for the numbers in messages, and the list of opcodes that have no declaration."""

from typing import get_args

import pytest

from client.net import messages as m
from client.net.messages.fields import OBJECTS, Named
from importer.codec import split, steps_of
from importer.records.spells import SpellTable
from tests.support.net.captures import captured

NAMER = m.Namer({7: "Drudge"}.get)


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (m.PublicUpdateInt(1, 7, 2, 3), {"guid": "0x00000007 (Drudge)", "key": "CreatureType", "value": "Drudge"}),
        (m.PrivateUpdateInt(1, 99999, 3), {"key": 99999, "value": 3}),
        (m.PrivateRemoveBool(1, 3), {"key": "Locked"}),
        (m.PrivateUpdateDataId(1, 28, 2), {"key": "Spell", "value": "0x00000002 (StrengthSelf1)"}),
        (m.SetState(8, 0x80000408, 1, 1), {"guid": "0x00000008", "state": "ReportCollisions|Gravity|0x80000000"}),
        (m.Sound(7, 0x8C), {"sound": "WieldObject"}),
        (m.Appraisal(7, ints={1: 6, 5: 50}), {"ints": {"ItemType": "Vestements", "EncumbranceVal": 50}}),
        (m.Appraisal(7, spells=[0x80000002]), {"spells": ["0x80000002 (StrengthSelf1)"]}),
    ],
)
def test_numbers_are_shown_by_name(message, expected):
    fields = m.named_fields(message, NAMER)
    assert {name: fields[name] for name in expected} == expected


def test_motions_are_named_whole_or_by_their_low_half():
    state = m.named_fields(m.UpdateMotion(7, 1, 1, 1, False, m.Motion(state=m.MotionState(0x3D, 7))))["motion"]["state"]
    assert (state["style"], state["forward_command"], state["turn_command"]) == ("NonCombat", "RunForward", 0)
    assert m.named_fields(m.DoMovementCommand(0x45000005))["motion"] == "WalkForward"


def test_an_enchantments_stat_is_named_by_its_type():
    for stat_type, name in (0x9001, "Self"), (0x9010, "MeleeDefense"):
        message = m.UpdateEnchantment(m.Enchantment(2, stat_type=stat_type, stat_key=6))
        assert m.named_fields(message)["enchantment"]["stat_key"] == name


def test_spells_have_the_names_in_the_dats(sample):
    spell_id, spell = next(iter(sample.load(SpellTable, SpellTable.ID).spells.items()))
    assert m.named_fields(m.CastUntargeted(spell_id), m.Namer(dats=sample)) == {"spell": f"{spell_id} ({spell.name})"}


def test_guids_are_found_at_any_depth():
    assert m.guids_in(m.ViewContents(1, [m.ContentEntry(2), m.ContentEntry(0)])) == {1, 2}
    assert m.guids_in(m.PlayerDescription(guids={25: 9}, data_ids={1: 8})) == {9}


def test_every_property_in_real_appraisals_has_a_name():
    messages = [m.decode_message(data) for _, data in captured("asheron-rs/wield_unwield")]
    appraisals = [m.named_fields(message) for message in messages if isinstance(message, m.Appraisal)]
    keys = {key for fields in appraisals for table in m.PROPERTY_NAMES for key in fields.get(table, ())}
    assert len(keys) > 40 and not any(key.isdigit() for key in keys)


def tables_under(annotation):
    bare, extras = split(annotation)
    yield from (extra.table for extra in extras if isinstance(extra, Named) and isinstance(extra.table, str))
    declared = hasattr(bare, "__dataclass_fields__") or hasattr(bare, "_fields")
    for part in [step.annotation for step in steps_of(bare) if step.annotation] if declared else get_args(bare):
        yield from tables_under(part)


def test_every_table_that_a_field_names_exists():
    tables = {table for cls in m.MESSAGES.values() for table in tables_under(cls)} - {OBJECTS}
    assert len(tables) > 50 and all(map(m.name_table, tables))


def test_the_only_codes_of_aces_left_undeclared_are_those_that_it_has_no_body_for():
    def undeclared(table, opcode):
        declared = {key[1] if opcode is None else key[2] for key in m.MESSAGES if opcode in (None, key[1])}
        return {name for code, name in m.name_table(table).items() if code not in declared}

    assert undeclared("GameEventType", m.EVENT) == {"Emote"}
    assert undeclared("GameMessageOpcode", None) == {"None", "DDD_BeginPullDDD", "DDD_IterationData"}
    assert undeclared("GameActionType", m.ACTION) == {
        "TurnTo", "ForceObjectDescSend", "ObjectCreate", "ObjectDelete", "MovementEvent", "ApplySoundEffect",
        "ApplyVisualEffect",
    }  # fmt: skip
