"""The 3D half of `acdream render`: its options, and pictures of a model or a place."""

import math
import re
from typing import TYPE_CHECKING, Annotated

import typer

from importer.dat import DatSet
from importer.errors import AcdreamError
from importer.ids import parse_id

if TYPE_CHECKING:
    from PIL.Image import Image

AtOption = Annotated[
    str | None,
    typer.Option("--at", metavar="PLACE", help="Draw the world from a cell, a cell with x y z, or 42.1N,33.6E."),
]
TimeOption = Annotated[str | None, typer.Option("--time", metavar="HH:MM", help="With --at; 14:00 by default.")]
HeadingOption = Annotated[
    float | None,
    typer.Option("--heading", metavar="DEGREES", help="Where to look, clockwise from north; or how to turn a model."),
]
PitchOption = Annotated[
    float | None, typer.Option("--pitch", min=-90, max=90, metavar="DEGREES", help="How far to look down.")
]
HeightOption = Annotated[
    float | None,
    typer.Option("--height", min=0, max=2000, metavar="METRES", help="Of the eye, with --at; 1.7 by default."),
]
DEFAULT_TIME, DEFAULT_HEIGHT = "14:00", 1.7


def model_id_of(subject: str) -> int | None:
    """The id, if the text is that of a GfxObj or a Setup."""
    record_id = parse_id(subject)
    return record_id if record_id is not None and record_id >> 24 in (0x01, 0x02) else None


def model_picture(
    dats: DatSet, model_id: int, size: tuple[int, int] | None, heading: float | None, pitch: float | None
) -> "Image":
    from client.render.pictures import render_model

    _check_numbers(heading, pitch)
    turn = 30.0 if heading is None else heading
    return render_model(dats, model_id, size or (512, 512), turn, 15.0 if pitch is None else pitch)


def place_picture(
    dats: DatSet,
    place: str,
    size: tuple[int, int] | None,
    heading: float | None,
    pitch: float | None,
    height: float | None = None,
    time: str | None = None,
) -> "Image":
    from client.render.pictures import render_place
    from importer.scene.places import camera_at, locate
    from importer.scene.terrain.landscape import Landscape

    _check_numbers(heading, pitch, height)
    time_of_day = _day_fraction(DEFAULT_TIME if time is None else time)
    height = DEFAULT_HEIGHT if height is None else height
    landscape = Landscape(dats)
    camera = camera_at(landscape, locate(landscape, place), height, heading, -(pitch or 0.0))
    return render_place(dats, camera, size or (1280, 720), time_of_day)


def _check_numbers(*numbers: float | None) -> None:
    if not all(math.isfinite(number or 0.0) for number in numbers):
        raise AcdreamError("--heading, --pitch and --height must be ordinary numbers")


def _day_fraction(text: str) -> float:
    match = re.fullmatch(r"([01]?\d|2[0-3])(?::([0-5]\d))?", text.strip())
    if not match:
        raise AcdreamError(f"{text!r} is not a time of day; give one from 00:00 to 23:59")
    return (int(match[1]) + int(match[2] or 0) / 60) / 24
