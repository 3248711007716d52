"""From real clicks to the wire and back to collision and pixels: each layer can pass while the door stays solid."""

from types import SimpleNamespace

from PIL import ImageChops

from client.net import messages as m
from client.sandbox.world.catalog import INN_DOOR
from importer.scene.coordinates import is_indoors
from tests.support.window import run_in_window

DOOR, THRESHOLD = INN_DOOR.guid, INN_DOOR.place.x


def east(seat):
    return seat.world.position.origin[0]


def push_against_the_door(seat):
    """Run until stopped, and keep pushing. Gives how far east of the threshold that was."""
    seat.xdotool("keydown", "w")
    seat.until(lambda: abs(east(seat) - THRESHOLD) < 0.9)
    seat.wait(0.6)
    seat.xdotool("keyup", "w")
    return east(seat) - THRESHOLD


def door_pixel(seat):
    x, y = seat.world.pixel_of(DOOR, *seat.ui.desktop.size)
    return round(x) + 45, round(y) - 45  # beside the player's head


def look_at_the_door(seat):
    x, y = door_pixel(seat)
    return seat.pixels(SimpleNamespace(screen_rect=(x - 10, y - 20, 20, 80)))


def walking_in(seat):
    states, frames = [], set()
    seat.game.on(m.SetState, lambda message: message.guid == DOOR and states.append(message.state))
    door = seat.until(lambda: seat.world.entity_table.entities.get(DOOR))
    seat.frontend.screenshot()  # which finishes loading the place, and so lifts the veil over it

    assert -0.9 < push_against_the_door(seat) < -0.4
    assert not is_indoors(seat.world.position.cell)
    shut = look_at_the_door(seat)

    seat.click(door_pixel(seat), times=2)
    seat.until(lambda: states)
    assert (seat.sent(m.Use), states, seat.game.selected) == ([m.Use(DOOR)], [0x0001000C], DOOR)
    seat.until(lambda: frames.add(door.actor.frame) or not door.sequencer.in_link)
    assert max(frames) > 0
    changes = ImageChops.difference(shut, look_at_the_door(seat)).convert("L").histogram()
    assert sum(changes[4:]) > sum(changes) / 2

    seat.xdotool("keydown", "w")
    seat.until(lambda: east(seat) > THRESHOLD + 1.5)
    seat.xdotool("keyup", "w")
    seat.until(lambda: is_indoors(seat.sent(m.AutonomousPosition)[-1].position.cell))

    # Swing the camera half way round, to look back at the door.
    seat.hover((150, 250))
    seat.xdotool("mousedown", 3)
    seat.hover((750, 250))
    seat.xdotool("mouseup", 3)
    seat.click(door_pixel(seat), times=2)
    seat.until(lambda: len(states) == 2 and not seat.world.player.entity.move_to)
    assert (seat.sent(m.Use), states[1]) == ([m.Use(DOOR)] * 2, 0x00010008)
    assert 0.4 < push_against_the_door(seat) < 0.9
    assert is_indoors(seat.world.position.cell)


def test_the_shut_door_blocks_opens_to_a_double_click_and_blocks_again():
    run_in_window(walking_in, at="0xA9B4001A 94 36 94 0.707107 0 0 -0.707107")
