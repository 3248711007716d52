"""The front page, and galleries of a type's or a dat's records."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request
from werkzeug import Response

from client.explorer import urls
from client.explorer.site import count_argument, dat_argument, site
from importer.dat.header import DAT_KINDS
from importer.errors import AcdreamError
from importer.ids import format_id
from importer.records.registry import ITERATION_ID, TYPES_BY_SUBJECT, type_name
from importer.toolkit.inventory import count_types
from importer.toolkit.lookup import Selection, select

pages = Blueprint("galleries", __name__)

TILES_AT_ONCE = 120


def tiles(records: Iterable[tuple[str, int]]) -> list[dict[str, Any]]:
    """What a gallery shows of each record, by dat and id. No record is read."""
    return [
        {
            "id": format_id(record_id),
            "type": type_name(dat, record_id),
            "name": site().name_of(dat, record_id) or ("highres" if dat == "highres" else ""),
            "url": urls.record(dat, record_id),
            "thumbnail": urls.thumbnail(dat, record_id),
        }
        for dat, record_id in records
    ]


@pages.get("/")
def front_page() -> str:
    """The cell dat's types have no counts, as its 800,000 ids would hold up the page."""
    counts: Counter[str] = Counter()
    files, problems = [], []
    for kind in DAT_KINDS:
        try:
            if file := site().dats.optional_file(kind):
                files.append(file)
                problems += [f"{file.path}: {file.cut_off}"] if file.cut_off else []
            if file and kind != "cell":
                [(_, ids)], damage = site().ids(Selection(kind))
                counts.update(count_types(kind, [ids]))
                problems += map(str, damage)
        except AcdreamError as error:
            problems.append(str(error))
    has_cells = any(file.kind == "cell" for file in files)
    subjects = {
        subject: [(t.name, counts[t.name]) for t in types if counts[t.name] or (t.dat == "cell" and has_cells)]
        for subject, types in TYPES_BY_SUBJECT.items()
    }
    return render_template("front.html", files=files, subjects=subjects, problems=problems)


def _selection() -> Selection:
    return select(dat_argument(), request.args.get("type") or None, request.args.get("range") or None)


def _tiles_from(selection: Selection, start: int) -> list[dict[str, Any]]:
    def records(skipped: int) -> Iterator[tuple[str, int]]:
        for dat, ids in site().ids(selection)[0]:
            yield from ((dat, record_id) for record_id in ids[skipped : skipped + TILES_AT_ONCE])
            skipped = max(skipped - len(ids), 0)

    return tiles(list(records(start))[:TILES_AT_ONCE])


@pages.get("/gallery")
def gallery() -> str:
    selection, start = _selection(), count_argument("start")
    listed, problems = site().ids(selection)
    return render_template(
        "gallery.html",
        title=selection.type.name if selection.type else f"The {selection.dat} dat" if selection.dat else "Records",
        total=sum(len(ids) for _, ids in listed),
        tiles=_tiles_from(selection, start),
        start=start,
        at_once=TILES_AT_ONCE,
        problems=problems,
    )


@pages.get("/gallery/tiles")
def more_tiles() -> list[dict[str, Any]]:
    return _tiles_from(_selection(), count_argument("start"))


@pages.get("/record/<name>/<any(previous, next):direction>")
def neighbour(name: str, direction: str) -> Response:
    """The record beside this one among those of its type, wrapping round."""
    stored = site().locate(name)
    if stored.id == ITERATION_ID:
        abort(404, "A dat has only one Iteration")
    [(dat, ids)], _ = site().ids(Selection(stored.file.kind, stored.type))
    index = bisect_left(ids, stored.id) + (1 if direction == "next" else -1)
    return redirect(urls.record(dat, ids[index % len(ids)] if ids else stored.id))
