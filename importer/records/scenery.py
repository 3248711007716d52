"""Scene: the trees and rocks that may be scattered around a terrain vertex, and the odds for each."""

from dataclasses import dataclass, field

from importer.codec import DataId, Hex
from importer.records.geometry import Frame


@dataclass(slots=True)
class SceneObject:
    model_id: DataId
    base: Frame = field(default_factory=Frame)
    frequency: float = 1.0
    displace_x: float = 0.0
    displace_y: float = 0.0
    min_scale: float = 1.0
    max_scale: float = 1.0
    max_rotation: float = 0.0  # degrees
    min_slope: float = 0.0  # the ground normal's z
    max_slope: float = 1.0
    align: int = 0
    orient: int = 0
    weenie: int = 0  # if set, the server places this object


@dataclass(slots=True)
class Scene:
    id: Hex
    objects: list[SceneObject] = field(default_factory=list)
