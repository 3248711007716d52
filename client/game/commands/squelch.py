"""Commands that block chat: /squelch by sender, /filter by message type."""

from functools import partial

from client.game.chat.squelches import ALL_TYPES, MESSAGE_TYPES, type_names
from client.game.command_table import Command
from client.game.commands.requests import request
from client.game.game import Game
from client.net import messages as m

_OPTIONS = {"-all": ALL_TYPES, "-assessment": m.ChatType.APPRAISAL} | {
    f"-{name}": key for name, key in MESSAGE_TYPES.items()
}


def _list_squelches(game: Game) -> None:
    entries = [f"{entry.name} ({'account' if entry.account else type_names(entry)})" for entry in game.squelches.all()]
    game.show(f"Squelched: {', '.join(entries) or 'no one'}.")


def _refuse_option(game: Game, option: str) -> bool:
    return game.refuse(f"{option} is not an option here. /messagetypes lists the types, such as -tell.")


def _squelch(game: Game, text: str, *, on: bool) -> bool:
    words, options = text.split(), []
    while words and words[0].startswith("-"):
        options.append(words.pop(0).lower())
    name, account = " ".join(words), "-account" in options
    if unknown := [option for option in options if option not in (*_OPTIONS, "-account", "-reply")]:
        return _refuse_option(game, unknown[0])
    if "-reply" in options:
        if name or not game.chat.last_teller:
            return game.refuse("-reply takes no name." if name else "No one has told you anything.")
        name = game.chat.last_teller
    types = [_OPTIONS[option] for option in options if option in _OPTIONS] or [ALL_TYPES]
    if account and types != [ALL_TYPES]:
        return game.refuse("An account squelch cannot be limited to a message type.")
    if name and not game.chat.fits(name):
        return False
    change = game.squelches.add if on else game.squelches.remove
    return all(change(name, account=account, chat_type=chat_type) for chat_type in types)


def _filter(game: Game, text: str, *, on: bool) -> bool:
    options = text.lower().split()
    if unknown := [option for option in options if option not in _OPTIONS]:
        return _refuse_option(game, unknown[0])
    return all(game.send(m.SquelchChatType(on, _OPTIONS[option])) for option in options)


def _list_filters(game: Game) -> None:
    game.show(f"Filtered: {type_names(game.squelches.filters) or 'nothing'}.")


COMMANDS = (
    Command("squelch", "List who is squelched.", _list_squelches),
    Command(
        "squelch NAME-OR-OPTIONS",
        "Ignore a character. Before the name: -account, or -TYPE. -reply means the last to tell you.",
        partial(_squelch, on=True),
    ),
    Command("unsquelch", "List who is squelched.", _list_squelches),
    Command(
        "unsquelch NAME-OR-OPTIONS", "Stop ignoring a character, with the same options.", partial(_squelch, on=False)
    ),
    Command("filter", "List the message types that are blocked.", _list_filters),
    Command("filter -TYPE", "Block a message type from everyone, or -all.", partial(_filter, on=True)),
    Command("unfilter -TYPE", "Stop blocking a message type, or -all.", partial(_filter, on=False)),
    Command(
        "messagetypes|message_types|msgtypes|msg_types",
        "List the message types.",
        lambda game: game.show(f"Message types: {', '.join(MESSAGE_TYPES)}."),
    ),
    request(
        "chat <on|off>", "Hear speech, or block it.", lambda state: m.SquelchChatType(state == "off", m.ChatType.SPEECH)
    ),
    request(
        "notell <on|off>", "Block tells, or hear them.", lambda state: m.SquelchChatType(state == "on", m.ChatType.TELL)
    ),
)
