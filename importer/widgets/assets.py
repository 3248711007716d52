"""The images, fonts and strings that widgets draw with, and a list of those that the dats lack."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property

from cachetools import LRUCache
from PIL import Image

from importer.dat.images import load_image
from importer.dat.strings import resolve_string
from importer.errors import MissingRecordError, RecordError
from importer.layout import Layouts
from importer.missing import report_missing
from importer.records.font import Font, Glyph
from importer.records.properties import StringInfo
from importer.records.strings import string_key
from importer.widgets.canvas import Sprite
from importer.widgets.typeface import Typeface

_CACHE_BYTES = 48 << 20
_FONT_GROUP = 9
_DEFAULT_FONT_KEYS = 24, 3
_FALLBACK_FONT = 0x40000018
_BLOCK_FONT = Font(0, 12, 5, [Glyph(ord("?"), 0, 0, 5, 8, 0, 1, 2), Glyph(ord(" "), 0, 0, 0, 0, 0, 4)], 0, 0, 10, 0)
_GAME_STRINGS = 0x23000001


def _size_in_cache(sprite: Sprite) -> int:
    return min(4 * sprite.image.width * sprite.image.height + 512, _CACHE_BYTES // 2)


class Assets:
    def __init__(self, layouts: Layouts) -> None:
        self.dats = layouts.dats
        self.names = layouts.names
        self.missing: dict[int, str] = {}
        """Each image and font that was wanted but could not be loaded, with the reason."""
        self.images_read: set[int] = set()
        self._sprites: LRUCache[Hashable, Sprite] = LRUCache(_CACHE_BYTES, _size_in_cache)
        self._typefaces: dict[int, Typeface] = {}

    def cached(self, key: Hashable, make: Callable[[], Image.Image]) -> Sprite:
        """Keeps images that are made from others, within the same budget of memory."""
        try:
            return self._sprites[key]
        except KeyError:
            sprite = self._sprites[key] = Sprite(make())
            return sprite

    def sprite(self, image_id: int) -> Sprite:
        """The image, or a placeholder that is hard to overlook."""
        return self.cached(image_id, lambda: self._load(image_id) or _placeholder())

    def has_image(self, image_id: int) -> bool:
        """One that is lacking is reported as missing."""
        self.sprite(image_id)
        return image_id not in self.missing

    def mapped_sprite(self, group: int, key: int) -> Sprite | None:
        """An image by its role, or None if the dats give it none."""
        image_id = self.names.mapped_file(group, key)
        return self.sprite(image_id) if image_id else None

    def _load(self, image_id: int) -> Image.Image | None:
        self.images_read.add(image_id)
        try:
            image = load_image(self.dats, image_id)
        except (MissingRecordError, RecordError) as error:
            self.missing[image_id] = str(error)
            report_missing(image_id, str(error))
            return None
        return image if image.width and image.height else None

    def typeface(self, font_id: int = 0) -> Typeface:
        """A font; the default one for id 0, and in place of one that is missing."""
        font_id = font_id or self._default_font
        if font_id not in self._typefaces:
            try:
                font = self.dats.load(Font, font_id)
            except (MissingRecordError, RecordError) as error:
                self.missing[font_id] = str(error)
                report_missing(font_id, str(error))
                if font_id != self._default_font:
                    return self._typefaces.setdefault(font_id, self.typeface())
                font = _BLOCK_FONT
            self._typefaces[font_id] = Typeface(font, self._sheet, self._fallback)
        return self._typefaces[font_id]

    def _sheet(self, image_id: int) -> Image.Image | None:
        image = self._load(image_id) if image_id else None
        return image.getchannel("R") if image else None

    def _fallback(self) -> Typeface | None:
        return self.typeface(_FALLBACK_FONT) if self.dats.holder(_FALLBACK_FONT) else None

    @cached_property
    def _default_font(self) -> int:
        mapped = (self.names.mapped_file(_FONT_GROUP, key) for key in _DEFAULT_FONT_KEYS)
        return next(filter(None, mapped), None) or next(iter(self.dats.ids(Font)), _FALLBACK_FONT)

    def string(self, info: StringInfo | None, values: Mapping[str, object] | None = None) -> str:
        """The text of a string property; empty if the dats lack it."""
        return (info and resolve_string(self.dats, info, values or {})) or ""

    def phrase(self, name: str, default: str, table_id: int = _GAME_STRINGS, **values: object) -> str:
        """A string by its name in the dats, else `default`, in which `{NAME}` marks a variable."""
        return self.string(StringInfo(string_key(name), table_id), values) or default.format(**values)


def _placeholder() -> Image.Image:
    image = Image.new("RGBA", (8, 8), (40, 0, 40, 255))
    for corner in 0, 4:
        image.paste((255, 0, 255, 255), (corner, corner, corner + 4, corner + 4))
    return image
