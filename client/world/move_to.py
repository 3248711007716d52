"""MoveTo and TurnTo motions, as in ACE's MoveToManager. The server sends them to players and creatures alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import copysign, degrees, dist, hypot, inf
from typing import Self

from client.net import messages as m
from client.physics import speeds
from client.physics.body import cylinder_gap
from client.world.entity import Entity
from client.world.limits import is_sane_move_to, sane_speed
from client.world.sticky import stick_to, sticky_step
from importer.scene.animation.motion import Gait
from importer.scene.animation.motion_table import RUN_FORWARD, WALK_FORWARD, Travel
from importer.scene.coordinates import relative_point
from importer.scene.vectors import Vec3, subtract, vector_heading

_CAN_WALK, _CAN_RUN, _CAN_CHARGE, _FINAL_HEADING, _STICKY, _BETWEEN_BODIES = 0x1, 0x2, 0x10, 0x40, 0x80, 0x400
_TURN_RATE = degrees(speeds.TURN_SPEED * speeds.RUNNING_TURN_FACTOR)
_ON_COURSE = 20.0  # degrees within which one walks while still turning
_ARRIVAL_MARGIN = 0.1  # the server acts only once it has us strictly inside the distance that it named
_ARRIVAL_TOLERANCE = 0.05
_STUCK_SECONDS = 2.0  # seconds of walking without getting anywhere
_MIN_PROGRESS = 0.25


def gap_between(one: Entity, other: Entity) -> float:
    return cylinder_gap(one.body.point, (one.radius, one.height), other.body.point, (other.radius, other.height))


@dataclass(slots=True)
class MoveTo:
    """Go to `target`, or to `point` while that is unknown, and then take the final heading. All are optional."""

    point: Vec3 | None = None
    target: int = 0
    moving: bool = True
    stop_distance: float = 0.0
    between_bodies: bool = True
    give_up_distance: float = inf
    #: Run if the goal is further than this at the start.
    run_beyond: float = 0.0
    run_rate: float = 1.0
    speed: float = 1.0
    #: Counted from the direction of the target if that is in view, else from north.
    final_heading: float | None = None
    #: What to turn to if the target is unknown.
    blind_heading: float | None = None
    #: Whether to keep to the target for a moment after reaching it.
    sticky: bool = False
    succeeded: bool = False
    #: The furthest that the next step should go.
    remaining: float = inf
    _start: Vec3 | None = None
    _running: bool = False
    _stuck_at: Vec3 = (inf, inf, inf)
    _stuck_seconds: float = 0.0

    @classmethod
    def of(cls, motion: m.Motion, run_rate: float = 1.0) -> Self | None:
        """The MoveTo in a server's motion, if it holds one."""
        kind, flags, speed = motion.movement_type, motion.params, abs(sane_speed(motion.speed)) or 1.0
        if not m.MovementType.MOVE_TO_OBJECT <= kind <= m.MovementType.TURN_TO_HEADING or not is_sane_move_to(motion):
            return None
        if kind == m.MovementType.TURN_TO_HEADING:
            return cls(moving=False, speed=speed, final_heading=motion.desired_heading)
        if kind == m.MovementType.TURN_TO_OBJECT:
            return cls(target=motion.target, moving=False, speed=speed, final_heading=0.0, blind_heading=motion.heading)
        run_beyond = motion.walk_run_threshold if flags & _CAN_RUN else inf
        return cls(
            point=relative_point(motion.cell, motion.origin, 0),
            target=motion.target,
            stop_distance=motion.distance_to_object,
            between_bodies=bool(flags & _BETWEEN_BODIES),
            give_up_distance=motion.fail_distance or inf,
            run_beyond=-inf if flags & _CAN_CHARGE or flags & (_CAN_RUN | _CAN_WALK) == _CAN_RUN else run_beyond,
            run_rate=sane_speed(motion.run_rate) or run_rate,
            speed=speed,
            final_heading=motion.desired_heading if flags & _FINAL_HEADING else None,
            sticky=bool(flags & _STICKY),
        )

    def follow(self, mover: Entity, entities: Mapping[int, Entity], seconds: float) -> Gait | None:
        """Turn the mover, and give the gait that it should keep for now; None once the MoveTo is over."""
        target = entities.get(self.target)
        target = target if target and target.is_placed and target is not mover else None
        here, style = mover.body.point, mover.gait.style
        goal = target.body.point if target else self.point
        bearing = vector_heading(subtract(goal, here)) if goal else mover.heading

        if self.moving and goal:
            self.remaining = self._distance_left(mover, target, goal)
            if self._start is None:
                self._start, self._running = here, self.remaining > self.run_beyond
            if self.remaining > _ARRIVAL_TOLERANCE:
                if self._should_give_up(here, self._start):
                    return None
                left = self._turn(mover, bearing, seconds)
                if abs(left) > _ON_COURSE:
                    return Gait(style, turn=copysign(speeds.RUNNING_TURN_FACTOR, left))
                self._stuck_seconds += seconds
                if self._running:
                    return Gait(style, RUN_FORWARD, self.run_rate * self.speed)
                return Gait(style, WALK_FORWARD, self.speed)
            self.moving = False

        wanted = self.final_heading
        if self.target and wanted is not None:
            wanted = bearing + wanted if target else self.blind_heading
        if wanted is not None and (left := self._turn(mover, wanted, seconds)):
            return Gait(style, turn=copysign(speeds.RUNNING_TURN_FACTOR, left))
        self.succeeded = True
        if self.sticky:
            stick_to(mover, self.target)
        return None

    def limit(self, east: float, north: float) -> tuple[float, float]:
        """A step cut short so that it does not overshoot."""
        length = hypot(east, north)
        share = max(0.0, self.remaining) / length if length > max(0.0, self.remaining) else 1.0
        return east * share, north * share

    def _distance_left(self, mover: Entity, target: Entity | None, goal: Vec3) -> float:
        level = dist(mover.body.point[:2], goal[:2])
        distance = gap_between(mover, target) if target and self.between_bodies else level
        # A negative distance asks for the bodies to overlap, as some objects' use radius does.
        within = self.stop_distance - _ARRIVAL_MARGIN
        return min(level, distance - (within if self.stop_distance < 0 else max(0.0, within)))

    def _should_give_up(self, here: Vec3, start: Vec3) -> bool:
        if dist(here, self._stuck_at) > _MIN_PROGRESS:
            self._stuck_at, self._stuck_seconds = here, 0.0
        return self._stuck_seconds > _STUCK_SECONDS or dist(here, start) > self.give_up_distance

    def _turn(self, mover: Entity, wanted: float, seconds: float) -> float:
        """Returns the degrees that remain."""
        return mover.turn_towards(wanted, _TURN_RATE * self.speed * seconds)


def next_step(mover: Entity, travel: Travel, entities: Mapping[int, Entity], seconds: float) -> tuple[float, float]:
    """This tick's step east and north: where the animation leads, unless a MoveTo or sticky melee overrides it."""
    east, north = mover.steer(travel)
    if mover.move_to:
        east, north = mover.move_to.limit(east, north)
    elif mover.sticky_target:
        east, north = sticky_step(mover, entities, seconds)
    return (east, north) if hypot(east, north) <= speeds.TOP_SPEED * seconds else (0.0, 0.0)
