"""A creature as the paperdoll and Examine show it: at the origin, in peace stance, with what it wears and holds."""

from collections import deque
from dataclasses import replace

from client.world.entity import Entity
from importer.scene.animation.motion import Sequencer
from importer.scene.models.actor import Actor
from importer.scene.vectors import IDENTITY, ORIGIN


def paperdoll_actors(creature: Entity, held: list[Entity]) -> list[Actor]:
    """Copies, in the first frame of standing still: a model that does not move need not be drawn again."""
    pose = Sequencer(creature.sequencer.motion_table) if creature.sequencer else None
    figure = replace(
        creature.actor,
        cell=0,
        origin=ORIGIN,
        rotation=IDENTITY,
        translucency=0.0,
        animation_id=pose.animation_id if pose else 0,
        frame=pose.frame if pose else 0.0,
        pending_hooks=deque(),
    )
    return [figure, *(replace(item.actor, translucency=0.0, pending_hooks=deque()) for item in held)]
