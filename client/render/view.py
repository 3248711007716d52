"""The camera and the light, as the block of uniforms that every shader shares."""

import math
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from client.render import gl
from client.render.gl_objects import Buffer
from importer.scene import vectors
from importer.scene.camera import NEAR_PLANE, Camera
from importer.scene.coordinates import CELLS_PER_SIDE
from importer.scene.lighting.daylight import Lighting
from importer.scene.models.meshes import Floats
from importer.scene.vectors import Vec3

#: Left, bottom, width and height, in pixels.
Box = tuple[int, int, int, int]

_FLOATS = 16 + 8 * 4
# Scrolling restarts this often, before float32 seconds grow too coarse for it.
_CLOCK_PERIOD = 4000.0


@lru_cache(maxsize=1)
def camera_axes(camera: Camera) -> Floats:
    """Rows: right, ahead and up."""
    axes = (vectors.RIGHT, vectors.FORWARD, vectors.UP)
    return np.array([vectors.rotate(camera.orientation, axis) for axis in axes], np.float32)


def squared_distances(points: Floats, camera: Camera) -> Floats:
    """From the eye to each row."""
    x, y, z = np.square(points - np.array(camera.eye, np.float32)).T
    squares: Floats = x + y + z
    return squares


def in_window(centres: NDArray[Any], radii: Floats, windows: NDArray[Any]) -> NDArray[np.bool_]:
    """Which spheres reach into their windows. Centres are columns along the camera's axes; windows are columns too."""
    right, ahead, up = centres
    edges, slack = windows * ahead, radii * np.sqrt(1 + windows * windows)
    across = (right > edges[0] - slack[0]) & (right < edges[2] + slack[2])
    seen: NDArray[np.bool_] = across & (up > edges[1] - slack[1]) & (up < edges[3] + slack[3]) & (ahead > -radii)
    return seen


class ViewBlock:
    def __init__(self) -> None:
        self._buffer = Buffer(np.dtype(np.float32), _FLOATS)

    def set(self, camera: Camera, aspect: float, light: Lighting, room_ambient: Vec3, seconds: float) -> None:
        right, ahead, up = ((*axis, -vectors.dot(axis, camera.eye)) for axis in camera_axes(camera).tolist())
        zoom = 1 / math.tan(math.radians(camera.field_of_view) / 2)
        # There is no far plane: depth reaches 1 at infinity.
        depth = (*ahead[:3], ahead[3] - 2 * NEAR_PLANE)
        columns = [(x * zoom / aspect, y * zoom, z, w) for x, y, z, w in zip(right, up, depth, ahead, strict=True)]
        colours = (
            light.sun,
            light.sun_colour,
            light.land_ambient,
            light.object_ambient,
            room_ambient,
            light.fog_colour,
        )
        values = [*chain.from_iterable(columns), *camera.eye, seconds % _CLOCK_PERIOD]
        values += [value for colour in colours for value in (*colour, 0.0)]
        values += light.fog_start, 1 / max(light.fog_end - light.fog_start, 1.0)
        values += (camera.cell >> 24) * CELLS_PER_SIDE, (camera.cell >> 16 & 0xFF) * CELLS_PER_SIDE
        self._buffer.write(0, np.array(values, np.float32))
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, 0, self._buffer.name)

    def close(self) -> None:
        self._buffer.close()
