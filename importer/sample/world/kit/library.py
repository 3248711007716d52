"""The records built so far. It hands out ids, and turns pictures, materials and meshes into their records."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, Protocol, TypeVar

import numpy as np
from PIL import Image

from importer.records.geometry import Frame
from importer.records.gfxobj import DegradeInfo, DegradeLevel, GfxObj
from importer.records.image import CLIPPED_INDICES, PixelFormat, RenderSurface
from importer.records.palette import Palette
from importer.records.setup import HAS_PHYSICS_BSP, Placement, Setup
from importer.records.surface import Surface, SurfaceTexture
from importer.sample.world.kit.materials import OPENING, MaterialSource, Picture
from importer.sample.world.kit.mesh import MeshSource
from importer.sample.world.kit.packing import pack
from importer.sample.world.kit.paint import Pixels
from importer.scene.bsp.convex import bounding_sphere, centre
from importer.scene.bsp.trees import drawing_tree, physics_tree
from importer.scene.vectors import to_parent

GFXOBJ, SETUP, ANIMATION, PALETTE, TEXTURE, IMAGE, SURFACE = 0x01, 0x02, 0x03, 0x04, 0x05, 0x06, 0x08
WAVE, ENVIRONMENT, PAL_SET, DEGRADE, SCENE, EMITTER, SCRIPT = 0x0A, 0x0D, 0x0F, 0x11, 0x12, 0x32, 0x33
RESTING = 101
RIGID, FACES_CAMERA, SWIVELS = 1, 2, 5

# Invented ids start above the ones that retail uses, so that a real server's model is missing rather than wrong.
_FIRST_ID, _FIRST_IMAGE_ID = 0xE000, 0xF10000
_IDS_PER_RELEASE = 0x400
_HIGH_RESOLUTION = 0x8000
_Made = TypeVar("_Made")


class _Identified(Protocol):
    @property
    def id(self) -> int: ...


class Library:
    def __init__(self) -> None:
        self.records: list[tuple[int, Any]] = []
        self._counters: dict[int, Iterator[int]] = {}
        self._release = 1
        self._made: dict[object, Any] = {}

    def new_id(self, kind: int) -> int:
        first = (kind << 24 | (_FIRST_IMAGE_ID if kind == IMAGE else _FIRST_ID)) + (
            self._release - 1
        ) * _IDS_PER_RELEASE
        return next(self._counters.setdefault(first, count(first)))

    @contextmanager
    def since_release(self, release: int) -> Iterator[None]:
        """Ids count up in order of creation, and recordings and mods name them. So each release has its own range."""
        outer, self._release = self._release, release
        yield
        self._release = outer

    def add(self, record: _Identified) -> int:
        self.records.append((record.id, record))
        return record.id

    def once(self, make: Callable[["Library"], _Made]) -> _Made:
        """What `make` gives, made on the first request and shared after that."""
        if make not in self._made:
            self._made[make] = make(self)
        made: _Made = self._made[make]
        return made

    def texture(self, picture: Picture) -> int:
        if picture not in self._made:
            image_id = self._image(picture)
            image_ids = [image_id | _HIGH_RESOLUTION, image_id] if picture.has_high_resolution else [image_id]
            self._made[picture] = self.add(SurfaceTexture(picture.id or self.new_id(TEXTURE), image_ids))
        return int(self._made[picture])

    def surface(self, material: MaterialSource) -> int:
        if material not in self._made:
            surface = Surface(
                flags=material.flags,
                texture_id=self.texture(material.picture) if material.picture else 0,
                color=material.color,
                translucency=material.translucency,
                luminosity=material.luminosity,
                diffuse=material.diffuse,
            )
            self._made[material] = self.new_id(SURFACE)
            self.records.append((self._made[material], surface))
        return int(self._made[material])

    def gfxobj(self, mesh: MeshSource, gfxobj_id: int = 0, degrade_id: int = 0) -> int:
        """The faces made of `OPENING` become a building's portals, numbered in order."""
        packed = pack(mesh)
        openings = [number for number, face in enumerate(mesh.faces) if face.material is OPENING]
        drawn = dict(enumerate(face.points for face in mesh.faces))
        record = GfxObj(
            id=gfxobj_id or self.new_id(GFXOBJ),
            surface_ids=[self.surface(material) for material in packed.materials],
            vertices=packed.vertices,
            polygons=packed.polygons,
            drawing_bsp=drawing_tree(drawn, {number: index for index, number in enumerate(openings)}),
            physics_polygons=packed.physics_polygons,
            physics_bsp=physics_tree(dict(enumerate(mesh.solid))) if mesh.solid else None,
            sort_center=centre(mesh.points()),
            degrade_id=degrade_id,
        )
        self._made[record.id] = mesh
        return self.add(record)

    def degrade(self, *levels: tuple[MeshSource | None, int, float]) -> int:
        """Levels of detail, each a mesh or nothing, a mode, and the distance at which it gives way."""
        entries = [
            DegradeLevel(self.gfxobj(mesh) if mesh else 0, mode, reach * 0.4, reach * 0.7, reach)
            for mesh, mode, reach in levels
        ]
        return self.add(DegradeInfo(self.new_id(DEGRADE), entries))

    def setup(self, parts: Sequence[MeshSource | int], frames: Sequence[Frame] = (), setup_id: int = 0) -> Setup:
        """A model with its bounds worked out. It is already in the library, and may still be changed."""
        part_ids = [part if isinstance(part, int) else self.gfxobj(part) for part in parts]
        frames = list(frames) or [Frame()] * len(parts)
        points = [
            to_parent(frame.origin, frame.rotation, point)
            for part_id, frame in zip(part_ids, frames, strict=True)
            for point in self._made[part_id].points()
        ]
        bounds = bounding_sphere(points)
        record = Setup(
            id=setup_id or self.new_id(SETUP),
            part_ids=part_ids,
            placements={RESTING: Placement(frames, []), 0: Placement(frames, [])},
            height=max(z for _, _, z in points),
            radius=max(max(abs(x), abs(y)) for x, y, _ in points),
            sorting_sphere=bounds,
            selection_sphere=bounds,
            flags=HAS_PHYSICS_BSP if any(self._made[part_id].solid for part_id in part_ids) else 0,
        )
        self.add(record)
        return record

    def _image(self, picture: Picture) -> int:
        pixels, palette_id = picture.paint(), picture.palette_id
        if palette_id:
            image = Image.fromarray(pixels.astype(np.int32))
        elif picture.format in (PixelFormat.P8, PixelFormat.INDEX16):
            image, palette_id = self._indexed(pixels)
        else:
            image = _as_image(pixels)
        return self.add(RenderSurface.from_image(self.new_id(IMAGE), image, picture.format, palette_id))

    def _indexed(self, pixels: Pixels) -> tuple[Image.Image, int]:
        """Gives a cut-out a palette of its own. The holes take index 0, whose colour says nothing of them."""
        reduced = _as_image(pixels[..., :3]).quantize(64)
        shades = np.array(reduced.getpalette()).reshape(-1, 3)[:64] @ [1 << 16, 1 << 8, 1]
        colors = [0xFF000000 | int(shade) for shade in [*[shades[len(shades) // 2]] * CLIPPED_INDICES, *shades]]
        indices = np.where(pixels[..., 3] > 0.5, np.asarray(reduced) + CLIPPED_INDICES, 0).astype(np.uint8)
        return Image.fromarray(indices), self.add(
            Palette(self.new_id(PALETTE), colors + [0xFF000000] * (256 - len(colors)))
        )


def _as_image(pixels: Pixels) -> Image.Image:
    return Image.fromarray((np.clip(pixels, 0, 1) * 255).round().astype(np.uint8))


#: Adds a model to a library, and gives its id.
Model = Callable[[Library], int]
