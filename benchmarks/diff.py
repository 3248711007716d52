"""`acdream diff` of two retail-sized sets that differ in ten records, against `cmp`. It needs 2.4 GB more disk.

    python -m benchmarks.diff [FOLDER]

`cmp` stops at the first difference, so it is given an exact copy, which it must read to the end. `diff` is given a
repacked one, in which records have moved.
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.support.processes import ACDREAM, Seconds, best, report_ratio
from benchmarks.support.retail_sized import ensure
from importer.dat import DatFile
from importer.dat.writer import write_dat

_CHANGES = {"portal": (6, 0x06000000, 0x06FFFFFF), "cell": (4, 0, 0xFFFEFFFF), "local": (0, 0, 0)}


def _changed(file: DatFile) -> Iterator[tuple[int, bytes]]:
    """One bit of some images' pixels and some landblocks' terrain."""
    count, first, last = _CHANGES[file.kind]
    ids = [i for i in file.ids(first, last) if file.kind != "cell" or i & 0xFFFF == 0xFFFF]
    chosen = {ids[len(ids) * (number + 1) // (count + 1)] for number in range(count)}
    for record_id, data in file.records():
        yield record_id, data[:100] + bytes([data[100] ^ 1]) + data[101:] if record_id in chosen else data


def main() -> None:
    original = ensure(Path(sys.argv[1]) if sys.argv[1:] else None)
    with tempfile.TemporaryDirectory(dir=original.parent) as scratch:
        copy, modded = shutil.copytree(original, Path(scratch, "copy")), Path(scratch, "modded")
        for file in map(DatFile, original.glob("*.dat")):
            write_dat(modded / file.path.name, file.kind, _changed(file))
        parts = [best(["cmp", path, copy / path.name], 5) for path in original.glob("*.dat")]
        ours = best([*ACDREAM, "diff", original, modded], 5, status=1)
    report_ratio("diff / cmp", ours, Seconds(*map(sum, zip(*parts, strict=True))), 1.5)


if __name__ == "__main__":
    main()
