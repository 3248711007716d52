"""The player's own body. The client decides where it is; the server may move it only by a teleport or by force."""

from math import hypot

from client.game.events import CombatChanged, Posed
from client.game.game import Game
from client.net import messages as m
from client.physics import speeds
from client.physics.movement import place
from client.physics.space import Space
from client.world.barriers import Barriers
from client.world.controls import Controls, MovementKey, held_keys
from client.world.entity import Entity, gait_of
from client.world.entity_table import EntityTable
from client.world.limits import is_sane_position
from client.world.move_to import MoveTo
from client.world.position_reporter import PositionReporter
from client.world.steering import follow_move_to, next_step
from client.world.sticky import stick_to
from importer.scene.animation.motion import Gait
from importer.scene.animation.motion_table import DEAD, NON_COMBAT, READY, RUN_FORWARD, STILL, WALK_FORWARD
from importer.scene.limits import are_within
from importer.scene.vectors import Vec3, from_heading, rotate

FULL_CHARGE = 1.0  # seconds of holding the jump key
_PORTAL_SPACE_SECONDS = 0.4  # seconds for the new surroundings to arrive in
# ACE looks ten times a second to see if we have arrived, and a MoveToState before then cancels the action.
_MOVE_TO_GRACE = 0.3
_ONE_SHOT = 0x10000000
_OVERLOADED = 2.0
_PORTAL_REACH = 0.1


class Player:
    def __init__(self, game: Game, space: Space, entity_table: EntityTable) -> None:
        self._game, self._space, self._entity_table = game, space, entity_table
        self._reporter = PositionReporter(game)
        self._barriers = Barriers(game, space)
        self.controls = Controls()
        self.reset()
        game.on(m.CreateObject, self._on_create)
        game.on(m.PlayerTeleport, self._on_teleport)
        game.on(m.UpdatePosition, self._on_position)
        game.on(m.UpdateMotion, self._on_motion)
        game.on(m.VectorUpdate, self._on_vector)
        game.on(Posed, self._on_pose)
        game.on(CombatChanged, self._on_combat_changed)

    def reset(self) -> None:
        self.in_portal_space = False
        #: Counts the times that the server has put the player somewhere.
        self.arrivals = 0
        self._leaves_portal_space_at: float | None = None
        self._teleport_seq = self._force_position_seq = 0
        self._move_to_is_own = False
        self._keys_wait_until = 0.0
        self._charging_since: float | None = None
        self._long_jump = False
        self._touched_portal = 0
        self.controls.release_all()
        self.controls.autorun = False

    @property
    def entity(self) -> Entity | None:
        return self._entity_table.entities.get(self._game.player_guid)

    @property
    def jump_charge(self) -> float | None:
        since = self._charging_since
        return None if since is None else min(1.0, (self._game.now - since) / FULL_CHARGE)

    @property
    def run_rate(self) -> float:
        return speeds.run_rate(self._skill(m.Skill.RUN), self._game.character.load)

    def hold(self, control: MovementKey, held: bool) -> None:
        if not self.controls.hold(control, held):
            return
        if control is MovementKey.JUMP:
            if held:
                self._charging_since = self._game.now
                self._long_jump = not (self.controls.forward or self.controls.sidestep)
            elif (power := self.jump_charge) is not None:
                self.jump(power)
        elif held and control is not MovementKey.WALK:
            self.interrupt()

    def release_all(self) -> None:
        """As when the window loses the keyboard. A jump being charged is cancelled."""
        self.controls.release_all()
        self._charging_since, self._long_jump = None, False

    def interrupt(self) -> None:
        """Cancel any MoveTo, any attack, and any pose from the server except death."""
        if self._game.combat.attacking:  # ACE would repeat it, and pull the player back to the target each time.
            self._game.combat.stop()
        if (entity := self.entity) and entity.gait.forward != DEAD:
            entity.move_to, entity.gait, self._keys_wait_until = None, Gait(entity.gait.style), 0.0
            entity.sticky_target = 0

    def start_move_to(self, move_to: MoveTo) -> None:
        """Follow a MoveTo of the client's own. Unlike the server's, it is reported as keys being held."""
        self.interrupt()
        if entity := self._if_free_to_move():
            entity.move_to, self._move_to_is_own, self.controls.autorun = move_to, True, False

    def jump(self, power: float) -> bool:
        self._charging_since, self._long_jump = None, False
        entity, load = self._if_free_to_move(), self._game.character.load
        if entity is None or not entity.body.on_ground:
            return False
        if load >= _OVERLOADED:
            return self._game.refuse("You are too encumbered to jump.")
        self.interrupt()
        power, rate = min(1.0, max(0.0, power)), self.run_rate
        gait = self.controls.gait(entity.gait.style, rate)
        ahead = {RUN_FORWARD: speeds.RUN_SPEED, WALK_FORWARD: speeds.WALK_SPEED}.get(gait.forward, 0.0)
        ahead, right = ahead * gait.forward_speed, gait.sidestep * speeds.SIDESTEP_SPEED
        share = speeds.RUN_SPEED * rate / max(speeds.RUN_SPEED * rate, hypot(ahead, right))
        up = speeds.take_off_speed(speeds.jump_height(self._skill(m.Skill.JUMP), power, load))
        velocity: Vec3 = (right * share, ahead * share, up)
        self._reporter.jump(entity, power, velocity)
        entity.body.leave_ground(rotate(from_heading(entity.heading), velocity))
        return True

    def turn(self, degrees: float) -> None:
        if entity := self._if_free_to_move():
            entity.heading = (entity.heading + degrees) % 360

    def report_position(self) -> None:
        """Before asking for anything that depends on distance, as the last report can be a second old."""
        if entity := self._if_free_to_move():
            self._reporter.position(entity)

    def advance(self, entity: Entity, seconds: float) -> None:
        if self.in_portal_space:
            if self._leaves_portal_space_at is not None and self._game.now >= self._leaves_portal_space_at:
                self.in_portal_space, self._leaves_portal_space_at = False, None
                self._game.send(m.LoginComplete())
            return
        before = entity.body.point, entity.heading
        entity.play(self._choose_gait(entity, seconds))
        east, north = next_step(entity, entity.animate(seconds) or STILL, self._entity_table.entities, seconds)
        body = entity.body = self._barriers.move(entity.body, east, north, seconds, self._entity_table.obstacles)
        entity.show()
        if body.point != before[0]:
            self._report_portal_contact(entity)
        self._reporter.routine(entity, at_rest=seconds > 0 and (body.point, entity.heading) == before)

    def _choose_gait(self, entity: Entity, seconds: float) -> Gait:
        style, controls = entity.gait.style, self.controls
        if entity.move_to:
            heading = entity.heading
            if gait := follow_move_to(entity.move_to, entity, self._entity_table.entities, seconds):
                if self._move_to_is_own:
                    turn, running = (gait.turn > 0) - (gait.turn < 0), gait.forward != WALK_FORWARD
                    keys = held_keys(style, gait.forward != READY, 0, turn, running=running)
                    self._reporter.keys(entity, keys, False)
                    self._reporter.course(entity, heading)
                return gait
            entity.move_to = None
            if self._move_to_is_own:
                self._reporter.keys(entity, controls.keys(style), self._long_jump)
            self._reporter.position(entity)
            self._keys_wait_until = 0.0 if self._move_to_is_own else self._game.now + _MOVE_TO_GRACE
        if entity.gait.forward == DEAD or self._game.now < self._keys_wait_until:
            return entity.gait
        # Charging a jump from a standstill, the keys only choose its direction.
        self._reporter.keys(entity, controls.keys(style), self._long_jump)
        if self._long_jump:
            return controls.gait(style, 1.0)._replace(forward=READY, forward_speed=1.0, sidestep=0.0)
        if controls.is_moving:
            entity.gait = Gait(style)
            return controls.gait(style, self.run_rate)
        return entity.gait

    def _report_portal_contact(self, entity: Entity) -> None:
        """The server finds contact with a portal in the positions reported, so report the first touch at once."""
        body, touched = entity.body, 0
        box = body.reach(_PORTAL_REACH, 0.0, 0.0)
        for other in self._entity_table.near(box):
            if other.weenie.has_flag(m.ObjectFlag.PORTAL) and any(
                shape.overlap(body.x, body.y, body.z + height, radius - _PORTAL_REACH)
                for shape in self._entity_table.shapes_of(other, box)
                for height, radius in body.size.spheres
            ):
                touched = other.guid
        if touched and touched != self._touched_portal:
            self._reporter.position(entity)
        self._touched_portal = touched

    def _if_free_to_move(self) -> Entity | None:
        entity = self.entity
        return entity if entity and not self.in_portal_space and entity.gait.forward != DEAD else None

    def _skill(self, skill: m.Skill) -> int:
        character = self._game.character
        return character.skill(skill).current if character.vital_records[m.Vital.STAMINA].current else 0

    def _place_at(self, entity: Entity, position: m.Position) -> None:
        counters = entity.weenie.physics.sequences
        self._teleport_seq, self._force_position_seq = counters.teleport, counters.force_position
        entity.put(position)
        entity.body = place(self._space, entity.body.size, position.cell, entity.body.point)
        entity.offset, entity.heading_offset, entity.move_to, entity.sticky_target = None, 0.0, None, 0
        entity.show()
        self.arrivals += 1
        self._reporter.assume_known(entity)

    def _on_create(self, message: m.CreateObject) -> None:
        entity, position = self.entity, message.physics.position
        if entity and message.guid == entity.guid and position and is_sane_position(position) and not self.arrivals:
            self._place_at(entity, position)
            self._reporter.assume_keys(held_keys(entity.gait.style))
            self.in_portal_space, self._leaves_portal_space_at = True, self._game.now

    def _on_teleport(self, message: m.PlayerTeleport) -> None:
        self.in_portal_space, self.controls.autorun = True, False
        is_there = message.teleport_seq == self._teleport_seq
        self._leaves_portal_space_at = self._game.now + _PORTAL_SPACE_SECONDS if is_there else None
        if entity := self.entity:
            entity.gait = Gait(entity.gait.style)
            entity.play(entity.gait)
            if entity.sequencer:  # or the rest of a recall's long gesture would be played out on arrival
                entity.sequencer.skip_links()
            self._reporter.forget_keys(entity)

    def _on_position(self, message: m.UpdatePosition) -> None:
        """Most of these are our own reports coming back, already out of date. Obeying them would be rubber-banding."""
        entity = self.entity
        if entity is None or message.guid != entity.guid or not is_sane_position(message.position):
            return
        teleported = m.is_newer(message.teleport_seq, self._teleport_seq)
        if teleported or m.is_newer(message.force_position_seq, self._force_position_seq):
            self._place_at(entity, message.position)
        if teleported and self.in_portal_space:
            self._leaves_portal_space_at = self._game.now + _PORTAL_SPACE_SECONDS

    def _on_motion(self, message: m.UpdateMotion) -> None:
        entity, motion = self.entity, message.motion
        if entity is None or message.guid != entity.guid or message.autonomous:
            return
        entity.gait = gait_of(motion, entity.gait.style)
        self._reporter.assume_keys(held_keys(entity.gait.style))
        controls = self.controls
        if move_to := MoveTo.of(motion, self.run_rate):
            controls.autorun = controls.autorun and not move_to.moving
            if move_to.moving or not controls.is_moving:
                entity.move_to, self._move_to_is_own = move_to, False
            return
        if not self._move_to_is_own or entity.gait.forward == DEAD:
            entity.move_to = None
        if entity.move_to is None and not controls.is_moving:
            entity.play(entity.gait)
            stick_to(entity, motion.sticky)
        entity.act(motion.state)

    def _on_combat_changed(self, _: CombatChanged) -> None:
        """ACE sends no motion to end the charge of an attack that is over, so the client has to stop running."""
        entity = self.entity
        if entity and entity.move_to and entity.move_to.sticky and self._game.combat.attacking is None:
            entity.move_to = None

    def _on_pose(self, event: Posed) -> None:
        """A chat pose, in peace mode and at rest: a gesture, or a stance held until the next movement key."""
        entity, command = self._if_free_to_move(), event.command & 0xFFFF
        if entity is None or entity.gait.style != NON_COMBAT or entity.move_to or self.controls.is_moving:
            return
        entity.gait = Gait(NON_COMBAT) if event.command & _ONE_SHOT else Gait(NON_COMBAT, command)
        entity.play(entity.gait)
        if event.command & _ONE_SHOT:
            entity.act(m.MotionState(commands=[m.MotionCommand(command)]))
            self._reporter.gesture(entity, command)
        else:
            self._reporter.pose(entity, m.HeldKeys(forward_command=event.command))

    def _on_vector(self, message: m.VectorUpdate) -> None:
        """ACE echoes our own jumps in this message too. Only a horizontal velocity can be a push."""
        entity = self.entity
        is_push = message.velocity[2] == 0.0 and are_within(message.velocity, speeds.TOP_SPEED)
        if entity and message.guid == entity.guid and entity.body.on_ground and is_push:
            entity.body.velocity = message.velocity
