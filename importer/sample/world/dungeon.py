"""The Old Vaults: two levels of ten-metre tiles, in the landblock and on the cells of retail's Drudge Hideout."""

from collections.abc import Iterator
from itertools import count

from importer.records.cell import LandBlock, LandBlockInfo
from importer.records.geometry import Frame
from importer.sample.world import furniture, landmarks, plants
from importer.sample.world.kit.library import Library
from importer.sample.world.kit.mesh import MeshSource
from importer.sample.world.kit.rooms import Finish, Furnishing, Interior, RoomSource
from importer.sample.world.textures import FLAGSTONES, MOSSY_STONE, STONE
from importer.scene.bsp.convex import Outline, cuboid, prism
from importer.scene.vectors import Vec3, add

BLOCK = 0x019E
_VAULT, _PASSAGE = Finish(FLAGSTONES, STONE, MOSSY_STONE), Finish(FLAGSTONES, MOSSY_STONE, MOSSY_STONE)
#: The centre of each chamber, and its cell where a server needs a certain one.
_CHAMBERS: dict[Vec3, int] = {
    (10, -40, 0): 0x114, (20, -40, 0): 0x121, (20, -30, 0): 0x11E, (20, -20, 0): 0x11B, (20, -10, 0): 0,
    (20, 0, 0): 0x119, (10, -30, 0): 0x113, (0, -30, 0): 0, (0, -20, 0): 0x102, (0, -10, 0): 0x101,
    (10, -10, 0): 0, (30, -30, 0): 0,
    (50, -30, -6): 0, (50, -40, -6): 0, (60, -30, -6): 0, (60, -40, -6): 0, (50, -20, -6): 0,
    # A gallery runs on past the block's east edge, as the larger dungeons do.
    **{(x, -40, -6): 0 for x in range(70, 211, 10)},
}  # fmt: skip
_NO_PASSAGE = {((10, -30, 0), (20, -30, 0))}
_HALF = 4.2
_ARCH = ((-1.6, 0), (1.6, 0), (1.6, 2.4), (0.8, 3.3), (-0.8, 3.3), (-1.6, 2.4))


def add_dungeon(library: Library) -> None:
    rooms = [_chamber(centre, cell) for centre, cell in _CHAMBERS.items()]
    rooms += _passages()
    ramp = prism([(30 + _HALF, -30 + y, z) for y, z in _ARCH], (20 - 2 * _HALF, 0, -6))
    rooms.append(RoomSource(ramp, _PASSAGE, origin=(40, -30, -6)))
    pinned = set(_CHAMBERS.values())
    free = (cell for cell in count(0x100) if cell not in pinned)
    numbers = Interior(library, rooms, list(_props())).place(BLOCK, Frame(), free, {})
    library.add(LandBlock(BLOCK << 16 | 0xFFFF, has_info=True))
    # Retail's count of cells often falls short.
    library.add(LandBlockInfo(BLOCK << 16 | 0xFFFE, len(numbers) - 8))


def _chamber(centre: Vec3, cell: int) -> RoomSource:
    hull: list[Outline] = [
        [add(centre, point) for point in face] for face in cuboid((-_HALF, _HALF), (-_HALF, _HALF), (0, 5))
    ]
    ribs = MeshSource().box(MOSSY_STONE, (3.7, _HALF), (3.7, _HALF), (0, 3.2), solid=True)
    ribs.beam(MOSSY_STONE, (4.0, 4.0, 2.9), (2.4, 2.4, 4.5), 0.5).beam(
        MOSSY_STONE, (2.5, 2.5, 4.45), (0, 0, 4.95), 0.48
    )
    fittings = MeshSource()
    for heading in 0, 90, 180, 270:
        fittings.put(ribs, heading=heading)
    return RoomSource(hull, _VAULT, fittings, cell=cell, origin=centre)


def _passages() -> Iterator[RoomSource]:
    length = 10 - 2 * _HALF
    for centre in _CHAMBERS:
        x, y, z = centre
        if (x + 10, y, z) in _CHAMBERS and (centre, (x + 10, y, z)) not in _NO_PASSAGE:
            yield RoomSource(
                prism([(x + _HALF, y + a, z + b) for a, b in _ARCH], (length, 0, 0)), _PASSAGE, origin=(x + 5, y, z)
            )
        if (x, y + 10, z) in _CHAMBERS:
            yield RoomSource(
                prism([(x + a, y + _HALF, z + b) for a, b in _ARCH], (0, length, 0)), _PASSAGE, origin=(x, y + 5, z)
            )


def _props() -> Iterator[Furnishing]:
    clutter = furniture.barrel, furniture.crate, plants.boulder, furniture.keg
    for index, centre in enumerate(_CHAMBERS):
        yield Furnishing(furniture.sconce, add(centre, (-2.6, _HALF - 0.01, 2.2)), 180)
        if index % 3 == 2:
            yield Furnishing(landmarks.cold_light, add(centre, (1.5, -1.5, 0)))
        else:
            yield Furnishing(furniture.sconce, add(centre, (2.6, 0.01 - _HALF, 2.2)))
        yield Furnishing(clutter[index % len(clutter)], add(centre, (-3.0, -3.0, 0)), index * 47)
