"""The sandbox joined to clients in memory, on a simulated clock: no sockets, no threads and no waiting.

box = MemorySandbox(sample)
session = Session(sample, box.link())   # waiting on the link moves the clock and runs the sandbox
"""

from collections import deque
from itertools import count

from client.net import messages as m
from client.net.connection import DEFAULT_PORT, ConnectionState
from client.net.link import ServerLink
from client.sandbox import ACCOUNT, PASSWORD
from client.sandbox.core import Sandbox

STEP = 0.02


class MemorySandbox:
    """`received` lists every message that clients sent, decoded. Options are `Sandbox`'s: start, faults and seed."""

    def __init__(self, dats, **options):
        self.now = 1000.0
        self.sandbox = Sandbox(dats, self.now, **options)
        self.world = self.sandbox.world
        self.received = []
        self.sandbox.on_message = self.received.append
        self.inboxes = {}
        self.addresses = count()

    @property
    def player(self):
        """The server's side of the character that entered the world last."""
        return self.world.online[-1]

    def port(self):
        return MemoryPort(self)

    def link(self, account=ACCOUNT, password=PASSWORD):
        return ServerLink(self.port(), account, password)

    def advance(self, seconds=0.0):
        """Move the clock and run one tick. Clients are not run: tick them yourself."""
        self.now += seconds
        for data, address, _ in self.sandbox.poll(self.now):
            if address in self.inboxes:
                self.inboxes[address].append(data)

    def sent(self, message_class):
        """What clients have sent of one class."""
        return [message for message in self.received if isinstance(message, message_class)]


class MemoryPort:
    host = "the sandbox"
    port = DEFAULT_PORT

    def __init__(self, box):
        self.box = box
        self.address = None
        self.reopen()

    def now(self):
        return self.box.now

    def send(self, datagram):
        self.box.sandbox.receive(datagram.data, self.address, datagram.port_offset, self.box.now)

    def receive(self):
        inbox = self.box.inboxes.get(self.address)
        while inbox:
            yield inbox.popleft()

    def wait(self, seconds):
        self.box.advance(min(seconds, STEP) or 0.001)

    def reopen(self):
        self.box.inboxes.pop(self.address, None)
        self.address = next(self.box.addresses)
        self.box.inboxes[self.address] = deque()

    def close(self):
        self.box.advance()
        self.box.inboxes.pop(self.address, None)


class Probe:
    """A client with no game in it, for seeing exactly what the sandbox sends."""

    def __init__(self, box, account=ACCOUNT, password=PASSWORD):
        self.box = box
        self.link = box.link(account, password)
        self.heard = []
        self.ask(seconds=0.6)

    def ask(self, *messages, seconds=0.1):
        """Send messages, let time pass, and give what arrived meanwhile."""
        for message in messages:
            self.link.send(m.encode_message(message), message.queue)
        start, deadline = len(self.heard), self.box.now + seconds
        while self.box.now < deadline:
            self.link.flush()
            self.box.advance(0.05)
            self.heard += [m.decode_message(data, exact=True) for data in self.link.receive()]
        assert not any(isinstance(message, m.Undecoded) for message in self.heard[start:])
        return self.heard[start:]

    def last(self, message_class):
        return next(message for message in reversed(self.heard) if isinstance(message, message_class))

    def enter(self, index=0):
        assert self.link.connection.state is ConnectionState.CONNECTED
        roster = self.last(m.CharacterList)
        self.ask(m.EnterWorld(roster.characters[index].guid, roster.account), m.LoginComplete())
        self.me = self.box.player
        return self

    def guid(self, obj):
        """Of the first possession of this kind."""
        return self.me.stacks(obj)[0].guid

    def stand_by(self, guid, east=0.0, north=-0.9):
        """Put the character next to something, as if it had walked there."""
        cell, (x, y, z), _ = self.box.world.entities[guid].where
        self.box.world.place(self.me, m.Position(cell, (x + east, y + north, z)))
        self.ask()


def names(messages):
    return " ".join(type(message).__name__ for message in messages)


def only(messages, message_class):
    return [message for message in messages if type(message) is message_class]
