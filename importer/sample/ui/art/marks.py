"""Overlay images: cursors, drop feedback, cell overlays and lettering."""

from PIL import Image, ImageDraw

from importer.sample.ui.art import paints
from importer.sample.ui.art.canvas import Size, draw, glyph, halo, over, solid, tinted
from importer.sample.ui.art.chrome import bevel
from importer.sample.ui.art.icons import SIZE
from importer.sample.ui.art.shapes import area, hoop, stroke, symmetric
from importer.sample.ui.fonts import BOLD, face

_DOUBLE_ARROW = symmetric("16,5 21,11 17.5,11 17.5,21 21,21 16,27")


def resize_cursor(degrees: float) -> Image.Image:
    return glyph([(_DOUBLE_ARROW.turned(degrees), paints.GOLD)])


def move_cursor() -> Image.Image:
    return glyph([(symmetric("16,3 20,9 17.3,9 17.3,16").repeated(4), paints.GOLD)])


def pointer() -> Image.Image:
    return glyph([(area("1,1 15,14 9,14.5 12,21 9,22.5 6,16 1,20"), paints.GOLD)])


def outline(size: Size, colour: str) -> Image.Image:
    """A bright edge that glows inwards."""
    edge = solid(size)
    for inset, opacity in enumerate(("ff", "90", "38")):
        edge = bevel(edge, colour + opacity, colour + opacity, inset)
    return edge


def accept() -> Image.Image:
    return over(outline(SIZE, "#59e05a"), halo(glyph([(hoop(16, 16, 11, 3), paints.GREEN)]), "#000000", 1))


def reject() -> Image.Image:
    barred = hoop(16, 16, 11, 3) | stroke("9.5,9.5 22.5,22.5", 3)
    return over(outline(SIZE, "#f0483c"), halo(glyph([(barred, paints.RED)]), "#000000", 1))


def insert_arrow() -> Image.Image:
    """Points at a cell's left edge, where the dragged item will go."""
    return glyph([(stroke("1.5,2 1.5,30", 2.5) | area("3,16 12,8 12,13 19,13 19,19 12,19 12,24"), paints.GREEN)])


def badge(picture: Image.Image) -> Image.Image:
    """A small picture in a cell's lower right corner."""
    return over(solid(SIZE), picture, at=(SIZE[0] - picture.width, SIZE[1] - picture.height))


def cooldown(share: float) -> Image.Image:
    shade = solid(SIZE)
    ImageDraw.Draw(shade).pieslice((-12, -12, 43, 43), 270 - 360 * share, 270, "#000000b0")
    return shade


def lettering(text: str, size: Size, height: int, colour: str, face_name: str = BOLD) -> Image.Image:
    """Text centred on a clear picture, with a dark edge."""
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).text((size[0] // 2, size[1] // 2), text, 255, face(face_name, height), "mm")
    return halo(tinted(mask, colour), "#000000", 1, 3)


def flourish(width: int) -> Image.Image:
    """A tapering bronze rule with a lozenge in the middle."""
    middle = width / 2
    rule = area(f"0,4.5 {middle},3.3 {width},4.5 {middle},5.7")
    lozenge = area(f"{middle - 6},4.5 {middle},0.8 {middle + 6},4.5 {middle},8.2")
    return draw([(rule, paints.BRONZE._replace(outlined=False)), (lozenge, paints.GOLD)], (width, 9))
