"""Timing whole commands. CPU time and memory cover worker processes too."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from importer.toolkit.disk_cache import CACHE_DIR_VARIABLE

ROOT = Path(__file__).parents[2]
ACDREAM = [sys.executable, "-m", "acdream_cli"]
EMPTY = [sys.executable, "-c", "import typer; typer.run(lambda: None)"]
Command = Sequence[str | Path]


class Seconds(NamedTuple):
    clock: float
    cpu: float
    """0 on Windows, which gives none for children."""


def compile_packages() -> None:
    """An installed package has its bytecode; a checkout may not, if PYTHONDONTWRITEBYTECODE is set."""
    for package in "acdream_cli", "client", "importer":
        compileall.compile_dir(ROOT / package, quiet=1)


@contextmanager
def scratch_folder(beside: Path | None = None) -> Iterator[Path]:
    """A temporary folder. Its subfolder `cache` stands in for the user's search cache meanwhile."""
    with tempfile.TemporaryDirectory(dir=beside and beside.parent) as folder:
        os.environ[CACHE_DIR_VARIABLE] = str(Path(folder, "cache"))
        try:
            yield Path(folder)
        finally:
            del os.environ[CACHE_DIR_VARIABLE]


def times(command: Command, status: int = 0) -> Seconds:
    """One run, into a pipe. A command that fails has no time."""
    before, start = _children_cpu(), time.perf_counter()
    result = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
    seconds = Seconds(time.perf_counter() - start, _children_cpu() - before)
    if result.returncode != status:
        sys.exit(f"{' '.join(map(str, command))} gave {result.returncode}:\n{result.stderr.decode(errors='replace')}")
    return seconds


def best(command: Command, runs: int, before_each: Callable[[], object] = lambda: None, status: int = 0) -> Seconds:
    timings = []
    for _ in range(runs):
        before_each()
        timings.append(times(command, status))
    return Seconds(*map(min, zip(*timings, strict=True)))


def _children_cpu() -> float:
    if sys.platform == "win32":
        return 0.0
    import resource  # os.times counts in hundredths of a second, too coarsely for the short commands

    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def peak_memory(command: Command) -> int:
    """Bytes of private (not file-backed) pages, on Linux only. It is a run of its own, because sampling takes time."""
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, _private_bytes(process.pid))
            time.sleep(0.005)
    return peak


def _private_bytes(pid: int) -> int:
    try:
        status = Path(f"/proc/{pid}/status").read_text()
        children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    except OSError:
        return 0
    own = sum(int(line.split()[1]) << 10 for line in status.splitlines() if line.startswith("RssAnon"))
    return own + sum(_private_bytes(int(child)) for child in children.split())


def report_ratio(label: str, ours: Seconds, theirs: Seconds, target: float | None = None) -> None:
    cpu = f"; CPU {ours.cpu:.3f} s / {theirs.cpu:.3f} s = {ours.cpu / theirs.cpu:.2f}" if theirs.cpu else ""
    ratio = ours.clock / theirs.clock
    verdict = "" if target is None else f"  ({'meets' if ratio <= target else 'MISSES'} {target})"
    print(f"{label:<54}{ours.clock:.3f} s / {theirs.clock:.3f} s = {ratio:.2f}{cpu}{verdict}", flush=True)
