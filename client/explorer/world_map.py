"""The map of Dereth: its page, its tiles, and where a click on it leads."""

import re
from itertools import islice
from statistics import median_low

from flask import Blueprint, abort, redirect, render_template
from werkzeug import Response

from client.explorer import urls
from client.explorer.record_files import png_response
from client.explorer.site import site, stop_if_abandoned
from importer.scene.coordinates import BLOCK_SIZE, map_coordinates

pages = Blueprint("map", __name__)

_MAX_ZOOM = 10  # 48 m a tile.
_FEW_RECORDS = 5000
_LANDBLOCK = re.compile(r"(?:0x)?([0-9a-f]{4})", re.IGNORECASE)


@pages.get("/map")
def map_page() -> str:
    file = site().dats.file("cell")
    corner = map_coordinates(0, (0.0, 0.0, 0.0))[0]
    degrees_a_block = map_coordinates(0, (0.0, BLOCK_SIZE, 0.0))[0] - corner
    # A small world, such as the sample's, would be a speck, so the map opens on it.
    ids = [entry.id for entry in islice(file.entries(on_damage=lambda _: None), _FEW_RECORDS)]
    blocks = [each >> 16 for each in ids if each & 0xFFFF == 0xFFFF]
    middle = median_low(blocks) if blocks and len(ids) < _FEW_RECORDS else None
    return render_template("map.html", max_zoom=_MAX_ZOOM, corner=corner, degrees=degrees_a_block, middle=middle)


@pages.get("/map/<int:zoom>/<int:x>/<int:y>.png")
def tile(zoom: int, x: int, y: int) -> Response:
    if zoom > _MAX_ZOOM or max(x, y) >= 1 << zoom:
        abort(404, "That tile is off the map")
    with site().drawing_map:
        stop_if_abandoned()
        image = site().world_map().tile(zoom, x, y)
    return png_response(image)


@pages.get("/landblock/<number>")
def landblock(number: str) -> Response:
    """Leads to its terrain; failing that, to its info or a room."""
    if not (found := _LANDBLOCK.fullmatch(number)):
        abort(404, f"A landblock is four hex digits, such as A9B4, not {number!r}")
    base = int(found[1], 16) << 16
    ids = site().dats.file("cell").ids(base, base | 0xFFFF)
    if not ids:
        abort(404, f"These dats have nothing in landblock {found[1].upper()}")
    return redirect(urls.record("cell", ids[-1]))
