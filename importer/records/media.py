"""The steps of a UI state's media list: a small program that sets images, waits, jumps and plays sounds."""

import struct
from typing import NamedTuple

from importer.records.binary import Reader, Writer


class MovieMedia(NamedTuple):
    file_name: str
    stretch: bool


class AlphaMedia(NamedTuple):
    """A mask for hit tests, never drawn."""

    image: int


class AnimationMedia(NamedTuple):
    seconds: float
    draw_mode: int
    frames: list[int]


class CursorMedia(NamedTuple):
    image: int
    hotspot_x: int
    hotspot_y: int


class ImageMedia(NamedTuple):
    image: int
    draw_mode: int = 1


class JumpMedia(NamedTuple):
    target: int
    """An index into the same list."""
    probability: float = 1.0


class MessageMedia(NamedTuple):
    message: int
    probability: float = 1.0


class PauseMedia(NamedTuple):
    min_seconds: float
    max_seconds: float


class SoundMedia(NamedTuple):
    file: int
    sound_type: int = 0


class StateMedia(NamedTuple):
    state: int
    probability: float = 1.0


class FadeMedia(NamedTuple):
    start_alpha: float
    end_alpha: float
    seconds: float


Media = (
    MovieMedia
    | AlphaMedia
    | AnimationMedia
    | CursorMedia
    | ImageMedia
    | JumpMedia
    | MessageMedia
    | PauseMedia
    | SoundMedia
    | StateMedia
    | FadeMedia
)

_MOVIE, _ANIMATION = 1, 3
_KIND = struct.Struct("<2I")
_ANIMATION_HEAD = struct.Struct("<f2I")
_FIXED_SIZE: dict[int, tuple[type[Media], struct.Struct]] = {
    2: (AlphaMedia, struct.Struct("<I")),
    4: (CursorMedia, struct.Struct("<3I")),
    5: (ImageMedia, struct.Struct("<2I")),
    6: (JumpMedia, struct.Struct("<If")),
    7: (MessageMedia, struct.Struct("<If")),
    8: (PauseMedia, struct.Struct("<2f")),
    9: (SoundMedia, struct.Struct("<2I")),
    10: (StateMedia, struct.Struct("<If")),
    11: (FadeMedia, struct.Struct("<3f")),
}
MEDIA_KINDS = {MovieMedia: _MOVIE, AnimationMedia: _ANIMATION} | {cls: kind for kind, (cls, _) in _FIXED_SIZE.items()}


def read_media(reader: Reader) -> Media:
    kind, repeated = reader.unpack(_KIND)
    if kind != repeated:
        reader.fail(f"a media entry gives its kind as both {kind} and {repeated}")
    if kind in _FIXED_SIZE:
        media_class, fields = _FIXED_SIZE[kind]
        return media_class(*reader.unpack(fields))
    if kind == _MOVIE:
        return MovieMedia(reader.string(), reader.flag())
    if kind != _ANIMATION:
        reader.fail(f"a media entry has kind {kind}, whose encoding is unknown")
    seconds, draw_mode, count = reader.unpack(_ANIMATION_HEAD)
    return AnimationMedia(seconds, draw_mode, reader.u32s(count))


def write_media(writer: Writer, media: Media) -> None:
    kind = MEDIA_KINDS[type(media)]
    writer.pack(_KIND, kind, kind)
    if isinstance(media, MovieMedia):
        writer.string(media.file_name)
        writer.flag(media.stretch)
    elif isinstance(media, AnimationMedia):
        writer.pack(_ANIMATION_HEAD, media.seconds, media.draw_mode, len(media.frames))
        writer.u32s(media.frames)
    else:
        writer.pack(_FIXED_SIZE[kind][1], *media)
