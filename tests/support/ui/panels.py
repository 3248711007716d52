"""Playing through an Interface by input events, with no display, and comparing its windows with goldens.

Goldens are in fixtures/panels. To write or replace them, run the tests with ACDREAM_UPDATE_GOLDENS=1.
"""

import os
import tempfile
from pathlib import Path

from PIL import Image

from client.game.login import Phase
from client.panels.interface import Interface
from client.session import Session
from client.settings import Settings
from importer.files import write_atomically
from importer.golden.pictures import compare_pictures, png_bytes, read_picture
from tests.support.game import ScriptedGame
from tests.support.sandbox import MemorySandbox
from tests.support.ui.pointing import InputDriver

GOLDENS = Path(__file__).parents[3] / "fixtures" / "panels"


class PanelPlayer(InputDriver):
    def __init__(self, dats, game, world, settings=None, **options):
        self.game = game
        self.ui = Interface(dats, game, world, settings or Settings(), **options)
        super().__init__(self.ui.desktop)
        self.frame()

    def frame(self, seconds=0.0):
        self.ui.update(self.desktop.now + seconds)

    def perform(self, action):
        return self._then_frame(self.ui.perform(action))

    def panel(self, name):
        self.frame()
        panel = self.ui.panel(name)
        assert panel, f"the {self.ui.screen} screen has no {name} panel"
        return panel

    def open(self, name):
        if not self.panel(name).is_open:
            self.perform(f"toggle_{name}")
        return self.panel(name)

    def cell_of(self, view, name):
        """The cell of an ItemView that shows the object with this name, scrolled into view."""
        self.frame()
        index = next(i for i, obj in enumerate(view.objects) if obj and obj.name == name)
        view.widget.reveal(index)
        return view.widget.cells[index]

    def say(self, line):
        self.perform("open_chat")
        self.type(line)
        self.key("enter")

    def screenshot(self):
        screen = Image.new("RGBA", self.desktop.size, (70, 110, 70, 255))
        for window in self.ui.windows():
            screen.alpha_composite(window.image, window.rect[:2])
        return screen

    def check_golden(self, name, panel):
        """Compares the window of a panel, or of one given by name, with fixtures/panels/<name>.png."""
        window = (self.panel(panel) if isinstance(panel, str) else panel).window
        assert window in self.ui.windows()
        check_golden(name, window.image)


class ScriptedPanelPlayer(PanelPlayer):
    """In the world, with the test playing the server's part through `scripted`."""

    def __init__(self, dats, description=None, **options):
        self.scripted = ScriptedGame(dats, description)
        super().__init__(dats, self.scripted.game, None, **options)


class SandboxPanelPlayer(PanelPlayer):
    """With a whole session on the sandbox, in memory and on a simulated clock. `box` is the server's side."""

    def __init__(self, dats, enter=True, account="tester", password="secret", box=None, **options):
        self.box = box or MemorySandbox(dats)
        self.session = Session(dats, self.box.port(), account, password)
        super().__init__(dats, self.session.game, self.session.world, **options)
        if enter:
            self.until(lambda: self.game.login.phase is Phase.CHARACTERS)
            self.game.login.enter(self.game.login.characters[0].guid)
            self.until(lambda: self.session.world.ready)
            self.wait(0.2)

    def frame(self, seconds=0.0):
        """The server is heard from only when time passes: see `wait` and `until`."""
        if seconds:
            self.session.link.flush()
            self.box.advance(seconds)
            self.session.tick()
        self.ui.update(self.box.now)

    def until(self, condition, seconds=30.0):
        deadline = self.box.now + seconds
        while not condition():
            assert self.box.now < deadline, f"still waiting after {seconds} s; {list(self.game.chat.lines)[-3:]}"
            self.frame(0.05)


def check_golden(name, image):
    path = GOLDENS / f"{name}.png"
    if os.environ.get("ACDREAM_UPDATE_GOLDENS"):
        write_atomically(path, png_bytes(image))
    assert path.exists(), f"{path} is missing; run with ACDREAM_UPDATE_GOLDENS=1 to write it"
    if difference := compare_pictures(read_picture(path), image):
        report = Path(tempfile.mkdtemp(prefix="acdream-")) / f"{name}.png"
        difference.side_by_side().save(report)
        raise AssertionError(f"{name}: {difference}; see {report}")
