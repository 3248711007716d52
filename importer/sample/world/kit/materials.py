"""What a face is made of. Nothing is painted until a library meets the material in a mesh."""

from collections.abc import Callable
from dataclasses import dataclass

from importer.records.image import PixelFormat
from importer.records.surface import SurfaceFlags
from importer.sample.world.kit.paint import Painter


@dataclass(frozen=True, eq=False)
class Picture:
    """A SurfaceTexture and its image. With a `palette_id` it is painted in indices, otherwise in colours."""

    paint: Painter
    format: PixelFormat = PixelFormat.DXT1
    id: int = 0
    palette_id: int = 0
    #: Lists first an image that only a high-resolution dat would hold.
    has_high_resolution: bool = False


@dataclass(frozen=True, eq=False)
class MaterialSource:
    picture: Picture | None = None
    #: The metres covered by one repeat of the picture.
    size: float = 1.0
    color: int = 0
    flags: SurfaceFlags = SurfaceFlags.IMAGE
    translucency: float = 0.0
    luminosity: float = 0.0
    diffuse: float = 1.0


CUT_OUT = SurfaceFlags.CLIP_MAP
BLENDED = SurfaceFlags.IMAGE | SurfaceFlags.ALPHA
GLOWING = SurfaceFlags.IMAGE | SurfaceFlags.ALPHA | SurfaceFlags.ADDITIVE
SEE_THROUGH = SurfaceFlags.IMAGE | SurfaceFlags.TRANSLUCENT


def plain(color: int, luminosity: float = 0.0) -> MaterialSource:
    """One flat colour. Shells and cells cannot use it, since there such faces are taken for portals."""
    return MaterialSource(color=0xFF000000 | color, flags=SurfaceFlags.SOLID, luminosity=luminosity)


def painted(
    size: float = 1.0,
    pixels: PixelFormat = PixelFormat.DXT1,
    flags: SurfaceFlags = SurfaceFlags.IMAGE,
    luminosity: float = 0.0,
) -> Callable[[Painter], MaterialSource]:
    """Turns a painting function into the material that shows it."""
    return lambda paint: MaterialSource(Picture(paint, pixels), size, flags=flags, luminosity=luminosity)


#: Fills a portal. It is loud so that drawing one by mistake is noticed.
OPENING = plain(0xFF00FF)
