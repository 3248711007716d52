"""`acdream export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from acdream_cli.common.dat_options import DatOption, JobsOption, RangeOption, TypeOption, carrying_on, progress_bar
from acdream_cli.common.options import DatsOption, ModOption, SampleOption, choose_dats
from acdream_cli.common.output import note
from acdream_cli.common.saving import note_missing
from importer.dat import DatSet
from importer.dat.file import OnDamage
from importer.errors import AcdreamError
from importer.ids import format_id, parse_id
from importer.missing import listing_missing
from importer.records.registry import TYPES_BY_NAME
from importer.toolkit.csv_tables import CSV_TYPES
from importer.toolkit.export import Form, export
from importer.toolkit.gltf_views import GLTF_TYPES, SetupOptions
from importer.toolkit.lookup import Selection, Stored, locate, select
from importer.toolkit.textures import images_of
from importer.toolkit.workers import default_jobs

_TYPES_WITH = {Form.GLTF: GLTF_TYPES, Form.CSV: CSV_TYPES}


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
    gltf: Annotated[bool, typer.Option("--gltf", help="Write places whole, and Setups with their animations.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Write tables, such as spells or strings, as .csv.")] = False,
    textures: Annotated[
        bool, typer.Option("--textures", help="Write the images that these models, rooms or layouts use, instead.")
    ] = False,
    clothing: Annotated[
        list[str] | None,
        typer.Option("--clothing", metavar="ID[:TEMPLATE[:SHADE]]", help="With --gltf, wear this. May be repeated."),
    ] = None,
    motion_table: Annotated[
        str | None, typer.Option("--motion-table", metavar="ID", help="With --gltf, in place of a Setup's own.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files that differ, and lose their edits.")] = False,
    jobs: JobsOption = None,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
) -> None:
    """Write records as PNG, WAV, MP3, glTF, JSON or CSV files.

    Files are named by id. With no ids, writes all that --dat, --type and --range select. With none of those either,
    writes the whole set, in a subfolder for each dat. A record that cannot be read is reported and skipped, and so
    is one whose file exists and differs. A mod takes back all but what --gltf and --csv write.

    \b
    Example:
      acdream export 0x02000001 0x40000000 -o out
      acdream export --type RenderSurface -o images
      acdream export 0x02000146 --textures -o my-mod
      acdream ls --type Wave --ids | acdream export - -o sounds
      acdream export 0xA9B4FFFF 0x02000001 --gltf -o blender
      acdream export --csv -o tables
    """
    flags = {Form.RAW: raw, Form.JSON: as_json, Form.GLTF: gltf, Form.CSV: as_csv}
    form, *others = [form for form, given in flags.items() if given] or [Form.NATURAL]
    if others:
        raise AcdreamError(f"Give --{form.name.lower()} or --{others[0].name.lower()}, not both")
    setups = _setup_options(clothing or [], motion_table) if clothing or motion_table is not None else None
    if records and id_range:
        raise AcdreamError("Give ids or --range, not both")
    if gltf and not (records or type_name or id_range):
        raise AcdreamError("--gltf needs ids, a --type or a --range")
    if textures and form in _TYPES_WITH:
        raise AcdreamError(f"Give --textures or --{form.name.lower()}, not both")
    if textures and not records:
        raise AcdreamError("--textures needs ids")
    selection = select(dat, type_name, id_range)
    wanted = dict.fromkeys(records or ())
    if "-" in wanted:
        del wanted["-"]
        wanted |= dict.fromkeys(_words_on_stdin())
    with choose_dats(dats, sample, mods) as dat_set, carrying_on() as warn, listing_missing() as missing:
        named = [locate(dat_set, text, dat) for text in wanted]
        if odd := next((stored for stored in named if selection.type not in (None, stored.type)), None):
            raise AcdreamError(f"{format_id(odd.id)} is of type {odd.type_name}, not {type_name}")
        if textures and named and not (named := images_of(dat_set, named)):
            raise AcdreamError("These records use no image. A model may be painted in flat colours")
        is_listed = bool(records) or form in _TYPES_WITH
        if is_listed and not records:
            named = _having(form, dat_set, selection, warn)
        files = () if is_listed else selection.files(dat_set, warn)
        total = len(named) + sum(len(ids) for file in files for ids in selection.id_runs(file, warn))
        whole_set = not (is_listed or dat or type_name or id_range)
        chosen = named if is_listed else selection.records(dat_set, warn)
        if setups and not (gltf and any(stored.type_name == "Setup" for stored in named)):
            raise AcdreamError("--clothing and --motion-table are only for Setups, with --gltf")
        jobs = jobs or default_jobs()
        results = export(dat_set, chosen, output, form, by_dat=whole_set, force=force, setups=setups, jobs=jobs)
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


def _setup_options(clothing: list[str], motion_table: str | None) -> SetupOptions:
    from importer.scene.models.clothing import parse_garment

    table_id = 0 if motion_table is None else parse_id(motion_table)
    if table_id is None:
        raise AcdreamError(f"--motion-table needs an id, not {motion_table!r}")
    return SetupOptions([parse_garment(text) for text in clothing], table_id)


def _having(form: Form, dats: DatSet, selection: Selection, on_damage: OnDamage) -> list[Stored]:
    """The selected records that have this form. The 800,000 of the cell dat are read only if they might."""
    has_cells = any(TYPES_BY_NAME[name].dat == "cell" for name in _TYPES_WITH[form])
    kinds = [file.kind for file in selection.files(dats, on_damage) if has_cells or file.kind != "cell"]
    records = (stored for kind in kinds for stored in selection._replace(dat=kind).records(dats, on_damage))
    if found := [stored for stored in records if stored.entry.size and stored.type_name in _TYPES_WITH[form]]:
        return found
    types = ", ".join(sorted(_TYPES_WITH[form]))
    raise AcdreamError(f"None of those records has that form. --{form.name.lower()} is for {types}")


def _words_on_stdin() -> list[str]:
    return sys.stdin.buffer.read().decode("utf-8-sig", "replace").split() if sys.stdin else []
