"""Layouts that no sensible author would write must still build, paint and take input."""

import random

import pytest

from importer.layout import Layouts
from importer.records.media import AlphaMedia, AnimationMedia, JumpMedia, PauseMedia, StateMedia
from importer.records.properties import StringInfo
from importer.widgets import WidgetFactory, paint
from importer.widgets.desktop import Desktop
from importer.widgets.factory import WIDGET_CLASSES
from importer.widgets.ids import Prop
from importer.widgets.items import CELL_LAYOUT
from importer.widgets.window import WindowLevel
from tests.support.dats.layouts import dats_with
from tests.support.ui.pointing import InputDriver
from tests.support.ui.widgets import CHECK, FONT_WITH_HALO, HALF, look, part

NUMBERS = 0, 1, 1, 2, 3, 5, 6, -1, -40, 2**31 - 1, -(2**31), FONT_WITH_HALO
FLOATS = 0.5, -3.0, 1e30, float("nan"), float("inf")
TEXTS = "", "ab ja\n\n b", " " * 50, "b" * 600


def odd_state(rng):
    def value():
        struct = {rng.choice((0x30, 0x31, 0x32, 0x54, 0x62)): rng.choice(NUMBERS) for _ in range(3)}
        others = rng.choice(FLOATS), StringInfo(literal=rng.choice(TEXTS)), [rng.choice(NUMBERS)], [], [struct], struct
        return rng.choice(NUMBERS) if rng.random() < 0.6 else rng.choice(others)

    steps = (
        (rng.choice((CHECK, HALF, 0, 7)), rng.randrange(5)),
        JumpMedia(rng.randrange(4)),
        StateMedia(rng.randrange(4)),
        PauseMedia(0, rng.choice(FLOATS)),
        AnimationMedia(rng.choice(FLOATS), 3, [HALF] * rng.randrange(3)),
        AlphaMedia(HALF),
    )
    properties = {prop.name: value() for prop in rng.sample(list(Prop), 25) if prop is not Prop.HIDE}
    properties["CAPTION"] = StringInfo(literal=rng.choice(TEXTS))
    return look(*rng.sample(steps, rng.randrange(3)), passes=rng.random() < 0.5, **properties)


def odd_element(rng, depth):
    rect = [rng.choice(NUMBERS) if rng.random() < 0.1 else rng.randrange(most) for most in (9, 9, 50, 50)]
    children = [odd_element(rng, depth - 1) for _ in range(3 if depth else 0)]
    return part(
        rng.choice(list(WIDGET_CLASSES)),
        rect,
        odd_state(rng),
        *children,
        id=rng.randrange(1, 7),
        edges=tuple(rng.randrange(6) for _ in range(4)),
        states={state: odd_state(rng) for state in rng.sample((1, 2, 3, 4, 13), 2)},
        default_state=rng.randrange(4),
    )


@pytest.mark.parametrize("seed", range(40))
def test_random_layouts(make, tiny, seed):
    rng, hands = random.Random(seed), InputDriver(Desktop(tiny))
    window = hands.desktop.add_in_place(make(part(3, (0, 0, 50, 50), None, odd_element(rng, 2))), WindowLevel.NORMAL)
    for _ in range(8):
        start, end = ((rng.randrange(50), rng.randrange(50)) for _ in range(2))
        hands.drag(start, end)
        hands.type("ab j")
        hands.key(rng.choice(("enter", "up", "end", "backspace")))
        hands.wheel(end, 1)
        hands.frame(0.6)
    assert paint(window.root, show_hidden=True).size == window.image.size


def test_a_cell_that_holds_a_list_of_itself_comes_to_an_end(tmp_path):
    cell = part(0x10000032, (0, 0, 8, 8), None, part(0x10000031, (0, 0, 8, 8)))._replace(id=0)
    with dats_with(tmp_path, {CELL_LAYOUT: [cell]}) as dats:
        assert 2 < len(list(WidgetFactory(Layouts(dats)).build(CELL_LAYOUT).walk())) < 10
