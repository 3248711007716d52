import json

import pytest

from importer.errors import MissingRecordError
from importer.layout import Layouts
from importer.layout.resolver import LayoutError
from importer.records.layout import StateDesc
from importer.records.media import ImageMedia
from importer.records.properties import Property
from tests.support.dats.layouts import FONT, FONTS, HIDE, KINDS, MAX_CHARS, dats_with, element

WINDOW, BASES = 0x21000001, 0x21000002


@pytest.fixture
def resolve(tmp_path):
    return lambda window, bases=(): Layouts(dats_with(tmp_path, {WINDOW: window, BASES: bases})).resolve(WINDOW)


def state(state_id=0, images=(), flags=0, passes=False, **values):
    keys = {"hide": HIDE, "max_chars": MAX_CHARS, "fonts": FONTS}
    properties = {keys[name]: Property(keys[name], KINDS[keys[name]], value) for name, value in values.items()}
    return StateDesc(state_id, properties, [ImageMedia(image) for image in images], passes, flags)


def test_conformance_layouts_resolve_to_their_truth(conformance, conformance_dir):
    layouts = Layouts(conformance)
    for layout_id, truth in json.loads((conformance_dir / "truth.json").read_text())["layouts"].items():
        layout = layouts.resolve(int(layout_id, 16))
        stored_here = {path for path, _ in layouts.unmerged(layout.id).walk()}
        rows = [
            [
                f"0x{e.id:08X}",
                f"0x{path[-2]:08X}" if path[1:] else None,
                e.raw_type,
                e.type,
                list(e.rect),
                len(e.layers) - 1,
            ]
            for path, e in layout.walk()
            if path in stored_here
        ]
        assert sorted(rows, key=str) == sorted(truth["elements"], key=str)
        assert not layout.problems


def test_flags_decide_geometry_and_the_rest_is_the_derived_elements_even_when_zero(resolve):
    base = element(7, 12, rect=(1, 2, 3, 4), z_level=1000, edges=(1, 1, 1, 1), default_state=6, read_order=9)
    (merged,) = resolve([element(1, 0, base=(BASES, 7), rect=(0, None, 30, None), z_level=0)], [base]).elements
    assert merged[:10] == (1, 12, 0, 2, 30, 4, 0, (0, 0, 0, 0), 0, 0)
    assert [merged.source_of(field).stored.id for field in ("type", "x", "y", "z_level", "edges")] == [7, 1, 7, 1, 1]


def test_an_element_with_a_type_ignores_its_base(resolve):
    (complete,) = resolve([element(1, 3, base=(BASES, 7))], [element(7, 12, element(8), rect=(1, 2, 3, 4))]).elements
    assert (complete.type, complete.rect, complete.children) == (3, (0, 0, 0, 0), ())


def test_states_merge_with_media_appended_and_arrays_replaced(resolve):
    def fonts(*ids):
        return [Property(FONT, KINDS[FONT], font) for font in ids]

    base = element(
        7,
        base_state=state(0, [10], hide=True, fonts=fonts(1, 2)),
        states={1: state(1, [11], flags=1, passes=True), 2: state(2, flags=1, passes=True), 3: state(3, [13])},
    )
    derived = element(
        1,
        0,
        base=(BASES, 7),
        base_state=state(0, [20], fonts=fonts(3)),
        states={1: state(1, [21]), 2: state(2, flags=1)},
    )
    (merged,) = resolve([derived], [base]).elements
    assert merged.sprites() == {0: [10, 20], 1: [11, 21], 3: [13]}
    assert merged.base_state.properties[FONTS].value == fonts(3)
    assert (merged.states[1].pass_to_children, merged.states[2].pass_to_children) == (True, False)
    assert [merged.source_of_property(key).layout for key in (HIDE, FONTS)] == [BASES, WINDOW]
    assert [layer.stored.id for layer in merged.sources_of_media(1)] == [7, 1]


def test_children_are_merged_added_or_reanchored(resolve):
    stretching = element(
        10, 3, element(11, rect=(90, 0, 10, 5), edges=(2, 1, 1, 2)), rect=(0, 0, 100, 5), edges=(1, 1, 1, 2)
    )
    base = element(7, 3, stretching, element(20, 0, base=(BASES, 8), rect=(5, 5, 5, 5)), rect=(0, 0, 100, 50))
    in_both = element(20, 0, base=(BASES, 9), rect=(6, None, None, None), read_order=5)
    derived = element(1, 0, in_both, element(30, read_order=1), base=(BASES, 7), rect=(0, 0, 160, 50))
    (merged,) = resolve([derived], [base, element(8, 12), element(9, 1)]).elements
    assert [(child.id, child.read_order) for child in merged.children] == [(10, 0), (30, 2), (20, 5)]
    assert (merged.find(10).rect, merged.find(11).rect) == ((0, 0, 160, 5), (150, 0, 10, 5))
    assert (merged.find(11).source_of("x").stored.id, merged.find(11).source_of("y").stored.id) == (1, 11)
    assert (merged.find(20).type, merged.find(20).rect) == (12, (6, 5, 5, 5))


def test_a_repeated_id_is_found_among_children_before_subtrees(resolve):
    (root,) = resolve([element(1, 3, element(2, 3, element(9, 12)), element(9, 1, read_order=1))]).elements
    assert (root.find(9).type, root.find(2).find(9).type) == (1, 12)


@pytest.mark.parametrize(
    ("base", "cause"),
    [
        ((BASES, 99), "0x00000063 of layout 0x21000002, does not exist"),
        ((0x21000099, 7), "does not exist"),
        ((0x06000001, 7), "does not exist"),
        ((BASES, 71), "does not exist"),
        ((BASES, 8), "cycle"),
    ],
    ids=["element", "layout", "not a layout", "not top-level", "cycle"],
)
def test_a_broken_link_costs_only_that_element(resolve, base, cause):
    bases = [element(7, 3, element(71)), element(8, 0, base=(BASES, 9)), element(9, 0, base=(BASES, 8))]
    layout = resolve([element(1, 3, element(2, 0, base=base), element(3))], bases)
    assert [path for path, _ in layout.walk()] == [(1,), (1, 3)]
    (problem,) = layout.problems
    assert problem.element == 2
    assert cause in problem.cause


def test_an_element_that_derives_from_its_own_parent_ends(resolve):
    layout = resolve([element(1, 3, element(2, 0, base=(WINDOW, 1)))])
    assert [path for path, _ in layout.walk()] == [(1,), (1, 2)]
    assert "cycle" in layout.problems[0].cause


def test_a_template_may_be_used_inside_itself(resolve):
    frame = element(7, 3, element(8, 0, base=(BASES, 9)))
    inner = element(2, 0, base=(BASES, 7))
    layout = resolve([element(1, 0, element(8, 0, inner), base=(BASES, 7))], [frame, element(9)])
    assert ([path for path, _ in layout.walk()][-1], layout.problems) == ((1, 8, 2, 8), ())


def test_inheritance_that_multiplies_is_refused(resolve):
    doubling = [element(i, 3, *(element(c, 0, base=(BASES, i + 1)) for c in (100, 101))) for i in range(1, 40)]
    with pytest.raises(LayoutError, match="more than 100,000 elements"):
        resolve([element(1, 0, base=(BASES, 1))], [*doubling, element(40)])


def test_a_very_long_chain_is_refused(resolve):
    chain = [element(i, 0, base=(BASES, i + 1)) for i in range(1, 2000)]
    layout = resolve([element(1, 0, base=(BASES, 1))], [*chain, element(2000)])
    assert "more than 64 long" in layout.problems[0].cause


def test_names_follow_base_mappers_and_ignore_case(conformance):
    layouts = Layouts(conformance)
    assert layouts.names.state(1) == "Normal"
    paperdoll = layouts.resolve(layouts.layout_id("21000024"))
    assert [match.id for _, match in layouts.matching(paperdoll, "SLOT_headwear")] == [0x100005AB]
    with pytest.raises(MissingRecordError, match="Did you mean Slot_HeadWear"):
        layouts.matching(paperdoll, "slot_haedwear")
