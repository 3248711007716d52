"""The world's entities: created from the game's objects, updated by its messages, and forgotten when out of view."""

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
from client.world.dat_coverage import is_in_dats
from client.world.entity import HUMAN_MOTION_TABLE, HUMAN_SETUP, Entity, appearance_of
from client.world.entity_model import EntityModel
from client.world.limits import is_sane_position
from client.world.visible_cells import VisibleCells
from importer.caching import clear_caches
from importer.ids import format_id
from importer.missing import report_missing
from importer.records.hooks import CallScriptHook
from importer.records.particles import PhysicsScriptTable
from importer.scene.animation.animated_statics import find_motion_table
from importer.scene.animation.motion_table import READY
from importer.scene.limits import sane_scale
from importer.scene.lookup import find
from importer.scene.models.actor import Actor
from importer.scene.models.parts import find_model

#: ACE forgets an object 25 s after it leaves the view, whatever it sends about it meanwhile, and never deletes it.
#: One that we forget sooner is not created again; one that we keep longer may be a ghost. The margin is for a jump,
#: which delays our position reports.
FORGET_AFTER = 27.0
_MAX_FORGOTTEN = 32  # in one visibility update, since a whole town leaves the view at once
_MAX_COLLIDING = 6
_NEAR = 30.0
_DISTANT = 20.0
_MAX_TRAVEL = 5.0  # metres that the fastest runner covers between visibility updates
_EMPTY_BOX: Box = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
_HELD_STAND_IN_SCALE = 0.3
_MODELS_KEPT = 256
_GRAVITY = m.PhysicsState.GRAVITY.value
_PASSABLE = (m.PhysicsState.ETHEREAL | m.PhysicsState.MISSILE).value
_PLAYER_KILLER_FLAGS = (m.ObjectFlag.PLAYER_KILLER | m.ObjectFlag.PK_LITE).value


class EntityTable:
    """The player has an entity here too, but only its appearance and held items are managed here."""

    def __init__(self, game: Game, space: Space) -> None:
        self._game, self._space, self._dats = game, space, space.landscape.dats
        self.entities: dict[int, Entity] = {}
        self._found_meshes: set[int] = set()
        self._doors: dict[int, Entity] = {}
        #: Held items by their holder's guid. It is rebuilt with the actors.
        self._held: dict[int, list[Entity]] = {}
        self._actors: list[Actor] | None = None
        self._movers: remote_movement.Movers | None = None
        #: A box round the player, and the entities that could touch it before the next visibility update.
        self._nearby: tuple[Box, dict[int, Entity]] = _EMPTY_BOX, {}
        self._motion_tables = lru_cache(_MODELS_KEPT)(partial(find_motion_table, self._dats))
        self._models = lru_cache(_MODELS_KEPT)(self._find_model)
        game.on(m.CreateObject, self._on_create)
        game.on(m.PlayEffect, self._on_effect)
        game.on(m.PlayScriptId, self._on_script)
        game.on(ObjectRemoved, lambda event: self._remove(event.thing.guid))
        game.on(m.UpdatePosition, self._on_location)
        game.on(m.ParentEvent, self._on_location)
        game.on(m.PickupEvent, self._on_location)
        game.on(m.UpdateMotion, self._on_change)
        game.on(m.VectorUpdate, self._on_change)
        game.on(m.SetState, self._on_change)
        game.on(m.ObjDescEvent, self._on_change)

    def clear(self) -> None:
        self.entities.clear()
        self._doors.clear()
        self._actors, self._movers, self._nearby = None, None, (_EMPTY_BOX, {})

    def rebuild(self) -> None:
        """After the dats have changed: each entity takes its model afresh, and keeps its place and motion."""
        clear_caches(self)
        self._found_meshes.clear()
        for entity in self.entities.values():
            entity.take_model(self._model_of(entity.weenie))
            self._apply_appearance(entity)

    def actors(self) -> list[Actor]:
        if self._actors is None:
            drawn = {
                guid: entity for guid, entity in self.entities.items() if not (entity.is_hidden or entity.is_cut_off)
            }
            placed = {guid for guid, entity in drawn.items() if entity.is_placed}
            self._actors = [e.actor for e in drawn.values() if e.is_placed or e.actor.holder in placed]
            self._held = {}
            for entity in self.entities.values():
                self._held.setdefault(entity.actor.holder, []).append(entity)
        return self._actors

    def movers(self) -> remote_movement.Movers:
        """The entities that may move or be animated, except the player."""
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
        """The entities near enough to touch the box, except the player."""
        x0, y0, z0, x1, y1, z1 = box
        if among is None:
            (west, south, _, east, north, _), nearby = self._nearby
            among = (nearby if west < x0 and x1 < east and south < y0 and y1 < north else self.entities).values()
        for entity in among:
            body, reach = entity.body, entity.reach
            if x0 - reach < body.x < x1 + reach and y0 - reach < body.y < y1 + reach:
                is_here = body.cell and not entity.is_cut_off and z0 - reach < body.z < z1 + reach
                if is_here and entity.guid != self._game.player_guid:
                    yield entity

    def shapes_of(self, entity: Entity, box: Box) -> list[Shape]:
        return shapes_within(entity.solids(self._dats, self._space.solids), box)

    def obstacles(self, box: Box) -> list[Shape]:
        """The shapes that stop the player."""
        return [
            shape for entity in self.near(box) if self.stops_player(entity) for shape in self.shapes_of(entity, box)
        ]

    def stops_player(self, entity: Entity) -> bool:
        """ETHEREAL makes an object passable; IGNORE_COLLISIONS does not. Players collide only if they may fight."""
        weenie, player = entity.weenie, self._game.player
        if weenie.physics.state & _PASSABLE:
            return False
        killer = player.desc.object_flags & _PLAYER_KILLER_FLAGS if player else 0
        return not weenie.is_player or bool(weenie.desc.object_flags & killer)

    def closed_doors(self, box: Box, but: int = 0) -> list[Shape]:
        """The shapes of closed doors, the only server objects that block the view."""
        return [
            shape
            for entity in self.near(box, self._doors.values())
            if not entity.weenie.physics.state & _PASSABLE and entity.guid != but
            for shape in self.shapes_of(entity, box)
        ]

    def update_visibility(self, player: Entity) -> None:
        """A few times a second: choose who is near enough to collide, and forget what has long been out of view."""
        here, now = player.body.point, self._game.now
        view = VisibleCells(self._space.landscape, player.body.cell)
        walkers, gone, nearby = [], list[Entity](), dict[int, Entity]()
        self._movers, self._nearby = None, (player.body.reach(_MAX_TRAVEL, 0.0, 0.0), nearby)
        for entity in self.entities.values():
            cell = entity.body.cell
            distance = dist(here, entity.body.point)
            entity.is_near, entity.is_distant = False, distance > _DISTANT
            if not cell or entity is player:
                entity.last_seen = now  # A held item is forgotten with its holder.
                continue
            if max(abs(entity.body.x - here[0]), abs(entity.body.y - here[1])) < entity.reach + 2 * _MAX_TRAVEL:
                nearby[entity.guid] = entity
            if entity.is_cut_off != view.is_cut_off_from(cell):
                entity.is_cut_off, self._actors = not entity.is_cut_off, None
            if view.includes(cell):
                entity.last_seen = now
            elif now - entity.last_seen > FORGET_AFTER and len(gone) < _MAX_FORGOTTEN:
                gone += [entity, *self.held_by(entity.guid)]
            if distance < _NEAR and _walks(entity) and is_in_dats(self._space, entity):
                is_idle = entity.gait.forward == READY and not entity.move_to and entity.body.on_ground
                walkers.append((is_idle, distance, entity.guid))
        for _, _, guid in heapq.nsmallest(_MAX_COLLIDING, walkers):
            self.entities[guid].is_near = True
        for entity in gone:
            self._game.forget(entity.guid)

    def _on_create(self, message: m.CreateObject) -> None:
        weenie = self._game.objects.get(message.guid)
        if weenie is None:
            return
        former = self.entities.get(weenie.guid)
        self._remove(weenie.guid)
        if weenie.guid == self._game.player_guid and former:
            entity = self.entities[weenie.guid] = self._make(weenie)
            entity.body, entity.heading, entity.teleports = former.body, former.heading, former.teleports
            entity.show()
        elif (other := self._locate(weenie)) and weenie.physics.motion and weenie.physics.motion.movement_type:
            remote_movement.apply_motion(other, weenie.physics.motion)
        if former and isinstance(message, m.UpdateObject) and weenie.guid in self.entities:
            self.entities[weenie.guid].last_seen = former.last_seen

    def _on_location(self, message: m.UpdatePosition | m.ParentEvent | m.PickupEvent) -> None:
        if message.guid != self._game.player_guid and (weenie := self._game.objects.get(message.guid)):
            self._locate(weenie, on_ground=getattr(message, "on_ground", True))

    def _locate(self, weenie: GameObject, *, on_ground: bool = True) -> Entity | None:
        """Follow the object's physics description: attach it to its holder, place it in a cell, or remove it."""
        physics = weenie.physics
        held = physics.parent if physics.parent and physics.parent.location else None
        if not held and not is_sane_position(physics.position):
            self._remove(weenie.guid)
            return None
        entity = self.entities.get(weenie.guid) or self._make(weenie)
        if held or not entity.is_placed:
            self._actors = self._movers = None
        self.entities[weenie.guid] = self._nearby[1][weenie.guid] = entity
        if weenie.has_flag(m.ObjectFlag.DOOR):
            self._doors[weenie.guid] = entity
        if held:
            entity.body.cell, entity.is_cut_off = 0, False
            entity.actor.holder, entity.actor.holding_location = held
            entity.actor.placement = physics.placement or 0
            entity.actor.scale = entity.scale if entity.setup else _HELD_STAND_IN_SCALE
        elif physics.position:
            entity.actor.scale = entity.scale
            remote_movement.apply_position(self._space, entity, physics.position, on_ground=on_ground)
        return entity

    def _on_change(self, message: m.UpdateMotion | m.VectorUpdate | m.SetState | m.ObjDescEvent) -> None:
        entity = self.entities.get(message.guid)
        if entity is None:
            return
        is_player = entity.guid == self._game.player_guid
        match message:
            case m.ObjDescEvent():
                self._apply_appearance(entity)
            case m.SetState():
                entity.actor.translucency, self._actors = entity.translucency, None
            case m.UpdateMotion() if not is_player:
                remote_movement.apply_motion(entity, message.motion)
            case m.VectorUpdate() if not is_player:
                remote_movement.apply_velocity(entity, message.velocity)

    def _on_effect(self, message: m.PlayEffect) -> None:
        """Play a PlayScript. The object's PhysicsScriptTable has a script for each intensity."""
        entity = self.entities.get(message.guid)
        if entity is None:
            return
        table_id = entity.weenie.physics.effect_table or (entity.setup.default_script_table_id if entity.setup else 0)
        table = find(self._dats, PhysicsScriptTable, table_id)
        choices = table.scripts.get(message.script, []) if table else []
        if choice := next((choice for choice in choices if message.intensity <= choice.mod), None):
            entity.actor.pending_hooks.append(CallScriptHook(choice.script_id))

    def _on_script(self, message: m.PlayScriptId) -> None:
        if entity := self.entities.get(message.guid):
            entity.actor.pending_hooks.append(CallScriptHook(message.script))

    def _remove(self, guid: int) -> None:
        self._doors.pop(guid, None)
        self._nearby[1].pop(guid, None)
        if self.entities.pop(guid, None):
            self._actors = self._movers = None

    def _make(self, weenie: GameObject) -> Entity:
        entity = Entity(weenie, self._model_of(weenie))
        self._apply_appearance(entity)
        entity.last_seen = self._game.now
        entity.actor.full_detail = weenie.guid == self._game.player_guid
        return entity

    def _apply_appearance(self, entity: Entity) -> None:
        """A part keeps its own mesh if the dats lack the one that is to replace it."""
        appearance = appearance_of(entity.weenie.model)
        if not self._found_meshes.issuperset([mesh_id for _, mesh_id in appearance.part_swaps]):
            swaps = tuple(swap for swap in appearance.part_swaps if self._has_mesh(swap[1]))
            appearance = appearance._replace(part_swaps=swaps)
        entity.actor.appearance = appearance

    def _has_mesh(self, mesh_id: int) -> bool:
        if mesh_id not in self._found_meshes:
            if self._dats.holder(mesh_id) is None:
                report_missing(mesh_id, f"The dats in {self._dats.folder} have no GfxObj {format_id(mesh_id)}")
                return False
            self._found_meshes.add(mesh_id)
        return True

    def _model_of(self, weenie: GameObject) -> EntityModel:
        physics = weenie.physics
        return self._models(physics.setup, physics.motion_table, sane_scale(physics.scale), weenie.is_player)

    def _find_model(self, setup_id: int | None, table_id: int | None, scale: float, is_player: bool) -> EntityModel:
        setup = find_model(self._dats, setup_id) if setup_id else None
        if setup is None and (is_player or table_id == HUMAN_MOTION_TABLE):
            setup = find_model(self._dats, HUMAN_SETUP)  # A better stand-in for a person than the renderer's gem.
        table_id = table_id or (setup.default_motion_table_id if setup else 0)
        return EntityModel.of(setup, self._motion_tables(table_id, setup.default_animation_id if setup else 0), scale)


def _walks(entity: Entity) -> bool:
    return entity.is_creature and bool(entity.weenie.physics.state & _GRAVITY)
