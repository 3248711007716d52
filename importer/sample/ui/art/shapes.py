"""Outlines to paint, combined with ``|``, ``&`` and ``-``.

A path is a string of ``x,y`` points. A point written ``~x,y`` pulls the line between its neighbours into a curve.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

Point = tuple[float, float]
_CURVE_STEPS = 10


class View(NamedTuple):
    """Where a shape's own units fall on a mask."""

    size: tuple[int, int]
    scale: float
    origin: Point = (0, 0)
    turn: float = 0
    pivot: Point = (16, 16)
    flipped: bool = False

    def place(self, point: Point) -> Point:
        x, y = point[0] - self.pivot[0], point[1] - self.pivot[1]
        if self.flipped:
            x = -x
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        x, y = x * cos - y * sin + self.pivot[0], x * sin + y * cos + self.pivot[1]
        return self.origin[0] + x * self.scale - 0.5, self.origin[1] + y * self.scale - 0.5


@dataclass(frozen=True, slots=True)
class Outline:
    mask: Callable[[View], Image.Image]

    def __or__(self, other: "Outline") -> "Outline":
        return Outline(lambda view: ImageChops.lighter(self.mask(view), other.mask(view)))

    def __and__(self, other: "Outline") -> "Outline":
        return Outline(lambda view: ImageChops.darker(self.mask(view), other.mask(view)))

    def __sub__(self, other: "Outline") -> "Outline":
        return Outline(lambda view: ImageChops.subtract(self.mask(view), other.mask(view)))

    def mirrored(self) -> "Outline":
        """This shape with its reflection in the middle of a 32-unit square."""
        return self | Outline(lambda view: self.mask(view._replace(flipped=not view.flipped)))

    def turned(self, degrees: float) -> "Outline":
        """This shape turned clockwise about the middle of a 32-unit square."""
        return Outline(lambda view: self.mask(view._replace(turn=view.turn + degrees)))

    def repeated(self, count: int) -> "Outline":
        """Copies of this shape evenly spaced round the middle of a 32-unit square."""
        whole = self
        for step in range(1, count):
            whole |= self.turned(360 * step / count)
        return whole


def _points(text: str) -> list[Point]:
    points: list[Point] = []
    pull: Point | None = None
    for word in text.split():
        x, y = map(float, word.lstrip("~").split(","))
        if word.startswith("~"):
            pull = (x, y)
            continue
        if pull:
            x0, y0 = points[-1]
            for step in range(1, _CURVE_STEPS):
                t = step / _CURVE_STEPS
                a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t * t
                points.append((a * x0 + b * pull[0] + c * x, a * y0 + b * pull[1] + c * y))
        points.append((x, y))
        pull = None
    return points


def polygon(points: list[Point]) -> Outline:
    def mask(view: View) -> Image.Image:
        image = Image.new("L", view.size)
        ImageDraw.Draw(image).polygon([view.place(point) for point in points], fill=255)
        return image

    return Outline(mask)


def area(path: str) -> Outline:
    return polygon(_points(path))


def symmetric(right_half: str) -> Outline:
    """The area inside a path and its reflection in x = 16."""
    points = _points(right_half)
    return polygon(points + [(32 - x, y) for x, y in reversed(points)])


def stroke(paths: str, width: float = 1) -> Outline:
    """Round-ended lines along paths separated by semicolons."""

    def mask(view: View) -> Image.Image:
        image = Image.new("L", view.size)
        draw = ImageDraw.Draw(image)
        radius = width * view.scale / 2
        for path in paths.split(";"):
            points = [view.place(point) for point in _points(path)]
            draw.line(points, fill=255, width=max(1, round(2 * radius)))
            for point in points:
                draw.circle(point, max(0, radius - 0.5), fill=255)
        return image

    return Outline(mask)


def oval(x: float, y: float, radius: float, radius_y: float | None = None) -> Outline:
    angles = [math.tau * step / 72 for step in range(72)]
    return polygon([(x + radius * math.cos(a), y + (radius_y or radius) * math.sin(a)) for a in angles])


def hoop(x: float, y: float, radius: float, width: float, squash: float = 1) -> Outline:
    return oval(x, y, radius, radius * squash) - oval(x, y, radius - width, radius * squash - width)


def box(left: float, top: float, right: float, bottom: float, corner: float = 0) -> Outline:
    c = corner
    return area(
        f"{left + c},{top} {right - c},{top} ~{right},{top} {right},{top + c} {right},{bottom - c} "
        f"~{right},{bottom} {right - c},{bottom} {left + c},{bottom} ~{left},{bottom} {left},{bottom - c} "
        f"{left},{top + c} ~{left},{top} {left + c},{top}"
    )


def star(x: float, y: float, outer: float, inner: float, rays: int) -> Outline:
    spokes = [(math.pi * step / rays, inner if step % 2 else outer) for step in range(2 * rays)]
    return polygon([(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle, radius in spokes])
