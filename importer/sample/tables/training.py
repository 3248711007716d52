"""Skills, vitals and experience. The 38 skills that survive at the end of retail keep their numbers."""

from itertools import accumulate

from importer.records.skills import ExperienceTable, Formula, Skill, SkillTable, VitalTable
from importer.sample.icon_ids import emblem_icon

STRENGTH, ENDURANCE, QUICKNESS, COORDINATION, FOCUS, SELF = range(1, 7)
COMBAT, OTHER, MAGIC = 1, 2, 3
NEVER = 999  # a cost that nobody can pay
_TINTS = {COMBAT: "red", OTHER: "teal", MAGIC: "purple"}
_NEEDS_TRAINING = {16, 21, 23, 31, 32, 33, 34, 37, 38, 39, 43, 50, 51, 52, 54}
_TOP_LEVEL = 275


def _of(divisor: int, first: int = 0, second: int = 0) -> Formula:
    return Formula(0, int(first > 0), int(second > 0), divisor, first, second)


# Number: name, category, emblem, cost to train, whole cost to specialize, formula, what it helps with.
_SKILLS = {
    6: ("Melee Defense", COMBAT, "shield", 10, 20, _of(3, QUICKNESS, COORDINATION), "evade blows"),
    7: ("Missile Defense", COMBAT, "arrows", 6, 10, _of(5, QUICKNESS, COORDINATION), "evade arrows"),
    14: ("Arcane Lore", MAGIC, "book", 4, 6, _of(3, FOCUS), "wake enchanted things"),
    15: ("Magic Defense", MAGIC, "shield", 0, 12, _of(7, FOCUS, SELF), "shrug off spells"),
    16: ("Mana Conversion", MAGIC, "drop", 6, 12, _of(6, FOCUS, SELF), "spend less mana"),
    18: ("Item Tinkering", OTHER, "gear", 2, NEVER, _of(2, FOCUS, COORDINATION), "improve odds and ends"),
    19: ("Assess Person", OTHER, "person", 2, 4, _of(1), "size up other people"),
    20: ("Deception", OTHER, "eye", 4, 6, _of(1), "keep your secrets"),
    21: ("Healing", OTHER, "kit", 6, 10, _of(3, FOCUS, COORDINATION), "bind wounds"),
    22: ("Jump", OTHER, "star", 0, 4, _of(2, STRENGTH, COORDINATION), "leap higher"),
    23: ("Lockpick", OTHER, "key", 6, 10, _of(3, COORDINATION, FOCUS), "do without keys"),
    24: ("Run", OTHER, "boots", 0, 4, _of(1, QUICKNESS), "get there sooner"),
    27: ("Assess Creature", OTHER, "monster", 4, 6, _of(1), "size up monsters"),
    28: ("Weapon Tinkering", OTHER, "sword", 4, NEVER, _of(2, FOCUS, STRENGTH), "improve weapons"),
    29: ("Armor Tinkering", OTHER, "helm", 4, NEVER, _of(2, FOCUS, ENDURANCE), "improve armor"),
    30: ("Magic Item Tinkering", OTHER, "ring", 4, NEVER, _of(1, FOCUS), "improve enchanted things"),
    31: ("Creature Enchantment", MAGIC, "person", 8, 16, _of(4, FOCUS, SELF), "strengthen or weaken the living"),
    32: ("Item Enchantment", MAGIC, "gem", 8, 16, _of(4, FOCUS, SELF), "enchant arms and open portals"),
    33: ("Life Magic", MAGIC, "heart", 12, 20, _of(4, FOCUS, SELF), "heal and protect"),
    34: ("War Magic", MAGIC, "flame", 16, 28, _of(4, FOCUS, SELF), "hurl the elements"),
    35: ("Leadership", OTHER, "people", 4, 6, _of(1), "get more from your vassals"),
    36: ("Loyalty", OTHER, "hand", 0, 2, _of(1), "give more to your patron"),
    37: ("Fletching", OTHER, "arrows", 4, 8, _of(3, COORDINATION, FOCUS), "make ammunition"),
    38: ("Alchemy", OTHER, "potion_red", 6, 12, _of(3, COORDINATION, FOCUS), "brew potions"),
    39: ("Cooking", OTHER, "bread", 4, 8, _of(3, COORDINATION, FOCUS), "make a meal"),
    40: ("Salvaging", OTHER, "hide", 0, NEVER, _of(1), "recover materials"),
    41: ("Two Handed Combat", COMBAT, "greatsword", 8, 16, _of(3, STRENGTH, COORDINATION), "swing great weapons"),
    43: ("Void Magic", MAGIC, "skull", 16, 28, _of(4, FOCUS, SELF), "curse and corrode"),
    44: ("Heavy Weapons", COMBAT, "axe", 6, 12, _of(3, STRENGTH, COORDINATION), "fight with heavy weapons"),
    45: ("Light Weapons", COMBAT, "sword", 4, 8, _of(3, STRENGTH, COORDINATION), "fight with light weapons"),
    46: ("Finesse Weapons", COMBAT, "dagger", 4, 8, _of(3, QUICKNESS, COORDINATION), "fight with nimble weapons"),
    47: ("Missile Weapons", COMBAT, "bow", 6, 12, _of(2, COORDINATION), "shoot and throw"),
    48: ("Shield", COMBAT, "bracers", 2, 4, _of(2, STRENGTH, COORDINATION), "get the best from a shield"),
    49: ("Dual Wield", COMBAT, "hand", 2, 4, _of(3, COORDINATION, COORDINATION), "fight with both hands"),
    50: ("Recklessness", COMBAT, "bolt", 4, 6, _of(3, STRENGTH, QUICKNESS), "trade safety for damage"),
    51: ("Sneak Attack", COMBAT, "cloak", 4, 6, _of(3, COORDINATION, QUICKNESS), "strike from behind"),
    52: ("Dirty Fighting", COMBAT, "gauntlets", 2, 4, _of(3, STRENGTH, COORDINATION), "hit where it is not allowed"),
    54: ("Summoning", MAGIC, "monster", 8, 12, _of(3, ENDURANCE, SELF), "call up an ally"),
}


def skill_table() -> SkillTable:
    table = SkillTable()
    for number, (name, category, emblem, trained, specialized, formula, use) in _SKILLS.items():
        icon_id = emblem_icon(emblem, _TINTS[category])
        min_level = 2 if number in _NEEDS_TRAINING else 1
        table.skills[number] = Skill(
            f"Helps you {use}.", name, icon_id, trained, specialized, category, 1, min_level, formula
        )
    return table


def vital_table() -> VitalTable:
    return VitalTable(health=_of(2, ENDURANCE), stamina=_of(1, ENDURANCE), mana=_of(1, SELF))


def _totals(top_rank: int, first_cost: int) -> list[int]:
    """Costs that grow by the same factor at each rank, to a total that only just fits 32 bits, as retail's do."""
    growth = (250_000_000 / first_cost) ** (1 / top_rank)
    return list(accumulate((round(first_cost * growth**rank) for rank in range(top_rank)), initial=0))


def experience_table() -> ExperienceTable:
    levels = range(_TOP_LEVEL + 1)
    return ExperienceTable(
        attributes=_totals(190, 110),
        vitals=_totals(196, 73),
        trained_skills=_totals(208, 58),
        specialized_skills=_totals(226, 23),
        levels=[max(0, ((level + 5) ** 5 - 6**5) // 9) for level in levels],
        skill_credits=[int(1 < level <= 10 or (level > 10 and level % 5 == 0)) for level in levels],
    )
