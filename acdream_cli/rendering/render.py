"""`acdream render`: its options, and which of them each kind of subject takes."""

from pathlib import Path
from typing import Annotated, Any

import typer

from acdream_cli.common.dat_options import DatOption, RangeOption, TypeOption
from acdream_cli.common.layout_options import ElementOption
from acdream_cli.common.options import DatsOption, JsonOption, ModOption, SampleOption, choose_dats, parse_size


def _option(name: str, metavar: str | None, about: str, **limits: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=about, **limits)


def command(
    subjects: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Records or layouts, by id or name.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="A .png; a .gif or .webp plays. The default is ID.png."),
    ] = None,
    size: Annotated[str | None, _option("--size", "WxH", "Of the picture, the element, or a sheet's cells.")] = None,
    scale: Annotated[float, _option("--scale", None, "Magnify the finished picture.", min=0.1, max=16)] = 1.0,
    type_name: TypeOption = None,
    id_range: RangeOption = None,
    dat: DatOption = None,
    columns: Annotated[int | None, _option("--columns", "N", "Of a contact sheet.", min=1)] = None,
    element: ElementOption = None,
    state: Annotated[str | None, _option("--state", "STATE", "Put every element that has this state in it.")] = None,
    level: Annotated[float | None, _option("--level", None, "How full to draw the meters.", min=0, max=1)] = None,
    boxes: Annotated[bool, _option("--boxes", None, "Outline and label each element.")] = False,
    show_hidden: Annotated[bool, _option("--show-hidden", None, "Draw the hidden elements too.")] = False,
    underlay: Annotated[str | None, _option("--underlay", "ID", "An image to put beneath an icon.")] = None,
    overlay: Annotated[str | None, _option("--overlay", "ID", "An image to put over an icon.")] = None,
    clothing: Annotated[
        list[str] | None, _option("--clothing", "ID[:TEMPLATE[:SHADE]]", "Wear a ClothingTable. May be repeated.")
    ] = None,
    template: Annotated[
        str | None, _option("--template", "TEMPLATE", "The palette template, such as 2 or Blue.")
    ] = None,
    shade: Annotated[float | None, _option("--shade", None, "Within the template.", min=0, max=1)] = None,
    motion: Annotated[str | None, _option("--motion", "MOTION", "Such as Wave, or an Animation's id.")] = None,
    motion_table: Annotated[str | None, _option("--motion-table", "ID", "In place of the Setup's own.")] = None,
    motions: Annotated[bool, _option("--motions", None, "List the model's motions, and draw nothing.")] = False,
    seconds: Annotated[float | None, _option("--seconds", "N", "The moment of a PNG; the length of a clip.")] = None,
    fps: Annotated[float | None, _option("--fps", "N", "Of a clip; 25 by default.", min=1, max=50)] = None,
    turntable: Annotated[bool, _option("--turntable", None, "Turn full circle during a clip.")] = False,
    transparent: Annotated[bool, _option("--transparent", None, "Leave the background of a model clear.")] = False,
    capture: Annotated[
        Path | None, _option("--capture", "FILE", "Draw its objects: those given by guid or name, else all.")
    ] = None,
    icon: Annotated[bool, _option("--icon", None, "With --capture, draw icons in place of models.")] = False,
    heading: Annotated[
        float | None, _option("--heading", "DEGREES", "Where to look, clockwise from north; or how to turn a model.")
    ] = None,
    pitch: Annotated[float | None, _option("--pitch", "DEGREES", "How far to look down.", min=-90, max=90)] = None,
    at: Annotated[
        str | None, _option("--at", "PLACE", "Draw the world from a cell, a cell with x y z, or 42.1N,33.6E.")
    ] = None,
    time: Annotated[str | None, _option("--time", "HH:MM", "With --at; 14:00 by default.")] = None,
    height: Annotated[
        float | None, _option("--height", "METRES", "Of the eye, with --at; 1.7 by default.", min=0, max=2000)
    ] = None,
    force: Annotated[bool, _option("--force", None, "Replace an exported or edited picture.")] = False,
    watch: Annotated[bool, _option("--watch", None, "Draw again whenever a file of a --mod is saved.")] = False,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
    as_json: JsonOption = False,
) -> None:
    """Draw any record, or a place, with no window.

    Images, surfaces, palettes, fonts, layouts, models, clothing, particle emitters, cells and landblocks all have a
    picture. Several ids, or --type or --range, give a contact sheet. With no --element, a layout gives the window that
    the game creates from it, else its largest top-level element. Missing art is listed, and drawn magenta, or grey in
    3D. Only --at needs OpenGL.

    \b
    Example:
      acdream render 0x21000024 --scale 2 --boxes -o paperdoll.png
      acdream render 0x02000001 --clothing 0x10000001:Red --motion Wave -o wave.gif
      acdream render --type Setup -o models.png
      acdream render --at 42.1N,33.6E --time 18:30 --heading 30 -o town.png
    """
    from acdream_cli.rendering.job import render
    from acdream_cli.rendering.request import RenderRequest
    from acdream_cli.rendering.watch import check_watch, draw_on_each_save

    request = RenderRequest(
        subjects or [], output, None if size is None else parse_size(size), scale, type_name, id_range, dat, columns,
        element, state, level, boxes, show_hidden, underlay, overlay, clothing, template, shade, motion, motion_table,
        motions, seconds, fps, turntable, transparent, capture, icon, heading, pitch, at, time, height, force, as_json,
    )  # fmt: skip
    request.check()
    if watch:
        check_watch(mods, output)
    with choose_dats(dats, sample, mods, watched=watch) as dat_set:
        if watch:
            draw_on_each_save(dat_set, lambda: render(dat_set, request))
        else:
            render(dat_set, request)
