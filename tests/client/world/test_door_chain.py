"""From real clicks to the wire and back to collision and pixels: each layer can pass while the door stays solid."""

from types import SimpleNamespace

from PIL import ImageChops

from client.net import messages as m
from client.sandbox.world.catalog import INN_DOOR
from importer.scene.coordinates import is_indoors
from tests.support.ui.window import run_in_window

DOOR, THRESHOLD = INN_DOOR.guid, INN_DOOR.place.x


def east(driver):
    return driver.world.position.origin[0]


def push_against_the_door(driver):
    """Run until stopped, and keep pushing. Gives how far east of the threshold that was."""
    driver.xdotool("keydown", "w")
    driver.until(lambda: abs(east(driver) - THRESHOLD) < 0.9)
    driver.wait(0.6)
    driver.xdotool("keyup", "w")
    return east(driver) - THRESHOLD


def door_pixel(driver):
    x, y = driver.world.pixel_of(DOOR, *driver.ui.desktop.size)
    return round(x) + 45, round(y) - 45  # beside the player's head


def look_at_the_door(driver):
    x, y = door_pixel(driver)
    return driver.pixels(SimpleNamespace(screen_rect=(x - 10, y - 20, 20, 80)))


def walking_in(driver):
    states, frames = [], set()
    driver.game.on(m.SetState, lambda message: message.guid == DOOR and states.append(message.state))
    door = driver.until(lambda: driver.world.entity_table.entities.get(DOOR))
    driver.frontend.screenshot()  # which finishes loading the place, and so lifts the veil over it

    assert -0.9 < push_against_the_door(driver) < -0.4
    assert not is_indoors(driver.world.position.cell)
    shut = look_at_the_door(driver)

    driver.click(door_pixel(driver), times=2)
    driver.until(lambda: states)
    assert (driver.sent(m.Use), states, driver.game.selected) == ([m.Use(DOOR)], [0x0001000C], DOOR)
    driver.until(lambda: frames.add(door.actor.frame) or not door.sequencer.in_link)
    assert max(frames) > 0
    changes = ImageChops.difference(shut, look_at_the_door(driver)).convert("L").histogram()
    assert sum(changes[4:]) > sum(changes) / 2

    driver.xdotool("keydown", "w")
    driver.until(lambda: east(driver) > THRESHOLD + 1.5)
    driver.xdotool("keyup", "w")
    driver.until(lambda: is_indoors(driver.sent(m.AutonomousPosition)[-1].position.cell))

    # Swing the camera half way round, to look back at the door.
    driver.hover((150, 250))
    driver.xdotool("mousedown", 3)
    driver.hover((750, 250))
    driver.xdotool("mouseup", 3)
    driver.click(door_pixel(driver), times=2)
    driver.until(lambda: len(states) == 2 and not driver.world.player.entity.move_to)
    assert (driver.sent(m.Use), states[1]) == ([m.Use(DOOR)] * 2, 0x00010008)
    assert 0.4 < push_against_the_door(driver) < 0.9
    assert is_indoors(driver.world.position.cell)


def test_the_shut_door_blocks_opens_to_a_double_click_and_blocks_again():
    run_in_window(walking_in, at="0xA9B4001A 94 36 94 0.707107 0 0 -0.707107")
