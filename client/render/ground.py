"""Draws the terrain. Textures are merged in the shader, and cells are grouped by how many layers that takes."""

from collections.abc import Container, Set
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from client.render import gl
from client.render.gl_objects import (
    Buffer,
    Program,
    Ranges,
    SoftwareFilter,
    TextureArray,
    attach_vertices,
    delete,
    generate,
    is_software,
)
from client.render.spans import ColumnTable
from client.render.textures import premultiplied, square_size
from client.render.view import camera_axes, in_window
from importer.records.region import Region, TextureMerge
from importer.scene import vectors
from importer.scene.camera import Camera
from importer.scene.coordinates import BLOCK_SIZE, CELLS_PER_SIDE, block_offset
from importer.scene.interiors.portal_visibility import Window
from importer.scene.models.materials import Blend, Material, Materials
from importer.scene.reads import noting_reads
from importer.scene.terrain.ground_layers import MOST_LAYERS, ROAD, cell_code, ground_layers
from importer.scene.terrain.terrain import CORNER_STEPS, VERTICES_PER_SIDE, Terrain
from importer.scene.terrain.terrain_mesh import cell_corners, cell_triangles, vertex_normals
from importer.steps import Steps, finish

_LAYER_FIELDS = [(f"layer_{number}", "u1", 4) for number in range(MOST_LAYERS)]
_VERTEX = np.dtype([("position", "f4", 3), ("normal", "i1", 4), ("base", "u1", 4), *_LAYER_FIELDS])
_PAINT_OFFSET = 16
_CELLS = CELLS_PER_SIDE**2
_BLOCK_VERTICES, _BLOCK_INDICES = _CELLS * 4, _CELLS * 6
#: The numbers of layers that there is a shader for. Spare layers use mask 0, which is white.
#: Only the last shader allows a cell's textures to differ in tiling.
_VARIANTS = (0, 1, 2, MOST_LAYERS)
_MASK_SIZE = 512
_SMALLEST_COLOURS = 256


class TerrainRenderer:
    def __init__(self, materials: Materials, merge: TextureMerge) -> None:
        self._materials = materials
        self._use_merge(merge)
        self._rows: dict[int, int] = {}
        #: `runs` has each variant's first index, then each one's number of indices.
        self._blocks = ColumnTable(centre=("f4", 3), radius="f4", runs=("i4", (2, len(_VARIANTS))))
        self._vertices, self._indices = (
            Buffer(_VERTEX, 128 * _BLOCK_VERTICES),
            Buffer(np.dtype("u4"), 128 * _BLOCK_INDICES),
        )
        self._vertex_array = generate(gl.glGenVertexArrays)
        self._programs = [_program_for(layers) for layers in _VARIANTS]
        self._ranges: Ranges
        #: Of `_ranges`: for each variant, its near blocks and then its far ones.
        self._spans = [(0, 0)] * 2 * len(_VARIANTS)
        self._attach()

    def _use_merge(self, merge: TextureMerge) -> None:
        self._reads = {Region.ID}
        self._textures = {texture.terrain_type: texture for texture in merge.textures}
        self._colour_layers: dict[int, int] = {}
        # A region's textures are all of one size, unless they are missing. Their array is too big to make in a frame.
        size = max(square_size(self._material_of(next(iter(self._textures), 0)).pixels()), _SMALLEST_COLOURS)
        self._colours = TextureArray(size, ROAD + 1, software_filter=SoftwareFilter.SMOOTH_UP_CLOSE)
        mask_ids = sorted({mask.texture_id for mask in (*merge.corner_maps, *merge.side_maps, *merge.road_maps)})
        self._mask_layers = {mask_id: layer for layer, mask_id in enumerate(mask_ids[:255], 1)}
        self._masks = TextureArray(
            _MASK_SIZE, len(self._mask_layers) + 1, "L", repeat=False, software_filter=SoftwareFilter.UNFILTERED
        )
        self._masks.write(0, Image.new("L", (_MASK_SIZE, _MASK_SIZE), 255))
        self._loaded_masks: set[int] = set()
        self._layers = lru_cache(4096)(lambda code: ground_layers(code, merge))
        self._paint = lru_cache(4096)(self._paint_of)

    def forget(self, changed: Set[int], merge: TextureMerge) -> bool:
        """If its textures were made from any of these records, drops them and every block, and returns True."""
        if self._reads.isdisjoint(changed):
            return False
        for block in list(self._rows):
            self.remove(block)
        self._colours.close()
        self._masks.close()
        self._use_merge(merge)
        return True

    def add(self, terrain: Terrain) -> Steps[None]:
        corners = cell_corners()
        types, roads = (np.array(values)[corners].tolist() for values in (terrain.types, terrain.roads))
        codes = list(map(cell_code, types, roads))
        for code in set(codes):
            base, layers = self._layers(code)
            for terrain_type in (base, *(layer.terrain_type for layer in layers)):
                yield from self._load_colours(terrain_type)
            for layer in layers:
                yield from self._load_mask(layer.mask_texture_id)
        yield
        paints, variants = zip(*map(self._paint, codes), strict=True)
        self._store(terrain, _vertices(terrain, b"".join(paints)), np.array(variants))

    def repaint(self, image_ids: Container[int]) -> None:
        """Loads again the textures and masks that are made from these images."""
        for terrain_type, layer in self._colour_layers.items():
            material = self._material_of(terrain_type)
            if material.image and material.image.id in image_ids:
                self._colours.write(layer, premultiplied(material.pixels(), Blend.OPAQUE))
        for mask_id in list(self._loaded_masks):
            if (image := self._materials.of_texture(mask_id).image) and image.id in image_ids:
                self._loaded_masks.remove(mask_id)
                finish(self._load_mask(mask_id))

    def remove(self, block: int) -> None:
        if (row := self._rows.pop(block, None)) is not None:
            self._blocks.free(slice(row, row + 1))

    def _store(self, terrain: Terrain, vertices: NDArray[np.void], variants: NDArray[np.intp]) -> None:
        self.remove(terrain.block)
        counts = np.bincount(variants, minlength=len(_VARIANTS)) * 6
        low, high = min(terrain.heights), max(terrain.heights)
        east, north, _ = block_offset(terrain.block, 0)
        row = self._rows[terrain.block] = self._blocks.take(
            1,
            centre=(east + BLOCK_SIZE / 2, north + BLOCK_SIZE / 2, (low + high) / 2),
            radius=np.linalg.norm((BLOCK_SIZE, BLOCK_SIZE, high - low)) / 2,
        ).start
        self._blocks["runs"][row] = row * _BLOCK_INDICES + counts.cumsum() - counts, counts
        if self._vertices.reserve((row + 1) * _BLOCK_VERTICES) | self._indices.reserve((row + 1) * _BLOCK_INDICES):
            self._attach()
        indices = cell_triangles(terrain).reshape(_CELLS, 6) + 4 * np.arange(_CELLS)[:, None] + row * _BLOCK_VERTICES
        self._vertices.write(row * _BLOCK_VERTICES, vertices)
        self._indices.write(row * _BLOCK_INDICES, indices[np.argsort(variants, kind="stable")].astype(np.uint32))

    def _load_colours(self, terrain_type: int) -> Steps[None]:
        if terrain_type in self._colour_layers:
            return
        material = self._material_of(terrain_type)
        yield
        picture = material.pixels()
        yield
        picture = premultiplied(picture, Blend.OPAQUE)
        yield
        if terrain_type not in self._colour_layers:
            self._colours.write(len(self._colour_layers), picture)
            self._colour_layers[terrain_type] = len(self._colour_layers)
        yield

    def _material_of(self, terrain_type: int) -> Material:
        texture = self._textures.get(terrain_type)
        return self._of_texture(texture.texture_id if texture else 0)

    def _of_texture(self, texture_id: int) -> Material:
        with noting_reads(self._reads):
            return self._materials.of_texture(texture_id)

    def _load_mask(self, mask_id: int) -> Steps[None]:
        if mask_id in self._mask_layers and mask_id not in self._loaded_masks:
            picture = self._of_texture(mask_id).pixels()
            yield
            self._masks.write(self._mask_layers[mask_id], picture.getchannel("R"))
            self._loaded_masks.add(mask_id)
            yield

    def _paint_of(self, code: int) -> tuple[bytes, int]:
        """The bytes that tell the shader how to paint a cell, and the variant that is to do it."""
        base, layers = self._layers(code)
        values = [*self._texture_of(base), 0, 0]
        for layer in layers:
            values += (
                *self._texture_of(layer.terrain_type),
                self._mask_layers.get(layer.mask_texture_id, 0),
                layer.turns,
            )
        tilings = set(values[1::4])
        needed = len(layers) if len(tilings) == 1 else MOST_LAYERS
        variant = next(index for index, count in enumerate(_VARIANTS) if count >= needed)
        return bytes(values).ljust(_VERTEX.itemsize - _PAINT_OFFSET, b"\0"), variant

    def _texture_of(self, terrain_type: int) -> tuple[int, int]:
        texture = self._textures.get(terrain_type)
        return self._colour_layers[terrain_type], min(max(texture.tiling, 1), 255) if texture else 1

    def arrange(self, camera: Camera, window: Window, reach: float) -> None:
        """Choose the blocks in view, nearest first. Those that come within `reach` metres each way count as near."""
        offsets = self._blocks["centre"] - vectors.add(block_offset(camera.cell >> 16, 0), camera.eye)
        position = camera_axes(camera) @ offsets.T
        rows = in_window(position, self._blocks["radius"], np.array(window)[:, None]).nonzero()[0]
        distances = np.maximum(*np.abs(offsets.take(rows, axis=0)).T[:2])
        in_view, near = len(rows), int(np.count_nonzero(distances < BLOCK_SIZE / 2 + reach))
        firsts, counts = self._blocks["runs"].take(rows.take(distances.argsort()), axis=0).transpose(1, 2, 0)
        used = counts.ravel().nonzero()[0]  # Mesa draws none of a call's ranges if the first is empty.
        edges = [variant * in_view + edge for variant in range(len(_VARIANTS)) for edge in (0, near)]
        self._spans = list(pairwise([*used.searchsorted(edges).tolist(), len(used)]))
        if in_view:
            self._ranges = Ranges(firsts.take(used), counts.take(used))

    def draw(self, *, near: bool) -> None:
        """The near or the far part of what was last arranged."""
        gl.glBindVertexArray(self._vertex_array)
        gl.glActiveTexture(gl.GL_TEXTURE1)
        self._masks.bind()
        gl.glActiveTexture(gl.GL_TEXTURE0)
        self._colours.bind()
        for program, (start, stop) in zip(self._programs, self._spans[0 if near else 1 :: 2], strict=True):
            if start < stop:
                program.use()
                self._ranges.draw(start, stop)

    def _attach(self) -> None:
        attach_vertices(self._vertex_array, self._vertices, _VERTEX)
        gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, self._indices.name)

    def close(self) -> None:
        for owned in (self._colours, self._masks, self._vertices, self._indices):
            owned.close()
        for program in self._programs:
            program.close()
        delete(gl.glDeleteVertexArrays, self._vertex_array)


def _program_for(layers: int) -> Program:
    macros = ["LOCKSTEP"] if is_software() and layers < MOST_LAYERS else []
    return Program("ground", f"LAYERS {layers}", *macros)


def _vertices(terrain: Terrain, paints: bytes) -> NDArray[np.void]:
    """Four to a cell. Positions count world-wide cells, which float32 holds exactly."""
    corners = cell_corners()
    raw = np.zeros((_CELLS, 4, _VERTEX.itemsize), np.uint8)
    raw[:, :, _PAINT_OFFSET:] = np.frombuffer(paints, np.uint8).reshape(_CELLS, 1, -1)
    vertices = raw.view(_VERTEX)[..., 0]
    vertices["position"][..., 0] = corners // VERTICES_PER_SIDE + terrain.corner[0]
    vertices["position"][..., 1] = corners % VERTICES_PER_SIDE + terrain.corner[1]
    vertices["position"][..., 2] = np.array(terrain.heights)[corners]
    vertices["normal"][..., :3] = vertex_normals(terrain)[corners] * 127
    vertices["normal"][..., 3] = range(len(CORNER_STEPS))
    return vertices
