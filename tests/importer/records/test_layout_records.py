"""Layouts, properties and mappers against ACE.DatLoader's reading of the conformance dats."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from importer.codec import Reader, write_compressed
from importer.errors import FormatError
from importer.records.binary import decode, encode
from importer.records.layout import LayoutDesc
from importer.records.mappers import DidMapper, EnumMapper
from importer.records.media import MEDIA_KINDS
from importer.records.properties import MasterProperty, Property, PropertyKind, read_properties
from tests.support.dats.layouts import KINDS, element

VALUE_FIELDS = {1: "Bool", 2: "Int", 4: "Float", 6: "Color", 9: "Enum", 10: "DataFile", 12: "InstanceId"}
VALUE_FIELDS |= {15: "Bitfield32", 16: "Bitfield64"}
MEDIA_FIELDS = {
    1: "FileName StretchToFullScreen",
    2: "File",
    3: "Duration DrawMode Frames",
    4: "File XHotspot YHotspot",
    5: "File DrawMode",
    6: "JumpItemIndex Probability",
    7: "MessageId Probability",
    8: "MinDuration MaxDuration",
    9: "File SType",
    10: "StateId Probability",
    11: "StartAlpha EndAlpha Duration",
}


def expected(conformance_dir, dat, record_id):
    return json.loads((conformance_dir / f"expected/{dat}/{record_id:08X}.json").read_text())


def assert_keyed(ours, theirs, assert_item):
    assert list(ours) == [int(key) for key in theirs]
    for mine, other in zip(ours.values(), theirs.values(), strict=True):
        assert_item(mine, other)


def assert_property(ours, theirs):
    assert (ours.id, ours.kind) == (theirs["Id"], theirs["PropertyType"])
    if ours.kind == PropertyKind.ARRAY:
        for mine, other in zip(ours.value, theirs["ValueArray"], strict=True):
            assert_property(mine, other)
    elif ours.kind == PropertyKind.STRUCT:
        assert_keyed(ours.value, theirs["ValueStruct"], assert_property)
    elif ours.kind == PropertyKind.VECTOR:
        assert ours.value == tuple(theirs["ValueVector"].values())
    elif ours.kind == PropertyKind.STRING_INFO:
        assert ours.value[:2] == (theirs["ValueString"]["StringId"], theirs["ValueString"]["TableId"])
    else:
        assert ours.value == theirs["Value" + VALUE_FIELDS[ours.kind]]


def assert_state(ours, theirs):
    assert (ours.id, ours.pass_to_children, ours.flags) == tuple(
        theirs[key] for key in ("StateId", "PassToChildren", "UiIncorporationFlags")
    )
    assert_keyed(ours.properties, theirs["Properties"], assert_property)
    assert [(MEDIA_KINDS[type(media)], *media) for media in ours.media] == [
        (media["Type"], *(media[key] for key in MEDIA_FIELDS[media["Type"]].split())) for media in theirs["Media"]
    ]


def assert_element(ours, theirs):
    assert_state(ours.base_state, theirs)
    keys = "ElementId Type BaseElement BaseLayout X Y Width Height ZLevel LeftEdge TopEdge RightEdge BottomEdge"
    values = *ours[:9], *ours.edges, ours.read_order, ours.default_state
    assert [(value or 0) % 2**32 for value in values] == [theirs[k] for k in f"{keys} UiReadOrder DefaultState".split()]
    assert_keyed(ours.states, theirs["States"], assert_state)
    assert_keyed(ours.children, theirs["Children"], assert_element)


def test_every_layout(conformance, conformance_dir):
    assert len(conformance.ids(LayoutDesc)) == 11
    for layout_id in conformance.ids(LayoutDesc):
        ours, theirs = conformance.load(LayoutDesc, layout_id), expected(conformance_dir, "local", layout_id)
        assert (ours.id, ours.width, ours.height) == (theirs["Id"], theirs["DisplayWidth"], theirs["DisplayHeight"])
        assert_keyed(ours.elements, theirs["Elements"], assert_element)
        assert decode(LayoutDesc, encode(ours), lambda: conformance.property_kinds) == ours


def test_master_property(conformance, conformance_dir):
    def assert_descriptor(ours, theirs):
        head = "m_propertyName m_propertyType m_propertyGroup m_propertyProvider m_data unknown_int_1"
        assert list(ours[:6]) == [theirs[key] for key in head.split()]
        assert [bound is not None for bound in ours[6:9]] == [
            theirs[k] for k in ("has_default_value", "hasMax", "hasMin")
        ]
        if ours.default is not None:
            field = "Vector" if ours.kind == PropertyKind.VECTOR else VALUE_FIELDS[ours.kind]
            default = theirs["defaultValue" + field]
            assert ours.default == (tuple(default.values()) if field == "Vector" else default)
        suffix = "Float" if ours.kind == PropertyKind.FLOAT else ""
        assert (ours.maximum or 0, ours.minimum or 0) == (theirs["max" + suffix], theirs["min" + suffix])
        # ACE labels these bytes one place early, and takes the table's bucket byte for the last of them.
        assert [bool(value) for value in ours[13:22]] == [v for key, v in theirs.items() if key.startswith("m_b")][:9]
        assert ours.members == {int(key): value for key, value in theirs["m_availableProperties"].items()}

    ours, theirs = conformance.load(MasterProperty, 0x39000001), expected(conformance_dir, "portal", 0x39000001)
    assert ours.names == {int(key): name for key, name in theirs["m_emapper"].items()}
    assert_keyed(ours.descriptors, theirs["m_properties"], assert_descriptor)
    assert decode(MasterProperty, encode(ours)) == ours


@pytest.mark.parametrize("mapper_id", [0x2200001B, 0x2200001C, 0x22000027])
def test_enum_mappers(conformance, conformance_dir, mapper_id):
    theirs = expected(conformance_dir, "portal", mapper_id)
    names = {int(key): name for key, name in theirs["IdToStringMap"].items()}
    assert conformance.load(EnumMapper, mapper_id) == (theirs["Id"], names, theirs["BaseEnumMap"])


def test_a_did_mapper_from_literal_bytes():
    data = bytes.fromhex("0e000025 0001 05000000 24000021 0001 05000000 02 6869 0001 06000000 06000021 0000")
    mapper = decode(DidMapper, data)
    assert (mapper.names_by_file(), mapper.file_id(6)) == ({0x21000024: "hi"}, 0x21000006)
    assert encode(mapper) == data


def test_properties_from_literal_bytes():
    data = bytes.fromhex("0002 3B000000 3B000000 01 1A000000 1A000000 01000000 18000000 00000040")
    assert read_properties(Reader(data), KINDS) == {
        0x3B: Property(0x3B, 1, True),
        0x1A: Property(0x1A, 17, [Property(0x18, 10, 0x40000000)]),
    }


@pytest.mark.parametrize(("value", "stored"), [(127, "7f"), (128, "8080"), (0x3FFF, "bfff"), (0x01234567, "c1236745")])
def test_compressed_uints(value, stored):
    write_compressed(out := bytearray(), value)
    assert (out.hex(), Reader(bytes.fromhex(stored)).compressed()) == (stored, value)


def test_too_few_and_too_many_bytes():
    data = encode(LayoutDesc(0x21000001, {1: element(1)}))
    with pytest.raises(FormatError, match="the LayoutDesc ends early"):
        decode(LayoutDesc, data[:-3])
    with pytest.raises(FormatError, match=rf"2 bytes are left over after the LayoutDesc \(at offset {len(data)}\)"):
        decode(LayoutDesc, data + b"..")


def test_nesting_past_the_limit_is_refused():
    nested = element(1)
    for _ in range(64):
        nested = element(1, 3, nested)
    with pytest.raises(FormatError, match="nested more than 64 deep"):
        decode(LayoutDesc, encode(LayoutDesc(0x21000001, {1: nested})))


@given(st.data())
def test_noise_gives_only_format_errors(conformance, data):
    stored = bytearray(conformance.raw(0x21000001))
    for _ in range(3):
        stored[data.draw(st.integers(0, len(stored) - 1))] = data.draw(st.integers(0, 255))
    try:
        assert decode(LayoutDesc, bytes(stored), lambda: conformance.property_kinds).elements
    except FormatError as error:
        assert 0 <= error.offset <= len(stored) + 1
