"""A layout as one self-contained HTML page: its picture beside a searchable tree of its elements."""

import base64
import hashlib
import json
from functools import cache
from importlib.resources import files
from string import Template

from importer.ids import format_id
from importer.inspector.contents import PageContents
from importer.layout import Layout, Layouts


def inspector_page(layouts: Layouts, layout: Layout, record_url: str | None = None) -> str:
    """With `record_url`, the ids of images and layouts are links: that URL followed by the id."""
    contents = PageContents(layouts)
    root = layout.root()
    data = {
        "id": format_id(layout.id),
        "name": layouts.names.layout(layout.id),
        "record_url": record_url,
        "windows": contents.windows(sorted(layout.elements, key=lambda top: top is not root)),
        "sprites": contents.sprites,
        "images": contents.images,
        "problems": [*map(str, layout.problems), *contents.problems, *contents.factory.assets.missing.values()],
    }
    return Template(_source("html")).substitute(
        policy=content_security_policy(),
        style=_source("css"),
        script=_source("js"),
        # With no `<` in it, no text from the dats can end the script element that holds it.
        data=json.dumps(data).replace("<", "\\u003c"),
    )


def content_security_policy() -> str:
    """Allows the page's own script and style sheet, by their hashes, and its embedded images."""
    style, script = (base64.b64encode(hashlib.sha256(_source(k).encode()).digest()).decode() for k in ("css", "js"))
    return f"default-src 'none'; img-src data:; style-src 'sha256-{style}'; script-src 'sha256-{script}'"


@cache
def _source(kind: str) -> str:
    return files(__name__).joinpath(f"page.{kind}").read_text("utf-8")
