"""`acdream map` of all Dereth against `acdream verify`, on a retail-sized set: `python -m benchmarks.map [FOLDER]`.

Each is a new process, with the files cached; the best of five and of two runs counts. `map` reads all 65,025
landblocks, shades them, labels the grid and writes the PNG, on one core. The set's terrain is noise, which is the
slowest to compress. `verify` uses every core, so on the clock the ratio rises with their number.
"""

import compileall
import sys
import tempfile
from pathlib import Path

from benchmarks.dats import ACDREAM, peak_memory, times
from benchmarks.support.retail_sized import ensure

_TARGET = 0.25


def main() -> None:
    dats = ["--dats", str(ensure(Path(sys.argv[1]) if sys.argv[1:] else None))]
    for package in "acdream_cli", "importer":
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        draw = [*ACDREAM, "map", *dats, "-o", str(Path(scratch, "dereth.png"))]
        memory, ours = peak_memory(draw), [times(draw) for _ in range(5)]
    theirs = [times([*ACDREAM, "verify", *dats]) for _ in range(2)]
    for column, name in enumerate(("clock", "CPU")):
        drawing, verifying = (min(run[column] for run in runs) for runs in (ours, theirs))
        if verifying:  # Windows gives no CPU time for children.
            ratio = drawing / verifying
            print(f"{name}: map {drawing:.2f} s, verify {verifying:.2f} s: {ratio:.2f} times (target {_TARGET})")
    print(f"map's memory: {memory / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
