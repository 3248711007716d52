"""A glTF file as a GfxObj or a Setup. It changes only that model: what it edits of shared records is copied first."""

import re
from collections import defaultdict
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace

import numpy as np

from importer.codec import FieldError
from importer.dat import DatSet
from importer.ids import format_id
from importer.missing import listing_missing
from importer.mods import new_ids
from importer.mods.folder import ModFile
from importer.mods.models import meshes
from importer.mods.models.meshes import Faces, same_triangles, without_slivers
from importer.mods.models.reader import Array, GltfModel, Primitive, matrix_of, read_gltf, transformed
from importer.mods.models.surfaces import SurfaceMaker
from importer.records.binary import Record, encode
from importer.records.geometry import Frame
from importer.records.gfxobj import DegradeInfo, DegradeLevel, GfxObj
from importer.records.setup import HAS_PHYSICS_BSP, Placement, Setup
from importer.scene.gltf import UPRIGHT
from importer.scene.models.actor import RESTING
from importer.scene.models.meshes import Facing
from importer.scene.models.models import Models, Piece
from importer.scene.models.parts import rest_part

_PART_NAME = re.compile(r"part (\d{1,3})(\.\d+)?", re.IGNORECASE)
_EVERY_DISTANCE = 1e9


def import_model(dats: DatSet, file: ModFile, new_id: Callable[[int, str], int]) -> dict[tuple[str, int], bytes]:
    """The model's own record, and the new ones that it needs."""
    model = read_gltf(file.path, matrix_of(0, UPRIGHT, 1).T)
    with listing_missing():  # Art that the old model lacks is no concern of this file's.
        records = _Import(dats, file.id, model, new_id).run()
    changed = {("portal", record_id): encode(record) for record_id, record in records.items()}
    return changed or {("portal", file.id): dats.below.raw(file.id)}


def _is_collision(primitive: Primitive) -> bool:
    return any(name.lower().startswith("collision") for name in primitive.names)


class _Import:
    def __init__(self, dats: DatSet, model_id: int, model: GltfModel, new_id: Callable[[int, str], int]) -> None:
        self._below, self._id, self._model, self._new_id = dats.below, model_id, model, new_id
        self._records: dict[int, Record] = {}
        self._surfaces = SurfaceMaker(dats, new_id, self._records)
        self._is_new = self._below.holder(model_id) is None
        self._is_setup = model_id >> 24 != new_ids.GFXOBJ
        if self._is_setup and not self._is_new:
            self._setup = deepcopy(self._below.load(Setup, model_id))
        else:
            self._setup = Setup(model_id, [0 if self._is_setup else model_id])
            self._setup.placements = {key: Placement([Frame()]) for key in (0, RESTING)}
        self._old = defaultdict[int, list[Piece]](list)
        for piece in () if self._is_new else Models(self._below).pieces(self._setup):
            if piece and piece.level.near == 0:
                self._old[piece.part].append(piece)

    def run(self) -> dict[int, Record]:
        """Empty if the file is an unedited export."""
        if not self._model.primitives and (self._is_new or self._old):
            raise FieldError("its scene has no mesh")
        parts = defaultdict[int, list[Primitive]](list)
        for primitive in self._model.primitives:
            parts[self._part_of(primitive)].append(primitive)
        for part in sorted(parts.keys() | self._old.keys()):
            if mesh := self._mesh(part, parts[part]):
                self._records[mesh.id] = mesh
                self._setup.part_ids[part] = mesh.id
                self._setup.flags |= HAS_PHYSICS_BSP * any(map(_is_collision, parts[part]))
        if self._is_setup and self._records:
            self._fit_bounds()
            self._records[self._id] = self._setup
        return self._records

    def _part_of(self, primitive: Primitive) -> int:
        """That of the nearest node called `part N`. Others join the first part, as animations fix their number."""
        if not self._setup.part_ids:
            raise FieldError(f"Setup {format_id(self._id)} has no part to hold a mesh")
        numbers = [int(match[1]) for name in primitive.names if (match := _PART_NAME.fullmatch(name))]
        return numbers[0] if numbers and numbers[0] < len(self._setup.part_ids) else min(self._old, default=0)

    def _mesh(self, part: int, primitives: list[Primitive]) -> GfxObj | None:
        """None if the part is as it was."""
        pieces, pose = self._old.get(part, []), rest_part(self._setup, part)
        matrix = matrix_of(pose.origin, [*pose.rotation[1:], pose.rotation[0]], pose.scale)
        to_part = np.linalg.pinv(matrix := np.nan_to_num(matrix, posinf=0, neginf=0))
        groups, collision, origins = list[Faces](), list[Array](), list[int]()
        for primitive in primitives:
            corners = without_slivers(transformed(primitive.corners, to_part))
            if _is_collision(primitive):
                collision.append(corners)
            elif len(corners):
                material = self._model.materials[primitive.material]
                origins.append(self._surfaces.origin(material, (piece.surface_id for piece in pieces)))
                surface_id = self._surfaces.surface_id(material, origins[-1], f"material {primitive.material}")
                groups.append(Faces(surface_id, corners, bool(material.picture), material.double_sided))
        own = self._below.get(GfxObj, pose.gfxobj_id)
        mesh_id = self._new_id(new_ids.GFXOBJ, f"part {part}") if self._is_setup else self._id
        shown = (self._below.get(GfxObj, pieces[0].level.gfxobj_id) or own) if pieces else own
        swaps = dict(zip(origins, (group.surface_id for group in groups), strict=True))
        is_one_to_one = all(swaps[origin] == group.surface_id for origin, group in zip(origins, groups, strict=True))
        if shown and is_one_to_one and _same_shape(pieces, origins, groups, to_part @ matrix):
            if not collision and all(old == new for old, new in swaps.items()):
                return None
            mesh = replace(shown, id=mesh_id, surface_ids=[swaps.get(i, i) for i in shown.surface_ids], flags=0)
            mesh.vertices, mesh.physics_polygons, mesh.physics_bsp = dict(shown.vertices), {}, None
        elif own and own.drawing_bsp and any(node.portals for node in own.drawing_bsp.walk()):
            raise FieldError(f"{format_id(own.id)} has portals, which glTF cannot hold. Reshape it as JSON")
        else:
            mesh = meshes.build_gfxobj(mesh_id, groups)
        if collision:
            meshes.set_collision(mesh, np.concatenate(collision))
        elif own and mesh.polygons:
            meshes.copy_collision(own, mesh)
        mesh.degrade_id = 0  # The coarser meshes show the old model.
        if pieces and (facing := pieces[0].level.facing) != Facing.FIXED:
            mesh.degrade_id = self._new_id(new_ids.DEGRADE, f"part {part}")
            level = DegradeLevel(mesh_id, facing, 0.0, _EVERY_DISTANCE, _EVERY_DISTANCE)
            self._records[mesh.degrade_id] = DegradeInfo(mesh.degrade_id, [level])
        return mesh

    def _fit_bounds(self) -> None:
        """The spheres for culling and clicking grow with the model. An old Setup collides as it did."""
        setup, corners = self._setup, [primitive.corners for primitive in self._model.primitives]
        sphere = meshes.sphere_around(corners)
        for field in "sorting_sphere", "selection_sphere":
            if sphere.radius > 1.05 * getattr(setup, field).radius:
                setattr(setup, field, sphere)
        if self._is_new:
            setup.spheres, setup.radius = [sphere], sphere.radius
            setup.height = max(float(each[..., 2].max(initial=0)) for each in corners)


def _same_shape(pieces: list[Piece], origins: list[int], groups: list[Faces], there_and_back: Array) -> bool:
    """`there_and_back` does to the old triangles what export and import do, which matters if a scale is 0."""
    old, new = defaultdict[int, list[Array]](list), defaultdict[int, list[Array]](list)
    for piece in pieces:
        corners = piece.patch.vertices[piece.patch.indices].reshape(-1, 3, 8).astype(float)
        corners[..., 6:] *= bool(piece.material.image)
        corners[~corners[..., 3:6].any(axis=2), 5] = 1  # As `export` writes a normal of no length.
        if len(corners := without_slivers(transformed(corners, there_and_back))):
            old[piece.surface_id].append(corners)
    for origin, group in zip(origins, groups, strict=True):
        new[origin].append(group.corners)
    return old.keys() == new.keys() and all(same_triangles(*map(np.concatenate, (old[i], new[i]))) for i in old)
