"""Each stored format tells a newer version from a mistyped one."""

import pytest

from client.game.quests.journal_file import read_journal
from client.plugins.catalog import read_switches
from client.plugins.shipped.loot_rules import RulesError, read_rules
from client.servers.saved import SavedServers
from importer.errors import AcdreamError
from importer.mods.manifest import read_manifest

READERS = {
    "journal.json": read_journal,
    "mod.json": read_manifest,
    "rules.toml": read_rules,
    "plugins.json": lambda _: read_switches(),
    "servers.json": lambda path: SavedServers(path).problem,
}


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize(("version", "cause"), [("2", "newer acdream"), ('"1"', "the text '1' as its format version")])
def test_the_fault_is_named(tmp_path, monkeypatch, name, version, cause):
    monkeypatch.setenv("ACDREAM_SETTINGS", str(tmp_path / "settings.json"))
    path = tmp_path / name
    path.write_text(f"version = {version}" if path.suffix == ".toml" else f'{{"version": {version}}}')
    try:
        problem = READERS[name](path)
    except (AcdreamError, RulesError) as error:
        problem = str(error)
    assert cause in problem
