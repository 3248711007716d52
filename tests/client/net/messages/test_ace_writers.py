"""Bytes that ACE's own writers made from known values, for messages that are rare in play.

An event's recipient and counter have been zeroed.
"""

import pytest

from client.net import messages as m

WRITTEN = [
    (
        m.HearRangedSpeech(text="Oyez", sender_name="Crier", sender=0x80000001, range=60.0, chat_type=2),
        "bc020000 04004f79 657a0000 05004372 69657200 01000080 00007042 02000000",
    ),
    (
        m.HearSoulEmote(sender=0x50000009, sender_name="Ann", text="waves."),
        "e2010000 09000050 0300416e 6e000000 06007761 7665732e",
    ),
    (m.ConfirmationDone(kind=7, context=3), "b0f70000 00000000 00000000 76020000 07000000 03000000"),
    (m.PingResponse(), "b0f70000 00000000 00000000 ea010000"),
    (m.TradeFailure(guid=0x80000001, error=1062), "b0f70000 00000000 00000000 07020000 01000080 26040000"),
    (m.TradeAcceptanceCleared(), "b0f70000 00000000 00000000 08020000"),
    (m.DddBegin(size=4096), "e7f70000 00100000 00000000"),
    (m.CharacterError(error=13), "59f60000 0d000000"),
    (m.AccountBoot(reason=" because"), "dcf70000 08002062 65636175 73650000"),
    (m.AccountBoot(reason=""), "dcf70000"),
    (m.AccountBanned(seconds=3600, reason=" - rude"), "c1f70000 100e0000 0700202d 20727564 65000000"),
    (
        m.ItemMana(guid=0x80000001, fraction=0.25, success=True),
        "b0f70000 00000000 00000000 64020000 01000080 0000803e 01000000",
    ),
    (m.SpellLearned(spell=27, layer=0), "b0f70000 00000000 00000000 c1020000 1b000000"),
    (m.SpellForgotten(spell=27, layer=0), "b0f70000 00000000 00000000 a8010000 1b000000"),
    (
        m.UpdateEnchantments(
            enchantments=[
                m.Enchantment(
                    spell=2,
                    layer=3,
                    category=1,
                    has_set=1,
                    power=1,
                    start=0.0,
                    duration=1800.0,
                    caster=0x50000009,
                    degrade_modifier=0.0,
                    degrade_limit=0.0,
                    last_degraded=0.0,
                    stat_type=33591297,
                    stat_key=1,
                    stat_value=10.0,
                    set_id=0,
                )
            ]
        ),
        "b0f70000 00000000 00000000 c4020000 01000000 02000300 01000100 01000000 00000000 00000000 00000000 00209c40 "
        "09000050 00000000 00000000 00000000 00000000 01900002 01000000 00002041 00000000",
    ),
    (m.RemoveEnchantment(spell=2, layer=3), "b0f70000 00000000 00000000 c3020000 02000300"),
    (
        m.RemoveEnchantments(spells=[m.SpellLayer(spell=2, layer=1), m.SpellLayer(spell=27, layer=3)]),
        "b0f70000 00000000 00000000 c5020000 02000000 02000100 1b000300",
    ),
    (
        m.DispelEnchantments(spells=[m.SpellLayer(spell=2, layer=1), m.SpellLayer(spell=27, layer=3)]),
        "b0f70000 00000000 00000000 c8020000 02000000 02000100 1b000300",
    ),
    (m.PurgeBadEnchantments(), "b0f70000 00000000 00000000 12030000"),
    (m.TitleGranted(title=5, displayed=True), "b0f70000 00000000 00000000 2b000000 05000000 01000000"),
    (
        m.PublicUpdateInt64(seq=0, guid=0x50000002, key=4, value=1099511627776),
        "d0020000 00020000 50040000 00000000 00000100 00",
    ),
    (m.PublicUpdateBool(seq=0, guid=0x50000002, key=3, value=True), "d2020000 00020000 50030000 00010000 00"),
    (m.PrivateUpdateFloat(seq=0, key=12, value=0.25), "d3020000 000c0000 00000000 000000d0 3f"),
    (
        m.PublicUpdateFloat(seq=1, guid=0x50000002, key=12, value=0.25),
        "d4020000 01020000 500c0000 00000000 000000d0 3f",
    ),
    (m.PrivateUpdateDataId(seq=0, key=8, value=0x06001036), "d7020000 00080000 00361000 06"),
    (m.PublicUpdateDataId(seq=1, guid=0x50000002, key=8, value=0x06001036), "d8020000 01020000 50080000 00361000 06"),
    (
        m.PublicUpdatePosition(
            seq=0,
            guid=0x50000002,
            key=4,
            value=m.Position(cell=0xA9B40019, origin=(84.0, 7.5, 94.0), rotation=(0.0, 0.0, 0.0, 1.0)),
        ),
        "dc020000 00020000 50040000 001900b4 a90000a8 420000f0 400000bc 42000000 00000000 00000000 00000080 3f",
    ),
    (m.PrivateUpdateString(seq=0, key=1, value="Renée"), "d5020000 00010000 00000000 05005265 6ee96500"),
    (
        m.PublicUpdateString(seq=1, key=1, guid=0x50000002, value="Renée"),
        "d6020000 01010000 00020000 50000000 05005265 6ee96500",
    ),
    (m.FellowQuit(guid=0x50000009), "b0f70000 00000000 00000000 a3000000 09000050"),
    (m.AllegianceLogin(guid=0x50000009, online=True), "b0f70000 00000000 00000000 7a020000 09000050 01000000"),
    (
        m.PageData(
            guid=0x80000001,
            index=2,
            page=m.Page(
                author=0x50000009,
                author_name="Ann",
                author_account="Password is cheese",
                ignore_author=False,
                text="Dear diary",
            ),
        ),
        "b0f70000 00000000 00000000 b8000000 01000080 02000000 09000050 0300416e 6e000000 12005061 7373776f 72642069 "
        "73206368 65657365 0200ffff 01000000 00000000 0a004465 61722064 69617279",
    ),
    (
        m.BookData(
            guid=0x80000001,
            max_pages=10,
            max_characters=1000,
            pages=[
                m.Page(
                    author=0x50000009,
                    author_name="Ann",
                    author_account="beer good",
                    ignore_author=True,
                    text="Dear diary",
                ),
                m.Page(author=0, author_name="", author_account="beer good", ignore_author=True, text=None),
            ],
            inscription="To Bob",
            author=0x50000009,
            author_name="Ann",
        ),
        "b0f70000 00000000 00000000 b4000000 01000080 0a000000 0a000000 e8030000 02000000 09000050 0300416e 6e000000 "
        "09006265 65722067 6f6f6400 0200ffff 01000000 01000000 0a004465 61722064 69617279 00000000 00000000 09006265 "
        "65722067 6f6f6400 0200ffff 00000000 01000000 0600546f 20426f62 09000050 0300416e 6e000000",
    ),
    (
        m.DamageDealt(name="Drudge", damage_type=16, fraction=0.25, damage=12, critical=True, conditions=4),
        "b0f70000 00000000 00000000 b1010000 06004472 75646765 10000000 00000000 0000d03f 0c000000 01000000 04000000 "
        "00000000",
    ),
    (
        m.DamageTaken(name="Drudge", damage_type=8, fraction=0.5, damage=7, body_part=6, critical=False, conditions=2),
        "b0f70000 00000000 00000000 b2010000 06004472 75646765 08000000 00000000 0000e03f 07000000 06000000 00000000 "
        "02000000 00000000",
    ),
    (
        m.CharacterCreateResponse(result=1, guid=0x50000009, name="Ann", delete_seconds=0),
        "43f60000 01000000 09000050 0300416e 6e000000 00000000",
    ),
    (
        m.TradeOpened(initiator=0x50000009, partner=0x5000000A, stamp=0.0),
        "b0f70000 00000000 00000000 fd010000 09000050 0a000050 00000000 00000000",
    ),
    (
        m.RoomMessage(kind=1, room=3, sender_name="Ann", text="WTS", sender=0x50000009, room_type=3),
        "def70000 4a000000 01000000 01000000 01000000 b5000b00 01000000 b5000b00 00000000 2a000000 03000000 0341006e "
        "006e0003 57005400 53000c00 00000900 00500000 00000300 0000",
    ),
    (
        m.RoomMessage(kind=5, room=7, sender_name="", text="", sender=2, room_type=0),
        "def70000 38000000 05000000 01000000 01000000 b5000b00 01000000 b5000b00 00000000 18000000 07000000 02000000 "
        "02000000 00000000",
    ),
]


@pytest.mark.parametrize(("message", "literal"), WRITTEN, ids=[type(message).__name__ for message, _ in WRITTEN])
def test_we_read_and_write_what_ace_wrote(message, literal):
    assert m.decode_message(bytes.fromhex(literal), exact=True) == message
    assert m.encode_message(message) == bytes.fromhex(literal)
