"""The radar and its window lock."""

import pytest

from client.sandbox.world import catalog
from tests.support.ui.panel_steps import blip
from tests.support.ui.panels import SandboxPanelPlayer

MONSTER = catalog.MONSTER.guid


@pytest.fixture
def player(sample):
    return SandboxPanelPlayer(sample)


def test_the_radar_keeps_the_heading_upwards(player):
    radar, world = player.panel("radar"), player.session.world
    assert radar.coordinates.text == "42.1N, 33.6E"
    player.check_golden("radar", "radar")
    # The drudge is 38 m east and 5 m north, and the disc's 50 pixels are 75 m.
    world.steer(-world.position.heading)
    player.wait(0.1)
    assert blip(radar, MONSTER)[1:4] == (60 + 25, 60 - 3, (255, 171, 0))
    world.steer(90)
    player.wait(0.1)
    assert blip(radar, MONSTER)[1:3] == (60 - 3, 60 - 25)
    north, east, _, _ = radar.compass
    assert north.x <= 1 and east.y <= 1


def test_a_still_radar_is_not_repainted(player):
    window = player.panel("radar").window
    player.wait(0.5)
    player.ui.windows()
    version = window.version
    player.wait(0.5)
    player.ui.windows()
    assert window.version == version


def test_locked_windows_cannot_be_dragged(player):
    lock, vitals = player.panel("radar").lock, player.panel("vitals").root
    for locked in True, False:
        player.click(lock)
        x, y, _, _ = vitals.rect
        player.drag((x + 40, y + 2), (x + 40, y + 62))
        assert vitals.y == (y if locked else y + 60)
        assert vitals.find(0x10000633).visible == locked
