"""What an appraisal says of a creature, as the lines and rows of the examination window."""

from typing import NamedTuple

from client.game.names import heritage_name, species_name, title_name
from client.net import messages as m
from client.panels.common.list_rows import Tone
from importer.dat import DatSet

_UNKNOWN = "???"
_GENDERS = {1: "Male", 2: "Female"}
_PLAYER_KILLER, _PK_LITE = 0x04, 0x40
# In the order shown, each with its bit in the highlight masks.
_STAT_BITS = {"Strength": 0, "Endurance": 1, "Coordination": 3, "Quickness": 2, "Focus": 4, "Self": 5}
_STAT_BITS |= {"Health": 6, "Stamina": 7, "Mana": 8}
_ARMOR_ROWS = "Head/Chest/Groin", "Bicep/Wrist/Hand", "Thigh/Shin/Foot"
_UNENCHANTABLE = 9999


class Fact(NamedTuple):
    label: str
    value: str
    tone: Tone = Tone.PLAIN


def identity(dats: DatSet, answer: m.Appraisal, is_player: bool) -> tuple[str, str, str]:
    """A creature's species; or a player's sex and heritage, title, and whether other players are fair game."""
    ints = answer.ints
    if not is_player:
        return species_name(dats, ints.get(m.IntProperty.CREATURE_TYPE, -1)), "", ""
    heritage = heritage_name(dats, ints.get(m.IntProperty.HERITAGE, 0))
    kind = f"{_GENDERS.get(ints.get(m.IntProperty.GENDER, 0), '')} {heritage}".strip()
    status = ints.get(m.IntProperty.PLAYER_KILLER_STATUS, 0)
    killer = "Player Killer" if status & _PLAYER_KILLER else "Player Killer Lite" if status & _PK_LITE else ""
    title = title_name(dats, ints.get(m.IntProperty.CHARACTER_TITLE, 0))
    return kind, title or answer.strings.get(m.StringProperty.TEMPLATE, ""), killer or "Non-Player Killer"


def stat_facts(profile: m.CreatureProfile | None) -> list[Fact]:
    """A failed appraisal tells only the share of health that is left."""
    values: dict[str, object] = {}
    if profile:
        values["Health"] = share = f"{100 * profile.health // max(profile.max_health, 1)}%"
        if stats := profile.stats:
            values = {attribute.name.title(): value for attribute, value in zip(m.Attribute, stats, strict=False)}
            values["Health"] = f"{profile.health:,}/{profile.max_health:,} ({share})"
            values["Stamina"] = f"{stats.stamina:,}/{stats.max_stamina:,}"
            values["Mana"] = f"{stats.mana:,}/{stats.max_mana:,}"
    changed, improved = (profile and profile.highlights) or (0, 0)
    tones = {bit: Tone.RAISED if improved >> bit & 1 else Tone.LOWERED for bit in range(9) if changed >> bit & 1}
    return [Fact(name, str(values.get(name, _UNKNOWN)), tones.get(bit, Tone.PLAIN)) for name, bit in _STAT_BITS.items()]


def armor_facts(answer: m.Appraisal) -> list[Fact]:
    """Armour by part of the body. The server adds 9,999 where it cannot be enchanted, which shows as a star."""
    levels = [f"*{level - _UNENCHANTABLE}" if level >= _UNENCHANTABLE else str(level) for level in answer.armor_levels]
    rows = enumerate(_ARMOR_ROWS if levels else ())
    return [Fact(label, f"AL: {'/'.join(levels[3 * row : 3 * row + 3])}") for row, label in rows]
