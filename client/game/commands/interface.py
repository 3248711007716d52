"""Commands for the transcript and the window."""

from pathlib import Path

from client.game.command_table import Command
from client.game.game import Game
from client.net import messages as m

_LAYOUT_IS_SAVED = "acdream keeps one window layout, and saves it by itself."


def _log(game: Game, name: str) -> bool:
    path = Path(name.strip('"'))
    return game.chat_log.start(path if path.suffix or not path.name else path.with_suffix(".txt"))


def _toggle(name: str, summary: str, option: m.Option) -> Command:
    def run(game: Game) -> None:
        game.options.set(option, on := not game.options.get(option))
        game.show(f"/{name} is {'on' if on else 'off'}.")

    return Command(name, summary, run)


def _unavailable(syntax: str, reason: str) -> Command:
    """A retail command that is refused here, so that it does not reach the server as one of its own."""
    return Command(syntax, f"Not available: {reason}", lambda game, *_: game.refuse(reason))


TEXT = (
    Command("clear", "Empty the chat window.", lambda game: game.chat.clear()),
    Command("clear all", "Empty the chat window.", lambda game: game.chat.clear()),
    Command("log FILE", "Append all further chat to a file.", _log),
    Command("log", "Stop that.", lambda game: game.chat_log.stop()),
)

WINDOW = (
    _toggle("lockui", "Toggle whether windows can be moved and resized.", m.Option.LOCK_UI),
    _toggle("day", "Toggle constant noon outdoors.", m.Option.ALWAYS_DAY),
    # The window adds a command that replaces this one.
    Command("framerate", "Toggle the frame rate display.", lambda game: game.refuse("There is no window.")),
    _unavailable("saveui|loadui|saveautoui|loadautoui [FILE]", _LAYOUT_IS_SAVED),
    _unavailable("title [TEXT]", "acdream has no pop-up chat windows to name."),
    _unavailable("render [OPTION]", "acdream's graphics are set in the options window."),
)
