"""Times the record commands on a retail-sized set: `python -m benchmarks.dats [FOLDER] [--runs N]`.

Each command runs as a new process, with the files already in the system's cache. Figures are the best of the runs.
CPU time and memory cover worker processes too; memory is the peak of private (not file-backed) pages, on Linux only.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.retail_sized import ensure

_ACDREAM = [sys.executable, "-m", "acdream_cli"]
_EMPTY_TYPER = "import typer; typer.run(lambda: None)"
# Each command, with its target.
_COMMANDS = {
    "ls --dat cell --ids": "0.38 s",
    "verify": "7.4 s, then 3.7 s",
    "info": "",
    "show 0x01000010": "1.5 x empty",
    "show 0x21000024": "1.5 x empty",
    "show 0x03000010": "1.5 x empty with numpy",
    "find slot": "1 s",
    "refs 0x06000010": "1 s",
    "refs 0x2100003D": "1 s",
    "refs 0x10010001": "1 s",
}


def _private_bytes(pid: int) -> int:
    try:
        status = Path(f"/proc/{pid}/status").read_text()
        children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    except OSError:
        return 0
    own = sum(int(line.split()[1]) << 10 for line in status.splitlines() if line.startswith("RssAnon"))
    return own + sum(_private_bytes(int(child)) for child in children.split())


def _times(command: list[str]) -> tuple[float, float]:
    before, start = os.times(), time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    wall, after = time.perf_counter() - start, os.times()
    return wall, after.children_user + after.children_system - before.children_user - before.children_system


def _peak_memory(command: list[str]) -> int:
    """Sampled in a run of its own, which also warms the cache, because sampling takes time."""
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, _private_bytes(process.pid))
            time.sleep(0.01)
    return peak


def _report(label: str, command: list[str], target: str, runs: int) -> None:
    memory = _peak_memory(command)
    wall, cpu = map(min, zip(*(_times(command) for _ in range(runs)), strict=True))
    print(f"{label:<32}{wall:>8.3f}{cpu:>8.2f}{memory / 1e6:>8.0f}  {target}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="where the set is, or is to be built")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    folder = ensure(arguments.folder)
    print(f"{'':<32}{'wall s':>8}{'CPU s':>8}{'MB':>8}  target (memory: 300 MB)")
    _report("empty Typer command", [sys.executable, "-c", _EMPTY_TYPER], "", arguments.runs)
    _report("empty, with numpy", [sys.executable, "-c", f"import numpy; {_EMPTY_TYPER}"], "", arguments.runs)
    for line, target in _COMMANDS.items():
        _report(line, [*_ACDREAM, *line.split(), "--dats", str(folder)], target, arguments.runs)


if __name__ == "__main__":
    main()
