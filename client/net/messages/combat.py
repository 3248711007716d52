"""Combat modes, attacks, blows and deaths."""

from importer.codec import F64, I64, Hex

from .envelope import Message, action, event, server_message


@action(0x0053)
class ChangeCombatMode(Message):
    mode: int


@action(0x0008)
class MeleeAttack(Message):
    target: Hex
    height: int
    power: float


@action(0x000A)
class MissileAttack(Message):
    target: Hex
    height: int
    power: float


@action(0x01B7)
class CancelAttack(Message):
    pass


@action(0x01BF)
class QueryHealth(Message):
    """A guid of 0 stops the reports."""

    guid: Hex


@action(0x0279)
class Suicide(Message):
    pass


@event(0x01C0)
class UpdateHealth(Message):
    guid: Hex
    fraction: float


@event(0x01B8)
class AttackStarted(Message):
    pass


@event(0x01A7)
class AttackDone(Message):
    """0 between repeats; 0x36 at any end, a normal one included."""

    error: Hex = 0


@event(0x01B1)
class DamageDealt(Message):
    name: str
    damage_type: Hex
    fraction: F64
    damage: int
    critical: bool = False
    conditions: I64 = 0


@event(0x01B2)
class DamageTaken(Message):
    name: str
    damage_type: Hex
    fraction: F64
    damage: int
    body_part: int = 0
    critical: bool = False
    conditions: I64 = 0


@event(0x01B3)
class TargetEvaded(Message):
    name: str


@event(0x01B4)
class AttackEvaded(Message):
    """The player evaded an attack by `name`."""

    name: str


@event(0x01AD)
class KilledTarget(Message):
    text: str


@event(0x01AC)
class Died(Message):
    text: str


@server_message(0x019E)
class PlayerKilled(Message):
    text: str
    victim: Hex
    killer: Hex
