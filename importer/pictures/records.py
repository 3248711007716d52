"""A picture of any record that has one."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from PIL import Image

from importer.dat import DatSet
from importer.errors import AcdreamError
from importer.golden.store import golden_picture
from importer.ids import format_id
from importer.layout import Layouts
from importer.pictures import flat
from importer.pictures.dressed_model import DressedModel, model_frames
from importer.pictures.rasterizer import Colour, draw_models, framing_around, project
from importer.pictures.types import EFFECT_TYPES, MODEL_TYPES, PLACE_TYPES
from importer.pictures.types import PICTURED as PICTURED
from importer.records import hooks
from importer.records.clothing import ClothingTable
from importer.records.font import Font
from importer.records.motion import MotionTable
from importer.records.palette import Palette
from importer.records.particles import ParticleEmitter, PhysicsScript
from importer.records.setup import Setup
from importer.records.surface import PalSet, Surface, SurfaceTexture
from importer.scene.animation.named_motions import NamedMotion, motion_named, resting_motion
from importer.scene.assembly import MeshAssembler, PlacedModel
from importer.scene.models.clothing import Garment, dress, usual_wearer
from importer.scene.models.materials import Materials
from importer.scene.models.parts import load_model
from importer.scene.vectors import subtract
from importer.toolkit.export import picture_of
from importer.toolkit.lookup import Stored

MAX_SECONDS = 60.0
_MODEL_SIZE, _PLACE_SIZE = (512, 512), (1024, 768)
_EFFECT_SECONDS = 3.0
#: When to look at an effect for a still picture. The moment with the most particles is kept.
_EFFECT_MOMENTS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)


class ViewOptions(NamedTuple):
    """How to draw a model, effect or place. What is None takes a default that suits the subject."""

    size: tuple[int, int] | None = None
    heading: float | None = None
    """How far a model is turned from facing the viewer; for a place, the way that the viewer looks."""
    pitch: float | None = None
    seconds: float | None = None
    """The moment of a still picture, or the length of a clip."""
    background: Colour | None = None


class ModelOptions(NamedTuple):
    """What a model wears and does."""

    garments: Sequence[Garment] = ()
    motion: str | None = None
    motion_table_id: int = 0
    template: int | None = None
    """For the garments that name none."""
    shade: float | None = None


_USUAL_VIEW, _AS_IT_IS = ViewOptions(), ModelOptions()


def picture(
    dats: DatSet, stored: Stored, view: ViewOptions = _USUAL_VIEW, options: ModelOptions = _AS_IT_IS
) -> Image.Image | None:
    """RGBA; None if the record has no picture. Flat records come at their own size, whatever the `view`."""
    record = stored.decode(dats) if stored.type_name in PICTURED else None
    if record is None:
        return None
    if stored.type_name in PLACE_TYPES:
        return draw_place(dats, stored, view)[0]
    if stored.type_name in MODEL_TYPES | EFFECT_TYPES:
        return draw_model(dats, dressed_model_of(dats, stored, options), view)[0]
    image = _flat_picture(dats, stored, record)
    return image if image and all(image.size) else None


def thumbnail(dats: DatSet, stored: Stored, side: int = 128) -> Image.Image | None:
    """The same, made to fit a square. A small picture is left at its size."""
    if image := picture(dats, stored, ViewOptions((side, side))):
        image.thumbnail((side, side))
    return image


def _flat_picture(dats: DatSet, stored: Stored, record: Any) -> Image.Image | None:
    match record:
        case Surface():
            return flat.material_picture(Materials(dats).of_surface(stored.id), with_alpha=False)
        case SurfaceTexture():
            return flat.material_picture(Materials(dats).of_images(stored.id, record.image_ids), with_alpha=True)
        case Palette():
            return flat.palette_picture(record)
        case PalSet():
            return flat.pal_set_picture(dats, record)
        case Font():
            return flat.font_picture(dats, record._replace(id=stored.id))
    if stored.type_name == "LayoutDesc":
        layouts = Layouts(dats)
        return golden_picture(layouts, layouts.resolve(stored.id))
    return picture_of(dats, stored, record)


def dressed_model_of(dats: DatSet, stored: Stored, options: ModelOptions = _AS_IT_IS) -> DressedModel:
    """For a record of `MODEL_TYPES` or `EFFECT_TYPES`. A ClothingTable is shown on a body that it fits."""
    model_id, garments = stored.id, list(options.garments)
    match record := stored.decode(dats):
        case ParticleEmitter():
            return DressedModel(Setup(0), effects=(hooks.CreateParticleHook(stored.id),))
        case PhysicsScript():
            return DressedModel(Setup(0), effects=(hooks.CallScriptHook(stored.id),))
        case ClothingTable():
            if (wearer := usual_wearer(dats, record)) is None:
                raise AcdreamError(f"ClothingTable {format_id(stored.id)} only dyes, and names no Setup to show it on")
            model_id = wearer
            if all(garment.table_id != stored.id for garment in garments):
                garments.insert(0, Garment(stored.id))
                options = options if options.shade or not record.palettes else options._replace(shade=0.0)
    return dressed(dats, DressedModel(load_model(dats, model_id)), options._replace(garments=garments))


def dressed(dats: DatSet, dressed_model: DressedModel, options: ModelOptions) -> DressedModel:
    """The dressed_model with the garments over what it has on, and in the motion, else at rest."""
    setup, table_id = dressed_model.setup, options.motion_table_id or dressed_model.motion_table_id
    if options.motion_table_id:
        dats.load(MotionTable, table_id)
    if options.motion is not None:
        motion: NamedMotion | None = motion_named(dats, setup, options.motion, table_id)
    else:
        motion = (not options.motion_table_id and dressed_model.motion) or resting_motion(dats, setup, table_id)
    if not options.garments and (options.template is not None or options.shade is not None):
        raise AcdreamError("A palette template and a shade dye clothing, so name a ClothingTable too")
    garments = [
        Garment(
            clothing_id, options.template if template is None else template, options.shade if shade is None else shade
        )
        for clothing_id, template, shade in options.garments
    ]
    appearance = dress(dats, setup.id, garments, dressed_model.appearance) if garments else dressed_model.appearance
    return dressed_model._replace(appearance=appearance, motion=motion, motion_table_id=table_id)


def draw_model(
    dats: DatSet, dressed_model: DressedModel, view: ViewOptions, fps: float = 0.0, turn: bool = False
) -> list[Image.Image]:
    """One picture or, with `fps`, the frames of a clip, in which the model can `turn` full circle."""
    assembler, length = MeshAssembler(dats), dressed_model.motion.seconds if dressed_model.motion else 0.0
    if fps and (turn or dressed_model.moves):
        # A turn takes a whole number of cycles, so that the clip joins up.
        times = _clip_times(view, fps, length * math.ceil(_EFFECT_SECONDS / length) if turn and length else length)
        frames = model_frames(assembler, dressed_model, times)
    elif view.seconds is not None:
        frames = model_frames(assembler, dressed_model, [_checked(view.seconds)])
    elif dressed_model.motion and dressed_model.motion.still:
        frames = model_frames(assembler, dressed_model, [min(length * dressed_model.motion.still, MAX_SECONDS)])
    elif dressed_model.effects or dressed_model.setup.default_script_id:
        frames = [max(model_frames(assembler, dressed_model, _EFFECT_MOMENTS), key=len)]
    else:
        frames = model_frames(assembler, dressed_model, [0.0])
    heading = 180 + (30.0 if view.heading is None else view.heading)
    return _draw(frames, view, _MODEL_SIZE, heading, 15.0, turn)


def draw_place(dats: DatSet, stored: Stored, view: ViewOptions, fps: float = 0.0) -> list[Image.Image]:
    """Seen from above, through the ceilings and near walls. With `fps`, the frames of a full turn."""
    assembler = MeshAssembler(dats)
    models = assembler.place(stored.type_name, stored.id)
    if stored.type_name == "EnvCell" and (room := assembler.landscape.room(stored.id)):
        # The picture is framed on the cell, so a static that stands far outside it is out of view.
        centre, radius = room.bounds
        models[1:] = (static for static in models[1:] if math.dist(static.origin, centre) <= 2 * radius)
    frames = [models] * (len(_clip_times(view, fps, 0.0)) if fps else 1)
    return _draw(frames, view, _PLACE_SIZE, 30.0 if view.heading is None else view.heading, 40.0, bool(fps))


def _clip_times(view: ViewOptions, fps: float, length: float) -> list[float]:
    seconds = _checked(min(length, MAX_SECONDS) or _EFFECT_SECONDS if view.seconds is None else view.seconds)
    count = max(round(seconds * fps), 1)
    return [seconds * frame / count for frame in range(count)]  # Spread evenly, so that a cycle joins up.


def _checked(seconds: float) -> float:
    if not 0 <= seconds <= MAX_SECONDS:
        raise AcdreamError(f"A time must be from 0 to {MAX_SECONDS:g} seconds, not {seconds:g}")
    return seconds


def _draw(
    frames: list[list[PlacedModel]], view: ViewOptions, size: tuple[int, int], heading: float, pitch: float, turn: bool
) -> list[Image.Image]:
    pitch = pitch if view.pitch is None else view.pitch
    if not math.isfinite(heading + pitch):
        raise AcdreamError("A heading and a pitch must be ordinary numbers")
    if view.heading is None and view.pitch is None and not len(project(frames[0], heading, pitch).corners):
        heading, pitch = heading + 180, -pitch  # A one-sided card or ceiling that faces away.
    if turn:  # About the middle of what is seen from above, since a cell is far from its landblock's origin.
        x, y, _ = framing_around([project(frames[0], 0, 90)], size)
        frames = [[model._replace(origin=subtract(model.origin, (x, y, 0))) for model in models] for models in frames]
    headings = [heading + turn * 360 * index / len(frames) for index in range(len(frames))]
    return draw_models(frames, view.size or size, headings, pitch, view.background)
