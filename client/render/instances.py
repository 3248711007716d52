"""Every model instance in the world, held in shared GPU buffers and described by numpy tables.

Each instance has its own copy of its model's vertices, which name their *bone*: a row of a GPU table holding a matrix.
So a whole town, or a whole crowd in different clothes, is drawn by one call for each page of textures.
Coordinates are relative to the `anchor` block, which follows the camera.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from client.render import gl
from client.render.gl_objects import Buffer, attach_vertices, delete, generate
from client.render.gpu_models import VERTEX, GpuModel, GpuModelCache
from client.render.spans import ColumnTable, Spans
from client.render.textures import TexturePool
from importer.scene.coordinates import block_offset
from importer.scene.lighting.lamps import Lamp, light_on_vertices
from importer.scene.models.meshes import Floats
from importer.scene.vectors import Vec3
from importer.steps import Steps

#: An instance shares the visibility of its zone. Indoor cells take the zone numbers after these.
HIDDEN, OPEN_AIR = 0, 1
#: A bone is a 3x4 matrix, then these. Indoors, LIGHT is a colour packed by `pack_light`.
LIGHT, OPACITY, SCROLL = 12, 13, slice(14, 16)
SUNLIT = -1.0
TRANSLATION = slice(3, 12, 4)
_BONE = np.dtype(("f4", 16))


@dataclass(slots=True, eq=False)
class Instance:
    gpu_model: GpuModel
    #: Its row in `RenderScene.instances`.
    row: int
    vertices: slice
    indices: slice
    bones: slice
    runs: slice


class RenderScene:
    def __init__(self, texture_bytes: int, vertex_count: int) -> None:
        self.anchor = 0
        self.textures = TexturePool(texture_bytes)
        self.gpu_models = GpuModelCache(self.textures)
        #: A *loose* instance may reach out of its zone. `detail` multiplies its distance when a level is chosen.
        self.instances = ColumnTable(centre=("f4", 3), radius="f4", detail="f4", zone="p", loose="?")
        self.runs = ColumnTable(
            instance="p", first="i4", count="i4", batch="i2", bone="p", near="f4", far="f4", centre=("f4", 3)
        )
        #: `data` goes to the GPU. The other columns are the inputs for posing an animated bone.
        self.bones = ColumnTable(data=_BONE, instance="p", part="p", rest=("f4", 7), scale=("f4", 3), translucency="f4")
        self.instances.take(1)  # Unused rows name instance 0, which is never seen.
        self._vertex_spans, self._index_spans = Spans(), Spans()
        self._vertices = Buffer(VERTEX, vertex_count)
        self._indices = Buffer(np.dtype(np.uint32), vertex_count * 3)
        self._bone_buffer = Buffer(_BONE, 1 << 14)
        self._bone_texture = generate(gl.glGenTextures)
        self._vertex_array = generate(gl.glGenVertexArrays)
        self._stale_bones: tuple[int, int] | None = None
        self._attach()

    def add(self, gpu_model: GpuModel, vertices: NDArray[np.void] | None = None) -> Instance:
        """Adds a hidden instance, which takes over the caller's reference count on `gpu_model`."""
        row = self.instances.take(1, detail=1.0).start
        bones = self.bones.take(
            len(gpu_model.parts), instance=row, part=gpu_model.parts, data=[0] * LIGHT + [SUNLIT, 1, 0, 0]
        )
        vertex_span, index_span = (
            self._vertex_spans.take(len(gpu_model.vertices)),
            self._index_spans.take(len(gpu_model.indices)),
        )
        if self._vertices.reserve(vertex_span.stop) | self._indices.reserve(index_span.stop):
            self._attach()
        vertices = copy_of(gpu_model.vertices) if vertices is None else vertices
        vertices["bone"] += bones.start
        self._vertices.write(vertex_span.start, vertices)
        self._indices.write(index_span.start, gpu_model.indices + np.uint32(vertex_span.start))
        own = gpu_model.runs
        runs = self.runs.take(
            len(own),
            instance=row,
            first=own["first"] + index_span.start,
            count=own["count"],
            batch=own["batch"],
            bone=own["bone"] + bones.start,
            near=own["range"][:, 0],
            far=own["range"][:, 1],
            centre=own["centre"],
        )
        self.mark_bones_changed(bones)
        return Instance(gpu_model, row, vertex_span, index_span, bones, runs)

    def add_fixed(
        self, gpu_model: GpuModel, block: int, matrices: Floats, zone: int, lamps: Sequence[Lamp] = ()
    ) -> Instance:
        """Adds a static instance. `matrices` has one for each bone; they and the lamps are in `block`."""
        instance = self.add(gpu_model, _lit(gpu_model, matrices, lamps) if lamps else None)
        offset = block_offset(block, self.anchor)
        bones = self.bones["data"][instance.bones]
        bones[:, :LIGHT] = matrices.reshape(-1, LIGHT)
        bones[:, TRANSLATION] += offset
        bones[:, LIGHT] = SUNLIT if zone == OPEN_AIR else 0.0
        centre, radius = bounds(gpu_model, matrices)
        self.instances["centre"][instance.row] = centre + offset
        self.instances["radius"][instance.row] = radius
        self.instances["zone"][instance.row] = zone
        return instance

    def remove(self, instance: Instance) -> None:
        self.instances.free(slice(instance.row, instance.row + 1))
        self.runs.free(instance.runs)
        self.bones.free(instance.bones)
        self._vertex_spans.free(instance.vertices)
        self._index_spans.free(instance.indices)
        self.gpu_models.release(instance.gpu_model)

    def hide_and_remove(self, instances: Sequence[Instance]) -> Steps[None]:
        """Hides the instances now, and returns the steps that remove them."""
        self.instances["zone"][[instance.row for instance in instances]] = HIDDEN
        return (None for _ in map(self.remove, instances))

    def move_anchor(self, block: int) -> None:
        if block != self.anchor:
            offset = block_offset(self.anchor, block)
            self.instances["centre"][:] += offset
            self.bones["data"][:, TRANSLATION] += offset
            self.mark_bones_changed(slice(0, len(self.bones)))
            self.anchor = block

    def mark_bones_changed(self, bones: slice) -> None:
        start, stop = self._stale_bones or (bones.start, bones.stop)
        self._stale_bones = min(start, bones.start), max(stop, bones.stop)

    def upload_bones(self) -> None:
        """Call it before a frame's drawing."""
        if self._bone_buffer.reserve(len(self.bones)):
            self._attach()
        if self._stale_bones:
            start, stop = self._stale_bones
            if len(changed := self.bones["data"][start:stop]):
                self._bone_buffer.write(start, changed)
            self._stale_bones = None
        gl.glActiveTexture(gl.GL_TEXTURE1)
        gl.glBindTexture(gl.GL_TEXTURE_BUFFER, self._bone_texture)
        gl.glActiveTexture(gl.GL_TEXTURE0)

    def bind(self) -> None:
        gl.glBindVertexArray(self._vertex_array)

    def _attach(self) -> None:
        attach_vertices(self._vertex_array, self._vertices, VERTEX)
        gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, self._indices.name)
        gl.glBindTexture(gl.GL_TEXTURE_BUFFER, self._bone_texture)
        gl.glTexBuffer(gl.GL_TEXTURE_BUFFER, gl.GL_RGBA32F, self._bone_buffer.name)

    def close(self) -> None:
        for owned in (self.textures, self._vertices, self._indices, self._bone_buffer):
            owned.close()
        delete(gl.glDeleteTextures, self._bone_texture)
        delete(gl.glDeleteVertexArrays, self._vertex_array)


def pack_light(colour: Vec3) -> float:
    """Eight bits a channel, which a float32 holds exactly."""
    red, green, blue = (round(channel * 255) for channel in colour)
    return float(red << 16 | green << 8 | blue)


def copy_of(vertices: NDArray[np.void]) -> NDArray[np.void]:
    # numpy copies a structured array field by field, which is many times slower.
    return vertices.view(np.uint8).copy().view(VERTEX)


def bounds(gpu_model: GpuModel, matrices: Floats) -> tuple[Floats, float]:
    """A sphere around a posed model."""
    if not gpu_model.parts:
        return np.zeros(3, np.float32), 0.0
    centres = transform(matrices, gpu_model.spheres[:, :3])
    radii = gpu_model.spheres[:, 3] * np.sqrt(np.square(matrices[:, :, :3]).sum(axis=1).max(axis=1))
    centre = ((centres - radii[:, None]).min(axis=0) + (centres + radii[:, None]).max(axis=0)) / 2
    return centre, float((np.sqrt(np.square(centres - centre).sum(axis=1)) + radii).max())


def transform(matrices: Floats, points: Floats) -> Floats:
    """Each point by its own matrix."""
    moved: Floats = np.einsum("nij,nj->ni", matrices[:, :, :3], points) + matrices[:, :, 3]
    return moved


def _lit(gpu_model: GpuModel, matrices: Floats, lamps: Sequence[Lamp]) -> NDArray[np.void]:
    vertices = copy_of(gpu_model.vertices)
    own = matrices[vertices["bone"].astype(np.intp)]
    normals = np.einsum("nij,nj->ni", own[:, :, :3], vertices["normal"][:, :3].astype(np.float32))
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-6
    vertices["lamp"][:, :3] = light_on_vertices(lamps, transform(own, vertices["position"]), normals) * 255
    return vertices
