"""The Setups of men, women, drudges and mosswarts."""

from collections.abc import Sequence
from dataclasses import replace

from importer.records.geometry import Frame, Sphere
from importer.records.motion import MotionTable
from importer.records.setup import Attachment, Setup
from importer.sample.world import body, motion_commands, poses
from importer.sample.world.clothing import BARE, BLANK
from importer.sample.world.kit.library import GFXOBJ, Library
from importer.sample.world.kit.materials import MaterialSource, painted, plain
from importer.sample.world.kit.mesh import MeshSource
from importer.sample.world.kit.paint import Pixels, noise, ramp
from importer.sample.world.kit.rig import Joint, Pose, added, posed
from importer.sample.world.motion_tables import STANCES, MotionTableBuilder
from importer.sample.world.textures import CANVAS, TIMBER
from importer.scene.vectors import ORIGIN, from_heading

_PART_SLOTS = 34
_RIGHT_HAND, _LEFT_HAND, _SHIELD_ARM, _QUIVER, _LEFT_WEAPON = 1, 2, 3, 5, 8
#: Turns a model that stands along +Z so that it points out of the front of a fist.
_GRIP = Frame((0, 0, -0.075), from_heading(0, -90))
_STOOP: Pose = {
    "chest": (-24,), "head": (22,), "left arm": (22, 8), "right arm": (22, 8),
    "left thigh": (20,), "left shin": (-36,), "left foot": (16,),
    "right thigh": (20,), "right shin": (-36,), "right foot": (16,),
}  # fmt: skip


def add_creatures(library: Library) -> None:
    joints = body.skeleton()
    for setup_id, lows in BARE.items():
        parts = [GFXOBJ << 24 | low for low in lows]
        setup = _figure(library, setup_id, joints, parts + [BLANK] * (_PART_SLOTS - len(parts)), poses.REST)
        setup.spheres, setup.height, setup.radius = (
            [Sphere((0, 0, 0.475), 0.48), Sphere((0, 0, 1.35), 0.48)],
            1.835,
            0.679,
        )
    people = MotionTableBuilder(library, 0x09000001, joints, {}, STANCES)
    people.add_movement()
    people.add_combat()
    people.add_gestures()

    joints = body.skeleton(leg=0.29, arm=0.3, shoulder=0.16, back=0.34)
    drudge = _figure(library, 0x020007DD, joints, _drudge_parts(library, _HIDE), added(poses.REST, _STOOP))
    drudge.spheres = [Sphere((0, 0, 0.42), 0.42), Sphere((0, 0, 0.98), 0.42)]
    MotionTableBuilder(
        library, 0x09000008, joints, _STOOP, [motion_commands.NON_COMBAT, motion_commands.HAND_COMBAT]
    ).add_movement()
    # Mosswarts, the black chess pieces, are green drudges.
    with library.since_release(2):
        green = _drudge_parts(library, plain(0x3F6A34))
        mosswart = _figure(library, 0x02000B4F, joints, green, added(poses.REST, _STOOP))
    mosswart.spheres = drudge.spheres
    library.add(replace(mosswart, id=0x0200003A))
    moves = next(record for _, record in library.records if isinstance(record, MotionTable) and record.id == 0x09000008)
    library.add(replace(moves, id=0x09000009))


def _figure(
    library: Library, setup_id: int, joints: Sequence[Joint], parts: Sequence[MeshSource | int], rest: Pose
) -> Setup:
    spare = len(parts) - len(joints)
    setup = library.setup(parts, posed(joints, rest) + [Frame()] * spare, setup_id)
    setup.parent_indices = [joint.parent & 0xFFFFFFFF for joint in joints] + [0] * spare
    setup.step_up_height, setup.step_down_height = 0.6, 1.5
    setup.holding_locations = {
        _RIGHT_HAND: Attachment(body.RIGHT_HAND, _GRIP),
        _LEFT_HAND: Attachment(body.LEFT_HAND, _GRIP),
        _LEFT_WEAPON: Attachment(body.LEFT_HAND, _GRIP),
        _SHIELD_ARM: Attachment(body.LEFT_FOREARM, Frame((-0.07, 0, -0.15), from_heading(270))),
        _QUIVER: Attachment(body.CHEST, Frame((0.08, -0.16, 0.2))),
    }
    return setup


@painted(0.5, luminosity=0.08)
def _HIDE() -> Pixels:
    return ramp(0.55 + 0.16 * noise(32, 161, 5), 0x7A5A58, 0xB08C7C, 0xD4B49C)


def _drudge_parts(library: Library, hide: MaterialSource) -> list[MeshSource | int]:
    def bone(length: float, radius: float) -> int:
        profile = [
            (0, -length - radius),
            (radius, -length),
            (radius * 0.75, -length * 0.7),
            (radius * 1.2, -0.04),
            (0, radius * 1.3),
        ]
        return library.gfxobj(MeshSource().lathe(hide, profile, sides=6))

    head = MeshSource().ball(hide, (0, 0.04, 0.13), 0.165, 0.88).ball(hide, (0, 0.18, 0.08), 0.075, 0.75, sides=6)
    head.ball(plain(0x4A2C2C), (0, 0.25, 0.1), 0.022, sides=4)
    ear = MeshSource().lathe(hide, [(0.035, 0), (0.075, 0.1), (0, 0.33)], sides=4)
    for side in -1, 1:
        head.put(ear, (side * 0.11, 0, 0.17), side * 100, -62)
        head.ball(plain(0xFFD840, 0.8), (side * 0.07, 0.165, 0.17), 0.036, sides=6)
        head.ball(plain(0x181008), (side * 0.072, 0.195, 0.17), 0.012, 2.0, sides=4)
        head.lathe(plain(0xF5EEDC), [(0, -0.045), (0.011, 0)], (side * 0.04, 0.225, 0.05), sides=4)
    hips = (
        MeshSource()
        .lathe(CANVAS, [(0.2, -0.17), (0.15, 0.04)])
        .lathe(TIMBER, [(0.158, 0.02), (0.155, 0.08)])
        .ball(hide, (0, 0, 0.05), 0.145)
    )
    chest = MeshSource().lathe(hide, [(0.11, -0.04), (0.175, 0.06), (0.16, 0.2), (0.15, 0.28), (0.04, 0.37)])
    foot = library.gfxobj(MeshSource().ball(hide, (0, 0.04, -0.04), 0.08, 0.55, sides=6))
    toes = library.gfxobj(MeshSource().ball(hide, (0, 0.02, 0), 0.07, 0.5, sides=6))
    leg, arm = [bone(0.28, 0.048)] * 2, [bone(0.28, 0.034)] * 2
    hand = library.gfxobj(MeshSource().ball(hide, ORIGIN, 0.055, 1.7, sides=6))
    return [hips, *leg, foot, toes, *leg, foot, toes, chest, *arm, hand, *arm, hand, head]
