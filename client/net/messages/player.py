"""The player's own description, and changes to attributes, vitals, skills, options and shortcuts."""

import struct
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple

from importer.codec import F64, I32, U8, U16, After, Codec, Count, Hex, Rest, When, Word
from importer.errors import FormatError

from .envelope import Message, action, event, server_message
from .fields import (
    AttributeId,
    BoolProperties,
    DataIdProperties,
    EquipBits,
    FloatProperties,
    Guid,
    GuidProperties,
    Int64Properties,
    IntProperties,
    Named,
    SkillId,
    SpellId,
    SpellId16,
    StringProperties,
    VitalId,
)
from .inventory import ContentEntry
from .magic import Enchantment
from .movement import Position


@dataclass(slots=True)
class AttributeRecord:
    ranks: int = 0
    base: int = 10
    experience: int = 0


@dataclass(slots=True)
class VitalRecord:
    ranks: int = 0
    base: int = 0
    experience: int = 0
    current: int = 0


@dataclass(slots=True)
class SkillRecord:
    ranks: U16 = 0
    _version: ClassVar = Word("1", "H")
    training: Annotated[int, Named("SkillAdvancementClass")] = 1
    experience: int = 0
    bonus: int = 0
    last_resistance: int = 0
    last_used: F64 = 0.0


@dataclass(slots=True)
class EnchantmentRegistry:
    _flags: ClassVar = Word()
    multiplicative: Annotated[list[Enchantment], When(0x1)] = field(default_factory=list)
    additive: Annotated[list[Enchantment], When(0x2)] = field(default_factory=list)
    cooldowns: Annotated[list[Enchantment], When(0x8)] = field(default_factory=list)
    vitae: Annotated[Enchantment | None, When(0x4)] = None


class Shortcut(NamedTuple):
    slot: int
    guid: Guid
    spell: SpellId16 = 0
    layer: U16 = 0


@dataclass(slots=True)
class OptionQualities:
    """Retail's GenericQualitiesData: options kept by number."""

    _flags: ClassVar = Word()
    ints: Annotated[dict[int, I32], When(0x1)] = field(default_factory=dict)
    bools: Annotated[dict[int, bool], When(0x2)] = field(default_factory=dict)
    floats: Annotated[dict[int, F64], When(0x4)] = field(default_factory=dict)
    strings: Annotated[dict[int, str], When(0x8)] = field(default_factory=dict)


class WornEntry(NamedTuple):
    guid: Guid
    location: EquipBits
    coverage: Annotated[Hex, Named("CoverageMask")] = 0


def _lists_end_message(words: tuple[int, ...], start: int) -> bool:
    worn = start + 1 + 2 * words[start]
    if worn >= len(words) or worn + 1 + 3 * words[worn] != len(words):
        return False
    guids = words[start + 1 : worn : 2] + words[worn + 1 :: 3]
    return all(guid >= 0x50000000 for guid in guids) and all(kind <= 2 for kind in words[start + 2 : worn : 2])


def _read_window_layout(data: bytes, at: int) -> tuple[bytes, int]:
    """ACE replays what a retail client last saved, with no length. It ends where the two last lists first fit."""
    start = at + (len(data) - at) % 4
    words = struct.unpack_from(f"<{max(len(data) - start, 0) // 4}I", data, start)
    for index in range(len(words)):
        if _lists_end_message(words, index):
            return data[at : start + 4 * index], start + 4 * index
    raise FormatError("no inventory follows the saved window layout", at)


_WindowLayout = Annotated[bytes, Codec(_read_window_layout, bytearray.extend)]
_SpellBars = Annotated[list[list[SpellId]], Count("8")]


@event(0x0013)
class PlayerDescription(Message):
    _flags: ClassVar = Word()
    weenie_type: Annotated[int, Named("WeenieType")] = 10
    ints: Annotated[IntProperties, When(0x1)] = field(default_factory=dict)
    int64s: Annotated[Int64Properties, When(0x80)] = field(default_factory=dict)
    bools: Annotated[BoolProperties, When(0x2)] = field(default_factory=dict)
    floats: Annotated[FloatProperties, When(0x4)] = field(default_factory=dict)
    strings: Annotated[StringProperties, When(0x10)] = field(default_factory=dict)
    data_ids: Annotated[DataIdProperties, When(0x8)] = field(default_factory=dict)
    guids: Annotated[GuidProperties, When(0x40)] = field(default_factory=dict)
    positions: Annotated[dict[Annotated[int, Named("PositionType")], Position], When(0x20)] = field(
        default_factory=dict
    )
    _sections: ClassVar = Word("0x3")
    _has_health: ClassVar = Word("1")
    _attribute_mask: ClassVar = Word("0x1FF")
    # In the order of the Attribute ids, which has quickness before coordination.
    attributes: Annotated[list[AttributeRecord], Count("6")] = field(
        default_factory=lambda: [AttributeRecord() for _ in range(6)]
    )
    vitals: Annotated[list[VitalRecord], Count("3")] = field(default_factory=lambda: [VitalRecord() for _ in range(3)])
    skills: dict[SkillId, SkillRecord] = field(default_factory=dict)
    spells: Annotated[dict[SpellId, float], When(0x100, "_sections")] = field(default_factory=dict)
    enchantments: Annotated[EnchantmentRegistry, When(0x200, "_sections")] = field(default_factory=EnchantmentRegistry)
    _options: ClassVar = Word("0x460")
    options1: Annotated[Hex, Named("CharacterOptions1")] = 0x50C4A54A
    shortcuts: Annotated[list[Shortcut], When(0x1, "_options")] = field(default_factory=list)
    spell_bars: _SpellBars = field(default_factory=lambda: [[] for _ in range(8)])
    desired_components: Annotated[dict[int, int], When(0x8, "_options")] = field(default_factory=dict)
    spellbook_filter: Hex = 0x3FFF
    options2: Annotated[Hex, Named("CharacterOptions2")] = 0x00948700
    window_layout: Annotated[_WindowLayout, When(0x200, "_options")] = b""
    inventory: list[ContentEntry] = field(default_factory=list)
    equipped: list[WornEntry] = field(default_factory=list)
    timestamp_format: Annotated[str | None, When(0x80, "_options"), After("options2")] = None
    qualities: Annotated[OptionQualities | None, When(0x100, "_options"), After("timestamp_format")] = None


@server_message(0x02E3)
class UpdateAttribute(Message):
    seq: U8
    attribute: AttributeId
    record: AttributeRecord


@server_message(0x02E7)
class UpdateVital(Message):
    seq: U8
    vital: VitalId
    record: VitalRecord


@server_message(0x02E9)
class UpdateVitalLevel(Message):
    """`vital` is one more than the Vital: 2, 4 or 6."""

    seq: U8
    vital: VitalId
    value: int


@server_message(0x02DD)
class UpdateSkill(Message):
    seq: U8
    skill: SkillId
    record: SkillRecord


@server_message(0x02DF)
class UpdateSkillRanks(Message):
    seq: U8
    skill: SkillId
    ranks: int


@action(0x0044)
class RaiseVital(Message):
    vital: VitalId
    experience: int


@action(0x0045)
class RaiseAttribute(Message):
    attribute: AttributeId
    experience: int


@action(0x0046)
class RaiseSkill(Message):
    skill: SkillId
    experience: int


@action(0x0047)
class TrainSkill(Message):
    skill: SkillId
    credits: I32


@action(0x0005)
class SetOption(Message):
    option: Annotated[int, Named("CharacterOption")]
    on: bool


@action(0x01A1)
class SaveOptions(Message):
    """All of a character's options, as `PlayerDescription` returns them. `window_layout` is `GameplayOptions`."""

    _flags: ClassVar = Word("0x460")
    options1: Annotated[Hex, Named("CharacterOptions1")] = 0x50C4A54A
    shortcuts: Annotated[list[Shortcut], When(0x1)] = field(default_factory=list)
    spell_bars: _SpellBars = field(default_factory=lambda: [[] for _ in range(8)])
    desired_components: Annotated[dict[int, int], When(0x8)] = field(default_factory=dict)
    spellbook_filter: Hex = 0x3FFF
    options2: Annotated[Hex, Named("CharacterOptions2")] = 0x00948700
    timestamp_format: Annotated[str | None, When(0x80)] = None
    qualities: Annotated[OptionQualities | None, When(0x100)] = None
    window_layout: Annotated[Rest, When(0x200)] = b""


@action(0x019C)
class AddShortcut(Message):
    shortcut: Shortcut


@action(0x019D)
class RemoveShortcut(Message):
    slot: int


@action(0x002C)
class SetTitle(Message):
    title: Annotated[int, Named("CharacterTitle")]


@event(0x0029)
class Titles(Message):
    _version: ClassVar = Word("1")
    title: Annotated[int, Named("CharacterTitle")]
    titles: list[Annotated[int, Named("CharacterTitle")]]


@event(0x002B)
class TitleGranted(Message):
    title: Annotated[int, Named("CharacterTitle")]
    displayed: bool = False


@action(0x01C2)
class QueryAge(Message):
    guid: Guid = 0


@event(0x01C3)
class QueryAgeResponse(Message):
    """The name is empty for the player's own age."""

    name: str
    age: str


@action(0x01C4)
class QueryBirth(Message):
    guid: Guid = 0


@server_message(0x02E1)
class UpdateSkillTraining(Message):
    seq: U8
    skill: SkillId
    training: Annotated[int, Named("SkillAdvancementClass")]


@server_message(0x02E5)
class UpdateAttributeLevel(Message):
    seq: U8
    attribute: AttributeId
    value: int


@server_message(0x02DE)
class PublicUpdateSkill(Message):
    seq: U8
    guid: Guid
    skill: SkillId
    record: SkillRecord


@server_message(0x02E0)
class PublicUpdateSkillRanks(Message):
    seq: U8
    guid: Guid
    skill: SkillId
    ranks: int


@server_message(0x02E2)
class PublicUpdateSkillTraining(Message):
    seq: U8
    guid: Guid
    skill: SkillId
    training: Annotated[int, Named("SkillAdvancementClass")]


@server_message(0x02E4)
class PublicUpdateAttribute(Message):
    seq: U8
    guid: Guid
    attribute: AttributeId
    record: AttributeRecord


@server_message(0x02E6)
class PublicUpdateAttributeLevel(Message):
    seq: U8
    guid: Guid
    attribute: AttributeId
    value: int


@server_message(0x02E8)
class PublicUpdateVital(Message):
    seq: U8
    guid: Guid
    vital: VitalId
    record: VitalRecord


@server_message(0x02EA)
class PublicUpdateVitalLevel(Message):
    seq: U8
    guid: Guid
    vital: VitalId
    value: int
