"""Animation: a pose for every part in every frame, how far each frame moves the object, and the hooks it fires."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

from importer.records.binary import Reader, Writer
from importer.records.fields import Hex
from importer.records.geometry import FRAME
from importer.records.hooks import Hook, read_hook, write_hook
from importer.records.packed import write_list

HAS_POS_FRAMES = 0x1


@dataclass(slots=True, eq=False)
class Animation:
    """The last axis of both arrays is x, y, z, then the quaternion's w, x, y, z."""

    id: Hex
    part_frames: NDArray[np.float32]  # (frames, parts, 7), relative to the object
    pos_frames: NDArray[np.float32] | None = None  # (frames, 7)
    hooks: dict[int, list[Hook]] = field(default_factory=dict)  # by frame, for the frames that have any
    flags: Hex = 0

    @property
    def frame_count(self) -> int:
        return len(self.part_frames)

    @property
    def part_count(self) -> int:
        return int(self.part_frames.shape[1])

    @classmethod
    def read(cls, reader: Reader) -> Self:
        animation_id, flags, part_count, frame_count = reader.u32s(4)
        pose_size = FRAME.size * part_count
        reader.fitting(frame_count, pose_size + 4)
        pos_frames = None
        if flags & HAS_POS_FRAMES:
            pos_frames = np.frombuffer(reader.take(FRAME.size * frame_count), "<f4").reshape(frame_count, 7)
        poses, hooks = [], {}
        for frame in range(frame_count):
            poses.append(reader.take(pose_size))
            if hook_count := reader.u32():
                hooks[frame] = [read_hook(reader) for _ in range(reader.fitting(hook_count, 8))]
        part_frames = np.frombuffer(b"".join(poses), "<f4").reshape(frame_count, part_count, 7)
        return cls(animation_id, part_frames, pos_frames, hooks, flags)

    def write(self, writer: Writer) -> None:
        flags = self.flags | HAS_POS_FRAMES * (self.pos_frames is not None)
        writer.u32s((self.id, flags, self.part_count, self.frame_count))
        if self.pos_frames is not None:
            writer.put(self.pos_frames.astype("<f4").tobytes())
        for frame, pose in enumerate(self.part_frames.astype("<f4")):
            writer.put(pose.tobytes())
            write_list(writer, self.hooks.get(frame, []), write_hook)
