"""The pixel operations that all drawing comes down to. Each works pixel by pixel, so that painting part of a
picture gives exactly what painting all of it would."""

from enum import IntEnum

from PIL import Image, ImageDraw

Box = tuple[int, int, int, int]
"""Left, top, right and bottom; the last two are exclusive."""


class DrawMode(IntEnum):
    COPY = 1
    OVERLAY = 2
    """Blends the colour and keeps the destination's alpha."""
    BLEND = 3


def intersection(a: Box, b: Box) -> Box | None:
    left, top, right, bottom = max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def union(a: Box, b: Box) -> Box:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def rgba(color: int) -> tuple[int, int, int, int]:
    """Pillow's form of 0xAARRGGBB."""
    return color >> 16 & 255, color >> 8 & 255, color & 255, color >> 24 & 255


class Sprite:
    """An RGBA image that is ready to draw."""

    __slots__ = ("image", "opaque")

    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self.opaque = image.getchannel("A").getextrema() == (255, 255)

    def tiled(self, x: int, y: int, width: int, height: int) -> Image.Image:
        """Part of an endless repetition of the image."""
        image = self.image
        tile_width, tile_height = image.size
        x, y = x % tile_width, y % tile_height
        right, bottom = x + width, y + height
        if right > tile_width or bottom > tile_height:
            image = Image.new("RGBA", (right, bottom))
            image.paste(self.image)
            while tile_width < right:
                image.paste(image.crop((0, 0, tile_width, min(tile_height, bottom))), (tile_width, 0))
                tile_width *= 2
            while tile_height < bottom:
                image.paste(image.crop((0, 0, right, tile_height)), (0, tile_height))
                tile_height *= 2
        return image if image.size == (width, height) else image.crop((x, y, right, bottom))


class Canvas:
    """An image whose top-left pixel has the coordinates (`left`, `top`)."""

    __slots__ = ("image", "left", "top")

    def __init__(self, image: Image.Image, left: int = 0, top: int = 0) -> None:
        self.image = image
        self.left = left
        self.top = top

    def _own(self, box: Box) -> Box:
        return box[0] - self.left, box[1] - self.top, box[2] - self.left, box[3] - self.top

    def clear(self, box: Box) -> None:
        self.image.paste((0, 0, 0, 0), self._own(box))

    def fill(self, color: int, box: Box, clip: Box) -> None:
        if shown := intersection(box, clip):
            self.blend(Image.new("RGBA", (shown[2] - shown[0], shown[3] - shown[1]), rgba(color)), *shown[:2], shown)

    def blend(self, image: Image.Image, x: int, y: int, clip: Box) -> None:
        """Source-over."""
        if shown := intersection((x, y, x + image.width, y + image.height), clip):
            source = shown[0] - x, shown[1] - y, shown[2] - x, shown[3] - y
            self.image.alpha_composite(image, self._own(shown)[:2], source)

    def tile(self, sprite: Sprite, x: int, y: int, box: Box, mode: int, opacity: float = 1.0) -> None:
        """Covers `box` with copies of a sprite, one of which has its corner at (x, y). Nothing is ever scaled."""
        source = sprite.tiled(box[0] - x, box[1] - y, box[2] - box[0], box[3] - box[1])
        target = self._own(box)
        if mode not in (DrawMode.OVERLAY, DrawMode.BLEND) or (
            mode == DrawMode.BLEND and sprite.opaque and not opacity < 1
        ):
            self.image.paste(source, target)
            return
        if opacity < 1:
            source = source.copy()
            source.putalpha(source.getchannel("A").point([int(alpha * max(opacity, 0)) for alpha in range(256)]))
        if mode == DrawMode.BLEND:
            self.image.alpha_composite(source, target[:2])
            return
        region = self.image.crop(target)
        alpha = region.getchannel("A")
        region.paste(source, mask=source)
        region.putalpha(alpha)
        self.image.paste(region, target)


def text_plate(size: tuple[int, int], inset: int = 0) -> Image.Image:
    """A backing for text over the world, where an outline alone is lost against walls and sky."""
    plate = Image.new("RGBA", size)
    ImageDraw.Draw(plate).rounded_rectangle((inset, 0, size[0] - 1 - inset, size[1] - 1), 4, (12, 10, 8, 215))
    return plate
