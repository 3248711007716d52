"""Writes placed models, and their animations, as binary glTF 2.0."""

import hashlib
import io
import json
import struct
from collections.abc import Hashable, Sequence
from threading import Lock
from typing import Any

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray
from PIL import Image, ImageChops

from importer.ids import format_id
from importer.scene.assembly import PartMesh
from importer.scene.models.materials import CLIP_THRESHOLD, Blend, Material
from importer.scene.models.models import Piece
from importer.scene.vectors import Quat, Vec3

_FLOAT, _UNSIGNED_INT = 5126, 5125
_VERTEX_DATA, _INDEX_DATA = 34962, 34963
_REPEAT, _CLAMP = 10497, 33071
_PNG_BYTES_KEPT = 16 << 20


def _contents_of(image: Image.Image) -> Hashable:
    return image.mode, image.size, repr(image.info), hashlib.sha256(image.tobytes()).digest()


@cached(LRUCache(_PNG_BYTES_KEPT, len), _contents_of, Lock())
def _png(image: Image.Image) -> bytes:
    """Models share textures, and compressing them is most of the work of exporting many."""
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


class GlbWriter:
    def __init__(self) -> None:
        self._document: dict[str, Any] = {"asset": {"version": "2.0", "generator": "acdream"}, "scene": 0}
        self._binary = bytearray()
        self._indices: dict[Hashable, int] = {}
        self._images: dict[Hashable, int] = {}
        # By the identity of the pieces, which are held so that it is not reused.
        self._meshes: dict[int, tuple[list[Piece], int]] = {}

    def append(self, kind: str, item: dict[str, Any]) -> int:
        """The index of a new item in one of the document's lists."""
        items: list[dict[str, Any]] = self._document.setdefault(kind, [])
        items.append(item)
        return len(items) - 1

    def add(self, kind: str, item: dict[str, Any]) -> int:
        """The same, but equal items are shared."""
        if (key := (kind, repr(item))) not in self._indices:
            self._indices[key] = self.append(kind, item)
        return self._indices[key]

    def add_part(self, part: PartMesh) -> int:
        frame, pieces = part.frame, part.pieces
        if id(pieces) not in self._meshes:
            name = format_id(pieces[0].level.gfxobj_id or frame.gfxobj_id)
            mesh = self.add("meshes", {"name": name, "primitives": [self._primitive(piece) for piece in pieces]})
            self._meshes[id(pieces)] = pieces, mesh
        node = {"name": f"part {part.number}", "mesh": self._meshes[id(pieces)][1]}
        return self.append("nodes", node | transform(frame.origin, frame.rotation, frame.scale))

    def add_animation(self, name: str, times: NDArray[Any], tracks: Sequence[tuple[int, NDArray[Any]]]) -> None:
        """Each track is a node and its frames, as rows of x, y, z and then the quaternion's w, x, y, z."""
        clock = self._accessor(times[:, None])
        samplers: list[dict[str, int]] = []
        channels = []
        for node, rows in tracks:
            turns = _unit(rows[:, [4, 5, 6, 3]])
            # With each quaternion on its predecessor's side, a viewer turns the short way round.
            turns[1:] *= np.where((turns[1:] * turns[:-1]).sum(axis=1, keepdims=True) < 0, -1, 1).cumprod(axis=0)
            for path, values in ("translation", _finite(rows[:, :3])), ("rotation", turns):
                channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
                samplers.append({"input": clock, "output": self._accessor(values, bounded=False)})
        self.append("animations", {"name": name, "samplers": samplers, "channels": channels})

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
        material = self._material(piece.material, piece.patch.wraps, piece.surface_id)
        return {"attributes": attributes, "indices": self.add("accessors", accessor), "material": material}

    def _vertex_accessor(self, values: NDArray[Any]) -> int:
        return self._accessor(values, target=_VERTEX_DATA)

    def _accessor(self, values: NDArray[Any], bounded: bool = True, **extra: int) -> int:
        values = values.astype("<f4")
        kind = f"VEC{values.shape[1]}" if values.shape[1] > 1 else "SCALAR"
        view = self._view(values.tobytes(), **extra)
        accessor = {"bufferView": view, "componentType": _FLOAT, "count": len(values), "type": kind}
        bounds = {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()} if bounded else {}
        return self.add("accessors", accessor | bounds)

    def _view(self, data: bytes, **extra: int) -> int:
        """Equal data is stored once: a dungeon has few shapes of room, and stances share their animations."""
        if (key := (data, *extra.values())) not in self._indices:
            view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(data), **extra}
            self._binary += _padded(data, b"\0")
            self._indices[key] = self.append("bufferViews", view)
        return self._indices[key]

    def _material(self, material: Material, wraps: bool, surface_id: int) -> int:
        paint: dict[str, Any] = {"metallicFactor": 0.0}
        item: dict[str, Any] = {"pbrMetallicRoughness": paint}
        if surface_id:  # Blender keeps the name, so a mod can tell which surface a material was.
            item["name"] = format_id(surface_id)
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
            png = _png(as_plain_alpha(material.pixels(), material.blend))
            image = {"bufferView": self._view(png), "mimeType": "image/png"}
            self._images[material.key] = self.add("images", image)
        sampler = self.add("samplers", dict.fromkeys(("wrapS", "wrapT"), _REPEAT if wraps else _CLAMP))
        return self.add("textures", {"source": self._images[material.key], "sampler": sampler})

    def to_bytes(self) -> bytes:
        if self._binary:
            self.add("buffers", {"byteLength": len(self._binary)})
        chunks = [(b"JSON", _padded(json.dumps(self._document).encode(), b" ")), (b"BIN\0", bytes(self._binary))]
        body = b"".join(struct.pack("<I4s", len(data), tag) + data for tag, data in chunks if data)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def transform(origin: Vec3, rotation: Quat, scale: Vec3) -> dict[str, Any]:
    """A node's place within its parent."""
    turn = _unit(np.array([[*rotation[1:], rotation[0]]]))[0].tolist()
    return {"translation": _finite(origin).tolist(), "rotation": turn, "scale": _finite(scale).tolist()}


def as_plain_alpha(picture: Image.Image, blend: Blend) -> Image.Image:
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
    rows = _finite(rows).astype(np.float64)
    rows[~rows.any(axis=1), -1] = 1
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    return rows


def _finite(values: Any) -> NDArray[Any]:
    finite: NDArray[Any] = np.nan_to_num(values, posinf=0, neginf=0)
    return finite


def _fraction(value: float) -> float:
    return min(max(0.0, value), 1.0)


def _padded(data: bytes, filler: bytes) -> bytes:
    return data + filler * (-len(data) % 4)
