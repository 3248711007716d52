"""The explorer's URLs. Templates have this module as `urls`."""

from urllib.parse import urlencode

from flask import request

from client.explorer.site import site
from importer.ids import format_id
from importer.pictures.types import PICTURED
from importer.records.registry import ITERATION_ID, type_name


def with_query(path: str, /, **arguments: object) -> str:
    query = urlencode({name: value for name, value in arguments.items() if value not in (None, "", [])}, doseq=True)
    return f"{path}?{query}" if query else path


def here(**changes: object) -> str:
    """The current URL with some arguments changed."""
    return with_query(request.path, **{**request.args.to_dict(flat=False), **changes})


def record(dat: str, record_id: int, part: str = "", /, **arguments: object) -> str:
    """The dat is named only where the id alone might lead to another's record."""
    is_shared = dat in ("cell", "highres") or record_id == ITERATION_ID
    path = f"/record/{format_id(record_id)}{'/' * bool(part)}{part}"
    return with_query(path, dat=dat if is_shared else None, **arguments)


def cached(dat: str, record_id: int, part: str) -> str:
    return record(dat, record_id, part, v=site().version)


def thumbnail(dat: str, record_id: int) -> str | None:
    return cached(dat, record_id, "thumbnail.png") if has_picture(type_name(dat, record_id)) else None


def has_picture(record_type: str) -> bool:
    return record_type in PICTURED


def inspector(layout_id: int, element_id: int | None = None) -> str:
    return f"/inspect/{format_id(layout_id)}{'' if element_id is None else '#' + format_id(element_id)}"


def static(name: str) -> str:
    return with_query(f"/static/{name}", v=site().version)
