"""Moving through the air: the arc of a jump, glancing off walls, sliding down steep faces, and landing."""

from math import dist, hypot

from client.physics.body import Body, Obstacles
from client.physics.probe import SLACK, CollisionProbe, Support
from client.physics.shapes import Overlap
from client.physics.space import Space
from client.physics.speeds import GRAVITY, TOP_SPEED
from importer.scene.coordinates import is_indoors
from importer.scene.interiors.rooms import WALKABLE
from importer.scene.vectors import ORIGIN, UP, Vec3, add, cross, dot, normalized, scaled

ELASTICITY = 0.05
_ATTEMPTS = 8
_LANDING_REACH = 0.02
# A fall that stays this near one spot for this long is stuck. The top of a jump takes 0.29 s.
_STALL_DISTANCE = 0.1
_STALL_SECONDS = 0.5


def fly(space: Space, body: Body, seconds: float, obstacles: Obstacles | None = None) -> None:
    """Carry an airborne body through `seconds`, or until it lands."""
    steps = body.steps_for((hypot(*body.velocity) - GRAVITY * seconds) * seconds)
    for _ in range(steps):
        _step(space, body, seconds / steps, obstacles)
        if body.on_ground:
            return
    body.stalled_for += seconds
    if dist(body.stalled_at, body.point) > _STALL_DISTANCE:
        body.stalled_at, body.stalled_for = body.point, 0.0
    if body.stalled_for > _STALL_SECONDS:
        _land(body, Support(body.z, body.z, UP))
        body.wedged = True


def _step(space: Space, body: Body, seconds: float, obstacles: Obstacles | None) -> None:
    """One short piece of the arc."""
    vx, vy, vz = body.velocity
    x, y, z = add(body.point, scaled((vx, vy, vz + GRAVITY * seconds / 2), seconds))
    vz += GRAVITY * seconds
    body.velocity = scaled((vx, vy, vz), TOP_SPEED / max(TOP_SPEED, hypot(vx, vy, vz)))

    leeway = 2 * body.size.longest_step
    probe = CollisionProbe(space, body, body.reach(leeway, leeway, leeway), obstacles)
    normals: list[Vec3] = []
    for _ in range(_ATTEMPTS):
        cell = probe.cell_at(x, y, z)
        outdoors = cell is not None and not is_indoors(cell)
        blocker = probe.blocker(x, y, z) or (_terrain_blocker(probe, body, x, y, z) if outdoors else None)
        if blocker is None:
            if cell is None:
                break
            body.cell, body.x, body.y, body.z = cell, x, y, z
            falling_onto = any(n[2] >= WALKABLE and dot(n, body.velocity) < 0 for n in normals)
            if not (falling_onto and _try_to_land(probe, body, outdoors)):
                body.velocity = _deflected(body.velocity, normals)
            return
        depth, nx, ny, nz = blocker
        normals.append((nx, ny, nz))
        x, y, z = add((x, y, z), scaled(normals[-1], depth + SLACK / 2))
        if dist((x, y, z), body.point) > leeway:
            break
    # No room ahead. Stay, and lose the speed that led there.
    vx, vy, vz = body.velocity
    deflected = _deflected(body.velocity, normals)
    if deflected != body.velocity:
        body.velocity = scaled(deflected, 0.5)
    else:
        body.velocity = (0.0, 0.0, min(vz, 0.0)) if vx or vy else ORIGIN
    if vz <= 0.0:
        _try_to_land(probe, body, not is_indoors(body.cell))


def _terrain_blocker(probe: CollisionProbe, body: Body, x: float, y: float, z: float) -> Overlap | None:
    ground = probe.ground_at(x, y)
    if ground is None:  # open sea or the end of the map: a wall along the block's edge
        dx, dy = body.x - x, body.y - y
        back = (0.0, dy) if dy and probe.ground_at(x, body.y) else (dx, 0.0) if dx else (0.0, dy)
        return (hypot(*back), *normalized((*back, 0.0))) if any(back) else None
    height, normal = ground
    if z >= height:
        return None
    depth = (height - z) * normal[2]
    if depth > body.size.longest_step:  # deeper than a step goes: a ledge where the water's depth changes
        back = body.x - x, body.y - y
        return (hypot(*back), *normalized((*back, 0.0))) if any(back) else None
    return (depth, *normal)


def _deflected(velocity: Vec3, normals: list[Vec3]) -> Vec3:
    """What is left of a velocity after striking these surfaces. Between two, it runs along their crease."""
    for normal in normals:
        velocity = add(velocity, scaled(normal, -(1 + ELASTICITY) * min(0.0, dot(velocity, normal))))
    for normal in normals:
        if dot(velocity, normal) < -0.01:
            crease = normalized(cross(normal, normals[-1]))
            return scaled(crease, dot(velocity, crease))
    return velocity


def _try_to_land(probe: CollisionProbe, body: Body, outdoors: bool) -> bool:
    radius = body.size.spheres[0][1]
    support = probe.support(body.x, body.y, body.z - _LANDING_REACH, body.centre[2] - radius * WALKABLE / 2)
    if outdoors:
        support = probe.with_terrain(support, body.x, body.y, body.z - _LANDING_REACH)
    if support is None or not support.is_firm or support.normal[2] < WALKABLE:
        return False
    _land(body, support)
    return True


def _land(body: Body, support: Support) -> None:
    body.velocity, body.on_ground, body.stalled_for = ORIGIN, True, 0.0
    body.ground_z, body.ground_normal = support.contact_z, support.normal
