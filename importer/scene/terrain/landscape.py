"""Landblocks and indoor cells, cached. Drawing and collision both read them here, so they cannot disagree."""

from collections.abc import Iterator, Sequence, Set
from functools import cached_property, lru_cache
from typing import NamedTuple
from weakref import WeakValueDictionary

from importer.caching import clear_caches
from importer.dat import DatSet
from importer.records.cell import EnvCell, LandBlock, LandBlockInfo
from importer.records.environment import Environment
from importer.records.region import Region
from importer.scene.coordinates import FIRST_ROOM, is_indoors, land_cell
from importer.scene.interiors.room_shapes import RoomShapes
from importer.scene.interiors.rooms import Room, placed_statics
from importer.scene.limits import is_sane_frame
from importer.scene.lookup import find, warn_once
from importer.scene.placed import Placed
from importer.scene.reads import note_reads
from importer.scene.terrain.scenery import grow_scenery
from importer.scene.terrain.terrain import Terrain
from importer.scene.vectors import Vec3
from importer.steps import Steps

_BLOCKS_KEPT = 128
_ROOMS_KEPT = 384
_LAST_ROOM = 0xFFFD


class PlacedBuilding(NamedTuple):
    shell: Placed
    #: The rooms that its doors and windows open into.
    entry_cells: list[int]
    #: Every room that can be seen from outside, those included.
    visible_cells: list[int]


class Block:
    """One landblock. All but the terrain is worked out when first asked for."""

    def __init__(self, landscape: "Landscape", block: int, record: LandBlock) -> None:
        self._landscape = landscape
        self._record = record
        self.id = block
        self.terrain = Terrain(block, record, landscape.region.land.heights)

    @cached_property
    def _info(self) -> LandBlockInfo:
        info_id = self.id << 16 | 0xFFFE
        return find(self._landscape.dats, LandBlockInfo, info_id) or LandBlockInfo(id=info_id)

    @cached_property
    def room_ids(self) -> Sequence[int]:
        """From the dat's directory, since retail's stored count falls short in Holtburg and 37 other blocks."""
        first, last = self.id << 16 | FIRST_ROOM, self.id << 16 | _LAST_ROOM
        return self._landscape.dats.file("cell").ids(first, last, lambda damage: warn_once(str(damage)))

    @property
    def is_dungeon(self) -> bool:
        """Whether the block is all rooms, with no outdoors."""
        # As in ACE, the islands of the far north-west are open land, though they pass every other test.
        islands = self.id >> 8 < 8 and self.id & 0xFF > 0xF7
        return (
            not any(self._record.heights) and bool(self._info.cell_count) and not self._info.buildings and not islands
        )

    @cached_property
    def statics(self) -> list[Placed]:
        return placed_statics(self._info.statics)

    @cached_property
    def buildings(self) -> list[PlacedBuilding]:
        buildings = []
        for stored in self._info.buildings:
            if not is_sane_frame(*stored.frame):
                continue
            entries = {self.id << 16 | portal.other_cell for portal in stored.portals}
            visible = {self.id << 16 | cell for portal in stored.portals for cell in portal.visible_cells}
            shell = Placed(stored.model_id, stored.frame.origin, stored.frame.rotation)
            buildings.append(PlacedBuilding(shell, sorted(entries), sorted(entries | visible)))
        return buildings

    @cached_property
    def scenery(self) -> list[Placed]:
        return list(self.grow_scenery())

    def grow_scenery(self) -> Iterator[Placed]:
        """The same as `scenery`, an object at a time, for callers that spread the work over frames."""
        built_on = {land_cell(self.id, *building.shell.origin[:2]) for building in self.buildings}
        return grow_scenery(self._landscape.dats, self._landscape.region, self.terrain, built_on)


class Landscape:
    """`block(0xA9B4)` and `room(0xA9B40100)` are cached, and give None for what the dats lack."""

    def __init__(self, dats: DatSet) -> None:
        self.dats = dats
        self.block = lru_cache(_BLOCKS_KEPT)(self._read_block)
        self.room = lru_cache(_ROOMS_KEPT)(self._read_room)
        # Rooms keep theirs alive, so the dats' cache may let go of one without its being decoded a second time.
        self._environments = WeakValueDictionary[int, RoomShapes]()

    def forget(self, changed: Set[int]) -> None:
        """After these records have changed. Blocks and rooms are cheap to read again, unlike their Environments."""
        clear_caches(self)
        for record_id in changed:
            self._environments.pop(record_id, None)

    @cached_property
    def region(self) -> Region:
        return find(self.dats, Region, Region.ID) or Region()

    def room_at(self, block_id: int, point: Vec3) -> Room | None:
        """The room of a block that holds a point. This reads every room of the block."""
        block = self.block(block_id)
        rooms = filter(None, map(self.room, block.room_ids if block else ()))
        return next((room for room in rooms if room.encloses(point)), None)

    def house_at(self, cell: int) -> int:
        """The guid of the house object whose barrier guards a cell, or 0."""
        if is_indoors(cell):
            return room.record.restriction_object if (room := self.room(cell)) else 0
        info = find(self.dats, LandBlockInfo, cell & 0xFFFF0000 | 0xFFFE)
        return info.restrictions.get(cell, 0) if info else 0

    def load_room(self, cell: int) -> Steps[Room | None]:
        """The same as `room`, for callers that spread the work over frames."""
        record = find(self.dats, EnvCell, cell)
        if record:
            note_reads(record.environment_id)
            if record.environment_id not in self._environments:
                yield from self.dats.preload(Environment, record.environment_id)
        return self.room(cell)

    def sees_outside(self, cell: int) -> bool:
        """Whether a cell is outdoors, or a room from which the outdoors can be seen."""
        return not is_indoors(cell) or bool((room := self.room(cell)) and room.record.seen_outside)

    def _read_block(self, block: int) -> Block | None:
        record = find(self.dats, LandBlock, block << 16 | 0xFFFF)
        return Block(self, block, record) if record else None

    def _read_room(self, cell: int) -> Room | None:
        record = find(self.dats, EnvCell, cell)
        if record is None or not is_sane_frame(*record.frame):
            return None
        shapes = self._environments.get(record.environment_id)
        if shapes is None and (environment := find(self.dats, Environment, record.environment_id)):
            shapes = self._environments[record.environment_id] = RoomShapes(environment)
        if shapes is None or record.structure not in shapes:
            return None
        return Room(cell, record, shapes)
