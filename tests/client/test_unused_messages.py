"""Every message from a server is acted on, or docs/divergences.md says why not."""

import re
from pathlib import Path

import pytest

from client.net import messages as m
from client.net.messages.envelope import MESSAGES
from importer.records.hooks import CallScriptHook
from tests.support.game import PLAYER, ScriptedGame, mode
from tests.support.ui.panels import SandboxPanelPlayer, ScriptedPanelPlayer

ROOT = Path(__file__).parents[2]


def test_the_unused_messages_are_those_in_the_docs():
    sources = [path for part in ("game", "world", "panels", "audio") for path in (ROOT / "client" / part).rglob("*.py")]
    named = {name for path in sources for name in re.findall(r"\bm\.(\w+)", path.read_text("utf-8"))} - {"Message"}
    unused = {
        cls.__name__
        for (from_client, *_), cls in MESSAGES.items()
        if not from_client and named.isdisjoint(base.__name__ for base in cls.__mro__)
    }
    section = (ROOT / "docs/divergences.md").read_text("utf-8").split("## Unused messages")[1].split("\n## ")[0]
    assert unused == set(re.findall(r"`(\w+)`", "".join(re.findall(r"^\|[^|]*", section, re.MULTILINE))))


def test_the_toolbar_shows_the_mana_of_a_selected_item_that_has_some(sample):
    player = SandboxPanelPlayer(sample)
    meter, pack = player.panel("item_mana").meter, player.open("inventory")
    for name, level in ("Hazel Wand", 0.6), ("Plain Sword", None):
        player.click(player.cell_of(pack.grid, name))
        player.wait(0.3)
        assert (meter.level if meter.visible else None) == pytest.approx(level)
        x, y, _, _ = meter.screen_rect
        red, _, blue, _ = player.screenshot().getpixel((x + 20, y + 24))
        assert (blue > red + 50) == bool(level)


def test_a_repeated_blow_spends_the_power_bar(sample):
    player = ScriptedPanelPlayer(sample)
    scripted, meter = player.scripted, player.panel("attack").meter
    scripted.serve(mode(m.CombatMode.MELEE))
    player.game.combat.attack(scripted.create("Drudge", item_type=0x10, object_flags=0x14))
    scripted.serve(m.AttackDone())
    player.game.tick(2.0)
    player.frame()
    assert meter.level == player.game.combat.power
    scripted.serve(m.AttackStarted())
    player.frame()
    assert meter.level == 0


def test_a_removed_property_is_gone(sample):
    scripted = ScriptedGame(sample)
    guid = scripted.give("Wand", ui_effects=1)
    scripted.serve(m.PrivateUpdateInt(0, m.IntProperty.DEATHS, 3), m.PrivateRemoveInt(1, m.IntProperty.DEATHS))
    scripted.serve(
        m.PublicRemoveInt(0, guid, m.IntProperty.UI_EFFECTS), m.PublicRemoveString(0, guid, m.StringProperty.NAME)
    )
    assert m.IntProperty.DEATHS not in scripted.game.player.properties.ints
    assert (scripted.game.objects[guid].desc.ui_effects, scripted.game.objects[guid].name) == (None, "Wand")


def test_an_item_taken_out_of_a_trade_withdraws_acceptance(sample):
    scripted = ScriptedGame(sample)
    scripted.serve(m.TradeOpened(PLAYER, 2), m.TradeItemAdded(7, 2), m.TradeAccepted(PLAYER), m.TradeItemRemoved(7, 2))
    assert (scripted.game.trade.theirs, scripted.game.trade.we_accept) == ([], False)


def test_a_script_named_by_its_id_is_played(sample):
    player = SandboxPanelPlayer(sample)
    player.game.handle(m.PlayScriptId(player.game.player_guid, 0x3300E001))
    assert player.session.world.player.entity.actor.pending_hooks[-1] == CallScriptHook(0x3300E001)
