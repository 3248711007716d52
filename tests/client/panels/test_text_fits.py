"""Retail's text boxes are small, and most neither scroll nor truncate. What the controllers write must fit them."""

from client.sandbox.world import catalog
from tests.support.ui.panel_steps import clipped_texts, visit
from tests.support.ui.panels import ScriptedPanelPlayer


def test_no_panel_cuts_its_text_short_on_the_smallest_screen(sample):
    player, _ = visit(sample, catalog.VENDOR.guid, "vendor")
    player.ui.resize((800, 600))
    panels = [each for each in player.ui.controllers if each.places]
    assert len(panels) > 30
    for panel in panels:
        panel.open()
        player.frame()
        assert clipped_texts(panel.root) == [], panel.name


def test_a_long_spell_name_shows_whole_in_the_narrowed_spell_bar(sample):
    bar = ScriptedPanelPlayer(sample).panel("spell_bar")
    bar.open()
    name = bar.spell_name
    name.text = "Incantation of Creature Enchantment Ineptitude Other"
    assert bar.window.rect[2] == 490
    assert name.natural_size()[0] <= min(name.width, bar.root.width - name.x)
