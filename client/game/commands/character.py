"""Commands for recalls, death and corpses, the character's status, and items."""

from importlib.metadata import version

from client.game.command_table import Command
from client.game.commands.requests import confirmed_request, request
from client.game.events import BuyListFilled
from client.game.game import Game
from client.net import messages as m
from importer.ids import format_id
from importer.scene.coordinates import format_map_coordinates

_LAST_OUTSIDE_DEATH = 14  # A PositionType.
_COMPONENT_KINDS = {"scarab": 1, "herb": 2, "powder": 3, "potion": 4, "talisman": 5, "taper": 6, "pea": 7}
_ENDURANCE = (
    "Endurance sets your health and stamina, lowers the stamina that attacks cost, and may make an evasion free. "
    "With strength, it speeds the recovery of health and gives natural resistance to drains and to damage."
)


def _show_location(game: Game) -> bool:
    """The form that `--at`, `walk_to_place` and ACE's @teleloc take."""
    if (position := game.locate_player()) is None:
        return game.refuse("Your location is not known yet.")
    point, rotation = (" ".join(f"{value:.6f}" for value in values) for values in position[1:])
    game.show(f"Your location is: {format_id(position.cell)} [{point}] {rotation}")
    return True


def _show_corpse(game: Game) -> None:
    position = game.character.properties.positions.get(_LAST_OUTSIDE_DEATH)
    if position and position.cell:
        game.show(f"You last died outdoors at {format_map_coordinates(position.cell, position.origin)}.")
    else:
        game.show("There is no record of your dying outdoors.")


def _set_consent(game: Game, state: str) -> None:
    game.options.set(m.Option.ACCEPT_LOOT_PERMITS, state == "on")
    game.show(f"You {'now' if state == 'on' else 'no longer'} accept permission to loot corpses.")


def _salvage(game: Game) -> bool:
    """Much loot shares a name, so only the selection is ever destroyed."""
    if (guid := game.selected) is None:
        return game.refuse("Select an item, then type /salvage.")
    if objection := game.salvaging.objection(guid):
        return game.refuse(objection)
    question = f"Destroy the {game.objects.name_of(guid)} for its material?"
    game.dialogs.ask(question, lambda yes: yes and game.salvaging.salvage([guid]))
    return True


def _clear_components(game: Game) -> None:
    for wcid in [wcid for wcid, amount in game.magic.desired.items() if amount]:
        game.magic.set_desired(wcid, 0)
    game.show("The desired amount of every component is now zero.")


def _fill_components(game: Game, text: str) -> bool:
    words = text.lower().split()
    budget = int(words.pop()) if words and words[-1].isdecimal() and len(words[-1]) < 12 else None
    kind = _COMPONENT_KINDS.get(" ".join(words).removesuffix("s"))
    if words and not kind:
        return game.refuse(f"Usage: /fillcomps [{'|'.join(_COMPONENT_KINDS)}] [PYREALS], or /fillcomps clear")
    vendor, amounts = game.vendor, {}
    if vendor.shop is None:
        return game.refuse("Open a vendor's shop first.")
    for ware in vendor.wares:
        component = game.magic.component_classes.get(wcid := ware.game.wcid)
        if component and kind in (None, component.kind):
            amount = min(game.magic.desired.get(wcid, 0) - game.inventory.count(wcid), ware.stock)
            if budget is not None:
                amount = vendor.affordable(ware, amount, budget)
                budget -= vendor.price(ware, amount)
            if amount > 0:
                amounts[ware.guid] = amount
    if not amounts:
        return game.refuse(
            "This vendor has none of the components that you lack" + (" at that price." if budget is not None else ".")
        )
    game.publish(BuyListFilled(amounts))
    return True


TRAVEL = (
    request("lifestone|ls|lif", "Recall to your lifestone.", m.RecallToLifestone),
    request("marketplace|mp|mar", "Recall to the marketplace.", m.RecallToMarketplace),
    request("hr|hor", "Recall to your house.", m.RecallToHouse),
    request("mansion|hom|hoa", "Recall to the allegiance's mansion or villa.", m.RecallToMansion),
    request("hometown|ah|alh", "Recall to the allegiance's bindstone.", m.RecallToHometown),
    request("pkarena|pka", "Go to the arena for player killers.", m.RecallToPkArena),
    request("pklarena|pla", "Go to the arena for PK Lite.", m.RecallToPkLiteArena),
    Command("logout|logoff", "Go back to the character list.", lambda game: game.login.log_off()),
)

DEATH = (
    confirmed_request(
        "die", "Kill your character, after asking.", "Do you really want to kill your character?", m.Suicide()
    ),
    Command("corpse|cor", "Show where you last died outdoors.", _show_corpse),
    request("permit add NAME", "Let a player loot one of your corpses.", m.AddPlayerPermission),
    request("permit remove NAME", "Take that permission back.", m.RemovePlayerPermission),
    Command("consent <on|off>", "Accept permission to loot corpses, or refuse it.", _set_consent),
    request("consent who", "List whose corpses you may loot.", m.DisplayConsentList),
    request("consent remove NAME", "Give up one permission.", m.RemoveFromConsentList),
    request("consent clear", "Give up every permission.", m.ClearConsentList),
    request("pklite|pkl", "Become PK Lite until you die or log off.", m.EnterPkLite),
)

STATUS = (
    Command("loc", "Show your cell, position and rotation.", _show_location),
    request("age", "Show how long you have played this character.", m.QueryAge),
    request("birth", "Show when the character was made.", m.QueryBirth),
    Command("endurance", "Explain what endurance does.", lambda game: game.show(_ENDURANCE)),
    Command("version", "Show the client's version.", lambda game: game.show(f"acdream {version('acdream')}")),
)

ITEMS = (
    Command("salvage", "Salvage the selected item with your Ust, after asking.", _salvage),
    Command("fillcomps clear", "Set every component's desired amount to zero.", _clear_components),
    Command(
        "fillcomps [KIND-AND-PYREALS]",
        "Put the components that you lack on the buy list: all or one kind, up to a price.",
        _fill_components,
    ),
)
