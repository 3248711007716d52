"""Frames, meshes, poses, light, particles and glTF."""

import json
import math
import struct
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from importer.errors import MissingRecordError
from importer.records.animation import Animation
from importer.records.gfxobj import DegradeInfo, DegradeLevel, GfxObj
from importer.records.hooks import CallScriptHook, SoundHook
from importer.records.mesh import Polygon, Sides, Vertex
from importer.records.particles import ParticleEmitter, PhysicsScript, ScriptStep
from importer.records.region import Region
from importer.records.setup import Setup
from importer.records.sky import DayGroup, Sky, SkyKeyframe, SkyObject, SkyReplacement
from importer.scene import vectors
from importer.scene.animation import poses
from importer.scene.animation.particles import Emitter, Path, particle_poses
from importer.scene.animation.physics_scripts import MOST_WAITING, ScriptPlayer
from importer.scene.camera import Camera
from importer.scene.gltf import model_to_glb
from importer.scene.lighting import daylight
from importer.scene.lighting.lamps import Lamp, light_on_vertices
from importer.scene.models.meshes import build_mesh, detail_levels
from importer.scene.models.parts import posed_parts, rest_parts
from tests.support.scenes import Toy

POINTS = st.tuples(*[st.floats(-100, 100)] * 3)
ANGLES = st.floats(0, 359.9), st.floats(-89, 89)


def test_heading_runs_clockwise_from_north():
    east = vectors.from_heading(90)
    assert east == pytest.approx((0.5**0.5, 0, 0, -(0.5**0.5)))
    assert vectors.rotate(east, vectors.FORWARD) == pytest.approx((1, 0, 0))
    assert vectors.heading_of(tuple(-part for part in east)) == pytest.approx(90)


@given(POINTS, *ANGLES, st.floats(0, 1280), st.floats(0, 720), st.floats(0.5, 500))
def test_a_pixels_ray_projects_back_to_it(eye, heading, pitch, x, y, distance):
    camera = Camera(1, eye, vectors.from_heading(heading, pitch))
    ray = camera.unproject(x, y, 1280, 720)
    assert camera.project(vectors.add(eye, vectors.scaled(ray, distance)), 1280, 720)[:2] == pytest.approx(
        (x, y), abs=1e-4
    )
    assert camera.project(vectors.subtract(eye, ray), 1280, 720) is None


def test_polygons_become_fans_with_each_side_facing_its_own_way():
    ring = {n: Vertex((math.cos(n), math.sin(n), 0), uvs=((0, 0), (n, 3))) for n in range(5)}
    polygons = [
        Polygon(range(5), 0, [0] * 5, Sides.SEPARATE, 1, [1] * 5),
        Polygon(range(3), 2, sides=Sides.BOTH),
        Polygon(range(3), -1),
        Polygon((0, 1, 99), 3),
    ]
    patches = build_mesh(ring, dict(enumerate(polygons))).patches
    assert [(p.surface, p.has_uvs, p.wraps, len(p.indices) // 3) for p in patches] == [
        (0, True, False, 3), (1, True, True, 3), (2, False, False, 2),
    ]  # fmt: skip
    for patch, ups in zip(patches, ([1, 1, 1], [-1, -1, -1], [1, -1]), strict=True):
        a, b, c = patch.vertices[patch.indices.reshape(-1, 3).T]
        assert np.sign(np.cross((b - a)[:, :3], (c - a)[:, :3])[:, 2]).tolist() == a[:, 5].round().tolist() == ups


def test_an_editors_marker_has_no_level_to_draw(tmp_path):
    toy = Toy()
    table = toy.add(0x11, lambda n: DegradeInfo(n, [DegradeLevel(0x01000001), DegradeLevel(0, max_distance=1e9)]))
    with toy.open(tmp_path) as dats:
        assert detail_levels(dats, GfxObj(1, degrade_id=table)) == []


def test_the_crowds_pass_agrees_with_posing_one_part_at_a_time(conformance):
    bank, dice = poses.AnimationBank(conformance), Random(1)
    for setup in (conformance.load(Setup, n) for n in conformance.ids(Setup)):
        for animation_id in (0, 0x03777777, *conformance.ids(Animation)):
            frame, scale, rest = dice.uniform(-1, 9), dice.uniform(0.5, 2), rest_parts(setup)
            origin, turn = (5.0, -6.0, 7.0), vectors.from_heading(dice.uniform(0, 360), 20)
            playing, numbers = bank.playing([animation_id], np.array([frame])), np.arange(len(rest))
            local = bank.sample(playing, numbers * 0, numbers, poses.frames_of(rest))
            placed = poses.compose(np.array([[*origin, *turn]] * len(rest)).T, scale, local)
            matrices = poses.matrices(placed, np.array([part.scale for part in rest]).T * scale)
            for matrix, part in zip(matrices, posed_parts(conformance, setup, 101, animation_id, frame), strict=True):
                part = part.within(origin, turn, scale)
                expected = vectors.to_parent(part.origin, part.rotation, tuple(np.multiply(part.scale, (1, 2, 3))))
                assert matrix @ (1, 2, 3, 1) == pytest.approx(expected, abs=1e-3)


def test_light_and_sky_move_between_keyframes_and_wrap_at_midnight():
    dawn = SkyKeyframe(0.0, 0.0, 90, 0, fog_end=400, replacements=[SkyReplacement(0, 2, transparency=0)])
    noon = SkyKeyframe(0.5, 1.0, 90, 60, fog_end=2400, replacements=[SkyReplacement(0, 3, transparency=50)])
    group = DayGroup(objects=[SkyObject(0.0, 0.5, 0, 180, gfxobj_id=1)], keyframes=[dawn, noon])
    region = Region(sky=Sky(day_groups=[group]))
    light, (sun,) = daylight.sky_at(region, 7620 * 0.25 - 3600)
    assert light.sun == pytest.approx((0.5 * math.cos(math.pi / 6), 0, 0.25))
    assert (light.fog_end, light.object_ambient[0]) == pytest.approx((1400, 0.5))
    assert (sun.gfxobj_id, sun.opacity) == (2, 0.75)
    assert vectors.rotate(sun.rotation, vectors.RIGHT) == pytest.approx(vectors.UP), "it rose in the east"
    evening, bodies = daylight.sky_at(region, daylight.game_time_at(region.time, 0.875))
    assert (evening.fog_end, bodies) == (pytest.approx(900), [])


def test_a_lamp_lights_what_faces_it_within_its_range():
    lamp, positions = Lamp((0, 0, 0), (1, 0.5, 0), 2.0, 4.0), np.array([(0, 0, -2), (0, 0, 2), (0, 0, -5)], np.float32)
    lit = light_on_vertices([lamp], positions, np.array([vectors.UP] * 3, np.float32))
    assert lit == pytest.approx(np.array([(0.25, 0.125, 0), (0, 0, 0), (0, 0, 0)]), abs=1e-5)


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
    toy = Toy()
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


def test_gltf_holds_every_part_and_triangle(conformance):
    for setup in (conformance.load(Setup, n) for n in conformance.ids(Setup)):
        data = model_to_glb(conformance, setup.id)
        magic, version, length, text_length, _ = struct.unpack_from("<4s3I4s", data)
        assert (magic, version, length) == (b"glTF", 2, len(data))
        document = json.loads(data[20 : 20 + text_length])
        nodes = [document["nodes"][n] for n in document["nodes"][-1]["children"]]
        for node, part in zip(nodes, rest_parts(setup), strict=True):
            assert (node["translation"], node["scale"]) == (list(part.origin), list(part.scale))
            primitives = document["meshes"][node["mesh"]]["primitives"]
            polygons = conformance.load(GfxObj, part.gfxobj_id).polygons.values()
            triangles = sum((len(p.vertex_ids) - 2) * (1 if p.sides == Sides.FRONT else 2) for p in polygons)
            assert sum(document["accessors"][p["indices"]]["count"] for p in primitives) == 3 * triangles
    with pytest.raises(MissingRecordError, match="0x02777777"):
        model_to_glb(conformance, 0x02777777)
