"""`acdream map` of all Dereth against `acdream verify`, on a retail-sized set: `python -m benchmarks.map [FOLDER]`.

Each is a new process, with the files cached; the best of five and of two runs counts. `map` reads all 65,025
landblocks, shades them, labels the grid and writes the PNG, on one core. The set's terrain is noise, which is the
slowest to compress. `verify` uses every core, so on the clock the ratio rises with their number.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.support.processes import ACDREAM, best, compile_packages, peak_memory, report_ratio
from benchmarks.support.retail_sized import ensure

_TARGET = 0.25


def main() -> None:
    dats = ["--dats", str(ensure(Path(sys.argv[1]) if sys.argv[1:] else None))]
    compile_packages()
    with tempfile.TemporaryDirectory() as scratch:
        draw = [*ACDREAM, "map", *dats, "-o", str(Path(scratch, "dereth.png"))]
        memory, ours = peak_memory(draw), best(draw, 5)
    report_ratio("map / verify", ours, best([*ACDREAM, "verify", *dats], 2), _TARGET)
    print(f"map's memory: {memory / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
