"""Composing an item's 32x32 icon from its layers."""

from functools import reduce
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from importer.widgets.assets import Assets
from importer.widgets.canvas import Canvas, DrawMode, Sprite

_SIZE = 32, 32
_BOX = 0, 0, *_SIZE
_BACKGROUND_GROUP, _EFFECT_GROUP = 0x10000004, 0x10000005
_KEY_FOR_NONE = 33
_ONLY_FULL = [0] * 255 + [255]


class Icon(NamedTuple):
    image: int
    overlay: int = 0
    underlay: int = 0
    item_type: int = 0
    """Its lowest bit picks the background."""
    effects: int = 0
    """Its lowest bit picks the glow that takes the place of the icon's white outline."""

    @property
    def is_spell(self) -> bool:
        return False

    def bare(self, assets: Assets) -> Sprite:
        """With no background, as it looks while it is dragged."""
        return assets.cached(("bare icon", self), lambda: self._compose_bare(assets))

    def whole(self, assets: Assets) -> Sprite:
        return assets.cached(("icon", self), lambda: self._compose_whole(assets))

    def _compose_bare(self, assets: Assets) -> Image.Image:
        image = icon_image(assets, self.image) if self.image else Image.new("RGBA", _SIZE)
        if self.overlay and assets.has_image(self.overlay):
            Canvas(image).tile(assets.sprite(self.overlay), 0, 0, _BOX, DrawMode.BLEND)
        if glow := _by_lowest_bit(assets, _EFFECT_GROUP, self.effects):
            replace_white(image, glow)
        return image

    def _compose_whole(self, assets: Assets) -> Image.Image:
        background = _by_lowest_bit(assets, _BACKGROUND_GROUP, self.item_type)
        canvas = Canvas(background.tiled(*_BOX).copy() if background else Image.new("RGBA", _SIZE))
        mode = DrawMode.OVERLAY if background else DrawMode.BLEND
        if self.underlay and assets.has_image(self.underlay):
            canvas.tile(assets.sprite(self.underlay), 0, 0, _BOX, mode)
        canvas.tile(self.bare(assets), 0, 0, _BOX, mode)
        return canvas.image


def icon_image(assets: Assets, image_id: int) -> Image.Image:
    """A gem stands in for id 0 or one that the dats lack. Its hue comes from the id, so unlike items look unlike."""
    if image_id and assets.has_image(image_id):
        return assets.sprite(image_id).tiled(*_BOX).copy()
    image = Image.new("RGBA", _SIZE)
    colour = f"hsl({image_id * 47 % 360}, 35%, 62%)"
    ImageDraw.Draw(image).polygon([(16, 4), (25, 16), (16, 28), (7, 16)], fill=colour, outline="black")
    return image


def replace_white(image: Image.Image, glow: Sprite) -> None:
    """Gives each opaque, pure white pixel of an icon the colour that `glow` has in the same place."""
    pure_white = reduce(ImageChops.darker, image.split()).point(_ONLY_FULL)
    image.paste(glow.tiled(0, 0, *image.size), mask=pure_white)


def _by_lowest_bit(assets: Assets, group: int, bits: int) -> Sprite | None:
    key = (bits & -bits).bit_length() or _KEY_FOR_NONE
    return assets.mapped_sprite(group, key) or assets.mapped_sprite(group, _KEY_FOR_NONE)
