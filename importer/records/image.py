"""RenderSurface: one image, in any of the pixel formats. Pillow and numpy load only when pixels are asked for."""

import io
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Annotated, ClassVar, Self

from importer.codec import I32, After, Check, DataId, FieldError, Hex, If
from importer.errors import FormatError
from importer.records.palette import Palette

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_SIDE = 8192
# Under a clip-mapped Surface, palette indices below this are transparent.
CLIPPED_INDICES = 8

_HEAD_SIZE = 24


class PixelFormat(IntEnum):
    R8G8B8 = 20
    A8R8G8B8 = 21
    X8R8G8B8 = 22
    R5G6B5 = 23
    X1R5G5B5 = 24
    A1R5G5B5 = 25
    A4R4G4B4 = 26
    A8 = 28
    X4R4G4B4 = 30
    A8B8G8R8 = 32
    X8B8G8R8 = 33
    P8 = 41
    INDEX16 = 101
    LSCAPE_R8G8B8 = 243
    LSCAPE_ALPHA = 244
    JPEG = 500
    DXT1 = 0x31545844
    DXT3 = 0x33545844
    DXT5 = 0x35545844


# Bytes per pixel, Pillow's mode, and its name for the stored order.
_PLAIN = {
    PixelFormat.R8G8B8: (3, "RGB", "BGR"),
    PixelFormat.A8R8G8B8: (4, "RGBA", "BGRA"),
    PixelFormat.X8R8G8B8: (4, "RGB", "BGRX"),
    PixelFormat.A8B8G8R8: (4, "RGBA", "RGBA"),
    PixelFormat.X8B8G8R8: (4, "RGB", "RGBX"),
    PixelFormat.LSCAPE_R8G8B8: (3, "RGB", "RGB"),
    PixelFormat.A8: (1, "L", "L"),
    PixelFormat.LSCAPE_ALPHA: (1, "L", "L"),
}
# Bits of red, green, blue and alpha, each as (shift, width).
_PACKED = {
    PixelFormat.R5G6B5: ((11, 5), (5, 6), (0, 5)),
    PixelFormat.X1R5G5B5: ((10, 5), (5, 5), (0, 5)),
    PixelFormat.A1R5G5B5: ((10, 5), (5, 5), (0, 5), (15, 1)),
    PixelFormat.A4R4G4B4: ((8, 4), (4, 4), (0, 4), (12, 4)),
    PixelFormat.X4R4G4B4: ((8, 4), (4, 4), (0, 4)),
}
_INDEX_BYTES = {PixelFormat.P8: 1, PixelFormat.INDEX16: 2}
# Bytes per 4x4 block, and Pillow's number for the scheme.
_BLOCKS = {PixelFormat.DXT1: (8, 1), PixelFormat.DXT3: (16, 2), PixelFormat.DXT5: (16, 3)}
_DDS_HEADER_SIZE = 128


@dataclass(slots=True)
class RenderSurface:
    id: Hex
    width: I32
    """May be 0 for a JPEG, whose own header then gives the size."""
    height: I32
    _size: ClassVar = Check(
        "0 <= width <= MAX_SIDE and 0 <= height <= MAX_SIDE",
        "an image of {width}x{height} is outside the limit of {MAX_SIDE} a side",
    )
    format: PixelFormat
    data: bytes
    _enough: ClassVar = Check(
        "len(data) >= _data_size(format, width, height)",
        "a {width}x{height} {format.name} image needs {_data_size(format, width, height)} bytes, but has {len(data)}",
    )
    palette_id: Annotated[DataId, If("format in _INDEX_BYTES")] = 0
    """The default palette of an indexed image."""
    category: Annotated[int, After("id")] = 6

    @property
    def is_indexed(self) -> bool:
        return self.format in _INDEX_BYTES

    def to_image(self, palette: Palette | bytes | None = None, clip_map: bool = False) -> "Image":
        """The pixels as RGBA, top row first. Coverage formats come out as opaque grey.

        Indexed ones need `palette`, or what its `bgra` gives.
        """
        from PIL import Image

        size = self.width, self.height
        if self.format == PixelFormat.JPEG:
            return self._decode_jpeg()
        if 0 in size:
            return Image.new("RGBA", size)
        if self.format in _PLAIN:
            _, mode, order = _PLAIN[self.format]
            return Image.frombytes(mode, size, self.data, "raw", order).convert("RGBA")
        if self.format in _BLOCKS:
            block_size, scheme = _BLOCKS[self.format]
            whole_blocks = self.data.ljust(-(-self.width // 4) * -(-self.height // 4) * block_size, b"\0")
            return Image.frombytes("RGBA", size, whole_blocks, "bcn", scheme)
        if self.format in _PACKED:
            return self._widen()
        if palette is None:
            raise ValueError(f"a {self.format.name} image needs a palette")
        return self._look_up(palette.bgra() if isinstance(palette, Palette) else palette, clip_map)

    def _decode_jpeg(self) -> "Image":
        from PIL import JpegImagePlugin

        try:
            image = JpegImagePlugin.JpegImageFile(io.BytesIO(self.data))
            if max(image.size) > MAX_SIDE:
                raise ValueError(f"it is more than {MAX_SIDE} pixels a side")
            return image.convert("RGBA")
        except (OSError, SyntaxError, ValueError) as error:
            raise FormatError(f"the JPEG cannot be decoded: {error}", _HEAD_SIZE) from None

    def _widen(self) -> "Image":
        import numpy as np
        from PIL import Image

        words = np.frombuffer(self.data, "<u2", self.width * self.height).reshape(self.height, self.width)
        pixels = np.full((self.height, self.width, 4), 255, np.uint8)
        for channel, (shift, bits) in enumerate(_PACKED[self.format]):
            level = words >> shift & (1 << bits) - 1
            # Repeating the top bits, unlike a bare shift, takes the highest level to 255.
            pixels[..., channel] = level * 255 if bits == 1 else level << 8 - bits | level >> 2 * bits - 8
        return Image.fromarray(pixels)

    def _look_up(self, palette: bytes, clip_map: bool) -> "Image":
        import numpy as np
        from PIL import Image

        indices = np.frombuffer(self.data, f"<u{_INDEX_BYTES[self.format]}", self.width * self.height)
        # The extra, transparent colour serves every index that lies past the palette's end.
        colors = np.frombuffer(palette + bytes(4), "<u4").copy()
        if clip_map:
            colors[:CLIPPED_INDICES] = 0
        pixels = colors.take(indices, mode="clip").tobytes()
        return Image.frombytes("RGBA", (self.width, self.height), pixels, "raw", "BGRA")

    @classmethod
    def from_image(
        cls,
        image_id: int,
        image: "Image",
        pixel_format: PixelFormat = PixelFormat.A8R8G8B8,
        palette_id: int = 0,
        *,
        palette: Palette | None = None,
        clip_map: bool = False,
        original: "RenderSurface | None" = None,
    ) -> Self:
        """Encodes a picture. An indexed format needs `palette`, unless the picture's one channel holds the indices.

        Each pixel takes the palette's nearest colour. With `clip_map`, transparent pixels, and only those, take a
        clipped index. Pixels that look as in `original` keep its indices, since dyes tell equal colours apart.
        """
        if pixel_format not in _INDEX_BYTES:
            return cls(image_id, *image.size, pixel_format, _encode(image, pixel_format), palette_id)
        import numpy as np

        from importer.records.palette_matching import nearest_indices

        size, name = _INDEX_BYTES[pixel_format], PixelFormat(pixel_format).name
        if palette:
            indices = nearest_indices(image, palette.colors[: 1 << 8 * size], CLIPPED_INDICES * clip_map)
            if original and original.format == pixel_format and (original.width, original.height) == image.size:
                same = (np.asarray(original.to_image(palette, clip_map)) == np.asarray(image.convert("RGBA"))).all(2)
                indices[same] = np.frombuffer(original.data, f"<u{size}", indices.size).reshape(same.shape)[same]
        elif image.mode in ("L", "P", "I", "I;16"):
            indices = np.asarray(image)
        else:
            raise FieldError(f"a {name} image needs a palette to turn this {image.mode} picture's colours into indices")
        if indices.size and not 0 <= indices.min() <= indices.max() < 1 << 8 * size:
            raise FieldError(f"the indices of a {name} image must be from 0 to {(1 << 8 * size) - 1}")
        data = indices.astype(f"<u{size}").tobytes()
        return cls(image_id, *image.size, pixel_format, data, palette_id or (palette.id if palette else 0))


def _data_size(pixel_format: PixelFormat, width: int, height: int) -> int:
    if pixel_format in _BLOCKS:
        # The game counts by the pixel, so an image whose sides are not multiples of 4 may end in part of a block.
        return width * height * _BLOCKS[pixel_format][0] // 16
    if pixel_format in _PLAIN:
        return width * height * _PLAIN[pixel_format][0]
    return width * height * (2 if pixel_format in _PACKED else _INDEX_BYTES.get(pixel_format, 0))


def _encode(image: "Image", pixel_format: PixelFormat) -> bytes:
    import numpy as np

    if pixel_format in _PLAIN:
        _, mode, order = _PLAIN[pixel_format]
        return image.convert(mode).tobytes("raw", order)
    if pixel_format in _PACKED:
        pixels = np.asarray(image.convert("RGBA")).astype("<u2")
        fields = [pixels[..., i] >> 8 - bits << shift for i, (shift, bits) in enumerate(_PACKED[pixel_format])]
        return bytes(np.bitwise_or.reduce(fields).astype("<u2").tobytes())
    file = io.BytesIO()
    if pixel_format == PixelFormat.JPEG:
        image.convert("RGB").save(file, "JPEG", quality=88)
        return file.getvalue()
    image.convert("RGBA").save(file, "DDS", pixel_format=pixel_format.name)
    return file.getvalue()[_DDS_HEADER_SIZE:]
