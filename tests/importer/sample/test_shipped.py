"""The shipped dats hold what their source builds. After changing the source, run `python -m importer.sample`."""

import pytest
from PIL import ImageChops, ImageStat

from importer.dat import open_dats
from importer.dat.images import load_image
from importer.ids import format_id
from importer.records.registry import type_of
from importer.sample.build import build_sample
from importer.toolkit.plain import leaves, to_plain

# FreeType, libm and numpy round differently from build to build, so these are compared within a tolerance.
MEAN_PIXEL_ERROR = 8
FLOAT_ERROR = 1e-3
ROUNDED_WHOLE = {"Wave": "data", "Font": "glyphs"}


def assert_alike(built, shipped, dat, record_id):
    record_type = type_of(dat, record_id)
    where = f"{record_type.name} {format_id(record_id)} is stale"
    if record_type.name == "RenderSurface":
        new, old = (load_image(dats, record_id).convert("RGBA") for dats in (built, shipped))
        assert new.size == old.size, where
        assert max(ImageStat.Stat(ImageChops.difference(new, old)).mean) < MEAN_PIXEL_ERROR, where
        return
    new, old = (to_plain(dats.load(record_type.record_class(), record_id)) for dats in (built, shipped))
    if field := ROUNDED_WHOLE.get(record_type.name):
        new[field], old[field] = len(new[field]), len(old[field])
    assert dict(leaves(new)) == pytest.approx(dict(leaves(old)), abs=FLOAT_ERROR), where


def test_the_shipped_dats_hold_what_the_source_builds(sample, tmp_path):
    build_sample(tmp_path)
    with open_dats(tmp_path) as built:
        for dat in "portal", "cell", "local":
            new, old = (dict(dats.file(dat).records()) for dats in (built, sample))
            assert new.keys() == old.keys()
            for record_id in new:
                if new[record_id] != old[record_id]:
                    assert_alike(built, sample, dat, record_id)
