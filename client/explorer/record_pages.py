"""A record's page, and the sections of it that load later."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from flask import Blueprint, Response, render_template, request
from markupsafe import Markup

from client.explorer import urls
from client.explorer.fields import FieldTree
from client.explorer.galleries import tiles
from client.explorer.models import VIEWED_TYPES
from client.explorer.site import abandonment_check, count_argument, id_argument, section, site
from importer.errors import AcdreamError
from importer.ids import format_id
from importer.inspector import content_security_policy, inspector_page
from importer.layout import Layouts
from importer.pictures.types import EFFECT_TYPES
from importer.records.registry import type_name
from importer.scene.coordinates import BLOCK_SIZE, FIRST_ROOM, format_map_coordinates
from importer.toolkit.csv_tables import CSV_TYPES
from importer.toolkit.lookup import Stored, holders
from importer.toolkit.plain import hex_rows
from importer.toolkit.references import Link, iter_used_by, uses
from importer.toolkit.uses import used_ids

pages = Blueprint("records", __name__)

# Decoding a larger record would hold up its page, so its fields follow. Images and sounds are mostly one run of bytes.
_LARGE_RECORD, _QUICK_TO_DECODE = 80 << 10, ("RenderSurface", "Wave")
_BYTES_ON_PAGE, _BYTES_AT_ONCE = 256, 16 << 10
_LINKS_AT_ONCE, _PLACES_SHOWN, _CELLS_SHOWN = 120, 3, 24
_CELL_NUMBER_FIELDS = "other_cell", "visible_cells"


@pages.get("/record/<name>")
def record(name: str) -> tuple[str, int]:
    stored = site().locate(name)
    dats, kind = site().dats, stored.file.kind
    is_large = stored.entry.size > _LARGE_RECORD and stored.type_name not in _QUICK_TO_DECODE
    parts: dict[str, Any] = {"is_large": is_large}
    try:
        parts["bytes"] = _bytes(stored, 0, _BYTES_ON_PAGE)
        if not is_large and site().decoded(stored)[0] is not None:
            parts["fields"] = _fields(stored)
            with suppress(AcdreamError):  # Another record's damage. The section then loads later, and reports it.
                parts["uses"] = _links(stored, "uses", uses(dats, stored), 0)
        if request.args.get("entry"):
            parts["entry"] = _entry(stored, id_argument("entry"))
    except AcdreamError as error:
        parts["error"] = str(error)
    page = render_template(
        "record.html",
        stored=stored,
        dat=kind,
        name=site().name_of(kind, stored.id),
        source=stored.file.source(stored.id),
        namesakes=[other for other in holders(dats, stored.id, None, _ignore) if other.file.kind != kind],
        has_model=stored.type_name in VIEWED_TYPES,
        has_clip=stored.type_name in EFFECT_TYPES,
        has_csv=stored.type_name in CSV_TYPES,
        landblock=_landblock(stored) if kind == "cell" and stored.type_name != "Iteration" else None,
        **parts,
    )
    return page, 422 if "error" in parts else 200


def _ignore(_: AcdreamError) -> None:
    """Damage elsewhere in a dat belongs on other pages."""


def _landblock(stored: Stored) -> dict[str, Any]:
    base = stored.id & 0xFFFF0000
    ids = stored.file.ids(base, base | 0xFFFF, _ignore)
    cells = [cell for cell in ids if FIRST_ROOM <= cell & 0xFFFF < 0xFFFE]
    return {
        "number": f"{base >> 16:04X}",
        "coordinates": format_map_coordinates(base, (BLOCK_SIZE / 2, BLOCK_SIZE / 2, 0.0)),
        "others": [(type_name("cell", i), i) for i in (base | 0xFFFF, base | 0xFFFE) if i != stored.id and i in ids],
        "cell_count": len(cells),
        "cells": tiles(("cell", cell) for cell in cells[:_CELLS_SHOWN]),
    }


def _fields(stored: Stored, path: Iterable[str] = (), start: int = 0) -> Markup:
    decoded, plain = site().decoded(stored)
    used = set(used_ids(decoded)) if decoded else set()

    def link(name: str, value: Any) -> str | None:
        if isinstance(value, int):
            is_room = stored.file.kind == "cell" and name in _CELL_NUMBER_FIELDS and FIRST_ROOM <= value < 0xFFFE
            return urls.record("cell", stored.id & 0xFFFF0000 | value) if is_room else None
        number = int(value, 16)
        if number in used:
            return urls.record("", number)
        if stored.type_name == "LayoutDesc" and name == "id" and number >> 24 == 0x10:
            return urls.inspector(stored.id, number)
        is_own_cell = stored.file.kind == "cell" and not name and number >> 16 == stored.id >> 16
        return urls.record("cell", number) if is_own_cell and number in stored.file else None

    def more(at: tuple[str, ...], first: int) -> str:
        return urls.record(stored.file.kind, stored.id, "fields", path=list(at), start=first or None)

    return FieldTree(link, more).html(plain, list(path), start)


def _entry(stored: Stored, key: int) -> Markup:
    """The rows of a table that a search result stands for: a spell, a string or a name."""
    plain = site().decoded(stored)[1] or {}
    tables = ((name, table) for name, table in plain.items() if isinstance(table, dict))
    paths = [(name, row) for name, table in tables for row in (str(key), format_id(key)) if row in table]
    return Markup("").join(Markup("<h3>{} {}</h3>{}").format(*path, _fields(stored, path)) for path in paths)


def _links(
    stored: Stored, part: str, links: Iterable[Link], start: int, problems: Iterable[AcdreamError] = ()
) -> Markup:
    """Takes no more of `links` than it shows, as one Surface may have 100,000 users."""
    by_record: dict[tuple[str, int], list[Link]] = {}
    stop = start + _LINKS_AT_ONCE
    for link in links:
        by_record.setdefault((link.dat, link.id), []).append(link)
        if len(by_record) > stop:
            break
    html = render_template(
        "links.html",
        groups=list(by_record.values())[start:stop],
        places_shown=_PLACES_SHOWN,
        more=len(by_record) > stop and urls.record(stored.file.kind, stored.id, part, start=stop),
        problems=list(dict.fromkeys(map(str, problems))),
    )
    return Markup(html)


def _bytes(stored: Stored, start: int, count: int) -> Markup:
    data = stored.read()
    rows = "\n".join("".join(row) for row in hex_rows(data[start : start + count], start))
    more = urls.record(stored.file.kind, stored.id, "bytes", start=start + count)
    return Markup(render_template("bytes.html", rows=rows, remaining=len(data) - start - count, more=more))


def _title(stored: Stored, what: str) -> str:
    return f"{stored.type_name} {format_id(stored.id)}: {what}"


@pages.get("/record/<name>/fields")
def fields(name: str) -> str:
    stored = site().locate(name)
    return section(_title(stored, "fields"), _fields(stored, request.args.getlist("path"), count_argument("start")))


@pages.get("/record/<name>/bytes")
def raw_bytes(name: str) -> str:
    stored = site().locate(name)
    return section(_title(stored, "bytes"), _bytes(stored, count_argument("start"), _BYTES_AT_ONCE))


@pages.get("/record/<name>/uses")
def outward_links(name: str) -> str:
    stored = site().locate(name)
    return section(_title(stored, "uses"), _links(stored, "uses", uses(site().dats, stored), count_argument("start")))


@pages.get("/record/<name>/used-by")
def inward_links(name: str) -> str:
    """Never part of the record's own page, as it may have to read every cell."""
    stored = site().locate(name)
    problems: list[AcdreamError] = []
    links = iter_used_by(site().dats, stored, problems.append, abandonment_check())
    return section(_title(stored, "used by"), _links(stored, "used-by", links, count_argument("start"), problems))


@pages.get("/inspect/<name>")
def inspector(name: str) -> Response:
    layouts = Layouts(site().dats)
    page = inspector_page(layouts, layouts.resolve(site().locate(name).id), record_url="/record/")
    return Response(page, headers={"Content-Security-Policy": content_security_policy()})
