"""A layout as one self-contained HTML page: its picture beside a searchable tree of its elements."""

import base64
import json
from importlib.resources import files
from string import Template

from PIL import Image

from importer.golden.pictures import png_bytes
from importer.golden.still import MAX_PAINTED_AREA, box_within, painted_area, render_element
from importer.ids import format_id
from importer.layout import Element, Layout, Layouts, describe
from importer.layout.describe import Json
from importer.widgets import Widget, WidgetFactory, paint
from importer.widgets.painter import PaintError


def inspector_page(layouts: Layouts, layout: Layout) -> str:
    contents = _Contents(layouts)
    root = layout.root()
    data = {
        "id": format_id(layout.id),
        "name": layouts.names.layout(layout.id),
        "windows": [contents.window(top) for top in sorted(layout.elements, key=lambda top: top is not root)],
        "sprites": contents.sprites,
        "images": list(contents.images),
        "problems": [*map(str, layout.problems), *contents.factory.assets.missing.values()],
    }
    page, style, script = (
        files(__name__).joinpath(f"page.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    # With no `<` in it, no text from the dats can end the script element that holds it.
    return Template(page).substitute(style=style, script=script, data=json.dumps(data).replace("<", "\\u003c"))


class _Contents:
    def __init__(self, layouts: Layouts) -> None:
        self._layouts = layouts
        self.factory = WidgetFactory(layouts)
        self.images: dict[str, int] = {}
        """Data URLs, each kept once, with their indices."""
        self.sprites: dict[str, int | None] = {}
        self._painted = 0

    def window(self, element: Element) -> Json:
        image, widget, _ = render_element(self.factory, element)
        self._painted += painted_area(widget)
        if self._painted > MAX_PAINTED_AREA:
            raise PaintError(f"The layout's windows cover more than the limit of {MAX_PAINTED_AREA:,} pixels")
        return {
            "size": image.size,
            "picture": self._image(image),
            "with_hidden": self._image(paint(widget, show_hidden=True)),
            "root": self._node(element, widget, widget, visible=True),
        }

    def _node(self, element: Element, widget: Widget | None, root: Widget, visible: bool) -> Json:
        for images in element.sprites().values():
            for image_id in filter(None, images):
                self._add_sprite(image_id)
        built = {id(child.element): child for child in widget.children} if widget else {}
        children = [(child, built.get(id(child))) for child in element.children]
        return describe.summary(self._layouts, element) | {
            "box": widget and box_within(widget, root),
            "visible": visible,
            "chain": describe.chain(element),
            "from": describe.sources(element),
            "states": describe.states(self._layouts, element),
            "children": [
                self._node(child, part, root, bool(visible and part and part.visible)) for child, part in children
            ],
        }

    def _add_sprite(self, image_id: int) -> None:
        if format_id(image_id) not in self.sprites:
            assets = self.factory.assets
            image = assets.sprite(image_id).image
            self.sprites[format_id(image_id)] = None if image_id in assets.missing else self._image(image)

    def _image(self, image: Image.Image) -> int:
        url = f"data:image/png;base64,{base64.b64encode(png_bytes(image)).decode()}"
        return self.images.setdefault(url, len(self.images))
