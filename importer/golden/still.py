"""A picture of an element with no game behind it: what `render`, goldens and the inspector show."""

from colorsys import hsv_to_rgb
from typing import NamedTuple

from PIL import Image, ImageDraw

from importer.layout import Element
from importer.layout.anchoring import Size
from importer.widgets import Widget, WidgetFactory, paint, pose
from importer.widgets.painter import MAX_SIDE, PaintError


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
    return Still(paint(widget, show_hidden), widget, dict(factory.assets.missing))


def scaled(image: Image.Image, scale: float) -> Image.Image:
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    if max(size) > MAX_SIDE:
        raise PaintError(f"At that scale the picture is {size[0]}x{size[1]}; the limit is {MAX_SIDE} a side")
    return image.resize(size, Image.Resampling.NEAREST if scale.is_integer() else Image.Resampling.LANCZOS)


def box_within(widget: Widget, root: Widget) -> tuple[int, int, int, int]:
    """Where a widget is in the picture of `root`."""
    x, y, width, height = widget.screen_rect
    return x - root.x, y - root.y, width, height


def with_boxes(image: Image.Image, root: Widget, scale: float, show_hidden: bool = False) -> Image.Image:
    """Outlines each element in a colour for its depth, and labels it with its id where there is room."""
    overlay = Image.new("RGBA", image.size)
    draw = ImageDraw.Draw(overlay)
    labels: list[tuple[float, float, float, float]] = []
    for widget in root.walk():
        lineage = list(widget.lineage())[:-1]
        if min(widget.width, widget.height) <= 0 or not (show_hidden or all(part.visible for part in lineage)):
            continue
        if not all(_overlaps_parent(part) for part in lineage):
            continue
        x, y, width, height = (round(value * scale) for value in box_within(widget, root))
        color = tuple(round(255 * part) for part in hsv_to_rgb((0.5 + 0.38 * len(lineage)) % 1, 0.5, 1))
        draw.rectangle((x, y, x + max(width - 1, 0), y + max(height - 1, 0)), outline=color)
        # The low digits tell the elements of one window apart, where the whole id will not fit.
        text = next((t for t in (f"{widget.id:08X}", f"{widget.id & 0xFFFF:X}") if draw.textlength(t) < width - 2), "")
        box = draw.textbbox((x + 2, y), text)
        if text and not any(box[0] <= r and box[2] >= left and box[1] <= b and box[3] >= t for left, t, r, b in labels):
            labels.append(box)
            draw.text((x + 2, y), text, fill=color, stroke_width=1, stroke_fill="black")
    return Image.alpha_composite(image, overlay)


def _overlaps_parent(widget: Widget) -> bool:
    parent = widget.parent or widget
    return -widget.width < widget.x < parent.width and -widget.height < widget.y < parent.height
