"""Telling the server where the player is and what keys are held, as often as ACE expects and no more."""

from math import dist

from client.game.game import Game
from client.net import messages as m
from client.world.controls import held_keys
from client.world.entity import Entity
from importer.scene.vectors import Vec3, turn_between

_INTERVAL = 1.0  # seconds, while moving
_STEADY, _NEW_COURSE = 0.1, 3.0  # degrees
_ON_GROUND, _CHARGING = 1, 2
_AUTONOMOUS = 0x8000  # the top bit of a motion command's sequence


class PositionReporter:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._sent_at = 0.0
        self._gestures = 0
        self._cell, self._heading, self._on_ground = 0, 0.0, True
        self._point: Vec3 = (0.0, 0.0, 0.0)
        self._keys: tuple[m.HeldKeys, bool] | None = None
        self._jump_hid_keys = False
        # ACE ignores positions until the landblock has loaded, which it shows by clearing the Hidden state.
        self._was_ignored = False

    def assume_known(self, player: Entity) -> None:
        """Note that the server has the player where it is now."""
        body = player.body
        self._cell, self._point, self._heading, self._on_ground = body.cell, body.point, player.heading, body.on_ground
        self._sent_at, self._was_ignored = self._game.now, False

    def assume_keys(self, keys: m.HeldKeys) -> None:
        """Note what the server, and so everyone watching, now takes the player to be doing."""
        self._keys = keys, False

    def forget_keys(self, player: Entity) -> None:
        """After a teleport. ACE sends no stop, so other clients would show the player still running."""
        idle = held_keys(player.gait.style), False
        self._keys = idle if self._keys == idle else None

    def keys(self, player: Entity, keys: m.HeldKeys, long_jump: bool) -> None:
        """ACE does not broadcast a position that comes with these, or just before them."""
        if (keys, long_jump) != self._keys:
            self._keys, self._jump_hid_keys = (keys, long_jump), False
            contact = _ON_GROUND * player.body.on_ground | _CHARGING * long_jump
            self._game.send(m.MoveToState(keys, _position(player), _stamps(player), contact))

    def course(self, player: Entity, last_heading: float) -> None:
        """A MoveTo steers without keys, so the position is reported once the heading has settled."""
        is_steady = abs(turn_between(last_heading, player.heading)) < _STEADY
        if is_steady and player.body.on_ground and abs(turn_between(self._heading, player.heading)) > _NEW_COURSE:
            self.position(player)

    def pose(self, player: Entity, keys: m.HeldKeys) -> None:
        """It is remembered as no keys held, or the next tick would cancel it."""
        self._game.send(m.MoveToState(keys, _position(player), _stamps(player), _ON_GROUND * player.body.on_ground))
        self.assume_keys(m.HeldKeys())

    def gesture(self, player: Entity, command: int) -> None:
        self._gestures += 1
        self.pose(player, m.HeldKeys(commands=[m.MotionCommand(command, _AUTONOMOUS | self._gestures % _AUTONOMOUS)]))

    def routine(self, player: Entity, *, at_rest: bool) -> None:
        """Each second of moving, on stopping, on landing and in each new cell. ACE mistrusts reports from the air."""
        body = player.body
        if not body.on_ground:
            self._on_ground = False
        elif self._jump_hid_keys:  # ACE shows a jumper as having stopped, so any keys still held must go again
            self._jump_hid_keys = False
            self.assume_keys(held_keys(player.gait.style))
        elif self._was_ignored and not player.is_hidden:
            self._send_position(player)
        elif at_rest or not self._on_ground or body.cell != self._cell or self._game.now - self._sent_at >= _INTERVAL:
            self.position(player)

    def position(self, player: Entity) -> None:
        """Report now, unless the server knows already."""
        body = player.body
        moved = dist(body.point, self._point) > 0.01 or abs(turn_between(self._heading, player.heading)) > 0.5
        if moved or body.cell != self._cell or body.on_ground != self._on_ground:
            self._send_position(player)

    def _send_position(self, player: Entity) -> None:
        self._game.send(m.AutonomousPosition(_position(player), _stamps(player), player.body.on_ground))
        self.assume_known(player)
        self._was_ignored = player.is_hidden

    def jump(self, player: Entity, power: float, velocity: Vec3) -> None:
        self.position(player)
        self._game.send(m.Jump(power, velocity, _stamps(player), _position(player)))
        self._jump_hid_keys = True


def _position(player: Entity) -> m.Position:
    player.show()
    return m.Position(player.actor.cell, player.actor.origin, player.actor.rotation)


def _stamps(player: Entity) -> m.Stamps:
    counters = player.weenie.physics.sequences
    return m.Stamps(counters.instance, counters.server_control, counters.teleport, counters.force_position)
