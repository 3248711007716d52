"""The server's end of the transport, with ACE's rules for two ports, client ids and time-outs. No I/O."""

import random
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from client.net.channel import SERVER, ReliableChannel
from client.net.errors import NetworkError, PacketError
from client.net.login_request import LoginRequest
from client.net.packet import ConnectRequest, Flag, Packet

SERVER_ID = 0x000B
MAX_DATAGRAM = 1024
MAX_PEERS = 128
LOGIN_TIMEOUT = 15.0
SILENCE_TIMEOUT = 60.0
TIME_SYNC_INTERVAL = 20.0
LINGER = 2.0  # How long a dismissed peer is kept, so that its last messages can be resent.


@dataclass(eq=False, slots=True)
class Peer:
    """One client. Whoever runs the listener sets `accepted` when the account has been checked."""

    address: Hashable
    request: LoginRequest
    offer: ConnectRequest
    channel: ReliableChannel
    offer_due: bool = True
    accepted: bool = False
    connected: bool = False
    next_time_sync: float = 0.0
    drop_at: float | None = None

    def dismiss(self, now: float) -> None:
        if self.drop_at is None:
            self.drop_at = now + LINGER


class LoginAsked(NamedTuple):
    peer: Peer


class Connected(NamedTuple):
    peer: Peer


class Received(NamedTuple):
    peer: Peer
    message: bytes


class Dropped(NamedTuple):
    peer: Peer


Event = LoginAsked | Connected | Received | Dropped


class Outgoing(NamedTuple):
    data: bytes
    address: Hashable
    port_offset: int


class Listener:
    """`clock_offset` is what to add to the clock passed in to get the game's time."""

    def __init__(self, rng: random.Random, clock_offset: float = 0.0) -> None:
        self.peers: dict[int, Peer] = {}
        self.clock_offset = clock_offset
        self._rng = rng

    def receive(self, data: bytes, address: Hashable, port_offset: int, now: float) -> list[Event]:
        """Take in a datagram that came to the base port plus `port_offset`. A bad one gets no answer."""
        try:
            packet = Packet.decode(data[:MAX_DATAGRAM])
            if port_offset:
                return self._on_confirmation(packet, now)
            if Flag.LOGIN_REQUEST in packet.options:
                return self._on_login(packet, address, now)
        except PacketError:
            return []
        peer = self.peers.get(packet.id)
        if peer is None or peer.address != address or packet.flags & (Flag.ECHO_RESPONSE | Flag.CONNECT_REQUEST):
            return []
        return self._on_packet(peer, packet, now)

    def expire(self, now: float) -> list[Event]:
        """Drop the peers that have been dismissed or have gone quiet."""
        gone = [peer for peer in self.peers.values() if now >= self._deadline(peer)]
        return [self._drop(peer) for peer in gone]

    def poll(self, now: float) -> Iterator[Outgoing]:
        for peer in self.peers.values():
            if peer.offer_due:
                peer.offer_due = False
                offer = Packet(id=SERVER_ID, options={Flag.CONNECT_REQUEST: peer.offer})
                yield Outgoing(offer.encode(), peer.address, 0)
            if peer.connected and now >= peer.next_time_sync:
                peer.next_time_sync = now + TIME_SYNC_INTERVAL
                peer.channel.attach(Flag.TIME_SYNC, now + self.clock_offset)
            for data in peer.channel.poll(now):
                yield Outgoing(data, peer.address, int(peer.connected))

    @staticmethod
    def _deadline(peer: Peer) -> float:
        if peer.drop_at is not None:
            return peer.drop_at
        return peer.channel.last_heard + (SILENCE_TIMEOUT if peer.connected else LOGIN_TIMEOUT)

    def _drop(self, peer: Peer) -> Dropped:
        del self.peers[peer.offer.client_id]
        return Dropped(peer)

    def _on_login(self, packet: Packet, address: Hashable, now: float) -> list[Event]:
        for peer in self.peers.values():
            if peer.address == address:
                # A second request from one port wrecks the login that is pending there.
                return [] if peer.connected else [self._drop(peer)]
        if packet.key != 0 or len(self.peers) >= MAX_PEERS:
            return []
        request = LoginRequest.decode(packet.options[Flag.LOGIN_REQUEST][0])
        client_id = next(n for n in count() if n not in self.peers)
        bits = self._rng.getrandbits
        offer = ConnectRequest(now + self.clock_offset, bits(64), client_id, bits(32), bits(32))
        channel = ReliableChannel(SERVER, SERVER_ID, offer.server_seed, offer.client_seed, now)
        peer = self.peers[client_id] = Peer(address, request, offer, channel)
        return [LoginAsked(peer)]

    def _on_confirmation(self, packet: Packet, now: float) -> list[Event]:
        for peer in self.peers.values():
            waiting = peer.accepted and not peer.connected and peer.drop_at is None
            if waiting and packet.options.get(Flag.CONNECT_RESPONSE) == (peer.offer.cookie,):
                peer.connected = True
                peer.next_time_sync = now
                return [Connected(peer)]
        return []

    def _on_packet(self, peer: Peer, packet: Packet, now: float) -> list[Event]:
        try:
            if not peer.channel.receive(packet, now):
                return []
        except NetworkError:
            peer.dismiss(now)
            return []
        if packet.flags & (Flag.DISCONNECT | Flag.ERROR_DISCONNECT):
            return [self._drop(peer)]
        if Flag.ECHO_REQUEST in packet.options:
            (sent,) = packet.options[Flag.ECHO_REQUEST]
            peer.channel.attach(Flag.ECHO_RESPONSE, sent, now + self.clock_offset - sent)
        messages = peer.channel.take_messages()
        return [Received(peer, message) for message in messages] if peer.drop_at is None else []
