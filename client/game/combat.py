"""Combat modes, attacking, the target's health, and the chat lines for hits and deaths."""

from typing import NamedTuple

from client.game.bus import Bus
from client.game.events import CombatChanged, ObjectRemoved, SelectionChanged
from client.game.inventory.inventory import Inventory
from client.game.names import damage_words
from client.game.object_table import Objects
from client.game.subsystem import Subsystem, handles
from client.net import messages as m
from importer.layout.equip import ANY_WEAPON, EquipMask

_DEFER_LIMIT = 5.0  # Seconds. The longest change of stance or swing is over sooner.
# By severity: from a hit that takes a tenth of the victim's health to one that takes over half.
_VERBS: dict[int, tuple[str, str, str, str]] = {
    m.DamageType.SLASHING: ("scratch", "cut", "slash", "mangle"),
    m.DamageType.PIERCING: ("nick", "stab", "impale", "gore"),
    m.DamageType.BLUDGEONING: ("graze", "bash", "smash", "crush"),
    m.DamageType.COLD: ("numb", "chill", "frost", "freeze"),
    m.DamageType.FIRE: ("singe", "scorch", "burn", "incinerate"),
    m.DamageType.ACID: ("blister", "sear", "corrode", "dissolve"),
    m.DamageType.ELECTRIC: ("spark", "shock", "jolt", "blast"),
    m.DamageType.NETHER: ("scar", "twist", "wither", "eradicate"),
}
_BODY_PARTS: dict[int, str] = {part: part.name.lower().replace("_", " ") for part in m.BodyPart}


def _verb(hit: m.DamageDealt | m.DamageTaken) -> str:
    return _VERBS.get(hit.damage_type, ("hit",) * 4)[sum(hit.fraction > limit for limit in (0.1, 0.25, 0.5))]


def _damage_line(hit: m.DamageDealt | m.DamageTaken, action: str) -> str:
    kind = f"{damage_words(hit.damage_type)} damage".strip()
    return f"{'Critical hit! ' * hit.critical}{action} for {hit.damage} point{'s' * (hit.damage != 1)} of {kind}!"


class _Deferred(NamedTuple):
    """A request that waits for the server to change the mode, or with no mode to end the attack under way."""

    message: m.Message
    mode: m.CombatMode | None
    deadline: float


class Combat(Subsystem):
    def __init__(self, bus: Bus, objects: Objects, inventory: Inventory) -> None:
        self._objects = objects
        self._inventory = inventory
        super().__init__(bus)

    def reset(self) -> None:
        self.mode = m.CombatMode.PEACE
        self.height = m.AttackHeight.MEDIUM
        self.power = 0.5  # Accuracy, for a missile. More is slower.
        self.attacking: int | None = None
        self.is_dead = False
        self._health: dict[int, float] = {}
        self._watched = 0
        self._deferred: _Deferred | None = None

    def tick(self) -> None:
        if self._deferred and self.bus.now > self._deferred.deadline:
            self._resolve_deferred(self._deferred.mode in (None, self.mode))

    @property
    def weapon_mode(self) -> m.CombatMode:
        """The mode that suits what is in hand. The server allows no other but peace."""
        weapon = self._inventory.worn_at(ANY_WEAPON)
        if weapon and weapon.is_type(m.ItemType.CASTER):
            return m.CombatMode.MAGIC
        if weapon and weapon.valid_locations & EquipMask.MISSILE_WEAPON:
            return m.CombatMode.MISSILE
        return m.CombatMode.MELEE

    def health_of(self, guid: int | None) -> float | None:
        """From 0 to 1, as last reported. The server reports on the selected creature."""
        return self._health.get(guid or 0)

    def set_mode(self, mode: m.CombatMode) -> bool:
        self._deferred = None
        return self.bus.send(m.ChangeCombatMode(mode))

    def toggle_mode(self) -> bool:
        return self.set_mode(self.weapon_mode if self.mode is m.CombatMode.PEACE else m.CombatMode.PEACE)

    def aim(self, height: m.AttackHeight | None = None, power: float | None = None) -> None:
        self.height = height or self.height
        self.power = self.power if power is None else min(max(power, 0.0), 1.0)
        self.bus.publish(CombatChanged())

    def attack(
        self, target: int | None = None, height: m.AttackHeight | None = None, power: float | None = None
    ) -> bool:
        """Attack the target or the selection, leaving peace first if need be. The server repeats the attack."""
        victim = self._objects.get(target or self.bus.selected)
        if victim is None or not victim.is_creature or victim.guid == self.bus.player_guid:
            return self.bus.refuse("Select a creature to attack.")
        if (mode := self.weapon_mode) is m.CombatMode.MAGIC:
            return self.bus.refuse("You cannot attack with a wand in hand; cast a spell.")
        self.bus.select(victim.guid)
        former, self.attacking = self.attacking, victim.guid
        self.aim(height, power)
        request = (m.MeleeAttack if mode is m.CombatMode.MELEE else m.MissileAttack)(
            victim.guid, self.height, self.power
        )
        if self.mode is mode and (self._deferred or former not in (None, victim.guid)):
            # The server ignores a new target, and goes on striking the old one, until that attack is over.
            self._defer(request, None)
            return self.bus.send(m.CancelAttack())
        return self.send_in_mode(mode, request)

    def stop(self) -> bool:
        self._resolve_deferred(False)
        return self.bus.send(m.CancelAttack())

    def send_in_mode(self, mode: m.CombatMode, message: m.Message) -> bool:
        """Send now if in the mode, and otherwise once the server has put the player in it."""
        if self.mode is mode:
            return self.bus.send(message)
        self.set_mode(mode)
        self._defer(message, mode)
        return True

    def _defer(self, message: m.Message, mode: m.CombatMode | None) -> None:
        self._deferred = _Deferred(message, mode, self.bus.now + _DEFER_LIMIT)

    def _resolve_deferred(self, go_ahead: bool) -> None:
        deferred, self._deferred = self._deferred, None
        if deferred and go_ahead:
            self.bus.send(deferred.message)
            self.bus.publish(CombatChanged())
        else:
            self._end_attack()

    def _end_attack(self) -> None:
        self.attacking = None
        self.bus.publish(CombatChanged())

    @handles(m.PrivateUpdateInt)
    def _on_mode(self, message: m.PrivateUpdateInt) -> None:
        if message.key != m.IntProperty.COMBAT_MODE or message.value not in list(m.CombatMode):
            return
        self.mode = m.CombatMode(message.value)
        wanted = self._deferred and self._deferred.mode
        if wanted and wanted is not self.mode:
            self.bus.publish(CombatChanged())  # A change of weapons passes through peace or bare hands.
        else:
            self._resolve_deferred(wanted is self.mode)

    @handles(SelectionChanged)
    def _on_selection(self, _: SelectionChanged) -> None:
        weenie = self._objects.get(self.bus.selected)
        watched = weenie.guid if weenie and weenie.is_creature else 0
        if watched != self._watched:
            self._watched = watched
            self.bus.send(m.QueryHealth(watched))

    @handles(m.UpdateHealth)
    def _on_health(self, message: m.UpdateHealth) -> None:
        if message.guid in self._objects:
            self._health[message.guid] = min(1.0, max(0.0, message.fraction))
            self.bus.publish(CombatChanged())

    @handles(ObjectRemoved)
    def _on_removed(self, event: ObjectRemoved) -> None:
        self._health.pop(event.thing.guid, None)
        if event.thing.guid == self.attacking:
            self._end_attack()

    @handles(m.AttackDone)
    def _on_attack_done(self, message: m.AttackDone) -> None:
        if message.error not in (m.ErrorCode.NONE, m.ErrorCode.CANCELLED):
            self.bus.refuse(m.describe_error(message.error))
        if message.error and not (self._deferred and self._deferred.mode):  # A change of mode ends the old attack.
            self._resolve_deferred(True)

    @handles(m.DamageDealt)
    def _on_dealt(self, hit: m.DamageDealt) -> None:
        self.bus.show(_damage_line(hit, f"You {_verb(hit)} {hit.name}"), m.ChatType.COMBAT_SELF)

    @handles(m.DamageTaken)
    def _on_taken(self, hit: m.DamageTaken) -> None:
        verb = _verb(hit)
        verb += "es" if verb.endswith(("sh", "ch")) else "s"
        action = f"{hit.name} {verb} your {_BODY_PARTS.get(hit.body_part, 'body')}"
        self.bus.show(_damage_line(hit, action), m.ChatType.COMBAT_ENEMY)

    @handles(m.TargetEvaded)
    def _on_missed(self, message: m.TargetEvaded) -> None:
        self.bus.show(f"{message.name} evaded your attack.", m.ChatType.COMBAT_SELF)

    @handles(m.AttackEvaded)
    def _on_evaded(self, message: m.AttackEvaded) -> None:
        self.bus.show(f"You evaded {message.name}!", m.ChatType.COMBAT_ENEMY)

    @handles(m.KilledTarget)
    def _on_kill(self, message: m.KilledTarget) -> None:
        self.bus.show(message.text)

    @handles(m.PlayerKilled)
    def _on_player_killed(self, message: m.PlayerKilled) -> None:
        if self.bus.player_guid not in (message.victim, message.killer):  # Those two have lines of their own.
            self.bus.show(message.text)

    @handles(m.Died)
    def _on_death(self, message: m.Died) -> None:
        self.bus.show(message.text)
        self.is_dead = True
        self._resolve_deferred(False)

    @handles(m.PlayerTeleport)
    def _on_teleport(self, _: m.PlayerTeleport) -> None:
        self.is_dead = False  # The way back from death is a teleport to the lifestone.
        self._resolve_deferred(False)
