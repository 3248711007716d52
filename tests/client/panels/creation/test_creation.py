"""Making, deleting and restoring characters, played against the sandbox."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from client.game.creation.draft import BAREHEADED
from client.game.login import Phase
from client.net import messages as m
from client.panels.creation.appearance import AppearancePage
from importer.records.chargen import CharGen
from tests.support.ui.panel_steps import clipped_texts
from tests.support.ui.panels import SandboxPanelPlayer
from tests.support.ui.window import run_in_window

STRENGTH, ENDURANCE, COORDINATION = m.Attribute.STRENGTH, m.Attribute.ENDURANCE, m.Attribute.COORDINATION


def at_character_list(sample):
    player = SandboxPanelPlayer(sample, enter=False)
    player.until(lambda: player.game.login.phase is Phase.CHARACTERS)
    return player


def creating(sample):
    player = at_character_list(sample)
    player.click(player.panel("character_select").create)
    return player


@pytest.fixture
def player(sample):
    return creating(sample)


def turn_to(player, name):
    screen = player.panel("creation")
    page = next(page for page in screen.pages if page.name == name)
    player.click(screen.tabs[page])
    assert [each for each in screen.pages if each.root.showing] == [page]
    return page


def dialog(player):
    return player.panel("dialogs").box


def type_level(player, page, attribute, digits):
    player.click(page.entries[attribute])
    player.key("a", ctrl=True)
    player.type(digits)
    player.key("enter")


def click_arrow(player, page, skill, step):
    page.list_box.reveal(page.list_box.rows.index(page.rows.row(skill)))
    player.click(page.arrow(skill, step))


def test_a_character_is_made_page_by_page_and_enters_the_world(player):
    screen = player.panel("creation")
    player.click(screen.page.buttons[2])
    assert sorted(screen.page.buttons) == [1, 2, 3] and screen.page.description.text.startswith("Dunefolk")
    player.check_golden("creation_heritage", "creation")

    player.click(screen.next)
    player.click(screen.page.buttons[1])
    player.check_golden("creation_profession", "creation")

    player.click(screen.next)
    click_arrow(player, screen.page, m.Skill.MELEE_DEFENSE, -1)
    player.check_golden("creation_skills", "creation")

    player.click(screen.next)
    looks = screen.page
    player.click(looks.genders[2])
    player.click(looks.arrow("hair", 1))
    player.click(looks.spots[3])
    player.check_golden("creation_appearance", "creation")

    player.click(screen.next)
    player.check_golden("creation_town", "creation")

    player.perform("open_chat")
    player.type("mara 2of the Dunes")
    player.check_golden("creation_summary", "creation")
    player.key("enter")
    player.until(lambda: player.ui.screen == "character_select")

    (order,) = [message for message in player.box.received if isinstance(message, m.CharacterCreate)]
    assert (order.name, order.heritage, order.gender, order.strength) == ("Mara of the Dunes", 2, 2, 100)
    assert (order.appearance.hair_style, order.appearance.hair_color) == (1, 3)
    player.click(player.panel("character_select").enter)
    player.until(lambda: player.session.world.ready)
    assert player.game.character.name == "Mara of the Dunes"
    assert player.game.character.training(m.Skill.MELEE_DEFENSE) == m.Training.TRAINED


def test_points_come_from_unlocked_attributes_when_the_credits_run_out(player):
    page = turn_to(player, "profession")
    player.click(page.buttons[1])
    player.click(page.locks[STRENGTH])
    type_level(player, page, ENDURANCE, "9x0")
    assert [page.entries[key].text for key in (STRENGTH, ENDURANCE, COORDINATION)] == ["100", "90", "70"]
    x, y, _, _ = page.sliders[ENDURANCE].screen_rect
    player.click((x + 1, y + 5))
    assert (page.entries[ENDURANCE].text, page.credits.text) == ("10", "80")


@settings(max_examples=6)
@given(st.lists(st.tuples(st.sampled_from(m.Attribute), st.integers(0, 999), st.booleans()), min_size=4, max_size=10))
def test_no_typing_or_locking_overspends(sample, edits):
    player = creating(sample)
    page = turn_to(player, "profession")
    for attribute, level, lock in edits:
        type_level(player, page, attribute, str(level))
        if lock:
            player.click(page.locks[attribute])
        shown = [int(entry.text) for entry in page.entries.values()]
        assert min(shown) >= 10 and max(shown) <= 100 and 0 <= int(page.credits.text) == 330 - sum(shown)


def test_each_skill_row_shows_its_icon(player):
    page = turn_to(player, "starting_skills")
    icons = {page.rows.row(key).find(0x10000300).image.image.tobytes() for key in page.draft.skills}
    assert len(icons) == len({page.draft.skill_table[key].icon_id for key in page.draft.skills}) > 1


def test_a_locked_attribute_shows_on_its_slider(player):
    page = turn_to(player, "profession")
    track = page.sliders[STRENGTH].find(4)
    unlocked = track.image
    player.click(page.locks[STRENGTH])
    assert track.image != unlocked
    player.click(page.locks[STRENGTH])
    assert track.image == unlocked


def test_the_town_is_named_once_beside_the_map(player):
    page = turn_to(player, "town")
    assert page.root.find(0x10000408).text == "The Upper Town"
    assert page.description.text and "Upper Town" not in page.description.text


@pytest.mark.parametrize("template", range(4))
def test_no_text_on_any_page_is_cut_short(player, template):
    player.click(turn_to(player, "profession").buttons[template])
    screen = player.panel("creation")
    for page in screen.pages:
        turn_to(player, page.name)
        assert clipped_texts(screen.root) == []


def test_clicking_straight_through_spends_all_the_credits(player):
    assert turn_to(player, "summary").draft.attribute_credits == 0


def test_skills_cost_credits_and_free_ones_cannot_be_given_up(player):
    player.click(turn_to(player, "profession").buttons[0])
    page = turn_to(player, "starting_skills")
    war = page.draft.skill_table[m.Skill.WAR_MAGIC]
    for _ in range(3):
        click_arrow(player, page, m.Skill.WAR_MAGIC, 1)
    assert page.credits.text == str(52 - war.specialized_cost) and page.title.text.startswith(war.name)
    assert page.list_box.rows[1] is page.rows.row(m.Skill.WAR_MAGIC)
    click_arrow(player, page, m.Skill.RUN, -1)
    assert page.draft.skills[m.Skill.RUN] == m.Training.TRAINED


def test_the_figure_follows_the_choices_and_can_be_turned_and_zoomed(player):
    page = turn_to(player, "appearance")

    def figure():
        (view,) = player.ui.views_3d()
        return view.actors()[0]

    face = figure().appearance
    assert page.viewport.zoom > 1
    player.click(page.arrow("nose", -1))
    assert figure().appearance.texture_swaps != face.texture_swaps
    player.click(page.clothes_button)
    while page.draft.appearance.headgear_style == BAREHEADED:
        player.click(page.arrow("headgear", 1))
    x, y, _, _ = page.spinners["shirt"].screen_rect
    player.click((x + 20, y + 20))  # On its caption. Its arrows cover the middle.
    before = figure().appearance
    player.click(page.spots[2])
    player.click(page.spots[8])
    assert page.draft.appearance.shirt_color == page.draft.choices("shirt_color")[2]
    assert figure().appearance.palette_ranges != before.palette_ranges
    player.click(page.turns[1])
    player.wait(1.25)
    assert (page.viewport.zoom, round(page.viewport.turn)) == (1, 90)
    hatted = figure().appearance
    player.click(page.face_button)
    assert figure().appearance != hatted and page.draft.appearance.headgear_style != BAREHEADED


def test_random_changes_only_its_own_page(player):
    turn_to(player, "appearance")
    screen = player.panel("creation")
    looks, attributes = replace(screen.draft.appearance), dict(screen.draft.attributes)
    player.click(screen.random_button)
    assert screen.draft.appearance != looks and screen.draft.attributes == attributes


def test_a_missing_name_unspent_credits_and_a_taken_name_lose_nothing(player):
    player.click(turn_to(player, "profession").buttons[0])
    page, screen = turn_to(player, "summary"), player.panel("creation")
    player.click(screen.finish)
    assert "needs a name" in dialog(player).text.text
    player.click(dialog(player).ok)
    player.click(page.name_entry)
    player.type(player.game.login.characters[0].name)
    player.click(screen.finish)
    assert "270 attribute credits" in dialog(player).text.text
    player.click(dialog(player).yes)
    player.until(lambda: dialog(player))
    assert "name" in dialog(player).text.text and player.panel("creation") is screen
    player.click(dialog(player).ok)
    assert screen.finish.enabled
    player.perform("cancel")
    player.click(dialog(player).yes)
    assert player.ui.screen == "character_select" and dialog(player) is None


def test_the_olthoi_skip_profession_skills_and_town(sample, monkeypatch):
    heritages = sample.load(CharGen, CharGen.ID).heritages
    monkeypatch.setitem(heritages, 12, heritages[1])
    player = creating(sample)
    screen = player.panel("creation")
    screen.page.buttons[12].click()  # The sample gives it no place on the page.
    player.click(screen.next)
    assert isinstance(screen.page, AppearancePage)
    assert [page.name for page, tab in screen.tabs.items() if tab.visible] == ["heritage", "appearance", "summary"]


def test_dats_with_no_heritages_say_so(sample, monkeypatch):
    monkeypatch.setattr(sample.load(CharGen, CharGen.ID), "heritages", {})
    player = creating(sample)
    assert player.ui.screen == "character_select" and "no heritages" in dialog(player).text.text


def test_a_character_is_deleted_restored_and_played(sample):
    player = at_character_list(sample)
    screen = player.panel("character_select")
    player.click(screen.delete)
    player.click(dialog(player).yes)
    player.until(lambda: screen.restore.showing and screen.restore.enabled)
    assert not screen.enter.enabled
    player.click(screen.restore)
    player.until(lambda: screen.enter.enabled)
    player.click(screen.enter)
    player.until(lambda: player.session.world.ready)
    assert player.ui.shows_world


def dress_and_name(driver):
    driver.game.login.log_off()
    driver.click(driver.until(lambda: driver.ui.panel("character_select")).create)
    screen = driver.ui.panel("creation")
    looks = screen.pages[3]
    driver.click(screen.tabs[looks])
    brown, picture = driver.pixels(looks.viewport), looks.viewport.image
    driver.wait(0.2)
    assert looks.viewport.image is picture
    driver.click(looks.spots[4])
    assert driver.pixels(looks.viewport) != brown
    driver.click(screen.tabs[screen.pages[1]])
    driver.click(screen.page.buttons[3])
    driver.click(screen.tabs[screen.pages[-1]])
    driver.type("Mara")
    driver.key("Return")
    assert driver.until(lambda: driver.ui.panel("character_select")).chosen.name == "Mara"


def test_in_the_real_window_the_figure_is_drawn_again_only_when_it_changes():
    run_in_window(dress_and_name)
