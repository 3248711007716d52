"""The help box."""

from client.net import messages as m
from client.settings import Settings
from tests.support.ui.panel_steps import notices, tip_over
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer


def test_help_names_the_keys_as_they_are_bound(sample):
    player = ScriptedPanelPlayer(sample, settings=Settings(keys={"toggle_inventory": ["Ctrl+I"], "jump": []}))
    player.scripted.serve(m.Popup("Welcome!"))
    player.click(player.open("options").help)
    text = player.panel("help").box.text.text
    assert all(part in text for part in ("Inventory: Ctrl+I", "Jump: no key", "Move: W A S D", "peace: `"))
    player.check_golden("help", player.panel("help").box)
    player.perform("cancel")
    assert player.panel("help").box is None and player.game.dialogs.current.text == "Welcome!"
    assert tip_over(player, player.panel("toolbar").panel_buttons["inventory"]) == "Inventory (Ctrl+I)"


def test_only_a_first_run_points_to_the_help(sample, tmp_path):
    settings = Settings(path=tmp_path / "settings.json")
    newcomer = SandboxPanelPlayer(sample, settings=settings)
    newcomer.frame(9)  # The town loads.
    assert "Press F1" in notices(newcomer)[0]
    settings.save()
    assert notices(SandboxPanelPlayer(sample, settings=settings)) == []
