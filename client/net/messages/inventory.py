"""Moving, wielding, stacking, giving and using items, and what the server answers."""

from typing import Annotated, NamedTuple

from importer.codec import F64, I32, U8

from .envelope import Message, action, event, server_message
from .fields import (
    EquipBits,
    ErrorId,
    Guid,
    Named,
    SkillId,
)


class ContentEntry(NamedTuple):
    guid: Guid
    kind: Annotated[int, Named("ContainerType")] = 0


@action(0x0019)
class PutItemInContainer(Message):
    """Also picks up and unwields."""

    guid: Guid
    container: Guid
    placement: I32 = 0


@action(0x001A)
class GetAndWieldItem(Message):
    guid: Guid
    location: EquipBits


@action(0x001B)
class DropItem(Message):
    guid: Guid


@action(0x0054)
class MergeStacks(Message):
    guid: Guid
    target: Guid
    amount: I32


@action(0x0055)
class SplitToContainer(Message):
    guid: Guid
    container: Guid
    placement: I32
    amount: I32


@action(0x0056)
class SplitToGround(Message):
    guid: Guid
    amount: I32


@action(0x019B)
class SplitToWield(Message):
    guid: Guid
    location: EquipBits
    amount: I32


@action(0x00CD)
class GiveItem(Message):
    receiver: Guid
    guid: Guid
    amount: I32 = 1


@action(0x0036)
class Use(Message):
    guid: Guid


@action(0x0035)
class UseWithTarget(Message):
    guid: Guid
    target: Guid


@action(0x0195)
class CloseContainer(Message):
    guid: Guid


@action(0x027D)
class Salvage(Message):
    tool: Guid
    items: list[Guid]


class SalvageGain(NamedTuple):
    material: Annotated[int, Named("MaterialType")]
    workmanship: F64
    units: int


@event(0x02B4)
class SalvageResult(Message):
    skill: SkillId
    refused: list[Guid]
    gains: list[SalvageGain]
    bonus_percent: int = 0


@event(0x0022)
class ItemContained(Message):
    guid: Guid
    container: Guid
    placement: I32 = 0
    kind: Annotated[int, Named("ContainerType")] = 0


@event(0x0023)
class ItemWielded(Message):
    """The wielder is the event's recipient."""

    guid: Guid
    location: EquipBits


@event(0x019A)
class ItemDropped(Message):
    guid: Guid


@event(0x00A0)
class ItemRefused(Message):
    """The error is often 0. So is the guid for quest limits; for a failed sale it is the player's."""

    guid: Guid
    error: ErrorId = 0


@server_message(0x0024)
class ItemRemoved(Message):
    guid: Guid


@server_message(0x0197)
class SetStackSize(Message):
    seq: U8
    guid: Guid
    stack_size: int
    value: int


@event(0x0196)
class ViewContents(Message):
    container: Guid
    items: list[ContentEntry]


@event(0x0052)
class ContainerClosed(Message):
    guid: Guid


@event(0x01C7)
class UseDone(Message):
    """Error 0 does not mean that it worked."""

    error: ErrorId = 0


@server_message(0x00A0)
class AttemptFailed(ItemRefused):
    """The same, sent outside the sequence of events."""
