"""Statics that are alive: birds, flags and fires, which move by their Setup's defaults with no server behind them."""

from importer.dat import DatSet
from importer.records.motion import Clip, MotionData, MotionTable
from importer.records.setup import Setup
from importer.scene.actor import Actor
from importer.scene.lookup import find
from importer.scene.motion import Sequencer
from importer.scene.motion_table import NON_COMBAT, READY, Moves
from importer.scene.parts import Placed


def is_alive(setup: Setup) -> bool:
    return bool(setup.default_animation_id or setup.default_motion_table_id or setup.default_script_id)


def default_moves(dats: DatSet, setup: Setup) -> Moves | None:
    """What a model does when left to itself: loop its default animation, or else rest by its default table."""
    if setup.default_animation_id:
        loop = MotionData([Clip(setup.default_animation_id)])
        return Moves(dats, MotionTable(0, cycles={NON_COMBAT << 16 | READY: loop}))
    table = find(dats, MotionTable, setup.default_motion_table_id)
    return Moves(dats, table) if table else None


class Resident:
    def __init__(self, dats: DatSet, guid: int, cell: int, placed: Placed, setup: Setup) -> None:
        self.actor = Actor(
            guid, setup.id, cell=cell, origin=placed.origin, rotation=placed.rotation, scale=placed.scale
        )
        moves = default_moves(dats, setup)
        self._sequencer = Sequencer(moves) if moves else None
        self.advance(0.0)

    def advance(self, seconds: float) -> None:
        if sequencer := self._sequencer:
            sequencer.advance(seconds)
            self.actor.animation_id, self.actor.frame = sequencer.animation_id, sequencer.frame
            if sequencer.hooks:
                self.actor.cues += sequencer.hooks
                sequencer.hooks.clear()
