"""A mod's folder, as every command sees it."""

import json

import pytest
from PIL import Image

from acdream_cli.main import COMMANDS
from importer.mods import Mod, ModError
from importer.records.binary import encode
from importer.records.palette import Palette
from importer.toolkit.compare import compare_dats
from tests.support.dats.mods import changes_of, modded, write_mod

NEW = 0x0400F000


def palette(*colors, palette_id=NEW):
    return encode(Palette(palette_id, list(colors)))


def test_every_command_that_takes_dats_takes_mods(acdream):
    helps = {name: acdream(name, "--help").out for group in COMMANDS.values() for name in group}
    assert [name for name, text in helps.items() if "--sample" in text and "--mod " not in text] == []


def test_commands_see_what_a_mod_adds_and_removes(acdream, conformance, tmp_path):
    gone = conformance.ids(Palette)[0]
    mod = write_mod(tmp_path, {"0400f000.BIN": palette(1), "mod.json": {"remove": [f"portal/{gone:08X}"]}})
    where = "--dats", conformance.path, "--mod", mod
    listed = acdream("ls", "--type", "Palette", "--ids", *where).out.split()
    assert listed == [f"0x{i:08X}" for i in (*conformance.ids(Palette)[1:], NEW)]
    assert [f"0x{e['id'][2:]}" for e in json.loads(acdream("ls", "--type", "Palette", "--json", *where).out)] == listed
    assert json.loads(acdream("show", "0400F000", "--json", *where).out)["fields"]["colors"] == ["0x00000001"]
    assert acdream("show", f"{gone:08X}", "--dat", "portal", *where).status == 2
    assert "1 added, 1 removed, 0 changed" in acdream("diff", conformance.path, *where).out


def test_a_broken_file_is_counted_without_being_converted(acdream, conformance, tmp_path):
    where = "--dats", conformance.path, "--mod", write_mod(tmp_path / "mod", {f"{NEW:08X}.json": b"{"})
    count = len(conformance.ids(Palette)) + 1
    listed = acdream("ls", "--type", "Palette", "--ids", *where)
    assert (listed.status, listed.out.split()[count - 1 :]) == (0, [f"0x{NEW:08X}"])
    assert json.loads(acdream("info", "--json", *where).out)["dats"]["portal"]["types"]["Palette"] == count
    exported = acdream("export", "--type", "Palette", "--raw", "-o", tmp_path / "out", *where)
    assert f"Wrote {count - 1} of {count} records" in exported.err


def test_verify_blames_the_mods_file(acdream, conformance, tmp_path):
    mod = write_mod(tmp_path, {"0400F000.bin": palette(1)[:-1], "0400F001.json": b"{"})
    report = json.loads(acdream("verify", "--json", "--dats", conformance.path, "--mod", mod).out)
    assert not report["ok"] and all(name in str(report["problems"]) for name in ("0400F000.bin", "0400F001.json"))


def test_later_mods_win(conformance, tmp_path):
    first, second = (write_mod(tmp_path / str(n), {"0400F000.bin": palette(n)}) for n in (1, 2))
    eraser = write_mod(tmp_path / "eraser", {"mod.json": {"remove": ["0x0400F000"]}})
    assert modded(conformance, first, second).load(Palette, NEW).colors == [2]
    assert modded(conformance, second, eraser, first).load(Palette, NEW).colors == [1]
    assert list(compare_dats(conformance, modded(conformance, first, eraser))) == []


def test_stray_files_are_harmless_and_pictures_among_them_are_named(acdream, conformance, tmp_path):
    strays = "README.md .git/06000001.png Thumbs.db 0400F000.bin~ 0400F000.bin.bak ._0400F000.bin 06000001.xcf"
    files = dict.fromkeys([*strays.split(), "art/sword.png", "wip/0600.png", "__MACOSX/06000001.png"], b"x")
    mod = write_mod(tmp_path, files | {"mod.json": b'\xef\xbb\xbf{"ignore":\r\n["wip/"]}'})
    assert changes_of(conformance, mod) == {}
    outcome = acdream("info", "--dats", conformance.path, "--mod", mod)
    assert outcome.status == 0 and "not used: art/sword.png." in outcome.err


@pytest.mark.parametrize(
    "name", ["6001234.png", "06001234 (1).png", "06001234.png.png", "06001234.jpg", "21000024.json.txt", "06001234"]
)
def test_a_misnamed_record_is_an_error(tmp_path, name):
    with pytest.raises(ModError, match="eight hex digits") as caught:
        Mod(write_mod(tmp_path, {name: b"x"}))
    assert caught.value.path.name == name


@pytest.mark.parametrize("name", ["60001234.png", "12000024.wav", "99000024.json", "local/06001234.png"])
def test_a_mistyped_id_is_an_error_though_nothing_reads_it(conformance, tmp_path, name):
    with pytest.raises(ModError, match=name[-12:]):
        modded(conformance, write_mod(tmp_path, {name: {"dat": "portal", "fields": {}}}))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"0400F000.bin": b"", "a/0400F000.json": b""}, "is also 0x0400F000"),
        ({"0400F000.bin": b"", "portal/0x0400F000.bin": b""}, "is also 0x0400F000"),
        ({"local/0400F000.bin": b""}, "belongs in the portal dat"),
        ({"0400F000.png": Image.new("RGB", (1, 1))}, "is of type Palette"),
        ({"FFFF0001.bin": b"new"}, "Move the file into portal/ or cell/"),
        ({"mod.json": {"version": 2}}, "Upgrade acdream"),
        ({"mod.json": {"removes": []}}, "no key 'removes'"),
        ({"mod.json": {"remove": ["sword"]}}, "'sword' is not an id"),
        ({"mod.json": {"remove": ["portal/0400F000"]}, "0400F000.bin": b""}, "also has a file"),
        ({"mod.json": {"formats": {"06000001": "DXT9"}}}, "no pixel format 'DXT9'"),
        ({"0400F000.json": b'{"fields": {}, "fields": {}}'}, "'fields' is given twice"),
        ({"0400F000.json": b"[" * 100_000}, "nested too deeply"),
        ({"0400F000.json": {"fields": {"id": "0x0400F000", "colors": [-1]}}}, "0400F000.json: colors[0]: -1 is out"),
        ({"0400F000.json": {"fields": {"id": "0x04000001", "colors": []}}}, "but the file's name says 0x0400F000"),
    ],
)
def test_faults_are_named(acdream, conformance, tmp_path, files, message):
    outcome = acdream("ls", "--dats", conformance.path, "--mod", write_mod(tmp_path, files))
    assert outcome.status == 2 and message in outcome.err


def test_reload_takes_in_saves_and_keeps_the_last_good_file(conformance, tmp_path):
    def save(*colors):
        write_mod(tmp_path, {"0400F000.json": {"fields": {"id": NEW, "colors": colors}}})
        changed, problems = dats.reload()
        return changed, len(problems), dats.load(Palette, NEW).colors

    dats = modded(conformance, tmp_path)
    assert save(1) == ({("portal", NEW)}, 0, [1])
    assert save("red") == (set(), 1, [1])
    assert dats.reload() == (set(), [])
    assert save(2, 3) == ({("portal", NEW)}, 0, [2, 3])
    (tmp_path / "0400F000.json").unlink()
    write_mod(tmp_path, {"0400F000.bin": b"cut"})
    assert "does not decode" in str(dats.reload().problems[0]) and dats.load(Palette, NEW).colors == [2, 3]
    (tmp_path / "0400F000.bin").unlink()
    assert dats.reload().changed == {("portal", NEW)} and dats.get(Palette, NEW) is None
