"""Weapons, supplies and symbols, each drawn in a 32-unit square."""

from importer.sample.ui.art import paints as p
from importer.sample.ui.art.canvas import Drawing, Layer
from importer.sample.ui.art.shapes import area, box, hoop, oval, star, stroke, symmetric


def _slanted(*layers: Layer) -> Drawing:
    """Long items are drawn upright, then laid along the diagonal where there is more room."""
    return [(shape.turned(45), paint) for shape, paint in layers]


def _blade(tip: float, width: float, guard: float, span: float, end: float) -> Drawing:
    return _slanted(
        (symmetric(f"16,{tip} {16 + width},{tip + 4} {16 + width},{guard}"), p.STEEL),
        (stroke(f"16,{guard} 16,{end}", 2.6), p.LEATHER),
        (stroke(f"{16 - span},{guard - 1} ~16,{guard + 1.5} {16 + span},{guard - 1}", 2.2), p.GOLD),
        (oval(16, end, 2.2), p.GOLD),
    )


def _potion(liquid: p.Paint) -> Drawing:
    return [
        (box(13.5, 2, 18.5, 7, 1), p.TAN),
        (oval(16, 20, 9.5) | box(13, 6, 19, 14) | box(11.5, 5.5, 20.5, 8, 1), p.GLASS),
        (oval(16, 20, 8) & box(0, 15.5, 32, 32), liquid._replace(relief=2, outlined=False)),
        (stroke("10.5,19 ~11,15.5 13.5,14.5", 1.3), p.GLINT),
    ]


def _arrow(x: float) -> tuple[Layer, ...]:
    return (
        (stroke(f"{x},6 {x},30", 1.3), p.TAN),
        (area(f"{x},0 {x + 2.2},7 {x - 2.2},7"), p.STEEL),
        (area(f"{x},22 {x + 2},25 {x + 2},31 {x},29 {x - 2},31 {x - 2},25"), p.RED),
    )


GOODS: dict[str, Drawing] = {
    "sword": _blade(-3, 2.3, 23, 6, 31),
    "greatsword": _blade(-4, 3.1, 21, 8, 32.5),
    "dagger": _blade(3, 2.4, 19, 4.5, 27),
    "axe": _slanted(
        (stroke("16,1 16,32", 2.5), p.WOOD),
        (area("19,5 13,5 ~10,5 7,2 ~2,10 7,17 ~10,11 13,10 19,10 22,7.5"), p.STEEL),
    ),
    "mace": _slanted(
        (stroke("16,9 16,32", 2.5), p.WOOD), (star(16, 7, 8.5, 4.5, 8), p.STEEL), (oval(16, 7, 5), p.IRON)
    ),
    "spear": _slanted(
        (stroke("16,8 16,34", 2), p.WOOD),
        (symmetric("16,-3.5 19.5,6 16,11"), p.STEEL),
        (box(14.3, 10, 17.7, 13), p.RED),
    ),
    "staff": _slanted((stroke("16,4 16,33", 2.4), p.WOOD), (hoop(16, 4, 5, 1.8), p.GOLD), (oval(16, 4, 2.6), p.GREEN)),
    "torch": _slanted(
        (symmetric("16,12 18,12 17.2,32 16,32"), p.WOOD),
        (area("13,0 ~23,4 20.5,12 11.5,12 ~9,7 13,0"), p.ORANGE),
        (box(12.5, 11, 19.5, 16, 1), p.IRON),
    ),
    "bow": _slanted(
        (stroke("18,-1 18,33", 0.7), p.PAPER),
        (stroke("18,-1 ~7,5 9,16 ~7,27 18,33", 2.4), p.TAN),
        (stroke("9,13.5 9,18.5", 3.2), p.LEATHER),
    ),
    "arrows": _slanted(*_arrow(11), *_arrow(21), *_arrow(16)),
    "wand": _slanted(
        (symmetric("16,9 17.8,9 17,32 16,32"), p.WOOD),
        (box(13.5, 9, 18.5, 12, 1), p.GOLD),
        (symmetric("16,-1 19.7,5 17.5,10"), p.PURPLE),
    ),
    "orb": [
        (symmetric("16,21 20,21 23,29 16,29"), p.GOLD),
        (oval(16, 13.5, 10.5), p.PURPLE._replace(relief=3.5)),
        (star(12.5, 10, 4, 1, 4), p.GLINT),
    ],
    "pack": [
        (hoop(16, 7, 4.5, 1.7), p.LEATHER),
        (box(2.5, 16, 29.5, 27, 3), p.TAN),
        (box(6, 7, 26, 29.5, 4), p.LEATHER._replace(relief=2)),
        (symmetric("16,6.5 23,6.5 ~26.5,7 26,15 ~24,19 16,19"), p.TAN),
        (box(19, 7, 22, 25).mirrored(), p.LEATHER),
        (box(18.4, 17, 22.6, 21, 0.6).mirrored(), p.GOLD),
    ],
    "pouch": [
        (symmetric("16,5 19,3 23,4 19.5,11 ~29,17 27,25 ~26,29 16,29"), p.TAN._replace(relief=2.2)),
        (stroke("12,11 20,11; 17,11 ~21,15 19,20; 17,11 ~15,15 15,18", 1.5), p.RED),
    ],
    "chest": [
        (box(3, 15, 29, 27), p.WOOD),
        (symmetric("16,6 24,6 ~29,7 29,15 16,15"), p.WOOD),
        (box(22, 6, 25, 27).mirrored(), p.IRON),
        (box(13, 12, 19, 20, 1), p.GOLD),
        (stroke("16,15 16,17.5", 1.3), p.INK),
    ],
    "coins": [
        *((oval(12, y, 8.5, 4), p.GOLD) for y in (22, 18.5, 15, 11.5, 8)),
        (oval(22, 22, 7.5), p.GOLD),
        (star(22, 22, 4.7, 2, 4), p.YELLOW),
    ],
    "gem": [
        (symmetric("16,6 23,6 29,13 16,28"), p.BLUE),
        (symmetric("16,13 21,13 16,28"), p.BLUE),
        (symmetric("16,6 19,6 21,13 16,13"), p.BLUE),
        (star(10, 10, 4, 0.9, 4), p.GLINT),
    ],
    "key": _slanted(
        (stroke("16,12 16,30", 2.5) | box(16, 23, 21.5, 25.3) | box(16, 27.5, 22, 30) | hoop(16, 7, 6, 2.5), p.GOLD)
    ),
    "potion_red": _potion(p.RED),
    "potion_yellow": _potion(p.YELLOW),
    "potion_blue": _potion(p.BLUE),
    "apple": [
        (symmetric("16,10 ~26,5 27,16 ~26,31 16,27"), p.RED._replace(relief=3)),
        (stroke("16,11 15,4.5", 1.5), p.WOOD),
        (area("16,7 ~18,2 24,3 ~22,8 16,7"), p.GREEN),
    ],
    "bread": [
        (oval(16, 16, 14, 7.5).turned(-25), p.TAN._replace(relief=2.5)),
        (stroke("9,12 11,17; 15,10.5 17,16; 21,11.5 23,16", 1.5).turned(-25), p.PAPER),
    ],
    "book": [
        (box(7, 6, 26.5, 29, 1.5), p.PAPER),
        (box(5, 3, 25, 26, 1.5), p.RED),
        (box(5, 3, 9, 29, 1.5), p.LEATHER),
        (star(17, 14, 6, 2.3, 4), p.GOLD),
    ],
    "scroll": [
        (box(8, 6, 24, 26), p.PAPER),
        (stroke("11,12 21,12; 11,15 21,15; 11,18 18,18", 0.7), p.INK),
        (stroke("7,6 25,6; 7,26 25,26", 5), p.PAPER),
        (oval(21, 22, 3), p.RED),
    ],
    "letter": [(box(3, 8, 29, 25, 1), p.PAPER), (symmetric("16,8 28.5,8 16,19"), p.PAPER), (oval(16, 18, 3), p.RED)],
    "sign": [
        (box(14, 3, 18, 30), p.WOOD),
        (area("4,6 24,6 29,12 24,18 4,18"), p.TAN),
        (stroke("8,10 22,10; 8,14 18,14", 1), p.INK),
    ],
    "scarab": [
        (stroke("20,13 26,8; 21,18 28,17; 20,23 26,28; 17.5,7 20,3", 1.4).mirrored(), p.BRONZE),
        (oval(16, 9, 4), p.BRONZE),
        (oval(16, 19.5, 7.5, 9), p.TEAL._replace(relief=2.2)),
        (stroke("16,15 16,28; 10,15 22,15", 0.7), p.INK),
    ],
    "taper": [
        (box(13, 12, 19, 29, 1), p.BLUE),
        (symmetric("16,2 ~21,10 16,12"), p.ORANGE),
        (oval(16, 9, 1, 2), p.GLINT),
    ],
    "herb": [
        (stroke("16,29 16,12", 1.5), p.GREEN),
        (area("16,24 ~19,15 28,15 ~26,24 16,24").mirrored(), p.GREEN),
        (area("16,16 ~17,8 25,7 ~24,15 16,16").mirrored(), p.GREEN),
        (oval(16, 6.5, 3.2), p.RED),
    ],
    "hide": [
        (symmetric("16,2 19,4 ~20,9 28,6 28,11 ~21,15 24,20 29,25 26,28 ~20,23 16,30"), p.TAN._replace(relief=2)),
        (oval(16, 16, 3.5, 8), p.LEATHER._replace(outlined=False)),
    ],
    "kit": [
        (hoop(16, 10, 6, 2), p.LEATHER),
        (box(4, 10, 28, 27, 3), p.PAPER._replace(relief=1.6)),
        (symmetric("16,13 ~23,17 16,24"), p.GREEN),
    ],
    "skull": [
        (oval(16, 13, 10.5, 10) | box(10.5, 18, 21.5, 28, 2), p.BONE._replace(relief=2)),
        (oval(20.3, 15, 3).mirrored() | symmetric("16,18.5 17.5,22 16,22"), p.INK),
        (stroke("13.5,25 13.5,28; 16,25 16,28; 18.5,25 18.5,28", 0.7), p.INK),
    ],
    "person": [
        (symmetric("16,18 ~28,18 28,29 16,29"), p.BLUE._replace(relief=2)),
        (oval(16, 9.5, 7), p.LEATHER),
        (oval(16, 12.5, 5.3, 6.3), p.SKIN._replace(relief=2)),
    ],
    "monster": [
        (area("21,10 ~26,8 26,2 ~31,11 24,15").mirrored(), p.BONE),
        (symmetric("16,6 ~27,7 25,19 ~22,29 16,29"), p.GREEN._replace(relief=2.2)),
        (area("17.5,16 23,13 22,17").mirrored(), p.YELLOW),
        (symmetric("16,22 21,21 19,25.5 16,26"), p.INK),
        (area("17.5,25.5 19,20 20,24.5").mirrored(), p.BONE),
    ],
    "door": [
        (symmetric("16,2 ~26,3 26,13 26,30 16,30"), p.STONE),
        (symmetric("16,5 ~23,6 23,13 23,30 16,30"), p.WOOD),
        (stroke("9.5,13 22.5,13; 9.5,25 22.5,25", 1.6), p.IRON),
        (oval(20, 19, 1.5), p.GOLD),
    ],
    "lifestone": [
        (symmetric("16,23 22,23 26,30 16,30"), p.STONE),
        (symmetric("16,1.5 23,12 16,25"), p.BLUE),
        (symmetric("16,1.5 18.5,12 16,25"), p.GLASS),
    ],
    "portal": [
        (oval(16, 16, 11, 14), p.PURPLE._replace(relief=3)),
        (stroke("16,16 ~19,13 19,17 ~18,22 14,20 ~10,16 14,11 ~21,7 23,15 ~23,26 14,26", 1.2), p.GLINT),
    ],
}

SYMBOLS: dict[str, Drawing] = {
    "heart": [(symmetric("16,10 ~19,3 25,5.5 ~34,13 16,28"), p.RED._replace(relief=2.5))],
    "bolt": [(area("20,2 7,18 14.5,18 11,30 25,13 17.5,13"), p.YELLOW)],
    "flame": [
        (area("15,2 ~22,8 21,14 ~23,13 24,10 ~31,28 16,30 ~2,28 8,14 ~9,17 11,17 ~9,10 15,2"), p.ORANGE),
        (symmetric("16,15 ~25,27 16,28.5"), p.YELLOW._replace(outlined=False)),
    ],
    "snowflake": [(stroke("16,16 16,3; 12.5,5.5 16,9 19.5,5.5", 1.8).repeated(6), p.GLASS)],
    "drop": [(symmetric("16,2 ~25,15 25,20 ~25,29 16,29"), p.BLUE._replace(relief=2.5))],
    "star": [(star(16, 16, 10, 4, 4).turned(45), p.GOLD), (star(16, 16, 14.5, 4, 4), p.IVORY)],
    "eye": [
        (area("2,16 ~16,1 30,16 ~16,31 2,16"), p.IVORY),
        (oval(16, 16, 6), p.BLUE),
        (oval(16, 16, 2.7), p.INK),
    ],
    "hand": [
        (
            stroke("11.5,17 10,7; 15,16 14.7,4; 18.5,16 19.3,5; 21.5,18 24,9; 12,24 5,17", 3.2)
            | box(10, 14, 23, 29, 5),
            p.SKIN,
        )
    ],
    "people": [
        (oval(23, 9, 4.3) | area("15,24 ~15,14 23,14 ~31,14 31,24"), p.BRONZE),
        (oval(12, 10, 5.3) | area("2,28 ~2,16 12,16 ~22,16 22,28"), p.GOLD),
    ],
    "compass": [(hoop(16, 16, 11, 2), p.BRONZE), (star(16, 16, 15.5, 4, 4), p.GOLD)],
    "gear": [((box(13, 2, 19, 10, 1).repeated(8) | oval(16, 16, 10.5)) - oval(16, 16, 4.5), p.STEEL)],
    "leaf": [
        (area("6,25 ~3,5 28,4 ~28,28 6,25"), p.GREEN._replace(relief=2)),
        (stroke("3,29 ~12,19 22,10", 1.2), p.PAPER),
    ],
}
