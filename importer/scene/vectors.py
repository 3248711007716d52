"""Vectors and quaternions as plain tuples, which beat numpy when there is only one of them.

Space is right-handed, in metres: +X east, +Y north, +Z up. A model faces +Y. Quaternions are (w, x, y, z).
"""

import math

Vec3 = tuple[float, float, float]
Quat = tuple[float, float, float, float]

ORIGIN: Vec3 = (0.0, 0.0, 0.0)
IDENTITY: Quat = (1.0, 0.0, 0.0, 0.0)
RIGHT: Vec3 = (1.0, 0.0, 0.0)
FORWARD: Vec3 = (0.0, 1.0, 0.0)
UP: Vec3 = (0.0, 0.0, 1.0)


def add(a: Vec3, b: Vec3) -> Vec3:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def subtract(a: Vec3, b: Vec3) -> Vec3:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def scaled(v: Vec3, factor: float) -> Vec3:
    return v[0] * factor, v[1] * factor, v[2] * factor


def dot(a: Vec3, b: Vec3) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec3, b: Vec3) -> Vec3:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def normalized(v: Vec3) -> Vec3:
    """The unit vector along `v`; the zero vector stays zero."""
    length = math.hypot(*v)
    return scaled(v, 1 / length) if length else ORIGIN


def multiply(a: Quat, b: Quat) -> Quat:
    """The rotation that turns by `b` and then by `a`."""
    aw, ax, ay, az = a
    bw, bx, by, bz = b
    return (
        aw * bw - ax * bx - ay * by - az * bz,
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
    )


def inverse(q: Quat) -> Quat:
    return q[0], -q[1], -q[2], -q[3]


def rotate(q: Quat, v: Vec3) -> Vec3:
    w, x, y, z = q
    vx, vy, vz = v
    tx, ty, tz = 2 * (y * vz - z * vy), 2 * (z * vx - x * vz), 2 * (x * vy - y * vx)
    return vx + w * tx + y * tz - z * ty, vy + w * ty + z * tx - x * tz, vz + w * tz + x * ty - y * tx


def to_parent(origin: Vec3, rotation: Quat, point: Vec3) -> Vec3:
    """Where `point`, given inside the frame (`origin`, `rotation`), lies outside it."""
    return add(origin, rotate(rotation, point))


def to_local(origin: Vec3, rotation: Quat, point: Vec3) -> Vec3:
    """The inverse of `to_parent`."""
    return rotate(inverse(rotation), subtract(point, origin))


def about_axis(axis: Vec3, radians: float) -> Quat:
    """A counter-clockwise turn about `axis`."""
    x, y, z = scaled(normalized(axis), math.sin(radians / 2))
    return math.cos(radians / 2), x, y, z


def from_heading(degrees: float, pitch: float = 0.0) -> Quat:
    """Facing `degrees` clockwise from north, and `pitch` degrees above the horizon."""
    half = math.radians(degrees) / 2
    level = (math.cos(half), 0.0, 0.0, -math.sin(half))
    return multiply(level, about_axis(RIGHT, math.radians(pitch))) if pitch else level


def vector_heading(direction: Vec3) -> float:
    """Degrees clockwise from north, from 0 to 360. Straight up or down counts as north."""
    x, y, _ = direction
    return math.degrees(math.atan2(x, y)) % 360 if math.hypot(x, y) > 1e-9 else 0.0


def heading_of(q: Quat) -> float:
    return vector_heading(rotate(q, FORWARD))


def turn_between(heading: float, wanted: float) -> float:
    """The shortest turn, in degrees clockwise."""
    return (wanted - heading + 180) % 360 - 180


def looking_along(direction: Vec3) -> Quat:
    """The rotation without roll that turns +Y onto `direction`."""
    x, y, z = direction
    return from_heading(vector_heading(direction), math.degrees(math.atan2(z, math.hypot(x, y))))


def blend(a: Quat, b: Quat, fraction: float) -> Quat:
    """A rotation part of the way from `a` to `b`, going the short way round."""
    toward = fraction if sum(p * q for p, q in zip(a, b, strict=True)) >= 0 else -fraction
    w, x, y, z = (p * (1 - fraction) + q * toward for p, q in zip(a, b, strict=True))
    length = math.hypot(w, x, y, z)
    return (w / length, x / length, y / length, z / length) if length else IDENTITY
