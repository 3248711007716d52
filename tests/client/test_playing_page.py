"""docs/playing.md is in step with the keys, commands and settings that it lists."""

import json
import re
from pathlib import Path

from client.game.commands import COMMANDS
from client.input.actions import ACTIONS
from client.settings import Settings

PAGE = (Path(__file__).parents[2] / "docs" / "playing.md").read_text("utf-8")


def section(title):
    return PAGE.partition(f"\n## {title}\n")[2].partition("\n## ")[0]


def key_rows():
    rows = [
        f"| {action.label} | {', '.join(action.chords)} | `{action.name}` |"
        for action in ACTIONS.values()
        if not re.fullmatch("shortcut_[2-9]", action.name)
    ]
    return [row.replace("Shortcut 1 | 1, Ctrl+1", "Shortcuts 1 to 9 | 1 to 9, also with Ctrl") for row in rows]


def test_the_keys():
    assert [line for line in section("Keys").splitlines() if line.startswith("| ")][1:] == key_rows()


def test_the_chat_commands():
    listed = re.findall(r"`/(\w+)", section("Chat commands").partition("|")[2])
    assert sorted(listed) == sorted({command.keywords[0][0] for command in COMMANDS})


def test_the_default_settings(tmp_path):
    Settings(path=(path := tmp_path / "settings.json")).save()
    assert json.loads(section("Settings").split("```")[1].removeprefix("json")) == json.loads(path.read_bytes())
