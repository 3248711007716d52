"""`acdream inspect`."""

from pathlib import Path
from typing import Annotated

import typer

from acdream_cli.layout_options import LayoutArgument, resolve_layout
from acdream_cli.options import DatsOption, JsonOption, SampleOption, choose_dats
from acdream_cli.output import print_json, print_lines
from importer.files import write_atomically
from importer.ids import format_id
from importer.layout import Layouts


def command(
    layout: LayoutArgument,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.html", help="The default is the layout's id, as .html."),
    ] = None,
    open_browser: Annotated[bool, typer.Option("--open", help="Show the page in your browser.")] = False,
    dats: DatsOption = None,
    sample: SampleOption = False,
    as_json: JsonOption = False,
) -> None:
    """Write an HTML page for exploring a layout.

    It shows the picture beside the tree of elements, like a browser's inspector, and needs no other file.

    \b
    Example:
      acdream inspect 0x21000023 -o inventory.html --open
    """
    from importer.inspector import inspector_page

    with choose_dats(dats, sample) as dat_set:
        layouts = Layouts(dat_set)
        tree = resolve_layout(layouts, layout)
        output = output or Path(f"{tree.id:08X}.html")
        write_atomically(output, inspector_page(layouts, tree).encode())
    if as_json:
        print_json({"layout": format_id(tree.id), "file": str(output)})
    else:
        print_lines([[str(output)]])
    if open_browser:
        import webbrowser

        webbrowser.open(output.resolve().as_uri())
