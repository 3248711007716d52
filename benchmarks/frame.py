"""What a frame of the 3D world costs, in a town as heavy as Holtburg with 200 animated people in view.

python -m benchmarks.frame

A frame is the simulation of the world and the drawing of it, from a camera that keeps moving a little. *Python* is the
main thread's CPU time outside OpenGL's draw, clear and flush calls, in which a software driver does its vertex work.
*Alone* is the same frame's triangles, captured from the driver, already transformed, and drawn again in the same order
by one call: depth-tested and opaque, with one mipmapped texture, and no light, fog or stencil. The *bare pose pass* is
the numpy that turns each person's animation frame into a matrix for each of its parts, and nothing else, timed between
frames. The garbage collector runs as it does in play. Figures are medians of CPU time, over all threads, unless they
say otherwise. The profile by stage is of further frames, in which nothing is rasterised.
"""

import ctypes
import math
import pkgutil
import statistics
import time
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace
from unittest.mock import patch

import numpy as np

from benchmarks.support import heavy_town
from benchmarks.support.frames import AFTERNOON, CREATURES, SIZE, SQUARE, FrameTimer, run_in_heavy_town, town
from benchmarks.support.triangles_alone import capture, plain_drawing
from client.render import gl
from importer.scene import vectors
from importer.scene.animation import poses
from importer.scene.camera import Camera

INN = Camera.looking_at(0xA9B40155, (108.0, 34.0, 96.0), (97.0, 36.0, 95.3))
_FRAMES = 60
_STAGES = {
    "the player": ["client.world.player:Player.advance", "client.world.world:World.camera"],
    "the others": ["client.world:remote_movement.advance_all"],
    "portals and terrain": ["client.render.world:WorldRenderer._look"],
    "placing": ["client.render.actors:ActorRenderer.place"],
    "culling": ["client.render:world.instances_in_view", "client.render:world.select_runs"],
    "posing": ["client.render.actors:ActorRenderer.pose"],
    "particles": ["client.render.particle_meshes:ParticleMeshes.arrange_particles"],
    "batching": ["client.render.painter:Painter.arrange"],
    "OpenGL": ["client.render.instances:RenderScene.upload_bones", "client.render.world:WorldRenderer._paint"],
}


def bare_pose_pass(dats, actors):
    """Returns a function that poses the animated actors and gives its milliseconds, and the number of parts."""
    actors = [actor for actor in actors if actor.animation_id]
    bank, ids = poses.AnimationBank(dats), [actor.animation_id for actor in actors]
    frames = np.array([actor.frame for actor in actors])
    roots = np.array([(*actor.origin, *actor.rotation) for actor in actors], np.float32).T.copy()
    counts = bank.lookup(ids, frames).part_counts
    owners, parts = np.arange(len(actors)).repeat(counts), np.concatenate([np.arange(count) for count in counts])
    rest, scales = np.zeros((len(parts), 7), np.float32), np.ones((3, len(parts)), np.float32)

    def pose():
        began = time.thread_time()
        local = bank.sample(bank.lookup(ids, frames), owners, parts, rest)
        np.ascontiguousarray(poses.matrices(poses.compose(roots.take(owners, axis=1), 1.0, local), scales))
        return (time.thread_time() - began) * 1000

    return pose, len(parts)


def swaying(camera, frames):
    """By a centimetre, which keeps the triangles the same, but makes the renderer look again."""
    return [replace(camera, eye=vectors.add(camera.eye, (0.01 * math.sin(n), 0.0, 0.0))) for n in range(frames)]


def view(name, renderer, folk, camera, people):
    """With nothing left to load, for the eye or for collision. `benchmarks.travel` times the frames that load."""
    folk.carry_player(*heavy_town.ARRIVAL)
    folk.gather(people)
    folk.run(0.5)
    body = folk.world.player.entity.body
    folk.world.space.prepare(body.cell, body.point, math.inf)
    renderer.load(camera, folk.frame(), AFTERNOON, SIZE[0] / SIZE[1])
    meter, alone, posing = FrameTimer(renderer, folk), [], []
    pose, parts = bare_pose_pass(folk.world.landscape.dats, folk.world.actors())
    meter.frame(camera)
    corners = capture(lambda: renderer.draw(camera, folk.world.actors(), meter.now, (0, 0, *SIZE)))
    with plain_drawing(corners) as draw_alone:
        for swayed in swaying(camera, _FRAMES):
            meter.frame(swayed)
            posing.append(pose())
            alone.append(draw_alone())
    figures = meter.python, meter.whole, meter.wall, *zip(*alone, strict=True), posing
    python, whole, wall, baseline, baseline_wall, posed = map(statistics.median, figures)
    print(f"{name}, {people} people: {len(corners) // 3:,} triangles, {max(meter.calls):.0f} draw calls")
    against = f", bare pose pass of {parts:,} parts {posed:.2f} ms, ratio {python / posed:.1f}" if people else ""
    print(f"  Python {python:.1f} ms{against}")
    print(
        f"  whole frame {whole:.1f} ms, alone {baseline:.1f} ms, ratio {whole / baseline:.2f}; "
        f"on the clock {wall:.1f} ms and {baseline_wall:.1f} ms"
    )


def profile(renderer, folk, camera):
    meter, spent = FrameTimer(renderer, folk), defaultdict(lambda: defaultdict(float))

    def timed(stage, function):
        def call(*arguments):
            began = time.thread_time()
            result = function(*arguments)
            spent[stage][len(meter.python)] += (time.thread_time() - began) * 1000
            return result

        return call

    with ExitStack() as patches:
        for stage, names in _STAGES.items():
            for name in names:
                owner, attribute = name.rsplit(".", 1)
                patches.enter_context(
                    patch.object(pkgutil.resolve_name(owner), attribute, timed(stage, pkgutil.resolve_name(name)))
                )
        for swayed in swaying(camera, 5 * _FRAMES):
            meter.frame(swayed, rasterise=False)
    stages = ", ".join(f"{stage} {statistics.median(spent[stage].values()):.2f}" for stage in _STAGES)
    print(f"  by stage, of {statistics.median(meter.python):.1f} ms: {stages}")


def views(folder):
    with town(folder) as (renderer, folk):
        print(ctypes.string_at(gl.glGetString(gl.GL_RENDERER)).decode())
        view("square", renderer, folk, SQUARE, CREATURES)
        profile(renderer, folk, SQUARE)
        view("inn", renderer, folk, INN, CREATURES)
        view("square", renderer, folk, SQUARE, 0)
        view("square", renderer, folk, SQUARE, 10 * CREATURES)


if __name__ == "__main__":
    run_in_heavy_town(views)
