"""Wave, one sound, and SoundTable, the sounds that an object makes for each kind of event."""

from dataclasses import dataclass, field
from struct import Struct
from typing import Annotated, ClassVar, Self

from importer.codec import UNBUCKETED_TABLE, After, Count, DataId, Hex, Word

PCM, MP3 = 0x1, 0x55
_WAVE_FORMAT = Struct("<2H2I3H")


def _riff_chunk(name: bytes, body: bytes) -> bytes:
    return name + len(body).to_bytes(4, "little") + body + bytes(len(body) % 2)


@dataclass(slots=True)
class Wave:
    """A WAVEFORMATEX header and the samples, without the RIFF wrapping of a file."""

    id: Hex
    _header: ClassVar = Word("len(header)")
    _data: ClassVar = Word("len(data)")
    header: Annotated[bytes, Count("_header")]
    data: Annotated[bytes, Count("_data")]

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


@dataclass(slots=True)
class SoundEntry:
    wave_id: DataId = 0
    priority: float = 0.0
    probability: float = 1.0
    volume: float = 1.0


@dataclass(slots=True)
class SoundChoices:
    """The game picks one entry, then rolls its probability."""

    entries: list[SoundEntry]
    unknown: int = 0  # counts the tables nested in this one, and retail has none


@dataclass(slots=True)
class SoundTable:
    id: Hex
    # By sound type. ACE reads a u16 count and skips a u16, DatReaderWriter reads an i32: no buckets suits both.
    sounds: Annotated[dict[int, SoundChoices], UNBUCKETED_TABLE, After("root_entries")] = field(default_factory=dict)
    root_key: int = 0
    root_entries: list[SoundEntry] = field(default_factory=lambda: [SoundEntry()])
