from client.net import messages as m
from tests.support.game import PLAYER

WREN = 0x50000002


def test_a_fellowship_opens_its_channel_until_the_player_leaves(scripted):
    fellowship, chat = scripted.game.fellowship, scripted.game.chat
    assert not fellowship.recruit(WREN)
    scripted.serve(
        m.FellowshipUpdate({PLAYER: m.Fellow(name="Tester")}, "Us", PLAYER), m.FellowUpdate(WREN, m.Fellow())
    )
    assert (fellowship.is_leader, len(fellowship.fellows), chat.has_channel(m.Channel.FELLOWSHIP)) == (True, 2, True)
    scripted.serve(m.FellowDismissed(WREN))
    assert list(fellowship.fellows) == [PLAYER]
    scripted.serve(m.FellowQuit(PLAYER))
    assert not chat.has_channel(m.Channel.FELLOWSHIP)
