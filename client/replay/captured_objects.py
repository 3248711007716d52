"""A capture's objects as they were last described, for drawing each on its own."""

from dataclasses import dataclass, field
from difflib import get_close_matches

from client.capture.timeline import Timeline
from client.net import messages as m
from client.world.entity import appearance_of, gait_of
from importer.dat import DatSet
from importer.errors import AcdreamError, MissingRecordError
from importer.ids import format_id, parse_id
from importer.pictures.dressed_model import DressedModel
from importer.records.setup import Setup
from importer.scene.animation.named_motions import resting_motion
from importer.scene.limits import sane_scale
from importer.scene.lookup import find
from importer.scene.models.actor import RESTING


@dataclass
class CapturedObject:
    guid: int
    model: m.ModelDesc
    physics: m.PhysicsDesc
    game: m.GameDesc
    held: "dict[int, tuple[int, CapturedObject]]" = field(default_factory=dict)
    """By holding location: the item's placement, and the item."""

    def dressed_model(self, dats: DatSet) -> DressedModel:
        """In the stance and state that it was created in, with what it holds."""
        if not self.physics.setup:
            raise AcdreamError(f"Object {format_id(self.guid)} has no model")
        if (dressed_model := self._dressed_model(dats)) is None:
            raise MissingRecordError(f"The dats in {dats.folder} have no Setup {format_id(self.physics.setup)}")
        items = ((location, item._dressed_model(dats), placement) for location, (placement, item) in self.held.items())
        return dressed_model._replace(held=tuple((at, item._replace(placement=how)) for at, item, how in items if item))

    def _dressed_model(self, dats: DatSet) -> DressedModel | None:
        physics = self.physics
        if (setup := find(dats, Setup, physics.setup or 0)) is None:
            return None
        gait, table_id = gait_of(physics.motion or m.Motion(), 0), physics.motion_table or 0
        return DressedModel(
            setup,
            appearance_of(self.model),
            resting_motion(dats, setup, table_id, gait.style, gait.forward),
            RESTING if physics.placement is None or physics.parent else physics.placement,
            1 - (physics.translucency or 0.0),
            sane_scale(physics.scale),
            motion_table_id=table_id,
        )


def captured_objects(timeline: Timeline) -> dict[int, CapturedObject]:
    """By guid, in the order of first sight. Objects that were deleted later are kept, with what they held."""
    objects: dict[int, CapturedObject] = {}
    holds: dict[int, tuple[int, int, int]] = {}  # By item: its holder, the location and the placement.
    deleted: set[int] = set()
    for message in (entry.message for entry in timeline):
        if isinstance(message, m.CreateObject):
            physics = message.physics
            objects[message.guid] = CapturedObject(message.guid, message.model, physics, message.game)
            holds.pop(message.guid, None)
            deleted.discard(message.guid)
            if physics.parent:
                holds[message.guid] = *physics.parent, physics.placement or 0
        elif isinstance(message, m.ObjDescEvent) and message.guid in objects:
            objects[message.guid].model = message.model
        elif isinstance(message, m.ParentEvent):
            holds.pop(message.guid, None)  # So that the latest in a hand comes last.
            holds[message.guid] = message.holder, message.location, message.placement
        elif isinstance(message, m.PickupEvent):
            holds.pop(message.guid, None)
        elif isinstance(message, m.DeleteObject):
            # To onlookers, an item that is put away is deleted. One that leaves after its holder was still held.
            deleted.add(message.guid)
            if message.guid in holds and holds[message.guid][0] not in deleted:
                del holds[message.guid]
    for guid, (holder, location, placement) in holds.items():
        if guid in objects and holder in objects:
            objects[holder].held[location] = placement, objects[guid]
    return objects


def object_named(objects: dict[int, CapturedObject], text: str) -> list[CapturedObject]:
    """The object with this guid, else those with this name, in any letter case. Raises if there is none."""
    if (guid := parse_id(text)) is not None and guid in objects:
        return [objects[guid]]
    wanted = text.strip().casefold()
    # A server puts a plus sign before the name of an administrator.
    if found := [each for each in objects.values() if wanted in (name := each.game.name.casefold(), name.lstrip("+"))]:
        return found
    close = get_close_matches(text, {each.game.name for each in objects.values()})
    hint = f"Did you mean {' or '.join(close)}?" if close else "`dump-capture --objects` lists them"
    raise AcdreamError(f"The capture describes no object {text}. {hint}")
