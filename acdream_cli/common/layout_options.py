"""What the layout commands have in common."""

from typing import Annotated

import typer

from acdream_cli.common.output import note
from importer.layout import Layout, Layouts

LAYOUT_HELP = "A layout's id, such as 0x21000024, or its name in the dat."
LayoutArgument = Annotated[str, typer.Argument(metavar="LAYOUT", help=LAYOUT_HELP)]
ElementOption = Annotated[
    str | None, typer.Option("--element", "-e", metavar="ELEMENT", help="Only this element, by id or name.")
]


def resolve_layout(layouts: Layouts, text: str) -> Layout:
    """The layout that the user means, after saying which of its elements had to be left out."""
    layout = layouts.resolve(layouts.layout_id(text))
    for problem in layout.problems:
        note(f"Warning: {problem}")
    return layout
