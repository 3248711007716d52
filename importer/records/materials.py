"""The newer renderer's materials. Only DatReaderWriter reads these, and what most fields mean is unknown."""

from dataclasses import dataclass
from typing import ClassVar

from importer.codec import U8, U16, Align, Bool8, DataId, Hex, Rest


@dataclass(slots=True)
class MaterialProperty:
    name: Hex
    data_type: U16
    _padding: ClassVar = Align()
    unknown_1: int
    unknown_2: int
    unknown_3: U16
    unknown_4: U8


@dataclass(slots=True)
class MaterialModifier:
    """No reader has shown that the properties fill retail's one record, so whatever follows them is kept as `rest`."""

    id: Hex
    properties: list[MaterialProperty]
    rest: Rest = b""


@dataclass(slots=True)
class MaterialInstance:
    id: Hex
    material_id: DataId
    material_type: int
    modifier_ids: list[DataId]
    allows_stencil_shadows: Bool8
    discards_geometry: Bool8
