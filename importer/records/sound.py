"""Wave, one sound, and SoundTable, the sounds that an object makes for each kind of event."""

from dataclasses import dataclass, field
from struct import Struct
from typing import Self

from importer.records.binary import Reader, Writer
from importer.records.fields import F32, DataId, Hex
from importer.records.packed import Packed, read_list, read_map, write_list, write_map

PCM, MP3 = 0x1, 0x55
_WAVE_FORMAT = Struct("<2H2I3H")


def _riff_chunk(name: bytes, body: bytes) -> bytes:
    return name + len(body).to_bytes(4, "little") + body + bytes(len(body) % 2)


@dataclass(slots=True)
class Wave:
    """A WAVEFORMATEX header and the samples, without the RIFF wrapping of a file."""

    id: Hex
    header: bytes
    data: bytes

    @classmethod
    def from_pcm(cls, wave_id: int, samples: bytes, rate: int) -> Self:
        """From 16-bit mono samples."""
        return cls(wave_id, _WAVE_FORMAT.pack(PCM, 1, rate, 2 * rate, 2, 16, 0), samples)

    @property
    def format_tag(self) -> int:
        return int.from_bytes(self.header[:2], "little")

    def to_file(self) -> tuple[str, bytes]:
        """The suffix and contents of a file that ordinary players open."""
        if self.format_tag == MP3:
            return ".mp3", self.data
        return ".wav", _riff_chunk(
            b"RIFF", b"WAVE" + _riff_chunk(b"fmt ", self.header) + _riff_chunk(b"data", self.data)
        )

    @classmethod
    def read(cls, reader: Reader) -> Self:
        wave_id, header_size, data_size = reader.u32s(3)
        return cls(wave_id, reader.take(header_size), reader.take(data_size))

    def write(self, writer: Writer) -> None:
        writer.u32s((self.id, len(self.header), len(self.data)))
        writer.put(self.header + self.data)


@dataclass(slots=True)
class SoundEntry(Packed):
    wave_id: DataId = 0
    priority: F32 = 0.0
    probability: F32 = 1.0
    volume: F32 = 1.0


@dataclass(slots=True)
class SoundChoices:
    """The game picks one entry, then rolls its probability."""

    entries: list[SoundEntry]
    unknown: int = 0  # counts the tables nested in this one, and retail has none

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(read_list(reader, SoundEntry.read), reader.u32())

    def write(self, writer: Writer) -> None:
        write_list(writer, self.entries)
        writer.u32(self.unknown)


@dataclass(slots=True)
class SoundTable:
    id: Hex
    sounds: dict[int, SoundChoices] = field(default_factory=dict)  # by sound type
    root_key: int = 0
    root_entries: list[SoundEntry] = field(default_factory=lambda: [SoundEntry()])

    @classmethod
    def read(cls, reader: Reader) -> Self:
        table_id, root_key, root_entries = reader.u32(), reader.u32(), read_list(reader, SoundEntry.read)
        return cls(table_id, read_map(reader, SoundChoices.read, old_table=True), root_key, root_entries)

    def write(self, writer: Writer) -> None:
        writer.u32s((self.id, self.root_key))
        write_list(writer, self.root_entries)
        # ACE reads a u16 count and skips a u16, DatReaderWriter reads an i32: a u32 suits both.
        write_map(writer, self.sounds)
