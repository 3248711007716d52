"""Draws the 3D world. docs/world.md tells how."""

import math
import time
from collections.abc import Callable, Iterable, Sequence, Set
from functools import lru_cache, partial

import numpy as np

from client.render import gl
from client.render.actors import ActorRenderer
from client.render.context import ensure_context
from client.render.culling import Pass, instances_in_view, select_runs
from client.render.effects import Effects
from client.render.gl_objects import is_software
from client.render.ground import TerrainRenderer
from client.render.instances import RenderScene, pack_light
from client.render.jobs import Jobs, LoadingTime
from client.render.offscreen import clear
from client.render.openings import LAND, OPEN, Openings, everywhere, only_where
from client.render.painter import Painter, begin_frame, set_blending
from client.render.particle_meshes import ParticleMeshes
from client.render.sky import SkyRenderer
from client.render.streaming import DOORWAY_RANGE, LandblockStreamer
from client.render.view import Box, ViewBlock
from importer.dat import DatSet
from importer.records.hooks import Hook
from importer.scene.camera import Camera, ViewportRect
from importer.scene.coordinates import BLOCK_SIZE, blocks_apart
from importer.scene.interiors.portal_visibility import PortalWalk, Visibility, Window, whole_view
from importer.scene.lighting.daylight import FogOverride, Lighting, game_time_at, sky_at
from importer.scene.lighting.lamps import light_at
from importer.scene.models.actor import Actor
from importer.scene.models.models import Models
from importer.scene.terrain.landscape import Landscape
from importer.scene.vectors import ORIGIN, Vec3

#: In landblocks of 192 m, each way from the viewer's.
DEFAULT_VIEW_DISTANCE = 4
VIEW_DISTANCES = range(1, 13)

# A software rasteriser's textures take up the process's own memory.
_TEXTURE_BYTES, _SOFTWARE_TEXTURE_BYTES = 256 << 20, 64 << 20
_VERTICES = 640_000
# After a teleport there is little to show until the place has loaded.
_ARRIVING_SECONDS = 0.15
_LONGEST_ARRIVAL_FRAMES = 16
# A modder would sooner have a few slow frames than wait for a saved file to show.
_RELOADING_SECONDS, _LONGEST_RELOAD_FRAMES = 0.3, 8
_LONGEST_STEP = 0.25
_SKY_TICK = 0.25  # seconds, in which the sun moves a fifth of a pixel
_RELIT_PER_FRAME = 12
_ROOM_REACH = DOORWAY_RANGE + 40
_DUNGEON_AMBIENT: Vec3 = (0.2, 0.2, 0.2)


class WorldRenderer:
    def __init__(
        self, dats: DatSet, landscape: Landscape | None = None, view_distance: int = DEFAULT_VIEW_DISTANCE
    ) -> None:
        """Pass the simulation's `landscape` so that blocks are read only once. `view_distance` may change any time."""
        ensure_context()
        self.view_distance = view_distance
        self.fog: FogOverride | None = None
        #: Holds the sky and the light at this fraction of a day, while all else moves on.
        self.time_of_day: float | None = None
        self._landscape = landscape or Landscape(dats)
        models = self._models = Models(dats)
        self._jobs = Jobs()
        self.scene = RenderScene(_SOFTWARE_TEXTURE_BYTES if is_software() else _TEXTURE_BYTES, _VERTICES)
        self._painter, self._openings, self._view = Painter(self.scene), Openings(), ViewBlock()
        self._painter.prepare_all()
        self._ground = TerrainRenderer(models.materials, self._landscape.region.texture_merge)
        self._particle_meshes = ParticleMeshes(self.scene, models, self._jobs, self._painter)
        self._sky = SkyRenderer(self.scene, self._particle_meshes, self._painter)
        self._streamer = LandblockStreamer(self._landscape, models, self.scene, self._ground, self._jobs)
        self._actor_renderer = ActorRenderer(self.scene, models, self._jobs)
        self._effects = Effects(dats, self.scene, self._actor_renderer)
        self._sky_at = lru_cache(1)(partial(sky_at, self._landscape.region))
        self._game_time: float | None = None
        self._next_to_relight = 0
        self._loading_time = LoadingTime()
        self._arrival_frames = _LONGEST_ARRIVAL_FRAMES
        self._reloading_frames = 0
        self._looked_with: tuple[Camera, float, int] | None = None
        #: What the last frame could see.
        self.visibility = Visibility()

    @property
    def arriving(self) -> bool:
        """True from a teleport until the place has loaded, or a few seconds have passed. Frames are slow meanwhile."""
        return self._arrival_frames > 0

    @property
    def loading(self) -> bool:
        """Whether anything near the camera has yet to load."""
        return bool(self._jobs)

    @property
    def reloading(self) -> bool:
        """True from `reload` until what changed has loaded, or a few slow frames have passed."""
        return self._reloading_frames > 0

    def reload(self, changed: Set[int]) -> None:
        """Takes in changed records, once the landscape has forgotten them. What does not use them is left alone."""
        images = self._models.materials.repainted(changed)
        self.scene.textures.repaint(images)
        self._ground.repaint(images)
        self._sky_at = lru_cache(1)(partial(sky_at, self._landscape.region))
        changed = changed - images.keys()
        self._models.forget(changed)
        self.scene.gpu_models.forget(changed)
        for part in self._streamer, self._actor_renderer, self._particle_meshes, self._effects:
            part.reload_changed(changed)
        self._reloading_frames = _LONGEST_RELOAD_FRAMES

    def on_other_hook(self, callback: Callable[[Actor, Hook], None]) -> None:
        """Registers a callback for non-visual hooks, such as the sounds of scripts and of animated statics."""
        self._effects.on_other_hook = callback

    @np.errstate(all="ignore")
    def load(self, camera: Camera, actors: Sequence[Actor], game_time: float, aspect: float) -> None:
        """Wait until everything that this view shows is loaded, as for a still picture."""
        self._prepare(camera, actors, game_time, aspect)
        while self._jobs:
            self._jobs.run(math.inf)
            self._prepare(camera, actors, game_time, aspect)
        self._arrival_frames = 0

    @np.errstate(all="ignore")  # Nonsense numbers from a server or a damaged record just draw nothing.
    def draw(
        self,
        camera: Camera,
        actors: Iterable[Actor],
        game_time: float,
        viewport: ViewportRect | tuple[int, int, int, int],
        frame_height: int | None = None,
        began: float | None = None,
    ) -> None:
        """Load a little, then draw what is loaded into the bound frame buffer, which needs a stencil.

        `game_time` is the server's clock. `frame_height` is needed only if the viewport stops short of the bottom.
        `began` is `time.perf_counter()` when the caller started on this frame; a frame that runs late loads less.
        """
        x, y, width, height = viewport
        if width <= 0 or height <= 0:
            return
        began = began or time.perf_counter()
        self._follow(camera)
        self._jobs.run(self._seconds_to_load(began))
        light = self._prepare(camera, actors, game_time, width / height)
        self._arrival_frames = self._arrival_frames - 1 if self.arriving and self._jobs else 0
        self._reloading_frames = self._reloading_frames - 1 if self.reloading and self._jobs else 0
        box = x, (frame_height or y + height) - y - height, width, height
        gl.glViewport(*box)
        self.scene.upload_bones()
        begin_frame()
        self._paint(camera, light, box)

    def _seconds_to_load(self, began: float) -> float:
        if self.arriving:
            return _ARRIVING_SECONDS
        return _RELOADING_SECONDS if self.reloading else self._loading_time.at(began, time.perf_counter())

    @property
    def _blocks_in_view(self) -> int:
        return min(max(self.view_distance, VIEW_DISTANCES[0]), VIEW_DISTANCES[-1])

    def _follow(self, camera: Camera) -> None:
        if blocks_apart(camera.cell >> 16, self.scene.anchor) > 1:
            self._arrival_frames = _LONGEST_ARRIVAL_FRAMES
        self.scene.move_anchor(camera.cell >> 16)
        self._streamer.follow(camera, self._blocks_in_view)

    def _prepare(self, camera: Camera, actors: Iterable[Actor], game_time: float, aspect: float) -> Lighting:
        scene, streamer = self.scene, self._streamer
        seconds = 0.0 if self._game_time is None else min(max(0.0, game_time - self._game_time), _LONGEST_STEP)
        self._game_time = game_time
        self._follow(camera)
        visibility = self._look(camera, aspect)

        for static in streamer.animated_statics.values():
            static.advance(seconds)
        everyone = [*actors, *(static.actor for static in streamer.animated_statics.values())]
        self._effects.advance(seconds, self._actor_renderer.place(everyone, streamer.zones, camera.eye))
        self._relight()
        view = instances_in_view(scene, camera, whole_view(camera, aspect), visibility, streamer.zones)
        self._actor_renderer.pose(view.passes)
        self._particle_meshes.arrange_particles(self._effects.emitters_in_view(view), self._effects.now, camera)

        if self.time_of_day is not None:
            game_time = game_time_at(self._landscape.region.time, self.time_of_day)
        light, states = self._sky_at(game_time - game_time % _SKY_TICK)
        light = _fog_within(light, self._blocks_in_view * BLOCK_SIZE)
        if fog := self.fog:
            light = fog.apply(light)
            states = [state._replace(opacity=state.opacity * (1 - fog.share)) for state in states if fog.share < 1]
        self._sky.arrange(states if visibility.outdoors else (), camera)
        room = streamer.rooms.get(camera.cell)
        underground = room is not None and not room.record.seen_outside
        light = Lighting() if underground and not visibility.outdoors else light
        room_ambient = _DUNGEON_AMBIENT if underground else light.object_ambient
        self._view.set(camera, aspect, light, room_ambient, self._effects.now)
        self._painter.arrange(select_runs(scene, camera, view))
        return light

    def _look(self, camera: Camera, aspect: float) -> Visibility:
        """Finds the rooms and the terrain in view. They stay the same until the camera moves or something loads."""
        if (looked_with := (camera, aspect, self._jobs.revision)) != self._looked_with:
            self._looked_with, streamer = looked_with, self._streamer
            self.visibility = PortalWalk(camera, aspect, streamer.rooms.get).run(streamer.near_doorways(camera))
            streamer.prioritise(self.visibility.missing)
            if self.visibility.outdoors:
                self._ground.arrange(camera, self.visibility.outdoors, _ROOM_REACH)
        return self.visibility

    def _relight(self) -> None:
        """Recomputes lamp light for a few indoor actors each frame, in rotation, and for new actors at once."""
        lamps = self._streamer.lamps
        indoors = [(drawn, cell) for drawn, cell in self._actor_renderer.indoors if cell in lamps]
        self._next_to_relight = 0 if self._next_to_relight >= len(indoors) else self._next_to_relight
        turn = range(self._next_to_relight, self._next_to_relight + _RELIT_PER_FRAME)
        self._next_to_relight = turn.stop
        for number, (drawn, cell) in enumerate(indoors):
            actor = drawn.actor
            if drawn.lit_at is None or (number in turn and drawn.lit_at != actor.origin):
                x, y, z = drawn.lit_at = actor.origin
                drawn.light = pack_light(light_at(lamps[cell], (x, y, z + drawn.setup.height / 2)))
                self._actor_renderer.refresh(drawn)

    def _paint(self, camera: Camera, light: Lighting, box: Box) -> None:
        painter, visibility, anchor = self._painter, self.visibility, self.scene.anchor
        everywhere()
        in_the_open = visibility.outdoors and not visibility.inner
        # The stencil test rejects fragments after rasterisation; the scissor box keeps them from being rasterised.
        outdoors = (
            _pixels_of(visibility.outdoors, whole_view(camera, box[2] / box[3]), box) if visibility.outdoors else box
        )
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glScissor(*box)
        clear((*(light.fog_colour if in_the_open else ORIGIN), 1.0), stencil=OPEN if in_the_open else 0)
        if visibility.inner:
            painter.draw(Pass.INNER_ROOMS)
        if visibility.outdoors:
            if visibility.exits:
                self._openings.cut(visibility.exits, anchor, from_within=True)
            gl.glScissor(*outdoors)
            only_where(OPEN, mark=LAND)
            self._ground.draw(near=True)
            if visibility.doorways:
                self._openings.cut(visibility.doorways, anchor, from_within=False)
                painter.draw(Pass.OUTER_ROOMS)
            if in_the_open:
                everywhere()
            else:
                only_where(OPEN)
            painter.draw(Pass.OUTDOORS)
            # Far land can neither hide a doorway nor run through a room, so it is drawn after its occluders.
            only_where(OPEN, absent=LAND)
            self._ground.draw(near=False)
            gl.glScissor(*box)
        gl.glFlush()  # A software driver can now fill these pixels while it works on the crowd's vertices.
        everywhere()
        painter.draw(Pass.LOOSE)
        set_blending(True)
        if visibility.outdoors:
            # The sky is drawn after its occluders, so that the depth test rejects most of it.
            gl.glScissor(*outdoors)
            only_where(OPEN, absent=LAND)
            gl.glDepthRange(1.0, 1.0)
            self._sky.draw_behind()
            gl.glDepthRange(0.0, 1.0)
            everywhere()
        gl.glDisable(gl.GL_SCISSOR_TEST)
        painter.draw(Pass.SEE_THROUGH)
        self._particle_meshes.draw_particles()
        gl.glDisable(gl.GL_DEPTH_TEST)
        if not visibility.inner:
            self._sky.draw_in_front()
        set_blending(False)

    def close(self) -> None:
        self._jobs.clear()
        for owned in (self._ground, self._view, self._openings, self._painter, self.scene):
            owned.close()


def _pixels_of(window: Window, whole: Window, box: Box) -> Box:
    """The part of a viewport that a window covers, with a pixel to spare."""
    x, y, width, height = box
    left, right = ((edge / whole[2] + 1) / 2 * width for edge in window[::2])
    bottom, top = ((edge / whole[3] + 1) / 2 * height for edge in window[1::2])
    first_x, first_y = int(max(0, left - 1)), int(max(0, bottom - 1))
    return x + first_x, y + first_y, int(min(width, right + 2)) - first_x, int(min(height, top + 2)) - first_y


def _fog_within(light: Lighting, distance: float) -> Lighting:
    """Shortens the fog range, so that fog hides the edge of the loaded terrain."""
    return light._replace(fog_start=min(light.fog_start, distance / 2), fog_end=min(light.fog_end, distance))
