"""`acdream render`."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from acdream_cli import render_scene
from acdream_cli.layout_options import ElementOption, resolve_layout
from acdream_cli.options import DatsOption, JsonOption, ModOption, SampleOption, choose_dats, parse_size, require_png
from acdream_cli.output import note, print_json, print_lines
from acdream_cli.saving import note_missing, save_picture
from importer.errors import AcdreamError
from importer.ids import format_id
from importer.layout import Layouts
from importer.missing import listing_missing

if TYPE_CHECKING:
    from PIL.Image import Image


def command(
    subject: Annotated[
        str | None, typer.Argument(metavar="[LAYOUT|MODEL]", help="A layout's id or name, or a GfxObj or Setup id.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.png", help="The default is the id, as .png.")
    ] = None,
    element: ElementOption = None,
    size: Annotated[str | None, typer.Option("--size", metavar="WxH", help="Of the picture or element.")] = None,
    state: Annotated[
        str | None, typer.Option("--state", metavar="STATE", help="Put every element that has this state in it.")
    ] = None,
    level: Annotated[float | None, typer.Option("--level", min=0, max=1, help="How full to draw the meters.")] = None,
    scale: Annotated[float, typer.Option("--scale", min=0.1, max=16, help="Magnify the finished picture.")] = 1.0,
    boxes: Annotated[bool, typer.Option("--boxes", help="Outline and label each element.")] = False,
    show_hidden: Annotated[bool, typer.Option("--show-hidden", help="Draw the hidden elements too.")] = False,
    at: render_scene.AtOption = None,
    time: render_scene.TimeOption = None,
    heading: render_scene.HeadingOption = None,
    pitch: render_scene.PitchOption = None,
    height: render_scene.HeightOption = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an exported or edited picture.")] = False,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
    as_json: JsonOption = False,
) -> None:
    """Draw a layout, a model or a place to a PNG, with no window.

    With no --element, a layout gives the window that the game creates from it, else its largest top-level element.
    Missing art is listed, and drawn magenta, or grey in 3D. Models and places need OpenGL 3.3.

    \b
    Example:
      acdream render 0x21000024 --scale 2 --boxes -o paperdoll.png
      acdream render 0x020019FF -o door.png
      acdream render --at 42.1N,33.6E --time 18:30 --heading 30 -o town.png
    """
    from importer.golden.still import render_element, scaled, with_boxes
    from importer.widgets import WidgetFactory
    from importer.widgets.meter import Meter

    if output is not None:
        require_png(output)
    if (subject is None) == (at is None):
        raise AcdreamError("Give either a layout or a model, or else --at and a place")
    if math.isnan(scale + (level or 0)):
        raise AcdreamError("--scale and --level must be ordinary numbers")
    if at is None and (time is not None or height is not None):
        raise AcdreamError("--time and --height are only for places, with --at")
    pixels = None if size is None else parse_size(size)
    model_id = None if subject is None else render_scene.model_id_of(subject)
    if subject is None or model_id is not None:
        if element is not None or state is not None or level is not None or boxes or show_hidden:
            raise AcdreamError("--element, --state, --level, --boxes and --show-hidden are only for layouts")
        with choose_dats(dats, sample, mods) as dat_set, listing_missing() as missing:
            if model_id is None:
                image = render_scene.place_picture(dat_set, at or "", pixels, heading, pitch, height, time)
            else:
                image = render_scene.model_picture(dat_set, model_id, pixels, heading, pitch)
        name = "place" if model_id is None else f"{model_id:08X}"
        _save(scaled(image, scale), output, name, missing, as_json, force)
        return
    if heading is not None or pitch is not None:
        raise AcdreamError("--heading and --pitch are only for models and places")
    with choose_dats(dats, sample, mods) as dat_set:
        layouts = Layouts(dat_set)
        tree = resolve_layout(layouts, subject)
        root = tree.root() if element is None else min(layouts.matching(tree, element), key=lambda m: len(m[0]))[1]
        state_id = None if state is None else layouts.names.find_state(state)
        if state_id and not any(state_id in part.states for _, part in root.walk()):
            note(f"Warning: nothing here has the state {layouts.names.state_label(state_id)}")
        image, widget, missing = render_element(
            WidgetFactory(layouts), root, size=pixels, state=state_id, level=level, show_hidden=show_hidden
        )
    if level is not None and not any(isinstance(part, Meter) for part in widget.walk()):
        note("Warning: nothing here is a meter, so --level changes nothing")
    image = scaled(image, scale)
    image = with_boxes(image, widget, scale, show_hidden) if boxes else image
    _save(image, output, f"{tree.id:08X}", missing, as_json, force)


def _save(
    image: "Image", chosen: Path | None, name: str, missing: Mapping[int, str], as_json: bool, force: bool
) -> None:
    output = chosen or Path(f"{name}.png")
    save_picture(output, image, force=force, chosen=chosen is not None)
    note_missing(missing)
    if as_json:
        print_json({"file": str(output), "size": image.size, "missing": list(map(format_id, missing))})
    else:
        print_lines([[f"{output}  {image.width}x{image.height}"]])
