"""CharGen: the choices offered when a character is made. Servers check a new character against the same table."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from importer.codec import COMPACT, HASH_TABLE, I32, Bool8, DataId, Hex, Text
from importer.records.geometry import Position
from importer.records.objdesc import ObjDesc


@dataclass(slots=True)
class StartArea:
    name: Text
    locations: Annotated[list[Position], COMPACT] = field(default_factory=list)


@dataclass(slots=True)
class SkillCost:
    """What one heritage pays for a skill, in place of the SkillTable's costs."""

    skill: int
    trained_cost: I32
    specialized_cost: I32  # on top of training


@dataclass(slots=True)
class Template:
    """A profession: attributes and skills to start from."""

    name: Text
    icon_id: DataId = 0
    title: int = 0
    strength: int = 10
    endurance: int = 10
    coordination: int = 10
    quickness: int = 10
    focus: int = 10
    willpower: int = 10  # shown as "Self"
    trained_skills: Annotated[list[int], COMPACT] = field(default_factory=list)
    specialized_skills: Annotated[list[int], COMPACT] = field(default_factory=list)


@dataclass(slots=True)
class HairStyle:
    icon_id: DataId = 0
    bald: Bool8 = False
    alternate_setup_id: DataId = 0
    changes: ObjDesc = field(default_factory=ObjDesc)


@dataclass(slots=True)
class EyeStrip:
    icon_id: DataId = 0
    bald_icon_id: DataId = 0
    changes: ObjDesc = field(default_factory=ObjDesc)
    bald_changes: ObjDesc = field(default_factory=ObjDesc)


@dataclass(slots=True)
class FaceStrip:
    icon_id: DataId = 0
    changes: ObjDesc = field(default_factory=ObjDesc)


@dataclass(slots=True)
class Gear:
    name: Text
    clothing_table_id: DataId = 0
    weenie: int = 0


@dataclass(slots=True)
class Gender:
    name: Text
    scale: int = 100  # per cent
    setup_id: DataId = 0
    sound_table_id: DataId = 0
    icon_id: DataId = 0
    base_palette_id: DataId = 0
    skin_pal_set_id: DataId = 0
    script_table_id: DataId = 0
    motion_table_id: DataId = 0
    combat_table_id: DataId = 0
    changes: ObjDesc = field(default_factory=ObjDesc)
    hair_pal_set_ids: Annotated[list[DataId], COMPACT] = field(default_factory=list)
    hair_styles: Annotated[list[HairStyle], COMPACT] = field(default_factory=list)
    eye_palette_ids: Annotated[list[DataId], COMPACT] = field(default_factory=list)
    eyes: Annotated[list[EyeStrip], COMPACT] = field(default_factory=list)
    noses: Annotated[list[FaceStrip], COMPACT] = field(default_factory=list)
    mouths: Annotated[list[FaceStrip], COMPACT] = field(default_factory=list)
    headgear: Annotated[list[Gear], COMPACT] = field(default_factory=list)
    shirts: Annotated[list[Gear], COMPACT] = field(default_factory=list)
    pants: Annotated[list[Gear], COMPACT] = field(default_factory=list)
    footwear: Annotated[list[Gear], COMPACT] = field(default_factory=list)
    clothing_colors: Annotated[list[int], COMPACT] = field(default_factory=list)  # palette templates


@dataclass(slots=True)
class Heritage:
    name: Text
    icon_id: DataId = 0
    setup_id: DataId = 0
    environment_setup_id: DataId = 0
    attribute_credits: int = 330
    skill_credits: int = 52
    primary_start_areas: Annotated[list[I32], COMPACT] = field(default_factory=list)
    secondary_start_areas: Annotated[list[I32], COMPACT] = field(default_factory=list)
    skill_costs: Annotated[list[SkillCost], COMPACT] = field(default_factory=list)
    templates: Annotated[list[Template], COMPACT] = field(default_factory=list)
    genders: Annotated[dict[I32, Gender], HASH_TABLE] = field(default_factory=dict)  # 1 male, 2 female


@dataclass(slots=True)
class CharGen:
    ID: ClassVar[int] = 0x0E000002

    id: Hex = ID
    repeated_id: Hex = ID
    start_areas: Annotated[list[StartArea], COMPACT] = field(default_factory=list)
    heritages: Annotated[dict[int, Heritage], HASH_TABLE] = field(default_factory=dict)
