"""`refs` and `find` answer the same with their cache as without it, whatever has happened to the dats or the cache."""

import os
import random
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from importer.dat import change_time, open_dats
from importer.ids import format_id
from importer.mods import Mod
from importer.records.binary import encode
from importer.records.cell import Building, EnvCell, LandBlockInfo, Static
from importer.records.gfxobj import GfxObj
from importer.records.image import RenderSurface
from importer.records.language import LanguageString
from importer.records.layout import ElementDesc, LayoutDesc, StateDesc
from importer.records.media import ImageMedia
from importer.records.registry import TYPES_BY_NAME
from importer.records.surface import Surface, SurfaceFlags
from importer.sample import SAMPLE_FOLDER
from importer.toolkit import disk_cache, index_builder, search
from importer.toolkit.lookup import Selection, Stored, locate
from importer.toolkit.plain import leaves, to_plain
from importer.toolkit.reference_index import ReferenceIndex
from importer.toolkit.references import element_links, used_by
from importer.toolkit.uses import paths_to, used_ids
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
    statics = [Static(0x02000001)] * 170
    cells = {
        CELL: room(OTHER_SURFACE, SURFACE, SURFACE, statics=statics[:3]),
        CELL + 1: room(*[SURFACE] * 200, cell_id=CELL + 1, statics=statics),
        CELL + 2: encode(room(SURFACE, cell_id=CELL + 2))[:-1],
        CELL + 3: room(SURFACE),
        CELL + 4: b"",
        0x7777FFFE: LandBlockInfo(0x7777FFFE, statics=statics[:2], buildings=[Building(0x02000001)]),
        0x7778FFFE: LandBlockInfo(0x7778FFFE, statics=statics, buildings=[Building(0x02000001)] * 40),
    }
    portal = {SURFACE: Surface(SurfaceFlags(1)), 0x01000777: GfxObj(0x01000777, [SURFACE] * 130), 0x01000778: b"\1"}
    with open_dats(modified_copy(conformance_dir, tmp_path / "set", portal=portal, cell=cells)) as dats:
        targets = list(Selection("portal").records(dats))
        targets = [t for t in targets if t.id in (SURFACE, 0x02000001)] + random.Random(1).sample(targets, 25)

        def outcomes():
            errors = []
            return [used_by(dats, target, errors.append) for target in targets], [*map(str, errors)]

        indexed = outcomes()
        users = ReferenceIndex(dats).possible_users(dats.file("cell"), SURFACE)
        assert users[CELL] == ["surface_ids[1]", "surface_ids[2]"]
        monkeypatch.setattr(disk_cache, "SMALL_DAT_BYTES", 1 << 40)
        assert indexed == outcomes()
        assert any("0x77770102" in error for error in indexed[1])


def test_layouts_are_answered_as_by_the_plain_search(sample, monkeypatch):
    elements = [element for i in sample.ids(LayoutDesc) for element in sample.load(LayoutDesc, i).walk()]
    base_ids = {element.base_element for element in elements}
    bases = [element for element in elements if element.id in base_ids]
    used = sorted({used for element in bases for used in used_ids(element) if sample.holder(used)})
    targets = [Stored(file := sample.holder(i), file.entry(i)) for i in [0x2100003D, *random.Random(1).sample(used, 3)]]

    def outcomes():
        as_element = element_links(sample, format_id(bases[0].id), pytest.fail)
        return as_element, *(used_by(sample, target, pytest.fail) for target in targets)

    indexed = outcomes()
    assert ReferenceIndex(sample).layout_users(0x2100003D).direct
    monkeypatch.setattr(disk_cache, "SMALL_DAT_BYTES", 1 << 40)
    assert indexed == outcomes()
    assert all(indexed) and any("inherited from" in link.where for links in indexed for link in links)


def test_a_layout_that_is_damaged_or_in_a_mod_is_read_each_time(conformance_dir, conformance, tmp_path):
    def layout(image_id):
        element = ElementDesc(0x10000777, type=3, base_state=StateDesc(media=[ImageMedia(image_id)]))
        return encode(LayoutDesc(0x21000777, {element.id: element}))

    def users(folder, *mods):
        with open_dats(folder, [*map(Mod, mods)]) as dats:
            errors = []
            links = used_by(dats, locate(dats, f"{image:08X}", "portal"), errors.append)
            return 0x21000777 in [link.id for link in links], len(errors)

    image = conformance.ids(RenderSurface)[0]
    (mod := tmp_path / "mod").mkdir()
    (mod / "21000777.bin").write_bytes(layout(0))
    sound = modified_copy(conformance_dir, tmp_path / "sound", local={0x21000777: layout(image)})
    damaged = modified_copy(conformance_dir, tmp_path / "damaged", local={0x21000777: layout(image) + b"?"})
    for _ in range(2):
        assert (users(sound), users(sound, mod), users(damaged)) == ((True, 0), (False, 0), (False, 1))


def test_the_first_question_builds_the_index_for_every_other(folder, monkeypatch):
    with open_dats(folder) as dats:
        used_by(dats, next(Selection(None, TYPES_BY_NAME["Palette"]).records(dats)), pytest.fail)
    monkeypatch.delattr(index_builder, "build_index")
    monkeypatch.delattr(index_builder, "build_layout_index")
    assert answers(folder) == USUAL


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


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not rename a folder with open files")
def test_a_dat_replaced_by_one_of_equal_size_and_date_is_seen(folder, conformance_dir, tmp_path):
    portal = dict.fromkeys((SURFACE, OTHER_SURFACE), Surface(SurfaceFlags(1)))
    portal[STRING] = LanguageString(STRING, "Lodestone")
    other = modified_copy(conformance_dir, tmp_path / "other", portal=portal, cell={CELL: room(OTHER_SURFACE)})
    assert answers(folder) == USUAL
    with open_dats(folder) as opened_before:
        target = locate(opened_before, f"{SURFACE:08X}", "portal")
        for path in folder.iterdir():
            assert path.stat().st_size == (other / path.name).stat().st_size
            shutil.copystat(path, other / path.name)
        Selection().files(opened_before)
        kept = folder.rename(tmp_path / "kept")
        other.rename(folder)
        assert answers(folder) == ([], ["Lodestone"])
        assert [(link.id, link.where) for link in used_by(opened_before, target, pytest.fail)] == USUAL[0]
    assert answers(shutil.copytree(kept, tmp_path / "copy")) == USUAL


def test_a_process_that_outlives_an_upgrade_stores_nothing(folder, monkeypatch):
    monkeypatch.setattr(disk_cache, "_code_checksum", lambda: 1)
    assert answers(folder) == USUAL
    assert not disk_cache.cache_folder().exists()


def test_searches_that_run_at_once_agree(folder):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answers, [folder] * 8)) == [USUAL] * 8
    assert all(path.suffix == ".acdream-index" for path in entries())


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


def test_a_place_is_the_path_of_its_id_in_the_json(sample, conformance):
    generator, checked = random.Random(1), set()
    for dats in sample, conformance:
        by_type = {}
        for stored in Selection().records(dats):
            by_type.setdefault(stored.type_name, []).append(stored)
        for stored in [
            each for records in by_type.values() for each in generator.sample(records, min(3, len(records)))
        ]:
            if (record := stored.decode(dats)) and (used := set(used_ids(record))):
                labels = set(map(format_id, used))
                in_json = [leaf for leaf in leaves(to_plain(record)) if leaf[1] in labels and leaf[0] != "id"]
                assert [(path, format_id(each)) for each, path in paths_to(record, used)] == in_json, stored.summary()
                checked.add(stored.type_name)
    assert len(checked) > 20
