"""Everything that stands in the world but the ground, held in shared buffers and described by numpy tables.

Each thing has its own copy of its shape's vertices, which name their *bone*: a row of a GPU table holding a matrix.
So a whole town, or a whole crowd in different clothes, is drawn by one call for each page of textures.
Coordinates are relative to the `anchor` block, which follows the camera.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from client.render import gl
from client.render.objects import Buffer, attach_vertices, delete, generate
from client.render.shapes import VERTEX, GpuModel, Shapes
from client.render.spans import Spans, Table
from client.render.textures import TexturePool
from importer.scene.coordinates import block_offset
from importer.scene.lighting.lamps import Lamp, light_on_vertices
from importer.scene.models.meshes import Floats
from importer.scene.vectors import Vec3
from importer.steps import Steps

#: Things belong to a zone, whose visibility they share. Rooms take the numbers after these.
HIDDEN, OPEN_AIR = 0, 1
#: A bone is a 3x4 matrix, then these. Indoors, LIGHT is a colour packed by `pack_light`.
LIGHT, OPACITY, SCROLL = 12, 13, slice(14, 16)
SUNLIT = -1.0
TRANSLATION = slice(3, 12, 4)
_BONE = np.dtype(("f4", 16))


@dataclass(slots=True, eq=False)
class Instance:
    shape: GpuModel
    #: Its row in `Stage.things`.
    row: int
    vertices: slice
    indices: slice
    bones: slice
    runs: slice


class InstanceTable:
    def __init__(self, texture_bytes: int, vertex_count: int) -> None:
        self.anchor = 0
        self.textures = TexturePool(texture_bytes)
        self.shapes = Shapes(self.textures)
        #: A *loose* thing may reach out of its zone. `detail` multiplies its distance when a level is chosen.
        self.things = Table(centre=("f4", 3), radius="f4", detail="f4", zone="p", loose="?")
        self.runs = Table(
            thing="p", first="i4", count="i4", batch="i2", bone="p", near="f4", far="f4", centre=("f4", 3)
        )
        #: What poses a bone that moves: its thing, its part number, its frame at rest, its scale and fading.
        self.bones = Table(data=_BONE, thing="p", part="p", rest=("f4", 7), scale=("f4", 3), translucency="f4")
        self.things.take(1)  # Unused rows name thing 0, which is never seen.
        self._vertex_spans, self._index_spans = Spans(), Spans()
        self._vertices = Buffer(VERTEX, vertex_count)
        self._indices = Buffer(np.dtype(np.uint32), vertex_count * 3)
        self._bone_buffer = Buffer(_BONE, 1 << 14)
        self._bone_texture = generate(gl.glGenTextures)
        self._vertex_array = generate(gl.glGenVertexArrays)
        self._stale_bones: tuple[int, int] | None = None
        self._attach()

    def add(self, shape: GpuModel, vertices: NDArray[np.void] | None = None) -> Instance:
        """A hidden thing, which takes over the caller's hold on `shape`."""
        row = self.things.take(1, detail=1.0).start
        bones = self.bones.take(len(shape.parts), thing=row, part=shape.parts, data=[0] * LIGHT + [SUNLIT, 1, 0, 0])
        vertex_span, index_span = (
            self._vertex_spans.take(len(shape.vertices)),
            self._index_spans.take(len(shape.indices)),
        )
        if self._vertices.reserve(vertex_span.stop) | self._indices.reserve(index_span.stop):
            self._attach()
        vertices = copy_of(shape.vertices) if vertices is None else vertices
        vertices["bone"] += bones.start
        self._vertices.write(vertex_span.start, vertices)
        self._indices.write(index_span.start, shape.indices + np.uint32(vertex_span.start))
        own = shape.runs
        runs = self.runs.take(
            len(own),
            thing=row,
            first=own["first"] + index_span.start,
            count=own["count"],
            batch=own["batch"],
            bone=own["bone"] + bones.start,
            near=own["range"][:, 0],
            far=own["range"][:, 1],
            centre=own["centre"],
        )
        self.touch(bones)
        return Instance(shape, row, vertex_span, index_span, bones, runs)

    def add_fixed(
        self, shape: GpuModel, block: int, matrices: Floats, zone: int, lamps: Sequence[Lamp] = ()
    ) -> Instance:
        """A thing that never moves. `matrices` has one for each bone; they and the lamps are in `block`."""
        thing = self.add(shape, _lit(shape, matrices, lamps) if lamps else None)
        offset = block_offset(block, self.anchor)
        bones = self.bones["data"][thing.bones]
        bones[:, :LIGHT] = matrices.reshape(-1, LIGHT)
        bones[:, TRANSLATION] += offset
        bones[:, LIGHT] = SUNLIT if zone == OPEN_AIR else 0.0
        centre, radius = bounds(shape, matrices)
        self.things["centre"][thing.row] = centre + offset
        self.things["radius"][thing.row] = radius
        self.things["zone"][thing.row] = zone
        return thing

    def remove(self, thing: Instance) -> None:
        self.things.give_back(slice(thing.row, thing.row + 1))
        self.runs.give_back(thing.runs)
        self.bones.give_back(thing.bones)
        self._vertex_spans.give_back(thing.vertices)
        self._index_spans.give_back(thing.indices)
        self.shapes.release(thing.shape)

    def retire(self, things: Sequence[Instance]) -> Steps[None]:
        """Hide some things now, and give the steps that remove them."""
        self.things["zone"][[thing.row for thing in things]] = HIDDEN
        return (None for _ in map(self.remove, things))

    def move_anchor(self, block: int) -> None:
        if block != self.anchor:
            offset = block_offset(self.anchor, block)
            self.things["centre"][:] += offset
            self.bones["data"][:, TRANSLATION] += offset
            self.touch(slice(0, len(self.bones)))
            self.anchor = block

    def touch(self, bones: slice) -> None:
        """Note that some bones have changed."""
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


def bounds(shape: GpuModel, matrices: Floats) -> tuple[Floats, float]:
    """A sphere around a posed shape."""
    if not shape.parts:
        return np.zeros(3, np.float32), 0.0
    centres = transform(matrices, shape.spheres[:, :3])
    radii = shape.spheres[:, 3] * np.sqrt(np.square(matrices[:, :, :3]).sum(axis=1).max(axis=1))
    centre = ((centres - radii[:, None]).min(axis=0) + (centres + radii[:, None]).max(axis=0)) / 2
    return centre, float((np.sqrt(np.square(centres - centre).sum(axis=1)) + radii).max())


def transform(matrices: Floats, points: Floats) -> Floats:
    """Each point by its own matrix."""
    moved: Floats = np.einsum("nij,nj->ni", matrices[:, :, :3], points) + matrices[:, :, 3]
    return moved


def _lit(shape: GpuModel, matrices: Floats, lamps: Sequence[Lamp]) -> NDArray[np.void]:
    vertices = copy_of(shape.vertices)
    own = matrices[vertices["bone"].astype(np.intp)]
    normals = np.einsum("nij,nj->ni", own[:, :, :3], vertices["normal"][:, :3].astype(np.float32))
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-6
    vertices["lamp"][:, :3] = light_on_vertices(lamps, transform(own, vertices["position"]), normals) * 255
    return vertices
