"""Loading over time, and memory that stays bounded."""

from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from client.render import gl, gl_objects
from client.render.context import ensure_context
from client.render.jobs import Jobs, LoadingTime
from client.render.spans import Spans
from client.render.textures import TexturePool
from importer.records.cell import LandBlockInfo, Static
from importer.records.geometry import Frame
from importer.records.image import RenderSurface
from importer.scene.camera import Camera
from importer.scene.interiors.portal_visibility import PortalWalk
from importer.scene.models.actor import Actor
from importer.scene.models.materials import Material
from importer.steps import finish
from tests.support.world.toy_world import BLOCK, BLUE, GREEN, OUTSIDE, RED, WHITE


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 30)), max_size=60))
def test_spans_never_overlap_and_all_come_back(moves):
    spans, held = Spans(), []
    for size, which in moves:
        if which < len(held):
            spans.free(held.pop(which))
        held.append(spans.take(size))
        rows = [row for span in held for row in range(span.start, span.stop)]
        assert len(rows) == len(set(rows))
        assert all(row < spans.end for row in rows)
    for span in held:
        spans.free(span)
    assert spans.end == 0


def test_jobs_run_by_priority_a_step_at_a_time_and_can_be_cancelled():
    jobs, done = Jobs(), []

    def job(name):
        for step in range(2):
            done.append(f"{name}{step}")
            yield

    for name, priority in ("far", 2), ("near", 1), ("gone", 3):
        jobs.add(name, priority, job(name))
    jobs.run(1e-9)
    assert done == ["near0"]
    jobs.cancel("gone")
    jobs.set_priority("far", 0)
    jobs.run(1e9)
    assert (done, len(jobs)) == (["near0", "far0", "far1", "near1"], 0)


def test_textures_shrink_when_the_budget_is_in_use_and_make_way_when_idle():
    ensure_context()
    pool = TexturePool(4 << 20)

    def acquire(key, side):
        image = RenderSurface.from_image(0, Image.new("RGBA", (side, side)))
        return finish(pool.acquire(Material(key, image=image)))

    held = [acquire(key, 128) for key in range(60)]
    assert (held[0].page.array.size, held[-1].page.array.size) == (128, 64)
    assert len({(texture.page.number, texture.layer) for texture in held}) == 60
    for texture in held:
        pool.release(texture)
    assert [acquire(key, 256).page.array.size for key in "abcdef"] == [256] * 6
    assert pool.bytes <= 4 << 20
    pool.close()


def test_a_long_walk_and_back_leaves_the_scene_as_it_was(toy, screen_of):
    for north in range(1, 12):
        block, post = BLOCK + north, toy.card(toy.surface((north, 0, 0)))
        toy.land(block)
        statics = [Static(post, Frame((10 * n, 50, 11))) for n in range(north)]
        toy.cell[block << 16 | 0xFFFE] = LandBlockInfo(block << 16 | 0xFFFE, statics=statics)
    screen, tallies = screen_of(toy, view_distance=1), []
    scene = screen.renderer.scene
    for _ in range(3):
        for north in (*range(11), *range(10, -1, -1)):
            camera = Camera.looking_at(OUTSIDE + (north << 16), (95, 82, 12.5), (95, 95, 10))
            screen.show(camera, [Actor(north + 1, 0x02777777, cell=camera.cell)], wait=north % 3 == 0)
        assert (screen.at(95, 100, 12), screen.at(95, 100, 9), screen.at(95, 88, 10)) == (RED, BLUE, GREEN)
        tallies.append(((scene.instances["radius"] > 0).sum(), len(scene.gpu_models), scene.textures.bytes))
    assert tallies[2][0] <= 4 + 1 + 1 + 2, "the house, one actor, and the posts of two blocks"
    assert tallies[2][2] == tallies[0][2]
    assert len(scene.instances) < 80


def test_a_place_loads_by_itself_as_frames_are_drawn(toy, screen_of):
    screen, camera = screen_of(toy), Camera.looking_at(OUTSIDE, (95, 82, 12.5), (95, 95, 10))
    assert screen.renderer.arriving
    assert any(screen.show(camera, wait=False).at(95, 100, 9) == BLUE for _ in range(2000))
    assert any(not screen.show(camera, wait=False).renderer.arriving for _ in range(20))


def test_the_skyline_loads_before_far_scenery(toy, screen_of, monkeypatch):
    for north in range(1, 5):
        toy.land(block := BLOCK + north)
        statics = [Static(toy.card(toy.surface((north, 0, 0))), Frame((10, 50, 11)))]
        toy.cell[block << 16 | 0xFFFE] = LandBlockInfo(block << 16 | 0xFFFE, statics=statics)
    loaded, add = [], Jobs.add

    def noting(key, steps):
        yield from steps
        loaded.append(key)

    monkeypatch.setattr(Jobs, "add", lambda jobs, key, priority, steps: add(jobs, key, priority, noting(key, steps)))
    screen_of(toy).show(Camera.looking_at(OUTSIDE, (95, 82, 12.5), (95, 95, 10)))
    order = [("block", BLOCK), ("terrain", BLOCK + 2), ("terrain", BLOCK + 4), ("block", BLOCK + 1)]
    assert [key for key in loaded if key in order] == order


def test_a_crowd_too_big_for_the_buffers_takes_no_more_draw_calls(toy, screen_of, monkeypatch):
    monkeypatch.setattr("client.render.world._VERTICES", 64)
    models = [toy.card(toy.surface((255, 255, 255 - n % 4))) for n in range(40)]
    crowd = [
        Actor(n + 1, models[n % 40], cell=OUTSIDE, origin=(20 + n % 20 * 2, 60, 12 + n // 20 * 2)) for n in range(200)
    ]
    screen, camera, calls = screen_of(toy), Camera.looking_at(OUTSIDE, (40, 20, 20), (40, 60, 20)), []
    draw = gl.glMultiDrawElements
    monkeypatch.setattr(gl, "glMultiDrawElements", lambda *arguments: calls.append(draw(*arguments)))
    screen.show(camera, crowd)
    assert all(min(screen.at(*actor.origin)) > 250 for actor in crowd)
    assert screen.count(WHITE) > 3000
    assert len(calls) <= 3


def test_the_settings_for_a_real_gpu_draw_the_same(toy, screen_of, monkeypatch):
    monkeypatch.setattr(gl_objects, "is_software", lambda: False)
    screen = screen_of(toy).show(Camera.looking_at(OUTSIDE, (95, 82, 12.5), (95, 95, 10)))
    assert (screen.at(95, 100, 12), screen.at(95, 88, 10)) == (RED, GREEN)


@pytest.mark.parametrize("rate", [60, 10])
def test_loading_has_the_same_share_of_time_at_any_frame_rate_unless_a_frame_is_late(rate):
    loading, starts = LoadingTime(), count(0, 1 / rate)

    def allowed(spent, pause=0.0):
        began = next(starts) + pause
        return loading.at(began, began + spent)

    usual = [allowed(0.005) for _ in range(200)][-1]
    assert usual * rate == pytest.approx(1 / 6)
    assert allowed(0.006) == pytest.approx(usual - 0.001)
    assert allowed(0.05) < 0
    assert allowed(0.005, pause=3.0) == pytest.approx(usual)


def test_a_still_camera_shows_what_loads_without_walking_the_portals_again(toy, screen_of, monkeypatch, tmp_path):
    walks, run = [], PortalWalk.run
    monkeypatch.setattr(PortalWalk, "run", lambda *arguments: walks.append(1) or run(*arguments))
    camera = Camera.looking_at(OUTSIDE, (95, 80, 12), (95, 95, 12))
    dats = toy.open(tmp_path)
    expected, screen = screen_of(dats).show(camera).picture.tobytes(), screen_of(dats)
    monkeypatch.setattr("client.render.world._ARRIVING_SECONDS", 1e-9)
    screen.show(camera, wait=False)
    assert screen.picture.tobytes() != expected
    while screen.renderer._jobs:
        screen.show(camera, wait=False)
    walks.clear()
    assert screen.show(camera, wait=False).picture.tobytes() == expected and not walks
    assert screen.show(Camera.looking_at(OUTSIDE, (95, 110, 12), (95, 95, 12)), wait=False).count(RED) == 0
