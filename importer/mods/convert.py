"""A mod's file as the bytes of its record."""

from typing import Any

from importer.codec import FieldError
from importer.dat import DatSet
from importer.errors import AcdreamError
from importer.mods.errors import ModError
from importer.mods.folder import ModFile
from importer.mods.json_files import read_file, read_json
from importer.mods.manifest import Manifest
from importer.records.binary import encode
from importer.records.registry import type_of


def convert(dats: DatSet, manifest: Manifest, file: ModFile, kind: str) -> dict[tuple[str, int], bytes]:
    """`dats` has the file's mod on top. Raises ModError, with the file and the field."""
    try:
        if file.suffix == "json":
            return {(kind, file.id): _from_json(dats, kind, file.id, read_json(file.path))}
        if file.suffix == "bin":
            return {(kind, file.id): read_file(file.path)}
        raise FieldError(f".{file.suffix} files cannot be imported")
    except ModError:
        raise
    except AcdreamError as error:
        raise ModError(file.path, str(error)) from None


def _from_json(dats: DatSet, kind: str, record_id: int, document: dict[str, Any]) -> bytes:
    from importer.toolkit.plain import from_plain

    record_class = record_type.record_class() if (record_type := type_of(kind, record_id)) else None
    if record_class is None or document["fields"] is None:
        return bytes.fromhex(document["hex"])
    return encode(from_plain(record_class, document["fields"], lambda: dats.property_kinds))
