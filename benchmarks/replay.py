"""Times `play --replay --headless` against real time: `python -m benchmarks.replay FILE.pcap`.

The figure is the recording's length, from its first message to its last, over the wall-clock time of the whole command
in a new process: the best of three runs. The target is for PcapPlayer's training academy recording. It is then repeated
to ten times its length.
"""

import sys
from pathlib import Path

from benchmarks.support.long_capture import repeat_capture
from benchmarks.support.processes import ACDREAM, best, peak_memory, scratch_folder
from client.replay.recording import Recording

_RUNS = 3


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("Name a recording. fixtures/captures/README.md says where to get the academy's.")
    with scratch_folder() as scratch:
        for path in Path(sys.argv[1]), repeat_capture(Path(sys.argv[1]), 10, scratch / "long.pcap"):
            command = [*ACDREAM, "play", "--sample", "--replay", path, "--headless"]
            length, seconds = Recording(path).duration, best(command, _RUNS).clock
            print(
                f"{length:,.0f} s replayed in {seconds:.2f} s and {peak_memory(command) / 1e6:.0f} MB: "
                f"{length / seconds:,.0f} times real time (target 300)"
            )


if __name__ == "__main__":
    main()
