"""An evening in brief: make a character, fight, loot, shop, cast and train.

acdream play --headless --script docs/examples/adventure.py
"""

from contextlib import suppress

from client.game.creation.draft import Draft
from client.net.messages import Attribute, Skill, Training
from client.scripting import Bot, Refused


def main(bot: Bot) -> None:
    draft = Draft(bot.game.dats)
    draft.name = "Tamsin Reed"
    draft.set_gender(2)
    for attribute in Attribute:
        draft.set_attribute(attribute, 55)
    draft.set_training(Skill.HEAVY_WEAPONS, Training.TRAINED)
    draft.set_training(Skill.CREATURE_ENCHANTMENT, Training.TRAINED)
    bot.create_character(draft)
    bot.enter(draft.name)
    character = bot.game.character

    bot.wield("Plain Sword")
    corpse = bot.kill("Drudge Turnip-Thief", power=0.5)
    assert corpse is not None
    print("Looted:", ", ".join(bot.loot(corpse)))

    bot.use("Osric the Pedlar")
    purse = character.coins
    paid = bot.sell("Blue Stone")
    price = bot.buy("Apple", 3)
    assert character.coins == purse + paid - price
    print(f"Sold the stone for {paid} and bought apples for {price}.")

    bot.wield("Hazel Wand")
    for _ in range(10):
        with suppress(Refused):  # a beginner's spells often fizzle
            bot.cast("Strength Self I")
            break
    strength = character.attribute(Attribute.STRENGTH)
    assert strength.current > strength.base

    before = character.skill(Skill.HEAVY_WEAPONS).base
    bot.raise_skill(Skill.HEAVY_WEAPONS)
    after = character.skill(Skill.HEAVY_WEAPONS).base
    assert after > before
    print(f"{character.name} ends the day with Heavy Weapons {after}.")
