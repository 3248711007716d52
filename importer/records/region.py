"""Region: the rules of the outdoor world. Its height table, calendar, sky, ambience, scenery and ground textures."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from importer.codec import I32, Count, DataId, Hex, PaddedText, When
from importer.records.sky import GameTime, Sky

HAS_SOUNDS, HAS_SCENES, HAS_SKY, HAS_MISC = 0x1, 0x2, 0x10, 0x200


@dataclass(slots=True)
class LandDefs:
    blocks_long: I32 = 255
    blocks_wide: I32 = 255
    cell_length: float = 24.0
    cells_per_block: I32 = 8
    vertices_per_cell: I32 = 1
    max_object_height: float = 200.0
    sky_height: float = 1000.0
    road_width: float = 5.0
    heights: Annotated[list[float], Count("256")] = field(default_factory=lambda: [2.0 * step for step in range(256)])


@dataclass(slots=True)
class AmbientSound:
    """A sound type of the group's SoundTable. With a base chance of 0 it plays without pause."""

    sound_type: int
    volume: float = 1.0
    base_chance: float = 0.0
    min_rate: float = 0.0
    max_rate: float = 0.0


@dataclass(slots=True)
class Ambience:
    sound_table_id: DataId
    sounds: list[AmbientSound] = field(default_factory=list)


@dataclass(slots=True)
class SceneType:
    ambience: I32 = -1  # an index into Region.sounds, or -1
    scene_ids: list[DataId] = field(default_factory=list)


@dataclass(slots=True)
class TerrainType:
    name: PaddedText
    color: Hex = 0xFF000000
    scene_types: list[I32] = field(default_factory=list)  # by a vertex's scene slot: an index into Region.scene_types


@dataclass(slots=True)
class AlphaMap:
    """A blending mask, and the corners (SW 1, SE 2, NE 4, NW 8) that it covers as stored."""

    code: int
    texture_id: DataId


@dataclass(slots=True)
class TerrainTexture:
    terrain_type: int
    texture_id: DataId
    tiling: int = 2
    max_brightness: int = 100
    min_brightness: int = 100
    max_saturation: int = 100
    min_saturation: int = 100
    max_hue: int = 0
    min_hue: int = 0
    detail_tiling: int = 1
    detail_texture_id: DataId = 0


@dataclass(slots=True)
class TextureMerge:
    kind: int = 0  # 1 would be palette shifting, which no known dat uses
    base_size: int = 1024
    corner_maps: list[AlphaMap] = field(default_factory=list)
    side_maps: list[AlphaMap] = field(default_factory=list)
    road_maps: list[AlphaMap] = field(default_factory=list)
    textures: list[TerrainTexture] = field(default_factory=list)


@dataclass(slots=True)
class RegionMisc:
    version: int = 1
    game_map_id: DataId = 0
    autotest_map_id: DataId = 0
    autotest_map_size: int = 0
    clear_cell_id: DataId = 0
    clear_monster_id: DataId = 0


@dataclass(slots=True)
class Region:
    """`parts` says which of the optional fields are stored; writing sets its bits from those that are not None."""

    ID: ClassVar[int] = 0x13000000

    id: Hex = ID
    number: int = 1
    version: int = 3
    name: PaddedText = ""
    land: LandDefs = field(default_factory=LandDefs)
    time: GameTime = field(default_factory=GameTime)
    parts: Hex = HAS_SOUNDS | HAS_SCENES | HAS_SKY | HAS_MISC
    sky: Annotated[Sky | None, When(HAS_SKY, "parts")] = field(default_factory=Sky)
    sounds: Annotated[list[Ambience] | None, When(HAS_SOUNDS, "parts")] = field(default_factory=list)
    scene_types: Annotated[list[SceneType] | None, When(HAS_SCENES, "parts")] = field(default_factory=list)
    terrain_types: list[TerrainType] = field(default_factory=list)
    texture_merge: TextureMerge = field(default_factory=TextureMerge)
    misc: Annotated[RegionMisc | None, When(HAS_MISC, "parts")] = field(default_factory=RegionMisc)

    def scene_type(self, terrain_type: int, slot: int) -> SceneType | None:
        """What grows, and is heard, at a terrain vertex."""
        slots = self.terrain_types[terrain_type].scene_types if terrain_type < len(self.terrain_types) else []
        scene_types = self.scene_types or []
        return scene_types[slots[slot]] if slot < len(slots) and 0 <= slots[slot] < len(scene_types) else None
