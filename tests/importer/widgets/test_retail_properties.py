"""Each property that retail's layouts use is either read by our code or listed, with a reason, in the divergences."""

import re
from fnmatch import fnmatchcase
from pathlib import Path

from importer.widgets.ids import Prop

ROOT = Path(__file__).parents[3]
# The radar's radius and centre, and the map's bounds, which their controllers read by id.
READ_BY_PANELS = {0x1000002D, 0x1000002E, *range(0x1000004E, 0x10000052)}
# The credits and the chess board read these, whose ids the table of properties lacks.
READ_WITHOUT_ID = ("UI_Credits_", "UI_MiniGame_PieceIconArray")


def retail_properties():
    lines = (ROOT / "fixtures" / "retail_properties.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {name: None if number == "-" else int(number, 16) for name, number in rows}


def properties_read():
    """`values.py` only says what type each one has."""
    files = [*(ROOT / "importer" / "widgets").rglob("*.py"), *(ROOT / "client" / "panels").rglob("*.py")]
    source = "".join(file.read_text(encoding="utf-8") for file in files if file.name != "values.py")
    return {Prop[name] for name in re.findall(r"\bProp\.(\w+)", source)} | READ_BY_PANELS


def patterns_listed_as_ignored():
    page = (ROOT / "docs" / "divergences.md").read_text(encoding="utf-8")
    table = page.partition("## Layout properties")[2].partition("\n## ")[0]
    return re.findall(r"`([\w*]+)`", "".join(re.findall(r"^\|[^|]+\|", table, re.MULTILINE)))


def test_each_is_read_or_is_listed_as_ignored():
    properties, read, patterns = retail_properties(), properties_read(), patterns_listed_as_ignored()
    matches = [{name for name in properties if fnmatchcase(name, pattern)} for pattern in patterns]
    assert all(matches)
    unread = {
        name for name, number in properties.items() if number not in read and not name.startswith(READ_WITHOUT_ID)
    }
    assert unread == set().union(*matches)
