"""The numbers that messages carry, by name. Fields hold plain ints, which compare equal to these.

Only values that acdream acts on are listed. Equipment locations are `importer.layout.equip.EquipMask`.
"""

from enum import IntEnum, IntFlag


class ItemType(IntFlag):
    MELEE_WEAPON = 0x1
    ARMOR = 0x2
    CLOTHING = 0x4
    JEWELRY = 0x8
    CREATURE = 0x10
    FOOD = 0x20
    MONEY = 0x40
    MISC = 0x80
    MISSILE_WEAPON = 0x100
    CONTAINER = 0x200
    USELESS = 0x400
    GEM = 0x800
    SPELL_COMPONENT = 0x1000
    WRITABLE = 0x2000
    KEY = 0x4000
    CASTER = 0x8000
    PORTAL = 0x10000
    LOCKABLE = 0x20000
    PROMISSORY_NOTE = 0x40000
    MANA_STONE = 0x80000
    SERVICE = 0x100000
    LIFESTONE = 0x10000000
    TINKERING_TOOL = 0x20000000
    TINKERING_MATERIAL = 0x40000000
    GAMEBOARD = 0x80000000


class ObjectFlag(IntFlag):
    OPENABLE = 0x1
    INSCRIBABLE = 0x2
    STUCK = 0x4
    PLAYER = 0x8
    ATTACKABLE = 0x10
    PLAYER_KILLER = 0x20
    HIDDEN_ADMIN = 0x40
    UI_HIDDEN = 0x80
    BOOK = 0x100
    VENDOR = 0x200
    DOOR = 0x1000
    CORPSE = 0x2000
    LIFESTONE = 0x4000
    FOOD = 0x8000
    HEALER = 0x10000
    LOCKPICK = 0x20000
    PORTAL = 0x40000
    ADMIN = 0x100000
    IMMUNE_CELL_RESTRICTIONS = 0x400000
    REQUIRES_PACK_SLOT = 0x800000
    RETAINED = 0x1000000
    PK_LITE = 0x2000000
    WIELD_ON_USE = 0x20000000
    WIELD_LEFT = 0x40000000


class PhysicsState(IntFlag):
    STATIC = 0x1
    ETHEREAL = 0x4
    REPORT_COLLISIONS = 0x8
    IGNORE_COLLISIONS = 0x10
    NO_DRAW = 0x20
    MISSILE = 0x40
    PUSHABLE = 0x80
    ALIGN_PATH = 0x100
    PATH_CLIPPED = 0x200
    GRAVITY = 0x400
    LIGHTING_ON = 0x800
    PARTICLE_EMITTER = 0x1000
    HIDDEN = 0x4000
    SCRIPTED_COLLISION = 0x8000
    HAS_PHYSICS_BSP = 0x10000
    INELASTIC = 0x20000
    HAS_DEFAULT_ANIM = 0x40000
    HAS_DEFAULT_SCRIPT = 0x80000
    CLOAKED = 0x100000
    EDGE_SLIDE = 0x400000
    FROZEN = 0x1000000


class Usable(IntFlag):
    """Where an object can be used from. The same bits shifted up by 16 say where its target may be."""

    NO = 0x1
    SELF = 0x2
    WIELDED = 0x4
    CONTAINED = 0x8
    VIEWED = 0x10
    REMOTE = 0x20
    NEVER_WALK = 0x40


class ContainerKind(IntEnum):
    ITEM = 0
    PACK = 1
    FOCUS = 2


class CombatUse(IntEnum):
    MELEE = 1
    MISSILE = 2
    AMMO = 3
    SHIELD = 4
    TWO_HANDED = 5


class ParentLocation(IntEnum):
    RIGHT_HAND = 1
    LEFT_HAND = 2
    SHIELD = 3
    BELT = 4
    QUIVER = 5
    LEFT_WEAPON = 8
    LEFT_UNARMED = 9


class MovementType(IntEnum):
    STATE = 0
    MOVE_TO_OBJECT = 6
    MOVE_TO_POSITION = 7
    TURN_TO_OBJECT = 8
    TURN_TO_HEADING = 9


class RadarColor(IntEnum):
    DEFAULT = 0
    BLUE = 1
    GOLD = 2
    WHITE = 3
    PURPLE = 4
    RED = 5
    PINK = 6
    GREEN = 7
    YELLOW = 8
    CYAN = 9
    BRIGHT_GREEN = 16


class RadarBehavior(IntEnum):
    NEVER = 1
    MOVING = 2
    ATTACKING = 3
    ALWAYS = 4


class ChatType(IntEnum):
    """What kind of line this is, which picks its colour."""

    BROADCAST = 0x0
    SPEECH = 0x2
    TELL = 0x3
    OUTGOING_TELL = 0x4
    SYSTEM = 0x5
    COMBAT = 0x6
    MAGIC = 0x7
    CHANNEL = 0x8
    CHANNEL_SEND = 0x9
    SOCIAL = 0xA
    SOCIAL_SEND = 0xB
    EMOTE = 0xC
    ADVANCEMENT = 0xD
    ABUSE = 0xE
    HELP = 0xF
    APPRAISAL = 0x10
    SPELLCASTING = 0x11
    ALLEGIANCE = 0x12
    FELLOWSHIP = 0x13
    WORLD_BROADCAST = 0x14
    COMBAT_ENEMY = 0x15
    COMBAT_SELF = 0x16
    RECALL = 0x17
    CRAFT = 0x18
    SALVAGING = 0x19
    ERROR = 0x1A
    GENERAL = 0x1B
    TRADE = 0x1C
    LFG = 0x1D
    ROLEPLAY = 0x1E
    ADMIN_TELL = 0x1F
    SOCIETY = 0x20


class Channel(IntEnum):
    ABUSE = 0x1
    ADMIN = 0x2
    AUDIT = 0x4
    HELP = 0x400
    FELLOWSHIP = 0x800
    VASSALS = 0x1000
    PATRON = 0x2000
    MONARCH = 0x4000
    CO_VASSALS = 0x1000000
    ALLEGIANCE_BROADCAST = 0x2000000
    FELLOWSHIP_BROADCAST = 0x4000000


class RoomType(IntEnum):
    ALLEGIANCE = 1
    GENERAL = 2
    TRADE = 3
    LFG = 4
    ROLEPLAY = 5
    SOCIETY = 6
    OLTHOI = 10


class ConfirmationType(IntEnum):
    SWEAR_ALLEGIANCE = 1
    ALTER_SKILL = 2
    ALTER_ATTRIBUTE = 3
    FELLOWSHIP = 4
    CRAFT = 5
    AUGMENTATION = 6
    YES_NO = 7


class CreateResult(IntEnum):
    OK = 1
    PENDING = 2
    NAME_IN_USE = 3
    NAME_BANNED = 4
    CORRUPT = 5
    DATABASE_DOWN = 6
    ADMIN_DENIED = 7


class Attribute(IntEnum):
    STRENGTH = 1
    ENDURANCE = 2
    QUICKNESS = 3
    COORDINATION = 4
    FOCUS = 5
    SELF = 6


class Vital(IntEnum):
    """The id of a vital's maximum. Its current level goes by the next id."""

    HEALTH = 1
    STAMINA = 3
    MANA = 5


class Training(IntEnum):
    INACTIVE = 0
    UNTRAINED = 1
    TRAINED = 2
    SPECIALIZED = 3


class Skill(IntEnum):
    MELEE_DEFENSE = 6
    MISSILE_DEFENSE = 7
    ARCANE_LORE = 14
    MAGIC_DEFENSE = 15
    MANA_CONVERSION = 16
    ITEM_TINKERING = 18
    ASSESS_PERSON = 19
    DECEPTION = 20
    HEALING = 21
    JUMP = 22
    LOCKPICK = 23
    RUN = 24
    ASSESS_CREATURE = 27
    WEAPON_TINKERING = 28
    ARMOR_TINKERING = 29
    MAGIC_ITEM_TINKERING = 30
    CREATURE_ENCHANTMENT = 31
    ITEM_ENCHANTMENT = 32
    LIFE_MAGIC = 33
    WAR_MAGIC = 34
    LEADERSHIP = 35
    LOYALTY = 36
    FLETCHING = 37
    ALCHEMY = 38
    COOKING = 39
    SALVAGING = 40
    TWO_HANDED_COMBAT = 41
    VOID_MAGIC = 43
    HEAVY_WEAPONS = 44
    LIGHT_WEAPONS = 45
    FINESSE_WEAPONS = 46
    MISSILE_WEAPONS = 47
    SHIELD = 48
    DUAL_WIELD = 49
    RECKLESSNESS = 50
    SNEAK_ATTACK = 51
    DIRTY_FIGHTING = 52
    SUMMONING = 54


class CombatMode(IntEnum):
    PEACE = 1
    MELEE = 2
    MISSILE = 4
    MAGIC = 8


class AttackHeight(IntEnum):
    HIGH = 1
    MEDIUM = 2
    LOW = 3


class BodyPart(IntEnum):
    HEAD = 0
    CHEST = 1
    ABDOMEN = 2
    UPPER_ARM = 3
    LOWER_ARM = 4
    HAND = 5
    UPPER_LEG = 6
    LOWER_LEG = 7
    FOOT = 8


class DamageType(IntFlag):
    SLASHING = 0x1
    PIERCING = 0x2
    BLUDGEONING = 0x4
    COLD = 0x8
    FIRE = 0x10
    ACID = 0x20
    ELECTRIC = 0x40
    HEALTH = 0x80
    STAMINA = 0x100
    MANA = 0x200
    NETHER = 0x400


class EnchantmentType(IntFlag):
    ATTRIBUTE = 0x1
    VITAL = 0x2
    INT = 0x4
    FLOAT = 0x8
    SKILL = 0x10
    SINGLE_STAT = 0x1000
    MULTIPLE_STAT = 0x2000
    MULTIPLICATIVE = 0x4000
    ADDITIVE = 0x8000
    ATTACK_SKILLS = 0x10000
    DEFENSE_SKILLS = 0x20000
    VITAE = 0x800000
    COOLDOWN = 0x1000000
    BENEFICIAL = 0x2000000
