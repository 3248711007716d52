"""A motion table's cycles and actions by name, each as frames that can be sampled at any moment."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from importer.dat import DatSet
from importer.enum_names import name_table
from importer.errors import AcdreamError
from importer.ids import format_id, parse_id
from importer.records.animation import Animation
from importer.records.chargen import CharGen
from importer.records.motion import Clip, MotionData, MotionTable
from importer.records.setup import Setup
from importer.scene.animation.motion_table import READY, AnimationSegment, ResolvedMotionTable, load_segment
from importer.scene.lookup import find

_NAMES_SHOWN = 40


class NamedMotion(NamedTuple):
    name: str
    """ACE's name for the command, after that of the stance and a dot unless the stance is the table's default."""
    segments: tuple[AnimationSegment, ...]
    still: float = 0.0
    """How far through it a still picture is taken: 0 for a cycle, 0.5 for an action, 1 for a state."""

    @property
    def seconds(self) -> float:
        return sum(map(segment_seconds, self.segments))

    def frame_at(self, seconds: float) -> tuple[AnimationSegment, float]:
        """The segment and its fractional frame. A cycle repeats, and any other motion holds its last pose."""
        if not self.still and self.seconds:
            seconds %= self.seconds
        for segment in self.segments:
            if seconds < segment_seconds(segment) or segment is self.segments[-1]:
                break
            seconds -= segment_seconds(segment)
        played = min(seconds * abs(segment.rate), segment.high - segment.low)
        return segment, segment.high - played if segment.rate < 0 else segment.low + played


def segment_seconds(segment: AnimationSegment) -> float:
    return (segment.high - segment.low + 1) / abs(segment.rate) if segment.rate else 0.0


def motion_table_of(dats: DatSet, setup: Setup) -> int:
    """The Setup's own table, else the one that CharGen gives that body, else 0: servers name the tables of the rest."""
    if setup.default_motion_table_id:
        return setup.default_motion_table_id
    chargen = find(dats, CharGen, CharGen.ID, optional=True)
    genders = (g for heritage in (chargen.heritages.values() if chargen else ()) for g in heritage.genders.values())
    return next((gender.motion_table_id for gender in genders if gender.setup_id == setup.id), 0)


def motions_of(dats: DatSet, setup: Setup, table_id: int = 0) -> list[NamedMotion]:
    """Every motion of the table, or of the Setup's own, and its default animation as `Default`."""
    motions = [_resolve(dats, *entry) for entry in _entries(dats, setup, table_id)]
    return [motion for motion in motions if motion.segments]


def motion_names(dats: DatSet, setup: Setup, table_id: int = 0) -> list[str]:
    """The same motions' names, without loading an animation."""
    return [name for name, clips, _ in _entries(dats, setup, table_id) if clips]


def resting_motion(
    dats: DatSet, setup: Setup, table_id: int = 0, style: int = 0, substate: int = READY
) -> NamedMotion | None:
    """What the model does when left alone, in a stance and a substate if its table has them."""
    if table := _table(dats, setup, table_id):
        resolved = ResolvedMotionTable(dats, table)
        style = style if resolved.has_style(style) else resolved.default_style
        resting = resolved.resting(style)
        for command in substate, resting:
            if (cycle := resolved.cycle(style, command)) and cycle.segments:
                return NamedMotion(_command_name(command), cycle.segments)
            if cycle and (link := resolved.link(style, resting, command)) and link.segments:
                return NamedMotion(_command_name(command), link.segments, 1.0)
    motion = _resolve(dats, "Default", [Clip(setup.default_animation_id)], 0.0)
    return motion if motion.segments else None


def motion_named(dats: DatSet, setup: Setup, text: str, table_id: int = 0) -> NamedMotion:
    """By name in any letter case, or by the id of an Animation. A bare name is also looked for in other stances."""
    if (animation_id := parse_id(text)) and animation_id >> 24 == 0x03:
        dats.load(Animation, animation_id)
        entries = [(text, [Clip(animation_id)], 0.0)]
    else:
        entries = list(_entries(dats, setup, table_id))
    wanted = text.strip().casefold()
    exact = [entry for entry in entries if entry[0].casefold() == text.casefold()]
    found = exact or [entry for entry in entries if entry[0].casefold().rpartition(".")[2] == wanted]
    if found and (motion := _resolve(dats, *found[0])).segments:
        return motion
    if found:
        raise AcdreamError(f"The motion {found[0][0]} of {format_id(setup.id)} has no frames in these dats")
    if not entries:
        raise AcdreamError(f"{format_id(setup.id)} names no motion table. Name one, or give an Animation's id")
    names = [entry[0] for entry in entries]
    containing = [name for name in names if wanted in name.casefold()][:8]
    close = names
    if len(names) > _NAMES_SHOWN:
        close = containing or get_close_matches(text, names, 8, 0.4) or names[:_NAMES_SHOWN]
    some = "It has" if len(close) == len(names) else f"It has {len(names):,}, such as"
    raise AcdreamError(f"{format_id(setup.id)} has no motion called {text}. {some} {', '.join(close)}")


def _table(dats: DatSet, setup: Setup, table_id: int) -> MotionTable | None:
    return find(dats, MotionTable, table_id or motion_table_of(dats, setup))


def _entries(dats: DatSet, setup: Setup, table_id: int) -> Iterator[tuple[str, list[Clip], float]]:
    """Names with their clips, the default stance first. No animation is loaded yet, as a human has hundreds."""
    if table := _table(dats, setup, table_id):
        default = table.default_style & 0xFFFF
        resting = {style & 0xFFFF: substate & 0xFFFF for style, substate in table.style_defaults.items()}
        for style in sorted({key >> 16 for key in (*table.cycles, *table.links)}, key=lambda s: (s != default, s)):
            prefix = "" if style == default else f"{_command_name(style)}."
            for command, clips, still in _stance_entries(table, style, resting.get(style, 0)):
                yield prefix + _command_name(command), clips, still
    if setup.default_animation_id:
        yield "Default", [Clip(setup.default_animation_id)], 0.0


def _stance_entries(table: MotionTable, style: int, resting: int) -> Iterator[tuple[int, list[Clip], float]]:
    cycles = {key & 0xFFFF: data for key, data in table.cycles.items() if key >> 16 == style}
    links: dict[int, MotionData] = {}
    # Of the links to a command, the one from rest wins.
    for key in sorted((key for key in table.links if key >> 16 == style), key=lambda key: key & 0xFFFF == resting):
        links |= {command & 0xFFFF: data for command, data in table.links[key].items()}
    for command in sorted({*cycles, *links}):
        cycle = cycles[command].clips if command in cycles else []
        if any(clip.framerate and clip.low_frame != clip.high_frame for clip in cycle) or command not in links:
            yield command, cycle, 0.0
        else:  # An action, or a state that holds one pose, such as an open door's, which is shown being reached.
            yield command, links[command].clips + cycle, 1.0 if command in cycles else 0.5


def _resolve(dats: DatSet, name: str, clips: Sequence[Clip], still: float) -> NamedMotion:
    return NamedMotion(name, tuple(segment for clip in clips if (segment := load_segment(dats, clip))), still)


def _command_name(command: int) -> str:
    return name_table("MotionCommand16").get(command, f"0x{command:04X}")
