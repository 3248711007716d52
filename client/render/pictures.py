"""Pictures of places, drawn without a window."""

from collections.abc import Sequence
from contextlib import closing

from PIL import Image

from client.render.offscreen import Offscreen, smoothed_size
from client.render.world import DEFAULT_VIEW_DISTANCE, WorldRenderer
from importer.dat import DatSet
from importer.scene.camera import Camera
from importer.scene.lighting.daylight import game_time_at
from importer.scene.models.actor import Actor
from importer.scene.terrain.landscape import Landscape


def render_place(
    dats: DatSet,
    camera: Camera,
    size: tuple[int, int] = (1280, 720),
    time_of_day: float = 0.45,
    actors: Sequence[Actor] = (),
    view_distance: int = DEFAULT_VIEW_DISTANCE,
) -> Image.Image:
    """What a camera sees at a fraction of the day, 0 being midnight."""
    landscape = Landscape(dats)
    with closing(WorldRenderer(dats, landscape, view_distance)) as renderer:
        return snapshot(renderer, camera, actors, game_time_at(landscape.region.time, time_of_day), size)


def snapshot(
    renderer: WorldRenderer, camera: Camera, actors: Sequence[Actor], game_time: float, size: tuple[int, int]
) -> Image.Image:
    """A fully loaded view with smoothed edges, from a renderer that can be used again."""
    with closing(Offscreen(*smoothed_size(size))) as target:
        renderer.load(camera, actors, game_time, size[0] / size[1])
        with target.bound():
            renderer.draw(camera, actors, game_time, (0, 0, *target.size))
        return target.read().reduce(target.size[0] // size[0])
