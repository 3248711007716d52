"""Buttons, text, scrollbars, lists, menus and tabs, worked through a desktop."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from importer.records.media import AlphaMedia, AnimationMedia, JumpMedia
from importer.widgets import paint
from importer.widgets.desktop import Desktop
from importer.widgets.events import Clipboard, Key
from importer.widgets.ids import Prop, State
from importer.widgets.menu import MenuItem
from importer.widgets.text import History
from importer.widgets.text_flow import wrap
from importer.widgets.window import WindowLevel
from tests.support.ui.pointing import InputDriver, centre
from tests.support.ui.widgets import BLUE, GREEN, ON_LEFT, RED, look, part, spelled

AWAY = 700, 10
BUTTON_STATES = {state: look() for state in (1, 2, 3, 6, 7, 8, 13)}


@pytest.fixture
def chat(factory):
    window, desktop = factory.build(0x2100006F), Desktop(factory)
    window.move(100, 400)
    desktop.add_in_place(window, WindowLevel.NORMAL)
    return window, InputDriver(desktop)


def test_a_button_follows_the_pointer_and_clicks_only_on_a_release_over_it(show):
    button, hands = show(part(1, (0, 0, 20, 20), look(rollover=True), states=BUTTON_STATES))
    clicks, states = [], [button.state]
    button.on_click = lambda: clicks.append(1)
    for act, target in (hands.hover, button), (hands.press, button), (hands.hover, AWAY), (hands.release, AWAY):
        act(target)
        states.append(button.state)
    assert (states, clicks) == ([1, 2, 3, 2, 1], [])
    hands.double_click(button)
    assert clicks == [1, 1]
    button.enabled = False
    assert hands.click(button)
    assert (button.state, clicks) == (State.GHOSTED, [1, 1])


def test_a_toggle_flips_and_gives_its_action_to_the_desktop(show):
    button, hands = show(part(1, (0, 0, 20, 20), look(toggles=True, click_action=77), states=BUTTON_STATES))
    actions = []
    hands.desktop.on_action = actions.append
    hands.click(button)
    assert (button.highlighted, button.state, actions) == (True, State.HIGHLIGHT, [77])
    hands.click(button)
    assert (button.highlighted, button.state) == (False, State.NORMAL)


def test_a_buttons_natural_width(make):
    button = make(part(1, (0, 0, 5, 5), look(margin_left=2, margin_right=3, min_width=8)))
    assert button.natural_width == 8
    button.text = "ab ab"
    assert button.natural_width == 2 + 12 + 3


def test_a_hit_mask_lets_clicks_through_where_it_is_black_or_ends(show):
    _, hands = show(part(1, (0, 0, 3, 1), look(AlphaMedia(ON_LEFT))))
    assert [hands.click((x, 0)) for x in (0, 1, 2)] == [True, False, False]


def test_media_lists_run_on_as_time_passes(show):
    widget, hands = show(part(3, (0, 0, 1, 1), look(AnimationMedia(1.0, 1, [RED, GREEN, BLUE]), JumpMedia(0))))
    frames = []
    for _ in range(5):
        frames.append(spelled(paint(widget)))
        hands.frame(0.25)
    assert frames == ["r", "g", "g", "b", "r"]


@pytest.fixture
def entry(show):
    copied = [""]
    clipboard = Clipboard(lambda: copied[-1], copied.append)
    text, hands = show(
        part(12, (0, 0, 20, 3), look(editable=True, one_line=True, max_characters=14)), clipboard=clipboard
    )
    hands.click(text)
    return text, hands, copied


def test_typing_and_editing(entry):
    text, hands, _ = entry
    hands.type("one two\r three and more")
    assert text.text == "one two three "
    hands.key("backspace", ctrl=True)
    hands.key("left", ctrl=True)
    hands.key("delete")
    hands.type("T")
    hands.key("home")
    hands.key("right", ctrl=True, shift=True)
    assert text.selected_text == "one "
    hands.type("1")
    assert (text.text, text.caret) == ("1Two ", 1)


def test_the_clipboard(entry):
    text, hands, copied = entry
    hands.type("ab ba")
    hands.double_click((1, 1))
    hands.key("x", ctrl=True)
    assert (text.text, copied[-1]) == (" ba", "ab")
    copied.append("1\r\n2\x07\t3" + "4" * 99)
    hands.key("v", ctrl=True)
    assert text.text == "1 2 3444444 ba"


def test_history_gives_back_the_draft(entry):
    text, hands, _ = entry
    sent, seen = [], []
    text.history, text.on_submit = History(), sent.append
    for line in "first", "second":
        text.text = line
        hands.key("enter")
    text.text = "draft"
    for key in "up", "up", "up", "down", "down":
        hands.key(key)
        seen.append(text.text)
    assert (sent, seen) == (["first", "second"], ["second", "first", "first", "second", "draft"])


def test_a_held_key_repeats_after_a_pause_until_it_is_released(entry):
    text, hands, _ = entry
    hands.type("a" * 14)
    hands.desktop.key_down(Key("backspace"))
    hands.wait(0.4)
    assert len(text.text) == 13
    hands.wait(0.3)
    hands.desktop.key_up("backspace")
    left = len(text.text)
    hands.wait(1)
    assert 0 < len(text.text) == left < 11


def test_the_caret_stays_in_view_and_blinks(entry):
    text, hands, _ = entry
    hands.type("b" * 14)
    assert 0 <= text.point_of(text.caret)[0] <= text.width
    lit = spelled(paint(text))
    hands.wait(0.6)
    assert spelled(paint(text)) != lit
    hands.key("home")
    assert text.scroll == [0, 0]


def test_every_key_is_taken_while_typing_and_none_after(entry):
    _, hands, _ = entry
    assert hands.key("w")
    hands.key("escape")
    assert not (hands.key("w") or hands.type("w") or hands.desktop.is_typing)


def test_a_multi_line_entry(show):
    text, hands = show(part(12, (0, 0, 20, 6), look(editable=True)))
    hands.click(text)
    for line in "aa", "bb", "jj":
        hands.type(line)
        hands.key("enter")
    assert text.scroll == [0, 6]
    hands.key("up")
    hands.key("up")
    hands.key("end")
    hands.type("!")
    assert text.text == "aa\nbb!\njj\n"


def test_focus_art_comes_and_goes(chat):
    window, hands = chat
    before = paint(window)
    hands.click(window.find(0x10000016))
    assert window.find(0x10000017).image
    hands.click(AWAY)
    assert paint(window) == before


def test_a_transcript_can_be_selected_and_copied_without_taking_the_keys(chat):
    window, hands = chat
    log = window.find(0x10000011)
    for line in "first line", "second line":
        log.append(line)
    x, y, _, _ = log.screen_rect
    unselected = paint(window)
    hands.drag(*((x + log.point_of(index)[0], y + log.point_of(index)[1] + 3) for index in (6, 17)))
    assert paint(window) != unselected
    assert hands.key("c", ctrl=True)
    assert hands.desktop.clipboard.read() == "line\nsecond"
    assert not hands.key("w")
    log.max_lines = 2
    log.append("third")
    assert log.selected_text == "second"


def test_a_scrollbar_drives_its_text(chat):
    window, hands = chat
    window.resize(410, 200)
    log, bar = window.find(0x10000011), window.find(0x10000012)
    assert not bar.enabled
    for number in range(20):
        log.append(f"line {number}")
    line, end = log.typeface.line_height, log.scroll_range(1)
    up, down = bar.find(0x10000072), bar.find(0x10000071)
    assert (up.y, down.y + down.height, bar.thumb.y + bar.thumb.height) == (0, bar.height, down.y)
    assert bar.thumb.height == round((bar.height - 32) * log.height / (20 * line))
    hands.click(up)
    hands.wheel(log, 2)
    assert log.scroll[1] == end - 3 * line
    hands.drag(bar.thumb, (centre(bar)[0], 0))
    assert log.scroll[1] == 0
    log.append("more, which must not move the view")
    assert log.scroll[1] == 0
    hands.click((centre(bar)[0], down.screen_rect[1] - 2))
    assert log.scroll[1] == min(log.height // line * line, log.scroll_range(1))
    hands.press(up)
    hands.wait(3)
    assert log.scroll[1] == 0


@given(st.text("ab j", max_size=40), st.integers(1, 20))
def test_wrapping_keeps_every_row_within_the_limit(tiny, text, limit):
    face = tiny.assets.typeface()
    starts = wrap(text, face, limit)
    rows = [text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    assert "".join(rows) == text
    assert all(face.width(row.rstrip()) <= limit or len(row.strip()) == 1 for row in rows)


def test_a_long_transcript_that_is_resized_shows_what_a_fresh_one_would(make):
    resized, fresh = (make(part(12, (0, 0, width, 30))) for width in (200, 23))
    for number in range(400):
        for text in resized, fresh:
            text.append("ab " * (number % 7) + "bbbb " * (number % 5))
    resized.resize(23, 30)
    assert resized.at_end
    assert paint(resized) == paint(fresh)
    for text in resized, fresh:
        text.scroll_to(0)
    assert paint(resized) == paint(fresh)


@pytest.mark.parametrize(
    ("properties", "corners"),
    [
        ({}, [(0, 0), (0, 2), (0, 5)]),
        ({"max_columns": 2}, [(0, 0), (0, 4), (3, 0)]),
        ({"max_columns": 2, "fills_across": True}, [(0, 0), (4, 0), (0, 3)]),
        ({"max_columns": -1}, [(0, 0), (2, 0), (5, 0)]),
    ],
)
def test_a_list_lays_rows_out_by_the_largest_in_each_line(make, properties, corners):
    rows = make(part(5, (0, 0, 50, 50), look(**properties)))
    rows.set_rows(make(part(3, (9, 9, size, size))) for size in (2, 3, 4))
    assert [(row.x, row.y) for row in rows.rows] == corners


def test_a_list_selects_by_state_and_hears_double_clicks(show, make):
    rows, hands = show(
        part(5, (0, 0, 10, 20), look(selection_sets_state=True, row_normal_state=1, row_selected_state=9))
    )
    rows.set_rows(make(part(3, (0, 0, 10, 10), None, states={1: look(), 9: look()})) for _ in range(4))
    rows.on_activate = (activated := []).append
    hands.click(rows.rows[0])
    rows.reveal(3)
    hands.double_click(rows.rows[2])
    assert ([row.state for row in rows.rows], activated, rows.scroll) == ([1, 0, 9, 0], [2], [0, 20])


def test_a_menu(chat):
    window, hands = chat
    menu, chosen = window.find(0x10000014), []
    menu.entries = [MenuItem(f"Item {number}", number, enabled=number != 1) for number in range(5)]
    menu.on_choose = lambda item: chosen.append(item.payload)
    hands.click(menu)
    rows, popup = menu.popup_list.rows, hands.desktop.windows[-1].root
    assert (len({row.x for row in rows}), len({row.y for row in rows})) == (2, 3)
    assert popup.y + popup.height == menu.screen_rect[1]
    assert menu.highlighted
    hands.click(rows[1])
    hands.hover(rows[3])
    assert (menu.popup_list.selected, chosen) == (3, [])
    hands.click(rows[3])
    assert (chosen, menu.highlighted, len(hands.desktop.windows)) == ([3], False, 1)
    for dismiss in lambda: hands.click(AWAY), lambda: hands.click(menu), lambda: hands.key("escape"):
        hands.click(menu)
        assert menu.popup_list.selected == 3
        assert dismiss()
        assert (menu.popup_list, chosen) == (None, [3])


def test_a_panel_shows_one_page_at_a_time(show):
    tab_states = {State.CLOSED: look(), State.OPEN: look()}
    tabs = [part(12, (10 * n, 0, 10, 10), None, id=10 + n, states=tab_states) for n in range(2)]
    pages = [part(3, (0, 10, 20, 10), None, id=20 + n) for n in range(2)]
    table = [{Prop.PAGE_TAB: 10 + n, Prop.PAGE_ELEMENT: 20 + n, Prop.PAGE_OPEN: n == 1} for n in range(2)]
    panel, hands = show(part(8, (0, 0, 20, 20), look(pages=table), *tabs, *pages))

    def seen():
        return [(panel.find(10 + n).state, panel.find(20 + n).visible) for n in range(2)]

    assert seen() == [(State.CLOSED, False), (State.OPEN, True)]
    hands.click(panel.find(10))
    assert seen() == [(State.OPEN, True), (State.CLOSED, False)]
