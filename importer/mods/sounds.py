"""A WAV or MP3 file as a Wave. The standard library's `wave` reads only integer PCM, and hides the format chunk."""

import struct

from importer.codec import FieldError
from importer.records.sound import MP3, PCM, Wave

_FORMAT = struct.Struct("<2H2I2H")
_FLOAT, _EXTENSIBLE = 0x3, 0xFFFE
_STILL_RECORDING = 0xFFFFFFFF
_MPEG1_KBPS = 0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0
_MPEG2_KBPS = 0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0
_MPEG1_RATES = 44100, 48000, 32000, 0
_RATE_DIVISORS = {3: 1, 2: 2, 0: 4}
_ID3V1_SIZE = 128


def wave_from_wav(wave_id: int, data: bytes, old: Wave | None) -> Wave:
    """The game plays 8-bit and 16-bit PCM, so deeper samples become 16-bit."""
    header, samples = _chunks(data)
    if old and samples == old.data and header[: _FORMAT.size] == old.header[: _FORMAT.size]:
        return old
    if len(header) < _FORMAT.size:
        raise FieldError("its format chunk is too short")
    tag, channels, rate, _, _, bits = _FORMAT.unpack_from(header)
    tag = int.from_bytes(header[24:26], "little") if tag == _EXTENSIBLE else tag
    if tag not in (PCM, _FLOAT) and tag in (MP3, old and old.format_tag):
        return Wave(wave_id, header, samples)
    if (tag, bits) not in ((PCM, 8), (PCM, 16), (PCM, 24), (PCM, 32), (_FLOAT, 32), (_FLOAT, 64)):
        raise FieldError(f"it holds {bits}-bit samples in encoding 0x{tag:04X}. Save it as 16-bit PCM")
    if channels not in (1, 2) or not 0 < rate <= 200_000:
        raise FieldError(f"it has {channels} channels at {rate:,} Hz. Save it as mono or stereo, at 200,000 Hz or less")
    if len(samples) % (channels * bits // 8):
        raise FieldError("it ends in the middle of a sample")
    if bits > 16:
        samples, bits = _to_16_bits(samples, tag, bits // 8), 16
    frame = channels * bits // 8
    header = _FORMAT.pack(PCM, channels, rate, rate * frame, frame, bits) + bytes(2)
    return Wave(wave_id, header, samples)


def _chunks(data: bytes) -> tuple[bytes, bytes]:
    if data[:4] != b"RIFF" or data[8:12] != b"WAVE":
        raise FieldError("it is not a WAV file")
    chunks, at = dict[bytes, bytes](), 12
    while len(chunks) < 2:
        if at + 8 > len(data):
            raise FieldError("it lacks a format chunk or a data chunk")
        name, size = struct.unpack_from("<4sI", data, at)
        if size > len(data) - at - 8 and size != _STILL_RECORDING:
            raise FieldError("it is cut off")
        if name in (b"fmt ", b"data"):
            chunks[name] = data[at + 8 : at + 8 + size]
        at += 8 + size + size % 2
    return chunks[b"fmt "], chunks[b"data"]


def _to_16_bits(samples: bytes, tag: int, width: int) -> bytes:
    import numpy as np

    if tag == PCM:
        return np.frombuffer(samples, np.uint8).reshape(-1, width)[:, -2:].tobytes()
    levels = np.nan_to_num(np.frombuffer(samples, f"<f{width}")).clip(-1, 32767 / 32768)
    return bytes((levels * 32768).round().astype("<i2").tobytes())


def wave_from_mp3(wave_id: int, data: bytes, old: Wave | None) -> Wave:
    """The header is an MPEGLAYER3WAVEFORMAT that describes the first frame. Tags are dropped."""
    frames = _without_tags(data)
    if old and old.format_tag == MP3 and frames == _without_tags(old.data):
        return old
    head = int.from_bytes(frames[:4].ljust(4, b"\0"))
    version = head >> 19 & 3
    kbps = (_MPEG1_KBPS if version == 3 else _MPEG2_KBPS)[head >> 12 & 15]
    rate = _MPEG1_RATES[head >> 10 & 3] // _RATE_DIVISORS.get(version, 1)
    if head >> 21 != 0x7FF or head >> 17 & 3 != 1 or version not in _RATE_DIVISORS or not (kbps and rate):
        raise FieldError("it is not an MP3 file: it does not start with a Layer III frame")
    channels = 1 if head >> 6 & 3 == 3 else 2
    frame_size = (144_000 if version == 3 else 72_000) * kbps // rate
    extension = struct.pack("<2HI3H", 12, 1, 2, frame_size, 1, 0)
    return Wave(wave_id, _FORMAT.pack(MP3, channels, rate, kbps * 125, 1, 0) + extension, frames)


def _without_tags(data: bytes) -> bytes:
    if data[:3] == b"ID3" and len(data) >= 10:
        size = sum((byte & 0x7F) << shift for byte, shift in zip(data[6:10], (21, 14, 7, 0), strict=True))
        data = data[10 + size + 10 * bool(data[5] & 0x10) :].lstrip(b"\0")
    return data[:-_ID3V1_SIZE] if data[-_ID3V1_SIZE:].startswith(b"TAG") else data
