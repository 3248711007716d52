"""Moving along the ground: up steps, down steps, along walls, and never off a deep edge."""

from math import hypot

from client.physics.body import Body, Obstacles
from client.physics.probe import SLACK, CollisionProbe, Support
from client.physics.space import Space
from importer.scene.coordinates import is_indoors
from importer.scene.interiors.rooms import WALKABLE
from importer.scene.vectors import ORIGIN, Vec3, cross

_ATTEMPTS = 6
_STEEPEST_RISE = 1.13  # the tangent of the steepest walkable slope
_WEDGE_PLAY = 0.1  # a wedged body stays so while something is this near below it
_Shift = tuple[float, float]


def walk(space: Space, body: Body, east: float, north: float, obstacles: Obstacles | None = None) -> None:
    """Carry a body that is on the ground so far, or until it is blocked. It falls if the ground has gone."""
    steps = body.steps_for(hypot(east, north))
    for _ in range(steps):
        dx, dy = _slowed_uphill(east / steps, north / steps, body.ground_normal)
        box = body.reach(hypot(dx, dy) + body.size.longest_step, body.size.step_down, body.size.step_up)
        probe = CollisionProbe(space, body, box, obstacles)
        if not _step(probe, body, dx, dy):
            if not body.wedged and not _stands(_support(probe, body, body.x, body.y)):
                body.leave_ground(ORIGIN)
            return
        if not body.on_ground:
            return


def _slowed_uphill(dx: float, dy: float, normal: Vec3) -> _Shift:
    into = min(0.0, dx * normal[0] + dy * normal[1])
    return dx - normal[0] * into, dy - normal[1] * into


def _stands(support: Support | None) -> bool:
    return support is not None and support.is_firm and support.normal[2] >= WALKABLE


def _support(probe: CollisionProbe, body: Body, x: float, y: float) -> Support | None:
    lowest = body.z - body.size.step_down
    support = probe.support(x, y, lowest, body.ground_z + body.size.step_up + SLACK)
    if not probe.near.outdoors:
        return support
    cell = probe.cell_at(x, y, max(body.z, support.z) if support else body.z)
    # Terrain has no holes: it runs through cellars and their stairs. Indoors it only stands in for a missing floor.
    if cell is not None and is_indoors(cell) and _stands(support):
        return support
    return probe.with_terrain(support, x, y, lowest)


def _step(probe: CollisionProbe, body: Body, dx: float, dy: float) -> bool:
    """Aim at the end of the step, and shift the aim sideways until it is a place to stand."""
    x, y = body.x + dx, body.y + dy
    furthest = hypot(dx, dy) + body.size.longest_step
    for _ in range(_ATTEMPTS):
        shift = _try(probe, body, x, y)
        if shift is None:
            return True
        x, y = x + shift[0], y + shift[1]
        if shift == (0.0, 0.0) or hypot(x - body.x, y - body.y) > furthest:
            break
    return False


def _try(probe: CollisionProbe, body: Body, x: float, y: float) -> _Shift | None:
    """Move the body to (x, y) if it can be there. If not, say which way to shift; zero if there is none."""
    dx, dy = x - body.x, y - body.y
    if probe.near.outdoors and not is_indoors(body.cell) and probe.ground_at(x, y) is None:
        # Open sea or the end of the map, which lie along a block's edge.
        if dy and dx and probe.ground_at(x, body.y):
            return 0.0, -dy
        return (-dx, 0.0) if dx and dy else (0.0, 0.0)

    support = _support(probe, body, x, y)
    if body.wedged and _stays_wedged(probe, body, x, y, support):
        return _clear_of_walls(probe, x, y, body.z) or _put(probe, body, x, y, body.z)
    if support is None or not _stands(support):
        if shift := _clear_of_walls(probe, x, y, body.z):
            return shift
        if body.wedged and (support is None or support.z < body.z):
            return _drop(probe, body, x, y, body.z)
        if support is None:
            return 0.0, 0.0
        if support.is_firm:
            return _along_crease(dx, dy, body.ground_normal, support.normal)
        return support.short_x, support.short_y
    if support.z - body.z > body.size.step_up + _STEEPEST_RISE * hypot(dx, dy) + SLACK:
        return _clear_of_walls(probe, x, y, body.z) or (0.0, 0.0)

    # Lower the body in short steps, or it could pass through a steep face on its way to the ground below.
    z, stride = body.z, body.size.longest_step
    while z - support.z > stride:
        if shift := _clear_of_walls(probe, x, y, z):
            return shift if z == body.z else _drop(probe, body, x, y, z + stride)
        z -= stride
    if shift := _clear_of_walls(probe, x, y, support.z):
        if z < body.z:
            return _drop(probe, body, x, y, z + stride)
        # With no headroom on top of a step, the step is a wall.
        return shift if shift != (0.0, 0.0) else _clear_of_walls(probe, x, y, body.z) or shift

    if shift := _put(probe, body, x, y, support.z):
        return shift
    body.ground_z, body.ground_normal, body.wedged = support.contact_z, support.normal, False
    return None


def _stays_wedged(probe: CollisionProbe, body: Body, x: float, y: float, support: Support | None) -> bool:
    """Whether steep faces, and nothing better, would still hold the body up at (x, y)."""
    if support and support.is_firm and support.z > body.z - _WEDGE_PLAY:
        return not _stands(support) and support.z < body.z + 5 * SLACK
    return probe.blocker(x, y, body.z - _WEDGE_PLAY) is not None


def _clear_of_walls(probe: CollisionProbe, x: float, y: float, z: float) -> _Shift | None:
    """None if nothing is in the way; else the level shift that gets out of it, which is zero under a ceiling."""
    blocker = probe.blocker(x, y, z)
    if blocker is None:
        return None
    depth, nx, ny, _ = blocker
    level = nx * nx + ny * ny
    if level < 0.01:
        return 0.0, 0.0
    push = (depth + SLACK / 2) / level
    return nx * push, ny * push


def _along_crease(dx: float, dy: float, underfoot: Vec3, steep: Vec3) -> _Shift:
    """Keep of a step only what runs along the foot, or the brink, of a slope too steep to stand on."""
    cx, cy, _ = cross(underfoot, steep)
    square = cx * cx + cy * cy
    if square < 1e-9:
        return 0.0, 0.0
    share = (dx * cx + dy * cy) / square
    return cx * share - dx, cy * share - dy


def _put(probe: CollisionProbe, body: Body, x: float, y: float, z: float) -> _Shift | None:
    """Move the body, unless no cell would hold it."""
    cell = probe.cell_at(x, y, z)
    if cell is None:
        return 0.0, 0.0
    body.cell, body.x, body.y, body.z = cell, x, y, z
    return None


def _drop(probe: CollisionProbe, body: Body, x: float, y: float, z: float) -> _Shift | None:
    """Leave the rest of a descent to gravity."""
    if shift := _put(probe, body, x, y, z):
        return shift
    body.leave_ground(ORIGIN)
    return None
