"""Moving objects other than the player between UpdatePosition messages.

Each goes on as its animation carries it. A report moves the body at once, and what is drawn catches up smoothly. The
few nearest walkers collide with the world; the rest only follow the ground, which keeps a crowd cheap.
"""

from collections.abc import Mapping
from math import dist, exp, hypot
from typing import NamedTuple

from client.net import messages as m
from client.physics import speeds
from client.physics.movement import move
from client.physics.sight import trace
from client.physics.space import Space, land_cell_at
from client.world.entity import Entity, gait_of
from client.world.move_to import MoveTo
from client.world.steering import follow_move_to, next_step
from client.world.sticky import stick_to
from importer.scene.animation.motion import Gait
from importer.scene.animation.motion_table import STILL
from importer.scene.coordinates import is_indoors, relative_point
from importer.scene.limits import are_within
from importer.scene.vectors import (
    ORIGIN,
    UP,
    Vec3,
    about_axis,
    add,
    looking_along,
    multiply,
    scaled,
    subtract,
    turn_between,
)

_TOO_FAR_TO_SMOOTH = 10.0
_CATCH_UP_RATE = 6.0  # a correction shrinks by this many factors of e in a second
_SETTLE_EVERY = 0.25
_RETAIL_TICK = 0.036  # a thirtieth of a second, with room for uneven frames
_MAX_TICKS_PER_UPDATE = 4
_MAX_ELAPSED = 0.25  # seconds; an entity that has not moved for longer was only just created
_ON_TERRAIN = 1.0
_MISSILE = m.PhysicsState.MISSILE.value
_GRAVITY = m.PhysicsState.GRAVITY.value
_ALIGN_PATH = m.PhysicsState.ALIGN_PATH.value


def apply_position(space: Space, entity: Entity, position: m.Position, *, on_ground: bool = True) -> None:
    """Move the body to a reported position. The drawn offset smooths a small correction."""
    physics, body = entity.weenie.physics, entity.body
    drawn = relative_point(entity.actor.cell, entity.actor.origin, 0) if entity.is_placed else None
    drawn_heading = entity.heading + entity.heading_offset
    # ACE reports the place of a take-off just after the jump itself, and as being on the ground.
    is_taking_off = not body.on_ground and min(body.velocity[2], (physics.velocity or ORIGIN)[2]) > 0.0
    entity.offset, entity.heading_offset = None, 0.0
    entity.put(position)
    teleported, entity.teleports = entity.teleports != physics.sequences.teleport, physics.sequences.teleport
    if physics.state & _MISSILE:
        body.velocity = physics.velocity or ORIGIN
    if not entity.is_creature:
        return
    if drawn and teleported:  # ACE does not cancel the run or the MoveTo that led into a portal
        entity.move_to, entity.sticky_target, entity.gait = None, 0, Gait(entity.gait.style)
        entity.play(entity.gait)
    elif drawn and dist(drawn, body.point) < _TOO_FAR_TO_SMOOTH:
        entity.offset = subtract(drawn, body.point)
        entity.heading_offset = turn_between(entity.heading, drawn_heading)
        entity.show()
    ground = None if is_indoors(body.cell) else space.ground(body.x, body.y)
    entity.on_terrain = ground is not None and abs(ground[0] - body.z) < _ON_TERRAIN
    body.ground_normal, body.wedged = ground[1] if ground and entity.on_terrain else UP, False
    if (on_ground and not is_taking_off) or not entity.is_near:
        body.velocity, body.on_ground = ORIGIN, True
    elif physics.velocity:
        apply_velocity(entity, physics.velocity)


def apply_motion(entity: Entity, motion: m.Motion) -> None:
    entity.gait = gait_of(motion, entity.gait.style)
    entity.move_to = MoveTo.of(motion)
    stick_to(entity, motion.sticky)
    entity.play(entity.gait)
    entity.act(motion.state)


def apply_velocity(entity: Entity, velocity: Vec3) -> None:
    """A jump, or a change in a missile's flight."""
    state = entity.weenie.physics.state
    if state & _MISSILE:
        entity.body.velocity = velocity
    elif state & _GRAVITY and entity.is_near and any(velocity) and are_within(velocity, speeds.TOP_SPEED):
        entity.body.leave_ground(velocity)


class Movers(NamedTuple):
    close: list[Entity]
    distant: list[Entity]


def advance_all(
    space: Space, entities: Mapping[int, Entity], movers: Movers, seconds: float, clock: float, turn: int
) -> None:
    """At high frame rates distant entities skip ticks, which `turn` counts, down to retail's rate.

    `clock` is the sum of all ticks' seconds.
    """
    turns = min(int(_RETAIL_TICK / seconds), _MAX_TICKS_PER_UPDATE) or 1 if seconds > 0.0 else 1
    for entity in movers.close + movers.distant[turn % turns :: turns]:
        elapsed, entity.moved_at = clock - entity.moved_at, clock
        advance(space, entity, entities, elapsed if elapsed < _MAX_ELAPSED else seconds)


def advance(space: Space, entity: Entity, entities: Mapping[int, Entity], seconds: float) -> None:
    body = entity.body
    if entity.move_to:
        gait = follow_move_to(entity.move_to, entity, entities, seconds)
        entity.move_to = entity.move_to if gait else None
        entity.play(gait or entity.gait)
    elif entity.is_near:
        entity.play(entity.gait)  # which shows a fall, and its end

    travel = entity.animate(seconds)
    if not body.cell:
        return
    if not entity.is_creature:
        if entity.weenie.physics.state & _MISSILE:
            _fly_straight(space, entity, seconds)
            return
        travel = None  # root motion would walk a lifestone off its plinth
    if travel or entity.offset or entity.move_to or entity.sticky_target or not body.on_ground:
        if travel or entity.sticky_target or not body.on_ground:
            _move(space, entity, *next_step(entity, travel or STILL, entities, seconds), seconds)
        if entity.offset:
            _catch_up(entity, entity.offset, seconds)
        entity.show()


def _move(space: Space, entity: Entity, east: float, north: float, seconds: float) -> None:
    body = entity.body
    if entity.is_near or not body.on_ground:
        if east or north or not body.on_ground:
            move(space, body, east, north, seconds)
            entity.settled = body.point
        return
    nx, ny, nz = body.ground_normal
    body.x, body.y, body.z = body.x + east, body.y + north, body.z - (east * nx + north * ny) / nz
    entity.settle_in -= seconds
    if entity.settle_in < 0.0:
        # The guid spreads a crowd's turns over different frames.
        entity.settle_in = _SETTLE_EVERY * (1 + entity.guid % 16 / 16)
        _settle(space, entity)


def _settle(space: Space, entity: Entity) -> None:
    """Now and then, find the cell and the ground of a walker that does not collide."""
    body = entity.body
    if is_indoors(body.cell) and space.interior(body.cell):
        way = body.reach(dist(entity.settled, body.point), 0.0, 0.0)
        if cell := space.around(body.cell, way, furnished=False).cell_at(*body.centre):
            body.cell = cell
        else:
            entity.offset = add(entity.offset or ORIGIN, subtract(body.point, entity.settled))
            body.x, body.y, body.z = entity.settled
    elif not is_indoors(body.cell):
        body.cell = land_cell_at(body.x, body.y)
        if entity.on_terrain and (ground := space.ground(body.x, body.y)):
            body.z, body.ground_normal = ground
    body.ground_z, entity.settled = body.z, body.point


def _catch_up(entity: Entity, offset: Vec3, seconds: float) -> None:
    kept = exp(-_CATCH_UP_RATE * seconds)
    x, y, z = offset
    if abs(x) + abs(y) + abs(z) < 0.005 and abs(entity.heading_offset) < 0.2:
        entity.offset, entity.heading_offset = None, 0.0
    else:
        entity.offset, entity.heading_offset = (x * kept, y * kept, z * kept), entity.heading_offset * kept


def _fly_straight(space: Space, entity: Entity, seconds: float) -> None:
    """A bolt or an arrow. It stops at walls; the server decides any other hit."""
    body, actor, physics = entity.body, entity.actor, entity.weenie.physics
    if not 0.0 < hypot(*body.velocity) < 1000.0:
        return
    fall = (0.0, 0.0, speeds.GRAVITY * seconds if physics.state & _GRAVITY else 0.0)
    end = add(body.point, scaled(add(body.velocity, scaled(fall, 0.5)), seconds))
    body.velocity = add(body.velocity, fall)
    if physics.state & _ALIGN_PATH:
        actor.rotation = looking_along(body.velocity)
    elif physics.spin and any(physics.spin) and are_within(physics.spin):
        actor.rotation = multiply(about_axis(physics.spin, hypot(*physics.spin) * seconds), actor.rotation)
    seen = trace(space, body.cell, body.point, end)
    body.cell, (body.x, body.y, body.z) = seen.cell, seen.point
    if seen.share < 1.0:
        body.velocity = ORIGIN
    entity.show(upright=False)
