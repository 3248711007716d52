"""Animation hooks, physics scripts and particles, judged by their pixels."""

import numpy as np
import pytest
from PIL import Image

from importer.records import hooks
from importer.records.animation import Animation
from importer.records.cell import Static
from importer.records.geometry import Frame
from importer.records.particles import ParticleEmitter, PhysicsScript, ScriptStep
from importer.scene.camera import Camera
from importer.scene.models.actor import Actor
from tests.support.world.toy_world import BLUE, GREEN, MAGENTA, OUTSIDE, RED, SKY

SPOT = (40, 40, 14)
LOOKING_NORTH = Camera.looking_at(OUTSIDE, (40, 30, 14), SPOT)


def standing(model, guid=1, origin=SPOT, **fields):
    return Actor(guid, model, cell=OUTSIDE, origin=origin, **fields)


def sliding(toy, *places, **fields):
    """An animation of one part."""
    part_frames = np.array([[(*place, 1, 0, 0, 0)] for place in places], np.float32)
    return toy.add(0x03, lambda n: Animation(n, part_frames, **fields))


def script(toy, *steps):
    return toy.add(0x33, lambda n: PhysicsScript(n, [ScriptStep(*step) for step in steps]))


def test_a_static_plays_its_default_animation_and_passes_on_its_sounds(toy, screen_of):
    flight = sliding(toy, *[(frame / 2, 0, 0) for frame in range(30)], hooks={2: [hooks.SoundHook(7)]})
    toy.info.statics.append(Static(toy.setup(toy.card(toy.surface(RED), 1), default_animation_id=flight), Frame(SPOT)))
    screen, heard = screen_of(toy), []
    screen.renderer.on_other_hook(lambda actor, hook: heard.append((actor.origin, hook)))
    assert screen.show(LOOKING_NORTH).at(*SPOT) == RED
    assert screen.show(LOOKING_NORTH, after=0.2).at(43, 40, 14) == RED
    assert heard == [(SPOT, hooks.SoundHook(7))]


def test_a_played_script_emits_particles_that_fly_and_die(toy, screen_of):
    spark = toy.card(toy.surface(MAGENTA), 1)
    burst = {"initial_particles": 1, "total_particles": 1, "lifespan": 0.4}
    emitter = toy.add(0x32, lambda n: ParticleEmitter(n, particle_type=12, gfxobj_id=spark, a=(0, 0, 10), **burst))
    effect = script(toy, (0.1, hooks.CreateParticleHook(emitter, offset=Frame((3, 0, 0)))))
    actors = [standing(toy.card(toy.surface(RED)))]
    screen = screen_of(toy).show(LOOKING_NORTH, actors)
    actors[0].pending_hooks.append(hooks.CallScriptHook(effect))
    assert screen.show(LOOKING_NORTH, actors).count(MAGENTA) == 0
    assert screen.show(LOOKING_NORTH, actors, after=0.15).at(43, 40, 14) == MAGENTA
    assert screen.show(LOOKING_NORTH, actors, after=0.2).at(43, 40, 16) == MAGENTA
    assert screen.show(LOOKING_NORTH, actors, after=0.25).count(MAGENTA) == 0


def test_a_default_script_burns_from_the_first_frame_until_it_is_stopped(toy, screen_of):
    puff, smoke = toy.card(toy.surface(MAGENTA), 1), {"lifespan": 0.2, "birthrate": 0.02, "max_particles": 20}
    emitter = toy.add(0x32, lambda n: ParticleEmitter(n, particle_type=2, gfxobj_id=puff, a=(0, 0, 20), **smoke))
    actors = [standing(toy.setup(default_script_id=script(toy, (0, hooks.CreateParticleHook(emitter, handle=5)))))]
    screen = screen_of(toy).show(LOOKING_NORTH, actors)
    assert screen.at(40, 40, 17) == MAGENTA
    actors[0].translucency = 1.0
    actors[0].pending_hooks.append(hooks.NoDrawHook(1))
    assert screen.show(LOOKING_NORTH, actors).count(MAGENTA) > 0, "what is not drawn still burns"
    actors[0].pending_hooks.append(hooks.StopParticleHook(5))
    assert screen.show(LOOKING_NORTH, actors).count(MAGENTA) > 0
    assert screen.show(LOOKING_NORTH, actors, after=0.25).count(MAGENTA) == 0


@pytest.mark.parametrize(
    ("hook", "expected"),
    [
        (hooks.TransparentHook(0.0, 1.0, 0.4), (128, 128, 128)),
        (hooks.TransparentPartHook(0, 1.0, 1.0, 0.0), SKY),
        (hooks.TransparentPartHook(1, 1.0, 1.0, 0.0), RED),
        (hooks.NoDrawHook(1), SKY),
        (hooks.ScaleHook(0.1, 0.1), SKY),
        (hooks.TextureVelocityHook(2.5, 0.0), BLUE),
        ("replace", GREEN),
    ],
)
def test_hooks_change_the_looks(toy, screen_of, hook, expected):
    halves = Image.new("RGBA", (32, 32), BLUE)
    halves.paste(RED, (0, 0, 16, 32))
    actors, other = [standing(toy.setup(toy.card(toy.surface(halves), 4)))], toy.card(toy.surface(GREEN), 4)
    screen = screen_of(toy).show(LOOKING_NORTH, actors)
    actors[0].pending_hooks.append(hooks.ReplaceObjectHook(0, other) if hook == "replace" else hook)
    screen.show(LOOKING_NORTH, actors).show(LOOKING_NORTH, actors, after=0.2)
    assert screen.at(39, 40, 15) == pytest.approx(expected, abs=2)
