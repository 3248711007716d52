"""Character creation: three invented peoples who share the sample's two bodies."""

from collections.abc import Sequence

from importer.records.chargen import (
    CharGen,
    EyeStrip,
    FaceStrip,
    Gear,
    Gender,
    HairStyle,
    Heritage,
    SkillCost,
    StartArea,
    Template,
)
from importer.records.geometry import Frame, Position
from importer.records.objdesc import ObjDesc, PartChange, TextureChange
from importer.sample.icon_ids import emblem_icon, item_icon

_HEAD = 16
_HAIR = TextureChange(_HEAD, 0x05000098, 0x050011FD)
_EYES, _NOSE, _MOUTH = 0x0500024C, 0x050002F5, 0x0500025C
_MALE_SETUP, _FEMALE_SETUP = 0x02000001, 0x0200004E
_ARCANE_LORE = 14
_EVERYONE_KNOWS = [_ARCANE_LORE, 15, 22, 24, 36, 40]


def _strips(default: int, textures: Sequence[int]) -> list[ObjDesc]:
    return [ObjDesc(texture_changes=[TextureChange(_HEAD, default, 0x05000000 | low)]) for low in textures]


def _gender(name: str, setup_id: int, sound_table_id: int, heads: Sequence[int], *faces: Sequence[int]) -> Gender:
    eyes, noses, mouths = faces
    icon_id = item_icon("person")
    return Gender(
        name,
        setup_id=setup_id,
        sound_table_id=sound_table_id,
        icon_id=icon_id,
        base_palette_id=0x0400007E,
        skin_pal_set_id=0x0F000001,
        script_table_id=0x34000004,
        motion_table_id=0x09000001,
        hair_pal_set_ids=list(range(0x0F000002, 0x0F000007)),
        hair_styles=[
            HairStyle(icon_id, changes=ObjDesc(texture_changes=[_HAIR], part_changes=[PartChange(_HEAD, head)]))
            for head in heads
        ],
        eye_palette_ids=[0x040002BD, 0x040004AE, 0x040004AF],
        eyes=[EyeStrip(icon_id, icon_id, changes, changes) for changes in _strips(_EYES, eyes)],
        noses=[FaceStrip(icon_id, changes) for changes in _strips(_NOSE, noses)],
        mouths=[FaceStrip(icon_id, changes) for changes in _strips(_MOUTH, mouths)],
        headgear=[Gear("Felt Cap", 0x10000009, 118)],
        shirts=[Gear("Linen Shirt", 0x10000001, 130)],
        pants=[Gear("Wool Trousers", 0x10000002, 127)],
        footwear=[Gear("Walking Boots", 0x10000007, 115)],
        clothing_colors=[2, 4, 8, 14, 9],
    )


def _genders() -> dict[int, Gender]:
    male_heads, female_heads = (0x01004803, 0x01004802, 0x01004806), (0x01004817, 0x010047F9, 0x0100481B)
    male_faces = (0x1136, 0x1110, 0x1113), (0x115F, 0x1173, 0x1155), (0x11C5, 0x11E8, 0x11E6)
    female_faces = (0x1057,), (0x1077, 0x1080, 0x1072), (0x1098, 0x108E, 0x10AF)
    return {
        1: _gender("Male", _MALE_SETUP, 0x20000001, male_heads, *male_faces),
        2: _gender("Female", _FEMALE_SETUP, 0x20000002, female_heads, *female_faces),
    }


def _templates() -> list[Template]:
    """As in retail, the first is the blank one, and the others spend every credit."""
    return [
        Template("Adventurer", emblem_icon("compass", "grey"), 1, trained_skills=_EVERYONE_KNOWS),
        Template(
            *("Sellsword", emblem_icon("sword", "red"), 6, 100, 60, 100, 50, 10, 10),
            trained_skills=[*_EVERYONE_KNOWS, 7, 21, 35],
            specialized_skills=[6, 44, 48],
        ),
        Template(
            *("Poacher", emblem_icon("bow", "green"), 2, 40, 40, 100, 100, 40, 10),
            trained_skills=[*_EVERYONE_KNOWS, 21, 27, 37, 23],
            specialized_skills=[6, 47],
        ),
        Template(
            *("Hedge Wizard", emblem_icon("flame", "purple"), 5, 40, 60, 10, 20, 100, 100),
            trained_skills=[*_EVERYONE_KNOWS, 16, 21, 33],
            specialized_skills=[34],
        ),
    ]


def character_creation() -> CharGen:
    arrival = Position(0xA9B40019, Frame((84.0, 7.1, 94.005)))
    peoples = {1: ("Valefolk", "green"), 2: ("Dunefolk", "yellow"), 3: ("Islefolk", "blue")}
    return CharGen(
        start_areas=[StartArea("The Upper Town", [arrival])],
        heritages={
            number: Heritage(
                name,
                emblem_icon("people", tint),
                _MALE_SETUP,
                primary_start_areas=[0],
                skill_costs=[SkillCost(_ARCANE_LORE, 0, 2)],
                templates=_templates(),
                genders=_genders(),
            )
            for number, (name, tint) in peoples.items()
        },
    )
