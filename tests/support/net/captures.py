"""The real captures as whole messages, each beside what an independent decoder made of it."""

import json
from functools import cache
from pathlib import Path

import pytest

from client.capture.reader import Capture
from client.net import messages as m

ROOT = Path(__file__).parents[3]
CAPTURES = ROOT / "fixtures" / "captures"
# The GPL and AGPL captures cannot be kept in an MIT repository.
ELSEWHERE = {"holtburger": "merklejerk/holtburger", "retail": "OptimShi/PcapPlayer"}


def capture_path(name):
    """The file for `gromnie/public_login.pcap` or the like. Skips the test if that is a GPL capture and is absent."""
    repository = ELSEWHERE.get(name.partition("/")[0])
    if repository is None:
        return CAPTURES / name
    path = ROOT.parent / "shared" / "captures" / name
    if not path.exists():
        pytest.skip(f"needs {path}, from github.com/{repository}: see fixtures/captures/README.md")
    return path


@cache
def captured(name):
    """(expected, bytes) for each message of `gromnie/public_login` or the like, in the order of completion."""
    has_packets = not name.startswith("holtburger/")
    lines = capture_path(name + (".messages.jsonl" if has_packets else ".jsonl")).read_text("utf-8").splitlines()
    expected = [json.loads(line) for line in lines]
    if not has_packets:
        return [(entry, bytes.fromhex(entry["hex"])) for entry in expected]
    return list(
        zip(expected, (message.data for message in Capture(capture_path(f"{name}.pcap")).messages()), strict=True)
    )


def from_server(name):
    """The bytes that the transport would deliver, in its order."""
    entries = [pair for pair in captured(name) if pair[0]["direction"] == "s2c"]
    return [data for _, data in sorted(entries, key=lambda pair: pair[0].get("message_seq", 0))]


def saved_window_layout(name):
    """What a retail client had saved on the server, from the capture's PlayerDescription."""
    messages = map(m.decode_message, from_server(name))
    return next(filter(None, (each.window_layout for each in messages if isinstance(each, m.PlayerDescription))))
