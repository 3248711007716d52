"""The retail client's chat commands: lines that start with a slash or an at sign."""

from client.game.commands.dispatch import COMMANDS, TOPICS, is_command, run_command, type_line

__all__ = ["COMMANDS", "TOPICS", "is_command", "run_command", "type_line"]
