"""The things that move: keeps one on the stage for each actor, and poses them all in one numpy pass."""

import math
import struct
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, compress
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from client.render.instances import HIDDEN, LIGHT, OPACITY, OPEN_AIR, SUNLIT, Instance, InstanceTable
from client.render.jobs import UNLOADING, Jobs
from importer.records.setup import Setup
from importer.scene.animation import poses
from importer.scene.coordinates import BLOCK_SIZE, FIRST_ROOM, relative_point
from importer.scene.models import actor as column
from importer.scene.models.actor import Actor, ActorAppearance, ActorPartSwap
from importer.scene.models.array_fields import EDITION
from importer.scene.models.meshes import Floats
from importer.scene.models.models import Models, placeholder_pieces
from importer.scene.models.parts import ModelPart, find_model, rest_part
from importer.scene.vectors import ORIGIN, Quat, Vec3
from importer.steps import Steps

# Actors load nearest first, after the camera's own block and before its neighbours.
_NEAREST_PRIORITY = 1.0
_PLACEHOLDER = Setup(0, part_ids=[0])
_NUMBERS, _CUES = attrgetter("numbers"), attrgetter("cues")
# What the renderer adds to an actor's own numbers. The first three are `Member.build`.
_ROW, _REACH, _BULK, _GROWTH, _OPACITY, _LIGHT = range(6)
_GRIP = struct.Struct("15f")


@dataclass(slots=True, eq=False)
class DrawnActor:
    """An actor as the renderer knows it."""

    actor: Actor
    #: What is on the stage or on its way there. The old looks stay until the new are loaded.
    setup_id: int
    appearance: ActorAppearance
    setup: Setup = field(default_factory=lambda: _PLACEHOLDER)
    thing: Instance | None = None
    placement: int | None = None
    #: Its row on the stage, how far its parts lie from its origin at rest, and the most that any reaches beyond that.
    build: tuple[int, float, float] = 0, 0.0, 0.0
    #: Its place among the actors.
    index: int = -1
    #: The actor's edition when its fields were last looked at, and who then held it by which place.
    edition: float = 0.0
    hand: tuple[int, int] = 0, 0
    #: The thing that holds it and by which place, as of when `grip` was worked out.
    held_by: Instance | None = None
    held_at: int = 0
    grip: bytes = b""
    lit_at: Vec3 | None = None
    gone: bool = False
    # What lamps and hooks have done to it. After a change, call `Crowd.refresh`.
    light: float = 0.0
    opacity: float = 1.0
    growth: float = 1.0
    hidden: bool = False
    replaced_parts: tuple[ActorPartSwap, ...] = ()

    @property
    def numbers(self) -> tuple[float, ...]:
        return *self.build, self.growth, 0.0 if self.hidden else self.opacity, self.light


class ActorRenderer:
    def __init__(self, stage: InstanceTable, models: Models, jobs: Jobs) -> None:
        self.members: dict[int, DrawnActor] = {}
        #: Called when a member first comes on stage, and whenever its Setup changes.
        self.on_entrance: Callable[[DrawnActor], None] = lambda member: None
        self._stage, self._models, self._jobs = stage, models, jobs
        self._bank = poses.AnimationBank(models.dats)
        self._eye = ORIGIN
        # As of the last roll call, which is made only when some actor has come, gone or changed in more than pose.
        self._editions: bytes | None = None
        self._roll: list[DrawnActor] = []
        self._own = np.zeros((_LIGHT + 1, 0))
        self._rows = self._items = self._holders = self._unseen = np.zeros(0, np.intp)
        self._grips = np.zeros((0, 0), np.float32)
        # As of this frame, with a column for each actor.
        self._table: NDArray[Any] = np.zeros((column.COLUMNS, 0))
        self._zones = np.zeros(0, np.intp)
        self._playing = self._bank.playing([], np.zeros(0))
        #: Those in rooms, with their cells.
        self.indoors: list[tuple[DrawnActor, int]] = []

    def place(self, actors: Sequence[Actor], zones: Mapping[int, int], eye: Vec3 = ORIGIN) -> list[DrawnActor]:
        """Say where everyone is, for culling. Gives the members whose actors have cues."""
        self._bank.make_room()
        self._eye = eye
        table = self._table = np.frombuffer(b"".join(map(_NUMBERS, actors))).reshape(-1, column.COLUMNS).T.copy()
        if (editions := table[EDITION].tobytes()) != self._editions:
            self._editions = editions
            self._call_roll(actors)
        table[~np.isfinite(table)] = 0
        self._locate(zones)
        return [member for member in compress(self._roll, map(_CUES, actors)) if member.thing]

    def refresh(self, member: DrawnActor) -> None:
        if not member.gone:
            self._own[:, member.index] = member.numbers

    def _call_roll(self, actors: Sequence[Actor]) -> None:
        members, roll = self.members, list[DrawnActor]()
        for index, actor in enumerate(actors):
            if (member := members.get(actor.guid)) is None:
                member = members[actor.guid] = DrawnActor(actor, actor.setup_id, actor.appearance)
                self.reload(member)
            member.actor, member.index = actor, index
            if member.edition != (edition := actor.numbers[EDITION]):
                member.edition = edition
                self._catch_up(member)
            roll.append(member)
        self._roll, present = roll, set(roll)
        if len(present) != len(members):
            self._dismiss([member for member in members.values() if member not in present])
        numbers = chain.from_iterable(map(_NUMBERS, roll))
        self._own = np.fromiter(numbers, float).reshape(-1, _LIGHT + 1).T.copy()
        self._rows = self._own[_ROW].astype(np.intp)
        self._find_grips()

    def _catch_up(self, member: DrawnActor) -> None:
        actor = member.actor
        member.hand = actor.holder, actor.holding_location
        if (member.setup_id, member.appearance) != (actor.setup_id, actor.appearance):
            member.setup_id, member.appearance, member.replaced_parts = actor.setup_id, actor.appearance, ()
            self.reload(member)
        if member.thing and actor.placement != member.placement:
            self._rest(member, member.thing)

    def _find_grips(self) -> None:
        pairs, packed, unseen = list[int](), [], []
        for member in self._roll:
            guid, location = member.hand
            if member.thing is None:
                unseen.append(member.index)
            elif guid:
                holder = self.members.get(guid)
                thing = holder.thing if holder else None
                if thing is not member.held_by or location != member.held_at:
                    member.held_by, member.held_at, member.grip = thing, location, _grip(holder, location)
                if holder and member.grip:
                    pairs += member.index, holder.index
                    packed.append(member.grip)
                else:
                    unseen.append(member.index)
        self._items, self._holders = np.array(pairs, np.intp).reshape(-1, 2).T.copy()
        self._grips = np.frombuffer(b"".join(packed), np.float32).reshape(-1, _GRIP.size // 4)
        self._unseen = np.array(unseen, np.intp)

    def _locate(self, zones: Mapping[int, int]) -> None:
        table, own, things, anchor = self._table, self._own, self._stage.things, self._stage.anchor
        cells, roots = table[column.CELL].astype(np.int64), table[column.ROOT]
        roots[0] += ((cells >> 24) - (anchor >> 8)) * BLOCK_SIZE
        roots[1] += ((cells >> 16 & 0xFF) - (anchor & 0xFF)) * BLOCK_SIZE
        poses.normalise_rotations(roots)
        table[column.SCALE] *= own[_GROWTH]
        self._playing = self._bank.playing(table[column.ANIMATION].astype(np.int64).tolist(), table[column.FRAME])
        inside = cells & 0xFFFF >= FIRST_ROOM
        self.indoors = list(zip(compress(self._roll, inside.tolist()), cells[inside].tolist(), strict=True))
        self._zones = np.full(len(cells), OPEN_AIR)
        self._zones[inside] = [zones.get(cell, HIDDEN) for _, cell in self.indoors]
        if len(self._items):
            self._put_in_hands()
        self._zones[self._unseen] = HIDDEN
        reach = np.maximum(own[_REACH], self._playing.reaches)
        things["centre"][self._rows] = roots[:3].T
        things["radius"][self._rows] = (reach + own[_BULK]) * table[column.SCALE]
        things["zone"][self._rows] = self._zones

    def _put_in_hands(self) -> None:
        table, holders, grips = self._table, self._holders, self._grips
        hands = self._bank.sample(self._playing, holders, grips[:, 0].astype(np.intp), grips[:, 1:8])
        poses.normalise_rotations(hands)
        bodies = table.take(holders, axis=1).astype(np.float32)
        hands = poses.compose(bodies[column.ROOT], bodies[column.SCALE], hands)
        table[column.ROOT, self._items] = poses.compose(hands, 1.0, grips[:, 8:].T)
        self._zones[self._items] = self._zones.take(holders)

    def pose(self, wanted: NDArray[np.uint8]) -> None:
        """Set the bones of those whose row of `wanted`, which runs over the stage's things, is not zero."""
        bones = self._stage.bones
        shown = wanted.take(self._rows).nonzero()[0]
        member_of_thing = np.full(len(wanted), -1)
        member_of_thing[self._rows.take(shown)] = shown
        owners = member_of_thing.take(bones["thing"])
        moving = (owners >= 0).nonzero()[0]
        if not len(moving):
            return
        owners = owners.take(moving)
        own = self._appearances().take(owners, axis=1)
        roots, (scales, lights, opacities) = own[:7], own[7:]
        local = self._bank.sample(self._playing, owners, bones["part"].take(moving), bones["rest"].take(moving, axis=0))
        matrices = poses.matrices(poses.compose(roots, scales, local), bones["scale"].take(moving, axis=0).T * scales)
        data = np.empty((len(moving), OPACITY + 1), np.float32)
        data[:, :LIGHT] = matrices.reshape(-1, LIGHT)
        data[:, LIGHT] = lights
        data[:, OPACITY] = opacities * (1 - bones["translucency"].take(moving))
        bones["data"][moving, : OPACITY + 1] = data
        self._stage.touch(slice(int(moving[0]), int(moving[-1]) + 1))

    def _appearances(self) -> Floats:
        """Rows: the root, scale, light and opacity. What is held shares its holder's light, and fades with it."""
        table, rows = self._table, np.empty((10, len(self._rows)), np.float32)
        rows[:7], rows[7] = table[column.ROOT], table[column.SCALE]
        lights, opacities = rows[8:]
        lights[:], opacities[:] = self._own[_LIGHT], (1 - table[column.TRANSLUCENCY]) * self._own[_OPACITY]
        lights[self._zones == OPEN_AIR] = SUNLIT
        lights[self._items] = lights.take(self._holders)
        opacities[self._items] *= opacities.take(self._holders)
        return rows

    def frame_of(self, member: DrawnActor) -> tuple[Vec3, Quat, float]:
        """A member's origin (measured from the world's corner), rotation and scale as of the last `place`."""
        numbers = self._table[:, member.index].tolist()
        x, y, z, w, i, j, k = numbers[column.ROOT]
        return relative_point(self._stage.anchor << 16, (x, y, z), 0), (w, i, j, k), numbers[column.SCALE]

    def reload(self, member: DrawnActor) -> None:
        actor = member.actor
        distance = math.dist(relative_point(actor.cell, actor.origin, self._stage.anchor << 16), self._eye)
        priority = 0.0 if actor.full_detail else _NEAREST_PRIORITY + min(1.0, distance / BLOCK_SIZE)
        self._jobs.add(member, priority, self._load(member))

    def _load(self, member: DrawnActor) -> Steps[None]:
        setup = find_model(self._models.dats, member.setup_id)
        if setup is None:
            shape = yield from self._stage.shapes.acquire("placeholder", placeholder_pieces)
        else:
            looks = member.appearance._replace(part_swaps=(*member.appearance.part_swaps, *member.replaced_parts))
            shape = yield from self._stage.shapes.acquire((setup.id, looks), partial(self._models.pieces, setup, looks))
        entering = member.thing is None or member.setup.id != (setup or _PLACEHOLDER).id
        if member.thing:
            self._stage.remove(member.thing)
        member.setup, member.thing, member.placement = setup or _PLACEHOLDER, self._stage.add(shape), None
        self._stage.things["loose"][member.thing.row] = True
        self._rest(member, member.thing)
        self._editions = None
        if entering:
            self.on_entrance(member)

    def _rest(self, member: DrawnActor, thing: Instance) -> None:
        actor, bones, spheres = member.actor, self._stage.bones, thing.shape.spheres
        member.placement = actor.placement
        self._stage.things["detail"][thing.row] = 0.0 if actor.full_detail else 1 / max(actor.scale, 0.01)
        reach = bulk = 0.0
        if parts := [rest_part(member.setup, index, actor.placement) for index in thing.shape.parts]:
            rest = bones["rest"][thing.bones] = poses.frames_of(parts)
            scales = bones["scale"][thing.bones] = np.array([part.scale for part in parts])
            reach = float(np.linalg.norm(rest[:, :3], axis=1).max())
            bulk = float(((np.linalg.norm(spheres[:, :3], axis=1) + spheres[:, 3]) * scales.max(axis=1)).max())
        member.build = thing.row, reach, bulk

    def _dismiss(self, gone: list[DrawnActor]) -> None:
        self._jobs.add(object(), UNLOADING, self._stage.retire([member.thing for member in gone if member.thing]))
        for member in gone:
            self._jobs.cancel(member)
            member.thing, member.gone = None, True
            del self.members[member.actor.guid]


def _grip(holder: DrawnActor | None, location: int) -> bytes:
    """The part that holds, its frame at rest, and the item's frame within it; nothing if there is no such place."""
    attachment = holder.setup.holding_locations.get(location) if holder and holder.thing else None
    if holder is None or attachment is None:
        return b""
    index, part = 1 << 16, ModelPart(0)  # No animation has such a part, so this stays at the holder's root.
    if 0 <= attachment.part < len(holder.setup.part_ids):
        index, part = attachment.part, rest_part(holder.setup, attachment.part, holder.actor.placement)
    return _GRIP.pack(index, *part.origin, *part.rotation, *attachment.frame.origin, *attachment.frame.rotation)
