"""What `acdream render` can draw: layouts, other records, a capture's objects and places."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PIL.Image import Image

from acdream_cli.common.layout_options import resolve_layout
from acdream_cli.common.output import note
from acdream_cli.rendering.request import RenderRequest, SubjectKind
from importer.dat import DatSet
from importer.errors import AcdreamError, MissingRecordError
from importer.golden.still import render_element, scaled, with_boxes
from importer.ids import format_id, parse_id
from importer.layout import Layouts
from importer.pictures.labels import BACKDROP
from importer.pictures.types import EFFECT_TYPES, MODEL_TYPES, PICTURED, PLACE_TYPES
from importer.toolkit.lookup import Stored, holders, locate, select
from importer.widgets import WidgetFactory
from importer.widgets.assets import Assets
from importer.widgets.icons import Icon
from importer.widgets.meter import Meter

if TYPE_CHECKING:
    from client.replay.captured_objects import CapturedObject
    from importer.pictures.dressed_model import DressedModel
    from importer.pictures.records import ModelOptions, ViewOptions
    from importer.scene.animation.named_motions import NamedMotion

OnError = Callable[[AcdreamError], None]
Size = tuple[int, int]
_KINDS = {
    "RenderSurface": SubjectKind.IMAGE,
    "LayoutDesc": SubjectKind.LAYOUT,
    **dict.fromkeys(MODEL_TYPES, SubjectKind.MODEL),
    **dict.fromkeys(EFFECT_TYPES, SubjectKind.EFFECT),
    **dict.fromkeys(PLACE_TYPES, SubjectKind.CELL),
}
_INSTEAD = {
    "Animation": "Play it on a model: render SETUP --motion {id}",
    "MotionTable": "Play it on a model: render SETUP --motion-table {id} --motions",
    "Region": "`acdream map` draws the world",
}


class Subject:
    kind: SubjectKind
    title: str
    """Its id in hex, which is also the name of its file."""
    type_name = name = ""

    def __init__(self, dats: DatSet, request: RenderRequest) -> None:
        self.dats, self.request = dats, request

    def draw(self, size: Size | None, fps: float) -> list[Image]:
        """One picture, or with `fps` the frames of a clip, if there is anything to move."""
        raise NotImplementedError

    def motions(self) -> "list[NamedMotion]":
        return []


class _LayoutSubject(Subject):
    kind = SubjectKind.LAYOUT

    def __init__(self, dats: DatSet, request: RenderRequest, layout_id: int) -> None:
        super().__init__(dats, request)
        self.title = f"{layout_id:08X}"

    def draw(self, size: Size | None, fps: float) -> list[Image]:
        """Already at its scale, since the boxes are drawn after that."""
        request, layouts = self.request, Layouts(self.dats)
        tree, element, level = resolve_layout(layouts, self.title), request.element, request.level
        root = tree.root() if element is None else min(layouts.matching(tree, element), key=lambda m: len(m[0]))[1]
        state_id = None if request.state is None else layouts.names.find_state(request.state)
        if state_id and not any(state_id in part.states for _, part in root.walk()):
            note(f"Warning: nothing here has the state {layouts.names.state_label(state_id)}")
        image, widget, _ = render_element(
            WidgetFactory(layouts), root, size=size, state=state_id, level=level, show_hidden=request.show_hidden
        )
        if level is not None and not any(isinstance(part, Meter) for part in widget.walk()):
            note("Warning: nothing here is a meter, so --level changes nothing")
        image = scaled(image, request.scale)
        return [with_boxes(image, widget, request.scale, request.show_hidden) if request.boxes else image]


class _PlaceSubject(Subject):
    kind, title = SubjectKind.PLACE, "place"

    def draw(self, size: Size | None, fps: float) -> list[Image]:
        from client.render.pictures import render_place
        from importer.scene.places import camera_at, locate
        from importer.scene.terrain.landscape import Landscape

        request, landscape = self.request, Landscape(self.dats)
        match = re.fullmatch(r"([01]?\d|2[0-3])(?::([0-5]\d))?", "14" if request.time is None else request.time.strip())
        if not match:
            raise AcdreamError(f"{request.time!r} is not a time of day; give one from 00:00 to 23:59")
        height, pitch = 1.7 if request.height is None else request.height, -(request.pitch or 0.0)
        camera = camera_at(landscape, locate(landscape, request.at or ""), height, request.heading, pitch)
        return [render_place(self.dats, camera, size or (1280, 720), (int(match[1]) + int(match[2] or 0) / 60) / 24)]


class _Posable(Subject):
    """The part that records and a capture's objects share."""

    def dressed_model(self) -> "DressedModel":
        raise NotImplementedError

    def motions(self) -> "list[NamedMotion]":
        from importer.scene.animation.named_motions import motions_of

        dressed_model = self.dressed_model()
        return motions_of(self.dats, dressed_model.setup, dressed_model.motion_table_id)

    def view(self, size: Size | None) -> "ViewOptions":
        from importer.pictures.records import ViewOptions

        request = self.request
        return ViewOptions(
            size, request.heading, request.pitch, request.seconds, None if request.transparent else BACKDROP
        )

    def options(self) -> "ModelOptions":
        from importer.pictures.records import ModelOptions
        from importer.scene.models.clothing import parse_garment, parse_template

        request = self.request
        template = None if request.template is None else parse_template(request.template)
        table_id = 0 if request.motion_table is None else _id_of(request.motion_table, "--motion-table")
        garments = [parse_garment(text) for text in request.clothing or ()]
        return ModelOptions(garments, request.motion, table_id, template, request.shade)

    def draw_model(self, size: Size | None, fps: float) -> list[Image]:
        from importer.pictures.records import draw_model

        dressed_model, request = self.dressed_model(), self.request
        if not (dressed_model.moves or request.turntable) and (unused := request.given("seconds", "fps")):
            note(f"Warning: nothing moves in 0x{self.title}, so {unused[0]} changes nothing")
        return self.noting_blank(draw_model(self.dats, dressed_model, self.view(size), fps, request.turntable))

    def noting_blank(self, frames: list[Image]) -> list[Image]:
        if all(frame.getcolors(1) for frame in frames) and frames[0].size != (1, 1):
            note(f"Note: 0x{self.title} has nothing that can be seen")
        return frames


class _RecordSubject(_Posable):
    def __init__(self, dats: DatSet, request: RenderRequest, stored: Stored) -> None:
        super().__init__(dats, request)
        self.stored, self.title, self.type_name = stored, f"{stored.id:08X}", stored.type_name
        self.kind = _KINDS.get(self.type_name, SubjectKind.FLAT)
        if self.type_name not in PICTURED:
            raise _no_picture(self.type_name, stored.id)

    def dressed_model(self) -> "DressedModel":
        from importer.pictures.records import dressed_model_of

        return dressed_model_of(self.dats, self.stored, self.options())

    def draw(self, size: Size | None, fps: float) -> list[Image]:
        from importer.pictures.records import draw_place, picture

        request = self.request
        if self.kind in (SubjectKind.MODEL, SubjectKind.EFFECT):
            return self.draw_model(size, fps)
        if self.kind is SubjectKind.CELL:
            if request.fps and not request.turntable:
                raise AcdreamError("Cells and landblocks stand still, so --fps is only for a --turntable")
            return self.noting_blank(draw_place(self.dats, self.stored, self.view(size), fps * request.turntable))
        if (image := picture(self.dats, self.stored)) is None:
            raise AcdreamError(f"{self.type_name} 0x{self.title} has no pixels")
        if self.kind is SubjectKind.IMAGE and request.given("underlay", "overlay"):
            if image.size != (32, 32):
                raise AcdreamError(f"0x{self.title} is {image.width}x{image.height}, and an icon is 32x32")
            over, under = (
                0 if text is None else _id_of(text, "A layer") for text in (request.overlay, request.underlay)
            )
            image = Icon(self.stored.id, over, under).whole(Assets(Layouts(self.dats))).image
        return [image]


class _ObjectSubject(_Posable):
    def __init__(self, dats: DatSet, request: RenderRequest, captured: "CapturedObject") -> None:
        super().__init__(dats, request)
        self.captured, self.title, self.name = captured, f"{captured.guid:08X}", captured.game.name
        self.kind = SubjectKind.ICON if request.icon else SubjectKind.MODEL

    def dressed_model(self) -> "DressedModel":
        from importer.pictures.records import dressed

        return dressed(self.dats, self.captured.dressed_model(self.dats), self.options())

    def draw(self, size: Size | None, fps: float) -> list[Image]:
        if self.kind is SubjectKind.MODEL:
            return self.draw_model(size, fps)
        from client.panels.item_views import icon_of

        return [icon_of(self.captured.game).whole(Assets(Layouts(self.dats))).image]


def find_subjects(dats: DatSet, request: RenderRequest, warn: OnError) -> tuple[list[Subject], bool]:
    """What to draw, and whether it makes a contact sheet."""
    if request.at is not None:
        return [_PlaceSubject(dats, request)], False
    if request.capture is not None:
        objects = _objects(request.capture, request.subjects)
        return [_ObjectSubject(dats, request, each) for each in objects], len(request.subjects) != 1
    selection = select(request.dat, request.type_name, request.id_range)
    if selection.type and selection.type.name not in PICTURED:
        raise _no_picture(selection.type.name, None)
    if request.subjects:
        records = [_locate(dats, text, request.dat) for text in request.subjects]
        if odd := next((stored for stored in records if selection.type not in (None, stored.type)), None):
            raise AcdreamError(f"{format_id(odd.id)} is of type {odd.type_name}, not {request.type_name}")
    else:
        records = [stored for stored in selection.records(dats, warn) if stored.entry.size]
        if skipped := sum(stored.type_name not in PICTURED for stored in records):
            note(f"Note: {skipped:,} of the {len(records):,} records are of types that have no picture")
        if not (records := [stored for stored in records if stored.type_name in PICTURED]):
            raise MissingRecordError("No record of that type or range has a picture")
    if len(request.subjects) == 1 and records[0].type_name == "LayoutDesc":
        return [_LayoutSubject(dats, request, records[0].id)], False
    return [_RecordSubject(dats, request, stored) for stored in records], len(request.subjects) != 1


def _locate(dats: DatSet, text: str, dat: str | None) -> Stored:
    """A cell's id may also be a model's, which is the likelier meaning. Four digits may be a landblock."""
    record_id = parse_id(text)
    if record_id is not None and dat in (None, "cell") and len(text.strip().lower().removeprefix("0x")) == 4:
        record_id = record_id << 16 | 0xFFFF
    if found := [] if record_id is None else holders(dats, record_id, dat, lambda _: None):
        first, *others = sorted(
            found, key=lambda stored: (stored.type_name not in PICTURED, stored.file.kind == "cell")
        )
        for other in others:
            note(f"Note: the {other.file.kind} dat has this id too ({other.type_name}); --dat chooses that one")
        return first
    if dat in (None, "local") and (record_id is None or record_id >> 24 in (0, 0x21)):
        try:
            return locate(dats, format_id(Layouts(dats).layout_id(text)), "local")
        except AcdreamError:
            with suppress(MissingRecordError):
                return locate(dats, text, dat)
            raise
    return locate(dats, text if record_id is None or record_id == parse_id(text) else format_id(record_id), dat)


def _objects(path: Path, wanted: list[str]) -> "list[CapturedObject]":
    from client.capture.timeline import Timeline
    from client.replay.captured_objects import captured_objects, object_named

    timeline = Timeline(path)
    objects = captured_objects(timeline)
    for loss in timeline.losses():
        note(f"Warning: {loss}")
    if not objects:
        raise AcdreamError(f"{path} describes no object")
    chosen = []
    for text in wanted:
        first, *others = object_named(objects, text)
        if others:
            note(f"Note: {len(others) + 1} objects have that name; this is the first, {format_id(first.guid)}")
        chosen.append(first)
    return chosen or list(objects.values())


def _id_of(text: str, what: str) -> int:
    if not (record_id := parse_id(text)):
        raise AcdreamError(f"{what} needs an id, not {text!r}")
    return record_id


def _no_picture(type_name: str, record_id: int | None) -> AcdreamError:
    advice = _INSTEAD.get(type_name, f"These have one: {', '.join(sorted(PICTURED))}")
    shown = "ID" if record_id is None else format_id(record_id)
    return AcdreamError(f"Records of type {type_name} have no picture. {advice.format(id=shown)}")
