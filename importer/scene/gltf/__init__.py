"""Models and places as binary glTF 2.0, which Blender and most viewers open: a node for each part, in full detail."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from importer.dat import DatSet
from importer.ids import format_id
from importer.records.animation import Animation
from importer.scene.animation.named_motions import NamedMotion, segment_seconds
from importer.scene.animation.poses import frames_of
from importer.scene.assembly import MeshAssembler, PartMesh
from importer.scene.gltf.writer import GlbWriter, transform
from importer.scene.gltf.writer import as_plain_alpha as as_plain_alpha
from importer.scene.models.actor import PLAIN, ActorAppearance
from importer.scene.models.parts import load_model

#: Turns +Z up into glTF's +Y up, and a model's front (+Y) into glTF's (+Z). As x, y, z, w.
UPRIGHT = [0.0, 0.5**0.5, 0.5**0.5, 0.0]
#: Turns +Z up into +Y up and leaves east as +X, so that Blender shows a place at the game's own coordinates.
_NORTH_AWAY = [-(0.5**0.5), 0.0, 0.0, 0.5**0.5]


def model_to_glb(
    dats: DatSet, model_id: int, appearance: ActorAppearance = PLAIN, motions: Sequence[NamedMotion] = ()
) -> bytes:
    """At rest, with each of `motions` as an animation that plays on the spot."""
    file, parts = GlbWriter(), MeshAssembler(dats).parts(load_model(dats, model_id), appearance)
    nodes = [file.add_part(part) for part in parts]
    for motion in motions if parts else ():
        times, poses = _keyframes(dats, motion, parts)
        file.add_animation(motion.name, times, list(zip(nodes, poses.transpose(1, 0, 2), strict=True)))
    return _finish(file, model_id, UPRIGHT, nodes)


def record_to_glb(dats: DatSet, type_name: str, record_id: int) -> bytes:
    """A LandBlock, with all that is on and under it, or a LandBlockInfo, EnvCell or Environment."""
    file, nodes = GlbWriter(), []
    for model in MeshAssembler(dats).place(type_name, record_id):
        node = {"name": model.name, **transform(model.origin, model.rotation, (model.scale, model.scale, model.scale))}
        nodes.append(file.append("nodes", node | _children([file.add_part(part) for part in model.parts])))
    return _finish(file, record_id, _NORTH_AWAY, nodes)


def _finish(file: GlbWriter, record_id: int, rotation: list[float], nodes: list[int]) -> bytes:
    root = file.append("nodes", {"name": format_id(record_id), "rotation": rotation} | _children(nodes))
    file.append("scenes", {"nodes": [root]})
    return file.to_bytes()


def _children(nodes: list[int]) -> dict[str, Any]:
    return {"children": nodes} if nodes else {}


def _keyframes(dats: DatSet, motion: NamedMotion, parts: list[PartMesh]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Times, and poses of shape (times, parts, 7). The last frame is held for its own length, as in the game."""
    rest, numbers = frames_of(part.frame for part in parts), np.array([part.number for part in parts])
    times, poses, start = [], [], 0.0
    for segment in motion.segments:
        frames = dats.load(Animation, segment.animation_id).part_frames[segment.low : segment.high + 1]
        frames = frames[:: 1 if segment.rate > 0 else -1] if segment.rate else frames[:1]
        posed, moves = np.repeat(rest[None], len(frames), axis=0), numbers < frames.shape[1]
        posed[:, moves] = frames[:, numbers[moves]]
        poses.append(posed)
        times.append(start + np.arange(len(frames)) / (abs(segment.rate) or 1))
        start += segment_seconds(segment)
    # glTF wants times that rise strictly as 32-bit floats. Of keys that share a time, the last counts.
    clock = np.concatenate([*times, [start]]).clip(0, 1e9).astype(np.float32)
    kept = np.diff(clock, append=np.inf) > 0
    return clock[kept], np.concatenate([*poses, poses[-1][-1:]])[kept]
