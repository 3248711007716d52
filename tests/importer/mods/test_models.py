"""Models from glTF."""

import base64
import io
import json
import struct

import numpy as np
import pytest
from PIL import Image

from importer.dat.images import load_image
from importer.mods import ModError
from importer.records.gfxobj import GfxObj
from importer.records.setup import HAS_PHYSICS_BSP, Setup
from importer.records.surface import Surface, SurfaceTexture
from importer.scene.gltf import model_to_glb
from tests.support.dats.mods import changes_of, modded, write_mod

SWORD, HUMAN, NEW = 0x02000146, 0x02000001, 0x0200F000


def exported(dats, model_id):
    """As a .gltf document, which is easier to edit."""
    data = model_to_glb(dats, model_id)
    (size,) = struct.unpack_from("<I", data, 12)
    document = json.loads(data[20 : 20 + size])
    document["buffers"][0]["uri"] = "data:;base64," + base64.b64encode(data[28 + size :]).decode()
    return document


def node(document, name):
    return next(each for each in document["nodes"] if each["name"] == name)


def triangle(**changes):
    """Standing up in glTF's axes and facing its front, with a texture in a file of its own."""
    data = np.array([[0, 0, 0, 0, 1], [2, 0, 0, 1, 1], [0, 3, 0, 0, 0]], "<f4").tobytes()
    accessor = {"bufferView": 0, "componentType": 5126, "count": 3}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0}, {"mesh": 0, "name": "Collision"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"uri": "my%20skin.png"}],
        "accessors": [accessor | {"type": "VEC3"}, accessor | {"type": "VEC2", "byteOffset": 12}],
        "bufferViews": [{"buffer": 0, "byteLength": 60, "byteStride": 20}],
        "buffers": [{"uri": "0200F000.bin"}],
    }
    return {"0200F000.gltf": document | changes, "0200F000.bin": data, "my skin.png": Image.new("RGB", (4, 4), "teal")}


def test_a_new_model_brings_its_texture_and_collision(sample, tmp_path):
    assert set(changes_of(sample, write_mod(tmp_path, triangle())).values()) == {"added"}
    dats = modded(sample, tmp_path)
    setup = dats.load(Setup, NEW)
    mesh = dats.load(GfxObj, setup.part_ids[0])
    corners = [mesh.vertices[i] for i in mesh.polygons[0].vertex_ids]
    assert np.allclose([each.origin for each in corners], [(0, 0, 0), (-2, 0, 0), (0, 0, 3)], atol=1e-6)
    assert np.allclose(corners[0].normal, (0, 1, 0), atol=1e-6) and corners[1].uvs == ((1, 1),)
    assert setup.flags & HAS_PHYSICS_BSP and len(mesh.physics_polygons) == 1 and setup.height == pytest.approx(3)
    (image_id,) = dats.load(SurfaceTexture, dats.load(Surface, mesh.surface_ids[0]).texture_id).image_ids
    assert load_image(modded(sample, tmp_path), image_id).getpixel((0, 0)) == (0, 128, 128, 255)
    assert list(dats.layers[0].notes()) == []


def test_reshaping_a_part_changes_only_that_part_of_that_model(sample, tmp_path):
    document = exported(sample, HUMAN)
    node(document, "part 16")["scale"] = [2, 2, 2]
    changes = changes_of(sample, write_mod(tmp_path, {"02000001.gltf": document}))
    dats = modded(sample, tmp_path)
    old, new = sample.load(Setup, HUMAN), dats.load(Setup, HUMAN)
    assert changes == {("portal", new.part_ids[16]): "added", ("portal", HUMAN): "changed"}
    assert new.placements == old.placements and new.part_ids[:16] == old.part_ids[:16]
    before, after = sample.load(GfxObj, old.part_ids[16]), dats.load(GfxObj, new.part_ids[16])
    assert set(after.surface_ids) == set(before.surface_ids)
    tops = [max(vertex.origin[2] for vertex in mesh.vertices.values()) for mesh in (before, after)]
    assert tops[1] == pytest.approx(2 * tops[0], rel=1e-4)


def test_a_repainted_material_gets_a_surface_of_its_own(sample, tmp_path):
    document = exported(sample, SWORD)
    material = next(each for each in document["materials"] if "baseColorTexture" not in each["pbrMetallicRoughness"])
    material["pbrMetallicRoughness"]["baseColorFactor"] = [1, 0, 0, 1]
    dats = modded(sample, write_mod(tmp_path, {"02000146.gltf": document}))
    before, after = (each.load(GfxObj, each.load(Setup, SWORD).part_ids[0]) for each in (sample, dats))
    (surface_id,) = set(after.surface_ids) - set(before.surface_ids)
    assert dats.load(Surface, surface_id).color == 0xFFFF0000 and after.polygons == before.polygons


def test_a_repainted_skin_can_still_be_dyed(sample, tmp_path):
    document = exported(sample, HUMAN)
    view = document["bufferViews"][document["images"][0]["bufferView"]]
    data = base64.b64decode(document["buffers"][0]["uri"].partition(",")[2])[view["byteOffset"] :]
    document["images"][0] = {"uri": "skin.png"}
    skin = Image.open(io.BytesIO(data)).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    changes = changes_of(sample, write_mod(tmp_path, {"02000001.gltf": document, "skin.png": skin}))
    images = [modded(sample, tmp_path).raw(i) for _, i in changes if i >> 24 == 0x06]
    assert images and all(struct.unpack_from("<I", image, 16) == (101,) for image in images)


def test_an_editors_rounding_and_renaming_are_no_edit(sample, tmp_path):
    document = exported(sample, SWORD)
    part = node(document, "part 0")
    part |= {"name": "part 0.001", "rotation": np.round(part["rotation"], 6).tolist()}
    document["meshes"][0]["primitives"].reverse()
    document["materials"][0]["name"] += ".001"
    del document["materials"][1]["name"]
    assert changes_of(sample, write_mod(tmp_path, {"02000146.gltf": document})) == {}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"extensionsRequired": ["KHR_draco_mesh_compression"]}, "without compression"),
        ({"images": [{"uri": "../secret.png"}]}, "outside its own folder"),
        ({"images": [{"uri": "gone.png"}]}, "gone.png: it cannot be read"),
        ({"nodes": [{"children": [0]}, {}]}, "do not form a tree"),
        ({"nodes": [{}, {}]}, "has no mesh"),
        ({"bufferViews": [{"buffer": 0, "byteLength": 8}]}, "not valid glTF"),
    ],
)
def test_faults_are_named(sample, tmp_path, changes, cause):
    with pytest.raises(ModError, match=cause):
        modded(sample, write_mod(tmp_path, triangle(**changes))).raw(NEW)
