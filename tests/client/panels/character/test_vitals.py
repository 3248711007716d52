"""The vitals window."""

import pytest

from client.net import messages as m
from importer.layout import Layouts
from importer.widgets import WidgetFactory, paint
from tests.support.ui.panels import ScriptedPanelPlayer


@pytest.fixture
def wounded(sample):
    vitals = [m.VitalRecord(base=100, current=current) for current in (25, 100, 60)]
    return ScriptedPanelPlayer(sample, m.PlayerDescription(strings={m.StringProperty.NAME: "Tester"}, vitals=vitals))


def test_vitals_follow_the_server_and_match_their_golden(wounded):
    wounded.check_golden("vitals", "vitals")
    meter, label = wounded.panel("vitals").bars[m.Vital.HEALTH]
    maximum = wounded.game.character.vital(m.Vital.HEALTH).maximum
    wounded.scripted.serve(m.UpdateVitalLevel(seq=1, vital=m.Vital.HEALTH + 1, value=7))
    wounded.frame()
    assert (label.text, meter.level) == (f"7/{maximum}", 7 / maximum)


def test_a_click_swaps_the_numbers_for_emblems_and_back(wounded):
    vitals = wounded.panel("vitals")
    meter, label = vitals.bars[m.Vital.MANA]
    with_numbers = paint(vitals.root)
    wounded.click(meter)
    assert not label.showing
    wounded.click(meter)
    assert paint(vitals.root) == with_numbers


def test_a_window_in_the_client_equals_a_plain_render_of_the_same_state(sample, wounded):
    plain = WidgetFactory(Layouts(sample)).build(0x2100006C)
    wounded.ui.windows()
    wounded.scripted.serve(m.UpdateVitalLevel(seq=1, vital=m.Vital.MANA + 1, value=3))
    vitals = wounded.panel("vitals")
    for meter, label in vitals.bars.values():
        plain.find(meter.id).level, plain.find(label.id).text = meter.level, label.text
    assert vitals.window.image == paint(plain)


def test_the_option_puts_the_vitals_side_by_side(sample):
    vitals = [m.VitalRecord(base=100, current=current) for current in (25, 100, 60)]
    player = ScriptedPanelPlayer(
        sample, m.PlayerDescription(vitals=vitals, options1=0x00200000)
    )  # ACE's SideBySideVitals.
    assert not player.panel("vitals").is_open
    player.check_golden("side_vitals", "side_vitals")
    player.scripted.take()
    options = player.open("options").root
    player.panel("character_options").open()
    box = player.panel("character_options").boxes[m.Option.SIDE_BY_SIDE_VITALS]
    assert options in box.lineage()
    box.click()
    assert player.scripted.take() == [m.SetOption(0x13, False)]
    assert player.panel("vitals").is_open and not player.panel("side_vitals").is_open
