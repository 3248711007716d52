"""Combat modes, attacks, blows and deaths."""

from typing import Annotated

from importer.codec import F64, I64, Ascii

from .envelope import Message, action, event, server_message
from .fields import (
    DamageTypeBits,
    ErrorId,
    Guid,
    Named,
)


@action(0x0053)
class ChangeCombatMode(Message):
    mode: Annotated[int, Named("CombatMode")]


@action(0x0008)
class MeleeAttack(Message):
    target: Guid
    height: Annotated[int, Named("AttackHeight")]
    power: float


@action(0x000A)
class MissileAttack(Message):
    target: Guid
    height: Annotated[int, Named("AttackHeight")]
    power: float


@action(0x01B7)
class CancelAttack(Message):
    pass


@action(0x01BF)
class QueryHealth(Message):
    """A guid of 0 stops the reports."""

    guid: Guid


@action(0x0279)
class Suicide(Message):
    pass


@event(0x01C0)
class UpdateHealth(Message):
    guid: Guid
    fraction: float


@event(0x01B8)
class AttackStarted(Message):
    pass


@event(0x01A7)
class AttackDone(Message):
    """0 between repeats; 0x36 at any end, a normal one included."""

    error: ErrorId = 0


@event(0x01B1)
class DamageDealt(Message):
    name: str
    damage_type: DamageTypeBits
    fraction: F64
    damage: int
    critical: bool = False
    conditions: Annotated[I64, Named("AttackConditions")] = 0


@event(0x01B2)
class DamageTaken(Message):
    name: str
    damage_type: DamageTypeBits
    fraction: F64
    damage: int
    body_part: Annotated[int, Named("DamageLocation")] = 0
    critical: bool = False
    conditions: Annotated[I64, Named("AttackConditions")] = 0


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
    victim: Guid
    killer: Guid


@action(0x028F)
class EnterPkLite(Message):
    pass


@action(0x0216)
class ClearConsentList(Message):
    """The consent list holds the players whose corpses one may loot."""


@action(0x0217)
class DisplayConsentList(Message):
    pass


@action(0x0218)
class RemoveFromConsentList(Message):
    name: Ascii


@action(0x0219)
class AddPlayerPermission(Message):
    """Lets that player loot one's corpse."""

    name: Ascii


@action(0x021A)
class RemovePlayerPermission(Message):
    name: Ascii
