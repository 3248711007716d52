"""Trying out a straight walk with the real walking code."""

from collections.abc import Callable
from copy import copy
from math import hypot
from typing import NamedTuple

from client.navigation.obstacles import Hindrances
from client.physics.body import Body
from client.physics.movement import LONGEST_TICK, move
from client.physics.space import Space
from client.physics.walking import walk
from importer.steps import Steps

_LEAST_PROGRESS = 0.3  # The share of a step that must bring the body nearer. The steepest slope allows 0.44.
_ARRIVED = 0.01
_FALLING_TICKS = 8  # About 3 m, which is too little for falling damage.
_STEPS_PER_YIELD = 4


class Stride(NamedTuple):
    body: Body
    #: Whether it got to the point, or to where `until` became true.
    has_arrived: bool


class Walker:
    def __init__(self, space: Space, hindrances: Hindrances) -> None:
        self._space, self._obstacles, self._is_barred = space, hindrances.objects, hindrances.is_barred
        self._loaded: set[int] = set()
        #: Collision steps taken so far: the measure of a search's work, which is the same on every machine.
        self.steps = 0

    def stride(
        self, start: Body, x: float, y: float, until: Callable[[Body], bool] | None = None, *, drift: float = 1.0
    ) -> Steps[Stride]:
        """Walk a copy of the body towards a point, until it is blocked or pushed more than `drift` off the line."""
        body, length = copy(start), hypot(x - start.x, y - start.y)
        while (left := hypot(x - body.x, y - body.y)) > _ARRIVED:
            if body.cell not in self._loaded:
                self._loaded.add(body.cell)
                yield from self._space.load_cell(body.cell, body.point)
            before, step = copy(body), min(left, 0.999 * body.size.longest_step)
            walk(self._space, body, (x - body.x) * step / left, (y - body.y) * step / left, self._obstacles)
            self.steps += 1
            if self.steps % _STEPS_PER_YIELD == 0:
                yield
            if not (yield from self._land(body)) or self._is_barred(body.cell):
                return Stride(before, False)
            aside = abs((body.x - start.x) * (y - start.y) - (body.y - start.y) * (x - start.x)) / length
            if aside > drift or left - hypot(x - body.x, y - body.y) < _LEAST_PROGRESS * step:
                return Stride(before, False)
            if until and until(body):
                break
        return Stride(body, True)

    def _land(self, body: Body) -> Steps[bool]:
        for _ in range(_FALLING_TICKS):
            if body.on_ground:
                break
            move(self._space, body, 0.0, 0.0, LONGEST_TICK, self._obstacles)
            self.steps += 1
            yield
        return body.on_ground and not body.wedged
