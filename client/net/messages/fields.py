"""Annotations that say what a number in a message stands for, so that a dump can name it. They take no bytes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from importer.codec import F64, I32, I64, U16, Codec, Hex, codec_for

OBJECTS = "Object"  # Not a fixed table: objects are named by the messages that create them.
SPELLS = "SpellId"


@dataclass(frozen=True)
class Named:
    """The number is in this table of `enum_names.json`. A function picks the table from the field's owner."""

    table: str | Callable[[Any], str | None]


def if_present(annotation: Any, size: int = 1) -> Codec:
    """For a field that some senders leave out. It is None unless `size` bytes of the message remain."""
    codec = codec_for(annotation)
    return Codec(
        lambda data, at: codec.read(data, at) if at + size <= len(data) else (None, at),
        lambda out, value: None if value is None else codec.write(out, value),
    )


Guid = Annotated[Hex, Named(OBJECTS)]
SpellId = Annotated[int, Named(SPELLS)]
SpellId16 = Annotated[U16, Named(SPELLS)]
ErrorId = Annotated[Hex, Named("WeenieError")]
SkillId = Annotated[int, Named("Skill")]
AttributeId = Annotated[int, Named("PropertyAttribute")]
VitalId = Annotated[int, Named("PropertyAttribute2nd")]
ChatTypeId = Annotated[int, Named("ChatMessageType")]
ChannelId = Annotated[Hex, Named("Channel")]
MotionId = Annotated[Hex, Named("MotionCommand")]
MotionId16 = Annotated[U16, Named("MotionCommand16")]
HoldKeyId = Annotated[int, Named("HoldKey")]
EquipBits = Annotated[Hex, Named("EquipMask")]
ItemTypeBits = Annotated[Hex, Named("ItemType")]
DamageTypeBits = Annotated[Hex, Named("DamageType")]

IntProperties = dict[Annotated[int, Named("PropertyInt")], I32]
Int64Properties = dict[Annotated[int, Named("PropertyInt64")], I64]
BoolProperties = dict[Annotated[int, Named("PropertyBool")], bool]
FloatProperties = dict[Annotated[int, Named("PropertyFloat")], F64]
StringProperties = dict[Annotated[int, Named("PropertyString")], str]
DataIdProperties = dict[Annotated[int, Named("PropertyDataId")], Hex]
GuidProperties = dict[Annotated[int, Named("PropertyInstanceId")], Guid]
