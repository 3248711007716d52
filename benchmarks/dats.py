"""Times the dat and layout commands on a retail-sized set: `python -m benchmarks.dats [FOLDER] [--runs N]`.

Each command runs as a new process into a pipe, with the files in the system's cache. Figures are the best of the runs.
CPU time and memory cover worker processes too; memory is the peak of private (not file-backed) pages, on Linux only.
"""

import argparse
import compileall
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.support.retail_sized import BIG_LAYOUT, ensure
from importer.ids import format_id

ACDREAM = [sys.executable, "-m", "acdream_cli"]
_EMPTY_TYPER = "import typer; typer.run(lambda: None)"
# Each command, with its target.
_COMMANDS = {
    "dump-layout 0x21000024": "1.5 x empty, 60 MB",
    f"dump-layout {format_id(BIG_LAYOUT)}": "2.5 x empty (1,500 elements)",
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


def times(command: list[str]) -> tuple[float, float]:
    before, start = _children_cpu(), time.perf_counter()
    subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start, _children_cpu() - before


def _children_cpu() -> float:
    if sys.platform == "win32":
        return 0.0
    import resource  # os.times counts in hundredths of a second, too coarsely for the short commands

    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def peak_memory(command: list[str]) -> int:
    """Sampled in a run of its own, which also warms the cache, because sampling takes time."""
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, _private_bytes(process.pid))
            time.sleep(0.003)
    return peak


def _report(label: str, command: list[str], target: str, runs: int, empty_wall: float | None = None) -> float:
    """Gives the wall time. Short commands are run ten times as often, to even out the noise."""
    memory, first = peak_memory(command), times(command)
    timings = [first, *(times(command) for _ in range(runs * (10 if first[0] < 0.3 else 1) - 1))]
    wall, cpu = map(min, zip(*timings, strict=True))
    ratio = wall / (empty_wall or wall)
    print(f"{label:<32}{wall:>8.3f}{ratio:>9.2f}{cpu:>8.3f}{memory / 1e6:>6.0f}  {target}", flush=True)
    return float(wall)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="where the set is, or is to be built")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    folder = ensure(arguments.folder)
    # An installed package has its bytecode; a checkout may not, if PYTHONDONTWRITEBYTECODE is set.
    for package in "acdream_cli", "client", "importer":
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)
    print(f"{'':<32}{'wall s':>8}{'x empty':>9}{'CPU s':>8}{'MB':>6}  target (memory: 300 MB)")
    empty = _report("empty Typer command", [sys.executable, "-c", _EMPTY_TYPER], "", arguments.runs)
    _report("empty, with numpy", [sys.executable, "-c", f"import numpy; {_EMPTY_TYPER}"], "", arguments.runs, empty)
    for line, target in _COMMANDS.items():
        _report(line, [*ACDREAM, *line.split(), "--dats", str(folder)], target, arguments.runs, empty)


if __name__ == "__main__":
    main()
