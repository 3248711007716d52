"""Carrying out a MoveTo each frame, as ACE's MoveToManager does, and the step that an entity then takes."""

from collections.abc import Mapping
from math import copysign, degrees, dist, hypot

from client.physics import speeds
from client.physics.body import cylinder_gap
from client.world.entity import Entity
from client.world.move_to import MoveTo
from client.world.sticky import stick_to, sticky_step
from importer.scene.animation.motion import Gait
from importer.scene.animation.motion_table import RUN_FORWARD, WALK_FORWARD, Travel
from importer.scene.vectors import Vec3, subtract, vector_heading

_TURN_RATE = degrees(speeds.TURN_SPEED * speeds.RUNNING_TURN_FACTOR)
_ON_COURSE = 20.0  # degrees within which one walks while still turning
_ARRIVAL_MARGIN = 0.1  # the server acts only once it has us strictly inside the distance that it named
_ARRIVAL_TOLERANCE = 0.05
_STUCK_SECONDS = 2.0  # seconds of walking without getting anywhere
_MIN_PROGRESS = 0.25


def gap_between(one: Entity, other: Entity) -> float:
    return cylinder_gap(one.body.point, (one.radius, one.height), other.body.point, (other.radius, other.height))


def follow_move_to(move_to: MoveTo, mover: Entity, entities: Mapping[int, Entity], seconds: float) -> Gait | None:
    """Turn the mover, and give the gait that it should keep for now; None once the MoveTo is over."""
    target = entities.get(move_to.target)
    target = target if target and target.is_placed and target is not mover else None
    here, style = mover.body.point, mover.gait.style
    goal = target.body.point if target else move_to.point
    bearing = vector_heading(subtract(goal, here)) if goal else mover.heading

    if move_to.moving and goal:
        move_to.remaining = _distance_left(move_to, mover, target, goal)
        if move_to.start is None:
            move_to.start, move_to.running = here, move_to.remaining > move_to.run_beyond
        if move_to.remaining > _ARRIVAL_TOLERANCE:
            if _should_give_up(move_to, here, move_to.start):
                return None
            left = _turn(move_to, mover, bearing, seconds)
            if abs(left) > _ON_COURSE:
                return Gait(style, turn=copysign(speeds.RUNNING_TURN_FACTOR, left))
            move_to.stuck_seconds += seconds
            if move_to.running:
                return Gait(style, RUN_FORWARD, move_to.run_rate * move_to.speed)
            return Gait(style, WALK_FORWARD, move_to.speed)
        move_to.moving = False

    wanted = move_to.final_heading
    if move_to.target and wanted is not None:
        wanted = bearing + wanted if target else move_to.blind_heading
    if wanted is not None and (left := _turn(move_to, mover, wanted, seconds)):
        return Gait(style, turn=copysign(speeds.RUNNING_TURN_FACTOR, left))
    move_to.succeeded = True
    if move_to.sticky:
        stick_to(mover, move_to.target)
    return None


def _distance_left(move_to: MoveTo, mover: Entity, target: Entity | None, goal: Vec3) -> float:
    level = dist(mover.body.point[:2], goal[:2])
    distance = gap_between(mover, target) if target and move_to.between_bodies else level
    # A negative distance asks for the bodies to overlap, as some objects' use radius does.
    within = move_to.stop_distance - _ARRIVAL_MARGIN
    return min(level, distance - (within if move_to.stop_distance < 0 else max(0.0, within)))


def _should_give_up(move_to: MoveTo, here: Vec3, start: Vec3) -> bool:
    if dist(here, move_to.stuck_at) > _MIN_PROGRESS:
        move_to.stuck_at, move_to.stuck_seconds = here, 0.0
    return move_to.stuck_seconds > _STUCK_SECONDS or dist(here, start) > move_to.give_up_distance


def _turn(move_to: MoveTo, mover: Entity, wanted: float, seconds: float) -> float:
    """Returns the degrees that remain."""
    return mover.turn_towards(wanted, _TURN_RATE * move_to.speed * seconds)


def next_step(mover: Entity, travel: Travel, entities: Mapping[int, Entity], seconds: float) -> tuple[float, float]:
    """This tick's step east and north: where the animation leads, unless a MoveTo or sticky melee overrides it."""
    east, north = mover.steer(travel)
    if mover.move_to:
        east, north = mover.move_to.limit(east, north)
    elif mover.sticky_target:
        east, north = sticky_step(mover, entities, seconds)
    return (east, north) if hypot(east, north) <= speeds.TOP_SPEED * seconds else (0.0, 0.0)
