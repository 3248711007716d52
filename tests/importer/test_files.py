"""The output routine: what it refuses, and what survives a failure."""

import os
import shutil

import pytest

from importer.errors import AcdreamError
from importer.files import OutputError, growing, guarding_inputs, protect, write_atomically

posix = pytest.mark.skipif(os.name == "nt", reason="needs symlinks, FIFOs or modes")
ALIASES = [pytest.param(os.symlink, marks=posix), os.link]


@pytest.mark.parametrize("alias", [*ALIASES, shutil.copyfile])
def test_a_dat_is_refused_under_any_name_even_by_force(tmp_path, conformance_dir, alias):
    dat = shutil.copyfile(conformance_dir / "client_portal.dat", tmp_path / "portal.bak")
    alias(dat, tmp_path / "a.png")
    with pytest.raises(OutputError, match=r"a\.png is a dat"):
        write_atomically(tmp_path / "a.png", b"new", force=True)
    assert (tmp_path / "a.png").read_bytes() == (conformance_dir / "client_portal.dat").read_bytes()


@pytest.mark.parametrize("alias", ALIASES)
def test_an_input_is_refused_under_any_name_even_by_force(tmp_path, alias):
    (source := tmp_path / "bot.py").write_bytes(b"old")
    alias(source, tmp_path / "out")
    with guarding_inputs(), pytest.raises(OutputError, match="is an input"):
        protect(source)
        write_atomically(tmp_path / "out", b"new", force=True)
    assert source.read_bytes() == b"old"


@posix
def test_a_symlink_is_written_through_and_the_mode_kept(tmp_path):
    (real := tmp_path / "real").write_bytes(b"old")
    real.chmod(0o600)
    (link := tmp_path / "link").symlink_to("real")
    write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)


@pytest.mark.parametrize(
    ("make", "message"),
    [(lambda path: path.touch(0o444), "read-only"), pytest.param(lambda path: os.mkfifo(path), "FIFO", marks=posix)],
)
def test_a_read_only_file_or_fifo_is_refused(tmp_path, make, message):
    make(tmp_path / "out")
    with pytest.raises(OutputError, match=message):
        write_atomically(tmp_path / "out", b"new", force=True)


def test_a_growing_file_replaces_the_old_one_only_after_a_good_run(tmp_path):
    (old := tmp_path / "a.pcap").write_bytes(b"old")
    with pytest.raises(AcdreamError), growing(old, force=True) as path:
        path.write_bytes(b"crashed")
        raise AcdreamError("crash")
    assert old.read_bytes() == b"old"
    with growing(old, force=True) as path:
        path.write_bytes(b"new")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"a.pcap": b"new", "a.new.pcap": b"crashed"}
