"""Headings and projection."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from importer.scene import vectors
from importer.scene.camera import Camera

POINTS = st.tuples(*[st.floats(-100, 100)] * 3)
ANGLES = st.floats(0, 359.9), st.floats(-89, 89)


def test_heading_runs_clockwise_from_north():
    east = vectors.from_heading(90)
    assert east == pytest.approx((0.5**0.5, 0, 0, -(0.5**0.5)))
    assert vectors.rotate(east, vectors.FORWARD) == pytest.approx((1, 0, 0))
    assert vectors.heading_of(tuple(-part for part in east)) == pytest.approx(90)


@given(POINTS, *ANGLES, st.floats(0, 1280), st.floats(0, 720), st.floats(0.5, 500))
def test_a_pixels_ray_projects_back_to_it(eye, heading, pitch, x, y, distance):
    camera = Camera(1, eye, vectors.from_heading(heading, pitch))
    ray = camera.unproject(x, y, 1280, 720)
    assert camera.project(vectors.add(eye, vectors.scaled(ray, distance)), 1280, 720)[:2] == pytest.approx(
        (x, y), abs=1e-4
    )
    assert camera.project(vectors.subtract(eye, ray), 1280, 720) is None
