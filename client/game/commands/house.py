"""/house and /hslist."""

from client.game.chat.command_replies import HOUSE_TYPES
from client.game.commands.requests import confirmed_request, request
from client.net import messages as m

_HOUSE = "house|hou"
_TYPE = f"<{'|'.join(HOUSE_TYPES)}>"


def _list_available(name: str) -> m.Message:
    return m.ListAvailableHouses(HOUSE_TYPES[name])


COMMANDS = (
    request(f"{_HOUSE} recall|re", "Recall to your house.", m.RecallToHouse),
    request(
        f"{_HOUSE} mansion_recall|alleg_recall|ma", "Recall to the allegiance's mansion or villa.", m.RecallToMansion
    ),
    confirmed_request(
        f"{_HOUSE} abandon",
        "Give up your house, after asking.",
        "Abandon your house? Everything stored or hooked in it will be lost.",
        m.AbandonHouse(),
    ),
    request(
        f"{_HOUSE} <open|close>", "Let everyone in, or only guests.", lambda verb: m.SetOpenHouseStatus(verb == "open")
    ),
    request(f"{_HOUSE} boot NAME", "Send a player out.", m.BootSpecificHouseGuest),
    request(f"{_HOUSE} boot -all", "Send everyone out.", m.BootEveryone),
    request(f"{_HOUSE} boot_all", "Send everyone out.", m.BootEveryone),
    request(f"{_HOUSE} guest add NAME", "Add a guest.", m.AddPermanentGuest),
    request(f"{_HOUSE} guest remove NAME", "Remove a guest.", m.RemovePermanentGuest),
    request(f"{_HOUSE} guest remove_all", "Remove every guest.", m.RemoveAllPermanentGuests),
    request(
        f"{_HOUSE} guest <add_allegiance|remove_allegiance>",
        "Let your allegiance in, or stop.",
        lambda verb: m.ModifyAllegianceGuestPermission(verb.startswith("add")),
    ),
    request(f"{_HOUSE} guest list|show", "List the guests.", m.RequestFullGuestList),
    request(
        f"{_HOUSE} storage <add|remove> NAME",
        "Let a guest open the chests, or stop.",
        lambda verb, name: m.ChangeStoragePermission(name, verb == "add"),
    ),
    request(f"{_HOUSE} storage add -all", "Let every guest open the chests.", m.AddAllStoragePermission),
    request(f"{_HOUSE} storage remove -all", "Let no guest open the chests.", m.RemoveAllStoragePermission),
    request(f"{_HOUSE} storage remove_all", "Let no guest open the chests.", m.RemoveAllStoragePermission),
    request(
        f"{_HOUSE} storage <add_allegiance|remove_allegiance>",
        "Let your allegiance open the chests, or stop.",
        lambda verb: m.ModifyAllegianceStoragePermission(verb.startswith("add")),
    ),
    request(f"{_HOUSE} storage list|show", "List the guests.", m.RequestFullGuestList),
    request(
        f"{_HOUSE} hooks <on|off>", "Show or hide the empty hooks.", lambda state: m.SetHooksVisibility(state == "on")
    ),
    request(f"{_HOUSE} available {_TYPE}", "List the houses for sale.", _list_available),
    request(f"hslist {_TYPE}", "List the houses for sale.", _list_available),
)
