from importer.sample import SAMPLE_FOLDER
from importer.sample.build import DIGEST_FILE, source_digest


def test_the_shipped_dats_were_built_from_this_source():
    assert (SAMPLE_FOLDER / DIGEST_FILE).read_text().strip() == source_digest(), "run: python -m importer.sample"
