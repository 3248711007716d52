import pytest

from client.game.events import Posed
from client.net import messages as m
from tests.support.game import PLAYER, ScriptedGame

WREN = 0x50000002


@pytest.fixture
def scripted(sample):
    scripted = ScriptedGame(sample)
    scripted.serve(m.SetRooms())
    return scripted


@pytest.mark.parametrize(
    ("message", "text", "chat_type"),
    [
        (m.HearSpeech("hi", "Tester", PLAYER), 'You say, "hi"', m.ChatType.SPEECH),
        (m.HearRangedSpeech("hi", "Wren", WREN, 9.0), 'Wren says, "hi"', m.ChatType.SPEECH),
        (m.HearTell("hi", "Wren", WREN, PLAYER), 'Wren tells you, "hi"', m.ChatType.TELL),
        (m.HearEmote(WREN, "Wren", "waves"), "Wren waves", m.ChatType.EMOTE),
        (m.ChannelBroadcast(m.Channel.PATRON, "", "hi"), 'You say to your patron, "hi"', m.ChatType.SOCIAL_SEND),
        (m.ChannelBroadcast(m.Channel.FELLOWSHIP, "{}", "hi"), '[Fellowship] {} says, "hi"', m.ChatType.FELLOWSHIP),
        (m.RoomMessage(1, 3, "Wren", "héllo", WREN, 3), '[Trade] Wren says, "héllo"', m.ChatType.TRADE),
        (m.WeenieErrorWithString(0x51B, "LFG"), "You joined the LFG channel.", m.ChatType.BROADCAST),
        (m.UseDone(m.ErrorCode.BUSY), "You are too busy.", m.ChatType.ERROR),
    ],
)
def test_lines(scripted, message, text, chat_type):
    scripted.serve(message, m.UseDone(0), m.RoomMessage(5, 1), m.WeenieError(m.ErrorCode.ROOMS_ENABLED))
    assert [line[:2] for line in scripted.game.chat.lines] == [(text, chat_type)]


def test_a_starred_word_from_the_dats_is_acted_out(sample):
    scripted = ScriptedGame(sample)
    posed = scripted.heard(Posed)
    for line in "Hello *Wave* all", "*nod*", "2 *times* 3", "@say *wave*":
        assert scripted.game.chat.say(line)
    assert [event.command for event in posed] == [0x13000087, 0x13000083]
    assert scripted.take() == [
        *(m.SoulEmote("waves."), m.Talk("Hello all"), m.SoulEmote("nods.")),
        *(m.Talk("2 *times* 3"), m.Talk("@say *wave*")),
    ]


def test_rooms_refuse_what_the_server_would_garble_or_drop(sample):
    scripted = ScriptedGame(sample)
    scripted.serve(m.SetRooms(allegiance=0x80000001))
    chat = scripted.game.chat
    assert chat.say_in_room(m.RoomType.GENERAL, "x" * 255)
    assert not chat.say_in_room(m.RoomType.GENERAL, "x" * 256)
    assert not chat.has_room(m.RoomType.ALLEGIANCE)
