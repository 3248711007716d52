"""Models, cells and landblocks as lists of placed meshes in full detail, for glTF files and still pictures."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from importer.dat import DatSet
from importer.errors import AcdreamError, MissingRecordError
from importer.ids import format_id
from importer.records.cell import EnvCell, LandBlock, LandBlockInfo
from importer.records.environment import Environment
from importer.records.setup import Setup
from importer.scene.interiors.rooms import Room
from importer.scene.lookup import report_damaged
from importer.scene.models.actor import PLAIN, RESTING, ActorAppearance
from importer.scene.models.materials import plain_material
from importer.scene.models.meshes import DetailLevel, build_mesh
from importer.scene.models.models import Models, Piece
from importer.scene.models.parts import ModelPart, find_model, rest_part
from importer.scene.placed import Placed
from importer.scene.terrain.ground_texture import GroundTextures
from importer.scene.terrain.landscape import Block, Landscape
from importer.scene.vectors import IDENTITY, ORIGIN, Quat, Vec3

_UNPAINTED = plain_material(0xFFC8BEAA)
_STRUCTURE_GAP = 0.5


class PartMesh(NamedTuple):
    number: int
    frame: ModelPart
    pieces: list[Piece]


class PlacedModel(NamedTuple):
    name: str
    parts: list[PartMesh]
    origin: Vec3 = ORIGIN
    rotation: Quat = IDENTITY
    scale: float = 1.0
    opacity: float = 1.0


class MeshAssembler:
    """Copies of a model share their pieces, so each mesh is built, and written, once."""

    def __init__(self, dats: DatSet) -> None:
        self.dats = dats
        self.models = Models(dats)
        self.landscape = Landscape(dats)
        self._static_parts = lru_cache(1024)(self._load_static)

    @cached_property
    def ground(self) -> GroundTextures:
        return GroundTextures(self.landscape.region, self.models.materials)

    def parts(
        self, setup: Setup, appearance: ActorAppearance = PLAIN, placement: int = RESTING, is_shell: bool = False
    ) -> list[PartMesh]:
        finest = (p for p in self.models.pieces(setup, appearance, is_shell) if p and p.level.near == 0)
        return [
            PartMesh(number, rest_part(setup, number, placement), list(pieces))
            for number, pieces in groupby(finest, lambda piece: piece.part)
        ]

    def place(self, type_name: str, record_id: int) -> list[PlacedModel]:
        """A LandBlock, an EnvCell, an Environment, or a LandBlockInfo: its landblock with no ground or scenery."""
        if type_name == "Environment":
            return list(self._structures(self.dats.load(Environment, record_id)))
        if type_name == "EnvCell":
            self.dats.load(Environment, self.dats.load(EnvCell, record_id).environment_id)
            if (room := self.landscape.room(record_id)) is None:
                raise AcdreamError(f"Cell {format_id(record_id)} has an impossible frame or an unknown structure")
            return list(self.room(room))
        if type_name == "LandBlockInfo":
            self.dats.load(LandBlockInfo, record_id)
        self.dats.load(LandBlock, record_id | 0xFFFF)
        if (block := self.landscape.block(record_id >> 16)) is None:
            raise MissingRecordError(f"The dats have no landblock 0x{record_id >> 16:04X}")
        outdoors = type_name == "LandBlock" and not block.is_dungeon
        return [
            *([self.terrain(block), *self.statics(block.scenery, "scenery")] if outdoors else []),
            *self.structures_on(block),
            *(model for room in rooms_of(self.landscape, block.room_ids) for model in self.room(room)),
        ]

    def terrain(self, block: Block, cell_pixels: int = 128) -> PlacedModel:
        piece = self.ground.piece(block.terrain, cell_pixels)
        return PlacedModel(f"terrain {format_id(block.id << 16 | 0xFFFF)}", [PartMesh(0, ModelPart(0), [piece])])

    def structures_on(self, block: Block) -> Iterator[PlacedModel]:
        yield from self.statics([building.shell for building in block.buildings], "building")
        yield from self.statics(block.statics, "static")

    def room(self, room: Room) -> Iterator[PlacedModel]:
        pieces = [piece for piece in self.models.room_pieces(room) if piece]
        parts = [PartMesh(0, ModelPart(room.record.environment_id), pieces)] if pieces else []
        yield PlacedModel(f"cell {format_id(room.cell)}", parts, room.origin, room.rotation)
        yield from self.statics(room.statics, "static")

    def statics(self, placed: Iterable[Placed], kind: str) -> Iterator[PlacedModel]:
        for model_id, origin, rotation, scale in placed:
            if parts := self._static_parts(model_id, kind == "building"):
                yield PlacedModel(f"{kind} {format_id(model_id)}", parts, origin, rotation, scale)

    def _load_static(self, model_id: int, is_shell: bool) -> list[PartMesh]:
        setup = find_model(self.dats, model_id)
        return self.parts(setup, is_shell=is_shell) if setup else []

    def _structures(self, environment: Environment) -> Iterator[PlacedModel]:
        """Side by side and unpainted, since only a cell says where they stand and which surfaces they have."""
        meshes = {
            key: build_mesh(
                structure.vertices,
                {n: polygon for n, polygon in structure.polygons.items() if n not in structure.portal_polygon_ids},
            )
            for key, structure in environment.cells.items()
        }
        sides = {key: 2 * mesh.sphere[3] + _STRUCTURE_GAP for key, mesh in meshes.items() if mesh.patches}
        width, x, y, row = math.hypot(*sides.values()), 0.0, 0.0, 0.0
        for key in sorted(sides, key=sides.__getitem__, reverse=True):  # In rows, the largest at the back.
            if x >= width:
                x, y, row = 0.0, y - row, 0.0
            mesh, side = meshes[key], sides[key]
            pieces = [Piece(0, DetailLevel(0), mesh, patch, _UNPAINTED) for patch in mesh.patches]
            origin = x + side / 2 - mesh.sphere[0], y - side / 2 - mesh.sphere[1], 0.0
            yield PlacedModel(f"structure {key}", [PartMesh(0, ModelPart(environment.id), pieces)], origin)
            x, row = x + side, max(row, side)


def rooms_of(landscape: Landscape, cells: Iterable[int]) -> Iterator[Room]:
    """The cells that can be built. The rest are reported as missing, but for the empty records that stand for none."""
    for cell in cells:
        if room := landscape.room(cell):
            yield room
        elif (entry := landscape.dats.file("cell").entry(cell)) and entry.size:
            report_damaged(cell, f"Cell {format_id(cell)} has no usable environment, structure or frame")
