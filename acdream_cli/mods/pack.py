"""`acdream pack`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from acdream_cli.common.options import DatsOption, JsonOption, ModOption, SampleOption, choose_dats
from acdream_cli.common.output import note, print_json, print_table
from importer.dat import DatSet
from importer.mods.pack import Packed, PackFaultsError, pack

if TYPE_CHECKING:
    from importer.mods.check import ModChange

_FAULTS_SHOWN = 100
_KINDS = "added", "changed", "removed"


def command(
    folders: Annotated[list[Path], typer.Argument(metavar="MOD...", help="Mod folders; later ones win.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the new dats.")],
    bump: Annotated[
        bool, typer.Option("--bump", help="Raise the iterations, so that ACE sends the changes to players.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace dats in DIR that pack did not write.")] = False,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write a complete set of dats with mods in them.

    Each changed record must decode, and all that it refers to must exist; otherwise every fault is listed and nothing
    is written. The original dats are only read. Mods given with --mod go under the MODs.

    \b
    Example:
      acdream pack my-mod -o modded-dats
      acdream pack new-spells --dats last-release -o next-release --bump
    """
    with choose_dats(dats, sample, [*(mods or ()), *folders]) as dat_set:
        try:
            packed = pack(dat_set, output, bump=bump, force=force)
        except PackFaultsError as error:
            if as_json:
                print_json({"ok": False, "faults": [{"file": str(f.path), "cause": f.cause} for f in error.faults]})
            for fault in error.faults[:_FAULTS_SHOWN]:
                note(f"Error: {fault}")
            note(f"Nothing was written. Faults: {len(error.faults):,}")
            raise typer.Exit(2 if error.has_unreadable_file else 1) from None
        _report(packed, as_json)
        for change in packed.changes:
            _note_new_format(dat_set, change)
        if bump and (removed := sum(change.after is None for change in packed.changes)):
            note(f"Note: ACE's patcher cannot remove records, so players whom it patches keep those {removed:,}")


def _report(packed: Packed, as_json: bool) -> None:
    if as_json:
        changes = [{"change": change.kind, **change.stored.summary()} for change in packed.changes]
        files = {kind: str(path) for kind, path in packed.files.items()}
        print_json({"ok": True, "faults": [], "files": files, "changes": changes, "bumped": packed.bumped})
        return
    counts = Counter((change.key[0], change.kind) for change in packed.changes)
    rows = [
        [dat, *(f"{counts[dat, kind]:,}" for kind in _KINDS), str(packed.bumped.get(dat, "-")), str(path)]
        for dat, path in packed.files.items()
    ]
    print_table(("dat", *_KINDS, "bumped to", "file"), rows)
    if not packed.changes:
        note("Note: the mods change no record")


def _note_new_format(dats: DatSet, change: "ModChange") -> None:
    from contextlib import suppress

    from importer.errors import AcdreamError
    from importer.records.image import RenderSurface

    before, after, _ = change
    if before and after and after.type_name == "RenderSurface":
        with suppress(AcdreamError):
            old, new = before.decode(dats), after.decode(dats)
            if isinstance(old, RenderSurface) and isinstance(new, RenderSurface) and old.format != new.format:
                note(
                    f"Note: {after.file.source(after.id)} is stored as {new.format.name}, in place of {old.format.name}"
                )
