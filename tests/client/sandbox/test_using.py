from client.net import messages as m
from client.sandbox.world import catalog
from tests.support.sandbox import only
from tests.support.sandbox_steps import AT_THE_DOOR, report, states

DOOR, PORTAL, LOCKED_CHEST, BOOK = catalog.INN_DOOR.guid, 0x7A9B4051, 0x7019E022, 0x80000113


def test_a_door_ignores_use_while_swinging_and_shuts_itself_once_the_way_is_clear(probe):
    probe.stand_by(DOOR, east=-0.1, north=0)
    assert states(probe.ask(m.Use(DOOR), m.Use(DOOR), seconds=5)) == [0x1000C]
    closing = probe.ask(seconds=30)
    assert ([update.motion.state.forward_command for update in closing], states(closing)) == ([0x0C], [])
    assert states(probe.ask(report(AT_THE_DOOR), seconds=1.5)) == [0x10008]


def test_a_locked_chest_opens_with_the_key_and_gives_up_its_contents(probe):
    probe.stand_by(LOCKED_CHEST)
    assert "locked" in only(probe.ask(m.Use(LOCKED_CHEST), seconds=1), m.TransientText)[0].text
    probe.ask(m.UseWithTarget(probe.guid(catalog.KEY), LOCKED_CHEST), seconds=1)
    opened = probe.ask(m.Use(LOCKED_CHEST), seconds=1)
    gem = probe.last(m.ViewContents).items[0].guid
    assert [weenie.game.container for weenie in only(opened, m.CreateObject)] == [LOCKED_CHEST] * 3
    assert m.ItemContained(gem, probe.me.guid) in probe.ask(m.PutItemInContainer(gem, probe.me.guid), seconds=2)
    assert m.ContainerClosed(LOCKED_CHEST) in probe.ask(m.CloseContainer(LOCKED_CHEST))


def test_people_books_and_food(probe):
    probe.stand_by(catalog.INNKEEPER.guid)
    assert only(probe.ask(m.Use(catalog.INNKEEPER.guid), seconds=1), m.HearTell)[0].text == catalog.INNKEEPER.words[0]
    probe.stand_by(BOOK)
    assert [page.text for page in only(probe.ask(m.Use(BOOK), seconds=1), m.BookData)[0].pages] == [None] * 3
    assert "blue stone" in probe.ask(m.ReadPage(BOOK, 1))[0].page.text
    probe.me.vital(m.Vital.STAMINA).current = 10
    eaten = probe.ask(m.Use(probe.guid(catalog.BREAD)), seconds=1.9)
    assert (only(eaten, m.UpdateVitalLevel)[0].value, only(eaten, m.SetStackSize)[0].stack_size) == (16, 2)
