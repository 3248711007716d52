"""The large pictures: the login screens' landscape and the inventory's backdrop."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from importer.sample.ui.art import paints
from importer.sample.ui.art.canvas import as_mask, draw, emboss, grain, grid, halo, over, ramp, solid, tinted
from importer.sample.ui.art.chrome import THIN_RAIL, rail, stone
from importer.sample.ui.art.marks import flourish, lettering
from importer.sample.ui.art.paints import Paint
from importer.sample.ui.art.shapes import area, box, stroke
from importer.sample.ui.fonts import CAPITALS, face

SCREEN = (800, 600)
_SHORE = 420
_SUN_X = 0.62


def _sky() -> Image.Image:
    x, y = grid(SCREEN)
    glow = np.exp(-(((x - _SUN_X) / 0.42) ** 2))
    clouds = np.repeat(grain((200, 600), 11, 0.62), 4, axis=1)
    levels = y / 0.66 * (0.72 + 0.28 * glow) + 0.035 * clouds * np.minimum(1, y * 3)
    sky = ramp(levels, "#060920", "#111a40", "#2c2c5e", "#6b4270", "#d0726a", "#ffd591")
    chance = np.random.RandomState(3).random_sample(y.shape)
    stars = np.where(chance > 0.9985, (chance - 0.9985) / 0.0015, 0) * np.clip(1 - y * 2.2, 0, 1)
    moon = np.clip(24 - np.hypot(x * 800 - 716, y * 600 - 178), 0, 1)
    moon -= np.clip(23 - np.hypot(x * 800 - 725, y * 600 - 171), 0, 1)
    return over(sky, tinted(as_mask(stars), "#ffffff"), halo(tinted(as_mask(moon), "#fff3d6"), "#c9c2ff", 12, 1.2))


def _ridge(seed: int, level: float, height: float, top: str, foot: str) -> Image.Image:
    """A range of hills that dips where the sun has set, fading into mist at its foot."""
    x, y = grid(SCREEN)
    profile = grain((800, 1), seed, 0.82)[0]
    crest = level - height * (0.42 * profile + 3.2 * np.abs(x[0] - _SUN_X))
    depth = y * 600 - crest[None, :]
    rock = ramp(depth / (_SHORE - crest.min()) * 1.4 + 0.035 * grain(SCREEN, seed, 0.75), top, foot)
    rock.putalpha(as_mask(depth))
    return rock


def _keep() -> Image.Image:
    walls = area("0,150 22,118 40,108 128,104 150,120 190,150") | box(44, 78, 122, 112)
    for left, top, width in (40, 58, 16), (72, 30, 22), (110, 52, 15):
        middle = left + width / 2
        walls |= box(left, top, left + width, 110) | area(
            f"{left - 3},{top} {middle},{top - 26} {left + width + 3},{top}"
        )
    windows = stroke("83,42 83,46; 83,62 83,66; 48,68 48,71; 117.5,64 117.5,67; 100,90 100,93; 64,90 64,93", 2.4)
    lit = halo(draw([(windows, paints.flat("#ffd27a"))], (190, 150)), "#ff9a3c", 3, 3)
    return over(draw([(walls, paints.flat("#17142b"))], (190, 150)), lit)


def _mirrored(land: Image.Image) -> Image.Image:
    """The picture with a lake below the shore, which reflects it through ripples."""
    pixels = np.array(land)
    rows = np.arange(_SHORE, 600)[:, None]
    ripples = np.repeat(grain((40, 180), 21, 1.6), 20, axis=1) * (0.6 + (rows - _SHORE) / 36)
    source_rows = np.clip(2 * _SHORE - 1 - rows + ripples, 0, _SHORE - 1).astype(int)
    lake = pixels[source_rows, np.arange(800)[None, :]] * (0.74, 0.76, 0.86, 1)
    picture = land.copy()
    picture.paste(Image.fromarray(lake.astype(np.uint8)).filter(ImageFilter.GaussianBlur(0.8)), (0, _SHORE))
    return picture


def _pines() -> Image.Image:
    """The near bank, with trees at either side."""
    mask = Image.new("L", (1600, 1200))
    pen = ImageDraw.Draw(mask)
    chance = np.random.RandomState(8)
    bank = [(x, 1180 - 170 * abs(x / 800 - 1.1) ** 2 + 5 * chance.rand()) for x in range(0, 1620, 20)]
    pen.polygon([*bank, (1600, 1200), (0, 1200)], 255)
    for x, height in (30, 640), (150, 480), (250, 330), (340, 190), (1590, 560), (1480, 380), (1400, 210):
        foot = bank[x // 20][1] + 20
        for step in range(26):
            y, reach = foot - height * (1 - step / 28), height * (0.012 + step / 150)
            left, right = reach * chance.uniform(0.6, 1.1, 2)
            pen.polygon(
                [(x, y - height / 14), (x + right, y + height / 22), (x, y + 8), (x - left, y + height / 22)], 255
            )
        pen.line([(x, foot), (x, foot - height / 2)], 255, height // 45)
    return tinted(mask.reduce(2), "#06060e")


@cache
def landscape() -> Image.Image:
    """A keep on a mountain lake at dusk."""
    land = over(
        _sky(),
        _ridge(31, 372, 62, "#57406f", "#b8767c"),
        _ridge(32, 400, 40, "#33294f", "#6f4a6b"),
        _ridge(33, 420, 20, "#1b1832", "#2f2746"),
    )
    return over(_mirrored(over(land, _keep(), at=(420, _SHORE - 149))), _pines())


def title(width: int, height: int) -> Image.Image:
    """The project's name in raised gold letters, over a rule."""
    mask = Image.new("L", (3 * width, 3 * height))
    ImageDraw.Draw(mask).text((1.5 * width, 1.15 * height), "ACDREAM", 255, face(CAPITALS, 3 * height // 2), "mm")
    letters = emboss(mask, paints.GOLD._replace(body="#e0b552"), 3).reduce(3)
    name = over(halo(letters, "#000000", 4, 1.6), flourish(width * 3 // 4), at=(width // 8, height * 68 // 100))
    motto = lettering("A client for Asheron’s Call", (width, 22), 15, "#e6d8b8", CAPITALS)
    return over(name, motto, at=(0, height * 79 // 100))


def inventory_backdrop() -> Image.Image:
    """Slate, with an arched niche behind the figure and rules between the window's three parts."""
    size = (300, 362)
    arch = "46,234 46,82 ~46,40 100,29 ~154,40 154,82 154,234"
    x, y = grid(size)
    light = 0.85 - np.hypot((x * 300 - 100) / 90, (y * 362 - 125) / 170) + 0.03 * grain(size, 4)
    niche = ramp(light, "#08090d", "#1b2230", "#3d4a5e")
    niche.putalpha(draw([(area(arch), paints.INK)], size).getchannel("A"))
    moulding = Paint("#17171a", "#46443f", "#8a8475")
    backdrop = over(inventory_extension(size[1]), niche, draw([(stroke(arch, 3), moulding)], size))
    return over(backdrop, rail(THIN_RAIL).resize((232, 3)), at=(0, 234))


def inventory_extension(height: int = 48) -> Image.Image:
    """What continues the backdrop downwards when the window is made taller."""
    column = over(solid((68, height), "#00000050"), rail(THIN_RAIL, upright=True).resize((3, height)), at=(0, 0))
    return over(stone((300, height)), column, at=(232, 0))
