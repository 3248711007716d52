"""Times `dump-capture --json` against a bare dpkt pass: `python -m benchmarks.capture [FILE.pcap]`. POSIX only.

The bare pass reads each frame with dpkt and takes its UDP payload. The command also checks checksums, joins fragments,
decodes and names every field, and writes JSON to the null device. Each is a new process, and its figures are the least
CPU time of three runs and its peak resident memory. The larger file is the capture ten times over, each copy later than
the last. With no file named, the wield and unwield capture is used, repeated to about the size of a retail recording.
"""

import os
import subprocess
import sys
import tempfile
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
        dpkt.pcap.Writer(file).writepkts((time + n * period, frame) for n in range(copies) for time, frame in frames)
    return target


def _run(*arguments: str | Path) -> tuple[float, float]:
    """CPU seconds and megabytes."""
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed, so its time would mean nothing.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))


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


if __name__ == "__main__":
    main()
