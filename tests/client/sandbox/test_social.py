from client.net import messages as m
from client.sandbox.world import catalog
from tests.support.sandbox import names

WREN = catalog.SECOND_PLAYER.guid


def test_fellowship_by_recruiting_and_by_invitation(probe):
    probe.ask(m.FellowshipCreate("Band"), m.FellowshipRecruit(WREN), seconds=1)
    assert list(probe.last(m.FellowshipUpdate).fellows) == [probe.me.guid, WREN]
    assert [line.sender_name for line in probe.ask(m.ChannelSend(0x800, "hi"), seconds=1.2)] == ["", "Wren"]
    assert names(probe.ask(m.FellowshipDismiss(WREN))) == "FellowDismissed ServerMessage FellowshipUpdate"
    assert names(probe.ask(m.FellowshipQuit(True))) == "FellowshipDisbanded"
    question = probe.ask(m.Tell("invite", "Wren"), seconds=1.2)[-1]
    assert "expired" in probe.ask(m.ConfirmationResponse(question.kind, question.context + 1, True))[0].text
    assert probe.ask(m.ConfirmationResponse(question.kind, question.context, True))[0].leader == WREN


def test_allegiance(probe):
    probe.stand_by(WREN)
    probe.ask(m.SwearAllegiance(WREN), seconds=1.5)
    profile = probe.last(m.AllegianceUpdate).profile
    assert (profile.monarch.guid, profile.members[0].member.guid) == (WREN, probe.me.guid)
    assert probe.last(m.SetRooms).allegiance == profile.room
    probe.ask(m.BreakAllegiance(WREN))
    assert probe.last(m.AllegianceUpdate).profile.monarch is None
