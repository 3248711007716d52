"""A toy world in flat, self-lit colours, so that a pixel says exactly what was drawn there.

The ground is green, at z = 10. A yellow house spans x and y 90 to 100 and is open to the south. Its red room has no
floor: a blue cellar lies beneath, under the terrain.
"""

from pathlib import Path

import numpy as np
from PIL import Image

from importer.dat import open_dats
from importer.dat.header import DAT_KINDS
from importer.dat.writer import write_dat
from importer.records import bsp
from importer.records.binary import encode
from importer.records.cell import Building, BuildingPortal, CellPortal, EnvCell, LandBlock, LandBlockInfo
from importer.records.environment import CellStruct, Environment
from importer.records.geometry import Frame, Plane, Sphere
from importer.records.gfxobj import GfxObj
from importer.records.image import PixelFormat, RenderSurface
from importer.records.mesh import Polygon, Vertex
from importer.records.region import Region, TerrainTexture, TextureMerge
from importer.records.setup import Placement, Setup
from importer.records.sky import DayGroup, Sky, SkyKeyframe
from importer.records.surface import Surface, SurfaceFlags, SurfaceTexture
from importer.scene import vectors
from importer.scene.interiors.rooms import polygon_normal

BLOCK = 0x1020
OUTSIDE, ROOM, CELLAR = BLOCK << 16 | 1, BLOCK << 16 | 0x100, BLOCK << 16 | 0x101
RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
WHITE, BLACK, MAGENTA, SKY = (255, 255, 255), (0, 0, 0), (255, 0, 255), (0, 255, 255)
FULL_DAYLIGHT = SkyKeyframe(ambient_brightness=1.0, sun_brightness=0.0, fog_color=0xFF00FFFF)
_UVS = ((0, 1), (1, 1), (1, 0), (0, 0))


def box_faces(low, high):
    """Counter-clockwise from outside."""
    (x0, y0, z0), (x1, y1, z1) = low, high
    return {
        "south": [(x0, y0, z0), (x1, y0, z0), (x1, y0, z1), (x0, y0, z1)],
        "north": [(x1, y1, z0), (x0, y1, z0), (x0, y1, z1), (x1, y1, z1)],
        "west": [(x0, y1, z0), (x0, y0, z0), (x0, y0, z1), (x0, y1, z1)],
        "east": [(x1, y0, z0), (x1, y1, z0), (x1, y1, z1), (x1, y0, z1)],
        "floor": [(x0, y1, z0), (x1, y1, z0), (x1, y0, z0), (x0, y0, z0)],
        "roof": [(x0, y0, z1), (x1, y0, z1), (x1, y1, z1), (x0, y1, z1)],
    }


def _geometry(faces, plain=()):
    """Faces named in `plain` use surface 1, and the others surface 0."""
    vertices, polygons = {}, {}
    for name, corners in faces.items():
        numbers = range(len(vertices), len(vertices) + 4)
        normal = polygon_normal(corners)
        vertices |= {n: Vertex(corner, normal, (uv,)) for n, corner, uv in zip(numbers, corners, _UVS, strict=True)}
        polygons[len(polygons)] = Polygon(tuple(numbers), int(name in plain), (0,) * 4)
    return vertices, polygons


class ToyWorld:
    """Add what a test needs, then `open` it."""

    def __init__(self):
        self.portal, self.cell = {}, {}
        self._count = 0
        merge = TextureMerge(textures=[TerrainTexture(0, self.texture(GREEN))])
        self.day = DayGroup(keyframes=[FULL_DAYLIGHT])
        self.region = self.portal[Region.ID] = Region(sky=Sky(day_groups=[self.day]), texture_merge=merge)
        self.land(BLOCK)
        self._filler = self.add(0x08, lambda _: Surface(color=0xFFFF00FF))
        faces = box_faces((-5, -5, 0), (5, 5, 3))
        del faces["floor"]
        shell = self.mesh(faces, self.surface(YELLOW), plain=["south"])
        building = Building(shell, Frame((95, 95, 10)), portals=[BuildingPortal(0, 0x100, 0, [0x100, 0x101])])
        self.info = self.cell[BLOCK << 16 | 0xFFFE] = LandBlockInfo(BLOCK << 16 | 0xFFFE, 2, buildings=[building])
        self.room(ROOM, (95, 95, 10), self.surface(RED), south=0xFFFF, floor=0x101)
        self.room(CELLAR, (95, 95, 7), self.surface(BLUE), roof=0x100)

    def add(self, family, make):
        self._count += 1
        record_id = family << 24 | self._count
        self.portal[record_id] = make(record_id)
        return record_id

    def land(self, block, words=(0,) * 81):
        self.cell[block << 16 | 0xFFFF] = LandBlock(block << 16 | 0xFFFF, words, bytes([5] * 81))

    def texture(self, paint, stored=PixelFormat.A8R8G8B8, palette_id=0):
        """From a colour or a picture. As in retail without the high-resolution dat, the first image is absent."""
        picture = paint if isinstance(paint, Image.Image) else Image.new("RGBA", (4, 4), paint)
        image_id = self.add(0x06, lambda n: RenderSurface.from_image(n, picture, stored, palette_id))
        return self.add(0x05, lambda n: SurfaceTexture(n, [0x06FFFFFF, image_id]))

    def surface(self, paint, flags=0, luminosity=1.0, **fields):
        texture_id = paint if isinstance(paint, int) else self.texture(paint)
        return self.add(
            0x08, lambda _: Surface(SurfaceFlags.IMAGE | flags, texture_id, luminosity=luminosity, **fields)
        )

    def mesh(self, faces, surface_id, plain=(), **fields):
        vertices, polygons = _geometry(faces, plain)
        tree = bsp.leaf(sphere=Sphere())
        return self.add(0x01, lambda n: GfxObj(n, [surface_id, self._filler], vertices, polygons, tree, **fields))

    def card(self, surface_id, size=2.0, **fields):
        """An upright square about the origin, facing south."""
        half = size / 2
        return self.mesh({"card": box_faces((-half, 0, -half), (half, 0, half))["south"]}, surface_id, **fields)

    def setup(self, *parts, **fields):
        placements = {0: Placement([Frame()] * len(parts))}
        return self.add(0x02, lambda n: Setup(n, list(parts), placements=placements, **fields))

    def room(self, cell, origin, surface_id, flags=1, **openings):
        """10 x 10 x 3 m, with whole faces as portals."""
        faces = {name: corners[::-1] for name, corners in box_faces((-5, -5, 0), (5, 5, 3)).items()}
        hull = bsp.leaf()
        for corners in faces.values():
            normal = polygon_normal(corners)
            hull = bsp.branch(Plane(normal, -vectors.dot(normal, corners[0])), hull, None)
        numbers = [list(faces).index(name) for name in openings]
        shape = CellStruct(*_geometry(faces, openings), numbers, hull, {}, bsp.leaf(sphere=Sphere()))
        portals = [CellPortal(2, number, other, 0) for number, other in zip(numbers, openings.values(), strict=True)]
        environment = self.add(0x0D, lambda n: Environment(n, {0: shape}))
        self.cell[cell] = EnvCell(cell, environment, 0, Frame(origin), [surface_id, self._filler], portals, flags=flags)

    def open(self, folder: Path):
        for kind, records in ("portal", self.portal), ("cell", self.cell):
            stored = {key: record if isinstance(record, bytes) else encode(record) for key, record in records.items()}
            write_dat(folder / DAT_KINDS[kind].file_name, kind, stored)
        return open_dats(folder)


class RenderTarget:
    """A renderer, a small picture and a clock."""

    SIZE = 160, 120

    def __init__(self, dats, **options):
        from client.render.offscreen import Offscreen
        from client.render.world import WorldRenderer

        self.target, self.renderer = Offscreen(*self.SIZE), WorldRenderer(dats, **options)
        self.dats, self.now = dats, 0.0

    def show(self, camera, actors=(), after=0.0, wait=True):
        from client.render import gl

        self.camera, self.now = camera, self.now + after
        if wait:
            self.renderer.load(camera, actors, self.now, self.SIZE[0] / self.SIZE[1])
        with self.target.bound():
            self.renderer.draw(camera, actors, self.now, (0, 0, *self.SIZE))
        self.picture = self.target.read()
        assert gl.glGetError() == 0
        return self

    def at(self, *point):
        """The colour drawn where a point of the world falls."""
        x, y, _ = self.camera.project(point, *self.SIZE)
        return self.picture.getpixel((int(x), int(y)))

    def count(self, colour):
        return int((np.abs(np.asarray(self.picture, int) - colour).max(axis=2) < 8).sum())

    def close(self):
        self.renderer.close()
        self.target.close()
