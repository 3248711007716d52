"""Real bytes against the values that other decoders got from them."""

import json
from dataclasses import astuple, fields, is_dataclass

import pytest

from client.capture.reader import Capture
from client.net import messages as m
from importer.codec.json_data import from_json
from tests.support.net.captures import capture_path, captured

CAPTURES = [
    "gromnie/handshake_basic",
    "gromnie/handshake_retry",
    "gromnie/handshake_one_character",
    "gromnie/handshake_long_names",
    "gromnie/public_login",
    "gromnie/public_enter_world",
    "asheron-rs/wield_unwield",
    "holtburger/server_messages",
    "holtburger/hand_made_messages",
]
# Their name for a field, and ours.
NAMES = {
    "property": "key", "position_type": "key", "rotation_wxyz": "rotation", "visual_seq": "appearance_seq",
    "physics_state": "state", "container_type": "kind", "priority": "coverage", "armor_profile": "armor",
    "int": "ints", "int64": "int64s", "bool": "bools", "float": "floats", "string": "strings", "data_id": "data_ids",
    "instance_id": "guids",
}  # fmt: skip
# Words that only say which fields follow. Writing the message back checks them.
STRUCTURE = {
    "flags",
    "physics_flags",
    "weenie_flags",
    "weenie_flags2",
    "property_flags",
    "vector_flags",
    "option_flags",
}


def fields_of(value):
    return (
        {field.name: getattr(value, field.name) for field in fields(value)} if is_dataclass(value) else value._asdict()
    )


def in_their_shape(value):
    """The expected values are flatter than our classes, and give only a summary of the longest lists."""
    own = fields_of(value)
    match value:
        case m.CreateObject():
            parent = value.physics.parent or (None, None)
            extra = {"parent": parent[0], "parent_location": parent[1]}
            return own | fields_of(value.physics) | fields_of(value.game) | extra
        case m.ModelDesc():
            for name in "palette", "texture", "part":
                own[f"{name}_count"] = len(swaps := own[f"{name}s"])
                own[f"last_{name}"] = swaps[-1] if swaps else None
        case m.UpdateMotion():
            return own | in_their_shape(value.motion)
        case m.Motion():
            return own | fields_of(value.state)
        case m.UpdatePosition():
            own["position"] = value.position
        case m.PrivateUpdatePosition():
            own["position"] = value.value
        case m.MoveToState():
            return own | fields_of(value.keys) | {f"{name}_seq": seq for name, seq in fields_of(value.stamps).items()}
        case m.UpdateEnchantment():
            return fields_of(value.enchantment)
        case m.SetRooms():
            return {"rooms": astuple(value)}
        case m.DddResponse():
            own["tail"] = m.encode_message(value)[-8:].hex()
        case m.DatVersion():
            return own | {"iterations": value.iterations.total, "runs": value.iterations.runs}
        case m.PlayerDescription():
            registry = value.enchantments
            own["attributes"] = {
                key.name.lower(): entry for key, entry in zip(m.Attribute, value.attributes, strict=True)
            }
            own["vitals"] = {key.name.lower(): entry for key, entry in zip(m.Vital, value.vitals, strict=True)}
            own["skills"] = {key: astuple(entry)[:4] for key, entry in value.skills.items()}
            own["spell_count"] = len(value.spells)
            own["enchantment_count"] = len(registry.multiplicative + registry.additive + registry.cooldowns)
            own["spell_bar_sizes"] = [len(bar) for bar in value.spell_bars]
            own["gameplay_options_length"] = len(value.window_layout)
    return own


def compare(ours, theirs, path):
    if isinstance(theirs, dict) and isinstance(ours, dict):
        assert {str(key) for key in ours} == set(theirs), path
        for key, value in ours.items():
            compare(value, theirs[str(key)], f"{path}[{key}]")
    elif isinstance(theirs, dict):
        shaped = in_their_shape(ours)
        for name in theirs.keys() - STRUCTURE:
            compare(shaped[NAMES.get(name, name)], theirs[name], f"{path}.{name}")
    elif isinstance(theirs, list):
        for index, pair in enumerate(zip(astuple(ours) if is_dataclass(ours) else ours, theirs, strict=True)):
            compare(*pair, f"{path}[{index}]")
    elif isinstance(theirs, str) and isinstance(ours, int):
        assert ours == int(theirs, 16), path
    else:
        assert ours == (pytest.approx(theirs, rel=1e-6) if isinstance(theirs, float) else theirs), path


def decoded(name):
    for expected, data in captured(name):
        yield expected, data, m.decode_message(data, from_client=expected["direction"] == "c2s", exact=True)


@pytest.mark.parametrize("name", CAPTURES)
def test_every_message_has_its_expected_values(name):
    for expected, data, message in decoded(name):
        header = m.read_header(data)
        assert (header.opcode, len(data)) == (int(expected["opcode"], 16), expected["length"])
        if subtype := expected.get("action") or expected.get("event"):
            assert header.subtype == int(subtype, 16)
            assert header.sequence == expected.get("action_seq", expected.get("event_seq"))
            assert header.recipient == int(expected.get("recipient", "0"), 16)
        assert not isinstance(message, m.Undecoded), message
        if expected["fields"] is not None:
            compare(message, expected["fields"], expected["type"])


def through_json(data, from_client):
    """The bytes after decoding, JSON text, loading and encoding."""
    message, header = m.decode_message(data, from_client=from_client, exact=True), m.read_header(data)
    assert not isinstance(message, m.Undecoded), message
    loaded = from_json(type(message), json.loads(json.dumps(m.message_fields(message), allow_nan=False)))
    return m.encode_message(loaded, sequence=header.sequence, recipient=header.recipient)


@pytest.mark.parametrize("name", CAPTURES)
def test_we_write_the_bytes_that_the_retail_client_and_ace_wrote(name):
    for expected, data, message in decoded(name):
        assert through_json(data, expected["direction"] == "c2s") == data, expected["type"]
        if expected["direction"] == "c2s" and "queue" in expected:
            assert message.queue == expected["queue"], expected["type"]


def test_we_write_the_bytes_that_retails_servers_and_client_wrote():
    found = list(Capture(capture_path("retail/pcap-player/academy.pcap")).messages())
    assert len(found) == 7926
    for message in found:
        assert through_json(message.data, message.carrier.from_client) == message.data


def test_a_real_message_cut_anywhere_is_a_value_and_never_passes_for_whole():
    one_of_each = {type(message): data for _, data, message in decoded("holtburger/server_messages")}
    for kind, data in one_of_each.items():
        for length in range(0, len(data), 1 + len(data) // 200):
            cut = m.decode_message(data[:length], exact=True)
            assert isinstance(cut, m.Undecoded) or (length < 4 and len(data) == 4), (kind, length)
