"""Times `play --replay --headless` against real time: `python -m benchmarks.replay FILE.pcap`.

The figure is the recording's length, from its first message to its last, over the wall-clock time of the whole command
in a new process: the median of five runs. The target is for PcapPlayer's training academy recording.
"""

import subprocess
import sys
import time
from statistics import median

from client.replay.recording import Recording

_RUNS = 5


def _run(path: str) -> float:
    command = [sys.executable, "-m", "acdream_cli", "play", "--sample", "--replay", path, "--headless"]
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("Name a recording. fixtures/captures/README.md says where to get the academy's.")
    length, seconds = Recording(sys.argv[1]).duration, median(_run(sys.argv[1]) for _ in range(_RUNS))
    print(f"{length:.0f} s replayed in {seconds:.2f} s: {length / seconds:,.0f} times real time (target 300)")


if __name__ == "__main__":
    main()
