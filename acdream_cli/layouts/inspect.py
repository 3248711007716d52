"""`acdream inspect`."""

from pathlib import Path
from typing import Annotated

import typer

from acdream_cli.common.layout_options import LayoutArgument, resolve_layout
from acdream_cli.common.options import DatsOption, JsonOption, ModOption, SampleOption, choose_dats
from acdream_cli.common.output import print_json, print_lines
from acdream_cli.common.saving import note_missing, save
from importer.ids import format_id
from importer.layout import Layouts
from importer.missing import listing_missing


def _is_inspector_page(path: Path) -> bool:
    with path.open("rb") as file:
        return b"<title>acdream inspector</title>" in file.read(1024)


def command(
    layout: LayoutArgument,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.html", help="The default is the layout's id, as .html."),
    ] = None,
    open_browser: Annotated[bool, typer.Option("--open", help="Show the page in your browser.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace a file that inspect did not write.")] = False,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write an HTML page for exploring a layout.

    It shows the picture beside the tree of elements, like a browser's inspector, and needs no other file.

    \b
    Example:
      acdream inspect 0x21000023 -o inventory.html --open
    """
    from importer.inspector import inspector_page

    with choose_dats(dats, sample, mods) as dat_set:
        layouts = Layouts(dat_set)
        tree = resolve_layout(layouts, layout)
        with listing_missing() as missing:
            page = inspector_page(layouts, tree).encode()
    chosen = output is not None and output.suffix.lower() in (".html", ".htm")
    output = output or Path(f"{tree.id:08X}.html")
    save(output, page, force=force, chosen=chosen, is_own=_is_inspector_page)
    note_missing(missing)
    if as_json:
        print_json({"layout": format_id(tree.id), "file": str(output), "missing": [*map(format_id, missing)]})
    else:
        print_lines([[str(output)]])
    if open_browser:
        import webbrowser

        webbrowser.open(output.resolve().as_uri())
