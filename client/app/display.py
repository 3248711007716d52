"""One frame: the world, the selection's bracket, and the interface's windows on top."""

import gc
import logging
import math
from collections.abc import Callable
from contextlib import nullcontext
from functools import cached_property

from PIL import Image

from client.app.bracket import BracketPainter
from client.app.frame_rate import FrameRateDisplay
from client.app.stand_in_place import on_the_plain
from client.game.events import DatsChanged
from client.net import messages as m
from client.panels.interface import Interface
from client.render.model_view import ModelViewRenderer
from client.render.offscreen import clear
from client.render.overlay import Overlay, OverlayImage
from client.render.world import WorldRenderer
from client.session import GameSession
from importer.errors import MissingRecordError
from importer.records.hooks import Hook
from importer.scene.models.actor import Actor
from importer.scene.terrain.flat import FlatLandscape
from importer.widgets import canvas
from importer.widgets.widget import Viewport

log = logging.getLogger("acdream.display")

_UNDRAWN_TYPES = {
    "LayoutDesc", "Font", "StringTable", "LanguageString", "EnumMapper", "DidMapper", "DualDidMapper", "MasterProperty",
    "Wave", "SoundTable", "SpellTable", "SpellComponentTable", "SkillTable", "VitalTable", "ExperienceTable",
}  # fmt: skip
_NOON = 0.5
_PORTAL_FADE_SECONDS = 0.35
_PORTAL_FADE = Image.new("RGBA", (1, 1), (22, 8, 44, 255))


class Display:
    """Draws into whatever frame buffer is bound."""

    def __init__(self, session: GameSession, ui: Interface) -> None:
        self._session = session
        self._ui = ui
        self._overlay = Overlay()
        self._frame_rate = FrameRateDisplay()
        session.game.commands.add(
            "framerate", "Toggle the frame rate display.", lambda _: self._frame_rate.toggle(session.now())
        )
        self._bracket = BracketPainter(ui.factory.assets)
        self._drawn: dict[Viewport, object] = {}
        self._fade_started = -math.inf
        self._is_veiled = False
        #: Hears the hooks that are not visual, such as sounds.
        self.on_other_hook: Callable[[Actor, Hook], None] = lambda actor, hook: None
        session.game.on(DatsChanged, self._on_dats_changed)
        #: Gives a strip to draw below the interface and the world.
        self.footer: Callable[[], OverlayImage] | None = None

    @cached_property
    def world_renderer(self) -> WorldRenderer | None:
        """None if the dats have no world to draw; chat and the panels still work."""
        try:
            renderer = WorldRenderer(self._ui.dats, self._session.world.landscape)
        except MissingRecordError as error:
            log.warning("The world cannot be drawn. %s", error)
            return None
        renderer.on_other_hook(lambda actor, hook: self.on_other_hook(actor, hook))
        return renderer

    def _on_dats_changed(self, event: DatsChanged) -> None:
        self._bracket = BracketPainter(self._ui.factory.assets)
        if not event.types() - _UNDRAWN_TYPES:
            return
        self._drawn, changed = {}, event.ids()
        if vars(self).get("world_renderer") is None:
            vars(self).pop("world_renderer", None)  # The dats may have a world now.
        if plain := vars(self).pop("_plain_renderer", None):
            plain.close()
        for name in "world_renderer", "_model_views":
            if renderer := vars(self).get(name):
                renderer.reload(changed)

    @cached_property
    def _plain_renderer(self) -> WorldRenderer:
        return WorldRenderer(self._ui.dats, FlatLandscape(self._ui.dats))

    @cached_property
    def _model_views(self) -> ModelViewRenderer:
        return ModelViewRenderer(self._ui.dats)

    def draw(
        self, size: tuple[int, int], ui_scale: float, began: float | None = None, *, complete: bool = False
    ) -> None:
        """`began` is as for `WorldRenderer.draw`. A `complete` frame first waits for all in view to load."""
        shield, sprites = self._session.game.shield, []
        footer = [self.footer()] if self.footer else []
        view_size = size[0], size[1] - sum(round(sprite.image.height * ui_scale) for sprite in footer)
        with shield("a panel's 3D view"):
            self._draw_model_views()
        with shield("the picture of the world"):
            sprites = self._draw_world(view_size, size[1], began, complete)
        sprites += [
            OverlayImage(window, window.version, window.image, *window.rect[:2], window.opacity)
            for window in self._ui.windows()
        ]
        sprites += self._frame_rate.count_frame(self._session.now())
        self._overlay.draw(sprites + footer, size, ui_scale)

    def _draw_world(
        self, size: tuple[int, int], frame_height: int, began: float | None, complete: bool
    ) -> list[OverlayImage]:
        world, screen = self._session.world, self._ui.desktop.size
        camera = world.camera() if self._ui.shows_world else None
        if camera is None or (renderer := self.world_renderer) is None:
            clear()
            return []
        game_time, actors = self._session.server_time() or 0.0, world.actors()
        player = world.player.entity
        floor = player.body.ground_z if player and world.lacks_place else None
        if floor is not None:
            renderer = self._plain_renderer
        # The plain may stand in for a lit room.
        is_always_day = floor is not None or self._session.game.options.get(m.Option.ALWAYS_DAY)
        renderer.time_of_day = _NOON if is_always_day else None
        renderer.view_distance = self._ui.settings.view_distance
        renderer.fog = self._session.game.environs.fog
        with nullcontext(camera) if floor is None else on_the_plain(camera, actors, floor) as camera:
            if complete:
                renderer.load(camera, actors, game_time, size[0] / size[1])
            renderer.draw(camera, actors, game_time, (0, 0, *size), frame_height, began)
        bracket = world.bracket(*screen)
        sprites = self._bracket.sprites(bracket, screen) if bracket else []
        # Portal space hides a place that is still loading, then fades.
        was_veiled, self._is_veiled = self._is_veiled, world.in_portal_space or renderer.arriving
        if self._is_veiled:
            self._fade_started = self._session.now()
        elif was_veiled:
            gc.collect()  # Now nobody sees the pause, and it puts off the next.
        opacity = 1 - (self._session.now() - self._fade_started) / _PORTAL_FADE_SECONDS
        if opacity > 0 and (world.in_portal_space or not complete):
            sprites.append(OverlayImage("portal fade", 0, _PORTAL_FADE, 0, 0, opacity, screen))
        return sprites

    def _draw_model_views(self) -> None:
        """The paperdoll and the like. Each is drawn again only when it has changed."""
        drawn, self._drawn = self._drawn, {}
        for view in self._ui.views_3d():
            widget, actors, (width, height) = view.widget, view.actors(), view.rect[2:]
            self._drawn[widget] = scene = actors, width, height, widget.turn, widget.zoom
            if width > 0 and height > 0 and actors and scene != drawn.get(widget):
                picture = self._model_views.picture(actors, (width, height), widget.turn, zoom=widget.zoom)
                widget.set_image(canvas.Sprite(picture))

    def close(self) -> None:
        for name in "world_renderer", "_plain_renderer", "_model_views":
            if renderer := vars(self).pop(name, None):
                renderer.close()
        self._overlay.close()
