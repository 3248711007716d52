"""A motion table made ready to play: its entries looked up by short id and resolved to runs of frames.

Styles and commands go by the low 16 bits of their ids, as on the wire. Those bits alone tell them apart.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from importer.dat import DatSet
from importer.records.animation import Animation
from importer.records.hooks import Hook
from importer.records.motion import Clip, MotionData, MotionTable
from importer.scene.limits import are_within
from importer.scene.lookup import find

NON_COMBAT = 0x3D
READY = 0x03
WALK_FORWARD = 0x05
RUN_FORWARD = 0x07
ON = 0x0B
OFF = 0x0C
TURN_RIGHT = 0x0D
SIDESTEP_RIGHT = 0x0F
DEAD = 0x11
FALLING = 0x15

#: Metres to the right, forward and up, and radians counter-clockwise; or so much a second.
Travel = tuple[float, float, float, float]
STILL: Travel = (0.0, 0.0, 0.0, 0.0)


@dataclass(frozen=True, slots=True)
class AnimationSegment:
    """The frames `low` to `high` of an animation, at a rate that is negative for backwards and zero to hold."""

    animation_id: int
    low: int
    high: int
    rate: float
    hooks: Mapping[int, Sequence[Hook]]
    #: Root motion summed up to the start of each frame, and to the end of the last; empty if there is none.
    path: Sequence[Travel]

    def travel_between(self, start: float, end: float) -> Travel:
        """The root motion from one fractional frame to another."""
        path, high = self.path, self.high
        first, last = int(start) if start < high else high, int(end) if end < high else high
        (ax, ay, az, at), (bx, by, bz, bt), before = path[first], path[first + 1], start - first
        (cx, cy, cz, ct), (dx, dy, dz, dt), after = path[last], path[last + 1], end - last
        return (
            cx - ax + (dx - cx) * after - (bx - ax) * before,
            cy - ay + (dy - cy) * after - (by - ay) * before,
            cz - az + (dz - cz) * after - (bz - az) * before,
            ct - at + (dt - ct) * after - (bt - at) * before,
        )


class ResolvedMotion(NamedTuple):
    """One entry of the table: what it plays, and the steady velocity that it adds."""

    segments: tuple[AnimationSegment, ...]
    velocity: Travel

    @property
    def goes_nowhere(self) -> bool:
        return self.velocity == STILL and not any(segment.path for segment in self.segments)


class ResolvedMotionTable:
    """The entries of one table, resolved on first use. Everything that shares the table shares one of these."""

    def __init__(self, dats: DatSet, table: MotionTable) -> None:
        self._dats, self._table = dats, table
        self.default_style = table.default_style & 0xFFFF
        self._resting = {style & 0xFFFF: substate & 0xFFFF for style, substate in table.style_defaults.items()}
        self._links: dict[int, dict[int, MotionData]] = {}
        self._resolved: dict[int, ResolvedMotion] = {}

    def has_style(self, style: int) -> bool:
        return style in self._resting

    def resting(self, style: int) -> int:
        """What the style does when told nothing: Ready for creatures, Off for doors."""
        return self._resting.get(style) or self._resting.get(self.default_style, READY)

    def cycle(self, style: int, substate: int) -> ResolvedMotion | None:
        cycles = self._table.cycles
        return self._resolve(cycles.get(style << 16 | substate) or cycles.get(self.default_style << 16 | substate))

    def modifier(self, style: int, command: int) -> ResolvedMotion | None:
        modifiers = self._table.modifiers
        return self._resolve(modifiers.get(style << 16 | command) or modifiers.get(command))

    def link(self, style: int, substate: int, target: int) -> ResolvedMotion | None:
        """The way from a substate to another substate, to a style or through an action."""
        return self._resolve(self._links_from(style << 16 | substate).get(target)) or self._resolve(
            self._links_from(style << 16).get(target)
        )

    def _links_from(self, key: int) -> dict[int, MotionData]:
        if key not in self._table.links:
            return {}
        if key not in self._links:
            self._links[key] = {command & 0xFFFF: data for command, data in self._table.links[key].items()}
        return self._links[key]

    def _resolve(self, data: MotionData | None) -> ResolvedMotion | None:
        if data is None:
            return None
        if id(data) not in self._resolved:  # the table keeps its entries alive, so their ids are stable
            segments = tuple(segment for clip in data.clips if (segment := load_segment(self._dats, clip)))
            x, y, z = data.velocity or (0.0, 0.0, 0.0)
            velocity = x, y, z, data.omega[2] if data.omega else 0.0
            self._resolved[id(data)] = ResolvedMotion(segments, velocity if are_within(velocity) else STILL)
        return self._resolved[id(data)]


def load_segment(dats: DatSet, clip: Clip) -> AnimationSegment | None:
    """The clip with its frames clamped to the animation, or None if there is nothing to show."""
    animation = find(dats, Animation, clip.animation_id)
    if animation is None or not animation.frame_count or not are_within([clip.framerate]):
        return None
    last = animation.frame_count - 1
    low = min(max(clip.low_frame, 0), last)
    high = last if clip.high_frame < 0 else min(max(clip.high_frame, low), last)
    return AnimationSegment(clip.animation_id, low, high, clip.framerate, animation.hooks, _root_path(animation))


def _root_path(animation: Animation) -> Sequence[Travel]:
    if animation.pos_frames is None or not are_within(animation.pos_frames.ravel().tolist()):
        return ()
    steps: list[Travel] = [
        (x, y, z, 2 * math.atan2(qz if w >= 0 else -qz, abs(w)))
        for x, y, z, w, _, _, qz in animation.pos_frames.tolist()
    ]
    return list(accumulate(steps, combined, initial=STILL)) if any(step != STILL for step in steps) else ()


def combined(a: Travel, b: Travel, times: float = 1.0) -> Travel:
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times, a[3] + b[3] * times
