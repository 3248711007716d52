"""Selecting from the keyboard: the nearest object of a kind, then the next."""

import enum
from collections.abc import Callable, Iterable
from math import dist

from client.net import messages as m
from client.world.entity import Entity
from client.world.picking import REACH
from importer.scene.animation.motion_table import DEAD


class Target(enum.Enum):
    ANY = enum.auto()
    MONSTER = enum.auto()
    ITEM = enum.auto()
    PLAYER = enum.auto()
    CORPSE = enum.auto()

    def includes(self, entity: Entity) -> bool:
        weenie = entity.weenie
        return {
            Target.ANY: True,
            Target.MONSTER: weenie.is_monster and entity.gait.forward != DEAD,
            Target.ITEM: weenie.is_portable,
            Target.PLAYER: weenie.is_player,
            Target.CORPSE: weenie.has_flag(m.ObjectFlag.CORPSE),
        }[self]


def nearest_first(
    candidates: Iterable[Entity], player: Entity, kind: Target, is_in_sight: Callable[[Entity], bool]
) -> list[int]:
    """Those in sight come before those behind a wall."""
    ranked = sorted(
        (not is_in_sight(entity), distance, entity.guid)
        for entity in candidates
        if kind.includes(entity) and (distance := dist(entity.body.point, player.body.point)) <= REACH
    )
    return [guid for *_, guid in ranked]
