"""Particle emitters and physics scripts."""

import math
from random import Random

import numpy as np
import pytest

from importer.records.hooks import CallScriptHook, SoundHook
from importer.records.particles import ParticleEmitter, PhysicsScript, ScriptStep
from importer.scene import vectors
from importer.scene.animation.particles import Emitter, Path, particle_poses
from importer.scene.animation.physics_scripts import MOST_WAITING, ScriptPlayer
from tests.support.world.toy_world import ToyWorld


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (Path.STILL, (0, 0, 0)),
        (Path.GLOBAL_VELOCITY, (0, 2, 0)),
        (Path.LOCAL_VELOCITY, (2, 0, 0)),
        (Path.GV_GA, (0, 8, 0)),
        (Path.LV_GA_GR, (2, 6, 0)),
        (Path.LV_LA, (8, 0, 0)),
        (Path.SWARM, (3, math.sin(6), 1)),
    ],
)
def test_where_a_particle_is_two_seconds_after_leaving_an_emitter_that_faces_east(path, expected):
    looks = {"lifespan": 4, "final_scale": 3, "final_translucency": 1, "total_particles": 1, "initial_particles": 1}
    emitter = Emitter(
        ParticleEmitter(0, particle_type=path, a=(0, 1, 0), b=(0, 3, 0), c=(1, 1, 1), **looks), (0, 0, 0), 0, Random(1)
    )
    emitter.advance(0, (30_000, 0, 0), vectors.from_heading(90))
    (matrix,), (opacity,) = particle_poses([emitter], 2, (30_000, 0, 0))
    assert matrix[:, 3] == pytest.approx(expected, abs=1e-5)
    assert (np.linalg.norm(matrix[:, 0]), opacity) == pytest.approx((2, 0.5))


@pytest.mark.parametrize(("birthrate", "most", "alive"), [(0.25, 99, 8), (0.25, 3, 3), (0.0, 10**9, 60)])
def test_birthrate_is_the_interval_between_births(birthrate, most, alive):
    emitter = Emitter(ParticleEmitter(0, birthrate=birthrate, max_particles=most, lifespan=2), (0, 0, 0), 0, Random(1))
    emitter.advance(1e6, vectors.ORIGIN, vectors.IDENTITY)
    assert len(emitter.particles) == pytest.approx(alive, abs=1)


def test_a_script_that_calls_itself_twice_over_stays_bounded(tmp_path):
    toy = ToyWorld()
    script = toy.add(
        0x33, lambda n: PhysicsScript(n, [ScriptStep(0, hook) for hook in (SoundHook(1), *[CallScriptHook(n)] * 2)])
    )
    with toy.open(tmp_path) as dats:
        player = ScriptPlayer(dats, Random(1))
        player.call("host", CallScriptHook(script), 0)
        for tick in range(200):
            for host, hook in player.due(tick):
                if isinstance(hook, CallScriptHook):
                    player.call(host, hook, tick)
    assert 0 < sum(len(list(player.due(1e9))) for _ in range(200)) <= MOST_WAITING
