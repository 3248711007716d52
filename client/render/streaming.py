"""Decides which landblocks and indoor cells should be loaded, and queues the jobs that load and unload them."""

import math
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field
from functools import partial
from itertools import count

import numpy as np
from numpy.typing import NDArray

from client.render.ground import TerrainRenderer
from client.render.instances import OPEN_AIR, Instance, RenderScene
from client.render.jobs import UNLOADING, Jobs
from client.render.spans import Spans
from client.render.view import squared_distances
from importer.records.region import Region
from importer.scene import vectors
from importer.scene.animation.animated_statics import AnimatedStatic, is_animated
from importer.scene.animation.poses import matrices_of
from importer.scene.camera import Camera
from importer.scene.coordinates import block_offset, blocks_apart, blocks_around, is_indoors, land_cell
from importer.scene.interiors.portal_visibility import OutsidePortal
from importer.scene.interiors.rooms import OUTDOORS, Portal, Room
from importer.scene.lighting.lamps import Lamp, lamps_of, reaching
from importer.scene.models.actor import PLAIN
from importer.scene.models.materials import plain_material
from importer.scene.models.meshes import DetailLevel
from importer.scene.models.models import Models, plain_pieces
from importer.scene.models.parts import ModelPart, find_model, preload_model, rest_part
from importer.scene.placed import Placed
from importer.scene.reads import steps_noting_reads
from importer.scene.terrain.landscape import Landscape, PlacedBuilding
from importer.scene.vectors import Vec3
from importer.steps import Steps

#: Doors and windows farther off than this are one colour, and the rooms behind are not drawn. Small ones go sooner.
DOORWAY_RANGE = 60.0
_SHORTEST_DOORWAY_RANGE, _RANGE_PER_RADIUS = 45.0, 35.0
_PRELOAD_RANGE, _KEEP_RANGE = DOORWAY_RANGE + 20, DOORWAY_RANGE + 60
_REPLAN_AFTER_METRES = 8.0
_MOST_ROOMS = 320
_LAMP_HOPS = 3
_FILLER_DEPTH = 0.15
_DARKNESS, _LAMPLIGHT = plain_material(0xFF1C1814), plain_material(0xFF9A6E3A, luminosity=0.8)
# Job priorities; actors come between _NEAR and _FAR.
_SEEN_ROOM, _NEAR, _FAR = 0.0, 1.0, 2.0
# Far terrain is cheap and makes the skyline, so it goes before far scenery and rooms that are not yet seen.
_HORIZON, _HORIZON_PER_RING = 1.9, 0.001


@dataclass(slots=True)
class _Group:
    """What one landblock or indoor cell has added to the scene."""

    instances: list[Instance] = field(default_factory=list)
    animated_statics: list[int] = field(default_factory=list)
    #: A block's doorways, each with the row of its opaque filler and the distance from which that is drawn.
    doorways: list[tuple[OutsidePortal, int, float]] = field(default_factory=list)
    buildings: list[PlacedBuilding] = field(default_factory=list)
    #: The ids of the records that say what stands where. Each model lists its own.
    reads: set[int] = field(default_factory=set)
    #: From before the dats changed. They are drawn until their successors have loaded.
    outgoing: list[Instance] = field(default_factory=list)

    def is_stale(self, changed: Set[int]) -> bool:
        return not self.reads.isdisjoint(changed) or any(each.gpu_model.is_stale for each in self.instances)


class LandblockStreamer:
    def __init__(
        self, landscape: Landscape, models: Models, scene: RenderScene, ground: TerrainRenderer, jobs: Jobs
    ) -> None:
        #: The rooms that can be drawn, with their zone numbers and the lamps that reach them.
        self.rooms: dict[int, Room] = {}
        self.zones = {OUTDOORS: OPEN_AIR}
        self.lamps: dict[int, list[Lamp]] = {}
        #: By guid. These are negative, so that they never collide with a server's.
        self.animated_statics: dict[int, AnimatedStatic] = {}
        self._landscape, self._models, self._scene, self._ground, self._jobs = landscape, models, scene, ground, jobs
        self._terrain: set[int] = set()
        self._blocks: dict[int, _Group] = {}
        self._room_groups: dict[int, _Group] = {}
        self._zone_numbers = Spans()
        self._zone_numbers.take(OPEN_AIR + 1)
        self._guids = count(-1, -1)
        self._planned: tuple[Camera, int] | None = None
        self._doorways: tuple[list[OutsidePortal], NDArray[np.intp], NDArray[np.float64]] | None = None

    def follow(self, camera: Camera, view_distance: int) -> None:
        if self._planned:
            last, last_distance = self._planned
            if (last.cell, last_distance) == (camera.cell, view_distance) and (
                math.dist(last.eye, camera.eye) < _REPLAN_AFTER_METRES
            ):
                return
        self._planned = camera, view_distance
        room = self._landscape.room(camera.cell) if is_indoors(camera.cell) else None
        block = self._landscape.block(camera.cell >> 16)
        # With no building there is no way up, whatever land lies above. A cellar keeps its town, to spare reloading it.
        underground = bool(room and not room.record.seen_outside and not (block and block.buildings))
        self._plan_blocks(camera.cell >> 16, -1 if underground else view_distance)
        self._plan_rooms(camera, room)

    def reload_changed(self, changed: Set[int]) -> None:
        """Loads again what was made from these records. A load under way starts again, since it may hold one."""
        lost_terrain = self._ground.forget(changed, self._landscape.region.texture_merge)
        for block in self._terrain:
            if lost_terrain or not changed.isdisjoint(_land_ids(block)) or ("terrain", block) in self._jobs:
                self._queue_terrain(block, self._scene.anchor)
        for block, group in self._blocks.items():
            if group.is_stale(changed) or ("block", block) in self._jobs:
                self._queue_block(block, self._scene.anchor, self._successor_of(group))
                self._doorways = None
        for cell, group in self._room_groups.items():
            if group.is_stale(changed) or ("room", cell) in self._jobs:
                self._queue_room(cell, _FAR, self._successor_of(group))
        self._planned = None

    def _successor_of(self, group: _Group) -> _Group:
        for guid in group.animated_statics:
            del self.animated_statics[guid]
        return _Group(buildings=group.buildings, outgoing=group.outgoing + group.instances)

    def prioritise(self, cells: Iterable[int]) -> None:
        """Load rooms that are wanted on screen now."""
        for cell in cells:
            self._want_room(cell, _SEEN_ROOM)

    def near_doorways(self, camera: Camera) -> list[OutsidePortal]:
        if self._doorways is None:
            found = [doorway for group in self._blocks.values() for doorway in group.doorways]
            rows, reaches = np.array([row for _, row, _ in found], np.intp), np.array([reach for *_, reach in found])
            self._doorways = [opening for opening, *_ in found], rows, reaches**2
        openings, rows, squared_reaches = self._doorways
        near = squared_distances(self._scene.instances["centre"].take(rows, axis=0), camera) < squared_reaches
        return [openings[index] for index in near.nonzero()[0].tolist()]

    def _plan_blocks(self, centre: int, view_distance: int) -> None:
        """One more ring is kept than is loaded, so that pacing over a block's edge loads nothing twice."""
        object_distance = min(view_distance, 1 + view_distance // 6)
        for block in [
            block for block in self._terrain if blocks_apart(block, centre) > view_distance + 1 or view_distance < 0
        ]:
            self._terrain.remove(block)
            self._jobs.cancel(("terrain", block))
            self._ground.remove(block)
        for block in list(self._blocks):
            if blocks_apart(block, centre) > object_distance + 1 or view_distance < 0:
                self._unload(("block", block), self._blocks.pop(block))
                self._doorways = None
        for block in blocks_around(centre, view_distance):
            if block not in self._terrain:
                self._terrain.add(block)
                self._queue_terrain(block, centre)
            if block not in self._blocks and blocks_apart(block, centre) <= object_distance:
                self._queue_block(block, centre, _Group())

    def _queue_terrain(self, block: int, centre: int) -> None:
        rings = blocks_apart(block, centre)
        priority = _HORIZON + rings * _HORIZON_PER_RING if rings > 1 else rings / 2
        self._jobs.add(("terrain", block), priority, self._load_terrain(block))

    def _queue_block(self, block: int, centre: int, group: _Group) -> None:
        self._blocks[block], rings = group, blocks_apart(block, centre)
        group.reads.update(_land_ids(block))
        self._jobs.add(("block", block), _FAR + rings if rings else _NEAR, self._fill(group, self._load_block(block)))

    def _queue_room(self, cell: int, priority: float, group: _Group) -> None:
        self._room_groups[cell] = group
        self._jobs.add(("room", cell), priority, self._fill(group, self._load_room(cell)))

    def _fill(self, group: _Group, loading: Steps[None]) -> Steps[None]:
        yield from steps_noting_reads(group.reads, loading)
        if group.outgoing:
            self._jobs.add(object(), UNLOADING, self._scene.hide_and_remove(group.outgoing))
            group.outgoing = []

    def _plan_rooms(self, camera: Camera, room: Room | None) -> None:
        wanted = dict.fromkeys(room.visible_cells[:_MOST_ROOMS] if room else (), _FAR)
        kept = set()
        for block, group in self._blocks.items():
            eye = vectors.subtract(camera.eye, block_offset(block, camera.cell >> 16))
            for building in group.buildings:
                distance = math.dist(eye, building.shell.origin)
                if distance < _KEEP_RANGE:
                    kept.update(building.visible_cells)
                if distance < _PRELOAD_RANGE:
                    wanted |= dict.fromkeys(building.visible_cells, _FAR + distance / _PRELOAD_RANGE)
        if room:
            wanted[room.cell] = _SEEN_ROOM
        spare = [cell for cell in self._room_groups if cell not in wanted and cell not in kept]
        elsewhere = [cell for cell in spare if cell >> 16 != camera.cell >> 16 and cell >> 16 not in self._blocks]
        oldest = spare[: max(len(self._room_groups.keys() | wanted) - _MOST_ROOMS, 0)]
        for cell in dict.fromkeys(elsewhere + oldest):
            self._drop_room(cell)
        for cell, priority in wanted.items():
            self._want_room(cell, priority)

    def _want_room(self, cell: int, priority: float) -> None:
        if cell in self._room_groups:
            if priority == _SEEN_ROOM:
                self._jobs.set_priority(("room", cell), priority)
        else:
            self._queue_room(cell, priority, _Group())

    def _drop_room(self, cell: int) -> None:
        self.rooms.pop(cell, None)
        self.lamps.pop(cell, None)
        self._unload(("room", cell), self._room_groups.pop(cell), self.zones.pop(cell, None))

    def _unload(self, job: tuple[str, int], group: _Group, zone: int | None = None) -> None:
        def remove() -> Steps[None]:
            yield from self._scene.hide_and_remove(group.instances + group.outgoing)
            if zone is not None:
                self._zone_numbers.free(slice(zone, zone + 1))

        self._jobs.cancel(job)
        for guid in group.animated_statics:
            del self.animated_statics[guid]
        self._jobs.add(object(), UNLOADING, remove())

    def _load_terrain(self, block_id: int) -> Steps[None]:
        block = self._landscape.block(block_id)
        yield
        if block and not block.is_dungeon:
            yield from self._ground.add(block.terrain)
        else:
            self._ground.remove(block_id)

    def _load_block(self, block_id: int) -> Steps[None]:
        block, group = self._landscape.block(block_id), self._blocks[block_id]
        if block is None or block.is_dungeon:
            return
        for building in block.buildings:
            yield from self._load_doorways(group, building)
            yield from self._place(group, land_cell(block_id, 0, 0), building.shell, is_shell=True)
        group.buildings, self._planned = block.buildings, None
        for source in (block.statics, block.grow_scenery()):
            for placed in source:
                yield from self._place(group, land_cell(block_id, *placed.origin[:2]), placed)

    def _load_doorways(self, group: _Group, building: PlacedBuilding) -> Steps[None]:
        for cell in building.entry_cells:
            if (room := (yield from self._landscape.load_room(cell))) is None:
                continue
            lamps = yield from self._lamps_reaching(room)
            for portal in room.portals:
                if portal.leads_to != OUTDOORS:
                    continue
                reach = min(max(portal.radius * _RANGE_PER_RADIUS, _SHORTEST_DOORWAY_RANGE), DOORWAY_RANGE)
                face, level = _doorway_filler(portal), DetailLevel(0, near=reach - 0.5)
                pieces = partial(plain_pieces, (face, face[::-1]), _LAMPLIGHT if lamps else _DARKNESS, level)
                gpu_model = yield from self._scene.gpu_models.acquire((portal.packed, bool(lamps)), pieces)
                instance = self._scene.add_fixed(
                    gpu_model, room.cell >> 16, matrices_of([ModelPart(0, portal.centre)]), OPEN_AIR
                )
                group.instances.append(instance)
                group.doorways.append((OutsidePortal(room.cell, portal), instance.row, reach))
                self._doorways = None

    def _lamps_reaching(self, room: Room) -> Steps[list[Lamp]]:
        lamps = []
        for near in (yield from self._rooms_near(room)):
            lamps += reaching(lamps_of(self._models.dats, near.statics), *room.bounds)
            yield
        return lamps

    def _load_room(self, cell: int) -> Steps[None]:
        group = self._room_groups[cell]
        room = yield from self._landscape.load_room(cell)
        if room is None:
            self.rooms.pop(cell, None)
            return
        lamps = yield from self._lamps_reaching(room)
        record = room.record
        key = record.environment_id, record.structure, tuple(record.surface_ids)
        gpu_model = yield from self._scene.gpu_models.acquire(key, partial(self._models.room_pieces, room))
        zone = self.zones[cell] = self.zones.get(cell) or self._zone_numbers.take(1).start
        matrices = matrices_of([ModelPart(0, room.origin, room.rotation)] * len(gpu_model.parts))
        group.instances.append(self._scene.add_fixed(gpu_model, cell >> 16, matrices, zone, lamps))
        self.rooms[cell], self.lamps[cell] = room, lamps
        for placed in room.statics:
            yield from self._place(group, cell, placed, room, lamps)

    def _rooms_near(self, room: Room) -> Steps[list[Room]]:
        rooms, seen, frontier = [room], {OUTDOORS, room.cell}, [room]
        for _ in range(_LAMP_HOPS):
            cells = {portal.leads_to for near in frontier for portal in near.portals} - seen
            seen |= cells
            frontier = []
            for cell in sorted(cells):
                if near := (yield from self._landscape.load_room(cell)):
                    frontier.append(near)
                yield
            rooms += frontier
        return rooms

    def _place(
        self,
        group: _Group,
        cell: int,
        placed: Placed,
        room: Room | None = None,
        lamps: Sequence[Lamp] = (),
        is_shell: bool = False,
    ) -> Steps[None]:
        yield from preload_model(self._models.dats, placed.model_id)
        setup = find_model(self._models.dats, placed.model_id)
        if setup is None:
            return
        if is_animated(setup) and not is_shell:
            guid = next(self._guids)
            self.animated_statics[guid] = AnimatedStatic(self._models.dats, guid, cell, placed, setup)
            group.animated_statics.append(guid)
            return
        key = setup.id, "shell" if is_shell else PLAIN
        gpu_model = yield from self._scene.gpu_models.acquire(key, partial(self._models.pieces, setup, PLAIN, is_shell))
        parts = [rest_part(setup, index).within(*placed[1:]) for index in gpu_model.parts]
        instance = self._scene.add_fixed(
            gpu_model, cell >> 16, matrices_of(parts), self.zones[cell] if room else OPEN_AIR, lamps
        )
        group.instances.append(instance)
        instances = self._scene.instances
        instances["detail"][instance.row] = 1 / max(placed.scale, 0.01)
        if room:
            x, y, z = (instances["centre"][instance.row] - block_offset(cell >> 16, self._scene.anchor)).tolist()
            radius = float(instances["radius"][instance.row])
            instances["loose"][instance.row] = any(portal.depth((x, y, z)) < radius for portal in room.portals)


def _land_ids(block: int) -> tuple[int, ...]:
    """The records that a `Block` is read from."""
    return block << 16 | 0xFFFF, block << 16 | 0xFFFE, Region.ID


def _doorway_filler(portal: Portal) -> list[Vec3]:
    """An opening's outline about its centre: set back, so that glass and doors stay in front, and widened to match."""
    back, widening = vectors.scaled(portal.inward, _FILLER_DEPTH), 1 + _FILLER_DEPTH / max(portal.radius, 0.1)
    return [
        vectors.add(vectors.scaled(vectors.subtract(corner, portal.centre), widening), back)
        for corner in portal.corners
    ]
