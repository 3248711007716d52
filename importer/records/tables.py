"""The lesser game tables: chat poses, contracts, name rules, and the lists that the game's own tools used."""

from dataclasses import dataclass, field
from itertools import chain
from typing import Annotated, ClassVar, Self

from importer.records.binary import Reader, Writer
from importer.records.declared import OLD_TABLE, TABLE, Declared, PaddedText, Text, WideText
from importer.records.fields import U16, U32, Hex
from importer.records.geometry import Position
from importer.records.packed import read_list, write_list
from importer.records.spells import read_swapped_text, write_swapped_text

MAX_MENU_DEPTH = 32


@dataclass(slots=True)
class Emote:
    mine: PaddedText
    others: PaddedText


@dataclass(slots=True)
class ChatPoseTable(Declared):
    ID: ClassVar[int] = 0x0E000007

    id: Hex = ID
    poses: Annotated[dict[PaddedText, PaddedText], OLD_TABLE] = field(default_factory=dict)  # typed word to pose
    emotes: Annotated[dict[PaddedText, Emote], OLD_TABLE] = field(default_factory=dict)  # pose to what is said


@dataclass(slots=True)
class MenuEntry:
    name: str
    weenie: int = 0
    children: list["MenuEntry"] = field(default_factory=list)

    @classmethod
    def read(cls, reader: Reader, depth: int = 1) -> Self:
        if depth > MAX_MENU_DEPTH:
            reader.fail(f"the menu is deeper than the limit of {MAX_MENU_DEPTH} levels")
        return cls(read_swapped_text(reader), reader.u32(), read_list(reader, lambda r: MenuEntry.read(r, depth + 1)))

    def write(self, writer: Writer) -> None:
        write_swapped_text(writer, self.name)
        writer.u32(self.weenie)
        write_list(writer, self.children)


@dataclass(slots=True)
class ObjectHierarchy(Declared):
    """The menu from which administrators created objects."""

    id: Hex
    root: MenuEntry


@dataclass(slots=True)
class BadDataTable(Declared):
    """Weenie classes that were withdrawn."""

    id: Hex
    weenies: Annotated[dict[U32, U32], OLD_TABLE]


@dataclass(slots=True)
class Contract:
    version: U32
    number: U32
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
class ContractTable(Declared):
    ID: ClassVar[int] = 0x0E00001D

    id: Hex
    contracts: Annotated[dict[U32, Contract], OLD_TABLE]


@dataclass(slots=True)
class TabooList:
    key: Hex
    unknown: U16
    patterns: list[Text]  # * matches anything


@dataclass(slots=True)
class TabooTable(Declared):
    id: Hex
    audiences: Annotated[dict[U32, TabooList], TABLE]


@dataclass(slots=True)
class NameRules:
    max_repeated_characters: U32
    max_vowels_in_a_row: U32
    vowel_within_first: U32
    vowel_within_every: U32
    extra_characters: WideText
    compound_letters: list[WideText]


@dataclass(slots=True)
class NameFilterTable(Declared):
    id: Hex
    languages: Annotated[dict[U32, NameRules], TABLE]


@dataclass(slots=True)
class QualityFilter:
    """Lists of property numbers, by the kind of property."""

    id: Hex
    ints: list[int]
    int64s: list[int]
    bools: list[int]
    floats: list[int]
    data_files: list[int]
    instances: list[int]
    strings: list[int]
    positions: list[int]
    attributes: list[int]
    vitals: list[int]
    skills: list[int]

    @classmethod
    def read(cls, reader: Reader) -> Self:
        filter_id = reader.u32()
        # Two groups, each with all of its counts before any of its lists.
        return cls(filter_id, *(reader.u32s(count) for group in (8, 3) for count in reader.u32s(group)))

    def write(self, writer: Writer) -> None:
        writer.u32(self.id)
        numbers = self.ints, self.int64s, self.bools, self.floats
        properties = (*numbers, self.data_files, self.instances, self.strings, self.positions)
        for group in properties, (self.attributes, self.vitals, self.skills):
            writer.u32s([*map(len, group), *chain(*group)])
