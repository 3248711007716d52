"""A mesh's faces as the shared vertices and numbered polygons that GfxObjs and CellStructs store."""

from typing import NamedTuple

from importer.records.mesh import NO_BACK_UVS, NO_FRONT_UVS, Polygon, Sides, Vertex
from importer.sample.world.kit.materials import MaterialSource
from importer.sample.world.kit.mesh import UV, Face, MeshSource
from importer.scene.vectors import ORIGIN, Vec3

_WRAPS = 1


class PackedMesh(NamedTuple):
    materials: list[MaterialSource]
    vertices: dict[int, Vertex]
    polygons: dict[int, Polygon]
    physics_polygons: dict[int, Polygon]


def pack(mesh: MeshSource) -> PackedMesh:
    """Polygons are numbered in the order of the mesh's faces, and physics polygons in that of its solid ones."""
    materials: dict[MaterialSource, int] = {}
    corners: dict[tuple[Vec3, Vec3], tuple[int, dict[UV, int]]] = {}
    at_point: dict[Vec3, int] = {}

    def corner(point: Vec3, normal: Vec3) -> tuple[int, dict[UV, int]]:
        found = corners.setdefault((rounded(point), rounded(normal)), (len(corners), {}))
        at_point.setdefault(rounded(point), found[0])
        return found

    def polygon(face: Face) -> Polygon:
        shared = [corner(point, normal) for point, normal in zip(face.points, face.normals, strict=True)]
        uv_indices: tuple[int, ...] = ()
        stippling = NO_FRONT_UVS
        if face.material.picture:
            wanted = [(round(u, 4), round(v, 4)) for u, v in face.uvs]
            uv_indices = tuple(uvs.setdefault(uv, len(uvs)) for (_, uvs), uv in zip(shared, wanted, strict=True))
            stippling = 0 if all(0 <= value <= 1 for uv in wanted for value in uv) else _WRAPS
        vertex_ids = tuple(number for number, _ in shared)
        front = materials.setdefault(face.material, len(materials))
        if face.back is None or face.back is face.material:
            return Polygon(vertex_ids, front, uv_indices, Sides.BOTH if face.back else Sides.FRONT, stippling=stippling)
        back = materials.setdefault(face.back, len(materials))
        return Polygon(vertex_ids, front, uv_indices, Sides.SEPARATE, back, uv_indices, stippling)

    def physics_vertex(point: Vec3) -> int:
        return at_point[rounded(point)] if rounded(point) in at_point else corner(point, ORIGIN)[0]

    polygons = dict(enumerate(map(polygon, mesh.faces)))
    physics_polygons = {
        number: Polygon(tuple(map(physics_vertex, outline)), -1, stippling=NO_FRONT_UVS | NO_BACK_UVS)
        for number, outline in enumerate(mesh.solid)
    }
    vertices = {number: Vertex(point, normal, tuple(uvs)) for (point, normal), (number, uvs) in corners.items()}
    return PackedMesh(list(materials), vertices, polygons, physics_polygons)


def rounded(vector: Vec3) -> Vec3:
    return round(vector[0], 5), round(vector[1], 5), round(vector[2], 5)
