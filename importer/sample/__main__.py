"""`python -m importer.sample [ui] [tables] [world]` rebuilds the shipped dats."""

import sys

from importer.sample import SAMPLE_FOLDER
from importer.sample.build import build_sample

build_sample(SAMPLE_FOLDER, sys.argv[1:])
