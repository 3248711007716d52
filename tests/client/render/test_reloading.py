"""From a mod's saved file to pixels and collision. The judge is a new renderer on the changed dats."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from client.physics.space import Space
from importer.records import bsp, hooks
from importer.records.animation import Animation
from importer.records.binary import encode
from importer.records.cell import Static
from importer.records.geometry import Frame, Sphere
from importer.records.image import PixelFormat, RenderSurface
from importer.records.palette import Palette
from importer.records.particles import ParticleEmitter, PhysicsScript, ScriptStep
from importer.records.region import Region
from importer.scene.camera import Camera
from importer.scene.coordinates import relative_point
from importer.scene.models.actor import Actor
from importer.scene.terrain.landscape import Landscape
from tests.support.dats.mods import modded, write_mod
from tests.support.world.toy_world import BLOCK, BLUE, MAGENTA, OUTSIDE, RED, ROOM, WHITE, RenderTarget, ToyWorld

AT_THE_HOUSE = Camera.looking_at(OUTSIDE, (95, 72, 13), (95, 95, 12))
LAND, INFO = BLOCK << 16 | 0xFFFF, BLOCK << 16 | 0xFFFE
ABSENT_MESH = 0x01000F00


def furnished_toy():
    toy, ids = ToyWorld(), SimpleNamespace()
    ids.surface = toy.surface(WHITE)
    ids.sign = toy.card(ids.surface)
    sign = toy.portal[ids.sign]
    sign.physics_polygons, sign.physics_bsp = sign.polygons, bsp.leaf(sphere=Sphere((0, 0, 0), 2))
    ids.palette = toy.add(0x04, lambda n: Palette(n, [0xFF0000FF] * 256))
    dyed = toy.texture(BLUE)
    image_id = toy.portal[dyed].image_ids[-1]
    toy.portal[image_id] = RenderSurface(image_id, 4, 4, PixelFormat.P8, bytes([9] * 16), ids.palette)
    ids.body = toy.card(toy.surface(dyed))
    ids.animation = toy.add(0x03, lambda n: Animation(n, np.array([[(0, 0, 0, 1, 0, 0, 0)]], np.float32)))
    ids.puff = toy.card(toy.surface(RED), 1)
    smoke = {"particle_type": 1, "gfxobj_id": ids.puff, "lifespan": 99, "initial_particles": 1, "max_particles": 1}
    ids.emitter = toy.add(0x32, lambda n: ParticleEmitter(n, **smoke))
    step = ScriptStep(0, hooks.CreateParticleHook(ids.emitter, offset=Frame((0, 0, 3))))
    ids.creature = toy.setup(ids.body, default_script_id=toy.add(0x33, lambda n: PhysicsScript(n, [step])))
    ids.bystander = toy.setup(toy.card(toy.surface(RED)))
    toy.info.statics += Static(ids.sign, Frame((88, 88, 12))), Static(ABSENT_MESH, Frame((91, 85, 12)))
    return toy, ids


def image_of(toy, texture_id, size):
    image_id = toy.portal[texture_id].image_ids[-1]
    return {image_id: RenderSurface.from_image(image_id, Image.new("RGBA", size, MAGENTA))}


def grown(shape):
    """A GfxObj or CellStruct, twice as tall."""
    corners = shape.vertices.items()
    return replace(shape, vertices={n: v._replace(origin=(*v.origin[:2], v.origin[2] * 2)) for n, v in corners})


def edits(toy, ids):
    def edit(record_id, **fields):
        return {record_id: replace((toy.cell | toy.portal)[record_id], **fields)}

    room, texture = toy.cell[ROOM], toy.portal[ids.surface].texture_id
    shape = toy.portal[room.environment_id].cells[0]
    dusk = replace(toy.day, keyframes=[replace(toy.day.keyframes[0], fog_color=0xFF804000)])
    return {
        "a static's mesh": {ids.sign: grown(toy.portal[ids.sign])},
        "a creature's mesh": {ids.body: grown(toy.portal[ids.body])},
        "a particle's mesh": {ids.puff: grown(toy.portal[ids.puff])},
        "a mesh that was missing": {ABSENT_MESH: replace(toy.portal[ids.sign], id=ABSENT_MESH)},
        "a Setup": edit(ids.creature, part_ids=[ids.sign]),
        "a Surface": edit(ids.surface, texture_id=toy.portal[room.surface_ids[0]].texture_id),
        "a repainted image": image_of(toy, texture, (4, 4)),
        "a resized image": image_of(toy, texture, (64, 8)),
        "the ground's image": image_of(toy, toy.region.texture_merge.textures[0].texture_id, (16, 16)),
        "a palette": {ids.palette: Palette(ids.palette, [0xFFFF00FF] * 256)},
        "an animation": edit(ids.animation, part_frames=np.array([[(2, 0, 0, 1, 0, 0, 0)]], np.float32)),
        "an emitter": edit(ids.emitter, gfxobj_id=ids.sign),
        "a landblock": edit(LAND, heights=bytes([3] * 81)),
        "a landblock's statics": edit(INFO, statics=[Static(ids.sign, Frame((86, 88, 14)))]),
        "a cell": edit(ROOM, surface_ids=[ids.surface, room.surface_ids[1]]),
        "an Environment": edit(
            room.environment_id,
            cells={0: replace(shape, polygons=dict([*shape.polygons.items()][::2]) | {4: shape.polygons[4]})},
        ),
        "the region": edit(Region.ID, sky=replace(toy.region.sky, day_groups=[dusk])),
    }


@pytest.fixture
def modder(tmp_path):
    toy, ids = furnished_toy()
    folder = write_mod(tmp_path / "mod", {})
    with toy.open(tmp_path) as plain, modded(plain, folder) as dats:
        landscape = Landscape(dats)

        def save(records):
            """Makes these the mod's only files. Gives the ids that have changed."""
            for path in list(folder.rglob("*.bin")):
                path.unlink()
            names = {key: f"{'cell/' * (key in toy.cell)}{key:08X}.bin" for key in records}
            write_mod(folder, {names[key]: encode(record) for key, record in records.items()})
            changed, problems = dats.reload()
            assert not problems
            landscape.forget(changed := {record_id for _, record_id in changed})
            return changed

        yield SimpleNamespace(ids=ids, dats=dats, landscape=landscape, save=save, edits=edits(toy, ids))


def cast_of(ids):
    return [
        Actor(1, ids.creature, cell=OUTSIDE, origin=(102, 88, 12), animation_id=ids.animation),
        Actor(2, ids.bystander, cell=OUTSIDE, origin=(99, 84, 11)),
    ]


def settled(screen, actors):
    for _ in range(3):  # A script starts, then its particle's mesh loads.
        screen.show(AT_THE_HOUSE, actors)
    return screen.picture.tobytes()


def usage(scene):
    return len(scene.gpu_models), np.count_nonzero(scene.instances["detail"])


def test_each_kind_of_edit_draws_as_after_a_restart_and_leaves_the_rest_alone(modder, screen_of):
    screen, actors = screen_of(modder.dats, landscape=modder.landscape, view_distance=1), cast_of(modder.ids)
    original, renderer = settled(screen, actors), screen.renderer
    bystander = renderer._actor_renderer.drawn_actors[2].instance
    renderer._particle_meshes.instance(modder.ids.sign)  # These stay loaded once used.
    settled(screen, actors)
    used = usage(renderer.scene)
    for name, records in modder.edits.items():
        renderer.reload(modder.save(records))
        restarted = RenderTarget(modder.dats, view_distance=1)
        expected = settled(restarted, cast_of(modder.ids))
        restarted.close()
        assert settled(screen, actors) == expected != original, name
        renderer.reload(modder.save({}))
        assert settled(screen, actors) == original, name
    assert renderer._actor_renderer.drawn_actors[2].instance is bystander
    assert usage(renderer.scene) == used


def test_a_save_in_the_middle_of_a_load_leaves_nothing_old_or_lost(modder, screen_of):
    screen, actors = screen_of(modder.dats, landscape=modder.landscape, view_distance=1), cast_of(modder.ids)
    original, renderer = settled(screen, actors), screen.renderer
    used, everything = usage(renderer.scene), {}
    for name in "a static's mesh", "a creature's mesh", "a particle's mesh", "a resized image", "a cell":
        everything |= modder.edits[name]
    for steps in range(0, 120, 5):
        renderer.reload(modder.save(everything))
        for _ in range(steps):
            renderer._jobs.run(1e-9)
        renderer.reload(modder.save({}))
        assert (settled(screen, actors), usage(renderer.scene)) == (original, used), steps


def test_collision_follows_a_changed_mesh_and_a_moved_static(modder):
    space = Space(modder.landscape)

    def is_blocked(x, z):
        south, north = (relative_point(OUTSIDE, (x, y, z), 0) for y in (87, 89))
        return bool(space.around(OUTSIDE, (*south, *north)).shapes)

    assert (is_blocked(88, 12), is_blocked(88, 13.7), is_blocked(86, 14)) == (True, False, False)
    space.forget(modder.save(modder.edits["a static's mesh"]))
    assert is_blocked(88, 13.7)
    space.forget(modder.save(modder.edits["a landblock's statics"]))
    assert (is_blocked(88, 12), is_blocked(86, 14), is_blocked(86, 15.7)) == (False, True, False)
