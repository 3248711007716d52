"""A replay in the real window, worked by its keys and its bar."""

from types import SimpleNamespace

from pytest import approx

from tests.support.net.recordings import NOWHERE, login, said, write_capture
from tests.support.ui.window import run_in_window


def watching(driver):
    replay, controls = driver.session, driver.frontend.input
    driver.xdotool("key", "space", "F12", "Up")
    start = replay.position
    driver.xdotool("key", "Right", "shift+Right")
    assert (replay.position - start, replay.speed) == (approx(70), 2)
    assert controls.status == f"Paused   1:{int(start) + 10} / 3:20   2x   place not in dats"
    assert [line.text for line in driver.game.chat.lines] == ["a minute in"]

    _, top, width, height = controls.rect
    driver.click((width // 10, top + height // 2))
    assert replay.position == approx(20, abs=2)
    assert not driver.game.chat.lines
    assert driver.ui.panel("inventory").is_open
    width, top = (round(length * driver.frontend.ui_scale) for length in (width, top))
    track = driver.pixels(SimpleNamespace(screen_rect=(0, top + 6, width, 1)))
    assert track.getpixel((width // 20, 0))[0] > 200 > track.getpixel((width // 2, 0))[0]

    middle = SimpleNamespace(screen_rect=(width // 2 - 50, top // 2 - 50, 100, 100))
    driver.until(lambda: len(driver.pixels(middle).getcolors(1 << 16)) > 300)  # The player, on the plain.
    eye = driver.world.camera().eye
    driver.xdotool("key", "v", "keydown", "s")
    driver.until(lambda: driver.world.camera().eye[1] < eye[1] - 1)
    driver.xdotool("keyup", "s", "key", "space")
    driver.until(lambda: replay.position > 23)

    driver.click(driver.ui.panel("indicators").lamps["link_status"])
    driver.until(lambda: "No server is connected" in driver.ui.panel("link_status").text.text)


def test_pause_seek_speed_and_the_free_camera(tmp_path):
    entries = [*login(NOWHERE, (10.0, -40.0, 6.0)), said(60, "a minute in"), said(200, "end")]
    run_in_window(watching, str(write_capture(tmp_path / "a.pcap", entries)))
