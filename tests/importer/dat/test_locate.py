import os
import shutil

import pytest

from importer.dat import open_dats
from importer.dat.locate import find_installed_dats
from importer.errors import DatError
from importer.records.layout import LayoutDesc


@pytest.fixture
def place(conformance, tmp_path):
    folder = tmp_path / "Asheron's Call [old]"
    folder.mkdir()
    (folder / "acclient.exe").write_bytes(b"MZ" * 500)

    def copy(**names):
        for kind, name in names.items():
            shutil.copy(conformance.file(kind).path, folder / name)
        return folder

    return copy


def test_dats_are_known_by_header_whatever_their_names(place):
    with open_dats(place(portal="CLIENT_CELL_1.DAT", local="my copy.bak")) as dats:
        assert dats.load(LayoutDesc, 0x21000024).width == 800
        assert dats.optional_file("highres") is None
        with pytest.raises(DatError, match=r"has no cell dat \(client_cell_1.dat\)"):
            dats.file("cell")


def test_of_two_the_file_named_wins_then_the_standard_name(place):
    place(portal="backup.dat")
    folder = place(portal="Client_Portal.dat")
    # Closed before the renaming, which Windows refuses for a mapped file.
    with open_dats(folder) as by_folder, open_dats(folder / "backup.dat") as by_name:
        assert by_folder.file("portal").path.name == "Client_Portal.dat"
        assert by_name.file("portal").path.name == "backup.dat"
    (folder / "Client_Portal.dat").rename(folder / "other.dat")
    with pytest.raises(DatError, match=r"more than one portal dat: backup\.dat and other\.dat"):
        open_dats(folder).file("portal")


def test_a_backup_does_not_stand_in_for_a_broken_dat(place):
    folder = place(portal="backup.dat")
    (folder / "client_portal.dat").touch()
    with pytest.raises(DatError, match=r"client_portal\.dat is empty"):
        open_dats(folder).file("portal")


def test_a_dat_that_is_not_needed_is_not_opened(place):
    folder = place(portal="client_portal.dat", local="client_local_English.dat")
    (folder / "client_cell_1.dat").write_bytes(b"junk")
    assert open_dats(folder).load(LayoutDesc, 0x21000024).id == 0x21000024


def test_an_older_era_dat_is_named_as_such(place):
    (place() / "portal.dat").write_bytes(bytes(0x12C) + b"BT\0\0\0\4\0\0" + bytes(2000))
    with pytest.raises(DatError, match="before Throne of Destiny"):
        open_dats(place()).file("portal")


@pytest.mark.skipif(os.name == "nt", reason="Wine prefixes are for other systems")
def test_an_install_under_wine_is_found(place, tmp_path, monkeypatch):
    assert find_installed_dats() is None
    install = tmp_path / "prefix/drive_c/Turbine/Asheron's Call"
    shutil.copytree(place(portal="client_portal.dat"), install)
    monkeypatch.setenv("WINEPREFIX", str(tmp_path / "prefix"))
    assert find_installed_dats() == install
