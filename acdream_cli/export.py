"""`acdream export`."""

from pathlib import Path
from typing import Annotated

import typer

from acdream_cli.dat_options import DatOption, RangeOption, TypeOption, carrying_on, progress_bar
from acdream_cli.options import DatsOption, SampleOption, choose_dats
from acdream_cli.output import note
from importer.errors import AcdreamError
from importer.ids import format_id
from importer.toolkit.export import Form, export
from importer.toolkit.lookup import locate, select


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")],
    records: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Records, by id or name.")] = None,
    dat: DatOption = None,
    type_name: TypeOption = None,
    id_range: RangeOption = None,
    raw: Annotated[bool, typer.Option("--raw", help="Write the stored bytes, as .bin.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Write every record as .json.")] = False,
    dats: DatsOption = None,
    sample: SampleOption = False,
) -> None:
    """Write records as PNG, WAV, MP3, glTF or JSON files.

    Files are named by id. With no ids, writes all that --dat, --type and --range select. With none of those either,
    writes the whole set, in a subfolder for each dat. A record that cannot be read is reported and skipped.

    \b
    Example:
      acdream export 0x02000001 0x40000000 -o out
      acdream export --type RenderSurface -o images
    """
    if raw and as_json:
        raise AcdreamError("Give --raw or --json, not both")
    if records and id_range:
        raise AcdreamError("Give ids or --range, not both")
    form = Form.RAW if raw else Form.JSON if as_json else Form.NATURAL
    selection = select(dat, type_name, id_range)
    with choose_dats(dats, sample) as dat_set, carrying_on() as warn:
        named = [locate(dat_set, text, dat) for text in dict.fromkeys(records or ())]
        if odd := next((stored for stored in named if selection.type not in (None, stored.type)), None):
            raise AcdreamError(f"{format_id(odd.id)} is of type {odd.type_name}, not {type_name}")
        total = len(named) or sum(len(selection.ids(file, warn)) for file in selection.files(dat_set, warn))
        whole_set = not (named or dat or type_name or id_range)
        results = export(dat_set, named or selection.records(dat_set, warn), output, form, by_dat=whole_set)
        written = 0
        with progress_bar("Exporting") as show_progress:
            for done, result in enumerate(results, 1):
                if isinstance(result, AcdreamError):
                    warn(result)
                else:
                    written += 1
                show_progress(done, total)
        note(f"Wrote {written:,} of {total:,} records to {output}")
