from client.net import messages as m
from tests.support.game import PLAYER

WREN = 0x50000002


def test_the_monarch_can_be_the_patron(scripted):
    monarch, me, vassal = (m.AllegianceMember(guid, name=f"{guid:X}") for guid in (WREN, PLAYER, 0x50000003))
    links = [m.Vassalage(WREN, me), m.Vassalage(PLAYER, vassal)]
    scripted.serve(m.AllegianceUpdate(2, m.AllegianceProfile(3, 1, monarch=monarch, members=links)))
    allegiance = scripted.game.allegiance
    assert (allegiance.patron, allegiance.vassals) == (monarch, [vassal])
    assert not allegiance.swear(0x50000004)
    scripted.serve(m.AllegianceLogin(WREN, False))
    assert not allegiance.patron.online
