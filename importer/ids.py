"""How ids are written and read back, everywhere that people see them."""

import re

_HEX_ID = re.compile(r"(?:0x)?([0-9a-f]{1,8})", re.IGNORECASE)


def format_id(value: int) -> str:
    return f"0x{value:08X}"


def parse_id(text: str) -> int | None:
    """The id spelled by `0x21000024` or `21000024`, always in hex; None for other text, which may be a name."""
    match = _HEX_ID.fullmatch(text.strip())
    return int(match[1], 16) if match else None
