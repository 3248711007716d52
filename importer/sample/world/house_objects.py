"""What a server places in and beside a house: the slumlord's crystal, the house object, hooks and storage."""

from dataclasses import replace

from importer.records.geometry import Frame
from importer.records.motion import Clip, MotionData, MotionTable, motion_key
from importer.records.setup import Setup
from importer.sample.world.fixtures import BRASS
from importer.sample.world.kit.library import Library
from importer.sample.world.kit.materials import plain
from importer.sample.world.kit.mesh import MeshSource
from importer.sample.world.kit.rig import animation
from importer.sample.world.motion_commands import NON_COMBAT, OFF, ON
from importer.sample.world.textures import ROCK
from importer.scene.vectors import ORIGIN

_CHEST = 0x0200007C


def add_housing(library: Library) -> None:
    _slumlord(library)
    library.setup([MeshSource().ball(BRASS, ORIGIN, 0.1, sides=4)], setup_id=0x02000A42)
    hook = MeshSource().lathe(BRASS, [(0.5, 0), (0.45, 0.08), (0.1, 0.12), (0.08, 0.7), (0.22, 0.85), (0, 1.0)])
    library.setup([hook], setup_id=0x02000A8D)
    chest = next(record for _, record in library.records if isinstance(record, Setup) and record.id == _CHEST)
    library.add(replace(chest, id=0x02000A97))


def _slumlord(library: Library) -> None:
    """The crystal rises from its pillar when the house has an owner."""
    pillar = MeshSource().lathe(ROCK, [(0.35, 0), (0.2, 0.15), (0.16, 0.8), (0.28, 0.9), (0, 0.9)], smooth=False)
    crystal = MeshSource().lathe(plain(0x50D890, 0.6), [(0, -0.3), (0.18, 0), (0, 0.4)], sides=6, smooth=False)
    frames = [[Frame(), Frame((0, 0, height))] for height in (1.0, 1.35)]
    library.setup([pillar, crystal], frames[0], 0x02000AAF)
    poses = animation(library, frames)
    cycles = {motion_key(NON_COMBAT, state): MotionData([Clip(poses, at, at, 0)]) for at, state in enumerate((OFF, ON))}
    library.add(MotionTable(0x090000B8, NON_COMBAT, {NON_COMBAT: OFF}, cycles))
