"""Small capture files, written message by message or cut from a longer one."""

from contextlib import closing

import dpkt

from client.capture.recorder import Recorder
from client.net import messages as m
from client.net.fragments import split
from client.net.packet import Packet
from client.replay.recording import Recording
from client.replay.session import ReplaySession
from tests.support.world.scripted_world import HUMAN, HUMAN_TABLE, PLAYER, creation

FIELD, START = 0xA9B40019, (84.0, 7.1, 94.005)
NOWHERE = 0x73030100  # A room that the sample lacks.
APPLE = 0x80000001
_SERVER = "127.0.0.2", 9000


def login(cell=FIELD, origin=START):
    player = creation(PLAYER, cell, origin, item_type=m.ItemType.CREATURE, setup=HUMAN, motion_table=HUMAN_TABLE)
    apple = creation(APPLE, 0, None, name="Apple")
    apple.game.container = PLAYER
    sheet = m.PlayerDescription(strings={m.StringProperty.NAME: "Tester"})
    return [(0, sheet), (0, m.PlayerCreate(PLAYER)), (0, player), (0, apple)]


def said(time, text, **more):
    return time, m.TransientText(text), more


def write_capture(path, entries):
    """Each entry is (time, message), and perhaps a dict with an event's `sequence`, or the client's `port`."""
    with closing(Recorder(path)) as recorder:
        for number, (time, message, *more) in enumerate(entries, 1):
            options = more[0] if more else {}
            data = m.encode_message(message, sequence=options.get("sequence", number), recipient=PLAYER)
            ends = _SERVER, ("127.0.0.1", options.get("port", 12345))
            packet = Packet(fragments=split(data, number, 0x80000000, message.queue))
            recorder.write(packet.encode(), *(ends[::-1] if message.opcode == m.ACTION else ends), 1000.0 + time)
    return path


def cut(source, target, first, last):
    with source.open("rb") as file, target.open("wb") as out:
        reader = dpkt.pcap.Reader(file)
        dpkt.pcap.Writer(out, linktype=reader.datalink()).writepkts(list(reader)[first:last])
    return target


class ReplayViewer:
    """A replay on a simulated clock."""

    def __init__(self, dats, path):
        self.now = 1.0
        self.replay = ReplaySession(dats, Recording(path), lambda: self.now)
        self.game, self.world = self.replay.game, self.replay.world
        self.replay.seek_world()
        self.replay.tick()

    def watch(self, seconds, rate=20):
        for _ in range(round(seconds * rate)):
            self.now += 1 / rate
            self.replay.tick()

    @property
    def chat(self):
        return [line.text for line in self.game.chat.lines]
