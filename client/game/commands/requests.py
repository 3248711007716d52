"""Builders for the many commands that only send one message."""

from collections.abc import Callable

from client.game.chat.chat import MAX_TEXT, to_ascii
from client.game.command_table import Command
from client.game.game import Game
from client.net import messages as m


def request(syntax: str, summary: str, build: Callable[..., m.Message], limit: int = MAX_TEXT) -> Command:
    """`build` makes the message from the command's arguments, each of which may have `limit` characters."""

    def run(game: Game, *arguments: str) -> bool:
        fits = all(game.chat.fits(argument, limit) for argument in arguments if argument)
        return fits and game.send(build(*map(to_ascii, arguments)))

    return Command(syntax, summary, run)


def confirmed_request(syntax: str, summary: str, question: str, message: m.Message) -> Command:
    return Command(syntax, summary, lambda game: game.dialogs.ask(question, lambda yes: yes and game.send(message)))
