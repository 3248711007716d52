"""Frustum, portal and level-of-detail culling of instances and their index runs, in numpy."""

from collections.abc import Mapping
from enum import IntFlag
from struct import Struct
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from client.render.gpu_models import BLENDED
from client.render.instances import OPACITY, OPEN_AIR, RenderScene, transform
from client.render.view import camera_axes, in_window, squared_distances
from importer.scene.camera import Camera
from importer.scene.interiors.portal_visibility import Visibility, Window
from importer.scene.interiors.rooms import OUTDOORS

Rows = NDArray[np.intp]

# Instances under about a pixel across at 720 lines are left out.
_SMALLEST_ANGLE = 0.0007
# How far from the eye an outdoor instance may be and still reach in through a door that is out of view.
_REACH_INDOORS = 12.0
# Exact order can cost a draw call for every blended run. Beyond this range, or past this many calls, order between
# texture pages is kept only from one band of distance to the next.
_EXACT_ORDER_RANGE, _MOST_BLENDED_CALLS = 20.0, 48


class Pass(IntFlag):
    INNER_ROOMS = 1
    OUTER_ROOMS = 2
    OUTDOORS = 4
    LOOSE = 8
    SEE_THROUGH = 16


_LOOSE = np.uint8(Pass.LOOSE)
_WINDOW = Struct("4f")


class CullResult(NamedTuple):
    #: For each instance, the passes that draw it; 0 if it is out of view.
    passes: NDArray[np.uint8]
    distances: NDArray[np.float32]
    #: Whether its zone is in view, even if it is not.
    in_seen_zone: NDArray[np.bool_]


class VisibleSet(NamedTuple):
    solid: Rows
    solid_passes: NDArray[np.uint8]
    #: Far to near.
    blended: Rows


def instances_in_view(
    scene: RenderScene, camera: Camera, whole: Window, visibility: Visibility, zones: Mapping[int, int]
) -> CullResult:
    """`zones` gives the zone of each loaded room, and of OUTDOORS."""
    instances = scene.instances
    zone_passes, zone_windows = _zones_in_view(visibility, zones, whole)
    zone, loose, radius = instances["zone"], instances["loose"], instances["radius"]
    centres = camera_axes(camera) @ (instances["centre"] - np.array(camera.eye, np.float32)).T
    distances = np.sqrt(np.add.reduce(centres * centres))
    passes = zone_passes.take(zone, mode="clip") & np.where(loose, _LOOSE, ~_LOOSE)
    windows = zone_windows.take(np.where(loose & (zone != OPEN_AIR), 0, zone), axis=0, mode="clip").T
    seen = in_window(centres, radius, windows) & (radius > distances * _SMALLEST_ANGLE)
    if visibility.inner and OUTDOORS in visibility.adjacent:
        by_the_door = loose & (zone == OPEN_AIR) & (distances < _REACH_INDOORS + radius)
        seen |= by_the_door
        passes[by_the_door] = Pass.LOOSE
    return CullResult(passes * seen, distances, passes != 0)


def _zones_in_view(
    visibility: Visibility, zones: Mapping[int, int], whole: Window
) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """The passes and the window of each zone. One more row serves those that are being unloaded."""
    loose, passes = int(Pass.LOOSE), bytearray(max(zones.values()) + 2)
    for cell in visibility.adjacent:
        if cell in zones and cell != OUTDOORS:
            passes[zones[cell]] = loose
    windows: dict[int, Window] = {}
    outdoors = {OUTDOORS: visibility.outdoors} if visibility.outdoors else {}
    for cells, kind in (
        (visibility.inner, Pass.INNER_ROOMS),
        (visibility.outer, Pass.OUTER_ROOMS),
        (outdoors, Pass.OUTDOORS),
    ):
        bits = int(kind) | loose
        for cell, window in cells.items():
            zone = zones[cell]
            passes[zone] |= bits
            windows[zone] = whole if zone in windows else window
    zone_windows = bytearray(_WINDOW.pack(*whole) * len(passes))
    for zone, window in windows.items():
        _WINDOW.pack_into(zone_windows, zone * _WINDOW.size, *window)
    return np.frombuffer(passes, np.uint8), np.frombuffer(zone_windows, np.float32).reshape(-1, 4)


def select_runs(scene: RenderScene, camera: Camera, view: CullResult) -> VisibleSet:
    runs, instances = scene.runs, scene.instances
    passes = view.passes.take(runs["instance"])
    chosen = (passes != 0).nonzero()[0]
    owners = runs["instance"].take(chosen)
    distances = (view.distances * instances["detail"]).take(owners)
    opacities = scene.bones["data"][:, OPACITY][runs["bone"].take(chosen)]
    in_range = (opacities > 0) & (runs["near"].take(chosen) <= distances) & (distances < runs["far"].take(chosen))
    blends = (runs["batch"].take(chosen) & BLENDED != 0) | (opacities < 1)
    solid = chosen.compress(in_range & ~blends)
    blended = _far_to_near(scene, camera, chosen.compress(in_range & blends))
    return VisibleSet(solid, passes.take(solid), blended)


def _far_to_near(scene: RenderScene, camera: Camera, rows: Rows) -> Rows:
    if len(rows) < 2:
        return rows
    matrices = scene.bones["data"][scene.runs["bone"][rows], :12].reshape(-1, 3, 4)
    distances = np.sqrt(squared_distances(transform(matrices, scene.runs["centre"][rows]), camera))
    batches = scene.runs["batch"][rows] | BLENDED
    bands = np.floor(np.log2(distances + 1))
    order = np.lexsort(
        (-distances, batches, -np.where(distances < _EXACT_ORDER_RANGE, distances, _EXACT_ORDER_RANGE + bands))
    )
    ordered = batches.take(order)
    if len((ordered[1:] != ordered[:-1]).nonzero()[0]) > _MOST_BLENDED_CALLS:
        order = np.lexsort((-distances, batches, -bands))
    return rows[order]
