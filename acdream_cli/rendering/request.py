"""What `acdream render` was asked for, and the refusal of any option that would have no effect."""

import math
from collections.abc import Collection
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from importer.errors import AcdreamError

CLIP_SUFFIXES = ".gif", ".webp"


class SubjectKind(Enum):
    LAYOUT = auto()
    IMAGE = auto()
    FLAT = auto()
    MODEL = auto()
    EFFECT = auto()
    CELL = auto()
    """Or a landblock, or an Environment."""
    ICON = auto()
    """Of a capture's object."""
    PLACE = auto()
    """The view that --at gives."""
    SHEET = auto()


_K = SubjectKind
_CALLED = {
    _K.LAYOUT: "layouts",
    _K.IMAGE: "images",
    _K.MODEL: "models",
    _K.EFFECT: "particle effects",
    _K.CELL: "cells",
    _K.PLACE: "views from --at",
    _K.SHEET: "contact sheets",
}
_SOLID = _K.MODEL, _K.EFFECT, _K.CELL
#: The kinds that each option is for.
_TAKEN_BY = {
    **dict.fromkeys(("element", "state", "level", "boxes", "show_hidden"), (_K.LAYOUT,)),
    **dict.fromkeys(("underlay", "overlay"), (_K.IMAGE,)),
    **dict.fromkeys(("clothing", "template", "shade", "motion", "motion_table", "motions"), (_K.MODEL,)),
    **dict.fromkeys(("seconds", "fps", "turntable", "transparent"), _SOLID),
    **dict.fromkeys(("heading", "pitch"), (*_SOLID, _K.PLACE)),
    **dict.fromkeys(("time", "height"), (_K.PLACE,)),
    "size": (_K.LAYOUT, *_SOLID, _K.PLACE, _K.SHEET),
    "columns": (_K.SHEET,),
}
_NOT_ON_SHEETS = "element", "state", "level", "boxes", "show_hidden", "motions", "fps", "turntable", "transparent"
_NOT_WITH_MOTIONS = (
    "output", "size", "clothing", "template", "shade", "motion", "seconds", "transparent", "heading", "pitch", "force",
)  # fmt: skip
_SPELLED = {"type_name": "--type", "id_range": "--range"}


class RenderRequest(NamedTuple):
    """The command's options, under their own names."""

    subjects: list[str]
    output: Path | None
    size: tuple[int, int] | None
    scale: float
    type_name: str | None
    id_range: str | None
    dat: str | None
    columns: int | None
    element: str | None
    state: str | None
    level: float | None
    boxes: bool
    show_hidden: bool
    underlay: str | None
    overlay: str | None
    clothing: list[str] | None
    template: str | None
    shade: float | None
    motion: str | None
    motion_table: str | None
    motions: bool
    seconds: float | None
    fps: float | None
    turntable: bool
    transparent: bool
    capture: Path | None
    icon: bool
    heading: float | None
    pitch: float | None
    at: str | None
    time: str | None
    height: float | None
    force: bool
    as_json: bool

    @property
    def may_be_clip(self) -> bool:
        return self.output is not None and self.output.suffix.lower() in CLIP_SUFFIXES

    def given(self, *names: str) -> list[str]:
        """Those of these options that were given, as they are typed."""
        present = (name for name in names if (value := getattr(self, name)) is not None and value is not False)
        return [_SPELLED.get(name) or f"--{name.replace('_', '-')}" for name in present]

    def check(self) -> None:
        """What can be told before the dats are opened."""
        if self.output is not None and self.output.suffix.lower() not in (".png", *CLIP_SUFFIXES):
            raise AcdreamError(f"{self.output} should end in .png, .gif or .webp")
        for name, value in self._asdict().items():
            if isinstance(value, float) and not math.isfinite(value):
                raise AcdreamError(f"--{name} takes ordinary numbers, not {value}")
        selecting = self.given("type_name", "id_range")
        if bool(self.subjects or selecting or self.capture) == (self.at is not None):
            raise AcdreamError("Give either what to draw (ids, --type, --range or --capture), or else --at and a place")
        if self.subjects and self.id_range is not None:
            raise AcdreamError("Give ids or --range, not both")
        if self.icon and not self.capture:
            raise AcdreamError("--icon is only for the objects of a --capture; draw an icon by its id")
        if not self.may_be_clip and (unused := self.given("fps", "turntable")):
            raise AcdreamError(f"{unused[0]} is only for clips: give -o a name that ends in .gif or .webp")
        for option, others in (
            ("capture", ("type_name", "id_range", "dat")),
            ("at", ("dat",)),
            ("motions", _NOT_WITH_MOTIONS),
        ):
            if self.given(option) and (unused := self.given(*others)):
                raise AcdreamError(f"{unused[0]} has no use with --{option}")
        if self.motions and self.scale != 1:
            raise AcdreamError("--scale has no use with --motions")

    def check_against(self, kinds: Collection[SubjectKind]) -> None:
        """On a sheet, an option must bear on at least one of the records."""
        if _K.SHEET in kinds and (unused := self.given(*_NOT_ON_SHEETS)):
            raise AcdreamError(f"{unused[0]} is for one record at a time, not for a contact sheet")
        for name, takers in _TAKEN_BY.items():
            if not any(kind in takers for kind in kinds) and (unused := self.given(name)):
                hint = ". This picture has a size of its own, which --scale changes" * (name == "size")
                *most, last = dict.fromkeys(_CALLED[kind] for kind in takers)
                raise AcdreamError(f"{unused[0]} is only for {', '.join(most)}{' and ' * bool(most)}{last}{hint}")
        if self.seconds is not None and not self.turntable and not {_K.MODEL, _K.EFFECT} & {*kinds}:
            raise AcdreamError("Cells and landblocks stand still, so --seconds is only the length of a --turntable")
