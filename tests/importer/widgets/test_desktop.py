"""Windows, tooltips, item cells, dragging, and repainting only what changed."""

import random

import pytest

from importer.sample.icon_ids import item_icon, mark_icon
from importer.widgets import paint
from importer.widgets.desktop import Desktop
from importer.widgets.events import Verdict
from importer.widgets.icons import Icon
from importer.widgets.item_list import OnDemand
from importer.widgets.items import CellContent
from importer.widgets.window import WindowLevel
from tests.support.ui.pointing import InputDriver, centre
from tests.support.ui.widgets import RED, look, part

CHAT, INVENTORY = 0x2100006F, 0x21000023
TOP_BAR, TOP_LEFT_CORNER, BOTTOM_RIGHT_CORNER = 0x1000069C, 0x1000069B, 0x100006A1
HELM = CellContent(Icon(item_icon("helm")), "Helm", payload="helm")


@pytest.fixture
def hands(factory):
    return InputDriver(Desktop(factory))


@pytest.fixture
def grid(factory, hands):
    grid = hands.desktop.add(factory.build(INVENTORY)).root.find(0x100001C6)
    grid.show([HELM])
    return grid


def test_a_window_moves_and_resizes_within_its_limits_and_the_screen(factory, hands):
    window = hands.desktop.add(factory.build(CHAT))
    version = hands.desktop.painted()[0].version
    hands.drag(window.root.find(TOP_BAR), (-500, 102))
    assert (window.rect, hands.desktop.painted()[0].version) == ((0, 100, 410, 100), version)
    hands.drag(window.root.find(BOTTOM_RIGHT_CORNER), (5000, 0))
    assert window.rect == (0, 100, 800, 100)
    hands.drag(window.root.find(TOP_LEFT_CORNER), (5000, -50))
    assert window.rect == (500, 0, 300, 200)
    assert window.image == paint(window.root)


def test_a_window_keeps_its_place_between_runs_and_its_side_of_any_screen(factory, hands):
    first = hands.desktop.add(factory.build(CHAT), "chat")
    hands.drag(first.root.find(TOP_BAR), (585, 22))
    desktop = Desktop(factory, places=hands.desktop.places)
    again = desktop.add(factory.build(CHAT), "chat")
    assert again.rect == first.rect == (380, 20, 410, 100)
    seen = []
    for size in (1920, 1080), (1, 1), (800, 600):
        desktop.resize(size)
        seen.append(again.rect)
    assert seen == [(1500, 20, 410, 100), (0, 0, 300, 100), first.rect]


def test_a_press_raises_and_a_modal_window_bars_the_rest(make, hands):
    desktop = hands.desktop
    back, front = (desktop.add_in_place(make(part(3, (x, 0, 20, 20), look(RED))), WindowLevel.NORMAL) for x in (0, 10))
    hands.click((5, 5))
    assert desktop.painted() == [front, back]
    back.close()
    assert (desktop.painted(), hands.click((5, 5))) == ([front], False)
    dialog = desktop.add(make(part(3, (0, 0, 9, 9), look(RED))), level=WindowLevel.MODAL)
    back.open()
    assert hands.click((700, 5))
    assert desktop.window_at(15, 5) is desktop.painted()[-1] is dialog


def test_clear_parts_of_a_window_and_releases_that_began_outside_belong_to_the_world(make, hands):
    hands.desktop.add_in_place(
        make(part(3, (0, 0, 20, 20), None, part(3, (0, 0, 10, 20), look(RED)))), WindowLevel.NORMAL
    )
    assert (hands.press((15, 5)), hands.release((5, 5))) == (False, False)
    assert (hands.press((5, 5)), hands.release((15, 5))) == (True, True)


def test_a_tooltip_opens_at_rest_fits_its_text_and_closes_on_leaving(grid, hands):
    tooltips = hands.desktop.tooltips
    hands.hover(grid.cells[0])
    hands.wait(0.1)
    assert tooltips.window is None
    hands.wait(0.3)
    label = tooltips.window.root.find(0x10000396)
    assert (label.text, label.rect[2:]) == ("Helm", label.natural_size())
    hands.hover(grid.cells[1])
    hands.wait(1)
    assert len(hands.desktop.windows) == 1


def test_a_cell_goes_back_to_its_empty_art(grid):
    empty = paint(grid.cells[1])
    assert paint(grid.cells[0]) != empty
    grid.show([HELM._replace(selected=True, waiting=True, capacity=0.5, shortcut=2, cooldown_tenths=3, quantity=7)])
    grid.show([])
    assert paint(grid.cells[0]) == empty


def test_an_icons_layers(factory):
    assets, plain = factory.assets, Icon(item_icon("sword"))
    source = assets.sprite(plain.image).image
    rim = next((x, y) for x in range(32) for y in range(32) if source.getpixel((x, y)) == (255, 255, 255, 255))
    for effects, key in (0, 33), (0b1100, 3):
        glow = assets.mapped_sprite(0x10000005, key).image
        assert plain._replace(effects=effects).whole(assets).image.getpixel(rim) == glow.getpixel(rim)
    armour = plain._replace(item_type=2)
    assert armour.whole(assets).image.getpixel((0, 0)) == assets.mapped_sprite(0x10000004, 2).image.getpixel((0, 0))
    underlaid, overlaid = plain._replace(underlay=mark_icon("underlay")), plain._replace(overlay=mark_icon("overlay"))
    assert underlaid.whole(assets).image != plain.whole(assets).image
    assert underlaid.bare(assets).image == plain.bare(assets).image != overlaid.bare(assets).image


def test_dragging_moves_the_item_and_never_the_window(grid, hands):
    drops, window = [], hands.desktop.windows[0]
    place = window.rect
    grid.judge_drop = lambda index, _: Verdict.REJECT if index == 2 else Verdict.INSERT
    grid.on_drop = lambda *drop: drops.append(drop)
    hands.carry(grid.cells[0], grid.cells[2])
    assert grid.cells[2].drop_feedback.image == 0x060011F8
    hands.hover(grid.cells[3])
    assert [cell.drop_feedback.image for cell in grid.cells if cell.drop_feedback.visible] == [0x060011F7]
    assert centre(hands.desktop.windows[-1].root) == centre(grid.cells[3])
    hands.release(grid.cells[3])
    hands.drag(grid.cells[0], grid.cells[2])
    hands.drag(grid.cells[1], grid.cells[3])
    assert (drops, window.rect, hands.desktop.windows) == ([(3, "helm")], place, [window])


def test_only_a_release_on_the_bare_screen_is_a_drop_outside(grid, hands):
    outside = []
    hands.desktop.on_drop_outside = lambda payload, pointer: outside.append((payload, pointer.x))
    hands.drag(grid.cells[0], grid.parent.find(0x100001C5))
    hands.drag(grid.cells[0], (-20, 5))
    for call_off in lambda: hands.key("escape"), lambda: hands.click((9, 9), "right"), hands.desktop.release_all:
        hands.carry(grid.cells[0], (9, 9))
        call_off()
        hands.release((9, 9))
    hands.drag(grid.cells[0], (5, 5))
    assert outside == [("helm", 5)]


def test_an_idle_desktop_repaints_nothing_and_a_change_only_its_own_box(grid, hands):
    (window,) = hands.desktop.painted()
    version = window.version
    grid.show([HELM])
    hands.wait(2)
    assert hands.desktop.painted()[0].version == version
    grid.show([HELM, HELM])
    left, top, right, bottom = hands.desktop.painted()[0].changed
    assert (window.version, right - left, bottom - top) == (version + 1, 32, 32)


@pytest.mark.parametrize("seed", range(3))
def test_after_any_input_a_window_equals_a_fresh_painting(factory, grid, hands, seed):
    rng, desktop = random.Random(seed), hands.desktop
    chat = desktop.add(factory.build(CHAT)).root
    grid.judge_drop = lambda index, _: list(Verdict)[index % 3]

    def somewhere():
        widget = rng.choice([w for root in (chat, grid.parent) for w in root.walk() if w.takes_pointer() and w.showing])
        x, y = centre(widget)
        return x + rng.randint(-9, 9), y + rng.randint(-9, 9)

    acts = (
        lambda: hands.click(somewhere(), clicks=rng.choice((1, 2))),
        lambda: hands.click(chat.find(0x10000016)),
        lambda: hands.drag(rng.choice([w for w in chat.children if w.visible]), somewhere()),
        lambda: hands.carry(somewhere(), somewhere()),
        lambda: hands.release(somewhere()),
        lambda: hands.wheel(rng.choice((grid, chat)), rng.randint(-3, 3)),
        lambda: hands.type("jolly words "),
        lambda: hands.key(rng.choice(("left", "home", "backspace", "up")), shift=rng.random() < 0.5),
        lambda: hands.frame(0.3),
        lambda: chat.find(0x10000011).append("gypsy jig " * rng.randint(1, 20), 0xFF00FF00),
        lambda: grid.show([rng.choice((HELM, None, HELM._replace(capacity=rng.random()))) for _ in range(30)]),
    )
    for _ in range(100):
        rng.choice(acts)()
        for window in desktop.painted():
            assert window.image == paint(window.root)


def test_a_list_of_a_million_makes_and_asks_for_only_the_cells_in_view(factory):
    grid, asked = factory.build(0x21000021).find(0x100001C6), []
    grid.show(OnDemand(10**6, lambda index: asked.append(index) or CellContent(Icon(0), str(index))))
    grid.reveal(999_999)
    assert asked == [*range(18), *range(999_984, 10**6)] and len(grid.cells) == 10**6
    assert len(grid.children) == 16 and (grid.cells[-1].tooltip, grid.cells[-1].rect) == ("999999", (96, 64, 32, 32))
