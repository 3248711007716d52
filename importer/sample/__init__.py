"""An invented dat set, shaped like retail's, so that everything works with no game installed.

The dats ship ready-made. `python -m importer.sample` rebuilds them from the source in this package.
"""

from pathlib import Path

from importer.dat import DatSet

SAMPLE_FOLDER = Path(__file__).with_name("dats")


def open_sample() -> DatSet:
    return DatSet(SAMPLE_FOLDER)
