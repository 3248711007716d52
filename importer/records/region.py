"""Region: the rules of the outdoor world. Its height table, calendar, sky, ambience, scenery and ground textures."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from construct import this

from importer.records.declared import Count, Declared, PaddedText, When
from importer.records.fields import F32, I32, U32, DataId, Hex
from importer.records.sky import GameTime, Sky

HAS_SOUNDS, HAS_SCENES, HAS_SKY, HAS_MISC = 0x1, 0x2, 0x10, 0x200


@dataclass(slots=True)
class LandDefs:
    blocks_long: I32 = 255
    blocks_wide: I32 = 255
    cell_length: F32 = 24.0
    cells_per_block: I32 = 8
    vertices_per_cell: I32 = 1
    max_object_height: F32 = 200.0
    sky_height: F32 = 1000.0
    road_width: F32 = 5.0
    heights: Annotated[list[F32], Count(256)] = field(default_factory=lambda: [2.0 * step for step in range(256)])


@dataclass(slots=True)
class AmbientSound:
    """A sound type of the group's SoundTable. With a base chance of 0 it plays without pause."""

    sound_type: U32
    volume: F32 = 1.0
    base_chance: F32 = 0.0
    min_rate: F32 = 0.0
    max_rate: F32 = 0.0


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

    code: U32
    texture_id: DataId


@dataclass(slots=True)
class TerrainTexture:
    terrain_type: U32
    texture_id: DataId
    tiling: U32 = 2
    max_brightness: U32 = 100
    min_brightness: U32 = 100
    max_saturation: U32 = 100
    min_saturation: U32 = 100
    max_hue: U32 = 0
    min_hue: U32 = 0
    detail_tiling: U32 = 1
    detail_texture_id: DataId = 0


@dataclass(slots=True)
class TextureMerge:
    kind: U32 = 0  # 1 would be palette shifting, which no known dat uses
    base_size: U32 = 1024
    corner_maps: list[AlphaMap] = field(default_factory=list)
    side_maps: list[AlphaMap] = field(default_factory=list)
    road_maps: list[AlphaMap] = field(default_factory=list)
    textures: list[TerrainTexture] = field(default_factory=list)


@dataclass(slots=True)
class RegionMisc:
    version: U32 = 1
    game_map_id: DataId = 0
    autotest_map_id: DataId = 0
    autotest_map_size: U32 = 0
    clear_cell_id: DataId = 0
    clear_monster_id: DataId = 0


@dataclass(slots=True)
class Region(Declared):
    """`parts` says which of the optional fields are stored; the others are None."""

    ID: ClassVar[int] = 0x13000000

    id: Hex = ID
    number: U32 = 1
    version: U32 = 3
    name: PaddedText = ""
    land: LandDefs = field(default_factory=LandDefs)
    time: GameTime = field(default_factory=GameTime)
    parts: Hex = HAS_SOUNDS | HAS_SCENES | HAS_SKY | HAS_MISC
    sky: Annotated[Sky | None, When(this.parts & HAS_SKY)] = field(default_factory=Sky)
    sounds: Annotated[list[Ambience] | None, When(this.parts & HAS_SOUNDS)] = field(default_factory=list)
    scene_types: Annotated[list[SceneType] | None, When(this.parts & HAS_SCENES)] = field(default_factory=list)
    terrain_types: list[TerrainType] = field(default_factory=list)
    texture_merge: TextureMerge = field(default_factory=TextureMerge)
    misc: Annotated[RegionMisc | None, When(this.parts & HAS_MISC)] = field(default_factory=RegionMisc)

    def scene_type(self, terrain_type: int, slot: int) -> SceneType | None:
        """What grows, and is heard, at a terrain vertex."""
        slots = self.terrain_types[terrain_type].scene_types if terrain_type < len(self.terrain_types) else []
        scene_types = self.scene_types or []
        return scene_types[slots[slot]] if slot < len(slots) and 0 <= slots[slot] < len(scene_types) else None
