"""`play --headless`: servers, passwords, scripts and exit statuses."""

import json
from pathlib import Path

import pytest

from acdream_cli.playing import connecting
from client.net import messages as m
from tests.support.sandbox import MemorySandbox

WIELD = Path(__file__).parents[2] / "docs" / "examples" / "wield.py"
SECRET = "hunter2hunter2"


@pytest.fixture
def box(sample, monkeypatch):
    """Stands in for whatever server is named, so that nothing leaves the process."""
    box = MemorySandbox(sample)
    box.dialled = []
    monkeypatch.setattr(connecting, "UdpPort", lambda host, port, _: box.dialled.append((host, port)) or box.port())
    monkeypatch.setenv("ACDREAM_PASSWORD", SECRET)
    return box


@pytest.fixture
def play(acdream, box, tmp_path):
    def run(*options, script=None):
        if script is not None:
            (tmp_path / "bot.py").write_text(script)
            options = (*options, "--script", tmp_path / "bot.py")
        return acdream("play", "--headless", "--sample", "--server", "ace.test", "--account", "me", *options)

    return run


def test_the_wield_example_over_real_sockets_leaves_a_recording_without_the_password(acdream, tmp_path):
    from client.sandbox import PASSWORD

    recording = tmp_path / "wield.pcap"
    outcome = acdream("play", "--headless", "--sample", "--script", WIELD, "--record", recording)
    assert (outcome.status, outcome.err) == (0, "")
    assert 'You say, "Anyone want an axe?"' in outcome.out
    lines = map(json.loads, acdream("dump-capture", recording, "--json").out.splitlines())
    assert [line["action"] for line in lines if line.get("action") in ("0x001A", "0x0019")] == [
        "0x001A",
        "0x0019",
        "0x001A",
    ]
    assert bytes([len(PASSWORD)]) + PASSWORD.encode() not in recording.read_bytes()


def test_a_launchers_arguments(acdream, box, monkeypatch):
    monkeypatch.delenv("ACDREAM_PASSWORD")
    launcher = ("-h", "ace.test:9050", "-a", "me", "-v", SECRET, "-rodat", "off")
    outcome = acdream("play", *launcher, "--headless", "--sample", "--seconds", "1", "--trace")
    assert (outcome.status, box.dialled, box.sent(m.LogOff)) == (0, [("ace.test", 9050)], [m.LogOff()])
    assert SECRET not in outcome.out + outcome.err


def test_a_password_is_asked_for_on_a_terminal_and_otherwise_required(play, box, monkeypatch):
    monkeypatch.delenv("ACDREAM_PASSWORD")
    outcome = play("--seconds", "0")
    assert (outcome.status, box.dialled) == (2, [])
    assert "ACDREAM_PASSWORD" in outcome.err
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("getpass.getpass", lambda _: SECRET)
    assert play("--seconds", "0").status == 0


def test_a_named_server_never_falls_back_to_the_sample(acdream, box):
    outcome = acdream("play", "--headless", "--server", "ace.test", "--account", "me")
    assert (outcome.status, box.dialled) == (2, [])
    assert "No dats were found" in outcome.err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--server", "ace.test:door"), "HOST or HOST:PORT"),
        (("--at", "42.1N,33.6E"), "only on the sandbox"),
        (("--character", "Nobody"), "no character named Nobody"),
        (("--script", "absent.py"), "absent.py"),
    ],
)
def test_bad_usage(play, options, words):
    outcome = play(*options)
    assert outcome.status == 2
    assert words in outcome.err


@pytest.mark.parametrize(
    ("script", "status", "words"),
    [
        ("bot.say('hi')", 0, ""),
        ('def main(bot):\n    bot.wield("Hero\'s Axe")', 1, "bot.py, line 2: Your level is too low."),
        ("assert bot.game.character.level > 200", 1, "line 1: AssertionError: assert bot.game.character.level > 200"),
        ("raise SystemExit(3)", 1, "gave up: 3"),
        ("try:\n    bot.wait(60)\nexcept Exception:\n    pass", 1, "still running after 5 seconds"),
        ("raise KeyboardInterrupt", 130, "Logging off"),
    ],
)
def test_however_a_script_ends_the_character_logs_off(play, box, script, status, words):
    outcome = play("--seconds", "5", script=script)
    assert (outcome.status, box.sent(m.LogOff)) == (status, [m.LogOff()])
    assert words in outcome.err
    assert "Traceback" not in outcome.err


def test_a_script_that_does_not_compile_costs_no_login(play, box):
    assert (play(script="def main(:").status, box.dialled) == (2, [])


def test_what_others_say_cannot_control_the_terminal(play):
    outcome = play(script="bot.say('a\\x1b[2Jb'); bot.wait_for_chat('2Jb')")
    assert 'You say, "a\\x1b[2Jb"' in outcome.out


def test_the_rest_of_an_unquoted_password_is_not_echoed(play):
    outcome = play("-v", "my", SECRET)
    assert (outcome.status, SECRET in outcome.out + outcome.err) == (2, False)


@pytest.mark.parametrize(("more", "status"), [((), 0), ((SECRET,), 2), ((f"--{SECRET}",), 2), ((f"-p{SECRET}",), 2)])
def test_a_launchers_arguments_for_gdle(acdream, box, monkeypatch, more, status):
    monkeypatch.delenv("ACDREAM_PASSWORD")
    logins, session = [], connecting._session
    monkeypatch.setattr(connecting, "_session", lambda *given: logins.append(given[2:]) or session(*given))
    launcher = ("-h", "ace.test", "-p", "9050", "-a", f"me:{SECRET}:x", *more, "-rodat", "on")
    outcome = acdream("play", *launcher, "--headless", "--sample", "--seconds", "0", "--trace")
    assert (outcome.status, "hunter" in outcome.out + outcome.err) == (status, False)
    if not status:
        assert (box.dialled, logins) == ([("ace.test", 9050)], [("me", f"{SECRET}:x")])
        assert "never been tried on GDLE" in outcome.err
