"""The movement keys that are held, and what they mean to the body and to the server."""

import enum

from client.net import messages as m
from client.physics import speeds
from importer.scene.animation.motion import Gait
from importer.scene.animation.motion_table import NON_COMBAT, READY, RUN_FORWARD, WALK_FORWARD

_STYLE, _STATE = 0x80000000, 0x40000000
_RUN_KEY = 2
_FORWARD = {1: 0x45000005, -1: 0x45000006, 0: 0}
_TURN = {1: 0x6500000D, -1: 0x6500000E, 0: 0}
_SIDESTEP = {1: 0x6500000F, -1: 0x65000010, 0: 0}


class MovementKey(enum.Enum):
    FORWARD = enum.auto()
    BACKWARD = enum.auto()
    TURN_LEFT = enum.auto()
    TURN_RIGHT = enum.auto()
    SIDESTEP_LEFT = enum.auto()
    SIDESTEP_RIGHT = enum.auto()
    WALK = enum.auto()
    JUMP = enum.auto()


class Controls:
    def __init__(self) -> None:
        self.autorun = False
        self.release_all()

    def hold(self, control: MovementKey, held: bool) -> bool:
        """Returns whether that changed anything."""
        if held == (control in self._held):
            return False
        self._set_held([*self._held, control] if held else [other for other in self._held if other is not control])
        if held and control in (MovementKey.FORWARD, MovementKey.BACKWARD):
            self.autorun = False
        return True

    def release_all(self) -> None:
        self._set_held([])

    def _set_held(self, held: list[MovementKey]) -> None:
        self._held = held
        self._forward = self._axis(MovementKey.FORWARD, MovementKey.BACKWARD)
        self.sidestep = self._axis(MovementKey.SIDESTEP_RIGHT, MovementKey.SIDESTEP_LEFT)
        self.turn = self._axis(MovementKey.TURN_RIGHT, MovementKey.TURN_LEFT)
        self.running = MovementKey.WALK not in held

    @property
    def forward(self) -> int:
        return self._forward or int(self.autorun)

    @property
    def is_moving(self) -> bool:
        return bool(self.forward or self.sidestep or self.turn)

    def gait(self, style: int, run_rate: float) -> Gait:
        """The motion that the server derives from these keys and broadcasts."""
        return _gait(style, self.forward, self.sidestep, self.turn, run_rate, running=self.running)

    def keys(self, style: int) -> m.HeldKeys:
        return held_keys(style, self.forward, self.sidestep, self.turn, running=self.running)

    def _axis(self, positive: MovementKey, negative: MovementKey) -> int:
        """Of two opposite keys, the one pressed last wins."""
        for control in reversed(self._held):
            if control is positive or control is negative:
                return 1 if control is positive else -1
        return 0


def gait_of_keys(keys: m.HeldKeys, style: int, run_rate: float) -> Gait:
    """What a client's report of its keys means. Any other forward command is a pose, such as sitting."""
    forward, sidestep, turn = (
        next((direction for direction, known in commands.items() if known == command), 0)
        for commands, command in (
            (_FORWARD, keys.forward_command), (_SIDESTEP, keys.sidestep_command), (_TURN, keys.turn_command)
        )
    )  # fmt: skip
    running = (keys.forward_hold_key or keys.hold_key) == _RUN_KEY
    gait = _gait(style, forward, sidestep, turn, run_rate, running=running)
    is_pose = not forward and keys.forward_command & _STATE
    return gait._replace(forward=keys.forward_command & 0xFFFF) if is_pose else gait


def _gait(style: int, forward: int, sidestep: int, turn: int, run_rate: float, *, running: bool) -> Gait:
    rate = run_rate if running else 1.0
    command, speed = READY, 1.0
    if forward > 0:
        command, speed = RUN_FORWARD if running else WALK_FORWARD, rate
    elif forward < 0:
        command, speed = WALK_FORWARD, -speeds.BACKWARD_FACTOR * rate
    sideways = sidestep * min(speeds.FASTEST_SIDESTEP, speeds.SIDESTEP_FACTOR * rate)
    return Gait(style, command, speed, sideways, turn * (speeds.RUNNING_TURN_FACTOR if running else 1.0))


def held_keys(style: int, forward: int = 0, sidestep: int = 0, turn: int = 0, *, running: bool = False) -> m.HeldKeys:
    """Directions are 1, -1 or 0. Running is never a command of its own: the server works it out from the hold key."""
    return m.HeldKeys(
        hold_key=_RUN_KEY if running and (forward or sidestep or turn) else 0,
        stance=0 if style == NON_COMBAT else _STYLE | style,
        forward_command=_FORWARD[forward],
        sidestep_command=_SIDESTEP[sidestep],
        turn_command=_TURN[turn],
    )
