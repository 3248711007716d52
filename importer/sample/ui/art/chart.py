"""The map: the sample's own land, drawn in ink and wash, and the marker that stands on it."""

from functools import cache
from itertools import product

import numpy as np
from PIL import Image, ImageChops, ImageColor, ImageFilter

from importer.sample.ui.art import chrome, marks, paints
from importer.sample.ui.art.canvas import as_mask, draw, halo, over, ramp, tinted
from importer.sample.ui.art.paints import Paint
from importer.sample.ui.art.shapes import area, hoop, oval, star, stroke
from importer.sample.world import terrain
from importer.sample.world.region import SceneSlot, TerrainTypeId

PIXELS_PER_CELL = 3
_CELLS = 8 * (2 * terrain.BLOCKS_AROUND + 1)
SIDE = _CELLS * PIXELS_PER_CELL
_SIZE = SIDE, SIDE
_FIRST = -192 * terrain.BLOCKS_AROUND
_INK = "#3a2812"
_WASHES = {
    TerrainTypeId.SHALLOWS: "#8fc2d0",
    TerrainTypeId.DEEP_WATER: "#5f9dc0",
    TerrainTypeId.SAND: "#ecdcae",
    TerrainTypeId.SNOW: "#fbf8ee",
    TerrainTypeId.ROCK: "#bfae94",
    TerrainTypeId.FOREST_FLOOR: "#a9b07a",
    TerrainTypeId.LUSH_GRASS: "#b4c084",
}
_PLAIN = "#d9d39c"
_HOUSES = (60, 10), (135, 50), (55, 100), (160, 150), (75, 170)


def _pixel(x: float, y: float) -> tuple[float, float]:
    """Of a place in the land's own metres."""
    return (x - _FIRST) / 24 * PIXELS_PER_CELL, SIDE - (y - _FIRST) / 24 * PIXELS_PER_CELL


def _flat(colour: str) -> Paint:
    return Paint(colour, colour, colour)._replace(relief=0, outlined=False)


def _enlarged(picture: Image.Image) -> Image.Image:
    """From one pixel a vertex; the outermost vertices lie on the picture's edges."""
    return picture.resize(_SIZE, Image.Resampling.BICUBIC, (0.5, 0.5, _CELLS + 0.5, _CELLS + 0.5))


@cache
def chart() -> Image.Image:
    steps = range(_FIRST, _FIRST + 24 * _CELLS + 1, 24)
    places = [(x, y) for y, x in product(reversed(steps), steps)]
    covers = [terrain.cover(*place) for place in places]
    shape = len(steps), len(steps)

    washes = Image.new("RGB", shape)
    washes.putdata([ImageColor.getrgb(_WASHES.get(ground, _PLAIN)) for ground, _ in covers])
    heights = np.reshape([terrain.elevation(*place) for place in places], shape).astype(np.float32)
    southward, eastward = np.gradient(np.asarray(_enlarged(Image.fromarray(heights))))
    shade = ramp(0.86 + 0.075 * (southward + eastward), "#5a4630", "#b09c80", "#ffffff").convert("RGB")
    picture = ImageChops.multiply(_enlarged(washes).filter(ImageFilter.GaussianBlur(1.2)), shade)
    picture = Image.blend(picture, chrome.parchment(_SIZE).convert("RGB"), 0.22)

    wet = np.reshape([ground in (TerrainTypeId.SHALLOWS, TerrainTypeId.DEEP_WATER) for ground, _ in covers], shape)
    wetness = np.asarray(_enlarged(as_mask(wet * 1.0)).filter(ImageFilter.GaussianBlur(2.5))) / 255
    shore = tinted(as_mask(1 - abs(wetness - 0.5) * 6), "#2f4f5a", 0.8)
    wooded = [
        place for place, (_, growth) in zip(places, covers, strict=True) if growth in (SceneSlot.WOOD, SceneSlot.FIRS)
    ]
    return chrome.framed(over(picture, shore, _symbols(wooded), chrome.paper_edges(_SIZE)), chrome.THIN_RAIL)


def _symbols(wooded: list[tuple[int, int]]) -> Image.Image:
    tree = draw([(area("2.5,0 5,5 0,5") | stroke("2.5,5 2.5,7", 0.8), _flat("#4d6136"))], (5, 7))
    house = draw([(area("0.5,4 4,0.5 7.5,4 6.5,4 6.5,7.5 1.5,7.5 1.5,4"), paints.RED._replace(relief=0))], (8, 8))
    roads = "; ".join(" ".join("{},{}".format(*_pixel(*point)) for point in road) for road in terrain.ROADS)
    sheet = draw([(stroke(roads, 1.3), _flat("#6e4a22"))], _SIZE)
    trees = [(x, y) for x, y in wooded if y % 48 == 0 and (x + y) % 96 == 0]
    for symbol, spots in (tree, trees), (house, _HOUSES):
        for x, y in (_pixel(*spot) for spot in spots):
            sheet = over(sheet, symbol, at=(round(x) - symbol.width // 2, round(y) - symbol.height // 2))
    rose = [(hoop(20, 20, 11, 0.8), _flat(_INK)), (star(20, 20, 19, 4, 4), paints.GOLD)]
    sheet = over(sheet, draw(rose, (40, 40)), at=(12, SIDE - 52))
    return over(sheet, marks.lettering("N", (14, 14), 13, "#f3e7c3"), at=(25, SIDE - 66))


def marker() -> Image.Image:
    dot = draw([(hoop(8.5, 8, 5.5, 1.8), _flat("#ffffff")), (oval(8.5, 8, 2.6), _flat("#ffe14a"))], (17, 16))
    return halo(dot, "#000000", 0.8, 2.5)
