"""Finding the game's folder, and telling which file in a folder is which dat."""

import os
from collections.abc import Iterator
from pathlib import Path

from importer.dat.header import DAT_KINDS, NotADatError, read_header
from importer.errors import DatError

DAT_DIR_VARIABLE = "ACDREAM_DAT_DIR"
_FOLDERS_ON_DRIVE_C = ("Turbine/Asheron's Call", "ACE/Dats")
FOLDER_IN_HOME = "Documents/Asheron's Call"


def wine_drives() -> list[Path]:
    """Drive C of the Wine prefix in use, and then of the default one."""
    return [Path(prefix, "drive_c") for prefix in (os.environ.get("WINEPREFIX"), Path.home() / ".wine") if prefix]


def usual_folders() -> Iterator[Path]:
    turbine, ace = _FOLDERS_ON_DRIVE_C
    if os.name == "nt":
        yield from (Path("C:/", turbine), Path.home() / FOLDER_IN_HOME, Path("C:/", ace))
        return
    yield Path.home() / FOLDER_IN_HOME
    for drive in wine_drives():
        yield from (drive / turbine, *sorted(drive.glob(f"users/*/{FOLDER_IN_HOME}")), drive / ace)


def find_installed_dats() -> Path | None:
    """The first of the usual install folders that holds dats."""
    return next(filter(holds_dats, usual_folders()), None)


def holds_dats(path: Path) -> bool:
    """Whether `path` is a dat, or a folder with one. A file named like one counts, so that its damage is reported."""
    try:
        if path.is_dir():
            return any(file.is_file() and holds_dats(file) for file in path.iterdir())
        if path.suffix.lower() != ".dat":
            read_header(path)
    except (OSError, DatError):
        return False
    return True


def find_dat(folder: Path, kind: str) -> Path | None:
    """The dat of this kind in a folder, known by its header: the one with the standard name, else the only one."""
    files = sorted(path for path in folder.iterdir() if path.is_file())
    standard_name = DAT_KINDS[kind].file_name
    # A broken file with the standard name raises here, rather than letting a stray backup stand in for it.
    matches = [path for path in files if path.name.lower() == standard_name.lower() and read_header(path).kind == kind]
    matches = [path for path in matches if path.name == standard_name] or matches
    refusals = []
    if not matches:
        for path in files:
            try:
                if read_header(path).kind == kind:
                    matches.append(path)
            except NotADatError:
                continue
            except DatError as error:
                if kind in path.name.lower():
                    refusals.append(error)
    if len(matches) > 1:
        names = " and ".join(path.name for path in matches)
        raise DatError(
            f"has more than one {kind} dat: {names}. Give the path of the one you mean", folder, "the folder"
        )
    if refusals and not matches:
        raise refusals[0]
    return matches[0] if matches else None
