"""Playing a motion table: which animation and frame an object shows, how far that carries it, and which hooks fire.

An object is in a style (peace, sword…) and a substate (ready, walking, open…), whose cycle it loops. A change queues
the links that lead there, then the new cycle. An action is a link after which the cycle resumes.
"""

from collections import deque
from typing import NamedTuple

from importer.records.hooks import Hook
from importer.scene.animation.motion_table import (
    DEAD,
    READY,
    SIDESTEP_RIGHT,
    STILL,
    TURN_RIGHT,
    AnimationSegment,
    ResolvedMotion,
    ResolvedMotionTable,
    Travel,
    combined,
)
from importer.scene.models.actor import ANIMATION, FRAME, Actor

#: The most queued segments. Beyond this the oldest are skipped, so that a flood of motions cannot build up lag.
LONGEST_QUEUE = 16
_SEGMENTS_PER_ADVANCE = 32
_JUST_SHORT = 0.0002


class Gait(NamedTuple):
    """What an object keeps doing until told otherwise. Left and backward are negative speeds."""

    style: int = 0  # 0 keeps the style
    forward: int = READY
    forward_speed: float = 1.0
    sidestep: float = 0.0
    turn: float = 0.0


class _State(NamedTuple):
    style: int
    substate: int
    backwards: bool = False


class _Queued(NamedTuple):
    segment: AnimationSegment
    speed: float
    #: Set on the first segment of a transition: the state that it leaves.
    leaves: _State | None = None
    is_action: bool = False


_Route = list[tuple[ResolvedMotion | None, float]]


class Sequencer:
    """One object's animation. Call `advance` each frame, then `show_on`."""

    __slots__ = (
        "_cycle", "_cycle_index", "_high", "_low", "_queue", "_rate", "_segment", "_speed", "_state",
        "animation_id", "frame", "hooks", "in_link", "motion_table", "velocity",
    )  # fmt: skip

    def __init__(self, motion_table: ResolvedMotionTable, gait: Gait | None = None) -> None:
        """Starts in the midst of `gait` with no links played, so that a door first seen open does not swing."""
        self.motion_table = motion_table
        self.animation_id = 0
        self.frame = 0.0
        self.hooks: list[Hook] = []
        self.velocity = STILL
        self.in_link = False
        self._queue: deque[_Queued] = deque(maxlen=LONGEST_QUEUE)
        self._segment: AnimationSegment | None = None
        self._rate = self._low = self._high = 0.0
        self._cycle: tuple[AnimationSegment, ...] = ()
        self._cycle_index = 0
        self._speed = 1.0
        self._state = _State(motion_table.default_style, 0)
        self.play(gait or Gait())
        self.skip_links()

    @property
    def style(self) -> int:
        return self._state.style

    @property
    def substate(self) -> int:
        return self._state.substate

    def play(self, gait: Gait) -> None:
        """Head for `gait`. Whatever of it the table lacks is left out, and the object rests instead."""
        motion_table = self.motion_table
        style = gait.style if motion_table.has_style(gait.style) else self._state.style
        substate, speed = gait.forward, gait.forward_speed
        extras = [(SIDESTEP_RIGHT, gait.sidestep), (TURN_RIGHT, gait.turn)]
        if substate == READY or motion_table.cycle(style, substate) is None:
            substate, speed = motion_table.resting(style), 1.0
            # From a standstill a sidestep or turn is an animation of its own; on the move it only adds velocity.
            for extra in extras:
                if extra[1] and motion_table.cycle(style, extra[0]):
                    substate, speed = extra
                    extras.remove(extra)
                    break
        cycle = motion_table.cycle(style, substate) or ResolvedMotion((), STILL)
        self.velocity = combined(STILL, cycle.velocity, speed)
        for command, amount in extras:
            if amount and (modifier := motion_table.modifier(style, command) or motion_table.cycle(style, command)):
                self.velocity = combined(self.velocity, modifier.velocity, amount)
        if self.velocity == STILL:
            self.velocity = STILL  # so that `advance` can tell at a glance

        target = _State(style, substate, speed < 0)
        if target == self._state:
            self._speed = speed
            if self._segment and not self.in_link:
                self._rate = self._segment.rate * speed
            return
        if substate == DEAD and self._state.substate:
            self.skip_links()
        if not self._turn_back_to(target):
            self._enqueue(self._route(target, speed), leaves=self._state)
        self._state, self._speed, self._cycle = target, speed, cycle.segments
        self._leave_cycle()

    def act(self, command: int, speed: float = 1.0) -> bool:
        """Play a one-shot action after what is queued. False if the table has no such action from here."""
        motion_table, (style, substate, _) = self.motion_table, self._state
        resting = motion_table.resting(style)
        if direct := motion_table.link(style, substate, command):
            route: _Route = [(direct, speed)]
        elif from_rest := motion_table.link(style, resting, command):
            route = [self._to_rest(), (from_rest, speed), (motion_table.link(style, resting, substate), self._speed)]
        else:
            return False
        self._enqueue(route, is_action=True)
        self._leave_cycle()
        return True

    def skip_links(self) -> None:
        """Go straight to the cycle. Where that shows nothing, hold the pose in which the links would have ended."""
        if not self._cycle and self._queue:
            self._start(self._queue[-1].segment, self._queue[-1].speed)
            self.frame = self._end_frame()
        self._queue.clear()
        self._cycle_index = 0
        self._next_segment()

    def advance(self, seconds: float) -> Travel | None:
        """Returns the root motion over `seconds`, in the object's own frame, or None if there is none."""
        travel = None if self.velocity is STILL else combined(STILL, self.velocity, seconds)
        for _ in range(_SEGMENTS_PER_ADVANCE):
            segment, rate, start = self._segment, self._rate, self.frame
            if segment is None or (rate == 0.0 and not self.in_link):
                break
            end = start + rate * seconds
            finished = rate == 0.0 or not self._low <= end < self._high
            if finished and rate:
                limit = self._high if rate > 0 else self._low
                seconds, end = (end - limit) / rate, limit
            if segment.path:
                step = segment.travel_between(start, end)
                travel = combined(travel, step) if travel else step
            if segment.hooks and (reached := min(int(end), segment.high)) != int(start):
                self._fire(segment, int(start), reached)
            if not finished:
                self.frame = end
                break
            self.frame = self._end_frame()
            self._next_segment()
        return travel

    def show_on(self, actor: Actor) -> None:
        """Copies the frame and fired hooks to `actor`. A segment's last frame is not blended with the one after it."""
        segment, frame, numbers = self._segment, self.frame, actor.numbers
        numbers[ANIMATION], numbers[FRAME] = (
            self.animation_id,
            segment.high if segment and frame > segment.high else frame,
        )
        if self.hooks:
            actor.pending_hooks += self.hooks
            self.hooks.clear()

    def _fire(self, segment: AnimationSegment, first: int, reached: int) -> None:
        """Hooks fire as their frame is left for another of the segment, in the direction they name (0 for both).

        So a segment's last frame fires nothing, and a cycle of one frame does not fire thirty times a second.
        """
        direction = 1 if reached >= first else -1
        for frame in range(first, reached, direction):
            if frame in segment.hooks:
                self.hooks += [hook for hook in segment.hooks[frame] if hook.direction in (0, direction)]

    def _end_frame(self) -> float:
        return self._high - _JUST_SHORT if self._rate > 0 else self._low

    def _start(self, segment: AnimationSegment, speed: float) -> None:
        self._segment, self._rate, self.animation_id = segment, segment.rate * speed, segment.animation_id
        self._low, self._high = float(segment.low), segment.high + 1.0
        self.frame = self._low if self._rate >= 0 else self._high - _JUST_SHORT

    def _next_segment(self) -> None:
        self.in_link = bool(self._queue)
        if self._queue:
            queued = self._queue.popleft()
            self._start(queued.segment, queued.speed)
        elif self._cycle:  # of several segments, only the last loops
            self._start(self._cycle[min(self._cycle_index, len(self._cycle) - 1)], self._speed)
            self._cycle_index += 1
        else:
            self._segment = None

    def _leave_cycle(self) -> None:
        """A cycle is dropped at once, while a link plays to its end."""
        self._cycle_index = 0
        if not self.in_link:
            self._next_segment()

    def _enqueue(self, route: _Route, leaves: _State | None = None, is_action: bool = False) -> None:
        for motion, speed in route:
            for segment in motion.segments if motion else ():
                self._queue.append(_Queued(segment, speed, leaves, is_action))
                leaves = None

    def _turn_back_to(self, target: _State) -> bool:
        """Drop links not yet begun that only lead away from `target`; tapping a key would otherwise pile them up."""
        for index in reversed(range(len(self._queue))):
            if self._queue[index].is_action:
                break
            if self._queue[index].leaves == target:
                for _ in range(len(self._queue) - index):
                    self._queue.pop()
                return True
        return False

    def _to_rest(self) -> tuple[ResolvedMotion | None, float]:
        style, substate, backwards = self._state
        resting = self.motion_table.resting(style)
        if substate == resting:
            return None, 1.0
        # Going backwards, the way out is the way in, played in reverse.
        ends = (resting, substate) if backwards else (substate, resting)
        return self.motion_table.link(style, *ends), self._speed or 1.0

    def _route(self, target: _State, speed: float) -> _Route:
        motion_table, now = self.motion_table, self._state
        resting = motion_table.resting(target.style)
        if not now.substate:  # just created: the only use of links is a pose for a cycle that has none
            return [(motion_table.link(target.style, resting, target.substate), 1.0)]
        if now.style == target.style and now.backwards == target.backwards:
            ends = (target.substate, now.substate) if target.backwards else (now.substate, target.substate)
            if direct := motion_table.link(now.style, *ends):
                return [(direct, speed)]
        route = [self._to_rest()]
        if now.style != target.style:
            route += self._change_of_style(now.style, target.style)
        if target.substate != resting:
            ends = (target.substate, resting) if target.backwards else (resting, target.substate)
            route.append((motion_table.link(target.style, *ends), speed))
        return route

    def _change_of_style(self, old: int, new: int) -> _Route:
        motion_table, default = self.motion_table, self.motion_table.default_style
        if direct := motion_table.link(old, motion_table.resting(old), new):
            return [(direct, 1.0)]
        return [
            (motion_table.link(old, motion_table.resting(old), default), 1.0),
            (motion_table.link(default, motion_table.resting(default), new), 1.0),
        ]
