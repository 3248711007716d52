"""`acdream diff` of two retail-sized sets that differ in ten records, against `cmp`. It needs 2.4 GB more disk.

    python -m benchmarks.diff [FOLDER]

`cmp` stops at the first difference, so it is given an exact copy, which it must read to the end. `diff` is given a
repacked one, in which records have moved.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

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


def _seconds(commands: list[list[str | Path]], status: int) -> tuple[float, float]:
    """On the clock, and of CPU."""
    start, cpu = time.perf_counter(), sum(os.times()[2:4])
    for command in commands:
        assert subprocess.run(command, stdout=subprocess.DEVNULL).returncode == status
    return time.perf_counter() - start, sum(os.times()[2:4]) - cpu


def main() -> None:
    original = ensure(Path(sys.argv[1]) if sys.argv[1:] else None)
    with tempfile.TemporaryDirectory(dir=original.parent) as scratch:
        copy, modded = shutil.copytree(original, Path(scratch, "copy")), Path(scratch, "modded")
        for file in map(DatFile, original.glob("*.dat")):
            write_dat(modded / file.path.name, file.kind, _changed(file))
        cmp = [["cmp", path, copy / path.name] for path in original.glob("*.dat")]
        diff = [[sys.executable, "-m", "acdream_cli", "diff", original, modded]]
        runs = [(*_seconds(cmp, 0), *_seconds(diff, 1)) for _ in range(5)]
    cmp_clock, cmp_cpu, diff_clock, diff_cpu = map(median, zip(*runs, strict=True))
    for name, floor, ours in ("clock", cmp_clock, diff_clock), ("CPU", cmp_cpu, diff_cpu):
        print(f"{name}: cmp {floor:.2f} s, diff {ours:.2f} s: {ours / floor:.2f} times")


if __name__ == "__main__":
    main()
