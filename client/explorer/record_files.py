"""A record as a picture, a sound or a download."""

import io
import mimetypes

from flask import Blueprint, Response, abort, send_file
from PIL.Image import Image

from client.explorer.site import site, stop_if_abandoned
from importer.pictures.floor_plan import FloorPlan
from importer.pictures.records import ViewOptions, draw_model, dressed_model_of, picture, thumbnail
from importer.pictures.types import EFFECT_TYPES
from importer.toolkit.export import Form, convert

pages = Blueprint("files", __name__)

THUMBNAIL_SIDE = 128
_CLIP_SIZE, _CLIP_FPS = (320, 320), 10
_FORMS = {"file": Form.NATURAL, "json": Form.JSON, "bin": Form.RAW, "csv": Form.CSV, "gltf": Form.GLTF}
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


@pages.get("/record/<name>/clip.webp")
def effect_clip(name: str) -> Response:
    stored, dats = site().locate(name), site().dats
    if stored.type_name not in EFFECT_TYPES:
        abort(404, f"A {stored.type_name} is not an effect")
    first, *rest = draw_model(dats, dressed_model_of(dats, stored), ViewOptions(_CLIP_SIZE), _CLIP_FPS)
    clip = io.BytesIO()
    first.save(clip, "WEBP", save_all=True, append_images=rest, duration=1000 // _CLIP_FPS, method=0)
    return Response(clip.getvalue(), mimetype="image/webp")


@pages.get("/record/<name>/floor-plan.png")
def floor_plan(name: str) -> Response:
    plan = FloorPlan(site().dats, site().locate(name).id >> 16)
    return png_response(plan.draw() if plan.rooms else None)


@pages.get("/record/<name>/download/<any(file, json, bin, csv, gltf):form>")
def download(name: str, form: str) -> Response:
    """The files that `export` writes, under the same names."""
    stored = site().locate(name)
    suffix, data = convert(site().dats, stored, _FORMS[form])
    return send_file(io.BytesIO(data), as_attachment=True, download_name=f"{stored.id:08X}{suffix}")
