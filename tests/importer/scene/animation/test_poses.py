"""The numpy pose pass."""

from random import Random

import numpy as np
import pytest

from importer.records.animation import Animation
from importer.records.setup import Setup
from importer.scene import vectors
from importer.scene.animation import poses
from importer.scene.models.parts import posed_parts, rest_parts


def test_the_numpy_pass_agrees_with_posing_one_part_at_a_time(conformance):
    bank, dice = poses.AnimationBank(conformance), Random(1)
    for setup in (conformance.load(Setup, n) for n in conformance.ids(Setup)):
        for animation_id in (0, 0x03777777, *conformance.ids(Animation)):
            frame, scale, rest = dice.uniform(-1, 9), dice.uniform(0.5, 2), rest_parts(setup)
            origin, turn = (5.0, -6.0, 7.0), vectors.from_heading(dice.uniform(0, 360), 20)
            lookup, numbers = bank.lookup([animation_id], np.array([frame])), np.arange(len(rest))
            local = bank.sample(lookup, numbers * 0, numbers, poses.frames_of(rest))
            placed = poses.compose(np.array([[*origin, *turn]] * len(rest)).T, scale, local)
            matrices = poses.matrices(placed, np.array([part.scale for part in rest]).T * scale)
            for matrix, part in zip(matrices, posed_parts(conformance, setup, 101, animation_id, frame), strict=True):
                part = part.within(origin, turn, scale)
                expected = vectors.to_parent(part.origin, part.rotation, tuple(np.multiply(part.scale, (1, 2, 3))))
                assert matrix @ (1, 2, 3, 1) == pytest.approx(expected, abs=1e-3)
