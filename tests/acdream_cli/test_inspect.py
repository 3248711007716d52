"""The inspector's page, in a real browser."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from importer.records.layout import StateDesc
from importer.records.properties import Property, StringInfo
from tests.support.layouts import CAPTION, KINDS, dats_with, element

MARKUP = "</script><img src=x onerror='window.ran=1'><!-- $data &amp; \"q\""


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on the path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def inspect(acdream, browser, tmp_path):
    page, trouble = browser.new_page(viewport={"width": 1700, "height": 900}), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or trouble.append(request.url))

    def open_page(*arguments):
        assert acdream("inspect", *arguments, "-o", tmp_path / "page.html").status == 0
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield open_page
    page.close()
    assert not trouble


def test_picture_and_tree_point_at_each_other(inspect):
    page = inspect("21000024", "--sample")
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
    assert page.locator(".row:visible .id").all_inner_texts() == ["0x100005F9", "0x10000633"]
    page.locator(".row:visible").last.click()
    assert page.locator("#details img").evaluate("image => image.decode().then(() => image.naturalWidth)") == 5


def test_markup_in_names_and_strings_stays_text(inspect, tmp_path):
    caption = StateDesc(0, {CAPTION: Property(CAPTION, KINDS[CAPTION], StringInfo(literal=MARKUP))})
    dats_with(tmp_path, {0x21000001: [element(1, rect=(0, 0, 9, 9), base_state=caption)]}, {1: MARKUP})
    page = inspect("21000001", "--dats", tmp_path)
    assert page.text_content(".row .name") == MARKUP
    assert page.text_content("#details").count(MARKUP) == 2
    assert (page.evaluate("window.ran"), page.locator("img").count()) == (None, 1)
