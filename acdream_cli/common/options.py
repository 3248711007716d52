"""Options that many commands share, declared once."""

import os
from pathlib import Path
from typing import Annotated

import typer

from acdream_cli.common.output import note
from importer.dat import DatSet
from importer.dat.locate import DAT_DIR_VARIABLE, find_installed_dats
from importer.errors import AcdreamError, DatError
from importer.files import protect_lazily
from importer.sample import SAMPLE_FOLDER, open_sample

DatsOption = Annotated[
    Path | None, typer.Option("--dats", metavar="PATH", help="The folder with the dats, or a dat inside it.")
]
SampleOption = Annotated[bool, typer.Option("--sample", help="Use the built-in sample dats.")]
ModOption = Annotated[
    list[Path] | None,
    typer.Option("--mod", metavar="DIR", help="Lay this mod over the dats. May be repeated; later mods win."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def choose_dats(
    path: Path | None,
    sample: bool,
    mods: list[Path] | None = None,
    *,
    sample_as_last_resort: bool = True,
    watched: bool = False,
) -> DatSet:
    """The dats that `--dats` and `--sample` ask for; with neither, the first found, saying which.

    `watched` is for a command that reloads its mods.
    """
    return with_mods(_find_dats(path, sample, sample_as_last_resort), mods, watched=watched)


def with_mods(dats: DatSet, folders: list[Path] | None, *, watched: bool = False) -> DatSet:
    if folders:
        from importer.mods import Mod

        mods = [Mod(folder, watched=watched) for folder in folders]
        dats.set_layers(mods)
        for mod in mods:
            protect_lazily(file.path for file in mod.files())
            for line in mod.notes():
                note(f"Note: {line}")
    return dats


def _find_dats(path: Path | None, sample: bool, sample_as_last_resort: bool) -> DatSet:
    if path is not None and sample:
        raise AcdreamError("Give --dats or --sample, not both")
    if sample:
        return open_sample()
    if path is not None:
        return DatSet(path)
    if configured := os.environ.get(DAT_DIR_VARIABLE):
        note(f"Using the dats in {configured} ({DAT_DIR_VARIABLE})")
        return DatSet(configured)
    if installed := find_installed_dats():
        note(f"Using the dats in {installed}")
        return DatSet(installed)
    if not sample_as_last_resort:
        raise DatError(f"No dats were found. Name their folder with --dats or {DAT_DIR_VARIABLE}")
    note("Using the built-in sample, as no dats were found; name yours with --dats")
    return open_sample()


def is_sample(dats: DatSet) -> bool:
    return dats.folder == SAMPLE_FOLDER


def parse_size(text: str) -> tuple[int, int]:
    """`1280x720` as a width and a height."""
    width, _, height = text.lower().replace("×", "x").partition("x")
    if not (width.strip().isdecimal() and height.strip().isdecimal() and int(width) and int(height)):
        raise AcdreamError(f"A size is written like 1280x720, not {text!r}")
    return int(width), int(height)


def require_png(path: Path) -> None:
    if path.suffix.lower() != ".png":
        raise AcdreamError(f"The picture is a PNG, so {path} should end in .png")
