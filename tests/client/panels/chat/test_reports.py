"""The abuse report and urgent assistance."""

from client.net import messages as m
from tests.support.ui.panel_steps import clipped_texts, sent
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer


def fill_in_abuse_report(player):
    player.click(player.open("options").report_abuse)
    form = player.panel("abuse_report")
    player.click(form.begin)
    player.type("Wren")
    player.key("enter")
    assert not form.send.enabled
    player.type("Took my")
    player.key("enter")
    player.type("apple.")
    return form


def test_both_forms_reach_the_server_and_return_to_the_options(sample):
    player = SandboxPanelPlayer(sample)
    form = fill_in_abuse_report(player)
    player.click(form.send)
    assert sent(player, m.AbuseLogRequest) == [m.AbuseLogRequest("Wren", 1, "Took my apple.")]
    assert form.outcome.showing and form.outcome.text == "Your report was received."
    player.click(form.root.find(0x1000010C))
    player.click(player.panel("options").urgent_assistance)
    form = player.panel("urgent_assistance")
    player.click(form.begin)
    player.type("Stuck in a wall")
    player.click(form.send)
    assert sent(player, m.ChannelSend) == [m.ChannelSend(0x400, "Stuck in a wall")]
    assert form.outcome.showing and clipped_texts(form.root) == []


def test_the_silence_of_ace_is_not_taken_for_success(sample):
    player = ScriptedPanelPlayer(sample)
    form = fill_in_abuse_report(player)
    player.desktop.set_focus(None)
    player.check_golden("abuse_report", form)
    player.click(form.send)
    player.game.tick(player.game.now + 6)
    assert "has not answered" in form.outcome.text
