"""Which components a spell burns for one account. Numbers are keys of the dat's component table."""

from importer.records.spells import Spell
from importer.records.strings import string_key

_FIRST_TAPER = 63
_CHORIZITE = 111
_PRISMATIC_TAPER = 188
_TAPERS_BY_SCARAB = {1: 1, 2: 2, 3: 3, 4: 3, 5: 4, 6: 4, 110: 3, 112: 4, 192: 4, 193: 4}


def focus_formula(spell: Spell) -> list[int]:
    """With a focus of the spell's school, prismatic tapers stand in for all but the scarabs."""
    parts = spell.components
    kept = [part for part in parts if part in _TAPERS_BY_SCARAB or part == _CHORIZITE]
    return kept + [_PRISMATIC_TAPER] * _TAPERS_BY_SCARAB.get(parts[0] if parts else 0, 0)


def personal_formula(spell: Spell, account: str) -> list[int]:
    """The dat's formula with its tapers replaced by ones that depend on the account's name."""
    parts, key = spell.components, string_key(account)
    tapers: dict[int, int] = {}
    if all(parts):
        if spell.formula_version == 1 and len(parts) >= 5:
            tapers = _first_version(parts, key % 0x13D573)
        elif spell.formula_version == 2 and len(parts) == 8:
            tapers = _second_version(parts, key % 0x13D573)
        elif spell.formula_version == 3 and len(parts) >= 7:
            tapers = _third_version(parts, key)
    return [_FIRST_TAPER + tapers[index] % 12 if index in tapers else part for index, part in enumerate(parts)]


def _first_version(parts: list[int], seed: int) -> dict[int, int]:
    places = (1, 3, 6)[: len(parts) - 5]
    scarab, herb, powder, potion, talisman = (part for index, part in enumerate(parts) if index not in places)
    total = scarab + herb + powder + potion + talisman
    values = (
        total + herb,
        (total + powder + potion) * (seed // (scarab + powder + potion)),
        (total + talisman) * (seed // (scarab + talisman)),
    )
    return dict(zip(places, values, strict=False))


def _second_version(parts: list[int], seed: int) -> dict[int, int]:
    scarab, taper, herb, _, powder, potion, _, talisman = parts
    return {
        3: 3 * scarab + taper + herb + 2 * powder * potion + talisman,
        6: (3 * scarab * herb + powder + 2 * potion + talisman) * (seed // (taper * talisman + 2 * powder)),
    }


def _third_version(parts: list[int], key: int) -> dict[int, int]:
    moduli = {0: 0x13D573, 1: 0x4AEFD, 2: 0x96A7F, 4: 0x100A03, 5: 0xEB2EF, 7: 0x121E7D}
    a, b, c, d, e, f = ((key % modulus + [*parts, 0][index]) % 12 for index, modulus in moduli.items())
    total = a + b + c + d + e
    return {
        3: total + c * e + a * b + f * (d + 1),
        6: total + key % 0x65039 + f * (d * (a * b * c * e + 7) + 1) + 5 * a * b + 11 * c * e,
    }
