"""The plugin as a server developer meets it: in a pytest run of their own."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

from client.sandbox.server import SandboxServer
from client.sandbox.world.state import Account
from importer.sample import SAMPLE_FOLDER

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "docs/examples/test_two_bots.py"
SECRET = "hunter2-do-not-print"


def run_pytest(folder, source, *options, **variables):
    (folder / "test_theirs.py").write_text(source, encoding="utf-8")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ACDREAM_", "PYTEST_"))}
    environment |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": str(ROOT), **variables}
    command = [sys.executable, "-m", "pytest", "-p", project["entry-points"]["pytest11"]["acdream"], *options]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=120).stdout


def test_it_imports_nothing_until_used_and_then_plays_on_the_sandbox(tmp_path):
    unused = "import sys\ndef test_first():\n    assert not {'client', 'importer', 'numpy'} & set(sys.modules)\n"
    assert "2 passed" in run_pytest(tmp_path, unused + EXAMPLE.read_text(encoding="utf-8"))


def test_a_named_server_gets_a_character_made_and_the_password_is_never_printed(tmp_path, sample):
    source = """
def test_fails_in_the_world(acdream_bots):
    (bot,) = acdream_bots(1)
    assert not bot.game.character.name.startswith("Bot ")

def test_is_refused(acdream_bots):
    acdream_bots(2)

def test_has_no_password(acdream_bots, monkeypatch):
    monkeypatch.delenv("ACDREAM_TEST_PASSWORD")
    acdream_bots(1)
"""
    with SandboxServer(sample) as server:
        server.skip_log_off_wait()
        world = server.sandbox.world
        world.accounts |= {"ci1": Account("ci1", SECRET), "ci2": Account("ci2", "another")}
        options = "--showlocals", "--full-trace", "--acdream-account=ci", f"--acdream-dats={SAMPLE_FOLDER}"
        address = f"{server.host}:{server.port}"
        output = run_pytest(tmp_path, source, *options, ACDREAM_TEST_SERVER=address, ACDREAM_TEST_PASSWORD=SECRET)
    (character,) = world.accounts["ci1"].characters
    assert f"'{character.name}'.startswith" in output
    assert "3 failed" in output and "was not correct" in output and "Set ACDREAM_TEST_PASSWORD" in output
    assert SECRET not in output
    assert world.online == []
