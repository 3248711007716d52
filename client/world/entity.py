"""One server object in the world: its body, its animation, its collision shapes and the actor that is drawn for it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import starmap
from math import cos, degrees, hypot, inf, radians, sin

from client.game.objects import GameObject
from client.net import messages as m
from client.physics import speeds
from client.physics.body import Body
from client.physics.solids import Solid, Solids, round_solids
from client.world.entity_model import PLACEHOLDER_SPHERE, EntityModel
from client.world.limits import sane_speed
from client.world.move_to import MoveTo
from importer.dat import DatSet
from importer.scene.animation.motion import Gait, Sequencer
from importer.scene.animation.motion_table import (
    FALLING,
    NON_COMBAT,
    READY,
    RUN_FORWARD,
    SIDESTEP_RIGHT,
    STILL,
    WALK_FORWARD,
    Travel,
    combined,
)
from importer.scene.coordinates import BLOCK_SIZE, relative_point
from importer.scene.limits import sane_scale
from importer.scene.models.actor import (
    RESTING,
    Actor,
    ActorAppearance,
    ActorSubPalette,
)
from importer.scene.models.parts import posed_parts
from importer.scene.placed import Placed
from importer.scene.vectors import IDENTITY, ORIGIN, Quat, Vec3, heading_of, scaled, to_parent, turn_between

HUMAN_SETUP, HUMAN_MOTION_TABLE = 0x02000001, 0x09000001
_NOMINAL_SPEEDS = {WALK_FORWARD: speeds.WALK_SPEED, RUN_FORWARD: speeds.RUN_SPEED}
_BACKWARD, _TURN_LEFT, _SIDESTEP_LEFT = 0x06, 0x0E, 0x10
_NO_DRAW, _HIDDEN = m.PhysicsState.NO_DRAW.value, m.PhysicsState.HIDDEN.value
_HAS_PHYSICS_BSP = m.PhysicsState.HAS_PHYSICS_BSP.value
# A crowd shares equal swaps, which leaves the garbage collector thousands fewer objects.
_sub_palette = lru_cache(4096)(ActorSubPalette.from_eights)


class Entity:
    """The body is where the simulation has it. What is drawn lags by `offset`, which smooths over corrections."""

    __slots__ = (
        "_last_action",
        "_nominal",
        "_played",
        "_solids",
        "_solids_for",
        "actor",
        "body",
        "gait",
        "guid",
        "heading",
        "heading_offset",
        "is_creature",
        "is_cut_off",
        "is_distant",
        "is_near",
        "last_seen",
        "move_to",
        "moved_at",
        "offset",
        "on_terrain",
        "reach",
        "scale",
        "sequencer",
        "settle_in",
        "settled",
        "setup",
        "sticky_seconds",
        "sticky_target",
        "teleports",
        "weenie",
    )  # fmt: skip

    def __init__(self, weenie: GameObject, model: EntityModel) -> None:
        physics = weenie.physics
        self.guid, self.weenie = weenie.guid, weenie
        self.is_creature, self.scale = weenie.is_creature, sane_scale(physics.scale)
        self.actor = Actor(weenie.guid, scale=self.scale, translucency=self.translucency)
        self.body = Body(model.size, 0, 0.0, 0.0, 0.0, on_ground=True)
        self.heading = self.heading_offset = 0.0
        self.offset: Vec3 | None = None
        self.move_to: MoveTo | None = None
        self.sticky_target = 0  # the guid of the melee target that it sticks to
        #: Whether it or the player is in a dungeon that the other is not in. Their coordinates may still overlap.
        self.is_cut_off = False
        self.is_near = self.is_distant = self.on_terrain = False
        self.moved_at = -inf
        self.last_seen = self.settle_in = self.sticky_seconds = 0.0
        self.settled = ORIGIN
        self.teleports = physics.sequences.teleport
        self.gait = gait_of(physics.motion, NON_COMBAT) if physics.motion else Gait(NON_COMBAT)
        self._last_action: int | None = None
        self._solids: Sequence[Solid] = ()
        self.take_model(model)

    def take_model(self, model: EntityModel) -> None:
        """It keeps its place, and starts in the midst of its gait."""
        self.setup, motion_table, self.body.size, self.reach = model
        self.actor.setup_id = self.setup.id if self.setup else self.weenie.physics.setup or 0
        self.sequencer = Sequencer(motion_table, self.gait) if motion_table else None
        self._played, self._nominal = self.gait, self._nominal_travel(self.gait)
        self._solids_for: object = None
        self.play(self.gait)
        self.animate(0.0)

    @property
    def radius(self) -> float:
        return (self.setup.radius if self.setup else 0.0) * self.scale

    @property
    def height(self) -> float:
        return (self.setup.height if self.setup else 0.0) * self.scale

    @property
    def is_placed(self) -> bool:
        """Whether it stands in the world by itself, rather than being held or put away."""
        return bool(self.body.cell)

    @property
    def is_drawn(self) -> bool:
        return not self.weenie.physics.state & (_NO_DRAW | _HIDDEN)

    @property
    def is_hidden(self) -> bool:
        """The Hidden state, as in portal space. An object that is only NoDraw still emits particles."""
        return bool(self.weenie.physics.state & _HIDDEN)

    @property
    def translucency(self) -> float:
        return (self.weenie.physics.translucency or 0.0) if self.is_drawn else 1.0

    def put(self, position: m.Position) -> None:
        body = self.body
        body.cell = position.cell
        body.x, body.y, body.z = self.settled = relative_point(position.cell, position.origin, 0)
        body.ground_z = body.z
        self.actor.rotation = _unit(position.rotation)
        self.heading = heading_of(self.actor.rotation)
        self.actor.holder, self.actor.placement = 0, self.weenie.physics.placement or RESTING
        self.show(upright=False)

    def show(self, *, upright: bool = True) -> None:
        """Copy the body's position to the actor."""
        body, actor = self.body, self.actor
        cell = body.cell
        x, y, z = body.x - (cell >> 24) * BLOCK_SIZE, body.y - (cell >> 16 & 0xFF) * BLOCK_SIZE, body.z
        if offset := self.offset:
            x, y, z = x + offset[0], y + offset[1], z + offset[2]
        if upright:
            actor.stand(cell, x, y, z, radians(self.heading + self.heading_offset))
        else:
            actor.cell, actor.origin = cell, (x, y, z)

    def play(self, gait: Gait) -> None:
        """Show this gait or, while off the ground, the fall that takes its place."""
        if not self.body.on_ground:
            gait = Gait(gait.style, FALLING, turn=gait.turn)
        if gait == self._played:
            return
        if self.sequencer:
            if (gait.forward == FALLING) != (self._played.forward == FALLING):
                self.sequencer.skip_links()
            self.sequencer.play(gait)
        self._played = gait
        self._nominal = self._nominal_travel(gait)

    def act(self, state: m.MotionState) -> None:
        """Play the one-shot actions of a motion. The server sends some of them as the forward command."""
        if self.sequencer is None:
            return
        sequencer, forward = self.sequencer, state.forward_command
        if forward and forward != READY and sequencer.motion_table.cycle(sequencer.style, forward) is None:
            sequencer.act(forward, sane_speed(state.forward_speed))
        for command in state.commands:
            if command.sequence != self._last_action:
                sequencer.act(command.command, sane_speed(command.speed))
                self._last_action = command.sequence or None

    def animate(self, seconds: float) -> Travel | None:
        """Advance the animation and queue its hooks. Returns its root motion, in the body's frame."""
        travel = None
        if sequencer := self.sequencer:
            travel = sequencer.advance(seconds)
            sequencer.show_on(self.actor)
        return combined(travel or STILL, self._nominal, seconds) if self._nominal else travel

    def steer(self, travel: Travel) -> tuple[float, float]:
        """Turn as `travel` says, unless a MoveTo is doing the steering. Gives the rest of it, east and north."""
        right, ahead, _, turn = travel
        if turn and self.move_to is None:
            self.heading = (self.heading - degrees(turn)) % 360
        angle, scale = radians(self.heading), self.scale
        sine, cosine = sin(angle) * scale, cos(angle) * scale
        return right * cosine + ahead * sine, ahead * cosine - right * sine

    def turn_towards(self, heading: float, most: float) -> float:
        """Turn by at most `most` degrees. Returns the degrees that remain."""
        needed = turn_between(self.heading, heading)
        step = min(most, max(-most, needed))
        self.heading = (self.heading + step) % 360
        return needed - step

    def bounding_sphere(self) -> tuple[Vec3, float]:
        """In world metres, where it is drawn."""
        spheres = (self.setup.selection_sphere, self.setup.sorting_sphere) if self.setup else ()
        sphere = next((sphere for sphere in spheres if sphere.radius > 0), PLACEHOLDER_SPHERE)
        actor = self.actor
        origin = relative_point(actor.cell, actor.origin, 0)
        return to_parent(origin, actor.rotation, scaled(sphere.origin, self.scale)), sphere.radius * self.scale

    def solids(self, dats: DatSet, maker: Solids) -> Sequence[Solid]:
        """Its parts' polygons as they are posed now if its state says so, else its cylinders, else its spheres."""
        actor = self.actor
        by_parts = self.weenie.physics.state & _HAS_PHYSICS_BSP
        placed = Placed(actor.setup_id, self.body.point, actor.rotation, self.scale)
        pose = (actor.placement, actor.animation_id, float(int(actor.frame))) if by_parts else None
        if self.setup and self._solids_for != (placed, pose):
            self._solids_for = placed, pose
            self._solids = (
                maker.of_parts(posed_parts(dats, self.setup, *pose), placed)
                if pose
                else round_solids(self.setup, placed)
            )
        return self._solids

    def _nominal_travel(self, gait: Gait) -> Travel | None:
        """Nominal speeds for whichever of walking, sidestepping and turning the motion table lacks."""
        sequencer = self.sequencer
        has = sequencer.velocity if sequencer else STILL
        cycle = sequencer.motion_table.cycle(sequencer.style, sequencer.substate) if sequencer else None
        carried = sequencer.substate if sequencer and cycle and not cycle.goes_nowhere else None
        lacking = (
            0.0 if has[0] or carried == SIDESTEP_RIGHT else gait.sidestep * speeds.SIDESTEP_SPEED,
            0.0 if carried == gait.forward else gait.forward_speed * _NOMINAL_SPEEDS.get(gait.forward, 0.0),
            0.0,
            0.0 if has[3] else -gait.turn * speeds.TURN_SPEED,
        )
        return lacking if any(lacking) else None


def gait_of(motion: m.Motion, style: int) -> Gait:
    """The gait in a server's motion. A stance of 0 keeps `style`; a MoveTo has no gait of its own."""
    state = motion.state
    forward, speed = state.forward_command or READY, sane_speed(state.forward_speed)
    if forward == _BACKWARD:
        forward, speed = WALK_FORWARD, -speeds.BACKWARD_FACTOR * speed
    sidestep = state.sidestep_speed * (-1 if state.sidestep_command == _SIDESTEP_LEFT else bool(state.sidestep_command))
    turn = state.turn_speed * (-1 if state.turn_command == _TURN_LEFT else bool(state.turn_command))
    return Gait(state.style or motion.stance or style, forward, speed, sane_speed(sidestep), sane_speed(turn))


def appearance_of(model: m.ModelDesc) -> ActorAppearance:
    return ActorAppearance(
        model.base_palette,
        tuple(starmap(_sub_palette, model.palettes)),
        tuple(model.textures),
        tuple(model.parts),
    )


def _unit(rotation: Quat) -> Quat:
    w, x, y, z = rotation
    length = hypot(w, x, y, z)
    return (w / length, x / length, y / length, z / length) if 0.0 < length < 10.0 else IDENTITY
