"""The records that give numbers their names, and well-known files their numbers."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from importer.records.binary import Reader, Writer


class EnumMapper(NamedTuple):
    id: int
    names: dict[int, str]
    base_mapper: int = 0
    """Another EnumMapper that names the values this one does not."""

    @classmethod
    def read(cls, reader: Reader) -> Self:
        record_id, base_mapper = reader.u32s(2)
        return cls(record_id, reader.names(), base_mapper)

    def write(self, writer: Writer) -> None:
        writer.u32s((self.id, self.base_mapper))
        writer.table(self.names, Writer.string)


class DidMapper(NamedTuple):
    """File ids and names by enum value, in two halves that readers consult alike."""

    id: int
    files: dict[int, int]
    names: dict[int, str]
    server_files: Mapping[int, int] = {}
    server_names: Mapping[int, str] = {}

    def file_id(self, key: int) -> int | None:
        return self.files.get(key) or self.server_files.get(key) or None

    def names_by_file(self) -> dict[int, str]:
        names = {**self.server_names, **self.names}
        return {file_id: names[key] for key, file_id in {**self.server_files, **self.files}.items() if key in names}

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(
            reader.u32(),
            reader.table(Reader.u32),
            reader.names(),
            reader.table(Reader.u32),
            reader.names(),
        )

    def write(self, writer: Writer) -> None:
        writer.u32(self.id)
        for files, names in (self.files, self.names), (self.server_files, self.server_names):
            writer.table(files, Writer.u32)
            writer.table(names, Writer.string)


class DualDidMapper(DidMapper):
    """Stored like a DidMapper; the game also looks it up backwards."""

    __slots__ = ()
