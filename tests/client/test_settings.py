import json
import os
import subprocess
import sys

import pytest

from client.settings import PATH_VARIABLE, Settings, load_settings

VERSION_1 = """{"version": 1, "ui_scale": 1.5, "view_distance": 6, "volume": 0.25, "show_figure": true,
"window_size": [900, 700], "windows": {"chat": [1, 2, 300, 100]}, "keys": {"jump": ["J"]}}"""
AS_LOADED = Settings(1.5, 6, 0.25, True, [900, 700], {"chat": [1, 2, 300, 100]}, {"jump": ["J"]})


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_whole_however_it_was_saved(path, encoding):
    path.write_text(VERSION_1, encoding, newline="\r\n")
    settings = load_settings(path)
    assert (settings, settings.problem) == (AS_LOADED, None)
    settings.save()
    assert json.loads(VERSION_1).items() <= json.loads(path.read_text()).items()


@pytest.mark.parametrize("damaged", [VERSION_1[:40], "[]", "", '{"version": 1, "volume": "loud"}'])
def test_a_damaged_file_is_reported_and_kept(path, damaged):
    path.write_text(damaged)
    settings = load_settings(path)
    settings.save()
    assert settings == Settings()
    assert "settings.damaged-1.json" in settings.problem
    assert path.with_name("settings.damaged-1.json").read_text() == damaged


def test_being_killed_during_a_save_loses_nothing(path):
    path.write_text(VERSION_1, "utf-8")
    code = """import sys
from client.settings import load_settings
settings = load_settings()
settings.volume = 1.0
sys.addaudithook(lambda event, _: event == "os.rename" and (print("written", flush=True), sys.stdin.read()))
settings.save()"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], env=os.environ | {PATH_VARIABLE: str(path)}, **pipes) as saver:
        assert saver.stdout.readline().strip() == b"written"
        saver.kill()
    settings = load_settings(path)
    assert (settings, settings.problem) == (AS_LOADED, None)


def test_one_bad_value_costs_only_itself(path):
    path.write_text(VERSION_1.replace("0.25", "NaN").replace("{", '{"from_a_fork": 1, ', 1))
    settings = load_settings(path)
    settings.save()
    assert (settings.volume, settings.keys) == (Settings().volume, AS_LOADED.keys)
    assert json.loads(path.read_text())["from_a_fork"] == 1


def test_a_read_only_file_is_kept_and_does_not_end_the_game(path, caplog):
    path.write_text(VERSION_1)
    path.chmod(0o444)
    load_settings(path).change("volume", 0.9)
    assert (path.read_text(), "read-only" in caplog.text) == (VERSION_1, True)


def test_a_quoted_version_is_not_called_newer(path):
    path.write_text('{"version": "1"}')
    assert "the text '1'" in load_settings(path).problem


def test_a_newer_file_is_never_overwritten(path):
    newer = VERSION_1.replace('"version": 1', '"version": 2')
    path.write_text(newer)
    settings = load_settings(path)
    settings.save()
    assert ("newer" in settings.problem, path.read_text()) == (True, newer)
