"""Times decoding of real traffic: `python -m benchmarks.net [CAPTURES]`.

Each run starts from the pcap file, and covers packets, checksums, reassembly and every field of every message.
Figures are CPU time: the first run, which also builds the decoders that it meets, and the best of twenty.
"""

import sys
import time
from pathlib import Path

from client.capture.reader import Capture
from client.net import messages as m

_RUNS = 20


def _decode(path: Path) -> tuple[float, list[m.Message]]:
    start = time.process_time()
    found = Capture(path).messages()
    decoded = [m.decode_message(message.data, from_client=message.carrier.from_client) for message in found]
    return time.process_time() - start, decoded


def _measure(path: Path) -> tuple[float, float, list[m.Message]]:
    first, decoded = _decode(path)
    if any(isinstance(message, m.Undecoded) and message.malformed for message in decoded):
        sys.exit(f"Some of {path} was misread, so its time would mean nothing.")
    return first, min(_decode(path)[0] for _ in range(_RUNS)), decoded


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "fixtures" / "captures"
    if not folder.is_dir():
        sys.exit(f"There are no captures in {folder}; name their folder.")
    first, best, decoded = _measure(folder / "gromnie" / "public_enter_world.pcap")
    objects = sum(isinstance(message, m.CreateObject) for message in decoded)
    print(f"login burst, {objects} objects: first {first * 1000:.1f} ms, best {best * 1000:.1f} ms (target 100 ms)")
    first, best, decoded = _measure(folder / "asheron-rs" / "wield_unwield.pcap")
    total = len(decoded)
    print(
        f"wield_unwield, {total} messages: first {total / first:,.0f}/s, best {total / best:,.0f}/s (target 10,000/s)"
    )


if __name__ == "__main__":
    main()
