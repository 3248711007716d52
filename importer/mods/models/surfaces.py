"""A glTF material as a Surface. One that was exported and still looks the same is that Surface."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np
from PIL import Image

from importer.codec import writing
from importer.dat import DatSet
from importer.ids import parse_id
from importer.mods import images, new_ids
from importer.mods.images import Pixels
from importer.mods.models.reader import GltfMaterial
from importer.records.binary import Record
from importer.records.image import PixelFormat
from importer.records.palette import Palette
from importer.records.surface import Surface, SurfaceFlags, SurfaceTexture
from importer.scene.gltf import as_plain_alpha
from importer.scene.models.materials import Blend, Material, Materials

_GAMMA = 2.2
_INVERTED = Blend.INVERSE_ALPHA, Blend.ADD_BY_INVERSE_ALPHA


class SurfaceMaker:
    """An edited material becomes a new Surface, as other models may share the old one."""

    def __init__(self, dats: DatSet, new_id: Callable[[int, str], int], added: dict[int, Record]) -> None:
        self._dats, self._new_id, self._added = dats, new_id, added
        self._materials = [Materials(each) for each in dict.fromkeys((dats.below, dats.below.base))]

    def origin(self, material: GltfMaterial, used: Iterable[int]) -> int:
        """The Surface that it was exported from, or 0: the one that it names, else one of `used` that it looks like."""
        named = parse_id(material.name.partition(".")[0]) or 0  # Blender appends .001 to a name that is taken.
        if named >> 24 == new_ids.SURFACE and (self._dats.below.holder(named) or self._is_from_a_file(named)):
            return named
        return next((surface_id for surface_id in used if self._is_unedited(material, surface_id)), 0)

    def _is_from_a_file(self, surface_id: int) -> bool:
        return self._dats.file("portal").source(surface_id).suffix.lower() in (".json", ".bin")

    def _is_unedited(self, material: GltfMaterial, surface_id: int) -> bool:
        holders = (each for each in self._materials if each.dats.holder(surface_id))
        return any(_looks_like(material, each.of_surface(surface_id)) for each in holders)

    def surface_id(self, material: GltfMaterial, origin: int, label: str) -> int:
        surface = self._dats.below.get(Surface, origin) if origin else None
        if origin and (surface is None or self._is_unedited(material, origin)):
            return origin
        old = self._materials[0].of_surface(origin) if surface else None
        keeps_blend = bool(old and _alpha_mode(old.blend) == material.alpha_mode)
        if surface and keeps_blend:
            surface = replace(surface)
        else:
            blending = {"MASK": SurfaceFlags.CLIP_MAP, "BLEND": SurfaceFlags.ALPHA}.get(material.alpha_mode, 0)
            surface = Surface(blending if material.picture else 0)
        if not (old and old.blend.adds and keeps_blend):
            surface.luminosity = material.glow
        if material.alpha_mode == "BLEND" and (material.color[3] < 1 or surface.flags & SurfaceFlags.TRANSLUCENT):
            surface.flags |= SurfaceFlags.TRANSLUCENT
            surface.translucency = 1 - material.color[3]
        if material.picture:
            with writing(f"material {material.name}"):
                surface.texture_id = self._texture(material, old, keeps_blend, label)
            surface.flags &= ~int(SurfaceFlags.SOLID)
            surface.flags |= 0 if surface.flags & SurfaceFlags.CLIP_MAP else SurfaceFlags.IMAGE
            surface.color = 0
        else:
            surface.flags = surface.flags & ~int(SurfaceFlags.IMAGE | SurfaceFlags.CLIP_MAP) | SurfaceFlags.SOLID
            surface.texture_id = surface.palette_id = 0
            surface.color = 0xFF000000 | int.from_bytes(_pixels(material)[0, 0, :3].tobytes())
        self._added[surface_id := self._new_id(new_ids.SURFACE, label)] = surface
        return surface_id

    def _texture(self, material: GltfMaterial, old: Material | None, keeps_blend: bool, label: str) -> int:
        pixels, image = _pixels(material).copy(), old.image if old else None
        if old and keeps_blend and old.blend.adds:  # Its alpha was made up for glTF, which cannot add.
            own = images.pixels_of(old.pixels())
            pixels[..., 3] = own[..., 3] if own.shape == pixels.shape else 255 * (old.blend not in _INVERTED)
        elif old and keeps_blend and old.blend in _INVERTED:
            pixels[..., 3] = 255 - pixels[..., 3]
        elif material.alpha_mode == "MASK":
            pixels[..., 3] = 255 * (pixels[..., 3] >= 255 * material.alpha_cutoff)
        elif material.alpha_mode == "OPAQUE":
            pixels[..., 3] = 255
        pixel_format = images.format_for(pixels, image)
        if image is None and pixels[..., 3].min() == 255:
            pixel_format = PixelFormat.R8G8B8
        palette = self._dats.below.load(Palette, image.palette_id) if image and image.is_indexed else None
        image_id, texture_id = self._new_id(new_ids.IMAGE, label), self._new_id(new_ids.TEXTURE, label)
        self._added[image_id] = images.to_surface(image_id, Image.fromarray(pixels), pixel_format, image, palette)
        self._added[texture_id] = SurfaceTexture(texture_id, [image_id])
        return texture_id


def _alpha_mode(blend: Blend) -> str:
    return {Blend.OPAQUE: "OPAQUE", Blend.CLIPPED: "MASK"}.get(blend, "BLEND")


def _pixels(material: GltfMaterial) -> Pixels:
    """Its texture tinted by its colour; one pixel if it has no texture."""
    pixels = images.pixels_of(material.picture or Image.new("RGBA", (1, 1), "white"))
    if min(material.color[:3]) == 1:
        return pixels
    tinted: Pixels = pixels * np.array([*material.color[:3], 1], np.float32) ** (1 / _GAMMA)
    return tinted.round().astype(np.uint8)


def _looks_like(new: GltfMaterial, old: Material) -> bool:
    pixels, exported = _pixels(new).copy(), images.pixels_of(as_plain_alpha(old.pixels(), old.blend)).copy()
    if old.blend is Blend.OPAQUE or not old.image:
        pixels[..., 3] = exported[..., 3] = 255
    # Blender writes OPAQUE for a material that has nothing to see through.
    shows_alpha = old.opacity < 1 or exported[..., 3].min() < 255
    glow = 1.0 if old.blend.adds else min(max(old.luminosity, 0), 1)
    return (
        bool(images.alike(pixels, exported).all())
        and (new.alpha_mode != "OPAQUE" or old.blend is Blend.OPAQUE or not shows_alpha)
        and abs(new.color[3] - min(old.opacity, 1)) < 0.002
        and (abs(new.glow - glow) < 0.002 or not max(new.color[:3]))
    )
