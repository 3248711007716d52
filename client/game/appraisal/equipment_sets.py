"""Names for the sets that loot and the commoner quest gear belong to. The server sends only a number."""


def _numbered(first: int, names: str, form: str = "{}") -> dict[int, str]:
    return {key: form.format(name) for key, name in enumerate(names.split(", "), first)}


_WEAVES = (
    "Alchemy, Arcane Lore, Armor Tinkering, Assess Person, Light Weapons, Missile Weapons, Cooking, "
    "Creature Enchantment, Missile Weapons, Finesse Weapons, Deception, Fletching, Healing, Item Enchantment, "
    "Item Tinkering, Leadership, Life Magic, Loyalty, Light Weapons, Magic Defense, Magic Item Tinkering, "
    "Mana Conversion, Melee Defense, Missile Defense, Salvaging, Light Weapons, Light Weapons, Heavy Weapons, "
    "Missile Weapons, Two Handed Combat, Light Weapons, Void Magic, War Magic, Weapon Tinkering, Assess Creature, "
    "Dirty Fighting, Dual Wield, Recklessness, Shield, Sneak Attack"
)
_NAMES = {
    **_numbered(5, "Noble Relic, Ancient Relic, Alduressa Relic, Ninja, Empyrean Rings"),
    **_numbered(13, "Soldier, Adept, Archer, Defender, Tinker, Crafter", "{}'s"),
    **_numbered(19, "Hearty, Dexterous, Wise, Swift, Hardened, Reinforced, Interlocking"),
    **_numbered(26, "Flame Proof, Acid Proof, Cold Proof, Lightning Proof, Society Armor"),
    **_numbered(35, "Defense, Destruction, Fury, Growth, Vigor", "Sigil of {}"),
    **_numbered(49, _WEAVES, "Weave of {}"),
    90: "Weave of Summoning",
}


def set_name(key: int) -> str:
    return _NAMES.get(key, f"number {key}")
