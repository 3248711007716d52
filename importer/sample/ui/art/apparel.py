"""Armour, clothing and jewellery, each drawn in a 32-unit square."""

from importer.sample.ui.art.canvas import Drawing
from importer.sample.ui.art.paints import (
    BLUE,
    BRONZE,
    GLINT,
    GOLD,
    INK,
    IRON,
    IVORY,
    LEATHER,
    PAPER,
    PURPLE,
    RED,
    STEEL,
    TAN,
    TEAL,
    YELLOW,
    Paint,
)
from importer.sample.ui.art.shapes import area, box, hoop, oval, star, stroke, symmetric


def _cloth(dye: int) -> Paint:
    """The icons take the colours that `world/skins.py` gives the worn garments."""
    dark, body, light = (
        "#" + bytes(min(round(level * gain), 255) for level in dye.to_bytes(3)).hex() for gain in (0.3, 1.0, 1.6)
    )
    return Paint(dark, body, light, 1.6)


def dyed(name: str, dye: int) -> Drawing:
    """The drawing with the cloth of its first layer in another colour."""
    cloth = APPAREL[name][0][1]
    return [(shape, _cloth(dye) if paint == cloth else paint) for shape, paint in APPAREL[name]]


_SLEEVED = symmetric("16,7 ~19,7 20,4 25,6 ~27,7 30,18 26,20 23,13 23,28 ~19,29 16,29")
_SHIELD = symmetric("16,2 ~21,5 27,5 ~29,22 16,30")


def _sigil(paint: Paint, rays: int) -> Drawing:
    return [(oval(16, 16, 12.5), IRON), (oval(16, 16, 10), paint), (star(16, 16, 9, 3, rays), IVORY)]


APPAREL: dict[str, Drawing] = {
    "helm": [
        (symmetric("16,4 ~26,4 26,16 26.5,25 19,29 16,26"), STEEL._replace(relief=2)),
        (symmetric("16,16 23.5,15.5 23,19 18,20 18,27 16,26"), INK),
        (symmetric("16,12 26,12.5 26,15 16,15"), GOLD),
        (symmetric("16,2 17.5,4 17.3,21 16,23"), GOLD),
    ],
    "cap": [
        (area("20,15 ~22,5 29,3 ~29,12 22,18"), _cloth(0xB84436)),
        (area("6,21 ~6,7 16,7 ~26,7 26,21"), _cloth(0xB84436)),
        (stroke("16,8 16,19; 14,8 ~10,12 10,19; 18,8 ~22,12 22,19", 0.5), INK),
        (area("4,20 ~16,16 28,20 28,25 ~16,21 4,25"), PAPER),
    ],
    "breastplate": [
        (symmetric("16,22 23,22 26,28 ~20,30 16,30"), IRON),
        (symmetric("16,8 ~19,8 20,3 26,5 ~23,11 26,15 ~23,19 23,24 ~19,26 16,26"), STEEL._replace(relief=2.2)),
        (stroke("16,9 16,25; 9,16 ~13,18 16,15 ~19,18 23,16", 0.5), INK),
        (stroke("12,3.5 ~13,8.5 16,8.5 ~19,8.5 20,3.5; 9,24 ~16,27 23,24", 1.6), GOLD),
    ],
    "coat": [
        (_SLEEVED, STEEL),
        (symmetric("16,8 20,4 22.5,5 22.5,29 16,29"), _cloth(0xB84436)),
        (symmetric("16,10 19,14.5 16,19"), GOLD),
        (box(9, 20.5, 23, 23), LEATHER),
    ],
    "girth": [
        (area("18,14 26,13 29,24 20,26").mirrored(), STEEL),
        (symmetric("16,14 20,14 20,25 16,29"), STEEL),
        (symmetric("16,9 ~22,9 26,7 27,13 ~22,15 16,15"), LEATHER),
        (box(12.5, 8, 19.5, 16, 1) - box(14.7, 10.3, 17.3, 13.7), GOLD),
    ],
    "pauldrons": [
        (area("20,19 29,18 29,25 ~25,27 21,26").mirrored(), STEEL),
        (area("19,14 29,13 30,20 ~25,22 20,21").mirrored(), STEEL),
        (area("17.5,6 ~29,5 30,15 ~24,17 18,15").mirrored(), STEEL._replace(relief=1.6)),
        (stroke("18.5,15 ~24,17 29.5,15", 1.3).mirrored(), GOLD),
    ],
    "bracers": [
        (area("18,7 23,4 29,7 ~27,17 27,27 20,27 ~20,17 18,7").mirrored(), STEEL._replace(relief=1.6)),
        (stroke("19.5,12 27.5,12; 20.5,23 26.7,23", 2).mirrored(), LEATHER),
    ],
    "gauntlets": [
        (stroke("11.5,15 10.5,6; 15,14 14.7,4; 18.3,14 19,4.5; 21.3,15 23,8; 11,20 6,15", 3.1), STEEL),
        (area("9.5,13 23,13 21,23 11,23"), STEEL._replace(relief=1.6)),
        (area("11,22 21,22 24,29.5 8,29.5"), IRON),
        (stroke("11,22 21,22; 10.5,13 22.5,13", 1.6), GOLD),
    ],
    "tassets": [
        (area("18,18 27,18 25,28 19,28").mirrored(), STEEL),
        (area("17.5,12 27.5,12 27,20 18,21").mirrored(), STEEL),
        (area("17,6 26,6 28,13 17,15").mirrored(), STEEL),
        (box(6, 3, 26, 7, 1), LEATHER),
        (box(14, 2.5, 18, 7.5), GOLD),
    ],
    "greaves": [
        (area("18,9 27,9 ~29,16 25,25 27,29 19,29 20,25 ~17,16 18,9").mirrored(), STEEL._replace(relief=1.6)),
        (oval(22.5, 7.5, 5, 4.5).mirrored(), STEEL._replace(relief=1.6)),
        (stroke("22.5,7.5", 2.6).mirrored(), GOLD),
        (stroke("20,23 25.3,23", 1.6).mirrored(), LEATHER),
    ],
    "boots": [
        (area("12,3 21,3 20,16 ~29,19 29,24 12,24"), _cloth(0x6A4528)),
        (area("5,7 15,7 14,20 ~24,22 24,28 4,28 ~6,18 5,7"), _cloth(0x6A4528)),
        (box(4, 6, 16, 11, 1), TAN),
        (box(4, 27, 24.5, 29.5, 1), IRON),
        (stroke("6,20 13.5,20", 1.6), GOLD),
    ],
    "shirt": [
        (_SLEEVED, _cloth(0x4672B4)),
        (stroke("23,13 23,8; 9,13 9,8; 16,8 16,16; 14.5,11 17.5,11; 14.5,14 17.5,14", 0.6), INK),
        (stroke("12,4.5 16,9 20,4.5; 9.5,27.5 ~16,29 22.5,27.5", 1.6), PAPER),
    ],
    "trousers": [
        (symmetric("16,4 23,4 ~26,14 25.5,29 19,29 16,14"), _cloth(0x9A8460)),
        (box(8.5, 3, 23.5, 6.5), LEATHER),
        (box(14.3, 2.7, 17.7, 6.8), GOLD),
    ],
    "robe": [
        (symmetric("16,6 19,2.5 24,5 30,17 25,20 21.5,12 21,16 25,29 16,30"), PURPLE._replace(relief=1.6)),
        (stroke("13,3 16,9 19,3; 16,9 16,29; 11,16 21,16", 1.5), GOLD),
    ],
    "cloak": [
        (symmetric("16,5 22,7 ~26,14 28,27 ~22,30 16,29"), RED._replace(relief=1.8)),
        (symmetric("16,11 ~18,18 19.5,27 16,27.5"), INK),
        (symmetric("16,2 ~22,2 22,8 16,11"), RED),
        (oval(16, 10, 2.3), GOLD),
    ],
    "necklace": [
        (stroke("16,19 ~4,12 8,5 ~16,1 24,5 ~28,12 16,19", 1.8), GOLD),
        (symmetric("16,16.5 22,23 16,30"), GOLD),
        (symmetric("16,19.5 19.5,23 16,27"), TEAL),
    ],
    "bracelet": [
        (hoop(16, 15, 13, 3, 0.62), BRONZE),
        (area("3,15 ~6,21 16,21 ~26,21 29,15 29,19 ~26,26.5 16,26.5 ~6,26.5 3,19"), GOLD),
        (oval(16, 23.5, 2.6) | oval(23.5, 22, 1.7).mirrored(), BLUE),
    ],
    "ring": [
        (hoop(16, 19.5, 9, 3), GOLD),
        (symmetric("16,9 21,9 19,14 16,14"), GOLD),
        (symmetric("16,3.5 19.5,3.5 22,7 18,11.5 16,11.5"), RED),
        (stroke("14,6", 1.4), GLINT),
    ],
    "trinket": [
        (hoop(16, 5, 3.2, 1.4), GOLD),
        (oval(16, 18, 11.5), GOLD),
        (oval(16, 18, 8.7), PAPER),
        (area("20.5,12 18,19.5 14,16.5"), RED),
        (area("11.5,24 18,19.5 14,16.5"), IRON),
    ],
    "shield": [
        (_SHIELD, STEEL),
        (symmetric("16,4.7 ~20,7 24.8,7.3 ~26,21 16,27.3"), BLUE._replace(relief=2)),
        (symmetric("16,11 24.5,17 23,21 16,16"), GOLD),
    ],
    "sigil_blue": _sigil(BLUE, 3),
    "sigil_yellow": _sigil(YELLOW, 4),
    "sigil_red": _sigil(RED, 6),
}
