"""Running a state's media list: a small program that sets images, waits and jumps."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from importer.records.media import (
    AlphaMedia,
    AnimationMedia,
    CursorMedia,
    FadeMedia,
    ImageMedia,
    JumpMedia,
    Media,
    PauseMedia,
    SoundMedia,
    StateMedia,
)

_MAX_JUMPS_WITHOUT_WAITING = 16
# Steps that retail takes by chance are taken when likely, so that the same layout always gives the same picture.
_LIKELY = 0.5

Program = Iterator[float | StateMedia]
"""Yields the seconds to wait, or a state to enter. A still picture is what it has set by the first wait."""


class MediaTarget(Protocol):
    """The parts of a widget that media set."""

    cursor: CursorMedia | None
    hit_mask: int

    def set_image(self, image: int, draw_mode: int) -> None: ...
    def play_sound(self, sound: SoundMedia) -> None: ...


def run_media(widget: MediaTarget, steps: Sequence[Media]) -> Program:
    index = jumps = 0
    while index < len(steps) and jumps <= _MAX_JUMPS_WITHOUT_WAITING:
        step = steps[index]
        index += 1
        if isinstance(step, ImageMedia):
            widget.set_image(step.image, step.draw_mode)
        elif isinstance(step, CursorMedia):
            widget.cursor = step
        elif isinstance(step, AlphaMedia):
            widget.hit_mask = step.image
        elif isinstance(step, SoundMedia):
            widget.play_sound(step)
        elif isinstance(step, JumpMedia) and step.probability >= _LIKELY:
            index, jumps = step.target, jumps + 1
        elif isinstance(step, StateMedia) and step.probability >= _LIKELY:
            yield step
        elif isinstance(step, PauseMedia | FadeMedia | AnimationMedia):
            jumps = 0
            yield from _wait(widget, step)


def _wait(widget: MediaTarget, step: PauseMedia | FadeMedia | AnimationMedia) -> Iterator[float]:
    if isinstance(step, PauseMedia):
        yield (step.min_seconds + step.max_seconds) / 2
    elif isinstance(step, FadeMedia) or not step.frames:
        yield step.seconds
    else:
        # Retail rounds to the nearest frame, which gives the first and the last half as long as the others.
        last = len(step.frames) - 1
        for index, frame in enumerate(step.frames):
            widget.set_image(frame, step.draw_mode)
            yield step.seconds / max(last, 1) / (2 if last and index in (0, last) else 1)
