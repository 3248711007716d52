from client.net import messages as m
from tests.support.sandbox import names


def test_chat(probe):
    me = probe.me
    assert probe.ask(m.Talk("hi"), m.Emote("waves")) == [
        m.HearSpeech("hi", me.name, me.guid),
        m.HearEmote(me.guid, me.name, "waves"),
    ]
    assert names(probe.ask(m.Tell("hi", "WREN"), seconds=1.2)) == "ServerMessage HearTell"
    assert probe.ask(m.Tell("hi", "nobody"), m.ChannelSend(0x800, "hi")) == [m.WeenieError(0x52B), m.WeenieError(0x50F)]
    assert [line.text for line in probe.ask(m.RoomSend(7, 2, "héllo", me.guid, 2))] == ["héllo", ""]
    assert [line.kind for line in probe.ask(m.RoomSend(8, 5, "not joined", me.guid, 5))] == [5]
    assert probe.ask(m.Talk("@fly"))[0].text == "Unknown command: fly"
