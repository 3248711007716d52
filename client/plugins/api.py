"""All that a plugin imports. Within one API_VERSION, names are only added."""

from client.game import events
from client.game.objects import GameObject
from client.net import messages
from client.plugins.catalog import API_VERSION
from client.plugins.plugin import Plugin
from client.plugins.tasks import Task
from client.plugins.window import PluginWindow
from client.scripting import Bot, Refused, ScriptError, TimedOut

__all__ = [
    "API_VERSION",
    "Bot",
    "GameObject",
    "Plugin",
    "PluginWindow",
    "Refused",
    "ScriptError",
    "Task",
    "TimedOut",
    "events",
    "messages",
]
