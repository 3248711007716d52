"""`acdream find`."""

from typing import Annotated

import typer

from acdream_cli.common.dat_options import carrying_on
from acdream_cli.common.options import DatsOption, JsonOption, ModOption, SampleOption, choose_dats
from acdream_cli.common.output import Span, note, print_json, print_table
from importer.errors import AcdreamError
from importer.ids import format_id
from importer.toolkit.search import KINDS, Match, find

_LAYOUTS_SHOWN = 3


def command(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="Part of a name or string in any letter case, or an id.")],
    kind: Annotated[
        str | None, typer.Option(metavar="KIND", help="Only this kind: element, layout, string, spell, skill...")
    ] = None,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
    as_json: JsonOption = False,
) -> None:
    """Search names and strings.

    Covers elements, layouts, properties, string tables, spells, skills and contracts.

    \b
    Example:
      acdream find paperdoll
      acdream find "flame bolt" --kind spell
    """
    if kind is not None and kind.lower() not in KINDS:
        raise AcdreamError(f"There is no kind called {kind}. The kinds are {', '.join(KINDS)}")
    with choose_dats(dats, sample, mods) as dat_set, carrying_on() as warn:
        found = find(dat_set, text, warn)
        matches = [match for match in found if kind is None or match.kind == kind.lower()]
        if as_json:
            print_json([_as_json(match) for match in matches])
        elif matches:
            print_table(("kind", "id", "in", "text"), map(_as_row, matches))
        if not matches:
            others = ", ".join(dict.fromkeys(match.kind for match in found))
            note(f"No {kind} matches {text!r}, but these kinds do: {others}" if others else f"Nothing matches {text!r}")


def _as_json(match: Match) -> dict[str, object]:
    ids = {"id": format_id(match.id), "record": format_id(match.record), "layouts": [*map(format_id, match.layouts)]}
    return match._asdict() | ids


def _as_row(match: Match) -> list[Span]:
    homes = match.layouts or (match.record,)
    more = f" +{len(homes) - _LAYOUTS_SHOWN}" if len(homes) > _LAYOUTS_SHOWN else ""
    return [
        match.kind,
        (format_id(match.id), "cyan"),
        " ".join(map(format_id, homes[:_LAYOUTS_SHOWN])) + more,
        match.text,
    ]
