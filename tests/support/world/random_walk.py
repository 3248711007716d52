"""A seeded random walk, and a referee that judges it from the records with none of the collision code."""

import copy
import math
import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from client.physics.body import BodySize
from client.physics.movement import move, place
from client.physics.space import Space
from importer.ids import format_id
from importer.records.gfxobj import GfxObj
from importer.scene.coordinates import block_offset, blocks_around, is_indoors
from importer.scene.models.parts import ModelPart, find_model, rest_parts
from importer.scene.places import locate
from importer.scene.vectors import add, to_parent

TICK = 1 / 30
_WATER = 0.9
_TOLERANCE = 0.01


class CollisionChecker:
    """Holds every solid triangle around a landblock, and checks that the path of a sphere's centre pierces none."""

    def __init__(self, landscape, block_id):
        self._landscape = landscape
        self._triangles, self._outside, self._posts = [], [], []
        for block in filter(None, map(landscape.block, blocks_around(block_id, 1))):
            corner = block_offset(block.id, 0)
            for placed in [*block.statics, *block.scenery, *(building.shell for building in block.buildings)]:
                self._add_model(placed, corner, outside=True)
            for room in filter(None, map(landscape.room, block.room_ids)):
                part = ModelPart(0, add(corner, room.origin), room.rotation)
                self._add_mesh(room.structure, part, outside=False)
                for placed in room.statics:
                    self._add_model(placed, corner, outside=False)
        triangles = np.array(self._triangles).reshape(-1, 3, 3)
        self._corners, self._outside = triangles, np.array(self._outside, dtype=bool)
        self._low, self._high = triangles.min(axis=1).T.copy(), triangles.max(axis=1).T.copy()
        self._posts = np.array(self._posts).reshape(-1, 5).T.copy()
        self._lowest = min(triangles[..., 2].min(initial=0.0), 0.0) - _WATER - _TOLERANCE

    def _add_model(self, placed, corner, outside):
        setup = find_model(self._landscape.dats, placed.model_id)
        origin, count = add(corner, placed.origin), len(self._triangles)
        for part in rest_parts(setup) if setup else ():
            if model := self._landscape.dats.get(GfxObj, part.gfxobj_id):
                self._add_mesh(model, part.within(origin, placed.rotation, placed.scale), outside)
        for post in setup.cyl_spheres if setup and count == len(self._triangles) else ():
            x, y, z = to_parent(origin, placed.rotation, [value * placed.scale for value in post.origin])
            self._posts.append((x, y, z, z + post.height * placed.scale, post.radius * placed.scale))

    def _add_mesh(self, mesh, part, outside):
        for polygon in mesh.physics_polygons.values():
            scaled = [np.multiply(mesh.vertices[n].origin, part.scale) for n in polygon.vertex_ids]
            first, *rest = [to_parent(part.origin, part.rotation, corner) for corner in scaled]
            for pair in pairwise(rest):
                self._triangles.append((first, *pair))
                self._outside.append(outside)

    def fault(self, before, after):
        indoors = is_indoors(before.cell) and is_indoors(after.cell)
        for height, radius in after.size.spheres:
            start, end = np.add(before.point, (0, 0, height)), np.add(after.point, (0, 0, height))
            if self._pierces(start, end, indoors):
                return "passed through a polygon"
            x, y, bottom, top, thickness = self._posts
            sunk = (np.hypot(x - end[0], y - end[1]) < thickness + radius - _TOLERANCE) & (bottom < end[2])
            if not indoors and (sunk & (end[2] < top)).any():
                return "sank into a cylinder"
        if after.z < self._lowest:
            return "fell out of the world"
        block = self._landscape.block(after.cell >> 16)
        west, south, _ = block_offset(after.cell >> 16, 0)
        x, y, z = after.x - west, after.y - south, after.centre[2]
        if is_indoors(after.cell):
            return None if self._landscape.room(after.cell).contains((x, y, z)) else "left its room"
        if after.cell & 0xFFFF != 1 + 8 * int(x // 24) + int(y // 24):
            return "has the wrong outdoor cell"
        sink = _WATER if block.terrain.water_depth(x, y) else 0.0
        return "fell through the ground" if after.z < block.terrain.height_at(x, y) - sink - _TOLERANCE else None

    def _pierces(self, start, end, indoors):
        low, high = np.minimum(start, end), np.maximum(start, end)
        near = np.flatnonzero((self._low[0] <= high[0]) & (self._high[0] >= low[0]))
        near = near[((high >= self._low[:, near].T) & (low <= self._high[:, near].T)).all(axis=1)]
        for a, b, c in self._corners[near[~self._outside[near]] if indoors else near]:
            normal = np.cross(b - a, c - a)
            if (start - a) @ normal > 0 >= (end - a) @ normal:
                _, u, v = np.linalg.solve(np.column_stack([start - end, b - a, c - a]), start - a)
                if u >= 0 and v >= 0 and u + v <= 1:
                    return True
        return False


@dataclass
class Journey:
    faults: list = field(default_factory=list)
    cells: Counter = field(default_factory=Counter)
    metres: float = 0.0
    jumps: int = 0


def starts_in(landscape, block_id):
    """Places that take a walker everywhere: each room with a floor, and a grid over the land between the buildings."""
    block, space, starts = landscape.block(block_id), Space(landscape), []
    texts = [format_id(cell) for cell in block.room_ids]
    if not block.is_dungeon:
        texts += [f"{format_id(block_id << 16 | 1)} {x} {y} 0" for x in range(7, 192, 26) for y in range(7, 192, 26)]
    for cell, point, _ in (locate(landscape, text) for text in texts):
        body = place(space, BodySize(), cell, add(block_offset(block_id, 0), point))
        near = space.around(body.cell, body.reach(0.0, 0.0, 0.0)).shapes
        is_cramped = any(
            (overlap := shape.overlap(body.x, body.y, body.z + height, radius)) and _TOLERANCE < overlap[0] < 4
            for shape in near
            for height, radius in body.size.spheres
        )
        if body.on_ground and not is_cramped:
            starts.append((cell, point))
    return starts


def wander(space, referee, cell, point, steps, seed, leash=25.0):
    """Walk, run and jump at random from a point of a landblock, turning for home beyond `leash` metres."""
    dice, journey = random.Random(seed), Journey()
    body = place(space, BodySize(), cell, add(block_offset(cell >> 16, 0), point))
    home = anchor = body.point
    east = north = 0.0
    for step in range(1, steps + 1):
        if step == 1 or dice.random() < 0.04:
            angle, speed = dice.uniform(0, math.tau), dice.choice([2.6, 7.7, 7.7, 12.0])
            if math.dist(home[:2], body.point[:2]) > leash:
                angle = math.atan2(home[1] - body.y, home[0] - body.x) + dice.gauss(0, 0.7)
            east, north = speed * math.cos(angle), speed * math.sin(angle)
        if body.on_ground and dice.random() < 0.01:
            body.leave_ground((east, north, dice.uniform(2.6, 9.1)))
            journey.jumps += 1
        before = copy.copy(body)
        move(space, body, east * TICK, north * TICK, TICK)
        journey.cells[body.cell] += 1
        journey.metres += math.dist(before.point, body.point)
        fault = referee.fault(before, body) if body.point != before.point else None
        if step % 100 == 0:
            if math.dist(anchor, body.point) < 1.0 and not _can_get_away(space, body):
                fault = "stuck"
            anchor = body.point
        if fault:
            journey.faults.append(f"step {step}: {fault}, from {before} to {body}")
            body = place(space, BodySize(), cell, home)
    return journey


def _can_get_away(space, stuck):
    """Whether a player could get a metre from here, by walking or else by jumping in one of eight directions."""
    for leap in (0.0, 5.6, 9.0):
        for eighth in range(8):
            body = copy.copy(stuck)
            east, north = 3.1 * math.cos(eighth * math.pi / 4), 3.1 * math.sin(eighth * math.pi / 4)
            for _ in range(90):
                if leap and body.on_ground:
                    body.leave_ground((east, north, leap))
                move(space, body, east * TICK, north * TICK, TICK)
                if math.dist(body.point[:2], stuck.point[:2]) > 1.0:
                    return True
    return False
