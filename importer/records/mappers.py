"""The records that give numbers their names, and well-known files their numbers."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from importer.codec import HASH_TABLE, After, DataId, Hex, Text

Names = Annotated[dict[Hex, Text], HASH_TABLE]


class EnumMapper(NamedTuple):
    id: Hex
    names: Names
    base_mapper: Annotated[DataId, After("id")] = 0
    """Another EnumMapper that names the values this one does not."""


class DidMapper(NamedTuple):
    """File ids and names by enum value, in two halves that readers consult alike."""

    id: Hex
    files: Annotated[dict[Hex, DataId], HASH_TABLE]
    names: Names
    server_files: Annotated[Mapping[Hex, DataId], HASH_TABLE] = {}
    server_names: Annotated[Mapping[Hex, Text], HASH_TABLE] = {}

    def file_id(self, key: int) -> int | None:
        return self.files.get(key) or self.server_files.get(key) or None

    def names_by_file(self) -> dict[int, str]:
        names = {**self.server_names, **self.names}
        return {file_id: names[key] for key, file_id in {**self.server_files, **self.files}.items() if key in names}


class DualDidMapper(DidMapper):
    """Stored like a DidMapper; the game also looks it up backwards."""

    __slots__ = ()
