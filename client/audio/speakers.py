"""Playing the dats' waves through pyglet. With no audio device there is just silence."""

import io
import logging
import math
import time
from collections.abc import Mapping
from typing import Any, NamedTuple

from cachetools import LRUCache

from importer.dat import DatSet
from importer.ids import format_id
from importer.records.sound import Wave
from importer.scene.lookup import find

log = logging.getLogger("acdream.audio")

MAX_VOICES = 16
_CACHE_BYTES = 32 << 20


class _Voice(NamedTuple):
    player: Any
    gain: float
    ends: float


class Speakers:
    def __init__(self, dats: DatSet) -> None:
        import pyglet.media

        self._media = pyglet.media
        self._dats = dats
        self._sources: LRUCache[int, Any] = LRUCache(_CACHE_BYTES, _size_in_cache)
        self._voices: list[_Voice] = []
        self._loops: dict[int, Any] = {}
        driver = pyglet.media.get_audio_driver()
        self.has_device = driver is not None and type(driver).__name__ != "SilentDriver"

    def play(self, wave_id: int, gain: float, pan: float) -> None:
        """With every voice busy, the quietest gives way."""
        if len(self._voices) >= MAX_VOICES:
            quietest = min(self._voices, key=lambda voice: voice.gain)
            if quietest.gain >= gain:
                return
            self._stop(quietest)
        if player := self._start(wave_id, gain, pan, loop=False):
            self._voices.append(_Voice(player, gain, time.monotonic() + player.source.duration + 1.0))

    def loop(self, gains: Mapping[int, float]) -> None:
        for wave_id in self._loops.keys() - gains.keys():
            self._loops.pop(wave_id).delete()
        for wave_id, gain in gains.items():
            if wave_id in self._loops:
                self._loops[wave_id].volume = gain
            elif player := self._start(wave_id, gain, 0.0, loop=True):
                self._loops[wave_id] = player

    def forget_waves(self) -> None:
        """After the dats have changed. Loops start again when next asked for."""
        self.loop({})
        self._sources.clear()

    def update(self) -> None:
        """Each frame, in place of pyglet's own main loop.

        Its events end and repeat sounds. On Windows its clock recycles voices and follows a change of device.
        """
        import pyglet

        pyglet.app.platform_event_loop.dispatch_posted_events()
        pyglet.clock.tick()
        now = time.monotonic()
        for voice in [voice for voice in self._voices if voice.player.source is None or now > voice.ends]:
            self._stop(voice)

    def close(self) -> None:
        self.loop({})
        while self._voices:
            self._stop(self._voices[0])

    def _stop(self, voice: _Voice) -> None:
        self._voices.remove(voice)
        voice.player.delete()

    def _start(self, wave_id: int, gain: float, pan: float, *, loop: bool) -> Any:
        source = self._source(wave_id) if self.has_device else None
        if source is None:
            return None
        player = self._media.Player()
        player.volume, player.loop = gain, loop
        # One unit from the listener, where the driver pans a sound but does not fade it.
        player.position = pan, 0.0, -math.sqrt(max(1 - pan * pan, 0.0))
        try:
            player.queue(source)
            player.play()
        # Each driver has its own errors for a device that has been unplugged, and they share no base.
        except Exception as error:
            log.warning("Sound has stopped working (%s); playing on in silence", error)
            self.has_device = False
            player.delete()
            return None
        return player

    def _source(self, wave_id: int) -> Any:
        if wave_id not in self._sources:
            self._sources[wave_id] = self._decode(wave_id)
        return self._sources[wave_id]

    def _decode(self, wave_id: int) -> Any:
        wave = find(self._dats, Wave, wave_id)
        if wave is None:
            return None
        import soundfile

        # pyglet leaves MP3 to decoders that a system may lack, so it is given only PCM.
        try:
            samples, rate = soundfile.read(io.BytesIO(wave.to_file()[1]), dtype="float32", always_2d=True)
        except soundfile.SoundFileError as error:
            log.warning("Sound %s cannot be decoded: %s", format_id(wave_id), error)
            return None
        if not len(samples):
            return None
        # Drivers pan only mono sounds.
        pcm = (samples.mean(axis=1) * 32768).clip(-32768, 32767).astype("<i2").tobytes()
        file = io.BytesIO(Wave.from_pcm(wave_id, pcm, rate).to_file()[1])
        return self._media.load("sound.wav", file=file, streaming=False)


def _size_in_cache(source: Any) -> int:
    return 256 if source is None else min(int(source.duration * source.audio_format.bytes_per_second), _CACHE_BYTES)
