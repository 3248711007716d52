"""`acdream render`."""

from pathlib import Path
from typing import Annotated

import typer

from acdream_cli.layout_options import ElementOption, resolve_layout
from acdream_cli.options import DatsOption, JsonOption, SampleOption, choose_dats, parse_size, require_png
from acdream_cli.output import note, print_json, print_lines
from importer.files import write_atomically
from importer.ids import format_id
from importer.layout import Layouts


def command(
    subject: Annotated[str, typer.Argument(metavar="LAYOUT", help="A layout's id or name.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.png", help="The default is the id, as .png.")
    ] = None,
    element: ElementOption = None,
    size: Annotated[str | None, typer.Option("--size", metavar="WxH", help="Anchor the element to this size.")] = None,
    state: Annotated[
        str | None, typer.Option("--state", metavar="STATE", help="Put every element that has this state in it.")
    ] = None,
    level: Annotated[float | None, typer.Option("--level", min=0, max=1, help="How full to draw the meters.")] = None,
    scale: Annotated[float, typer.Option("--scale", min=0.1, max=16, help="Magnify the finished picture.")] = 1.0,
    boxes: Annotated[bool, typer.Option("--boxes", help="Outline and label each element.")] = False,
    show_hidden: Annotated[bool, typer.Option("--show-hidden", help="Draw the hidden elements too.")] = False,
    dats: DatsOption = None,
    sample: SampleOption = False,
    as_json: JsonOption = False,
) -> None:
    """Draw a layout or one of its elements to a PNG.

    With no --element, this is the window that the game creates from the layout, else its largest top-level element.
    Missing art is drawn as a magenta check, and listed.

    \b
    Example:
      acdream render 0x21000024 --scale 2 --boxes -o paperdoll.png
    """
    from importer.golden.pictures import png_bytes
    from importer.golden.still import render_element, scaled, with_boxes
    from importer.widgets import WidgetFactory

    if output is not None:
        require_png(output)
    with choose_dats(dats, sample) as dat_set:
        layouts = Layouts(dat_set)
        tree = resolve_layout(layouts, subject)
        root = tree.root() if element is None else min(layouts.matching(tree, element), key=lambda m: len(m[0]))[1]
        state_id = None if state is None else layouts.names.find_state(state)
        if state_id and not any(state_id in part.states for _, part in root.walk()):
            note(f"Warning: nothing here has the state {layouts.names.state_label(state_id)}")
        image, widget, missing = render_element(
            WidgetFactory(layouts),
            root,
            size=None if size is None else parse_size(size),
            state=state_id,
            level=level,
            show_hidden=show_hidden,
        )
    image = scaled(image, scale)
    output = output or Path(f"{tree.id:08X}.png")
    write_atomically(output, png_bytes(with_boxes(image, widget, scale, show_hidden) if boxes else image))
    for reason in missing.values():
        note(f"Missing art: {reason}")
    if as_json:
        print_json({"file": str(output), "size": image.size, "missing": list(map(format_id, missing))})
    else:
        print_lines([[f"{output}  {image.width}x{image.height}"]])
