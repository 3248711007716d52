"""The entities that there are: made from the game's objects, kept up with its messages, and forgotten when far away."""

import heapq
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from math import dist

from client.game.events import ObjectRemoved
from client.game.game import Game
from client.game.objects import GameObject
from client.net import messages as m
from client.physics.shapes import Box, Shape
from client.physics.solids import shapes_within
from client.physics.space import Space
from client.world import remote_movement
from client.world.entity import HUMAN_MOTION_TABLE, HUMAN_SETUP, Entity, appearance_of
from client.world.limits import is_sane_position
from client.world.places import is_in_dats
from client.world.server_view import ServerView
from importer.ids import format_id
from importer.missing import report_missing
from importer.records.hooks import CallScriptHook
from importer.records.particles import PhysicsScriptTable
from importer.records.setup import Setup
from importer.scene.animation.animated_statics import find_motion_table
from importer.scene.animation.motion_table import READY, ResolvedMotionTable
from importer.scene.lookup import find
from importer.scene.models.actor import Actor
from importer.scene.models.parts import find_model

#: ACE forgets an object 25 s after it leaves the view, whatever it sends about it meanwhile, and never deletes it.
#: One that we forget sooner is not created again; one that we keep longer may be a ghost. The margin is for a jump,
#: which delays our position reports.
FORGET_AFTER = 27.0
_MOST_FORGOTTEN = 32  # in one survey, since a whole town leaves the view at once
_MOST_NEAR = 6
_NEAR = 30.0
_DISTANT = 20.0
_STRAYING = 5.0  # metres that the fastest runner covers between surveys
_NOWHERE: Box = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
_HELD_STAND_IN_SCALE = 0.3
_TABLES_KEPT = 256
_GRAVITY = m.PhysicsState.GRAVITY.value
_PASSABLE = (m.PhysicsState.ETHEREAL | m.PhysicsState.MISSILE).value
_KILLERS = (m.ObjectFlag.PLAYER_KILLER | m.ObjectFlag.PK_LITE).value


class Population:
    """The player has an entity here too, but only its looks and what it holds are managed here."""

    def __init__(self, game: Game, space: Space) -> None:
        self._game, self._space, self._dats = game, space, space.landscape.dats
        self.entities: dict[int, Entity] = {}
        self._doors: dict[int, Entity] = {}
        #: By holder. It is as fresh as the actors are.
        self._held: dict[int, list[Entity]] = {}
        self._actors: list[Actor] | None = None
        self._movers: remote_movement.Movers | None = None
        #: Whatever could reach into a box before the next survey.
        self._at_hand: tuple[Box, dict[int, Entity]] = _NOWHERE, {}
        self._motion_tables = lru_cache(_TABLES_KEPT)(partial(find_motion_table, self._dats))
        game.on(m.CreateObject, self._on_create)
        game.on(m.PlayEffect, self._on_effect)
        game.on(ObjectRemoved, lambda event: self._remove(event.thing.guid))
        game.on(m.UpdatePosition, self._on_whereabouts)
        game.on(m.ParentEvent, self._on_whereabouts)
        game.on(m.PickupEvent, self._on_whereabouts)
        game.on(m.UpdateMotion, self._on_change)
        game.on(m.VectorUpdate, self._on_change)
        game.on(m.SetState, self._on_change)
        game.on(m.ObjDescEvent, self._on_change)

    def clear(self) -> None:
        self.entities.clear()
        self._doors.clear()
        self._actors, self._movers, self._at_hand = None, None, (_NOWHERE, {})

    def actors(self) -> list[Actor]:
        if self._actors is None:
            drawn = {
                guid: entity for guid, entity in self.entities.items() if not (entity.is_hidden or entity.is_elsewhere)
            }
            placed = {guid for guid, entity in drawn.items() if entity.is_placed}
            self._actors = [e.actor for e in drawn.values() if e.is_placed or e.actor.holder in placed]
            self._held = {}
            for entity in self.entities.values():
                self._held.setdefault(entity.actor.holder, []).append(entity)
        return self._actors

    def movers(self) -> remote_movement.Movers:
        """Those that may move or be animated, the player aside."""
        if self._movers is None:
            self._movers, player = remote_movement.Movers([], []), self._game.player_guid
            for guid, entity in self.entities.items():
                if (entity.sequencer or entity.body.cell) and guid != player:
                    self._movers[entity.is_distant].append(entity)
        return self._movers

    def held_by(self, guid: int) -> list[Entity]:
        self.actors()
        return self._held.get(guid, [])

    def near(self, box: Box, among: Iterable[Entity] | None = None) -> Iterator[Entity]:
        """Whatever stands near enough to touch the box, the player aside."""
        x0, y0, z0, x1, y1, z1 = box
        if among is None:
            (west, south, _, east, north, _), at_hand = self._at_hand
            among = (at_hand if west < x0 and x1 < east and south < y0 and y1 < north else self.entities).values()
        for entity in among:
            body, reach = entity.body, entity.reach
            if x0 - reach < body.x < x1 + reach and y0 - reach < body.y < y1 + reach:
                is_here = body.cell and not entity.is_elsewhere and z0 - reach < body.z < z1 + reach
                if is_here and entity.guid != self._game.player_guid:
                    yield entity

    def shapes_of(self, entity: Entity, box: Box) -> list[Shape]:
        return shapes_within(entity.solids(self._dats, self._space.solids), box)

    def obstacles(self, box: Box) -> list[Shape]:
        """What stops the player. ETHEREAL alone makes a thing passable; IGNORE_COLLISIONS does not."""
        player = self._game.player
        killer = player.desc.object_flags & _KILLERS if player else 0
        return [
            shape
            for entity in self.near(box)
            if not entity.thing.physics.state & _PASSABLE
            and (not entity.thing.is_player or entity.thing.desc.object_flags & killer)
            for shape in self.shapes_of(entity, box)
        ]

    def shut_doors(self, box: Box, but: int = 0) -> list[Shape]:
        """What blocks the view, of the things that come and go."""
        return [
            shape
            for entity in self.near(box, self._doors.values())
            if not entity.thing.physics.state & _PASSABLE and entity.guid != but
            for shape in self.shapes_of(entity, box)
        ]

    def survey(self, player: Entity) -> None:
        """A few times a second: choose who is near enough to collide, and forget what has long been out of view."""
        here, now = player.body.point, self._game.now
        view = ServerView(self._space.landscape, player.body.cell)
        walkers, gone, at_hand = [], list[Entity](), dict[int, Entity]()
        self._movers, self._at_hand = None, (player.body.reach(_STRAYING, 0.0, 0.0), at_hand)
        for entity in self.entities.values():
            cell = entity.body.cell
            distance = dist(here, entity.body.point)
            entity.is_near, entity.is_distant = False, distance > _DISTANT
            if not cell or entity is player:
                entity.last_seen = now  # A held item is forgotten with its holder.
                continue
            if max(abs(entity.body.x - here[0]), abs(entity.body.y - here[1])) < entity.reach + 2 * _STRAYING:
                at_hand[entity.guid] = entity
            if entity.is_elsewhere != view.is_cut_off_from(cell):
                entity.is_elsewhere, self._actors = not entity.is_elsewhere, None
            if view.includes(cell):
                entity.last_seen = now
            elif now - entity.last_seen > FORGET_AFTER and len(gone) < _MOST_FORGOTTEN:
                gone += [entity, *self.held_by(entity.guid)]
            if distance < _NEAR and _walks(entity) and is_in_dats(self._space, entity):
                is_idle = entity.gait.forward == READY and not entity.order and entity.body.on_ground
                walkers.append((is_idle, distance, entity.guid))
        for _, _, guid in heapq.nsmallest(_MOST_NEAR, walkers):
            self.entities[guid].is_near = True
        for entity in gone:
            self._game.forget(entity.guid)

    def _on_create(self, message: m.CreateObject) -> None:
        thing = self._game.objects.get(message.guid)
        if thing is None:
            return
        former = self.entities.get(thing.guid)
        self._remove(thing.guid)
        if thing.guid == self._game.player_guid and former:
            entity = self.entities[thing.guid] = self._make(thing)
            entity.body, entity.heading, entity.teleports = former.body, former.heading, former.teleports
            entity.show()
        elif (other := self._locate(thing)) and thing.physics.motion and thing.physics.motion.movement_type:
            remote_movement.obey(other, thing.physics.motion)
        if former and isinstance(message, m.UpdateObject) and thing.guid in self.entities:
            self.entities[thing.guid].last_seen = former.last_seen

    def _on_whereabouts(self, message: m.UpdatePosition | m.ParentEvent | m.PickupEvent) -> None:
        if message.guid != self._game.player_guid and (thing := self._game.objects.get(message.guid)):
            self._locate(thing, on_ground=getattr(message, "on_ground", True))

    def _locate(self, thing: GameObject, *, on_ground: bool = True) -> Entity | None:
        """Put a thing where the game now says that it is: in a hand, in a cell, or nowhere to be seen."""
        physics = thing.physics
        held = physics.parent if physics.parent and physics.parent.location else None
        if not held and not is_sane_position(physics.position):
            self._remove(thing.guid)
            return None
        entity = self.entities.get(thing.guid) or self._make(thing)
        if held or not entity.is_placed:
            self._actors = self._movers = None
        self.entities[thing.guid] = self._at_hand[1][thing.guid] = entity
        if thing.has_flag(m.ObjectFlag.DOOR):
            self._doors[thing.guid] = entity
        if held:
            entity.body.cell, entity.is_elsewhere = 0, False
            entity.actor.holder, entity.actor.holding_location = held
            entity.actor.placement = physics.placement or 0
            entity.actor.scale = entity.scale if entity.setup else _HELD_STAND_IN_SCALE
        elif physics.position:
            entity.actor.scale = entity.scale
            remote_movement.arrive(self._space, entity, physics.position, on_ground=on_ground)
        return entity

    def _on_change(self, message: m.UpdateMotion | m.VectorUpdate | m.SetState | m.ObjDescEvent) -> None:
        entity = self.entities.get(message.guid)
        if entity is None:
            return
        is_player = entity.guid == self._game.player_guid
        match message:
            case m.ObjDescEvent():
                self._dress(entity)
            case m.SetState():
                entity.actor.translucency, self._actors = entity.translucency, None
            case m.UpdateMotion() if not is_player:
                remote_movement.obey(entity, message.motion)
            case m.VectorUpdate() if not is_player:
                remote_movement.push(entity, message.velocity)

    def _on_effect(self, message: m.PlayEffect) -> None:
        """A spell landing, a level gained: the object's effect table has a script for each strength of it."""
        entity = self.entities.get(message.guid)
        if entity is None:
            return
        table_id = entity.thing.physics.effect_table or (entity.setup.default_script_table_id if entity.setup else 0)
        table = find(self._dats, PhysicsScriptTable, table_id)
        choices = table.scripts.get(message.script, []) if table else []
        if choice := next((choice for choice in choices if message.intensity <= choice.mod), None):
            entity.actor.cues.append(CallScriptHook(choice.script_id))

    def _remove(self, guid: int) -> None:
        self._doors.pop(guid, None)
        self._at_hand[1].pop(guid, None)
        if self.entities.pop(guid, None):
            self._actors = self._movers = None

    def _make(self, thing: GameObject) -> Entity:
        setup = find_model(self._dats, thing.physics.setup) if thing.physics.setup else None
        if setup is None and (thing.is_player or thing.physics.motion_table == HUMAN_MOTION_TABLE):
            setup = find_model(self._dats, HUMAN_SETUP)  # A better stand-in for a person than the renderer's gem.
        entity = Entity(thing, setup, self._motion_table_of(thing, setup))
        entity.actor.setup_id = setup.id if setup else entity.actor.setup_id
        self._dress(entity)
        entity.last_seen = self._game.now
        entity.actor.full_detail = thing.guid == self._game.player_guid
        return entity

    def _dress(self, entity: Entity) -> None:
        """A part keeps its own mesh if the dats lack the one that is to replace it."""
        looks = appearance_of(entity.thing.model)
        swaps = tuple(swap for swap in looks.part_swaps if self._has_mesh(swap[1]))
        entity.actor.appearance = looks._replace(part_swaps=swaps)

    def _has_mesh(self, mesh_id: int) -> bool:
        if not (found := self._dats.holder(mesh_id) is not None):
            report_missing(mesh_id, f"The dats in {self._dats.folder} have no GfxObj {format_id(mesh_id)}")
        return found

    def _motion_table_of(self, thing: GameObject, setup: Setup | None) -> ResolvedMotionTable | None:
        table_id = thing.physics.motion_table or (setup.default_motion_table_id if setup else 0)
        return self._motion_tables(table_id, setup.default_animation_id if setup else 0)


def _walks(entity: Entity) -> bool:
    return entity.is_creature and bool(entity.thing.physics.state & _GRAVITY)
