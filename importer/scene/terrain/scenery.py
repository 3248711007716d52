"""Trees and rocks, which are stored nowhere: client and server both derive them from the terrain by hashing."""

import math
from collections.abc import Collection, Iterator

from importer.dat import DatSet
from importer.records.region import Region
from importer.records.scenery import Scene, SceneObject
from importer.records.setup import Setup
from importer.scene import vectors
from importer.scene.coordinates import BLOCK_SIZE, CELL_SIZE, land_cell
from importer.scene.lookup import find
from importer.scene.models.parts import find_model, has_physics_tree
from importer.scene.placed import Placed
from importer.scene.terrain.terrain import VERTICES_PER_SIDE, Terrain, unit_hash
from importer.scene.vectors import Quat, Vec3


class SceneryHash:
    """The pseudo-random values for object number `index` of the scene at the world-wide vertex (x, y)."""

    __slots__ = ("_base", "_index", "_step", "_x", "_y")

    def __init__(self, x: int, y: int, index: int) -> None:
        self._x, self._y, self._index = x, y, index
        self._base = 1813693831 * y - 1109124029 * x
        self._step = 1360117743 * x * y + 1888038839

    def _roll(self, salt: int) -> float:
        return unit_hash(self._base - (salt + self._index) * self._step)

    def presence(self) -> float:
        return self._roll(23399)

    def offset(self, item: SceneObject) -> tuple[float, float]:
        east = item.base.origin[0] + self._roll(45773) * max(item.displace_x, 0.0)
        north = item.base.origin[1] + self._roll(72719) * max(item.displace_y, 0.0)
        turns = unit_hash(1813693831 * self._y - self._x * (1870387557 * self._y + 1109124029) - 402451965)
        for _ in range(int(4 * turns)):
            east, north = -north, east
        return east, north

    def scale(self, item: SceneObject) -> float:
        if min(item.min_scale, item.max_scale) <= 0:
            return item.max_scale
        return item.min_scale * math.pow(item.max_scale / item.min_scale, self._roll(32593))

    def heading(self, item: SceneObject) -> float:
        return self._roll(63127) * item.max_rotation


def scene_hash(x: int, y: int) -> int:
    return (y * (712977289 * x + 1813693831) - 1109124029 * x + 2139937281) & 0xFFFFFFFF


def grow_scenery(dats: DatSet, region: Region, terrain: Terrain, built_on: Collection[int]) -> Iterator[Placed]:
    """A block's scenery. `built_on` lists the land cells that hold a building's origin."""
    west, south = terrain.corner
    for vertex, (kind, slot) in enumerate(zip(terrain.types, terrain.scene_slots, strict=True)):
        column, row = divmod(vertex, VERTICES_PER_SIDE)
        scene = _scene_at(dats, region, kind, slot, scene_hash(west + column, south + row))
        for index, item in enumerate(scene.objects if scene else ()):
            hashes = SceneryHash(west + column, south + row, index)
            if item.weenie or hashes.presence() >= item.frequency:
                continue
            east, north = hashes.offset(item)
            x, y = column * CELL_SIZE + east, row * CELL_SIZE + north
            if not _in_block((x, y, 0.0), 0.0) or terrain.on_road(x, y) or land_cell(terrain.block, x, y) in built_on:
                continue
            normal = terrain.normal_at(x, y)
            if not item.min_slope <= normal[2] <= item.max_slope:
                continue
            origin, rotation = (x, y, terrain.height_at(x, y)), _rotation(item, hashes, normal)
            model = find_model(dats, item.model_id)
            if model and _fits_block(dats, model, origin, rotation):
                yield Placed(item.model_id, origin, rotation, hashes.scale(item))


def _scene_at(dats: DatSet, region: Region, terrain_type: int, slot: int, roll: int) -> Scene | None:
    scene_type = region.scene_type(terrain_type, slot)
    scene_ids = scene_type.scene_ids if scene_type else []
    return find(dats, Scene, scene_ids[int(len(scene_ids) * unit_hash(roll))]) if scene_ids else None


def _rotation(item: SceneObject, hashes: SceneryHash, ground_normal: Vec3) -> Quat:
    if item.align:
        return vectors.from_heading(vectors.vector_heading(vectors.scaled(ground_normal, -1.0)))
    return vectors.from_heading(hashes.heading(item)) if 0 < item.max_rotation < math.inf else item.base.rotation


def _fits_block(dats: DatSet, model: Setup, origin: Vec3, rotation: Quat) -> bool:
    """Whether the unscaled collision shape stays inside the block."""
    if has_physics_tree(dats, model) or (model.spheres and not model.cyl_spheres):
        circles = [(model.sorting_sphere.origin, model.sorting_sphere.radius)]
    else:
        circles = [(shape.origin, shape.radius) for shape in model.cyl_spheres]
    return all(_in_block(vectors.to_parent(origin, rotation, centre), radius) for centre, radius in circles)


def _in_block(point: Vec3, margin: float) -> bool:
    return margin <= point[0] < BLOCK_SIZE - margin and margin <= point[1] < BLOCK_SIZE - margin
