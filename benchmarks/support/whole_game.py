"""What the benchmarks of the whole client share: dats with a heavy world and an interface, and drawing off screen."""

import multiprocessing
import shutil
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.support import heavy_town
from client.app.frontend import open_frontend
from client.render.offscreen import Offscreen
from client.sandbox import ACCOUNT, PASSWORD
from client.session import Session
from importer.dat import open_dats
from importer.dat.header import DAT_KINDS
from importer.dat.writer import write_dat
from importer.sample import SAMPLE_FOLDER, open_sample


@contextmanager
def heavy_dats():
    """A folder with `heavy_town`, and the sample's interface and dungeon."""
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own, so that its memory is not counted.
        builder = multiprocessing.get_context("spawn").Process(target=_build, args=(Path(folder),))
        builder.start()
        builder.join()
        yield Path(folder)


def _build(folder):
    heavy_town.build(folder)
    shutil.copy(SAMPLE_FOLDER / DAT_KINDS["local"].file_name, folder)
    with open_sample() as sample, open_dats(folder) as heavy:
        files = sample.file("cell"), heavy.file("cell")
        cells = {entry.id: file.read(entry.id) for file in files for entry in file.entries()}
    write_dat(folder / DAT_KINDS["cell"].file_name, "cell", cells)


@contextmanager
def client_of(dats, port, size):
    """Gives a session, its frontend, and a function that draws one frame off screen."""
    with (
        Session(dats, port, ACCOUNT, PASSWORD) as session,
        open_frontend(dats, session, size, windowed=False) as frontend,
        closing(Offscreen(*size)) as target,
    ):

        def draw(began=None, complete=False):
            with target.bound():
                frontend.display.draw(size, frontend.ui_scale, began, complete=complete)

        yield session, frontend, draw
