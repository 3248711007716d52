"""Making a long capture of a short one."""

from pathlib import Path

import dpkt


def repeat_capture(source: Path, copies: int, target: Path) -> Path:
    """Each copy starts a minute after the last."""
    with source.open("rb") as file:
        frames = list(dpkt.pcap.Reader(file))
    period = frames[-1][0] - frames[0][0] + 60
    with target.open("wb") as file:
        dpkt.pcap.Writer(file).writepkts((at + n * period, frame) for n in range(copies) for at, frame in frames)
    return target
