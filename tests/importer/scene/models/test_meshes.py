"""Meshes, levels of detail and glTF."""

import json
import math
import struct

import numpy as np
import pytest

from importer.errors import MissingRecordError
from importer.records.gfxobj import DegradeInfo, DegradeLevel, GfxObj
from importer.records.mesh import Polygon, Sides, Vertex
from importer.records.setup import Setup
from importer.scene.gltf import model_to_glb
from importer.scene.models.meshes import build_mesh, detail_levels
from importer.scene.models.parts import rest_parts
from tests.support.world.toy_world import ToyWorld


def test_polygons_become_fans_with_each_side_facing_its_own_way():
    ring = {n: Vertex((math.cos(n), math.sin(n), 0), uvs=((0, 0), (n, 3))) for n in range(5)}
    polygons = [
        Polygon(range(5), 0, [0] * 5, Sides.SEPARATE, 1, [1] * 5),
        Polygon(range(3), 2, sides=Sides.BOTH),
        Polygon(range(3), -1),
        Polygon((0, 1, 99), 3),
    ]
    patches = build_mesh(ring, dict(enumerate(polygons))).patches
    assert [(p.surface, p.has_uvs, p.wraps, len(p.indices) // 3) for p in patches] == [
        (0, True, False, 3), (1, True, True, 3), (2, False, False, 2),
    ]  # fmt: skip
    for patch, ups in zip(patches, ([1, 1, 1], [-1, -1, -1], [1, -1]), strict=True):
        a, b, c = patch.vertices[patch.indices.reshape(-1, 3).T]
        assert np.sign(np.cross((b - a)[:, :3], (c - a)[:, :3])[:, 2]).tolist() == a[:, 5].round().tolist() == ups


def test_an_editors_marker_has_no_level_to_draw(tmp_path):
    toy = ToyWorld()
    table = toy.add(0x11, lambda n: DegradeInfo(n, [DegradeLevel(0x01000001), DegradeLevel(0, max_distance=1e9)]))
    with toy.open(tmp_path) as dats:
        assert detail_levels(dats, GfxObj(1, degrade_id=table)) == []


def test_gltf_holds_every_part_and_triangle(conformance):
    for setup in (conformance.load(Setup, n) for n in conformance.ids(Setup)):
        data = model_to_glb(conformance, setup.id)
        magic, version, length, text_length, _ = struct.unpack_from("<4s3I4s", data)
        assert (magic, version, length) == (b"glTF", 2, len(data))
        document = json.loads(data[20 : 20 + text_length])
        nodes = [document["nodes"][n] for n in document["nodes"][-1]["children"]]
        for node, part in zip(nodes, rest_parts(setup), strict=True):
            assert (node["translation"], node["scale"]) == (list(part.origin), list(part.scale))
            primitives = document["meshes"][node["mesh"]]["primitives"]
            polygons = conformance.load(GfxObj, part.gfxobj_id).polygons.values()
            triangles = sum((len(p.vertex_ids) - 2) * (1 if p.sides == Sides.FRONT else 2) for p in polygons)
            assert sum(document["accessors"][p["indices"]]["count"] for p in primitives) == 3 * triangles
    with pytest.raises(MissingRecordError, match="0x02777777"):
        model_to_glb(conformance, 0x02777777)
