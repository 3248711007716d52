"""What the player hears: the server's sounds, those of animations and scripts, the interface's, and the land's."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from random import Random
from typing import Protocol

from client.game import Game
from client.net import messages as m
from client.settings import Settings
from client.world.world import World
from importer.dat import DatSet
from importer.records import hooks
from importer.records.media import SoundMedia
from importer.records.region import AmbientSound
from importer.records.setup import Setup
from importer.records.sound import SoundEntry, SoundTable
from importer.scene import vectors
from importer.scene.coordinates import CELL_SIZE, is_indoors, outdoor_position, relative_point
from importer.scene.lookup import find
from importer.scene.models.actor import Actor
from importer.scene.terrain.terrain import VERTICES_PER_SIDE
from importer.scene.vectors import Vec3

_FULL_VOLUME_RANGE = 5.0
_SILENT = 10 ** (-50 / 20)
_LISTEN_AROUND_EVERY = 0.5
_THROUGH_WALLS = 0.3
_SHORTEST_PAUSE = 1.0
_INTERFACE_SOUND_TABLE = 0x2000004B
# From EnvironChangeType to the sound types UI_Roar to UI_Thunder6. The former skips two numbers before Squeal.
_ENVIRON_SOUNDS = dict(zip([*range(0x65, 0x73), *range(0x75, 0x7C)], range(0x76, 0x8B), strict=True))


class Output(Protocol):
    def play(self, wave_id: int, gain: float, pan: float) -> None:
        """`pan` runs from -1, the left, to 1."""

    def loop(self, gains: Mapping[int, float]) -> None:
        """These waves, and no others, are to repeat."""


class Soundscape:
    def __init__(self, dats: DatSet, game: Game, world: World, settings: Settings, output: Output) -> None:
        self._dats = dats
        self._game = game
        self._world = world
        self._settings = settings
        self._output = output
        self._random = Random()
        self._next_listen = -math.inf
        self._due: dict[tuple[int, int], float] = {}
        self.is_muted: Callable[[], bool] = lambda: False
        game.on(m.Sound, self._on_server_sound)
        game.on(m.AdminEnvirons, self._on_environs)

    def on_hook(self, actor: Actor, hook: hooks.Hook) -> None:
        entry: SoundEntry | None
        match hook:
            case hooks.SoundHook():
                entry = SoundEntry(hook.wave_id)
            case hooks.SoundTweakedHook():
                entry = SoundEntry(hook.wave_id, hook.priority, hook.probability, hook.volume)
            case hooks.SoundTableHook():
                entry = self._choose(self._table_of(actor.guid, actor.setup_id), hook.sound_type)
            case _:
                return
        position = self._world.position_of(actor.guid)
        self._play(entry, 1.0, (position.cell, position.origin) if position else (actor.cell, actor.origin))

    def on_interface_sound(self, media: SoundMedia) -> None:
        self._play(self._choose(media.file, media.sound_type) if media.sound_type else SoundEntry(media.file), 1.0)

    def update(self, now: float) -> None:
        if now < self._next_listen:
            return
        self._next_listen = now + _LISTEN_AROUND_EVERY
        loops: dict[int, float] = {}
        due: dict[tuple[int, int], float] = {}
        for table_id, sound, share in self._ambience():
            if sound.base_chance <= 0:
                if entries := self._entries(table_id, sound.sound_type):
                    gain = share * sound.volume * self._settings.volume
                    loops[entries[0].wave_id] = min(loops.get(entries[0].wave_id, 0.0) + gain, 1.0)
                continue
            key = table_id, sound.sound_type
            next_time = now + max(self._random.uniform(sound.min_rate, sound.max_rate), _SHORTEST_PAUSE)
            due[key] = self._due.get(key, next_time)
            if due[key] <= now:
                due[key] = next_time
                if self._random.random() < sound.base_chance:
                    self._play(self._choose(*key), share * sound.volume)
        self._due = due
        self._output.loop({wave_id: gain for wave_id, gain in loops.items() if gain >= _SILENT})

    def _ambience(self) -> list[tuple[int, AmbientSound, float]]:
        """The sounds of the nine terrain vertices round the player, each with its table and its share of them."""
        position, landscape = self._world.position, self._world.landscape
        if position is None or not self._world.ready:
            return []
        weight = 1 / 9
        if is_indoors(position.cell):
            room = landscape.room(position.cell)
            if room is None or not room.record.seen_outside:
                return []
            weight *= _THROUGH_WALLS
        x, y, z = position.origin
        steps = -CELL_SIZE, 0.0, CELL_SIZE
        counts = Counter(
            self._ambience_at(position.cell, (x + east, y + north, z)) for east in steps for north in steps
        )
        groups = dict(enumerate(landscape.region.sounds or ())) if max(counts) >= 0 else {}
        return [
            (groups[index].sound_table_id, sound, count * weight)
            for index, count in counts.items()
            if index in groups
            for sound in groups[index].sounds
        ]

    def _ambience_at(self, cell: int, point: Vec3) -> int:
        cell, (x, y, _) = outdoor_position(cell, point)
        block = self._world.landscape.block(cell >> 16)
        if block is None:
            return -1
        vertex = VERTICES_PER_SIDE * round(x / CELL_SIZE) + round(y / CELL_SIZE)
        scene_type = self._world.landscape.region.scene_type(
            block.terrain.types[vertex], block.terrain.scene_slots[vertex]
        )
        return scene_type.ambience if scene_type else -1

    def _on_server_sound(self, message: m.Sound) -> None:
        if not self.is_muted() and (obj := self._game.objects.get(message.guid)):
            entry = self._choose(self._table_of(obj.guid, obj.physics.setup or 0), message.sound)
            position = self._world.position_of(obj.guid)
            self._play(entry, message.volume, (position.cell, position.origin) if position else None)

    def _on_environs(self, message: m.AdminEnvirons) -> None:
        if not self.is_muted() and message.change in _ENVIRON_SOUNDS:
            self._play(self._choose(_INTERFACE_SOUND_TABLE, _ENVIRON_SOUNDS[message.change]), 1.0)

    def _table_of(self, guid: int, setup_id: int) -> int:
        obj, setup = self._game.objects.get(guid), find(self._dats, Setup, setup_id)
        return (obj.physics.sound_table if obj else 0) or (setup.default_sound_table_id if setup else 0)

    def _entries(self, table_id: int, sound_type: int) -> list[SoundEntry]:
        table = find(self._dats, SoundTable, table_id)
        return table.sounds[sound_type].entries if table and sound_type in table.sounds else []

    def _choose(self, table_id: int, sound_type: int) -> SoundEntry | None:
        entries = self._entries(table_id, sound_type)
        return self._random.choice(entries) if entries else None

    def _play(self, entry: SoundEntry | None, volume: float, place: tuple[int, Vec3] | None = None) -> None:
        """With no place, the sound is the player's own: a carried item's, the interface's or the air's."""
        if entry is None or self._random.random() >= entry.probability:
            return
        gain, pan = volume * entry.volume, 0.0
        listener, camera = self._world.position, self._world.camera()
        if place and listener and camera:
            offset = vectors.subtract(relative_point(*place, listener.cell), listener.origin)
            if (distance := math.hypot(*offset)) > _FULL_VOLUME_RANGE:
                gain *= (_FULL_VOLUME_RANGE / distance) ** 2
                pan = vectors.dot(offset, vectors.rotate(camera.orientation, (1.0, 0.0, 0.0))) / distance
        if gain >= _SILENT and self._settings.volume:
            self._output.play(entry.wave_id, min(gain, 1.0) * self._settings.volume, pan)
