"""Posing every part of a whole crowd in one numpy pass.

Frames come as arrays of shape (7, n): rows x, y, z, then the quaternion's w, x, y, z.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from importer.dat import DatSet
from importer.records.animation import Animation
from importer.scene.lookup import find
from importer.scene.meshes import Floats
from importer.scene.parts import Part

_BANK_ROWS = 1 << 20  # 28 MB, touched only as it fills


class Filed(NamedTuple):
    """Where an animation lies in the bank."""

    first_row: int = 0
    part_count: int = 0
    last_frame: int = 0
    #: How far its parts stray from the model's origin.
    reach: float = 0.0


class AnimationBank(dict[int, Filed]):
    """The frames of all animations in use, in one array. Index it by animation id; a missing one has no parts."""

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

    def __missing__(self, animation_id: int) -> Filed:
        animation = find(self._dats, Animation, animation_id)
        filed = Filed()
        if animation and 0 < (count := animation.frame_count * animation.part_count) <= _BANK_ROWS - self._used:
            frames = self.rows[self._used : self._used + count].reshape(animation.part_frames.shape)
            frames[:] = np.nan_to_num(animation.part_frames)
            # With each quaternion on its predecessor's side, blending can be a plain weighted sum.
            turns = frames[..., 3:]
            flips = np.where((turns[1:] * turns[:-1]).sum(axis=2, keepdims=True) < 0, -1, 1)
            turns[1:] *= flips.cumprod(axis=0)
            reach = float(np.linalg.norm(frames[..., :3], axis=2).max())
            filed = Filed(self._used, animation.part_count, animation.frame_count - 1, reach)
            self._used += count
        self[animation_id] = filed
        return filed

    def sample(
        self, playing: NDArray[np.float64], owners: NDArray[np.intp], parts: NDArray[np.intp], rest: Floats
    ) -> Floats:
        """The frames of some parts, relative to their models.

        `playing` has a row for each model: the first three fields of its Filed, then its fractional frame. Part i is
        number `parts[i]` of model `owners[i]`, and keeps row i of `rest` if the animation has too few parts.
        """
        first_row, part_count, last_frame = playing[:, :3].astype(np.intp).T
        frame = np.clip(playing[:, 3], 0, last_frame)
        whole = frame.astype(np.intp)
        rows = (first_row + whole * part_count)[owners] + parts
        now = self.rows.take(rows, axis=0, mode="clip")
        step = self.rows.take(rows + (part_count * (whole < last_frame))[owners], axis=0, mode="clip")
        step -= now
        step *= (frame - whole).astype(np.float32)[owners, None]
        now += step
        still = np.flatnonzero(parts >= part_count[owners])
        now[still] = rest[still]
        return np.ascontiguousarray(now.T)


def frames_of(parts: Iterable[Part]) -> Floats:
    """A row of seven numbers for each part."""
    return np.array([(*part.origin, *part.rotation) for part in parts], np.float32).reshape(-1, 7)


def compose(outer: Floats, scale: Floats | float, inner: Floats) -> Floats:
    """Frames `inner`, their origins scaled, placed in the frames `outer`, whose quaternions must be of unit length."""
    ox, oy, oz, w, x, y, z = outer
    vx, vy, vz = inner[:3] * scale
    bw, bx, by, bz = inner[3:]
    tx, ty, tz = 2 * (y * vz - z * vy), 2 * (z * vx - x * vz), 2 * (x * vy - y * vx)
    rows = (
        ox + vx + w * tx + y * tz - z * ty,
        oy + vy + w * ty + z * tx - x * tz,
        oz + vz + w * tz + x * ty - y * tx,
        w * bw - x * bx - y * by - z * bz,
        w * bx + x * bw + y * bz - z * by,
        w * by - x * bz + y * bw + z * bx,
        w * bz + x * by - y * bx + z * bw,
    )
    return np.array(rows, np.float32)


def normalise_rotations(frames: Floats) -> None:
    frames[3:] /= np.sqrt((frames[3:] ** 2).sum(axis=0) + 1e-12)


def matrices(frames: Floats, scales: Floats) -> Floats:
    """Shape (n, 3, 4), from frames whose quaternions may have any length, and scales of shape (3, n) or (n,)."""
    w, x, y, z = frames[3:] * np.sqrt(2 / ((frames[3:] ** 2).sum(axis=0) + 1e-12))
    xx, yy, zz, xy, xz, yz, wx, wy, wz = x * x, y * y, z * z, x * y, x * z, y * z, w * x, w * y, w * z
    rows = (
        (1 - yy - zz, xy - wz, xz + wy, frames[0]),
        (xy + wz, 1 - xx - zz, yz - wx, frames[1]),
        (xz - wy, yz + wx, 1 - xx - yy, frames[2]),
    )
    result = np.array(rows, np.float32)
    result[:, :3] *= scales
    return result.transpose(2, 0, 1)


def matrices_of(parts: list[Part]) -> Floats:
    return matrices(frames_of(parts).T, np.array([part.scale for part in parts], np.float32).reshape(-1, 3).T)
