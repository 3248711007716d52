"""The burden, link, vitae and log-off indicators."""

import pytest

from client.game.login import Phase
from client.net import messages as m
from tests.support.ui.panel_steps import enchant, sent
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer

STRENGTH, HEAL, FLAME, FROST, VITAE = 2, 6, 27, 28, 666


@pytest.fixture
def player(sample):
    return SandboxPanelPlayer(sample, size=(1024, 600))


@pytest.mark.parametrize(("burden", "state"), [(14_999, 0x0E), (15_000, 0x0F), (30_000, 0x10)])
def test_the_burden_indicator(sample, burden, state):
    sheet = m.PlayerDescription(ints={m.IntProperty.BURDEN: burden}, attributes=[m.AttributeRecord(base=100)] * 6)
    player = ScriptedPanelPlayer(sample, sheet)
    lamp = player.panel("indicators").lamps["character_info"]
    player.click(lamp)
    assert lamp.state == state and f"{burden:,} burden units" in player.panel("character_info").text.text
    if state == 0x0F:
        player.check_golden("character_info", "character_info")


def test_the_link_indicator_times_the_server_and_notices_silence(player):
    lamp = player.panel("indicators").lamps["link_status"]
    player.wait(12, step=0.25)
    assert lamp.state == 0x11 and not sent(player, m.PingRequest)
    player.click(lamp)
    page = player.panel("link_status")
    player.until(lambda: page.text.text.endswith(" ms"))
    player.box.now += 8
    player.session.tick()
    player.frame()
    assert lamp.state == 0x12 and "silent" in page.text.text
    player.check_golden("link_status", "link_status")


def test_logging_off_from_the_indicators(player):
    player.click(player.panel("indicators").log_off)
    player.click(player.panel("dialogs").box.yes)
    player.until(lambda: player.game.login.phase is Phase.CHARACTERS)
    assert player.ui.screen == "character_select"


def test_a_death_opens_the_vitae_page_and_recovering_does_not(sample):
    player = ScriptedPanelPlayer(sample)
    page = player.panel("vitae")
    for vitae, opens in (0.95, True), (0.96, False), (0.91, True):
        enchant(player, VITAE, stat_type=m.EnchantmentType.VITAE.value, stat_value=vitae)
        assert page.is_open == opens
        page.close()
