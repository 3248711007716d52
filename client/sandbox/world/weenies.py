"""The classes in which `catalog` describes weenies, spawns and spells."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Role = Literal[
    "item", "pack", "key", "food", "book", "sign", "door", "chest", "corpse", "lifestone",
    "portal", "person", "vendor", "player", "monster", "projectile", "warden",
    "house", "slumlord", "storage", "hook", "chess_board", "chess_piece", "barber",
]  # fmt: skip


class SpawnPoint(NamedTuple):
    """A cell, a landblock-relative point, and a heading in degrees clockwise from north."""

    cell: int
    x: float
    y: float
    z: float
    heading: float = 0.0


@dataclass(frozen=True, slots=True)
class Outfit:
    """Changes to a human, applied in order over `catalog.HUMAN_PALETTE`. Ids are whole."""

    parts: tuple[tuple[int, int], ...] = ()  # part, GfxObj
    textures: tuple[tuple[int, int, int], ...] = ()  # part, old, new
    palettes: tuple[tuple[int, int, int], ...] = ()  # palette, offset and length in eights


@dataclass(frozen=True, slots=True)
class Weenie:
    """A weenie class. Zero means absent; value and burden are those of one unit of a stack."""

    name: str
    weenie_class: int
    setup: int
    icon: int
    item_type: int
    role: Role = "item"
    description: str = ""
    plural: str | None = None
    object_flags: int = 0x12
    physics_state: int = 0x414
    motion_table: int = 0
    sound_table: int = 0x20000014
    effect_table: int = 0x3400002B
    scale: float = 1.0
    usable: int = 1
    use_radius: float = 0.0
    target_type: int = 0
    value: int = 0
    burden: int = 0
    max_stack: int = 0
    item_slots: int = 0
    pack_slots: int = 0
    valid_locations: int = 0
    coverage: int = 0
    combat_use: int = 0
    ammo_type: int = 0
    damage: int = 0
    armor_level: int = 0
    required_level: int = 0
    mana: tuple[int, int] | None = None  # What is left, and the most.
    material: int = 0
    workmanship: float = 0.0
    structure: int = 0
    max_structure: int = 0
    hook_type: int = 0  # The kinds of hook that take it, or the kind that it is.
    hook_item_types: int = 0
    restores: tuple[Literal["health", "stamina", "mana"], int] | None = None
    level: int = 0
    health: int = 0
    face: Outfit = Outfit()
    worn: dict[int, Outfit] = field(default_factory=dict, compare=False)  # by the wearer's setup


class Stack(NamedTuple):
    weenie: Weenie
    amount: int = 1


@dataclass(frozen=True, slots=True)
class Spawn:
    """One object placed in the world."""

    guid: int
    weenie: Weenie
    place: SpawnPoint
    amount: int = 1
    is_open: bool = False
    key: Weenie | None = None  # locked until this is used on it
    wears: tuple[Weenie, ...] = ()  # innermost first, then what is held
    contents: tuple[Stack, ...] = ()  # of a chest, a vendor's stock or a monster's corpse
    words: tuple[str, ...] = ()  # a person's replies or a book's pages
    destination: SpawnPoint | None = None


class SandboxSpell(NamedTuple):
    id: int
    name: str
    kind: Literal["heal", "buff", "bolt"]
    mana: int
    amount: int
    gesture: int  # a motion command
    effect: int  # a key of the target's effect table
    projectile: Weenie | None = None
    stat_type: int = 0
    stat_key: int = 0
