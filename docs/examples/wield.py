"""Wield, unwield, be refused, chat and log off.

acdream play --headless --script docs/examples/wield.py
"""

from client.scripting import Bot, Refused
from importer.layout.equip import EquipMask


def main(bot: Bot) -> None:
    inventory = bot.game.inventory

    sword = bot.find("Plain Sword")
    bot.wield(sword)
    assert inventory.location_of(sword.guid) == EquipMask.MELEE_WEAPON
    bot.unwield(sword)
    assert sword in inventory.items()

    axe = bot.find("Hero's Axe")
    place = inventory.place_of(axe.guid)
    try:
        bot.wield(axe)
    except Refused as reason:
        print(f"No axe today: {reason}")
    assert inventory.place_of(axe.guid) == place

    bot.say("Anyone want an axe?")
    bot.wait_for_chat("want an axe")
    bot.log_off()
