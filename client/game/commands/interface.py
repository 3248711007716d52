"""Commands for the transcript and the window."""

from pathlib import Path

from client.game.command_table import Command
from client.game.game import Game
from client.net import messages as m


def _log(game: Game, name: str) -> bool:
    path = Path(name.strip('"'))
    return game.chat_log.start(path if path.suffix or not path.name else path.with_suffix(".txt"))


def _toggle(name: str, summary: str, option: m.Option) -> Command:
    def run(game: Game) -> None:
        game.options.set(option, on := not game.options.get(option))
        game.show(f"/{name} is {'on' if on else 'off'}.")

    return Command(name, summary, run)


def _needs_window(syntax: str, summary: str) -> Command:
    """The window adds a command that replaces this one."""
    return Command(syntax, summary, lambda game, *_: game.refuse("There is no window."))


SAVE_UI = _needs_window("saveui [LAYOUT]", "Save the windows' places and sizes under a name.")
LOAD_UI = _needs_window("loadui [LAYOUT]", "Put the windows where they were saved.")
SAVE_AUTO_UI = _needs_window("saveautoui", "Save them for this character and screen size, to be loaded on entering.")
LOAD_AUTO_UI = _needs_window("loadautoui", "Load that layout now.")
RENDER = _needs_window("render <radius|fov> [NUMBER]", "Show or set the view distance or the field of view.")

TEXT = (
    Command("clear", "Empty the chat windows.", lambda game: game.chat.clear()),
    Command("clear all", "Empty the chat windows.", lambda game: game.chat.clear()),
    Command("log FILE", "Append all further chat to a file.", _log),
    Command("log", "Stop that.", lambda game: game.chat_log.stop()),
)

WINDOW = (
    _toggle("lockui", "Toggle whether windows can be moved and resized.", m.Option.LOCK_UI),
    _toggle("day", "Toggle constant noon outdoors.", m.Option.ALWAYS_DAY),
    _needs_window("framerate", "Toggle the frame rate display."),
    *(SAVE_UI, LOAD_UI, SAVE_AUTO_UI, LOAD_AUTO_UI, RENDER),
    Command(
        "title [TEXT]",
        "Name the floating chat window that this is typed in.",
        lambda game, _: game.refuse("Type /title in the floating chat window that you want to name."),
    ),
)
