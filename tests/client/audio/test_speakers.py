"""pyglet's real players, on its silent driver: as the absence of a device, and dressed up as one."""

import io
import time

import numpy as np
import pytest
import soundfile

from client.audio.speakers import MAX_VOICES, Speakers
from client.render.context import ensure_context
from importer.mods.sounds import wave_from_mp3
from importer.records.sound import Wave

CLICK, HUM, NOISE = 0x0A000001, 0x0A000002, 0x0A000003


class Waves:
    folder = "waves"

    def get(self, _record_class, wave_id):
        return {
            CLICK: Wave.from_pcm(CLICK, bytes(400), 8000),
            HUM: Wave.from_pcm(HUM, bytes(16000 * 60), 8000),
            NOISE: Wave(NOISE, b"\xff" * 18, b"not a sound"),
        }.get(wave_id)


@pytest.fixture
def media(monkeypatch):
    """`media.players` are all that were made."""
    ensure_context()
    import pyglet

    monkeypatch.setattr(pyglet.options, "audio", ("silent",))
    import pyglet.media

    class Player(pyglet.media.Player):
        deleted, endings = False, 0

        def __init__(self):
            super().__init__()
            pyglet.media.players.append(self)

        def on_eos(self):
            self.endings += 1
            super().on_eos()

        def delete(self):
            self.deleted = True
            super().delete()

    monkeypatch.setattr(pyglet.media, "players", [], raising=False)
    monkeypatch.setattr(pyglet.media, "Player", Player)
    return pyglet.media


@pytest.fixture
def speakers(media):
    speakers = Speakers(Waves())
    speakers.has_device = True
    yield speakers
    speakers.close()
    assert all(player.deleted for player in media.players)


def update_until(speakers, condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        speakers.update()
        time.sleep(0.005)


def test_with_no_device_there_is_silence(media):
    speakers = Speakers(Waves())
    speakers.play(CLICK, 1.0, 0.0)
    speakers.loop({HUM: 1.0})
    speakers.update()
    speakers.close()
    assert (speakers.has_device, media.players) == (False, [])


def test_a_sound_plays_to_its_end_where_and_as_loud_as_asked(speakers, media):
    speakers.play(CLICK, 0.25, -0.6)
    (player,) = media.players
    assert (player.playing, player.volume, player.position) == (True, 0.25, pytest.approx((-0.6, 0, -0.8)))
    update_until(speakers, lambda: player.deleted)


def test_a_loop_repeats_and_follows_its_gain_until_it_is_left_out(speakers, media):
    speakers.loop({CLICK: 0.5})
    (player,) = media.players
    update_until(speakers, lambda: player.endings >= 2)
    speakers.loop({CLICK: 0.1})
    assert (len(media.players), player.volume, player.deleted) == (1, 0.1, False)
    speakers.loop({})
    assert player.deleted


def test_with_every_voice_busy_the_quietest_gives_way(speakers, media):
    for gain in [0.2, *[0.5] * (MAX_VOICES - 1), 0.1, 0.9]:
        speakers.play(HUM, gain, 0.0)
    assert sorted(player.volume for player in media.players if not player.deleted) == [0.5] * (MAX_VOICES - 1) + [0.9]


def test_missing_and_undecodable_waves_are_skipped(speakers, media):
    for wave_id in NOISE, 0x0A00FFFF, CLICK:
        speakers.play(wave_id, 1.0, 0.0)
    assert len(media.players) == 1


def test_a_device_that_fails_is_reported_once(speakers, media, monkeypatch, caplog):
    def unplugged(*_):
        raise OSError("unplugged")

    monkeypatch.setattr(media.get_audio_driver(), "create_audio_player", unplugged)
    for _ in range(3):
        speakers.play(CLICK, 1.0, 0.0)
    assert caplog.messages == ["Sound has stopped working (unplugged); playing on in silence"]


def test_pyglets_clock_runs_since_windows_recycles_voices_on_it(speakers):
    import pyglet

    ticks = []
    pyglet.clock.schedule_once(ticks.append, 0)
    update_until(speakers, lambda: ticks)


def test_a_changed_wave_is_read_again(media):
    speakers = Speakers(waves := Waves())
    speakers.has_device = True
    speakers.loop({HUM: 1.0})
    waves.get = lambda *_: Wave.from_pcm(HUM, bytes(16000), 8000)
    speakers.forget_waves()
    speakers.loop({HUM: 1.0})
    old, new = media.players
    assert old.deleted and new.source.duration == 1
    speakers.close()


@pytest.mark.parametrize(("rate", "channels"), [(11025, 1), (44100, 2)])
def test_an_mp3_reaches_the_player_as_the_tone_that_it_holds(media, rate, channels):
    tone, file = 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate), io.BytesIO()
    soundfile.write(file, np.tile(tone[:, None], channels), rate, format="MP3")
    speakers = Speakers(waves := Waves())
    speakers.has_device = True
    waves.get = lambda *_: wave_from_mp3(HUM, file.getvalue(), None)
    speakers.play(HUM, 1.0, 0.0)
    source = speakers._source(HUM).get_queue_source()
    samples = np.frombuffer(source.get_audio_data(2 * rate).data, "<i2") / 32768
    speakers.close()
    assert (len(media.players), source.audio_format.channels, source.audio_format.sample_rate) == (1, 1, rate)
    assert np.abs(samples - tone)[1000:-1000].max() < 0.05
