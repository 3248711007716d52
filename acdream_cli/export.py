"""`acdream export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from acdream_cli.dat_options import DatOption, RangeOption, TypeOption, carrying_on, progress_bar
from acdream_cli.options import DatsOption, ModOption, SampleOption, choose_dats
from acdream_cli.output import note
from acdream_cli.saving import note_missing
from importer.errors import AcdreamError
from importer.ids import format_id
from importer.missing import listing_missing
from importer.toolkit.export import Form, export
from importer.toolkit.lookup import locate, select


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")],
    records: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Ids or names; - reads them from stdin.")
    ] = None,
    dat: DatOption = None,
    type_name: TypeOption = None,
    id_range: RangeOption = None,
    raw: Annotated[bool, typer.Option("--raw", help="Write the stored bytes, as .bin.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Write every record as .json.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace files that differ, and lose their edits.")] = False,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
) -> None:
    """Write records as PNG, WAV, MP3, glTF or JSON files.

    Files are named by id. With no ids, writes all that --dat, --type and --range select. With none of those either,
    writes the whole set, in a subfolder for each dat. A record that cannot be read is reported and skipped, and so
    is one whose file exists and differs.

    \b
    Example:
      acdream export 0x02000001 0x40000000 -o out
      acdream export --type RenderSurface -o images
      acdream ls --type Wave --ids | acdream export - -o sounds
    """
    if raw and as_json:
        raise AcdreamError("Give --raw or --json, not both")
    if records and id_range:
        raise AcdreamError("Give ids or --range, not both")
    form = Form.RAW if raw else Form.JSON if as_json else Form.NATURAL
    selection = select(dat, type_name, id_range)
    wanted = dict.fromkeys(records or ())
    if "-" in wanted:
        del wanted["-"]
        wanted |= dict.fromkeys(_words_on_stdin())
    with choose_dats(dats, sample, mods) as dat_set, carrying_on() as warn, listing_missing() as missing:
        named = [locate(dat_set, text, dat) for text in wanted]
        if odd := next((stored for stored in named if selection.type not in (None, stored.type)), None):
            raise AcdreamError(f"{format_id(odd.id)} is of type {odd.type_name}, not {type_name}")
        files = () if records else selection.files(dat_set, warn)
        total = len(named) + sum(len(selection.ids(file, warn)) for file in files)
        whole_set = not (records or dat or type_name or id_range)
        chosen = named if records else selection.records(dat_set, warn)
        results = export(dat_set, chosen, output, form, by_dat=whole_set, force=force)
        written = 0
        with progress_bar("Exporting") as show_progress:
            for done, result in enumerate(results, 1):
                if isinstance(result, AcdreamError):
                    warn(result)
                else:
                    written += 1
                show_progress(done, total)
        note_missing(missing)
        note(f"Wrote {written:,} of {total:,} records to {output}")


def _words_on_stdin() -> list[str]:
    return sys.stdin.buffer.read().decode("utf-8-sig", "replace").split() if sys.stdin else []
