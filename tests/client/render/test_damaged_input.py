"""Senseless records and messages, met by the simulation and the renderer together."""

import math

import pytest

from client.net import messages as m
from tests.support.world.absurd_values import AbsurdDats, tour


def assert_sane(scene):
    reported = [message.position for message in scene.taken((m.MoveToState, m.AutonomousPosition))]
    numbers = [number for place in (*reported, *scene.world.actors()) for number in (*place.origin, *place.rotation)]
    assert all(map(math.isfinite, numbers))


@pytest.mark.parametrize("kind", ["Setup", "GfxObj", "Animation", "MotionTable", "EnvCell", "Environment", "Region"])
def test_absurd_numbers_in_records_spoil_no_body(kind):
    with AbsurdDats(1, 0.8, kind) as dats:
        for seed in 1, 3:
            assert_sane(tour(dats, seed, rounds=4))


@pytest.mark.parametrize("seed", [1026, 1028])
def test_a_world_of_damaged_records_still_draws(seed, screen_of, caplog):
    with AbsurdDats(seed, 0.3) as dats:
        assert_sane(tour(dats, seed, screen_of(dats, view_distance=1), rounds=3))
    lines = [record.getMessage() for record in caplog.records]
    assert len(lines) == len(set(lines)), "each fault is logged once"


def test_a_server_that_talks_nonsense_spoils_no_body(sample, screen_of, caplog):
    screen = screen_of(sample, view_distance=1)
    for seed in range(8):
        assert_sane(tour(sample, seed, screen if seed == 0 else None, nonsense=6))
    assert not [record for record in caplog.records if record.exc_info]
