"""SpellTable and SpellComponentTable. As stored, text has each byte's halves swapped, and keys a spell's formula."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, ClassVar, NamedTuple

from importer.codec import (
    F64,
    U8,
    UNBUCKETED_TABLE,
    DataId,
    Derived,
    FieldError,
    Hex,
    OnlyIf,
    Storage,
    Word,
    decode_text,
    encode_text,
    padded_text,
)
from importer.records.strings import string_key

ENCHANTMENT, PORTAL_SUMMON, FELLOW_ENCHANTMENT = 1, 7, 12  # the kinds of spell that store more
_FORMULA_SLOTS = 8
_SWAPPED = bytes((byte << 4 | byte >> 4) & 0xFF for byte in range(256))
_ENCHANTS = OnlyIf("kind in (1, 12)")

SWAPPED_TEXT = padded_text(
    lambda raw: decode_text(raw.translate(_SWAPPED)), lambda text: encode_text(text).translate(_SWAPPED)
)
SwappedText = Annotated[str, SWAPPED_TEXT]


@lru_cache(1)  # Reading or writing one spell needs its key several times.
def _formula_key(name: str, description: str) -> int:
    return string_key(name) % 0x12107680 + string_key(description) % 0xBEADCF45


def _scramble(components: list[int], name: str, description: str) -> tuple[int, ...]:
    if len(components) > _FORMULA_SLOTS or not all(0 <= component <= 0xFF for component in components):
        raise FieldError(f"a formula holds at most {_FORMULA_SLOTS} components, each from 0 to 255")
    key = _formula_key(name, description)
    return (*(component + key for component in components), *[0] * (_FORMULA_SLOTS - len(components)))


class StoredFormula(NamedTuple):
    """A formula's slots as they were read, and the text that they were scrambled with."""

    slots: tuple[int, int, int, int, int, int, int, int]
    name: str
    description: str

    def components(self) -> list[int]:
        # Text beyond ASCII upsets the key's high bits in a few retail spells, so only the low byte counts.
        key = _formula_key(self.name, self.description)
        return [slot - key & 0xFF for slot in self.slots if slot]

    def is_irregular(self) -> bool:
        return _scramble(self.components(), self.name, self.description) != self.slots


@dataclass(slots=True)
class Spell:
    COMPUTED: ClassVar = {"scrambled_formula": "components"}

    name: SwappedText
    description: SwappedText = ""
    school: int = 0  # 1 war, 2 life, 3 item, 4 creature, 5 void
    icon_id: DataId = 0
    category: int = 0
    flags: Hex = 0  # 1 resistable, 4 beneficial, 8 self-targeted
    base_mana: int = 0
    base_range: float = 0.0
    range_per_skill: float = 0.0
    power: int = 0
    economy_mod: float = 0.0
    formula_version: int = 0
    component_loss: float = 0.0
    kind: int = 0  # 1 enchantment, 2 projectile, 3 boost, 4 transfer, 5 to 8 portals, 9 dispel
    meta_spell: int = 0
    duration: Annotated[F64, _ENCHANTS] = 0.0
    degrade_modifier: Annotated[float, _ENCHANTS] = 0.0
    degrade_limit: Annotated[float, _ENCHANTS] = 0.0
    portal_lifetime: Annotated[F64, OnlyIf("kind == 7")] = 0.0
    _components: ClassVar = Word("self_.scrambled_formula", "I" * _FORMULA_SLOTS)
    components: Annotated[list[U8], Derived("None")] = field(default_factory=list)  # keys of the SpellComponentTable
    caster_effect: int = 0
    target_effect: int = 0
    fizzle_effect: int = 0
    recovery_interval: F64 = 0.0
    recovery_amount: float = 0.0
    display_order: int = 0
    target_type: Hex = 0  # a mask of item types; 0 needs no target
    mana_per_target: int = 0
    stored_formula: Annotated[
        StoredFormula | None,
        Derived("StoredFormula(_components, name, description)"),
        Storage(StoredFormula.is_irregular),
    ] = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        # Hashing the text of retail's 6,000 spells takes longer than reading them, so it waits for first use.
        if self.components is None:
            del self.components

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name != "components":
                raise AttributeError(f"'Spell' object has no attribute {name!r}")
            self.components = self.stored_formula.components()
            return self.components

    @property
    def scrambled_formula(self) -> tuple[int, ...]:
        """What is stored for the present name, description and components."""
        plain, stored = (self.components, self.name, self.description), self.stored_formula
        if stored and (stored.components(), stored.name, stored.description) == plain:
            return stored.slots
        return _scramble(*plain)


_Tiers = Annotated[dict[int, list[int]], UNBUCKETED_TABLE]


@dataclass(slots=True)
class SpellTable:
    ID: ClassVar[int] = 0x0E00000E

    id: Hex = ID
    spells: dict[int, Spell] = field(default_factory=dict)
    # Spells by equipment set, then by tier. The game takes both counts as wider than 16 bits.
    sets: Annotated[dict[int, _Tiers], UNBUCKETED_TABLE] = field(default_factory=dict)


@dataclass(slots=True)
class SpellComponent:
    name: SwappedText
    category: int = 0
    icon_id: DataId = 0
    kind: int = 0  # 1 scarab, 2 herb, 3 powder, 4 potion, 5 talisman, 6 taper, 7 pea
    gesture: Hex = 0x80000000
    time: float = 0.0
    syllables: SwappedText = ""
    destruction_modifier: float = 1.0


@dataclass(slots=True)
class SpellComponentTable:
    ID: ClassVar[int] = 0x0E00000F

    id: Hex = ID
    components: dict[int, SpellComponent] = field(default_factory=dict)
