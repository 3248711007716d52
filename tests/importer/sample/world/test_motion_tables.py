"""The sample's figures, played through the client's sequencer."""

import numpy as np
import pytest

from importer.records.animation import Animation
from importer.records.motion import MotionTable
from importer.scene.animation.motion import Gait, Sequencer
from importer.scene.animation.motion_table import DEAD, RUN_FORWARD, ResolvedMotionTable

HUMAN, DRUDGE, HEAD = 0x09000001, 0x09000008, 16


def sequencer(sample, table_id, gait=None):
    return Sequencer(ResolvedMotionTable(sample, sample.load(MotionTable, table_id)), gait)


def head_height(sample, playing):
    return sample.load(Animation, playing.animation_id).part_frames[int(playing.frame), HEAD, 2]


@pytest.mark.parametrize("table_id", [HUMAN, DRUDGE])
def test_a_figure_runs_at_retail_s_speed_and_lies_down_to_die(sample, table_id):
    playing = sequencer(sample, table_id, Gait(forward=RUN_FORWARD))
    assert sum(playing.advance(0.1)[1] for _ in range(20)) == pytest.approx(8.0, abs=0.01)
    assert head_height(sample, playing) > 0.8
    playing.play(Gait(forward=DEAD))
    for _ in range(30):
        playing.advance(0.1)
    assert head_height(sample, playing) < 0.45


@pytest.mark.parametrize(("style", "action"), [(0x3C, 0x63), (0x3E, 0x5C), (0x40, 0x58), (0x3F, 0x61), (0x49, 0x6F)])
def test_each_stance_has_its_attack_and_returns_from_it(sample, style, action):
    playing = sequencer(sample, HUMAN, Gait(style))
    idle = playing.animation_id
    assert playing.act(action)
    playing.advance(0.1)
    assert playing.animation_id != idle
    for _ in range(15):
        playing.advance(0.1)
    assert playing.animation_id == idle


def test_every_stored_rotation_is_a_unit_quaternion(sample):
    for animation_id in sample.ids(Animation):
        rotations = sample.load(Animation, animation_id).part_frames[..., 3:]
        assert np.allclose(np.linalg.norm(rotations, axis=-1), 1, atol=1e-5)
