import pytest

from client.audio.soundscape import Soundscape
from client.net import messages as m
from client.sandbox.movement import teleport
from importer.records.hooks import SoundHook, SoundTweakedHook
from importer.records.sound import Wave
from importer.scene.models.actor import Actor
from tests.support.ui.panels import SandboxPanelPlayer


class Ears:
    def __init__(self):
        self.played, self.looping = [], {}

    def play(self, wave_id, gain, pan):
        self.played.append((wave_id, gain, pan))

    def loop(self, gains):
        self.looping = gains


@pytest.fixture
def player(sample):
    player = SandboxPanelPlayer(sample)
    player.ears, player.ui.settings.volume = Ears(), 0.5
    player.sounds = Soundscape(sample, player.game, player.session.world, player.ui.settings, player.ears)
    return player


def test_the_servers_sound_is_found_through_the_objects_table(player, sample):
    player.game.inventory.wield(player.game.objects.named("Iron Helm")[0].guid)
    player.until(lambda: player.ears.played)
    ((wave_id, gain, pan),) = player.ears.played
    assert (sample.load(Wave, wave_id).data != b"", 0 < gain <= 0.5, pan) == (True, True, 0)


@pytest.mark.parametrize(
    ("east", "heard"), [(4, [(0.5, 0)]), (10, [(0.125, 1)]), (-20, [(0.03125, -1)]), (100, [])], ids=str
)
def test_sounds_fade_and_pan_with_distance(player, east, heard):
    cell, origin, _ = player.session.world.position
    teleport(player.box.player, m.Position(cell, origin, (1, 0, 0, 0)))
    player.wait(3)
    player.ears.played.clear()
    x, y, z = player.session.world.position.origin
    player.sounds.on_hook(Actor(-1, 0, cell=cell, origin=(x + east, y, z)), SoundHook(wave_id=7))
    assert [played[1:] for played in player.ears.played] == [pytest.approx(each, abs=0.01) for each in heard]


def test_a_sound_with_no_chance_or_no_table_is_not_played(player):
    player.sounds.on_hook(Actor(player.game.player_guid, 0), SoundTweakedHook(wave_id=7, probability=0.0))
    player.game.handle(m.Sound(player.game.player_guid, 0xDEAD))
    assert player.ears.played == []


def test_the_land_has_its_sounds_until_the_player_leaves(player):
    for second in range(120):
        player.sounds.update(second)
    assert player.ears.looping
    assert player.ears.played
    player.game.login.log_off()
    player.until(lambda: not player.session.world.ready)
    player.sounds.update(200)
    assert player.ears.looping == {}
