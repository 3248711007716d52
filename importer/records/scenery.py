"""Scene: the trees and rocks that may be scattered around a terrain vertex, and the odds for each."""

from dataclasses import dataclass, field
from typing import Self

from importer.records.binary import Reader, Writer
from importer.records.fields import F32, U32, DataId, Hex
from importer.records.geometry import Frame
from importer.records.packed import Packed, read_list, write_list


@dataclass(slots=True)
class SceneObject(Packed):
    model_id: DataId
    base: Frame = field(default_factory=Frame)
    frequency: F32 = 1.0
    displace_x: F32 = 0.0
    displace_y: F32 = 0.0
    min_scale: F32 = 1.0
    max_scale: F32 = 1.0
    max_rotation: F32 = 0.0  # degrees
    min_slope: F32 = 0.0  # the ground normal's z
    max_slope: F32 = 1.0
    align: U32 = 0
    orient: U32 = 0
    weenie: U32 = 0  # if set, the server places this object


@dataclass(slots=True)
class Scene:
    id: Hex
    objects: list[SceneObject] = field(default_factory=list)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(reader.u32(), read_list(reader, SceneObject.read))

    def write(self, writer: Writer) -> None:
        writer.u32(self.id)
        write_list(writer, self.objects)
