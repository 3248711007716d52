"""What the sandbox takes from the dats, as ACE does: the game's tables, and the sizes and animation times of models."""

import math
from functools import cached_property

from client.sandbox.world.entity import WorldObject
from importer.dat import DatSet
from importer.records.motion import MotionTable
from importer.records.setup import Setup
from importer.records.skills import ExperienceTable, Formula, SkillTable, VitalTable
from importer.scene.animation.motion_table import READY, ResolvedMotionTable
from importer.scene.coordinates import BLOCK_SIZE, block_of, block_offset, is_indoors, relative_point
from importer.scene.lookup import find
from importer.scene.terrain.landscape import Landscape
from importer.scene.vectors import Vec3, subtract

# For dats that lack the table, such as a set that holds only a world to walk in.
_RETAIL_VITALS = VitalTable(health=Formula(0, 1, 0, 2, 2), stamina=Formula(0, 1, 0, 1, 2), mana=Formula(0, 1, 0, 1, 6))
_USUAL_SIZE = 0.5, 1.8
_USUAL_GESTURE_SECONDS = 0.6


def are_neighbours(cell: int, other: int) -> bool:
    """Whether two cells are in one landblock, or in two that touch."""
    east, north, _ = block_offset(block_of(cell), block_of(other))
    return max(abs(east), abs(north)) <= BLOCK_SIZE


def offset(source: WorldObject, target: WorldObject) -> Vec3:
    here, there = source.where, target.where
    return subtract(relative_point(there.cell, there.origin, here.cell), here.origin)


class Rules:
    def __init__(self, dats: DatSet) -> None:
        self.dats = dats
        self.landscape = Landscape(dats)
        self._moves: dict[int, ResolvedMotionTable] = {}

    @cached_property
    def vitals(self) -> VitalTable:
        return find(self.dats, VitalTable, VitalTable.ID) or _RETAIL_VITALS

    @cached_property
    def skills(self) -> SkillTable:
        return find(self.dats, SkillTable, SkillTable.ID) or SkillTable()

    @cached_property
    def experience(self) -> ExperienceTable:
        return find(self.dats, ExperienceTable, ExperienceTable.ID) or ExperienceTable()

    def sees(self, viewer_cell: int, cell: int) -> bool:
        """ACE's visible set: from an EnvCell, those it lists; from outdoors, nine landblocks of outdoor cells."""
        room = self.landscape.room(viewer_cell) if is_indoors(viewer_cell) else None
        if cell == viewer_cell or (room and cell in room.visible_cells):
            return True
        return are_neighbours(viewer_cell, cell) and self._sees_sky(viewer_cell) and self._sees_sky(cell)

    def _sees_sky(self, cell: int) -> bool:
        room = self.landscape.room(cell) if is_indoors(cell) else None
        return room is None or room.record.seen_outside

    def size(self, entity: WorldObject) -> tuple[float, float]:
        """Its radius and height."""
        setup = find(self.dats, Setup, entity.weenie.setup)
        radius, height = (setup.radius, setup.height) if setup else _USUAL_SIZE
        return radius * entity.weenie.scale, height * entity.weenie.scale

    def gap(self, a: WorldObject, b: WorldObject) -> float:
        """ACE's distance between two upright cylinders, which is negative where they overlap."""
        (radius_a, height_a), (radius_b, height_b) = self.size(a), self.size(b)
        apart = offset(a, b)
        reach = math.hypot(*apart) - radius_a - radius_b
        rise = apart[2] - height_a if apart[2] >= 0 else -apart[2] - height_b
        return math.copysign(math.hypot(reach, rise), reach) if reach * rise > 0 else reach

    def duration(self, entity: WorldObject, command: int, since: int = READY) -> float:
        """How long the entity's motion table takes to go from one command to another."""
        table_id = entity.weenie.motion_table
        if table_id not in self._moves:
            self._moves[table_id] = ResolvedMotionTable(
                self.dats, find(self.dats, MotionTable, table_id) or MotionTable(table_id)
            )
        link = self._moves[table_id].link(entity.stance, since, command)
        seconds = (
            sum((segment.high - segment.low + 1) / abs(segment.rate) for segment in link.segments if segment.rate)
            if link
            else 0
        )
        return seconds or _USUAL_GESTURE_SECONDS
