"""Fixtures for all tests. No test sees the dats, settings or password of whoever runs it."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from importer.dat import open_dats
from importer.sample import open_sample

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

NEED_OPENGL = (
    "tests/client/app/",
    "tests/client/render/",
    "test_speakers.py",
    "test_render_scene.py",
    "test_replay.py::test_a_picture",
    "test_environs.py::test_fog_colours",
)


def pytest_collection_modifyitems(items):
    """Outside CI, a machine that cannot draw skips the tests that do, instead of failing them."""
    drawing = [item for item in items if any(part in item.nodeid for part in NEED_OPENGL)]
    probe = [sys.executable, "-c", "from client.render.context import ensure_context; ensure_context()"]
    # Not a pipe: Wine's desktop process would inherit it and hold it open.
    if drawing and not os.environ.get("CI") and subprocess.run(probe, cwd=ROOT, stderr=subprocess.DEVNULL).returncode:
        for item in drawing:
            item.add_marker(pytest.mark.skip(reason="needs OpenGL 3.3"))


@pytest.fixture(autouse=True)
def _private_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("ACDREAM_SETTINGS", str(home / "settings.json"))
    monkeypatch.setenv("ACDREAM_PATCH_DIR", str(home / "patches"))
    monkeypatch.setenv("ACDREAM_CACHE_DIR", str(home / "cache"))
    for name in "ACDREAM_DAT_DIR", "ACDREAM_PASSWORD", "WINEPREFIX", "FORCE_COLOR":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def shared():
    """The folder beside the checkout with tables of retail's layouts, which may not be redistributed."""
    folder = ROOT.parent / "shared"
    if not (folder / "retail-layouts").is_dir():
        pytest.skip(
            f"needs {folder / 'retail-layouts'}, tables of retail's layouts: see docs/evidence.md for the sources"
        )
    return folder


@pytest.fixture(scope="session")
def conformance_dir():
    return ROOT / "fixtures" / "conformance"


@pytest.fixture(scope="session")
def conformance(conformance_dir):
    with open_dats(conformance_dir) as dats:
        yield dats


@pytest.fixture(scope="session")
def sample():
    with open_sample() as dats:
        yield dats


@dataclass
class CommandResult:
    status: int
    out: str
    err: str


@pytest.fixture
def acdream(capsys):
    """Runs a command line in this process: `acdream("ls", "--sample").out`."""
    from acdream_cli.main import run

    def invoke(*arguments):
        status = run([str(argument) for argument in arguments])
        return CommandResult(status, *capsys.readouterr())

    return invoke


@pytest.fixture(scope="session")
def browser():
    from tests.support.ui.browser import chromium

    with chromium() as started:
        yield started


@pytest.fixture
def page(browser):
    from tests.support.ui.browser import watched_page

    with watched_page(browser) as opened:
        yield opened
