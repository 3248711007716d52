"""The jump power bar."""

import pytest

from client.world.controls import MovementKey
from tests.support.ui.panels import SandboxPanelPlayer


@pytest.fixture
def player(sample):
    return SandboxPanelPlayer(sample)


def test_the_power_bar_shows_only_while_a_jump_charges(player):
    bar = player.panel("jump_bar")
    player.session.world.hold(MovementKey.JUMP, True)
    player.wait(0.5)
    assert bar.is_open and 0.3 < bar.meter.level < 0.7
    player.check_golden("jump_bar", "jump_bar")
    player.session.world.hold(MovementKey.JUMP, False)
    player.wait(0.1)
    assert not bar.is_open
