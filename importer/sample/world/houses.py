"""The inn and the cottages. Each is drawn about its own centre, with the ground at z = 0."""

from functools import partial

from importer.sample.world import furniture
from importer.sample.world.house_builder import EAST, NORTH, SOUTH, WEST, Design, House, Storey, doorway, railing
from importer.sample.world.kit.library import Library
from importer.sample.world.kit.materials import MaterialSource
from importer.sample.world.kit.rooms import Finish, Furnishing, RoomSource
from importer.sample.world.textures import (
    BLUE_PAINT,
    BOARDS,
    CEILING,
    CREAM,
    DARK_BOARDS,
    FLAGSTONES,
    GREEN_PAINT,
    OCHRE,
    PANELLING,
    RED_PAINT,
    ROSE,
    SLATES,
    STONE,
    THATCH,
    TILES,
)
from importer.scene.bsp.convex import cuboid

INN_MODEL = 0x01000C17
HALL, SNUG, GROCERY = 0x0155, 0x0169, 0x016A
#: From a cottage's centre to where its door hangs, just outside the wall.
COTTAGE_DOOR = 4.275
COTTAGE_CHIMNEY = (-1.3, 1.2, 11.3)
INN_CHIMNEYS = ((-1.5, 10.9, 9.1), (7.5, 0.9, 13.6))

_PARLOUR = Finish(BOARDS, PANELLING, CEILING)
_KITCHEN = Finish(FLAGSTONES, PANELLING, CEILING)
_CELLAR = Finish(FLAGSTONES, STONE, DARK_BOARDS)


def inn(library: Library) -> Design:
    """A long hall with a door at each end, a snug behind it, bedrooms above and a cellar below."""
    house = House(CREAM, TILES, GREEN_PAINT)
    inner_x, inner_y = (-9.86, 9.86), (-5.0, 5.0)
    ground = Storey((-10.46, 10.46), (-5.3, 5.3), (0, 3.5), inner_x, inner_y)
    upper = Storey((-10.8, 10.8), (-5.7, 5.7), (3.5, 6.5), inner_x, inner_y)
    wing = Storey((-5.3, 2.8), (5.3, 11.4), (0, 3.5), (-5.0, 2.5), (5.3, 11.1))
    house.storey(ground, {SOUTH: "/W.WXW.W\\", WEST: "/.DW\\", EAST: "/WD.\\", NORTH: "/w......\\"})
    house.storey(upper, {SOUTH: "/WXw\\W/wXW\\", WEST: "/WXW\\", EAST: "/WXw\\", NORTH: "/wX....XW\\"})
    house.storey(wing, {WEST: "/W\\", EAST: "/W\\", NORTH: "wXXw"})
    house.roof((0, 0, 6.5), 90, 21.6, 11.4, 5.4)
    for x in -5.9, 5.9:
        house.roof((x, -3.0, 6.5), 0, 5.5, 5.6, 3.6, 0.45)
    house.roof((-1.25, 8.4, 3.5), 0, 6.0, 8.1, 3.0)
    for (x, y, top), foot in zip(INN_CHIMNEYS, (3.5, 8.0), strict=True):
        house.chimney(x, y, (foot, top - 0.7))

    house.room(inner_x, (-5.0, 2.8), (0, 3.2), _PARLOUR, HALL)
    house.room((-5.0, 2.5), (2.8, 11.1), (0, 3.2), _KITCHEN, SNUG)
    house.stairs((2.5, 3.0, 0), (7.4, 3.0, 3.5), (0, 2.0, 0), _PARLOUR)
    landing = house.room((1.0, 9.86), inner_y, (3.5, 6.3), _PARLOUR)
    railing(landing, [(7.4, 2.95, 3.5), (2.45, 2.95, 3.5), (2.45, 4.95, 3.5)])
    house.rooms.append(doorway((1.0, 0, 3.5), 270, floor=BOARDS))
    house.room((-9.86, 0.4), inner_y, (3.5, 6.3), _PARLOUR)
    house.stairs((-9.6, 3.0, -3.2), (-5.0, 3.0, 0), (0, 2.0, 0), _CELLAR, headroom=2.8)
    house.rooms.append(RoomSource(cuboid((-11.8, -9.6), (2.8, 5.0), (-3.2, -0.4)), _CELLAR))
    house.room((-11.8, -3.0), (-4.0, 2.8), (-3.2, -0.4), _CELLAR)

    house.furnishings += [
        Furnishing(furniture.counter, (1.9, -2.6, 0), 90),
        Furnishing(furniture.dresser, (4.7, -4.7, 0)),
        Furnishing(furniture.keg, (2.6, -4.3, 0)),
        Furnishing(furniture.rug, (-5.0, -0.2, 0), 90),
        *(
            Furnishing(furniture.table, at, 90)
            for at in [(-7.4, -3.6, 0), (-4.4, -3.6, 0), (-1.4, -3.6, 0), (7.6, -3.6, 0)]
        ),
        *(Furnishing(furniture.chandelier, (x, -2.2, 3.2)) for x in (-6.5, 0.0, 6.5)),
        Furnishing(furniture.picture, (-8.3, 2.78, 1.4), 180),
        Furnishing(furniture.picture, (5.1, 2.78, 1.4), 180),
        Furnishing(furniture.barrel, (9.2, 2.1, 0)),
        Furnishing(furniture.hearth, (-1.5, 11.09, 0), 180),
        Furnishing(furniture.rug, (-1.5, 7.6, 0)),
        *(Furnishing(furniture.chandelier, (-1.25, y, 3.2)) for y in (3.6, 7.6)),
        Furnishing(furniture.dresser, (2.2, 10.1, 0), 270),
        *(Furnishing(furniture.bed, (x, 3.8, 3.5), 180) for x in (-8.6, -5.2, -1.8)),
        Furnishing(furniture.rug, (-4.8, -0.5, 3.5), 90),
        Furnishing(furniture.dresser, (-5.6, -4.7, 3.5)),
        Furnishing(furniture.table, (6.0, -3.0, 3.5)),
        *(Furnishing(furniture.chandelier, (x, 0, 6.3)) for x in (-4.7, 5.4)),
        *(Furnishing(furniture.keg, (x, -3.3, -3.2)) for x in (-10.6, -9.2, -7.8, -6.4)),
        *(Furnishing(furniture.barrel, (-3.7, y, -3.2)) for y in (-3.2, -2.2, 2.0)),
        Furnishing(furniture.crate, (-4.9, 2.0, -3.2), 20),
        Furnishing(furniture.sconce, (-11.79, 3.2, -1.5), 90),
        Furnishing(furniture.sconce, (-3.01, 0, -1.5), 270),
    ]
    return house.finished(library, INN_MODEL)


def _cottage(
    plaster: MaterialSource,
    roofing: MaterialSource,
    shutters: MaterialSource,
    ridge: float,
    cell: int,
    library: Library,
) -> Design:
    """One room up and one down, with the door in the middle of the -Y wall and the stairs on the left."""
    house = House(plaster, roofing, shutters)
    inner_x, inner_y = (-3.8, 3.8), (-3.625, 3.925)
    ground = Storey((-4.125, 4.125), (-4.225, 4.225), (0, 3.3), inner_x, inner_y)
    upper = Storey((-4.4, 4.4), (-4.55, 4.55), (3.3, 6.1), inner_x, inner_y)
    house.storey(ground, {SOUTH: "wDW", EAST: "/WW\\", NORTH: "/WX\\", WEST: "/ww\\"})
    house.storey(upper, {SOUTH: "/WW\\", EAST: "XWX", NORTH: "/Ww\\", WEST: "XwX"})
    length, width = (8.8, 9.1) if ridge else (9.1, 8.8)
    house.roof((0, 0, 6.1), ridge, length, width, 4.3, 0.7)
    x, y, top = COTTAGE_CHIMNEY
    house.chimney(x, y, (6.5, top - 0.2))

    house.room((-1.8, 3.8), inner_y, (0, 3.0), _KITCHEN, cell)
    house.room((-3.8, -1.8), (-3.625, -1.9), (0, 3.0), _KITCHEN)
    house.stairs((-3.8, -1.9, 0), (-3.8, 2.3, 3.3), (1.8, 0, 0), _PARLOUR)
    loft = house.room(inner_x, inner_y, (3.3, 5.9), _PARLOUR)
    railing(loft, [(-1.95, 2.3, 3.3), (-1.95, -1.95, 3.3), (-3.75, -1.95, 3.3)])
    house.furnishings += [
        Furnishing(furniture.hearth, (-1.79, 1.2, 0), 90),
        Furnishing(furniture.dresser, (2.8, 3.6, 0), 180),
        Furnishing(furniture.barrel, (3.2, -3.0, 0)),
        Furnishing(furniture.rug, (1.0, -0.4, 0)),
        Furnishing(furniture.chandelier, (2.2, -0.6, 3.0)),
        Furnishing(furniture.bed, (2.9, 2.7, 3.3), 180),
        Furnishing(furniture.chandelier, (0.6, 0, 5.9)),
    ]
    return house.finished(library)


grocery = partial(_cottage, OCHRE, THATCH, GREEN_PAINT, 0, GROCERY)
tiled_cottage = partial(_cottage, ROSE, TILES, BLUE_PAINT, 90, 0)
slated_cottage = partial(_cottage, CREAM, SLATES, RED_PAINT, 0, 0)
