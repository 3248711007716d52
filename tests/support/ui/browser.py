"""A real browser for tests of web pages. `tests/conftest.py` offers the fixtures."""

import os
import shutil
from contextlib import contextmanager

import pytest

# Text whose contrast with the nearest opaque background is below WCAG's 4.5 to 1.
_FAINT_TEXT = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const linear = (c) => ((c /= 255) <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const behind = (element) => {
    const colour = channels(getComputedStyle(element).backgroundColor);
    return colour.length === 3 || !element.parentElement ? colour : behind(element.parentElement);
  };
  return [...document.body.querySelectorAll("*")].filter((element) => {
    if (!element.checkVisibility() || ![...element.childNodes].some((node) => node.data?.trim())) return false;
    const pair = [light(channels(getComputedStyle(element).color)), light(behind(element))];
    return Math.max(...pair) / Math.min(...pair) < 4.5;
  }).map((element) => element.textContent);
}"""


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on the path")
    with sync_playwright() as playwright:
        # SwiftShader gives WebGL with no graphics card.
        yield playwright.chromium.launch(
            executable_path=program, args=["--enable-unsafe-swiftshader", "--disable-quic"]
        )


@contextmanager
def watched_page(browser):
    """Fails on a script error, a breach of the page's security policy, or a request that would leave this machine."""
    page, trouble = browser.new_page(), []
    local = "file:", "data:", "blob:", "http://127.0.0.1:"
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda line: "Content Security Policy" in line.text and trouble.append(line.text))
    page.on("request", lambda request: request.url.startswith(local) or trouble.append(request.url))
    yield page
    page.close()
    assert not trouble


def faint_text(page):
    return page.evaluate(_FAINT_TEXT)
