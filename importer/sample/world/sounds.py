"""Every sound, synthesised from sines and filtered noise, and the tables that name them."""

import io
from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import cache, partial
from typing import Any

import numpy as np
import soundfile
from numpy.typing import NDArray

from importer.mods.sounds import wave_from_mp3
from importer.records.sound import SoundChoices, SoundEntry, SoundTable, Wave
from importer.sample.world.kit.library import WAVE, Library

Samples = NDArray[np.floating[Any]]
Voice = Callable[[], Samples]

RATE = 11025
MAN, WOMAN, DRUDGE, ITEM, CHEST, DOOR = 0x20000001, 0x20000002, 0x20000007, 0x20000014, 0x20000021, 0x20000023
FLAME, INTERFACE, AMBIENCE = 0x20000037, 0x2000004B, 0x2000E000


class SoundTypeId(IntEnum):
    """Retail's numbers for the kinds of sound that the sample has."""

    ATTACK = 0x03
    WOUND = 0x0C
    DEATH = 0x0F
    SWOOSH = 0x1E
    BOW_RELEASE = 0x2C
    COLLISION = 0x2F
    HIT_FLESH = 0x30
    FOOTSTEP = 0x37
    EAT = 0x40
    DRINK = 0x41
    OPEN = 0x42
    CLOSE = 0x43
    WIND = 0x46
    BIRDSONG = 0x47
    WATER = 0x48
    LIFESTONE = 0x51
    FIZZLE = 0x5E
    LAUNCH = 0x5F
    EXPLODE = 0x60
    ENTER_PORTAL = 0x6A
    EXIT_PORTAL = 0x6B
    ERROR = 0x6D
    ICON_PICK_UP = 0x6F
    ICON_DROP = 0x70
    ICON_REFUSED = 0x71
    BUTTON = 0x72
    ROAR = 0x76
    BELL = 0x77
    THUNDER = 0x85
    RAISE_TRAIT = 0x8B
    WIELD = 0x8C
    UNWIELD = 0x8D
    RECEIVE = 0x8E
    PICK_UP = 0x8F
    DROP = 0x90
    UNLOCK = 0x93
    LOCKED = 0x94


def _clock(seconds: float) -> Samples:
    return np.arange(int(seconds * RATE)) / RATE


def _hiss(seconds: float, pitch: float, octaves: float = 1.0) -> Samples:
    """Noise around a pitch. It is made in the frequency domain, and so loops without a click."""
    count = len(_clock(seconds))
    band = np.exp(-((np.log2((np.fft.rfftfreq(count, 1 / RATE) + 1) / pitch) / octaves) ** 2))
    samples = np.fft.irfft(np.fft.rfft(np.random.RandomState(int(pitch)).randn(count)) * band, count)
    return np.asarray(samples / abs(samples).max())


def _glide(seconds: float, *pitches: float) -> Samples:
    """The phase, in turns, of a note that slides through the pitches."""
    return np.cumsum(np.interp(_clock(seconds), np.linspace(0, seconds, len(pitches)), pitches)) / RATE


def _swell(samples: Samples) -> Samples:
    return np.asarray(samples * np.sin(np.linspace(0, np.pi, len(samples))) ** 2)


def _struck(samples: Samples) -> Samples:
    return np.asarray(samples * np.exp(np.linspace(0, -6, len(samples))) * np.minimum(np.arange(len(samples)) / 30, 1))


def _knock(pitch: float, seconds: float) -> Samples:
    return _struck(np.sin(2 * np.pi * _glide(seconds, pitch, pitch * 0.6)) + _hiss(seconds, pitch * 5, 1.5))


def _chime(*pitches: float) -> Samples:
    time = _clock(0.7 + 0.09 * len(pitches))
    samples = np.zeros(len(time))
    for index, pitch in enumerate(pitches):
        start = int(index * 0.09 * RATE)
        samples[start:] += _struck(
            np.sin(2 * np.pi * pitch * time[start:]) + 0.25 * np.sin(5.52 * np.pi * pitch * time[start:])
        )
    return samples


def _cry(pitch: float, seconds: float) -> Samples:
    phase = _glide(seconds, pitch, pitch * 1.2, pitch * 0.7)
    vowel = sum(
        np.sin(2 * np.pi * n * phase) * (np.exp(-(((n * pitch - 650) / 300) ** 2)) + 0.6 / n) for n in range(1, 9)
    )
    return _swell(vowel + 0.5 * _hiss(seconds, 1200))


def _creak() -> Samples:
    phase = _glide(0.7, 70, 130, 95, 170)
    return _swell(np.exp(-(phase % 1) * 7) * np.sin(2 * np.pi * 720 * _clock(0.7)) + 0.1 * _hiss(0.7, 400))


def _birdsong(*notes: float) -> Samples:
    chirps = [_swell(np.sin(2 * np.pi * _glide(0.09, note, note * 1.3, note * 0.9))) for note in notes]
    return np.concatenate([np.pad(chirp, (0, RATE // 25)) for chirp in chirps])


def _breathing(pitch: float, depth: float) -> Samples:
    return np.asarray(_hiss(4, pitch, 1.3) * (1 + depth * np.sin(np.pi / 2 * _clock(4))))


def _swoosh() -> Samples:
    return _swell(_hiss(0.28, 900))


def _rustle() -> Samples:
    return _swell(_hiss(0.22, 2400) * (1.2 + np.sin(90 * _clock(0.22))))


def _boom() -> Samples:
    return _struck(_hiss(0.9, 160, 2))


def _warp() -> Samples:
    return _swell(np.sin(2 * np.pi * _glide(1.2, 110, 200, 660)) * np.sin(40 * _clock(1.2)) + _hiss(1.2, 700))


_STEP, _THUD, _CLICK = partial(_knock, 110, 0.12), partial(_knock, 80, 0.3), partial(_knock, 700, 0.06)
RISING, FALLING = partial(_chime, 523, 659, 784, 1047), partial(_chime, 622, 466, 370)
_COMMON: dict[SoundTypeId, list[Voice]] = {
    SoundTypeId.SWOOSH: [_swoosh],
    SoundTypeId.FOOTSTEP: [_STEP, partial(_knock, 128, 0.11)],
    SoundTypeId.BOW_RELEASE: [partial(_knock, 240, 0.25)],
    **{sound: [_THUD] for sound in (SoundTypeId.COLLISION, SoundTypeId.HIT_FLESH, SoundTypeId.DROP)},
    **{
        sound: [_rustle]
        for sound in (
            SoundTypeId.WIELD,
            SoundTypeId.UNWIELD,
            SoundTypeId.PICK_UP,
            SoundTypeId.RECEIVE,
            SoundTypeId.EAT,
            SoundTypeId.DRINK,
        )
    },
    **{sound: [RISING] for sound in (SoundTypeId.LIFESTONE, SoundTypeId.RAISE_TRAIT)},
    SoundTypeId.FIZZLE: [FALLING],
}
_HINGED: dict[SoundTypeId, list[Voice]] = {
    SoundTypeId.OPEN: [_creak],
    SoundTypeId.CLOSE: [_THUD],
    SoundTypeId.UNLOCK: [_CLICK],
    SoundTypeId.LOCKED: [_STEP],
}
_VOLUMES = {SoundTypeId.FOOTSTEP: 0.35, SoundTypeId.BUTTON: 0.4}


@cache
def recording(voice: Voice) -> Callable[[Library], int]:
    def record(library: Library) -> int:
        samples = voice()
        pcm = (samples / abs(samples).max() * 24000).astype("<i2").tobytes()
        return library.add(Wave.from_pcm(library.new_id(WAVE), pcm, RATE))

    return record


def _thunder(library: Library) -> int:
    """An MP3, as some of retail's waves are. A constant bit rate gives every encoder version the same length."""
    file = io.BytesIO()
    rumble = _struck(_hiss(2.5, 90, 1.6) * (1.3 + np.sin(11 * _clock(2.5))))
    samples = 0.7 * rumble / abs(rumble).max()
    soundfile.write(file, samples, RATE, format="MP3", bitrate_mode="CONSTANT", compression_level=0.6)
    return library.add(wave_from_mp3(library.new_id(WAVE), file.getvalue(), None))


def _environ_sounds(library: Library) -> dict[int, SoundChoices]:
    """Those that a server plays with AdminEnvirons. Retail has six thunders."""
    with library.since_release(2):
        waves: dict[int, int] = {
            SoundTypeId.ROAR: recording(partial(_cry, 70, 1.4))(library),
            SoundTypeId.BELL: recording(partial(_chime, 196))(library),
        }
        waves |= dict.fromkeys(range(SoundTypeId.THUNDER, SoundTypeId.THUNDER + 6), _thunder(library))
    return {int(sound): SoundChoices([SoundEntry(wave_id, 0.5, 1.0, 0.8)]) for sound, wave_id in waves.items()}


def _speaking(pitch: float) -> dict[SoundTypeId, list[Voice]]:
    grunt = partial(_cry, pitch, 0.22)
    return _COMMON | {
        SoundTypeId.ATTACK: [grunt],
        SoundTypeId.WOUND: [grunt],
        SoundTypeId.DEATH: [partial(_cry, pitch * 1.1, 0.8)],
    }


def add_sound_tables(library: Library) -> None:
    tables: dict[int, Mapping[SoundTypeId, list[Voice]]] = {
        MAN: _speaking(120),
        WOMAN: _speaking(230),
        DRUDGE: _speaking(390),
        ITEM: _COMMON,
        CHEST: _HINGED,
        DOOR: _HINGED,
        FLAME: {SoundTypeId.LAUNCH: [_swoosh], SoundTypeId.EXPLODE: [_boom], SoundTypeId.COLLISION: [_boom]},
        INTERFACE: {
            **{sound: [_CLICK] for sound in (SoundTypeId.BUTTON, SoundTypeId.ICON_PICK_UP, SoundTypeId.ICON_DROP)},
            **{sound: [_STEP] for sound in (SoundTypeId.ERROR, SoundTypeId.ICON_REFUSED)},
            **{sound: [_warp] for sound in (SoundTypeId.ENTER_PORTAL, SoundTypeId.EXIT_PORTAL)},
        },
        AMBIENCE: {
            SoundTypeId.WIND: [partial(_breathing, 260, 0.4)],
            SoundTypeId.WATER: [partial(_breathing, 900, 0.7)],
            SoundTypeId.BIRDSONG: [
                partial(_birdsong, 2600, 3100, 2600, 3400),
                partial(_birdsong, 3300, 3000, 2700, 2400, 3200),
            ],
        },
    }
    for table_id, voices in tables.items():
        sounds = {
            int(sound): SoundChoices(
                [SoundEntry(library.once(recording(voice)), 0.5, 1.0, _VOLUMES.get(sound, 0.8)) for voice in choices]
            )
            for sound, choices in voices.items()
        }
        library.add(SoundTable(table_id, sounds | (_environ_sounds(library) if table_id == INTERFACE else {})))
