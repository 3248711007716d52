"""`acdream play` from the connect screen, in the real window, against a sandbox that stands in for a server."""

import subprocess
import sys
import time

import pytest
from PIL import ImageGrab

from client.settings import settings_path
from tests.support.ui.pointing import centre
from tests.support.ui.window import ROOT, virtual_screen

SERVER_FULL = 21


def evening(server, seen):
    """A generator that is resumed once a frame, by the real command. It yields what it is waiting for."""
    from client.game.login import Phase
    from client.net import messages as m
    from client.servers.saved import SavedServers
    from client.settings import load_settings

    server.sandbox.on_message = (wire := []).append
    lobby, memory = seen["Lobby"], seen["keyring"]
    form = lobby.screen.form

    def xdotool(*arguments):
        window = subprocess.check_output(["xdotool", "search", "--name", "^acdream$"], text=True).split()[0]
        words = [window if word == "WINDOW" else str(word) for word in arguments]
        subprocess.run(["xdotool", "windowfocus", window, *words], check=True)

    def click(widget):
        xdotool("mousemove", "--window", "WINDOW", *(int(n * lobby.ui_scale) for n in centre(widget)), "click", 1)

    def in_phase(phase):
        return lambda: lobby.screen.choice and (ui := seen.get("Frontend")) and ui.ui.game.login.phase is phase

    xdotool("type", f"Home\t127.0.0.1:{server.port}\tme\thunter2")
    click(form.remember)
    yield lambda: form.remember.highlighted and not lobby.screen.is_busy
    click(form.connect)
    yield in_phase(Phase.CHARACTERS)
    yield (
        lambda: (
            memory.passwords and any(each.in_keyring for s in SavedServers().servers.values() for each in s.accounts)
        )
    )
    click(seen["Frontend"].ui.panel("character_select").exit)
    yield lambda: lobby.screen.choice is None

    xdotool("key", "Return")
    yield in_phase(Phase.CONNECTING)
    seen["Frontend"].ui.game.receive(m.encode_message(m.CharacterError(SERVER_FULL)))
    yield lambda: form.status.text.startswith("The server refused the login") and "full" in form.status.text

    xdotool("key", *"wrong", "Return")
    yield lambda: "password entered for this account was not correct" in form.status.text
    assert list(memory.passwords.values()) == ["hunter2"]
    yield lambda: True
    yield lambda: True
    assert (255, 140, 120) in {color for _, color in ImageGrab.grab(xdisplay="").getcolors(1 << 24)}

    xdotool("key", "BackSpace", "Return")
    yield in_phase(Phase.CHARACTERS)
    xdotool("key", "Return")
    yield in_phase(Phase.IN_WORLD)
    assert any(isinstance(message, m.EnterWorld) and message.account == "me" for message in wire)
    frontend = seen["Frontend"]
    xdotool("key", "alt+Return")
    yield lambda: frontend.frame_size == (1000, 700)
    xdotool("key", "F3")
    yield lambda: frontend.ui.panel("allegiance").is_open
    assert load_settings().full_screen
    xdotool("key", "alt+Return")
    yield lambda: frontend.frame_size == (800, 600)

    server.sandbox.poll = lambda _: []
    port = frontend._session.link.port
    port.now = lambda now=port.now: now() + 600
    yield lambda: lobby.screen.choice is None
    assert form.status.text == frontend.ui.game.login.problem != ""
    click(form.sandbox)
    yield lambda: seen["Frontend"] is not frontend and seen["Frontend"].ui.game.login.phase is Phase.IN_WORLD
    seen["Frontend"].quit()


def play_evening():
    from acdream_cli.main import run
    from client.app.frontend import Frontend
    from client.app.lobby import Lobby
    from client.sandbox.server import SandboxServer
    from importer.sample import open_sample
    from tests.support.keyrings import MemoryKeyring, using_keyring

    deadline, waiting = time.monotonic() + 60, [lambda: True]

    def watch(cls):
        def pump(self, pump=cls.pump):
            pump(self)
            seen[cls.__name__] = self
            assert time.monotonic() < deadline, (
                f"line {steps.gi_frame.f_lineno}: {seen['Lobby'].screen.form.status.text}"
            )
            if waiting[0]():
                waiting[0] = next(steps, lambda: False)

        cls.pump = pump

    with using_keyring(MemoryKeyring()) as memory, SandboxServer(open_sample()) as server:
        seen = {"keyring": memory}
        steps = evening(server, seen)
        watch(Lobby)
        watch(Frontend)
        record = settings_path().with_name("evening.pcap")
        status = run(["play", "--sample", "--connect", "--size", "800x600", "--trace", "--record", str(record)])
    assert (status, steps.gi_frame) == (0, None)


def test_logins_that_fail_or_end_return_to_the_connect_screen():
    with virtual_screen("1000x700") as environment:
        command = [sys.executable, "-m", "tests.client.app.test_connect_window"]
        result = subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stderr
    files = [path for path in settings_path().parent.iterdir() if path.is_file()]
    assert {"servers.json", "evening.pcap", "evening-4.pcap"} <= {path.name for path in files}
    assert not any(b"hunter2" in path.read_bytes() for path in files)
    assert "hunter2" not in result.stdout + result.stderr


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ("--dats COPY", True),
        ("--dats COPY --account me --character Wanderer", True),
        ("--sample --connect", True),
        ("--sample", False),
        *((f"--dats COPY {each}", False) for each in ("--sandbox", "--headless", "--seconds 0", "--at 0N,0E")),
    ],
)
def test_when_the_connect_screen_shows(acdream, monkeypatch, conformance_dir, options, shown):
    from importer.errors import AcdreamError

    def stop_at(name):
        def stop(*_):
            raise AcdreamError(f"at the {name}")

        return stop

    monkeypatch.setattr("acdream_cli.playing.lobby.run_lobby", stop_at("screen"))
    monkeypatch.setattr("acdream_cli.playing.connecting.sandbox_session", stop_at("sandbox"))
    outcome = acdream("play", *(conformance_dir if word == "COPY" else word for word in options.split()))
    assert f"at the {'screen' if shown else 'sandbox'}" in outcome.err


def test_options_that_contradict_each_other(acdream):
    assert "--connect cannot be used with --headless" in acdream("play", "--connect", "--headless").err
    assert "not both" in acdream("play", "--sandbox", "--server", "127.0.0.1").err


if __name__ == "__main__":
    play_evening()
