"""`python -m importer.sample` rebuilds the shipped dats."""

from importer.sample import SAMPLE_FOLDER
from importer.sample.build import build_sample

build_sample(SAMPLE_FOLDER)
