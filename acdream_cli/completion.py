"""`acdream completion`, and the answers that a shell asks for when Tab is pressed."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, NamedTuple

import typer

from importer.errors import AcdreamError

_SHELLS = "bash", "zsh", "fish", "powershell"
# Names come from dats, and zsh evaluates the answer, so only plain words are offered.
_PLAIN_WORD = re.compile(r"[\w.-]+", re.ASCII)


def command(shell: Annotated[str, typer.Argument(metavar="|".join(_SHELLS), help="Which shell.")]) -> None:
    """Print a script that completes commands, options, record types and layout names.

    \b
    Example, each a line for the shell's start-up file:
      eval "$(acdream completion bash)"
      eval "$(acdream completion zsh)"
      acdream completion fish | source
      acdream completion powershell | Out-String | Invoke-Expression
    """
    from typer.completion import get_completion_script  # type: ignore[attr-defined]

    if shell.lower() not in (*_SHELLS, "pwsh"):
        raise AcdreamError(f"There is completion for {', '.join(_SHELLS)}, not for {shell}")
    print(get_completion_script(prog_name="acdream", complete_var="_ACDREAM_COMPLETE", shell=shell.lower()))


class _Suggestion(NamedTuple):
    value: str
    help: str | None = None
    type: str = "plain"


def answer(build_app: Callable[[str | None], typer.Typer]) -> None:
    """Prints what fits the words so far, and exits. Suggestions are attached here, so no other run pays for them."""
    from typer.completion import completion_init  # type: ignore[attr-defined]

    completion_init()
    words = (os.environ.get("COMP_WORDS") or os.environ.get("_TYPER_COMPLETE_ARGS", "")).split()
    # Only the command being typed is imported, unless its name is itself the word to complete.
    group: Any = typer.main.get_command(build_app(words[1] if len(words) > 2 else None))
    for each in group.commands.values():
        for parameter in each.params:
            if source := _source_for(parameter.name, parameter.metavar or ""):
                parameter.shell_complete = partial(_suggest, source)
    group([], prog_name="acdream")


def _source_for(name: str, metavar: str) -> Callable[[Any], Iterable[str]] | None:
    if name == "type_name":
        return _type_names
    if metavar in ("MOTION", "TEMPLATE"):
        return partial(_enum_names, "MotionCommand" if metavar == "MOTION" else "PaletteTemplate")
    if "LAYOUT" in metavar or (name in ("subjects", "record", "records") and "ID" in metavar):
        return _layout_names
    return (lambda _: metavar.split("|")) if re.fullmatch(r"[a-z]+(\|[a-z]+)+", metavar) else None


def _suggest(source: Callable[[Any], Iterable[str]], context: Any, typed: str) -> list[_Suggestion]:
    with suppress(AcdreamError, OSError):  # A half-typed --dats is no reason to spoil the prompt.
        names = {name for name in source(context) if name.casefold().startswith(typed.casefold())}
        return [_Suggestion(name) for name in sorted(names) if _PLAIN_WORD.fullmatch(name)]
    return []


def _type_names(_: Any) -> Iterable[str]:
    from importer.records.registry import TYPES_BY_NAME

    return TYPES_BY_NAME


def _enum_names(table: str, _: Any) -> Iterable[str]:
    from importer.enum_names import name_table

    return name_table(table).values()


def _layout_names(context: Any) -> Iterable[str]:
    import io
    from contextlib import redirect_stderr
    from pathlib import Path

    from acdream_cli.common.options import choose_dats
    from importer.layout.names import Names

    path = context.params.get("dats")
    with redirect_stderr(io.StringIO()), choose_dats(path and Path(path), context.params.get("sample")) as dats:
        return list(Names(dats).layouts.values())
