"""Motion tables for anything with a person's joints: the poses that each command passes through."""

from collections.abc import Callable, Iterable, Sequence

from importer.records.hooks import AttackHook, SoundTableHook
from importer.records.motion import Clip, MotionData, MotionTable, motion_key
from importer.sample.world import motion_commands, poses
from importer.sample.world.body import RIGHT_HAND
from importer.sample.world.kit.library import Library
from importer.sample.world.kit.rig import Hooks, Joint, Pose, added, animation, posed, through
from importer.sample.world.motion_commands import NON_COMBAT, READY
from importer.sample.world.sounds import SoundTypeId
from importer.scene.vectors import ORIGIN, Vec3, scaled

STANCES = {
    NON_COMBAT: poses.REST,
    motion_commands.HAND_COMBAT: poses.FISTS,
    motion_commands.SWORD_COMBAT: poses.SWORD,
    motion_commands.SHIELD_COMBAT: poses.SHIELD,
    motion_commands.BOW_COMBAT: poses.BOW,
    motion_commands.MAGIC: poses.CONJURING,
}
_FOOTFALLS: Hooks = {time: [SoundTableHook(SoundTypeId.FOOTSTEP)] for time in (0.27, 0.77)}
_BLOW: Hooks = {
    0.4: [SoundTableHook(SoundTypeId.SWOOSH)],
    0.6: [AttackHook(RIGHT_HAND, -0.5, 0.87, 0.5, 0.87, 1.2, 1.2)],
}
_TURN_RATE, _SIDESTEP_SPEED = 1.5, 1.25


class MotionTableBuilder:
    """Fills one motion table. `bearing` is added to every pose, to give a creature its own way of carrying itself."""

    def __init__(
        self, library: Library, table_id: int, joints: Sequence[Joint], bearing: Pose, styles: Iterable[int]
    ) -> None:
        self._library, self._joints, self._bearing = library, joints, bearing
        self._table = MotionTable(table_id, NON_COMBAT, dict.fromkeys(styles, READY))
        library.add(self._table)

    def add_movement(self) -> None:
        """Standing, changing stance, getting about, flinching and dying."""
        walk = self._cycle(lambda time: poses.striding(time, 30), 0.8, (0, 2.6, 0), _FOOTFALLS)
        run = self._cycle(lambda time: poses.striding(time, 40, running=True), 0.8, (0, 4.0, 0), _FOOTFALLS)
        sidestep = self._cycle(lambda time: poses.shuffling(time, 16), 0.7)
        turn = self._cycle(lambda time: poses.shuffling(time, 0), 0.7)
        dying = self._clip(
            0.9, poses.REST, poses.REELING, poses.SITTING, poses.FALLEN, hooks={0: [SoundTableHook(SoundTypeId.DEATH)]}
        )
        leaping = self._clip(0.2, poses.REST, poses.AIRBORNE)
        sideways, turning = (_SIDESTEP_SPEED, 0.0, 0.0), (0.0, 0.0, -_TURN_RATE)
        self._table.modifiers[motion_key(0, motion_commands.SIDESTEP)] = MotionData(velocity=sideways)
        self._table.modifiers[motion_key(0, motion_commands.TURN)] = MotionData(omega=turning)
        for style in self._table.style_defaults:
            stance = STANCES[style]
            cycles = {
                READY: MotionData([self._idle(stance)]),
                motion_commands.WALK: MotionData([walk]),
                motion_commands.RUN: MotionData([run]),
                motion_commands.SIDESTEP: MotionData([sidestep], velocity=sideways),
                motion_commands.TURN: MotionData([turn], omega=turning),
            }
            self._table.cycles |= {motion_key(style, command): data for command, data in cycles.items()}
            self._hold(style, [motion_commands.DEAD], dying)
            self._hold(style, [motion_commands.FALLING], leaping)
            self._link(style, READY, motion_commands.TWITCH, *_there_and_back(self._clip(0.2, stance, poses.REELING)))
            if style != NON_COMBAT:
                drawing, sheathing = _there_and_back(self._clip(0.3, poses.REST, stance))
                self._link(NON_COMBAT, READY, style, drawing)
                self._link(style, READY, NON_COMBAT, sheathing)
        for height, command in enumerate(motion_commands.PUNCHES):
            self._strike(motion_commands.HAND_COMBAT, command, poses.jab(poses.FISTS, height))

    def add_combat(self) -> None:
        """Sword, bow and wand."""
        for style in motion_commands.SWORD_COMBAT, motion_commands.SHIELD_COMBAT:
            for height in range(3):
                self._strike(style, motion_commands.THRUSTS[height], poses.jab(STANCES[style], height))
                self._strike(
                    style, motion_commands.SLASHES[height], poses.swing(STANCES[style], height, backhand=False)
                )
                self._strike(
                    style, motion_commands.BACKHANDS[height], poses.swing(STANCES[style], height, backhand=True)
                )
        twang: Hooks = {0.6: [SoundTableHook(SoundTypeId.BOW_RELEASE, direction=1)]}
        shot = self._clip(0.8, poses.BOW, poses.AIMING, poses.AIMING, poses.LOOSED, poses.BOW, hooks=twang)
        self._link(motion_commands.BOW_COMBAT, READY, motion_commands.SHOOT, shot)
        self._hold(motion_commands.BOW_COMBAT, motion_commands.AIMS, self._clip(0.4, poses.BOW, poses.AIMING))
        self._hold(motion_commands.BOW_COMBAT, [motion_commands.RELOAD], self._clip(0.3, poses.BOW, poses.FISTS))
        self._hold(
            motion_commands.MAGIC,
            motion_commands.GESTURES,
            self._clip(0.7, poses.CONJURING, poses.GATHERING, poses.HURLING),
        )
        self._hold(
            motion_commands.MAGIC,
            motion_commands.SELF_GESTURES,
            self._clip(0.7, poses.CONJURING, poses.GATHERING, poses.BLESSING),
        )
        gathering = self._clip(0.4, poses.CONJURING, poses.GATHERING)
        for command in motion_commands.POWER_UPS:
            self._link(motion_commands.MAGIC, READY, command, *_there_and_back(gathering))

    def add_gestures(self) -> None:
        """Picking up, eating, sitting and a few emotes."""
        stooping = self._clip(0.4, poses.REST, poses.STOOPING)
        for style in self._table.style_defaults:
            self._hold(style, [motion_commands.PICKUP], stooping)
        self._hold(NON_COMBAT, [motion_commands.EAT, motion_commands.DRINK], self._clip(0.4, poses.REST, poses.SIPPING))
        self._hold(NON_COMBAT, [motion_commands.SITTING], self._clip(0.8, poses.REST, poses.STOOPING, poses.SITTING))
        emotes = {
            motion_commands.WAVE: self._clip(0.7, poses.REST, poses.waving(22), poses.waving(-22), poses.waving(22)),
            motion_commands.BOW: self._clip(0.7, poses.REST, poses.BOWING),
            motion_commands.NOD: self._clip(0.3, poses.REST, poses.NODDING),
            motion_commands.CHEER: self._clip(0.4, poses.REST, poses.CHEERING),
            motion_commands.SANCTUARY: self._clip(1.0, poses.REST, poses.GATHERING, poses.BLESSING),
        }
        for command, clip in emotes.items():
            self._link(NON_COMBAT, READY, command, *_there_and_back(clip))

    def _record(
        self, pose_at: Callable[[float], Pose], times: Iterable[float], hooks: Hooks | None, stride: Vec3 = ORIGIN
    ) -> int:
        frames = [posed(self._joints, added(pose_at(time), self._bearing)) for time in times]
        return animation(self._library, frames, hooks, stride)

    def _cycle(
        self, pose_at: Callable[[float], Pose], seconds: float, velocity: Vec3 = ORIGIN, hooks: Hooks | None = None
    ) -> Clip:
        count = round(seconds * 30)
        return Clip(self._record(pose_at, (frame / count for frame in range(count)), hooks, scaled(velocity, 1 / 30)))

    def _idle(self, stance: Pose) -> Clip:
        return self._cycle(lambda time: poses.breathing(stance, time), 1.2)._replace(framerate=10)

    def _clip(self, seconds: float, *keys: Pose, hooks: Hooks | None = None) -> Clip:
        last = round(seconds * 30) - 1
        return Clip(self._record(through(*keys), (frame / last for frame in range(last + 1)), hooks), 0, last)

    def _link(self, style: int, start: int, command: int, *clips: Clip) -> None:
        self._table.links.setdefault(motion_key(style, start), {})[command] = MotionData(list(clips))

    def _hold(self, style: int, substates: Iterable[int], clip: Clip) -> None:
        """Substates that are reached by `clip`, held on its last frame, and left by playing it backwards."""
        there, back = _there_and_back(clip)
        for substate in substates:
            self._table.cycles[motion_key(style, substate)] = MotionData(
                [clip._replace(low_frame=clip.high_frame, framerate=0)]
            )
            self._link(style, READY, substate, there)
            self._link(style, substate, READY, back)

    def _strike(self, style: int, command: int, keys: tuple[Pose, Pose]) -> None:
        self._link(style, READY, command, self._clip(0.7, STANCES[style], *keys, STANCES[style], hooks=_BLOW))


def _there_and_back(clip: Clip) -> tuple[Clip, Clip]:
    return clip, clip._replace(framerate=-clip.framerate)
