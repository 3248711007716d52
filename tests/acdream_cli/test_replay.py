"""`play --replay`: its output, its options and its exit statuses."""

import json
import socket

import pytest
from PIL import Image

from tests.support.net.captures import capture_path

ENTRY = capture_path("gromnie/public_enter_world.pcap")


@pytest.fixture
def replay(acdream, monkeypatch):
    def run(path, *options):
        monkeypatch.setattr(socket, "socket", None)
        return acdream("play", "--sample", "--replay", path, *options)

    return run


def test_the_final_state_is_printed_and_no_socket_is_opened(replay):
    result = replay(ENTRY, "--headless", "--json")
    player = {"name": "AnonBxxxx", "level": 6, "coins": 10500}
    assert (result.status, json.loads(result.out)) == (0, {"player": player, "objects": 116})


def test_our_own_recording_gives_its_chat_and_its_character(acdream, replay, tmp_path):
    (script := tmp_path / "bot.py").write_text('bot.say("Well met")\nbot.wait_for_chat("Well met")')
    live = acdream("play", "--headless", "--sample", "--script", script, "--record", tmp_path / "a.pcap")
    assert 'You say, "Well met"' in live.out
    assert replay(tmp_path / "a.pcap", "--headless").out == live.out
    assert json.loads(replay(tmp_path / "a.pcap", "--headless", "--json").out)["player"]["name"] == "Wanderer"


def test_seconds_stop_it_early(replay):
    path = capture_path("asheron-rs/wield_unwield.pcap")
    part, whole = replay(path, "--headless", "--seconds", "22").out, replay(path, "--headless").out
    assert whole.startswith(part)
    assert 0 < len(part) < len(whole)


def test_a_picture_lists_the_art_that_it_lacks(replay, tmp_path):
    result = replay(ENTRY, "--headless", "--screenshot", tmp_path / "a.png", "--size", "800x634")
    assert (result.status, "Missing art" in result.err) == (0, True)
    assert Image.open(tmp_path / "a.png").size == (800, 634)


def test_a_file_with_nobody_in_the_world_says_so(replay):
    result = replay(capture_path("gromnie/public_login.pcap"), "--headless", "--json")
    assert (json.loads(result.out), "nothing to watch" in result.err) == ({"player": None, "objects": 0}, True)


def test_a_file_cut_short_is_played_and_exits_with_1(replay, tmp_path):
    (path := tmp_path / "a.pcap").write_bytes(ENTRY.read_bytes()[:-20])
    result = replay(path, "--headless", "--json")
    assert (result.status, "bytes unread" in result.err, json.loads(result.out)["player"]["level"]) == (1, True, 6)


@pytest.mark.parametrize(
    "options",
    [
        ["--account", "me"],
        ["--character", "Me"],
        ["--at", "0xA9B40019"],
        ["--record", "b.pcap"],
        ["--script", "b.py"],
        ["--json"],
        ["--speed", "2", "--headless"],
        ["--speed", "0"],
        ["--speed", "nan"],
    ],
)
def test_options_that_make_no_sense_with_it_are_errors(replay, options):
    result = replay(ENTRY, *options)
    assert (result.status, options[0] in result.err) == (2, True)


@pytest.mark.parametrize("options", [["--json"], ["--speed", "2"]])
def test_its_own_options_need_it(acdream, options):
    result = acdream("play", "--sample", "--headless", "--seconds", "0", *options)
    assert (result.status, "--replay" in result.err) == (2, True)
