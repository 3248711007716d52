"""Moving, wielding, stacking, giving and using items, and what the server answers."""

from typing import NamedTuple

from importer.codec import F64, I32, U8, Hex

from .envelope import Message, action, event, server_message


class ContentEntry(NamedTuple):
    guid: Hex
    kind: int = 0  # A ContainerKind.


@action(0x0019)
class PutItemInContainer(Message):
    """Also picks up and unwields."""

    guid: Hex
    container: Hex
    placement: I32 = 0


@action(0x001A)
class GetAndWieldItem(Message):
    guid: Hex
    location: Hex


@action(0x001B)
class DropItem(Message):
    guid: Hex


@action(0x0054)
class MergeStacks(Message):
    guid: Hex
    target: Hex
    amount: I32


@action(0x0055)
class SplitToContainer(Message):
    guid: Hex
    container: Hex
    placement: I32
    amount: I32


@action(0x0056)
class SplitToGround(Message):
    guid: Hex
    amount: I32


@action(0x019B)
class SplitToWield(Message):
    guid: Hex
    location: Hex
    amount: I32


@action(0x00CD)
class GiveItem(Message):
    receiver: Hex
    guid: Hex
    amount: I32 = 1


@action(0x0036)
class Use(Message):
    guid: Hex


@action(0x0035)
class UseWithTarget(Message):
    guid: Hex
    target: Hex


@action(0x0195)
class CloseContainer(Message):
    guid: Hex


@action(0x027D)
class Salvage(Message):
    tool: Hex
    items: list[Hex]


class SalvageGain(NamedTuple):
    material: int
    workmanship: F64
    units: int


@event(0x02B4)
class SalvageResult(Message):
    skill: int
    refused: list[Hex]
    gains: list[SalvageGain]
    bonus_percent: int = 0


@event(0x0022)
class ItemContained(Message):
    guid: Hex
    container: Hex
    placement: I32 = 0
    kind: int = 0


@event(0x0023)
class ItemWielded(Message):
    """The wielder is the event's recipient."""

    guid: Hex
    location: Hex


@event(0x019A)
class ItemDropped(Message):
    guid: Hex


@event(0x00A0)
class ItemRefused(Message):
    """The error is often 0. So is the guid for quest limits; for a failed sale it is the player's."""

    guid: Hex
    error: Hex = 0


@server_message(0x0024)
class ItemRemoved(Message):
    guid: Hex


@server_message(0x0197)
class SetStackSize(Message):
    seq: U8
    guid: Hex
    stack_size: int
    value: int


@event(0x0196)
class ViewContents(Message):
    container: Hex
    items: list[ContentEntry]


@event(0x0052)
class ContainerClosed(Message):
    guid: Hex


@event(0x01C7)
class UseDone(Message):
    """Error 0 does not mean that it worked."""

    error: Hex = 0
