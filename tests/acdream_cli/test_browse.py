"""`acdream browse` as a process, and its pages in a real browser."""

import http.client
import io
import re
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image

from importer.records.binary import encode
from importer.records.mappers import EnumMapper
from tests.support.net.recordings import login, said, write_capture
from tests.support.ui.browser import faint_text

MARKUP = "</q></script><img src=x onerror='window.ran=1'>{{7*7}}\"&amp;"
MODEL_LOADED = "() => document.querySelector('model-viewer')?.loaded"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """The sample, with a mod and a capture that hold markup."""
    folder = tmp_path_factory.mktemp("browse")
    (folder / "mod").mkdir()
    (folder / "mod/22000099.bin").write_bytes(encode(EnumMapper(0x22000099, {1: MARKUP})))
    entries = login()
    entries[2][1].game.name = MARKUP
    write_capture(folder / "session.pcap", [*entries, said(1, MARKUP)])
    arguments = folder / "session.pcap", "--sample", "--mod", folder / "mod", "--no-open", "--port", "0"
    command = [sys.executable, "-m", "acdream_cli", "browse", *arguments]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def test_the_first_line_is_a_loopback_url_that_refuses_other_hosts(url):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", url)
    for headers, status in ({}, 200), ({"Host": "example.com"}, 403), ({"Origin": "http://example.com"}, 403):
        connection = http.client.HTTPConnection(urlsplit(url).netloc)
        connection.request("GET", "/record/0x060011F9", headers=headers)
        response = connection.getresponse()
        assert (response.status, b"RenderSurface" in response.read()) == (status, status == 200)
        connection.close()


def test_what_cannot_be_served_is_refused_at_once(acdream, tmp_path):
    (tmp_path / "notes.pcap").write_text("These are not packets.")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, cause in [
            (["--sample", "--port", taken.getsockname()[1]], "Cannot listen on port"),
            (["--dats", tmp_path, "--port", 0], "holds no dats"),
            (["--sample", tmp_path / "notes.pcap"], "notes.pcap"),
            (["--sample", tmp_path], "--dats"),
        ]:
            outcome = acdream("browse", "--no-open", *arguments)
            assert (outcome.status, outcome.out, cause in outcome.err) == (2, "", True)


def test_from_the_search_box_to_a_record_its_users_and_the_inspector(page, url):
    page.goto(url)
    page.keyboard.press("/")
    page.keyboard.type("060011f9\n")
    page.wait_for_selector("text=Picture, 32×32")
    page.click("#used-by .link >> text=0x21000037")
    page.click("text=Open in the inspector")
    page.wait_for_url(f"{url}inspect/0x21000037")
    page.fill("#search", "060011F9")
    page.press("#search", "Enter")
    page.click("#details a >> text=0x060011F9")
    page.wait_for_url(f"{url}record/0x060011F9")
    with page.expect_navigation():
        page.keyboard.press("]")
    assert page.url > f"{url}record/0x060011F9"


def test_a_gallery_holds_only_the_rows_on_screen_and_keeps_its_place(page, url, sample):
    page.set_viewport_size({"width": 600, "height": 400})
    page.goto(f"{url}gallery?type=RenderSurface")
    page.wait_for_function("() => document.querySelector('.tile img')?.naturalWidth")
    for key in "End", "ArrowLeft":
        page.keyboard.press(key)
    wanted = f"0x{sample.file('portal').ids(0x06000000, 0x07FFFFFF)[-2]:08X}"
    page.wait_for_selector(f".tile:focus >> text={wanted}")
    assert page.locator(".tile").count() <= 24
    page.wait_for_url("**/*start=*")
    page.keyboard.press("Enter")
    page.wait_for_url(f"{url}record/{wanted}")
    page.go_back()
    assert 0 < page.locator(".tile", has_text=wanted).bounding_box()["y"] < 400


def test_a_model_is_drawn_dressed_and_animated(page, url):
    def blue_pixels():
        picture = Image.open(io.BytesIO(page.locator(".stage").screenshot())).convert("RGB")
        return sum(count for count, (red, _, blue) in picture.getcolors(1 << 20) if blue > red + 45)

    page.set_viewport_size({"width": 400, "height": 300})
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{url}record/0x02000001?wear=0x10000002:2:0")
    page.wait_for_function(MODEL_LOADED)
    page.evaluate("document.querySelector('model-viewer').pause()")
    assert blue_pixels() > 100
    page.wait_for_selector("#viewer form:not([inert])")
    page.select_option("[name=motion]", "RunForward")
    page.wait_for_function("() => document.querySelector('model-viewer').availableAnimations[0] === 'RunForward'")
    assert page.url.endswith("?motion=RunForward&wear=0x10000002%3A2%3A0")


@pytest.fixture
def page_without_webgl(page):
    page.add_init_script("""
        const getContext = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind) {
          return kind === "2d" ? getContext.call(this, kind) : null;
        };
    """)
    return page


def test_without_webgl_a_model_is_a_still_and_a_sound_plays(page_without_webgl, url, sample):
    page = page_without_webgl
    page.goto(f"{url}record/0x020000EB")
    page.wait_for_function("() => document.querySelector('.stage img')?.naturalWidth")
    assert "no WebGL" in page.inner_text("#viewer")
    page.goto(f"{url}record/0x{sample.file('portal').ids(0x0A000000, 0x0AFFFFFF)[0]:08X}")
    page.wait_for_function("() => document.querySelector('audio').duration > 0")


def test_the_map_zooms_and_a_click_opens_the_landblock_and_its_cells(page_without_webgl, url):
    page = page_without_webgl
    page.set_viewport_size({"width": 600, "height": 448})
    page.route("**/record/*/*", lambda route: route.fulfill(body=""))  # Pictures of places are slow to draw.
    page.goto(f"{url}map#A9B3")
    page.wait_for_selector("#map[aria-busy=false]")
    assert len(Image.open(io.BytesIO(page.screenshot())).getcolors(1 << 20)) > 1000
    page.mouse.move(300, 248 - 64)
    assert re.fullmatch(r"Landblock A9B4 · 42.[45]N, 33.[67]E", page.inner_text("#place"))  # Holtburg.
    page.mouse.wheel(0, 200)
    page.wait_for_url("**/map#*,5.00")
    page.mouse.click(300, 248 - 64)
    page.wait_for_url(f"{url}record/0xA9B4FFFF?dat=cell")
    page.click("#cells .tile")
    page.wait_for_url(f"{url}record/0xA9B40100?dat=cell")


def test_every_page_fits_600_pixels_is_legible_and_keeps_markup_as_text(page_without_webgl, url):
    page = page_without_webgl
    page.set_viewport_size({"width": 600, "height": 500})
    with_markup = ["record/0x22000099", "search?q=onerror", "capture", "capture/objects", "capture/object/0x50000001"]
    for path in ["", "gallery?type=Wave", "record/nothing", *with_markup]:
        page.goto(url + path)
        assert page.evaluate("[document.documentElement.scrollWidth <= innerWidth, window.ran]") == [True, None], path
        assert (MARKUP in page.text_content("main")) == (path in with_markup), path
        assert faint_text(page) == [], path
    page.goto(f"{url}capture?grep=onerror&type=TransientText")
    page.click("summary b")
    assert page.text_content(".fields q") == MARKUP
