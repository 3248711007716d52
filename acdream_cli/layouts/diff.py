"""`acdream diff`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from acdream_cli.common.options import DatsOption, JsonOption, ModOption, SampleOption, choose_dats, with_mods
from acdream_cli.common.saving import check_not_exported
from acdream_cli.layouts.differences import print_outcomes
from importer.dat import DatSet
from importer.dat.locate import holds_dats
from importer.errors import AcdreamError
from importer.files import protect, write_atomically

if TYPE_CHECKING:
    from importer.golden.store import Outcome


def command(
    a: Annotated[Path, typer.Argument(metavar="A", help="A snapshot, a PNG, a golden folder, or a set of dats.")],
    b: Annotated[
        str | None, typer.Argument(metavar="[B]", help="The same kind of thing, or dats. The default is your dats.")
    ] = None,
    layout: Annotated[
        str | None, typer.Option("--layout", metavar="LAYOUT", help="Which layout of the dats to compare a file with.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="PATH", help="A folder, or for one picture a PNG, for before/after pictures."
        ),
    ] = None,
    as_mod: Annotated[
        Path | None, typer.Option("--as-mod", metavar="DIR", help="Also write the mod that turns the dats A into B.")
    ] = None,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
    as_json: JsonOption = False,
) -> None:
    """Compare snapshots, PNGs, golden folders or dat sets.

    A snapshot, PNG or golden folder can also be compared with dats. OpenAC's layout fixtures, and the output of
    dump-layout --json, count as snapshots. --mod is laid over B. Exits with 1 if anything differs.

    \b
    Example:
      acdream diff fixtures/golden/sample/paperdoll_21000024.json --sample
      acdream diff original-dats modded-dats -o pictures
      acdream diff original-dats modded-dats --as-mod my-mod
    """
    if not a.exists():
        raise AcdreamError(f"{a} does not exist")
    other = None if b is None else Path(b)
    if other is not None and not other.exists():
        if not (dats or sample or mods) or other.suffix or len(other.parts) > 1:
            raise AcdreamError(f"{b} does not exist")
        if layout is not None:
            raise AcdreamError(f"The layout is named twice: as {b}, and with --layout")
        other, layout = None, b
    if other is not None and (dats or sample):
        raise AcdreamError("--dats and --sample stand in for B: give one or the other")
    first = DatSet(a) if holds_dats(a) else a
    second = choose_dats(dats, sample, mods) if other is None else _other_side(other, mods)
    paths = [side for side in (first, second) if isinstance(side, Path)]
    if layout is not None and (len(paths) != 1 or paths[0].is_dir()):
        raise AcdreamError("--layout is only for comparing one snapshot or PNG with dats")
    if isinstance(first, DatSet) and isinstance(second, DatSet):
        from acdream_cli.layouts.diff_dats import report, write_mod

        if output and output.suffix.lower() == ".png":
            raise AcdreamError(f"Two dat sets may differ in many pictures, so -o needs a folder, not {output}")
        with first, second:
            if as_mod:
                write_mod(first, second, as_mod)
            raise typer.Exit(report(first, second, output, as_json))
    if as_mod:
        raise AcdreamError("--as-mod needs two sets of dats")
    outcomes = _compare(first, second, layout)
    if output and not any(outcome.name.lower().endswith(".png") for outcome in outcomes):
        raise AcdreamError("-o saves pictures, and snapshots have none: compare their PNGs or their folders")
    if output and output.suffix.lower() == ".png" and sum(bool(outcome.pixels) for outcome in outcomes) > 1:
        raise AcdreamError(f"Several pictures differ, so -o needs a folder, not {output}")
    outcomes = [_save_picture(outcome, output) for outcome in outcomes]
    print_outcomes(outcomes, as_json)
    raise typer.Exit(not all(outcome.ok for outcome in outcomes))


def _other_side(path: Path, mods: list[Path] | None) -> Path | DatSet:
    if holds_dats(path):
        return with_mods(DatSet(path), mods)
    if mods:
        raise AcdreamError(f"--mod is laid over B, and {path} holds no dats")
    return path


def _compare(first: Path | DatSet, second: Path | DatSet, layout: str | None) -> list["Outcome"]:
    from importer.golden import folders
    from importer.layout import Layouts

    paths = [side for side in (first, second) if isinstance(side, Path)]
    for path in paths:
        inputs = folders.golden_files(path).values() if path.is_dir() else [path]
        if not [*map(protect, inputs)]:
            raise AcdreamError(f"{path} holds no dats, snapshots or PNGs")
    if dats := next((side for side in (first, second) if isinstance(side, DatSet)), None):
        with dats:
            layouts = Layouts(dats)
            layout_id = None if layout is None else layouts.layout_id(layout)
            files = sorted(folders.golden_files(paths[0]).values()) if paths[0].is_dir() else paths
            outcomes = (folders.compare_with_dats(file, layouts, layout_id, dats_first=dats is first) for file in files)
            top = paths[0] if paths[0].is_dir() else paths[0].parent
            return [each._replace(name=f.relative_to(top).as_posix()) for each, f in zip(outcomes, files, strict=True)]
    before, after = paths
    if before.is_dir() != after.is_dir():
        raise AcdreamError(f"{before} and {after} cannot be compared: only one is a folder")
    if before.is_dir():
        return list(folders.compare_folders(before, after))
    return [folders.compare_files(after.name, before, after)]


def _save_picture(outcome: "Outcome", output: Path | None) -> "Outcome":
    from importer.golden.pictures import png_bytes

    if output is None or outcome.pixels is None:
        return outcome
    name = Path(outcome.name)
    path = output if output.suffix.lower() == ".png" else output / name.with_name(f"{name.stem}.diff.png")
    write_atomically(check_not_exported(path), png_bytes(outcome.pixels.side_by_side()))
    return outcome._replace(picture=path)
