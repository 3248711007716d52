"""The squelch page, with a second client to be squelched."""

from client.net import messages as m
from tests.support.ui.panel_steps import sent
from tests.support.ui.panels import SandboxPanelPlayer


def test_a_squelched_player_is_not_heard_until_removed(sample):
    player = SandboxPanelPlayer(sample)
    other = SandboxPanelPlayer(sample, account="other", box=player.box)
    name = other.game.character.name

    def heard():
        player.wait(0.2)
        player.game.chat.lines.clear()
        for line in "one", f"/tell {player.game.character.name}, two", "/emote three", "/cg four":
            other.say(line)
        other.wait(0.2)
        player.wait(0.2)
        return [w for w in ("one", "two", "three", "four") if any(w in line.text for line in player.game.chat.lines)]

    assert heard() == ["one", "two", "three", "four"]
    player.click(player.open("social").root.find(0x1000053B))
    page = player.panel("squelches")
    player.click(page.entry)
    player.type(name.lower())
    player.click(page.add_account)
    assert sent(player, m.SquelchAccount) == [m.SquelchAccount(True, name.lower())]
    assert heard() == [] and any("has you squelched" in line.text for line in other.game.chat.lines)
    player.game.select(player.box.world.companion.guid)
    player.click(page.add_character)
    assert sent(player, m.SquelchCharacter) == [m.SquelchCharacter(True, 0, "Wren", 1)]
    player.click(page.rows.row(name))
    player.check_golden("squelches", "social")
    player.click(page.remove)
    player.say(f"/squelch -tell {name}")
    assert heard() == ["one", "three", "four"]
    player.say("/filter -speech")
    assert heard() == ["three", "four"]
