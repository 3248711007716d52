"""The things that move: keeps one on the stage for each actor, and poses them all in one numpy pass."""

import math
import struct
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from client.render.jobs import UNLOADING, Jobs
from client.render.stage import HIDDEN, LIGHT, OPACITY, OPEN_AIR, SUNLIT, Stage, Thing
from importer.records.setup import Setup
from importer.scene import poses
from importer.scene.actor import Actor, Appearance, PartSwap
from importer.scene.coordinates import BLOCK_SIZE, FIRST_ROOM, relative_point
from importer.scene.frames import ORIGIN, Quat, Vec3
from importer.scene.models import Models, placeholder_pieces
from importer.scene.parts import Part, find_model, rest_part
from importer.steps import Steps

# Actors load nearest first, after the camera's own block and before its neighbours.
_NEAREST_PRIORITY = 1.0
_PLACEHOLDER = Setup(0, part_ids=[0])
# The columns of the table that is gathered from the actors each frame.
_ROW, _REACH, _BULK, _ZONE, _CELL, _FRAME, _SCALE, _OPACITY, _LIGHT = 0, 1, 2, 3, 4, slice(5, 12), 12, 13, 14
_ANIMATION_REACH, _PLAYING, _COLUMNS = 15, slice(16, 20), 20
# What rarely changes is kept packed: the first three columns, and an animation's four.
_pack_build, _pack_row = struct.Struct("3d").pack, struct.Struct("24s12d32sd").pack
_pack_animation = struct.Struct("4d").pack
_GRIP = struct.Struct("15f")


@dataclass(slots=True, eq=False)
class Member:
    """An actor as the renderer knows it."""

    actor: Actor
    #: What is on the stage or on its way there. The old looks stay until the new are loaded.
    setup_id: int
    appearance: Appearance
    setup: Setup = field(default_factory=lambda: _PLACEHOLDER)
    thing: Thing | None = None
    placement: int | None = None
    #: Its row on the stage, how far its parts lie from its origin at rest, and the most that any reaches beyond that.
    build: bytes = b""
    #: Its row in this frame's table, or -1.
    index: int = -1
    last_frame: int = 0
    #: The thing that holds it and by which place, as of when `grip` was worked out.
    held_by: Thing | None = None
    held_at: int = 0
    grip: bytes = b""
    light: float = 0.0
    lit_at: Vec3 | None = None
    gone: bool = False
    # What hooks have done to it.
    opacity: float = 1.0
    growth: float = 1.0
    hidden: bool = False
    replaced_parts: tuple[PartSwap, ...] = ()


class Crowd:
    def __init__(self, stage: Stage, models: Models, jobs: Jobs) -> None:
        self.members: dict[int, Member] = {}
        #: Called when a member first comes on stage, and whenever its Setup changes.
        self.on_entrance: Callable[[Member], None] = lambda member: None
        self._stage, self._models, self._jobs = stage, models, jobs
        self._bank = poses.AnimationBank(models.dats)
        self._table: NDArray[Any] = np.zeros((0, _COLUMNS))
        self._frame_number = 0
        self._eye = ORIGIN

    def place(self, actors: Iterable[Actor], zones: Mapping[int, int], eye: Vec3 = ORIGIN) -> list[Member]:
        """Say where everyone is, for culling. Gives the members whose actors have cues."""
        self._bank.make_room()
        self._eye = eye
        self._frame_number += 1
        members, bank, now = self.members, self._bank, self._frame_number
        rows, cued, held, present = list[bytes](), [], [], 0
        animations: dict[int, bytes] = {}
        for actor in actors:
            member = members.get(actor.guid)
            if member is None or member.appearance is not actor.appearance or member.setup_id != actor.setup_id:
                member = self._cast(actor, member)
            present += member.last_frame != now
            member.actor, member.last_frame = actor, now
            if (thing := member.thing) is None:
                continue
            if actor.placement != member.placement:
                self._rest(member, thing)
            if actor.cues:
                cued.append(member)
            if actor.holder:
                held.append(member)
            member.index, cell = len(rows), actor.cell
            zone = OPEN_AIR if cell & 0xFFFF < FIRST_ROOM else zones.get(cell, HIDDEN)
            opacity = 0.0 if member.hidden else (1.0 - actor.translucency) * member.opacity
            if (animation := animations.get(actor.animation_id)) is None:
                filed = bank[actor.animation_id]
                animation = animations[actor.animation_id] = _pack_animation(filed.reach, *filed[:3])
            (x, y, z), (w, i, j, k) = actor.origin, actor.rotation
            rows.append(_pack_row(
                member.build, zone, cell, x, y, z, w, i, j, k,
                actor.scale * member.growth, opacity, member.light, animation, actor.frame,
            ))  # fmt: skip
        if present != len(members):
            self._dismiss([member for member in members.values() if member.last_frame != now])
        self._table = np.frombuffer(bytearray().join(rows)).reshape(-1, _COLUMNS)
        self._table[~np.isfinite(self._table)] = 0
        if rows:
            self._locate(held)
        return cued

    def _locate(self, held: list[Member]) -> None:
        table, things, anchor = self._table, self._stage.things, self._stage.anchor
        cells, roots = table[:, _CELL].astype(np.int64), table[:, _FRAME].T
        roots[0] += ((cells >> 24) - (anchor >> 8)) * BLOCK_SIZE
        roots[1] += ((cells >> 16 & 0xFF) - (anchor & 0xFF)) * BLOCK_SIZE
        poses.normalise_rotations(roots)
        if held:
            self._put_in_hands(held)
        rows = table[:, _ROW].astype(np.intp)
        things["centre"][rows] = roots[:3].T
        reach = np.maximum(table[:, _REACH], table[:, _ANIMATION_REACH])
        things["radius"][rows] = (reach + table[:, _BULK]) * table[:, _SCALE]
        things["zone"][rows] = table[:, _ZONE]

    def _put_in_hands(self, held: list[Member]) -> None:
        table, pairs, packed = self._table, list[int](), []
        for member in held:
            holder, location = self.members.get(member.actor.holder), member.actor.holding_location
            thing = holder.thing if holder else None
            if thing is not member.held_by or location != member.held_at:
                member.held_by, member.held_at, member.grip = thing, location, _grip(holder, location)
            if holder and member.grip:
                pairs += member.index, holder.index
                packed.append(member.grip)
            else:
                table[member.index, _ZONE] = HIDDEN
        if pairs:
            items, holders = np.array(pairs).reshape(-1, 2).T
            grips, bodies = np.frombuffer(b"".join(packed), np.float32).reshape(len(packed), -1), table[holders]
            hands = self._bank.sample(table[:, _PLAYING], holders, grips[:, 0].astype(np.intp), grips[:, 1:8])
            poses.normalise_rotations(hands)
            hands = poses.compose(bodies[:, _FRAME].T, bodies[:, _SCALE], hands)
            table[items, _FRAME] = poses.compose(hands, 1.0, grips[:, 8:].T).T
            table[items, _ZONE], table[items, _LIGHT] = bodies[:, _ZONE], bodies[:, _LIGHT]
            table[items, _OPACITY] *= bodies[:, _OPACITY]

    def pose(self, wanted: NDArray[np.uint8]) -> None:
        """Set the bones of those whose row of `wanted`, which runs over the stage's things, is not zero."""
        table, bones = self._table, self._stage.bones
        rows = table[:, _ROW].astype(np.intp)
        member_of_thing = np.full(len(wanted), -1)
        member_of_thing[rows] = np.where(wanted[rows], np.arange(len(rows)), -1)
        owners = member_of_thing.take(bones["thing"])
        moving = np.flatnonzero(owners >= 0)
        if not len(moving):
            return
        owners = owners.take(moving)
        table[:, _LIGHT] = np.where(table[:, _ZONE] == OPEN_AIR, SUNLIT, table[:, _LIGHT])
        own = np.ascontiguousarray(table[:, _FRAME.start : _LIGHT + 1].T, np.float32).take(owners, axis=1)
        roots, (scales, opacities, lights) = own[:7], own[7:]
        local = self._bank.sample(
            table[:, _PLAYING], owners, bones["part"].take(moving), bones["rest"].take(moving, axis=0)
        )
        frames = poses.compose(roots, scales, local)
        data = np.empty((len(moving), OPACITY + 1), np.float32)
        data[:, :LIGHT] = poses.matrices(frames, bones["scale"].take(moving, axis=0).T * scales).reshape(-1, LIGHT)
        data[:, LIGHT] = lights
        data[:, OPACITY] = opacities * (1 - bones["translucency"].take(moving))
        bones["data"][moving, : OPACITY + 1] = data
        self._stage.touch(slice(int(moving[0]), int(moving[-1]) + 1))

    def frame_of(self, member: Member) -> tuple[Vec3, Quat, float]:
        """A member's origin (measured from the world's corner), rotation and scale as of the last `place`."""
        x, y, z, w, i, j, k, scale = self._table[member.index, _FRAME.start : _SCALE + 1].tolist()
        return relative_point(self._stage.anchor << 16, (x, y, z), 0), (w, i, j, k), scale

    def _cast(self, actor: Actor, member: Member | None) -> Member:
        if member is None:
            member = self.members[actor.guid] = Member(actor, actor.setup_id, actor.appearance)
        elif (member.setup_id, member.appearance) == (actor.setup_id, actor.appearance):
            member.appearance = actor.appearance
            return member
        member.actor, member.setup_id, member.appearance = actor, actor.setup_id, actor.appearance
        member.replaced_parts = ()
        self.reload(member)
        return member

    def reload(self, member: Member) -> None:
        actor = member.actor
        distance = math.dist(relative_point(actor.cell, actor.origin, self._stage.anchor << 16), self._eye)
        priority = 0.0 if actor.full_detail else _NEAREST_PRIORITY + min(1.0, distance / BLOCK_SIZE)
        self._jobs.add(member, priority, self._load(member))

    def _load(self, member: Member) -> Steps[None]:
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
        if entering:
            self.on_entrance(member)

    def _rest(self, member: Member, thing: Thing) -> None:
        actor, bones, spheres = member.actor, self._stage.bones, thing.shape.spheres
        member.placement = actor.placement
        self._stage.things["detail"][thing.row] = 0.0 if actor.full_detail else 1 / max(actor.scale, 0.01)
        reach = bulk = 0.0
        if parts := [rest_part(member.setup, index, actor.placement) for index in thing.shape.parts]:
            rest = bones["rest"][thing.bones] = poses.frames_of(parts)
            scales = bones["scale"][thing.bones] = np.array([part.scale for part in parts])
            reach = float(np.linalg.norm(rest[:, :3], axis=1).max())
            bulk = float(((np.linalg.norm(spheres[:, :3], axis=1) + spheres[:, 3]) * scales.max(axis=1)).max())
        member.build = _pack_build(thing.row, reach, bulk)

    def _dismiss(self, gone: list[Member]) -> None:
        self._jobs.add(object(), UNLOADING, self._stage.retire([member.thing for member in gone if member.thing]))
        for member in gone:
            self._jobs.cancel(member)
            member.thing, member.gone = None, True
            del self.members[member.actor.guid]


def _grip(holder: Member | None, location: int) -> bytes:
    """The part that holds, its frame at rest, and the item's frame within it; nothing if there is no such place."""
    attachment = holder.setup.holding_locations.get(location) if holder and holder.thing else None
    if holder is None or attachment is None:
        return b""
    index, part = 1 << 16, Part(0)  # No animation has such a part, so this stays at the holder's root.
    if 0 <= attachment.part < len(holder.setup.part_ids):
        index, part = attachment.part, rest_part(holder.setup, attachment.part, holder.actor.placement)
    return _GRIP.pack(index, *part.origin, *part.rotation, *attachment.frame.origin, *attachment.frame.rotation)
