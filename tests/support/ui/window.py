"""The real window on a virtual screen, worked with real X events, on the sandbox over real UDP.

pyglet chooses between X and EGL once a process, so a scenario runs in a process of its own:

    def scenario(driver): ...
    def test_it(): run_in_window(scenario)
"""

import os
import runpy
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.ui.pointing import centre

ROOT = Path(__file__).parents[3]
SIZE = 960, 600


@contextmanager
def virtual_screen(size="1400x900"):
    """The environment for a process that is to use it."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-dpi", "96", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        finally:
            server.terminate()


def run_in_window(scenario, at=""):
    """`at` is where to start on the sandbox, or a recording to replay."""
    command = [sys.executable, "-m", __name__, scenario.__code__.co_filename, scenario.__name__, at]
    with virtual_screen() as environment:
        result = subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr


class WindowDriver:
    """Sends X events. A target is a widget, or a point in UI pixels. `wire` is what the sandbox was sent."""

    def __init__(self, frontend, session, wire):
        self.frontend, self.ui, self.session, self.wire = frontend, frontend.ui, session, wire
        self.game, self.world = session.game, session.world
        self.window_id = subprocess.check_output(["xdotool", "search", "--name", "^acdream$"], text=True).split()[0]
        self.xdotool("windowfocus", self.window_id)

    def xdotool(self, *arguments):
        """The events are with the X server by the time that xdotool ends, so the next frames see them."""
        subprocess.run(["xdotool", *map(str, arguments)], check=True)
        for _ in range(2):
            self.frontend.pump()

    def until(self, condition, seconds=40):
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline, f"still waiting; the chat ends {list(self.game.chat.lines)[-3:]}"
            self.frontend.pump()
        return result

    def wait(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() >= end)

    def arrive(self):
        """The world can be ready before the packs are. A line of chat comes back after all that entering sends."""
        self.until(lambda: self.world.ready and self.ui.shows_world)
        greeting = f"Arrived at {time.monotonic_ns()}"
        self.game.chat.say(greeting)
        self.until(lambda: any(greeting in line.text for line in self.game.chat.lines))

    def sent(self, message_class):
        return [message for message in self.wire if isinstance(message, message_class)]

    def _move(self, target):
        return "mousemove", "--window", self.window_id, *(int(n * self.frontend.ui_scale) for n in centre(target))

    def hover(self, target):
        self.xdotool(*self._move(target))

    def click(self, target, button=1, times=1):
        self.xdotool(*self._move(target), "click", "--repeat", times, "--delay", 30, button)

    def carry(self, source, target):
        """Drags, and does not let go."""
        self.xdotool(*self._move(source), "mousedown", 1)
        self.hover(target)

    def let_go(self):
        self.xdotool("mouseup", 1)

    def drag(self, source, target):
        self.carry(source, target)
        self.let_go()

    def key(self, name):
        self.xdotool("key", name)

    def type(self, text):
        self.xdotool("type", text)

    def cell_of(self, view, name):
        index = next(i for i, item in enumerate(view.objects) if item and item.name == name)
        view.widget.reveal(index)
        return view.widget.cells[index]

    def pixels(self, widget):
        """What the X server shows where a widget is."""
        from PIL import ImageGrab

        self.wait(0.05)
        self.frontend.pump()
        where = subprocess.check_output(["xdotool", "getwindowgeometry", "--shell", self.window_id], text=True)
        origin = dict(line.split("=") for line in where.split())
        x, y, width, height = widget.screen_rect
        x, y = x + int(origin["X"]), y + int(origin["Y"])
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=os.environ["DISPLAY"])


def _watch(path, name, recording):
    from client.app.frontend import open_frontend
    from client.replay.recording import Recording
    from client.replay.session import ReplaySession
    from importer.sample import open_sample

    session = ReplaySession(dats := open_sample(), Recording(recording))
    session.seek_world()
    with open_frontend(dats, session, SIZE) as frontend:
        frontend.run(lambda: runpy.run_path(path)[name](WindowDriver(frontend, session, [])))


def _play(path, name, at):
    from client.app.frontend import open_frontend
    from client.net.udp import UdpPort
    from client.sandbox import ACCOUNT, PASSWORD
    from client.sandbox.server import SandboxServer
    from client.session import Session
    from importer.sample import open_sample

    dats, wire = open_sample(), []
    with SandboxServer(dats, start=at or None) as server:
        server.sandbox.on_message = wire.append
        session = Session(dats, UdpPort(server.host, server.port), ACCOUNT, PASSWORD, "Wanderer")
        with open_frontend(dats, session, SIZE) as frontend:

            def main():
                driver = WindowDriver(frontend, session, wire)
                driver.arrive()
                runpy.run_path(path)[name](driver)

            frontend.run(main)


if __name__ == "__main__":
    (_watch if sys.argv[3].endswith(".pcap") else _play)(*sys.argv[1:])
