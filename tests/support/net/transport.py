"""The two ends of the transport wired together in memory, with no game on top."""

import random

from client.net.connection import Connection, ConnectionState
from client.net.listener import Connected, Listener, LoginAsked, Received
from client.net.login_request import LoginRequest
from client.net.packet import Packet
from client.sandbox.faults import Faults, FaultyPipe

ACCOUNT_IN_USE = bytes.fromhex("59f60000 01000000")
GREETING = bytes.fromhex("e5f70000") + b"hello"


class TransportPair:
    """The server accepts an account one step after it is asked, and ends both logins if it is in use, as ACE does."""

    STEP = 0.05

    def __init__(self, seed=0, lose=lambda sender, packet: False, ends_both=True):
        rng = random.Random(seed)
        self.now = 100.0
        self.client = Connection(LoginRequest("tester", "secret"), "example.test")
        self.server = Listener(rng, clock_offset=5000.0)
        self.up, self.down = FaultyPipe(Faults(), rng), FaultyPipe(Faults(), rng)
        self.lose = lose
        self.ends_both = ends_both  # A server's owner can choose to refuse only the newcomer.
        self.peer = None
        self.client_got, self.server_got, self.log = [], [], []
        self._unchecked = []

    def spoil(self, faults):
        self.up.faults = self.down.faults = faults

    def connect(self):
        self.run_until(lambda: self.client_got)
        assert self.client.state is ConnectionState.CONNECTED
        assert self.client_got.pop() == GREETING
        return self

    def run(self, seconds):
        for _ in range(round(seconds / self.STEP)):
            self.step()

    def run_until(self, condition, limit=600):
        deadline = self.now + limit
        while not condition():
            assert self.now < deadline
            self.step()

    def sent_by(self, sender, flag):
        return [(time, packet) for time, who, packet in self.log if who == sender and packet.flags & flag]

    def step(self):
        self.now += self.STEP
        for data, port_offset in self.client.poll(self.now):
            self._carry("client", self.up, (data, self.client.attempt, port_offset))
        unchecked, self._unchecked = self._unchecked, []
        for datagram in self.up.arrivals(self.now):
            self.handle(self.server.receive(*datagram, self.now))
        for peer in unchecked:
            self._check(peer)
        self.server.expire(self.now)
        for outgoing in self.server.poll(self.now):
            self._carry("server", self.down, outgoing)
        for data, address, _ in self.down.arrivals(self.now):
            if address == self.client.attempt:
                self.client_got += self.client.receive(data, self.now)

    def handle(self, events):
        for event in events:
            match event:
                case LoginAsked(peer):
                    self._unchecked.append(peer)
                case Connected(peer):
                    self.peer = peer
                    peer.channel.send(GREETING, 5)
                case Received(_, message):
                    self.server_got.append(message)

    def _check(self, peer):
        others = [other for other in self.server.peers.values() if other.accepted]
        peer.accepted = not others
        for refused in [*others * self.ends_both, peer] if others else []:
            refused.channel.send(ACCOUNT_IN_USE, 9)
            refused.dismiss(self.now)

    def _carry(self, sender, pipe, datagram):
        packet = Packet.decode(datagram[0])
        self.log.append((self.now, sender, packet))
        if not self.lose(sender, packet):
            pipe.put(datagram, self.now)
