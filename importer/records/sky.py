"""The calendar and the sky, both stored in the Region."""

from dataclasses import dataclass, field

from importer.records.declared import PaddedText
from importer.records.fields import F32, F64, U32, DataId, Hex


@dataclass(slots=True)
class TimeOfDay:
    start: F32
    is_night: U32
    name: PaddedText


@dataclass(slots=True)
class Season:
    start_day: U32
    name: PaddedText


@dataclass(slots=True)
class GameTime:
    zero_time_of_year: F64 = 3600.0
    zero_year: U32 = 10
    day_length: F32 = 7620.0
    days_per_year: U32 = 360
    year_suffix: PaddedText = "P.Y."
    times_of_day: list[TimeOfDay] = field(default_factory=list)
    weekdays: list[PaddedText] = field(default_factory=list)
    seasons: list[Season] = field(default_factory=list)


@dataclass(slots=True)
class SkyObject:
    """A mesh around the camera. Times are fractions of a day; equal times mean always."""

    begin_time: F32 = 0.0
    end_time: F32 = 0.0
    begin_angle: F32 = 0.0
    end_angle: F32 = 0.0
    texture_velocity_x: F32 = 0.0
    texture_velocity_y: F32 = 0.0
    gfxobj_id: DataId = 0
    script_id: DataId = 0
    properties: Hex = 0


@dataclass(slots=True)
class SkyReplacement:
    """What a keyframe changes in one sky object. The last three are percentages."""

    object_index: U32 = 0
    gfxobj_id: DataId = 0
    rotate: F32 = 0.0
    transparency: F32 = 0.0
    luminosity: F32 = 0.0
    max_brightness: F32 = 0.0


@dataclass(slots=True)
class SkyKeyframe:
    """The light and fog from a fraction of the day onwards. Angles are in degrees and colours 0xAARRGGBB."""

    begin: F32 = 0.0
    sun_brightness: F32 = 1.0
    sun_heading: F32 = 90.0
    sun_pitch: F32 = 45.0
    sun_color: Hex = 0xFFFFFFFF
    ambient_brightness: F32 = 0.4
    ambient_color: Hex = 0xFFFFFFFF
    fog_start: F32 = 150.0
    fog_end: F32 = 2400.0
    fog_color: Hex = 0xFFFFFFFF
    fog_mode: U32 = 1
    replacements: list[SkyReplacement] = field(default_factory=list)


@dataclass(slots=True)
class DayGroup:
    """One kind of day, such as sunny or rainy."""

    chance: F32 = 1.0
    name: PaddedText = ""
    objects: list[SkyObject] = field(default_factory=list)
    keyframes: list[SkyKeyframe] = field(default_factory=list)


@dataclass(slots=True)
class Sky:
    tick_size: F64 = 3.0
    light_tick_size: F64 = 20.0
    day_groups: list[DayGroup] = field(default_factory=list)
