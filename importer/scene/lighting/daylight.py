"""The time of day, and the light, fog and sky that go with it."""

import math
from bisect import bisect_right
from typing import NamedTuple

from importer.records.region import Region
from importer.records.sky import DayGroup, GameTime, SkyKeyframe, SkyObject, SkyReplacement
from importer.scene import vectors
from importer.scene.terrain.terrain import unit_hash
from importer.scene.vectors import Quat, Vec3

_DRAWN_AFTER, _WEATHER, _WEATHER_FOLLOWS_HEIGHT = 1, 4, 8
_NO_FOG = 1e9


class Lighting(NamedTuple):
    """Colours run from 0 to 1. The defaults are retail's for a region without a sky."""

    #: Points at the sun, and is as long as the sun is bright.
    sun: Vec3 = (0.5, 0.0, 0.8)
    sun_colour: Vec3 = (1.0, 1.0, 1.0)
    land_ambient: Vec3 = (0.3, 0.3, 0.3)
    object_ambient: Vec3 = (0.5, 0.5, 0.5)
    fog_colour: Vec3 = (0.7, 0.76, 0.86)
    fog_start: float = _NO_FOG
    fog_end: float = 2 * _NO_FOG


class FogOverride(NamedTuple):
    """Fog and ambient light that a server orders in place of the sky's. Colours are 0xRRGGBB."""

    colour: int
    distance: float
    ambient_colour: int
    ambient_level: float
    #: How far it has faded in, from 0 to 1.
    share: float = 1.0

    def apply(self, light: Lighting) -> Lighting:
        def mixed(a: Vec3, b: Vec3) -> Vec3:
            return vectors.add(vectors.scaled(a, 1 - self.share), vectors.scaled(b, self.share))

        ambient = vectors.scaled(colour_of(self.ambient_colour), self.ambient_level)
        return light._replace(
            land_ambient=mixed(light.land_ambient, ambient),
            object_ambient=mixed(light.object_ambient, ambient),
            fog_colour=mixed(light.fog_colour, colour_of(self.colour)),
            fog_start=light.fog_start * (1 - self.share),
            fog_end=light.fog_end + (self.distance - light.fog_end) * self.share,
        )


class SkyObjectState(NamedTuple):
    """A sky object as it stands now. A negative luminosity or brightness leaves its surfaces their own."""

    gfxobj_id: int
    rotation: Quat
    scroll: tuple[float, float]
    opacity: float
    luminosity: float
    brightness: float
    in_front: bool
    #: Rain hangs from a fixed height instead of moving up and down with the viewer.
    fixed_height: bool


def day_and_fraction(calendar: GameTime, game_time: float) -> tuple[int, float]:
    """The days since the first year began, and how much of this one has passed; 0 is midnight."""
    days = (game_time + calendar.zero_time_of_year) / (calendar.day_length or 1.0)
    day, fraction = divmod(days if math.isfinite(days) else 0.5, 1.0)
    return int(day), fraction


def game_time_at(calendar: GameTime, fraction: float, day: int = 1) -> float:
    return (day + fraction) * calendar.day_length - calendar.zero_time_of_year


def day_group(region: Region, day: int) -> DayGroup:
    """The weather, which is the same for everyone on a given day."""
    groups = (region.sky.day_groups if region.sky else None) or [DayGroup()]
    days = region.time.days_per_year * region.time.zero_year + day
    return groups[int(len(groups) * unit_hash(1782775218 * days - 1967253934))]


def sky_at(region: Region, game_time: float) -> tuple[Lighting, list[SkyObjectState]]:
    day, fraction = day_and_fraction(region.time, game_time)
    group = day_group(region, day)
    keyframes = group.keyframes or [SkyKeyframe()]
    index = bisect_right(keyframes, fraction, key=lambda keyframe: keyframe.begin)
    before, after = keyframes[index - 1], keyframes[index % len(keyframes)]
    share = (fraction - before.begin) % 1.0 / ((after.begin - before.begin) % 1.0 or 1.0)
    changes = [{change.object_index: change for change in frame.replacements} for frame in (before, after)]
    bodies = [
        _body(item, fraction, changes[0].get(number), changes[1].get(number), share)
        for number, item in enumerate(group.objects)
        if item.begin_time == item.end_time or item.begin_time < fraction < item.end_time
    ]
    light = _light(before, after, share) if group.keyframes else Lighting()
    return light, [body for body in bodies if body.gfxobj_id and body.opacity > 0]


def colour_of(argb: int) -> Vec3:
    return (argb >> 16 & 255) / 255, (argb >> 8 & 255) / 255, (argb & 255) / 255


def _light(before: SkyKeyframe, after: SkyKeyframe, share: float) -> Lighting:
    def number(a: float, b: float) -> float:
        return a + (b - a) * share

    def colour(a: int, b: int) -> Vec3:
        return vectors.add(vectors.scaled(colour_of(a), 1 - share), vectors.scaled(colour_of(b), share))

    bearing = vectors.from_heading(
        number(before.sun_heading, after.sun_heading) % 360, number(before.sun_pitch, after.sun_pitch) % 360
    )
    sunshine = number(before.sun_brightness, after.sun_brightness)
    ambient = colour(before.ambient_color, after.ambient_color)
    level = number(before.ambient_brightness, after.ambient_brightness)
    light = Lighting(
        vectors.rotate(bearing, (0.0, sunshine, 0.0)),
        colour(before.sun_color, after.sun_color),
        vectors.scaled(ambient, level),
        vectors.scaled(ambient, level + 0.2 * sunshine),
        colour(before.fog_color, after.fog_color),
    )
    if not (before.fog_mode and after.fog_mode):
        return light
    return light._replace(
        fog_start=number(before.fog_start, after.fog_start), fog_end=number(before.fog_end, after.fog_end)
    )


def _body(
    item: SkyObject, fraction: float, before: SkyReplacement | None, after: SkyReplacement | None, share: float
) -> SkyObjectState:
    angle = item.begin_angle
    if item.begin_time != item.end_time:
        angle += (item.end_angle - angle) * (fraction - item.begin_time) / (item.end_time - item.begin_time)
    rotation = vectors.multiply(
        _about_north(-angle % 360), vectors.from_heading(before.rotate % 360 if before else 0.0)
    )
    transparency = luminosity = brightness = -1.0
    if before:
        after = after or before
        transparency = _percentage(before.transparency, after.transparency, share, least=0.0)
        luminosity = _percentage(before.luminosity, after.luminosity, share, least=1e-6)
        brightness = _percentage(before.max_brightness, after.max_brightness, share, least=1e-6)
    return SkyObjectState(
        (before.gfxobj_id if before else 0) or item.gfxobj_id,
        rotation,
        (item.texture_velocity_x, item.texture_velocity_y),
        1.0 - max(transparency, 0.0),
        luminosity,
        brightness,
        in_front=bool(item.properties & _DRAWN_AFTER),
        fixed_height=item.properties & (_WEATHER | _WEATHER_FOLLOWS_HEIGHT) == _WEATHER,
    )


def _about_north(degrees: float) -> Quat:
    return vectors.about_axis(vectors.FORWARD, math.radians(degrees))


def _percentage(a: float, b: float, share: float, least: float) -> float:
    """Between two keyframes' values, or -1 if the first leaves it unset."""
    if a < least:
        return -1.0
    return (a + (b - a) * share if b >= least else a) / 100
