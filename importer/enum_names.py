"""The names of ACE's enums, for the numbers in records and messages. They are read on first use."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any


@cache
def enum_data() -> Any:
    return json.loads(Path(__file__).with_name("enum_names.json").read_bytes())


@cache
def name_table(table: str) -> Mapping[int, str]:
    """Every name in one of ACE's enums, such as `PropertyInt`, `Sound` or `SpellId`, by value."""
    if table == "MotionCommand16":
        return {value & 0xFFFF: name for value, name in name_table("MotionCommand").items()}
    return {int(value): name for value, name in enum_data()["tables"][table].items()}
