"""Running a user's script file, and saying where it failed without a traceback."""

import sys
import traceback
from pathlib import Path
from types import CodeType, ModuleType

from client.scripting.bot import Bot
from importer.errors import AcdreamError


class ScriptFailed(AcdreamError):
    """The message names the script's line and what went wrong there."""


def load_script(path: Path) -> CodeType:
    """Compiled before connecting, so that a slip in the file costs no login."""
    try:
        return compile(path.read_bytes(), str(path), "exec")
    except (SyntaxError, ValueError) as error:
        raise AcdreamError(f"{path} is not valid Python: {error}") from None


def run_script(script: CodeType, bot: Bot) -> None:
    """Runs the file, in which `bot` is a global, and then its `main(bot)` if it has one."""
    path = Path(script.co_filename)
    module = sys.modules["acdream_script"] = ModuleType("acdream_script")
    vars(module).update(__file__=str(path), bot=bot)
    sys.path.insert(0, folder := str(path.resolve().parent))  # As Python does, so that it can import its neighbours.
    try:
        exec(script, vars(module))
        if main := getattr(module, "main", None):
            main(bot)
    except SystemExit as stop:
        if stop.code:
            raise ScriptFailed(f"{path} gave up: {stop.code}") from None
    except Exception as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        place = f"{path}, line {frames[-1].lineno}" if frames else str(path)
        cause = str(error) or (frames[-1].line if frames else "")
        kind = "" if isinstance(error, AcdreamError) else f"{type(error).__name__}: "
        raise ScriptFailed(f"{place}: {kind}{cause}") from error
    finally:
        sys.path.remove(folder)
