"""The notices that show over the 3D view."""

from client.net import messages as m
from tests.support.ui.panel_steps import notices
from tests.support.ui.panels import ScriptedPanelPlayer


def test_a_refusal_shows_over_the_world_lets_clicks_through_and_goes(sample):
    player = ScriptedPanelPlayer(sample)
    for number in 1, 2, 3, 4, 5, 3:
        player.game.refuse(f"Refusal {number}")
    player.scripted.serve(
        m.TransientText("The chest is locked, and it will stay so for as long as you have no key to it.")
    )
    assert notices(player)[:3] == ["Refusal 4", "Refusal 5", "Refusal 3"]
    player.check_golden("notices", "notices")
    assert player.panel("notices").list_box.rows[0].color == 0xFFFF6B6B
    box = player.panel("notices").root
    assert box.y >= player.panel("vitals").root.height and not player.click(box.children[0].children[0])
    player.wait(4)
    assert len(notices(player)) == 1, "a longer one stays longer"
    player.wait(3)
    assert box.window not in player.ui.windows()
