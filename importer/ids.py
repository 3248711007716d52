"""How ids are written and read back, everywhere that people see them."""

import re

_HEX_ID = re.compile(r"(?:0x)?([0-9a-f]{1,8})", re.IGNORECASE)
_DECIMAL_ID = re.compile(r"[1-9][0-9]{8,9}")


def format_id(value: int) -> str:
    return f"0x{value:08X}"


def parse_id(text: str) -> int | None:
    """The id spelled by `0x21000024` or `21000024`; None for other text, which may be a name.

    Up to eight digits are hex. Nine or ten cannot be, and are decimal, as ids are in a server's database.
    """
    if _DECIMAL_ID.fullmatch(text.strip()):
        return int(text) if int(text) <= 0xFFFFFFFF else None
    match = _HEX_ID.fullmatch(text.strip())
    return int(match[1], 16) if match else None
