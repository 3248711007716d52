"""The radar: who is near, with the player's heading upwards; the coordinates; and the button that locks the windows."""

from math import cos, hypot, radians, sin
from typing import NamedTuple

from PIL import Image, ImageDraw

from client.game.game import Game
from client.game.objects import GameObject
from client.net import messages as m
from client.panels.controller import Controller, Needed
from client.panels.places import Mounted
from client.world.world import World, WorldPosition
from importer.scene.coordinates import format_map_coordinates, is_indoors
from importer.widgets import Widget
from importer.widgets.button import Button
from importer.widgets.canvas import Sprite
from importer.widgets.events import Pointer
from importer.widgets.handles import Dragbar, Resizebar
from importer.widgets.text import Text

_RADIUS, _CENTRE, _CENTRE_X, _CENTRE_Y = 0x1000002D, 0x1000002E, 0x1000002F, 0x10000030
_LOCKED, _UNLOCKED = 0x10000063, 0x10000064
# North, east, south and west.
_COMPASS = tuple(Needed(0x10000040 + quarter, Widget) for quarter in range(4))

_OUTDOOR_RANGE, _INDOOR_RANGE = 75.0, 25.0
_OTHER_STOREY, _DIMMED = 5.0, 0.65
_SWEEP_SECONDS = 0.04
# Every so many blips add as long again between sweeps, so that a crowd costs no more a second.
_CROWD = 40
_CLICK_PIXELS = 6
_SHOWN = m.RadarBehavior.MOVING, m.RadarBehavior.ATTACKING, m.RadarBehavior.ALWAYS

Color = tuple[int, ...]
_COLORS: dict[int, Color] = {
    m.RadarColor.BLUE: (64, 168, 255),
    m.RadarColor.GOLD: (255, 171, 0),
    m.RadarColor.WHITE: (255, 255, 255),
    m.RadarColor.PURPLE: (191, 99, 255),
    m.RadarColor.RED: (255, 64, 99),
    m.RadarColor.PINK: (255, 168, 191),
    m.RadarColor.GREEN: (0, 128, 64),
    m.RadarColor.YELLOW: (255, 255, 128),
    m.RadarColor.CYAN: (0, 255, 255),
    m.RadarColor.BRIGHT_GREEN: (0, 255, 0),
}
# Where the server names no colour, the first of these flags decides.
_COLORS_BY_FLAG = {
    m.ObjectFlag.PORTAL: m.RadarColor.PURPLE,
    m.ObjectFlag.VENDOR: m.RadarColor.YELLOW,
    m.ObjectFlag.PLAYER_KILLER: m.RadarColor.RED,
    m.ObjectFlag.PK_LITE: m.RadarColor.PINK,
}
# Rows of a 3 by 3 picture.
_PLUS, _BOX, _POINTING_UP, _POINTING_DOWN = ".#. ### .#.", "### #.# ###", "... .#. ###", "### .#. ..."


class Blip(NamedTuple):
    guid: int
    x: int
    y: int
    color: Color
    shape: str = _PLUS


class Radar(Controller):
    name = "radar"
    places = (Mounted(0x100006D2),)
    also_needs = _COMPASS

    disc = Needed(0x1000003F, Widget)
    coordinates = Needed(0x1000003E, Text)
    lock = Needed(0x10000619, Button)

    def bind(self) -> None:
        centre = self.root.get(_CENTRE, {})
        self.centre = centre.get(_CENTRE_X, self.disc.width // 2), centre.get(_CENTRE_Y, self.disc.height // 2)
        self.radius = self.root.get(_RADIUS, 50)
        self.compass = [need.find(self) for need in _COMPASS]
        self.blips: list[Blip] = []
        face = self.disc.image
        self._face = self.ui.factory.assets.sprite(face).image if face and isinstance(face, int) else None
        self._drawn: tuple[list[Blip], int | None] | None = None
        self._next_sweep = 0.0
        self.disc.on_press = self._press
        self.on_click(self.lock, lambda: self.game.options.set(m.Option.LOCK_UI, not self._locked))
        self._locked = False
        self.lock.set_state(_UNLOCKED)
        self.lock.tooltip = "Lock or unlock the windows"

    def update(self, now: float) -> None:
        if self._locked != self.game.options.get(m.Option.LOCK_UI):
            self._toggle_lock()
        world = self.ui.world
        if now < self._next_sweep or world is None or (position := world.position) is None:
            return
        self._next_sweep = now + _SWEEP_SECONDS * (1 + len(self.blips) / _CROWD)
        self.coordinates.visible = not is_indoors(position.cell)
        self.coordinates.text = format_map_coordinates(position.cell, position.origin)
        self._turn_compass(position.heading)
        self.blips = [] if self.game.environs.is_radar_blank else self._sweep(world, position)
        if self._drawn != (self.blips, self.game.selected):
            self._drawn = self.blips, self.game.selected
            self._draw()

    def _turn_compass(self, heading: float) -> None:
        for quarter, letter in enumerate(self.compass):
            x, y, width, height = letter.element.rect
            reach = hypot(x + width / 2 - self.centre[0], y + height / 2 - self.centre[1])
            angle = radians(90 * quarter - heading)
            x, y = self.centre[0] + reach * sin(angle), self.centre[1] - reach * cos(angle)
            letter.move(round(x - width / 2), round(y - height / 2))

    def _sweep(self, world: World, position: WorldPosition) -> list[Blip]:
        reach = _INDOOR_RANGE if is_indoors(position.cell) else _OUTDOOR_RANGE
        across, ahead = (turn(radians(position.heading)) * self.radius / reach for turn in (cos, sin))
        blips = []
        for guid, east, north, up in world.offsets(reach - 1):
            obj = self.game.objects.get(guid)
            if obj and obj.desc.radar_behavior in _SHOWN:
                color, shape = _look(self.game, obj)
                if abs(up) >= _OTHER_STOREY:
                    color = tuple(int(channel * _DIMMED) for channel in color)
                x, y = east * across - north * ahead, east * ahead + north * across
                blips.append(Blip(guid, round(self.centre[0] + x), round(self.centre[1] - y), color, shape))
        return blips

    def _draw(self) -> None:
        picture = self._face.copy() if self._face else Image.new("RGBA", (self.disc.width, self.disc.height))
        pen = ImageDraw.Draw(picture)
        for guid, x, y, color, shape in *self.blips, Blip(0, *self.centre, _COLORS[m.RadarColor.BRIGHT_GREEN]):
            pen.point([(x + n % 4 - 1, y + n // 4 - 1) for n, mark in enumerate(shape) if mark == "#"], color)
            if guid == self.game.selected:
                pen.rectangle((x - 3, y - 3, x + 3, y + 3), outline=color)
        self.disc.set_image(Sprite(picture), self.disc.draw_mode)

    def _guid_at(self, pointer: Pointer) -> int:
        x, y = self.disc.local(pointer)
        distance, guid = min(((hypot(blip.x - x, blip.y - y), blip.guid) for blip in self.blips), default=(0.0, 0))
        return guid if distance <= _CLICK_PIXELS else 0

    def _press(self, pointer: Pointer) -> None:
        if guid := self._guid_at(pointer):
            self.ui.interaction.press(guid, pointer._replace(clicks=1))

    def name_at(self, pointer: Pointer) -> str:
        obj = self.game.objects.get(self._guid_at(pointer))
        return obj.name if obj else ""

    def _toggle_lock(self) -> None:
        """Each border piece has an inert twin in the same place, stored hidden, except a floating chat window's."""
        self._locked = locked = not self._locked
        self.lock.set_state(_LOCKED if locked else _UNLOCKED)
        for window in self.ui.desktop.windows:
            pieces = window.root.children
            handles = [piece for piece in pieces if isinstance(piece, Dragbar | Resizebar)]
            places = {handle.rect for handle in handles}
            twinned = {piece.rect for piece in pieces if piece not in handles}
            for piece in pieces:
                if isinstance(piece, Resizebar) and piece.rect not in twinned:
                    piece.locked = locked
                elif piece.rect in places:
                    piece.visible = locked != (piece in handles)


def _look(game: Game, obj: GameObject) -> tuple[Color, str]:
    """A blip's colour and shape."""
    by_flag = (color for flag, color in _COLORS_BY_FLAG.items() if obj.has_flag(flag))
    color = obj.desc.radar_color or next(by_flag, m.RadarColor.GOLD if obj.is_monster else m.RadarColor.WHITE)
    shape, fellowship = _PLUS, game.fellowship.current
    if obj.is_player and fellowship and obj.guid in game.fellowship.fellows:
        color, shape = m.RadarColor.BRIGHT_GREEN, _POINTING_UP if obj.guid == fellowship.leader else _POINTING_DOWN
    elif obj.is_player and obj.desc.monarch and game.player and obj.desc.monarch == game.player.desc.monarch:
        shape = _BOX
    return _COLORS.get(color, _COLORS[m.RadarColor.WHITE]), shape
