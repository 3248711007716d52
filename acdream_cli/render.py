"""`acdream render`."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from acdream_cli import render_scene
from acdream_cli.layout_options import ElementOption, resolve_layout
from acdream_cli.options import DatsOption, JsonOption, SampleOption, choose_dats, parse_size, require_png
from acdream_cli.output import note, print_json, print_lines
from importer.errors import AcdreamError
from importer.files import write_atomically
from importer.ids import format_id
from importer.layout import Layouts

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
    time: render_scene.TimeOption = render_scene.DEFAULT_TIME,
    heading: render_scene.HeadingOption = None,
    pitch: render_scene.PitchOption = None,
    height: render_scene.HeightOption = render_scene.DEFAULT_HEIGHT,
    dats: DatsOption = None,
    sample: SampleOption = False,
    as_json: JsonOption = False,
) -> None:
    """Draw a layout, a model or a place to a PNG, with no window.

    With no --element, a layout gives the window that the game creates from it, else its largest top-level element.
    Missing art is drawn as a magenta check, and listed. Models and places need OpenGL 3.3.

    \b
    Example:
      acdream render 0x21000024 --scale 2 --boxes -o paperdoll.png
      acdream render 0x020019FF -o door.png
      acdream render --at 42.1N,33.6E --time 18:30 --heading 30 -o town.png
    """
    from importer.golden.still import render_element, scaled, with_boxes
    from importer.widgets import WidgetFactory

    if output is not None:
        require_png(output)
    if (subject is None) == (at is None):
        raise AcdreamError("Give either a layout or a model, or else --at and a place")
    if math.isnan(scale + (level or 0)):
        raise AcdreamError("--scale and --level must be ordinary numbers")
    pixels = None if size is None else parse_size(size)
    model_id = None if subject is None else render_scene.model_id_of(subject)
    if subject is None or model_id is not None:
        if element is not None or state is not None or level is not None or boxes or show_hidden:
            raise AcdreamError("--element, --state, --level, --boxes and --show-hidden are only for layouts")
        with choose_dats(dats, sample) as dat_set:
            if model_id is None:
                image = render_scene.place_picture(dat_set, at or "", pixels, heading, pitch, height, time)
            else:
                image = render_scene.model_picture(dat_set, model_id, pixels, heading, pitch)
        name = "place" if model_id is None else f"{model_id:08X}"
        _save(scaled(image, scale), output or Path(f"{name}.png"), {}, as_json)
        return
    if heading is not None or pitch is not None:
        raise AcdreamError("--heading and --pitch are only for models and places")
    with choose_dats(dats, sample) as dat_set:
        layouts = Layouts(dat_set)
        tree = resolve_layout(layouts, subject)
        root = tree.root() if element is None else min(layouts.matching(tree, element), key=lambda m: len(m[0]))[1]
        state_id = None if state is None else layouts.names.find_state(state)
        if state_id and not any(state_id in part.states for _, part in root.walk()):
            note(f"Warning: nothing here has the state {layouts.names.state_label(state_id)}")
        image, widget, missing = render_element(
            WidgetFactory(layouts), root, size=pixels, state=state_id, level=level, show_hidden=show_hidden
        )
    image = scaled(image, scale)
    image = with_boxes(image, widget, scale, show_hidden) if boxes else image
    _save(image, output or Path(f"{tree.id:08X}.png"), missing, as_json)


def _save(image: "Image", output: Path, missing: Mapping[int, str], as_json: bool) -> None:
    from importer.golden.pictures import png_bytes

    write_atomically(output, png_bytes(image))
    for reason in missing.values():
        note(f"Missing art: {reason}")
    if as_json:
        print_json({"file": str(output), "size": image.size, "missing": list(map(format_id, missing))})
    else:
        print_lines([[f"{output}  {image.width}x{image.height}"]])
