"""Choosing a title, and where it shows."""

from client.game.names import title_name
from client.net import messages as m
from client.panels.appraisal.creature_description import identity
from client.sandbox.character import titles
from tests.support.net.captures import capture_path
from tests.support.net.recordings import ReplayViewer
from tests.support.ui.panel_steps import sent
from tests.support.ui.panels import SandboxPanelPlayer


def test_a_chosen_title_shows_on_the_sheet_and_to_those_who_examine(sample):
    player = SandboxPanelPlayer(sample)
    titles.grant(player.box.player, 5)
    player.click(player.open("skills").root.find(0x10000538))
    player.wait(0.2)
    tab = player.panel("titles")
    player.click(tab.list_box.rows[0])
    assert tab.displayed.text == "Adventurer" and not tab.display.enabled
    player.click(tab.list_box.rows[1])
    player.click(tab.display)
    assert sent(player, m.SetTitle) == [m.SetTitle(5)] and tab.displayed.text == "Life Mage"
    player.check_golden("titles", "skills")
    sheet = player.open("attributes")
    assert sheet.lineage.text.endswith(" Life Mage") and sheet.luminance_label.text == ""
    answers = []
    player.game.on(m.Appraisal, answers.append)
    player.game.select(player.game.player_guid)
    player.perform("examine_selected")
    player.until(lambda: answers)
    assert identity(sample, answers[0], is_player=True)[1] == "Life Mage"
    assert not player.game.titles.display(2)


def test_titles_that_the_dats_lack_still_have_names(sample):
    assert [title_name(sample, key) for key in (0, 15, 99999)] == ["", "Abhorrent Warrior", "Title 99999"]


def test_retail_sends_a_new_character_one_title_and_no_luminance(sample):
    viewer = ReplayViewer(sample, capture_path("retail/pcap-player/academy.pcap"))
    viewer.replay.seek(30)
    assert (viewer.game.titles.all(), viewer.game.titles.displayed) == ({1: "Adventurer"}, 1)
    assert viewer.game.advancement.luminance == (0, 0)
