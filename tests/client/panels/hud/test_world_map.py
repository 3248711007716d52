"""The map page."""

import pytest

from client.net import messages as m
from client.sandbox import movement
from tests.support.ui.panels import SandboxPanelPlayer

SIZE = 1280, 720


@pytest.fixture
def player(sample):
    return SandboxPanelPlayer(sample, size=SIZE)


def under_marker(panel):
    """The marker's middle, in the picture's pixels."""
    return panel.marker.x + panel.marker.width // 2, panel.marker.y + panel.marker.height // 2


def teleport(player, cell, origin):
    movement.teleport(player.box.player, m.Position(cell, origin))
    player.until(lambda: player.session.world.ready and player.session.world.position.cell >> 16 == cell >> 16)
    player.wait(0.1)


def test_the_marker_stands_on_the_land_that_the_map_draws(player):
    panel = player.open("map")
    assert panel.coordinates.text == player.panel("radar").coordinates.text != ""
    player.check_golden("map", "map")
    version = panel.window.version
    player.wait(0.2)
    assert panel.window in player.ui.windows()
    assert panel.window.version == version, "standing still repaints nothing"

    teleport(player, 0xAAB50024, (96.0, 96.0, 62.0))  # The middle of a landblock that is all lake.
    red, _, blue, _ = player.ui.factory.assets.sprite(panel.picture.image).image.getpixel(under_marker(panel))
    assert blue > red + 15
    assert under_marker(panel) == pytest.approx((6.5 * 24 - 3, 4.5 * 24 + 1), abs=1), (
        "the chart is cropped to retail's size"
    )

    player.click(panel.close_button)
    assert not panel.is_open


def test_on_retails_scale_the_marker_is_where_other_clients_put_it(player):
    panel = player.open("map")
    for property_id, edge in enumerate((6, 247, 8, 258), 0x1000004E):
        panel.picture.set(property_id, edge)
    player.frame()
    assert (panel.coordinates.text, under_marker(panel)) == ("42.1N, 33.6E", (166, 81))


def test_indoors_there_is_no_marker(player):
    panel = player.open("map")
    teleport(player, 0xA9B40155, (105.0, 35.0, 94.0))
    player.until(lambda: not panel.marker.visible)
    assert panel.coordinates.text == "Indoors"
