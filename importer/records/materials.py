"""The newer renderer's materials. Only DatReaderWriter reads these, and what most fields mean is unknown."""

from dataclasses import dataclass
from typing import Annotated

from construct import GreedyBytes

from importer.records.binary import Reader, Writer
from importer.records.declared import Declared, then_padding
from importer.records.fields import U8, U16, U32, Bool8, DataId, Hex


@dataclass(slots=True)
class MaterialProperty:
    name: Hex
    data_type: Annotated[int, then_padding(Reader.u16, Writer.u16)]
    unknown_1: U32
    unknown_2: U32
    unknown_3: U16
    unknown_4: U8


@dataclass(slots=True)
class MaterialModifier(Declared):
    """No reader has shown that the properties fill retail's one record, so whatever follows them is kept as `rest`."""

    id: Hex
    properties: list[MaterialProperty]
    rest: Annotated[bytes, GreedyBytes] = b""


@dataclass(slots=True)
class MaterialInstance(Declared):
    id: Hex
    material_id: DataId
    material_type: U32
    modifier_ids: list[DataId]
    allows_stencil_shadows: Bool8
    discards_geometry: Bool8
