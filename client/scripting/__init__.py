"""Playing from Python: `acdream play --script FILE.py` hands the file a `Bot`."""

from client.scripting.bot import Bot
from client.scripting.driver import Disconnected, Refused, ScriptError, TimedOut

__all__ = ["Bot", "Disconnected", "Refused", "ScriptError", "TimedOut"]
