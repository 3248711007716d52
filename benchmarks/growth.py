"""How time and memory grow with ten times as many records. Its two sets take 3.7 GB of disk.

    python -m benchmarks.growth [FOLDER] [--from SCALE] [--only TEXT]

A dat must stay under 2 GiB, so both sets have small records, mostly of one block. The first has retail's numbers of
them, times SCALE, and the second ten times as many in the portal dat and indoors: 8.2 million in all. They are kept in
FOLDER for the next run; without one, they are deleted afterwards.
"""

import argparse
import shutil
import time
from pathlib import Path

from benchmarks.commands import expand
from benchmarks.support.processes import best, compile_packages, peak_memory, scratch_folder
from benchmarks.support.retail_sized import ensure
from importer.dat.change_time import SETTLE_NS

_FIRST_SEARCH = "refs 0x0D000010 --dat portal --dats DATS"
_LINES = (
    "show 0x02000001 --dat portal --dats DATS",
    "dump-layout 0x21000024 --dats DATS",
    "info --dats DATS",
    "ls --dat cell --ids --dats DATS",
    "ls --ids --dats DATS",
    "ls --type EnvCell --ids --dats DATS",
    "ls --type LandBlockInfo --dats DATS",
    "verify --dats DATS",
    "diff DATS DATS",
    _FIRST_SEARCH,
    "refs 0x0D000011 --dat portal --dats DATS",
    "find slot --dats DATS",
    "export --type DegradeInfo -o OUT --dats DATS",
    "map -o OUT/a.png --dats DATS",
    "pack MOD -o OUT --dats DATS",
)


def _measure(line: str, dats: Path, scratch: Path) -> tuple[float, float, float]:
    def clear() -> None:
        for name in "out", *["cache"] * (line == _FIRST_SEARCH):
            shutil.rmtree(scratch / name, ignore_errors=True)

    command = expand(line, dats, scratch)
    if line.startswith(("refs", "find")) and line != _FIRST_SEARCH:
        best(command, 1)  # Fills the search cache.
    clear()
    memory = peak_memory(command)
    return *best(command, 1, clear), memory / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, help="where the sets are, or are to be built")
    parser.add_argument("--from", dest="scale", type=float, default=1.0, help="0.1 for a quick run")
    parser.add_argument("--only", default="", metavar="TEXT", help="only command lines that contain this")
    arguments = parser.parse_args()
    compile_packages()
    with scratch_folder() as scratch:
        scales, folder = (arguments.scale, 10 * arguments.scale), arguments.folder or scratch
        sets = [ensure(folder / f"{scale:g}x", scale, small_records=True) for scale in scales]
        time.sleep(SETTLE_NS / 1e9)  # Newer dats get no index.
        print(f"{'':<40}{'clock s':>22}{'CPU s':>22}{'MB':>16}", flush=True)
        for line in filter(lambda line: arguments.only in line, _LINES):
            small, large = (_measure(line, dats, scratch) for dats in sets)
            label = line.removesuffix(" --dats DATS").replace(" --dat portal", "") + ", first" * (line == _FIRST_SEARCH)
            seconds = "".join(f"{a:>12.2f} ->{b:>7.2f}" for a, b in zip(small[:2], large[:2], strict=True))
            print(f"{label:<40}{seconds}{small[2]:>8.0f} ->{large[2]:>5.0f}", flush=True)


if __name__ == "__main__":
    main()
