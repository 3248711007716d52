"""The whole sandbox with no I/O: datagrams and the time go in, and datagrams come out."""

# Importing a module registers its handlers, so some imports are otherwise unused.
# ruff: noqa: F401
import random
from collections.abc import Callable, Hashable

from client.net import messages as m
from client.net.listener import Connected, Dropped, Event, Listener, LoginAsked, Outgoing, Peer, Received
from client.sandbox import appraisal, barber, chess, creation, login, magic, movement, using
from client.sandbox.character import (
    advancement,
    options,
)
from client.sandbox.chat import chat, chat_commands, reports
from client.sandbox.combat import attacks
from client.sandbox.commerce import (
    trade,
    vendor,
)
from client.sandbox.faults import Faults, FaultyPipe
from client.sandbox.housing import (
    furnishings,
    ownership,
)
from client.sandbox.inventory import (
    inventory,
    salvage,
    stacks,
    wielding,
)
from client.sandbox.routing import LOBBY_HANDLERS, WORLD_HANDLERS
from client.sandbox.world.catalog import ARRIVAL
from client.sandbox.world.entity import position_of
from client.sandbox.world.player import SandboxSession, SandboxWorld
from client.sandbox.world.scripts import Refusal
from importer.dat import DatSet
from importer.scene.lighting.daylight import game_time_at
from importer.scene.terrain.landscape import Landscape

_AFTERNOON = 0.68  # The share of the day that has passed when the sandbox starts.


class Sandbox:
    """`start` is where new characters appear, as `--at` takes it. `on_message` sees all that clients send."""

    def __init__(
        self, dats: DatSet, now: float, *, start: str | None = None, faults: Faults | None = None, seed: int = 0
    ) -> None:
        where = position_of(ARRIVAL) if start is None else movement.find_place(Landscape(dats), start)
        self.world = SandboxWorld(dats, where, random.Random(seed), now)
        game_time = game_time_at(self.world.rules.landscape.region.time, _AFTERNOON)
        self.listener = Listener(random.Random(seed), game_time - now)
        self.sessions: dict[Peer, SandboxSession] = {}
        self.on_message: Callable[[m.Message], None] = lambda message: None
        rng = random.Random(seed)
        self._inbound = FaultyPipe[tuple[bytes, Hashable, int]](faults or Faults(), rng)
        self._outbound = FaultyPipe[Outgoing](faults or Faults(), rng)

    def set_faults(self, faults: Faults) -> None:
        self._inbound.faults = self._outbound.faults = faults

    def receive(self, data: bytes, address: Hashable, port_offset: int, now: float) -> None:
        self._inbound.put((data, address, port_offset), now)

    def poll(self, now: float) -> list[Outgoing]:
        """Run one tick, and return the datagrams that are due."""
        self.world.advance(now)
        for datagram in self._inbound.arrivals(now):
            for event in self.listener.receive(*datagram, now):
                self._on_event(event)
        for event in self.listener.expire(now):
            self._on_event(event)
        for session in self.sessions.values():
            session.flush()
        for outgoing in self.listener.poll(now):
            self._outbound.put(outgoing, now)
        return list(self._outbound.arrivals(now))

    def _on_event(self, event: Event) -> None:
        match event:
            case LoginAsked(peer):
                self.sessions[peer] = SandboxSession(self.world, peer)
                self.world.run(login.check_account(self.sessions[peer], self.sessions.values()))
            case Connected(peer):
                login.greet(self.sessions[peer])
            case Received(peer, data) if peer.connected:
                self._on_message(self.sessions[peer], m.decode_message(data, from_client=True))
            case Dropped(peer):
                login.leave_world(self.sessions.pop(peer))

    def _on_message(self, session: SandboxSession, message: m.Message) -> None:
        self.on_message(message)
        kind, player = type(message), session.player
        try:
            if player is None:
                script = LOBBY_HANDLERS[kind](session, message) if kind in LOBBY_HANDLERS else None
            elif kind in WORLD_HANDLERS and not player.visit.leaving:
                script = WORLD_HANDLERS[kind](player, message)
            else:
                return
        except Refusal as refusal:
            session.send(*refusal.messages)
            return
        if script:
            self.world.run(script, player.visit if player else None)
