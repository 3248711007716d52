"""Telling a dat or a packet capture by its first bytes."""

DAT_MAGIC = 0x5442
HEADER_OFFSET = 0x140
OLD_HEADER_OFFSET = 0x12C  # Before Throne of Destiny.
SIGNATURE_LENGTH = HEADER_OFFSET + 4
_CAPTURE_MAGICS = tuple(map(bytes.fromhex, ("d4c3b2a1", "a1b2c3d4", "4d3cb2a1", "a1b23c4d", "0a0d0d0a")))


def has_dat_magic(start: bytes) -> bool:
    """Whether a file that starts so is a dat of any era, damaged or not."""
    magic = DAT_MAGIC.to_bytes(4, "little")
    return start.startswith(magic, HEADER_OFFSET) or start.startswith(magic, OLD_HEADER_OFFSET)


def is_capture(start: bytes) -> bool:
    """Whether a file that starts so is a pcap or a pcapng."""
    return start.startswith(_CAPTURE_MAGICS)
