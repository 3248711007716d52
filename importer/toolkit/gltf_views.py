"""glTF files for other programs: places whole, and models dressed and animated. A mod does not take these back."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from importer.dat import DatSet
from importer.errors import AcdreamError
from importer.toolkit.lookup import Stored

if TYPE_CHECKING:
    from importer.scene.models.clothing import Garment

GLTF_TYPES = frozenset({"Setup", "LandBlock", "LandBlockInfo", "EnvCell", "Environment"})


class SetupOptions(NamedTuple):
    garments: "Sequence[Garment]" = ()
    motion_table_id: int = 0
    """In place of the Setup's own."""


def gltf_view(dats: DatSet, stored: Stored, options: SetupOptions | None = None) -> tuple[str, bytes]:
    """The file's suffix and contents."""
    from importer.records.motion import MotionTable
    from importer.scene.animation.named_motions import motions_of
    from importer.scene.gltf import model_to_glb, record_to_glb
    from importer.scene.models.clothing import dress
    from importer.scene.models.parts import load_model

    if stored.type_name not in GLTF_TYPES:
        raise AcdreamError(
            f"It is neither a Setup nor a place. These types have such a file: {', '.join(sorted(GLTF_TYPES))}"
        )
    if stored.type_name != "Setup":
        return ".scene.glb", record_to_glb(dats, stored.type_name, stored.id)
    garments, table_id = options or SetupOptions()
    if table_id:
        dats.load(MotionTable, table_id)
    motions = motions_of(dats, load_model(dats, stored.id), table_id)
    return ".animated.glb", model_to_glb(dats, stored.id, dress(dats, stored.id, garments), motions)
