"""The sample's windows, resolved, against the tables that another client made from the retail dats."""

import csv

import pytest

from importer.layout import Layouts
from importer.layout.anchoring import anchor
from importer.records.media import CursorMedia, ImageMedia
from importer.records.properties import MasterProperty, PropertyKind

WINDOWS = ("vitals_2100006C", "chat_2100006F", "inventory_21000023", "paperdoll_21000024", "toolbar_21000016")
GEOMETRY = ("x", "y", "width", "height")


def read_table(shared, name):
    with (shared / "retail-layouts" / f"{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def rows_by_path(rows):
    path = ()
    for row in rows:
        path = (*path[: int(row["depth"])], int(row["id"], 16))
        yield path, row


def spelled(item):
    match item.kind:
        case PropertyKind.BOOL:
            return str(item.value).lower()
        case PropertyKind.INTEGER | PropertyKind.FLOAT:
            return str(round(item.value, 6))
        case PropertyKind.COLOR:
            return f"#{item.value & 0xFFFFFF:06X}{item.value >> 24:02X}"
        case PropertyKind.STRING_INFO:
            return f"0x{item.value.table_id:08X}/0x{item.value.string_id:08X}"
        case PropertyKind.ARRAY:
            return f"[{','.join(map(spelled, item.value))}]"
    return f"0x{item.value:08X}"


def inherited_default_state(element):
    """OpenAC's merge keeps a base's default state where the derived element stores 0. Retail's takes the 0."""
    return next(filter(None, (layer.stored.default_state for layer in element.layers)), 0)


def as_row(element, state_names):
    """An element in the tables' own notation, with each list as a set."""
    row = {column: set() for column in ("media", "properties", "states", "cursors")}
    for state_id, state in element.all_states():
        name = state_names[state_id] if state_id else "base"
        row["states"].add(f"{name}=0x{state.flags:02X}")
        prefix = f"{name}:" if state_id else ""
        row["properties"] |= {f"{prefix}0x{item.id:08X}={spelled(item)}" for item in state.properties.values()}
        for media in state.media:
            # The tables keep one image a state, and so lack the image 0 that ends the selection's blink.
            if isinstance(media, ImageMedia) and media.image:
                row["media"].add(f"{name}=0x{media.image:08X}/{media.draw_mode}")
            elif isinstance(media, CursorMedia):
                row["cursors"].add(f"{name}=0x{media.image:08X}/{media.hotspot_x},{media.hotspot_y}")
    return row | {
        "type": f"0x{element.type:08X}",
        "edges": ",".join(map(str, element.edges)),
        "read_order": str(element.read_order),
        "z_level": str(element.z_level),
        "default_state": state_names.get(inherited_default_state(element), "-"),
    }


@pytest.mark.parametrize("window", WINDOWS)
def test_a_window_resolves_to_its_retail_table(window, sample, shared):
    state_names = {int(row["id"], 16): row["name"] for row in read_table(shared, "state_ids")}
    expected = dict(rows_by_path(read_table(shared, window)))
    root = Layouts(sample).element(int(window[-8:], 16), next(iter(expected))[0])
    elements = dict(root.walk())
    assert elements.keys() == expected.keys()

    for path, row in expected.items():
        element, actual = elements[path], as_row(elements[path], state_names)
        lists = {key: set(row[key].split(";")) - {"-"} for key, value in actual.items() if isinstance(value, set)}
        assert actual == {key: row[key] for key in actual} | lists, [hex(step) for step in path]

        rect = tuple(int(row[column]) for column in GEOMETRY)
        if len(path) > 1:
            # The tables' source leaves an inherited child where its base had it, and notes the
            # base's size. Retail re-anchors it while merging, which moves the arrows of every scrollbar.
            authored_for = tuple(map(int, row["parent_size"].split(",")))
            if authored_for != (parent_size := elements[path[:-1]].rect[2:]):
                assert element.layers[0].layout in (0x2100003E, 0x21000044)
                rect = anchor(rect, element.edges, authored_for, parent_size)
        assert element.rect == rect, [hex(step) for step in path]


def test_elements_and_states_have_their_retail_names(sample, shared):
    names = Layouts(sample).names
    for table, name_of in ("element_names", names.element), ("state_ids", names.state):
        expected = {int(row["id"], 16): row["name"] for row in read_table(shared, table)}
        assert {key: name_of(key) for key in expected} == expected


def test_properties_have_their_retail_kinds(sample, shared):
    descriptors = sample.load(MasterProperty, 0x39000001).descriptors
    for row in read_table(shared, "property_kinds"):
        descriptor = descriptors[int(row["id"], 16)]
        assert PropertyKind(descriptor.kind).name.replace("_", "") == row["kind"].upper(), row
        assert [f"0x{item:08X}" for item in descriptor.members] == [row["item_id"]] * (row["item_id"] != "-")
