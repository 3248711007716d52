"""The search box: ids, landblocks, map coordinates, types, names and text."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from flask import Blueprint, redirect, render_template, request
from werkzeug import Response

from client.explorer import urls
from client.explorer.galleries import tiles
from client.explorer.site import count_argument, site
from importer.errors import AcdreamError
from importer.ids import format_id, parse_id
from importer.records.registry import RECORD_TYPES
from importer.scene.coordinates import is_indoors, parse_map_coordinates
from importer.toolkit.lookup import holders, type_named
from importer.toolkit.search import Match, find

pages = Blueprint("search", __name__)

_MATCHES_AT_ONCE = 200
_ID_PREFIX = re.compile(r"(?:0x)?([0-9a-f]{2,7})", re.IGNORECASE)


@pages.get("/search")
def search() -> Response | str:
    text, kind, start = request.args.get("q", "").strip(), request.args.get("kind"), count_argument("start")
    if not text:
        return redirect("/")
    dats, problems = site().dats, list[AcdreamError]()
    record_id = parse_id(text)
    ids = [] if record_id is None else [record_id]
    if text.isdecimal() and len(text) == 8:  # A server's database gives ids in decimal.
        ids.append(int(text))
    records = [(each.file.kind, each.id) for wanted in ids for each in holders(dats, wanted, None, problems.append)]
    # A ClothingTable's id may also be an element's.
    if len(records) == 1 and len(text) >= 8 and records[0][1] >> 24 != 0x10:
        return redirect(urls.record(*records[0]))
    matches = find(dats, text, problems.append)
    chosen = [match for match in matches if kind in (None, match.kind)]
    return render_template(
        "search.html",
        query=text,
        tiles=tiles(records),
        shortcuts=list(_shortcuts(text)),
        kinds=Counter(match.kind for match in matches),
        matches=[(match, _url_of(match)) for match in chosen[start : start + _MATCHES_AT_ONCE]],
        following=start + _MATCHES_AT_ONCE if start + _MATCHES_AT_ONCE < len(chosen) else None,
        problems=list(dict.fromkeys(map(str, problems))),
    )


def _shortcuts(text: str) -> Iterator[tuple[str, str]]:
    """Pages that the text may stand for, as captions and URLs."""
    if place := parse_map_coordinates(text):
        yield f"Landblock {place[0] >> 16:04X}, at {text}", f"/landblock/{place[0] >> 16:04X}"
    if prefix := _ID_PREFIX.fullmatch(text):
        digits = prefix[1].upper()
        if len(digits) == 4:
            yield f"Landblock {digits}", f"/landblock/{digits}"
        yield f"Ids that start with {digits}", urls.with_query("/gallery", range=f"0x{digits:0<8}-0x{digits:F<8}")
    elif (cell := parse_id(text)) and not is_indoors(cell) and 0 < cell & 0xFFFF <= 64:
        yield f"Landblock {cell >> 16:04X}, if {format_id(cell)} is an outdoor cell", f"/landblock/{cell >> 16:04X}"
    names = [each.name for each in RECORD_TYPES if text.casefold() in each.name.casefold()]
    with suppress(AcdreamError):
        names.insert(0, type_named(text).name)
    yield from ((f"Every {name}", urls.with_query("/gallery", type=name)) for name in dict.fromkeys(names))


def _url_of(match: Match) -> str:
    if match.layouts:
        return urls.inspector(match.layouts[0], match.id)
    if match.kind in ("record", "layout"):
        return urls.record("", match.id)
    return urls.record("", match.record, entry=format_id(match.id))
