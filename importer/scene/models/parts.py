"""Models and their parts. A model is a Setup, or a lone GfxObj, which acts as a Setup of one part."""

import math
from typing import NamedTuple

from importer.dat import DatSet
from importer.errors import MissingRecordError
from importer.ids import format_id
from importer.records.animation import Animation
from importer.records.geometry import Frame, Sphere
from importer.records.gfxobj import GfxObj
from importer.records.setup import Setup
from importer.scene.lookup import find
from importer.scene.models.actor import RESTING
from importer.scene.reads import note_reads
from importer.scene.vectors import IDENTITY, ORIGIN, Quat, Vec3, blend, multiply, scaled, to_parent
from importer.steps import Steps

_UNSCALED: Vec3 = (1.0, 1.0, 1.0)


class ModelPart(NamedTuple):
    """A mesh, scaled along its own axes, then turned, then moved."""

    gfxobj_id: int
    origin: Vec3 = ORIGIN
    rotation: Quat = IDENTITY
    scale: Vec3 = _UNSCALED

    def within(self, origin: Vec3, rotation: Quat, scale: float = 1.0) -> "ModelPart":
        """This part of a model, once the model is placed."""
        return ModelPart(
            self.gfxobj_id,
            to_parent(origin, rotation, scaled(self.origin, scale)),
            multiply(rotation, self.rotation),
            scaled(self.scale, scale),
        )


def find_model(dats: DatSet, model_id: int) -> Setup | None:
    if model_id >> 24 != 0x01:
        return find(dats, Setup, model_id)
    if (summary := _summary_of(dats, model_id)) is None:
        return None
    setup, (_, sphere) = Setup(id=model_id, part_ids=[model_id]), summary
    if sphere:
        setup.sorting_sphere = setup.selection_sphere = Sphere(*sphere)
    return setup


def _summary_of(dats: DatSet, gfxobj_id: int) -> tuple[bool, tuple[Vec3, float] | None] | None:
    """Whether a GfxObj has a physics tree, and its bounding sphere. Keeping these lets the record itself be freed."""
    note_reads(gfxobj_id)
    if gfxobj_id not in dats.summaries and (mesh := find(dats, GfxObj, gfxobj_id)):
        tree = mesh.physics_bsp or mesh.drawing_bsp
        dats.summaries[gfxobj_id] = bool(mesh.physics_bsp), tuple(tree.sphere) if tree and tree.sphere else None
    return dats.summaries.get(gfxobj_id)


def preload_model(dats: DatSet, model_id: int) -> Steps[None]:
    """Decodes in steps what `find_model` will read: a Setup is small, but a lone GfxObj may be a whole building."""
    if model_id >> 24 == 0x01 and model_id not in dats.summaries:
        yield from dats.preload(GfxObj, model_id)
        _summary_of(dats, model_id)
    yield


def load_model(dats: DatSet, model_id: int) -> Setup:
    """For a model asked for by name, where absence or damage is an error."""
    dats.get(GfxObj, model_id)
    setup = dats.get(Setup, model_id) or find_model(dats, model_id)
    if setup is None:
        raise MissingRecordError(f"The dats in {dats.folder} have no GfxObj or Setup {format_id(model_id)}")
    return setup


def rest_part(setup: Setup, index: int, placement: int = RESTING) -> ModelPart:
    """A part with no animation playing. Its frame is relative to the model, never to a parent part."""
    stored = setup.placements.get(placement) or setup.placements.get(0)
    origin, rotation = stored.frames[index] if stored else Frame()
    return ModelPart(
        setup.part_ids[index], origin, rotation, setup.default_scales[index] if setup.default_scales else _UNSCALED
    )


def rest_parts(setup: Setup, placement: int = RESTING) -> list[ModelPart]:
    return [rest_part(setup, index, placement) for index in range(len(setup.part_ids))]


def animated(part: ModelPart, index: int, animation: Animation | None, frame: float) -> ModelPart:
    """Part number `index` at a fractional frame; unchanged if the animation has too few parts."""
    if animation is None or not animation.frame_count or index >= animation.part_count:
        return part
    fraction, whole = math.modf(min(max(frame, 0.0), animation.frame_count - 1))
    rows = animation.part_frames[int(whole) : int(whole) + 2, index].tolist()
    a, b = rows[0], rows[-1]
    x, y, z = (a[axis] + (b[axis] - a[axis]) * fraction for axis in range(3))
    return ModelPart(part.gfxobj_id, (x, y, z), blend(tuple(a[3:]), tuple(b[3:]), fraction), part.scale)


def posed_parts(
    dats: DatSet, setup: Setup, placement: int = RESTING, animation_id: int = 0, frame: float = 0.0
) -> list[ModelPart]:
    """One model's parts at a frame. `poses` does the same for many models."""
    animation = find(dats, Animation, animation_id) if animation_id else None
    return [animated(part, index, animation, frame) for index, part in enumerate(rest_parts(setup, placement))]


def has_physics_tree(dats: DatSet, setup: Setup) -> bool:
    return any((summary := _summary_of(dats, part_id)) and summary[0] for part_id in setup.part_ids)
