"""The calendar and the sky, both stored in the Region."""

from dataclasses import dataclass, field

from importer.codec import F64, DataId, Hex, PaddedText


@dataclass(slots=True)
class TimeOfDay:
    start: float
    is_night: int
    name: PaddedText


@dataclass(slots=True)
class Season:
    start_day: int
    name: PaddedText


@dataclass(slots=True)
class GameTime:
    zero_time_of_year: F64 = 3600.0
    zero_year: int = 10
    day_length: float = 7620.0
    days_per_year: int = 360
    year_suffix: PaddedText = "P.Y."
    times_of_day: list[TimeOfDay] = field(default_factory=list)
    weekdays: list[PaddedText] = field(default_factory=list)
    seasons: list[Season] = field(default_factory=list)


@dataclass(slots=True)
class SkyObject:
    """A mesh around the camera. Times are fractions of a day; equal times mean always."""

    begin_time: float = 0.0
    end_time: float = 0.0
    begin_angle: float = 0.0
    end_angle: float = 0.0
    texture_velocity_x: float = 0.0
    texture_velocity_y: float = 0.0
    gfxobj_id: DataId = 0
    script_id: DataId = 0
    properties: Hex = 0


@dataclass(slots=True)
class SkyReplacement:
    """What a keyframe changes in one sky object. The last three are percentages."""

    object_index: int = 0
    gfxobj_id: DataId = 0
    rotate: float = 0.0
    transparency: float = 0.0
    luminosity: float = 0.0
    max_brightness: float = 0.0


@dataclass(slots=True)
class SkyKeyframe:
    """The light and fog from a fraction of the day onwards. Angles are in degrees and colours 0xAARRGGBB."""

    begin: float = 0.0
    sun_brightness: float = 1.0
    sun_heading: float = 90.0
    sun_pitch: float = 45.0
    sun_color: Hex = 0xFFFFFFFF
    ambient_brightness: float = 0.4
    ambient_color: Hex = 0xFFFFFFFF
    fog_start: float = 150.0
    fog_end: float = 2400.0
    fog_color: Hex = 0xFFFFFFFF
    fog_mode: int = 1
    replacements: list[SkyReplacement] = field(default_factory=list)


@dataclass(slots=True)
class DayGroup:
    """One kind of day, such as sunny or rainy."""

    chance: float = 1.0
    name: PaddedText = ""
    objects: list[SkyObject] = field(default_factory=list)
    keyframes: list[SkyKeyframe] = field(default_factory=list)


@dataclass(slots=True)
class Sky:
    tick_size: F64 = 3.0
    light_tick_size: F64 = 20.0
    day_groups: list[DayGroup] = field(default_factory=list)
