"""Server patches, from the sandbox's mods through the wire to the client's dats."""

import sqlite3
import zlib
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from client.game.events import Notice
from client.game.login import Phase
from client.game.patching import store
from client.game.patching.patcher import reported_iterations
from client.game.patching.store import ServerPatch, patch_path
from client.net import messages as m
from client.panels.interface import Interface
from client.sandbox import PASSWORD
from client.sandbox.faults import Faults
from client.sandbox.patching import missing_iterations
from client.sandbox.server import SandboxServer
from client.scripting import Bot
from client.scripting.driver import Disconnected
from client.session import Session
from client.settings import Settings
from importer.dat import open_dats
from importer.mods import Mod
from importer.records.iteration import Iteration
from importer.sample import SAMPLE_FOLDER, open_sample
from tests.support.game import ScriptedGame
from tests.support.sandbox import MemorySandbox

ZEROS, NOISE, LATER = 0x0A00F001, 0x0A00F002, 0x0A00F003
RECORDS = {ZEROS: bytes(90_000), NOISE: Random(1).randbytes(9000)}


@pytest.fixture
def mod(tmp_path):
    def make(name, records, dat="portal"):
        (folder := tmp_path / name / dat).mkdir(parents=True)
        for record_id, data in records.items():
            (folder / f"{record_id:08X}.bin").write_bytes(data)
        return folder.parent

    return make


def server(*folders, patching=True, **options):
    box = MemorySandbox(open_dats(SAMPLE_FOLDER, [Mod(folder) for folder in folders]), **options)
    box.world.patches_dats = patching
    return box


def connect(box, account="first", dats=None):
    return Bot(Session(dats or open_sample(), box.port(), account, PASSWORD))


def logged_in(box, account="first", dats=None):
    (bot := connect(box, account, dats)).characters()
    bot.session.close()
    return bot.game.dats


def reported(box):
    return [response.dats[0].iterations.total for response in box.sent(m.DddResponse)]


def test_a_patch_comes_once_over_a_bad_network_and_is_reported_from_then_on(sample, mod):
    box, base = server(mod("a", RECORDS), faults=Faults(0.1, 0.05, 0.2)), sample.iteration("portal")
    with (bot := connect(box)).listening(m.DddData) as sent:
        bot.enter("Wanderer")
    assert [(each.id, each.compressed) for each in sent] == [(ZEROS, True), (NOISE, False)]
    again = logged_in(box, "second")
    assert {key: again.raw(key) for key in RECORDS} == {key: bot.game.dats.raw(key) for key in RECORDS} == RECORDS
    assert reported(box) == [base, base + 1]
    assert again.base.holder(ZEROS) is None


def test_the_patch_screen_shows_progress(mod):
    bot = connect(server(mod("a", RECORDS)))
    ui = Interface(bot.game.dats, bot.game, bot.world, Settings())
    bot.wait_for(lambda: (download := bot.game.patcher.download) and download.received)
    ui.update(0)
    assert (ui.screen, ui.panel("connecting").progress_text.text) == ("connecting", "Patching: 0.1 of 9.1 kB")
    assert 0 < ui.panel("connecting").progress_meter.level < 0.1


def test_an_interrupted_patch_resumes_after_its_last_whole_iteration(mod):
    box = server(mod("a", RECORDS), mod("b", {LATER: b"1", LATER + 1: b"2"}))
    with (bot := connect(box)).listening(m.DddData) as sent:
        bot.wait_for(lambda: len(sent) == 3)
    bot.session.close()
    with (bot := connect(box, "second")).listening(m.DddData) as sent:
        bot.characters()
    assert [each.id for each in sent] == [LATER, LATER + 1]
    assert bot.game.dats.raw(ZEROS) == RECORDS[ZEROS]


def test_two_clients_patch_at_once(mod):
    box = server(mod("a", RECORDS), mod("b", {NOISE: b"newer"}))
    bots = [connect(box, name) for name in ("first", "second")]
    for bot in bots:
        bot.characters()
    assert len(set(reported(box))) == 1
    assert [(bot.game.dats.raw(ZEROS), bot.game.dats.raw(NOISE)) for bot in bots] == [(RECORDS[ZEROS], b"newer")] * 2


def test_a_rolled_back_server_gets_the_dats_alone(sample, mod):
    first, base = mod("a", RECORDS), sample.iteration("portal")
    logged_in(server(first, mod("b", {NOISE: b"newer", LATER: b"1"})))
    dats = logged_in(box := server(first))
    assert (reported(box), dats.raw(NOISE), dats.holder(LATER)) == ([base + 2, base], RECORDS[NOISE], None)
    assert logged_in(server(), dats=dats).holder(ZEROS) is None


def test_a_boot_for_another_reason_keeps_the_patch(sample, mod, monkeypatch):
    box = server(mod("a", RECORDS))
    logged_in(box)
    with monkeypatch.context() as patched:
        patched.setattr("client.sandbox.patching._total", lambda *_: 0)
        with pytest.raises(Disconnected, match="newer than expected"):
            logged_in(box, "second")
    logged_in(box, "third")
    assert [total - sample.iteration("portal") for total in reported(box)] == [0, 1, 0, 1]


def test_the_users_mod_wins_and_is_never_reported(sample, mod):
    own = mod("own", {NOISE: b"mine", 0xFFFF0001: bytes.fromhex("05000000fbffffff01000000")})
    dats = logged_in(box := server(mod("a", RECORDS)), dats=open_dats(SAMPLE_FOLDER, [Mod(own)]))
    assert (dats.raw(NOISE), dats.raw(ZEROS), reported(box)) == (b"mine", RECORDS[ZEROS], [sample.iteration("portal")])


def test_purged_cells_are_fetched_before_the_player_moves(sample, mod):
    block = server().world.start.cell >> 16
    land, far = block << 16 | 0xFFFF, 0x0101FFFF
    cells = {each: sample.raw(each, "cell") for each in sample.file("cell").ids(block << 16, land)}
    cells[land] = cells[land][:170] + bytes(height - 1 for height in cells[land][170:251]) + cells[land][251:]
    bot = connect(box := server(mod("a", cells | {far: cells[land]}, "cell")))
    bot.characters()
    assert bot.world.landscape.block(block) is None
    bot.enter("Wanderer")
    assert bot.world.landscape.block(block) and not bot.world.lacks_place
    assert sorted(each.id for each in box.sent(m.DddRequestData)) == sorted(cells.keys() - {land - 1})
    dats = logged_in(box, "second")
    assert {each: dats.raw(each, "cell") for each in cells} == cells


def test_a_cell_that_never_comes_is_reported_and_frees_the_player(sample, mod, monkeypatch):
    info = server().world.start.cell & 0xFFFF0000 | 0xFFFE
    bot = connect(box := server(mod("a", {info: sample.raw(info, "cell")}, "cell")))
    bot.characters()
    box.world.patches_dats = False
    monkeypatch.setattr("client.game.patching.cells._ANSWER_LIMIT", 1)
    with bot.listening(Notice) as notices:
        bot.enter("Wanderer")
    assert any("did not send its changes" in notice.text for notice in notices)


def test_a_patch_never_takes_the_last_of_the_disk(mod, monkeypatch):
    monkeypatch.setattr(store, "MIN_FREE_BYTES", 1 << 60)
    with pytest.raises(Disconnected, match="free on the disk"):
        logged_in(server(mod("a", RECORDS)))


def test_a_damaged_store_is_downloaded_again(sample, mod):
    logged_in(box := server(mod("a", RECORDS)))
    patch_path("the sandbox", 9000, sample).write_bytes(b"not a database" * 100)
    assert logged_in(box, "second").raw(NOISE) == RECORDS[NOISE]


def test_each_server_and_each_set_of_dats_has_its_own_file(sample, conformance):
    hosts = ["../../x", "..", "C:\\x", "nul", "a/b", "a-b", "é" * 300, "\0", "\ud800"]
    paths = [patch_path(host, 9000, sample) for host in hosts]
    paths += [patch_path("nul", 9001, sample), patch_path("nul", 9000, conformance)]
    assert len(set(paths)) == len(paths) and len({path.resolve().parents[1] for path in paths}) == 1
    assert patch_path("NUL.", 9000, sample) in paths


BEGIN = m.DddBegin(10, [m.DddRevision(0, 1, 3000, [ZEROS], [])])
DATA = m.DddData(0, 1, 15, ZEROS, 3000, True, uncompressed_size=300_000, data=zlib.compress(bytes(300_000)))


@pytest.mark.parametrize(
    ("messages", "words"),
    [
        ([m.DddBegin(0xFFFFFFFF)], "over the limit of 2,048 MB"),
        ([m.DddBegin(1, [m.DddRevision(7, 7, 1, [], [])])], "unknown dat"),
        ([m.DddBegin(1, [m.DddRevision(0, 1, 1 << 31, [], [])])], "out of range"),
        ([m.DddBegin(1, BEGIN.revisions * 2)], "repeated"),
        ([BEGIN, replace(DATA, id=NOISE)], "does not list"),
        ([BEGIN, replace(DATA, dat_id=9)], "does not list"),
        ([BEGIN, replace(DATA, uncompressed_size=1 << 31)], "over the limit of 64 MB"),
        ([BEGIN, replace(DATA, uncompressed_size=10)], "stated 10 bytes"),
        ([BEGIN, replace(DATA, data=b"junk")], "cannot be decompressed"),
        ([BEGIN, m.DddEnd()], "before sending every record"),
        ([BEGIN, DATA], "the disk is full, or it is over the limit"),
    ],
)
def test_a_bad_patch_fails_the_login_and_commits_nothing(tmp_path, monkeypatch, messages, words):
    monkeypatch.setattr(store, "MAX_STORED_BYTES", 2 << 30 if messages[-1] is not DATA else 100_000)
    scripted = ScriptedGame(open_sample(), enter=False)
    with closing(ServerPatch(tmp_path / "patch.sqlite")) as scripted.game.patcher.patch:
        scripted.serve(m.DddInterrogation(), *messages)
        scripted.game.patcher.patch.load()
    assert scripted.game.login.phase is Phase.FAILED and words in scripted.game.login.problem
    assert not scripted.game.patcher.patch.iterations and not scripted.game.dats.layers


def test_version_1_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "p")) as database:
        database.executescript("""
            CREATE TABLE iterations (dat, iteration); CREATE TABLE records (dat, id, iteration, data);
            INSERT INTO iterations VALUES ('cell', 9);
            INSERT INTO records VALUES ('cell', 1, 9, x'07'), ('cell', 2, 9, NULL), ('cell', 3, 10, x'08');
        """)
    with closing(ServerPatch(tmp_path / "p")) as patch:
        patch.load()
        assert ([patch.holds("cell", each) for each in (1, 2, 3)], patch.read("cell", 1)) == (
            [True, False, None],
            b"\7",
        )


@given(st.integers(2, 30), st.sets(st.integers(1, 60)))
def test_ace_reads_from_the_report_exactly_what_is_missing(base, patched):
    report = reported_iterations(Iteration.complete(base), patched)
    received = m.decode_message(m.encode_message(m.DddResponse(1, [m.DatVersion(0, 1, report)])), from_client=True)
    assert missing_iterations(received.dats[0].iterations.runs, 61) == sorted({*range(base + 1, 62)} - patched)


def test_a_headless_run_over_udp_prints_progress(acdream, mod, monkeypatch):
    monkeypatch.setenv("ACDREAM_PASSWORD", "x")
    monkeypatch.setattr("client.sandbox.patching._BEGIN_PAUSE", 0)
    with SandboxServer(open_dats(SAMPLE_FOLDER, [Mod(mod("a", RECORDS))])) as sandbox:
        sandbox.sandbox.world.patches_dats = True
        sandbox.skip_log_off_wait()
        run = acdream("play", "--sample", "-h", f"127.0.0.1:{sandbox.port}", "-a", "me", "--headless", "--seconds", 0)
    assert run.status == 0 and "The server's patch: 9.1 of 9.1 kB" in run.err
