"""The calendar, and the sky with its light through a day: dome, stars, sun, moon, twilight and clouds."""

import math
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from importer.records.image import PixelFormat
from importer.records.sky import DayGroup, GameTime, Season, Sky, SkyKeyframe, SkyObject, SkyReplacement, TimeOfDay
from importer.sample.world.effects import from_centre
from importer.sample.world.kit.library import Library
from importer.sample.world.kit.materials import BLENDED, GLOWING, MaterialSource, Picture, painted
from importer.sample.world.kit.mesh import MeshSource
from importer.sample.world.kit.paint import Pen, Pixels, grid, noise, ramp, step, with_alpha
from importer.scene.vectors import ORIGIN

_HOURS = "Deepnight", "Owltime", "Cockcrow", "Forenoon", "Noon", "Afternoon", "Lamplight", "Bedtime"
_SEASONS = "Thaw", "Haytime", "Harvest", "Frost"
CALENDAR = GameTime(
    times_of_day=[TimeOfDay(index / 8, index in (0, 1, 7), name) for index, name in enumerate(_HOURS)],
    weekdays=["Firstday", "Washday", "Marketday", "Millday", "Aleday", "Restday"],
    seasons=[Season(90 * index, name) for index, name in enumerate(_SEASONS)],
)
_DOME, _NIGHTFALL, _STARS, _TWILIGHT, _SUN, _MOON, _CLOUDS = range(7)
_RADIUS = 1050.0


class _Hour(NamedTuple):
    time: float
    sun: tuple[float, float, float, int]  # brightness, heading, pitch, colour
    ambient: tuple[float, int]
    fog: tuple[float, float, int]
    #: Percentages.
    daylight: float
    twilight: float


_NIGHT = _Hour(0.0, (0.3, 200, 50, 0x8CA4FF), (0.42, 0x8C9CE0), (20, 700, 0x141C30), 11, 0)
_DAY = (
    _NIGHT,
    _NIGHT._replace(time=0.17, sun=(0.25, 100, 30, 0x8CA4FF)),
    _Hour(0.24, (0.7, 105, 12, 0xFFB078), (0.48, 0xD8C4E0), (40, 1400, 0xD8AC98), 62, 85),
    _Hour(0.32, (0.75, 130, 32, 0xFFEAC4), (0.54, 0xE0E6FF), (150, 2400, 0xB4D2EC), 100, 0),
    _Hour(0.5, (0.72, 190, 52, 0xFFF4DC), (0.54, 0xE6EAFF), (150, 2400, 0xB4D2EC), 100, 0),
    _Hour(0.68, (0.85, 228, 30, 0xFFD698), (0.5, 0xF0E4F0), (150, 2200, 0xB4CCE6), 100, 18),
    _Hour(0.77, (0.8, 250, 11, 0xFF9A54), (0.46, 0xD0B4DC), (60, 1500, 0xD89C80), 58, 100),
    _NIGHT._replace(time=0.85, sun=(0.25, 240, 30, 0x8CA4FF)),
)


@painted(pixels=PixelFormat.R8G8B8, luminosity=1.0)
def _BLUE() -> Pixels:
    return ramp(grid(64)[1], 0x2C5EBC, 0x3A72CC, 0x4E8ADA, 0x7CB0E8, 0xB4D2EC, 0xB4D2EC)


@painted(pixels=PixelFormat.R8G8B8, luminosity=1.0)
def _DARKNESS() -> Pixels:
    """As in retail, the dome never dims, and an opaque layer fades in over it."""
    return ramp(grid(64)[1], 0x050A18, 0x060C1C, 0x081022, 0x0E162A, 0x141C30, 0x141C30)


@painted(pixels=PixelFormat.A8R8G8B8, flags=BLENDED, luminosity=1.0)
def _AFTERGLOW() -> Pixels:
    v = grid(32)[1]
    return with_alpha(ramp(v, 0x8A5CB0, 0xE87C88, 0xFFB068, 0xE8A47C), step(v, 0.03, 0.75))


@painted(pixels=PixelFormat.DXT1, flags=GLOWING, luminosity=1.0)
def _STARLIGHT() -> Pixels:
    pen, chance = Pen(512), Random(7)
    for _ in range(420):
        size = chance.uniform(0.0006, 0.0015)
        pen.oval(chance.uniform(0.01, 0.99), chance.uniform(0.01, 0.99), size, size, chance.uniform(0.4, 1))
    return ramp(pen.tone, 0x000000, 0xA8B8F0, 0xFFFFF0)


@painted(pixels=PixelFormat.A8R8G8B8, flags=GLOWING, luminosity=1.0)
def _SUNSHINE() -> Pixels:
    reach = from_centre(64)
    strength = np.maximum(step(reach, 0.22, 0.17), 0.8 * np.clip(1 - reach, 0, 1) ** 2.5)
    return with_alpha(ramp(strength, 0xFFB860, 0xFFF6D8), strength)


@painted(pixels=PixelFormat.DXT3, flags=BLENDED, luminosity=1.0)
def _MOONSHINE() -> Pixels:
    return with_alpha(ramp(0.7 + 0.2 * noise(64, 131, 5), 0xA8B0C4, 0xFAF8EA), step(from_centre(64), 0.95, 0.88))


def _cloud_cover(threshold: float) -> MaterialSource:
    def paint() -> Pixels:
        depth = noise(256, 133, 4) + 0.16 * noise(256, 134, 22)
        shade = 0.85 - 0.3 * step(depth, threshold + 0.5, threshold + 1.8) + 0.25 * (np.roll(depth, 4, 0) - depth)
        return with_alpha(ramp(shade, 0x9CACCC, 0xE4E8F2, 0xFFFDF6), 0.94 * step(depth, threshold, threshold + 0.7))

    return MaterialSource(Picture(paint, PixelFormat.DXT5), flags=BLENDED)


def _band(material: MaterialSource, *elevations: float) -> MeshSource:
    profile = [(round(_RADIUS * math.cos(math.radians(e)), 3), _RADIUS * math.sin(math.radians(e))) for e in elevations]
    return MeshSource().lathe(material, profile, sides=16).inside_out()


def _canopy(material: MaterialSource, repeats: float) -> MeshSource:
    """A dome with the picture laid on from above, drawn together towards the horizon as a high flat layer would be."""
    mesh = MeshSource()
    for face in _band(material, -2, 4, 10, 18, 28, 42, 62, 90).faces:
        spread = [repeats / (z + 0.35 * _RADIUS) for _, _, z in face.points]
        uvs = [(x * share, y * share) for (x, y, _), share in zip(face.points, spread, strict=True)]
        mesh.face(material, face.points, uvs, normals=[ORIGIN] * len(uvs))
    return mesh


def _disc(material: MaterialSource, radius: float) -> MeshSource:
    """In the east and a little south, where it rises."""
    return MeshSource().put(MeshSource().card(material, (-radius, radius), (-radius, radius), 950), heading=115)


def _keyframe(hour: _Hour) -> SkyKeyframe:
    brightness, heading, pitch, color = hour.sun
    dark = max(0.0, 100 - (hour.daylight - _NIGHT.daylight) * 2.2)
    replacements = [
        SkyReplacement(_DOME, luminosity=hour.daylight, max_brightness=hour.daylight),
        SkyReplacement(_NIGHTFALL, transparency=100 * (hour.daylight - _NIGHT.daylight) / (100 - _NIGHT.daylight)),
        SkyReplacement(_STARS, transparency=100 - dark, luminosity=100, max_brightness=100),
        SkyReplacement(_TWILIGHT, transparency=100 - hour.twilight, luminosity=100, max_brightness=100),
        SkyReplacement(_CLOUDS, transparency=dark * 0.7, luminosity=max(1.0, hour.daylight - 42), max_brightness=1),
    ]
    light = brightness, heading, pitch, 0xFF000000 | color, hour.ambient[0], 0xFF000000 | hour.ambient[1]
    return SkyKeyframe(hour.time, *light, hour.fog[0], hour.fog[1], 0xFF000000 | hour.fog[2], 1, replacements)


def sky(library: Library) -> Sky:
    objects = [
        *(SkyObject(gfxobj_id=library.gfxobj(_band(hue, -22.5, 0, 22.5, 45, 67.5, 90))) for hue in (_BLUE, _DARKNESS)),
        SkyObject(gfxobj_id=library.gfxobj(_canopy(_STARLIGHT, 1.3))),
        SkyObject(gfxobj_id=library.gfxobj(_band(_AFTERGLOW, -8, 12, 32))),
        SkyObject(0.21, 0.8, -8, 188, gfxobj_id=library.gfxobj(_disc(_SUNSHINE, 220))),
        SkyObject(0.0, 0.22, 90, 185, gfxobj_id=library.gfxobj(_disc(_MOONSHINE, 45))),
        SkyObject(texture_velocity_x=0.0016, texture_velocity_y=0.0005),
    ]
    # The moon's evening is an object of its own, since times do not run past midnight.
    objects.append(replace(objects[_MOON], begin_time=0.79, end_time=1.0, begin_angle=-5, end_angle=90))
    groups = []
    for name, threshold in ("Fair", 0.45), ("Cloudy", 0.05):
        clouds = replace(objects[_CLOUDS], gfxobj_id=library.gfxobj(_canopy(_cloud_cover(threshold), 0.42)))
        groups.append(
            DayGroup(0.5, name, [*objects[:_CLOUDS], clouds, objects[-1]], [_keyframe(hour) for hour in _DAY])
        )
    return Sky(day_groups=groups)
