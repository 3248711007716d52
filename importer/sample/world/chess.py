"""The chess board that a server places: eight metres across, and not solid."""

from itertools import product

from importer.sample.world.kit.library import Library
from importer.sample.world.kit.materials import plain
from importer.sample.world.kit.mesh import MeshSource
from importer.sample.world.textures import TIMBER

_SQUARES = plain(0x5A4030), plain(0xD8C8A0)
_TOP = 0.03


def add_chess_board(library: Library) -> None:
    mesh = MeshSource().box(TIMBER, (-4.25, 4.25), (-4.25, 4.25), (0, _TOP / 3))
    for x, y in product(range(-4, 4), repeat=2):
        mesh.face(_SQUARES[(x + y) % 2], [(x, y, _TOP), (x + 1, y, _TOP), (x + 1, y + 1, _TOP), (x, y + 1, _TOP)])
    library.setup([mesh], setup_id=0x02000E15)
