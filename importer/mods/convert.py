"""A mod's file as the bytes of records. Each kind of file imports its libraries only when one is read."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from importer.codec import FieldError
from importer.dat import DatSet
from importer.errors import AcdreamError
from importer.mods.errors import ModError
from importer.mods.folder import MODEL_SUFFIXES, ModFile
from importer.mods.json_files import read_file, read_json
from importer.mods.keys import RecordKey, Records
from importer.mods.manifest import Key, Manifest
from importer.records.binary import R, decode, encode
from importer.records.registry import type_name

if TYPE_CHECKING:
    from PIL.Image import Image

    from importer.records.image import RenderSurface

T = TypeVar("T")


class Conversion(NamedTuple):
    dats: DatSet
    """With the file's mod on top."""
    manifest: Manifest
    file: ModFile
    kind: str
    new_id: Callable[[int, str], int]
    """An unused id with this top byte, which the same label always gets."""

    def records(self) -> Records:
        """The file's own record, a font's sheet, and what a model adds. Raises ModError, naming the field."""
        try:
            if self.file.suffix in MODEL_SUFFIXES:
                from importer.mods.models.importing import import_model

                return import_model(self.dats, self.file, self.new_id)
            if self.file.suffix == "png" and type_name(self.kind, self.file.id) == "Font":
                return self._font()
            return {(self.kind, self.file.id): self._record()}
        except AcdreamError as error:
            raise error if isinstance(error, ModError) else ModError(self.file.path, str(error)) from None

    def _record(self) -> bytes:
        file = self.file
        if file.suffix == "bin":
            return read_file(file.path)
        if file.suffix == "png":
            return self._image(self.kind, file.id)
        old = stored_bytes(self.dats.below, self.kind, file.id)
        if file.suffix == "json":
            from importer.mods.json_records import record_from_json

            return record_from_json(self.dats, self.kind, file.id, read_json(file.path), old)
        from importer.mods.sounds import wave_from_mp3, wave_from_wav
        from importer.records.sound import Wave

        read = wave_from_wav if file.suffix == "wav" else wave_from_mp3
        return encode(read(file.id, read_file(file.path), _decoded(Wave, old)))

    def _font(self) -> Records:
        from importer.records.image import PixelFormat, RenderSurface

        if (sheet := font_sheet(self.dats.below, self.file.id)) is None:
            raise FieldError("there is no such font. A new one is a .json, and its sheet a .png with an image's id")
        records = {(self.kind, self.file.id): self.dats.below.raw(self.file.id)}
        if (data := self._image(*sheet)) != (old := self.dats.below.raw(sheet[1], sheet[0])):
            if decode(RenderSurface, data).format != decode(RenderSurface, old).format == PixelFormat.A8:
                raise FieldError("a font's sheet is opaque grey: white glyphs on black")
            records[sheet] = data
        return records

    def _option(self, options: Mapping[Key, T]) -> T | None:
        return options.get((self.kind, self.file.id), options.get((None, self.file.id)))

    def _image(self, kind: str, image_id: int) -> bytes:
        from importer.mods import images
        from importer.records.image import PixelFormat, RenderSurface
        from importer.records.palette import Palette

        picture = images.open_picture(read_file(self.file.path))
        name, palette_id = self._option(self.manifest.formats), self._option(self.manifest.palettes)
        for data, surface in _showing(self.dats.below, kind, image_id, picture):
            if name in (None, surface.format.name) and palette_id in (None, surface.palette_id):
                return data
        old = _decoded(RenderSurface, stored_bytes(self.dats.below, kind, image_id))
        pixel_format = PixelFormat[name] if name else images.format_for(images.pixels_of(picture), old)
        if palette_id and not name and pixel_format not in images.INDEXED:
            pixel_format = PixelFormat.INDEX16
        if pixel_format not in images.INDEXED:
            if palette_id:
                raise FieldError(f"mod.json gives it a palette, but {pixel_format.name} has no use for one")
            return encode(images.to_surface(image_id, picture, pixel_format, old, None))
        if not (palette_id := palette_id or (old.palette_id if old else 0)):
            raise FieldError(f'{pixel_format.name} needs a palette. Name one under "palettes" in mod.json')
        palette = self.dats.load(Palette, palette_id)
        try:
            return encode(images.to_surface(image_id, picture, pixel_format, old, palette))
        except FieldError:
            # The mod may recolour the palette, while the picture is still in the colours that it was exported in.
            with suppress(AcdreamError):
                palette = self.dats.below.load(Palette, palette_id)
                return encode(images.to_surface(image_id, picture, pixel_format, old, palette))
            raise


def _showing(below: DatSet, kind: str, image_id: int, picture: "Image") -> Iterator[tuple[bytes, "RenderSurface"]]:
    """The stored images of which `picture` is an unedited export."""
    from importer.mods.images import alike, pixels_of
    from importer.records.image import RenderSurface
    from importer.records.palette import Palette

    for dats in dict.fromkeys((below, below.base)):
        with suppress(AcdreamError):
            surface = decode(RenderSurface, data := dats.raw(image_id, kind))
            shown = surface.to_image(dats.load(Palette, surface.palette_id) if surface.is_indexed else None)
            if alike(pixels_of(picture), pixels_of(shown)).all():
                yield data, surface


def font_sheet(dats: DatSet, font_id: int) -> RecordKey | None:
    """The image that `export` writes for a font."""
    from importer.records.font import Font

    font = _decoded(Font, stored_bytes(dats, "portal", font_id))
    holder = font and dats.holder(font.foreground)
    return (holder.kind, font.foreground) if font and holder else None


def stored_bytes(dats: DatSet, kind: str, record_id: int) -> bytes | None:
    """None if the record is absent or unreadable: a mod may replace either."""
    with suppress(AcdreamError):
        return dats.raw(record_id, kind)
    return None


def _decoded(record_class: type[R], data: bytes | None) -> R | None:
    with suppress(AcdreamError):
        return None if data is None else decode(record_class, data)
    return None
