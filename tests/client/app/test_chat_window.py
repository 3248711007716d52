"""Floating chat, a held attack and Examine's figure, in the real window."""

from PIL import ImageChops, ImageStat

from client.net import messages as m
from client.sandbox.world import catalog
from tests.support.ui.window import run_in_window


def chat_and_fight(driver):
    game, window = driver.game, driver.ui.panel("chat_1")
    driver.key("alt+1")
    driver.click(window.entry)
    driver.type("greetings")
    driver.key("Return")
    driver.until(lambda: window.transcript.text.endswith('"greetings"') and driver.sent(m.SaveOptions))
    (left, top, _, _), (x, y) = (
        window.transcript.screen_rect,
        window.transcript.point_of(len(window.transcript.text) - 4),
    )
    driver.click((left + x, top + y + 4), times=2)
    driver.key("ctrl+c")
    assert driver.ui.desktop.clipboard.read() == "greetings"
    driver.click(window.title)
    driver.ui.desktop.set_focus(None)
    solid = ImageStat.Stat(driver.pixels(window.title)).mean
    game.chat_windows.set_opacity(False, 0.2)
    assert ImageStat.Stat(driver.pixels(window.title)).mean != solid

    game.select(catalog.MONSTER.guid)
    driver.key("e")
    figure = driver.ui.panel("examine").figure
    driver.until(lambda: figure.image and game.appraisals.get(catalog.MONSTER.guid))
    shown = driver.pixels(figure)
    figure.reset_image()
    left, top, right, bottom = ImageChops.difference(shown, driver.pixels(figure)).getbbox()
    assert top < 40 and bottom > figure.height - 40 and left < figure.width / 2 < right

    driver.key("grave")
    panel = driver.ui.panel("attack")
    driver.until(lambda: panel.is_open)
    driver.xdotool("keydown", "End")
    driver.until(lambda: panel.meter.level == 1)
    assert not driver.sent(m.MeleeAttack)
    driver.xdotool("keyup", "End")
    assert driver.until(lambda: driver.sent(m.MeleeAttack))[0].power == 1


def test_floating_chat_examine_and_a_held_attack():
    run_in_window(chat_and_fight)
