"""Every declared message: round trips, damage, and literal bytes for those that no capture has."""

import json
import random
from dataclasses import fields, replace
from typing import get_args, get_origin

import numpy as np
import pytest

from client.net import messages as m
from importer.codec import LongPacked, split, steps_of
from importer.codec.interpreter import interpret
from importer.codec.json_data import from_json, to_json
from importer.errors import AcdreamError
from tests.support.net.messages import invent

DECLARED = [(cls, from_client) for (from_client, _, _), cls in m.MESSAGES.items()]


def is_conditional(annotation):
    bare, _ = split(annotation)
    if get_origin(bare) or bare in (int, float, bool, str, bytes):
        return any(map(is_conditional, get_args(bare)))
    return any(step.conditions or is_conditional(step.annotation) for step in steps_of(bare) if step.annotation)


def test_every_message_survives_a_round_trip():
    chance = random.Random(1)
    for cls, from_client in DECLARED:
        for _ in range(12):
            message = invent(cls, chance)
            data = m.encode_message(message, sequence=7, recipient=0x50000001)
            back = m.decode_message(data, from_client=from_client, exact=True)
            assert type(back) is cls, back
            assert back == message or is_conditional(cls) or cls is m.VendorInfo  # It gains the second-flags bit.
            again = m.encode_message(back, sequence=7, recipient=0x50000001)
            assert m.decode_message(again, from_client=from_client, exact=True) == back
            assert from_json(cls, json.loads(json.dumps(m.message_fields(back), allow_nan=False))) == back


def test_damaged_messages_are_values():
    chance = random.Random(2)
    outcomes = set()
    for cls, from_client in DECLARED:
        whole = m.encode_message(invent(cls, chance))
        for _ in range(25):
            data = bytearray(whole)
            for _ in range(chance.randint(1, 4)):
                data[chance.randrange(len(data))] = chance.choice((0, 0x7F, 0x80, 0xFF, chance.getrandbits(8)))
            message = m.decode_message(
                bytes(data[: chance.randint(len(data) // 2, len(data))]), from_client=from_client
            )
            json.dumps(m.message_fields(message), allow_nan=False)
            outcomes.add(getattr(message, "malformed", "decoded"))
    assert outcomes == {True, False, "decoded"}


POSITION = "1900b4a9 0000803f 00000040 00004040 0000803f 00000000 00000000 00000000"
HERE = m.Position(0xA9B40019, (1.0, 2.0, 3.0))
STAMPS = m.Stamps(1, 2, 3, 4)
ROOM_HEAD = "01000000 01000000 b5000b00 01000000 b5000b00 00000000"

# Written out from ACE's handlers and writers. Each action starts at its type, and each event likewise.
LITERAL = [
    (m.AutonomousPosition(HERE, STAMPS), f"53f70000 {POSITION} 01000200 03000400 01000000"),
    (m.Jump(1.0, (0.0, 2.0, 3.0), STAMPS), "1bf60000 0000803f 00000000 00000040 00004040 01000200 03000400" + 16 * "0"),
    (
        m.Jump(1.0, (0.0, 2.0, 3.0), STAMPS, HERE),
        f"1bf60000 0000803f 00000000 00000040 00004040 {POSITION} 0100020003000400",
    ),
    (m.SplitToContainer(1, 2, 3, 4), "55000000 01000000 02000000 03000000 04000000"),
    (m.GiveItem(receiver=1, guid=2, amount=3), "cd000000 01000000 02000000 03000000"),
    (m.Sell(9, [m.Lot(amount=2, guid=7)]), "60000000 09000000 01000000 02000000 07000000"),
    (m.MeleeAttack(5, m.AttackHeight.LOW, 0.5), "08000000 05000000 03000000 0000003f"),
    (m.CastTargeted(target=5, spell=27), "4a000000 05000000 1b000000"),
    (m.AddSpellToBar(spell=6, index=1, bar=2), "e3010000 06000000 01000000 02000000"),
    (m.AddShortcut(m.Shortcut(3, 9)), "9c010000 03000000 09000000 00000000"),
    (m.SetStackSize(1, 2, 3, 4), "97010000 01 02000000 03000000 04000000"),
    (m.PublicUpdateString(1, key=2, guid=3, value="ab"), "d6020000 01 02000000 03000000 000000 02006162"),
    (m.AccountBoot(), "dcf70000"),
    (m.PublicRemoveGuid(1, guid=2, key=3), "dc010000 01 02000000 03000000"),
    (m.AdminEnvirons(0x65), "60ea0000 65000000"),
    (
        m.ServerAutonomousPosition(9, HERE.origin, HERE.rotation, STAMPS),
        f"53f70000 09000000 {POSITION[9:]} 01000200 03000400 01000000",
    ),
    (m.InscriptionResponse(1, "hi", 2, "Al", ""), "c3000000 01000000 02006869 02000000 0200416c 00000000"),
    (m.ChessMove(m.ChessSquare(4, 1), m.ChessSquare(4, 3)), "6b020000 04000000 01000000 04000000 03000000"),
    (
        m.ChessOpponentTurn(9, 1, 5, 8, m.ChessSquare(4, 6), m.ChessSquare(4, 4)),
        "84020000 09000000 01000000 05000000 08000000 04000000 06000000 04000000 04000000",
    ),
    (
        m.HouseProfile(9, 7, 0, 1, 20, -1, -1, -1, False, 1, "", [m.HousePayment(5, 0, 273, "Al", "")], []),
        "1d020000 09000000 07000000 00000000 01000000 14000000 ffffffff ffffffff ffffffff 00000000 01000000 00000000"
        "01000000 05000000 00000000 11010000 0200416c 00000000 00000000",
    ),
    (
        m.DddBegin(9, [m.DddRevision(1, 2, 983, [], [0xA9B4FFFF])]),
        "e7f70000 09000000 01000000 01000000 02000000 d7030000 00000000 01000000 ffffb4a9",
    ),
    (
        m.DddData(0, 1, 6, 0x01000001, 2073, True, uncompressed_size=9, data=b"abc"),
        "e2f70000 00000000 01000000 06000000 01000001 19080000 01 03000000 0b000000 09000000 616263",
    ),
    (m.CharacterCreateResponse(3), "43f60000 03000000"),
    (m.CharacterCreateResponse(1, 9, "Al"), "43f60000 01000000 09000000 0200416c 00000000"),
    (
        m.DamageTaken("Al", 1, 0.5, 7, body_part=2, critical=True),
        "b2010000 0200416c 01000000 000000000000e03f 07000000 02000000 01000000 0000000000000000",
    ),
    (
        m.RoomMessage(1, 2, "A", "hi", 9, 2),
        f"def70000 44000000 01000000 {ROOM_HEAD} 24000000 02000000 014100 0268006900"
        "0c000000 09000000 00000000 02000000",
    ),
    (m.RoomMessage(5, 7), f"def70000 38000000 05000000 {ROOM_HEAD} 18000000 07000000 02000000 02000000 00000000"),
    (
        m.VendorInfo(1, 2, 3, 4, True, 0.5, 2.0, wares=[m.Ware(9, m.GameDesc("Al", 5, 0x06000102, 0x20, value=7))]),
        "62000000 01000000 02000000 03000000 04000000 01000000 0000003f 00000040 00000000 00000000 00000000 01000000"
        "ffffffff 09000000 08000000 0200416c 0500 0201 20000000 00000000 07000000",
    ),
    (
        m.PageData(1, 2, m.Page(3, "Al", "", text="hi")),
        "b8000000 01000000 02000000 03000000 0200416c 00000000 0200ffff 01000000 00000000 02006869",
    ),
]


@pytest.mark.parametrize(("message", "literal"), LITERAL, ids=lambda value: type(value).__name__)
def test_literal_bytes(message, literal):
    data = m.encode_message(message)
    assert data[{m.ACTION: 8, m.EVENT: 12}.get(message.opcode, 0) :] == bytes.fromhex(literal)
    assert m.decode_message(data, from_client=message.opcode == m.ACTION, exact=True) == message


def test_client_text_is_ascii_and_server_text_is_windows_1252():
    assert m.encode_message(m.Talk("é"))[12:] == b"\x01\x00?\x00"
    assert m.decode_message(bytes.fromhex("e0f70000 0200e992 00000000")).text == "é’"


def test_long_room_text_has_a_two_byte_length():
    data = m.encode_message(m.RoomSend(1, 2, "x" * 300, 9, 2))
    assert data[56:60] == b"\x81\x2cx\x00"


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("", "unknown opcode 0x0000"),
        ("4df70000", "unknown opcode 0xF74D"),
        ("b0f70000 01000050 01000000 14090000", "unknown event 0x0914"),
        ("4bf70000 01000000", "SetState is cut short at 8 bytes, in state (at offset 8)"),
        ("58f60000 00000000 ffffffff", "CharacterList: a count of 4294967295 is impossible with 0 bytes left"),
        ("4ef70000 01000000 0000c07f" + 48 * "0", "VectorUpdate: a coordinate is not a finite number"),
    ],
)
def test_what_cannot_be_decoded_says_why(data, reason):
    assert m.decode_message(bytes.fromhex(data)).reason.startswith(reason)


def test_a_value_that_does_not_fit_is_a_plain_error():
    with pytest.raises(AcdreamError, match="Use cannot be sent"):
        m.encode_message(m.Use(-1))


def test_swaps_of_any_width_are_shared_and_read_as_the_interpreter_reads_them():
    dice = random.Random(1)
    ids = [0x05000001, LongPacked(0x05000001), 0x05007FFF, 0x05008000, 0x05F10001, 0]
    for _ in range(150):
        drawn_from = ids[: dice.randint(1, len(ids))]
        swaps = [m.TextureSwap(dice.randrange(2), *dice.choices(drawn_from, k=2)) for _ in range(dice.randint(1, 6))]
        data = m.encode_message(m.ObjDescEvent(1, m.ModelDesc(textures=swaps), 2, 3))
        first, second = m.decode_message(data, exact=True), m.decode_message(bytearray(data))
        assert m.message_fields(first) == m.message_fields(interpret(m.ObjDescEvent, data, 4)[0])
        assert m.encode_message(first) == m.encode_message(second) == data
        assert first.model.textures is not second.model.textures
        assert first.model.textures[-1] is second.model.textures[-1]
        assert m.decode_message(data[: dice.randrange(4, len(data))]).malformed


@pytest.mark.parametrize("number", [float("nan"), float("-inf")])
def test_a_position_must_be_finite(number):
    data = m.encode_message(m.PrivateUpdatePosition(0, 1, m.Position(1, (1.0, number, 3.0))))
    reason = m.decode_message(data).reason
    assert "a coordinate is not a finite number, in value.origin" in reason


def test_a_jump_from_nowhere_is_refused_at_the_offset_of_its_position():
    jump = m.Jump(1.0, (0.0, 0.0, 1.0), m.Stamps(), m.Position(1, (float("nan"), 2.0, 3.0)))
    assert m.decode_message(m.encode_message(jump), from_client=True).reason.endswith("in position (at offset 28)")


def test_any_field_that_a_program_left_as_none_is_null_or_left_out():
    dice = random.Random(1)
    for cls in dice.sample(list(m.MESSAGES.values()), 60):
        message = invent(cls, dice)
        for name in m.message_fields(message).keys() & {field.name for field in fields(message)}:
            partial = replace(message, **{name: None})
            assert to_json(partial)[name] is None
            assert name not in m.message_fields(partial) | m.named_fields(partial)


def test_a_list_may_be_a_numpy_array():
    assert m.named_fields(m.BuyHouse(1, np.array([2, 3]))) == m.named_fields(m.BuyHouse(1, [2, 3]))
