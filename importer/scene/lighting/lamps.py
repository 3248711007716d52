"""The point lights of Setups, applied to indoor cells and the objects in them."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from importer.dat import DatSet
from importer.records.setup import Setup
from importer.scene import vectors
from importer.scene.lighting.daylight import colour_of
from importer.scene.lookup import find
from importer.scene.models.meshes import Floats
from importer.scene.placed import Placed
from importer.scene.vectors import Vec3

_RANGE_PER_FALLOFF = 1.3


class Lamp(NamedTuple):
    position: Vec3
    colour: Vec3
    intensity: float
    range: float


def lamps_of(dats: DatSet, statics: Iterable[Placed]) -> list[Lamp]:
    """Cone angles are ignored: retail's are uninitialised memory."""
    lamps = []
    for static in statics:
        setup = find(dats, Setup, static.model_id)
        for light in setup.lights.values() if setup else ():
            if light.falloff > 0 and math.isfinite(light.intensity):
                position = vectors.to_parent(static.origin, static.rotation, light.frame.origin)
                lamps.append(
                    Lamp(position, colour_of(light.color), light.intensity, light.falloff * _RANGE_PER_FALLOFF)
                )
    return lamps


def reaching(lamps: Iterable[Lamp], centre: Vec3, radius: float) -> list[Lamp]:
    return [lamp for lamp in lamps if math.dist(lamp.position, centre) < lamp.range + radius]


def light_on_vertices(lamps: Sequence[Lamp], positions: Floats, normals: Floats) -> Floats:
    """The colour that each vertex gains, from 0 to 1."""
    total = np.zeros_like(positions)
    for lamp in lamps:
        towards = np.array(lamp.position, np.float32) - positions
        distance = np.sqrt(np.einsum("ij,ij->i", towards, towards)) + 1e-6
        facing = np.maximum(np.einsum("ij,ij->i", normals, towards) + distance / 2, 0)
        gain = lamp.intensity * (1 - distance / lamp.range) * facing / (1.5 * np.maximum(distance, distance**3))
        total += gain.clip(0, 1)[:, None] * np.array(lamp.colour, np.float32)
    return total.clip(0, 1)


def light_at(lamps: Iterable[Lamp], point: Vec3) -> Vec3:
    """One colour for a whole actor: what a face turned side-on to each lamp would gain."""
    total = vectors.ORIGIN
    for lamp in lamps:
        distance = math.dist(lamp.position, point)
        if distance < lamp.range:
            gain = lamp.intensity * (1 - distance / lamp.range) / (3 * max(1.0, distance**2))
            total = vectors.add(total, vectors.scaled(lamp.colour, min(max(gain, 0.0), 1.0)))
    return min(total[0], 1.0), min(total[1], 1.0), min(total[2], 1.0)
