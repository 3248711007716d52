"""Moving about, using things, and talking."""

import pytest

from client.net import messages as m
from client.sandbox.world import catalog
from client.sandbox.world.entity import position_of
from tests.support.sandbox import MemorySandbox, Probe, names, only

DOOR, PORTAL, LOCKED_CHEST, BOOK = catalog.INN_DOOR.guid, 0x7A9B4051, 0x7019E022, 0x80000113
WREN = catalog.SECOND_PLAYER.guid
AT_THE_DOOR = m.Position(0xA9B4001A, (95.9, 36.0, 94.0))


def report(position, on_ground=True):
    return m.AutonomousPosition(position, m.Stamps(), on_ground)


def states(messages):
    return [update.state for update in only(messages, m.SetState)]


def test_a_distant_use_waits_for_the_client_to_walk_there(probe):
    (order,) = probe.ask(m.Use(DOOR), seconds=3)
    assert (order.autonomous, order.motion.movement_type, order.motion.target) == (False, 6, DOOR)
    opened = probe.ask(report(AT_THE_DOOR), seconds=0.3)
    assert names(opened) == "UpdatePosition UseDone UpdateMotion SetState"
    assert (opened[2].motion.state.forward_command, opened[3].state) == (0x0B, 0x1000C)


@pytest.mark.parametrize("pressed_a_key", [True, False])
def test_an_approach_ends_on_a_key_press_or_after_fifteen_seconds(probe, pressed_a_key):
    probe.ask(m.Use(DOOR))
    keys = [m.MoveToState(m.HeldKeys(), probe.me.where, m.Stamps())]
    heard = probe.ask(*keys, seconds=0.3) if pressed_a_key else probe.ask(seconds=15.2)
    assert (heard[-1], states(heard)) == (m.UseDone(0), [])


def test_a_door_ignores_use_while_swinging_and_shuts_itself_once_the_way_is_clear(probe):
    probe.stand_by(DOOR, east=-0.1, north=0)
    assert states(probe.ask(m.Use(DOOR), m.Use(DOOR), seconds=5)) == [0x1000C]
    closing = probe.ask(seconds=30)
    assert ([update.motion.state.forward_command for update in closing], states(closing)) == ([0x0C], [])
    assert states(probe.ask(report(AT_THE_DOOR), seconds=1.5)) == [0x10008]


def test_running_through_a_portal_teleports_and_positions_wait_for_login_complete(probe):
    probe.stand_by(PORTAL, north=-3)
    cell, (x, y, z), _ = probe.me.where
    heard = probe.ask(report(m.Position(cell, (x, y + 5, z))))
    assert names(heard).startswith("UpdatePosition PlayerTeleport UpdatePosition SetState CreateObject")
    assert (heard[2].cell, heard[2].teleport_seq) == (catalog.DUNGEON_ARRIVAL.cell, 1)
    step = probe.me.where._replace(origin=(10.0, -39.0, 0.0))
    assert probe.ask(report(step)) == []
    assert names(probe.ask(m.LoginComplete(), report(step))) == "SetState UpdatePosition"


@pytest.mark.parametrize(("away", "created_again"), [(10, False), (35, True)])
def test_the_town_is_created_again_only_after_it_has_been_forgotten(probe, away, created_again):
    probe.ask(m.Talk("@tele 0x019E0114"), m.LoginComplete(), seconds=away)
    back = probe.ask(m.RecallToLifestone(), seconds=20)
    assert probe.me.where == position_of(catalog.ARRIVAL)
    assert (DOOR in [thing.guid for thing in only(back, m.CreateObject)]) == created_again


def test_a_dungeon_hides_the_town_until_the_player_comes_out(sample):
    probe = Probe(MemorySandbox(sample, start="0x019E0114")).enter()
    assert DOOR not in [thing.guid for thing in only(probe.heard, m.CreateObject)]
    assert DOOR in [thing.guid for thing in only(probe.ask(m.Talk("@tele 42.1N,33.6E")), m.CreateObject)]


def test_impossible_moves_are_ignored_or_put_back(probe):
    ground = probe.me.where
    assert probe.ask(report(ground._replace(cell=0xADB40019))) == []
    probe.ask(report(ground))
    (update,) = probe.ask(report(ground._replace(origin=(84.0, 7.0, 110.0)), on_ground=False))
    assert (update.origin, update.force_position_seq) == (pytest.approx(ground.origin), 1)


def test_held_keys_come_back_as_an_autonomous_run(probe):
    echo = probe.ask(m.MoveToState(m.HeldKeys(2, forward_command=0x45000005), probe.me.where, m.Stamps()))[0]
    assert (echo.autonomous, echo.server_control_seq, echo.motion.state.forward_command) == (True, 0, 7)


def test_a_locked_chest_opens_with_the_key_and_gives_up_its_contents(probe):
    probe.stand_by(LOCKED_CHEST)
    assert "locked" in only(probe.ask(m.Use(LOCKED_CHEST), seconds=1), m.TransientText)[0].text
    probe.ask(m.UseWithTarget(probe.guid(catalog.KEY), LOCKED_CHEST), seconds=1)
    opened = probe.ask(m.Use(LOCKED_CHEST), seconds=1)
    gem = probe.last(m.ViewContents).items[0].guid
    assert [thing.game.container for thing in only(opened, m.CreateObject)] == [LOCKED_CHEST] * 3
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


def test_appraisal(probe):
    guids = probe.guid(catalog.HEROS_AXE), catalog.MONSTER.guid, probe.me.guid, 0x80FFFFFF
    axe, monster, me, nothing = probe.ask(*map(m.IdentifyObject, guids))
    assert (axe.weapon.damage, axe.ints[160], monster.creature.max_health, me.creature.stats.max_stamina) == (
        40,
        150,
        20,
        100,
    )
    assert (monster.ints[2], me.ints[2], me.ints[113]) == (3, 31, 1)
    assert nothing == m.Appraisal(0x80FFFFFF, success=False)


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


def test_fellowship_by_recruiting_and_by_invitation(probe):
    probe.ask(m.FellowshipCreate("Band"), m.FellowshipRecruit(WREN), seconds=1)
    assert list(probe.last(m.FellowshipUpdate).fellows) == [probe.me.guid, WREN]
    assert [line.sender_name for line in probe.ask(m.ChannelSend(0x800, "hi"), seconds=1.2)] == ["", "Wren"]
    assert names(probe.ask(m.FellowshipDismiss(WREN), m.FellowshipQuit(True))) == "FellowDismissed FellowshipDisbanded"
    question = probe.ask(m.Tell("invite", "Wren"), seconds=1.2)[-1]
    assert probe.ask(m.ConfirmationResponse(question.kind, question.context + 1, True)) == []
    assert probe.ask(m.ConfirmationResponse(question.kind, question.context, True))[0].leader == WREN


def test_allegiance(probe):
    probe.stand_by(WREN)
    probe.ask(m.SwearAllegiance(WREN), seconds=1)
    profile = probe.last(m.AllegianceUpdate).profile
    assert (profile.monarch.guid, profile.members[0].member.guid) == (WREN, probe.me.guid)
    assert probe.last(m.SetRooms).allegiance == profile.room
    probe.ask(m.BreakAllegiance(WREN))
    assert probe.last(m.AllegianceUpdate).profile.monarch is None
