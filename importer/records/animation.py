"""Animation: a pose for every part in every frame, how far each frame moves the object, and the hooks it fires."""

from dataclasses import dataclass, field
from struct import Struct
from typing import Annotated, Self

import numpy as np
from numpy.typing import NDArray

from importer.codec import FieldError, Hex, JsonAs, ListCodec, Reader, codec_for, writing
from importer.records.hooks import AnyHook

HAS_POS_FRAMES = 0x1
_HEAD, _FRAME_SIZE = Struct("<4I"), 28
_HOOKS = ListCodec(codec_for(AnyHook))
_Row = tuple[float, float, float, float, float, float, float]


def _poses(frames: list[list[_Row]]) -> NDArray[np.float32]:
    if len(part_counts := {len(pose) for pose in frames}) > 1:
        raise FieldError("every frame must have the same number of parts")
    return np.array(frames, "<f4").reshape(len(frames), max(part_counts, default=0), 7)


_Poses = Annotated[NDArray[np.float32], JsonAs(list[list[_Row]], np.ndarray.tolist, _poses)]
_Track = Annotated[NDArray[np.float32], JsonAs(list[_Row], np.ndarray.tolist, lambda rows: _poses([rows])[0])]


@dataclass(slots=True, eq=False)
class Animation:
    """The last axis of both arrays is x, y, z, then the quaternion's w, x, y, z."""

    id: Hex
    part_frames: _Poses  # (frames, parts, 7), relative to the object
    pos_frames: _Track | None = None  # (frames, 7)
    hooks: dict[int, list[AnyHook]] = field(default_factory=dict)  # by frame, for the frames that have any
    flags: Hex = 0

    @property
    def frame_count(self) -> int:
        return len(self.part_frames)

    @property
    def part_count(self) -> int:
        return int(self.part_frames.shape[1])

    @classmethod
    def read(cls, reader: Reader) -> Self:
        animation_id, flags, part_count, frame_count = reader.unpack(_HEAD)
        pose_size = _FRAME_SIZE * part_count
        reader.fitting(frame_count, pose_size + 4)
        pos_frames = None
        if flags & HAS_POS_FRAMES:
            pos_frames = np.frombuffer(reader.take(_FRAME_SIZE * frame_count), "<f4").reshape(frame_count, 7)
        poses, hooks = [], {}
        for frame in range(frame_count):
            poses.append(reader.take(pose_size))
            if hook_count := reader.u32():
                reader.path = ["hooks", str(frame)]
                hooks[frame], reader.offset = _HOOKS.read_entries(hook_count, reader.data, reader.offset)
                reader.path = []
        part_frames = np.frombuffer(b"".join(poses), "<f4").reshape(frame_count, part_count, 7)
        return cls(animation_id, part_frames, pos_frames, hooks, flags)

    def write(self, out: bytearray) -> None:
        if stray := [frame for frame in self.hooks if not 0 <= frame < self.frame_count]:
            raise FieldError(f"there are only {self.frame_count} frames", f"hooks.{stray[0]}")
        flags = self.flags & ~HAS_POS_FRAMES | HAS_POS_FRAMES * (self.pos_frames is not None)
        out += _HEAD.pack(self.id, flags, self.part_count, self.frame_count)
        if self.pos_frames is not None:
            if len(self.pos_frames) != self.frame_count:
                raise FieldError(f"needs a length of {self.frame_count}, not {len(self.pos_frames)}", "pos_frames")
            out += self.pos_frames.astype("<f4").tobytes()
        for frame, pose in enumerate(self.part_frames.astype("<f4")):
            out += pose.tobytes()
            with writing(f"hooks.{frame}"):
                _HOOKS.write(out, self.hooks.get(frame, []))
