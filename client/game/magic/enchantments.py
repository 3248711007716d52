"""The spells that are acting on the player, and what they do to a stat."""

from dataclasses import dataclass

from client.game.events import EnchantmentsChanged
from client.game.subsystem import Subsystem, handles
from client.net import messages as m

_COOLDOWN_SPELLS = 0x8000  # An item's cooldown is an enchantment whose spell is this plus the cooldown's id.
_VITAE = m.EnchantmentType.VITAE.value
_MULTIPLICATIVE = m.EnchantmentType.MULTIPLICATIVE.value
_MULTIPLE_STAT = m.EnchantmentType.MULTIPLE_STAT.value
_BENEFICIAL = m.EnchantmentType.BENEFICIAL.value


@dataclass(slots=True)
class Effect:
    record: m.Enchantment
    started: float  # On the game's clock.

    @property
    def spell(self) -> int:
        return self.record.spell

    @property
    def is_beneficial(self) -> bool:
        return bool(self.record.stat_type & _BENEFICIAL)

    def remaining(self, now: float) -> float | None:
        """Seconds left, or None for one that lasts while an item is worn."""
        return None if self.record.duration < 0 else max(0.0, self.started + self.record.duration - now)


class Enchantments(Subsystem):
    def reset(self) -> None:
        self._effects: dict[tuple[int, int], Effect] = {}

    def all(self) -> list[Effect]:
        """Every layer, outranked ones included."""
        return [effect for effect in self._effects.values() if effect.spell < _COOLDOWN_SPELLS]

    def active(self) -> list[Effect]:
        """The strongest of each category, which is what the effects list shows."""
        return _strongest(self.all())

    @property
    def vitae(self) -> float:
        """What death has left of the player's vitals and skills, from 1 down."""
        return next((each.record.stat_value for each in self._effects.values() if each.record.stat_type & _VITAE), 1.0)

    def cooldown(self, cooldown_id: int) -> float:
        """Seconds until items with this cooldown can be used again."""
        effects = (each for each in self._effects.values() if each.spell == _COOLDOWN_SPELLS | cooldown_id)
        return max((effect.remaining(self.bus.now) or 0.0 for effect in effects), default=0.0)

    def modifiers(self, kind: m.EnchantmentType, key: int) -> tuple[float, float]:
        """What to multiply an attribute, vital or skill by, and what to add then."""
        bit = kind.value
        acting = [
            effect
            for effect in self._effects.values()
            if (flags := effect.record.stat_type) & bit
            and not flags & _VITAE
            and (effect.record.stat_key == key or (flags & _MULTIPLE_STAT and not effect.record.stat_key))
        ]
        factor, addend = 1.0, 0.0
        for effect in _strongest(acting):
            if effect.record.stat_type & _MULTIPLICATIVE:
                factor *= effect.record.stat_value
            else:
                addend += effect.record.stat_value
        return factor, addend

    @handles(m.PlayerDescription)
    def _on_description(self, message: m.PlayerDescription) -> None:
        self.reset()
        registry = message.enchantments
        self._add([*registry.multiplicative, *registry.additive, *registry.cooldowns, *filter(None, [registry.vitae])])

    @handles(m.UpdateEnchantment)
    def _on_one(self, message: m.UpdateEnchantment) -> None:
        self._add([message.enchantment])

    @handles(m.UpdateEnchantments)
    def _on_several(self, message: m.UpdateEnchantments) -> None:
        self._add(message.enchantments)

    @handles(m.RemoveEnchantment, m.DispelEnchantment)
    def _on_one_ended(self, message: m.RemoveEnchantment | m.DispelEnchantment) -> None:
        self._remove([(message.spell, message.layer)])

    @handles(m.RemoveEnchantments, m.DispelEnchantments)
    def _on_several_ended(self, message: m.RemoveEnchantments | m.DispelEnchantments) -> None:
        self._remove(list(message.spells))

    @handles(m.PurgeEnchantments, m.PurgeBadEnchantments)
    def _on_purge(self, message: m.Message) -> None:
        """Death ends what was cast, but not vitae, cooldowns or the spells of items."""
        spares_good = isinstance(message, m.PurgeBadEnchantments)
        timed = [each for each in self.all() if each.record.duration >= 0 and not each.record.stat_type & _VITAE]
        self._remove([(each.spell, each.record.layer) for each in timed if not (spares_good and each.is_beneficial)])

    def _add(self, records: list[m.Enchantment]) -> None:
        for record in records:
            self._set_entry(self._effects, (record.spell, record.layer), Effect(record, self.bus.now + record.start))
        self.bus.publish(EnchantmentsChanged())

    def _remove(self, keys: list[tuple[int, int]]) -> None:
        for key in keys:
            self._effects.pop(key, None)
        self.bus.publish(EnchantmentsChanged())


def _strongest(effects: list[Effect]) -> list[Effect]:
    ranked = sorted(effects, key=lambda effect: (effect.record.power, effect.started, effect.spell))
    return list({effect.record.category: effect for effect in ranked}.values())
