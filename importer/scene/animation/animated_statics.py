"""Statics such as birds, flags and fires, which play their Setup's default animation or script with no server."""

from importer.dat import DatSet
from importer.records.motion import Clip, MotionData, MotionTable, motion_key
from importer.records.setup import Setup
from importer.scene.animation.motion import Sequencer
from importer.scene.animation.motion_table import NON_COMBAT, READY, ResolvedMotionTable
from importer.scene.lookup import find
from importer.scene.models.actor import Actor
from importer.scene.placed import Placed


def is_animated(setup: Setup) -> bool:
    return bool(setup.default_animation_id or setup.default_motion_table_id or setup.default_script_id)


def find_motion_table(dats: DatSet, table_id: int, default_animation_id: int) -> ResolvedMotionTable | None:
    """A motion table; failing that, one that loops an animation for ever, as lifestones and portals do."""
    table = find(dats, MotionTable, table_id) if table_id else None
    if table is None and default_animation_id:
        table = MotionTable(0, cycles={motion_key(NON_COMBAT, READY): MotionData([Clip(default_animation_id)])})
    return ResolvedMotionTable(dats, table) if table else None


class AnimatedStatic:
    def __init__(self, dats: DatSet, guid: int, cell: int, placed: Placed, setup: Setup) -> None:
        self.actor = Actor(
            guid, setup.id, cell=cell, origin=placed.origin, rotation=placed.rotation, scale=placed.scale
        )
        motion_table = find_motion_table(dats, setup.default_motion_table_id, setup.default_animation_id)
        self._sequencer = Sequencer(motion_table) if motion_table else None
        self.advance(0.0)

    def advance(self, seconds: float) -> None:
        if sequencer := self._sequencer:
            sequencer.advance(seconds)
            sequencer.show_on(self.actor)
