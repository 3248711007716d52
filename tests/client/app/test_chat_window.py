"""Floating chat, a held attack and Examine's figure, in the real window."""

from PIL import ImageChops, ImageStat

from client.net import messages as m
from client.sandbox.world import catalog
from tests.support.window import run_in_window


def chat_and_fight(seat):
    game, window = seat.game, seat.ui.panel("chat_1")
    seat.key("alt+1")
    seat.click(window.entry)
    seat.type("greetings")
    seat.key("Return")
    seat.until(lambda: window.transcript.text.endswith('"greetings"') and seat.sent(m.SaveOptions))
    (left, top, _, _), (x, y) = (
        window.transcript.screen_rect,
        window.transcript.point_of(len(window.transcript.text) - 4),
    )
    seat.click((left + x, top + y + 4), times=2)
    seat.key("ctrl+c")
    assert seat.ui.desktop.clipboard.read() == "greetings"
    seat.click(window.title)
    seat.ui.desktop.set_focus(None)
    solid = ImageStat.Stat(seat.pixels(window.title)).mean
    game.chat_windows.set_opacity(False, 0.2)
    assert ImageStat.Stat(seat.pixels(window.title)).mean != solid

    game.select(catalog.MONSTER.guid)
    seat.key("e")
    figure = seat.ui.panel("examine").figure
    seat.until(lambda: figure.image and game.appraisals.get(catalog.MONSTER.guid))
    shown = seat.pixels(figure)
    figure.reset_image()
    left, top, right, bottom = ImageChops.difference(shown, seat.pixels(figure)).getbbox()
    assert top < 40 and bottom > figure.height - 40 and left < figure.width / 2 < right

    seat.key("grave")
    panel = seat.ui.panel("attack")
    seat.until(lambda: panel.is_open)
    seat.xdotool("keydown", "End")
    seat.until(lambda: panel.meter.level == 1)
    assert not seat.sent(m.MeleeAttack)
    seat.xdotool("keyup", "End")
    assert seat.until(lambda: seat.sent(m.MeleeAttack))[0].power == 1


def test_floating_chat_examine_and_a_held_attack():
    run_in_window(chat_and_fight)
