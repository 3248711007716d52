"""Daylight and lamps."""

import math

import numpy as np
import pytest

from importer.records.region import Region
from importer.records.sky import DayGroup, Sky, SkyKeyframe, SkyObject, SkyReplacement
from importer.scene import vectors
from importer.scene.lighting import daylight
from importer.scene.lighting.lamps import Lamp, light_on_vertices


def test_light_and_sky_move_between_keyframes_and_wrap_at_midnight():
    dawn = SkyKeyframe(0.0, 0.0, 90, 0, fog_end=400, replacements=[SkyReplacement(0, 2, transparency=0)])
    noon = SkyKeyframe(0.5, 1.0, 90, 60, fog_end=2400, replacements=[SkyReplacement(0, 3, transparency=50)])
    group = DayGroup(objects=[SkyObject(0.0, 0.5, 0, 180, gfxobj_id=1)], keyframes=[dawn, noon])
    region = Region(sky=Sky(day_groups=[group]))
    light, (sun,) = daylight.sky_at(region, 7620 * 0.25 - 3600)
    assert light.sun == pytest.approx((0.5 * math.cos(math.pi / 6), 0, 0.25))
    assert (light.fog_end, light.object_ambient[0]) == pytest.approx((1400, 0.5))
    assert (sun.gfxobj_id, sun.opacity) == (2, 0.75)
    assert vectors.rotate(sun.rotation, vectors.RIGHT) == pytest.approx(vectors.UP), "it rose in the east"
    evening, bodies = daylight.sky_at(region, daylight.game_time_at(region.time, 0.875))
    assert (evening.fog_end, bodies) == (pytest.approx(900), [])


def test_a_lamp_lights_what_faces_it_within_its_range():
    lamp, positions = Lamp((0, 0, 0), (1, 0.5, 0), 2.0, 4.0), np.array([(0, 0, -2), (0, 0, 2), (0, 0, -5)], np.float32)
    lit = light_on_vertices([lamp], positions, np.array([vectors.UP] * 3, np.float32))
    assert lit == pytest.approx(np.array([(0.25, 0.125, 0), (0, 0, 0), (0, 0, 0)]), abs=1e-5)
