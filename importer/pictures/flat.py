"""Pictures of the records that are flat: surfaces, textures, palettes and fonts."""

from textwrap import wrap

from PIL import Image, ImageChops, ImageDraw

from importer.dat import DatSet
from importer.layout import Layouts
from importer.pictures.labels import BACKDROP, INK, font
from importer.records.font import Font
from importer.records.palette import Palette
from importer.records.surface import PalSet
from importer.scene.lookup import find
from importer.scene.models.materials import CLIP_THRESHOLD, Blend, Material
from importer.widgets.assets import Assets

_SWATCH = 64
_PALETTE_WIDTH, _MOST_COLOURS = 512, 1 << 16
_STRIP_HEIGHT, _STRIP_LABEL, _MOST_PALETTES = 16, 72, 512
_SPECIMEN_COLUMNS, _MOST_GLYPHS = 48, 1024
_PANGRAM = "The quick brown fox jumps over the lazy dog."


def material_picture(material: Material, with_alpha: bool) -> Image.Image:
    """An image at its own size, or a swatch of a plain colour, as see-through as the material is in the game."""
    picture = material.pixels()
    picture = picture if material.image else picture.resize((_SWATCH, _SWATCH))
    if with_alpha:
        return picture
    alpha = picture.getchannel("A")
    if material.blend in (Blend.OPAQUE, Blend.ADD):
        alpha = Image.new("L", picture.size, 255)
    elif material.blend is Blend.CLIPPED:
        alpha = alpha.point(lambda level: 255 * (level >= CLIP_THRESHOLD))
    elif material.blend in (Blend.INVERSE_ALPHA, Blend.ADD_BY_INVERSE_ALPHA):
        alpha = ImageChops.invert(alpha)
    opacity = min(max(0.0, material.opacity), 1.0)
    picture.putalpha(alpha.point(lambda level: round(level * opacity)))
    return picture


def palette_picture(palette: Palette) -> Image.Image:
    """A square for each colour, in rows of 16, or of 64 for more than 256 colours."""
    count = min(len(palette.colors), _MOST_COLOURS)
    columns = 16 if count <= 256 else 64
    rows, square = max(-(-count // columns), 1), _PALETTE_WIDTH // 64 * (2 if count <= 256 else 1)
    data = palette.bgra().ljust(4 * columns * rows, b"\0")
    picture = Image.frombytes("RGBA", (columns, rows), data, "raw", "BGRA")
    return picture.resize((columns * square, rows * square), Image.Resampling.NEAREST)


def pal_set_picture(dats: DatSet, pal_set: PalSet) -> Image.Image:
    """A labelled strip for each palette, from shade 0 at the top to shade 1."""
    ids = pal_set.palette_ids[:_MOST_PALETTES]
    picture = Image.new("RGBA", (_STRIP_LABEL + _PALETTE_WIDTH, max(len(ids), 1) * _STRIP_HEIGHT), BACKDROP)
    for row, palette_id in enumerate(ids):
        ImageDraw.Draw(picture).text((4, row * _STRIP_HEIGHT + 1), f"{palette_id:08X}", INK, font(11))
        if (palette := find(dats, Palette, palette_id)) and palette.colors:
            strip = Image.frombytes("RGB", (len(palette.colors), 1), palette.bgra(), "raw", "BGRX")
            strip = strip.resize((_PALETTE_WIDTH, _STRIP_HEIGHT - 1), Image.Resampling.NEAREST)
            picture.paste(strip, (_STRIP_LABEL, row * _STRIP_HEIGHT))
    return picture


def font_picture(dats: DatSet, record: Font) -> Image.Image:
    """A specimen: a sentence, if the font has its letters, then the first 1,024 glyphs, set as the game sets them."""
    typeface = Assets(Layouts(dats)).typeface(record.id)
    codes = sorted({glyph.code for glyph in record.glyphs if glyph.width and glyph.height})[:_MOST_GLYPHS]
    characters = "".join(map(chr, codes))
    lines = wrap(_PANGRAM, _SPECIMEN_COLUMNS) if set(_PANGRAM) <= {*characters, " "} else []
    lines += (characters[start : start + _SPECIMEN_COLUMNS] for start in range(0, len(codes), _SPECIMEN_COLUMNS))
    runs = [(typeface.draw(line, 0xFF000000, outline=True), typeface.draw(line, 0xFFFFFFFF)) for line in lines]
    width = max((layer.width for run in runs for layer in run), default=0)
    pitch = max((body.height for _, body in runs), default=0)
    picture = Image.new("RGBA", (width + 16, pitch * len(runs) + 16), BACKDROP)
    for row, (outline, body) in enumerate(runs):
        for layer in (outline, body) if record.background else (body,):
            picture.alpha_composite(layer, (8, 8 + row * pitch))
    return picture
