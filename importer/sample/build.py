"""Turning the sample's source into dats, through the same writer that anyone may use."""

from importlib import import_module
from pathlib import Path

from importer.dat.header import DAT_KINDS
from importer.dat.writer import write_dat
from importer.ids import format_id
from importer.records.binary import encode
from importer.records.registry import TYPES_BY_NAME

PARTS = ("ui", "tables", "world")
_MASTER_MAP_ID = 0x25000000


def build_sample(folder: Path) -> None:
    built: dict[tuple[str, int], bytes] = {}
    for part in PARTS:
        for record_id, record in import_module(f"importer.sample.{part}.build").records():
            key = TYPES_BY_NAME[type(record).__name__].dat, record_id
            if key in built:
                raise ValueError(f"the sample defines {format_id(record_id)} twice")
            built[key] = encode(record)
    for kind in "portal", "cell", "local":
        records = {record_id: data for (dat, record_id), data in built.items() if dat == kind}
        master_map_id = _MASTER_MAP_ID if kind == "portal" else 0
        write_dat(folder / DAT_KINDS[kind].file_name, kind, sorted(records.items()), master_map_id=master_map_id)
