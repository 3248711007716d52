"""The player of a recording, who moves as the recorded client reported and not by our keys or physics."""

from client.net import messages as m
from client.world import remote_movement
from client.world.controls import MovementKey, gait_of_keys
from client.world.dat_coverage import is_in_dats
from client.world.entity import Entity
from client.world.limits import is_sane_position, sane_speed
from client.world.player import Player
from importer.scene.animation.motion_table import DEAD, READY, RUN_FORWARD
from importer.scene.vectors import Vec3, from_heading, rotate


class RecordedPlayer(Player):
    """Between reports it goes on like any remote creature. `controls` are left to the free camera."""

    def reset(self) -> None:
        super().reset()
        self._echoed_run_rate = 0.0

    @property
    def run_rate(self) -> float:
        """As the server last echoed it, since a recording with no login has no skills."""
        return self._echoed_run_rate or super().run_rate

    def report(self, position: m.Position, stamps: m.Stamps, *, on_ground: bool) -> None:
        entity = self.entity
        if entity and is_sane_position(position) and not m.is_newer(self._teleport_seq, stamps.teleport):
            velocity = entity.body.velocity
            remote_movement.apply_position(self._space, entity, position)
            if not on_ground and any(velocity):
                entity.body.leave_ground(velocity)

    def press(self, keys: m.HeldKeys, *, charging_jump: bool) -> None:
        if (entity := self.entity) and entity.gait.forward != DEAD:
            gait = gait_of_keys(keys, entity.gait.style, self.run_rate)
            entity.gait = gait._replace(forward=READY, forward_speed=1.0, sidestep=0.0) if charging_jump else gait
            if keys.forward_command or keys.sidestep_command or keys.turn_command:
                entity.move_to, entity.sticky_target = None, 0
            entity.play(entity.gait)
            entity.act(m.MotionState(commands=keys.commands))

    def take_off(self, velocity: Vec3) -> None:
        """`velocity` is in the player's own frame."""
        if entity := self.entity:
            remote_movement.apply_velocity(entity, rotate(from_heading(entity.heading), velocity))

    def hold(self, control: MovementKey, held: bool) -> None:
        self.controls.hold(control, held)

    def interrupt(self) -> None:
        """The viewer cannot."""

    def advance(self, entity: Entity, seconds: float) -> None:
        if self.in_portal_space:
            super().advance(entity, seconds)
        else:
            entity.is_near = is_in_dats(self._space, entity)
            remote_movement.advance(self._space, entity, self._entity_table.entities, seconds)

    def _if_free_to_move(self) -> None:
        return None

    def _place_at(self, entity: Entity, position: m.Position) -> None:
        super()._place_at(entity, position)
        entity.body.cell = 0  # So that the move is not smoothed.
        remote_movement.apply_position(self._space, entity, position)

    def _on_combat_changed(self, _: object) -> None:
        """The recorded client's next report ends a charge."""

    def _on_motion(self, message: m.UpdateMotion) -> None:
        entity, state = self.entity, message.motion.state
        if entity is None or message.guid != entity.guid:
            return
        if not message.autonomous:
            remote_movement.apply_motion(entity, message.motion)
        elif state.forward_command == RUN_FORWARD and state.forward_speed > 0:
            self._echoed_run_rate = sane_speed(state.forward_speed)
