"""Names, filters, objects, many files and damage, as `dump-capture` shows them."""

import gzip
import json
import struct

import dpkt
import pytest

from acdream_cli.captures.views import print_json_lines
from client.capture.recorder import ethernet_frame
from client.net import messages as m
from client.net.fragments import split
from client.net.packet import Flag, Packet
from tests.support.net.captures import capture_path

CLIENT, SERVER = ("10.0.0.2", 50123), ("10.0.0.1", 9000)
PLAYER, SWORD, GROCER, APPLE = 0x50000001, 0x80000002, 0x70000003, 0x80000004
SQUARE = m.Position(0xA9B40019, (1.0, 2.0, 3.0))


def create(guid, name, wcid, position=None):
    return m.CreateObject(guid, m.ModelDesc(), m.PhysicsDesc(position=position), m.GameDesc(name, wcid))


STORY = [
    m.ItemContained(SWORD, PLAYER),  # Before the object that it refers to.
    create(PLAYER, "Wren", 1, SQUARE),
    create(SWORD, "Épée [old]\x1b", 350),
    create(GROCER, "Fenn the Grocer", 700, SQUARE),
    m.IdentifyObject(SWORD),
    m.Appraisal(SWORD, ints={5: 450, 19: 10}),
    m.Appraisal(SWORD, success=False),
    m.PublicUpdateInt(0, SWORD, 19, 25),
    m.PrivateUpdateInt(0, 25, 7),
    m.AutonomousPosition(SQUARE._replace(origin=(9.0, 2.0, 3.0)), m.Stamps()),
    m.VendorInfo(GROCER, 0, 0, 100, False, 0.5, 1.5, wares=[m.Ware(APPLE, m.GameDesc("Apple", 258))]),
    m.DeleteObject(SWORD, 0),
    create(SWORD, "Drudge", 7),  # The guid is used again.
]


def write(path, messages=STORY, writer=dpkt.pcap.Writer, snap=None):
    """One message every ten seconds, after a frame that is not the game's."""
    frames, counts = [ethernet_frame(b"other", CLIENT, ("10.0.0.9", 53))], {True: 1, False: 1}
    for message in messages:
        data = message if isinstance(message, bytes) else m.encode_message(message, recipient=PLAYER)
        up = m.read_header(data).opcode == m.ACTION
        counts[up] += 1
        packet = Packet(counts[up], Flag.KEYED, key=1, fragments=split(data, counts[up], 0, 9))
        frames.append(ethernet_frame(packet.encode(), *((CLIENT, SERVER) if up else (SERVER, CLIENT)))[:snap])
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        writer(file).writepkts((1000 + 10 * n, frame) for n, frame in enumerate(frames))
    return path


def rows(outcome, status=0):
    assert outcome.status == status, outcome.err
    return [json.loads(line) for line in outcome.out.splitlines()]


@pytest.fixture
def dump(tmp_path, acdream):
    path = write(tmp_path / "story.pcap")
    return lambda *options: acdream("dump-capture", path, *options)


def test_names_stand_beside_the_numbers(dump):
    outcome = dump("--json")
    found = rows(outcome)
    assert outcome.out.isascii()
    assert (found[0]["opcode_name"], found[0]["fields"]["guid"]) == ("InventoryPutObjInContainer", "0x80000002")
    assert found[0]["named"]["guid"] == "0x80000002 (Épée [old]\x1b)"
    assert found[5]["fields"]["ints"] == {"5": 450, "19": 10}
    assert found[5]["named"]["ints"] == {"EncumbranceVal": 450, "Value": 10}
    assert [row["named"]["guid"] for row in found[-2:]] == ["0x80000002 (Épée [old]\x1b)", "0x80000002 (Drudge)"]
    assert "key=Level value=7" in dump().out


@pytest.mark.parametrize(
    ("options", "seconds"),
    [
        (["--object", "grocer"], [40, 110]),
        (["--object", "ÉPÉE [old]"], [10, 30, 50, 60, 70, 80, 120]),
        (["--object", "0x80000002", "--since", "2:00"], [120, 130]),
        (["--object", "Wren", "--direction", "c2s", "--until", "100"], [50, 100]),
        (["--object", "Wren", "--type", "Private*"], [90]),
        (["--type", "IdentifyObjectResponse"], [60, 70]),
        (["--type", "GameAction"], [50, 100]),
        (["--grep", "encumbrance"], [60]),
        (["--packets", "--type", "fragments", "--since", "125"], [130]),
    ],
)
def test_filters_keep_the_files_own_clock(dump, options, seconds):
    assert [row["seconds"] for row in rows(dump("--json", *options))] == seconds
    assert [float(line.split()[1]) for line in dump(*options).out.splitlines()[1:]] == seconds


def test_our_name_for_a_kind_is_not_mixed_with_aces(tmp_path, acdream):
    path = write(tmp_path / "tells.pcap", [m.Tell("hi", "Fenn"), m.HearTell("ho", "Fenn", GROCER, PLAYER)])
    assert [row["type"] for row in rows(acdream("dump-capture", path, "--json", "--type", "tell"))] == ["Tell"]


def test_an_object_is_found_by_a_name_that_comes_much_later(tmp_path, acdream):
    path = write(tmp_path / "late.pcap", [m.Use(SWORD), *[m.ServerMessage("x")] * 300, create(SWORD, "Sword", 1)])
    found = rows(acdream("dump-capture", path, "--json", "--object", "sword"))
    assert [row["type"] for row in found] == ["Use", "CreateObject"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--type", "Apraisal"], "Did you mean Appraisal"),
        (["--exclude", "0xBEEF"], "has the number 0xBEEF"),
        (["--packets", "--type", "Appraisal"], "No packet flag is called"),
        (["--packets", "--object", "Wren"], "cannot go with --packets"),
        (["--objects", "--summary"], "not both"),
        (["--objects", "--packets"], "not both"),
        (["--since", "nan"], "like 90, 1:30"),
        (["--since", "20", "--until", "10"], "before it starts"),
        (["--grep", ""], "is empty"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_an_error(dump, options, words):
    outcome = dump(*options)
    assert outcome.status == 2
    assert words in outcome.err


def test_an_object_that_is_not_there_is_said_to_be_absent(dump):
    assert "matches 'Olthoi'" in dump("--object", "Olthoi").err


def test_objects_gather_all_that_was_learnt(dump):
    sword, player, grocer, apple, drudge = rows(dump("--objects", "--json"))
    assert (sword["guid"], sword["wcid"], sword["deleted"]) == ("0x80000002", 350, 120)
    assert sword["properties"] == {"ints": {"5": 450, "19": 25}}
    assert sword["named"]["properties"] == {"ints": {"EncumbranceVal": 450, "Value": 25}}
    assert sword["appraisal"]["success"]
    assert sword["named"]["latest"]["ItemContained"]["container"] == "0x50000001 (Wren)"
    assert (player["name"], player["properties"]["ints"]) == ("Wren", {"25": 7})
    assert [(step["seconds"], step["origin"][0]) for step in player["positions"]] == [(20, 1), (100, 9)]
    assert [ware["game"]["name"] for ware in grocer["wares"]] == [apple["name"]] == ["Apple"]
    assert apple["sold_by"] == grocer["guid"]
    assert (drudge["guid"], drudge["name"], "properties" in drudge) == ("0x80000002", "Drudge", False)
    assert "ints EncumbranceVal=450 Value=25" in dump("--objects").out


def test_filters_apply_to_objects(dump):
    (sword,) = rows(dump("--objects", "--json", "--object", "80000002", "--until", "75"))
    assert (sword["properties"]["ints"]["19"], sword["deleted"]) == (10, None)
    assert [row["name"] for row in rows(dump("--objects", "--json", "--grep", "apple"))] == ["Fenn the Grocer", "Apple"]


def test_every_object_of_the_academy_is_listed(acdream):
    path = capture_path("retail/pcap-player/academy.pcap")
    objects = {row["guid"]: row for row in rows(acdream("dump-capture", path, "--objects", "--json"))}
    created = rows(acdream("dump-capture", path, "--json", "--type", "CreateObject"))
    assert {row["fields"]["guid"] for row in created} <= objects.keys()
    player = objects["0x501417CA"]
    ints = player["named"]["properties"]["ints"]
    assert (player["name"], ints["Level"], ints["CoinValue"]) == ("Anonbnn", 7, 9666)


def test_a_folder_is_read_to_its_end_in_spite_of_a_bad_file(tmp_path, acdream):
    first, last = write(tmp_path / "a b.PCAP"), write(tmp_path / "z" / "c.pcapng", writer=dpkt.pcapng.Writer)
    (tmp_path / "bad.pcap").write_bytes(b"junk")
    (tmp_path / "notes.txt").write_text("not a capture")
    outcome = acdream("dump-capture", tmp_path, "--json", "--type", "VendorInfo")
    assert [(row["file"], row["seconds"]) for row in rows(outcome, 2)] == [(str(first), 110), (str(last), 110)]
    assert "[3/3]" in outcome.err
    assert "bad.pcap is not a pcap" in outcome.err
    (summary,) = rows(acdream("dump-capture", first, last, "--summary", "--json"))
    assert (summary["files"], summary["shown"]) == (2, 2 * len(STORY))
    (tmp_path / "none").mkdir()
    assert acdream("dump-capture", tmp_path / "none").status == 2


@pytest.mark.parametrize(
    ("spoil", "status", "messages", "words"),
    [
        (lambda data: data[:-3], 1, 12, "ends inside a frame. Frames read: 13; bytes unread:"),
        (lambda data: data + bytes(4096), 1, 13, "zeros in place of a frame. Frames read: 14; bytes unread: 4096"),
        (lambda data: data[:20], 2, 0, "ends inside its header"),
        (lambda data: data[:24], 2, 0, "no Asheron's Call packet in its 0 frames"),
        (lambda data: data[:50], 2, 0, "before any frame could be read"),
        (lambda data: data[:32] + b"\xff" * 4 + data[36:], 2, 0, "impossible length"),
        (lambda data: data[:32] + struct.pack("<I", 50) + data[36:], 2, 0, "no Asheron's Call packet"),
        (gzip.compress, 2, 0, "unpack it first"),
        (lambda data: data + data, 0, 26, ""),
        (lambda data: data[:24] + struct.pack("<4I", 1000, 0, 0, 0) + data[24:], 0, 13, ""),
    ],
)
def test_damage_is_measured_and_is_not_success(tmp_path, acdream, spoil, status, messages, words):
    path = write(tmp_path / "spoilt.pcap")
    path.write_bytes(spoil(path.read_bytes()))
    outcome = acdream("dump-capture", path, "--json")
    assert len(rows(outcome, status)) == messages
    assert words in outcome.err
    assert [acdream("dump-capture", path, view).status for view in ("--summary", "--objects")] == [status] * 2


def test_a_pcapng_file_cut_anywhere_in_its_last_block_is_not_success(tmp_path, acdream):
    path = write(tmp_path / "cut.pcapng", writer=dpkt.pcapng.Writer)
    whole = path.read_bytes()
    for missing in range(1, int.from_bytes(whole[-4:], "little"), 13):
        path.write_bytes(whole[:-missing])
        assert len(rows(acdream("dump-capture", path, "--json"), 1)) == len(STORY) - 1


def test_a_short_snap_length_is_not_success(tmp_path, acdream):
    outcome = acdream("dump-capture", write(tmp_path / "snapped.pcap", snap=120), "--json")
    assert f"only their start was recorded: {len(STORY) - len(rows(outcome, 1))}." in outcome.err


def test_what_was_not_decoded_is_counted(tmp_path, acdream):
    path = write(tmp_path / "odd.pcap", [b"\xef\xbe\0\0", m.encode_message(m.ItemRemoved(SWORD)) + b"more"])
    outcome = acdream("dump-capture", path, "--json", "--exclude", "Talk")
    assert [row["hex"][-8:] for row in rows(outcome)] == ["efbe0000", b"more".hex()]
    assert "not decoded: 1 (0xBEEF)" in outcome.err
    assert "after their last known field: 1 (ItemRemoved)" in outcome.err
    assert len(rows(acdream("dump-capture", path, "--json", "--type", "0xBEEF"))) == 1


@pytest.mark.parametrize("is_terminal", [False, True])
def test_json_rows_reach_a_terminal_at_once_and_outlive_an_interrupt(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr("sys.stdout.isatty", lambda: is_terminal)
    shown = []

    def long_search():
        yield {"found": 1}
        shown.append(capsys.readouterr().out)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        print_json_lines(long_search())
    shown.append(capsys.readouterr().out)
    assert shown == (['{"found":1}\n', ""] if is_terminal else ["", '{"found":1}\n'])
