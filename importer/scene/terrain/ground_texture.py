"""A landblock's ground as one textured mesh, blended beforehand, for uses that have no shader to blend it."""

from functools import lru_cache

import numpy as np
from PIL import Image

from importer.records.image import PixelFormat, RenderSurface
from importer.records.region import Region
from importer.scene.coordinates import BLOCK_SIZE, CELL_SIZE, CELLS_PER_SIDE
from importer.scene.limits import FARTHEST
from importer.scene.models.materials import MISSING, Material, Materials
from importer.scene.models.meshes import DetailLevel, Mesh, Patch
from importer.scene.models.models import Piece
from importer.scene.terrain.ground_layers import cell_code, ground_layers
from importer.scene.terrain.terrain import VERTICES_PER_SIDE, Terrain
from importer.scene.terrain.terrain_mesh import cell_corners, cell_triangles, vertex_normals

_MOST_TILING = 16


class GroundTextures:
    def __init__(self, region: Region, materials: Materials) -> None:
        self._merge, self._materials = region.texture_merge, materials
        self._textures = {texture.terrain_type: texture for texture in self._merge.textures}
        self._cell = lru_cache(256)(self._blend_cell)
        self._tiled = lru_cache(128)(self._tile)

    def piece(self, terrain: Terrain, cell_pixels: int) -> Piece:
        side = CELLS_PER_SIDE * cell_pixels
        picture = Image.new("RGB", (side, side))
        for cell, corners in enumerate(cell_corners().tolist()):
            code = cell_code([terrain.types[n] for n in corners], [terrain.roads[n] for n in corners])
            column, row = divmod(cell, CELLS_PER_SIDE)
            picture.paste(self._cell(code, cell_pixels), (column * cell_pixels, side - (row + 1) * cell_pixels))
        image = RenderSurface(terrain.block << 16 | 0xFFFF, side, side, PixelFormat.LSCAPE_R8G8B8, picture.tobytes())
        x, y = np.multiply(np.divmod(np.arange(VERTICES_PER_SIDE**2), VERTICES_PER_SIDE), CELL_SIZE)
        with np.errstate(all="ignore"):
            rows = np.column_stack([x, y, terrain.heights, vertex_normals(terrain), x / BLOCK_SIZE, 1 - y / BLOCK_SIZE])
        rows[~(np.abs(rows) <= FARTHEST)] = 0
        indices = np.take_along_axis(cell_corners(), cell_triangles(terrain).reshape(-1, 6), axis=1)
        patch = Patch(0, True, False, rows.astype(np.float32), indices.ravel().astype(np.uint32))
        mesh = Mesh([patch], (BLOCK_SIZE / 2, BLOCK_SIZE / 2, terrain.heights[40], BLOCK_SIZE))
        return Piece(0, DetailLevel(0), mesh, patch, Material(("ground", image.id, side), textured=True, image=image))

    def _blend_cell(self, code: int, side: int) -> Image.Image:
        base, layers = ground_layers(code, self._merge)
        picture = self._paint(base, side)
        for layer in layers:
            mask = self._tiled(layer.mask_texture_id, 1, side).getchannel("R").rotate(90 * layer.turns)
            picture = Image.composite(picture, self._paint(layer.terrain_type, side), mask)
        return picture

    def _paint(self, terrain_type: int, side: int) -> Image.Image:
        texture = self._textures.get(terrain_type)
        if texture is None:
            return MISSING.pixels().convert("RGB").resize((side, side))
        return self._tiled(texture.texture_id, min(max(texture.tiling, 1), _MOST_TILING), side)

    def _tile(self, texture_id: int, tiling: int, side: int) -> Image.Image:
        once = self._materials.of_texture(texture_id).pixels().convert("RGB").resize((side, side))
        return Image.fromarray(np.tile(np.asarray(once), (tiling, tiling, 1))).reduce(tiling)
