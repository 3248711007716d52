"""Raising attributes, vitals and skills from the character sheet, played against the sandbox."""

import pytest

from client.net import messages as m
from client.panels.character.character_sheet import Stat
from client.panels.common.list_rows import VALUE
from importer.records.skills import ExperienceTable
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer

STRENGTH, HEALTH = Stat("attribute", m.Attribute.STRENGTH), Stat("vital", m.Vital.HEALTH)
RUN = Stat("skill", m.Skill.RUN)


@pytest.fixture
def player(sample):
    return SandboxPanelPlayer(sample)


def choose(player, tab, stat):
    tab.list_box.reveal(tab.list_box.rows.index(row := tab.rows.row(stat)))
    player.click(row)
    return row.find(VALUE)


def footer(tab):
    return [text.text for text in tab.footer_texts]


def at_table(sample, experience, ranks=0):
    sheet = m.PlayerDescription(
        strings={m.StringProperty.NAME: "Tester"},
        int64s={m.Int64Property.AVAILABLE_EXPERIENCE: experience},
        attributes=[m.AttributeRecord(base=50, ranks=ranks)] * 6,
    )
    player = ScriptedPanelPlayer(sample, sheet)
    tab = player.open("attributes")
    choose(player, tab, STRENGTH)
    return player, tab


def test_an_attribute_and_a_vital_are_raised_at_the_tables_prices(player, sample):
    player.click(player.panel("toolbar").panel_buttons["skills"])
    tab, prices = player.panel("attributes"), sample.load(ExperienceTable, ExperienceTable.ID)
    funds, value = player.game.advancement.unspent_experience, choose(player, tab, STRENGTH)
    before = int(value.text)
    assert footer(tab)[2::2] == [f"{prices.attributes[1]:,}", f"{funds:,}"]
    player.check_golden("attributes", "skills")
    player.click(tab.raise_button(1))
    player.until(lambda: value.text == str(before + 1))
    choose(player, tab, HEALTH)
    player.click(tab.raise_button(10))
    player.until(lambda: player.game.character.vital_records[m.Vital.HEALTH].ranks == 10)
    assert footer(tab)[4] == f"{funds - prices.attributes[1] - prices.vitals[10]:,}"


def test_a_skill_is_raised_and_another_is_trained_after_asking(player):
    player.click(player.open("skills").root.find(0x10000229))
    tab, character = player.panel("skill_list"), player.game.character
    value = choose(player, tab, RUN)
    before = int(value.text)
    player.check_golden("skills", "skills")
    player.click(tab.raise_button(1))
    player.until(lambda: value.text == str(before + 1))

    costs = {key: player.game.advancement.training_cost(key) or 0 for key in character.skill_table.skills}
    choose(player, tab, Stat("skill", max(costs, key=costs.get)))
    assert footer(tab)[1] == "Credits to train" and not tab.raise_button(1).enabled and not tab.raise_button(10).visible
    skill = Stat("skill", next(key for key, cost in costs.items() if 0 < cost <= 8))
    choose(player, tab, skill)
    place = tab.list_box.selected
    player.click(tab.raise_button(1))
    player.click(player.panel("dialogs").box.yes)
    player.until(lambda: character.training(skill.id) == m.Training.TRAINED)
    assert tab.rows.chosen == skill and tab.list_box.selected < place and footer(tab)[1] == "Experience to raise"
    player.until(lambda: player.game.advancement.skill_credits == 8 - costs[skill.id])


def test_a_double_click_pays_once_and_an_unanswered_request_can_be_repeated(sample):
    player, tab = at_table(sample, 10**6)
    player.double_click(tab.raise_button(1))
    assert len(player.scripted.take()) == 1
    player.game.tick(player.game.now + 4)
    player.wait(0.1)
    player.click(tab.raise_button(1))
    assert len(player.scripted.take()) == 1


def test_what_cannot_be_afforded_or_raised_further_is_ghosted(sample):
    prices = sample.load(ExperienceTable, ExperienceTable.ID).attributes
    _, tab = at_table(sample, prices[10] - 1)
    assert tab.raise_button(1).enabled and not tab.raise_button(10).enabled
    _, tab = at_table(sample, 10**12, ranks=len(prices) - 1)
    assert footer(tab)[2] == "At its limit" and not tab.raise_button(1).enabled


@pytest.mark.parametrize(("change", "color"), [(10, 0xFF00FF00), (-10, 0xFFFF0000)])
def test_a_spell_colours_what_it_changes(sample, change, color):
    player, tab = at_table(sample, 0)
    player.scripted.serve(m.UpdateEnchantment(m.Enchantment(2, stat_type=0x9001, stat_key=1, stat_value=change)))
    player.frame()
    assert tab.rows.row(STRENGTH).find(VALUE).color == color
    assert footer(tab)[0] == f"Strength: {50 + change} ({change:+})"
