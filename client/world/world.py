"""The 3D world without graphics: it moves everything, tells a renderer what to draw, and takes clicks."""

import logging
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from math import ceil, dist
from typing import NamedTuple

from client.game.events import DatsChanged, LeftWorld
from client.game.game import Game
from client.net import messages as m
from client.physics.movement import LONGEST_TICK
from client.physics.sight import trace as trace_sight
from client.physics.space import Space
from client.world import picking, remote_movement
from client.world.chase_camera import ChaseCamera
from client.world.controls import MovementKey
from client.world.dat_coverage import is_in_dats
from client.world.entity import Entity
from client.world.entity_table import EntityTable
from client.world.free_camera import FreeCamera
from client.world.paperdoll_model import paperdoll_actors
from client.world.player import Player
from client.world.recorded_player import RecordedPlayer
from client.world.targets import Target, nearest_first
from importer.dat import DatSet
from importer.ids import format_id
from importer.scene.camera import Camera
from importer.scene.models.actor import Actor
from importer.scene.terrain.landscape import Landscape
from importer.scene.vectors import Vec3, from_heading, subtract

trace = logging.getLogger("acdream.trace")

_STATIC_TYPES = {"GfxObj", "Setup", "Environment", "Region", "Scene", "LandBlock", "LandBlockInfo", "EnvCell"}
_ENTITY_TYPES = {"GfxObj", "Setup", "Animation", "MotionTable"}
_LONGEST_GAP = 2.0  # seconds; a longer pause is not caught up on
_VISIBILITY_INTERVAL = 0.25
# Seconds an update may spend on loading collision shapes. Nobody sees a slow frame in portal space.
_LOADING_BUDGET, _UNSEEN_LOADING_BUDGET = 0.001, 0.02


class WorldPosition(NamedTuple):
    cell: int
    origin: Vec3  # of the feet, relative to the cell's landblock
    heading: float  # degrees clockwise from north


class World:
    """Make it before the game is fed any message, and call `update` after each batch of them."""

    def __init__(self, dats: DatSet, game: Game, player: type[Player] = Player) -> None:
        self.landscape = Landscape(dats)
        self.space = Space(self.landscape)
        self.entity_table = EntityTable(game, self.space)
        self.player = player(game, self.space, self.entity_table)
        self.chase = ChaseCamera(self.space)
        self.free_camera: FreeCamera | None = None
        self._game = game
        self._now: float | None = None
        self._next_visibility_update = 0.0
        self._camera: Camera | None = None
        self._camera_age = 0.0
        self._arrivals = 0
        self._used = 0
        self._ticks, self._clock = count(), 0.0
        game.locate_player = self._locate_player
        game.on(LeftWorld, self._on_leave)
        game.on(DatsChanged, self._on_dats_changed)
        game.on(m.SetState, self._trace_state)

    def update(self, now: float, *, simulate: bool = True) -> None:
        """Without `simulate` nothing moves or loads: only portal space and the forgetting of objects go on."""
        elapsed = 0.0 if self._now is None else now - self._now
        self._now, player = now, self.player.entity
        if player is None or self._game.patcher.is_loading_here:
            return
        elapsed = elapsed if 0.0 <= elapsed <= _LONGEST_GAP else 0.0
        if now >= self._next_visibility_update or self.in_portal_space:
            self._next_visibility_update = now + _VISIBILITY_INTERVAL
            self.entity_table.update_visibility(player)
        if not simulate:
            if self.in_portal_space:
                self.player.advance(player, 0.0)
            return
        budget = _UNSEEN_LOADING_BUDGET if self.in_portal_space else _LOADING_BUDGET
        self.space.prepare(player.body.cell, player.body.point, budget)
        space, entities, ticks = self.space, self.entity_table.entities, max(1, ceil(elapsed / LONGEST_TICK))
        seconds = elapsed / ticks
        for _ in range(ticks):
            self.player.advance(player, seconds)
            self._clock += seconds
            remote_movement.advance_all(
                space, entities, self.entity_table.movers(), seconds, self._clock, next(self._ticks)
            )
        self._camera, self._camera_age = None, self._camera_age + elapsed

    def _on_dats_changed(self, event: DatsChanged) -> None:
        if event.types() & _STATIC_TYPES:
            self.landscape.forget(event.ids())
            self.space.forget(event.ids())
            self._camera = None
        if event.types() & _ENTITY_TYPES:
            self.entity_table.rebuild()

    def drop_animations(self) -> None:
        """After updates without `simulate`, so that what was queued meanwhile is not played out."""
        for entity in self.entity_table.entities.values():
            entity.actor.pending_hooks.clear()
            entity.offset, entity.heading_offset = None, 0.0
            if entity.sequencer:
                entity.sequencer.skip_links()
            if entity.is_placed and entity.is_creature:
                entity.show()

    # What to draw

    def toggle_free_camera(self) -> None:
        if self.free_camera:
            self.free_camera = None
            self.chase.reset()
        elif (camera := self.camera()) and (player := self.player.entity):
            self.free_camera = FreeCamera(self.space, self.chase, camera)
            player.actor.translucency = player.translucency
        self._camera = None

    def fly(self, seconds: float) -> None:
        """Let real time pass for the cameras, which a paused replay does not stop."""
        self._camera_age += seconds
        if self.free_camera:
            self.free_camera.fly(self.player.controls, seconds)

    def camera(self) -> Camera | None:
        """None until the player has a place. It is worked out only when asked for, which a script rarely does."""
        player = self.player.entity
        if player and self.free_camera:
            return self.free_camera.camera()
        if player and self._camera is None:
            if self._arrivals != self.player.arrivals:
                self._arrivals = self.player.arrivals
                self.chase.cut()
            self._camera = self.chase.follow(player, self.entity_table.closed_doors, self._camera_age)
            self._camera_age = 0.0
            for item in self.entity_table.held_by(player.guid):
                item.actor.translucency = max(player.actor.translucency, item.translucency)
        return self._camera

    def actors(self) -> list[Actor]:
        """Do not change the list. The actors are the same objects from frame to frame."""
        return self.entity_table.actors()

    def figure_of(self, guid: int) -> list[Actor]:
        """A creature and what it holds, standing still, for a panel's viewport."""
        entity = self.entity_table.entities.get(guid)
        return paperdoll_actors(entity, self.entity_table.held_by(guid)) if entity else []

    def paperdoll(self) -> list[Actor]:
        player = self.player.entity
        return paperdoll_actors(player, self.entity_table.held_by(player.guid)) if player else []

    # Positions

    @property
    def in_portal_space(self) -> bool:
        return self.player.in_portal_space

    @property
    def is_replay(self) -> bool:
        return isinstance(self.player, RecordedPlayer)

    @property
    def lacks_place(self) -> bool:
        """Whether the player is somewhere that the dats do not have."""
        player = self.player.entity
        return player is not None and not is_in_dats(self.space, player)

    @property
    def ready(self) -> bool:
        """Whether the player is in the world and free to move."""
        return self.player.entity is not None and not self.player.in_portal_space

    @property
    def position(self) -> WorldPosition | None:
        return self.position_of(self._game.player_guid)

    def position_of(self, guid: int) -> WorldPosition | None:
        entity = self._placed_entity(guid)
        return WorldPosition(entity.actor.cell, entity.actor.origin, entity.heading) if entity else None

    def distance_to(self, guid: int) -> float | None:
        player, entity = self.player.entity, self._placed_entity(guid)
        return dist(player.body.point, entity.body.point) if player and entity else None

    def offsets(self, radius: float) -> list[tuple[int, float, float, float]]:
        """Each object within `radius` of the player: its guid, and how far east, north and up it is."""
        player = self.player.entity
        if player is None:
            return []
        here = player.body.point
        near = (entity for entity in self._selectable() if dist(entity.body.point, here) <= radius)
        return [(entity.guid, *subtract(entity.body.point, here)) for entity in near]

    # Moving

    @property
    def jump_charge(self) -> float | None:
        return self.player.jump_charge

    def hold(self, control: MovementKey, held: bool) -> None:
        self.player.hold(control, held)

    def release_all(self) -> None:
        self.player.release_all()

    def toggle_autorun(self) -> None:
        self.player.controls.autorun = not self.player.controls.autorun
        self.player.interrupt()

    def steer(self, degrees: float) -> None:
        self.player.turn(degrees)

    # Pointing. Pixels count from the top left of a view `width` by `height`.

    def pick(self, x: float, y: float, width: float, height: float) -> int | None:
        camera = self.camera()
        if camera is None or self.in_portal_space:
            return None
        direction = camera.unproject(x, y, width, height)
        entity = picking.pick(self.space, self.entity_table, self._selectable(), camera, direction)
        return entity.guid if entity else None

    def click(self, x: float, y: float, width: float, height: float) -> int | None:
        trace.info("input: click at %.0f, %.0f", x, y)
        return self._select_at(x, y, width, height)

    def double_click(self, x: float, y: float, width: float, height: float) -> int | None:
        trace.info("input: double-click at %.0f, %.0f", x, y)
        guid = self._select_at(x, y, width, height)
        self.use_selection()
        return guid

    def use_selection(self) -> bool:
        """Open it, talk to it or go through it; or pick it up, if it lies loose."""
        return self._act_on_selection("use", self._game.activate)

    def pick_up_selection(self) -> bool:
        return self._act_on_selection("pick up", self._game.pick_up)

    def bracket(self, width: float, height: float) -> picking.Bracket | None:
        return self._bracket_of(self._game.selected or 0, width, height)

    def pixel_of(self, guid: int, width: float, height: float) -> tuple[float, float] | None:
        around = self._bracket_of(guid, width, height)
        return ((around.left + around.right) / 2, (around.top + around.bottom) / 2) if around else None

    def select_nearest(self, kind: Target = Target.ANY) -> int | None:
        return self._select(next(iter(self._targets(kind)), None))

    def select_next(self, kind: Target | None = None, step: int = 1) -> int | None:
        """The next further off, or with a step of -1 the next nearer. In combat the default kind is monsters."""
        kind = kind or (Target.ANY if self._game.combat.mode is m.CombatMode.PEACE else Target.MONSTER)
        guids, selected = self._targets(kind), self._game.selected
        if selected is None or selected not in guids:
            return self.select_nearest(kind)
        return self._select(guids[(guids.index(selected) + step) % len(guids)])

    def _targets(self, kind: Target) -> list[int]:
        player = self.player.entity
        return nearest_first(self._selectable(), player, kind, partial(self._is_in_sight, player)) if player else []

    def _is_in_sight(self, player: Entity, entity: Entity) -> bool:
        centre, radius = entity.bounding_sphere()
        doors = partial(self.entity_table.closed_doors, but=entity.guid)
        seen = trace_sight(self.space, player.body.cell, player.body.centre, centre, doors, centre)
        return dist(seen.point, centre) <= radius

    def _select(self, guid: int | None) -> int | None:
        if guid:
            self._game.select(guid)
        return guid

    def _select_at(self, x: float, y: float, width: float, height: float) -> int | None:
        guid = self.pick(x, y, width, height)
        trace.info("pick: %s", self._describe(guid) if guid else "nothing")
        self._game.select(guid)
        return guid

    def _act_on_selection(self, verb: str, act: Callable[[int], bool]) -> bool:
        guid = self._game.selected
        if guid is None:
            return False
        self.player.report_position()
        self._used, sent = guid, act(guid)
        trace.info("%s: %s%s", verb, self._describe(guid), "" if sent else ", refused")
        return sent

    def _locate_player(self) -> m.Position | None:
        position = self.position
        return position and m.Position(position.cell, position.origin, from_heading(position.heading))

    def _trace_state(self, message: m.SetState) -> None:
        weenie = self._game.objects.get(message.guid)
        if weenie and (message.guid == self._used or weenie.has_flag(m.ObjectFlag.DOOR)):
            effect = "passable" if message.state & m.PhysicsState.ETHEREAL else "solid"
            trace.info("state: %s is %s, %s", self._describe(message.guid), format_id(message.state), effect)

    def _describe(self, guid: int) -> str:
        return f"{self._game.objects.name_of(guid)!r} {format_id(guid)}"

    def _bracket_of(self, guid: int, width: float, height: float) -> picking.Bracket | None:
        entity, camera = self.entity_table.entities.get(guid), self.camera()
        shown = entity is not None and entity.is_placed and entity.is_drawn
        return picking.bracket(entity, camera, width, height) if entity and camera and shown else None

    def _selectable(self) -> Iterator[Entity]:
        player = self.player.entity
        return (e for e in self.entity_table.entities.values() if e is not player and picking.is_selectable(e))

    def _placed_entity(self, guid: int) -> Entity | None:
        """The entity itself or, for a held item, its holder."""
        entity = self.entity_table.entities.get(guid)
        if entity and not entity.is_placed:
            entity = self.entity_table.entities.get(entity.actor.holder)
        return entity if entity and entity.is_placed else None

    def _on_leave(self, _: LeftWorld) -> None:
        self.entity_table.clear()
        self.player.reset()
        self._camera, self._arrivals = None, 0
