"""The inspector's page, in a real browser."""

import base64
import io

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from importer.ids import format_id
from importer.layout import Layouts
from importer.records.layout import StateDesc
from importer.records.properties import Property, StringInfo
from tests.support.dats.layouts import CAPTION, KINDS, dats_with, element
from tests.support.ui.browser import faint_text

MARKUP = "</script><img src=x onerror='window.ran=1'><!-- $data &amp; \"q\""


HEAD_SLOT = "0x100005AB"


@pytest.fixture
def inspect(acdream, page, tmp_path):
    page.set_viewport_size({"width": 1700, "height": 900})

    def open_page(*arguments, fragment=""):
        assert acdream("inspect", *arguments, "-o", tmp_path / "page.html").status == 0
        page.goto((tmp_path / "page.html").as_uri() + fragment)
        return page

    return open_page


def selection(page):
    return page.inner_text('.row[aria-selected="true"] .id')


def picture(page):
    page.wait_for_selector('#picture[aria-busy="false"]')
    url = page.evaluate("document.getElementById('picture').toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGBA")


def largest_difference(first, second):
    """On black, since a canvas keeps colours multiplied by their alpha."""
    black = Image.new("RGBA", first.size, "black")
    difference = ImageChops.difference(
        *(Image.alpha_composite(black, each.convert("RGBA")) for each in (first, second))
    )
    return max(high for _, high in difference.getextrema())


def test_picture_and_tree_point_at_each_other(inspect):
    page = inspect("21000024", "--sample")
    page.select_option("#zoom", "2")
    stage = page.locator("#picture").bounding_box()
    head_slot = page.locator(".row", has_text="0x100005AB")
    page.mouse.move(stage["x"] + 2 * 100, stage["y"] + 2 * 44)
    assert "hovered" in head_slot.get_attribute("class")
    page.mouse.down()
    page.mouse.up()
    assert head_slot.get_attribute("aria-selected") == "true"
    assert "from 0x2100003D/" in page.inner_text("#details")
    page.locator(".row", has_text="0x100001DA").hover()
    assert page.locator("#hovered-box").bounding_box() == {
        "x": stage["x"] + 16,
        "y": stage["y"] + 16,
        "width": 64,
        "height": 64,
    }


def test_search_finds_a_sprite_and_shows_it(inspect):
    page = inspect("2100006C", "--sample")
    page.fill("#search", "060074c3")
    assert page.locator(".row.context:visible .id").all_inner_texts() == ["0x100005F9"]
    assert page.locator(".row.match:visible .id").all_inner_texts() == ["0x10000633"]
    assert page.inner_text("#count") == "1 match in 1 window"
    page.locator(".row:visible").last.click()
    assert page.locator("#details img").evaluate("image => image.decode().then(() => image.naturalWidth)") == 5


def test_markup_in_names_and_strings_stays_text(inspect, tmp_path):
    caption = StateDesc(0, {CAPTION: Property(CAPTION, KINDS[CAPTION], StringInfo(literal=MARKUP))})
    dats_with(tmp_path, {0x21000001: [element(1, rect=(0, 0, 9, 9), base_state=caption)]}, {1: MARKUP})
    page = inspect("21000001", "--dats", tmp_path)
    assert page.text_content(".row .name") == MARKUP
    assert page.text_content("#details").count(MARKUP) == 2
    assert (page.evaluate("window.ran"), page.locator("img").count()) == (None, 0)


def test_search_covers_every_window_and_values_but_not_field_names(inspect):
    page = inspect("21000037", "--sample")
    page.fill("#search", "0x060011F9")
    found = page.locator(".row.match:visible")
    assert found.count() > 1
    assert page.inner_text("#count") == f"{found.count()} matches in {found.count()} windows"
    assert "0x060011F9" in found.first.inner_text()
    for _ in range(2):
        page.press("#search", "Enter")
    assert found.nth(1).get_attribute("aria-selected") == "true"
    assert page.evaluate("document.getElementById('window').selectedIndex") > 0
    for field_name in "pass_to_children", "draw_mode", "properties":
        page.fill("#search", field_name)
        assert page.inner_text("#count") == "No matches"
    page.fill("#search", "2,2 32x32")
    assert found.count()


def test_links_tell_repeated_ids_apart_and_back_restores_everything(inspect, sample):
    paths = [path for path, part in Layouts(sample).resolve(0x21000037).walk() if part.id == 0x1000045A]
    other, *_, path = ([*map(format_id, each)] for each in paths)
    page = inspect("21000037", "--sample", fragment=f"#{'/'.join(path)}")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    window, image, details = page.input_value("#window"), picture(page), page.inner_text("#details table")
    assert selection(page) == "0x1000045A"
    assert page.inner_text("#window option:checked").startswith(path[0])
    for caption, copied in ("Copy id", "0x1000045A"), ("Copy link", page.url):
        button = page.get_by_text(caption).element_handle()
        button.evaluate("b => new MutationObserver(() => (window.copied = b)).observe(b, {childList: true})")
        button.click()
        page.wait_for_function("button => window.copied === button", arg=button)  # Its caption changes only briefly.
        assert page.evaluate("navigator.clipboard.readText()") == copied
    page.select_option("#window", label=page.text_content(f"#window option:has-text('{other[0]}')"))
    assert page.url.endswith(f"#{other[0]}")
    assert picture(page) != image
    page.go_back()
    expect(page.locator("#window")).to_have_value(window, timeout=60_000)
    assert (selection(page), picture(page), page.inner_text("#details table")) == ("0x1000045A", image, details)
    page.evaluate("location.hash = '0x12345678'")
    page.wait_for_selector("text=This layout has no element 0x12345678")


def test_keys_move_the_selection_and_keep_the_search(inspect):
    page = inspect("21000024", "--sample")
    page.set_viewport_size({"width": 1280, "height": 400})
    ids = page.locator(".row:visible .id").all_inner_texts()
    page.keyboard.press("/")
    page.keyboard.press("Tab")
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    page.keyboard.press("End")
    assert selection(page) == ids[-1]
    assert page.locator('.row[aria-selected="true"]').bounding_box()["y"] < 400
    page.keyboard.press("Home")
    assert selection(page) == ids[0]
    page.fill("#search", "RingSlot")
    page.focus("#tree")
    for key in "ArrowDown", "ArrowLeft", "ArrowRight", "ArrowUp", "End":
        page.keyboard.press(key)
    assert (page.input_value("#search"), selection(page)) == ("RingSlot", "0x100001DE")
    alt_left = "new KeyboardEvent('keydown', {key: 'ArrowLeft', altKey: true, cancelable: true, bubbles: true})"
    assert page.evaluate(f"document.getElementById('tree').dispatchEvent({alt_left})")


@pytest.mark.parametrize("width", [600, 1280])
def test_nothing_is_cut_or_faint_and_the_panes_resize(inspect, width):
    page = inspect("21000023", "--sample", fragment=f"#{HEAD_SLOT}")
    page.set_viewport_size({"width": width, "height": 800})
    for pane in "html", "#tree", "#details":
        assert page.locator(pane).evaluate("pane => pane.scrollWidth <= pane.clientWidth && pane.clientWidth > 330")
    assert faint_text(page) == []
    side = "height" if width == 600 else "width"
    before, bar = page.locator("#view").bounding_box()[side], page.get_by_role("separator").first.bounding_box()
    page.mouse.move(bar["x"] + 3, bar["y"] + 3)
    page.mouse.down()
    page.mouse.move(bar["x"] + 83, bar["y"] + 83, steps=4)
    page.mouse.up()
    assert page.locator("#view").bounding_box()[side] == pytest.approx(before + 80, abs=8)


def test_a_state_is_drawn_as_render_draws_it(inspect, acdream, tmp_path):
    page = inspect("21000024", "--sample")
    default, differing = picture(page), 0
    for state in page.eval_on_selector_all("#state option", "options => options.slice(1, 5).map(each => each.value)"):
        page.select_option("#state", state)
        acdream("render", "21000024", "--sample", "--state", state, "-o", tmp_path / f"{state}.png")
        assert largest_difference(picture(page), Image.open(tmp_path / f"{state}.png")) <= 1
        assert page.url.endswith(f"?state={state}")
        differing += largest_difference(picture(page), default) > 1
    assert differing


def test_hidden_parts_are_outlined_and_only_the_selected_one_is_drawn(inspect):
    page = inspect("21000023", "--sample")
    default = picture(page)
    page.check("#show-hidden")
    assert largest_difference(picture(page), default) == 0
    outline = page.locator("#hidden-boxes div").last.bounding_box()
    page.mouse.click(outline["x"] + 1, outline["y"] + 9)
    assert ", hidden" in page.inner_text("#details")
    assert largest_difference(picture(page), default) > 50
