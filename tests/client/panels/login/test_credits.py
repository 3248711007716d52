"""The credits screen."""

from tests.support.ui.panels import SandboxPanelPlayer


def test_the_credits_scroll_and_end_on_a_click_on_escape_or_by_themselves(sample):
    player = SandboxPanelPlayer(sample, enter=False, size=(1000, 700))
    player.until(lambda: player.ui.screen == "character_select")
    for leave in (lambda: player.click((700, 300)), lambda: player.perform("cancel"), lambda: player.ui.update(1e6)):
        player.click(player.panel("character_select").credits)
        screen = player.panel("credits")
        assert screen.root.rect == (100, 50, 800, 600) and screen.text.text.startswith("acdream\n\nThis town")
        player.ui.update(player.box.now + 10)
        assert screen.text.y == 300
        assert screen.window.image.crop((400, 300, 800, 600)).convert("L").getextrema()[1] > 200
        leave()
        assert player.ui.screen == "character_select"
