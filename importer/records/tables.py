"""The lesser game tables: chat poses, contracts, name rules, and the lists that the game's own tools used."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Self

from importer.codec import (
    HASH_TABLE,
    PLAIN,
    U16,
    Count,
    Hex,
    ListCodec,
    PaddedText,
    Reader,
    Text,
    Wide,
    Word,
    class_codec,
    writing,
)
from importer.records.geometry import Position
from importer.records.spells import SWAPPED_TEXT

MAX_MENU_DEPTH = 32


@dataclass(slots=True)
class Emote:
    mine: PaddedText
    others: PaddedText


@dataclass(slots=True)
class ChatPoseTable:
    ID: ClassVar[int] = 0x0E000007

    id: Hex = ID
    poses: dict[PaddedText, PaddedText] = field(default_factory=dict)  # typed word to pose
    emotes: dict[PaddedText, Emote] = field(default_factory=dict)  # pose to what is said


@dataclass(slots=True)
class MenuEntry:
    name: str
    weenie: int = 0
    children: "list[MenuEntry]" = field(default_factory=list)

    @classmethod
    def read(cls, reader: Reader, depth: int = 1) -> Self:
        if depth > MAX_MENU_DEPTH:
            reader.fail(f"the menu is deeper than the limit of {MAX_MENU_DEPTH} levels")
        name, weenie = reader.read(SWAPPED_TEXT), reader.u32()
        return cls(name, weenie, [MenuEntry.read(reader, depth + 1) for _ in range(reader.fitting(reader.u32()))])

    def write(self, out: bytearray) -> None:
        SWAPPED_TEXT.write(out, self.name)
        PLAIN[int].write(out, self.weenie)
        with writing("children"):
            ListCodec(class_codec(MenuEntry)).write(out, self.children)


@dataclass(slots=True)
class ObjectHierarchy:
    """The menu from which administrators created objects."""

    id: Hex
    root: MenuEntry


@dataclass(slots=True)
class BadDataTable:
    """Weenie classes that were withdrawn."""

    id: Hex
    weenies: dict[int, int]


@dataclass(slots=True)
class Contract:
    version: int
    number: int
    name: PaddedText
    description: PaddedText
    progress_description: PaddedText
    start_npc: PaddedText
    end_npc: PaddedText
    stamped_flag: PaddedText
    started_flag: PaddedText
    finished_flag: PaddedText
    progress_flag: PaddedText
    timer_flag: PaddedText
    repeat_time_flag: PaddedText
    start_npc_position: Position
    end_npc_position: Position
    quest_area: Position


@dataclass(slots=True)
class ContractTable:
    ID: ClassVar[int] = 0x0E00001D

    id: Hex
    contracts: dict[int, Contract]


@dataclass(slots=True)
class TabooList:
    key: Hex
    unknown: U16
    patterns: list[Text]  # * matches anything


@dataclass(slots=True)
class TabooTable:
    id: Hex
    audiences: Annotated[dict[int, TabooList], HASH_TABLE]


@dataclass(slots=True)
class NameRules:
    max_repeated_characters: int
    max_vowels_in_a_row: int
    vowel_within_first: int
    vowel_within_every: int
    extra_characters: Wide
    compound_letters: list[Wide]


@dataclass(slots=True)
class NameFilterTable:
    id: Hex
    languages: Annotated[dict[int, NameRules], HASH_TABLE]


@dataclass(slots=True)
class QualityFilter:
    """Lists of property numbers, by the kind of property."""

    id: Hex
    _ints: ClassVar = Word("len(ints)")
    _int64s: ClassVar = Word("len(int64s)")
    _bools: ClassVar = Word("len(bools)")
    _floats: ClassVar = Word("len(floats)")
    _data_files: ClassVar = Word("len(data_files)")
    _instances: ClassVar = Word("len(instances)")
    _strings: ClassVar = Word("len(strings)")
    _positions: ClassVar = Word("len(positions)")
    ints: Annotated[list[int], Count("_ints")]
    int64s: Annotated[list[int], Count("_int64s")]
    bools: Annotated[list[int], Count("_bools")]
    floats: Annotated[list[int], Count("_floats")]
    data_files: Annotated[list[int], Count("_data_files")]
    instances: Annotated[list[int], Count("_instances")]
    strings: Annotated[list[int], Count("_strings")]
    positions: Annotated[list[int], Count("_positions")]
    _attributes: ClassVar = Word("len(attributes)")
    _vitals: ClassVar = Word("len(vitals)")
    _skills: ClassVar = Word("len(skills)")
    attributes: Annotated[list[int], Count("_attributes")]
    vitals: Annotated[list[int], Count("_vitals")]
    skills: Annotated[list[int], Count("_skills")]
