"""`acdream render-golden`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from acdream_cli.common.dat_options import carrying_on
from acdream_cli.common.layout_options import resolve_layout
from acdream_cli.common.options import DatsOption, JsonOption, ModOption, SampleOption, choose_dats, is_sample
from acdream_cli.common.output import note
from acdream_cli.layouts.differences import print_outcomes
from importer.errors import AcdreamError
from importer.ids import format_id
from importer.layout import Layouts

_CHANGES_SHOWN = 40
_ADVICE = {
    "missing": "To write the missing ones, run again without --check.",
    "differs": "To accept the changes, run again with --update.",
    "no-art": "A layout that lacks art has no good picture, so no golden is written for it.",
    "removed": "The dats no longer have the layouts marked removed: if that is meant, delete their files.",
}


def command(
    wanted: Annotated[
        list[str] | None, typer.Argument(metavar="[LAYOUT]...", help="Ids or names. The default is every layout.")
    ] = None,
    folder: Annotated[
        Path, typer.Option("--dir", metavar="DIR", help="Where the sets of goldens are, one folder each.")
    ] = Path("fixtures/golden"),
    set_name: Annotated[
        str | None, typer.Option("--set", metavar="NAME", help="The default is sample, or user for any other dats.")
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Change no golden, and fail on a missing one.")] = False,
    update: Annotated[bool, typer.Option("--update", help="Overwrite the goldens that differ.")] = False,
    diffs: Annotated[
        Path | None, typer.Option("--diffs", metavar="DIR", help="Where mismatch pictures go, if not DIR/SET.diffs.")
    ] = None,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
    as_json: JsonOption = False,
) -> None:
    """Compare layouts with their goldens.

    A golden is a PNG and a JSON snapshot. With no flag, missing goldens are written and the rest compared. Exits with
    1 on a mismatch.

    \b
    Example:
      acdream render-golden 0x21000024 --sample --check
    """
    from importer.golden.store import GoldenSet, Mode, Outcome, golden_name

    if check and update:
        raise AcdreamError("Give --check or --update, not both")
    if update and diffs:
        raise AcdreamError("--update writes no mismatch pictures, so it takes no --diffs")
    if set_name is not None and not re.fullmatch(r"\w[\w .-]*", set_name):
        raise AcdreamError(f"A set's name is a plain folder name, not {set_name!r}")
    mode = Mode.CHECK if check else Mode.UPDATE if update else Mode.FILL
    with choose_dats(dats, sample, mods) as dat_set, carrying_on() as warn:
        layouts = Layouts(dat_set)
        goldens = GoldenSet(folder / (set_name or ("sample" if is_sample(dat_set) else "user")), diffs)
        ids = list(dict.fromkeys(map(layouts.layout_id, wanted))) if wanted else layouts.ids()
        outcomes = []
        for layout_id in ids:
            try:
                outcomes.append(goldens.run(layouts, resolve_layout(layouts, format_id(layout_id)), mode))
            except AcdreamError as error:
                warn(error)
                outcomes.append(Outcome(golden_name(layout_id), "error"))
        removed = [] if wanted else [layout_id for layout_id in goldens.layout_ids() if layout_id not in ids]
        outcomes += [Outcome(golden_name(layout_id), "removed") for layout_id in removed]
        print_outcomes(outcomes, as_json, _CHANGES_SHOWN)
        statuses = {"no-art" if outcome.missing_art else outcome.status for outcome in outcomes}
        good = sum(outcome.ok for outcome in outcomes)
        advice = "".join(f" {text}" for status, text in _ADVICE.items() if status in statuses)
        note(f"{good} of {len(outcomes)} goldens in {goldens.folder} are good.{advice}")
    raise typer.Exit(2 if "error" in statuses else good < len(outcomes))
