"""The triangles and materials of a .glb or .gltf, with every node's transform applied."""

import base64
import json
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from importer.codec import FieldError
from importer.mods.images import open_picture
from importer.mods.json_files import read_file

Array = NDArray[Any]
Json = dict[str, Any]

MAX_TRIANGLES = 200_000
_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_UNDERSTOOD = "KHR_texture_transform", "KHR_mesh_quantization", "KHR_materials_unlit", "KHR_lights_punctual"


class Primitive(NamedTuple):
    names: tuple[str, ...]
    """Of its node, and then of each node above it."""
    material: int | None
    corners: Array
    """For each triangle, three rows of position, normal and UV."""


class GltfMaterial(NamedTuple):
    name: str = ""
    picture: Image | None = None
    color: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)
    """Linear RGB, and opacity."""
    alpha_mode: str = "OPAQUE"
    alpha_cutoff: float = 0.5
    glow: float = 0.0
    double_sided: bool = False


class GltfModel(NamedTuple):
    primitives: list[Primitive]
    materials: dict[int | None, GltfMaterial]


def read_gltf(path: Path, axes: Array) -> GltfModel:
    """`axes` is the 4x4 matrix from glTF's space to the one wanted."""
    try:
        with np.errstate(all="ignore"):
            file = _File(path)
            primitives = [*file.primitives(axes)]
        return GltfModel(primitives, {index: file.material(index) for index in {p.material for p in primitives}})
    except KeyError as error:
        raise FieldError(f"it is not valid glTF: {error} is missing or unknown") from None
    except (ValueError, TypeError, IndexError, AttributeError, OverflowError, RecursionError, struct.error) as error:
        raise FieldError(f"it is not valid glTF: {error}") from None


def matrix_of(translation: Any, rotation: Any, scale: Any) -> Array:
    """`rotation` is x, y, z, w."""
    x, y, z, w = np.array(rotation, float) / (np.linalg.norm(rotation) or 1)
    cross = np.cross(np.eye(3), [x, y, z])
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * np.array(scale, float)
    matrix[:3, 3] = translation
    return matrix


def transformed(corners: Array, matrix: Array) -> Array:
    linear = matrix[:3, :3]
    normals = corners[..., 3:6] @ np.linalg.pinv(linear)
    normals /= np.maximum(np.linalg.norm(normals, axis=2, keepdims=True), 1e-20)
    result = np.concatenate([corners[..., :3] @ linear.T + matrix[:3, 3], normals, corners[..., 6:]], axis=2)
    return result[:, ::-1] if np.linalg.det(linear) < 0 else result  # A mirror image winds the other way.


class _File:
    def __init__(self, path: Path) -> None:
        self._folder, text = path.parent, read_file(path)
        self._buffers: dict[int, bytes] = {}
        self._triangles = 0
        if text.startswith(b"glTF"):
            total, size = struct.unpack_from("<2I", text, 8)
            if total > len(text):
                raise FieldError("it is cut off")
            text, self._embedded = text[20 : 20 + size], text[28 + size : total]
        self._document: Json = json.loads(text, parse_constant=int)  # int refuses NaN and Infinity.
        if not self._document["asset"]["version"].startswith("2."):
            raise FieldError("it is not glTF 2")
        for extension in self._document.get("extensionsRequired", ()):
            if extension not in _UNDERSTOOD:
                raise FieldError(f"it needs {extension}. Export it without compression, and with PNG or JPEG images")

    def _item(self, kind: str, index: int) -> Json:
        if not 0 <= index < len(items := self._document[kind]):
            raise ValueError(f"there is no {kind}[{index}]")
        return dict(items[index])

    def primitives(self, axes: Array) -> Iterator[Primitive]:
        roots = self._item("scenes", self._document.get("scene", 0)).get("nodes", [])
        pending: list[tuple[int, Array, tuple[str, ...]]] = [(index, axes, ()) for index in reversed(roots)]
        seen = set()
        while pending:
            index, matrix, names = pending.pop()
            if index in seen or len(names) > 256:
                raise ValueError("its nodes do not form a tree of at most 256 levels")
            seen.add(index)
            node = self._item("nodes", index)
            place = node.get("translation", [0, 0, 0]), node.get("rotation", [0, 0, 0, 1]), node.get("scale", [1, 1, 1])
            matrix = matrix @ (np.reshape(node["matrix"], (4, 4)).T if "matrix" in node else matrix_of(*place))
            names = str(node.get("name", "")), *names
            pending += [(child, matrix, names) for child in reversed(node.get("children", []))]
            for item in self._item("meshes", node["mesh"])["primitives"] if "mesh" in node else ():
                if "skin" in node:
                    raise FieldError(f"{names[0]!r} has an armature, and only static models can be imported")
                corners = transformed(self._corners(item, names[0]), matrix)
                if not (np.abs(corners) < 1e30).all():
                    raise ValueError(f"{names[0]!r} has numbers that are not finite")
                yield Primitive(names, item.get("material"), corners)

    def _corners(self, primitive: Json, name: str) -> Array:
        attributes, texture = primitive["attributes"], self._base_texture(primitive.get("material"))
        positions = self._accessor(attributes["POSITION"])
        rows = np.zeros((len(positions), 8))
        rows[:, :3] = positions
        if "NORMAL" in attributes:
            rows[:, 3:6] = self._accessor(attributes["NORMAL"])
        if texture:
            if (uv_set := f"TEXCOORD_{texture.get('texCoord', 0)}") not in attributes:
                raise FieldError(f"{name!r} has a texture but no UVs")
            change = texture.get("extensions", {}).get("KHR_texture_transform", {})
            cos, sin = np.cos(change.get("rotation", 0)), np.sin(change.get("rotation", 0))
            uvs = self._accessor(attributes[uv_set]) * change.get("scale", 1)
            rows[:, 6:] = uvs @ [[cos, -sin], [sin, cos]] + change.get("offset", 0)
        order = self._accessor(primitive["indices"])[:, 0] if "indices" in primitive else np.arange(len(rows))
        corners: Array = rows[order[_corner_numbers(primitive.get("mode", _TRIANGLES), len(order), name)]]
        self._triangles += len(corners)
        if self._triangles > MAX_TRIANGLES:
            raise FieldError(f"it has more than the limit of {MAX_TRIANGLES:,} triangles")
        if "NORMAL" not in attributes:
            corners[..., 3:6] = face_normals(corners)[:, None]
        return corners

    def _accessor(self, index: int) -> Array:
        item = self._item("accessors", index)
        if item["count"] > 3 * MAX_TRIANGLES:
            raise FieldError(f"it has more than the limit of {MAX_TRIANGLES:,} triangles")
        shape, component = (item["count"], _WIDTHS[item["type"]]), item["componentType"]
        values: Array = self._array(item, shape, component) if "bufferView" in item else np.zeros(shape)
        if sparse := item.get("sparse"):
            places = self._array(sparse["indices"], (sparse["count"], 1), sparse["indices"]["componentType"])
            values = values.copy()
            values[places[:, 0]] = self._array(sparse["values"], (sparse["count"], shape[1]), component)
        return np.maximum(values / np.iinfo(values.dtype).max, -1) if item.get("normalized") else values

    def _array(self, item: Json, shape: tuple[int, int], component: int) -> Array:
        kind = np.dtype(_COMPONENTS[component])
        stride = self._item("bufferViews", item["bufferView"]).get("byteStride", kind.itemsize * shape[1])
        return np.ndarray(
            shape, kind, self._view(item["bufferView"]), item.get("byteOffset", 0), (stride, kind.itemsize)
        )

    def _view(self, index: int) -> memoryview:
        view = self._item("bufferViews", index)
        if (number := view["buffer"]) not in self._buffers:
            uri = self._item("buffers", number).get("uri")
            self._buffers[number] = self._embedded if uri is None else self._fetch(uri)
        return memoryview(self._buffers[number])[view.get("byteOffset", 0) :][: view["byteLength"]]

    def _fetch(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2])
        # A mod from a stranger must not pull other files of the user's into a dat.
        if ":" in uri or (name := Path(unquote(uri))).anchor or ".." in name.parts:
            raise FieldError(f"it names {uri!r:.100}, which is outside its own folder")
        return read_file(self._folder / name)

    def _base_texture(self, material: int | None) -> Json:
        item = {} if material is None else self._item("materials", material)
        return dict(item.get("pbrMetallicRoughness", {}).get("baseColorTexture", {}))

    def material(self, index: int | None) -> GltfMaterial:
        if index is None:
            return GltfMaterial()
        item, picture = self._item("materials", index), None
        if texture := self._base_texture(index):
            image = self._item("images", self._item("textures", texture["index"])["source"])
            picture = open_picture(
                self._fetch(image["uri"]) if "uri" in image else bytes(self._view(image["bufferView"]))
            )
        red, green, blue, opacity = np.clip(item.get("pbrMetallicRoughness", {}).get("baseColorFactor", [1] * 4), 0, 1)
        glow = max(item.get("emissiveFactor", [0])) / (max(red, green, blue) or 1)
        return GltfMaterial(
            name=str(item.get("name", "")),
            picture=picture,
            color=(float(red), float(green), float(blue), float(opacity)),
            alpha_mode=str(item.get("alphaMode", "OPAQUE")),
            alpha_cutoff=float(item.get("alphaCutoff", 0.5)),
            glow=float(np.clip(glow, 0, 1)),
            double_sided=bool(item.get("doubleSided")),
        )


def face_normals(corners: Array) -> Array:
    """Each as long as twice its triangle's area."""
    return np.cross(corners[:, 1, :3] - corners[:, 0, :3], corners[:, 2, :3] - corners[:, 0, :3])


def _corner_numbers(mode: int, count: int, name: str) -> Array:
    if mode == _TRIANGLES:
        return np.arange(count).reshape(-1, 3)
    first = np.arange(count - 2)
    if mode == _STRIP:
        return np.stack([first, first + 1 + first % 2, first + 2 - first % 2], 1)
    if mode == _FAN:
        return np.stack([first * 0, first + 1, first + 2], 1)
    raise FieldError(f"{name!r} has points or lines, and only faces can be imported")
