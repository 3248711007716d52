"""What an appraisal says of an item, as lines of text."""

from collections.abc import Iterator

from client.game.appraisal.equipment_sets import set_name
from client.game.appraisal.requirements import requirement_lines
from client.game.names import NameLookup, damage_words, species_name
from client.net import messages as m
from client.net.messages import FloatProperty as Float
from client.net.messages import IntProperty as Int

_ENCHANTED = 0x80000000
_PROTECTION = ((0.0, "none"), (0.4, "poor"), (0.8, "below average"), (1.2, "average"), (1.6, "above average"))
_AMOUNTS = {
    Int.ARMOR_LEVEL: "Armor level",
    Int.ELEMENTAL_DAMAGE: "Elemental damage",
    Int.CLEAVING: "Targets cleaved",
    Int.BOOST_VALUE: "Restores",
    Int.RESIST_LOCKPICK: "Lock strength",
    Int.MIN_LEVEL: "Lowest level",
    Int.MAX_LEVEL: "Highest level",
}
_FACTORS = {
    Float.WEAPON_DEFENSE: "Melee defense",
    Float.MISSILE_DEFENSE: "Missile defense",
    Float.MAGIC_DEFENSE: "Magic defense",
    Float.HEALING_KIT: "Healing",
}
_RATINGS = {
    370: "damage", 371: "damage resistance", 372: "critical", 373: "critical resistance", 374: "critical damage",
    375: "critical damage resistance", 376: "healing boost", 377: "nether resistance", 378: "life resistance",
    379: "vitality", 383: "PK damage", 384: "PK damage resistance", 388: "overpower", 389: "overpower resistance",
}  # fmt: skip
_IMBUE_KEYS = Int.IMBUES, *range(Int.MORE_IMBUES, Int.MORE_IMBUES + 4)
_IMBUES = {
    0x1: "Critical Strike", 0x2: "Crippling Blow", 0x4: "Armor Rending", 0x8: "Slash Rending", 0x10: "Pierce Rending",
    0x20: "Bludgeon Rending", 0x40: "Acid Rending", 0x80: "Cold Rending", 0x100: "Lightning Rending",
    0x200: "Fire Rending", 0x400: "+1 Melee Defense", 0x800: "+1 Missile Defense", 0x1000: "+1 Magic Defense",
    0x4000: "Nether Rending", 0x20000000: "Magic Absorbing", 0x40000000: "Always Critical", 0x80000000: "Phantasmal",
}  # fmt: skip
_POWERS = {
    Float.CRITICAL_FREQUENCY: "Biting Strike",
    Float.CRITICAL_MULTIPLIER: "Crushing Blow",
    Float.IGNORE_ARMOR: "Armor Cleaving",
    Float.ABSORB_MAGIC: "Magic Absorbing",
}
_FIXED_STEPS, _DOUBLED_FIRST_STEP = 1, 3
_MOST_ITEM_LEVELS = 100


def item_lines(names: NameLookup, answer: m.Appraisal) -> Iterator[str]:
    yield from _amounts(answer, {Int.VALUE: "Value", Int.BURDEN: "Burden"})
    yield from _crafting(names, answer)
    yield from _amounts(answer, _AMOUNTS)
    yield from _in_combat(names, answer)
    yield from _powers(names, answer)
    yield from _level(answer)
    yield from requirement_lines(names, answer)
    yield from _magic(names, answer)
    if destination := answer.strings.get(m.StringProperty.PORTAL_DESTINATION):
        yield f"Destination: {destination}"
    traits = {
        "Locked": answer.bools.get(m.BoolProperty.LOCKED),
        "Attuned": answer.ints.get(Int.ATTUNED),
        "Bonded": answer.ints.get(Int.BONDED, 0) > 0,
        "Retained": answer.bools.get(m.BoolProperty.RETAINED),
    }
    if any(traits.values()):
        yield ", ".join(trait for trait, held in traits.items() if held)


def _amounts(answer: m.Appraisal, labels: dict[Int, str]) -> Iterator[str]:
    return (f"{label}: {answer.ints[key]:,}" for key, label in labels.items() if answer.ints.get(key, 0) > 0)


def _bonus(name: str, factor: float) -> Iterator[str]:
    if factor and abs(factor - 1) > 0.001:
        yield f"{name} bonus: {round(100 * (factor - 1), 1):+g}%"


def _crafting(names: NameLookup, answer: m.Appraisal) -> Iterator[str]:
    ints, materials = answer.ints, names.materials
    if material := materials.get(ints.get(Int.MATERIAL, 0)):
        yield f"Material: {material}"
    # A bag of salvage holds the sum over the items that went into it.
    sources = max(ints.get(Int.ITEMS_SALVAGED, 1), 1)
    if workmanship := ints.get(Int.WORKMANSHIP):
        yield f"Workmanship: {workmanship / sources:.3g}" + (f", from {sources} items" if sources > 1 else "")
    if (count := ints.get(Int.GEM_COUNT)) and (gem := materials.get(ints.get(Int.GEM_MATERIAL, 0))):
        yield f"Gems: {count} {gem}"
    yield from _amounts(answer, {Int.STRUCTURE: "Uses left", Int.TIMES_TINKERED: "Times tinkered"})
    for label, key in ("Last tinkered by", m.StringProperty.TINKERER), ("Imbued by", m.StringProperty.IMBUER):
        if name := answer.strings.get(key):
            yield f"{label}: {name}"


def _in_combat(names: NameLookup, answer: m.Appraisal) -> Iterator[str]:
    if answer.armor:
        for kind, factor in answer.armor._asdict().items():
            word = next((word for limit, word in _PROTECTION if factor <= limit + 1e-6), "excellent")
            yield f"Against {kind}: {word} ({answer.ints.get(Int.ARMOR_LEVEL, 0) * factor:.0f})"
    if weapon := answer.weapon:
        if weapon.skill:
            yield f"Skill: {names.skill(weapon.skill)}"
        if weapon.damage:
            least = weapon.damage * (1 - weapon.variance)
            yield f"Damage: {least:.4g}-{weapon.damage} {damage_words(weapon.damage_type)}".strip()
        yield f"Speed: {weapon.speed}"
        yield from _bonus("Damage", weapon.damage_modifier)
        yield from _bonus("Attack skill", weapon.offense)
    for key, name in _FACTORS.items():
        yield from _bonus(name, answer.floats.get(key, 1.0))
    element = damage_words(answer.ints.get(Int.DAMAGE_TYPE, 0)).capitalize() or "Elemental"
    yield from _bonus(f"{element} spell damage", answer.floats.get(Float.ELEMENTAL_DAMAGE, 1.0))
    yield from _bonus("Mana conversion", 1 + answer.floats.get(Float.MANA_CONVERSION, 0.0))


def _powers(names: NameLookup, answer: m.Appraisal) -> Iterator[str]:
    ints = answer.ints
    powers = [name for bit, name in _IMBUES.items() if any(ints.get(key, 0) & bit for key in _IMBUE_KEYS)]
    powers += [name for key, name in _POWERS.items() if answer.floats.get(key) and name not in powers]
    if species := ints.get(Int.SLAYS):
        powers.append(f"{species_name(names.dats, species) or f'Species {species}'} Slayer")
    if element := damage_words(ints.get(Int.RESISTANCE_CLEAVED, 0)):
        powers.append(f"Resistance Cleaving ({element})")
    if powers:
        yield f"Properties: {', '.join(powers)}"
    if ratings := [f"{name} {ints[key]:+}" for key, name in _RATINGS.items() if ints.get(key)]:
        yield f"Ratings: {', '.join(ratings)}"
    if key := ints.get(Int.EQUIPMENT_SET):
        yield f"Set: {set_name(key)}"


def _level(answer: m.Appraisal) -> Iterator[str]:
    """Cloaks and aetheria grow with the experience that their wearer earns."""
    highest = min(answer.ints.get(Int.ITEM_MAX_LEVEL, 0), _MOST_ITEM_LEVELS)
    step, style = answer.int64s.get(m.Int64Property.ITEM_BASE_EXPERIENCE, 0), answer.ints.get(Int.ITEM_GROWTH)
    if highest <= 0 or step <= 0:
        return

    def steps_to(level: int) -> int:
        if style == _FIXED_STEPS:
            return level
        return level + (level > 1) if style == _DOUBLED_FIRST_STEP else (1 << level) - 1

    earned = answer.int64s.get(m.Int64Property.ITEM_EXPERIENCE, 0)
    level = sum(earned >= step * steps_to(each + 1) for each in range(highest))
    yield f"Item level: {level}/{highest}"
    if level < highest:
        yield f"Item experience: {earned:,}/{step * steps_to(level + 1):,}"


def _magic(names: NameLookup, answer: m.Appraisal) -> Iterator[str]:
    ints, floats = answer.ints, answer.floats
    yield from _amounts(answer, {Int.SPELLCRAFT: "Spellcraft"})
    if Int.MAX_MANA in ints:
        yield f"Mana: {ints.get(Int.MANA, 0):,}/{ints[Int.MAX_MANA]:,}"
    else:
        yield from _amounts(answer, {Int.MANA: "Stored mana"})
    if (rate := floats.get(Float.MANA_RATE, 0.0)) < 0:
        yield f"Mana burn: 1 every {-1 / rate:.0f} seconds"
    yield from _amounts(answer, {Int.MANA_COST: "Mana per cast"})
    for label, key in ("Efficiency", Float.EFFICIENCY), ("Chance of breaking", Float.DESTROY_CHANCE):
        if key in floats:
            yield f"{label}: {floats[key]:.0%}"
    for label, enchanted in ("Spells", 0), ("Enchantments", _ENCHANTED):
        if spells := [spell & ~_ENCHANTED for spell in answer.spells if spell & _ENCHANTED == enchanted]:
            yield f"{label}: {', '.join(map(names.spell, spells))}"
    if spell := answer.data_ids.get(m.DataIdProperty.PROC_SPELL):
        yield f"Sometimes casts: {names.spell(spell)}"
