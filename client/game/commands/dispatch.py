"""The table of built-in commands, finding the one that a line means, and /help."""

from collections.abc import Iterable
from contextvars import ContextVar
from pathlib import Path

from client.game.command_table import Command
from client.game.commands import allegiance, character, chat, house, interface, squelch
from client.game.game import Game

_EMOTE_PREFIXES = (":", ";")
_MAX_FILE_BYTES = 100_000
_is_loading_file = ContextVar("is_loading_file", default=False)


def is_command(line: str) -> bool:
    return line.startswith(("/", "@", *_EMOTE_PREFIXES))


def type_line(game: Game, line: str) -> bool:
    """Run the line if it is a command, and otherwise say it aloud."""
    line = line.strip()
    return run_command(game, line) if is_command(line) else game.chat.say(line)


def run_command(game: Game, line: str) -> bool:
    """Run a line for which `is_command` holds. A command that the client does not know goes to the server."""
    prefix, line = line[0], line[1:].strip()
    if prefix in _EMOTE_PREFIXES:
        line = f"emote {line}"
    if not line:
        return game.refuse("Type /help for the list of commands.")
    closest = _closest(game, line, every=True)
    for command in closest:
        if (arguments := command.parse(line)) is not None:
            return command.run(game, *arguments) is not False
    if closest:
        return game.refuse("Usage:\n" + _describe(_closest(game, line)))
    return game.chat.say("@" + line)


def _closest(game: Game, line: str, *, every: bool = False) -> list[Command]:
    """The commands that share the most leading keywords with the line. With `every`, all that share its first."""
    scored = [(command.keywords_matched(line), command) for command in (*game.commands, *COMMANDS)]
    needed = 1 if every else max(1, *(score for score, _ in scored))
    return [command for score, command in scored if score >= needed]


def _describe(commands: Iterable[Command]) -> str:
    lines: dict[str, str] = {}
    for command in commands:  # An added command hides the built-in one that it replaces.
        aliases = ", ".join("/" + alias for alias in command.keywords[0][1:]) if len(command.keywords) == 1 else ""
        lines.setdefault(command.usage, f"{command.usage} - {command.summary}" + f" Also {aliases}." * bool(aliases))
    return "\n".join(lines.values())


def _names(commands: Iterable[Command]) -> str:
    return ", ".join(dict.fromkeys("/" + command.keywords[0][0] for command in commands))


def _help(game: Game, subject: str) -> bool:
    subject, topics = subject.lstrip("/@").lower(), {**TOPICS, "added": tuple(game.commands)}
    if subject in ("", "commands"):
        lines = [f"{topic}: {_names(commands)}" for topic, commands in topics.items() if commands]
        lines.append("/help COMMAND or /help TOPIC says more. Other commands go to the server: see /acehelp.")
        game.show("\n".join(lines))
    elif commands := topics.get(subject) or _closest(game, subject):
        game.show(_describe(commands))
    else:
        return game.chat.say(f"@acehelp {subject}")
    return True


def _load_file(game: Game, name: str) -> bool:
    if _is_loading_file.get():
        return game.refuse("A file run by /loadfile cannot run another.")
    path = Path(name.strip('"'))
    try:
        if not path.is_file() or path.stat().st_size > _MAX_FILE_BYTES:
            return game.refuse(f"{path} is not a file of at most {_MAX_FILE_BYTES:,} bytes.")
        lines = path.read_text("utf-8-sig").splitlines()
    except (OSError, ValueError) as error:
        return game.refuse(f"{path} cannot be read as UTF-8 text: {error}")
    token = _is_loading_file.set(True)
    try:
        for number, line in enumerate(lines, 1):
            if line.strip() and not type_line(game, line):
                return game.refuse(f"Stopped at line {number} of {path}.")
    finally:
        _is_loading_file.reset(token)
    return True


TOPICS: dict[str, tuple[Command, ...]] = {
    "chatting": chat.SPEECH,
    "channels": chat.CHANNELS,
    "people": (*chat.FRIENDS, *squelch.COMMANDS),
    "allegiances": allegiance.COMMANDS,
    "housing": house.COMMANDS,
    "travel": character.TRAVEL,
    "death": character.DEATH,
    "status": character.STATUS,
    "items": character.ITEMS,
    "text": (
        Command("help|? [SUBJECT]", "List the commands, or explain a command or topic.", _help),
        Command("loadfile FILE", "Type each line of a text file.", _load_file),
        *interface.TEXT,
    ),
    "interface": interface.WINDOW,
    "staff": chat.STAFF,
}
COMMANDS = tuple(command for commands in TOPICS.values() for command in commands)
