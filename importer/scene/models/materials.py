"""Surfaces resolved to pixels and a way of blending them, with an object's dyes and texture swaps applied."""

from collections.abc import Hashable, Iterable, Sequence, Set
from enum import Enum, auto
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray
from PIL import Image

from importer.dat import DatSet
from importer.errors import FormatError
from importer.ids import format_id
from importer.records.image import PixelFormat, RenderSurface
from importer.records.palette import Palette
from importer.records.surface import Surface, SurfaceFlags, SurfaceTexture
from importer.scene.lookup import find, report_absent, report_damaged
from importer.scene.models.actor import PLAIN, ActorAppearance
from importer.scene.reads import note_reads

#: A clip map's pixels are drawn where their alpha is at least this.
CLIP_THRESHOLD = 200
_MISSING_COLOUR = 0xFF8C8680


class Blend(Enum):
    OPAQUE = auto()
    CLIPPED = auto()
    ALPHA = auto()
    INVERSE_ALPHA = auto()
    ADD = auto()
    ADD_BY_ALPHA = auto()
    ADD_BY_INVERSE_ALPHA = auto()

    @property
    def adds(self) -> bool:
        return self in (Blend.ADD, Blend.ADD_BY_ALPHA, Blend.ADD_BY_INVERSE_ALPHA)


class Material(NamedTuple):
    #: Equal for materials whose pixels and blend are equal.
    key: Hashable
    blend: Blend = Blend.OPAQUE
    #: Whether the surface names a texture, even a missing one.
    textured: bool = False
    colour: int = _MISSING_COLOUR
    image: RenderSurface | None = None
    #: As `Palette.bgra` gives it.
    palette: bytes | None = None
    clip_map: bool = False
    opacity: float = 1.0
    luminosity: float = 0.0

    def pixels(self) -> Image.Image:
        """RGBA. A plain colour is one pixel."""
        if self.image:
            try:
                picture = self.image.to_image(self.palette, self.clip_map)
            except FormatError as error:
                report_damaged(self.image.id, f"image {format_id(self.image.id)}: {error}")
            else:
                if all(picture.size):
                    return picture
                report_damaged(self.image.id, f"image {format_id(self.image.id)} has no pixels")
        return Image.new("RGBA", (1, 1), (*(self.colour & 0xFFFFFF).to_bytes(3), 255))


def plain_material(colour: int, luminosity: float = 0.0) -> Material:
    return Material((colour, Blend.OPAQUE), colour=colour, luminosity=luminosity)


MISSING = plain_material(_MISSING_COLOUR)._replace(textured=True)


class Materials:
    """Makes materials. Anything missing on the way from a surface to its pixels gives a plain grey."""

    def __init__(self, dats: DatSet) -> None:
        self.dats = dats
        self._used_by_image = LRUCache[int, NDArray[np.intp]](1024)
        self._used_colours = cached(self._used_by_image, key=attrgetter("id"))(_used_colours)
        self._dyed = lru_cache(32)(self._dye)
        self._colours = lru_cache(128)(self._colours_of)
        self._shapes_used: dict[int, Hashable] = {}

    def repainted(self, changed: Set[int]) -> dict[int, RenderSurface]:
        """The images in use, among these records, that differ only in their pixels, so that materials stay right."""
        images = {}
        for image_id in self._shapes_used.keys() & changed:
            image = find(self.dats, RenderSurface, image_id, optional=True)
            if image is None or _shape_of(image) != self._shapes_used[image_id]:
                continue
            # Dyed materials share a key if they agree on the colours that the old image used.
            if not image.is_indexed or np.isin(_used_colours(image), self._used_by_image.get(image_id, ())).all():
                images[image_id] = image
        return images

    def forget(self, changed: Set[int]) -> None:
        for image_id in changed:
            self._used_by_image.pop(image_id, None)
        self._dyed.cache_clear()
        self._colours.cache_clear()

    def of_surface(self, surface_id: int, appearance: ActorAppearance = PLAIN, part: int = 0) -> Material:
        surface = find(self.dats, Surface, surface_id)
        if surface is None:
            return MISSING
        blend = _blend_of(surface.flags)
        opacity = 1.0 - surface.translucency if surface.flags & SurfaceFlags.TRANSLUCENT else 1.0
        material = Material((surface.color, blend), blend, colour=surface.color)
        if surface.flags & (SurfaceFlags.IMAGE | SurfaceFlags.CLIP_MAP):
            swaps = [new for where, old, new in appearance.texture_swaps if (where, old) == (part, surface.texture_id)]
            image = next(filter(None, map(self._image_of, [*swaps[-1:], surface.texture_id])), None)
            clip_map = bool(surface.flags & SurfaceFlags.CLIP_MAP)
            material = self._textured(image, blend, clip_map, surface.palette_id, appearance)
        return material._replace(opacity=opacity, luminosity=surface.luminosity)

    def base_palette(self, surface_ids: Iterable[int]) -> int:
        """That of the first surface to have one, or 0. Dyes take only on the parts whose base they were made for."""
        surfaces = filter(None, (find(self.dats, Surface, surface_id) for surface_id in surface_ids))
        images = filter(None, (self._image_of(surface.texture_id) for surface in surfaces if surface.texture_id))
        return next((image.palette_id for image in images if image.is_indexed), 0)

    def of_texture(self, texture_id: int) -> Material:
        return self._textured(self._image_of(texture_id), Blend.OPAQUE, False, 0, PLAIN)

    def of_images(self, texture_id: int, image_ids: Sequence[int]) -> Material:
        """For a SurfaceTexture or RenderTexture that is already decoded."""
        return self._textured(self._first_image(texture_id, image_ids), Blend.OPAQUE, False, 0, PLAIN)

    def _textured(
        self, image: RenderSurface | None, blend: Blend, clip_map: bool, palette_id: int, appearance: ActorAppearance
    ) -> Material:
        palette, colours = None, 0
        if image and image.is_indexed:
            bases = (appearance.palette_id, image.palette_id, palette_id)
            note_reads(*bases, *(dye.palette_id for dye in appearance.palette_ranges))
            if palette := self._dyed(bases, appearance.palette_ranges):
                # Keyed on only the colours that it uses, a face is shared by people whose coats differ.
                used = np.frombuffer(palette, np.uint32).take(self._used_colours(image), mode="clip")
                colours = hash(used.tobytes())
            else:
                image = None
        if image is None:
            see_through = blend not in (Blend.OPAQUE, Blend.CLIPPED)
            return MISSING._replace(key=(_MISSING_COLOUR, blend), blend=blend) if see_through else MISSING
        return Material((image.id, colours, clip_map, blend), blend, True, _MISSING_COLOUR, image, palette, clip_map)

    def _image_of(self, texture_id: int) -> RenderSurface | None:
        texture = find(self.dats, SurfaceTexture, texture_id)
        return self._first_image(texture_id, texture.image_ids) if texture else None

    def _first_image(self, texture_id: int, image_ids: Sequence[int]) -> RenderSurface | None:
        """The first that exists: the finest ones are in the optional high-resolution dat."""
        image = next(filter(None, (find(self.dats, RenderSurface, each, optional=True) for each in image_ids)), None)
        for image_id in image_ids:
            self._shapes_used[image_id] = shape = _shape_of(image) if image and image.id == image_id else None
            if shape:
                break
        if not image_ids:
            report_damaged(texture_id, f"texture {format_id(texture_id)} names no image")
        for image_id in () if image else image_ids:
            report_absent(self.dats, "RenderSurface", image_id)
        return image

    def _dye(self, base_ids: tuple[int, ...], ranges: tuple[tuple[int, int, int], ...]) -> bytes:
        """Each range takes its colours from the same places in its own palette."""
        palette = bytearray(next(filter(None, map(self._colours, filter(None, base_ids))), b""))
        for palette_id, start, length in ranges:
            other = self._colours(palette_id)
            span = slice(4 * start, min(4 * (start + length), len(palette), len(other)))
            palette[span] = other[span]
        return bytes(palette)

    def _colours_of(self, palette_id: int) -> bytes:
        palette = find(self.dats, Palette, palette_id)
        return palette.bgra() if palette else b""


def _shape_of(image: RenderSurface) -> Hashable:
    return image.width, image.height, image.is_indexed and image.palette_id


def _used_colours(image: RenderSurface) -> NDArray[np.intp]:
    stored = "u1" if image.format == PixelFormat.P8 else "<u2"
    return np.flatnonzero(np.bincount(np.frombuffer(image.data, stored, image.width * image.height)))


@lru_cache(64)
def _blend_of(flags: int) -> Blend:
    if flags & SurfaceFlags.CLIP_MAP:
        if flags & SurfaceFlags.TRANSLUCENT:
            return Blend.ALPHA
        if not flags & SurfaceFlags.ADDITIVE:
            return Blend.CLIPPED
    if flags & SurfaceFlags.ADDITIVE:
        if flags & SurfaceFlags.ALPHA:
            return Blend.ADD_BY_ALPHA
        return Blend.ADD_BY_INVERSE_ALPHA if flags & SurfaceFlags.INVERSE_ALPHA else Blend.ADD
    if flags & (SurfaceFlags.ALPHA | SurfaceFlags.TRANSLUCENT):
        return Blend.ALPHA
    return Blend.INVERSE_ALPHA if flags & SurfaceFlags.INVERSE_ALPHA else Blend.OPAQUE
