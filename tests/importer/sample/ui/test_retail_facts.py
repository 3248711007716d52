"""Awkward facts of retail's layouts that have broken a controller. The sample must keep them."""

import pytest

from importer.layout import Layouts
from importer.widgets.ids import Prop, State


@pytest.fixture(scope="module")
def element(sample):
    layouts = Layouts(sample)
    return lambda layout, element_id: layouts.element(0x21000000 + layout, element_id)


@pytest.mark.parametrize(
    ("layout", "element_id", "rect", "edges"),
    [
        (0x05, 0x100005FD, (0, 400, 610, 120), (3, 2, 3, 1)),  # vendor, chest and trade
        (0x05, 0x100006B5, (0, 400, 610, 90), (3, 2, 3, 1)),  # combat
        (0x05, 0x10000613, (95, 400, 610, 25), (1, 1, 1, 2)),  # power bar
        (0x05, 0x100005F7, (180, 128, 310, 400), (2, 2, 1, 1)),  # examination
        (0x07, 4, (0, 0, 0, 0), (0, 0, 0, 0)),  # the power slider's cover
        (0x09, 0x10000028, (150, 390, 290, 32), (0, 0, 0, 0)),  # the keyboard screen's label
        (0x10, 0x1000048B, (40, 40, 450, 18), (1, 1, 2, 2)),  # spell name
        (0x4C, 0x100002F9, (0, 0, 175, 20), (0, 0, 0, 0)),  # a line of the creation summary
        (0x4C, 0x10000300, (0, 0, 26, 26), (1, 1, 1, 1)),  # a creation skill's icon
    ],
)
def test_geometry(element, layout, element_id, rect, edges):
    found = element(layout, element_id)
    assert (found.rect, found.edges) == (rect, edges)


def test_rows_and_radios_lack_the_states_that_would_reset_them(element):
    assert all(State.NORMAL not in part.states for part in element(0x04, 0x100003A5).children)
    assert not any(part.default_state for part in element(0x4C, 0x100002FF).children if part.type == 12)
    radio = element(0x4C, 0x100002DB).states
    assert State.NORMAL_PRESSED in radio and State.NORMAL not in radio


def test_the_creation_scrollbar_names_its_arrows_the_other_way_round(element):
    stock, creation = element(0x3E, 0x10000367), element(0x4C, 0x100002DC)
    assert [bar.base_state.properties[Prop.START_BUTTON].value for bar in (stock, creation)] == [0x10000072, 0x10000071]


def test_a_popup_has_a_greatest_height_and_no_scrollbar(element):
    popup = element(0x3C, 0x24).find(0x3D)
    assert popup.base_state.properties[Prop.MAX_HEIGHT].value == 400
    assert Prop.VERTICAL_SCROLLBAR not in popup.find(0x3E).base_state.properties


def test_a_notice_is_red_only_in_its_default_state(element):
    row = element(0x11, 0x1000004A)
    base, default = (
        state.properties[Prop.FONT_COLORS].value for state in (row.base_state, row.states[row.default_state])
    )
    assert (base[0].value, default[0].value) == (0xFFFFFFFF, 0xFFFF0000)
