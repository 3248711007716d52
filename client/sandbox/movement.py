"""Position reports, portal space, and having the player walk up to objects."""

import math
from dataclasses import replace

from client.net import messages as m
from client.sandbox.routing import in_world
from client.sandbox.world.catalog import ARRIVAL, MAN
from client.sandbox.world.entity import WorldObject, position_of
from client.sandbox.world.ids import Gesture
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.rules import are_neighbours, offset
from client.sandbox.world.scripts import Refusal, Script, Steps
from importer.scene import vectors
from importer.scene.animation.motion_table import RUN_FORWARD, SIDESTEP_RIGHT, TURN_RIGHT, WALK_FORWARD
from importer.scene.coordinates import block_of, is_indoors, relative_point
from importer.scene.places import locate
from importer.scene.terrain.landscape import Landscape

HIDDEN = 0x00404410
USE_RADIUS = 0.6
APPROACH_SECONDS = 15.0
_LOADING_SECONDS = 0.8
_PORTAL_RADIUS = 1.2
_DEGREES_TURNED_A_SECOND = 180.0
_MOVE_OPTIONS, _CAN_CHARGE, _STICKY = 0x1EE0F, 0x10, 0x80
_NEVER_GIVE_UP = 3.4028234663852886e38
_WALK_BACKWARD, _HOLD_RUN = 0x06, 2
_MOVED_TOO_FAR = 0x498


def find_place(landscape: Landscape, text: str) -> m.Position:
    cell, (x, y, z), heading = locate(landscape, text)
    return m.Position(cell, (x, y, z + 0.005), vectors.from_heading(heading or 0.0))


def teleport(player: SandboxPlayer, destination: m.Position) -> None:
    world, visit = player.world, player.visit
    world.update_visibility(player)
    visit.in_portal_space, visit.last_ground, visit.attack_cancelled = True, None, True
    visit.approaches += 1
    if block_of(destination.cell) != block_of(player.where.cell):
        visit.loaded_at = world.now + _LOADING_SECONDS
    player.send(m.PlayerTeleport(player.advance("teleport")))
    player.position = destination
    world.broadcast(player, player.position_update())
    world.set_state(player, HIDDEN)
    world.place(player, destination)


@in_world(m.LoginComplete)
def _leave_portal_space(player: SandboxPlayer, _: m.LoginComplete) -> Script:
    """Like ACE, keep the player hidden, and ignore its position, until the landblock has loaded."""
    while player.world.now < player.visit.loaded_at:
        yield 0.1
    player.visit.in_portal_space = False
    player.world.set_state(player, MAN.physics_state)


@in_world(m.AutonomousPosition)
def _report_position(player: SandboxPlayer, report: m.AutonomousPosition) -> None:
    _accept(player, report.position, on_ground=report.on_ground)


@in_world(m.MoveToState)
def _report_keys(player: SandboxPlayer, report: m.MoveToState) -> None:
    player.visit.approaches += 1
    motion = m.Motion(stance=report.keys.stance & 0xFFFF, state=_interpret(player, report.keys))
    player.world.move(player, motion, autonomous=True)
    _accept(player, report.position, on_ground=bool(report.contact & 1))


@in_world(m.Jump)
def _jump(player: SandboxPlayer, jump: m.Jump) -> None:
    player.visit.approaches += 1
    player.visit.last_jump = player.world.now
    if 0 <= jump.power <= 1:
        player.change_vital(m.Vital.STAMINA, -math.ceil(4 * jump.power + 2))
        velocity = vectors.rotate(player.where.rotation, jump.velocity)
        counters = player.sequences.instance, player.advance("vector")
        player.world.broadcast(player, m.VectorUpdate(player.guid, velocity, vectors.ORIGIN, *counters))


def run_rate(player: SandboxPlayer) -> float:
    skill = player.skill(m.Skill.RUN)
    return 1 + 2.75 * skill / (skill + 200)


def _interpret(player: SandboxPlayer, keys: m.HeldKeys) -> m.MotionState:
    """Held keys as the motion that others see."""
    running = keys.hold_key == _HOLD_RUN
    speed = run_rate(player) if running else 1.0
    state = m.MotionState(forward_command=keys.forward_command & 0xFFFF, commands=keys.commands)
    if state.forward_command == WALK_FORWARD:
        state.forward_command, state.forward_speed = RUN_FORWARD if running else WALK_FORWARD, speed
    elif state.forward_command == _WALK_BACKWARD:
        state.forward_command, state.forward_speed = WALK_FORWARD, -0.65 * speed
    if keys.sidestep_command:
        sign = 1 if keys.sidestep_command & 0xFFFF == SIDESTEP_RIGHT else -1
        state.sidestep_command, state.sidestep_speed = SIDESTEP_RIGHT, sign * min(1.248 * speed, 3.0)
    if keys.turn_command:
        sign = 1 if keys.turn_command & 0xFFFF == TURN_RIGHT else -1
        state.turn_command, state.turn_speed = TURN_RIGHT, sign * (1.5 if running else 1.0)
    return state


def _accept(player: SandboxPlayer, new: m.Position, *, on_ground: bool) -> None:
    world, visit, old = player.world, player.visit, player.where
    if visit.in_portal_space or not all(map(math.isfinite, (*new.origin, *new.rotation))):
        return
    step = vectors.subtract(relative_point(new.cell, new.origin, old.cell), old.origin)
    changed_block = block_of(new.cell) != block_of(old.cell)
    if changed_block and is_indoors(old.cell) and is_indoors(new.cell):
        return
    if math.hypot(*step) > 50 and not are_neighbours(old.cell, new.cell):
        return
    ground = visit.last_ground = new if on_ground else visit.last_ground
    if ground and not changed_block and new.origin[2] - ground.origin[2] > 10 and world.now - visit.last_jump > 1:
        player.advance("force_position")
        new = ground
    house_at = world.rules.landscape.house_at
    if not world.dwelling.admits(player) and house_at(old.cell) != house_at(new.cell) == world.dwelling.guid:
        player.advance("force_position")
        new = old
    portal = next((entity for entity in visit.last_seen if _runs_into_portal(player, entity, step)), None)
    player.position = new
    world.broadcast(player, player.position_update())
    if portal:
        enter_portal(player, portal)
    elif new.cell != old.cell:
        world.place(player, new)


def _runs_into_portal(player: SandboxPlayer, entity: WorldObject, step: vectors.Vec3) -> bool:
    """Reports come a second apart, so the whole step counts and not just its end."""
    if entity.weenie.role != "portal":
        return False
    apart = offset(player, entity)
    share = min(max(vectors.dot(apart, step) / (vectors.dot(step, step) or 1.0), 0.0), 1.0)
    return math.dist(apart, vectors.scaled(step, share)) < _PORTAL_RADIUS


def enter_portal(player: SandboxPlayer, portal: WorldObject) -> None:
    if portal.placement and portal.placement.destination:
        teleport(player, position_of(portal.placement.destination))


def order_to(target: WorldObject, mover: WorldObject, distance: float) -> m.Motion:
    """A MoveToObject command to walk to within `distance` of the target."""
    far = math.hypot(*offset(mover, target)) >= 7.5
    return m.Motion(
        m.MovementType.MOVE_TO_OBJECT,
        stance=mover.stance,
        target=target.guid,
        cell=target.where.cell,
        origin=target.where.origin,
        params=_MOVE_OPTIONS | _CAN_CHARGE * far,
        distance_to_object=distance,
        fail_distance=_NEVER_GIVE_UP,
    )


def face(player: SandboxPlayer, target: WorldObject) -> Script:
    turn = m.Motion(m.MovementType.TURN_TO_OBJECT, stance=player.stance, target=target.guid, params=_MOVE_OPTIONS)
    player.world.move(player, turn)
    angle = vectors.vector_heading(offset(player, target)) - vectors.heading_of(player.where.rotation)
    yield abs((angle + 180) % 360 - 180) / _DEGREES_TURNED_A_SECOND + 0.01


def approach(
    player: SandboxPlayer, target: WorldObject, *, turn: bool = True, radius: float | None = None, charge: bool = False
) -> Steps[bool]:
    """Send a MoveTo, and wait until the player is in reach. A key press, a jump or the target's removal ends it.

    As on ACE, keys do not end the `charge` of an attack, and no motion is sent when it is cancelled.
    """
    world, visit = player.world, player.visit
    radius = radius or target.weenie.use_radius or USE_RADIUS
    visit.approaches += 1
    this_approach, deadline = visit.approaches, world.now + APPROACH_SECONDS
    if world.rules.gap(player, target) <= radius:
        if turn:
            yield from face(player, target)
        return True
    order = order_to(target, player, radius)
    if target.weenie.role == "portal":
        order = replace(order, movement_type=m.MovementType.MOVE_TO_POSITION, distance_to_object=0.0)
    if charge:
        order = replace(order, params=order.params | _CAN_CHARGE | _STICKY)
    world.move(player, order)
    while world.now < deadline and target.position:
        if visit.attack_cancelled if charge else visit.approaches != this_approach:
            break
        if world.rules.gap(player, target) <= radius:
            return True
        yield 0.1
    return False


@in_world(m.RecallToLifestone, m.RecallToMarketplace)
def _recall(player: SandboxPlayer, request: m.Message) -> Script:
    """The sandbox's marketplace is its town."""
    if isinstance(request, m.RecallToLifestone):
        return recall(player, "to the lifestone", Gesture.LIFESTONE_RECALL, player.sanctuary)
    return recall(player, "to the marketplace", Gesture.LIFESTONE_RECALL, position_of(ARRIVAL))


def recall(player: SandboxPlayer, where: str, gesture: Gesture, destination: m.Position) -> Script:
    if player.busy or player.visit.in_portal_space:
        raise Refusal(m.WeenieError(m.ErrorCode.BUSY))
    start, text = player.where, f"{player.name} is recalling {where}."
    player.world.broadcast(player, m.ServerMessage(text, m.ChatType.RECALL))
    with player.occupied():
        yield player.world.gesture(player, gesture)
    if math.dist(relative_point(start.cell, start.origin, player.where.cell), player.where.origin) > 8:
        raise Refusal(m.WeenieError(_MOVED_TOO_FAR))
    teleport(player, destination)
