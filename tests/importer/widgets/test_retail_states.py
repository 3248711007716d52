"""Elements with the states and properties that retail's have, and without those that retail's lack."""

import pytest

from importer.widgets import paint
from importer.widgets.events import Dragged, Verdict
from importer.widgets.icons import Icon
from importer.widgets.ids import Prop, State
from importer.widgets.items import CellContent
from importer.widgets.listbox import Grid
from importer.widgets.text_flow import Span
from tests.support.ui.widgets import BLUE, GREEN, RED, look, part, spelled

AWAY = 700, 500
UNSELECTED, SELECTED, UNLOCKED, LOCKED = range(0x10000016, 0x1000001A)
PASS = look(passes=True)


def list_of(show, monkeypatch, make, template, **properties):
    """A list box with two rows made from `template`."""
    box, hands = show(part(5, (0, 0, 1, 2), look(row_templates=[{Prop.TEMPLATE_LAYOUT: 1}], **properties)))
    monkeypatch.setattr(box.factory, "template", lambda *_: make(template))
    box.on_select = lambda _: None
    box.set_row_count(2)
    return box, hands


def test_a_highlight_with_no_normal_state_clears(show, monkeypatch, make):
    """The character list's row, 0x100003A5."""
    band = part(3, (0, 0, 1, 1), states={2: look(GREEN), 3: look(GREEN), 6: look(RED), 7: look(RED)})
    states = {1: PASS, 2: PASS, 3: look(), 6: PASS, 7: PASS}
    row = part(1, (0, 0, 1, 1), look(passes=True, rollover=True), band, states=states)
    box, hands = list_of(show, monkeypatch, make, row, selection_sets_state=True)
    seen = []
    for act, target in (hands.hover, (0, 0)), (hands.hover, AWAY), (hands.click, (0, 0)), (hands.click, (0, 1)):
        act(target)
        seen.append(spelled(paint(box)))
    assert seen == ["g .", ". .", "r .", ". r"]


def test_a_part_with_art_for_normal_alone_keeps_it_on_rollover(show):
    face = part(3, (0, 0, 1, 1), states={1: look(RED)})
    button, hands = show(part(1, (0, 0, 1, 1), look(rollover=True), face, states={1: PASS, 2: PASS}))
    hands.hover(button)
    assert (button.state, spelled(paint(button))) == (State.NORMAL_ROLLOVER, "r")


def test_rows_start_in_normal(show, monkeypatch, make):
    """Creation's skill row, 0x100002FF, and the character sheet's, 0x10000248."""
    name = part(3, (0, 0, 1, 1), states={1: look(BLUE), 6: look(RED)})
    box, _ = list_of(show, monkeypatch, make, part(3, (0, 0, 1, 1), PASS, name, states={1: PASS, 6: PASS}))
    assert spelled(paint(box)) == "b b"


@pytest.mark.parametrize("resting", [UNSELECTED, SELECTED])
def test_a_button_with_no_normal_state_goes_back_to_its_own_after_a_press(show, resting):
    """The heritage radio button, 0x100002DB."""
    states = {3: look(GREEN), UNSELECTED: look(BLUE), SELECTED: look(RED)}
    radio, hands = show(
        part(1, (0, 0, 1, 1), look(toggles=True, rollover=True), states=states, default_state=UNSELECTED)
    )
    radio.set_state(resting)
    hands.press(radio)
    assert radio.state == State.NORMAL_PRESSED
    hands.release(radio)
    assert radio.state == resting


def test_a_button_with_only_a_pressed_state_goes_back_to_its_base(show):
    button, hands = show(part(1, (0, 0, 1, 1), look(BLUE), states={3: look(RED)}))
    hands.click(button)
    assert spelled(paint(button)) == "b"


def test_one_button_of_a_group_box_is_on_at_a_time(show):
    """The attack heights, 0x10000056."""
    states = {1: look(BLUE), 6: look(RED)}
    buttons = [part(1, (x, 0, 1, 1), look(toggles=True), id=10 + x, states=states) for x in range(3)]
    group, hands = show(part(17, (0, 0, 3, 1), look(default_button=11), *buttons))
    seen = [spelled(paint(group))]
    for x in 0, 0, 2:
        hands.click((x, 0))
        seen.append(spelled(paint(group)))
    assert seen == ["brb", "rbb", "rbb", "bbr"]


@pytest.mark.parametrize(("start", "end"), [(0x10000072, 0x10000071), (0x10000071, 0x10000072)])
def test_the_up_arrow_is_at_the_top_whichever_property_names_it(show, start, end):
    """The stock scrollbar, and creation's, 0x100002DC."""
    up, down = part(1, (0, 0, 1, 1), look(RED), id=0x10000072), part(1, (0, 3, 1, 1), look(BLUE), id=0x10000071)
    bar, hands = show(part(11, (0, 0, 1, 4), look(start_button=start, end_button=end, scroll_position=0.5), up, down))
    hands.click((0, 0))
    assert spelled(paint(bar)) == "r . . b" and bar.position < 0.5


def test_a_lone_cover_with_no_size_reaches_the_thumb(make):
    """The power slider, 0x1000004F."""
    cover, thumb = part(3, (0, 0, 0, 0), look(RED), id=4), part(1, (0, 0, 1, 1), look(GREEN), id=1)
    slider = make(part(11, (0, 0, 5, 1), look(BLUE, horizontal=True, scroll_position=0.5), cover, thumb))
    seen = [spelled(paint(slider))]
    for slider.position in 0, 1:
        seen.append(spelled(paint(slider)))
    assert seen == ["rrgbb", "gbbbb", "rrrrg"]


def test_a_slider_keeps_its_locked_state_under_the_pointer(show):
    """The attribute slider, 0x100002EE."""
    track = part(3, (0, 0, 3, 1), id=4, states={UNLOCKED: look(BLUE), LOCKED: look(RED)}, default_state=UNLOCKED)
    thumb, states = part(1, (0, 0, 1, 1), look(GREEN), id=1), {UNLOCKED: PASS, LOCKED: PASS}
    slider, hands = show(part(11, (0, 0, 3, 1), PASS, track, thumb, states=states, default_state=UNLOCKED))
    assert spelled(paint(slider)) == "gbb"
    slider.set_state(LOCKED)
    hands.click((0, 0))
    assert spelled(paint(slider)) == "grr"


@pytest.mark.parametrize(
    ("properties", "shape"),
    [
        ({}, (1, 7)),
        ({"max_rows": 20}, (1, 7)),
        ({"max_rows": 3}, (3, 3)),
        ({"max_rows": 3, "max_columns": -1}, (3, 3)),
        ({"max_rows": -1, "max_columns": 1}, (1, 7)),
        ({"max_rows": 1, "max_columns": 1}, (1, 7)),
        ({"max_rows": 1, "max_columns": -1, "fills_across": True}, (7, 1)),
    ],
)
def test_limits_on_columns_and_rows(make, properties, shape):
    grid = Grid.of(make(part(5, (0, 0, 9, 9), look(**properties))), 7)
    assert (grid.columns, grid.lines) == shape
    assert [grid.index_at(*grid.place_of(index)) for index in range(7)] == list(range(7))


def test_the_wheel_reaches_the_rows_of_a_list_with_no_scrollbar(show, monkeypatch, make):
    box, hands = list_of(show, monkeypatch, make, part(3, (0, 0, 1, 1)), max_rows=2)
    box.set_row_count(3)
    hands.wheel(box, -1)
    assert box.rows[2].rect == (0, 0, 1, 1)


def test_a_tag_has_its_own_colour_and_can_be_clicked(show):
    text, hands = show(part(12, (0, 0, 6, 3), look(tag_font_colors=[0xFF00FF00])))
    clicked = []
    text.on_tag = clicked.append
    text.show([Span("a"), Span("a", 0xFFFF0000, "Wren"), Span("a", 0xFFFF0000)])
    for x in range(6):
        hands.click((x, 1))
    assert spelled(paint(text)).startswith("w.g.r.") and clicked == ["Wren", "Wren"]


@pytest.fixture
def grid(factory, show_widget):
    """The inventory's grid of 102 cells, three lines of which show."""
    window, hands = show_widget(factory.build(0x21000023))
    window.move(0, 0)
    cells = window.find(0x100001C6)
    cells.show([CellContent(Icon(0), payload="item")])
    cells.judge_drop = lambda *_: Verdict.ACCEPT
    return cells, hands


def test_a_drag_that_rests_at_an_end_of_a_list_scrolls_it(grid):
    cells, hands = grid
    (x, y, _, height), dropped = cells.screen_rect, []
    cells.on_drop = lambda index, _: dropped.append(index)
    hands.carry(cells.cells[0], cells)
    hands.wait(1)
    assert cells.scroll == [0, 0]
    hands.hover((x + 5, y + height - 5))
    hands.wait(0.3)
    assert cells.scroll == [0, 0]
    hands.wait(0.7)
    assert cells.scroll == [0, 64]
    hands.hover((x + 5, y + 5))
    hands.wait(0.5)
    hands.release((x + 5, y + 5))
    hands.wait(1)
    assert (cells.scroll, dropped) == ([0, 32], [6])


def test_a_dragged_spell_does_not_scroll_a_pack(grid):
    cells, hands = grid
    x, y, _, height = cells.screen_rect
    hands.desktop.drag_source_outside = lambda _: Dragged("spell", Icon(0).bare(cells.factory.assets), is_spell=True)
    hands.carry(AWAY, (x + 5, y + height - 5))
    hands.wait(1)
    assert hands.desktop.drag and cells.scroll == [0, 0]


def test_the_cells_of_a_list_that_forbids_dragging_stay_put(factory, show_widget):
    element = factory.layouts.element(0x21000023).find(0x100001C6)
    properties = {**element.base_state.properties, **look(allows_dragging=False).properties}
    cells, hands = show_widget(
        factory.create(element._replace(base_state=element.base_state._replace(properties=properties)))
    )
    cells.show([CellContent(Icon(0), payload="item")])
    hands.carry(cells.cells[0], AWAY)
    assert hands.desktop.drag is None


def test_shortcut_digits_are_plain_ghosted_or_empty(factory):
    cell = factory.template(0x21000037, 0x10000341)
    digit = cell.find(0x1000034A)
    for content, images in (
        (CellContent(Icon(0), shortcut=2), Prop.SHORTCUT_DIGITS),
        (CellContent(Icon(0), shortcut=2, shortcut_ghosted=True), Prop.GHOSTED_SHORTCUT_DIGITS),
        (None, Prop.EMPTY_SHORTCUT_DIGITS),
    ):
        cell.show(content, empty_digit=2)
        assert digit.showing and digit.image == digit.get(images)[2]
    cell.show(None)
    assert not digit.showing
