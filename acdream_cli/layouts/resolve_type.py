"""`acdream resolve-type`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from acdream_cli.common.layout_options import LayoutArgument, resolve_layout
from acdream_cli.common.options import DatsOption, JsonOption, ModOption, SampleOption, choose_dats
from acdream_cli.common.output import Span, note, print_json, print_lines
from importer.ids import format_id
from importer.layout import Element, Layouts, describe
from importer.layout.names import Names


def command(
    layout: LayoutArgument,
    element: Annotated[str | None, typer.Argument(metavar="[ELEMENT]", help="An element's id or name.")] = None,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
    as_json: JsonOption = False,
) -> None:
    """Follow an element's chain of bases to its class.

    With no element, follows every Type-0 element of the layout.

    \b
    Example:
      acdream resolve-type 0x21000006 0x10000012
    """
    with choose_dats(dats, sample, mods) as dat_set:
        layouts = Layouts(dat_set)
        tree = resolve_layout(layouts, layout)
        if element is None:
            matches = [(path, match) for path, match in tree.walk() if match.raw_type == 0]
        else:
            matches = layouts.matching(tree, element)
        if as_json:
            print_json([_as_json(layouts.names, path, match) for path, match in matches])
        elif matches:
            print_lines(line for path, match in matches for line in _as_lines(layouts.names, path, match))
        else:
            note(f"Layout {format_id(tree.id)} has no Type-0 elements")


def _as_json(names: Names, path: tuple[int, ...], element: Element) -> describe.Json:
    return {
        "id": format_id(element.id),
        "name": names.element(element.id),
        "path": "/".join(map(format_id, path)),
        "type": format_id(element.type),
        "class": element.class_name,
        "chain": describe.chain(element),
    }


def _as_lines(names: Names, path: tuple[int, ...], element: Element) -> Iterator[list[Span]]:
    name = names.element(element.id)
    yield [
        (format_id(element.id), "cyan"),
        (f" {name}" if name else "", "bold"),
        (f"  {element.class_name} (Type {format_id(element.type)})", "green"),
        (f"  in {'/'.join(map(format_id, path[:-1]))}" if path[:-1] else "", "dim"),
    ]
    for step, (layout_id, stored) in enumerate(element.layers):
        yield [
            "  -> " if step else "     ",
            f"{format_id(layout_id)}/{format_id(stored.id)}  Type {format_id(stored.type)}",
            (f"  {names.element(stored.id) or ''}".rstrip(), "dim"),
        ]
