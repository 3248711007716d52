"""Times `dump-capture --json` against a bare dpkt pass: `python -m benchmarks.capture [FILE.pcap...]`. POSIX only.

The bare pass reads each frame with dpkt and takes its UDP payload. The command also checks checksums, joins fragments,
decodes and names every field, and writes JSON to the null device. Each is a new process, and its figures are the least
CPU time of three runs and its peak resident memory. A capture is repeated, each copy later than the last, to about the
size of a retail recording, and then to ten times that. With no file named, three of the fixtures are used.

The steps and the other views are timed on the smaller file, in one process and so without start-up. The *floor* is
joining and printing, with rows that `marshal` builds in C instead of their being decoded and named.
"""

import marshal
import os
import subprocess
import sys
import tempfile
import time
import timeit
from collections import deque
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from itertools import product
from pathlib import Path

import dpkt

from benchmarks.support.long_capture import repeat_capture

_RUNS = 3
_USUAL_BYTES = 1_100_000
_FIXTURES = "asheron-rs/wield_unwield", "gromnie/public_enter_world", "gromnie/handshake_basic"
_VIEWS = "--json", "", "--summary", "--packets", "--packets --json", "--objects --json", "--grep sword", "--object a"
_BARE_PASS = """
import sys, dpkt
for _, frame in dpkt.pcap.Reader(open(sys.argv[1], "rb")):
    dpkt.ethernet.Ethernet(frame).data.data.data
"""


def _run(*arguments: str | Path) -> tuple[float, float]:
    """CPU seconds and megabytes."""
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed, so its time would mean nothing.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))


def _in_bare_passes(path: Path, jobs: dict[str, Callable[[], object]]) -> str:
    def seconds(job: Callable[[], object]) -> float:
        return min(timeit.repeat(job, timer=time.process_time, repeat=_RUNS, number=1))

    def bare_pass() -> None:
        with path.open("rb") as file:
            deque((dpkt.ethernet.Ethernet(frame).data.data.data for _, frame in dpkt.pcap.Reader(file)), 0)

    with Path(os.devnull).open("w") as null, redirect_stdout(null), redirect_stderr(null):
        return ", ".join(f"{name} {seconds(job) / seconds(bare_pass):.1f}" for name, job in jobs.items())


def _steps(path: Path) -> str:
    """Each step but the floor includes those before it."""
    from acdream_cli.captures.views import print_json_lines
    from client.capture.filters import Filter
    from client.capture.reader import Capture
    from client.capture.timeline import Timeline
    from client.net.messages import message_fields

    rows = [marshal.dumps(row) for row in Filter().messages(Timeline(path))]
    steps = {
        "joined": lambda: deque(Capture(path).messages(), 0),
        "decoded": lambda: deque(Timeline(path), 0),
        "as data": lambda: deque((message_fields(entry.message) for entry in Timeline(path)), 0),
        "named rows": lambda: deque(Filter().messages(Timeline(path)), 0),
        "printed": lambda: print_json_lines(Filter().messages(Timeline(path))),
        "floor": lambda: print_json_lines(
            marshal.loads(row) for row, _ in zip(rows, Capture(path).messages(), strict=True)
        ),
    }
    return _in_bare_passes(path, steps)


def _views(path: Path) -> str:
    from acdream_cli.main import run

    def dump(file: Path, options: str) -> None:
        if run(["dump-capture", str(file), *options.split()]):
            sys.exit(f"dump-capture {options} failed, so its time would mean nothing.")

    pcapng = path.with_suffix(".pcapng")
    with path.open("rb") as source, pcapng.open("wb") as target:
        dpkt.pcapng.Writer(target).writepkts(list(dpkt.pcap.Reader(source)))
    views = {options or "text": partial(dump, path, options) for options in _VIEWS}
    return _in_bare_passes(path, views | {"--json of pcapng": partial(dump, pcapng, "--json")})


def main() -> None:
    fixtures = Path(__file__).parents[1] / "fixtures" / "captures"
    sources = [*map(Path, sys.argv[1:])] or [fixtures / f"{name}.pcap" for name in _FIXTURES]
    copies = {source: max(1, round(_USUAL_BYTES / source.stat().st_size)) for source in sources}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "capture.pcap")
        # Processes first: a child's peak memory is at least its parent's when it was forked.
        for source, scale in product(sources, (1, 10)):
            repeat_capture(source, copies[source] * scale, path)
            bare, _ = min(_run("-c", _BARE_PASS, path) for _ in range(_RUNS))
            ours, memory = min(_run("-m", "acdream_cli", "dump-capture", path, "--json") for _ in range(_RUNS))
            print(
                f"{source.name} x {copies[source] * scale}, {path.stat().st_size / 1e6:.1f} MB: dpkt {bare:.2f} s, "
                f"dump-capture {ours:.2f} s in {memory:.0f} MB; {ours / bare:.1f} times (target 6)"
            )
        for source in sources:
            repeat_capture(source, copies[source], path)
            print(f"{source.name}, in dpkt passes\n  Steps: {_steps(path)}\n  Views: {_views(path)}")


if __name__ == "__main__":
    main()
