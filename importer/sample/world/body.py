"""The shapes of a person: the joints, in retail's order, and a mesh for each. Limbs hang down from their origins."""

from collections.abc import Sequence
from dataclasses import replace

from importer.sample.world.kit.materials import MaterialSource
from importer.sample.world.kit.mesh import MeshSource, ring
from importer.sample.world.kit.rig import Joint
from importer.sample.world.skins import SKINS

HIPS, CHEST, LEFT_FOREARM, LEFT_HAND, RIGHT_HAND, HEAD = 0, 9, 11, 12, 15, 16
#: Height, half width, half depth and how far forward, from the bottom up.
Sections = Sequence[tuple[float, float, float, float]]

_FLESH, _HAIR = SKINS[0x3D3], SKINS[0x98]
#: By band of the head: mouth, nose and eyes.
_FEATURES = {2: SKINS[0x25C], 3: SKINS[0x2F5], 4: SKINS[0x24C]}
_SKULL = (
    (-0.05, 0.056, 0.056, 0), (0.035, 0.05, 0.052, 0), (0.04, 0.06, 0.072, 0.024), (0.105, 0.092, 0.104, 0.012),
    (0.14, 0.1, 0.11, 0.008), (0.22, 0.102, 0.113, 0.004), (0.27, 0.08, 0.092, 0), (0.3, 0, 0, 0),
)  # fmt: skip
_FACE_SEGMENTS = range(1, 5)


def skeleton(leg: float = 0.43, arm: float = 0.275, shoulder: float = 0.195, back: float = 0.42) -> list[Joint]:
    joints = [Joint("hips", -1, (0, 0, 0), 0.12)]
    for side, name in (-1, "left"), (1, "right"):
        first = len(joints)
        joints += [
            Joint(f"{name} thigh", HIPS, (side * 0.092, 0, -0.04)),
            Joint(f"{name} shin", first, (0, 0, -leg), 0.06),
            Joint(f"{name} foot", first + 1, (0, 0, -leg + 0.01), 0.085),
            Joint(f"{name} toes", first + 2, (0, 0.11, -0.05), 0.035),
        ]
    joints.append(Joint("chest", HIPS, (0, 0, 0.12), 0.12))
    for side, name in (-1, "left"), (1, "right"):
        first = len(joints)
        joints += [
            Joint(f"{name} arm", CHEST, (side * shoulder, 0, back - 0.1)),
            Joint(f"{name} forearm", first, (0, 0, -arm)),
            Joint(f"{name} hand", first + 1, (0, 0, -arm + 0.02)),
        ]
    return [*joints, Joint("head", CHEST, (0, 0.005, back), 0.1)]


def _rings(sections: Sections, girth: float = 1.0, sides: int = 8) -> list[Sequence[tuple[float, float, float]]]:
    return [ring(z, wide * girth, deep * girth, y, sides=sides) for z, wide, deep, y in sections]


def _limb(texture: int, sections: Sections, girth: float) -> MeshSource:
    return MeshSource().loft(SKINS[texture], _rings(sections, girth))


def _trunk(front: int, back: int, sections: Sections, girth: float) -> MeshSource:
    return MeshSource().loft(
        lambda _, segment: SKINS[front if segment < 5 else back], _rings(sections, girth, 10), repeats=(2, 1)
    )


def hips(front: int = 0xBB0, back: int = 0xCBE, hem: float = 0.0, flare: float = 0.205) -> MeshSource:
    """With a `hem`, a skirt hangs that far below the hips."""
    waist = [(0.0, 0.178, 0.128, -0.005), (0.08, 0.155, 0.112, 0), (0.16, 0.142, 0.102, 0)]
    seat = [(-hem, flare, flare * 0.76, 0)] if hem else [(-0.14, 0, 0, 0), (-0.1, 0.17, 0.11, -0.005)]
    return _trunk(front, back, [*seat, *waist], 1.0)


def chest(front: int, back: int, *, female: bool = False, girth: float = 1.0) -> MeshSource:
    ribs = (0.2, 0.165, 0.135, 0.022) if female else (0.2, 0.182, 0.126, 0.008)
    shoulders = [(0.32, 0.205, 0.108, 0), (0.375, 0.185, 0.082, -0.005), (0.425, 0.055, 0.055, 0)]
    return _trunk(front, back, [(-0.02, 0.138, 0.098, 0), (0.09, 0.15, 0.108, 0.004), ribs, *shoulders], girth)


def thigh(girth: float = 1.0) -> MeshSource:
    return _limb(
        0x3D8,
        [(-0.47, 0.045, 0.05, 0), (-0.4, 0.061, 0.066, 0.004), (-0.15, 0.083, 0.09, 0.004), (0.04, 0.076, 0.085, 0)],
        girth,
    )


def shin(girth: float = 1.0) -> MeshSource:
    return _limb(
        0x3DA,
        [
            (-0.43, 0.04, 0.045, 0),
            (-0.32, 0.042, 0.047, 0),
            (-0.13, 0.061, 0.068, -0.01),
            (0.0, 0.056, 0.06, 0),
            (0.045, 0.03, 0.03, 0),
        ],
        girth,
    )


def foot(girth: float = 1.0) -> MeshSource:
    return _limb(
        0xCC0,
        [(-0.085, 0, 0, 0.04), (-0.085, 0.047, 0.1, 0.04), (-0.035, 0.047, 0.095, 0.035), (0.02, 0.038, 0.048, 0)],
        girth,
    )


def toes(girth: float = 1.0) -> MeshSource:
    return _limb(
        0x3DC, [(-0.035, 0, 0, 0.02), (-0.035, 0.047, 0.07, 0.02), (0.0, 0.042, 0.062, 0.015), (0.022, 0, 0, 0)], girth
    )


def upper_arm(texture: int = 0x3DD, girth: float = 1.0) -> MeshSource:
    sections = [
        (-0.3, 0.03, 0.033, 0),
        (-0.25, 0.041, 0.044, 0),
        (-0.08, 0.053, 0.057, 0),
        (0.0, 0.053, 0.057, 0),
        (0.036, 0.036, 0.04, 0),
        (0.05, 0, 0, 0),
    ]
    return _limb(texture, sections, girth)


def forearm(texture: int = 0x3DB, girth: float = 1.0) -> MeshSource:
    return _limb(
        texture, [(-0.26, 0, 0, 0), (-0.255, 0.029, 0.033, 0), (-0.07, 0.043, 0.046, 0), (0.03, 0.03, 0.033, 0)], girth
    )


def hand(texture: int = 0x3D3, girth: float = 1.0) -> MeshSource:
    fist = _limb(
        texture, [(-0.135, 0, 0, 0), (-0.115, 0.026, 0.04, 0), (-0.055, 0.029, 0.047, 0), (0.01, 0.02, 0.026, 0)], girth
    )
    return fist.ball(SKINS[texture], (0, 0.045, -0.055), 0.019 * girth, 1.9, sides=4)


def head() -> MeshSource:
    """Bald. The three strips of the face each take a whole picture, projected from the front."""
    mesh = MeshSource().loft(
        lambda band, segment: _FEATURES.get(band, _FLESH) if segment in _FACE_SEGMENTS else _FLESH,
        _rings(_SKULL, sides=12),
    )
    for index, face in enumerate(mesh.faces):
        if face.material is not _FLESH:
            top = max(z for _, _, z in face.points)
            mesh.faces[index] = replace(face, uvs=[(0.5 - x / 0.18, float(z < top)) for x, _, z in face.points])
    mesh.loft(
        _FLESH, _rings([(0.108, 0, 0, 0.115), (0.118, 0.02, 0.026, 0.116), (0.175, 0.006, 0.006, 0.114)], sides=4)
    )
    for x in -0.102, 0.102:
        mesh.ball(_FLESH, (x, 0, 0.15), 0.017, 1.8, sides=4)
    return mesh


def hair(mesh: MeshSource, length: float, *, crown: bool = True) -> MeshSource:
    """Falls behind the ears to `length` below the brow."""
    sections = [
        (0.22 - length, 0.092 + length / 12, 0.1, -0.018), (0.17, 0.114, 0.124, -0.006), (0.212, 0.116, 0.128, 0.002),
        (0.275, 0.098, 0.112, 0.002), (0.312, 0.05, 0.06, 0), (0.32, 0, 0, 0),
    ]  # fmt: skip

    def strands(band: int, segment: int) -> MaterialSource | None:
        bare = (band == 0 and segment < 6) or (band == 1 and segment in _FACE_SEGMENTS) or (band > 1 and not crown)
        return None if bare else _HAIR

    locks = MeshSource().loft(strands, _rings(sections, sides=12), repeats=(2, 1))
    mesh.faces += [replace(face, back=_HAIR) for face in locks.faces]
    return mesh


def knot(mesh: MeshSource, y: float, z: float, radius: float, stretch: float = 1.0) -> MeshSource:
    """A bun, a tail or a beard."""
    return mesh.ball(_HAIR, (0, y, z), radius, stretch, sides=6)


def hatted(sections: Sections) -> MeshSource:
    return hair(head(), 0.12, crown=False).loft(SKINS[0x188E], _rings(sections, sides=12))
