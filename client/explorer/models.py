"""What the 3D view loads: a record as glTF, and the motions and clothing that a model can take."""

import io
from typing import Any

import werkzeug
from flask import Blueprint, Response, abort, redirect, request, send_file

from client.explorer import urls
from client.explorer.site import id_argument, site
from importer.enum_names import name_table
from importer.ids import format_id, parse_id
from importer.missing import listing_missing
from importer.pictures.dressed_model import DressedModel
from importer.pictures.records import ModelOptions, dressed, dressed_model_of
from importer.pictures.types import MODEL_TYPES, PLACE_TYPES
from importer.records.clothing import ClothingTable
from importer.records.setup import Setup
from importer.scene.animation.named_motions import motion_names
from importer.scene.gltf import model_to_glb, record_to_glb
from importer.scene.models.clothing import Garment, parse_template, tables_for
from importer.scene.models.parts import load_model
from importer.toolkit.lookup import Stored

pages = Blueprint("models", __name__)

VIEWED_TYPES = MODEL_TYPES | PLACE_TYPES
_MISSING_NAMED = 20


def _garment(text: str) -> Garment:
    table, template, shade, *rest = *text.split(":"), "", ""
    try:
        if (table_id := parse_id(table)) is not None and not any(rest):
            return Garment(table_id, parse_template(template) if template else None, float(shade or 0))
    except ValueError:
        pass
    abort(400, f"wear is TABLE:TEMPLATE:SHADE, such as 0x10000001:2:0.5, not {text!r}")


def _dressed_model(stored: Stored) -> DressedModel:
    """In the motion and garments that the request names, over what a capture's object has on."""
    dats = site().dats
    garments = [*map(_garment, request.args.getlist("wear"))]
    options = ModelOptions(garments, request.args.get("motion") or None, id_argument("table"))
    if not (request.args.get("object") and site().capture_path):
        return dressed_model_of(dats, stored, options)
    from client.explorer.capture_pages import appearance_of_object

    return dressed(
        dats, DressedModel(load_model(dats, stored.id), appearance_of_object(request.args["object"])), options
    )


def _setup(name: str) -> Setup:
    """For a ClothingTable, the Setup that it is shown on."""
    stored = site().locate(name)
    if stored.type_name not in MODEL_TYPES:
        abort(404, f"A {stored.type_name} neither moves nor wears clothes")
    return dressed_model_of(site().dats, stored).setup


@pages.get("/record/<name>/model.glb")
def model(name: str) -> Response:
    """With the one motion that is asked for, since a human has hundreds."""
    stored, dats = site().locate(name), site().dats
    if stored.type_name not in VIEWED_TYPES:
        abort(404, f"A {stored.type_name} is not a model")
    with listing_missing() as missing:
        if stored.type_name in MODEL_TYPES:
            dressed_model = _dressed_model(stored)
            data = model_to_glb(
                dats,
                dressed_model.setup.id,
                dressed_model.appearance,
                [dressed_model.motion] if dressed_model.motion else [],
            )
        else:
            data = record_to_glb(dats, stored.type_name, stored.id)
    response = send_file(io.BytesIO(data), "model/gltf-binary", download_name=f"{stored.id:08X}.glb")
    more = " and more" * (len(missing) > _MISSING_NAMED)
    response.headers["Missing-Records"] = ", ".join(map(format_id, list(missing)[:_MISSING_NAMED])) + more
    return response


@pages.get("/record/<name>/motions")
def motions(name: str) -> list[str]:
    return motion_names(site().dats, _setup(name), id_argument("table"))


@pages.get("/record/<name>/clothing")
def clothing(name: str) -> dict[str, Any]:
    """The tables that fit, each with its palette templates by number and name."""
    dats, names = site().dats, name_table("PaletteTemplate")
    return {
        format_id(table_id): [[key, names.get(key, "")] for key in sorted(dats.load(ClothingTable, table_id).palettes)]
        for table_id in tables_for(dats, _setup(name).id)
    }


@pages.get("/record/<name>/play")
def play(name: str) -> werkzeug.Response:
    """An Animation or a MotionTable names no Setup, so its page asks for one, and leads to that Setup's page."""
    stored = site().locate(name)
    choice = {"motion" if stored.type_name == "Animation" else "table": format_id(stored.id)}
    return redirect(urls.record("", id_argument("setup"), **choice))
