"""`acdream schema`."""

from pathlib import Path
from typing import Annotated

import typer

from acdream_cli.common.options import DatsOption, ModOption, SampleOption, choose_dats
from acdream_cli.common.output import note
from importer.files import write_atomically
from importer.mods.schemas import schema_files
from importer.toolkit.export import json_bytes


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")],
    force: Annotated[bool, typer.Option("--force", help="Replace schemas that differ, and lose their edits.")] = False,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
) -> None:
    """Write JSON Schemas for a mod's records and manifest.

    With them an editor completes and checks a mod's JSON, including these dats' names for states and properties.

    \b
    Example:
      acdream schema -o my-mod/.vscode
    """
    with choose_dats(dats, sample, mods) as dat_set:
        for name, schema in (files := schema_files(dat_set)).items():
            write_atomically(output / name, json_bytes(schema), force=force)
    note(f"Wrote {' and '.join(files)} to {output}")
