"""A model as binary glTF 2.0, which Blender and most viewers open: a node for each part, at rest and in full detail."""

import io
import json
import struct
from collections.abc import Hashable
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from importer.dat import DatSet
from importer.ids import format_id
from importer.scene.models.actor import PLAIN, ActorAppearance
from importer.scene.models.materials import CLIP_THRESHOLD, Blend, Material
from importer.scene.models.models import Models, Piece
from importer.scene.models.parts import ModelPart, load_model, rest_part

_FLOAT, _UNSIGNED_INT = 5126, 5125
_VERTEX_DATA, _INDEX_DATA = 34962, 34963
_REPEAT, _CLAMP = 10497, 33071
#: Turns +Z up into glTF's +Y up, and a model's front (+Y) into glTF's (+Z). As x, y, z, w.
_UPRIGHT = [0.0, 0.5**0.5, 0.5**0.5, 0.0]


def model_to_glb(dats: DatSet, model_id: int, appearance: ActorAppearance = PLAIN) -> bytes:
    setup, file = load_model(dats, model_id), _Glb()
    finest = (piece for piece in Models(dats).pieces(setup, appearance) if piece and piece.level.near == 0)
    children = [
        file.add_part(number, rest_part(setup, number), list(pieces))
        for number, pieces in groupby(finest, lambda piece: piece.part)
    ]
    root = {"name": format_id(model_id), "rotation": _UPRIGHT} | ({"children": children} if children else {})
    file.add("scenes", {"nodes": [file.add("nodes", root)]})
    return file.to_bytes()


class _Glb:
    def __init__(self) -> None:
        self._document: dict[str, Any] = {"asset": {"version": "2.0", "generator": "acdream"}, "scene": 0}
        self._binary = bytearray()
        self._images: dict[Hashable, int] = {}

    def add(self, kind: str, item: dict[str, Any]) -> int:
        """The index of an item in one of the document's lists. Equal items are shared."""
        items: list[dict[str, Any]] = self._document.setdefault(kind, [])
        if item not in items:
            items.append(item)
        return items.index(item)

    def add_part(self, number: int, part: ModelPart, pieces: list[Piece]) -> int:
        name = format_id(pieces[0].level.gfxobj_id)
        mesh = self.add("meshes", {"name": name, "primitives": [self._primitive(piece) for piece in pieces]})
        rotation = _unit(np.array([[*part.rotation[1:], part.rotation[0]]]))[0].tolist()
        place = {"translation": _finite(part.origin), "rotation": rotation, "scale": _finite(part.scale)}
        return self.add("nodes", {"name": f"part {number}", "mesh": mesh, **place})

    def _primitive(self, piece: Piece) -> dict[str, Any]:
        rows, indices = piece.patch.vertices, piece.patch.indices
        attributes = {
            "POSITION": self._vertex_accessor(rows[:, :3]),
            "NORMAL": self._vertex_accessor(_unit(rows[:, 3:6])),
        }
        if piece.material.image:
            attributes["TEXCOORD_0"] = self._vertex_accessor(rows[:, 6:])
        view = self._view(indices.astype("<u4").tobytes(), target=_INDEX_DATA)
        accessor = {"bufferView": view, "componentType": _UNSIGNED_INT, "count": len(indices), "type": "SCALAR"}
        material = self._material(piece.material, piece.patch.wraps)
        return {"attributes": attributes, "indices": self.add("accessors", accessor), "material": material}

    def _vertex_accessor(self, values: NDArray[Any]) -> int:
        values = values.astype("<f4")
        view = self._view(values.tobytes(), target=_VERTEX_DATA)
        accessor = {"bufferView": view, "componentType": _FLOAT, "count": len(values), "type": f"VEC{values.shape[1]}"}
        return self.add(
            "accessors", accessor | {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}
        )

    def _view(self, data: bytes, **extra: int) -> int:
        view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(data), **extra}
        self._binary += _padded(data, b"\0")
        return self.add("bufferViews", view)

    def _material(self, material: Material, wraps: bool) -> int:
        paint: dict[str, Any] = {"metallicFactor": 0.0}
        item: dict[str, Any] = {"pbrMetallicRoughness": paint}
        # glTF's factors are linear, while its images and the dats' colours are sRGB.
        colour = [1.0] * 3 if material.image else [(level / 255) ** 2.2 for level in material.pixels().tobytes()[:3]]
        paint["baseColorFactor"] = [*colour, _fraction(material.opacity)]
        if material.image:
            paint["baseColorTexture"] = {"index": self._texture(material, wraps)}
        if glow := 1.0 if material.blend.adds else _fraction(material.luminosity):
            item["emissiveFactor"] = [level * glow for level in colour]
            if material.image:
                item["emissiveTexture"] = paint["baseColorTexture"]
        if material.blend is Blend.CLIPPED:
            item |= {"alphaMode": "MASK", "alphaCutoff": CLIP_THRESHOLD / 255}
        elif material.blend is not Blend.OPAQUE:
            item["alphaMode"] = "BLEND"
        return self.add("materials", item)

    def _texture(self, material: Material, wraps: bool) -> int:
        if material.key not in self._images:
            png = io.BytesIO()
            _as_plain_alpha(material.pixels(), material.blend).save(png, "PNG")
            image = {"bufferView": self._view(png.getvalue()), "mimeType": "image/png"}
            self._images[material.key] = self.add("images", image)
        sampler = self.add("samplers", dict.fromkeys(("wrapS", "wrapT"), _REPEAT if wraps else _CLAMP))
        return self.add("textures", {"source": self._images[material.key], "sampler": sampler})

    def to_bytes(self) -> bytes:
        if self._binary:
            self.add("buffers", {"byteLength": len(self._binary)})
        chunks = [(b"JSON", _padded(json.dumps(self._document).encode(), b" ")), (b"BIN\0", bytes(self._binary))]
        body = b"".join(struct.pack("<I4s", len(data), tag) + data for tag, data in chunks if data)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def _as_plain_alpha(picture: Image.Image, blend: Blend) -> Image.Image:
    """glTF has one way of blending. An additive surface comes closest if its dark pixels are clear."""
    alpha = picture.getchannel("A")
    if blend in (Blend.INVERSE_ALPHA, Blend.ADD_BY_INVERSE_ALPHA):
        alpha = ImageChops.invert(alpha)
    if blend.adds:
        alpha = picture.convert("L") if blend is Blend.ADD else ImageChops.multiply(alpha, picture.convert("L"))
    picture.putalpha(alpha)
    return picture


def _unit(rows: NDArray[Any]) -> NDArray[Any]:
    """Rows of length 1. One that has no length becomes (0, …, 0, 1)."""
    rows = np.nan_to_num(rows.astype(np.float64), posinf=0, neginf=0)
    rows[~rows.any(axis=1), -1] = 1
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    return rows


def _finite(values: tuple[float, ...]) -> Any:
    return np.nan_to_num(values, posinf=0, neginf=0).tolist()


def _fraction(value: float) -> float:
    return min(max(0.0, value), 1.0)


def _padded(data: bytes, filler: bytes) -> bytes:
    return data + filler * (-len(data) % 4)
