"""Samples and composes the part frames of many models in one numpy pass.

Frames come as arrays of shape (7, n): rows x, y, z, then the quaternion's w, x, y, z.
"""

from collections.abc import Iterable, Set
from struct import Struct
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from importer.dat import DatSet
from importer.records.animation import Animation
from importer.scene.lookup import find
from importer.scene.models.meshes import Floats
from importer.scene.models.parts import ModelPart

_BANK_ROWS = 1 << 20  # 28 MB, touched only as it fills
# An animation's first row, number of parts, last frame and reach.
_ENTRY = Struct("4d")
_NEXT_AXES = np.array([0, 1, 2, 0, 1])


class FrameLookup(NamedTuple):
    """For each model: its current frame's first row in the bank, and the blend weight of the next frame."""

    rows: NDArray[np.intp]
    #: From a row to that of the next frame.
    strides: NDArray[np.intp]
    shares: Floats
    part_counts: NDArray[np.intp]
    #: How far the animation's parts stray from the model's origin.
    reaches: NDArray[np.float64]


class AnimationBank(dict[int, bytes]):
    """The frames of all animations in use, in one array. A missing animation has no parts."""

    def __init__(self, dats: DatSet) -> None:
        super().__init__()
        self._dats = dats
        self.rows: Floats = np.zeros((_BANK_ROWS, 7), np.float32)
        self._used = 0

    def make_room(self) -> None:
        """Start afresh if nearly full. Call between frames, since it moves every animation."""
        if self._used > _BANK_ROWS * 3 // 4:
            self.clear()
            self._used = 0

    def forget(self, changed: Set[int]) -> None:
        for animation_id in self.keys() & changed:
            del self[animation_id]

    def __missing__(self, animation_id: int) -> bytes:
        animation = find(self._dats, Animation, animation_id)
        entry = bytes(_ENTRY.size)
        if animation and 0 < (count := animation.frame_count * animation.part_count) <= _BANK_ROWS - self._used:
            frames = self.rows[self._used : self._used + count].reshape(animation.part_frames.shape)
            frames[:] = np.nan_to_num(animation.part_frames)
            # With each quaternion on its predecessor's side, blending can be a plain weighted sum.
            turns = frames[..., 3:]
            flips = np.where((turns[1:] * turns[:-1]).sum(axis=2, keepdims=True) < 0, -1, 1)
            turns[1:] *= flips.cumprod(axis=0)
            reach = float(np.linalg.norm(frames[..., :3], axis=2).max())
            entry = _ENTRY.pack(self._used, animation.part_count, animation.frame_count - 1, reach)
            self._used += count
        self[animation_id] = entry
        return entry

    def lookup(self, animation_ids: list[int], frames: NDArray[np.float64]) -> FrameLookup:
        """Each model's animation at its fractional frame."""
        entry = np.frombuffer(b"".join(map(self.__getitem__, animation_ids))).reshape(-1, 4).T
        first_rows, part_counts, last_frames = entry[:3].astype(np.intp)
        frames = np.minimum(np.maximum(frames, 0.0), entry[2])
        whole = frames.astype(np.intp)
        strides, shares = part_counts * (whole < last_frames), (frames - whole).astype(np.float32)
        return FrameLookup(first_rows + whole * part_counts, strides, shares, part_counts, entry[3])

    def sample(self, lookup: FrameLookup, owners: NDArray[np.intp], parts: NDArray[np.intp], rest: Floats) -> Floats:
        """The frames of some parts, relative to their models.

        Part i is number `parts[i]` of model `owners[i]`, and keeps row i of `rest` if the animation has too few parts.
        """
        rows = lookup.rows.take(owners) + parts
        now = self.rows.take(rows, axis=0, mode="clip")
        step = self.rows.take(rows + lookup.strides.take(owners), axis=0, mode="clip")
        step -= now
        frames = step.T.copy()
        frames *= lookup.shares.take(owners)
        frames += now.T
        still = (parts >= lookup.part_counts.take(owners)).nonzero()[0]
        frames[:, still] = rest.take(still, axis=0).T
        return frames


def frames_of(parts: Iterable[ModelPart]) -> Floats:
    """A row of seven numbers for each part."""
    return np.array([(*part.origin, *part.rotation) for part in parts], np.float32).reshape(-1, 7)


def compose(outer: Floats, scale: Floats | float, inner: Floats) -> Floats:
    """Frames `inner`, their origins scaled, placed in the frames `outer`, whose quaternions must be of unit length."""
    w, axis = outer[3], outer[4:].take(_NEXT_AXES, axis=0)
    offset, inner_w, inner_axis = inner[:3] * scale, inner[3], inner[4:]
    frames = np.empty(inner.shape, np.float32)
    swing = 2 * _cross(axis, offset)
    frames[:3] = outer[:3] + offset + w * swing + _cross(axis, swing)
    frames[3] = w * inner_w - np.add.reduce(outer[4:] * inner_axis)
    frames[4:] = w * inner_axis + inner_w * outer[4:] + _cross(axis, inner_axis)
    return frames


def _cross(repeated: Floats, vectors: Floats) -> Floats:
    """The first is given as rows x, y, z, x, y. This takes a fraction of the time of numpy's own."""
    vectors = vectors.take(_NEXT_AXES, axis=0)
    product: Floats = repeated[1:4] * vectors[2:] - repeated[2:] * vectors[1:4]
    return product


def normalise_rotations(frames: Floats) -> None:
    frames[3:] /= np.sqrt(np.add.reduce(frames[3:] * frames[3:]) + 1e-12)


def matrices(frames: Floats, scales: Floats) -> Floats:
    """Shape (n, 3, 4), from frames whose quaternions may have any length, and scales of shape (3, n) or (n,)."""
    turns = frames[3:] * np.sqrt(2 / (np.add.reduce(frames[3:] * frames[3:]) + 1e-12))
    result = np.empty((3, 4, frames.shape[1]), np.float32)
    rows, skew = result.reshape(12, -1), turns[0] * turns[1:]
    np.multiply(turns[1:, None], turns[1:], out=result[:, :3])
    rows[:11:5] += 1 - np.add.reduce(rows[:11:5])
    rows[2:5:2] += skew[1:]
    rows[9] += skew[0]
    rows[6:9:2] -= skew[:2]
    rows[1] -= skew[2]
    result[:, :3] *= scales
    result[:, 3] = frames[:3]
    return result.transpose(2, 0, 1)


def matrices_of(parts: list[ModelPart]) -> Floats:
    return matrices(frames_of(parts).T, np.array([part.scale for part in parts], np.float32).reshape(-1, 3).T)
