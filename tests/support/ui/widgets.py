"""Widgets made on the spot, with a few tiny images and a font whose pixels a test can spell out."""

from itertools import count

from PIL import Image

from importer.dat import DatSet
from importer.dat.writer import write_dat
from importer.layout import Layouts
from importer.layout.element import as_stored
from importer.records.binary import encode
from importer.records.font import Font, Glyph
from importer.records.image import PixelFormat, RenderSurface
from importer.records.layout import ElementDesc, StateDesc
from importer.records.media import ImageMedia
from importer.records.properties import Property
from importer.widgets import WidgetFactory
from importer.widgets.ids import Prop

COLORS = {
    ".": (0, 0, 0, 0),
    "r": (255, 0, 0, 255),
    "g": (0, 255, 0, 255),
    "b": (0, 0, 255, 255),
    "w": (255, 255, 255, 255),
    "k": (0, 0, 0, 255),
    "h": (0, 0, 255, 128),
}
RED, GREEN, BLUE, CHECK, HALF, ON_LEFT, SHEET, HALO = range(0x06000001, 0x06000009)
FONT, FONT_WITH_HALO = 0x40000000, 0x40000001
_PICTURES = {RED: "r", GREEN: "g", BLUE: "b", CHECK: "rg bw", HALF: "h", ON_LEFT: "wk"}
# Lines are 3 high. "a" is a 1x2 bar, "b" a 2x1 bar one down, "j" a dot that hangs into the letter before.
_GLYPHS = [
    Glyph(ord(" "), 0, 0, 0, 0, 0, 2),
    Glyph(ord("?"), 1, 1, 1, 1, 0, 1),
    Glyph(ord("a"), 1, 1, 1, 2, 0, 1),
    Glyph(ord("b"), 1, 1, 2, 1, 0, 1, 1),
    Glyph(ord("j"), 1, 1, 1, 1, -2, 1, 2),
]
_orders = count(1)


def picture(rows):
    rows = rows.split()
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    image.putdata([COLORS[letter] for row in rows for letter in row])
    return image


def spelled(image):
    """The inverse of `picture`, with "?" for any other colour."""
    letters = {color: letter for letter, color in COLORS.items()}
    pixels = ([image.getpixel((x, y)) for x in range(image.width)] for y in range(image.height))
    return " ".join("".join(letters.get(pixel, "?") if pixel[3] else "." for pixel in row) for row in pixels)


def tiny_factory(folder):
    records = [RenderSurface.from_image(image_id, picture(rows)) for image_id, rows in _PICTURES.items()]
    records += [RenderSurface.from_image(sheet, Image.new("L", (4, 4), 255), PixelFormat.A8) for sheet in (SHEET, HALO)]
    records += [Font(FONT, 3, 2, _GLYPHS, 0, 0, 2, SHEET), Font(FONT_WITH_HALO, 3, 2, _GLYPHS, 1, 0, 2, SHEET, HALO)]
    write_dat(folder / "client_portal.dat", "portal", {record.id: encode(record) for record in records})
    write_dat(folder / "client_local_English.dat", "local", {})
    return WidgetFactory(Layouts(DatSet(folder)))


def _property(key, value):
    if isinstance(value, list):
        value = [_property(0, item) for item in value]
    elif isinstance(value, dict):
        value = {member: _property(member, item) for member, item in value.items()}
    return Property(key, 0, value)


def look(*media, passes=False, **properties):
    """A state. An image id, or an id and a draw mode, stands for an Image step; properties go by their `Prop` names."""
    steps = [ImageMedia(s) if type(s) is int else ImageMedia(*s) if type(s) is tuple else s for s in media]
    values = {Prop[name.upper()]: value for name, value in properties.items()}
    return StateDesc(0, {key: _property(key, value) for key, value in values.items()}, steps, passes)


def part(element_type, rect, base=None, *children, id=None, z=0, **fields):
    order = next(_orders)
    children = {child.id: child for child in children}
    fields = {"read_order": order, "base_state": base or look(), "children": children, **fields}
    return ElementDesc(id or 0x20000000 + order, element_type, 0, 0, *rect, z, **fields)


def build(factory, element):
    return factory.create(as_stored(0, element))
