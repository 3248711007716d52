"""MoveTo and TurnTo motions. The server sends them to players and creatures alike."""

from dataclasses import dataclass
from math import hypot, inf
from typing import Self

from client.net import messages as m
from client.world.limits import is_sane_move_to, sane_speed
from importer.scene.coordinates import relative_point
from importer.scene.vectors import Vec3

_CAN_WALK, _CAN_RUN, _CAN_CHARGE, _FINAL_HEADING, _STICKY, _BETWEEN_BODIES = 0x1, 0x2, 0x10, 0x40, 0x80, 0x400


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
    # How far `steering` has got with it.
    start: Vec3 | None = None
    running: bool = False
    stuck_at: Vec3 = (inf, inf, inf)
    stuck_seconds: float = 0.0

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

    def limit(self, east: float, north: float) -> tuple[float, float]:
        """A step cut short so that it does not overshoot."""
        length = hypot(east, north)
        share = max(0.0, self.remaining) / length if length > max(0.0, self.remaining) else 1.0
        return east * share, north * share
