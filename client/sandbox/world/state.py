"""The sandbox's world: its entities, who can see which, and the scripts that are waiting."""

import heapq
import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Generic, TypeVar

from client.net import messages as m
from client.sandbox.world import amenities, catalog
from client.sandbox.world.chess_board import ChessBoard
from client.sandbox.world.describe import create_object
from client.sandbox.world.dwelling import Dwelling
from client.sandbox.world.entity import WorldObject, grip, position_of
from client.sandbox.world.ids import SoundId
from client.sandbox.world.rules import Rules
from client.sandbox.world.scripts import Refusal, Script
from client.sandbox.world.visit import Observer, Visit
from client.sandbox.world.weenies import Spawn, Stack, Weenie
from importer.dat import DatSet
from importer.scene.animation.motion_table import OFF, ON, READY

FORGET_SECONDS = 25.0  # ACE trusts a client to forget what has been out of view this long.
_HEARTBEAT_SECONDS = 5.0  # How often ACE checks that for a player who stands still.
_FIRST_ITEM_GUID = 0x80001000
_FIRST_PLAYER_GUID = 0x50000001


# The players' class. Each player refers to its world, so naming it here would be an import circle.
P = TypeVar("P", bound=Observer)


@dataclass(slots=True)
class Account(Generic[P]):
    name: str
    password: str = field(repr=False)
    characters: list[P] = field(default_factory=list)


class WorldState(Generic[P]):
    def __init__(self, dats: DatSet, start: m.Position, rng: random.Random, now: float) -> None:
        self.rules = Rules(dats)
        self.start = start
        self.rng = rng
        self.now = now
        self.log_off_seconds = 6.0  # As on ACE.
        self.patches_dats = False  # ACE's EnableDATPatching.
        self.accounts: dict[str, Account[P]] = {}
        self.entities: dict[int, WorldObject] = {}
        self.online: list[P] = []
        self.player_guids = count(_FIRST_PLAYER_GUID)
        self._item_guids = count(_FIRST_ITEM_GUID)
        self._order = count()
        self._waiting: list[tuple[float, int, Script, Visit | None]] = []
        for placement in catalog.PLACEMENTS:
            self.spawn(placement)
        self.dwelling = Dwelling(amenities.HOUSE.guid, amenities.HOUSE.weenie)
        self.chess_board = ChessBoard[P](amenities.CHESS_BOARD.guid, amenities.CHESS_BOARD.weenie)
        for placement in amenities.PLACEMENTS:
            self._spawn_amenity(placement)

    @property
    def companion(self) -> WorldObject:
        """The scripted second player."""
        return self.entities[catalog.SECOND_PLAYER.guid]

    def characters(self) -> Iterator[WorldObject]:
        yield self.companion
        for account in self.accounts.values():
            yield from account.characters

    def named(self, name: str) -> WorldObject | None:
        return next((who for who in self.characters() if who.name.lower() == name.strip().lower()), None)

    def online_character(self, guid: int) -> WorldObject | None:
        playing: list[WorldObject] = [player for player in self.online if not player.visit.leaving]
        return next((who for who in (self.companion, *playing) if who.guid == guid), None)

    # Scripts

    def run(self, script: Script, visit: Visit | None = None) -> None:
        """Run a script to its next wait. One that belongs to a visit ends with it."""
        if visit and not visit.send:
            script.close()
            return
        try:
            seconds = next(script, None)
        except Refusal as refusal:
            if visit and visit.send:
                visit.send(*refusal.messages)
            return
        if seconds is not None:
            heapq.heappush(self._waiting, (self.now + seconds, next(self._order), script, visit))

    def advance(self, now: float) -> None:
        if now // _HEARTBEAT_SECONDS != self.now // _HEARTBEAT_SECONDS:
            for player in self.online:
                self.update_visibility(player)
        self.now = now
        while self._waiting and self._waiting[0][0] <= now:
            self.run(*heapq.heappop(self._waiting)[2:])

    # Creating and destroying objects

    def make(self, weenie: Weenie, amount: int = 1, guid: int | None = None) -> WorldObject:
        entity = WorldObject(guid or next(self._item_guids), weenie, amount)
        self.entities[entity.guid] = entity
        return entity

    def add_contents(self, entity: WorldObject, wears: tuple[Weenie, ...], contents: tuple[Stack, ...]) -> None:
        for weenie in wears:
            entity.wear(self.make(weenie), weenie.valid_locations)
        for stack in contents:
            entity.put(self.make(*stack))

    def spawn(self, placement: Spawn, entity: WorldObject | None = None) -> WorldObject:
        entity = entity or self.make(placement.weenie, placement.amount, placement.guid)
        self.entities[entity.guid] = entity
        entity.placement, entity.locked, entity.is_open = placement, placement.key is not None, placement.is_open
        self.add_contents(entity, placement.wears, placement.contents)
        if entity.weenie.role in ("door", "chest", "storage", "slumlord"):
            entity.motion = self.pose(entity, ON if entity.is_open else OFF)
            entity.state |= m.PhysicsState.ETHEREAL * entity.is_open
        elif entity.weenie.motion_table:
            entity.motion = self.pose(entity)
        self.place(entity, position_of(placement.place))
        return entity

    def _spawn_amenity(self, placement: Spawn) -> None:
        """It is put in whichever room these dats have at its place."""
        made = {entity.guid: entity for entity in (self.dwelling, self.chess_board)}
        cell, x, y, z, _ = placement.place
        if placement.weenie.role in ("storage", "hook") and (
            room := self.rules.landscape.room_at(cell >> 16, (x, y, z + 0.5))
        ):
            placement = replace(placement, place=placement.place._replace(cell=room.cell))
        self.spawn(placement, made.get(placement.guid))

    def place(self, entity: WorldObject, position: m.Position) -> None:
        entity.detach()
        entity.position = position
        for player in self.online:
            self.update_visibility(player)

    def withdraw(self, entity: WorldObject, taker: P | None = None) -> None:
        """Take it out of the world. Whoever picks it up keeps the object; everyone else deletes it."""
        for player in self.watchers(entity):
            del player.visit.last_seen[entity]
            gone = m.DeleteObject(entity.guid, entity.sequences.instance)
            player.send(entity.pickup_event() if player is taker else gone)
        entity.position = None

    def destroy(self, entity: WorldObject) -> None:
        self.withdraw(entity)
        entity.detach()
        for gone in (entity, *entity.belongings()):
            self.entities.pop(gone.guid, None)

    # Broadcasts

    def update_visibility(self, player: P) -> None:
        """Send what has come into view, unless the client can be trusted to remember it."""
        last_seen = player.visit.last_seen
        horizon = min(self.now - FORGET_SECONDS, last_seen[player])  # Objects in view at the last update never expire.
        for entity in [entity for entity, seen in last_seen.items() if seen < horizon]:
            del last_seen[entity]
        for entity in self.entities.values():
            if entity.position and self.rules.sees(player.where.cell, entity.position.cell):
                if entity not in last_seen:
                    held = (item for item in entity.worn if grip(item.weenie, item.location))
                    player.send(*map(create_object, (entity, *held)))
                last_seen[entity] = self.now

    def watchers(self, entity: WorldObject) -> list[P]:
        return [player for player in self.online if entity in player.visit.last_seen]

    def broadcast(self, entity: WorldObject, *messages: m.Message) -> None:
        for player in self.watchers(entity):
            player.send(*messages)

    def sound(self, entity: WorldObject, sound: SoundId) -> None:
        self.broadcast(entity, m.Sound(entity.guid, sound))

    def set_state(self, entity: WorldObject, state: int) -> None:
        entity.state = state
        self.broadcast(entity, m.SetState(entity.guid, state, entity.sequences.instance, entity.advance("state")))

    def move(self, entity: WorldObject, motion: m.Motion, *, autonomous: bool = False) -> None:
        control = entity.sequences.server_control if autonomous else entity.advance("server_control")
        counters = entity.sequences.instance, entity.advance("movement"), control
        self.broadcast(entity, m.UpdateMotion(entity.guid, *counters, autonomous, motion))

    @staticmethod
    def pose(entity: WorldObject, command: int = READY) -> m.Motion:
        return m.Motion(stance=entity.stance, state=m.MotionState(entity.stance, 0 if command == READY else command))

    def gesture(self, entity: WorldObject, command: int, since: int = READY) -> float:
        """Send a forward command, which is how ACE sends one-off actions too, and return the seconds it takes."""
        self.move(entity, self.pose(entity, command))
        return self.rules.duration(entity, command, since)

    def stand(self, entity: WorldObject) -> None:
        entity.motion = self.pose(entity)
        self.move(entity, entity.motion)
