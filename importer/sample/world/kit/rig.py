"""Jointed figures: poses as angles, and animations as the object-relative part frames that the dats store."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from importer.records.animation import Animation
from importer.records.geometry import Frame
from importer.records.hooks import Hook
from importer.sample.world.kit.library import ANIMATION, Library
from importer.scene.vectors import FORWARD, ORIGIN, RIGHT, UP, Vec3, about_axis, add, multiply, to_parent

#: By joint name, degrees of pitch (a hanging limb goes forwards), roll (it goes outwards) and yaw (it turns inwards).
#: Angles left out are 0. "lift" holds the metres between the figure and the ground.
Pose = Mapping[str, Sequence[float]]
Hooks = Mapping[float, Sequence[Hook]]


class Joint(NamedTuple):
    name: str
    parent: int
    offset: Vec3
    #: How near the ground the joint comes when the figure rests on it.
    clearance: float = 0.05


def posed(joints: Sequence[Joint], pose: Pose) -> list[Frame]:
    """Parents come before their children. The figure is let down until some joint touches the ground."""
    frames: list[Frame] = []
    for joint in joints:
        pitch, roll, yaw = (math.radians(angle) for angle in _padded(pose, joint.name))
        side = -1 if joint.name.startswith("left") else 1
        turn = multiply(
            about_axis(UP, side * yaw), multiply(about_axis(FORWARD, -side * roll), about_axis(RIGHT, pitch))
        )
        parent = frames[joint.parent] if joint.parent >= 0 else Frame()
        frames.append(Frame(to_parent(parent.origin, parent.rotation, joint.offset), multiply(parent.rotation, turn)))
    gap = min(frame.origin[2] - joint.clearance for frame, joint in zip(frames, joints, strict=True))
    drop = (0.0, 0.0, pose.get("lift", [0.0])[0] - gap)
    return [Frame(add(frame.origin, drop), frame.rotation) for frame in frames]


def added(pose: Pose, change: Pose) -> Pose:
    return {
        name: [a + b for a, b in zip(_padded(pose, name), _padded(change, name), strict=True)]
        for name in {**pose, **change}
    }


def through(*poses: Pose) -> Callable[[float], Pose]:
    """Eases from pose to pose, evenly spaced over a time from 0 to 1."""

    def at(time: float) -> Pose:
        index = min(int(time * (len(poses) - 1)), len(poses) - 2)
        share = (1 - math.cos((time * (len(poses) - 1) - index) * math.pi)) / 2
        before, after = poses[index], poses[index + 1]
        return {
            name: [a + (b - a) * share for a, b in zip(_padded(before, name), _padded(after, name), strict=True)]
            for name in {**before, **after}
        }

    return at


def animation(
    library: Library, frames: Sequence[Sequence[Frame]], hooks: Hooks | None = None, stride: Vec3 = ORIGIN
) -> int:
    """`hooks` are keyed by time from 0 to 1, and `stride` is how far each frame carries the object."""
    parts = np.array([[(*part.origin, *part.rotation) for part in frame] for frame in frames], np.float32)
    travel = None if stride == ORIGIN else np.array([(*stride, 1, 0, 0, 0)] * len(frames), np.float32)
    fired = {min(int(time * len(frames)), len(frames) - 2): list(fire) for time, fire in (hooks or {}).items()}
    return library.add(Animation(library.new_id(ANIMATION), parts, travel, fired))


def _padded(pose: Pose, name: str) -> Sequence[float]:
    return (*pose.get(name, ()), 0, 0, 0)[:3]
