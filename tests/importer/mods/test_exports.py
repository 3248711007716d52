"""What `export` writes is a mod that changes nothing, however it has been kept."""

import json
import os
from pathlib import Path

import jsonschema
import pytest
from PIL import Image

from importer.mods.schemas import manifest_schema, record_schema, schema_files
from importer.records.layout import LayoutDesc
from importer.toolkit.export import Form, export, json_bytes
from importer.toolkit.lookup import Selection, locate
from tests.support.dats.mods import changes_of, edit_json, modded

ROOT = Path(__file__).parents[3]


def some_of_each(dats, count):
    by_type = {}
    for stored in Selection().records(dats):
        by_type.setdefault((stored.file.kind, stored.type_name), []).append(stored)
    return [stored for each in by_type.values() for stored in each[:: -(-len(each) // count)]]


def exported(dats, records, folder, form=Form.NATURAL, by_dat=False):
    paths = list(export(dats, records, folder, form, by_dat=by_dat))
    assert all(isinstance(path, Path) for path in paths)
    return paths


@pytest.mark.parametrize("form", [Form.NATURAL, Form.JSON, Form.RAW])
@pytest.mark.parametrize("name", ["conformance", "sample"])
def test_an_unedited_export_changes_nothing(request, tmp_path, name, form):
    dats = request.getfixturevalue(name)
    exported(dats, some_of_each(dats, 30 if name == "conformance" else 4), tmp_path, form, by_dat=name == "sample")
    assert changes_of(dats, tmp_path) == {}


def test_nor_does_it_after_git_and_an_image_editor(conformance, tmp_path):
    for path in exported(conformance, some_of_each(conformance, 40), tmp_path):
        if path.suffix == ".json":
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        elif path.suffix == ".png":
            picture = Image.open(path).convert("RGBA")
            visible = Image.composite(
                picture, Image.new("RGBA", picture.size), picture.getchannel("A").point(bool, "1")
            )
            (visible.convert("RGB") if picture.getextrema()[3][0] == 255 else visible).save(path, dpi=(72, 72))
    assert changes_of(conformance, tmp_path) == {}


def test_a_layout_is_edited_by_name(sample, tmp_path):
    (path,) = exported(sample, [locate(sample, "21000024")], tmp_path)
    assert '"name": "Inv_HeadSlot"' in path.read_text("utf-8") and '"kind"' not in path.read_text("utf-8")

    def add(properties):
        element = {"type": 3, "x": 5, "states": {"normal": {"properties": properties}}}
        edit_json(path, lambda fields: fields["elements"].update({"0x1000F000": element}))
        return modded(sample, tmp_path).load(LayoutDesc, 0x21000024).elements[0x1000F000]

    name = json.loads(path.read_bytes())["fields"]["elements"]["0x100001D4"]["children"]["0x10000595"]
    name = next(iter(name["base_state"]["properties"]))
    element = add({name: 7})
    assert (element.x, element.y, [item.value for item in element.states[1].properties.values()]) == (5, None, [7])
    with pytest.raises(Exception, match=rf"elements.0x1000F000.states.normal.properties.{name}x.*Did you mean {name}"):
        add({f"{name}x": 7})


def test_the_schemas_take_exports_and_catch_mistakes(sample, tmp_path):
    validator = jsonschema.Draft202012Validator(record_schema(sample))
    records = [locate(sample, text) for text in ("21000024", "0E00000E", "0xA9B4FFFF")]
    paths = exported(sample, records, tmp_path) + exported(sample, records[:1], tmp_path / "full", Form.JSON)
    documents = [json.loads(path.read_bytes()) for path in paths]
    assert [error.message for document in documents for error in validator.iter_errors(document)] == []
    documents[0]["fields"]["elements"]["0x100001D4"]["widht"] = 3
    assert not validator.is_valid(documents[0])
    manifest = jsonschema.Draft202012Validator(manifest_schema())
    assert manifest.is_valid({"version": 1, "remove": ["cell/0xA9B40100"], "formats": {"06001234": "DXT5"}})
    assert not manifest.is_valid({"formats": {"06001234": "DXT9"}})


def test_the_published_schemas_follow_the_declarations():
    """To rewrite them, run with ACDREAM_UPDATE_GOLDENS=1."""
    for name, schema in schema_files().items():
        path = ROOT / "docs/schemas" / name
        if os.environ.get("ACDREAM_UPDATE_GOLDENS"):
            path.write_bytes(json_bytes(schema))
        assert json.loads(path.read_bytes()) == schema
