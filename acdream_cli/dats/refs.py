"""`acdream refs`."""

from typing import Annotated

import typer

from acdream_cli.common.dat_options import DatOption, carrying_on
from acdream_cli.common.options import DatsOption, JsonOption, ModOption, SampleOption, choose_dats
from acdream_cli.common.output import Span, print_json, print_lines, print_table
from importer.errors import MissingRecordError
from importer.ids import format_id
from importer.toolkit.lookup import locate
from importer.toolkit.references import Link, element_links, used_by, uses
from importer.wording import counted


def command(
    target: Annotated[str, typer.Argument(metavar="ID", help="A record or a layout element, by id or name.")],
    dat: DatOption = None,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
    as_json: JsonOption = False,
) -> None:
    """List what a record uses and what uses it.

    For a layout element, lists where it is stored and what derives from it. Element ids overlap those of
    ClothingTables, so an id that is both gets both answers.

    \b
    Example:
      acdream refs 0x02000001
      acdream refs 0x2100003D --json
    """
    with choose_dats(dats, sample, mods) as dat_set, carrying_on() as warn:
        try:
            stored = locate(dat_set, target, dat)
        except MissingRecordError:
            stored = None
            if not (as_element := element_links(dat_set, target, warn) if dat in (None, "local") else []):
                raise
        else:
            could_be_element = dat is None and stored and stored.type_name == "ClothingTable"
            as_element = element_links(dat_set, target, warn) if could_be_element else []
        outward, inward = (uses(dat_set, stored), used_by(dat_set, stored, warn)) if stored else ([], [])
        if as_json:
            everything = {"uses": outward, "used_by": inward, "as_element": as_element}
            listed = {name: [_as_json(link) for link in links] for name, links in everything.items()}
            print_json((stored.summary() if stored else {"id": None, "dat": None, "type": None}) | listed)
            return
        if stored:
            _print_section(f"{stored.type_name} {format_id(stored.id)} uses", outward)
            _print_section(f"{stored.type_name} {format_id(stored.id)} is used by", inward)
        if as_element:
            _print_section(f"Element {target} appears in", as_element)


def _as_json(link: Link) -> dict[str, object]:
    return link._asdict() | {"id": format_id(link.id)}


def _print_section(heading: str, links: list[Link]) -> None:
    count = len({link[:2] for link in links})
    print_lines([[(f"{heading} {counted(count, 'record')}", "bold")]])
    if links:
        print_table(("id", "dat", "type", "where"), map(_as_row, links))
    print()


def _as_row(link: Link) -> list[Span]:
    return [(format_id(link.id), "cyan"), link.dat if link.exists else ("absent", "yellow"), link.type, link.where]
