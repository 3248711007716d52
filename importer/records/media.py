"""The steps of a UI state's media list: a small program that sets images, waits, jumps and plays sounds."""

from typing import NamedTuple, get_args

from importer.codec import Bool8, DataId, Hex, OneOf, Text


class MovieMedia(NamedTuple):
    file_name: Text
    stretch: Bool8


class AlphaMedia(NamedTuple):
    """A mask for hit tests, never drawn."""

    image: DataId


class AnimationMedia(NamedTuple):
    seconds: float
    draw_mode: int
    frames: list[DataId]


class CursorMedia(NamedTuple):
    image: DataId
    hotspot_x: int
    hotspot_y: int


class ImageMedia(NamedTuple):
    image: DataId
    draw_mode: int = 1


class JumpMedia(NamedTuple):
    target: int
    """An index into the same list."""
    probability: float = 1.0


class MessageMedia(NamedTuple):
    message: Hex
    probability: float = 1.0


class PauseMedia(NamedTuple):
    min_seconds: float
    max_seconds: float


class SoundMedia(NamedTuple):
    file: DataId
    sound_type: int = 0


class StateMedia(NamedTuple):
    state: Hex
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

# The classes above are in the order of their stored numbers.
MEDIA_KINDS: dict[type, int] = {cls: kind for kind, cls in enumerate(get_args(Media), 1)}
MEDIA = OneOf("media", {kind: cls for cls, kind in MEDIA_KINDS.items()}, repeats=2)
