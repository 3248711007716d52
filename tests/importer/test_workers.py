"""An export by several processes does what one does."""

import io

from PIL import Image

from importer.dat import open_dats
from importer.toolkit import export as exporting
from importer.toolkit.lookup import Selection
from tests.support.dats.copies import modified_copy


def exported(dats, folder, jobs):
    results = exporting.export(dats, Selection("portal").records(dats), folder, jobs=jobs)
    return [str(result).replace(str(folder), "") for result in results], {
        path.name: path.read_bytes() for path in folder.iterdir()
    }


def test_workers_give_the_same_files_errors_and_refusals(conformance_dir, tmp_path, monkeypatch):
    monkeypatch.setattr(exporting, "_SECONDS_ALONE", 0)
    monkeypatch.setattr(exporting, "_BATCH_BYTES", 8 << 10)
    outcomes = []
    with open_dats(modified_copy(conformance_dir, tmp_path / "set", portal={0x06000165: b"cut"})) as dats:
        for jobs in 1, 2:
            (folder := tmp_path / str(jobs)).mkdir()
            (folder / "06000164.png").write_bytes(b"an edit")
            outcomes.append(exported(dats, folder, jobs))
    results, files = outcomes[1]
    assert outcomes[0] == outcomes[1]
    assert files["06000164.png"] == b"an edit"
    assert any("06000164.png already exists" in result for result in results)
    assert any("0x06000165" in result and "ends early" in result for result in results)


def test_a_png_that_is_only_compressed_differently_is_not_an_edit(conformance, tmp_path):
    records = list(Selection("portal", None, 0x06000164, 0x06000164).records(conformance))
    (path,) = exporting.export(conformance, records, tmp_path)
    picture = Image.open(io.BytesIO(path.read_bytes()))
    picture.save(path, compress_level=0)
    before = path.read_bytes()
    assert list(exporting.export(conformance, records, tmp_path)) == [path]
    assert path.read_bytes() == before
    picture.putpixel((0, 0), (1, 2, 3, 4))
    picture.save(path)
    (refusal,) = exporting.export(conformance, records, tmp_path)
    assert "differs" in str(refusal)
