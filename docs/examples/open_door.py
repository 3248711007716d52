"""Open the inn's door, go in, talk to the innkeeper and pick something up.

acdream play --sample --headless --trace --script docs/examples/open_door.py
"""

from client.net.messages import PhysicsState
from client.scripting import Refused

INN_DOOR = 0x7A9B401A
DOORSTEP, INSIDE = (95.0, 36.0), (100.5, 36.0)  # metres east and north within the landblock
VIEW = 1280, 720


def double_click(bot, thing):
    bot.face(thing)
    bot.world.double_click(*bot.world.pixel_of(thing.guid, *VIEW), *VIEW)


def is_blocked(bot, destination):
    try:
        bot.walk_to(destination)
    except Refused:
        return True
    return False


def main(bot):
    if not bot.world.ready:
        bot.enter(bot.characters()[0])
    door = bot.find(INN_DOOR)

    bot.walk_to(DOORSTEP)
    assert is_blocked(bot, INSIDE)
    print("The shut door blocks the way.")

    double_click(bot, door)
    bot.wait_for(lambda: door.physics.state & PhysicsState.ETHEREAL, "the door to open")
    bot.walk_to(INSIDE)
    print(f"Inside, in cell 0x{bot.position.cell:08X}.")

    bot.wait(2)  # a door takes no notice while it swings
    double_click(bot, door)
    bot.wait_for(lambda: not door.physics.state & PhysicsState.ETHEREAL, "the door to shut")
    assert is_blocked(bot, DOORSTEP)
    print("Shut again, it blocks the way out.")

    bot.use("Maud the Innkeeper")
    print(f"{bot.wait_for_chat('Maud').sender_name} has answered.")

    knife = bot.find("Bread Knife")
    bot.pick_up(knife)
    print(f"Picked up the {knife.name}.")
