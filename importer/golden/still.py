"""An element rendered without game data: what `render`, goldens and the inspector show."""

from collections.abc import Iterator
from colorsys import hsv_to_rgb
from typing import NamedTuple

from PIL import Image, ImageDraw

from importer.ids import format_id
from importer.layout import Element
from importer.layout.anchoring import Size
from importer.widgets import Widget, WidgetFactory, paint, pose
from importer.widgets.canvas import Box, intersection
from importer.widgets.painter import MAX_SIDE, PaintError

MAX_PAINTED_AREA = 500_000_000


class Still(NamedTuple):
    image: Image.Image
    widget: Widget
    missing: dict[int, str]
    """The images and fonts that could not be loaded, with the reason. Placeholders stand in for them."""


def render_element(
    factory: WidgetFactory,
    element: Element,
    *,
    size: Size | None = None,
    state: int | None = None,
    level: float | None = None,
    show_hidden: bool = False,
) -> Still:
    """`level` fills the meters, from 0 to 1."""
    widget = pose(factory.create(element), size, state, level)
    if painted_area(widget) > MAX_PAINTED_AREA:
        limit = f"{MAX_PAINTED_AREA:,} pixels"
        raise PaintError(f"The parts of element {format_id(element.id)} cover more than the limit of {limit}")
    return Still(paint(widget, show_hidden), widget, dict(factory.assets.missing))


def scaled(image: Image.Image, scale: float) -> Image.Image:
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    if max(size) > MAX_SIDE:
        raise PaintError(f"At that scale the picture is {size[0]}x{size[1]}; the limit is {MAX_SIDE} a side")
    if size == image.size:
        return image
    return image.resize(size, Image.Resampling.NEAREST if scale.is_integer() else Image.Resampling.LANCZOS)


def box_within(widget: Widget, root: Widget) -> tuple[int, int, int, int]:
    """Where a widget is in the picture of `root`."""
    x, y, width, height = widget.screen_rect
    return x - root.x, y - root.y, width, height


def with_boxes(image: Image.Image, root: Widget, scale: float, show_hidden: bool = False) -> Image.Image:
    """Outlines each element in a colour for its depth, and labels it with its id where there is room."""
    overlay, labelled = Image.new("RGBA", image.size), Image.new("1", image.size)
    draw = ImageDraw.Draw(overlay)
    for widget, depth, _ in _in_view(root, (0, 0, root.width, root.height), show_hidden):
        x, y, width, height = (round(value * scale) for value in box_within(widget, root))
        color = tuple(round(255 * part) for part in hsv_to_rgb((0.5 + 0.38 * depth) % 1, 0.5, 1))
        # An edge beyond the picture is drawn just outside it, as Pillow's coordinates are only 32 bits wide.
        right, bottom = min(x + max(width - 1, 0), image.width), min(y + max(height - 1, 0), image.height)
        draw.rectangle((max(x, -1), max(y, -1), max(right, -1), max(bottom, -1)), outline=color)
        if min(x, y) < 0 or labelled.crop((x + 2, y + 2, x + 8, y + 8)).getbbox():
            continue
        # The low digits tell the elements of one window apart, where the whole id will not fit.
        text = next((t for t in (f"{widget.id:08X}", f"{widget.id & 0xFFFF:X}") if draw.textlength(t) < width - 2), "")
        left, top, right, bottom = map(int, draw.textbbox((x + 2, y), text))
        if text and not labelled.crop((left - 1, top - 1, right + 1, bottom + 1)).getbbox():
            labelled.paste(1, (left, top, right, bottom))
            draw.text((x + 2, y), text, fill=color, stroke_width=1, stroke_fill="black")
    return Image.alpha_composite(image, overlay)


def _in_view(widget: Widget, clip: Box, show_hidden: bool, depth: int = 0) -> Iterator[tuple[Widget, int, int]]:
    """The widgets that a picture shows, with their depths and areas. `clip` is relative to `widget`."""
    if shown := intersection(clip, (0, 0, widget.width, widget.height)):
        left, top, right, bottom = shown
        yield widget, depth, (right - left) * (bottom - top)
        for child in widget.children:
            if child.visible or show_hidden:
                inner = left - child.x, top - child.y, right - child.x, bottom - child.y
                yield from _in_view(child, inner, show_hidden, depth + 1)


def painted_area(widget: Widget, show_hidden: bool = True) -> int:
    """The pixels that painting would cover, counting each once for every element over it."""
    return sum(area for _, _, area in _in_view(widget, (0, 0, MAX_SIDE, MAX_SIDE), show_hidden))
