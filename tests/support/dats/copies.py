"""Copies of a dat set with records replaced, added or removed."""

import shutil

from importer.dat import open_dats
from importer.dat.header import DAT_KINDS
from importer.dat.writer import write_dat
from importer.records.binary import encode


def modified_copy(source, folder, **changes):
    """`portal={id: record, bytes or None}` rewrites that dat; the others are copied."""
    folder.mkdir()
    for path in source.glob("*.dat"):
        shutil.copyfile(path, folder / path.name)
    with open_dats(source) as dats:
        for kind, replacements in changes.items():
            file = dats.file(kind)
            records = dict(file.records()) | replacements
            kept = {i: r if isinstance(r, bytes) else encode(r) for i, r in records.items() if r is not None}
            write_dat(folder / DAT_KINDS[kind].file_name, kind, kept, master_map_id=file.header.master_map_id)
    return folder
