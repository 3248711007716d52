"""The explorer shows the dats, the mods and the capture as they are now."""

import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from client.explorer.server import create_app
from client.explorer.site import Site
from importer.dat import change_time, open_dats
from importer.dat.file import open_dat_paths
from importer.mods import Mod
from importer.records.binary import encode
from importer.records.cell import EnvCell
from importer.records.language import LanguageString
from tests.support.dats.copies import modified_copy
from tests.support.dats.mods import write_mod
from tests.support.net.captures import capture_path

STRING, CELL = 0x31000777, 0x77770100
PAGE = f"/record/0x{STRING:08X}"


@pytest.fixture(autouse=True)
def _never_settled(monkeypatch):
    """Or the dats would be opened again for that reason."""
    monkeypatch.setattr(change_time, "SETTLE_NS", 3600 * 10**9)


def client_for(dats, capture=None):
    app = create_app(Site(dats, capture), 80)
    app.testing = True
    return app.test_client()


def with_text(conformance_dir, folder, text, **others):
    return modified_copy(conformance_dir, folder, portal={STRING: LanguageString(STRING, text)}, **others)


def version(page):
    return re.search(r"v=(\w+)", page.text)[1]


def edit_in_place(source, target):
    with target.open("r+b") as file:
        file.write(source.read_bytes())


@pytest.mark.parametrize("change", [edit_in_place, *[shutil.copyfile, os.replace] * (os.name != "nt")])
def test_a_dat_of_equal_size_and_date_is_seen(conformance_dir, tmp_path, change):
    folder = with_text(conformance_dir, tmp_path / "a", "Cragstone")
    status = (path := folder / "client_portal.dat").stat()
    other = with_text(conformance_dir, tmp_path / "b", "Lodestone")
    with open_dats(folder) as dats:
        client = client_for(dats)
        before = client.get(PAGE)
        assert "Cragstone" in before.text and version(client.get(PAGE)) == version(before)
        change(other / path.name, path)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
        assert "Lodestone" in (after := client.get(PAGE)).text and "Lodestone" in client.get("/search?q=stone").text
        assert version(after) != version(before)


def test_a_dat_that_is_added_or_cut_off_is_seen(conformance_dir, tmp_path):
    folder = with_text(conformance_dir, tmp_path / "a", "Cragstone", cell={CELL: EnvCell(CELL, 0x0D000001)})
    cells = (folder / "client_cell_1.dat").rename(tmp_path / "cells")
    with open_dats(folder) as dats:
        client = client_for(dats)
        assert client.get(f"/record/{CELL:08X}").status_code == 404
        cells.rename(folder / "client_cell_1.dat")
        assert f"0x{CELL:08X}" in client.get("/gallery?type=EnvCell").text
        if os.name != "nt":  # Reading the old map would now kill the process.
            os.truncate(folder / "client_portal.dat", 2000)
            assert "cut off" in client.get(PAGE, headers={"Sec-Fetch-Dest": "empty"}).text


def test_dats_that_have_changed_are_closed_once_no_request_is_reading_them(conformance_dir, tmp_path):
    folder = with_text(conformance_dir, tmp_path / "a", "Cragstone")
    other = with_text(conformance_dir, tmp_path / "b", "Lodestone")
    (mod := tmp_path / "mod").mkdir()
    with open_dats(folder, [Mod(mod)]) as dats, ThreadPoolExecutor(1) as pool:
        client = create_app(state := Site(dats), 80).test_client()
        slow_request, old_file = state.start_request(reload_mods=True), dats.file("portal")
        edit_in_place(other / old_file.path.name, old_file.path)
        os.utime(old_file.path, (1, 1))
        page = pool.submit(client.get, PAGE)
        wait([page], 0.1)
        was_kept = dats.file("portal") is old_file
        state.finish_request(slow_request)
        assert was_kept and "Lodestone" in page.result().text
        assert open_dat_paths().count(old_file.path) == 1


def test_a_thumbnail_after_the_dats_change_has_the_mod_as_it_is_now(conformance_dir, tmp_path):
    folder = with_text(conformance_dir, tmp_path / "a", "Cragstone")
    mod = write_mod(tmp_path / "mod", {f"{STRING:08X}.bin": encode(LanguageString(STRING, "Holtburg"))})
    with open_dats(folder, [Mod(mod)]) as dats:
        client = client_for(dats)
        assert "Holtburg" in client.get(PAGE).text
        (mod / f"{STRING:08X}.bin").unlink()
        os.utime(folder / "client_portal.dat", (1, 1))
        assert "Cragstone" in client.get(PAGE, headers={"Sec-Fetch-Dest": "empty"}).text


def test_the_gallery_of_cells_has_a_mods_changes(conformance, tmp_path):
    first, *others = conformance.ids(EnvCell)
    files = {f"cell/{CELL:08X}.bin": encode(EnvCell(CELL, 0x0D000001)), "mod.json": {"remove": [f"cell/{first:08X}"]}}
    with open_dats(conformance.path, [Mod(write_mod(tmp_path, files))]) as dats:
        tiles = client_for(dats).get("/gallery/tiles?type=EnvCell").json
    assert [int(tile["id"], 16) for tile in tiles] == sorted([*others, CELL])


def test_a_broken_file_is_named_for_as_long_as_it_is_broken(conformance, tmp_path):
    with open_dats(conformance.path, [Mod(tmp_path)]) as dats:
        client = client_for(dats)
        write_mod(tmp_path, {"0400F000.json": b"{", "0400F001 (1).bin": b""})
        assert client.get("/").text.count("0400F00") == 2
        write_mod(tmp_path, {f"{STRING:08X}.bin": encode(LanguageString(STRING, "Cragstone"))})
        assert client.get(PAGE).text.count("0400F00") == 2
        for name, left in ("0400F000.json", 1), ("0400F001 (1).bin", 0):
            (tmp_path / name).unlink()
            assert client.get("/").text.count("0400F00") == left


def test_a_request_that_outlasts_a_save_leaves_nothing_stale(conformance, tmp_path, monkeypatch):
    def save(text):
        return write_mod(tmp_path, {f"{STRING:08X}.bin": encode(LanguageString(STRING, text))})

    with open_dats(conformance.path, [Mod(save("Cragstone"))]) as dats:
        app = create_app(state := Site(dats), 80)

        def decode_slowly(*arguments, decode=dats.decode):
            monkeypatch.setattr(dats, "decode", decode)
            save("Holtburg")
            state.finish_request(state.start_request(reload_mods=True))  # As another page would, on its own thread.
            return decode(*arguments)

        app.add_url_rule("/text", view_func=lambda: dats.load(LanguageString, STRING).text)
        monkeypatch.setattr(dats, "decode", decode_slowly)
        assert [app.test_client().get("/text").text for _ in range(2)] == ["Cragstone", "Holtburg"]


def test_a_capture_that_is_replaced_is_read_again(sample, tmp_path):
    path = shutil.copyfile(capture_path("asheron-rs/wield_unwield.pcap"), tmp_path / "a.pcap")
    client = client_for(sample, path)
    before = client.get("/capture").text
    shutil.copyfile(capture_path("gromnie/public_enter_world.pcap"), path)
    after = client.get("/capture").text
    fresh = client_for(sample, path).get("/capture").text
    assert before.partition("<main")[2] != after.partition("<main")[2] == fresh.partition("<main")[2]
