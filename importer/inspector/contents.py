"""The data of the inspector's page: each window's elements, and its picture in each state."""

import base64
import hashlib
from collections.abc import Container, Sequence

from PIL import Image, ImageChops

from importer.golden.pictures import png_bytes
from importer.golden.still import MAX_PAINTED_AREA, box_within, painted_area
from importer.ids import format_id
from importer.inspector.untouched import Parts, Untouched
from importer.layout import Element, Layouts, describe
from importer.layout.describe import Json
from importer.widgets import Widget, WidgetFactory, paint, pose
from importer.widgets.painter import PaintError

# A window is built again for each of its states, and one dat may give it thousands of both.
MAX_POSED_ELEMENTS = 300_000


class PageContents:
    def __init__(self, layouts: Layouts) -> None:
        self._layouts = layouts
        self.factory = WidgetFactory(layouts)
        self.images: list[str] = []
        """Data URLs, each kept once."""
        self._image_indices: dict[tuple[object, ...], int] = {}
        self.sprites: dict[str, int | None] = {}
        self.problems: dict[str, None] = {}
        self._painted = self._posed = 0
        self._hidden_parts: dict[tuple[object, ...], int | None] = {}

    def windows(self, elements: Sequence[Element]) -> list[Json]:
        """Every window is counted before any state is, so that states are what the limits leave out."""
        widgets = []
        for element in elements:
            widgets.append(self.factory.create(element))
            self._charge(widgets[-1])
        return [*map(self._window, elements, widgets)]

    def _window(self, element: Element, widget: Widget) -> Json:
        picture = paint(widget)
        places = self._places(element, widget)
        parts, states = Parts(widget), []
        for state_id in sorted({state_id for _, part in element.walk() for state_id in part.states}):
            try:
                states.append(self._state(parts, state_id, picture, places))
            except PaintError as error:
                self.problems[f"Some states of {format_id(element.id)} have no picture. {error}"] = None
                break
        return {
            "size": picture.size,
            "picture": self._image(picture),
            "places": places,
            "states": states,
            "root": self._node(element),
        }

    def _state(self, usual: Parts, state_id: int, default: Image.Image, default_places: list[Json]) -> Json:
        """The window as `render --state` draws it. Only what differs from the default picture is stored."""
        self._posed += len(default_places)
        if self._posed > MAX_POSED_ELEMENTS:
            raise PaintError(f"The layout's states hold more than the limit of {MAX_POSED_ELEMENTS:,} elements")
        widget, unchanged = self._posed_tree(usual, state_id)
        self._charge(widget)
        picture = paint(widget)
        changed = ImageChops.difference(picture, default).getbbox(alpha_only=False)
        places = enumerate(self._places(usual.root.element, widget, unchanged))
        return {
            "id": format_id(state_id),
            "name": self._layouts.names.state_label(state_id),
            "patch": changed and {"x": changed[0], "y": changed[1], "image": self._image(picture.crop(changed))},
            "places": {index: place for index, place in places if place and place != default_places[index]},
        }

    def _posed_tree(self, usual: Parts, state_id: int) -> tuple[Widget, set[int]]:
        """A tree in this state, and the indices of the parts that are as in `usual`, which are not built again.

        Those that are hidden are empty, and those that show have `usual`'s own widgets in them.
        """
        element, untouched = usual.root.element, Untouched(usual, state_id)
        widget = pose(self.factory.create(element, untouched.leaves_out), state=state_id)
        parts, unchanged = set(map(id, untouched.parts)), set[int]()
        pairs = zip(_widgets_of(element, usual.root), _widgets_of(element, widget), strict=True)
        for index, (old, new) in enumerate(pairs):
            if old and id(old) in parts:
                if not new or new.visible != old.visible or box_within(new, widget) != box_within(old, usual.root):
                    # Another widget has shown or moved it.
                    return pose(self.factory.create(element), state=state_id), set()
                unchanged.update(range(index, index + len(_widgets_of(old.element, None))))
                if old.visible:
                    new.children = old.children
        return widget, unchanged

    def _places(self, element: Element, root: Widget, skipped: Container[int] = ()) -> list[Json]:
        """For each element, parents first: its box in the picture and, if it is hidden, a picture of its own."""
        places: list[Json] = []
        for index, widget in enumerate(_widgets_of(element, root)):
            if index in skipped:
                places.append({})
                continue
            places.append({"box": widget and box_within(widget, root)})
            if widget and widget is not root and not widget.visible:
                places[-1] |= {"hidden": True, "image": self._hidden_part(widget, (element.id, index))}
        return places

    def _hidden_part(self, widget: Widget, position: tuple[int, int]) -> int | None:
        key = position, *((part.state, part.visible, part.rect) for part in widget.walk())
        if key not in self._hidden_parts:
            try:
                self._charge(widget)
                self._hidden_parts[key] = self._image(paint(widget))
            except PaintError as error:
                self._hidden_parts[key] = None
                self.problems[f"Some hidden parts have no picture. {error}"] = None
        return self._hidden_parts[key]

    def _charge(self, widget: Widget) -> None:
        self._painted += painted_area(widget, show_hidden=False)
        if self._painted > MAX_PAINTED_AREA:
            raise PaintError(f"The layout's windows cover more than the limit of {MAX_PAINTED_AREA:,} pixels")

    def _node(self, element: Element) -> Json:
        for images in element.sprites().values():
            for image_id in filter(None, images):
                self._add_sprite(image_id)
        return describe.summary(self._layouts, element) | {
            "chain": describe.chain(element),
            "from": describe.sources(element),
            "states": describe.states(self._layouts, element),
            "children": [self._node(child) for child in element.children],
        }

    def _add_sprite(self, image_id: int) -> None:
        if format_id(image_id) not in self.sprites:
            assets = self.factory.assets
            image = assets.sprite(image_id).image
            self.sprites[format_id(image_id)] = None if image_id in assets.missing else self._image(image)

    def _image(self, image: Image.Image) -> int:
        """Most states repeat the same pictures, and hashing one is far quicker than encoding it."""
        key = image.mode, image.size, hashlib.sha1(image.tobytes(), usedforsecurity=False).digest()
        if key not in self._image_indices:
            self._image_indices[key] = len(self.images)
            self.images.append(f"data:image/png;base64,{base64.b64encode(png_bytes(image, quick=True)).decode()}")
        return self._image_indices[key]


def _widgets_of(element: Element, widget: Widget | None) -> list[Widget | None]:
    """The widget of each element, parents first; None for one that is not built, such as a list's template."""
    widgets, pending = [], [(element, widget)]
    while pending:
        element, widget = pending.pop()
        widgets.append(widget)
        if element.children:
            built = {id(child.element): child for child in widget.children} if widget else {}
            pending += [(child, built.get(id(child))) for child in reversed(element.children)]
    return widgets
