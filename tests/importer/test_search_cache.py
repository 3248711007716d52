"""`refs` and `find` answer the same with their cache as without it, whatever has happened to the dats or the cache."""

import os
import random
import shutil
import time

import pytest

from importer.dat import change_time, open_dats
from importer.ids import format_id
from importer.mods import Mod
from importer.records.binary import encode
from importer.records.cell import EnvCell, Static
from importer.records.gfxobj import GfxObj
from importer.records.language import LanguageString
from importer.records.surface import Surface, SurfaceFlags
from importer.sample import SAMPLE_FOLDER
from importer.toolkit import disk_cache, index_builder, search
from importer.toolkit.lookup import Selection, locate
from importer.toolkit.plain import leaves, to_plain
from importer.toolkit.reference_index import possible_users
from importer.toolkit.references import used_by
from importer.toolkit.uses import used_ids, without_bulk
from tests.support.dats.copies import modified_copy

SURFACE, OTHER_SURFACE, CELL, STRING = 0x08000701, 0x08000702, 0x77770100, 0x31000777


@pytest.fixture(autouse=True)
def _cache_everything(monkeypatch):
    monkeypatch.setattr(disk_cache, "SMALL_DAT_BYTES", 0)
    monkeypatch.setattr(change_time, "SETTLE_NS", 0)


def room(*surfaces, cell_id=CELL, **fields):
    return EnvCell(cell_id, 0x0D000001, surface_ids=list(surfaces), **fields)


@pytest.fixture
def folder(conformance_dir, tmp_path):
    portal = dict.fromkeys((SURFACE, OTHER_SURFACE), Surface(SurfaceFlags(1)))
    portal[STRING] = LanguageString(STRING, "Cragstone")
    return modified_copy(conformance_dir, tmp_path / "set", portal=portal, cell={CELL: room(SURFACE)})


def answers(folder, mods=()):
    """The surface's users and the texts with "stone" in them, as a new command would find them."""
    with open_dats(folder, [Mod(mod) for mod in mods]) as dats:
        links = used_by(dats, locate(dats, f"{SURFACE:08X}", "portal"), pytest.fail)
        texts = [match.text for match in search.find(dats, "stone", pytest.fail) if match.id == STRING]
        return [(link.id, link.where) for link in links], texts


USUAL = [(CELL, "surface_ids[0]")], ["Cragstone"]


def entries():
    return sorted(disk_cache.cache_folder().iterdir())


@pytest.mark.parametrize("name", ["sample", "conformance"])
def test_the_index_has_every_use_that_decoding_finds(name, conformance_dir):
    with open_dats(SAMPLE_FOLDER if name == "sample" else conformance_dir) as dats:
        checked = 0
        for file in Selection().files(dats):
            parts = index_builder.build_index(file)
            assert not parts["unread"]
            rows = {
                (words[at] & ~0xFF | low, words[at + 1])
                for low in range(256)
                for words in [memoryview(parts[str(low)]).cast("I")]
                for at in range(0, len(words), 2)
            }
            for stored in Selection(file.kind).records(dats):
                if stored.type and stored.type_name != "LandBlock" and (record := stored.decode(dats)):
                    uses = {(used, stored.id) for used in used_ids(record) if dats.holder(used)}
                    assert uses <= rows, stored.summary()
                    checked += len(uses)
        assert checked > 30


def test_links_and_errors_are_those_of_the_plain_search(conformance_dir, tmp_path, monkeypatch):
    statics = [Static(0x02000001)] * 140
    cells = {
        CELL: room(OTHER_SURFACE, SURFACE, SURFACE, statics=statics[:3]),
        CELL + 1: room(*[SURFACE] * 200, cell_id=CELL + 1, statics=statics),
        CELL + 2: encode(room(SURFACE, cell_id=CELL + 2))[:-1],
        CELL + 3: room(SURFACE),
        CELL + 4: b"",
    }
    portal = {SURFACE: Surface(SurfaceFlags(1)), 0x01000777: GfxObj(0x01000777, [SURFACE] * 130), 0x01000778: b"\1"}
    with open_dats(modified_copy(conformance_dir, tmp_path / "set", portal=portal, cell=cells)) as dats:
        targets = list(Selection("portal").records(dats))
        targets = [t for t in targets if t.id in (SURFACE, 0x02000001)] + random.Random(1).sample(targets, 25)

        def outcomes():
            errors = []
            return [used_by(dats, target, errors.append) for target in targets], [*map(str, errors)]

        indexed = outcomes()
        assert possible_users(dats.file("cell"), SURFACE)[CELL] == ["surface_ids[1]", "surface_ids[2]"]
        monkeypatch.setattr(disk_cache, "SMALL_DAT_BYTES", 1 << 40)
        assert indexed == outcomes()
        assert any("0x77770102" in error for error in indexed[1])


def test_a_second_run_builds_nothing(folder, monkeypatch):
    assert answers(folder) == USUAL
    monkeypatch.delattr(index_builder, "build_index")
    monkeypatch.delattr(search, "_texts")
    assert answers(folder) == USUAL


def test_an_edit_that_keeps_size_and_date_is_seen(folder):
    assert answers(folder) == USUAL
    time.sleep(0.02)  # A tick of the clock, for which SETTLE_NS allows outside tests.
    edits = {"cell_1": (encode(room(SURFACE)), encode(room(OTHER_SURFACE))), "portal": (b"Cragstone", b"Lodestone")}
    for name, (old, new) in edits.items():
        status = (path := folder / f"client_{name}.dat").stat()
        with path.open("r+b") as file:
            file.seek(path.read_bytes().index(old))
            file.write(new)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert answers(folder) == ([], ["Lodestone"])


def test_a_dat_that_has_only_just_changed_or_has_no_change_time_is_not_cached(folder, monkeypatch):
    monkeypatch.setattr(change_time, "SETTLE_NS", 3600 * 10**9)
    assert answers(folder) == USUAL
    monkeypatch.setattr(change_time, "SETTLE_NS", 0)
    monkeypatch.setattr(change_time, "_change_time", lambda path, status: 1_500_000_002 * 10**9)
    assert answers(folder) == USUAL
    assert not disk_cache.cache_folder().exists()


def test_mods_are_seen_and_never_kept(folder, tmp_path):
    (mod := tmp_path / "mod").joinpath("cell").mkdir(parents=True)
    (mod / "cell" / f"{CELL:08X}.bin").write_bytes(encode(room(OTHER_SURFACE)))
    (mod / "cell" / f"{CELL + 1:08X}.bin").write_bytes(encode(room(OTHER_SURFACE, SURFACE, cell_id=CELL + 1)))
    (mod / f"{STRING:08X}.bin").write_bytes(encode(LanguageString(STRING, "Stonehold")))
    for _ in range(2):
        assert answers(folder, [mod]) == ([(CELL + 1, "surface_ids[1]")], ["Stonehold"])
        assert answers(folder) == USUAL


def test_another_version_ignores_the_entries(folder, monkeypatch):
    answers(folder)
    with open_dats(folder) as dats:
        assert disk_cache.CacheEntry.of("references", [dats.file("cell")]).read("unread") == [b""]
        monkeypatch.setattr(disk_cache, "_LOADED_CODE", 1)
        assert disk_cache.CacheEntry.of("references", [dats.file("cell")]).read("unread") is None


def test_a_damaged_or_unwritable_cache_does_no_harm(folder):
    answers(folder)
    for damage in (
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"Crag", b"Frag").replace(CELL.to_bytes(4, "little"), b"\0\0\0\1"),
    ):
        for path in entries():
            path.write_bytes(damage(path.read_bytes()))
        assert answers(folder) == USUAL
    shutil.rmtree(disk_cache.cache_folder())
    disk_cache.cache_folder().write_text("a file where the folder should be")
    assert answers(folder) == USUAL


def test_the_cache_is_bounded_and_deletes_only_its_own_files(folder, monkeypatch):
    disk_cache.cache_folder().mkdir()
    (notes := disk_cache.cache_folder() / "notes.txt").write_text("mine")
    monkeypatch.setattr(disk_cache, "MAX_ENTRIES", 2)
    assert answers(folder) == USUAL
    assert len(entries()) == 3
    assert notes.exists()


def test_leaving_out_a_records_bulk_changes_no_place(sample, conformance):
    generator, checked = random.Random(1), set()
    for dats in sample, conformance:
        by_type = {}
        for stored in Selection().records(dats):
            by_type.setdefault(stored.type_name, []).append(stored)
        for stored in [
            each for records in by_type.values() for each in generator.sample(records, min(3, len(records)))
        ]:
            if (record := stored.decode(dats)) and (used := used_ids(record)):
                label = format_id(wanted := generator.choice(used))
                whole, light = (leaves(to_plain(each)) for each in (record, without_bulk(record, {wanted})))
                assert [leaf for leaf in light if leaf[1] == label] == [leaf for leaf in whole if leaf[1] == label]
                checked.add(stored.type_name)
    assert len(checked) > 20
