"""Appraisals, inscriptions and books."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple

from importer.codec import F64, I32, U16, Ascii, Count, Hex, When, Word

from .envelope import Message, action, event
from .fields import (
    BoolProperties,
    DamageTypeBits,
    DataIdProperties,
    EquipBits,
    ErrorId,
    FloatProperties,
    Guid,
    Int64Properties,
    IntProperties,
    Named,
    SkillId,
    StringProperties,
)


class ArmorProfile(NamedTuple):
    """Multipliers on the armour level."""

    slashing: float = 1.0
    piercing: float = 1.0
    bludgeoning: float = 1.0
    cold: float = 1.0
    fire: float = 1.0
    acid: float = 1.0
    nether: float = 1.0
    electric: float = 1.0


class Highlights(NamedTuple):
    """Which figures an enchantment has changed, and which of those for the better."""

    changed: U16
    improved: U16


class CreatureStats(NamedTuple):
    strength: int
    endurance: int
    quickness: int
    coordination: int
    focus: int
    willpower: int
    stamina: int
    mana: int
    max_stamina: int
    max_mana: int


@dataclass(slots=True)
class CreatureProfile:
    _flags: ClassVar = Word()
    health: int
    max_health: int
    stats: Annotated[CreatureStats | None, When(0x8)] = None
    highlights: Annotated[Highlights | None, When(0x1)] = None


class WeaponProfile(NamedTuple):
    damage_type: DamageTypeBits
    speed: int
    skill: SkillId
    damage: I32
    variance: F64 = 0.0
    damage_modifier: F64 = 1.0
    length: F64 = 0.0
    max_velocity: F64 = 0.0
    offense: F64 = 1.0
    velocity_estimated: int = 0


class HookProfile(NamedTuple):
    flags: Hex
    valid_locations: EquipBits
    ammo_type: Annotated[int, Named("AmmoType")]


@dataclass(slots=True)
class Page:
    author: Guid = 0
    author_name: str = ""
    author_account: str = ""
    _version: ClassVar = Word("0xFFFF0002")
    _has_text: ClassVar = Word()
    ignore_author: bool = False
    text: Annotated[str | None, When(1, "_has_text")] = None  # None until the page is asked for.


@action(0x00C8)
class IdentifyObject(Message):
    guid: Guid


@event(0x00C9)
class Appraisal(Message):
    guid: Guid
    _flags: ClassVar = Word()
    success: bool = True
    ints: Annotated[IntProperties, When(0x1)] = field(default_factory=dict)
    int64s: Annotated[Int64Properties, When(0x2000)] = field(default_factory=dict)
    bools: Annotated[BoolProperties, When(0x2)] = field(default_factory=dict)
    floats: Annotated[FloatProperties, When(0x4)] = field(default_factory=dict)
    strings: Annotated[StringProperties, When(0x8)] = field(default_factory=dict)
    data_ids: Annotated[DataIdProperties, When(0x1000)] = field(default_factory=dict)
    # The top bit marks an enchantment on the item, as against a spell that it casts.
    spells: Annotated[list[Annotated[Hex, Named("SpellId")]], When(0x10)] = field(default_factory=list)
    armor: Annotated[ArmorProfile | None, When(0x80)] = None
    creature: Annotated[CreatureProfile | None, When(0x100)] = None
    weapon: Annotated[WeaponProfile | None, When(0x20)] = None
    hook: Annotated[HookProfile | None, When(0x40)] = None
    armor_highlights: Annotated[Highlights | None, When(0x200)] = None
    weapon_highlights: Annotated[Highlights | None, When(0x800)] = None
    resist_highlights: Annotated[Highlights | None, When(0x400)] = None
    armor_levels: Annotated[list[int], Count("9"), When(0x4000)] = field(default_factory=list)  # By BodyPart.


@action(0x00BF)
class SetInscription(Message):
    guid: Guid
    text: Ascii


@action(0x00AA)
class ReadBook(Message):
    guid: Guid


@action(0x00AE)
class ReadPage(Message):
    guid: Guid
    index: I32


@action(0x00AB)
class WritePage(Message):
    guid: Guid
    index: I32
    text: Ascii


@action(0x00AC)
class AddPage(Message):
    guid: Guid


@action(0x00AD)
class DeletePage(Message):
    guid: Guid
    index: I32


@event(0x00B4)
class BookData(Message):
    guid: Guid
    max_pages: I32
    _pages_again: ClassVar = Word("max_pages", "i")
    max_characters: I32
    pages: list[Page]
    inscription: str = ""
    author: Guid = 0
    author_name: str = ""


@event(0x00B8)
class PageData(Message):
    guid: Guid
    index: I32
    page: Page


@event(0x00B5)
class PageWritten(Message):
    guid: Guid
    index: I32
    success: bool = True


@event(0x00B6)
class PageAdded(Message):
    guid: Guid
    index: I32
    success: bool = True


@event(0x00B7)
class PageDeleted(Message):
    guid: Guid
    index: I32
    success: bool = True


@event(0x01CB)
class AppraiseDone(Message):
    error: ErrorId = 0


@event(0x00C3)
class InscriptionResponse(Message):
    guid: Guid
    inscription: str
    scribe: Guid
    scribe_name: str
    scribe_account: str
