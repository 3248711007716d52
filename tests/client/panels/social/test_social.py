"""The fellowship, allegiance and friends pages, played against the sandbox's second player."""

import pytest

from client.net import messages as m
from client.sandbox.world import catalog
from importer.widgets.text import Text
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer

SIZE = 1280, 720
TABS = {"fellowship": 0x1000028E, "allegiance": 0x1000028C, "friends": 0x10000512}
OTHER, OTHER_NAME = catalog.SECOND_PLAYER.guid, catalog.SECOND_PLAYER.weenie.name


@pytest.fixture
def player(sample):
    return SandboxPanelPlayer(sample, size=SIZE)


def turn_to(player, name):
    player.click(player.open("social").root.find(TABS[name]))
    return player.panel(name)


def press(player, button):
    player.click(button)
    player.wait(0.7)


def answer(player, yes):
    player.until(lambda: player.panel("dialogs").box)
    box = player.panel("dialogs").box
    press(player, box.yes if yes else box.no)


def rows(page):
    return [
        [part.text for part in row.walk() if isinstance(part, Text) and part.showing] for row in page.roster.box.rows
    ]


def found(player):
    page = turn_to(player, "fellowship")
    player.click(page.entry)
    player.type("Drudge Bane\u8a9e")
    press(player, page.create)
    assert not page.recruit.enabled
    player.game.select(OTHER)
    player.frame()
    press(player, page.recruit)
    return page


def test_founding_recruiting_opening_dismissing_and_disbanding(player):
    page = turn_to(player, "fellowship")
    player.check_golden("fellowship_founding", "social")
    press(player, page.create)
    assert not player.box.sent(m.FellowshipCreate)
    share = page.option_boxes[m.Option.SHARE_FELLOWSHIP_EXPERIENCE]
    player.click(share)

    found(player)
    assert player.box.sent(m.FellowshipCreate) == [m.FellowshipCreate("Drudge Bane", share.highlighted)]
    assert [row[0] for row in rows(page)] == ["Wanderer (leader)", OTHER_NAME]
    assert not player.desktop.is_typing
    press(player, page.openness)
    assert (player.box.player.visit.fellowship.open, page.openness.text) == (True, "Close")

    player.click(page.members.rows[0])
    assert not page.dismiss.enabled
    player.click(page.members.rows[1])
    assert player.game.selected == OTHER
    player.check_golden("fellowship", "social")
    press(player, page.dismiss)
    assert len(rows(page)) == 1
    press(player, page.disband)
    assert page.founding_frame.showing
    assert player.box.sent(m.FellowshipQuit) == [m.FellowshipQuit(disband=True)]


def test_a_leader_who_hands_over_can_only_leave(player):
    page = found(player)
    player.click(page.members.rows[1])
    press(player, page.make_leader)
    assert rows(page)[1][0] == f"{OTHER_NAME} (leader)"
    assert not any(each.enabled for each in (page.dismiss, page.make_leader, page.disband, page.openness))
    press(player, page.leave)
    assert player.box.player.visit.fellowship is None


def test_vitals_are_asked_for_only_while_the_page_shows(player):
    turn_to(player, "fellowship")
    turn_to(player, "friends")
    turn_to(player, "fellowship")
    player.open("inventory")
    player.wait(0.1)
    assert [request.on for request in player.box.sent(m.FellowshipUpdateRequest)] == [True, False, True, False]


def test_an_oath_is_sworn_and_broken_only_after_a_yes(player):
    page = turn_to(player, "allegiance")
    assert not any(each.enabled for each in (page.swear, page.break_oath, page.dismiss))
    player.game.select(OTHER)
    player.frame()
    player.click(page.swear)
    answer(player, yes=False)
    assert not player.box.sent(m.SwearAllegiance)

    player.click(page.swear)
    answer(player, yes=True)
    player.until(lambda: page.break_oath.enabled)
    assert (page.monarch_label.text, page.monarch_name.text) == ("Patron and monarch", OTHER_NAME)
    assert not page.patron_field.showing

    player.click(page.break_oath)
    answer(player, yes=True)
    assert player.box.player.patron is None
    assert page.monarch_name.text == "None"


def test_taking_a_vassal_and_dismissing_them(player):
    page = turn_to(player, "allegiance")
    player.say(f"/tell {OTHER_NAME}, swear")
    answer(player, yes=True)
    assert rows(page) == [[OTHER_NAME, "0"]]
    player.click(page.vassals.rows[0])
    player.click(page.dismiss)
    answer(player, yes=True)
    assert (player.box.player.vassals, rows(page)) == ([], [])


def test_the_middle_of_a_large_allegiance(sample):
    player = ScriptedPanelPlayer(sample)
    me = player.game.player_guid
    links = [
        m.Vassalage(1, m.AllegianceMember(2, name="Captain Orla", flags=0xC)),
        m.Vassalage(2, m.AllegianceMember(me, experience_tithed=48_200, name="Me")),
        m.Vassalage(me, m.AllegianceMember(3, experience_tithed=1_250_000, name="Tam Fletcher")),
        m.Vassalage(me, m.AllegianceMember(4, experience_tithed=930, name="Young Wick", flags=0xC)),
    ]
    monarch = m.AllegianceMember(1, name="Queen Maren")
    player.game.handle(
        m.AllegianceUpdate(2, m.AllegianceProfile(1204, 5, name="The Lantern Watch", monarch=monarch, members=links))
    )
    page = turn_to(player, "allegiance")
    assert (page.patron_name.text, page.patron_tithe.text) == ("Captain Orla (offline)", "48,200")
    assert rows(page) == [["Tam Fletcher", "1,250,000"], ["Young Wick", "Offline", "930"]]
    player.check_golden("allegiance", "social")


def test_adding_telling_and_removing_a_friend(player):
    page = turn_to(player, "friends")
    player.click(page.entry)
    player.type(OTHER_NAME)
    player.key("enter")
    player.wait(0.2)
    assert (rows(page), page.entry.text) == ([[OTHER_NAME, "Online"]], "")

    player.click(page.friends.rows[0])
    player.click(page.tell)
    player.type("well met")
    player.key("enter")
    press(player, page.appear_offline)
    assert player.box.sent(m.Tell) == [m.Tell("well met", OTHER_NAME)]
    assert player.box.sent(m.SetOption) == [m.SetOption(m.Option.APPEAR_OFFLINE, True)]

    press(player, page.remove)
    assert rows(page) == player.box.player.friends == []
    player.game.select(OTHER)
    press(player, page.add)
    assert len(rows(page)) == 1


def test_the_chosen_friend_stays_chosen_when_the_list_is_reordered(sample):
    player = ScriptedPanelPlayer(sample)
    names = "Ash", "Brindle", "Corvin the Grey"
    player.game.handle(m.FriendsUpdate([m.Friend(n, n == 1, name=name) for n, name in enumerate(names, 1)]))
    page = turn_to(player, "friends")
    player.click(page.friends.rows[1])
    player.game.handle(m.FriendsUpdate([m.Friend(3, True, name=names[2])], 4))
    player.frame()
    assert rows(page)[page.friends.selected] == ["Brindle", "Offline"]
    player.check_golden("friends", "social")
