"""Models prepared for drawing or export: each patch of each part, paired with its material."""

import math
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from importer.dat import DatSet
from importer.records.mesh import Polygon, Vertex
from importer.records.setup import Setup
from importer.scene.interiors.rooms import Room
from importer.scene.models.actor import PLAIN, ActorAppearance
from importer.scene.models.materials import MISSING, Material, Materials, plain_material
from importer.scene.models.meshes import DetailLevel, GfxObjMesh, Mesh, Meshes, Patch, build_mesh, detail_levels
from importer.scene.reads import note_reads
from importer.scene.vectors import ORIGIN, Vec3

#: Fills the part slots that a body leaves free for cloaks, tails and the like.
_BLANK = 0x010001EC
_PLACEHOLDER = plain_material(0xFFB48CD2, luminosity=0.25)


class Piece(NamedTuple):
    part: int
    level: DetailLevel
    mesh: Mesh
    patch: Patch
    material: Material
    surface_id: int = 0


class Models:
    """Each method yields None between costly steps, so that a caller can spread the work over frames."""

    def __init__(self, dats: DatSet) -> None:
        self.dats = dats
        self.meshes = Meshes(dats)
        self.materials = Materials(dats)

    def forget(self, changed: Set[int]) -> None:
        """Drops what was made from these records."""
        self.meshes.forget(changed)
        self.materials.forget(changed)

    def pieces(
        self, setup: Setup, appearance: ActorAppearance = PLAIN, is_shell: bool = False
    ) -> Iterator[Piece | None]:
        """A part swapped for a mesh that the dats lack keeps its own."""
        note_reads(setup.id)
        swaps = dict(appearance.part_swaps)
        for part, own_id in enumerate(setup.part_ids):
            if swaps.get(part, own_id) == _BLANK:
                continue
            named = yield from self.meshes.of_gfxobj(swaps.get(part, own_id))
            named = named or (yield from self.meshes.of_gfxobj(own_id))
            yield None
            if named is None:
                continue
            own = self._part_appearance(named, appearance)
            for level in detail_levels(self.dats, named):
                built = (yield from self.meshes.of_gfxobj(level.gfxobj_id)) or named
                yield from self._pieces_of_mesh(part, level, built.mesh, built.surface_ids, own, is_shell)

    def room_pieces(self, room: Room) -> Iterator[Piece | None]:
        mesh = yield from self.meshes.of_room(room)
        yield from self._pieces_of_mesh(0, DetailLevel(0), mesh, room.record.surface_ids, PLAIN, is_structure=True)

    def _part_appearance(self, record: GfxObjMesh, appearance: ActorAppearance) -> ActorAppearance:
        """A part painted from some other palette, such as a helm's own, is not dyed along with the body."""
        dyed = appearance.palette_id or appearance.palette_ranges
        if dyed and self.materials.base_palette(record.surface_ids) not in (0, appearance.palette_id):
            return appearance._replace(palette_id=0, palette_ranges=())
        return appearance

    def _pieces_of_mesh(
        self,
        part: int,
        level: DetailLevel,
        mesh: Mesh,
        surface_ids: Sequence[int],
        appearance: ActorAppearance,
        is_structure: bool,
    ) -> Iterator[Piece]:
        for patch in mesh.patches:
            known = patch.surface < len(surface_ids)
            material = self.materials.of_surface(surface_ids[patch.surface], appearance, part) if known else MISSING
            # In buildings and rooms, untextured polygons only fill the portals.
            if material.opacity > 0 and not (is_structure and not (material.textured and patch.has_uvs)):
                yield Piece(part, level, mesh, patch, material, surface_ids[patch.surface] if known else 0)


def plain_pieces(faces: Iterable[Sequence[Vec3]], material: Material, level: DetailLevel) -> list[Piece]:
    """Flat faces of one colour, each given by its corners, counter-clockwise."""
    vertices: dict[int, Vertex] = {}
    polygons: dict[int, Polygon] = {}
    for corners in faces:
        numbers = range(len(vertices), len(vertices) + len(corners))
        vertices |= {number: Vertex(corner, ORIGIN) for number, corner in zip(numbers, corners, strict=True)}
        polygons[len(polygons)] = Polygon(tuple(numbers))
    mesh = build_mesh(vertices, polygons)
    return [Piece(0, level, mesh, patch, material) for patch in mesh.patches]


def placeholder_pieces() -> list[Piece]:
    """A violet gem, which stands in for an object whose model the dats lack."""
    ring = [(0.3 * math.cos(n * math.tau / 6), 0.3 * math.sin(n * math.tau / 6), 0.7) for n in range(7)]
    top, bottom = (0.0, 0.0, 1.1), ORIGIN
    faces = [face for a, b in pairwise(ring) for face in ((a, b, top), (b, a, bottom))]
    return plain_pieces(faces, _PLACEHOLDER, DetailLevel(0))
