"""Bytes to record to JSON and back, and construct's reading against the generated one."""

import json
import random
import struct
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from client.net import messages as m
from importer.codec import READ_ERRORS, DecodeError, FieldError, class_codec
from importer.codec.interpreter import interpret
from importer.codec.json_data import from_json, json_schema, to_json
from importer.errors import FormatError
from importer.records.binary import decode, encode
from importer.records.cell import LandBlockInfo
from importer.records.input_maps import ActionMap
from importer.records.iteration import Iteration
from importer.records.language import LanguageString
from importer.records.mappers import EnumMapper
from importer.records.objdesc import ObjDesc
from importer.records.registry import TYPES_BY_NAME
from importer.records.setup import Light
from importer.records.spells import SpellComponentTable
from importer.records.strings import StringEntry
from importer.records.tables import BadDataTable, Emote
from importer.toolkit.lookup import Selection
from importer.toolkit.plain import from_plain, to_plain
from tests.support.dats.fuzzing import damaged
from tests.support.net.messages import invent

PINNED = json.loads((Path(__file__).parents[3] / "fixtures" / "pinned_records.json").read_text("utf-8"))


def through_json(value):
    return from_json(type(value), json.loads(json.dumps(to_json(value), allow_nan=False)))


def stored_records(dats):
    for stored in Selection().records(dats):
        if (record := stored.decode(dats)) is not None:
            yield record, stored.read()


@pytest.fixture(scope="module")
def examples(conformance):
    """The pinned records and the conformance set's, by class."""
    found = {}
    for record, data in stored_records(conformance):
        found.setdefault(type(record), []).append(data)
    for name, pinned in PINNED.items():
        found.setdefault(TYPES_BY_NAME[name].record_class(), []).append(bytes.fromhex(pinned["hex"]))
    return {cls: sorted(stored, key=len) for cls, stored in found.items()}


def test_every_record_comes_back_from_json_byte_for_byte(conformance, sample, examples):
    kinds = conformance.property_kinds
    records = [(decode(cls, data, lambda: kinds), data) for cls, stored in examples.items() for data in stored]
    for record, data in *records, *stored_records(sample):
        assert encode(through_json(record)) == data, (type(record), data[:4].hex())


def test_each_type_meets_its_schema_and_a_stray_key_does_not(conformance, examples):
    for cls, stored in examples.items():
        validator = Draft202012Validator(json_schema(cls))
        plain = to_plain(decode(cls, stored[len(stored) // 2], lambda: conformance.property_kinds))
        validator.validate(plain)
        assert not validator.is_valid(plain | {"stray": 1})
    Draft202012Validator.check_schema(json_schema(TYPES_BY_NAME["LayoutDesc"].record_class()))


def readings(cls, data, at):
    """What the generated reader and construct each make of the bytes. JSON, because NaN does not equal itself."""
    try:
        value, end = class_codec(cls).read(data, at)
        fast = to_json(value), end
    except READ_ERRORS:
        fast = None
    try:
        value, end = interpret(cls, data, at)
        return fast, (to_json(value), end)
    except DecodeError as error:
        assert 0 <= error.offset <= len(data)
        return fast, None


def test_construct_and_the_generated_readers_agree(examples):
    chance, outcomes = random.Random(5), set()
    cases = [(cls, stored[0], 0) for cls, stored in examples.items() if not hasattr(cls, "read")]
    for cls in m.MESSAGES.values():
        data = m.encode_message(invent(cls, chance))
        cases.append((cls, data, m.read_header(data).size))
    for cls, data, at in cases:
        for attempt in data, *(data[:at] + damaged(data[at:], chance) for _ in range(5) if len(data) > at + 4):
            fast, slow = readings(cls, attempt, at)
            assert fast == slow, (cls, attempt.hex())
            outcomes.add(fast is None)
    assert outcomes == {True, False}


def test_what_reads_after_damage_writes_back_to_the_same_record(conformance, examples):
    chance, kinds, survivors = random.Random(6), conformance.property_kinds, 0
    for cls, stored in examples.items():
        for _ in range(12):
            try:
                record = decode(cls, damaged(stored[0], chance), lambda: kinds)
            except FormatError:
                continue
            survivors += 1
            again = decode(cls, encode(through_json(record)), lambda: kinds)
            assert to_plain(again, storage=False) == to_plain(record, storage=False)
    assert survivors > 100


@pytest.mark.parametrize(
    "bits", [0x80000000, 0x7F800000, 0xFF800000, 0x7FC00000, 0xFFC00000, 0xFFFFFFFF, 0x7FC12345, 1]
)
def test_odd_floats_keep_their_bits(bits):
    data = bytes(40) + struct.pack("<I", bits)
    assert encode(through_json(decode(Light, data))) == data


EVERY_BYTE = bytes(range(256)).hex()


@pytest.mark.parametrize(
    ("cls", "text"),
    [
        (LanguageString, f"01000031 8100 {EVERY_BYTE}"),
        (EnumMapper, "01000022 00000000 0001 07000000 05 818d8f909d"),
        (Emote, f"0001 {EVERY_BYTE} 0000 ffff 00000100 {'81' * 0x10000} 0000"),
        (SpellComponentTable, f"0f00000e 01002000 03000000 0001 {EVERY_BYTE} 0000 {'00' * 28}"),
        (StringEntry, "00000000 01000000 02 00d8 4100 00000000 00"),  # Half of a surrogate pair.
        (ObjDesc, "11000002 00 0080d460 01 d460"),  # One id, in its long and short forms.
        (Iteration, "05000000 fdffffff 01000000 07000000 09000000"),
        (LandBlockInfo, "feffb4a9 00000000 00000000 0000 0100 0000 0800"),  # An empty table that is stored.
        (BadDataTable, "1a00000e 0200 0001 09000000 01000000 02000000 01000000"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_awkward_bytes_come_back(cls, text):
    assert encode(through_json(decode(cls, data := bytes.fromhex(text)))) == data


@pytest.mark.parametrize(("head", "tail"), [("b1f70000 00000000 15000000", ""), ("e0f70000", "00000000")])
def test_every_byte_of_a_message_string_comes_back(head, tail):
    data = bytes.fromhex(f"{head} 0001 {EVERY_BYTE} 0000 {tail}")
    message = m.decode_message(data, from_client=not tail, exact=True)
    assert m.encode_message(message) == m.encode_message(through_json(message)) == data


def test_a_model_desc_is_stored_as_an_obj_desc():
    data = bytes.fromhex("11010101 7e00 b002 18 08 10 9800 fd11 10 0180 4523")
    ours, theirs = decode(m.ModelDesc, data), decode(ObjDesc, data)
    assert (ours.base_palette, ours.palettes, ours.textures, ours.parts) == (
        (theirs.palette_id, theirs.sub_palettes, theirs.texture_changes, theirs.part_changes)
    )
    assert ours.parts[0].model == 0x01012345
    assert encode(ours) == encode(theirs) == data


def test_buckets_are_optional_and_stay_valid_as_a_table_grows():
    plain = to_plain(decode(ActionMap, bytes.fromhex("00000026 0201 03000000 0100 05000023 0000")))
    assert plain["$buckets"] == {"input_maps": 2}
    assert encode(from_plain(ActionMap, plain))[4:6] == b"\2\1"
    plain["input_maps"] |= {str(key): {} for key in range(10, 14)}
    assert encode(from_plain(ActionMap, plain))[4:6] == b"\5\5"

    empty = to_plain(decode(BadDataTable, bytes.fromhex("1a00000e 0000 0000")))
    assert encode(from_plain(BadDataTable, empty | {"weenies": {"1": 1}}))[4:8] == bytes.fromhex("0100 2000")
    with pytest.raises(FieldError, match="weenies: the value does not fit"):
        from_plain(BadDataTable, empty | {"$buckets": {"weenies": 70_000}})
