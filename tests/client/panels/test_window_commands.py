"""/saveui and its like, and /render."""

from client.net import messages as m
from client.settings import Settings, load_settings
from tests.support.ui.panels import ScriptedPanelPlayer


def move_vitals(player, x):
    root = player.panel("vitals").root
    left, top, width, _ = root.rect
    player.drag((left + width // 2, top + 2), (x + width // 2, 202))
    return root.rect


def test_a_named_layout_is_kept_between_runs(sample, tmp_path):
    player = ScriptedPanelPlayer(sample, settings=Settings(path=(path := tmp_path / "settings.json")))
    first = player.panel("vitals").root.rect
    player.say("/saveui")
    moved = move_vitals(player, 100)
    player.say("/saveui Hunting Trip")
    player.say("/loadui")
    assert player.panel("vitals").root.rect == first != moved
    player = ScriptedPanelPlayer(sample, settings=load_settings(path))
    player.say("/loadui trade")
    assert player.scripted.last_line == 'No window layout is named "trade". Saved: default, hunting trip.'
    player.say("/loadui hunting TRIP")
    assert (player.panel("vitals").root.rect, player.scripted.take()) == (moved, [])


def test_an_automatic_layout_is_for_one_character_and_screen_size(sample):
    player = ScriptedPanelPlayer(sample, settings=(settings := Settings()))
    own = move_vitals(player, 100)
    player.say("/saveautoui")
    shared = move_vitals(player, 200)
    player = ScriptedPanelPlayer(sample, settings=settings)
    assert player.panel("vitals").root.rect == own
    move_vitals(player, 300)
    player.say("/loadautoui")
    assert player.panel("vitals").root.rect == own
    player.ui.resize((900, 600))
    assert player.panel("vitals").root.rect == shared
    other = ScriptedPanelPlayer(
        sample, m.PlayerDescription(strings={m.StringProperty.NAME: "Other"}), settings=settings
    )
    assert other.panel("vitals").root.rect == shared


def test_render_sets_the_view_within_its_limits(sample):
    player = ScriptedPanelPlayer(sample)
    for line in "/render radius 7", "/render FOV 90", "/render fov 500", "/render radius x":
        player.say(line)
    assert (player.ui.settings.view_distance, player.ui.settings.field_of_view) == (7, 90)
    assert player.scripted.last_line == "/render radius takes a whole number from 1 to 12."
