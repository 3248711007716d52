"""Times `dump-capture --json` against a bare dpkt pass: `python -m benchmarks.capture [FILE.pcap]`. POSIX only.

The bare pass reads each frame with dpkt and takes its UDP payload. The command also checks checksums, joins fragments,
decodes and names every field, and writes JSON to the null device. Each is a new process, and its figures are the least
CPU time of three runs and its peak resident memory. The larger file is the capture ten times over, each copy later than
the last. With no file named, the wield and unwield capture is used, repeated to about the size of a retail recording.
"""

import io
import os
import subprocess
import sys
import tempfile
import time
import timeit
from collections import deque
from pathlib import Path

import dpkt

_RUNS = 3
_BARE_PASS = """
import sys, dpkt
for _, frame in dpkt.pcap.Reader(open(sys.argv[1], "rb")):
    dpkt.ethernet.Ethernet(frame).data.data.data
"""


def _repeat(source: Path, copies: int, target: Path) -> Path:
    with source.open("rb") as file:
        frames = list(dpkt.pcap.Reader(file))
    period = frames[-1][0] - frames[0][0] + 60
    with target.open("wb") as file:
        dpkt.pcap.Writer(file).writepkts((at + n * period, frame) for n in range(copies) for at, frame in frames)
    return target


def _run(*arguments: str | Path) -> tuple[float, float]:
    """CPU seconds and megabytes."""
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed, so its time would mean nothing.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))


def _stages(path: Path) -> str:
    """Where the time goes, without start-up. Each stage includes those before it."""
    from client.capture.filters import Filter
    from client.capture.reader import Capture
    from client.capture.timeline import Timeline
    from client.net.messages import message_fields

    stages = {
        "dpkt": lambda: (dpkt.ethernet.Ethernet(frame) for _, frame in dpkt.pcap.Reader(io.BytesIO(path.read_bytes()))),
        "joined": lambda: Capture(path).messages(),
        "decoded": lambda: Timeline(path),
        "as data": lambda: (message_fields(entry.message) for entry in Timeline(path)),
        "named rows": lambda: Filter().messages(Timeline(path)),
    }
    seconds = {
        name: min(timeit.repeat(lambda run=run: deque(run(), 0), "gc.enable()", time.process_time, _RUNS, 1))
        for name, run in stages.items()
    }
    bare = seconds.pop("dpkt")
    return ", ".join(f"{name} {each / bare:.1f}" for name, each in seconds.items())


def main() -> None:
    wield = Path(__file__).parents[1] / "fixtures" / "captures" / "asheron-rs" / "wield_unwield.pcap"
    source, copies = (Path(sys.argv[1]), 1) if sys.argv[1:] else (wield, 8)
    with tempfile.TemporaryDirectory() as folder:
        for scale in 1, 10:
            path = _repeat(source, copies * scale, Path(folder, "capture.pcap"))
            bare, _ = min(_run("-c", _BARE_PASS, path) for _ in range(_RUNS))
            ours, memory = min(_run("-m", "acdream_cli", "dump-capture", path, "--json") for _ in range(_RUNS))
            print(
                f"{path.stat().st_size / 1e6:.1f} MB: dpkt {bare:.2f} s, dump-capture {ours:.2f} s in {memory:.0f} MB; "
                f"{ours / bare:.1f} times (target 6)"
            )
        print("In dpkt passes:", _stages(_repeat(source, copies, Path(folder, "capture.pcap"))))


if __name__ == "__main__":
    main()
