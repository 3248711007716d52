"""Plugins, from typed commands and clicks to the wire and the pixels."""

import json
import re
from pathlib import Path

import pytest

from client.net import messages as m
from client.plugins import catalog
from client.plugins.host import PluginHost
from client.sandbox.world.catalog import HELM
from client.scripting import Bot
from importer.widgets.button import Button
from tests.support.ui.panels import SandboxPanelPlayer, check_golden

DRUDGE = "Drudge Turnip-Thief"


class PluginPlayer(SandboxPanelPlayer):
    host = None

    def __init__(self, dats):
        super().__init__(dats)
        self.host, self.bot = PluginHost(self.session, self.ui), Bot(self.session, lambda: self.frame(0.1))
        self.frame()

    def frame(self, seconds=0.0):
        super().frame(seconds)
        if self.host:
            self.host.update()

    @property
    def chat(self):
        return "\n".join(line.text for line in self.game.chat.lines)

    def window(self, name):
        return next((window for window in self.ui.windows() if window.name.startswith(f"plugin {name}")), None)

    def press_button(self, name, caption):
        self.click(next(w for w in self.window(name).root.walk() if isinstance(w, Button) and w.text == caption))


@pytest.fixture
def player(sample):
    return PluginPlayer(sample)


def install(name, source):
    catalog.plugin_folder().mkdir(exist_ok=True)
    (path := catalog.plugin_folder() / f"{name}.py").parent.mkdir(exist_ok=True)
    path.write_text(source, "utf-8-sig")


def write_rules(text):
    catalog.data_folder("loot").mkdir(parents=True, exist_ok=True)
    (catalog.data_folder("loot") / "rules.toml").write_text(text, "utf-8-sig", newline="\r\n")


def test_the_shipped_plugins_do_nothing_until_asked(player):
    corpse = player.bot.kill(DRUDGE)
    player.bot.use(corpse)
    player.wait(3)
    assert sorted(player.host.running) == ["loot", "tracker"]
    assert not (player.box.sent(m.PutItemInContainer) or player.window("") or catalog.data_folder("").exists())


def test_a_failed_write_leaves_no_half_of_the_starter_rules(player, monkeypatch):
    def fail(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr("pathlib.Path.replace", fail)
    player.say("/loot on")
    assert not list(catalog.data_folder("loot").glob("*rules*"))


def test_a_hunt_is_counted_and_looted_by_the_rules(player):
    player.say("/xp")
    player.say("/loot")
    player.press_button("loot", "Loot each corpse that I open")
    assert "On, with 2 rules" in player.chat
    write_rules('[[rule]]\ntype = "gem"\nappraisal = "value: 250*"\n[[rule]]\naction = "leave"\n[[rule]]\nname = "*"')
    before = player.game.advancement.total_experience
    corpse = player.bot.kill(DRUDGE)
    player.bot.use(corpse)
    player.until(lambda: "[loot] Took" in player.chat)
    (taken,) = player.box.sent(m.PutItemInContainer)
    assert [each.guid for each in player.box.sent(m.IdentifyObject)] == [taken.guid]
    assert "Took Blue Stone; left 2." in player.chat and not player.panel("examine").is_open
    player.press_button("tracker", "To chat")
    assert f"Experience: {player.game.advancement.total_experience - before:,} (" in player.chat
    assert "Kills: 1 (" in player.chat
    check_golden("plugin_loot", player.window("loot").image)
    assert f"1 x {DRUDGE}" in [getattr(widget, "text", "") for widget in player.window("tracker").root.walk()]
    player.bot.log_off()
    assert player.window("") is None


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("[[rule]\n", "cannot be read"),
        ("[[rules]]\n", "under a [[rule]] line"),
        ("[[rule]]\n[[rule]]\nmin_valu = 3", "rule 2: min_valu is not one of"),
        ('[[rule]]\nmin_value = "3"', "must be a number"),
        ('[[rule]]\ntype = "sword"', "type sword is not one of"),
    ],
)
def test_bad_rules_are_named_and_take_nothing(player, rules, words):
    write_rules(rules)
    player.say("/loot on")
    assert words in player.chat and player.chat.endswith("[loot] Off.") and "loot" in player.host.running


def test_the_manuals_example_runs_once_switched_on_and_acts_without_blocking(player, acdream):
    manual = (Path(__file__).parents[3] / "docs" / "plugins.md").read_text("utf-8")
    install("Dresser", re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    player.say("/plugins")
    assert "dresser: off" in player.chat
    player.say("/plugins on dresser")
    player.say(f"/dress {HELM.name}")
    assert not player.box.sent(m.GetAndWieldItem)
    player.until(lambda: "[dresser] Now wearing" in player.chat)
    assert len(player.box.sent(m.GetAndWieldItem)) == 1
    player.say("/dress Crown")
    player.until(lambda: "[dresser] Waited 5 seconds" in player.chat)
    assert {"name": "dresser", "enabled": True}.items() <= json.loads(acdream("plugins", "--json").out)["plugins"][
        -1
    ].items()
    assert acdream("plugins", "--off", "DRESSER").status == 0 and catalog.read_switches() == {"dresser": False}
    assert acdream("plugins", "--on", "nobody").status == 2


@pytest.mark.parametrize(
    "line",
    [
        "fail()",
        "plugin.on(events.ChatLine, fail)",
        "plugin.command('boom', '', fail)",
        "plugin.every(1, fail)",
        "plugin.run(lambda bot: (bot.wait(0.2), fail()))",
        "plugin.every(1, exit)",
        "def (",
    ],
)
def test_a_plugin_that_raises_is_switched_off_and_the_game_goes_on(player, line):
    install(
        "bad",
        "from client.plugins.api import events\nfrom sys import exit\nAPI_VERSION = 1\ndef fail(*_): 1 / 0\n"
        f"def setup(plugin):\n plugin.window('Bad').open()\n plugin.command('mine', '', print)\n {line}\n",
    )
    player.say("/plugins on bad")
    player.say("/boom")
    player.bot.say("still here")
    player.wait(1)
    assert player.chat.count("The plugin bad was switched off") == 1 and "still here" in player.chat
    assert (catalog.data_folder("bad") / "error.log").exists() and player.window("bad") is None
    assert sorted(player.host.running) == ["loot", "tracker"]
    assert "mine" not in [command.syntax for command in player.game.commands]


def test_switching_off_ends_tasks_and_a_package_is_found_by_entry_point(player, tmp_path, monkeypatch):
    (info := tmp_path / "idler-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: idler\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[acdream.plugins]\nidle = idler_plugin\n")
    (tmp_path / "idler_plugin.py").write_text(
        "API_VERSION = 1\ndef setup(plugin):\n def task(bot):\n  try: bot.wait(1e9)\n  finally: plugin.show('ended')\n"
        " plugin.run(task)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    player.say("/plugins on idle")
    player.wait(0.3)
    assert "[idle] ended" not in player.chat
    player.say("/plugins off idle")
    assert "[idle] ended" in player.chat and "idle" not in player.host.running


def test_a_plugin_for_another_version_is_not_started(player):
    install("future/__init__", "from . import part\nAPI_VERSION = part.VERSION\ndef setup(plugin): plugin.show('ran')")
    install("future/part", "VERSION = 2")
    player.say("/plugins on future")
    assert "its API_VERSION is 2" in player.chat and "[future] ran" not in player.chat
