"""/allegiance and /motd. The server checks the player's rank, and answers most of these with text."""

from client.game.command_table import Command
from client.game.commands.requests import request
from client.net import messages as m

_ALLEGIANCE = "allegiance|all"
# ACE's AllegianceLockAction and AllegianceHouseAction.
_LOCK_ACTIONS = {"off": 1, "on": 2, "toggle": 3, "check": 4}
_CHECK_BYPASS, _CLEAR_BYPASS = 5, 6
_HOUSE_STATUS = 1
_HOUSE_ACTIONS = {("guest", "open"): 2, ("guest", "close"): 3, ("storage", "open"): 4, ("storage", "close"): 5}


def _kick(text: str) -> m.Message:
    name, _, reason = text.partition(",")
    return m.AllegianceChatBoot(name.strip(), reason.strip() or "No reason given.")


def _motd(prefix: str) -> tuple[Command, ...]:
    return (
        request(prefix, "Show the message of the day.", m.QueryMotd),
        request(f"{prefix} set TEXT", "Set the message of the day.", m.SetMotd),
        request(f"{prefix} clear", "Clear the message of the day.", m.ClearMotd),
    )


COMMANDS = (
    request(f"{_ALLEGIANCE} info NAME", "Show a member's patron and vassals.", m.AllegianceInfoRequest),
    request(f"{_ALLEGIANCE} boot NAME", "Remove a member.", m.BreakAllegianceBoot),
    request(
        f"{_ALLEGIANCE} boot -account NAME",
        "Remove all of a member's characters.",
        lambda name: m.BreakAllegianceBoot(name, True),
    ),
    request(f"{_ALLEGIANCE} ban add NAME", "Ban a character's account.", m.AddAllegianceBan),
    request(f"{_ALLEGIANCE} ban remove NAME", "Lift a ban.", m.RemoveAllegianceBan),
    request(f"{_ALLEGIANCE} ban list", "List the bans.", m.ListAllegianceBans),
    Command(
        f"{_ALLEGIANCE} chat|ch <on|off>",
        "Hear the allegiance room, or stop.",
        lambda game, state: game.chat.listen(m.RoomType.ALLEGIANCE, state == "on"),
    ),
    request(f"{_ALLEGIANCE} chat|ch kick NAME", "Remove a member from the room. A reason may follow a comma.", _kick),
    request(
        f"{_ALLEGIANCE} chat|ch <gag|ungag> NAME",
        "Silence a member in the room, or stop.",
        lambda verb, name: m.AllegianceChatGag(name, verb == "gag"),
    ),
    request(
        f"{_ALLEGIANCE} broadcast|br TEXT",
        "Speak to the whole allegiance.",
        lambda text: m.ChannelSend(m.Channel.ALLEGIANCE_BROADCAST, text),
    ),
    request(f"{_ALLEGIANCE} officer", "List the officers.", m.ListAllegianceOfficers),
    request(f"{_ALLEGIANCE} officer list", "List the officers.", m.ListAllegianceOfficers),
    request(
        f"{_ALLEGIANCE} officer add|set <1|2|3> NAME",
        "Make a member an officer of a level.",
        lambda level, name: m.SetAllegianceOfficer(name, int(level)),
    ),
    request(f"{_ALLEGIANCE} officer remove NAME", "Demote an officer.", m.RemoveAllegianceOfficer),
    request(f"{_ALLEGIANCE} officer clear", "Demote every officer.", m.ClearAllegianceOfficers),
    request(f"{_ALLEGIANCE} title", "List the officers' titles.", m.ListAllegianceOfficerTitles),
    request(f"{_ALLEGIANCE} title list", "List the officers' titles.", m.ListAllegianceOfficerTitles),
    request(
        f"{_ALLEGIANCE} title set <1|2|3> TITLE",
        "Set the title of an officer level.",
        lambda level, title: m.SetAllegianceOfficerTitle(int(level), title),
    ),
    request(f"{_ALLEGIANCE} title clear", "Reset the officers' titles.", m.ClearAllegianceOfficerTitles),
    request(f"{_ALLEGIANCE} name", "Show the allegiance's name.", m.QueryAllegianceName),
    request(f"{_ALLEGIANCE} name set TEXT", "Name the allegiance.", m.SetAllegianceName),
    request(f"{_ALLEGIANCE} name clear", "Clear its name.", m.ClearAllegianceName),
    request(
        f"{_ALLEGIANCE} lock", "Show whether it is locked.", lambda: m.DoAllegianceLockAction(_LOCK_ACTIONS["check"])
    ),
    request(
        f"{_ALLEGIANCE} lock <on|off|toggle|check>",
        "Lock it against new members, or unlock it.",
        lambda action: m.DoAllegianceLockAction(_LOCK_ACTIONS[action]),
    ),
    request(
        f"{_ALLEGIANCE} lock bypass",
        "Show who may swear despite the lock.",
        lambda: m.DoAllegianceLockAction(_CHECK_BYPASS),
    ),
    request(
        f"{_ALLEGIANCE} lock bypass clear",
        "Let no one swear despite the lock.",
        lambda: m.DoAllegianceLockAction(_CLEAR_BYPASS),
    ),
    request(
        f"{_ALLEGIANCE} lock bypass NAME", "Let one character swear despite the lock.", m.SetAllegianceApprovedVassal
    ),
    request(
        f"{_ALLEGIANCE} house",
        "Show the members' access to the monarch's house.",
        lambda: m.DoAllegianceHouseAction(_HOUSE_STATUS),
    ),
    request(
        f"{_ALLEGIANCE} house <guest|storage> <open|close>",
        "Change that access.",
        lambda access, verb: m.DoAllegianceHouseAction(_HOUSE_ACTIONS[access, verb]),
    ),
    request(f"{_ALLEGIANCE} hometown|ho", "Recall to the allegiance's bindstone.", m.RecallToHometown),
    *_motd(f"{_ALLEGIANCE} motd"),
    *_motd("motd"),
    Command(
        "speaker [TEXT]",
        "Replaced by /allegiance officer.",
        lambda game, _: game.refuse("Use /allegiance officer instead."),
    ),
)
