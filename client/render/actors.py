"""Keeps a scene instance for each actor, and poses all their parts in one numpy pass."""

import math
import struct
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, compress
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from client.render.instances import HIDDEN, LIGHT, OPACITY, OPEN_AIR, SUNLIT, Instance, RenderScene
from client.render.jobs import UNLOADING, Jobs
from importer.records.setup import Setup
from importer.scene.animation import poses
from importer.scene.coordinates import BLOCK_SIZE, FIRST_ROOM, relative_point
from importer.scene.models import actor as column
from importer.scene.models.actor import Actor, ActorAppearance, ActorPartSwap
from importer.scene.models.array_fields import REVISION
from importer.scene.models.models import Models, placeholder_pieces
from importer.scene.models.parts import ModelPart, find_model, rest_part
from importer.scene.vectors import ORIGIN, Quat, Vec3
from importer.steps import Steps

# Actors load nearest first, after the camera's own block and before its neighbours.
_NEAREST_PRIORITY = 1.0
_PLACEHOLDER = Setup(0, part_ids=[0])
_identity = attrgetter("id", "default_script_id")
_NUMBERS, _PENDING_HOOKS = attrgetter("numbers"), attrgetter("pending_hooks")
# What the renderer adds to an actor's own numbers. The first three are `DrawnActor.extent`.
_ROW, _REACH, _PART_RADIUS, _GROWTH, _OPACITY, _LIGHT = range(6)
_ATTACHMENT = struct.Struct("15f")
_POSE_INPUTS = 14


@dataclass(slots=True, eq=False)
class DrawnActor:
    """The renderer's state for one actor."""

    actor: Actor
    #: What is loaded or loading. The old instance is drawn until the new one is ready.
    setup_id: int
    appearance: ActorAppearance
    setup: Setup = field(default_factory=lambda: _PLACEHOLDER)
    instance: Instance | None = None
    placement: int | None = None
    #: For the bounding sphere: the instance's row, the farthest part origin at rest, and the largest part radius.
    extent: tuple[int, float, float] = 0, 0.0, 0.0
    #: Its column in the per-actor arrays.
    index: int = -1
    #: The actor's revision when last read, and its parent's guid and holding location then.
    revision: float = 0.0
    parent: tuple[int, int] = 0, 0
    #: The parent instance and holding location for which `attachment_frames` was computed.
    held_by: Instance | None = None
    held_at: int = 0
    attachment_frames: bytes = b""
    lit_at: Vec3 | None = None
    gone: bool = False
    # Set by lighting and animation hooks. After a change, call `ActorRenderer.refresh`.
    light: float = 0.0
    opacity: float = 1.0
    growth: float = 1.0
    hidden: bool = False
    replaced_parts: tuple[ActorPartSwap, ...] = ()

    @property
    def numbers(self) -> tuple[float, ...]:
        return *self.extent, self.growth, 0.0 if self.hidden else self.opacity, self.light


class ActorRenderer:
    def __init__(self, scene: RenderScene, models: Models, jobs: Jobs) -> None:
        self.drawn_actors: dict[int, DrawnActor] = {}
        #: Called when an actor's model is first loaded, and whenever its Setup changes.
        self.on_loaded: Callable[[DrawnActor], None] = lambda drawn: None
        self._scene, self._models, self._jobs = scene, models, jobs
        self._bank = poses.AnimationBank(models.dats)
        self._eye = ORIGIN
        # Rebuilt by `_sync_actors`, only when an actor is added, removed or changed in more than its pose.
        self._revisions: bytes | None = None
        self._ordered: list[DrawnActor] = []
        self._own = np.zeros((_LIGHT + 1, 0))
        self._rows = self._items = self._holders = self._hidden = np.zeros(0, np.intp)
        self._attachments = np.zeros((0, 0), np.float32)
        #: The `_pose_inputs` from which each actor's bones were set; NaN if they must be set again.
        self._posed = np.zeros((_POSE_INPUTS, 0))
        # As of this frame, with a column for each actor.
        self._table: NDArray[Any] = np.zeros((column.COLUMNS, 0))
        self._zones = np.zeros(0, np.intp)
        self._lookup = self._bank.lookup([], np.zeros(0))
        #: The actors in indoor cells, with their cell ids.
        self.indoors: list[tuple[DrawnActor, int]] = []

    def place(self, actors: Sequence[Actor], zones: Mapping[int, int], eye: Vec3 = ORIGIN) -> list[DrawnActor]:
        """Update every bounding sphere and zone, for culling. Returns the actors that have hooks pending."""
        self._bank.make_room()
        self._eye = eye
        table = self._table = np.frombuffer(b"".join(map(_NUMBERS, actors))).reshape(-1, column.COLUMNS).T.copy()
        if (revisions := table[REVISION].tobytes()) != self._revisions:
            self._revisions = revisions
            self._sync_actors(actors)
        table[~np.isfinite(table)] = 0
        self._locate(zones)
        return [drawn for drawn in compress(self._ordered, map(_PENDING_HOOKS, actors)) if drawn.instance]

    def refresh(self, drawn: DrawnActor) -> None:
        """After a change to its looks, or to its bones."""
        if not drawn.gone:
            self._own[:, drawn.index], self._posed[0, drawn.index] = drawn.numbers, math.nan

    def _sync_actors(self, actors: Sequence[Actor]) -> None:
        drawn_actors, ordered = self.drawn_actors, list[DrawnActor]()
        for index, actor in enumerate(actors):
            if (drawn := drawn_actors.get(actor.guid)) is None:
                drawn = drawn_actors[actor.guid] = DrawnActor(actor, actor.setup_id, actor.appearance)
                self.reload(drawn)
            drawn.actor, drawn.index = actor, index
            if drawn.revision != (revision := actor.numbers[REVISION]):
                drawn.revision = revision
                self._apply_changes(drawn)
            ordered.append(drawn)
        self._ordered, present = ordered, set(ordered)
        if len(present) != len(drawn_actors):
            self._remove([drawn for drawn in drawn_actors.values() if drawn not in present])
        numbers = chain.from_iterable(map(_NUMBERS, ordered))
        self._own = np.fromiter(numbers, float).reshape(-1, _LIGHT + 1).T.copy()
        self._rows = self._own[_ROW].astype(np.intp)
        self._posed = np.full((_POSE_INPUTS, len(ordered)), math.nan)
        self._find_attachments()

    def _apply_changes(self, drawn: DrawnActor) -> None:
        actor = drawn.actor
        drawn.parent = actor.holder, actor.holding_location
        if (drawn.setup_id, drawn.appearance) != (actor.setup_id, actor.appearance):
            drawn.setup_id, drawn.appearance, drawn.replaced_parts = actor.setup_id, actor.appearance, ()
            self.reload(drawn)
        if drawn.instance and actor.placement != drawn.placement:
            self._rest(drawn, drawn.instance)

    def _find_attachments(self) -> None:
        pairs, packed, hidden = list[int](), [], []
        for drawn in self._ordered:
            guid, location = drawn.parent
            if drawn.instance is None:
                hidden.append(drawn.index)
            elif guid:
                holder = self.drawn_actors.get(guid)
                instance = holder.instance if holder else None
                if instance is not drawn.held_by or location != drawn.held_at:
                    drawn.held_by, drawn.held_at, drawn.attachment_frames = (
                        instance,
                        location,
                        _attachment_frames(holder, location),
                    )
                if holder and drawn.attachment_frames:
                    pairs += drawn.index, holder.index
                    packed.append(drawn.attachment_frames)
                else:
                    hidden.append(drawn.index)
        self._items, self._holders = np.array(pairs, np.intp).reshape(-1, 2).T.copy()
        self._attachments = np.frombuffer(b"".join(packed), np.float32).reshape(-1, _ATTACHMENT.size // 4)
        self._hidden = np.array(hidden, np.intp)

    def _locate(self, zones: Mapping[int, int]) -> None:
        table, own, instances, anchor = self._table, self._own, self._scene.instances, self._scene.anchor
        cells, roots = table[column.CELL].astype(np.int64), table[column.ROOT]
        roots[0] += ((cells >> 24) - (anchor >> 8)) * BLOCK_SIZE
        roots[1] += ((cells >> 16 & 0xFF) - (anchor & 0xFF)) * BLOCK_SIZE
        poses.normalise_rotations(roots)
        table[column.SCALE] *= own[_GROWTH]
        self._lookup = self._bank.lookup(table[column.ANIMATION].astype(np.int64).tolist(), table[column.FRAME])
        inside = cells & 0xFFFF >= FIRST_ROOM
        self.indoors = list(zip(compress(self._ordered, inside.tolist()), cells[inside].tolist(), strict=True))
        self._zones = np.full(len(cells), OPEN_AIR)
        self._zones[inside] = [zones.get(cell, HIDDEN) for _, cell in self.indoors]
        if len(self._items):
            self._attach_held_items()
        self._zones[self._hidden] = HIDDEN
        reach = np.maximum(own[_REACH], self._lookup.reaches)
        instances["centre"][self._rows] = roots[:3].T
        instances["radius"][self._rows] = (reach + own[_PART_RADIUS]) * table[column.SCALE]
        instances["zone"][self._rows] = self._zones

    def _attach_held_items(self) -> None:
        table, holders, attachments = self._table, self._holders, self._attachments
        hands = self._bank.sample(self._lookup, holders, attachments[:, 0].astype(np.intp), attachments[:, 1:8])
        poses.normalise_rotations(hands)
        holder_rows = table.take(holders, axis=1).astype(np.float32)
        hands = poses.compose(holder_rows[column.ROOT], holder_rows[column.SCALE], hands)
        table[column.ROOT, self._items] = poses.compose(hands, 1.0, attachments[:, 8:].T)
        self._zones[self._items] = self._zones.take(holders)

    def pose(self, wanted: NDArray[np.uint8]) -> None:
        """Set the bones of each actor whose instance has a non-zero entry in `wanted`, unless they are up to date."""
        bones, inputs = self._scene.bones, self._pose_inputs()
        is_due = (inputs != self._posed).any(axis=0) & (wanted.take(self._rows) != 0)
        np.copyto(self._posed, inputs, where=is_due)
        due = is_due.nonzero()[0]
        actor_of_instance = np.full(len(wanted), -1)
        actor_of_instance[self._rows.take(due)] = due
        owners = actor_of_instance.take(bones["instance"])
        moving = (owners >= 0).nonzero()[0]
        if not len(moving):
            return
        owners = owners.take(moving)
        own = inputs[:10].astype(np.float32).take(owners, axis=1)
        roots, (scales, lights, opacities) = own[:7], own[7:]
        local = self._bank.sample(self._lookup, owners, bones["part"].take(moving), bones["rest"].take(moving, axis=0))
        matrices = poses.matrices(poses.compose(roots, scales, local), bones["scale"].take(moving, axis=0).T * scales)
        data = np.empty((len(moving), OPACITY + 1), np.float32)
        data[:, :LIGHT] = matrices.reshape(-1, LIGHT)
        data[:, LIGHT] = lights
        data[:, OPACITY] = opacities * (1 - bones["translucency"].take(moving))
        bones["data"][moving, : OPACITY + 1] = data
        self._scene.mark_bones_changed(slice(int(moving[0]), int(moving[-1]) + 1))

    def _pose_inputs(self) -> NDArray[np.float64]:
        """Ten rows for the root, scale, light and opacity; then the rest of what the bones depend on.

        An item takes its holder's light and opacity.
        """
        table, rows = self._table, np.empty((_POSE_INPUTS, len(self._rows)))
        rows[:7], rows[7] = table[column.ROOT], table[column.SCALE]
        rows[10], rows[11] = table[column.ANIMATION], table[column.FRAME]
        # An animation has no parts until the bank has room for it, and moving the anchor shifts every bone.
        rows[12], rows[13] = self._lookup.part_counts, self._scene.anchor
        lights, opacities = rows[8:10]
        lights[:], opacities[:] = self._own[_LIGHT], (1 - table[column.TRANSLUCENCY]) * self._own[_OPACITY]
        lights[self._zones == OPEN_AIR] = SUNLIT
        lights[self._items] = lights.take(self._holders)
        opacities[self._items] *= opacities.take(self._holders)
        return rows

    def frame_of(self, drawn: DrawnActor) -> tuple[Vec3, Quat, float]:
        """An actor's origin (measured from the world's corner), rotation and scale as of the last `place`."""
        numbers = self._table[:, drawn.index].tolist()
        x, y, z, w, i, j, k = numbers[column.ROOT]
        return relative_point(self._scene.anchor << 16, (x, y, z), 0), (w, i, j, k), numbers[column.SCALE]

    def reload_changed(self, changed: Set[int]) -> None:
        """A load under way starts again, since it may hold an old record."""
        self._bank.forget(changed)
        self._posed[0] = math.nan
        for drawn in self.drawn_actors.values():
            if (
                drawn.instance is None
                or drawn.instance.gpu_model.is_stale
                or drawn.setup_id in changed
                or drawn in self._jobs
            ):
                self.reload(drawn)

    def reload(self, drawn: DrawnActor) -> None:
        actor = drawn.actor
        distance = math.dist(relative_point(actor.cell, actor.origin, self._scene.anchor << 16), self._eye)
        priority = 0.0 if actor.full_detail else _NEAREST_PRIORITY + min(1.0, distance / BLOCK_SIZE)
        self._jobs.add(drawn, priority, self._load(drawn))

    def _load(self, drawn: DrawnActor) -> Steps[None]:
        setup = find_model(self._models.dats, drawn.setup_id)
        if setup is None:
            gpu_model = yield from self._scene.gpu_models.acquire("placeholder", placeholder_pieces)
        else:
            appearance = drawn.appearance._replace(part_swaps=(*drawn.appearance.part_swaps, *drawn.replaced_parts))
            gpu_model = yield from self._scene.gpu_models.acquire(
                (setup.id, appearance), partial(self._models.pieces, setup, appearance)
            )
        is_new_setup = drawn.instance is None or _identity(drawn.setup) != _identity(setup or _PLACEHOLDER)
        if drawn.instance:
            self._scene.remove(drawn.instance)
        drawn.setup, drawn.instance, drawn.placement = setup or _PLACEHOLDER, self._scene.add(gpu_model), None
        self._scene.instances["loose"][drawn.instance.row] = True
        self._rest(drawn, drawn.instance)
        self._revisions = None
        if is_new_setup:
            self.on_loaded(drawn)

    def _rest(self, drawn: DrawnActor, instance: Instance) -> None:
        actor, bones, spheres = drawn.actor, self._scene.bones, instance.gpu_model.spheres
        drawn.placement = actor.placement
        self._scene.instances["detail"][instance.row] = 0.0 if actor.full_detail else 1 / max(actor.scale, 0.01)
        reach = part_radius = 0.0
        if parts := [rest_part(drawn.setup, index, actor.placement) for index in instance.gpu_model.parts]:
            rest = bones["rest"][instance.bones] = poses.frames_of(parts)
            scales = bones["scale"][instance.bones] = np.array([part.scale for part in parts])
            reach = float(np.linalg.norm(rest[:, :3], axis=1).max())
            part_radius = float(((np.linalg.norm(spheres[:, :3], axis=1) + spheres[:, 3]) * scales.max(axis=1)).max())
        drawn.extent = instance.row, reach, part_radius

    def _remove(self, gone: list[DrawnActor]) -> None:
        self._jobs.add(
            object(), UNLOADING, self._scene.hide_and_remove([drawn.instance for drawn in gone if drawn.instance])
        )
        for drawn in gone:
            self._jobs.cancel(drawn)
            drawn.instance, drawn.gone = None, True
            del self.drawn_actors[drawn.actor.guid]


def _attachment_frames(holder: DrawnActor | None, location: int) -> bytes:
    """The holding part, its rest frame and the item's frame within it; empty if the Setup lacks that location."""
    attachment = holder.setup.holding_locations.get(location) if holder and holder.instance else None
    if holder is None or attachment is None:
        return b""
    index, part = 1 << 16, ModelPart(0)  # No animation has such a part, so this stays at the holder's root.
    if 0 <= attachment.part < len(holder.setup.part_ids):
        index, part = attachment.part, rest_part(holder.setup, attachment.part, holder.actor.placement)
    return _ATTACHMENT.pack(index, *part.origin, *part.rotation, *attachment.frame.origin, *attachment.frame.rotation)
