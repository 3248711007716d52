"""The one painter. Goldens, `acdream render` and the client's windows all come from here."""

from PIL import Image

from importer.errors import AcdreamError
from importer.ids import format_id
from importer.layout.anchoring import Size
from importer.widgets.canvas import Box, Canvas, intersection
from importer.widgets.ids import Prop
from importer.widgets.meter import Meter
from importer.widgets.widget import Widget

MAX_SIDE = 8192


class PaintError(AcdreamError):
    """A widget too large to paint."""


def pose(widget: Widget, size: Size | None = None, state: int | None = None, level: float | None = None) -> Widget:
    """Readies a tree for a picture: at a size, with every element that has `state` in it, and meters at a level."""
    if size is not None:
        widget.resize(*size)
    for part in list(widget.walk()):
        if state is not None and (not state or part.has_state(state)):
            part.set_state(state)
        if level is not None and isinstance(part, Meter):
            part.level = level
    return widget


def paint(widget: Widget, show_hidden: bool = False) -> Image.Image:
    """A widget and its children, as RGBA at the widget's size. The widget itself is drawn even if it is hidden."""
    image = blank_image(widget)
    repaint(widget, image, (0, 0, widget.width, widget.height), show_hidden)
    return image


def blank_image(widget: Widget) -> Image.Image:
    if max(widget.width, widget.height) > MAX_SIDE:
        size = f"{widget.width}x{widget.height}"
        raise PaintError(f"Element {format_id(widget.id)} is {size}; the limit for a picture is {MAX_SIDE} a side")
    return Image.new("RGBA", (max(widget.width, 1), max(widget.height, 1)))


def repaint(widget: Widget, image: Image.Image, area: Box, show_hidden: bool = False) -> None:
    """Brings one area of an earlier picture of `widget` up to date."""
    if clip := intersection(area, (0, 0, widget.width, widget.height)):
        canvas = Canvas(image)
        canvas.clear(clip)
        _paint_contents(widget, canvas, 0, 0, clip, show_hidden)


def _paint_contents(widget: Widget, canvas: Canvas, x: int, y: int, clip: Box, show_hidden: bool) -> None:
    if widget.get(Prop.ERASES_BACKGROUND):
        canvas.clear(clip)
    children_first = widget.get(Prop.DRAWS_AFTER_CHILDREN)
    if not children_first:
        widget.draw(canvas, x, y, clip)
    for child in widget.children:
        if child.visible or show_hidden:
            _paint_child(child, canvas, x + child.x, y + child.y, clip, show_hidden)
    if children_first:
        widget.draw(canvas, x, y, clip)


def _paint_child(widget: Widget, canvas: Canvas, x: int, y: int, parent_clip: Box, show_hidden: bool) -> None:
    clip = intersection(parent_clip, (x, y, x + widget.width, y + widget.height))
    if clip and widget.crop and not show_hidden:
        left, top, right, bottom = widget.crop
        clip = intersection(clip, (x + left, y + top, x + right, y + bottom))
    if clip is None:
        return
    if not widget.get(Prop.OWN_SURFACE):
        _paint_contents(widget, canvas, x, y, clip, show_hidden)
        return
    surface = Canvas(Image.new("RGBA", (clip[2] - clip[0], clip[3] - clip[1])), clip[0], clip[1])
    _paint_contents(widget, surface, x, y, clip, show_hidden)
    canvas.blend(surface.image, clip[0], clip[1], clip)
