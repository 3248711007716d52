"""The real captures as whole messages, each beside what an independent decoder made of it."""

import json
from functools import cache

from client.capture.reader import Capture


@cache
def captured(shared, name):
    """(expected, bytes) for each message of `gromnie/public_login` or the like, in the order of completion."""
    stem = shared / "captures" / name
    has_packets = stem.with_suffix(".pcap").exists()
    lines = stem.with_suffix(".messages.jsonl" if has_packets else ".jsonl").read_text("utf-8").splitlines()
    expected = [json.loads(line) for line in lines]
    if not has_packets:
        return [(entry, bytes.fromhex(entry["hex"])) for entry in expected]
    return list(zip(expected, (message.data for message in Capture(stem.with_suffix(".pcap")).messages()), strict=True))


def from_server(shared, name):
    """The bytes that the transport would deliver, in its order."""
    entries = [pair for pair in captured(shared, name) if pair[0]["direction"] == "s2c"]
    return [data for _, data in sorted(entries, key=lambda pair: pair[0].get("message_seq", 0))]
