"""How time and memory grow with ten times as many records. It needs 3.5 GB of disk, and deletes its sets afterwards.

    python -m benchmarks.growth [--from SCALE]

A dat must stay under 2 GiB, so both sets have small records, mostly of one block. The first has retail's numbers of
them, times SCALE, and the second ten times as many in the portal dat and indoors: 8.3 million in all.
"""

import argparse
import shutil
import time

from benchmarks.commands import expand
from benchmarks.support.processes import best, compile_packages, peak_memory, scratch_folder
from benchmarks.support.retail_sized import build
from importer.dat.change_time import SETTLE_NS

_FIRST_SEARCH = "refs 0x0D000010 --dat portal --dats DATS"
_LINES = (
    "show 0x02000001 --dat portal --dats DATS",
    "info --dats DATS",
    "ls --dat cell --ids --dats DATS",
    "verify --dats DATS",
    "diff DATS DATS",
    _FIRST_SEARCH,
    "refs 0x0D000011 --dat portal --dats DATS",
    "find slot --dats DATS",
    "export --type DegradeInfo -o OUT --dats DATS",
    "map -o OUT/a.png --dats DATS",
    "pack MOD -o OUT --dats DATS",
)


def _measure(scale: float) -> list[tuple[float, float, float]]:
    figures = []
    with scratch_folder() as scratch:
        build(scratch / "dats", scale, small_records=True)
        time.sleep(SETTLE_NS / 1e9)  # Newer dats get no index.
        for line in _LINES:

            def clear(line: str = line) -> None:
                for name in "out", *["cache"] * (line == _FIRST_SEARCH):
                    shutil.rmtree(scratch / name, ignore_errors=True)

            clear()
            memory = peak_memory(command := expand(line, scratch / "dats", scratch))
            figures.append((*best(command, 1, clear), memory / 1e6))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--from", dest="scale", type=float, default=1.0, help="0.1 for a quick run")
    scale = parser.parse_args().scale
    compile_packages()
    print(f"{'':<40}{'clock s':>22}{'CPU s':>22}{'MB':>16}", flush=True)
    for line, small, large in zip(_LINES, _measure(scale), _measure(10 * scale), strict=True):
        label = line.removesuffix(" --dats DATS").replace(" --dat portal", "") + ", first" * (line == _FIRST_SEARCH)
        seconds = "".join(f"{a:>12.2f} ->{b:>7.2f}" for a, b in zip(small[:2], large[:2], strict=True))
        print(f"{label:<40}{seconds}{small[2]:>8.0f} ->{large[2]:>5.0f}")


if __name__ == "__main__":
    main()
