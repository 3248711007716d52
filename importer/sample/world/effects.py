"""Fire, smoke and magic: particle emitters, the scripts that start them, and the tables through which servers do."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from importer.records.geometry import Frame
from importer.records.hooks import CallScriptHook, CreateParticleHook, Hook, SoundHook, SoundTableHook, StopParticleHook
from importer.records.image import PixelFormat
from importer.records.particles import ParticleEmitter, PhysicsScript, PhysicsScriptTable, ScriptChoice, ScriptStep
from importer.sample.world import sounds
from importer.sample.world.kit.library import EMITTER, FACES_CAMERA, SCRIPT, Library, Model
from importer.sample.world.kit.materials import BLENDED, GLOWING, MaterialSource, Picture, painted
from importer.sample.world.kit.mesh import MeshSource
from importer.sample.world.kit.paint import Pixels, grid, noise, ramp, step, with_alpha
from importer.scene.vectors import ORIGIN, UP, Vec3

HUMAN_EFFECTS, BOLT_EFFECTS, DRUDGE_EFFECTS, ITEM_EFFECTS = 0x34000004, 0x34000005, 0x3400001A, 0x3400002B
RED, ORANGE, YELLOW, GREEN, BLUE, PURPLE, GREY = 0xFF3828, 0xFF8A20, 0xFFE040, 0x40E050, 0x3888FF, 0xB050FF, 0xB0B8C8

_DRIFTING, _FALLING, _EXPLODING, _IMPLODING = 2, 3, 6, 7
_LAUNCH, _EXPLODE, _FIZZLE, _PORTAL_ENTRY, _PORTAL_EXIT, _COLLISION, _LEVEL_UP = (
    0x04,
    0x05,
    0x51,
    0x52,
    0x53,
    0x5A,
    0x8A,
)
_PORTAL_STORM = 0x73
_RAINBOW = RED, ORANGE, YELLOW, GREEN, BLUE, PURPLE
#: Retail numbers spell effects in runs, each colour rising and then falling: attributes, skills, vitals, and so on.
_SPELL_RUNS = {
    0x06: _RAINBOW,
    0x12: _RAINBOW,
    0x1F: (RED, BLUE, YELLOW),
    0x25: (RED, BLUE, YELLOW),
    0x2B: (*_RAINBOW, GREY),
    0x39: _RAINBOW,
}
_SPLATTERS = range(0x5B, 0x67)


def from_centre(size: int) -> Pixels:
    """0 in the middle of a picture and 1 at the middle of its edges."""
    u, v = grid(size)
    return np.asarray(np.hypot(u - 0.5, v - 0.5) * 2)


@painted(pixels=PixelFormat.A8R8G8B8, flags=GLOWING, luminosity=1.0)
def FLAME() -> Pixels:
    u, v = grid(32)
    heat = step(np.hypot((u - 0.5) / (0.06 + 0.3 * v), (v - 0.56) / 0.44), 1.0, 0.15)
    return with_alpha(ramp(heat, 0xE03A08, 0xFF9A20, 0xFFE9A0), heat)


@painted(pixels=PixelFormat.DXT5, flags=BLENDED, luminosity=0.15)
def _SMOKE() -> Pixels:
    billows = noise(64, 51, 4)
    return with_alpha(ramp(0.6 + 0.15 * billows, 0xA8A4A4, 0xF2EEEA), step(from_centre(64) + 0.08 * billows, 0.85, 0.1))


@cache
def glow(color: int) -> MaterialSource:
    def paint() -> Pixels:
        strength = np.clip(1 - from_centre(32), 0, 1) ** 2
        return with_alpha(ramp(strength, color, color, 0xFFFFFF), strength)

    return MaterialSource(Picture(paint, PixelFormat.A8R8G8B8), flags=GLOWING, luminosity=1.0)


@cache
def sprite(material: MaterialSource) -> Model:
    """A card a metre square that faces the camera, by the mode in its DegradeInfo."""
    card = MeshSource().card(material, (-0.5, 0.5), (-0.5, 0.5))
    return lambda library: library.gfxobj(card, degrade_id=library.degrade((card, FACES_CAMERA, 200), (None, 1, 400)))


def _emitter(
    library: Library, material: MaterialSource, interval: float, life: float, scales: tuple[float, float]
) -> ParticleEmitter:
    """An endless stream of sprites that fade. It is already in the library, and may still be changed."""
    sprite_id = library.once(sprite(material))
    emitter = ParticleEmitter(
        id=library.new_id(EMITTER),
        particle_type=_DRIFTING,
        gfxobj_id=sprite_id,
        hardware_gfxobj_id=sprite_id,
        birthrate=interval,
        max_particles=round(life / interval) + 2,
        lifespan=life,
        start_scale=scales[0],
        final_scale=scales[1],
        final_translucency=1.0,
    )
    library.add(emitter)
    return emitter


#: The handle of a bolt's emitter, by which the blast's script stops it.
TRAIL = 1


def _fire(size: float, library: Library) -> int:
    emitter = _emitter(library, FLAME, 0.09, 0.6, (size, size * 0.4))
    emitter.a, emitter.min_a, emitter.offset_direction, emitter.max_offset = (0, 0, size * 1.4), 0.6, UP, size * 0.35
    return emitter.id


torch_fire, log_fire = partial(_fire, 0.3), partial(_fire, 0.6)


def smoke(library: Library) -> int:
    emitter = _emitter(library, _SMOKE, 0.8, 6.4, (0.9, 3.8))
    emitter.particle_type, emitter.a, emitter.b = _FALLING, (0, 0, 0.9), (0.16, 0.05, -0.04)
    emitter.min_a, emitter.max_offset, emitter.start_translucency = 0.8, 0.15, 0.45
    return emitter.id


@cache
def motes(color: int) -> Model:
    """Specks of light that rise for ever from a ring."""

    def make(library: Library) -> int:
        emitter = _emitter(library, glow(color), 0.25, 2.5, (0.3, 0.1))
        emitter.a, emitter.min_a = (0, 0, 0.8), 0.5
        emitter.offset_direction, emitter.min_offset, emitter.max_offset = UP, 0.5, 0.9
        return emitter.id

    return make


def portal_sparks(library: Library) -> int:
    emitter = _emitter(library, glow(PURPLE), 0.08, 1.3, (0.45, 0.15))
    emitter.particle_type, emitter.a, emitter.c = _IMPLODING, (1.2, 0, 0), (1, 1, 1)
    emitter.min_offset, emitter.max_offset, emitter.start_translucency, emitter.final_translucency = 1.1, 1.6, 0.6, 0.0
    return emitter.id


def fire_trail(library: Library) -> int:
    emitter = _emitter(library, glow(ORANGE), 0.03, 0.4, (1.0, 0.3))
    emitter.max_offset = 0.12
    return emitter.id


def _shower(color: int, speed: float, library: Library) -> int:
    emitter = _emitter(library, glow(color), 0.03, 1.1, (0.42, 0.14))
    emitter.a, emitter.min_a, emitter.total_particles = (0, 0, speed), 0.6, 30
    emitter.offset_direction, emitter.min_offset, emitter.max_offset = UP, 0.4, 0.65
    return emitter.id


@cache
def _burst(color: int, size: float) -> Model:
    def make(library: Library) -> int:
        emitter = _emitter(library, glow(color), 0.03, 0.6, (size, size / 3))
        emitter.particle_type, emitter.a, emitter.b, emitter.c = (
            _EXPLODING,
            (3 * size + 0.6, 0, 0),
            (0, 0, -1.5),
            (1, 1, 1),
        )
        emitter.initial_particles = emitter.total_particles = 16
        return emitter.id

    return make


def script(library: Library, *hooks: Hook) -> int:
    return library.add(PhysicsScript(library.new_id(SCRIPT), [ScriptStep(0.0, hook) for hook in hooks]))


def burning(library: Library, at: Vec3, emitter: Model, handle: int = 0) -> int:
    """A script that starts one emitter."""
    return script(library, CreateParticleHook(library.once(emitter), -1, Frame(at), handle))


@cache
def _spell(color: int, rising: bool) -> Callable[[Library], int]:
    def make(library: Library) -> int:
        light = burning(library, (0, 0, 0.1 if rising else 2.0), partial(_shower, color, 1.8 if rising else -1.8))
        chime = library.once(sounds.recording(sounds.RISING if rising else sounds.FALLING))
        return script(library, CallScriptHook(light), SoundHook(chime))

    return make


def add_effect_tables(library: Library) -> None:
    scripts = {
        first + 2 * index + falling: library.once(_spell(color, not falling))
        for first, colors in _SPELL_RUNS.items()
        for index, color in enumerate(colors)
        for falling in (0, 1)
    }
    for effect, color in (_PORTAL_ENTRY, PURPLE), (_PORTAL_EXIT, PURPLE), (_PORTAL_STORM, PURPLE), (_LEVEL_UP, YELLOW):
        scripts[effect] = library.once(_spell(color, True))
    scripts[_FIZZLE] = burning(library, (0, 0.5, 1.3), _burst(GREY, 0.25))
    scripts[_EXPLODE] = burning(library, (0, 0, 1.0), _burst(ORANGE, 0.9))
    scripts |= dict.fromkeys(_SPLATTERS, burning(library, (0, 0, 1.1), _burst(RED, 0.18)))
    flames = CallScriptHook(burning(library, ORIGIN, _burst(ORANGE, 0.9)))
    blast = script(library, StopParticleHook(TRAIL), flames, SoundTableHook(sounds.SoundTypeId.EXPLODE))
    bolt = {_LAUNCH: script(library, SoundTableHook(sounds.SoundTypeId.LAUNCH)), _EXPLODE: blast, _COLLISION: blast}
    for table_id, table in (
        (HUMAN_EFFECTS, scripts),
        (DRUDGE_EFFECTS, scripts),
        (ITEM_EFFECTS, scripts),
        (BOLT_EFFECTS, bolt),
    ):
        library.add(PhysicsScriptTable(table_id, {key: [ScriptChoice(1.0, value)] for key, value in table.items()}))
