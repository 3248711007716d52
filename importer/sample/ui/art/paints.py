"""The skin's colours and materials."""

from typing import NamedTuple

from PIL import ImageColor

Rgb = tuple[int, ...]


def rgb(colour: str) -> Rgb:
    return ImageColor.getrgb(colour)[:3]


class Paint(NamedTuple):
    """A material: its colours in shadow, flat on and in full light, and how far its edges are rounded."""

    dark: str
    body: str
    light: str
    relief: float = 1.1
    outlined: bool = True


def flat(colour: str) -> Paint:
    return Paint(colour, colour, colour, 0, outlined=False)


STEEL = Paint("#2b323d", "#8d99a8", "#f1f6fb")
IRON = Paint("#14171c", "#4b525c", "#a3adb8")
GOLD = Paint("#5a3708", "#d09f35", "#fff3b8")
BRONZE = Paint("#2e1c0a", "#8f6a36", "#f0d59a")
LEATHER = Paint("#2a1609", "#7a4a24", "#c08a52")
TAN = Paint("#553718", "#b4854c", "#ebc790")
WOOD = Paint("#2b1a0c", "#80552b", "#c99a5d")
PAPER = Paint("#8a7248", "#e0cfa2", "#fdf6dc")
BONE = Paint("#5f5745", "#d3cab0", "#fffcf0")
SKIN = Paint("#6e4028", "#d39c72", "#fadcbc")
STONE = Paint("#22252a", "#6a6c70", "#b9babb")
RED = Paint("#3d0709", "#b0262a", "#ff9b85")
ORANGE = Paint("#6b2204", "#e2741c", "#ffdf8a")
YELLOW = Paint("#664606", "#e3bb2c", "#fff9c0")
GREEN = Paint("#0d2d14", "#3c8a3c", "#b3ea8c")
TEAL = Paint("#062c30", "#23989a", "#b6f7ee")
BLUE = Paint("#0b1a48", "#3263c4", "#b0d6ff")
PURPLE = Paint("#220b3f", "#7a3fbc", "#e2bcff")
GLASS = Paint("#33465a", "#8aa6bb", "#f4fbff")
IVORY = Paint("#a08c5e", "#f3e9cf", "#fffefa")
INK = flat("#15100b")
GLINT = flat("#fffdf4")

TINTS = {"red": RED, "orange": ORANGE, "yellow": YELLOW, "green": GREEN, "teal": TEAL, "blue": BLUE}
TINTS |= {"purple": PURPLE, "grey": STONE}
