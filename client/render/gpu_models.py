"""A model's vertices, indices and draw runs packed for the GPU, shared by instances of the same appearance."""

import math
from collections.abc import Callable, Hashable, Iterable, Set
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from client.render.textures import Texture, TexturePool
from importer.scene.models.materials import Blend
from importer.scene.models.meshes import Facing, Floats
from importer.scene.models.models import Piece
from importer.scene.reads import steps_noting_reads
from importer.steps import Steps

VERTEX = np.dtype(
    [
        ("position", "f4", 3),
        ("bone", "f4"),
        ("uv", "f4", 2),
        ("normal", "i1", 4),  # the fourth is the Facing
        ("surface", "u1", 4),  # layer, luminosity, opacity, and a spare byte
        ("lamp", "u1", 4),  # baked light; the fourth is 0 where there is no fog
    ]
)
#: Indices that can be drawn as one: of one bone, batch and level of detail.
RUN = np.dtype(
    [("first", "i4"), ("count", "i4"), ("batch", "i2"), ("bone", "i4"), ("range", "f4", 2), ("centre", "f4", 3)]
)

#: A batch number is these bits, with the texture page above them.
CLIPPED, FACING, BLENDED = 1, 2, 4
PAGE_SHIFT = 3


@dataclass(slots=True, eq=False)
class GpuModel:
    #: Bone n carries part `parts[n]`. Parts with nothing to draw have no bone.
    parts: list[int]
    vertices: NDArray[Any]
    indices: NDArray[np.uint32]
    runs: NDArray[Any]
    #: For each bone, the centre and radius of a sphere around its meshes.
    spheres: Floats
    textures: list[Texture] = field(default_factory=list)
    key: Hashable = None
    users: int = 0
    #: The ids of the records that it was made from, and whether one has changed since.
    reads: tuple[int, ...] = ()
    is_stale: bool = False


class GpuModelCache:
    """Reference-counted: a model is freed when its last instance releases it."""

    def __init__(self, textures: TexturePool) -> None:
        self._textures = textures
        self._gpu_models: dict[Hashable, GpuModel] = {}

    def __len__(self) -> int:
        return len(self._gpu_models)

    def acquire(self, key: Hashable, pieces: Callable[[], Iterable[Piece | None]]) -> Steps[GpuModel]:
        if key not in self._gpu_models:
            reads = set[int]()
            yield from steps_noting_reads(reads, self._build(key, pieces, reads))
        self._gpu_models[key].users += 1
        return self._gpu_models[key]

    def _build(self, key: Hashable, pieces: Callable[[], Iterable[Piece | None]], reads: set[int]) -> Steps[None]:
        found, held = [], list[Texture]()
        try:
            for piece in pieces():
                if piece:
                    found.append(piece)
                    held.append((yield from self._textures.acquire(piece.material)))
                yield
            gpu_model = yield from _pack(found, held)
            if key not in self._gpu_models:  # another job may have got there first
                gpu_model.key, gpu_model.reads, gpu_model.textures, held = key, tuple(reads), held, []
                self._gpu_models[key] = gpu_model
        finally:
            for texture in held:
                self._textures.release(texture)

    def forget(self, changed: Set[int]) -> None:
        """Models made from these records are marked stale. They stay for their present users only."""
        self._textures.forget(changed)
        for gpu_model in [each for each in self._gpu_models.values() if not changed.isdisjoint(each.reads)]:
            del self._gpu_models[gpu_model.key]
            gpu_model.key, gpu_model.is_stale = object(), True
            self._gpu_models[gpu_model.key] = gpu_model

    def release(self, gpu_model: GpuModel) -> None:
        gpu_model.users -= 1
        if not gpu_model.users:
            del self._gpu_models[gpu_model.key]
            for texture in gpu_model.textures:
                self._textures.release(texture)


def _pack(pieces: list[Piece], textures: list[Texture]) -> Steps[GpuModel]:
    if not pieces:
        return GpuModel([], np.zeros(0, VERTEX), np.zeros(0, np.uint32), np.zeros(0, RUN), np.zeros((0, 4), np.float32))
    bones = {part: bone for bone, part in enumerate(sorted({piece.part for piece in pieces}))}
    # In this order, the parts of a creature that are drawn together lie together.
    order = sorted(
        (_batch(piece, texture), piece.level.near, piece.part, number)
        for number, (piece, texture) in enumerate(zip(pieces, textures, strict=True))
    )
    textured = [(pieces[number], textures[number]) for *_, number in order]
    patches = [piece.patch for piece, _ in textured]
    sizes = np.array([len(patch.vertices) for patch in patches])
    indices = np.concatenate([patch.indices for patch in patches])
    indices += np.repeat(sizes.cumsum() - sizes, [len(patch.indices) for patch in patches]).astype(np.uint32)
    yield
    vertices = _vertices(textured, sizes, bones)
    yield
    gpu_model = GpuModel(list(bones), vertices, indices, _runs(textured, bones), _spheres(pieces, bones))
    yield
    return gpu_model


def _batch(piece: Piece, texture: Texture) -> int:
    blend = piece.material.blend
    way = 0 if blend is Blend.OPAQUE else CLIPPED if blend is Blend.CLIPPED else BLENDED
    return texture.page.number << PAGE_SHIFT | way | (FACING if piece.level.facing != Facing.FIXED else 0)


def _vertices(textured: list[tuple[Piece, Texture]], sizes: NDArray[np.intp], bones: dict[int, int]) -> NDArray[Any]:
    shared = np.zeros(len(textured), VERTEX)
    shared["bone"] = [bones[piece.part] for piece, _ in textured]
    shared["normal"][:, 3] = [piece.level.facing for piece, _ in textured]
    shared["lamp"][:, 3] = [not piece.material.blend.adds for piece, _ in textured]
    shared["surface"][:, 0] = [texture.layer for _, texture in textured]
    levels = [(piece.material.luminosity, piece.material.opacity) for piece, _ in textured]
    shared["surface"][:, 1:3] = np.nan_to_num(levels).clip(0, 1) * 255 + 0.5
    vertices = shared.view(f"V{VERTEX.itemsize}").repeat(sizes).view(VERTEX)
    rows = np.concatenate([piece.patch.vertices for piece, _ in textured])
    vertices["position"] = rows[:, :3]
    vertices["normal"][:, :3] = rows[:, 3:6].clip(-1, 1) * 127
    # Every page repeats, so a clamped texture is kept half a texel clear of its edges instead.
    insets = [0.0 if piece.patch.wraps else 0.5 / texture.page.array.size for piece, texture in textured]
    vertices["uv"] = rows[:, 6:] + np.repeat(np.array(insets, np.float32), sizes)[:, None] * (1 - 2 * rows[:, 6:])
    return vertices


def _runs(textured: list[tuple[Piece, Texture]], bones: dict[int, int]) -> NDArray[Any]:
    runs: list[list[Any]] = []
    first = 0
    for piece, texture in textured:
        count, batch = len(piece.patch.indices), _batch(piece, texture)
        kind = [batch, bones[piece.part], (piece.level.near, piece.level.far)]
        if batch & BLENDED:  # sorted by distance, so each keeps its own centre
            runs.append([first, count, *kind, piece.patch.vertices[:, :3].mean(axis=0)])
        elif runs and runs[-1][2:5] == kind:
            runs[-1][1] += count
        else:
            runs.append([first, count, *kind, piece.mesh.sphere[:3]])
        first += count
    return np.array([tuple(run) for run in runs], RUN)


def _spheres(pieces: list[Piece], bones: dict[int, int]) -> Floats:
    spheres: dict[int, list[float]] = {}
    for piece in pieces:
        *centre, radius = piece.mesh.sphere
        sphere = spheres.setdefault(piece.part, [*centre, radius])
        if piece.level.facing != Facing.FIXED:  # it swings about the part's origin
            centre, radius = [0.0, 0.0, 0.0], radius + math.hypot(*centre)
        sphere[3] = max(sphere[3], math.dist(sphere[:3], centre) + radius)
    return np.array([spheres[part] for part in bones], np.float32)
