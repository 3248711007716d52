"""An invented dat set with retail's numbers of records: the sample, padded out. It takes about 1.2 GB.

The counts by type and the sizes of records are estimates, chosen so that the files are about as big as retail's. Each
type has a few dozen seeded variants, which are stored again and again under new ids.
"""

import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from importer.dat import DatSet
from importer.dat.header import DAT_KINDS
from importer.dat.writer import write_dat
from importer.records import bsp, hooks
from importer.records.animation import Animation
from importer.records.binary import decode, encode
from importer.records.cell import Building, BuildingPortal, CellPortal, EnvCell, LandBlock, LandBlockInfo, Static
from importer.records.clothing import ClothingPart, ClothingTable, TextureSwap
from importer.records.environment import CellStruct, Environment
from importer.records.geometry import Frame, Plane, Sphere
from importer.records.gfxobj import DegradeInfo, DegradeLevel, GfxObj
from importer.records.image import PixelFormat, RenderSurface
from importer.records.layout import ElementDesc, LayoutDesc, StateDesc
from importer.records.media import ImageMedia
from importer.records.mesh import Polygon, Vertex
from importer.records.motion import Clip, MotionData, MotionTable
from importer.records.palette import Palette
from importer.records.particles import ParticleEmitter, PhysicsScript, ScriptStep
from importer.records.registry import ITERATION_ID, TYPES_BY_NAME
from importer.records.setup import Placement, Setup
from importer.records.sound import Wave
from importer.records.spells import Spell, SpellTable
from importer.records.strings import StringEntry, StringTable
from importer.records.surface import PalSet, Surface, SurfaceFlags, SurfaceTexture
from importer.sample import open_sample

PORTAL_RECORDS, CELLS, LANDBLOCKS, LAYOUTS = 79_694, 735_000, 255 * 255, 101
BIG_LAYOUT = 0x21000F00
_VARIANTS = 48
_COUNTS = {
    "RenderSurface": 27_000,
    "GfxObj": 15_000,
    "Setup": 5_000,
    "Animation": 1_800,
    "Palette": 3_800,
    "Surface": 5_200,
    "MotionTable": 400,
    "Wave": 700,
    "Environment": 700,
    "PalSet": 2_200,
    "ClothingTable": 1_600,
    "DegradeInfo": 3_500,
    "ParticleEmitter": 1_800,
    "PhysicsScript": 3_600,
}
Records = Iterator[tuple[int, bytes]]


class RecordFactory:
    """Makes one record of each type, by a method named after it. References lead to records that exist."""

    def __init__(self, small_records: bool = False) -> None:
        self.random = random.Random(1999)
        self.small_records = small_records

    def size(self, median: int, most: int) -> int:
        """Mostly small, with a long tail."""
        most = 3 if self.small_records else most
        return max(1, min(most, round(median * self.random.lognormvariate(0, 1))))

    def id_of(self, type_name: str) -> int:
        return TYPES_BY_NAME[type_name].first + self.random.randrange(1, 400)

    def point(self) -> tuple[float, float, float]:
        return self.random.random(), self.random.random(), self.random.random()

    def mesh(self, count: int) -> tuple[dict[int, Vertex], dict[int, Polygon]]:
        uvs = [((0.5, 0.5),) * self.random.choice((1, 1, 1, 2, 3)) for _ in range(count + 2)]
        vertices = {key: Vertex(self.point(), self.point(), uv) for key, uv in enumerate(uvs)}
        corners = [self.random.choice((3, 3, 4)) for _ in range(count)]
        return vertices, {key: Polygon((key, key + 1, key + 2, 0)[:n], 0, (0,) * n) for key, n in enumerate(corners)}

    def tree(self, polygons: range) -> bsp.BspNode:
        if len(polygons) <= 3:
            return bsp.leaf(0, polygons)
        front, back = polygons[: len(polygons) // 2], polygons[len(polygons) // 2 :]
        return bsp.branch(Plane(self.point(), 1.0), self.tree(front), self.tree(back), Sphere(), polygons[:2])

    def statics(self, count: int) -> list[Static]:
        return [Static(self.id_of("Setup"), Frame(self.point())) for _ in range(count)]

    def render_surface(self) -> RenderSurface:
        side = self.random.choice((32, 32, 32, 32, 32, 32, 64, 64, 128, 128, 256, 256))
        side = 8 if self.small_records else side
        if side <= 32:
            return RenderSurface(0, side, side, PixelFormat.A8R8G8B8, self.random.randbytes(side * side * 4))
        if self.random.random() < 0.5:
            return RenderSurface(0, side, side, PixelFormat.DXT5, self.random.randbytes(side * side))
        pixels = bytes(byte & 7 for byte in self.random.randbytes(side * side * 2))
        return RenderSurface(0, side, side, PixelFormat.INDEX16, pixels, self.id_of("Palette"))

    def gfx_obj(self) -> GfxObj:
        vertices, polygons = self.mesh(self.size(25, 1_500))
        model = GfxObj(0, [self.id_of("Surface")], vertices, polygons, self.tree(range(len(polygons))))
        if self.random.random() < 0.08:
            model.physics_polygons, model.physics_bsp = polygons, model.drawing_bsp
        return model

    def setup(self) -> Setup:
        parts = [self.id_of("GfxObj") for _ in range(self.size(3, 34))]
        return Setup(0, parts, placements={key: Placement([Frame()] * len(parts)) for key in (0, 101)})

    def animation(self) -> Animation:
        frames = np.ones((self.size(25, 300), self.size(17, 34), 7), np.float32)
        return Animation(0, frames, hooks={0: [hooks.SoundHook(self.id_of("Wave"))]})

    def palette(self) -> Palette:
        return Palette(0, [self.random.getrandbits(32) for _ in range(128 if self.small_records else 2048)])

    def surface(self) -> Surface:
        return Surface(SurfaceFlags.IMAGE, self.id_of("SurfaceTexture"))

    def surface_texture(self) -> SurfaceTexture:
        return SurfaceTexture(0, [self.id_of("RenderSurface")])

    def motion_table(self) -> MotionTable:
        motions = {key: MotionData([Clip(self.id_of("Animation"))]) for key in range(self.size(8, 100))}
        return MotionTable(0, cycles=motions, links=dict.fromkeys(range(8), motions))

    def wave(self) -> Wave:
        return Wave.from_pcm(0, bytes(2 * self.size(15_000, 400_000)), 11_025)

    def environment(self) -> Environment:
        rooms = {}
        for key in range(self.size(2, 30)):
            vertices, polygons = self.mesh(self.size(12, 150))
            tree = self.tree(range(len(polygons)))
            rooms[key] = CellStruct(vertices, polygons, (0, 1), tree, polygons, tree, tree)
        return Environment(0, rooms)

    def pal_set(self) -> PalSet:
        return PalSet(0, [self.id_of("Palette") for _ in range(self.size(3, 30))])

    def clothing_table(self) -> ClothingTable:
        swaps = [TextureSwap(self.id_of("SurfaceTexture"), self.id_of("SurfaceTexture"))]
        parts = [ClothingPart(part, self.id_of("GfxObj"), swaps) for part in range(self.size(2, 12))]
        return ClothingTable(0, {self.id_of("Setup"): parts for _ in range(self.size(6, 30))})

    def degrade_info(self) -> DegradeInfo:
        return DegradeInfo(0, [DegradeLevel(self.id_of("GfxObj")) for _ in range(4)])

    def particle_emitter(self) -> ParticleEmitter:
        return ParticleEmitter(0, gfxobj_id=self.id_of("GfxObj"))

    def physics_script(self) -> PhysicsScript:
        step = ScriptStep(0.0, hooks.CreateParticleHook(self.id_of("ParticleEmitter")))
        return PhysicsScript(0, [step] * self.size(3, 40))

    def env_cell(self) -> EnvCell:
        surfaces = [self.id_of("Surface") for _ in range(self.size(3, 12))]
        portals = [CellPortal(1, index, 0x100, 0) for index in range(self.random.randint(1, 4))]
        statics = self.statics(self.size(2, 20) * (self.random.random() < 0.2))
        visible = range(0x100, 0x100 + self.size(40, 600))
        return EnvCell(0, self.id_of("Environment"), 0, Frame(self.point()), surfaces, portals, visible, statics)

    def land_block(self) -> LandBlock:
        return LandBlock(0, [self.random.getrandbits(16) for _ in range(81)], self.random.randbytes(81))

    def land_block_info(self) -> LandBlockInfo:
        building = Building(self.id_of("GfxObj"), portals=[BuildingPortal(1, 0x100, 0, range(0x100, 0x108))])
        return LandBlockInfo(0, 138, self.statics(self.size(5, 150)), [building] * self.random.randrange(3))

    def stamp(self, type_name: str) -> Callable[[int], bytes]:
        """A function that gives one of the type's variants the id asked for."""
        make = getattr(self, "".join(f"_{c.lower()}" if c.isupper() else c for c in type_name)[1:])
        variants = [encode(make()) for _ in range(_VARIANTS * (8 if type_name in ("GfxObj", "EnvCell") else 1))]

        def stamped(record_id: int) -> bytes:
            data, stored_id = self.random.choice(variants), record_id.to_bytes(4, "little")
            if type_name == "EnvCell":
                return stored_id + data[4:8] + stored_id + data[12:]
            return data if type_name == "Surface" else stored_id + data[4:]

        return stamped


def _sample_records(sample: DatSet, kind: str) -> dict[int, bytes]:
    return {record_id: data for record_id, data in sample.file(kind).records() if record_id != ITERATION_ID}


def _padding(factory: RecordFactory, type_name: str, count: int, taken: Any) -> Records:
    stamp, record_id = factory.stamp(type_name), TYPES_BY_NAME[type_name].first
    for _ in range(count):
        while (record_id := record_id + 1) in taken:
            pass
        yield record_id, stamp(record_id)


def _portal(factory: RecordFactory, records: dict[int, bytes], scale: float) -> Records:
    spells = decode(SpellTable, records[SpellTable.ID])
    description = "Changes some quality of the target by some number of points, for some time."
    spells.spells |= {number: Spell(f"Padding {number}", description, kind=1) for number in range(1_000, 7_260)}
    records[SpellTable.ID] = encode(spells)
    yield from records.items()
    remaining = round(PORTAL_RECORDS * scale) - 1 - len(records)
    for type_name, count in _COUNTS.items():
        present = sum(record_id >> 24 == TYPES_BY_NAME[type_name].first >> 24 for record_id in records)
        count = max(round(count * scale) - present, 0)
        remaining -= count
        yield from _padding(factory, type_name, count, records)
    yield from _padding(factory, "SurfaceTexture", remaining, records)


def _cell(factory: RecordFactory, records: dict[int, bytes], scale: float) -> Records:
    yield from records.items()
    terrain, info, room = map(factory.stamp, ("LandBlock", "LandBlockInfo", "EnvCell"))
    blocks = [x << 24 | y << 16 for x in range(255) for y in range(255)]
    rooms_left = round(CELLS * scale) - sum(record_id & 0xFFFF < 0xFFFE for record_id in records)
    for index, block in enumerate(block for block in blocks if block | 0xFFFF not in records):
        yield block | 0xFFFF, terrain(block | 0xFFFF)
        if index % 12 == 0 and rooms_left:
            rooms_left -= (count := min(round(138 * scale), rooms_left))
            yield block | 0xFFFE, info(block | 0xFFFE)
            yield from ((cell, room(cell)) for cell in range(block | 0x100, (block | 0x100) + count))


def _layout(factory: RecordFactory, layout_id: int, count: int) -> LayoutDesc:
    """A window with panes of 15 elements; half of those derive from a prototype, as in retail."""

    def element(number: int, **fields: Any) -> ElementDesc:
        state = StateDesc(media=[ImageMedia(factory.id_of("RenderSurface"))])
        place: dict[str, Any] = {"x": number % 25 * 30, "y": number % 19 * 30, "width": 32, "height": 32, "z_level": 0}
        return ElementDesc(0x10010000 + number, type=3, base_state=state, **place)._replace(**fields)

    derived = {"type": 0, "base_element": 0x10010001, "base_layout": layout_id, "base_state": StateDesc()}
    whole = {"x": 0, "y": 0, "width": 800, "height": 600, "base_state": StateDesc()}
    panes = []
    for first in range(2, count, 15):
        rows = [element(n, **(derived if n % 2 else {})) for n in range(first + 1, min(first + 15, count))]
        panes.append(element(first, children={row.id: row for row in rows}, **whole))
    tops = element(0, children={pane.id: pane for pane in panes}, **whole), element(1)
    return LayoutDesc(layout_id, {top.id: top for top in tops})


def _local(factory: RecordFactory, records: dict[int, bytes], _: float) -> Records:
    yield from records.items()
    for index in range(LAYOUTS - sum(record_id >> 24 == 0x21 for record_id in records)):
        yield BIG_LAYOUT + index, encode(_layout(factory, BIG_LAYOUT + index, 22 if index else 1_500))
    for table_id in range(0x23000F00, 0x23000F0C):
        strings = {key: StringEntry.from_template(f"Line {key} of padding, for {{NAME}}.") for key in range(550)}
        yield table_id, encode(StringTable(table_id, strings))


def build(folder: Path, scale: float = 1, *, small_records: bool = False) -> None:
    """`scale` multiplies the numbers of portal records and of indoor cells."""
    with open_sample() as sample:
        master_map_id = sample.file("portal").header.master_map_id
        for kind, fill in ("local", _local), ("portal", _portal), ("cell", _cell):
            records = fill(RecordFactory(small_records), _sample_records(sample, kind), scale)
            standard = DAT_KINDS[kind]
            write_dat(
                folder / standard.file_name, kind, records, iteration=standard.iteration, master_map_id=master_map_id
            )


def ensure(folder: Path | None = None, scale: float = 1, *, small_records: bool = False) -> Path:
    """The set's folder, by default in the user's cache, after building it if it is not there."""
    from platformdirs import user_cache_path

    folder = folder or user_cache_path("acdream") / "retail-sized"
    if not (folder / DAT_KINDS["cell"].file_name).exists():
        print(f"Building a set of dats in {folder}", flush=True)
        build(folder, scale, small_records=small_records)
    return folder
