"""A record as a picture, a sound or a download."""

import io
import mimetypes

from flask import Blueprint, Response, abort, send_file
from PIL.Image import Image

from client.explorer.site import site, stop_if_abandoned
from importer.ids import format_id
from importer.pictures.floor_plan import FloorPlan
from importer.pictures.records import picture, thumbnail
from importer.toolkit.csv_tables import CSV_TYPES, table_csv
from importer.toolkit.export import Form, convert

pages = Blueprint("files", __name__)

THUMBNAIL_SIDE = 128
_FORMS = {"file": Form.NATURAL, "json": Form.JSON, "bin": Form.RAW}
# Windows takes types from its registry, which may call a script plain text, and browsers would then refuse it.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def png_response(image: Image | None) -> Response:
    if image is None or 0 in image.size:
        abort(404, "This record has nothing to draw")
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)  # Size hardly matters on loopback.
    return Response(png.getvalue(), mimetype="image/png")


@pages.get("/record/<name>/picture.png")
def whole_picture(name: str) -> Response:
    return png_response(picture(site().dats, site().locate(name)))


@pages.get("/record/<name>/thumbnail.png")
def small_picture(name: str) -> Response:
    stop_if_abandoned()
    return png_response(thumbnail(site().dats, site().locate(name), THUMBNAIL_SIDE))


@pages.get("/record/<name>/floor-plan.png")
def floor_plan(name: str) -> Response:
    plan = FloorPlan(site().dats, site().locate(name).id >> 16)
    return png_response(plan.draw() if plan.rooms else None)


@pages.get("/record/<name>/download/<any(file, json, bin, csv):form>")
def download(name: str, form: str) -> Response:
    """The files that `export` writes, under the same names, so that they can go straight into a mod."""
    stored = site().locate(name)
    if form != "csv":
        suffix, data = convert(site().dats, stored, _FORMS[form])
    elif stored.type_name in CSV_TYPES:
        suffix, data = ".csv", table_csv(site().dats, stored)
    else:
        abort(404, f"{stored.type_name} {format_id(stored.id)} is not a table")
    return send_file(io.BytesIO(data), as_attachment=True, download_name=f"{stored.id:08X}{suffix}")
